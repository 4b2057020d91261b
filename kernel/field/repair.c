/* What a field remembers of its query, what has changed since, and the choice of how to mend it. */
#include "field/repair.h"
#include "move/ghosts.h"

tac_status tac__record_job(tac_field *field, const struct field_job *job) {
    struct field_record *record = &field->record;
    const tac_allocator *allocator = &field->grid.allocator;
    if (!kernel_serves(KERNEL_TILE_REPAIR, job->needs)) return TAC_OK;
    TRY(reserve(allocator, &record->seeds, job->seed_count * sizeof *job->seeds));
    if (job->mover.blocked || record->blocked.memory.data)
        TRY(tac__set_bind(&record->blocked, &field->grid, allocator));
    if (job->mover.blocked) tac_set_union(&record->blocked, job->mover.blocked);
    memcpy(record->seeds.data, job->seeds, job->seed_count * sizeof *job->seeds);
    record->stamp = map_stamp_of(job->mover.costs);
    record->flags = job->flags;
    record->size = job->mover.size;
    record->limit = job->limit;
    record->seed_count = job->seed_count;
    return TAC_OK;
}

static bool is_same_job(const tac_field *field, const struct field_job *job) {
    const struct field_record *record = &field->record;
    return record->flags == job->flags && record->size.width == job->mover.size.width &&
           record->size.height == job->mover.size.height && record->limit == job->limit &&
           record->seed_count == job->seed_count &&
           !memcmp(record->seeds.data, job->seeds, job->seed_count * sizeof *job->seeds);
}

static bool add_change(struct changes *changes, tac_pos at) {
    if (changes->count == MOST_CHANGES) return false;
    changes->tiles[changes->count++] = pack_tile(at);
    return true;
}

/* Also brings the recorded set up to date. */
static bool find_blocked_changes(tac_set *recorded, const tac_set *blocked,
                                 struct changes *changes) {
    const struct box box = box_join(recorded->box, blocked ? blocked->box : NO_BOX);
    for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH) {
        for (int32_t y = box.y0; y < box.y1; y += 4) {
            uint16_t *rows = bitmap_row(recorded->bits, x, y);
            const uint64_t now = blocked ? load_word(bitmap_row(blocked->bits, x, y)) : 0;
            uint64_t differing = load_word(rows) ^ now;
            if (!UNLIKELY(differing)) continue;
            store_word(rows, now);
            recorded->box = box;
            for (; differing; differing &= differing - 1) {
                const int32_t bit = lowest_bit(differing);
                if (!add_change(changes, (tac_pos){x + bit % PATCH, y + bit / PATCH})) return false;
            }
        }
    }
    return true;
}

/* Returns whether the job is the recorded one and all its changes are listed. Either way the record
 * may have moved on, so the field must then be mended or emptied. */
static bool find_changes(tac_field *field, const struct field_job *job, struct changes *changes) {
    struct field_record *record = &field->record;
    const tac_costs *costs = job->mover.costs;
    if (!has_logged_since(costs, record->stamp) || !is_same_job(field, job) ||
        !kernel_serves(KERNEL_TILE_REPAIR, job->needs) || field->noting != notes_for(job->needs))
        return false;
    changes->count = 0;
    for (uint64_t version = record->stamp.version; version < costs->version;)
        add_change(changes, edit_at(costs, ++version));
    record->stamp = map_stamp_of(costs);
    if (!record->blocked.memory.data) {
        if (!job->mover.blocked) return true;
        if (tac__set_bind(&record->blocked, &field->grid, &field->grid.allocator) < 0) return false;
    }
    return find_blocked_changes(&record->blocked, job->mover.blocked, changes);
}

static void refresh_seeds(tac_field *field, const struct field_job *job) {
    for (size_t i = 0; i < job->seed_count; i++) {
        const tac_pos at = seed_tile(job->seeds[i]);
        field->blocks[slot_at(field, at)].ends[at.y & 15] = 0;
        field->blocks[slot_at(field, at)].closed[at.y & 15] = 0;
    }
    field->has_closed_seeds = false;
    tac__mark_seeds(field, job);
}

int32_t tac__repair_field(tac_context *context, tac_field *field, const struct field_job *job) {
    struct changes changes;
    if (!find_changes(field, job, &changes)) return false;
    const tac_costs *costs = job->mover.costs;
    const uint32_t old_slots = field->slots_used;
    if (changes.count) {
        field->first_stale = 0;
        const need_bits needs = job->needs | need_if(field->is_wide, NEEDS_WIDE_VALUES);
        /* A block that is its own neighbour would forget the values that it leans on. */
        const tac_pos period = field->grid.period;
        const bool meets_itself =
                       (period.x && period.x <= PATCH) || (period.y && period.y <= PATCH),
                   by_blocks = !meets_itself && may_run(context, KERNEL_BLOCK_REPAIR, needs);
        const int32_t is_mended = (by_blocks ? tac__repair_by_blocks
                                             : tac__repair_by_tiles)(context, field, job, &changes);
        if (is_mended <= 0) return is_mended;
        note_kernel(context, by_blocks ? KERNEL_BLOCK_REPAIR : KERNEL_TILE_REPAIR, needs, 0);
        for (uint32_t i = 0; i < changes.count; i++) {
            const ptrdiff_t index = ground_index(&costs->ground, unpack_tile(changes.tiles[i]));
            field->cells[index] = costs->cells[index];
            if (field->grid.wraps)
                tac__mirror_byte(&field->grid, field->cells, unpack_tile(changes.tiles[i]));
        }
        tac__keep_cells(field, costs->cells, old_slots);
        refresh_seeds(field, job);
        for (uint32_t slot = field->first_stale; slot; slot = field->slots[slot].next_live)
            tac__note_edged(field, &job->mover, slot);
    }
    context->used |= TAC_METHOD_REPAIR;
    return true;
}

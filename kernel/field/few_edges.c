/* Fields among few edges: when to treat them so, and the notes that edged tiles alone then need. */
#include "field/field.h"

/* An edged tile takes about as long as the plain sweep saves on this many. */
enum { TILES_PER_EDGED = 48 };

/* Counting the edges within a limit must not take longer than the field. */
enum { MOST_COUNTED_TILES = 256 * 256 };

static struct box box_within_limit(const struct field_job *job) {
    const tac_costs *costs = job->mover.costs;
    const int32_t least_step =
        costs->cheapest * min32(costs->ground.straight, costs->ground.diagonal);
    const int32_t radius = clamp32((job->limit - job->least_seed) / least_step, 0, TAC_MAX_SIDE);
    struct box box = NO_BOX;
    for (size_t i = 0; i < job->seed_count; i++)
        box = box_join(box, tile_box(seed_tile(job->seeds[i])));
    return box_grow(box, radius, radius);
}

bool tac__stays_off_seams(const struct field_job *job) {
    if (!job->seed_count || job->needs & (NEEDS_FREE_STEPS | NEEDS_LINKS)) return false;
    const struct box box =
        box_grow(box_within_limit(job), job->mover.size.width, job->mover.size.height);
    return !crosses_seam(&job->mover.costs->grid, box);
}

static bool meets_few_edges(const struct field_job *job) {
    const tac_costs *costs = job->mover.costs;
    const struct box box = box_wrapped(&costs->grid, box_within_limit(job));
    const int32_t area = box_width(box) * box_height(box),
                  tiles = costs->grid.width * costs->grid.height;
    if (area > MOST_COUNTED_TILES || area == tiles)
        return costs->edged_tiles <=
               ((uint32_t)tiles - costs->bits.by_tile.tally[TAC_BLOCKED]) / TILES_PER_EDGED;
    int32_t left = area / TILES_PER_EDGED;
    for (int32_t x = box.x0 & -PATCH; x < box.x1 && left >= 0; x += PATCH)
        for (int32_t y = box.y0; y < box.y1; y++)
            for (uint32_t bits = *bitmap_row(costs->edged, x, y); bits; bits &= bits - 1) left--;
    return left >= 0;
}

need_bits tac__with_few_edges(const struct field_job *job) {
    const need_bits replaced = NEEDS_CLOSED_EDGES | NEEDS_TOLLS | NEEDS_DRAINS | NEEDS_BYTE_PRICES |
                               need_if(!job->mover.costs->tiles_vary, NEEDS_VARIED_PRICES),
                    rest = job->needs & ~replaced;
    return job->seed_count && notes_for(rest) == NOTES_NONE && meets_few_edges(job)
               ? rest | NEEDS_FEW_EDGES
               : job->needs;
}

void tac__note_edged(tac_field *field, const struct mover *mover, uint32_t slot) {
    const tac_pos corner = slot_corner(field, slot);
    field->slots[slot].is_stale = false;
    field->slots[slot].has_edge_notes = is_edged_block(mover->costs, corner);
    if (!field->slots[slot].has_edge_notes) return;
    struct noted_block *notes = memset(notes_of(field, slot), 0, sizeof *notes);
    memcpy(notes->edged, bitmap_row(mover->costs->edged, corner.x, corner.y), sizeof notes->edged);
    for (int32_t y = 0; y < PATCH; y++) {
        for (uint32_t bits = notes->edged[y]; bits; bits &= bits - 1) {
            const tac_pos at = {corner.x + lowest_bit(bits), corner.y + y};
            if (field_value(field, at) != TAC_UNREACHABLE) tac__note_tile(field, mover, at);
            if (is_end(field, at)) *way_at(field, at) = TAC_NO_DIRECTION;
        }
    }
}

static void list_stale_blocks(tac_field *field, struct box box) {
    for (int32_t y = box.y0 / PATCH; y * PATCH < box.y1; y++) {
        for (int32_t x = box.x0 / PATCH; x * PATCH < box.x1; x++) {
            const uint32_t slot = *slot_entry(field, x, y);
            if (!slot || field->slots[slot].is_stale) continue;
            field->slots[slot].is_stale = true;
            field->slots[slot].next_live = field->first_stale;
            field->first_stale = slot;
        }
    }
}

void tac__list_stale(tac_field *field, struct box box) {
    EACH_COPY(&field->grid, box, by) list_stale_blocks(field, piece_of_box(&field->grid, box, by));
}

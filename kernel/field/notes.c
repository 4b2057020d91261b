/* Notes of the way from each tile, for fields whose steps have more rules than their cells hold.
 * They depend only on the values, so every method leaves the same. */
#include "base/sort.h"
#include "field/field.h"

void tac__note_tile(tac_field *field, const struct mover *mover, tac_pos at) {
    const int32_t value = field_value(field, at);
    const struct steps *steps = steps_from(field->grid.topology, at);
    uint32_t best = 0;
    int64_t least = INT64_MAX;
    for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
        const tac_pos to = tile_after(&field->grid, at, *step);
        const int32_t next = field_value(field, to);
        if (next > value || !search_leaves(mover, to)) continue;
        const int32_t cost = search_step(mover, to, reversed_step(*step));
        if (cost == FORBIDDEN || (int64_t)next + cost != value) continue;
        best |= 1U << heading_of(*step);
        if (next == value || descent_key(field, *step, next) >= least) continue;
        least = descent_key(field, *step, next);
        *way_at(field, at) = step->direction;
    }
    *best_at(field, at) = (uint8_t)best;
}

/* A breadth-first search from the tiles whose way is known, along links and free steps. */
struct spreading_notes {
    tac_context *context;
    tac_field *field;
    const struct field_job *job;
    size_t count; /* of the tiles listed as sources */
};

static bool has_way(const tac_field *field, tac_pos at) {
    return *way_at(field, at) || is_end(field, at);
}

static uint64_t *listed_tiles(const struct spreading_notes *notes) {
    return notes->context->pools.sources.items;
}

static tac_status list_tile(struct spreading_notes *notes, tac_pos at) {
    TRY(RESERVE_POOL(notes->context, sources, notes->count + (uint64_t)1));
    listed_tiles(notes)[notes->count++] = pack_seed(at, field_value(notes->field, at));
    return TAC_OK;
}

static tac_status note_jump(struct spreading_notes *notes, tac_pos from, tac_pos to) {
    tac_field *field = notes->field;
    TRY(reserve(&field->grid.allocator, &field->jumps,
                ((uint64_t)field->jump_count + 1) * sizeof(uint64_t)));
    ((uint64_t *)field->jumps.data)[field->jump_count++] =
        (uint64_t)pack_tile(from) << 32 | pack_tile(to);
    *way_at(field, from) = TAC_BY_LINK;
    return list_tile(notes, from);
}

/* A link is followed once, from the first tile that made its best offer. */
static tac_status spread_by_link(struct spreading_notes *notes, tac_pos near,
                                 const struct link *link) {
    const struct mover *mover = &notes->job->mover;
    const struct link_queue *links = notes->job->links;
    const int32_t cost = near_cost(mover, link, near);
    const int64_t total = (int64_t)field_value(notes->field, near) + cost;
    if (cost == FORBIDDEN || total > notes->field->limit ||
        rank_of(total) != links->offers[link->number].rank)
        return TAC_OK;
    links->offers[link->number].rank = NOT_SEEN;
    for (uint32_t i = 0; i < far_count(mover, link); i++) {
        const tac_pos far = far_tile(mover, link, i);
        const int32_t value = field_value(notes->field, far), rest = far_cost(mover, link, far);
        if (value != TAC_UNREACHABLE && !has_way(notes->field, far) && rest != FORBIDDEN &&
            total + rest == value)
            TRY(note_jump(notes, far, near));
    }
    return TAC_OK;
}

static tac_status spread_from(struct spreading_notes *notes, tac_pos at) {
    const tac_field *field = notes->field;
    const struct mover *mover = &notes->job->mover;
    if (!search_leaves(mover, at)) return TAC_OK;
    const struct steps *steps = steps_from(field->grid.topology, at);
    for (int32_t i = 0; has_free_steps(mover->costs) && i < steps->count; i++) {
        const tac_pos from = tile_after(&field->grid, at, steps->step[i]);
        const struct step back = reversed_step(steps->step[i]);
        if (!(*best_at(field, from) >> heading_of(back) & 1) || has_way(field, from)) continue;
        *way_at(field, from) = back.direction;
        TRY(list_tile(notes, from));
    }
    for (const struct port *port = first_port(&mover->costs->links, near_end(mover), at); port;
         port = next_port(port))
        TRY(spread_by_link(notes, at, link_of(port)));
    return TAC_OK;
}

static tac_status list_first_layer(struct spreading_notes *notes) {
    const tac_field *field = notes->field;
    const struct mover *mover = &notes->job->mover;
    const struct bitmap ports = mover->costs->links.tiles[near_end(mover)];
    for (uint32_t slot = 1; slot < field->slots_used; slot++) {
        const tac_pos corner = slot_corner(field, slot);
        for (int32_t y = corner.y; y < corner.y + PATCH; y++) {
            uint32_t bits = has_free_steps(mover->costs) ? 0xFFFF : *bitmap_row(ports, corner.x, y);
            for (; bits; bits &= bits - 1) {
                const tac_pos at = {corner.x + lowest_bit(bits), y};
                if (has_way(field, at)) TRY(list_tile(notes, at));
            }
        }
    }
    return TAC_OK;
}

tac_status tac__note_links(tac_context *context, tac_field *field, const struct field_job *job) {
    struct spreading_notes notes = {context, field, job, 0};
    TRY(list_first_layer(&notes));
    /* Each layer is sorted, so neither the order of the slots nor that of a tile's links shows. */
    for (size_t next = 0; next < notes.count;) {
        const size_t layer_end = notes.count;
        tac__sort_words(listed_tiles(&notes) + next, layer_end - next);
        while (next < layer_end) TRY(spread_from(&notes, seed_tile(listed_tiles(&notes)[next++])));
    }
    tac__sort_words(field->jumps.data, field->jump_count);
    return TAC_OK;
}

/* Visiting blocks in the order of their queue, and waking those around them. */
#include "field/block_search.h"

void tac__lower_lane(struct block_search *search, tac_pos at, int64_t lane) {
    tac_field *field = search->field;
    if (lane > search->ceiling || lane >= *lane_at(field, slot_at(field, at), at)) return;
    ASSERT(lane >= 1);
    const uint32_t slot = touch_tile(field, at);
    *lane_at(field, slot, at) = (uint16_t)lane;
    field->slots[slot].changed = true;
    wake_slot(search, slot, (uint32_t)lane, false);
}

/* A road can lead to a lower lane, but not below the 1 that a rebase leaves. */
int64_t tac__lane_after(const struct block_search *search, tac_pos at, int64_t lane,
                        struct step step) {
    const struct field_job *job = search->job;
    const struct ground *ground = &job->mover.costs->ground;
    const tac_pos to = tile_after(&search->field->grid, at, step);
    const int32_t cost = search_step(&job->mover, at, step);
    if (cost == FORBIDDEN) return INT32_MAX;
    if (job->aim) return lane + cost + estimate_at(job->aim, to) - estimate_at(job->aim, at);
    return max64(lane + cost + own_share(search->field, ground->cells[ground_index(ground, to)]) -
                     own_share(search->field, ground->cells[ground_index(ground, at)]),
                 1);
}

/* The sweeps cover every step but those between blocks that meet only at a corner. */
static void relax_corners(struct block_search *search, uint32_t slot) {
    const tac_field *field = search->field;
    const int32_t least_step = least_rise(search, slot, search->rules.diagonal);
    UNROLL
    for (int corner = 0; corner < 4; corner++) {
        const struct step *step = search->corner_steps[corner];
        const tac_pos within = corner_of_block(corner);
        const int64_t lane = *lane_at(field, slot, within);
        if (!step || lane == LANE_NONE) continue;
        const tac_pos at = {field->slots[slot].x * PATCH + within.x,
                            field->slots[slot].y * PATCH + within.y},
                      to = after_step(at, *step);
        if (lane + least_step < *lane_at(field, slot_at(field, to), to) &&
            on_grid(&field->grid, to) && !is_wall(&search->job->mover.costs->ground, to))
            tac__lower_lane(search, to, tac__lane_after(search, at, lane, *step));
    }
}

/* Lowers a lane across a seam, and wakes its block. */
static void step_across(struct block_search *search, uint32_t slot, tac_pos at, struct step step,
                        tac_pos across) {
    const int64_t lane = *lane_at(search->field, slot, at);
    if (lane != LANE_NONE && lane + least_rise(search, slot, 1) <
                                 *lane_at(search->field, slot_at(search->field, across), across))
        tac__lower_lane(search, across, tac__lane_after(search, at, lane, step));
}

NEVER_INLINE tac_status cross_seams(struct block_search *search, uint32_t slot) {
    TRY(queue_reserve(search->queue, &search->context->allocator, SIDES * PATCH * 3));
    tac__visit_seams(search, slot, step_across);
    return TAC_OK;
}

/* Lowers a tile by the steps into it, and returns whether it fell. */
static bool pull_lane(const struct block_search *search, uint32_t slot, tac_pos at) {
    const tac_field *field = search->field;
    const struct ground *ground = &search->job->mover.costs->ground;
    const struct steps *steps = steps_from(field->grid.topology, at);
    uint16_t *lane = lane_at(field, slot, at);
    const int32_t before = *lane, own = own_share(field, ground->cells[ground_index(ground, at)]);
    for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
        const tac_pos from = after_step(at, *step);
        const int32_t offered = *lane_at(field, slot_at(field, from), from);
        if (offered == LANE_NONE ||
            offered - own_share(field, ground->cells[ground_index(ground, from)]) >= *lane - own)
            continue;
        *lane =
            (uint16_t)min64(*lane, tac__lane_after(search, from, offered, reversed_step(*step)));
    }
    return *lane < before;
}

/* The sweeps take an edged tile for a masked one, which they leave but never enter. A road may
 * offer another block more than they foresee, so such a tile on a side wakes that block anyway. */
static void sweep_round_edges(const struct block_search *search, uint32_t slot,
                              struct block_visit *visit) {
    const tac_field *field = search->field;
    const tac_pos corner = slot_corner(field, slot);
    const uint16_t *edged = bitmap_row(search->job->mover.costs->edged, corner.x, corner.y);
    uint16_t masked[PATCH];
    uint8_t places[PATCH * PATCH];
    int32_t count = 0;
    for (int32_t y = 0; y < PATCH; y++) {
        masked[y] = edged[y] | (visit->blocked ? visit->blocked[y] : 0);
        for (uint32_t bits = edged[y]; bits; bits &= bits - 1)
            if (!is_closed(&search->job->mover,
                           (tac_pos){corner.x + lowest_bit(bits), corner.y + y}))
                places[count++] = (uint8_t)(y * PATCH + lowest_bit(bits));
    }
    visit->blocked = masked;
    /* To and fro, for walks that follow a river either way. */
    for (bool fell = true, backward = false; fell; backward = !backward) {
        ON_TIER(search->context->tier, relax_block)(&search->rules, visit);
        fell = false;
        for (int32_t i = 0; i < count; i++) {
            const int32_t place = places[backward ? count - 1 - i : i];
            fell |= pull_lane(search, slot,
                              (tac_pos){corner.x + place % PATCH, corner.y + place / PATCH});
        }
        visit->changed |= fell;
    }
    visit->blocked = NULL;
    for (int side = 0; side < SIDES; side++) {
        const tac_pos next = block_beside(&field->slots[slot], side);
        if (!on_grid(&field->grid, (tac_pos){next.x * PATCH, next.y * PATCH})) continue;
        const int32_t rim = side & 1 ? PATCH - 1 : 0;
        for (int32_t i = 0; i < PATCH; i++) {
            const tac_pos at = side < SIDE_WEST ? (tac_pos){i, rim} : (tac_pos){rim, i};
            if (edged[at.y] & column_bit(at.x))
                visit->wake[side] = (uint32_t)min64(visit->wake[side], *lane_at(field, slot, at));
        }
    }
}

ALWAYS_INLINE void relax_by_tiles(const struct block_search *search, uint32_t slot,
                                  struct block_visit *visit) {
    const tac_pos corner = slot_corner(search->field, slot);
    const struct mover *mover = &search->job->mover;
    const tac_grid *grid = &mover->costs->grid;
    visit->costs = mover->costs->blocks + block_index(grid, corner.x / PATCH, corner.y / PATCH);
    visit->open = bitmap_row((struct bitmap){mover->costs->bits.open, mover->costs->bits.pitch},
                             corner.x, corner.y);
    uint16_t open[PATCH];
    if (UNLIKELY(grid->wraps)) {
        for (int32_t y = 0; y < PATCH; y++)
            open[y] = corner.y + y < grid->height
                          ? visit->open[y] & columns_between(corner.x, 0, grid->width)
                          : 0;
        visit->open = open; /* without ghosts */
    }
    visit->blocked = mover->blocked ? bitmap_row(mover->blocked->bits, corner.x, corner.y) : NULL;
    visit->facing_costs[SIDE_NORTH] = visit->costs[-block_pitch(grid)].row[PATCH - 1];
    visit->facing_costs[SIDE_SOUTH] = visit->costs[block_pitch(grid)].row[0];
    visit->facing_costs[SIDE_WEST] = visit->costs[-1].column[PATCH - 1];
    visit->facing_costs[SIDE_EAST] = visit->costs[1].column[0];
    if (has_edged_tiles(search, slot)) sweep_round_edges(search, slot, visit);
    else ON_TIER(search->context->tier, relax_block)(&search->rules, visit);
    visit->open = NULL;
}

static void relax_by_steps(struct block_search *search, uint32_t slot, struct block_visit *visit) {
    const tac_tier tier = search->context->tier;
    const uint32_t place = slot % KEPT_STEPS;
    struct block_steps *steps = search->context->pools.block_steps.items + place;
    if (search->steps_kept_for[place] != slot) {
        const tac_pos corner = slot_corner(search->field, slot);
        ON_TIER(tier, fill_block_steps)(&search->job->mover, search->job->aim, corner, true, steps);
        search->steps_kept_for[place] = slot;
    }
    ON_TIER(tier, relax_stepped_block)(steps, search->field->grid.topology != TAC_SQUARE4, visit);
}

static tac_status offer_block_links(const struct block_search *search, uint32_t slot) {
    const tac_field *field = search->field;
    const struct mover *mover = &search->job->mover;
    const tac_pos corner = slot_corner(field, slot);
    const uint16_t *ports =
        bitmap_row(mover->costs->links.tiles[near_end(mover)], corner.x, corner.y);
    for (int32_t y = 0; y < PATCH; y++) {
        for (uint32_t bits = ports[y]; bits; bits &= bits - 1) {
            const tac_pos at = {corner.x + lowest_bit(bits), corner.y + y};
            const int64_t lane = *lane_at(field, slot, at);
            if (lane != LANE_NONE)
                TRY(tac__offer_links(search->job->links, at, rank_of(field->base + lane)));
        }
    }
    return TAC_OK;
}

ALWAYS_INLINE void relax_slot(struct block_search *search, uint32_t slot,
                              struct block_visit *visit) {
    tac_field *field = search->field;
    const struct field_slot *state = &field->slots[slot];
    const bool stepped = search->rules.style == SWEEP_STEPPED;
    visit->block = &field->blocks[slot];
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        const tac_pos next = block_beside(state, side);
        visit->facing[side] = line_facing(&field->blocks[*slot_entry(field, next.x, next.y)], side);
    }
    visit->changed = state->changed || stepped;
    visit->columns_first = state->columns_first;
    if (stepped) relax_by_steps(search, slot, visit);
    else relax_by_tiles(search, slot, visit);
}

void tac__relax_slot(struct block_search *search, uint32_t slot, struct block_visit *visit) {
    relax_slot(search, slot, visit);
}

static tac_status visit_block(struct block_search *search, uint32_t slot) {
    tac_field *field = search->field;
    struct field_slot *state = &field->slots[slot];
    struct block_visit visit;
    relax_slot(search, slot, &visit);
    state->pending = LANE_NONE;
    state->changed = false;
    if (!state->live) {
        state->live = true;
        state->next_live = search->first_live;
        search->first_live = slot;
    }
    /* A neighbour's masked tiles always look as if they could gain. Waking only after a change
     * keeps two blocks from waking each other for ever. */
    if (!visit.changed) return TAC_OK;
    if (search->job->watch) {
        TRY(search->job->watch(search->job->watcher, slot, &search->wanted));
        set_ceiling(search);
    }
    if (visit.peak > search->peak) search->peak = visit.peak;
    uint32_t sides = 0;
    UNROLL
    for (int side = 0; side < SIDES; side++)
        sides |= (uint32_t)(visit.wake[side] <= search->ceiling) << side;
    for (; sides; sides &= sides - 1) {
        const int32_t side = lowest_bit(sides);
        const uint32_t next =
            touch_block(field, block_beside(state, side).x, block_beside(state, side).y);
        if (search->rules.style == SWEEP_STEPPED)
            memcpy(line_facing(&field->blocks[next], side), visit.lowered[side],
                   sizeof visit.lowered[side]);
        wake_slot(search, next, visit.wake[side], side >= SIDE_WEST);
    }
    if (field->grid.topology != TAC_SQUARE4) relax_corners(search, slot);
    if (is_seam_block(search, slot)) TRY(cross_seams(search, slot));
    return search->job->mover.costs->links.count ? offer_block_links(search, slot) : TAC_OK;
}

/* Whether what waits behind the links comes before the next block, and fits a lane. */
static bool is_link_due(const struct block_search *search) {
    if (!search->job->mover.costs->links.count || least_link_rank(search->job->links) == HEAP_EMPTY)
        return false;
    const int64_t lane = least_link_rank(search->job->links) - rank_of(search->field->base);
    return lane <= search->ceiling && lane >> search->key_shift <= queue_least(search->queue);
}

tac_status tac__drain_blocks(struct block_search *search) {
    struct queue *queue = search->queue;
    for (;;) {
        TRY(queue_reserve(queue, &search->context->allocator, 2 * SIDES));
        if (UNLIKELY(is_link_due(search))) {
            uint64_t seed;
            const int32_t is_seed = tac__next_link_seed(search->job->links, &seed);
            TRY(is_seed);
            if (is_seed)
                tac__lower_lane(search, seed_tile(seed), seed_value(seed) - search->field->base);
            continue;
        }
        if (!queue->count) return TAC_OK;
        queue->now = queue_least(queue);
        const uint32_t slot = queue_pop(queue);
        if (search->field->slots[slot].pending <= search->ceiling) TRY(visit_block(search, slot));
    }
}

/* Fields by a bucket queue of 16 x 16 blocks of 16-bit lanes.
 *
 * The queue only sets the order: whatever it is, the lanes are exact once the queue runs dry.
 * Values that saturate are simply not reached yet. The field then moves what it has to 32 bits,
 * raises the base, and carries on from the frontier.
 *
 * Toward goals, a tile's value plus its own cost obeys the same recurrence as a field from sources.
 * So without factors the lanes hold that sum, and one kernel serves both directions. */
#include "field/export.h"

/* A dearer step would leave too little room in a lane between two rebases. */
enum { DEAREST_BLOCK_STEP = 4096, WIDEST_SEED_SPREAD = 32768, BLOCK_KEY_SPAN = 4095 };

/* Slots are handed out as the front moves, so the steps of the latest ones are worth keeping. */
enum { KEPT_STEPS = 64 };

struct block_search {
    tac_context *context;
    tac_field *field;
    const struct field_job *job;
    struct queue *queue;
    struct sweep_rules rules;
    const struct step *corner_steps[4]; /* out of a block's corners; null where there is none */
    int32_t key_shift;
    bool prefetches;  /* the map is too large to stay in the nearest caches */
    uint32_t ceiling; /* no lane above this is wanted */
    uint32_t noted;   /* lanes up to this were noted before the last rebase */
    uint32_t peak, first_live;
    uint32_t steps_kept_for[KEPT_STEPS]; /* the slot of each block_steps in SCRATCH_KERNEL */
};

bool tac__blocks_can_serve(const struct field_job *job) {
    const tac_costs *costs = job->mover.costs;
    return !has_free_steps(costs) && costs->dearest <= TOP_PRICE &&
           dearest_step(costs) <= DEAREST_BLOCK_STEP &&
           (int64_t)job->greatest_seed - job->least_seed <= WIDEST_SEED_SPREAD;
}

static tac_pos corner_of_block(int corner) {
    return (tac_pos){corner & 1 ? PATCH - 1 : 0, corner & 2 ? PATCH - 1 : 0};
}

/* Blocks start at even tiles, so a tile's parity within its block tells its neighbours. */
static void find_slants(struct block_search *search, tac_topology topology) {
    memset(search->rules.no_slant, 0xFF, sizeof search->rules.no_slant);
    for (int32_t parity = 0; parity < 4; parity++) {
        const tac_pos at = {parity & 1, parity >> 1}, corner = corner_of_block(parity);
        const struct steps *steps = steps_from(topology, at);
        for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
            if (!step->dx || !step->dy) continue;
            const uint64_t even_lanes = UINT64_C(0x0000FFFF0000FFFF);
            search->rules.no_slant[step->dy < 0 ? SIDE_NORTH : SIDE_SOUTH][at.y][step->dx > 0] &=
                ~(even_lanes << 16 * at.x);
            search->rules.no_slant[step->dx < 0 ? SIDE_WEST : SIDE_EAST][at.x][step->dy > 0] &=
                ~(even_lanes << 16 * at.y);
            if ((step->dx > 0) == (corner.x > 0) && (step->dy > 0) == (corner.y > 0))
                search->corner_steps[parity] = step;
        }
    }
}

static void choose_rules(struct block_search *search) {
    const tac_costs *costs = search->job->mover.costs;
    const struct ground *ground = &costs->ground;
    struct sweep_rules *rules = &search->rules;
    const bool weighted = is_weighted(ground);
    const bool stepped = search->field->noting == NOTES_ALL;
    rules->style = stepped                               ? SWEEP_STEPPED
                   : weighted                            ? SWEEP_WEIGHTED
                   : costs->grid.topology == TAC_SQUARE4 ? SWEEP_STRAIGHT
                   : costs->grid.topology == TAC_SQUARE8 ? SWEEP_EIGHT_WAY
                                                         : SWEEP_HEXES;
    rules->pays_for_origin = search->field->toward;
    rules->straight = ground->straight;
    rules->diagonal = ground->diagonal;
    rules->corners = ground->corners;
    if (costs->grid.topology != TAC_SQUARE4) find_slants(search, costs->grid.topology);
    search->field->includes_own = search->field->toward && !weighted && !stepped;
    search->prefetches = !stepped && costs->grid.width * costs->grid.height > 256 * 256;
    search->key_shift = highest_bit((uint64_t)costs->cheapest *
                                    (uint64_t)min32(ground->straight, ground->diagonal));
}

/* Queues a block, unless it already waits with as low a key. The caller has made room. */
ALWAYS_INLINE void wake_slot(struct block_search *search, uint32_t slot, uint32_t lane,
                             bool sideways) {
    struct field_slot *state = &search->field->slots[slot];
    if (lane >= state->pending) return;
    if (search->prefetches) {
        const tac_costs *costs = search->job->mover.costs;
        const char *block =
            (const char *)(costs->blocks + block_index(&costs->grid, state->x, state->y));
        UNROLL
        for (size_t at = 0; at < sizeof(struct cost_block); at += 64) PREFETCH(block + at);
    }
    state->pending = (uint16_t)lane;
    state->columns_first = sideways;
    const int64_t now = search->queue->now;
    queue_push(search->queue, min64(max64(lane >> search->key_shift, now), now + BLOCK_KEY_SPAN),
               slot);
}

static void lower_lane(struct block_search *search, tac_pos at, int64_t lane) {
    tac_field *field = search->field;
    if (lane > search->ceiling || lane >= *lane_at(field, slot_at(field, at), at)) return;
    ASSERT(lane >= 1);
    const uint32_t slot = touch_tile(field, at);
    *lane_at(field, slot, at) = (uint16_t)lane;
    field->slots[slot].changed = true;
    wake_slot(search, slot, (uint32_t)lane, false);
}

/* The sweeps cover every step but those between blocks that meet only at a corner. */
static void relax_corners(struct block_search *search, uint32_t slot) {
    const tac_field *field = search->field;
    struct mover mover = search->job->mover;
    mover.toward &= !field->includes_own;
    for (int corner = 0; corner < 4; corner++) {
        const struct step *step = search->corner_steps[corner];
        const tac_pos within = corner_of_block(corner);
        const int64_t lane = *lane_at(field, slot, within);
        if (!step || lane == LANE_NONE) continue;
        const tac_pos at = {field->slots[slot].x * PATCH + within.x,
                            field->slots[slot].y * PATCH + within.y},
                      to = after_step(at, *step);
        if (lane >= *lane_at(field, slot_at(field, to), to)) continue;
        const int32_t cost = search_step(&mover, at, *step);
        if (cost != FORBIDDEN) lower_lane(search, to, lane + cost);
    }
}

/* The line of a block that faces its neighbour, which has the block on this side. */
ALWAYS_INLINE uint16_t *line_facing(struct field_block *block, int side) {
    if (side < SIDE_WEST) return block->row[side == SIDE_NORTH ? PATCH - 1 : 0];
    return side == SIDE_WEST ? block->east : block->west;
}

ALWAYS_INLINE void relax_by_tiles(const struct block_search *search, tac_pos corner,
                                  struct block_visit *visit) {
    const struct mover *mover = &search->job->mover;
    const tac_grid *grid = &mover->costs->grid;
    visit->costs = mover->costs->blocks + block_index(grid, corner.x / PATCH, corner.y / PATCH);
    visit->blocked = mover->blocked ? bitmap_row(mover->blocked->bits, corner.x, corner.y) : NULL;
    visit->facing_costs[SIDE_NORTH] = visit->costs[-block_pitch(grid)].row[PATCH - 1];
    visit->facing_costs[SIDE_SOUTH] = visit->costs[block_pitch(grid)].row[0];
    visit->facing_costs[SIDE_WEST] = visit->costs[-1].column[PATCH - 1];
    visit->facing_costs[SIDE_EAST] = visit->costs[1].column[0];
    ON_TIER(search->context->tier, relax_block)(&search->rules, visit);
}

static void relax_by_steps(struct block_search *search, uint32_t slot, struct block_visit *visit) {
    const tac_tier tier = search->context->tier;
    const uint32_t place = slot % KEPT_STEPS;
    struct block_steps *steps =
        (struct block_steps *)search->context->scratch[SCRATCH_KERNEL].data + place;
    if (search->steps_kept_for[place] != slot) {
        const tac_pos corner = slot_corner(search->field, slot);
        ON_TIER(tier, fill_block_steps)(&search->job->mover, corner, true, steps);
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

static tac_status visit_block(struct block_search *search, uint32_t slot) {
    static const tac_pos beside[SIDES] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    tac_field *field = search->field;
    struct field_slot *state = &field->slots[slot];
    const int32_t x = state->x, y = state->y;
    const bool stepped = search->rules.style == SWEEP_STEPPED;
    struct block_visit visit;
    visit.block = &field->blocks[slot];
    UNROLL
    for (int side = 0; side < SIDES; side++)
        visit.facing[side] = line_facing(
            &field->blocks[*slot_entry(field, x + beside[side].x, y + beside[side].y)], side);
    visit.changed = state->changed || stepped;
    visit.columns_first = state->columns_first;
    if (stepped) relax_by_steps(search, slot, &visit);
    else relax_by_tiles(search, slot_corner(field, slot), &visit);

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
    if (visit.peak > search->peak) search->peak = visit.peak;
    uint32_t sides = 0;
    UNROLL
    for (int side = 0; side < SIDES; side++)
        sides |= (uint32_t)(visit.wake[side] <= search->ceiling) << side;
    for (; sides; sides &= sides - 1) {
        const int32_t side = lowest_bit(sides);
        const uint32_t next = touch_block(field, x + beside[side].x, y + beside[side].y);
        if (stepped)
            memcpy(line_facing(&field->blocks[next], side), visit.lowered[side],
                   sizeof visit.lowered[side]);
        wake_slot(search, next, visit.wake[side], side >= SIDE_WEST);
    }
    if (field->grid.topology != TAC_SQUARE4) relax_corners(search, slot);
    return search->job->mover.costs->links.count ? offer_block_links(search, slot) : TAC_OK;
}

/* Whether what waits behind the links comes before the next block, and fits a lane. */
static bool is_link_due(const struct block_search *search) {
    if (!search->job->links->waiting) return false;
    const int64_t lane = least_link_rank(search->job->links) - rank_of(search->field->base);
    return lane <= search->ceiling && lane >> search->key_shift <= queue_least(search->queue);
}

static tac_status drain_blocks(struct block_search *search) {
    struct queue *queue = search->queue;
    for (;;) {
        TRY(queue_reserve(queue, &search->context->allocator, 2 * SIDES));
        if (UNLIKELY(is_link_due(search))) {
            uint64_t seed;
            const int32_t is_seed = tac__next_link_seed(search->job->links, &seed);
            TRY(is_seed);
            if (is_seed)
                lower_lane(search, seed_tile(seed), seed_value(seed) - search->field->base);
            continue;
        }
        if (!queue->count) return TAC_OK;
        queue->now = queue_least(queue);
        const uint32_t slot = queue_pop(queue);
        if (search->field->slots[slot].pending != LANE_NONE) TRY(visit_block(search, slot));
    }
}

/* The neighbours on a new lane's best steps have not been clamped, so 16 bits are enough. */
static void note_live_blocks(const struct block_search *search) {
    const tac_field *field = search->field;
    const tac_tier tier = search->context->tier;
    struct mover back = search->job->mover;
    back.toward = !back.toward;
    struct step_names names;
    struct block_steps steps;
    tac__name_steps(&names, field->grid.topology);
    for (uint32_t slot = search->first_live; slot; slot = field->slots[slot].next_live) {
        ON_TIER(tier, fill_block_steps)(&back, slot_corner(field, slot), false, &steps);
        ON_TIER(tier, note_block)(field, &names, slot, &steps, search->noted, search->ceiling);
    }
}

/* Copies to 32 bits the values of a block that are not there yet. */
static tac_status spill_block(const struct block_search *search, uint32_t slot) {
    const tac_field *field = search->field;
    const struct ground *ground = &search->job->mover.costs->ground;
    const int32_t base = (int32_t)max64(field->base, INT32_MIN),
                  bias = (int32_t)(field->base - base);
    const int32_t wanted = clamp32(search->job->limit - base, 0, LANE_NONE),
                  fits = clamp32((int64_t)TAC_UNREACHABLE - 1 - base, -1, LANE_NONE);
    int32_t overflows = 0;
    for (int32_t y = 0; y < PATCH; y++) {
        const tac_pos first = {field->slots[slot].x * PATCH, field->slots[slot].y * PATCH + y};
        const uint8_t *cells = ground->cells + ground_index(ground, first);
        const uint16_t *lanes = lane_at(field, slot, first);
        int32_t *values = wide_at(field, slot, first), shares[PATCH];
        for (int x = 0; x < PATCH; x++) shares[x] = own_share(field, cells[x]);
        for (int x = 0; x < PATCH; x++) {
            const int32_t above = lanes[x] + bias - shares[x];
            const int32_t is_new =
                (lanes[x] != LANE_NONE) & (values[x] == TAC_UNREACHABLE) & (above <= wanted);
            overflows |= is_new & (above > fits);
            values[x] = is_new ? (int32_t)((uint32_t)base + (uint32_t)above) : values[x];
        }
    }
    return overflows ? TAC_ERR_OVERFLOW : TAC_OK;
}

/* Lowers lanes by `shift`, but not below 1. Returns whether any is still above 1. */
static bool rebase_lanes(uint16_t *lanes, size_t count, uint16_t shift) {
    uint16_t frontier = 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t lowered = lanes[i] > shift ? (uint16_t)(lanes[i] - shift) : 1;
        frontier |= (uint16_t)(lanes[i] != LANE_NONE ? lowered : 1);
        lanes[i] = lanes[i] != LANE_NONE ? lowered : LANE_NONE;
    }
    return frontier > 1;
}

/* Every step from a lane that gets clamped to 1 has been taken already, without saturating. The
 * clamped lanes only overstate their values from then on, which changes nothing. */
static tac_status rebase_blocks(struct block_search *search, bool goes_on) {
    tac_field *field = search->field;
    const uint16_t shift = (uint16_t)(LANE_NONE - dearest_step(search->job->mover.costs) - 2);
    TRY(tac__field_widen(field));
    search->queue->now = 0;
    for (uint32_t slot = search->first_live; slot; slot = field->slots[slot].next_live) {
        TRY(spill_block(search, slot));
        field->slots[slot].live = false;
        if (!goes_on || !rebase_lanes((uint16_t *)&field->blocks[slot],
                                      offsetof(struct field_block, ends) / sizeof(uint16_t), shift))
            continue;
        TRY(queue_reserve(search->queue, &search->context->allocator, 1));
        field->slots[slot].changed = true;
        wake_slot(search, slot, 1, false);
    }
    field->base += shift;
    search->noted = LANE_NONE - 1U - shift;
    search->first_live = search->peak = 0;
    return TAC_OK;
}

static int64_t seed_lane(const struct block_search *search, uint64_t seed) {
    const struct ground *ground = &search->job->mover.costs->ground;
    return seed_value(seed) - search->field->base +
           own_share(search->field, ground->cells[ground_index(ground, seed_tile(seed))]);
}

/* No walk ends on a closed goal, and a block's steps do not leave a closed source. */
static bool stays_out_of_lanes(const struct block_search *search, uint64_t seed) {
    return (search->field->toward || search->rules.style == SWEEP_STEPPED) &&
           is_closed(&search->job->mover, seed_tile(seed));
}

static tac_status plant_in_block(struct block_search *search, uint64_t seed) {
    const struct mover *mover = &search->job->mover;
    const tac_pos at = seed_tile(seed);
    TRY(queue_reserve(search->queue, &search->context->allocator, HEADINGS));
    if (!stays_out_of_lanes(search, seed)) {
        lower_lane(search, at, seed_lane(search, seed));
        return TAC_OK;
    }
    if (mover->toward) return TAC_OK;
    const struct steps *steps = steps_from(search->field->grid.topology, at);
    for (int32_t i = 0; i < steps->count; i++) {
        const int32_t cost = search_step(mover, at, steps->step[i]);
        if (cost != FORBIDDEN)
            lower_lane(search, after_step(at, steps->step[i]), seed_lane(search, seed) + cost);
    }
    return tac__offer_links(search->job->links, at, rank_of(seed_value(seed)));
}

static void place_closed_seed(const struct block_search *search, uint64_t seed) {
    tac_field *field = search->field;
    const tac_pos at = seed_tile(seed);
    const uint32_t slot = touch_tile(field, at);
    if (field->is_wide)
        *wide_at(field, slot, at) = min32(*wide_at(field, slot, at), seed_value(seed));
    else
        *lane_at(field, slot, at) =
            (uint16_t)min64(*lane_at(field, slot, at), seed_lane(search, seed));
    const struct steps *steps = steps_from(field->grid.topology, at);
    for (int32_t i = 0; !field->toward && i < steps->count; i++)
        if (field_value(field, after_step(at, steps->step[i])) != TAC_UNREACHABLE)
            tac__note_tile(field, &search->job->mover, after_step(at, steps->step[i]));
}

/* Sets the ceiling, and returns whether lanes beyond 16 bits are wanted too. */
static bool set_ceiling(struct block_search *search) {
    const int64_t wanted = search->job->limit - search->field->base +
                           (search->field->includes_own ? search->job->mover.costs->dearest : 0);
    search->ceiling = (uint32_t)min64(wanted, LANE_NONE - 1);
    return wanted >= LANE_NONE;
}

static tac_status run_blocks(struct block_search *search) {
    const struct field_job *job = search->job;
    tac_field *field = search->field;
    set_ceiling(search);
    for (size_t i = 0; i < job->seed_count; i++) TRY(plant_in_block(search, job->seeds[i]));
    for (bool goes_on = true; goes_on;) {
        const bool wants_more = set_ceiling(search);
        TRY(drain_blocks(search));
        if (field->noting) note_live_blocks(search);
        goes_on =
            wants_more && (job->links->waiting ||
                           (int32_t)search->peak >= LANE_NONE - dearest_step(job->mover.costs));
        if (goes_on || field->is_wide || field->base + LANE_NONE >= TAC_UNREACHABLE)
            TRY(rebase_blocks(search, goes_on));
    }
    for (size_t i = 0; i < job->seed_count; i++)
        if (stays_out_of_lanes(search, job->seeds[i])) place_closed_seed(search, job->seeds[i]);
    return TAC_OK;
}

tac_status tac__field_by_blocks(tac_context *context, tac_field *field,
                                const struct field_job *job) {
    struct block_search search = {
        .context = context, .field = field, .job = job, .queue = &context->queue};
    choose_rules(&search);
    if (search.rules.style == SWEEP_STEPPED)
        TRY(reserve_scratch(context, SCRATCH_KERNEL, KEPT_STEPS * sizeof(struct block_steps)));
    field->base = (int64_t)job->least_seed - 1;
    TRY(tac__queue_start(&context->queue, &context->allocator, BLOCK_KEY_SPAN, 0));
    /* Room for a long frontier, so that a new goal is unlikely to allocate. */
    tac_status status = queue_reserve(&context->queue, &context->allocator,
                                      (uint32_t)(2 * (field->grid.width + field->grid.height)));
    if (status == TAC_OK) status = run_blocks(&search);
    tac__queue_finish(&context->queue);
    context->used |= TAC_METHOD_BLOCKS;
    return status;
}

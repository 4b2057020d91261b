/* Fields by a bucket queue of 16 x 16 blocks of 16-bit lanes.
 *
 * The queue only sets the order: whatever it is, the lanes are exact once the queue runs dry.
 * Values that saturate are simply not reached yet. The field then moves what it has to 32 bits,
 * raises the base, and carries on from the frontier.
 *
 * Toward goals, a tile's value plus its own cost obeys the same recurrence as a field from sources.
 * So without factors the lanes hold that sum, and one kernel serves both directions. */
#include "field/block_search.h"
#include "field/export.h"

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

static enum sweep_style style_for(const struct field_job *job) {
    if (job->aim || !kernel_serves(KERNEL_SWEEPS, job->needs)) return SWEEP_STEPPED;
    if (job->needs & NEEDS_FOUR_WAYS) return SWEEP_STRAIGHT;
    if (job->needs & NEEDS_HEXES) return SWEEP_HEXES;
    return job->needs & (NEEDS_FACTORS | NEEDS_OPEN_CORNERS) ? SWEEP_WEIGHTED : SWEEP_EIGHT_WAY;
}

void tac__choose_block_rules(struct block_search *search) {
    const tac_costs *costs = search->job->mover.costs;
    const struct ground *ground = &costs->ground;
    struct sweep_rules *rules = &search->rules;
    rules->style = style_for(search->job);
    rules->straight = ground->straight;
    rules->diagonal = ground->diagonal;
    rules->follows_corridors =
        rules->style == SWEEP_STRAIGHT || (ground->corners && ground->straight == 1);
    rules->corner_wall = ground->corners ? LANE_WALL : TAC_BLOCKED;
    if (costs->grid.topology != TAC_SQUARE4) find_slants(search, costs->grid.topology);
    search->field->includes_own = search->field->toward && rules->style != SWEEP_STEPPED &&
                                  !(search->job->needs & NEEDS_FACTORS);
    search->dearest = dearest_in_lanes(search->job);
    /* Such a lane rises by a toll and by a tile that the step does not pay for. */
    if (search->field->includes_own && search->job->needs & NEEDS_FEW_EDGES) search->dearest *= 2;
    search->prefetches =
        rules->style != SWEEP_STEPPED && costs->grid.width * costs->grid.height > 256 * 256;
    search->key_shift = highest_bit((uint64_t)costs->cheapest *
                                    (uint64_t)min32(ground->straight, ground->diagonal));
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
        ON_TIER(tier, fill_block_steps)(&back, NULL, slot_corner(field, slot), false, &steps);
        ON_TIER(tier, note_block)(field, &names, slot, &steps, search->noted, search->ceiling);
    }
}

/* Every step from a lane that gets clamped to 1 has been taken already, without saturating. The
 * clamped lanes only overstate their values from then on, which changes nothing. */
static tac_status rebase_blocks(struct block_search *search, bool goes_on) {
    tac_field *field = search->field;
    const uint32_t shift = (uint32_t)(LANE_NONE - search->dearest - 2);
    TRY(tac__field_widen(field));
    search->queue->now = 0;
    for (uint32_t slot = search->first_live; slot; slot = field->slots[slot].next_live) {
        REQUIRE(!ON_TIER(field->tier, spill_block)(field, slot, search->job->limit),
                TAC_ERR_OVERFLOW);
        field->slots[slot].live = false;
        if (!goes_on || !ON_TIER(field->tier, rebase_block)(&field->blocks[slot], shift)) continue;
        TRY(queue_reserve(search->queue, &search->context->allocator, 1));
        field->slots[slot].changed = true;
        wake_slot(search, slot, 1, false);
    }
    field->base += shift;
    search->noted = LANE_NONE - 1U - shift;
    search->first_live = search->peak = 0;
    return TAC_OK;
}

static tac_status plant_in_block(struct block_search *search, uint64_t seed) {
    const struct mover *mover = &search->job->mover;
    const tac_pos at = seed_tile(seed);
    TRY(queue_reserve(search->queue, &search->context->allocator, HEADINGS));
    if (!stays_out_of_lanes(search, seed)) {
        tac__lower_lane(search, at, seed_lane(search, seed));
        return TAC_OK;
    }
    if (!search_leaves(mover, at)) return TAC_OK;

    const struct steps *steps = steps_from(search->field->grid.topology, at);
    for (int32_t i = 0; i < steps->count; i++)
        tac__lower_lane(search, tile_after(&search->field->grid, at, steps->step[i]),
                        tac__lane_after(search, at, seed_lane(search, seed), steps->step[i]));
    return mover->costs->links.count
               ? tac__offer_links(search->job->links, at, rank_of(seed_value(seed)))
               : TAC_OK;
}

void tac__place_closed_seed(const struct block_search *search, uint64_t seed) {
    tac_field *field = search->field;
    const tac_pos at = seed_tile(seed);
    const uint32_t slot = touch_tile(field, at);
    if (field->is_wide)
        *wide_at(field, slot, at) = min32(*wide_at(field, slot, at), seed_value(seed));
    else
        *lane_at(field, slot, at) =
            (uint16_t)min64(*lane_at(field, slot, at), seed_lane(search, seed));
    const struct steps *steps = steps_from(field->grid.topology, at);
    const bool has_notes = notes_as_it_goes(field) && search_leaves(&search->job->mover, at);
    for (int32_t i = 0; has_notes && i < steps->count; i++) {
        const tac_pos next = tile_after(&field->grid, at, steps->step[i]);
        if (field_value(field, next) != TAC_UNREACHABLE)
            tac__note_tile(field, &search->job->mover, next);
    }
}

static tac_status run_blocks(struct block_search *search) {
    const struct field_job *job = search->job;
    tac_field *field = search->field;
    set_ceiling(search);
    for (size_t i = 0; i < job->seed_count; i++) TRY(plant_in_block(search, job->seeds[i]));
    for (bool goes_on = true; goes_on;) {
        set_ceiling(search);
        TRY(tac__drain_blocks(search));
        const bool wants_more = set_ceiling(search);
        if (notes_as_it_goes(field)) note_live_blocks(search);
        goes_on = wants_more && (least_link_rank(job->links) != HEAP_EMPTY ||
                                 (int32_t)search->peak >= LANE_NONE - search->dearest);
        if (goes_on || field->is_wide || field->base + LANE_NONE >= TAC_UNREACHABLE)
            TRY(rebase_blocks(search, goes_on));
    }
    for (size_t i = 0; i < job->seed_count; i++)
        if (stays_out_of_lanes(search, job->seeds[i]))
            tac__place_closed_seed(search, job->seeds[i]);
    if (notes_as_it_goes(field) && job->needs & NEEDS_SEAM) tac__note_seams(search);
    return TAC_OK;
}

tac_status tac__field_by_blocks(tac_context *context, tac_field *field,
                                const struct field_job *job) {
    struct block_search search = {.context = context,
                                  .field = field,
                                  .job = job,
                                  .queue = &context->queue,
                                  .wanted = job->limit};
    tac__choose_block_rules(&search);
    if (search.rules.style == SWEEP_STEPPED) TRY(RESERVE_POOL(context, block_steps, KEPT_STEPS));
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

/* Shifting, dilating and eroding sets. */
#include "grid/morphology.h"
#include "grid/gather.h"
#include "grid/runs.h"

tac_status tac__set_gather(tac_context *context, tac_set *set, const tac_set *from,
                           const struct gather *gather, struct box box) {
    tac_set *result;
    TRY(borrow_set(context, SET_RESULT, &set->grid, &result));
    result->box = box_is_empty(from->box) ? NO_BOX : box_meet(box, grid_box(&set->grid));
    ON_TIER(context->tier, gather_set)(gather, from, result->box, result);
    result->box = tac__set_bounds(result);
    return tac_set_copy(set, result);
}

/* Up to this many steps are never worth turning a set into runs. */
enum { FEW_STEPS = 8 };

/* Cannot fail once it has changed the set. Returns 0 if it met a step that changes nothing. */
static int32_t step_one_by_one(tac_context *context, tac_set *set, int32_t steps, bool erodes) {
    TRY(RESERVE_POOL(context, strip, set->bits.pitch));
    uint16_t *strip = context->pools.strip.items;
    bool changed = true;
    for (; steps && changed && !box_is_empty(set->box); steps--) {
        if (!erodes) set->box = box_clip(box_grow(set->box, 1, 1), &set->grid);
        changed = ON_TIER(context->tier, step_set)(set, set->box, erodes, strip);
        /* Every topology has the four straight steps, so the box's own rim is gone. */
        if (erodes) set->box = box_meet(box_grow(set->box, -1, -1), set->box);
    }
    if (erodes || !changed) set->box = tac__set_bounds(set);
    return changed && !box_is_empty(set->box);
}

/* The edges at which runs cost about what single steps do. The cost of an edge grows with the
 * steps at first, and is three times as much in split rows. The limit also bounds the memory. */
static uint32_t affordable_edges(const tac_set *set, int32_t steps, bool erodes) {
    enum { STEPS_PER_EDGE = 96, FEWEST_EDGES = 2 };
    const int32_t growth = erodes ? 0 : steps;
    const struct box box = box_clip(box_grow(set->box, growth, growth), &set->grid);
    const int32_t patches = patches_for(box_width(box)) * patches_for(box_height(box));
    const int32_t price = splits_rows(set->grid.topology) ? 3 * STEPS_PER_EDGE : STEPS_PER_EDGE;
    return (uint32_t)max32(patches * min32(steps, price) / price, FEWEST_EDGES);
}

/* A ragged set takes single steps until it is smooth enough for runs. It takes them in a copy, so
 * that a failure later on leaves it as it was. */
static tac_status step_many_times(tac_context *context, tac_set *set, int32_t steps, bool erodes) {
    tac_set *smoothed = set;
    for (int32_t goes_on = 1; steps > 0 && goes_on; steps -= FEW_STEPS) {
        const struct runs_job job = {smoothed, erodes, steps,
                                     affordable_edges(smoothed, steps, erodes)};
        const int32_t finished = steps > FEW_STEPS ? tac__step_by_runs(context, &job, set) : 0;
        if (finished) return min32(finished, TAC_OK);
        if (smoothed == set) {
            TRY(borrow_set(context, SET_RESULT, &set->grid, &smoothed));
            tac_set_union(smoothed, set);
        }
        TRY(goes_on = step_one_by_one(context, smoothed, min32(steps, FEW_STEPS), erodes));
    }
    return tac_set_copy(set, smoothed);
}

static tac_status dilate_or_erode(tac_context *context, tac_set *set, uint32_t wanted,
                                  bool erodes) {
    REQUIRE(context && set, TAC_ERR_NULL);
    if (!wanted || box_is_empty(set->box)) return TAC_OK;
    if (erodes && 2 * (int64_t)wanted >= min32(box_width(set->box), box_height(set->box)))
        return tac_set_clear(set);
    /* No two tiles are further apart than this. */
    const int32_t steps = (int32_t)min64(wanted, set->grid.width + set->grid.height);
    if (steps > FEW_STEPS) return step_many_times(context, set, steps, erodes);
    TRY(step_one_by_one(context, set, steps, erodes));
    return TAC_OK;
}

tac_status tac_set_dilate(tac_context *context, tac_set *set, uint32_t steps) {
    return dilate_or_erode(context, set, steps, false);
}
tac_status tac_set_erode(tac_context *context, tac_set *set, uint32_t steps) {
    return dilate_or_erode(context, set, steps, true);
}

static struct gather neighbours_of_each_tile(tac_topology topology) {
    struct gather gather = {.count = tac__steps(topology, 0)->count};
    for (int32_t form = 0; form < 2; form++)
        for (int32_t i = 0; i < gather.count; i++)
            gather.offsets[form][i] =
                after_step((tac_pos){0, 0}, tac__steps(topology, form)->step[i]);
    return gather;
}

tac_status tac_set_zone_of_control(tac_context *context, tac_set *set, const tac_set *pieces) {
    REQUIRE(context && set, TAC_ERR_NULL);
    REQUIRE_ON(&set->grid, pieces);
    const struct gather gather = neighbours_of_each_tile(set->grid.topology);
    return tac__set_gather(context, set, pieces, &gather, box_grow(pieces->box, 1, 1));
}

tac_status tac_set_shift(tac_context *context, tac_set *set, tac_pos offset) {
    REQUIRE(context && set, TAC_ERR_NULL);
    const int32_t past_any_grid = 4 * TAC_MAX_SIDE;
    const tac_pos back = {clamp32(-(int64_t)offset.x, -past_any_grid, past_any_grid),
                          clamp32(-(int64_t)offset.y, -past_any_grid, past_any_grid)};
    struct gather gather = {.count = 1};
    for (int32_t form = 0; form < 2; form++)
        gather.offsets[form][0] = stored_offset(set->grid.topology, form, back);
    const tac_pos by = gather.offsets[0][0];
    const struct box box = box_grow(set->box, 1, 1); /* the two forms differ by at most one tile */
    return tac__set_gather(
        context, set, set, &gather,
        (struct box){box.x0 - by.x, box.y0 - by.y, box.x1 - by.x, box.y1 - by.y});
}

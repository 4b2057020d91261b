/* Shifting, dilating and eroding sets. */
#include "grid/morphology.h"
#include "grid/gather.h"
#include "grid/runs.h"
#include "grid/unrolled.h"

tac_status tac__set_gather(tac_context *context, tac_set *set, const tac_set *from,
                           const struct gather *gather, struct box box) {
    tac_set *result;
    TRY(borrow_set(context, SET_RESULT, &set->grid, &result));
    result->box = box_is_empty(from->box)
                      ? NO_BOX
                      : box_meet(box_wrapped(&set->grid, box), grid_box(&set->grid));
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

/* For a set that is not empty, and that no step takes across a seam. */
static tac_status step_flat_set(tac_context *context, tac_set *set, int32_t steps, bool erodes) {
    if (erodes && 2 * steps >= min32(box_width(set->box), box_height(set->box)))
        return tac_set_clear(set);
    if (steps > FEW_STEPS) return step_many_times(context, set, steps, erodes);
    TRY(step_one_by_one(context, set, steps, erodes));
    return TAC_OK;
}

static tac_status dilate_unrolled(tac_context *context, tac_set *set, int32_t steps) {
    if (box_is_empty(set->box)) return TAC_OK;
    const struct unrolled flat =
        tac__unroll_grid(&set->grid, box_of_nearest(&set->grid, set->box, steps, 0));
    tac_set *tiles;
    TRY(tac__unroll_bits(context, &flat, 0, &set->grid, set->bits, set->box, &tiles));
    TRY(step_flat_set(context, tiles, steps, false));
    tac__wrap_back(context, &flat, tiles, set);
    return TAC_OK;
}

/* The rest of the grid grows, and so does what lies past its edges. */
static tac_status erode_unrolled(tac_context *context, tac_set *set, int32_t steps) {
    const tac_grid *grid = &set->grid;
    tac_set_invert(set);
    const tac_status status = dilate_unrolled(context, set, steps);
    tac_set_invert(set);
    TRY(status);
    const struct box whole = grid_box(grid), inner = box_grow(whole, grid->period.x ? 0 : -steps,
                                                              grid->period.y ? 0 : -steps);
    const struct box rims[] = {{0, 0, inner.x0, whole.y1},
                               {inner.x1, 0, whole.x1, whole.y1},
                               {0, 0, whole.x1, inner.y0},
                               {0, inner.y1, whole.x1, whole.y1}};
    for (int32_t i = 0; i < 4; i++) tac__set_remove_box(set, box_meet(rims[i], whole));
    set->box = tac__set_bounds(set);
    return TAC_OK;
}

static tac_status dilate_or_erode(tac_context *context, tac_set *set, uint32_t wanted,
                                  bool erodes) {
    REQUIRE(context && set, TAC_ERR_NULL);
    set->tier = context->tier;
    if (!wanted || box_is_empty(set->box)) return TAC_OK;
    /* No two tiles are further apart than this. */
    const int32_t steps = (int32_t)min64(wanted, set->grid.width + set->grid.height),
                  growth = erodes ? 1 : steps;
    if (!crosses_seam(&set->grid, box_grow(set->box, growth, growth)))
        return step_flat_set(context, set, steps, erodes);
    return (erodes ? erode_unrolled : dilate_unrolled)(context, set, steps);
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

/* Along one axis, an equal move that is small. */
static int32_t shortened_move(int64_t move, int32_t period) {
    const int32_t past_any_grid = 4 * TAC_MAX_SIDE;
    return period ? (int32_t)(move % period) : clamp32(move, -past_any_grid, past_any_grid);
}

/* Where a tile of some form reads from. Two axial steps along the alternating axis of hexes are
 * also one along the other. */
static tac_pos shift_source(const tac_grid *grid, int32_t form, tac_pos offset) {
    const tac_topology topology = grid->topology;
    const tac_pos odd = {offset.x & 1, offset.y & 1},
                  near = stored_offset(topology, form, (tac_pos){-odd.x, -odd.y});
    const int64_t x = (int64_t)odd.x - offset.x, y = (int64_t)odd.y - offset.y;
    return (tac_pos){
        shortened_move(near.x + x + (shifts_rows(topology) ? y / 2 : 0), grid->period.x),
        shortened_move(near.y + y + (splits_rows(topology) ? x / 2 : 0), grid->period.y)};
}

tac_status tac_set_shift(tac_context *context, tac_set *set, tac_pos offset) {
    REQUIRE(context && set, TAC_ERR_NULL);
    struct gather gather = {.count = 1};
    for (int32_t form = 0; form < 2; form++)
        gather.offsets[form][0] = shift_source(&set->grid, form, offset);
    const tac_pos by = gather.offsets[0][0];
    const struct box box = box_grow(set->box, 1, 1); /* the two forms differ by at most one tile */
    return tac__set_gather(
        context, set, set, &gather,
        (struct box){box.x0 - by.x, box.y0 - by.y, box.x1 - by.x, box.y1 - by.y});
}

/* Shifting, dilating and eroding sets. Each is one gather: every tile reads a few others. */
#include "grid/gather.h"

tac_status tac__set_gather(tac_context *context, tac_set *set, const tac_set *from,
                           const struct gather *gather, struct box box) {
    tac_set *result;
    TRY(borrow_set(context, SET_RESULT, &set->grid, &result));
    result->box = box_is_empty(from->box) ? NO_BOX : box_meet(box, grid_box(&set->grid));
    ON_TIER(context->tier, gather_set)(gather, from, result->box, result);
    result->box = tac__set_bounds(result);
    return tac_set_copy(set, result);
}

/* The neighbours, then the tile itself. */
static struct gather neighbourhood(tac_topology topology, bool needs_all) {
    struct gather gather = {.count = tac__steps(topology, 0)->count + 1, .needs_all = needs_all};
    for (int32_t form = 0; form < 2; form++)
        for (int32_t i = 0; i < gather.count - 1; i++)
            gather.offsets[form][i] =
                after_step((tac_pos){0, 0}, tac__steps(topology, form)->step[i]);
    return gather;
}

static tac_status repeat_gather(tac_context *context, tac_set *set, uint32_t steps,
                                bool needs_all) {
    REQUIRE(context && set, TAC_ERR_NULL);
    const struct gather gather = neighbourhood(set->grid.topology, needs_all);
    for (int32_t count = tac_set_count(set), before = -1; steps && count != before; steps--) {
        TRY(tac__set_gather(context, set, set, &gather, box_grow(set->box, 1, 1)));
        before = count, count = tac_set_count(set);
    }
    return TAC_OK;
}

tac_status tac_set_dilate(tac_context *context, tac_set *set, uint32_t steps) {
    return repeat_gather(context, set, steps, false);
}
tac_status tac_set_erode(tac_context *context, tac_set *set, uint32_t steps) {
    return repeat_gather(context, set, steps, true);
}

tac_status tac_set_zone_of_control(tac_context *context, tac_set *set, const tac_set *pieces) {
    REQUIRE(context && set, TAC_ERR_NULL);
    REQUIRE_ON(&set->grid, pieces);
    struct gather gather = neighbourhood(set->grid.topology, false);
    gather.count--;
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

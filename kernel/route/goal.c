/* The tiles in range of a goal, and the nearest to it of those that are not. */
#include "route/route.h"
#include "sight/view.h"

/* A line from either end passes the same tiles, so a view from a goal holds all that can shoot it.
 */
static tac_status add_firing_tiles(tac_context *context, const struct goal *goal, tac_pos at,
                                   tac_set *region) {
    const tac_grid *grid = &region->grid;
    const int32_t radius = radius_on(grid, goal->range);
    struct view view = view_past(grid, &goal->obstacles);
    view.outline = grid->topology == TAC_SQUARE4 ? OUTLINE_DIAMOND : OUTLINE_WHOLE;
    TRY(reserve_view(context, radius));
    return tac__add_view(context, &view, &goal->obstacles, at, radius, region);
}

tac_status tac__goal_region(tac_context *context, const tac_grid *grid, struct goal goal,
                            tac_set **region) {
    TRY(borrow_set(context, SET_REGION, grid, region));
    if (stops_lines(&goal.obstacles)) {
        if (!goal.tiles) return add_firing_tiles(context, &goal, goal.at, *region);
        for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(goal.tiles, &at);)
            TRY(add_firing_tiles(context, &goal, at, *region));
        return TAC_OK;
    }
    if (goal.tiles) tac_set_union(*region, goal.tiles);
    else set_put(*region, goal.at);
    return tac_set_dilate(context, *region, (uint32_t)goal.range);
}

/* Leaves in SET_REGION those of the tiles that are within a range, and returns whether any is. */
static int32_t any_within(tac_context *context, struct goal goal, int32_t range,
                          const tac_set *tiles) {
    tac_set *region;
    goal.range = range;
    TRY(tac__goal_region(context, &tiles->grid, goal, &region));
    tac_set_intersect(region, tiles);
    return !box_is_empty(tac__set_bounds(region));
}

int32_t tac__keep_nearest(tac_context *context, struct goal goal, tac_set *tiles) {
    /* Behind an obstacle, the nearest tiles may well be within the range. */
    const int32_t first = stops_lines(&goal.obstacles) ? 0 : goal.range;
    goal.obstacles = (struct obstacles){0};
    int32_t too_short = first, enough = 0;
    for (int32_t more = 1; !enough || enough - too_short > 1; more *= enough ? 1 : 2) {
        const int32_t range = enough ? (too_short + enough) / 2 : first + more;
        const int32_t found = any_within(context, goal, range, tiles);
        TRY(found);
        if (found) enough = range;
        else too_short = range;
    }
    TRY(any_within(context, goal, enough, tiles));
    tac_set_copy(tiles, &context->sets[SET_REGION]);
    return max32(enough - goal.range, 1);
}

tac_status tac__choose_nearest(struct route *route, int64_t (*cost_at)(const void *, tac_pos),
                               const void *search) {
    tac_set *tiles = &route->context->sets[SET_REACHED];
    TRY(route->gap = tac__keep_nearest(route->context, route->goal, tiles));
    int64_t least = INT64_MAX;
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(tiles, &at);) {
        if (cost_at(search, at) >= least) continue;
        least = cost_at(search, at);
        route->nearest = at;
    }
    return TAC_OK;
}

/* A short route is a path in a reach, if a budget is guessed that holds it. */
#include "reach/run.h"
#include "reach/trail.h"
#include "route/route.h"

/* In steps at the least price: the most that a reach floods faster than a steered search, and what
 * the guess allows beyond twice the estimate. */
enum { LONGEST = 23, SPARE_STEPS = 3 };
enum { MOST_TOUCHED = 4 * (LONGEST + 1) * (LONGEST + 1) };

/* Returns the cost of the cheapest tile in range, or TAC_UNREACHABLE. */
static int32_t cheapest_end(const struct route *route, const struct distance_map *map,
                            tac_pos *end) {
    const struct box box = box_meet(map->box, goal_box(route));
    int32_t least = TAC_UNREACHABLE;
    for (tac_pos at = {0, box.y0}; at.y < box.y1; at.y++) {
        for (at.x = box.x0; at.x < box.x1; at.x++) {
            if (!is_in_range(route, at) || map_cost(map, at) >= least) continue;
            least = map_cost(map, at);
            *end = at;
        }
    }
    return least;
}

static int32_t route_in_map(struct route *route, const struct walk *walk,
                            struct distance_map *map) {
    TRY(tac__walk_one_turn(route->context, walk, map));
    tac_pos at = route->from;
    const int32_t cost = cheapest_end(route, map, &at);
    REQUIRE(cost != TAC_UNREACHABLE, TAC_ERR_UNSUPPORTED);
    for (; !same_tile(at, route->from); at = tac__previous_tile(map, at, 1))
        TRY(add_to_trail(route, at));
    TRY(add_to_trail(route, at));
    finish_trail(route);
    route->wants_first = false;
    return cost;
}

int32_t tac__route_by_reach(struct route *route, int64_t enough) {
    const tac_costs *costs = route->mover.costs;
    const int64_t step = route->aim.along, least = estimate_at(&route->aim, route->from);

    const int64_t budget = min64(enough, 2 * least + SPARE_STEPS * step);
    REQUIRE(budget <= LONGEST * step && route->work_limit >= MOST_TOUCHED &&
                !may_take_link(route, budget),
            TAC_ERR_UNSUPPORTED);
    struct walk walk = walk_of_route(route);
    walk.budget = (uint32_t)budget;
    walk.needs = NEEDS_TRAIL | (route->needs & NEEDS_FOOTPRINT);
    struct distance_map map = scratch_map(route->context, &costs->grid);
    const int32_t cost = route_in_map(route, &walk, &map);
    tac__empty_map(&map);
    return cost;
}

/* A short route is a path in a reach, if a budget is guessed that holds it. */
#include "reach/run.h"
#include "reach/trail.h"
#include "route/route.h"

/* In steps at the least price. */
enum { LONGEST = 23, SPARE_STEPS = 3 };

/* Returns the cost of the cheapest tile in range, or TAC_UNREACHABLE. */
static int32_t cheapest_end(const struct route *route, const struct sheet *sheet, tac_pos *end) {
    const struct box box = box_meet(sheet->box, goal_box(route));
    int32_t least = TAC_UNREACHABLE;
    for (tac_pos at = {0, box.y0}; at.y < box.y1; at.y++) {
        for (at.x = box.x0; at.x < box.x1; at.x++) {
            if (!is_in_range(route, at) || sheet_cost(sheet, at) >= least) continue;
            least = sheet_cost(sheet, at);
            *end = at;
        }
    }
    return least;
}

static int32_t route_in_sheet(struct route *route, const struct walk *walk, struct sheet *sheet) {
    TRY(tac__walk_one_turn(route->context, walk, sheet));
    tac_pos at = route->from;
    const int32_t cost = cheapest_end(route, sheet, &at);
    REQUIRE(cost != TAC_UNREACHABLE, TAC_ERR_UNSUPPORTED);
    for (; !same_tile(at, route->from); at = tac__previous_tile(sheet, at, 1))
        TRY(add_to_trail(route, at));
    TRY(add_to_trail(route, at));
    finish_trail(route);
    return cost;
}

int32_t tac__route_by_reach(struct route *route, int64_t enough) {
    const tac_costs *costs = route->mover.costs;
    const int64_t step = route->aim.along, least = estimate_at(&route->aim, route->from);

    const int64_t budget = min64(enough, 2 * least + SPARE_STEPS * step);
    REQUIRE(budget <= LONGEST * step && !has_free_steps(costs) && !costs->drain_count &&
                !route->wants_nearest && route->work_limit >= 4 * (LONGEST + 1) * (LONGEST + 1) &&
                !may_take_link(route, budget),
            TAC_ERR_UNSUPPORTED);
    struct walk walk = walk_of_route(route);
    walk.budget = (uint32_t)budget;
    walk.needs = NEEDS_TRAIL | (is_big(walk.size) ? NEEDS_FOOTPRINT : 0U);
    struct sheet sheet = scratch_sheet(route->context, &costs->grid);
    const int32_t cost = route_in_sheet(route, &walk, &sheet);
    tac__empty_sheet(&sheet);
    return cost;
}

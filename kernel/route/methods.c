/* The choice of a route's method. */
#include "route/route.h"
#include "search/target.h"

/* The cheaper of the two lines to the goal. */
struct beeline {
    struct stroke stroke;
    int64_t cost; /* INT64_MAX if neither can be walked */
};

static struct beeline find_beeline(const struct route *route, tac_pos to, int64_t least) {
    const struct walk walk = walk_of_route(route);
    struct beeline best = {.cost = INT64_MAX};
    for (int32_t halves = 0; halves < 2 && best.cost > least; halves++) {
        const struct stroke stroke = tac__stroke(route->aim.topology, route->from, to, halves);
        const int64_t cost = tac__stroke_cost(&walk, &stroke);
        if (cost >= 0 && cost < best.cost) best = (struct beeline){stroke, cost};
    }
    return best;
}

/* No route to the goal is cheaper. */
static int64_t least_cost(const struct route *route) {
    const int64_t on_foot = estimate_at(&route->aim, route->from);
    if (!free_step_count(route->mover.costs) && !may_take_link(route, on_foot)) return on_foot;
    struct target target;
    target.aim = route->aim;
    tac__find_shortcuts(&target, &route->mover);
    return estimate_rest(&target, route->from);
}

static tac_status take_beeline(struct route *route, const struct beeline *line) {
    route->count = 0;
    TRY(reserve_trail(route, (uint32_t)line->stroke.length + 1));
    route->count = (uint32_t)line->stroke.length + 1;
    route_tiles(route)[0] = route->from;
    tac__draw_stroke(route->aim.topology, line->stroke, route_tiles(route) + 1);
    return TAC_OK;
}

int32_t tac__prefer_line(struct route *route, int32_t cost) {
    const struct beeline line = find_beeline(route, route_tiles(route)[route->count - 1], cost);
    if (line.cost == cost) TRY(take_beeline(route, &line));
    return cost;
}

/* In clutter, blocks are quicker for more than a short way; but they touch more tiles, which a work
 * limit counts. */
enum { SHORT_WAY = 40 };

static bool jumps_pay(const struct route *route) {
    return !is_cluttered(route->mover.costs) ||
           tile_distance(TAC_SQUARE8, route->from, route->goal.at) <= SHORT_WAY ||
           route->needs & NEEDS_WORK_LIMIT;
}

static int32_t note_outcome(const struct route *route, enum kernel kernel, int32_t cost) {
    if (cost != TAC_ERR_UNSUPPORTED) note_kernel(route->context, kernel, route->needs, 0);
    return cost;
}

static int32_t search_by_any(struct route *route, int64_t enough) {
    int32_t cost = TAC_ERR_UNSUPPORTED;
    if (kernel_serves(KERNEL_JUMPS, route->needs) && jumps_pay(route))
        cost =
            note_outcome(route, KERNEL_JUMPS, ON_TIER(route->context->tier, route_by_jumps)(route));
    if (cost == TAC_ERR_UNSUPPORTED && kernel_serves(KERNEL_SHORT_ROUTE, route->needs))
        cost = note_outcome(route, KERNEL_SHORT_ROUTE, tac__route_by_reach(route, enough));
    if (cost == TAC_ERR_UNSUPPORTED && kernel_serves(KERNEL_STEERED, route->needs))
        cost = note_outcome(route, KERNEL_STEERED, tac__route_by_blocks(route));
    return cost == TAC_ERR_UNSUPPORTED ? tac__route_by_tiles(route) : cost;
}

tac_status tac__aim_route(struct route *route, struct goal goal) {
    const tac_costs *costs = route->mover.costs;
    const tac_topology topology = costs->grid.topology;
    tac_set *region = NULL;
    if (!is_plain_goal(&goal)) TRY(tac__goal_region(route->context, &costs->grid, goal, &region));
    route->goal = goal;
    route->region = region;
    route->needs = mover_needs(&route->mover) | need_if(goal.range, NEEDS_RANGE) |
                   need_if(region != NULL, NEEDS_REGION) |
                   need_if(route->wants_nearest, NEEDS_NEAREST) |
                   need_if(route->work_limit < INT64_MAX, NEEDS_WORK_LIMIT);
    route->aim = aim_at(costs, costs->cheapest_paid,
                        goal.tiles ? box_extent(topology, tac__set_bounds(goal.tiles))
                                   : tile_extent(topology, goal.at),
                        goal.range);
    route->enclosure = (struct enclosure){0};
    route->count = 0;
    return TAC_OK;
}

/* Round a goal that is shut in, the nearer tiles are likely to be shut in too. */
enum { FLOODS_BEFORE_SEARCH = 4 };

int32_t tac__find_route_tiles(struct route *route, struct goal goal) {
    TRY(tac__aim_route(route, goal));
    if (is_in_range(route, route->from)) return add_to_trail(route, route->from);
    if (kernel_serves(KERNEL_STAIRS, route->needs)) {
        const int32_t cost = note_outcome(route, KERNEL_STAIRS, tac__route_by_stairs(route));
        if (cost != TAC_ERR_UNSUPPORTED) return cost;
    }
    struct beeline line = {.cost = INT64_MAX};
    if (!goal.range && !route->region && !route->wants_nearest) {
        const bool may_skip_search = chooses(route->context, KERNEL_LINE, route->needs, 0);
        if (may_skip_search && is_closed(&route->mover, goal.at))
            route->enclosure.state = ENCLOSURE_SHUT;
        REQUIRE(route->enclosure.state != ENCLOSURE_SHUT, TAC_ERR_NO_PATH);
        const int64_t least = may_skip_search ? least_cost(route) : -1;
        line = find_beeline(route, goal.at, least);
        if (line.cost == least && least < TAC_UNREACHABLE) {
            note_kernel(route->context, KERNEL_LINE, route->needs, TAC_METHOD_TRACING);
            TRY(take_beeline(route, &line));
            return (int32_t)least;
        }
    }
    for (int32_t i = 0; route->wants_first && i < FLOODS_BEFORE_SEARCH; i++)
        TRY(check_enclosure(route));
    const int32_t cost = search_by_any(route, line.cost);
    TRY(cost);
    if (cost != line.cost) return cost;

    TRY(take_beeline(route, &line));
    return cost;
}

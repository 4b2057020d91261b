/* The choice of a route's method. */
#include "route/route.h"
#include "search/target.h"

/* The cheapest of the lines to the goal. */
struct beeline {
    struct stroke stroke;
    int64_t cost; /* INT64_MAX if none can be walked */
};

static struct beeline find_beeline(const struct route *route, tac_pos to, int64_t least) {
    const struct walk walk = walk_of_route(route);
    struct beeline best = {.cost = INT64_MAX};
    const struct copies ends = nearest_copies(&walk.costs->grid, route->from, to);
    for (int32_t i = 0; i < 2 * ends.count && best.cost > least; i++) {
        const struct stroke stroke =
            tac__stroke(route->aim.topology, route->from, ends.at[i / 2], i % 2);
        const int64_t cost = tac__stroke_cost(&walk, &stroke);
        if (cost >= 0 && cost < best.cost) best = (struct beeline){stroke, cost};
        /* Without halves, the odd turn would draw the same line: skip it. */
        i |= !has_halves(&stroke);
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
    wrap_tiles(&route->mover.costs->grid, route_tiles(route), route->count);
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
    const bool may_jump = kernel_serves(KERNEL_JUMPS, route->needs) && jumps_pay(route);
    int32_t cost = TAC_ERR_UNSUPPORTED;
    if (route->atlas && kernel_serves(KERNEL_ATLAS, route->needs) &&
        (!may_jump || route->context->forced & TAC_METHOD_ATLAS))
        cost = note_outcome(route, KERNEL_ATLAS, tac__route_by_atlas(route));
    if (cost == TAC_ERR_UNSUPPORTED && may_jump)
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
    if (!is_plain_goal(&costs->grid, &goal))
        TRY(tac__goal_region(route->context, &costs->grid, goal, &region));
    route->goal = goal;
    route->region = region;
    route->needs = mover_needs(&route->mover) | gait_needs(route->gait) |
                   need_if(goal.range, NEEDS_RANGE) | need_if(region != NULL, NEEDS_REGION) |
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

static int32_t find_aimed_route(struct route *route) {
    const struct goal goal = route->goal;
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

/* Along one axis: the steps from a start to a seam, and from one to the goal. */
static int32_t steps_by_seam(int32_t from, int32_t least, int32_t most, int32_t last) {
    return min32(from, last - from) + min32(least, last - most);
}

/* A route that crosses a seam costs more than this. */
static int64_t cost_short_of_seams(const struct route *route) {
    const tac_costs *costs = route->mover.costs;
    const tac_pos period = costs->grid.period;
    const struct box goals = goal_box(route);
    if (route->needs & (NEEDS_FREE_STEPS | NEEDS_LINKS | NEEDS_NEAREST) || box_is_empty(goals))
        return -1;
    const struct footprint size = route->mover.size;
    if (crosses_seam(&costs->grid, footprint_box(size, route->from))) return -1;
    const int32_t across = period.x ? steps_by_seam(route->from.x, goals.x0, goals.x1 - 1,
                                                    period.x - size.width)
                                    : INT32_MAX,
                  down = period.y ? steps_by_seam(route->from.y, goals.y0, goals.y1 - 1,
                                                  period.y - size.height)
                                  : INT32_MAX;
    return (int64_t)route->aim.along * min32(across, down);
}

/* Kernels that take a seam for an edge get the first try at a route that is unlikely to cross one.
 * Returns TAC_ERR_UNSUPPORTED, and a route that is to be aimed again, if it may. */
static int32_t try_short_of_seams(struct route *route) {
    const need_bits flat = route->needs & ~NEEDS_SEAM;
    const int64_t most = cost_short_of_seams(route),
                  estimate = estimate_at(&route->aim, route->from);
    const bool gains = kernel_serves(KERNEL_JUMPS, flat) || kernel_serves(KERNEL_STAIRS, flat) ||
                       (flat & NEEDS_FOOTPRINT && kernel_serves(KERNEL_STEERED, flat));
    if (!gains || estimate + estimate / 2 > most) return TAC_ERR_UNSUPPORTED;
    const bool wants_first = route->wants_first;
    route->needs = flat;
    route->aim.period = (tac_pos){0, 0};
    const int32_t cost = find_aimed_route(route);
    if (cost == TAC_ERR_NO_MEMORY || (cost >= 0 && cost <= most)) return cost;
    route->wants_first = wants_first;
    return TAC_ERR_UNSUPPORTED;
}

int32_t tac__find_route_tiles(struct route *route, struct goal goal) {
    TRY(tac__aim_route(route, goal));
    if (UNLIKELY(route->gait.states)) {
        /* A start in range may still have to turn, and is no sign that the goal is shut in. */
        if (is_in_range(route, route->from)) route->enclosure.state = ENCLOSURE_OPEN;
        return tac__route_by_tiles(route);
    }
    if (UNLIKELY(route->needs & NEEDS_SEAM)) {
        const int32_t cost = try_short_of_seams(route);
        if (cost != TAC_ERR_UNSUPPORTED) return cost;
        if (!(route->needs & NEEDS_SEAM)) TRY(tac__aim_route(route, goal));
    }
    return find_aimed_route(route);
}

/* Reading a route's query, the choice of method, and the nearest tile where none is in range. */
#include "route/route.h"

#include <tacgrid/route.h>

/* Up to this range, the nearest tile to a goal that is shut in is found by trying each range. */
enum { WIDEST_TRIED_RANGE = 4 };

/* The cheaper of the two lines to the goal. */
struct beeline {
    struct stroke stroke;
    int64_t cost; /* INT64_MAX if neither can be walked */
};

static struct beeline find_beeline(const struct route *route, int64_t least) {
    const struct walk walk = walk_of_route(route);
    struct beeline best = {.cost = INT64_MAX};
    for (int32_t halves = 0; halves < 2 && best.cost > least; halves++) {
        const struct stroke stroke =
            tac__stroke(route->aim.topology, route->from, route->goal.at, halves);
        const int64_t cost = tac__stroke_cost(&walk, &stroke);
        if (cost >= 0 && cost < best.cost) best = (struct beeline){stroke, cost};
    }
    return best;
}

static tac_status take_beeline(struct route *route, const struct beeline *line) {
    route->count = 0;
    TRY(reserve_trail(route, (uint32_t)line->stroke.length + 1));
    route->count = (uint32_t)line->stroke.length + 1;
    route_tiles(route)[0] = route->from;
    tac__draw_stroke(route->aim.topology, line->stroke, route_tiles(route) + 1);
    return TAC_OK;
}

/* Where more than one open tile in CLUTTER has a turn, blocks are quicker for a long way; but they
 * touch more tiles, which a work limit counts. */
static bool prefers_jumps(const struct route *route) {
    enum { CLUTTER = 4, SHORT_WAY = 40 };
    const tac_costs *costs = route->mover.costs;
    if (!costs->stops.patch_turns || costs->cheapest != costs->dearest || !costs->cheapest ||
        !pays_by_tile(&route->mover) || costs->links.count || route->region || route->wants_nearest)
        return false;
    return costs->stops.turns * CLUTTER <= costs->bits.by_tile.tally[costs->cheapest] ||
           tile_distance(TAC_SQUARE8, route->from, route->goal.at) <= SHORT_WAY ||
           route->work_limit < INT64_MAX;
}

static int32_t search_by_any(struct route *route, int64_t enough) {
    int32_t cost = prefers_jumps(route) ? ON_TIER(route->context->tier, route_by_jumps)(route)
                                        : TAC_ERR_UNSUPPORTED;
    if (cost == TAC_ERR_UNSUPPORTED) cost = tac__route_by_reach(route, enough);
    if (cost == TAC_ERR_UNSUPPORTED) cost = tac__route_by_blocks(route);
    return cost == TAC_ERR_UNSUPPORTED ? tac__route_by_buckets(route) : cost;
}

static tac_status aim_route(struct route *route, struct goal goal) {
    const tac_costs *costs = route->mover.costs;
    const tac_topology topology = costs->grid.topology;
    tac_set *region = NULL;
    if (!is_plain_goal(&goal)) TRY(tac__goal_region(route->context, &costs->grid, goal, &region));
    route->goal = goal;
    route->region = region;
    route->aim = aim_at(costs, costs->cheapest_paid,
                        goal.tiles ? box_extent(topology, tac__set_bounds(goal.tiles))
                                   : tile_extent(topology, goal.at),
                        goal.range);
    route->enclosure = (struct enclosure){0};
    route->count = 0;
    return TAC_OK;
}

int32_t tac__find_route_tiles(struct route *route, struct goal goal) {
    const tac_costs *costs = route->mover.costs;
    TRY(aim_route(route, goal));
    if (is_in_range(route, route->from)) return add_to_trail(route, route->from);
    struct beeline line = {.cost = INT64_MAX};
    if (!goal.tiles && !goal.range && !route->wants_nearest) {
        if (is_closed(&route->mover, goal.at)) route->enclosure.state = ENCLOSURE_SHUT;
        REQUIRE(route->enclosure.state != ENCLOSURE_SHUT, TAC_ERR_NO_PATH);
        const int64_t on_foot = estimate_at(&route->aim, route->from),
                      least = free_step_count(costs) || may_take_link(route, on_foot) ? 0 : on_foot;
        line = find_beeline(route, least);
        if (line.cost == least && least < TAC_UNREACHABLE) {
            route->context->used |= TAC_METHOD_TRACING;
            TRY(take_beeline(route, &line));
            return (int32_t)least;
        }
    }
    const int32_t cost = search_by_any(route, line.cost);
    TRY(cost);
    if (cost == line.cost) TRY(take_beeline(route, &line));
    return cost;
}

static int32_t find_tile(struct route *route, tac_pos at) {
    return tac__find_route_tiles(route, (struct goal){.at = at});
}

/* After a route that ends as near as any can: the route to the first such tile that costs no more.
 */
static int32_t break_ties(struct route *route, struct goal ring, int32_t cost) {
    const tac_costs *costs = route->mover.costs;
    const tac_topology topology = costs->grid.topology;
    const tac_pos end = route_tiles(route)[route->count - 1];
    const struct box box =
        box_clip(box_grow(tile_box(ring.at), ring.range, ring.range), &costs->grid);
    const struct aim from_start =
        aim_at(costs, costs->links.count ? 0 : min32(costs->cheapest, costs->dearest),
               tile_extent(topology, route->from), 0);
    for (tac_pos at = {0, box.y0}; at.y <= end.y; at.y++) {
        for (at.x = box.x0; at.x < box.x1 && pack_tile(at) < pack_tile(end); at.x++) {
            if (tile_distance(topology, at, ring.at) != ring.range ||
                estimate_at(&from_start, at) > cost)
                continue;
            const int32_t other = find_tile(route, at);
            if (other == cost || (other < 0 && other != TAC_ERR_NO_PATH)) return other;
        }
    }
    return find_tile(route, end);
}

static int32_t find_nearest(struct route *route, struct goal goal) {
    struct goal wider = goal;
    while (route->enclosure.state == ENCLOSURE_SHUT && is_plain_goal(&goal) &&
           wider.range < WIDEST_TRIED_RANGE) {
        wider.range++;
        const int32_t cost = tac__find_route_tiles(route, wider);
        route->gap = wider.range - goal.range;
        if (cost != TAC_ERR_NO_PATH) return cost < 0 ? cost : break_ties(route, wider, cost);
    }
    route->wants_nearest = true;
    const int32_t status = tac__find_route_tiles(route, goal);
    route->wants_nearest = false;
    ASSERT(status < 0);
    return status == TAC_ERR_NO_PATH ? find_tile(route, route->nearest) : status;
}

static tac_status read_goal(const tac_route_query *query, const tac_grid *grid, struct goal *goal) {
    OPTIONAL_ON(grid, query->goals);
    *goal = (struct goal){query->goals ? (tac_pos){0, 0} : query->to, query->goals,
                          .range = clamp32(query->range, 0, 2 * TAC_MAX_SIDE)};
    struct obstacles obstacles = {0};
    if (query->obstacles) TRY(tac__read_obstacles(query->obstacles, grid, &obstacles));
    if (goal->range) goal->obstacles = obstacles;
    const bool exists =
        goal->tiles ? !box_is_empty(tac__set_bounds(goal->tiles)) : on_grid(grid, goal->at);
    return exists ? TAC_OK : TAC_ERR_NO_PATH;
}

static int64_t work_limit_of(const tac_route_query *query) {
    return query->work_limit ? query->work_limit : INT64_MAX;
}

static int32_t route_at_once(tac_context *context, const tac_route_query *query, tac_path *path,
                             int32_t *gap) {
    const tac_costs *costs = query->costs;
    REQUIRE(costs, TAC_ERR_NULL);
    OPTIONAL_ON(&costs->grid, query->blocked);
    TRY(check_path(path, &costs->grid));
    struct route route;
    route.context = context;
    route.mover = (struct mover){.costs = costs, .blocked = query->blocked};
    route.from = query->from;
    route.work_limit = work_limit_of(query);
    route.wants_nearest = false;
    route.gap = 0;
    TRY(read_footprint(query->width, query->height, &costs->grid, costs, &route.mover.size));
    struct goal goal;
    TRY(read_goal(query, &costs->grid, &goal));
    REQUIRE(lies_on_grid(route.mover.size, &costs->grid, route.from), TAC_ERR_NO_PATH);
    if (is_big(route.mover.size)) route.mover.exempt = footprint_box(route.mover.size, route.from);
    if (query->blocked && box_is_empty(query->blocked->box)) route.mover.blocked = NULL;

    int32_t cost = tac__find_route_tiles(&route, goal);
    if (cost == TAC_ERR_NO_PATH && query->flags & TAC_ROUTE_NEAREST)
        cost = find_nearest(&route, goal);
    TRY(cost);
    REQUIRE(route.count <= route.work_limit, TAC_ERR_WORK_LIMIT);
    TRY(path_resize_walk(path, route.count, 0));
    memcpy(path_tiles(path), route_tiles(&route), route.count * sizeof(tac_pos));
    *gap = route.gap;
    return cost;
}

static int32_t route_by_piece(tac_context *context, const tac_route_query *query, tac_path *path,
                              int32_t *gap) {
    REQUIRE(!query->costs && !query->blocked && !(query->width | query->height) &&
                !(query->from.x | query->from.y),
            TAC_ERR_UNSUPPORTED);
    struct walk walk;
    TRY(read_lone_walk(query->piece, &walk));
    walk.later_budget = later_budget_of(query->piece);
    TRY(check_path(path, &walk.costs->grid));
    struct goal goal;
    TRY(read_goal(query, &walk.costs->grid, &goal));
    return tac__route_in_turns(context, &walk, goal, query->flags & TAC_ROUTE_NEAREST,
                               work_limit_of(query), path, gap);
}

int32_t tac_route_find(tac_context *context, const tac_route_query *query, tac_path *path) {
    tac_route_query own;
    TRY(READ_FLAGGED(tac_route_query, blocked, query, &own, TAC_ROUTE_NEAREST));
    REQUIRE(context, TAC_ERR_NULL);
    int32_t gap = 0;
    const int32_t cost = own.piece ? route_by_piece(context, &own, path, &gap)
                                   : route_at_once(context, &own, path, &gap);
    if (cost >= 0 && own.shortfall) *own.shortfall = (uint32_t)gap;
    return cost;
}

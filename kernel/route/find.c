/* Reading a route's query, and the nearest tile where none is in range. */
#include "overlay/atlas.h"
#include "path/in_gait.h"
#include "route/route.h"

/* The nearest tile to a goal that is shut in is found by trying each range, up to this one, and for
 * as long as that floods few patches. */
enum { WIDEST_TRIED_RANGE = 15, MOST_FLOODS = 256 };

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
    for (uint32_t floods = 0; route->enclosure.state == ENCLOSURE_SHUT &&
                              wider.range < WIDEST_TRIED_RANGE &&
                              (floods += route->enclosure.count) < MOST_FLOODS;) {
        wider.range++;
        if (!is_plain_goal(&route->mover.costs->grid, &wider)) break;
        route->wants_first = true;
        const int32_t cost = tac__find_route_tiles(route, wider);
        const bool has_ties = route->wants_first;
        route->wants_first = false;
        route->gap = wider.range - goal.range;
        if (cost >= 0)
            return has_ties ? break_ties(route, wider, cost) : tac__prefer_line(route, cost);
        REQUIRE(cost == TAC_ERR_NO_PATH, cost);
    }
    route->wants_nearest = true;
    const int32_t status = tac__find_route_tiles(route, goal);
    route->wants_nearest = false;
    ASSERT(status < 0);
    return status == TAC_ERR_NO_PATH ? find_tile(route, route->nearest) : status;
}

static tac_status read_goal(const tac_route_query *query, const tac_grid *grid, struct goal *goal) {
    OPTIONAL_ON(grid, query->goals);
    *goal = (struct goal){query->goals ? (tac_pos){0, 0} : wrapped(grid, query->to), query->goals,
                          .range = clamp32(query->range, 0, 2 * TAC_MAX_SIDE)};
    struct obstacles obstacles = {0};
    if (query->obstacles) TRY(tac__read_obstacles(query->obstacles, grid, &obstacles));
    obstacles.backward = true;
    if (goal->range) goal->obstacles = obstacles;
    const bool exists =
        goal->tiles ? !box_is_empty(tac__set_bounds(goal->tiles)) : on_grid(grid, goal->at);
    return exists ? TAC_OK : TAC_ERR_NO_PATH;
}

static int64_t work_limit_of(const tac_route_query *query) {
    return query->work_limit ? query->work_limit : INT64_MAX;
}

NEVER_INLINE tac_status read_route_gait(const tac_route_query *query, struct route *route) {
    const tac_topology topology = query->costs->grid.topology;
    if (query->gait) TRY(tac__read_gait(query->gait, topology, &route->gait));
    REQUIRE(!query->end_facing || (has_facing(route->gait) && !(query->flags & TAC_ROUTE_NEAREST)),
            TAC_ERR_UNSUPPORTED);
    return tac__read_facing(topology, query->end_facing, &route->end_state);
}

static int32_t route_at_once(tac_context *context, const tac_route_query *query, tac_path *path,
                             int32_t *gap) {
    const tac_costs *costs = query->costs;
    REQUIRE(costs, TAC_ERR_NULL);
    OPTIONAL_ON(&costs->grid, query->blocked);
    OPTIONAL_ON(&costs->grid, query->atlas);
    TRY(check_path(path, &costs->grid));
    struct route route;
    route.context = context;
    route.mover = (struct mover){.costs = costs, .blocked = query->blocked};
    route.atlas = query->atlas;
    route.from = wrapped(&costs->grid, query->from);
    route.work_limit = work_limit_of(query);
    route.wants_nearest = route.wants_first = false;
    route.gap = 0;
    route.gait = (struct gait){0};
    if (UNLIKELY(query->gait || query->end_facing)) TRY(read_route_gait(query, &route));
    TRY(read_footprint(query->width, query->height, &costs->grid, costs, &route.mover.size));
    struct extra extra;
    TRY(read_extra(&costs->grid, query->extra, query->extra_size, &query->extra_strides, &extra,
                   &route.mover.extra));
    struct goal goal;
    TRY(read_goal(query, &costs->grid, &goal));
    REQUIRE(lies_on_grid(route.mover.size, &costs->grid, route.from), TAC_ERR_NO_PATH);
    if (is_big(route.mover.size)) route.mover.exempt = footprint_box(route.mover.size, route.from);
    if (query->blocked && box_is_empty(query->blocked->box)) route.mover.blocked = NULL;
    if (UNLIKELY(query->regions)) {
        const struct walk walk = {
            .costs = costs, .blocked = query->blocked, .at = route.from, .size = route.mover.size};
        TRY(tac__check_regions(context, query->regions, &walk, goal,
                               query->flags & TAC_ROUTE_NEAREST));
    }

    int32_t cost = tac__find_route_tiles(&route, goal);
    if (cost == TAC_ERR_NO_PATH && query->flags & TAC_ROUTE_NEAREST)
        cost = find_nearest(&route, goal);
    TRY(cost);
    REQUIRE(route.count <= route.work_limit, TAC_ERR_WORK_LIMIT);
    TRY(reserve_states(path, route.gait, route.count));
    TRY(path_resize_walk(path, route.count, 0));
    memcpy(path_tiles(path), route_tiles(&route), route.count * sizeof(tac_pos));
    if (UNLIKELY(route.gait.states)) {
        const struct walk walk = without_budget(walk_of_route(&route), route.gait);
        tac__take_gait(path, &walk, route.end_state);
    }
    *gap = route.gap;
    return cost;
}

static int32_t route_by_piece(tac_context *context, const tac_route_query *query, tac_path *path,
                              int32_t *gap) {
    REQUIRE(!query->costs && !query->blocked && !(query->width | query->height) &&
                !(query->from.x | query->from.y) && !query->extra && !query->extra_size &&
                !query->gait && !query->end_facing,
            TAC_ERR_UNSUPPORTED);
    struct walk walk;
    TRY(tac__read_lone_walk(query->piece, &walk));
    REQUIRE(!walk.gait.states, TAC_ERR_UNSUPPORTED);

    TRY(check_path(path, &walk.costs->grid));
    struct goal goal;
    OPTIONAL_ON(&walk.costs->grid, query->atlas);
    TRY(read_goal(query, &walk.costs->grid, &goal));
    if (query->regions)
        TRY(tac__check_regions(context, query->regions, &walk, goal,
                               query->flags & TAC_ROUTE_NEAREST));
    return tac__route_in_turns(context, &walk, goal, query->flags & TAC_ROUTE_NEAREST,
                               work_limit_of(query), path, gap);
}

int32_t tac_route_find(tac_context *context, const tac_route_query *query, tac_path *path) {
    tac_route_query own;
    TRY(READ_FLAGGED(tac_route_query, blocked, query, &own, TAC_ROUTE_NEAREST));
    REQUIRE(context, TAC_ERR_NULL);
    REQUIRE(!own.reserved, TAC_ERR_UNKNOWN_OPTION);
    int32_t gap = 0;
    const int32_t cost = own.piece ? route_by_piece(context, &own, path, &gap)
                                   : route_at_once(context, &own, path, &gap);
    if (cost >= 0 && own.shortfall) *own.shortfall = (uint32_t)gap;
    return cost;
}

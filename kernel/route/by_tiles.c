/* Routes by the tile search, which serves every one. */
#include "path/in_gait.h"
#include "route/route.h"
#include "search/states.h"

/* Settling this many tiles takes about as long as flooding a patch from the goal's side. */
enum { TILES_PER_FLOOD = 128, TILES_BEFORE_FLOOD = TILES_PER_FLOOD / 4 };

struct router {
    struct route *route;
    struct tile_search search;
};

/* Of a tile that was settled, or the start. */
static int64_t cost_in_tiles(const void *state, tac_pos at) {
    const struct router *router = state;
    return same_tile(at, router->route->from)
               ? 0
               : cell_value(*cell_in(page_of(router->search.map, at), at));
}

static int32_t trace_tiles(const struct router *router) {
    struct route *route = router->route;
    for (tac_pos at = router->search.end; !same_tile(at, route->from);
         at = tile_before(router->search.map->grid, *cell_in(page_of(router->search.map, at), at),
                          at))
        TRY(add_to_trail(route, at));
    TRY(add_to_trail(route, route->from));
    finish_trail(route);
    return (int32_t)cost_in_tiles(router, router->search.end);
}

/* Only the tiles are kept, since they tell the facings. */
static int32_t trace_poses(const struct router *router) {
    struct route *route = router->route;
    const struct distance_map *map = router->search.map;
    struct pose pose = {router->search.end, router->search.end_state};
    const int64_t cost = cell_value(*state_cell_in(page_of(map, pose.at), pose));
    TRY(add_to_trail(route, pose.at));
    while (tac__pose_before(map, *state_cell_in(page_of(map, pose.at), pose), &pose))
        if (!same_tile(pose.at, route_tiles(route)[route->count - 1]))
            TRY(add_to_trail(route, pose.at));
    reverse_tiles(route_tiles(route), route->count);
    TRY(RESERVE_POOL(route->context, route_tiles,
                     tac__room_to_straighten(map->grid, route_tiles(route), route->count)));
    const int32_t count = tac__straighten_in_gait(router->search.walk, route_tiles(route),
                                                  route->count, route->end_state);
    TRY(count);
    route->count = (uint32_t)count;
    return (int32_t)cost;
}

static tac_status find_nearest_in_tiles(const struct router *router) {
    const struct distance_map *map = router->search.map;
    tac_set *reached;
    TRY(borrow_set(router->route->context, SET_REACHED, map->grid, &reached));
    set_put(reached, router->route->from);
    for (uint32_t number = 0; number < map->count; number++) {
        const struct page *page = page_at(map, number);
        for (int32_t y = 0; y < PATCH; y++)
            for (uint32_t bits = page->tiles[0][y]; bits; bits &= bits - 1)
                set_put(reached, (tac_pos){page->corner.x + lowest_bit(bits), page->corner.y + y});
    }
    return tac__choose_nearest(router->route, cost_in_tiles, router);
}

static int32_t run_router(struct router *router) {
    struct route *route = router->route;
    struct tile_search *search = &router->search;
    TRY(tac__seed_search(search, route->from, 0));
    for (int64_t pause = TILES_BEFORE_FLOOD;; pause += TILES_PER_FLOOD) {
        const int32_t outcome = tac__search_on(search, min64(pause - 1, route->work_limit) + 1);
        TRY(outcome);
        REQUIRE(search->settled <= route->work_limit, TAC_ERR_WORK_LIMIT);
        if (outcome == SEARCH_ARRIVED)
            return route->gait.states ? trace_poses(router) : trace_tiles(router);
        if (outcome == SEARCH_DRY) break;
        TRY(check_enclosure(route));
    }
    if (route->wants_nearest) TRY(find_nearest_in_tiles(router));
    return TAC_ERR_NO_PATH;
}

int32_t tac__route_by_tiles(struct route *route) {
    struct distance_map map = scratch_map(route->context, &route->mover.costs->grid);
    struct target target = {route->aim, route->region, .box = goal_box(route)};
    struct link_queue links;
    struct router router = {.route = route};
    tac__find_shortcuts(&target, &route->mover);
    TRY(tac__start_link_queue(route->context, &route->mover, UINT32_MAX, &links));
    plan_search(&router.search, &links, &map, UINT32_MAX);
    router.search.target = &target;
    const struct walk walk = without_budget(walk_of_route(route), route->gait);
    if (route->gait.states) {
        router.search.walk = &walk;
        target.wrong_states = route->end_state == ANY_STATE ? 0 : ~(1U << route->end_state);
    }
    int32_t result = tac__start_search(&router.search, route->from,
                                       min64(estimate_rest(&target, route->from), TAC_UNREACHABLE));
    if (result == TAC_OK) {
        result = run_router(&router);
        stop_search(&router.search);
    }
    stop_link_queue(&links);
    tac__empty_map(&map);
    return result;
}

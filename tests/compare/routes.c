/* Routes. */
#include "compare.h"

void compare_routes(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 5000);
    const bool even = arena.shape.topology == TAC_SQUARE8 && one_in(dice, 2);
    const struct twin_map *map = even ? even_map(&arena) : random_map(&arena);
    const struct twin_set blocked = even ? (struct twin_set){NULL, NULL} : optional_set(&arena, 15);
    ref_search *search = new_search(&arena);
    tac_path *path = new_path(&arena), *first_path = new_path(&arena);
    tac_route_query query = {.size = sizeof query, .costs = map->costs, .blocked = blocked.set};
    query.from = any_tile(&arena), query.to = any_tile(&arena);
    query.range = PICK(dice, uint32_t, 0, 0, 0, 1, 3, 20, UINT32_MAX);
    const ref_walk walk = {.map = &map->map,
                           .seeds = &(ref_seed){query.from, 0},
                           .seed_count = 1,
                           .limit = INT64_MAX,
                           .blocked = blocked.bytes};
    ref_dijkstra(search, &walk);
    int32_t cheapest = TAC_UNREACHABLE;
    REF_EACH_TILE(arena.shape, at) {
        const int32_t value = search->value[ref_index(arena.shape, at)];
        if (ref_inside(arena.shape, query.to) &&
            (uint32_t)ref_distance(arena.shape.topology, at, query.to) <= query.range &&
            value < cheapest)
            cheapest = value;
    }
    EACH_CONTEXT(0) {
        if (map->map.link_count) {
            CHECK(tac_route_find(context, &query, path) < 0);
            continue;
        }
        query.work_limit = 0;
        const int32_t cost = RETRY(tac_route_find(context, &query, path));
        CHECK(cost == (cheapest == TAC_UNREACHABLE ? TAC_ERR_NO_PATH : cheapest));
        if (cost < 0) continue;
        tac_pos end, here, there;
        MUST(tac_path_get(path, (uint32_t)tac_path_steps(path), &end));
        CHECK((uint32_t)ref_distance(arena.shape.topology, end, query.to) <= query.range);
        CHECK(walked_cost(search, &walk, path, query.from, end) == cost &&
              tac_path_cost(path, map->costs) == cost);
        if (!tac_path_count(first_path)) MUST(tac_route_find(context, &query, first_path));
        for (uint32_t i = 0; tac_path_get(path, i, &here) == TAC_OK; i++)
            CHECK(tac_path_get(first_path, i, &there) == TAC_OK && ref_same(here, there));

        /* Every tile of the path counts as work, and no tile twice. */
        query.work_limit = (uint32_t)search->settled_count;
        CHECK(RETRY(tac_route_find(context, &query, path)) == cost);
        query.work_limit = (uint32_t)tac_path_steps(path);
        if (query.work_limit)
            CHECK(RETRY(tac_route_find(context, &query, path)) == TAC_ERR_WORK_LIMIT);
    }
    arena_close(&arena);
}

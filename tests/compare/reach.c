/* Reach and routes. */
#include "compare.h"

/* The neighbour of least (cost, y, x) on a cheapest walk. */
static tac_pos expected_predecessor(const ref_search *search, const ref_walk *walk, tac_pos at) {
    tac_pos around[8], best = at;
    for (int i = 0, count = ref_neighbours(search->grid.topology, at, around); i < count; i++) {
        const int from = ref_index(search->grid, around[i]);
        if (search->value[from] >= search->value[ref_index(search->grid, best)] ||
            ref_meets(search, walk, walk->halts, from))
            continue;
        const int cost = ref_step(search, walk, around[i], at);
        if (cost >= 0 && search->value[from] + cost == search->value[ref_index(search->grid, at)])
            best = around[i];
    }
    return best;
}

static void check_reach_path(const ref_search *search, const ref_walk *walk, bool ties_are_fixed,
                             const tac_reach *reach, tac_pos to, tac_path *path) {
    MUST(tac_reach_path(reach, to, path));
    tac_pos start, at, before;
    MUST(tac_path_get(path, 0, &start));
    bool is_start = false;
    for (int i = 0; i < walk->seed_count; i++) is_start |= ref_same(walk->seeds[i].at, start);
    CHECK(is_start &&
          walked_cost(search, walk, path, start, to) == search->value[ref_index(search->grid, to)]);
    for (uint32_t i = 1; ties_are_fixed && tac_path_get(path, i, &at) == TAC_OK; i++)
        CHECK(tac_path_get(path, i - 1, &before) == TAC_OK &&
              ref_same(before, expected_predecessor(search, walk, at)));
}

static void destroy_reach(void *reach) { tac_reach_destroy(reach); }

void compare_reach(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 5000);
    const size_t size = ref_size(arena.shape);
    struct twin_map *map = random_map(&arena);
    ref_search *search = new_search(&arena);
    tac_reach *reach = NULL;
    MUST(tac_reach_create(arena.grid, &reach));
    arena_own(&arena, reach, destroy_reach);
    tac_path *path = new_path(&arena);
    int32_t *costs =
        memcpy(arena_memory(&arena, size, sizeof *costs), search->value, size * sizeof *costs);
    for (int round = 0; round < 2; round++) {
        const struct twin_piece twin = random_piece(&arena, map);
        ref_dijkstra(search, &twin.walk);
        uint8_t *tiles = arena_memory(&arena, 2 * size, 1), *stops = tiles + size;
        for (const int *at = search->settled; at < search->settled + search->settled_count; at++)
            tiles[*at] = 1, stops[*at] = !ref_meets(search, &twin.walk, twin.walk.no_stop, *at);
        EACH_CONTEXT(TAC_METHOD_BUCKETS) {
            MUST(tac_reach_compute(context, reach, &twin.piece));
            check_set(&arena, tac_reach_tiles(reach), tiles);
            check_set(&arena, tac_reach_stops(reach), stops);
            MUST(tac_reach_export(reach, AS_CELLS(arena.shape, costs)));
            CHECK(memcmp(costs, search->value, size * sizeof *costs) == 0);
            for (int i = 0; i < 3 && search->settled_count; i++)
                check_reach_path(
                    search, &twin.walk, !map->map.has_free_steps, reach,
                    ref_tile(arena.shape, search->settled[noise(dice, search->settled_count)]),
                    path);
            const tac_pos at = any_tile(&arena);
            if (!ref_has(arena.shape, tiles, at))
                CHECK(tac_reach_cost(reach, at) == TAC_UNREACHABLE &&
                      tac_reach_path(reach, at, path) == TAC_ERR_NO_PATH);
        }
        edit_map(&arena, map, roll(dice, 4));
    }
    arena_close(&arena);
}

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

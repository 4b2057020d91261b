/* Regions and atlases, each kept through a run of edits, and the routes that are given them. */
#include "compare.h"

struct overlay_case {
    struct arena arena;
    struct twin_map *map;
    ref_search *search;
    tac_path *path;
};

static void open_overlay_case(struct overlay_case *test) {
    struct arena *arena = &test->arena;
    const bool even = arena->shape.topology == TAC_SQUARE8 && one_in(arena->dice, 6);
    test->map = even ? even_map(arena) : random_map(arena);
    test->search = new_search(arena);
    test->path = new_path(arena);
}

/* Mostly a few edits; sometimes none, or more than the map's log holds. */
static void edit_a_little(struct overlay_case *test) {
    struct dice *dice = test->arena.dice;
    edit_map(&test->arena, test->map, one_in(dice, 40) ? 300 : roll(dice, 4));
}

static tac_route_query random_route(struct overlay_case *test, const tac_set *blocked) {
    struct arena *arena = &test->arena;
    tac_route_query query = {.size = sizeof query, .costs = test->map->costs, .blocked = blocked};
    query.flags = one_in(arena->dice, 6) ? TAC_ROUTE_NEAREST : 0;
    query.from = one_in(arena->dice, 8) ? any_tile(arena) : map_tile(arena, test->map, 20);
    query.to = map_tile(arena, test->map, 20);
    query.range = PICK(arena->dice, uint32_t, 0, 0, 0, 0, 0, 1, 1, 3, 9, 40);
    if (one_in(arena->dice, 10)) query.obstacles = &random_obstacles(arena)->obstacles;
    if (!one_in(arena->dice, 6)) return query;
    tac_set *goals = new_set(arena);
    for (int i = 0; i < 3; i++) MUST(tac_set_add(goals, map_tile(arena, test->map, 90)));
    query.goals = goals;
    return query;
}

static int32_t cost_unaided(tac_context *context, tac_route_query query, tac_path *path) {
    query.regions = NULL;
    query.atlas = NULL;
    return RETRY(tac_route_find(context, &query, path));
}

static void check_regions(struct arena *arena, const tac_regions *regions, const int32_t *expected,
                          int count) {
    const ref_grid shape = arena->shape;
    int32_t *cells = ref_allocate(ref_size(shape), sizeof *cells),
            *sizes = ref_allocate((size_t)count + 1, sizeof *sizes);
    uint8_t *tiles = ref_allocate(ref_size(shape), 1);
    const uint32_t listed = (uint32_t)noise(arena->dice, count) + 1;
    CHECK(tac_regions_count(regions) == count);
    MUST(tac_regions_export(regions, AS_CELLS(shape, cells)));
    REF_EACH_TILE(shape, at) {
        const int tile = ref_index(shape, at);
        CHECK(cells[tile] == expected[tile] && tac_regions_get(regions, at) == expected[tile]);
        sizes[expected[tile]]++;
        tiles[tile] = expected[tile] == (int32_t)listed;
    }
    for (int region = 0; region <= count + 1; region++)
        CHECK(tac_regions_size(regions, (uint32_t)region) ==
              (region && region <= count ? sizes[region] : TAC_ERR_UNKNOWN_ID));
    tac_set *set = random_set(arena, 5).set;
    CHECK(tac_regions_tiles(regions, listed, set) == (count ? TAC_OK : TAC_ERR_UNKNOWN_ID));
    if (count) check_set(arena, set, tiles);
    const tac_pos a = any_tile(arena), b = any_tile(arena);
    const int32_t own = ref_inside(shape, a) ? expected[ref_index(shape, a)] : 0;
    CHECK(tac_regions_get(regions, a) == own);
    CHECK(tac_regions_joined(regions, a, b) == (own && own == tac_regions_get(regions, b)));
    free(cells);
    free(sizes);
    free(tiles);
}

/* Regions never change an answer, and from one to another there is no search. */
static void check_route_with_regions(struct overlay_case *test, tac_context *context,
                                     const tac_regions *regions, const tac_regions_query *made) {
    tac_set *blocked = random_set(&test->arena, 2).set;
    if (made->blocked) MUST(tac_set_union(blocked, made->blocked));
    tac_route_query query = random_route(test, blocked);
    query.width = made->width;
    query.height = made->height;
    query.regions = regions;
    const bool is_parted = tac_regions_get(regions, query.from) &&
                           !tac_regions_joined(regions, query.from, query.to) && !query.range &&
                           !query.goals && !query.flags;
    const tac_piece piece = {.size = sizeof piece,
                             .at = query.from,
                             .budget = 1 << 20,
                             .costs = query.costs,
                             .blocked = blocked,
                             .width = query.width,
                             .height = query.height};
    if (one_in(test->arena.dice, 6))
        query = (tac_route_query){.size = sizeof query,
                                  .flags = query.flags,
                                  .to = query.to,
                                  .range = query.range,
                                  .goals = query.goals,
                                  .piece = &piece,
                                  .regions = regions};
    const int32_t expected = cost_unaided(context, query, test->path);
    query.work_limit = is_parted;
    CHECK(RETRY(tac_route_find(context, &query, test->path)) == expected);
}

void compare_regions(struct dice *dice) {
    struct overlay_case test;
    struct arena *arena = &test.arena;
    arena_open(arena, dice, one_in(dice, 10) ? 2000 : 400);
    open_overlay_case(&test);
    tac_regions *regions = new_regions(arena);
    const struct twin_set blocked = random_set(arena, one_in(dice, 2) ? 30 : 3);
    int32_t *expected = arena_memory(arena, ref_size(arena->shape), sizeof *expected);
    check_regions(arena, regions, expected, 0);
    tac_regions_query query = {.size = sizeof query};
    for (int round = 0; round < 2; round++) {
        EACH_CONTEXT(TAC_METHOD_BUCKETS) {
            const tac_pos at = map_tile(arena, test.map, 50);
            if (!one_in(dice, 3)) edit_a_little(&test);
            else
                MUST(((blocked.bytes[ref_index(arena->shape, at)] ^= 1)
                          ? tac_set_add
                          : tac_set_remove)(blocked.set, at));
            if (!query.costs || one_in(dice, 20) ||
                (query.width + query.height && test.map->map.link_count)) {
                query = (tac_regions_query){.size = sizeof query,
                                            .costs = test.map->costs,
                                            .blocked = one_in(dice, 3) ? NULL : blocked.set};
                random_footprint(arena, test.map, &query.width, &query.height);
            }
            const ref_walk walk = {.map = &test.map->map,
                                   .width = query.width ? (int)query.width : 1,
                                   .height = query.height ? (int)query.height : 1,
                                   .blocked = query.blocked ? blocked.bytes : NULL};
            MUST(tac_regions_update(context, regions, &query));
            check_regions(arena, regions, expected, ref_regions(test.search, &walk, expected));
            check_route_with_regions(&test, context, regions, &query);
        }
    }
    arena_close(arena);
}

/* The cost of the cheapest walk to a tile in range of one goal, by the reference. */
static int32_t cost_in_range(const struct overlay_case *test, const tac_route_query *query) {
    const ref_grid shape = test->arena.shape;
    int32_t least = TAC_UNREACHABLE;
    REF_EACH_TILE(shape, at) {
        const int32_t value = test->search->value[ref_index(shape, at)];
        if (value < least && (uint32_t)ref_grid_distance(shape, at, query->to) <= query->range)
            least = value;
    }
    return least == TAC_UNREACHABLE ? TAC_ERR_NO_PATH : least;
}

static uint64_t hash_of_path(const tac_path *path) {
    uint64_t hash = 1;
    tac_pos at;
    for (uint32_t i = 0; tac_path_get(path, i, &at) == TAC_OK; i++)
        hash = hash * 1099511628211U + (uint64_t)(at.y * TAC_MAX_SIDE + at.x);
    return hash;
}

static void check_route_with_atlas(struct overlay_case *test, const tac_atlas *atlas) {
    struct arena *arena = &test->arena;
    const struct twin_set blocked = optional_set(arena, PICK(arena->dice, int, 1, 4, 20));
    uint32_t shortfall = 0;
    tac_route_query query = random_route(test, blocked.set);
    query.atlas = atlas;
    query.shortfall = &shortfall;
    const ref_walk walk = {.map = &test->map->map,
                           .seeds = &(ref_seed){query.from, 0},
                           .seed_count = 1,
                           .limit = INT64_MAX,
                           .is_piece = true,
                           .never_drains = true,
                           .width = 1,
                           .height = 1,
                           .blocked = blocked.bytes};
    ref_dijkstra(test->search, &walk);
    const bool is_plain = !query.flags && !query.goals && !query.obstacles;
    uint64_t hashes[2] = {0, 0}; /* without the atlas's help, and with it */
    EACH_CONTEXT(TAC_METHOD_ATLAS) {
        const int32_t expected =
            is_plain ? cost_in_range(test, &query) : cost_unaided(context, query, test->path);
        const uint32_t expected_shortfall = shortfall;
        tac_context_take_methods(context);
        CHECK(RETRY(tac_route_find(context, &query, test->path)) == expected);
        if (expected < 0) continue;
        tac_pos end = {0, 0};
        MUST(tac_path_get(test->path, (uint32_t)tac_path_steps(test->path), &end));
        CHECK(walked_cost(test->search, &walk, test->path, query.from, end) == expected &&
              shortfall == expected_shortfall);
        CHECK(!is_plain || (uint32_t)ref_grid_distance(arena->shape, end, query.to) <= query.range);
        /* The search for a nearest tile takes several routes, which may go either way. */
        uint64_t *hash = &hashes[(tac_context_take_methods(context) & TAC_METHOD_ATLAS) != 0];
        CHECK(!*hash || query.flags || *hash == hash_of_path(test->path));
        *hash = hash_of_path(test->path);
    }
}

void compare_atlases(struct dice *dice) {
    struct overlay_case test;
    struct arena *arena = &test.arena;
    if (one_in(dice, 8)) arena_open_roomy(arena, dice);
    else arena_open_as(arena, dice, 800, one_in(dice, 8) ? MAY_WRAP : NEVER_WRAPS);
    open_overlay_case(&test);
    tac_atlas *atlas = new_atlas(arena);
    /* Any tier brings it up to date, or now and then none does. */
    for (int round = 0; round < fewer(3, 2); round++) {
        int skipped = one_in(dice, 6) ? -1 : noise(dice, fewer(TAC_TIER_AVX2, 1));
        EACH_CONTEXT(0)
            if (!skipped--) MUST(tac_atlas_update(context, atlas, test.map->costs));
        for (int i = 0; i < fewer(3, 1); i++) check_route_with_atlas(&test, atlas);
        edit_a_little(&test);
    }
    arena_close(arena);
}

/* Routes, at once and in turns. */
#include "compare.h"

struct route_case {
    struct arena arena;
    struct twin_map *map;
    ref_search *search;
    tac_route_query query;
    tac_pos to, *goals;
    int goal_count;
    const ref_obstacles *obstacles; /* optional */
    uint32_t shortfall;
    tac_path *path;
    tac_pos *tiles; /* of the path that the first context gave */
    uint32_t count;
};

static void open_route_case(struct route_case *test, struct dice *dice, int most_tiles) {
    struct arena *arena = &test->arena;
    arena_open(arena, dice, most_tiles);
    const bool even = arena->shape.topology == TAC_SQUARE8 && !one_in(dice, 3);
    test->map = even ? even_map(arena) : random_map(arena);
    test->search = new_search(arena);
    test->path = new_path(arena);
}

static void random_goal(struct route_case *test) {
    struct arena *arena = &test->arena;
    test->query = (tac_route_query){.size = sizeof test->query, .shortfall = &test->shortfall};
    test->query.flags = one_in(arena->dice, 3) ? TAC_ROUTE_NEAREST : 0;
    test->query.to = any_tile(arena);
    test->query.range = PICK(arena->dice, uint32_t, 0, 0, 0, 0, 0, 1, 1, 3, 20, UINT32_MAX);
    test->to = ref_wrap(arena->shape, test->query.to);
    test->goals = &test->to;
    test->goal_count = ref_inside(arena->shape, test->query.to);
    test->tiles = NULL;
    const struct twin_obstacles *obstacles =
        one_in(arena->dice, 5) ? random_obstacles(arena) : NULL;
    test->obstacles = reference_obstacles(obstacles);
    if (obstacles) {
        test->query.obstacles = &obstacles->obstacles;
        test->query.range = PICK(arena->dice, uint32_t, 0, 1, 2, 5, 20);
    }
    if (!one_in(arena->dice, 6)) return;
    const struct twin_set goals = random_set(arena, 1);
    test->query.goals = goals.set;
    test->goals = arena_memory(arena, ref_size(arena->shape), sizeof *test->goals);
    test->goal_count = list_bytes(arena, goals.bytes, test->goals);
}

/* The distance to the nearest goal, or 0 for a tile in range. */
static int64_t gap_at(const struct route_case *test, tac_pos at) {
    const ref_grid grid = test->arena.shape;
    for (const tac_pos *goal = test->goals; goal < test->goals + test->goal_count; goal++)
        if ((uint32_t)ref_grid_distance(grid, at, *goal) <= test->query.range &&
            (!test->obstacles || ref_has_clear_line(grid, test->obstacles, at, *goal)))
            return 0;
    return ref_goal_distance(grid, test->goals, test->goal_count, at);
}

/* Where a route ends: on the first tile with the least (gap, turn, cost). */
struct end {
    tac_pos at;
    int64_t gap;
    ref_arrival arrival;
};

static struct end expected_end(const struct route_case *test, const struct expected_reach *reach) {
    struct end best = {.gap = INT64_MAX};
    REF_EACH_TILE(test->arena.shape, at) {
        if (!test->goal_count || !ref_has(test->arena.shape, reach->stops, at)) continue;
        const struct end end = {at, gap_at(test, at),
                                reach->arrivals[ref_index(test->arena.shape, at)]};
        const bool is_sooner = end.arrival.turn != best.arrival.turn
                                   ? end.arrival.turn < best.arrival.turn
                                   : end.arrival.cost < best.arrival.cost;
        if (end.gap != best.gap ? end.gap < best.gap : is_sooner) best = end;
    }
    return best;
}

/* Returns whether there is a route. Every context must give the same tiles. */
static bool check_route(struct route_case *test, tac_context *context, struct end end) {
    const int32_t cost = RETRY(tac_route_find(context, &test->query, test->path));
    if (end.gap == INT64_MAX || (end.gap && !test->query.flags)) {
        CHECK(cost == TAC_ERR_NO_PATH);
        return false;
    }
    const int64_t shortfall =
        end.gap > test->query.range ? end.gap - test->query.range : end.gap > 0;
    CHECK(cost == end.arrival.cost && test->shortfall == shortfall);
    uint32_t count = (uint32_t)tac_path_count(test->path);
    tac_pos *tiles = arena_memory(&test->arena, count, sizeof *tiles);
    MUST(tac_path_list(test->path, tiles, count, &count));
    CHECK(end.gap ? ref_same(tiles[count - 1], end.at) : !gap_at(test, tiles[count - 1]));
    CHECK(!test->tiles ||
          (count == test->count && !memcmp(tiles, test->tiles, count * sizeof *tiles)));
    test->tiles = tiles;
    test->count = count;
    return true;
}

/* If a line is a cheapest walk, the route is one. */
static void check_lines(const struct route_case *test, const ref_walk *walk, int32_t cost) {
    const tac_topology topology = test->arena.shape.topology;
    const tac_pos from = test->tiles[0];
    const ref_copies ends =
        ref_nearest_copies(test->arena.shape, from, test->tiles[test->count - 1]);
    const int length = ref_line_length(topology, from, ends.at[0]);
    bool may_be_line = false, is_line = false;
    for (int line = 0; line < 2 * ends.count; line++) {
        const tac_pos to = ends.at[line / 2];
        const int down = line % 2;
        int64_t total = 0;
        bool same = (int)test->count == length + 1;
        for (int i = 1; i <= length && total >= 0; i++) {
            const tac_pos at = ref_line_tile(topology, from, to, i, down);
            const int step = ref_neighbour_step(test->search, walk,
                                                ref_line_tile(topology, from, to, i - 1, down), at);
            total = step < 0 ? -1 : total + step;
            same = same && ref_same(ref_wrap(test->arena.shape, at), test->tiles[i]);
        }
        may_be_line |= total == cost;
        is_line |= total == cost && same;
    }
    CHECK(is_line == may_be_line);
}

/* Every tile of the path counts as work, and no tile twice. */
static void check_work_limits(struct route_case *test, tac_context *context, int32_t cost) {
    tac_route_query query = test->query;
    query.work_limit = (uint32_t)test->search->settled_count;
    CHECK(RETRY(tac_route_find(context, &query, test->path)) == cost);
    query.work_limit = test->count - 1;
    if (!query.work_limit) return;
    /* A limit can change the method, which may find a route as cheap with fewer tiles. */
    const int32_t limited = RETRY(tac_route_find(context, &query, test->path));
    CHECK(limited == TAC_ERR_WORK_LIMIT ||
          (limited == cost && tac_path_count(test->path) <= (int32_t)query.work_limit));
}

/* Draws a query that is not in turns, and returns its walk. */
static ref_walk random_route(struct route_case *test) {
    struct arena *arena = &test->arena;
    const struct twin_set blocked = optional_set(arena, one_in(arena->dice, 2) ? 15 : 2);
    random_goal(test);
    tac_route_query *query = &test->query;
    query->costs = test->map->costs;
    query->blocked = blocked.set;
    query->from = any_tile(arena);
    random_footprint(arena, test->map, &query->width, &query->height);
    const struct twin_extra extra = optional_extra(arena);
    query->extra = extra.cells;
    query->extra_size = extra.size;
    query->extra_strides = extra.strides;
    ref_seed *start = arena_memory(arena, 1, sizeof *start);
    start->at = query->from;
    return (ref_walk){.map = &test->map->map,
                      .seeds = start,
                      .seed_count = 1,
                      .limit = INT64_MAX,
                      .is_piece = true,
                      .never_drains = true,
                      .width = query->width ? (int)query->width : 1,
                      .height = query->height ? (int)query->height : 1,
                      .blocked = blocked.bytes,
                      .extra = extra.bytes};
}

void compare_routes(struct dice *dice) {
    struct route_case test;
    struct arena *arena = &test.arena;
    open_route_case(&test, dice, 5000);
    for (int round = 0; round < fewer(3, 1); round++) {
        const ref_walk walk = random_route(&test);
        const tac_route_query *query = &test.query;
        const struct expected_reach reach = expect_reach(arena, test.search, &walk);
        const struct end end = expected_end(&test, &reach);
        EACH_CONTEXT(0) {
            if (!check_route(&test, context, end)) continue;
            const int32_t cost = end.arrival.cost;
            CHECK(walked_cost(test.search, &walk, test.path, query->from,
                              test.tiles[test.count - 1]) == cost);
            if (!query->range && !query->goals && arena->shape.topology != TAC_SQUARE4)
                check_lines(&test, &walk, cost);
            check_work_limits(&test, context, cost);
        }
        if (one_in(dice, 4)) edit_map(arena, test.map, 3);
    }
    arena_close(arena);
}

/* A piece that must end with some facing arrives only when it has that. */
static void demand_facing(struct route_case *test, struct expected_reach *reach) {
    test->query.end_facing = random_facing(&test->arena);
    test->query.flags = 0;
    for (size_t tile = 0; tile < ref_size(test->arena.shape); tile++)
        if (reach->tiles[tile])
            reach->arrivals[tile].cost =
                (int32_t)test->search->by_state[tile * REF_STATES + (size_t)test->query.end_facing];
}

/* As check_lines, under a gait. */
static void check_gait_lines(struct route_case *test, const ref_walk *walk, int32_t cost) {
    const ref_grid grid = test->arena.shape;
    const tac_pos from = test->tiles[0];
    const ref_copies ends = ref_nearest_copies(grid, from, test->tiles[test->count - 1]);
    const int count = ref_line_length(grid.topology, from, ends.at[0]) + 1;
    tac_pos *line = arena_memory(&test->arena, (size_t)count, sizeof *line);
    uint8_t *facings = arena_memory(&test->arena, (size_t)count, 1);
    facings[count - 1] = (uint8_t)test->query.end_facing;
    line[0] = from;
    bool may_be_line = false, is_line = false;
    for (int nth = 0; nth < 2 * ends.count; nth++) {
        for (int i = 1; i < count; i++)
            line[i] =
                ref_wrap(grid, ref_line_tile(grid.topology, from, ends.at[nth / 2], i, nth % 2));
        if (ref_spent_in_gait(test->search, walk, line, facings, count) != cost) continue;
        may_be_line = true;
        is_line |=
            count == (int)test->count && !memcmp(line, test->tiles, test->count * sizeof *line);
    }
    CHECK(is_line == may_be_line);
}

void compare_gait_routes(struct dice *dice) {
    struct route_case test;
    struct arena *arena = &test.arena;
    open_route_case(&test, dice, 1200);
    for (int round = 0; round < fewer(2, 1); round++) {
        ref_walk walk = random_route(&test);
        walk.gait = test.query.gait = random_gait(arena, test.map);
        if (!test.query.goals && one_in(dice, 8)) {
            test.query.to = test.to = ref_wrap(arena->shape, test.query.from);
            test.goal_count = ref_inside(arena->shape, test.query.to);
        }
        struct expected_reach reach = expect_reach(arena, test.search, &walk);
        if (ref_faces(&walk) && one_in(dice, 2)) demand_facing(&test, &reach);
        const struct end end = expected_end(&test, &reach);
        EACH_CONTEXT(0) {
            if (!check_route(&test, context, end)) continue;
            const int32_t cost = end.arrival.cost;
            CHECK(ref_same(test.tiles[0], ref_wrap(arena->shape, test.query.from)));
            check_gait_path(test.search, &walk, test.path, test.query.end_facing, cost);
            if (walk.width * walk.height == 1 && !walk.extra)
                CHECK(tac_path_cost(test.path, test.map->costs) == cost);
            if (arena->shape.topology != TAC_SQUARE4) check_gait_lines(&test, &walk, cost);
            if (test.count <= (uint32_t)test.search->settled_count)
                check_work_limits(&test, context, cost);
        }
        if (one_in(dice, 4)) edit_map(arena, test.map, 3);
    }
    arena_close(arena);
}

void compare_journeys(struct dice *dice) {
    struct route_case test;
    struct arena *arena = &test.arena;
    open_route_case(&test, dice, one_in(dice, 4) ? 1500 : 400);
    struct twin_piece twin = (one_in(dice, 3) ? slow_piece : random_piece)(arena, test.map);
    if (one_in(dice, 2))
        twin.walk.later_budget = twin.piece.later_budget =
            (uint32_t)((1 + roll(dice, 8)) * test.map->unit * test.map->map.diagonal);
    twin.walk.turns = INT32_MAX - 1;
    const struct expected_reach reach = expect_reach(arena, test.search, &twin.walk);
    for (int round = 0; round < fewer(2, 1) && !reach.overflowed; round++) {
        random_goal(&test);
        test.query.piece = &twin.piece;
        const struct end end = expected_end(&test, &reach);
        EACH_CONTEXT(TAC_METHOD_BUCKETS) {
            if (!check_route(&test, context, end)) continue;
            const ref_arrival arrival =
                reach.arrivals[ref_index(arena->shape, test.tiles[test.count - 1])];
            CHECK(arrival.turn == end.arrival.turn && arrival.cost == end.arrival.cost);
            CHECK(reach.arrivals[ref_index(arena->shape, test.tiles[0])].cost == 0);
            check_turn_ends(&reach, test.path);
        }
    }
    arena_close(arena);
}

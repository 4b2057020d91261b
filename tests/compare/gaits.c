/* Facing and alternating diagonals: reaches, and what becomes of their paths. */
#include "compare.h"

enum { GAIT_PATHS = 4 };

tac_direction random_facing(struct arena *arena) {
    int direction = 1 + roll(arena->dice, 8);
    while (!ref_has_direction(arena->shape.topology, direction)) direction = direction % 8 + 1;
    return direction;
}

static uint32_t random_gait_cost(struct dice *dice, const struct twin_map *map) {
    const uint32_t unit = (uint32_t)(map->unit * map->map.straight);
    const uint32_t cost = PICK(dice, uint32_t, unit, unit, unit, 1, 1, 2 * unit, 0, 3, 254);
    return cost < 254 ? cost : 254;
}

const tac_gait *random_gait(struct arena *arena, const struct twin_map *map) {
    struct dice *dice = arena->dice;
    tac_gait *gait = arena_memory(arena, 1, sizeof *gait);
    gait->size = sizeof *gait;
    if (arena->shape.topology == TAC_SQUARE8 && one_in(dice, 2)) {
        gait->flags = TAC_GAIT_ALTERNATES;
        gait->diagonals_made = (uint32_t)roll(dice, 4);
        return gait;
    }
    if (!one_in(dice, 4)) gait->facing = random_facing(arena);
    gait->turn_cost = random_gait_cost(dice, map);
    if (one_in(dice, 4)) gait->flags = TAC_GAIT_REVERSES;
    if (one_in(dice, 4)) gait->reverse_cost = random_gait_cost(dice, map);
    return gait;
}

void give_gait(struct arena *arena, const struct twin_map *map, struct twin_piece *twin) {
    twin->walk.gait = twin->piece.gait = random_gait(arena, map);
    twin->piece.turns = 0;
    twin->walk.turns = 0;
}

/* The tiles of a path, and its facings or zeros. The caller frees both. */
struct listed_path {
    tac_pos *tiles;
    uint8_t *facings;
    uint32_t count;
};

static struct listed_path list_path(const ref_walk *walk, const tac_path *path) {
    uint32_t count = (uint32_t)tac_path_count(path);
    const struct listed_path listed = {ref_allocate(count, sizeof(tac_pos)), ref_allocate(count, 1),
                                       count};
    MUST(tac_path_list(path, listed.tiles, count, &count));
    CHECK(tac_path_facings(path, listed.facings, count, &count) ==
          (ref_faces(walk) ? TAC_OK : TAC_ERR_EMPTY));
    CHECK(count == listed.count);
    return listed;
}

uint64_t check_gait_path(const ref_search *search, const ref_walk *walk, const tac_path *path,
                         tac_direction end, int64_t spent) {
    const struct listed_path listed = list_path(walk, path);
    CHECK(!end || listed.facings[listed.count - 1] == end);
    CHECK(ref_spent_in_gait(search, walk, listed.tiles, listed.facings, (int)listed.count) ==
          spent);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < listed.count; i++)
        hash =
            hash * 1099511628211U +
            (uint64_t)(ref_index(search->grid, listed.tiles[i]) * REF_STATES + listed.facings[i]);
    free(listed.tiles);
    free(listed.facings);
    return hash;
}

struct gait_case {
    struct arena arena;
    struct twin_map *map;
    ref_search *search;
    struct twin_piece twin;
    struct expected_reach expected;
    tac_reach *reach;
    tac_path *path;
    tac_pos *previous;
};

static int32_t expected_cost(const struct gait_case *test, tac_pos at, tac_direction facing) {
    if (!ref_inside(test->arena.shape, at)) return TAC_UNREACHABLE;
    const int tile = ref_index(test->arena.shape, at);
    if (!facing) return test->expected.arrivals[tile].cost;
    const int64_t total = test->search->by_state[tile * REF_STATES + facing];
    return total < 0 ? TAC_UNREACHABLE : (int32_t)total;
}

static void check_facing_costs(const struct gait_case *test) {
    const ref_grid grid = test->arena.shape;
    REF_EACH_TILE(grid, at) {
        const bool is_reached = ref_has(grid, test->expected.tiles, at);
        for (int facing = 0; facing <= (is_reached ? REF_STATES : 0); facing++)
            CHECK(tac_reach_facing_cost(test->reach, at, facing) ==
                  (facing && !ref_has_direction(grid.topology, facing) ? TAC_ERR_DIRECTION
                   : facing && !ref_faces(&test->twin.walk)            ? TAC_ERR_UNSUPPORTED
                                                            : expected_cost(test, at, facing)));
    }
}

/* Checks a path that was cut from some tiles against the last of them on which a walk can end. */
static void check_gait_cut(const struct gait_case *test, const ref_walk *walk,
                           const struct listed_path *whole, bool keeps_facing) {
    const ref_search *search = test->search;
    int count = (int)whole->count;
    while (count > 1 && (ref_meets(search, walk, walk->no_stop,
                                   ref_index(search->grid, whole->tiles[count - 1])) ||
                         ref_spent_along(search, walk, whole->tiles, count) < 0))
        count--;
    CHECK(tac_path_count(test->path) == count);
    uint8_t *only_last = ref_allocate(whole->count, 1);
    only_last[whole->count - 1] = keeps_facing ? whole->facings[whole->count - 1] : 0;
    const int64_t as_it_ended = ref_spent_in_gait(search, walk, whole->tiles, only_last, count);
    check_gait_path(search, walk, test->path, as_it_ended < 0 ? 0 : only_last[count - 1],
                    as_it_ended < 0 ? ref_spent_along(search, walk, whole->tiles, count)
                                    : as_it_ended);
    free(only_last);
}

/* By the gait that the path keeps. */
static void check_cost_and_cut(struct gait_case *test, const struct listed_path *listed) {
    ref_walk bare = {.map = &test->map->map, .limit = INT64_MAX, .gait = test->twin.walk.gait};
    uint8_t *only_last = arena_memory(&test->arena, listed->count, 1);
    only_last[listed->count - 1] = listed->facings[listed->count - 1];
    const int64_t cost =
        ref_spent_in_gait(test->search, &bare, listed->tiles, only_last, (int)listed->count);
    CHECK(tac_path_cost(test->path, test->map->costs) == (cost < 0 ? TAC_ERR_NO_PATH : cost));
    bare.limit = noise(test->arena.dice, (int)(cost < 0 ? 9 : cost + 2));
    MUST(tac_path_cut(test->path, test->map->costs, (uint32_t)bare.limit));
    check_gait_cut(test, &bare, listed, true);
}

/* By another gait and budget, as after loading the tiles. */
static void check_cut_by_other(struct gait_case *test, const struct listed_path *listed) {
    struct twin_piece other = test->twin;
    if (noise(test->arena.dice, 2)) give_gait(&test->arena, test->map, &other);
    other.piece.budget >>= noise(test->arena.dice, 2);
    other.walk.limit = other.piece.budget;
    MUST(tac_path_assign_with_jumps(test->path, listed->tiles, listed->count));
    MUST(tac_path_cut_to_stop(test->path, &other.piece));
    check_gait_cut(test, &other.walk, listed, false);
}

static void check_path_calls(struct gait_case *test, tac_pos to, tac_direction facing) {
    const ref_walk *walk = &test->twin.walk;
    const bool is_big = walk->width > 1 || walk->height > 1;
    if (is_big && test->twin.piece.starts) return;
    const struct listed_path listed = list_path(walk, test->path);
    if (listed.count <= 60) {
        MUST(tac_path_cut_to_stop(test->path, &test->twin.piece));
        check_gait_cut(test, walk, &listed, true);
        MUST(tac_reach_facing_path(test->reach, to, facing, test->path));
        check_cost_and_cut(test, &listed);
        check_cut_by_other(test, &listed);
    }
    MUST(tac_reach_facing_path(test->reach, to, facing, test->path));
    MUST(tac_path_straighten(test->path, &test->twin.piece));
    tac_pos last;
    MUST(tac_path_get(test->path, (uint32_t)tac_path_steps(test->path), &last));
    CHECK(ref_same(last, to));
    check_gait_path(test->search, walk, test->path, listed.facings[listed.count - 1],
                    expected_cost(test, to, facing));
    free(listed.tiles);
    free(listed.facings);
}

/* Returns a hash of the path. */
static uint64_t check_path_to(struct gait_case *test, tac_pos to, tac_direction facing,
                              bool goes_on) {
    const int32_t cost = expected_cost(test, to, facing);
    CHECK(tac_reach_facing_cost(test->reach, to, facing) == cost);
    CHECK(RETRY(tac_reach_facing_path(test->reach, to, facing, test->path)) ==
          (cost == TAC_UNREACHABLE ? TAC_ERR_NO_PATH : TAC_OK));
    to = ref_wrap(test->arena.shape, to);
    if (cost == TAC_UNREACHABLE) return 0;
    const uint64_t hash = check_gait_path(test->search, &test->twin.walk, test->path, facing, cost);
    const uint32_t steps = (uint32_t)tac_path_steps(test->path);
    tac_pos first, before, last;
    MUST(tac_path_get(test->path, 0, &first));
    MUST(tac_path_get(test->path, steps - (steps > 0), &before));
    MUST(tac_path_get(test->path, steps, &last));
    CHECK(ref_same(last, to) &&
          (test->twin.piece.starts
               ? tac_set_contains(test->twin.piece.starts, first)
               : ref_same(first, ref_wrap(test->arena.shape, test->twin.piece.at))));
    CHECK(facing || ref_same(before, test->previous[ref_index(test->arena.shape, to)]));
    if (goes_on) check_path_calls(test, to, facing);
    return hash;
}

/* Half of them are plain, and so suit the boards. */
static struct twin_piece piece_with_gait(struct arena *arena, const struct twin_map *map) {
    struct dice *dice = arena->dice;
    struct twin_piece twin = random_piece(arena, map);
    give_gait(arena, map, &twin);
    if (one_in(dice, 2)) return twin;
    const int unit = map->unit * map->map.straight;
    twin.walk.limit = twin.piece.budget =
        (uint32_t)(PICK(dice, int, 8, 8, 8, 3, 5, 7, 9, 15, 16) * unit + roll(dice, unit));
    twin.piece.flags = 0;
    twin.walk.overspends = false;
    return twin;
}

static void check_gait_reach(struct gait_case *test) {
    struct arena *arena = &test->arena;
    const size_t size = ref_size(arena->shape);
    tac_pos targets[GAIT_PATHS], *reached = arena_memory(arena, size, sizeof *reached);
    tac_direction facings[GAIT_PATHS];
    const int count = list_bytes(arena, test->expected.tiles, reached);
    for (int i = 0; i < GAIT_PATHS; i++) {
        targets[i] = i && count ? reached[noise(arena->dice, count)] : any_tile(arena);
        facings[i] = i % 2 && ref_faces(&test->twin.walk) ? random_facing(arena) : 0;
    }
    uint64_t first_hash = 0;
    EACH_CONTEXT(TAC_METHOD_BUCKETS) {
        const tac_status status = RETRY(tac_reach_compute(context, test->reach, &test->twin.piece));
        CHECK(status == (test->expected.overflowed ? TAC_ERR_OVERFLOW : TAC_OK));
        if (status < 0) continue;
        check_reach_readers(arena, test->reach, &test->expected, test->previous);
        check_facing_costs(test);
        uint64_t hash = 0;
        for (int i = 0; i < count; i++)
            hash = hash * 31 +
                   (uint64_t)ref_index(arena->shape,
                                       test->previous[ref_index(arena->shape, reached[i])]);
        for (int i = 0; i < GAIT_PATHS; i++)
            hash = hash * 31 + check_path_to(test, targets[i], facings[i], !first_hash);
        CHECK(!first_hash || (hash | 1) == first_hash);
        first_hash = hash | 1;
    }
}

/* A reach that has had a gait must keep nothing of it. */
static void check_without_gait(struct gait_case *test) {
    struct twin_piece *twin = &test->twin;
    twin->walk.gait = twin->piece.gait = NULL;
    twin->walk.limit = twin->piece.budget = twin->piece.budget % 8;
    tac_context *context = NULL;
    next_context(&context, 0);
    MUST(tac_reach_compute(context, test->reach, &twin->piece));
    test->expected = expect_reach(&test->arena, test->search, &twin->walk);
    check_reach_readers(&test->arena, test->reach, &test->expected, test->previous);
    check_facing_costs(test);
}

void compare_gaits(struct dice *dice) {
    struct gait_case test;
    struct arena *arena = &test.arena;
    if (one_in(dice, 6)) arena_open_roomy(arena, dice);
    else arena_open(arena, dice, 900);
    test.map = arena->shape.topology == TAC_SQUARE8 && one_in(dice, 4) ? even_map(arena)
                                                                       : random_map(arena);
    test.search = new_search(arena);
    test.reach = new_reach(arena);
    test.path = new_path(arena);
    test.previous = arena_memory(arena, ref_size(arena->shape), sizeof *test.previous);
    for (int round = 0; round < fewer(2, 1); round++) {
        test.twin = piece_with_gait(arena, test.map);
        test.expected = expect_reach(arena, test.search, &test.twin.walk);
        check_gait_reach(&test);
        if (one_in(dice, 3)) check_without_gait(&test);
        edit_map(arena, test.map, roll(dice, 4));
    }
    arena_close(arena);
}

/* Reach: the same right answer and the same paths, from every kernel on every tier. */
#include "compare.h"

enum { PATHS = 4 };

struct reach_case {
    struct arena arena;
    struct twin_map *map;
    ref_search *search;
    tac_reach *reach;
    tac_path *path;
    struct expected_reach expected;
    tac_pos *previous; /* by tile */
    const tac_piece *piece;
    bool straightens; /* unless the piece has the reach's own sets, which have changed since */
};

/* Whether the rules name each tile's predecessor. */
static bool ties_are_fixed(const ref_search *search, const ref_walk *walk) {
    const ref_map *map = walk->map;
    if (map->link_count || walk->guards || walk->overspends || walk->turns > 1) return false;
    for (int i = 0; map->pairs && i < map->kinds * map->kinds; i++)
        if (!map->pairs[i]) return false;
    REF_EACH_TILE(map->grid, at) {
        if (!map->pairs && !map->cells[ref_index(map->grid, at)]) return false;
        tac_pos around[8];
        const int count = map->edges ? ref_tiles_around(search->grid, at, around) : 0;
        for (int i = 0; i < count; i++) {
            const uint32_t edge = ref_get_edge(map, at, around[i]);
            if (edge == TAC_EDGE_SET || edge & TAC_EDGE_DRAINS) return false;
        }
    }
    return true;
}

static ref_arrival arrival_at(const struct expected_reach *expected, tac_pos at) {
    return expected->arrivals[ref_index(expected->search->grid, at)];
}

/* Within the first turn. */
static bool is_cheapest_step(const struct expected_reach *expected, tac_pos from, tac_pos to) {
    const ref_search *search = expected->search;
    const ref_walk *walk = expected->walk;
    return ref_inside(search->grid, from) && arrival_at(expected, from).turn == 1 &&
           !ref_meets(search, walk, walk->halts, ref_index(search->grid, from)) &&
           ref_spent_after(search, walk, arrival_at(expected, from).cost, from, to) ==
               arrival_at(expected, to).cost;
}

/* The neighbour of least (cost, y, x) on a cheapest walk. */
static tac_pos expected_predecessor(const struct expected_reach *expected, tac_pos at) {
    tac_pos around[8];
    tac_pos best = at;
    const int count = ref_tiles_around(expected->search->grid, at, around);
    for (int i = 0; i < count; i++)
        if (arrival_at(expected, around[i]).cost < arrival_at(expected, best).cost &&
            is_cheapest_step(expected, around[i], at))
            best = around[i];
    return best;
}

static uint8_t *start_bytes(struct reach_case *test) {
    const ref_walk *walk = test->expected.walk;
    uint8_t *starts = arena_memory(&test->arena, ref_size(test->arena.shape), 1);
    for (int i = 0; i < walk->seed_count; i++)
        starts[ref_index(test->arena.shape, walk->seeds[i].at)] = 1;
    return starts;
}

static void check_predecessors(const struct reach_case *test, const uint8_t *starts) {
    const struct expected_reach *expected = &test->expected;
    const bool fixed = ties_are_fixed(expected->search, expected->walk);
    REF_EACH_TILE(test->arena.shape, at) {
        const int index = ref_index(test->arena.shape, at);
        const tac_pos previous = test->previous[index];
        if (expected->arrivals[index].turn != 1) continue;
        CHECK(starts[index] ? ref_same(previous, at) : is_cheapest_step(expected, previous, at));
        if (fixed) CHECK(ref_same(previous, expected_predecessor(expected, at)));
    }
}

uint64_t check_turn_ends(const struct expected_reach *expected, const tac_path *path) {
    uint32_t count = (uint32_t)tac_path_count(path);
    tac_pos *tiles = ref_allocate(count, sizeof *tiles);
    MUST(tac_path_list(path, tiles, count, &count));
    const ref_arrival arrival = arrival_at(expected, tiles[count - 1]);
    uint32_t *ends = ref_allocate((size_t)arrival.turn, sizeof *ends);
    uint32_t turns = 0;
    MUST(tac_path_turn_ends(path, ends, (uint32_t)arrival.turn, &turns));
    CHECK(turns == (uint32_t)arrival.turn && ends[turns - 1] == count - 1);
    ref_walk one_turn = *expected->walk;
    uint64_t hash = 0;
    for (uint32_t turn = 0; turn < turns; turn++) {
        const uint32_t first = turn ? ends[turn - 1] : 0;
        CHECK(first <= ends[turn] && ends[turn] < count);
        const int64_t spent = ref_spent_along(expected->search, &one_turn, tiles + first,
                                              (int)(ends[turn] - first) + 1);
        CHECK(spent >= 0);
        CHECK(turn == turns - 1
                  ? spent == arrival.cost
                  : ref_has(expected->search->grid, expected->stops, tiles[ends[turn]]));
        one_turn.limit = one_turn.later_budget;
        hash = hash * 31 + ends[turn];
    }
    free(ends);
    free(tiles);
    return hash;
}

static void check_straightening(const struct reach_case *test, tac_pos from, tac_pos to) {
    const tac_piece *piece = test->piece;
    const bool is_refused = piece->starts && (piece->width > 1 || piece->height > 1);
    if (!test->straightens) return;
    CHECK(tac_path_straighten(test->path, piece) == (is_refused ? TAC_ERR_UNSUPPORTED : TAC_OK));
    tac_pos first, last;
    MUST(tac_path_get(test->path, 0, &first));
    MUST(tac_path_get(test->path, (uint32_t)tac_path_steps(test->path), &last));
    CHECK(ref_same(first, from) && ref_same(last, to));
    check_turn_ends(&test->expected, test->path);
}

/* Returns a hash of the path. */
static uint64_t check_path(struct reach_case *test, const uint8_t *starts, tac_pos to) {
    const ref_grid grid = test->arena.shape;
    const struct expected_reach *expected = &test->expected;
    const tac_status status = RETRY(tac_reach_path(test->reach, to, test->path));
    CHECK(status == (ref_has(grid, expected->tiles, to) ? TAC_OK : TAC_ERR_NO_PATH));
    if (status < 0) return 0;
    to = ref_wrap(grid, to);
    uint32_t count = (uint32_t)tac_path_count(test->path);
    tac_pos *tiles = ref_allocate(count, sizeof *tiles);
    MUST(tac_path_list(test->path, tiles, count, &count));
    CHECK(count && ref_has(grid, starts, tiles[0]) && ref_same(tiles[count - 1], to));
    uint64_t hash = check_turn_ends(expected, test->path);
    for (uint32_t i = 0; i < count; i++) {
        const int index = ref_index(grid, tiles[i]);
        /* In a later turn, a path may cross a tile by another way than that tile's own. */
        if (arrival_at(expected, to).turn == 1 || i == count - 1)
            CHECK(ref_same(test->previous[index], tiles[i ? i - 1 : 0]));
        hash = hash * 1099511628211U + (uint64_t)index;
    }
    check_straightening(test, tiles[0], to);
    free(tiles);
    return hash;
}

/* Mostly tiles that are reached. */
static void choose_targets(struct reach_case *test, tac_pos targets[PATHS]) {
    struct arena *arena = &test->arena;
    tac_pos *reached = arena_memory(arena, ref_size(arena->shape), sizeof *reached);
    const int count = list_bytes(arena, test->expected.tiles, reached);
    for (int i = 0; i < PATHS; i++)
        targets[i] = i && count ? reached[noise(arena->dice, count)] : any_tile(arena);
}

/* A piece that uses the reach's own sets needs their `lender` computed before it, every time. */
static void check_piece(struct reach_case *test, const struct twin_piece *twin,
                        const tac_piece *lender) {
    struct arena *arena = &test->arena;
    const size_t bytes = ref_size(arena->shape) * sizeof *test->previous;
    test->expected = expect_reach(arena, test->search, &twin->walk);
    test->previous = arena_memory(arena, bytes, 1);
    test->piece = &twin->piece;
    test->straightens = !lender;
    const uint8_t *starts = start_bytes(test);
    tac_pos targets[PATHS];
    choose_targets(test, targets);
    const tac_pos *first_previous = NULL;
    uint64_t first_paths = 0;
    EACH_CONTEXT(TAC_METHOD_BUCKETS | TAC_METHOD_BLOCKS) {
        if (lender) MUST(tac_reach_compute(context, test->reach, lender));
        const tac_status status = RETRY(tac_reach_compute(context, test->reach, &twin->piece));
        CHECK(status == (test->expected.overflowed ? TAC_ERR_OVERFLOW : TAC_OK));
        if (status < 0) continue;
        check_reach_readers(arena, test->reach, &test->expected, test->previous);
        uint64_t paths = 0;
        for (int i = 0; i < PATHS; i++) paths = paths * 31 + check_path(test, starts, targets[i]);
        if (!first_previous) {
            check_predecessors(test, starts);
            first_previous = memcpy(arena_memory(arena, bytes, 1), test->previous, bytes);
            first_paths = paths;
        }
        CHECK(memcmp(test->previous, first_previous, bytes) == 0 && paths == first_paths);
    }
}

/* The reach has its own copy of whatever it needs from the map. */
static void check_after_edits(struct reach_case *test) {
    struct arena *arena = &test->arena;
    const size_t bytes = ref_size(arena->shape) * sizeof *test->previous;
    edit_map(arena, test->map, roll(arena->dice, 4));
    if (test->expected.overflowed) return;
    tac_pos *previous = arena_memory(arena, bytes, 1);
    check_reach_readers(arena, test->reach, &test->expected, previous);
    CHECK(memcmp(previous, test->previous, bytes) == 0);
}

void compare_reach(struct dice *dice) {
    struct reach_case test;
    struct arena *arena = &test.arena;
    if (one_in(dice, 4)) arena_open_roomy(arena, dice);
    else arena_open(arena, dice, one_in(dice, 4) ? 5000 : 1200);
    test.map = random_map(arena);
    test.search = new_search(arena);
    test.reach = new_reach(arena);
    test.path = new_path(arena);
    for (int round = 0; round < fewer(2, 1); round++) {
        const struct twin_piece twin = random_piece(arena, test.map);
        struct twin_piece borrower;
        check_piece(&test, &twin, NULL);
        if (!test.expected.overflowed && one_in(dice, 6)) {
            borrower = random_piece(arena, test.map);
            for (int sets = 1 + roll(dice, 2); sets > 0; sets--)
                lend_to_piece(arena, &borrower, set_of_reach(arena, test.reach, &test.expected));
            check_piece(&test, &borrower, &twin.piece);
        }
        check_after_edits(&test);
    }
    arena_close(arena);
}

/* The safest walks, with and without a gait. */
#include "compare.h"

struct safest_case {
    struct arena arena;
    ref_search *search;
    struct twin_piece twin;
    uint8_t *penalties;
    ref_safety *by_state;
    tac_reach *reach;
    tac_path *path;
};

/* With this facing, or for 0 in any state. */
static ref_safety safest_at(const struct safest_case *test, tac_pos at, tac_direction facing) {
    const ref_safety *states = test->by_state + ref_index(test->arena.shape, at) * REF_STATES;
    ref_safety best = states[facing];
    for (const ref_safety *own = states; !facing && own < states + REF_STATES; own++)
        if (own->cost >= 0 && (best.cost < 0 || own->penalty < best.penalty ||
                               (own->penalty == best.penalty && own->cost < best.cost)))
            best = *own;
    return best;
}

static bool is_asked(const struct safest_case *test, tac_direction facing) {
    return !facing ||
           (ref_faces(&test->twin.walk) && ref_has_direction(test->arena.shape.topology, facing));
}

/* The tiles are those of the cheapest walks, and only the costs differ. */
static struct expected_reach expect_safest(struct safest_case *test) {
    const ref_grid grid = test->arena.shape;
    struct expected_reach expected = expect_reach(&test->arena, test->search, &test->twin.walk);
    ref_safest(test->search, &test->twin.walk, test->penalties, test->by_state);
    REF_EACH_TILE(grid, at) {
        for (int facing = 0; facing < REF_STATES; facing++)
            expected.overflowed |=
                is_asked(test, facing) && safest_at(test, at, facing).cost >= TAC_UNREACHABLE;
        if (!expected.overflowed && ref_has(grid, expected.tiles, at))
            expected.arrivals[ref_index(grid, at)].cost = (int32_t)safest_at(test, at, 0).cost;
    }
    return expected;
}

/* Returns a hash of the path. */
static uint64_t check_safest_path(const struct safest_case *test, tac_pos to,
                                  tac_direction facing) {
    const ref_safety safety = safest_at(test, to, facing);
    CHECK(RETRY(tac_reach_facing_path(test->reach, to, facing, test->path)) ==
          (safety.cost < 0 ? TAC_ERR_NO_PATH : TAC_OK));
    if (safety.cost < 0) return 0;
    CHECK(tac_reach_facing_cost(test->reach, to, facing) == safety.cost);
    int64_t penalty = 0;
    tac_pos at;
    MUST(tac_path_get(test->path, 0, &at));
    const tac_piece *piece = &test->twin.piece;
    CHECK(piece->starts ? tac_set_contains(piece->starts, at)
                        : ref_same(at, ref_wrap(test->arena.shape, piece->at)));
    for (uint32_t i = 1; tac_path_get(test->path, i, &at) == TAC_OK; i++)
        penalty += test->penalties[ref_index(test->arena.shape, at)];
    CHECK(penalty == safety.penalty && ref_same(at, to));
    return check_gait_path(test->search, &test->twin.walk, test->path, facing, safety.cost);
}

static void check_safest(struct safest_case *test) {
    struct arena *arena = &test->arena;
    const struct expected_reach expected = expect_safest(test);
    tac_pos *previous = arena_memory(arena, ref_size(arena->shape), sizeof *previous);
    const int sampled = roll(arena->dice, 7);
    uint64_t first_hash = 0;
    EACH_CONTEXT(0) {
        CHECK(RETRY(tac_reach_compute_safest(context, test->reach, &test->twin.piece,
                                             AS_CELLS(arena->shape, test->penalties))) ==
              (expected.overflowed ? TAC_ERR_OVERFLOW : TAC_OK));
        if (expected.overflowed) continue;
        check_reach_readers(arena, test->reach, &expected, previous);
        uint64_t hash = 0;
        REF_EACH_TILE(arena->shape, at) {
            const int tile = ref_index(arena->shape, at), facing = (at.x + at.y) % REF_STATES;
            const int64_t penalty = safest_at(test, at, 0).penalty;
            CHECK(tac_reach_penalty(test->reach, at) == (penalty < 0 ? TAC_UNREACHABLE : penalty));
            if (tile % 7 == sampled)
                hash = hash * 31 + check_safest_path(test, at, is_asked(test, facing) ? facing : 0);
        }
        CHECK(!first_hash || (hash | 1) == first_hash);
        first_hash = hash | 1;
    }
}

void compare_safest(struct dice *dice) {
    struct safest_case test;
    struct arena *arena = &test.arena;
    arena_open(arena, dice, 400);
    struct twin_map *map = random_map(arena);
    test.search = new_search(arena);
    test.reach = new_reach(arena);
    test.path = new_path(arena);
    test.penalties = arena_memory(arena, ref_size(arena->shape), 1);
    test.by_state = arena_memory(arena, ref_size(arena->shape) * REF_STATES, sizeof(ref_safety));
    for (int round = 0; round < fewer(2, 1); round++) {
        const int odds = PICK(dice, int, 3, 1, 10), most = PICK(dice, int, 3, 2, 10, 256);
        REF_EACH_TILE(arena->shape, at)
            test.penalties[ref_index(arena->shape, at)] =
                (uint8_t)(noise(dice, odds) ? 0 : noise(dice, most));
        test.twin = one_in(dice, 6) ? piece_near_link(arena, map) : random_piece(arena, map);
        test.twin.piece.turns = 0;
        test.twin.walk.turns = 0;
        if (one_in(dice, 4)) give_gait(arena, map, &test.twin);
        check_safest(&test);
        edit_map(arena, map, roll(dice, 4));
    }
    arena_close(arena);
}

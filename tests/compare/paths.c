/* Stored paths: their forms, following and cutting them, and their turns. */
#include "compare.h"

enum { LONGEST = 120, MOST_BYTES = 20 + 9 * LONGEST };

static void check_same_path(const tac_path *path, const tac_pos *tiles, uint32_t count) {
    tac_pos actual[LONGEST];
    uint32_t listed;
    MUST(tac_path_list(path, actual, LONGEST, &listed));
    CHECK(listed == count && memcmp(actual, tiles, count * sizeof *tiles) == 0);
}

static void check_round_trips(struct arena *arena, const tac_path *path, const tac_pos *tiles,
                              uint32_t count) {
    tac_path *copy = new_path(arena);
    uint8_t bytes[MOST_BYTES];
    uint32_t size, jumps, expected_jumps = 0, saved_jumps = 0;
    tac_pos origin, at, exits[LONGEST];
    for (uint32_t i = 1; i < count; i++) {
        expected_jumps += ref_grid_distance(arena->shape, tiles[i - 1], tiles[i]) != 1;
        saved_jumps += ref_distance(arena->shape.topology, tiles[i - 1], tiles[i]) != 1;
    }
    CHECK(tac_path_exits(path, exits, LONGEST, &jumps) == TAC_OK && jumps == expected_jumps);
    MUST(tac_path_condense(path, &origin, bytes, LONGEST, &size));
    CHECK(RETRY(tac_path_expand(copy, origin, bytes, size)) ==
          (jumps ? TAC_ERR_DIRECTION : TAC_OK));
    if (jumps) MUST(tac_path_expand_with_jumps(copy, origin, bytes, size, exits, jumps));
    check_same_path(copy, tiles, count);
    const uint32_t index = (uint32_t)roll(arena->dice, (int)count);
    if (!jumps)
        CHECK(tac_condensed_get(arena->shape.topology, origin, bytes, size, index, &at) == TAC_OK &&
              ref_same(ref_wrap(arena->shape, at), tiles[index]));

    MUST(tac_path_assign(copy, NULL, 0));
    MUST(tac_path_save(path, bytes, MOST_BYTES, &size));
    CHECK(size == 20 + count / 2 + 8 * saved_jumps && bytes[2] == (saved_jumps ? 2 : 1));
    MUST(tac_path_load(copy, bytes, size));
    CHECK(tac_path_load(copy, bytes, (uint32_t)roll(arena->dice, (int)size)) == TAC_ERR_TRUNCATED);
    const int damaged = roll(arena->dice, (int)size);
    bytes[damaged] ^= (uint8_t)(1 << roll(arena->dice, 8));
    CHECK(tac_path_load(copy, bytes, size) < 0);
    check_same_path(copy, tiles, count);
}

static void check_following(struct arena *arena, const tac_path *path, const tac_pos *tiles,
                            int count, uint32_t heading) {
    const ref_grid grid = arena->shape;
    tac_pos at = tiles[roll(arena->dice, count)], next;
    at.x += roll(arena->dice, 5) - 2, at.y += roll(arena->dice, 3) - 1;
    const tac_pos given = at;
    at = ref_wrap(grid, at);
    int expected = ref_next_tile(grid, tiles, count, at, heading);
    tac_cursor cursor = {TAC_NO_INDEX, heading};
    int32_t outcome = tac_path_follow(path, given, &cursor, &next);
    CHECK(outcome == (expected == REF_ARRIVED    ? TAC_FOLLOW_ARRIVED
                      : expected == REF_OFF_PATH ? TAC_FOLLOW_OFF_PATH
                                                 : TAC_FOLLOW_STEP));
    if (outcome == TAC_FOLLOW_OFF_PATH) return;
    /* The path crosses itself, so only the cursor gets the walker there entry by entry. */
    for (bool on_it = expected >= 0 && expected != (heading ? count - 1 : 0) &&
                      ref_same(at, tiles[heading ? expected + 1 : expected - 1]);
         outcome == TAC_FOLLOW_STEP;) {
        CHECK((int)cursor.index == expected && ref_same(next, tiles[expected]));
        CHECK(on_it || ref_grid_distance(grid, at, next) == 1);
        const bool held_up = on_it && !noise(arena->dice, 4);
        if (!held_up) at = next, expected += heading ? -1 : 1, on_it = true;
        outcome = tac_path_follow(path, at, &cursor, &next);
    }
    CHECK(outcome == TAC_FOLLOW_ARRIVED && ref_same(at, tiles[heading ? 0 : count - 1]));
}

static void check_measures(struct arena *arena, const struct twin_map *map, tac_path *path,
                           const tac_pos *tiles, uint32_t count) {
    const struct twin_set blocked = random_set(arena, 10);
    const ref_search *search = new_search(arena);
    const uint32_t budget = PICK(arena->dice, uint32_t, 7, 0, 500, UINT32_MAX);
    uint32_t clear = 0, affordable = 0;
    int64_t total = 0;
    for (uint32_t i = 1; i < count; i++) {
        const int cost = ref_step(search, &(ref_walk){.map = &map->map}, tiles[i - 1], tiles[i]);
        total = cost < 0 || total < 0 ? TAC_ERR_NO_PATH : total + cost;
        affordable += total >= 0 && total <= budget;
        clear += clear == i - 1 && !ref_has(arena->shape, blocked.bytes, tiles[i]);
    }
    CHECK(tac_path_cost(path, map->costs) == total &&
          tac_path_clear_steps(path, blocked.set) == (int)clear);
    MUST(tac_path_cut(path, map->costs, budget));
    check_same_path(path, tiles, affordable + 1);

    uint8_t levels[LONGEST];
    uint32_t steps = count - 1;
    for (uint32_t i = 0; i < steps; i++) levels[i] = PICK(arena->dice, uint8_t, 2, 1, 10, 0, 255);
    if (map->terrain && affordable) {
        bool meets_wall = false;
        for (uint32_t i = 1; i <= affordable; i++)
            meets_wall |= map->table[tac_terrain_get(map->terrain, tiles[i])] == TAC_BLOCKED;
        CHECK(tac_path_fatigue(path, map->terrain, map->table, (uint32_t)map->map.kinds, levels,
                               LONGEST, &steps) == (meets_wall ? TAC_ERR_NO_PATH : TAC_OK));
        for (uint32_t i = 0; i < steps && !meets_wall; i++)
            CHECK(levels[i] == map->table[tac_terrain_get(map->terrain, tiles[i + 1])]);
    }
    tac_body body = {(uint32_t)roll(arena->dice, 12), 1};
    body.recovery += (uint32_t)roll(arena->dice, 30);
    tac_travel travel;
    const tac_travel expected = ref_travel(levels, (int)steps, body);
    CHECK(tac_travel_time(levels, steps, body, &travel) == TAC_OK &&
          travel.arrival == expected.arrival && travel.rested == expected.rested);
}

/* A neighbour, a link's exit, or now and then a tile that nothing leads to. */
static tac_pos any_next_tile(struct arena *arena, const ref_map *map, tac_pos at, bool jumps) {
    for (int i = 0; jumps && i < map->link_count; i++) {
        const tac_link *link = &map->links[i];
        const tac_pos exit = link->exits
                                 ? link->exits[noise(arena->dice, (int)link->exit_count)]
                                 : link->entries[noise(arena->dice, (int)link->entry_count)];
        if (ref_inside(arena->shape, at) && ref_linked(map, at, exit)) return exit;
    }
    if (jumps && !noise(arena->dice, 40)) return (tac_pos){at.x + 2, at.y - 3};
    tac_pos around[8];
    return around[noise(arena->dice, ref_neighbours(arena->shape.topology, at, around))];
}

/* Goes on from tiles[0], by allowed steps where a few tries find one. */
static uint32_t wander(struct arena *arena, const ref_search *search, const ref_walk *walk,
                       tac_pos *tiles, tac_path *path) {
    const uint32_t count = 1 + (uint32_t)roll(arena->dice, one_in(arena->dice, 2) ? 8 : LONGEST);
    const bool jumps = !one_in(arena->dice, 3);
    for (uint32_t i = 1; i < count; i++) {
        int tries = 1 + noise(arena->dice, 12);
        do
            tiles[i] = ref_wrap(arena->shape, any_next_tile(arena, walk->map, tiles[i - 1],
                                                            jumps && noise(arena->dice, 3)));
        while (--tries && ref_step(search, walk, tiles[i - 1], tiles[i]) < 0);
    }
    MUST((jumps ? tac_path_assign_with_jumps : tac_path_assign)(path, tiles, count));
    return count;
}

/* Whether one turn, counted from 0, takes the piece from one tile of a path to another. */
static bool is_one_turn(const ref_search *search, ref_walk walk, uint32_t turn,
                        const tac_pos *tiles, uint32_t first, uint32_t last) {
    if (turn) walk.limit = walk.later_budget;
    int64_t spent = 0;
    for (uint32_t i = first; i < last; i++) {
        if (i > first && ref_meets(search, &walk, walk.halts, ref_index(search->grid, tiles[i])))
            return false;
        spent = ref_spent_after(search, &walk, spent, tiles[i], tiles[i + 1]);
        if (spent < 0) return false;
    }
    return true;
}

/* Tries each turn from every stop so far, so it does not assume that the furthest is best. */
static void check_cut_to_stop(const ref_search *search, const struct twin_piece *twin,
                              tac_path *path, const tac_pos *tiles, uint32_t count) {
    const ref_walk *walk = &twin->walk;
    uint32_t stop_from_turn[LONGEST] = {0}, expected[LONGEST + 1], turns = 0, furthest = 0;
    for (uint32_t i = 1; i < count; i++) stop_from_turn[i] = UINT32_MAX;
    for (uint32_t turn = 0; turn < twin->piece.turns || !turn; turn++) {
        for (uint32_t first = 0; first < count; first++) {
            if (stop_from_turn[first] > turn) continue;
            for (uint32_t last = first + 1;
                 last < count && is_one_turn(search, *walk, turn, tiles, first, last); last++) {
                if (ref_meets(search, walk, walk->no_stop, ref_index(search->grid, tiles[last])))
                    continue;
                if (stop_from_turn[last] > turn) stop_from_turn[last] = turn + 1;
                if (last > furthest) furthest = last;
            }
        }
        if (!turns || furthest > expected[turns - 1]) expected[turns++] = furthest;
    }
    uint32_t ends[LONGEST + 1], listed;
    MUST(tac_path_cut_to_stop(path, &twin->piece));
    check_same_path(path, tiles, furthest + 1);
    MUST(tac_path_turn_ends(path, ends, LONGEST + 1, &listed));
    CHECK(listed == turns && memcmp(ends, expected, turns * sizeof *ends) == 0);
}

static void check_turns_of_reach(const struct expected_reach *expected, const tac_path *path,
                                 const tac_pos *tiles, uint32_t count) {
    const ref_grid grid = expected->search->grid;
    uint32_t ends[LONGEST + 1], turns;
    MUST(tac_path_turn_ends(path, ends, LONGEST + 1, &turns));
    CHECK((int)turns == expected->arrivals[ref_index(grid, tiles[count - 1])].turn);
    CHECK(ends[turns - 1] == count - 1);
    for (uint32_t turn = 0; turn < turns; turn++) {
        const uint32_t first = turn ? ends[turn - 1] : 0;
        CHECK(first <= ends[turn] && ref_has(grid, expected->stops, tiles[first]));
        CHECK(is_one_turn(expected->search, *expected->walk, turn, tiles, first, ends[turn]));
    }
}

/* A piece's own path to a tile, and then any path from where that begins. */
static void check_paths_of_piece(struct arena *arena, const struct twin_map *map, tac_path *path) {
    const struct twin_piece twin = random_piece(arena, map);
    const struct expected_reach expected = expect_reach(arena, new_search(arena), &twin.walk);
    tac_pos *reached = arena_memory(arena, ref_size(arena->shape), sizeof *reached);
    const int reached_count = list_bytes(arena, expected.tiles, reached);
    if (expected.overflowed || !reached_count) return;
    tac_context *context = NULL;
    tac_reach *reach = NULL;
    next_context(&context, 0);
    MUST(tac_reach_create(arena->grid, &reach));
    MUST(tac_reach_compute(context, reach, &twin.piece));
    MUST(tac_reach_path(reach, reached[roll(arena->dice, reached_count)], path));
    tac_reach_destroy(reach);
    tac_pos tiles[LONGEST];
    uint32_t count;
    if (tac_path_list(path, tiles, LONGEST, &count) < 0) return;
    check_turns_of_reach(&expected, path, tiles, count);
    check_round_trips(arena, path, tiles, count);
    if (twin.piece.starts && twin.walk.width * twin.walk.height > 1) return;
    check_cut_to_stop(expected.search, &twin, path, tiles, count);
    count = wander(arena, expected.search, &twin.walk, tiles, path);
    check_cut_to_stop(expected.search, &twin, path, tiles, count);
}

void compare_paths(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 1000);
    const struct twin_map *map = random_map(&arena);
    tac_pos tiles[LONGEST] = {map_tile(&arena, map, 80)};
    tac_path *path = new_path(&arena);
    const uint32_t count =
        wander(&arena, new_search(&arena), &(ref_walk){.map = &map->map}, tiles, path);
    check_round_trips(&arena, path, tiles, count);
    check_following(&arena, path, tiles, (int)count, TAC_FORWARD);
    check_following(&arena, path, tiles, (int)count, TAC_BACKWARD);
    check_measures(&arena, map, path, tiles, count);
    check_paths_of_piece(&arena, map, path);
    arena_close(&arena);
}

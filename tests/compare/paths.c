/* Stored paths, and paths across Screeps rooms. */
#include "compare.h"

enum { LONGEST = 120 };

static void check_same_path(const tac_path *path, const tac_pos *tiles, uint32_t count) {
    tac_pos actual[LONGEST];
    uint32_t listed;
    MUST(tac_path_list(path, actual, LONGEST, &listed));
    CHECK(listed == count && memcmp(actual, tiles, count * sizeof *tiles) == 0);
}

static void check_round_trips(struct arena *arena, const tac_path *path, const tac_pos *tiles,
                              uint32_t count) {
    tac_path *copy = new_path(arena);
    uint8_t bytes[LONGEST];
    uint32_t size;
    tac_pos origin, at;
    MUST(tac_path_condense(path, &origin, bytes, LONGEST, &size));
    MUST(tac_path_expand(copy, origin, bytes, size));
    check_same_path(copy, tiles, count);
    const uint32_t index = (uint32_t)roll(arena->dice, (int)count);
    CHECK(tac_condensed_get(arena->shape.topology, origin, bytes, size, index, &at) == TAC_OK &&
          ref_same(at, tiles[index]));

    MUST(tac_path_assign(copy, NULL, 0));
    MUST(tac_path_save(path, bytes, LONGEST, &size));
    CHECK(size == 20 + count / 2);
    MUST(tac_path_load(copy, bytes, size));
    CHECK(tac_path_load(copy, bytes, (uint32_t)roll(arena->dice, (int)size)) == TAC_ERR_TRUNCATED);
    const int damaged = roll(arena->dice, (int)size);
    bytes[damaged] ^= (uint8_t)(1 << roll(arena->dice, 8));
    CHECK(tac_path_load(copy, bytes, size) < 0);
    check_same_path(copy, tiles, count);
}

static void check_following(struct arena *arena, const tac_path *path, const tac_pos *tiles,
                            int count, uint32_t heading) {
    const tac_topology topology = arena->shape.topology;
    tac_pos at = tiles[roll(arena->dice, count)], next;
    at.x += roll(arena->dice, 5) - 2, at.y += roll(arena->dice, 3) - 1;
    int expected = ref_next_tile(topology, tiles, count, at, heading);
    tac_cursor cursor = {TAC_NO_INDEX, heading};
    int32_t outcome = tac_path_follow(path, at, &cursor, &next);
    CHECK(outcome == (expected == REF_ARRIVED    ? TAC_FOLLOW_ARRIVED
                      : expected == REF_OFF_PATH ? TAC_FOLLOW_OFF_PATH
                                                 : TAC_FOLLOW_STEP));
    if (outcome == TAC_FOLLOW_OFF_PATH) return;
    /* The path crosses itself, so only the cursor gets the walker there entry by entry. */
    for (bool on_it = expected >= 0 && expected != (heading ? count - 1 : 0) &&
                      ref_same(at, tiles[heading ? expected + 1 : expected - 1]);
         outcome == TAC_FOLLOW_STEP;) {
        CHECK((int)cursor.index == expected && ref_same(next, tiles[expected]) &&
              ref_distance(topology, at, next) == 1);
        const bool held_up = on_it && !noise(arena->dice, 4);
        if (!held_up) at = next, expected += heading ? -1 : 1, on_it = true;
        outcome = tac_path_follow(path, at, &cursor, &next);
    }
    CHECK(outcome == TAC_FOLLOW_ARRIVED && ref_same(at, tiles[heading ? 0 : count - 1]));
}

static void check_measures(struct arena *arena, tac_path *path, const tac_pos *tiles,
                           uint32_t count) {
    const struct twin_map *map = random_map(arena);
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
        MUST(tac_path_fatigue(path, map->terrain, map->table, (uint32_t)map->map.kinds, levels,
                              LONGEST, &steps));
        for (uint32_t i = 0; i < steps; i++)
            CHECK(levels[i] == map->table[tac_terrain_get(map->terrain, tiles[i + 1])]);
    }
    tac_body body = {(uint32_t)roll(arena->dice, 12), 1};
    body.recovery += (uint32_t)roll(arena->dice, 30);
    tac_travel travel;
    const tac_travel expected = ref_travel(levels, (int)steps, body);
    CHECK(tac_travel_time(levels, steps, body, &travel) == TAC_OK &&
          travel.arrival == expected.arrival && travel.rested == expected.rested);
}

void compare_paths(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 1000);
    tac_pos tiles[LONGEST] = {grid_tile(&arena)}, around[8];
    const uint32_t count = 1 + (uint32_t)roll(dice, one_in(dice, 2) ? 8 : LONGEST);
    for (uint32_t i = 1; i < count; i++) {
        const int chosen = roll(dice, ref_neighbours(arena.shape.topology, tiles[i - 1], around));
        tiles[i] = around[chosen];
    }
    tac_path *path = new_path(&arena);
    MUST(tac_path_assign(path, tiles, count));
    check_round_trips(&arena, path, tiles, count);
    check_following(&arena, path, tiles, (int)count, TAC_FORWARD);
    check_following(&arena, path, tiles, (int)count, TAC_BACKWARD);
    check_measures(&arena, path, tiles, count);
    arena_close(&arena);
}

/* A creep's step as the game makes it: move within the room, then change room on an edge. */
static bool creep_step(tac_pos *room, tac_pos *at, int direction) {
    static const tac_pos moves[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                    {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    const tac_pos to = {at->x + moves[direction - 1].x, at->y + moves[direction - 1].y};
    const int east = (to.x == 49) - (to.x == 0), south = (to.y == 49) - (to.y == 0);
    if (!ref_inside((ref_grid){50, 50, TAC_SQUARE8}, to) || (east && south)) return false;
    *room = (tac_pos){room->x + east, room->y + south};
    *at = (tac_pos){east ? 49 - to.x : to.x, south ? 49 - to.y : to.y};
    return true;
}

static void check_creep_follows(const tac_screeps_world *world, const uint32_t *packed,
                                uint32_t count, uint32_t heading) {
    tac_cursor cursor = {TAC_NO_INDEX, heading};
    uint32_t at = packed[heading ? count - 1 : 0], steps = 0;
    tac_direction direction;
    for (; tac_screeps_follow(packed, count, at, &cursor, &direction) == TAC_FOLLOW_STEP; steps++) {
        const tac_status status = tac_screeps_step(at, direction, &at);
        CHECK(status == TAC_OK && steps < count);
    }
    tac_pos tile, end;
    MUST(tac_screeps_world_tile(world, at, &tile));
    MUST(tac_screeps_world_tile(world, packed[heading ? 0 : count - 1], &end));
    CHECK(steps == count - 1 && ref_same(tile, end));
}

void compare_rooms(struct dice *dice) {
    tac_pos room = {0, 0}, at = {0, 0}, parsed;
    room.x = roll(dice, 248) - 124, room.y = roll(dice, 248) - 124;
    at.x = PICK(dice, int, 1, 48, 25), at.y = PICK(dice, int, 2, 47, 25);
    tac_screeps_world *world = NULL;
    MUST(tac_screeps_world_create((tac_pos){room.x + 3, room.y - 3},
                                  (tac_pos){room.x - 3, room.y + 3}, NULL, &world));
    char name[TAC_SCREEPS_NAME_SIZE];
    uint32_t packed[LONGEST], again[LONGEST], count = 1, listed;
    MUST(tac_screeps_room_name(room, name, sizeof name, &listed));
    CHECK(tac_screeps_parse_room(name, &parsed) == TAC_OK && ref_same(parsed, room) &&
          listed == strlen(name) + 1);

    uint8_t directions[LONGEST], condensed[LONGEST];
    MUST(tac_screeps_pack(room, at, &packed[0]));
    for (int tries = roll(dice, LONGEST), direction = 1; tries > 0; tries--) {
        if (one_in(dice, 3)) direction = 1 + roll(dice, 8);
        if (!creep_step(&room, &at, direction)) continue;
        directions[count - 1] = (uint8_t)direction;
        MUST(tac_screeps_pack(room, at, &packed[count++]));
    }
    tac_pos last_room, last;
    MUST(tac_screeps_unpack(packed[count - 1], &last_room, &last));
    CHECK(ref_same(last_room, room) && ref_same(last, at));
    MUST(tac_screeps_expand(packed[0], directions, count - 1, again, LONGEST, &listed));
    CHECK(listed == count && memcmp(again, packed, count * sizeof *packed) == 0);
    tac_path *path = NULL;
    MUST(tac_path_create(tac_screeps_world_grid(world), &path));
    MUST(tac_screeps_world_unpack_path(world, packed, count, path));
    MUST(tac_screeps_world_pack_path(world, path, again, LONGEST, &listed));
    CHECK(listed == count && memcmp(again, packed, count * sizeof *packed) == 0);

    for (uint32_t i = 0; i < count; i++) {
        const int level = noise(dice, 16);
        CHECK(tac_screeps_set_fatigue(&packed[i], (uint32_t)level) == TAC_OK &&
              tac_screeps_get_fatigue(packed[i]) == level);
    }
    MUST(tac_screeps_condense(packed, count, condensed, LONGEST, &listed));
    CHECK(listed == count - 1 && memcmp(condensed, directions, listed) == 0);
    check_creep_follows(world, packed, count, TAC_FORWARD);
    check_creep_follows(world, packed, count, TAC_BACKWARD);
    tac_path_destroy(path);
    tac_screeps_world_destroy(world);
}

/* Paths across Screeps rooms, and their ticks, costs and goals. */
#include "compare.h"

enum { LONGEST = 120 };

/* A creep's step as the game makes it: move within the room, then change room on an edge. */
static bool creep_step(tac_pos *room, tac_pos *at, int direction) {
    static const tac_pos moves[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                    {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    const tac_pos to = {at->x + moves[direction - 1].x, at->y + moves[direction - 1].y};
    const int east = (to.x == 49) - (to.x == 0), south = (to.y == 49) - (to.y == 0);
    if (!ref_inside((ref_grid){50, 50, .topology = TAC_SQUARE8}, to) || (east && south))
        return false;
    *room = (tac_pos){room->x + east, room->y + south};
    *at = (tac_pos){east ? 49 - to.x : to.x, south ? 49 - to.y : to.y};
    return true;
}

static void check_creep_follows(const tac_screeps_world *world, const uint32_t *packed,
                                uint32_t count, uint32_t step_count, uint32_t heading) {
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
    CHECK(steps == step_count && ref_same(tile, end));
}

static void compare_packed_paths(struct dice *dice) {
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
    check_creep_follows(world, packed, count, count - 1, TAC_FORWARD);
    check_creep_follows(world, packed, count, count - 1, TAC_BACKWARD);
    tac_path_destroy(path);
    tac_screeps_world_destroy(world);
}

/* E0S0 to E1S1, with x and y at 50 * room + tile, so that each face of an exit is apart. */
enum { SIDE = TAC_SCREEPS_ROOM_SIDE, TILES = SIDE * SIDE, WIDE = 2 * SIDE, MOST_STEPS = 24 };

struct four_rooms {
    tac_screeps_world *world;
    uint8_t levels[WIDE * WIDE]; /* of fatigue; 0 for a wall */
};

static uint32_t packed_of(tac_pos at) {
    return (uint32_t)(128 + at.x / SIDE) << 24 |
           (uint32_t)((128 + at.y / SIDE) << 16 | at.x % SIDE << 8 | at.y % SIDE);
}
static tac_pos joined(tac_pos at) { return (tac_pos){at.x - at.x / SIDE, at.y - at.y / SIDE}; }
static int edges_at(tac_pos at) { return (at.x % SIDE % 49 == 0) + (at.y % SIDE % 49 == 0); }

/* The other face of an exit between two of the rooms, or else the tile itself. */
static tac_pos facing(tac_pos at) {
    return (tac_pos){at.x == 49 || at.x == 50 ? 99 - at.x : at.x,
                     at.y == 49 || at.y == 50 ? 99 - at.y : at.y};
}
static int level_at(const struct four_rooms *rooms, tac_pos at) {
    return rooms->levels[at.y * WIDE + at.x];
}
static bool is_wall(const struct four_rooms *rooms, tac_pos at) {
    return edges_at(at) == 2 || !level_at(rooms, at) || !level_at(rooms, facing(at));
}
static int higher(int one, int other) { return one > other ? one : other; }
static int dearer_face(const struct four_rooms *rooms, tac_pos at) {
    return higher(level_at(rooms, at), level_at(rooms, facing(at)));
}

static void open_four_rooms(struct dice *dice, struct four_rooms *rooms) {
    MUST(tac_screeps_world_create((tac_pos){0, 0}, (tac_pos){1, 1}, NULL, &rooms->world));
    for (int i = 0; i < 4; i++) {
        const int zero = one_in(dice, 2) ? '0' : 0;
        char digits[TILES];
        for (int tile = 0; tile < TILES; tile++) {
            const int digit = "0000000000222213"[noise(dice, 16)] - '0',
                      x = i % 2 * SIDE + tile % SIDE, y = i / 2 * SIDE + tile / SIDE;
            digits[tile] = (char)(zero + digit);
            rooms->levels[y * WIDE + x] = digit & 1 ? 0 : digit ? 10 : 2;
        }
        MUST(tac_screeps_world_load(rooms->world, (tac_pos){i % 2, i / 2}, digits, TILES));
    }
    for (int roads = 0; roads < 20; roads++) {
        tac_pos at = {45 + noise(dice, 10), 0};
        at.y = 45 + noise(dice, 10);
        if (edges_at(at)) continue;
        rooms->levels[at.y * WIDE + at.x] = 1;
        MUST(
            tac_terrain_set(tac_screeps_world_terrain(rooms->world), joined(at), TAC_SCREEPS_ROAD));
    }
}

/* A walk near the middle. `faces` has every position that the creep was seen on after a tick. */
struct creep_walk {
    uint32_t steps, face_count, faces[32 * MOST_STEPS];
    uint8_t directions[MOST_STEPS], levels[MOST_STEPS];
    tac_travel travel;
};

static bool play_tick(const struct four_rooms *rooms, ref_creep *creep, int direction,
                      struct creep_walk *walk) {
    const bool moved = ref_creep_tick(creep, direction, rooms->levels, WIDE);
    if (packed_of(creep->at) != walk->faces[walk->face_count - 1])
        walk->faces[walk->face_count++] = packed_of(creep->at);
    walk->travel.rested++;
    return moved;
}

static void walk_creep(struct dice *dice, const struct four_rooms *rooms, ref_creep creep,
                       struct creep_walk *walk) {
    *walk = (struct creep_walk){.face_count = 1, .faces = {packed_of(creep.at)}};
    for (int tries = roll(dice, MOST_STEPS); tries > 0; tries--) {
        const int direction = 1 + roll(dice, 8);
        tac_pos to = {0, 0};
        MUST(tac_step(TAC_SQUARE8, joined(creep.at), direction, &to));
        to = (tac_pos){to.x + (to.x > 49), to.y + (to.y > 49)};
        if (is_wall(rooms, to)) continue;
        const bool is_free = edges_at(to) && !edges_at(creep.at);
        walk->levels[walk->steps] = (uint8_t)(is_free ? 0 : dearer_face(rooms, to));
        walk->directions[walk->steps++] = (uint8_t)direction;
        while (!play_tick(rooms, &creep, direction, walk)) continue;
        walk->travel.arrival = walk->travel.rested;
    }
    while (creep.fatigue) play_tick(rooms, &creep, 0, walk);
}

/* Every form of the walk's positions must give the same answers. */
static void check_positions(const struct four_rooms *rooms, const struct creep_walk *walk,
                            tac_body body, const uint32_t *packed, uint32_t count) {
    tac_travel travel = {0, 0};
    MUST(tac_screeps_world_travel_time(rooms->world, packed, count, body, &travel));
    CHECK(travel.arrival == walk->travel.arrival && travel.rested == walk->travel.rested);
    uint8_t bytes[MOST_STEPS];
    uint32_t listed = 0;
    MUST(tac_screeps_condense(packed, count, bytes, MOST_STEPS, &listed));
    CHECK(listed == walk->steps && memcmp(bytes, walk->directions, listed) == 0);
    check_creep_follows(rooms->world, packed, count, walk->steps, TAC_FORWARD);
    check_creep_follows(rooms->world, packed, count, walk->steps, TAC_BACKWARD);
    tac_path *path = NULL;
    MUST(tac_path_create(tac_screeps_world_grid(rooms->world), &path));
    MUST(tac_screeps_world_unpack_path(rooms->world, packed, count, path));
    MUST(tac_path_fatigue(path, tac_screeps_world_terrain(rooms->world),
                          tac_screeps_fatigue_table(), TAC_SCREEPS_KINDS, bytes, MOST_STEPS,
                          &listed));
    CHECK(listed == walk->steps && memcmp(bytes, walk->levels, listed) == 0);
    tac_path_destroy(path);
}

static void compare_ticks(struct dice *dice, const struct four_rooms *rooms) {
    ref_creep creep = {0};
    creep.at.x = 47 + roll(dice, 6);
    creep.at.y = PICK(dice, int, 46, 48, 51);
    creep.body.weight = (uint32_t)roll(dice, 6);
    creep.body.recovery = 2 + 2 * (uint32_t)roll(dice, 4);
    struct creep_walk walk;
    walk_creep(dice, rooms, creep, &walk);
    uint32_t landings[MOST_STEPS + 1], count = 0;
    MUST(tac_screeps_expand(walk.faces[0], walk.directions, walk.steps, landings, MOST_STEPS + 1,
                            &count));
    check_positions(rooms, &walk, creep.body, landings, count);
    check_positions(rooms, &walk, creep.body, walk.faces, walk.face_count);
}

static void compare_range(struct dice *dice, const struct four_rooms *rooms) {
    tac_pos centre = {PICK(dice, int, 0, 2, 47, 49, 50, 52, 99), 0};
    centre.y = roll(dice, WIDE);
    const int range = PICK(dice, int, 0, 1, 3, 60);
    tac_set *set = NULL;
    MUST(tac_set_create(tac_screeps_world_grid(rooms->world), &set));
    MUST(tac_screeps_world_add_range(rooms->world, packed_of(centre), (uint32_t)range, set));
    int count = 0;
    for (int i = 0; i < WIDE * WIDE; i++) {
        const tac_pos at = {i % WIDE, i / WIDE};
        if (packed_of(at) >> 16 != packed_of(centre) >> 16 ||
            ref_distance(TAC_SQUARE8, at, centre) > range)
            continue;
        CHECK(tac_set_contains(set, joined(at)));
        count++;
    }
    CHECK(tac_set_count(set) == count);
    tac_set_destroy(set);
}

static int matrix_entry(const uint8_t *matrices, tac_pos at) {
    return matrices[(at.y / SIDE * 2 + at.x / SIDE) * TILES + at.x % SIDE * SIDE + at.y % SIDE];
}

static void compare_matrices(struct dice *dice, const struct four_rooms *rooms) {
    static const tac_pos names[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    const uint32_t given = (uint32_t)roll(dice, 5), size = given * TILES;
    uint8_t matrices[4 * TILES] = {0};
    for (uint32_t i = 0; i < size; i++)
        matrices[i] = (uint8_t)(noise(dice, 2) ? noise(dice, 256) : 0);
    tac_costs *costs = NULL;
    MUST(tac_costs_create(tac_screeps_world_grid(rooms->world), NULL, &costs));
    MUST(tac_screeps_world_fill_costs(rooms->world, tac_screeps_fatigue_table(), names, given,
                                      matrices, size, costs));
    for (int i = 0; i < WIDE * WIDE; i++) {
        const tac_pos at = {i % WIDE, i / WIDE};
        int cost = higher(matrix_entry(matrices, at), matrix_entry(matrices, facing(at)));
        if (is_wall(rooms, at) && (!cost || edges_at(at))) cost = TAC_BLOCKED;
        CHECK(tac_costs_get(costs, joined(at)) == (cost ? cost : dearer_face(rooms, at)));
    }
    tac_costs_destroy(costs);
}

void compare_rooms(struct dice *dice) {
    compare_packed_paths(dice);
    struct four_rooms rooms;
    open_four_rooms(dice, &rooms);
    for (int walks = 0; walks < 4; walks++) compare_ticks(dice, &rooms);
    if (one_in(dice, 4)) compare_range(dice, &rooms);
    if (one_in(dice, 4)) compare_matrices(dice, &rooms);
    tac_screeps_world_destroy(rooms.world);
}

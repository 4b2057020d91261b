/* Creeps in a Screeps world: their ticks, goals and costs, and the game's own forms of input. */
#include "unit.h"

enum { SIDE = TAC_SCREEPS_ROOM_SIDE, TILES = SIDE * SIDE, LONGEST = 64 };

static const tac_body two_work_one_move = {2, 2};

/* E0S0 and E1S0, all plain. */
static tac_screeps_world *world;
static tac_context *context;
static tac_costs *costs;
static tac_path *path;
static tac_set *goals;

static void load_both(const char *digits) {
    for (int x = 0; x < 2; x++) OK(tac_screeps_world_load(world, (tac_pos){x, 0}, digits, TILES));
    OK(tac_screeps_world_fill_costs(world, tac_screeps_fatigue_table(), NULL, 0, NULL, 0, costs));
}

static void open_rooms(void) {
    OK(tac_screeps_world_create((tac_pos){0, 0}, (tac_pos){1, 0}, NULL, &world));
    OK(tac_context_create(NULL, &context));
    OK(tac_costs_create(tac_screeps_world_grid(world), NULL, &costs));
    OK(tac_path_create(tac_screeps_world_grid(world), &path));
    OK(tac_set_create(tac_screeps_world_grid(world), &goals));
    char digits[TILES];
    load_both(memset(digits, '0', sizeof digits));
}

static void close_rooms(void) {
    tac_set_destroy(goals);
    tac_path_destroy(path);
    tac_costs_destroy(costs);
    tac_context_destroy(context);
    tac_screeps_world_destroy(world);
}

TestSuite(creeps, .init = open_rooms, .fini = close_rooms);

static uint32_t in_east(int room, int x, int y) {
    uint32_t packed = 0;
    OK(tac_screeps_pack((tac_pos){room, 0}, (tac_pos){x, y}, &packed));
    return packed;
}

/* Walks directions given as digits, and leaves the walk in `path`. */
static uint64_t arrival(uint32_t start, const char *digits, tac_body body) {
    uint8_t directions[LONGEST];
    uint32_t packed[LONGEST], count = 0;
    for (; digits[count]; count++) directions[count] = (uint8_t)(digits[count] - '0');
    OK(tac_screeps_expand(start, directions, count, packed, LONGEST, &count));
    OK(tac_screeps_world_unpack_path(world, packed, count, path));
    tac_travel travel = {0, 0};
    OK(tac_screeps_world_travel_time(world, packed, count, body, &travel));
    return travel.arrival;
}

Test(creeps, steps_along_an_exit_pay_fatigue) {
    EQ(arrival(in_east(0, 48, 10), "4555555556", two_work_one_move), 19);
    uint8_t levels[10];
    uint32_t count = 0;
    OK(tac_path_fatigue(path, tac_screeps_world_terrain(world), tac_screeps_fatigue_table(),
                        TAC_SCREEPS_KINDS, levels, sizeof levels, &count));
    EQ(memcmp(levels, (uint8_t[]){0, 2, 2, 2, 2, 2, 2, 2, 2, 2}, sizeof levels), 0);
}

Test(creeps, routes_do_not_hug_exits) {
    const tac_route_query query = {
        .size = sizeof query, .from = {48, 10}, .to = {48, 20}, .costs = costs};
    EQ(tac_route_find(context, &query, path), 20);
    tac_pos at;
    for (uint32_t i = 0; tac_path_get(path, i, &at) == TAC_OK; i++) EQ(at.x, 48);
}

Test(creeps, turning_back_on_an_exit_takes_a_tick) {
    EQ(arrival(in_east(0, 48, 10), "44", two_work_one_move), 2);
    EQ(arrival(in_east(0, 48, 10), "46", two_work_one_move), 3);
    /* A step along the edge brings a quick creep back; a slow one is carried over again. */
    EQ(arrival(in_east(0, 48, 10), "456", (tac_body){1, 2}), 3);
    EQ(arrival(in_east(0, 48, 10), "456", two_work_one_move), 5);
    EQ(arrival(in_east(0, 49, 10), "3", two_work_one_move), 2);
    EQ(arrival(in_east(1, 0, 10), "3", two_work_one_move), 1);
}

Test(creeps, a_path_may_list_both_faces) {
    const uint32_t both[] = {in_east(0, 48, 11), in_east(0, 49, 12), in_east(1, 0, 12),
                             in_east(1, 1, 11)};
    uint8_t directions[2];
    uint32_t count = 0;
    OK(tac_screeps_condense(both, 4, directions, 2, &count));
    TRUE(count == 2 && directions[0] == TAC_SOUTH_EAST && directions[1] == TAC_NORTH_EAST);
    for (int face = 1; face <= 2; face++) {
        tac_direction direction = 0;
        EQ(tac_screeps_follow(both, 4, both[face], &(tac_cursor){TAC_NO_INDEX, TAC_FORWARD},
                              &direction),
           TAC_FOLLOW_STEP);
        EQ(direction, TAC_NORTH_EAST);
        EQ(tac_screeps_follow(both, 4, both[face], &(tac_cursor){TAC_NO_INDEX, TAC_BACKWARD},
                              &direction),
           TAC_FOLLOW_STEP);
        EQ(direction, TAC_NORTH_WEST);
        EQ(tac_screeps_follow(both, 3, both[face], &(tac_cursor){1, TAC_FORWARD}, &direction),
           TAC_FOLLOW_ARRIVED);
    }
    OK(tac_screeps_world_unpack_path(world, both, 4, path));
    EQ(tac_path_steps(path), 2);
    EQ(tac_path_cost(path, costs), 4);
    tac_travel travel = {0, 0};
    OK(tac_screeps_world_travel_time(world, both, 4, two_work_one_move, &travel));
    TRUE(travel.arrival == 2 && travel.rested == 3);

    /* A search for an exit ends on its near face. */
    OK(tac_screeps_condense(both, 2, directions, 2, &count));
    EQ(count, 1);
    EQ(tac_screeps_condense((uint32_t[]){both[0], both[1], both[3]}, 3, directions, 2, &count),
       TAC_ERR_NOT_ADJACENT);
    EQ(tac_screeps_condense((uint32_t[]){both[2], both[2]}, 2, directions, 2, &count),
       TAC_ERR_NOT_ADJACENT);
}

Test(creeps, dead_and_boosted_move_parts) {
    tac_screeps_creep creep = {.size = sizeof creep, .parts = 4, .move = 2, .dead_move = 1};
    tac_body body = {0, 0};
    OK(tac_screeps_body(&creep, &body));
    EQ(arrival(in_east(0, 10, 10), "33333", body), 9);
    creep = (tac_screeps_creep){
        .size = sizeof creep, .parts = 30, .move = 8, .dead_move = 1, .boosted_move = {1, 2, 3}};
    OK(tac_screeps_body(&creep, &body));
    TRUE(body.weight == 22 && body.recovery == 2 * (1 + 2 + 2 * 3 + 3 * 4));
    creep.dead_move = 3;
    EQ(tac_screeps_body(&creep, &body), TAC_ERR_ARGUMENT);
    creep = (tac_screeps_creep){
        .size = sizeof creep, .parts = 1 << 30, .move = 1 << 30, .boosted_move = {0, 0, 1 << 30}};
    EQ(tac_screeps_body(&creep, &body), TAC_ERR_OVERFLOW);
    EQ(body.weight, 22);
}

Test(creeps, range_never_crosses_rooms) {
    char digits[TILES];
    for (int i = 0; i < TILES; i++)
        digits[i] = i % SIDE % 49 == 0 && (i / SIDE < 20 || i / SIDE > 30) ? '1' : '0';
    load_both(digits);
    tac_route_query query = {.size = sizeof query, .costs = costs, .goals = goals};
    OK(tac_screeps_world_tile(world, in_east(1, 2, 5), &query.from));
    OK(tac_screeps_world_add_range(world, in_east(0, 48, 5), 3, goals));
    EQ(tac_route_find(context, &query, path), 2 * 27);
    uint32_t packed[LONGEST], count = 0;
    OK(tac_screeps_world_pack_path(world, path, packed, LONGEST, &count));
    EQ(count, 28);
    EQ(packed[27] >> 16, in_east(0, 0, 0) >> 16);

    EQ(tac_screeps_world_add_range(world, in_east(2, 0, 5), 1, goals), TAC_ERR_OUTSIDE);
    EQ(tac_screeps_world_add_range(world, in_east(0, 1, 5) | 0x3F, 1, goals), TAC_ERR_ARGUMENT);
    EQ(tac_set_count(goals), 5 * 7);
    OK(tac_screeps_world_add_range(world, in_east(0, 48, 5), UINT32_MAX, goals));
    EQ(tac_set_count(goals), TILES);
}

Test(creeps, terrain_as_raw_bytes) {
    char bytes[TILES] = {[SIDE + 1] = 1, 2, 3};
    OK(tac_screeps_world_load(world, (tac_pos){0, 0}, bytes, TILES));
    bytes[9] = '0';
    EQ(tac_screeps_world_load(world, (tac_pos){0, 0}, bytes, TILES), TAC_ERR_CORRUPT);
    bytes[9] = 4;
    EQ(tac_screeps_world_load(world, (tac_pos){0, 0}, bytes, TILES), TAC_ERR_CORRUPT);
    memset(bytes, '0', TILES - 1);
    EQ(tac_screeps_world_load(world, (tac_pos){0, 0}, bytes, TILES), TAC_ERR_CORRUPT);
    static const int kinds[] = {TAC_SCREEPS_WALL, TAC_SCREEPS_SWAMP, TAC_SCREEPS_WALL,
                                TAC_SCREEPS_PLAIN};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        EQ(tac_terrain_get(tac_screeps_world_terrain(world), (tac_pos){1 + i, 1}), kinds[i]);
}

Test(creeps, cost_matrices) {
    static uint8_t matrices[2 * TILES];
    const uint8_t *table = tac_screeps_fatigue_table();
    tac_pos rooms[] = {{1, 0}, {0, 0}};
    matrices[3 * SIDE + 7] = 40;
    matrices[20] = TAC_BLOCKED;
    matrices[TILES + 49 * SIDE + 20] = matrices[TILES + 49 * SIDE + 21] = 1;
    OK(tac_screeps_world_fill_costs(world, table, rooms, 2, matrices, sizeof matrices, costs));
    EQ(tac_costs_get(costs, (tac_pos){49 + 7, 3}), 2);
    EQ(tac_costs_get(costs, (tac_pos){49, 20}), TAC_BLOCKED);
    EQ(tac_costs_get(costs, (tac_pos){49, 21}), 1);

    matrices[3 * SIDE + 7] = 0;
    EQ(tac_screeps_world_fill_costs(world, table, rooms, 2, matrices, TILES, costs),
       TAC_ERR_COUNT_MISMATCH);
    rooms[1].y = 1;
    EQ(tac_screeps_world_fill_costs(world, table, rooms, 2, matrices, sizeof matrices, costs),
       TAC_ERR_OUTSIDE);
    EQ(tac_costs_get(costs, (tac_pos){49 + 3, 7}), 40);
    tac_costs *follower = NULL;
    OK(tac_costs_create_by_kind(tac_screeps_world_terrain(world), table, TAC_SCREEPS_KINDS, NULL,
                                &follower));
    EQ(tac_screeps_world_fill_costs(world, table, NULL, 0, NULL, 0, follower), TAC_ERR_UNSUPPORTED);
    tac_costs_destroy(follower);
}

Test(creeps, refused_walks_and_foreign_objects) {
    tac_travel travel = {7, 7};
    const uint32_t walk[] = {in_east(0, 5, 5), in_east(0, 6, 5), in_east(0, 8, 5)},
                   away = in_east(2, 5, 5);
    EQ(tac_screeps_world_travel_time(world, walk, 0, two_work_one_move, &travel), TAC_ERR_EMPTY);
    EQ(tac_screeps_world_travel_time(world, walk, 3, two_work_one_move, &travel),
       TAC_ERR_NOT_ADJACENT);
    EQ(tac_screeps_world_travel_time(world, walk, 2, (tac_body){2, 0}, &travel), TAC_ERR_ARGUMENT);
    EQ(tac_screeps_world_travel_time(world, &away, 1, two_work_one_move, &travel), TAC_ERR_OUTSIDE);
    OK(tac_terrain_set(tac_screeps_world_terrain(world), (tac_pos){6, 5}, TAC_SCREEPS_WALL));
    EQ(tac_screeps_world_travel_time(world, walk, 2, two_work_one_move, &travel), TAC_ERR_NO_PATH);
    TRUE(travel.arrival == 7 && travel.rested == 7);

    struct table other;
    table_open(&other, SIDE, SIDE, TAC_SQUARE8, NULL);
    EQ(tac_screeps_world_add_range(world, walk[0], 1, other.set), TAC_ERR_GRID_MISMATCH);
    EQ(tac_screeps_world_fill_costs(world, tac_screeps_fatigue_table(), NULL, 0, NULL, 0,
                                    other.costs),
       TAC_ERR_GRID_MISMATCH);
    table_close(&other);
}

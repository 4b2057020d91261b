/* The corners of Screeps paths. */
#include "unit.h"

Test(screeps, room_names) {
    static const char *const malformed[] = {"",      "W",     "W1",    "N1W1", "W1N",
                                            "W-1N1", "W1N1x", " W1N1", "si",   "sim1"};
    tac_pos room = {0, 0};
    for (int i = 0; i < COUNT_OF(malformed); i++)
        EQ(tac_screeps_parse_room(malformed[i], &room), TAC_ERR_ROOM_NAME);
    EQ(tac_screeps_parse_room("W128N0", &room), TAC_ERR_LIMIT);
    EQ(tac_screeps_parse_room("E99999999999999S0", &room), TAC_ERR_LIMIT);
    OK(tac_screeps_parse_room("w127s3", &room));
    TRUE(room.x == -128 && room.y == 3);
    uint32_t packed = 1;
    OK(tac_screeps_parse_room("sim", &room));
    OK(tac_screeps_pack(room, (tac_pos){0, 0}, &packed));
    EQ(packed, 0);
}

Test(screeps, steps_and_bodies) {
    uint32_t packed = 0, landing = 0;
    OK(tac_screeps_pack((tac_pos){127, 0}, (tac_pos){48, 1}, &packed));
    EQ(tac_screeps_step(packed, TAC_NORTH_EAST, &landing), TAC_ERR_NO_PATH);
    EQ(tac_screeps_step(packed, TAC_EAST, &landing), TAC_ERR_LIMIT);
    EQ(tac_screeps_step(packed | 0x3F, TAC_WEST, &landing), TAC_ERR_ARGUMENT);
    OK(tac_screeps_set_fatigue(&packed, 10));
    EQ(packed, 0xFF803001 | 0x8080);
    tac_body body = {0, 0};
    OK(tac_screeps_body(&(tac_screeps_creep){sizeof(tac_screeps_creep), 10, 3, 2, 4, 0, {0}},
                        &body));
    TRUE(body.weight == 5 && body.recovery == 24);
    EQ(tac_travel_time(NULL, 0, (tac_body){1, 0}, &(tac_travel){0}), TAC_ERR_ARGUMENT);
}

Test(screeps, an_exit_needs_both_faces) {
    tac_screeps_world *world = NULL;
    char digits[2500];
    OK(tac_screeps_world_create((tac_pos){0, 0}, (tac_pos){0, 1}, NULL, &world));
    const tac_terrain *terrain = tac_screeps_world_terrain(world);
    memset(digits, '0', sizeof digits);
    digits[7] = '1';
    OK(tac_screeps_world_load(world, (tac_pos){0, 1}, digits, 2500));
    OK(tac_screeps_world_load(world, (tac_pos){0, 0}, digits, 2500));
    EQ(tac_terrain_get(terrain, (tac_pos){7, 49}), TAC_SCREEPS_WALL);
    EQ(tac_terrain_get(terrain, (tac_pos){8, 49}), TAC_SCREEPS_EXIT);
    EQ(tac_terrain_get(terrain, (tac_pos){0, 49}), TAC_SCREEPS_WALL);
    EQ(tac_screeps_world_load(world, (tac_pos){0, 0}, digits, 2499), TAC_ERR_TRUNCATED);
    digits[7] = '4';
    EQ(tac_screeps_world_load(world, (tac_pos){0, 0}, digits, 2500), TAC_ERR_CORRUPT);
    tac_screeps_world_destroy(world);
}

/* The second signature's rooms, and a creep's trip across them. */
#include "parts.h"

enum { MOST_STEPS = 200 };

static void note_names(struct player *player) {
    char name[TAC_SCREEPS_NAME_SIZE];
    uint32_t count = 0;
    tac_pos room;
    RUN(tac_screeps_parse_room("w3S12", &room));
    RUN(tac_screeps_room_name((tac_pos){room.y, room.x}, name, sizeof name, &count));
    note_bytes(player, (const uint8_t *)name, count);
    uint32_t packed = 0;
    RUN(tac_screeps_pack(room, (tac_pos){49, 7}, &packed));
    note(player, packed);
}

static void note_positions(struct player *player, const uint32_t *packed, uint32_t count) {
    uint8_t directions[MOST_STEPS];
    uint32_t expanded[MOST_STEPS], steps = 0;
    RUN(tac_screeps_condense(packed, count, directions, MOST_STEPS, &steps));
    RUN(tac_screeps_expand(*packed, directions, steps, expanded, MOST_STEPS, &count));
    tac_cursor cursor = {TAC_NO_INDEX, TAC_FORWARD};
    tac_direction direction;
    for (uint32_t at = *packed;
         RUN(tac_screeps_follow(expanded, count, at, &cursor, &direction)) == TAC_FOLLOW_STEP;) {
        tac_pos tiles[3];
        RUN(tac_screeps_step(at, direction, &at));
        RUN(tac_screeps_set_fatigue(&at, cursor.index % 16));
        note(player, RUN(tac_screeps_get_fatigue(at)));
        RUN(tac_screeps_unpack(at, &tiles[0], &tiles[1]));
        RUN(tac_screeps_world_tile(player->scenario->world, at, &tiles[2]));
        note_list(player, tiles, 3);
    }
}

void play_creep(struct player *player) {
    const tac_screeps_world *world = player->scenario->world;
    const tac_pos room = {0, 0};
    uint8_t matrix[ROOM_TILES];
    for (int i = 0; i < ROOM_TILES; i++) matrix[i] = i % 7 ? 0 : 90;
    RUN(tac_screeps_world_fill_costs(world, tac_screeps_fatigue_table(), &room, 1, matrix,
                                     sizeof matrix, player->room_costs));
    uint32_t packed[MOST_STEPS], count = 0;
    RUN(tac_screeps_pack(room, (tac_pos){25, 25}, packed));
    RUN(tac_set_clear(player->room_goals));
    RUN(tac_screeps_world_add_range(world, *packed, 3, player->room_goals));
    const tac_route_query route = {.size = sizeof route,
                                   .from = {25, 25},
                                   .goals = player->room_goals,
                                   .costs = player->room_costs};
    tac_path *path = player->results[TAC_SQUARE8].path;
    note(player, RUN(tac_route_find(player->context, &route, path)));
    RUN(tac_screeps_world_pack_path(world, path, packed, MOST_STEPS, &count));
    note_positions(player, packed, count);
    note_names(player);

    const tac_screeps_creep creep = {.size = sizeof creep,
                                     .parts = 20,
                                     .move = 5,
                                     .empty_carry = 2,
                                     .boost = 2,
                                     .dead_move = 1,
                                     .boosted_move = {1, 0, 2}};
    tac_body body = {0, 0};
    tac_travel travel = {0, 0};
    RUN(tac_screeps_body(&creep, &body));
    note(player, RUN(tac_screeps_world_travel_time(world, packed, count, body, &travel)));
    note(player, (int64_t)travel.arrival);
    note(player, (int64_t)travel.rested);
}

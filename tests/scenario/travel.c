/* The second signature's paths with jumps and turns, a creep's trip, and a search with a table. */
#include "parts.h"

static void note_tiles(struct player *player, const tac_path *path) {
    tac_pos at;
    for (uint32_t i = 0; tac_path_get(path, i, &at) == TAC_OK; i++) note_tile(player, at);
}

/* Takes the path through each form that can hold a jump. */
static void note_forms(struct player *player, tac_path *path) {
    tac_pos tiles[TILES], origin = {0, 0};
    uint8_t bytes[TILES];
    uint32_t count = 0, exit_count = 0;
    RUN(tac_path_list(path, tiles, TILES, &count));
    RUN(tac_path_assign_with_jumps(path, tiles, count));
    RUN(tac_path_condense(path, &origin, bytes, TILES, &count));
    RUN(tac_path_exits(path, tiles, TILES, &exit_count));
    RUN(tac_path_expand_with_jumps(path, origin, bytes, count, tiles, exit_count));
    RUN(tac_path_save(path, bytes, TILES, &count));
    for (uint32_t i = 0; i < count; i++) note(player, bytes[i]);
    RUN(tac_path_load(path, bytes, count));
    note(player, exit_count);
}

void play_marches(struct player *player, const struct board *board, const struct results *own) {
    for (int i = 0; i < 3; i++) {
        const tac_piece piece = {.size = sizeof piece,
                                 .at = random_tile(&player->random),
                                 .budget = 4,
                                 .turns = 3,
                                 .costs = board->linked,
                                 .no_stop = board->allies};
        const tac_route_query route = {.size = sizeof route,
                                       .from = piece.at,
                                       .to = random_tile(&player->random),
                                       .costs = piece.costs};
        if (RUN(tac_route_find(player->context, &route, own->path)) < 0) continue;
        note_forms(player, own->path);
        RUN(tac_path_cut_to_stop(own->path, &piece));
        note_tiles(player, own->path);
        uint32_t ends[3], turns = 0;
        RUN(tac_path_turn_ends(own->path, ends, 3, &turns));
        for (uint32_t turn = 0; turn < turns; turn++) note(player, ends[turn]);
    }
}

void play_creep(struct player *player) {
    const tac_screeps_world *world = player->scenario->world;
    const tac_pos room = {0, 0};
    uint8_t matrix[ROOM_TILES];
    for (int i = 0; i < ROOM_TILES; i++) matrix[i] = i % 7 ? 0 : 90;
    RUN(tac_screeps_world_fill_costs(world, tac_screeps_fatigue_table(), &room, 1, matrix,
                                     sizeof matrix, player->room_costs));
    uint32_t packed[200], count = 0;
    RUN(tac_screeps_pack(room, (tac_pos){25, 25}, packed));
    RUN(tac_set_clear(player->room_goals));
    RUN(tac_screeps_world_add_range(world, *packed, 3, player->room_goals));
    const tac_route_query route = {.size = sizeof route,
                                   .from = {25, 25},
                                   .goals = player->room_goals,
                                   .costs = player->room_costs};
    tac_path *path = player->results[TAC_SQUARE8].path;
    note(player, RUN(tac_route_find(player->context, &route, path)));
    RUN(tac_screeps_world_pack_path(world, path, packed, 200, &count));

    const tac_screeps_creep creep = {
        .size = sizeof creep, .parts = 20, .move = 5, .dead_move = 1, .boosted_move = {1, 0, 2}};
    tac_body body = {0, 0};
    tac_travel travel = {0, 0};
    RUN(tac_screeps_body(&creep, &body));
    note(player, RUN(tac_screeps_world_travel_time(world, packed, count, body, &travel)));
    note(player, (int64_t)travel.arrival);
    note(player, (int64_t)travel.rested);
}

void play_search_with_table(struct player *player) {
    player->heap[0] = 41;
    player->heap[1] = TAC_WHITE;
    const tac_search_query query = {.size = sizeof query, .depth = 4, .table_bytes = 4096};
    tac_search_result result = {0};
    RUN(tac_search_alpha_beta(player->search, &query, &result));
    note(player, result.score);
    note(player, (int64_t)result.nodes);
}

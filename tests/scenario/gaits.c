/* The second signature's facings, alternating diagonals and safest walks. */
#include "parts.h"

static void note_walk(struct player *player, const tac_path *path, const tac_costs *costs) {
    note_tiles(player, path);
    note(player, RUN(tac_path_cost(path, costs)));
}

static void note_facings(struct player *player, const tac_path *path) {
    uint8_t facings[TILES];
    uint32_t count = 0;
    RUN(tac_path_facings(path, facings, TILES, &count));
    for (uint32_t i = 0; i < count; i++) note(player, facings[i]);
}

/* Returns the last of its stops. */
static tac_pos note_gait_reach(struct player *player, const struct results *own,
                               const tac_piece *piece) {
    tac_pos last = piece->at;
    for (tac_pos at = {-1, -1}; RUN(tac_set_next(tac_reach_stops(own->reach), &at)); last = at)
        note(player, tac_reach_cost(own->reach, at));
    RUN(tac_reach_path(own->reach, last, own->path));
    note_walk(player, own->path, piece->costs);
    return last;
}

static void play_gait(struct player *player, const struct results *own, const tac_piece *piece) {
    const tac_direction facing = piece->gait->facing;
    RUN(tac_threats_add(player->context, own->threats, piece));
    RUN(tac_reach_compute(player->context, own->reach, piece));
    const tac_pos last = note_gait_reach(player, own, piece);
    RUN(tac_path_straighten(own->path, piece));
    note_walk(player, own->path, piece->costs);
    note(player, RUN(tac_reach_facing_cost(own->reach, last, facing)));
    if (RUN(tac_reach_facing_path(own->reach, last, facing, own->path)) == TAC_OK && facing)
        note_facings(player, own->path);
    const tac_route_query route = {.size = sizeof route,
                                   .from = piece->at,
                                   .to = {piece->at.x / 2, piece->at.y * 2 / 3},
                                   .costs = piece->costs,
                                   .gait = piece->gait,
                                   .end_facing = facing};
    if (RUN(tac_route_find(player->context, &route, own->path)) < 0) return;
    note_walk(player, own->path, piece->costs);
    RUN(tac_path_cut_to_stop(own->path, piece));
    note_walk(player, own->path, piece->costs);
}

void play_gaits(struct player *player, const struct board *board, const struct results *own) {
    const tac_topology topology = tac_grid_topology(board->grid);
    const tac_gait tank = {sizeof tank, 0, topology == TAC_SQUARE4 ? TAC_WEST : TAC_SOUTH_WEST,
                           1,           2, 0},
                   runner = {sizeof runner, .flags = TAC_GAIT_ALTERNATES};
    tac_piece piece = {.size = sizeof piece, .no_stop = board->allies, .shape = board->shapes[0]};
    RUN(tac_threats_clear(own->threats));
    for (piece.id = 0; piece.id < 2; piece.id++) {
        piece.at = random_tile(&player->random);
        piece.budget = 8 + piece.id;
        piece.costs = piece.id ? board->linked : board->costs[0];
        piece.gait = topology == TAC_SQUARE8 && !piece.id ? &runner : &tank;
        play_gait(player, own, &piece);
    }
    note_set(player, tac_threats_zone(own->threats));

    uint8_t penalties[TILES];
    for (int i = 0; i < TILES; i++) penalties[i] = (uint8_t)(i * 7 % 11 / 4);
    if (topology % 2) piece.gait = NULL;
    RUN(tac_reach_compute_safest(player->context, own->reach, &piece, penalties, TILES, NULL));
    note(player, RUN(tac_reach_penalty(own->reach, note_gait_reach(player, own, &piece))));
}

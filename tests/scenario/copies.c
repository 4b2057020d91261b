/* The second signature's copies: a move is tried on each kind of map, and taken back. */
#include "parts.h"

void make_sandbox(struct sandbox *sandbox, const tac_grid *grid) {
    RUN(tac_terrain_create(grid, KINDS, &sandbox->terrain));
    RUN(tac_heights_create(grid, &sandbox->heights));
    RUN(tac_walls_create(grid, &sandbox->walls));
    RUN(tac_cover_create(grid, &sandbox->cover));
    RUN(tac_costs_create(grid, NULL, &sandbox->costs));
    RUN(tac_costs_create(grid, NULL, &sandbox->saved_costs));
    RUN(tac_threats_create(grid, &sandbox->threats));
    RUN(tac_field_create(grid, &sandbox->field));
    RUN(tac_goals_create(grid, &sandbox->goals));
    RUN(tac_regions_create(grid, &sandbox->regions));
}

void destroy_sandbox(const struct sandbox *sandbox) {
    tac_terrain_destroy(sandbox->terrain);
    tac_heights_destroy(sandbox->heights);
    tac_walls_destroy(sandbox->walls);
    tac_cover_destroy(sandbox->cover);
    tac_costs_destroy(sandbox->costs);
    tac_costs_destroy(sandbox->saved_costs);
    tac_threats_destroy(sandbox->threats);
    tac_field_destroy(sandbox->field);
    tac_goals_destroy(sandbox->goals);
    tac_regions_destroy(sandbox->regions);
}

static void note_inputs(struct player *player, const struct board *board) {
    const struct sandbox *box = &player->sandbox;
    const tac_direction side =
        tac_grid_topology(board->grid) > TAC_SQUARE8 ? TAC_SOUTH_EAST : TAC_EAST;
    RUN(tac_terrain_copy(box->terrain, board->terrain));
    RUN(tac_heights_copy(box->heights, board->heights));
    RUN(tac_walls_copy(box->walls, board->walls));
    RUN(tac_cover_copy(box->cover, board->cover));
    RUN(tac_goals_copy(box->goals, board->goals));
    for (int i = 0; i < 50; i++) {
        const tac_pos at = random_tile(&player->random);
        note(player, RUN(tac_terrain_get(box->terrain, at)));
        note(player, RUN(tac_heights_get(box->heights, at)));
        note(player, RUN(tac_walls_get(box->walls, at, side)));
        note(player, RUN(tac_cover_get(box->cover, at, side)));
        note(player, tac_goals_peek(box->goals, 0, at));
        note(player, RUN(tac_goals_distance(player->context, box->goals, 1, at)));
    }
}

static void note_results(struct player *player, const struct results *own, const tac_piece *piece,
                         const tac_field_query *query) {
    RUN(tac_threats_update(player->context, own->threats, piece, 1, 0, NULL, 0));
    RUN(tac_field_compute(player->context, own->field, query));
    note_set(player, tac_threats_zone(own->threats));
    for (int32_t y = 0; y < HIGH; y++)
        note(player, RUN(tac_field_direction(own->field, (tac_pos){piece->at.x, y})));
}

static void try_move(struct player *player, const struct board *board, const struct results *own,
                     const tac_costs *costs) {
    const struct sandbox *box = &player->sandbox;
    const tac_pos goal = random_tile(&player->random);
    const tac_piece piece = {.size = sizeof piece,
                             .at = {20, 20},
                             .budget = 6,
                             .costs = box->costs,
                             .shape = board->shapes[0]};
    const tac_field_query query = {.size = sizeof query,
                                   .flags = TAC_FIELD_REPAIR | TAC_FIELD_LIMITED,
                                   .costs = box->costs,
                                   .seeds = &goal,
                                   .seed_count = 1,
                                   .limit = 40};
    RUN(tac_costs_copy(box->costs, costs));
    RUN(tac_threats_clear(own->threats));
    RUN(tac_threats_add(player->context, own->threats, &piece));
    note_results(player, own, &piece, &query);

    RUN(tac_costs_copy(box->saved_costs, box->costs));
    RUN(tac_threats_copy(box->threats, own->threats));
    RUN(tac_field_copy(box->field, own->field));
    if (costs == board->costs[2])
        RUN(tac_costs_set_edge(box->costs, piece.at, TAC_SOUTH_EAST, TAC_EDGE_CLOSED));
    else RUN(tac_costs_set(box->costs, (tac_pos){21, 20}, TAC_BLOCKED));
    note_results(player, own, &piece, &query);

    RUN(tac_costs_copy(box->costs, box->saved_costs));
    RUN(tac_threats_copy(own->threats, box->threats));
    RUN(tac_field_copy(own->field, box->field));
    note(player, RUN(tac_threats_update(player->context, own->threats, &piece, 1, 0, NULL, 0)));
    note_results(player, own, &piece, &query);
}

void play_copies(struct player *player, const struct board *board, const struct results *own) {
    note_inputs(player, board);
    RUN(tac_regions_copy(player->sandbox.regions, own->regions));
    note(player, RUN(tac_regions_count(player->sandbox.regions)));
    try_move(player, board, own, board->linked);
    try_move(player, board, own, board->hilly);
    try_move(player, board, own, board->costs[2]);
}

/* The second signature's views and lines of fire. */
#include "parts.h"

void make_walls(struct board *board) {
    tac_random random = {14};
    RUN(tac_walls_create(board->grid, &board->walls));
    const bool hexes = tac_grid_topology(board->grid) > TAC_SQUARE8;
    uint8_t cells[TILES];
    for (int i = 0; i < TILES; i++) cells[i] = !tac_random_below(&random, 40);
    RUN(tac_walls_import(board->walls, hexes ? TAC_SOUTH_EAST : TAC_EAST, cells, TILES, NULL));
    for (int i = 0; i < 100; i++) {
        const tac_pos at = random_tile(&random);
        if (at.x && at.y && at.y < HIGH - 1)
            RUN(tac_walls_set(board->walls, at, hexes ? TAC_SOUTH_WEST : TAC_NORTH, 1));
    }
}

static void note_view(struct player *player, const struct results *own,
                      const tac_obstacles *obstacles, uint32_t radius, uint32_t flags) {
    tac_eye eyes[2];
    for (uint32_t i = 0; i < 2; i++) eyes[i] = (tac_eye){random_tile(&player->random), radius >> i};
    RUN(tac_view_visible(player->context, obstacles, eyes, 2, flags, own->set));
    note_set(player, own->set);
    note(player, RUN(tac_view_sees(obstacles, eyes[0], eyes[1].at, flags)));
}

static void note_fire(struct player *player, const struct board *board, const struct results *own,
                      const tac_obstacles *obstacles, const tac_shape *shape) {
    const tac_weapon weapon = {.size = sizeof weapon,
                               .shape = shape,
                               .obstacles = obstacles,
                               .cost = obstacles->walls != NULL};
    const tac_piece piece = {.size = sizeof piece,
                             .turns = obstacles->flags ? 2 : 1,
                             .at = random_tile(&player->random),
                             .budget = 3,
                             .costs = board->even,
                             .weapons = &weapon,
                             .weapon_count = 1};
    RUN(tac_threats_clear(own->threats));
    RUN(tac_threats_add(player->context, own->threats, &piece));
    note_set(player, tac_threats_zone(own->threats));
    RUN(tac_shape_area_past(player->context, shape, board->enemies, obstacles, own->set));
    note_set(player, own->set);
    RUN(tac_shape_firing_tiles_past(player->context, shape, board->control, piece.at, obstacles,
                                    own->set));
    note_set(player, own->set);
}

void play_views(struct player *player, const struct board *board, const struct results *own) {
    const bool hexes = tac_grid_topology(board->grid) > TAC_SQUARE8;
    static const uint32_t metrics[SHAPES] = {TAC_VIEW_MANHATTAN, TAC_VIEW_ROUND, TAC_VIEW_CHEBYSHEV,
                                             0};
    for (int32_t x = 0; x < WIDE; x++)
        note(player,
             RUN(tac_walls_get(board->walls, (tac_pos){x, 9}, hexes ? TAC_SOUTH_EAST : TAC_EAST)));
    for (uint32_t i = 0; i < SHAPES; i++) {
        const tac_obstacles obstacles = {.size = sizeof obstacles,
                                         .flags = i % 2 ? TAC_OBSTACLES_SEALED : 0,
                                         .opaque = board->control,
                                         .walls = i < 2 ? board->walls : NULL};
        note_view(player, own, &obstacles, 7 + 20 * i,
                  (i % 3 ? TAC_VIEW_LIT_WALLS : 0) | (hexes ? 0 : metrics[i]));
        note_fire(player, board, own, &obstacles, board->shapes[i]);
    }
    const tac_eye far_sighted = {random_tile(&player->random), 60};
    RUN(tac_sight_visible(player->context, board->sight, board->terrain, &far_sighted, 1,
                          own->set));
    note_set(player, own->set);
}

void play_lights(struct player *player, const struct board *board) {
    static const int32_t weights[] = {90, 70, 50, 30, 20, 10, -5};
    const uint32_t flags = tac_grid_topology(board->grid) > TAC_SQUARE8 ? 0 : TAC_VIEW_ROUND;
    const tac_obstacles obstacles = {
        .size = sizeof obstacles, .opaque = board->control, .walls = board->walls};
    const tac_eye eyes[] = {{random_tile(&player->random), 4}, {{1, 1}, 30}, {{3, 2}, 5}};
    int32_t cells[TILES] = {0};
    RUN(tac_view_add_influence(player->context, &obstacles, eyes, 3, flags, weights, 7, cells,
                               sizeof cells, NULL));
    for (int i = 0; i < TILES; i++) note(player, cells[i]);
}

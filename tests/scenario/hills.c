/* The second signature's heights, cover and leaning. */
#include "parts.h"

static tac_direction some_side(const struct board *board) {
    return tac_grid_topology(board->grid) > TAC_SQUARE8 ? TAC_NORTH_EAST : TAC_NORTH;
}

static void make_cover(struct board *board, const uint8_t *heights, tac_random *random) {
    const tac_obstacles by_level[] = {
        {.size = sizeof *by_level,
         .heights = board->heights,
         .tops = board->tops,
         .target_height = 1},
        {.size = sizeof *by_level, .opaque = board->allies, .walls = board->walls}};
    uint8_t levels[TILES];
    for (int i = 0; i < TILES; i++) levels[i] = heights[i] % (TAC_MAX_COVER + 1);
    RUN(tac_cover_create(board->grid, &board->cover));
    RUN(tac_cover_derive(board->cover, by_level, 2, 0));
    RUN(tac_cover_import(board->cover, some_side(board), levels, TILES, NULL));
    RUN(tac_cover_set(board->cover, random_tile(random), some_side(board), TAC_MAX_COVER));
}

void make_hills(struct board *board) {
    static const uint8_t by_kind[KINDS] = {1, 1, 2, 3, TAC_BLOCKED}, up[] = {0, 1},
                         down[] = {0, 0, 2};
    tac_random random = {27};
    uint8_t cells[TILES];
    for (int i = 0; i < TILES; i++)
        cells[i] = (uint8_t)((i % WIDE / 3 + i / WIDE / 4) % 6 + tac_random_below(&random, 2));
    RUN(tac_heights_create(board->grid, &board->heights));
    RUN(tac_heights_create(board->grid, &board->tops));
    RUN(tac_costs_create_by_kind(board->terrain, by_kind, KINDS, NULL, &board->hilly));
    RUN(tac_costs_follow_heights(board->hilly, board->heights, up, 2, down, 3));
    RUN(tac_heights_import(board->heights, cells, TILES, NULL));
    for (int i = 0; i < 40; i++) RUN(tac_heights_set(board->heights, random_tile(&random), 9));
    RUN(tac_heights_export(board->heights, cells, TILES, NULL));
    for (int i = 0; i < TILES; i++) cells[i] = (uint8_t)(cells[i] + (i % 23 ? 0 : 3));
    RUN(tac_heights_import(board->tops, cells, TILES, NULL));
    make_cover(board, cells, &random);
}

void destroy_hills(struct board *board) {
    tac_heights_destroy(board->heights);
    tac_heights_destroy(board->tops);
    tac_cover_destroy(board->cover);
    tac_costs_destroy(board->hilly);
}

static void note_shots(struct player *player, const struct board *board, const struct results *own,
                       const tac_weapon *weapon) {
    const tac_piece piece = {.size = sizeof piece,
                             .at = random_tile(&player->random),
                             .budget = 4,
                             .costs = board->hilly,
                             .weapons = weapon,
                             .weapon_count = 1};
    RUN(tac_threats_clear(own->threats));
    RUN(tac_threats_add(player->context, own->threats, &piece));
    note(player,
         RUN(tac_threats_update(player->context, own->threats, &piece, 1, 0, &piece.at, 1)));
    note_set(player, tac_threats_zone(own->threats));
    RUN(tac_weapon_firing_tiles(player->context, weapon, board->control, piece.at, own->set));
    note_set(player, own->set);
    RUN(tac_weapon_area(player->context, weapon, own->set, own->set));
    note_set(player, own->set);
}

static void note_lines(struct player *player, const struct results *own,
                       const tac_obstacles *obstacles) {
    const tac_eye eye = {random_tile(&player->random), 11};
    RUN(tac_view_visible(player->context, obstacles, &eye, 1, 0, own->set));
    note_set(player, own->set);
    tac_trace trace;
    note(player, RUN(tac_obstacles_trace(obstacles, eye.at, random_tile(&player->random), &trace)));
    note(player, trace.cause);
    note_tile(player, trace.at);
}

static void note_cover(struct player *player, const struct board *board) {
    tac_pos shooters[3];
    for (int i = 0; i < 3; i++) shooters[i] = random_tile(&player->random);
    uint8_t cells[TILES];
    RUN(tac_cover_map(board->cover, shooters, 2, cells, TILES, NULL));
    for (int i = 0; i < TILES; i++) note(player, cells[i]);
    note(player, RUN(tac_cover_against(board->cover, shooters[2], shooters, 2)));
    note(player, RUN(tac_cover_get(board->cover, shooters[2], some_side(board))));
    note(player, RUN(tac_heights_get(board->heights, shooters[2])));
}

void play_hills(struct player *player, const struct board *board, const struct results *own) {
    const bool hexes = tac_grid_topology(board->grid) > TAC_SQUARE8;
    const tac_obstacles slopes = {.size = sizeof slopes,
                                  .heights = board->heights,
                                  .eye_height = 2,
                                  .target_height = 1},
                        levels = {.size = sizeof levels,
                                  .flags = TAC_OBSTACLES_LEVEL_RULE,
                                  .opaque = board->allies,
                                  .heights = board->heights,
                                  .tops = board->tops,
                                  .eye_height = 1},
                        corners = {.size = sizeof corners,
                                   .flags = hexes ? 0 : TAC_OBSTACLES_LEAN,
                                   .opaque = board->control,
                                   .walls = board->walls};
    const tac_obstacles *const lines[] = {NULL, &slopes, &levels, &corners};
    for (int i = 0; i < 4; i++) {
        tac_weapon weapon = {
            .size = sizeof weapon, .shape = board->shapes[0], .obstacles = lines[i]};
        if (i < 2) {
            weapon.flags = TAC_WEAPON_LIMITS_ABOVE;
            weapon.heights = board->heights;
            weapon.above = 1;
            weapon.range_per = 2;
        } else {
            weapon.cover = board->cover;
            weapon.cover_limit = (uint32_t)i % 2;
        }
        note_shots(player, board, own, &weapon);
        if (lines[i]) note_lines(player, own, lines[i]);
    }
    note_cover(player, board);
}

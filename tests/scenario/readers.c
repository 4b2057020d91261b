/* The second signature's ways to read and combine maps, sets and results. */
#include "parts.h"

enum { SAMPLES = 12, SIDE = 4 };

static void note_maps(struct player *player, const struct board *board, const tac_pos *tiles) {
    uint8_t cells[TILES];
    RUN(tac_terrain_export(board->terrain, cells, TILES, NULL));
    note_bytes(player, cells, TILES);
    RUN(tac_costs_export(board->costs[1], cells, TILES, NULL));
    note_bytes(player, cells, TILES);
    for (const tac_pos *at = tiles; at < tiles + SAMPLES; at++) {
        note(player, RUN(tac_costs_get(board->costs[0], *at)));
        note(player, RUN(tac_costs_step(board->hilly, *at, (tac_pos){at->x, at->y + 1})));
        note(player, RUN(tac_goals_peek(board->goals, 1, *at)));
        note(player, RUN(tac_sight_sees(board->sight, board->terrain, (tac_eye){*at, 6},
                                        (tac_pos){at->x + 3, at->y - 2})));
    }
}

static void note_sets(struct player *player, const struct board *board, tac_set *set,
                      const tac_pos *tiles) {
    uint8_t cells[TILES];
    RUN(tac_set_export(board->control, cells, TILES, NULL));
    RUN(tac_set_import(set, cells, TILES, &(tac_strides){1, -WIDE}));
    RUN(tac_set_invert(set));
    RUN(tac_set_intersect(set, board->control));
    RUN(tac_set_subtract(set, board->allies));
    RUN(tac_set_add_all(set, tiles, SAMPLES));
    RUN(tac_set_remove(set, *tiles));
    note_set(player, set);
    note(player, RUN(tac_set_count(set)));
    note(player, RUN(tac_set_contains(set, tiles[1])));
    note(player, RUN(tac_set_equals(set, board->control)));
    RUN(tac_shape_area_from(player->context, board->shapes[1], *tiles, board->control, set));
    note_set(player, set);
    RUN(tac_shape_firing_tiles(player->context, board->shapes[1], set, *tiles, board->allies, set));
    RUN(tac_shape_area(player->context, board->shapes[0], set, board->allies, set));
    note_set(player, set);
}

static void note_field(struct player *player, const tac_field *field, const tac_pos *tiles) {
    int32_t values[SAMPLES], value = 0;
    RUN(tac_field_get_all(field, tiles, SAMPLES, values));
    for (int i = 0; i < SAMPLES; i++) {
        tac_pos steps[8];
        uint32_t count = 0;
        RUN(tac_field_get(field, (tac_pos){tiles[i].y, tiles[i].y}, &value));
        RUN(tac_field_best_steps(field, tiles[i], steps, 8, &count));
        note(player, value);
        note(player, values[i]);
        note_list(player, steps, count);
    }
}

static void note_path(struct player *player, const struct board *board, tac_path *path) {
    const tac_topology topology = tac_grid_topology(board->grid);
    const uint8_t down = topology < TAC_HEX_ODD_R ? TAC_SOUTH : TAC_SOUTH_EAST;
    uint8_t directions[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) directions[i] = down;
    const tac_pos origin = {20, 9};
    tac_pos at;
    RUN(tac_condensed_get(topology, origin, directions, SAMPLES, 7, &at));
    RUN(tac_path_expand(path, origin, directions, SAMPLES));
    tac_cursor cursor = {TAC_NO_INDEX, TAC_BACKWARD};
    note(player, RUN(tac_path_follow(path, at, &cursor, &at)));
    note_tile(player, at);
    RUN(tac_path_reverse(path));
    note(player, RUN(tac_path_clear_steps(path, board->control)));
    RUN(tac_path_cut(path, board->costs[0], 9));
    note(player, RUN(tac_path_count(path)));
    note(player, RUN(tac_path_steps(path)));
    note_tiles(player, path);
}

static void forecast_by_tile(void *user, uint32_t id, tac_pos at, tac_forecast *forecast) {
    *forecast = ((const tac_forecast *)user)[id];
    forecast->expected += at.x;
}

static void note_danger(struct player *player, tac_danger danger) {
    note(player, danger.expected);
    note(player, danger.all_hit);
    note(player, danger.struck_back);
    note(player, danger.summed * SIDE + danger.reaching);
}

static void note_threats(struct player *player, const tac_threats *threats, const tac_pos *tiles) {
    tac_forecast forecasts[SIDE] = {{900, 12, 40, 0}, {INT64_MAX - 99, 3, 0, 0}, {5, 5, 5, 1}};
    tac_danger dangers[SAMPLES];
    uint8_t safe[SAMPLES];
    uint32_t ids[SIDE], count = 0;
    RUN(tac_threats_list(threats, ids, SIDE, &count));
    for (uint32_t i = 0; i < count; i++) note(player, ids[i]);
    RUN(tac_threats_safe_all(threats, tiles, SAMPLES, safe));
    note_bytes(player, safe, SAMPLES);
    RUN(tac_threats_danger_all(threats, tiles, SAMPLES, forecasts, SIDE, dangers));
    for (int i = 0; i < SAMPLES; i++) {
        note_danger(player, dangers[i]);
        RUN(tac_threats_danger(threats, tiles[i], forecast_by_tile, forecasts, dangers));
        note_danger(player, *dangers);
        note(player, RUN(tac_threats_safe(threats, tiles[i])));
        RUN(tac_threats_reaches(threats, tiles[i], ids, SIDE, &count));
        for (uint32_t k = 0; k < count; k++) note(player, ids[k]);
    }
}

static void note_danger_maps(struct player *player, const tac_threats *threats) {
    int64_t sums[TILES];
    uint8_t bytes[TILES];
    RUN(tac_threats_danger_map(threats, (const int64_t[]){INT64_MAX / 2, -7, 1, 30}, SIDE, sums,
                               sizeof sums, NULL));
    RUN(tac_threats_danger_map8(threats, (const uint8_t[]){200, 100, 1, 30}, SIDE, bytes, TILES,
                                NULL));
    for (int i = 0; i < TILES; i++) note(player, sums[i] ^ bytes[i]);
}

void play_readers(struct player *player, const struct board *board, const struct results *own) {
    tac_pos tiles[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) tiles[i] = random_tile(&player->random);
    note_maps(player, board, tiles);
    note_sets(player, board, own->set, tiles);
    note_field(player, board->goal_field, tiles);
    note_path(player, board, own->path);

    tac_piece piece = {
        .size = sizeof piece, .budget = 14, .costs = board->costs[0], .shape = board->shapes[1]};
    RUN(tac_threats_clear(own->threats));
    for (uint32_t i = 0; i < SIDE; i++) {
        piece.id = SIDE - 1 - i;
        piece.at = tiles[i];
        RUN(tac_threats_add(player->context, own->threats, &piece));
    }
    RUN(tac_threats_replace_area(player->context, own->threats, 3, own->set));
    note_threats(player, own->threats, tiles);
    note_danger_maps(player, own->threats);
    int32_t costs[TILES];
    RUN(tac_reach_compute(player->context, own->reach, &piece));
    RUN(tac_reach_export(own->reach, costs, sizeof costs, NULL));
    note_cells(player, costs);
}

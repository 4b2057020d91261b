/* Worked cases and refusals of grids that wrap. */
#include "unit.h"

enum { TORUS = TAC_GRID_WRAPS_X | TAC_GRID_WRAPS_Y };

static tac_status try_grid(int32_t width, int32_t height, tac_topology topology, uint32_t flags) {
    tac_grid *grid = NULL;
    const tac_status status =
        tac_grid_create(width, height, topology,
                        &(tac_grid_options){sizeof(tac_grid_options), .flags = flags}, &grid);
    tac_grid_destroy(grid);
    return status;
}

static int32_t route_between(const struct table *table, tac_pos from, tac_pos to) {
    const tac_route_query query = {sizeof query, .from = from, .to = to, .costs = table->costs};
    return tac_route_find(table->context, &query, table->path);
}

Test(wrapping, a_side_that_cannot_wrap_is_refused) {
    OK(try_grid(4, 1, TAC_SQUARE4, TAC_GRID_WRAPS_X));
    EQ(try_grid(3, 9, TAC_SQUARE4, TAC_GRID_WRAPS_X), TAC_ERR_WRAP);
    EQ(try_grid(9, 3, TAC_SQUARE8, TORUS), TAC_ERR_WRAP);
    EQ(try_grid(9, 8, TAC_HEX_ODD_Q, TAC_GRID_WRAPS_X), TAC_ERR_WRAP);
    OK(try_grid(8, 9, TAC_HEX_EVEN_Q, TORUS));
    EQ(try_grid(8, 9, TAC_HEX_ODD_R, TAC_GRID_WRAPS_Y), TAC_ERR_WRAP);
    OK(try_grid(9, 8, TAC_HEX_EVEN_R, TORUS));
}

Test(wrapping, what_makes_no_sense_on_a_round_grid_is_refused) {
    struct table round, flat;
    table_open_round(&round, 6, 20, TAC_SQUARE4, TAC_GRID_WRAPS_X);
    table_open(&flat, 6, 20, TAC_SQUARE4, NULL);
    round.piece.width = 6;
    EQ(tac_reach_compute(round.context, round.reach, &round.piece), TAC_ERR_WRAP);
    round.piece.width = 5;
    round.piece.height = 16;
    table_move(&round);
    EQ(tac_set_union(round.set, flat.set), TAC_ERR_GRID_MISMATCH);
    EQ(tac_reach_path(round.reach, round.piece.at, flat.path), TAC_ERR_GRID_MISMATCH);
    EQ(tac_set_add(round.set, (tac_pos){-9, 20}), TAC_ERR_OUTSIDE);
    tac_scouts *scouts = NULL;
    EQ(tac_scouts_create(round.grid, NULL, &scouts), TAC_ERR_UNSUPPORTED);
    tac_shape *shape = NULL;
    EQ(tac_shape_create_by_offsets(round.grid, &(tac_pos){TAC_MAX_SIDE + 1, 0}, 1, 0, &shape),
       TAC_ERR_LIMIT);
    table_close(&round);
    table_close(&flat);
}

Test(wrapping, a_route_goes_the_short_way_round_and_is_saved_as_its_tiles) {
    struct table round, flat;
    table_open_round(&round, 10, 3, TAC_SQUARE4, TAC_GRID_WRAPS_X);
    table_open(&flat, 10, 3, TAC_SQUARE4, NULL);
    EQ(route_between(&round, (tac_pos){8, 1}, (tac_pos){1, 1}), 3);
    uint8_t bytes[64];
    uint32_t count;
    tac_pos tiles[4];
    OK(tac_path_condense(round.path, tiles, bytes, sizeof bytes, &count));
    TRUE(count == 3 && !memcmp(bytes, (const uint8_t[]){TAC_EAST, TAC_EAST, TAC_EAST}, 3));
    OK(tac_path_save(round.path, bytes, sizeof bytes, &count));
    OK(tac_path_load(flat.path, bytes, count));
    OK(tac_path_list(flat.path, tiles, 4, &count));
    TRUE(!memcmp(tiles, (const tac_pos[]){{8, 1}, {9, 1}, {0, 1}, {1, 1}}, sizeof tiles));

    /* A path that was saved without wrapping has its tiles brought within the grid. */
    OK(tac_path_assign(flat.path, (const tac_pos[]){{9, 0}, {10, 0}}, 2));
    OK(tac_path_save(flat.path, bytes, sizeof bytes, &count));
    OK(tac_path_load(round.path, bytes, count));
    EQ(tac_path_cost(round.path, round.costs), 1);
    OK(tac_path_assign_with_jumps(flat.path, (const tac_pos[]){{0, 0}, {10, 0}}, 2));
    OK(tac_path_save(flat.path, bytes, sizeof bytes, &count));
    EQ(tac_path_load(round.path, bytes, count), TAC_ERR_GRID_MISMATCH);
    table_close(&round);
    table_close(&flat);
}

Test(wrapping, a_minimum_range_never_strikes_a_near_tile_the_long_way_round) {
    struct table table;
    table_open_round(&table, 8, 1, TAC_SQUARE4, TAC_GRID_WRAPS_X);
    tac_shape *shape = NULL;
    OK(tac_shape_create(table.grid, &(tac_range){3, 7}, 1, TAC_SHAPE_OMIT_OWN_TILES, &shape));
    OK(tac_shape_area_from(table.context, shape, (tac_pos){0, 0}, NULL, table.set));
    for (int32_t x = 0; x < 8; x++)
        EQ(tac_set_contains(table.set, (tac_pos){x, 0}), x >= 3 && x <= 5);
    tac_shape_destroy(shape);
    table_close(&table);
}

static int32_t methods_in_the_middle(uint32_t flags, int query) {
    struct table table;
    table_open_round(&table, 96, 96, TAC_SQUARE8, flags);
    const tac_pos middle = table.piece.at = (tac_pos){48, 48};
    for (int32_t y = 40; y < 56; y++) OK(tac_costs_set(table.costs, (tac_pos){50, y}, TAC_BLOCKED));
    table.piece.budget = query == 1 ? 30 : 5;
    const tac_obstacles obstacles = {sizeof obstacles, .opaque = table.set};
    if (query < 2) table_move(&table);
    if (query == 2) OK(tac_threats_add(table.context, table.threats, &table.piece));
    if (query == 3) EQ(route_between(&table, middle, (tac_pos){60, 48}), 18);
    if (query == 4) OK(table_field(&table, middle, 0));
    if (query == 5)
        OK(tac_view_visible(table.context, &obstacles, &(tac_eye){middle, 9}, 1, 0, table.set));
    const int32_t methods = tac_context_take_methods(table.context);
    table_close(&table);
    return methods;
}

Test(wrapping, a_query_far_from_a_seam_takes_the_methods_of_a_flat_grid) {
    for (int query = 0; query < 6; query++) {
        TRUE(methods_in_the_middle(0, query));
        EQ(methods_in_the_middle(TORUS, query), methods_in_the_middle(0, query));
    }
}

/* Unrolled, it is longer than any grid. */
Test(wrapping, the_longest_side_wraps) {
    struct table table;
    table_open_round(&table, TAC_MAX_SIDE, 4, TAC_SQUARE8, TORUS);
    const tac_pos last = {TAC_MAX_SIDE - 1, 1};
    OK(tac_set_add_all(table.set, (const tac_pos[]){last, {0, 1}}, 2));
    OK(tac_set_dilate(table.context, table.set, 3000));
    EQ(tac_set_count(table.set), 4 * 6002);
    tac_shape *shape = NULL;
    OK(tac_shape_create(table.grid, &(tac_range){4000, UINT32_MAX}, 1, TAC_SHAPE_OMIT_OWN_TILES,
                        &shape));
    OK(tac_shape_area_from(table.context, shape, last, NULL, table.set));
    EQ(tac_set_count(table.set), 4 * 193);
    const tac_obstacles obstacles = {sizeof obstacles, .opaque = table.set};
    OK(tac_view_visible(table.context, &obstacles, &(tac_eye){last, UINT32_MAX}, 1, 0, table.set));
    EQ(tac_set_count(table.set), 4 * 8001);
    const tac_route_query march = {sizeof march, .to = {5000, 2}, .piece = &table.piece};
    EQ(tac_route_find(table.context, &march, table.path), 3192 % 5);
    EQ(tac_path_steps(table.path), 3192);
    EQ(route_between(&table, (tac_pos){100, 0}, (tac_pos){5000, 3}), 3292);
    tac_shape_destroy(shape);
    table_close(&table);
}

Test(wrapping, centred_and_far_coordinates_name_a_tile_of_the_grid) {
    struct table table;
    table_open_round(&table, 10, 6, TAC_SQUARE4, TAC_GRID_WRAPS_X | TAC_GRID_WRAPS_Y);
    tac_pos at;
    OK(tac_grid_from_centred(table.grid, (tac_pos){7, -4}, &at));
    TRUE(at.x == 2 && at.y == 5);
    OK(tac_grid_to_centred(table.grid, (tac_pos){12, -1}, &at));
    TRUE(at.x == -3 && at.y == 2);
    for (int32_t x = -30; x <= 30; x++) {
        OK(tac_grid_tile(table.grid, (tac_pos){x, 0}, &at));
        EQ(at.x, (x + 30) % 10);
    }
    table_close(&table);
}

Test(wrapping, a_range_that_grows_downhill_never_strikes_the_long_way_round) {
    for (int upright = 0; upright < 2; upright++) {
        struct table table;
        table_open_round(&table, upright ? 20 : 8, upright ? 8 : 20, TAC_SQUARE4,
                         upright ? TAC_GRID_WRAPS_Y : TAC_GRID_WRAPS_X);
        tac_heights *heights = NULL;
        tac_shape *shape = NULL;
        OK(tac_heights_create(table.grid, &heights));
        OK(tac_heights_set(heights, (tac_pos){0, 0}, 1));
        OK(tac_shape_create(table.grid, &(tac_range){4, 4}, 1, TAC_SHAPE_OMIT_OWN_TILES, &shape));
        OK(tac_set_add(table.set, (tac_pos){0, 0}));
        const tac_weapon bow = {sizeof bow, .shape = shape, .heights = heights, .range_per = 1};
        OK(tac_weapon_area(table.context, &bow, table.set, table.set));
        for (int32_t away = 3; away <= 5; away++)
            EQ(tac_set_contains(table.set, (tac_pos){upright ? 0 : away, upright ? away : 0}),
               away == 4);
        tac_shape_destroy(shape);
        tac_heights_destroy(heights);
        table_close(&table);
    }
}

Test(wrapping, a_tree_past_the_seam_hides_what_is_behind_it) {
    struct table table;
    table_open_round(&table, 40, 1, TAC_SQUARE4, TAC_GRID_WRAPS_X);
    tac_heights *ground = NULL, *tops = NULL;
    OK(tac_heights_create(table.grid, &ground));
    OK(tac_heights_create(table.grid, &tops));
    OK(tac_heights_set(tops, (tac_pos){38, 0}, 5));
    const tac_obstacles wood = {sizeof wood, .heights = ground, .tops = tops};
    OK(tac_view_visible(table.context, &wood, &(tac_eye){{0, 0}, 5}, 1, 0, table.set));
    EQ(tac_set_count(table.set), 8);
    tac_heights_destroy(ground);
    tac_heights_destroy(tops);
    table_close(&table);
}

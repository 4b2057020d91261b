/* Worked cases of coordinates, steps, reach, fields and routes. */
#include "pictures.h"

Test(hexes, convert_either_side_of_zero) {
    static const struct {
        tac_topology topology;
        tac_pos at;
        tac_axial axial;
    } cases[] = {{TAC_HEX_ODD_Q, {3, 2}, {3, 1}},    {TAC_HEX_EVEN_Q, {3, 2}, {3, 0}},
                 {TAC_HEX_ODD_R, {2, 3}, {1, 3}},    {TAC_HEX_EVEN_R, {2, 3}, {0, 3}},
                 {TAC_HEX_ODD_Q, {-3, 2}, {-3, 4}},  {TAC_HEX_EVEN_Q, {-3, 2}, {-3, 3}},
                 {TAC_HEX_ODD_R, {-2, -1}, {-1, -1}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        tac_axial axial;
        tac_cube cube;
        tac_pos back;
        OK(tac_hex_to_axial(cases[i].topology, cases[i].at, &axial));
        TRUE(axial.q == cases[i].axial.q && axial.r == cases[i].axial.r);
        OK(tac_hex_to_cube(cases[i].topology, cases[i].at, &cube));
        TRUE(cube.x == axial.q && cube.y == -axial.q - axial.r && cube.z == axial.r);
        OK(tac_hex_from_cube(cases[i].topology, cube, &back));
        TRUE(ref_same(back, cases[i].at));
    }
}

Test(steps, lead_to_the_neighbours_of_each_topology) {
    static const char *const reached[] = {".1./101/.1.", "111/101/111", ".1./101/111",
                                          "111/101/.1.", ".11/101/.11", "11./101/11."};
    for (tac_topology topology = 0; topology < COUNT_OF(reached); topology++) {
        struct table table;
        table_draw(&table, topology, NULL, "111/111/111");
        table.piece.at = (tac_pos){1, 1};
        table.piece.budget = 1;
        SHOWS(reach_picture(&table), reached[topology]);
        table_close(&table);
    }
}

Test(steps, pay_for_the_tile_entered_and_may_leave_a_blocked_start) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "#20301");
    SHOWS(reach_picture(&table), "02255.");
    table.piece.at = (tac_pos){6, 0};
    SHOWS(reach_picture(&table), "......");
    table_close(&table);
}

Test(steps, by_pair_depend_on_both_ends) {
    static const uint8_t low_and_high[] = {1, 3, TAC_BLOCKED, 2};
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "11111");
    tac_terrain *terrain;
    tac_costs *costs;
    OK(tac_terrain_create(table.grid, 2, &terrain));
    OK(tac_terrain_import(terrain, (const uint8_t[]){0, 0, 1, 1, 0}, 5, NULL));
    OK(tac_costs_create_by_pair(terrain, low_and_high, 4, NULL, &costs));
    table.piece.costs = costs;
    table.piece.budget = 9;
    SHOWS(reach_picture(&table), "0146.");
    tac_costs_destroy(costs);
    tac_terrain_destroy(terrain);
    table_close(&table);
}

/* The first diagonal has one open side, and the second has none. A piece closes no side. */
Test(steps, take_their_factor_and_heed_the_corner_rule) {
    static const char *const reached[] = {"0../23./..6", "0../23./...", "0../24./..."};
    for (uint32_t corners = TAC_CORNERS_ANY; corners <= TAC_CORNERS_BOTH_OPEN; corners++) {
        struct table table;
        table_draw(&table, TAC_SQUARE8,
                   &(tac_costs_options){sizeof(tac_costs_options), 0, 2, 3, corners},
                   "1##/11#/##1");
        table.piece.budget = 9;
        SHOWS(reach_picture(&table), reached[corners]);
        table.piece.blocked = draw_set(table.set, ".../x../...");
        EQ(reach_picture(&table)[5], corners == TAC_CORNERS_BOTH_OPEN ? '.' : '3');
        table_close(&table);
    }
}

Test(reach, heeds_each_mask_but_not_under_the_start) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "11111");
    const tac_set *mask = draw_set(table.set, "x.x..");
    table.piece.blocked = mask;
    SHOWS(reach_picture(&table), "01...");
    table.piece.blocked = NULL;
    table.piece.halts = mask;
    SHOWS(reach_picture(&table), "012..");
    table.piece.halts = NULL;
    table.piece.no_stop = mask;
    SHOWS(reach_picture(&table), "01234");
    SHOWS(set_picture(&table, tac_reach_stops(table.reach)), "xx.xx");
    table.piece.starts = mask;
    SHOWS(reach_picture(&table), "01012");
    table_close(&table);
}

Test(reach, of_a_footprint_pays_the_dearest_tile_and_is_given_by_anchors) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "111111/11311#");
    table.piece.width = table.piece.height = 2;
    table.piece.budget = 9;
    SHOWS(reach_picture(&table), "0367../......");
    table.piece.no_stop = draw_set(table.set, "....../.x.x..");
    table_move(&table);
    SHOWS(set_picture(&table, tac_reach_stops(table.reach)), "xx..../......");
    table.piece.at = (tac_pos){0, 1};
    SHOWS(reach_picture(&table), "....../......");
    table_close(&table);
}

Test(reach, breaks_ties_by_cost_then_row_then_column) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "111/111");
    table_move(&table);
    OK(tac_reach_path(table.reach, (tac_pos){2, 1}, table.path));
    TRUE(has_tiles(table.path, TILES({0, 0}, {1, 0}, {2, 0}, {2, 1})));
    table_close(&table);
}

static const char *field_of(const struct table *table, tac_field_query query) {
    query.size = sizeof query;
    query.costs = table->costs;
    OK(tac_field_compute(table->context, table->field, &query));
    return field_picture(table, table->field);
}

Test(fields, toward_goals_and_from_sources_pay_for_different_tiles) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "152");
    tac_field_query query = {.seed_set = draw_set(table.set, "x..")};
    SHOWS(field_of(&table, query), "016");
    query.flags = TAC_FIELD_FROM_SOURCES;
    SHOWS(field_of(&table, query), "057");
    query.flags |= TAC_FIELD_LIMITED;
    query.limit = 5;
    SHOWS(field_of(&table, query), "05.");
    table_close(&table);
}

Test(fields, keep_a_blocked_seed_which_only_a_source_can_leave) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "11#1");
    tac_field_query query = {.seeds = (const tac_pos[]){{0, 0}, {2, 0}, {9, 9}},
                             .seed_values = (const int32_t[]){2, 7, 0},
                             .seed_count = 3};
    SHOWS(field_of(&table, query), "237.");
    query.flags = TAC_FIELD_FROM_SOURCES;
    SHOWS(field_of(&table, query), "2378");
    table_close(&table);
}

Test(fields, list_every_best_step) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "112/111");
    OK(table_field(&table, (tac_pos){0, 0}, 0));
    tac_pos best[8];
    uint32_t count;
    OK(tac_field_best_steps(table.field, (tac_pos){1, 1}, best, 8, &count));
    TRUE(count == 2 && ref_same(best[0], (tac_pos){1, 0}) && ref_same(best[1], (tac_pos){0, 1}));
    OK(tac_field_best_steps(table.field, (tac_pos){2, 1}, best, 8, &count));
    TRUE(count == 1 && ref_same(best[0], (tac_pos){1, 1}));
    table_close(&table);
}

Test(goals, are_free_to_enter_even_when_blocked) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "#231#1");
    tac_goals *goals;
    const tac_field *field;
    OK(tac_goals_create(table.grid, &goals));
    EQ(tac_goals_add_kind(goals, table.costs), 0);
    EQ(tac_goals_distance(table.context, goals, 0, (tac_pos){1, 0}), TAC_UNREACHABLE);
    OK(tac_goals_assign(goals, draw_set(table.set, "x.....")));
    EQ(tac_goals_peek(goals, 0, (tac_pos){1, 0}), TAC_ERR_STALE);
    OK(tac_goals_field(table.context, goals, 0, &field));
    SHOWS(field_picture(&table, field), "0025..");
    tac_goals_destroy(goals);
    table_close(&table);
}

Test(routes, go_round_what_is_dear_and_end_within_range) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "191#/1111");
    tac_route_query query = {sizeof query, .to = {2, 0}, .costs = table.costs};
    EQ(tac_route_find(table.context, &query, table.path), 4);
    TRUE(has_tiles(table.path, TILES({0, 0}, {0, 1}, {1, 1}, {2, 1}, {2, 0})));
    query.blocked = draw_set(table.set, "x.../.x..");
    EQ(tac_route_find(table.context, &query, table.path), 10);
    query.to = (tac_pos){3, 0};
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_NO_PATH);
    query.range = 2;
    EQ(tac_route_find(table.context, &query, table.path), 9);
    table_close(&table);
}

/* Worked cases of strike areas, threats, danger, lines and sight. */
#include "pictures.h"

static const char *area_of(struct table *table, const char *stops, const tac_range *ranges,
                           uint32_t count, uint32_t flags) {
    tac_shape *shape;
    OK(tac_shape_create(table->grid, ranges, count, flags, &shape));
    OK(tac_shape_area(table->context, shape, draw_set(table->set, stops), NULL, table->set));
    tac_shape_destroy(shape);
    return set_picture(table, table->set);
}

Test(areas, hold_all_within_range_of_any_stop) {
    struct table table;
    table_open(&table, 5, 5, TAC_SQUARE4, NULL);
    SHOWS(area_of(&table, "...../.xx../.xxx./..x../.....", &(tac_range){1, 2}, 1, 0),
          "xxxx./xxxxx/xxxxx/xxxxx/.xxx.");
    SHOWS(area_of(&table, "x..../...../...../...../.....", &(tac_range){2, 2}, 1,
                  TAC_SHAPE_CHEBYSHEV),
          "x.x../..x../xxx../...../.....");
    table_close(&table);
}

Test(areas, count_their_stops_unless_told_not_to_or_the_list_is_empty) {
    static const tac_range two_ranges[] = {{2, 2}, {4, 9}}, no_tile = {3, 1};
    struct table table;
    table_open(&table, 6, 1, TAC_SQUARE4, NULL);
    SHOWS(area_of(&table, "x.....", two_ranges, 2, 0), "x.x.xx");
    SHOWS(area_of(&table, "x.....", two_ranges, 2, TAC_SHAPE_OMIT_OWN_TILES), "..x.xx");
    SHOWS(area_of(&table, "x.....", &no_tile, 1, 0), "x.....");
    SHOWS(area_of(&table, "x.....", NULL, 0, 0), "......");
    table_close(&table);
}

Test(areas, by_offsets_and_their_firing_tiles_are_mirror_images) {
    struct table table;
    table_open(&table, 5, 3, TAC_SQUARE4, NULL);
    tac_shape *knight;
    OK(tac_shape_create_by_offsets(table.grid, &(tac_pos){2, 1}, 1, TAC_SHAPE_OMIT_OWN_TILES,
                                   &knight));
    OK(tac_shape_area_from(table.context, knight, (tac_pos){2, 1}, NULL, table.set));
    SHOWS(set_picture(&table, table.set), "...../...../....x");
    draw_set(table.set, "xxxxx/xxxxx/xxxxx");
    OK(tac_shape_firing_tiles(table.context, knight, table.set, (tac_pos){2, 1}, NULL, table.set));
    SHOWS(set_picture(&table, table.set), "x..../...../.....");
    tac_shape_destroy(knight);
    table_close(&table);
}

/* Of the two lines to (2, 1), the one through (1, 1) is clear. */
Test(areas, need_one_clear_line_of_fire) {
    struct table table;
    table_open(&table, 3, 2, TAC_SQUARE8, NULL);
    draw_set(table.set, ".x./...");
    OK(tac_shape_area_from(table.context, table.shape, (tac_pos){0, 0}, table.set, table.set));
    SHOWS(set_picture(&table, table.set), "xx./xxx");
    table_close(&table);
}

static const char *threat_of(const struct table *table) {
    OK(tac_threats_clear(table->threats));
    OK(tac_threats_add(table->context, table->threats, &table->piece));
    return set_picture(table, tac_threats_zone(table->threats));
}

Test(threats, strike_across_terrain_from_the_tiles_that_each_weapon_allows) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "111#111");
    SHOWS(threat_of(&table), "xxxxx..");
    tac_weapon weapon = {sizeof weapon, TAC_WEAPON_FROM_START, .shape = table.shape};
    table.piece.shape = NULL;
    table.piece.weapons = &weapon;
    table.piece.weapon_count = 1;
    SHOWS(threat_of(&table), "xxx....");
    weapon.flags = 0;
    weapon.from = draw_set(table.set, ".x....x");
    SHOWS(threat_of(&table), "xxxx...");
    table_close(&table);
}

Test(threats, need_the_cost_of_a_weapon_to_be_left) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "1111111111");
    tac_weapon weapon = {sizeof weapon, .shape = table.shape, .cost = 2};
    table.piece = (tac_piece){sizeof(tac_piece), .budget = 3, .costs = table.costs,
                              .weapons = &weapon, .weapon_count = 1};
    SHOWS(threat_of(&table), "xxxx......");
    table.piece.turns = 2;
    SHOWS(threat_of(&table), "xxxxxxx...");
    table.piece.later_budget = 1;
    SHOWS(threat_of(&table), "xxxx......");
    table.piece.turns = 1;
    table_edge(&table, (tac_pos){0, 0}, (tac_pos){1, 0}, TAC_EDGE_ADD | TAC_EDGE_DRAINS);
    SHOWS(threat_of(&table), "xxx.......");
    weapon.cost = 4;
    SHOWS(threat_of(&table), "..........");
    weapon.reserved = 1;
    EQ(tac_threats_replace(table.context, table.threats, &table.piece), TAC_ERR_UNKNOWN_OPTION);
    table_close(&table);
}

Test(danger, sums_in_order_with_saturation_and_a_healer_is_still_a_threat) {
    static const tac_forecast forecasts[] = {
        {INT64_MAX, 4, -1, 0}, {5, 6, -2, 0}, {-5, 0, 0, 0}, {900, 900, 900, 1}};
    static const char *const areas[] = {"x..", "x..", "x..", "xx."};
    struct table table;
    table_open(&table, 3, 1, TAC_SQUARE4, NULL);
    for (uint32_t i = 0; i < 4; i++)
        OK(tac_threats_add_area(table.context, table.threats, 40 - i,
                                draw_set(table.set, areas[i])));
    tac_danger at[2];
    OK(tac_threats_danger_all(table.threats, TILES({0, 0}, {1, 0}), forecasts, 4, at));
    TRUE(at[0].expected == INT64_MAX - 5 && at[0].all_hit == 10 && at[0].struck_back == -3);
    TRUE(at[0].summed == 3 && at[0].reaching == 4);
    TRUE(at[1].expected == 0 && at[1].summed == 0 && at[1].reaching == 1);
    for (int32_t x = 0; x < 4; x++) EQ(tac_threats_safe(table.threats, (tac_pos){x, 0}), x > 1);

    uint32_t ids[4], count;
    OK(tac_threats_remove(table.context, table.threats, 39));
    OK(tac_threats_reaches(table.threats, (tac_pos){0, 0}, ids, 4, &count));
    TRUE(count == 3 && ids[0] == 40 && ids[1] == 38 && ids[2] == 37);
    table_close(&table);
}

Test(lines, round_their_halves_up_or_down) {
    static const int32_t rows[2][5] = {{0, 1, 1, 2, 2}, {0, 0, 1, 1, 2}};
    for (int32_t halves = TAC_LINE_HALVES_UP; halves <= TAC_LINE_HALVES_DOWN; halves++) {
        tac_pos tiles[5];
        uint32_t count;
        OK(tac_line(TAC_SQUARE4, (tac_pos){0, 0}, (tac_pos){4, 2}, halves, tiles, 5, &count));
        EQ(count, 5);
        for (int32_t x = 0; x < 5; x++) TRUE(ref_same(tiles[x], (tac_pos){x, rows[halves][x]}));
    }
}

enum { OPEN, WOOD, FOG, ROCK, HILL, KINDS };

static const char *seen_along(const uint8_t kinds[7], uint32_t eye_sight) {
    static const tac_sight_rule rules[KINDS] = {[OPEN] = {TAC_SIGHT_SUBTRACTS, 1, 0},
                                                [WOOD] = {TAC_SIGHT_SUBTRACTS, 3, 0},
                                                [FOG] = {TAC_SIGHT_HALVES, 0, 0},
                                                [ROCK] = {TAC_SIGHT_ENDS, 0, 0},
                                                [HILL] = {TAC_SIGHT_SUBTRACTS, 1, 2}};
    struct table table;
    table_open(&table, 7, 1, TAC_SQUARE4, NULL);
    tac_terrain *terrain;
    tac_sight *sight;
    OK(tac_terrain_create(table.grid, KINDS, &terrain));
    OK(tac_terrain_import(terrain, kinds, 7, NULL));
    OK(tac_sight_create(table.grid, rules, KINDS, NULL, &sight));
    OK(tac_sight_visible(table.context, sight, terrain, &(tac_eye){{0, 0}, eye_sight}, 1,
                         table.set));
    const char *picture = set_picture(&table, table.set);
    tac_sight_destroy(sight);
    tac_terrain_destroy(terrain);
    table_close(&table);
    return picture;
}

Test(sight, is_spent_on_the_tiles_between_in_order) {
    SHOWS(seen_along((const uint8_t[7]){OPEN}, 0), "xx.....");
    SHOWS(seen_along((const uint8_t[7]){OPEN}, 3), "xxxx...");
    SHOWS(seen_along((const uint8_t[7]){HILL}, 3), "xxxxxx.");
    SHOWS(seen_along((const uint8_t[7]){OPEN, OPEN, ROCK}, 9), "xxx....");
    SHOWS(seen_along((const uint8_t[7]){OPEN, WOOD, FOG}, 7), "xxxxx..");
    SHOWS(seen_along((const uint8_t[7]){OPEN, FOG, WOOD}, 7), "xxx....");
}

Test(threats, keep_the_metric_of_each_weapon) {
    struct table table;
    table_open(&table, 15, 15, TAC_SQUARE4, NULL);
    tac_shape *square = NULL;
    OK(tac_shape_create(table.grid, &(tac_range){1, 1}, 1, TAC_SHAPE_CHEBYSHEV, &square));
    table.piece.weapons = &(tac_weapon){sizeof(tac_weapon), .shape = square};
    table.piece.weapon_count = 1;
    table.piece.at = (tac_pos){7, 7};
    table.piece.budget = 1;
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    /* The square adds nothing to the diamond of radius 3. */
    EQ(tac_set_count(tac_threats_zone(table.threats)), 25);
    tac_shape_destroy(square);
    table_close(&table);
}

/* Worked cases and refusals of facing and of alternating diagonals. */
#include "pictures.h"

static const tac_gait FIVE_TEN_FIVE = {sizeof(tac_gait), .flags = TAC_GAIT_ALTERNATES};

static const char *facings_of(const tac_path *path) {
    static char text[MOST_EXPECTED + 1];
    uint8_t facings[MOST_EXPECTED];
    uint32_t count = 0;
    OK(tac_path_facings(path, facings, MOST_EXPECTED, &count));
    memset(text, 0, sizeof text);
    for (uint32_t i = 0; i < count; i++) text[i] = (char)('0' + facings[i]);
    return text;
}

static tac_route_query route_of(const struct table *table, tac_pos to, const tac_gait *gait) {
    return (tac_route_query){sizeof(tac_route_query), .from = table->piece.at, .to = to,
                             .costs = table->costs, .gait = gait};
}

Test(facing, a_small_turn_cost_gives_the_route_with_the_fewest_bends) {
    struct table table;
    table_open(&table, 4, 4, TAC_SQUARE4, NULL);
    const tac_gait gait = {sizeof gait, .turn_cost = 1};
    tac_route_query query = route_of(&table, (tac_pos){3, 3}, &gait);
    EQ(tac_route_find(table.context, &query, table.path), 7);
    query.end_facing = TAC_EAST;
    EQ(tac_route_find(table.context, &query, table.path), 7);
    SHOWS(facings_of(table.path), "5553333");
    query.end_facing = TAC_WEST;
    EQ(tac_route_find(table.context, &query, table.path), 8);
    SHOWS(facings_of(table.path), "3335557");
    EQ(tac_path_cost(table.path, table.costs), 8);
    table_close(&table);
}

Test(facing, reversing_keeps_the_facing_and_takes_no_factor) {
    struct table table;
    table_draw(&table, TAC_SQUARE8, &(tac_costs_options){sizeof(tac_costs_options), 0, 2, 3, 0},
               "11111");
    const tac_gait gait = {sizeof gait, .facing = TAC_EAST, .turn_cost = 5, .reverse_cost = 1};
    table.piece = (tac_piece){sizeof table.piece, .budget = 8, .at = {3, 0}, .costs = table.costs,
                              .gait = &gait};
    SHOWS(reach_picture(&table), ".6302");
    EQ(tac_reach_facing_cost(table.reach, (tac_pos){2, 0}, TAC_SOUTH_EAST), 8);
    EQ(tac_reach_facing_cost(table.reach, (tac_pos){2, 0}, TAC_SOUTH), TAC_UNREACHABLE);
    OK(tac_reach_facing_path(table.reach, (tac_pos){2, 0}, TAC_SOUTH_EAST, table.path));
    SHOWS(facings_of(table.path), "34");
    EQ(tac_reach_facing_path(table.reach, (tac_pos){2, 0}, TAC_SOUTH, table.path), TAC_ERR_NO_PATH);
    table_close(&table);
}

Test(facing, a_piece_cannot_turn_once_it_is_halted) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "111");
    table.piece.gait = &(tac_gait){sizeof(tac_gait), .facing = TAC_NORTH, .turn_cost = 1};
    table.piece.halts = draw_set(table.set, "xx.");
    SHOWS(reach_picture(&table), "02.");
    EQ(tac_reach_facing_cost(table.reach, (tac_pos){0, 0}, TAC_SOUTH), 2);
    EQ(tac_reach_facing_cost(table.reach, (tac_pos){1, 0}, TAC_SOUTH), TAC_UNREACHABLE);
    table_close(&table);
}

Test(facing, a_loaded_path_gets_its_facings_back_from_the_piece) {
    struct table table;
    table_open(&table, 3, 2, TAC_SQUARE4, NULL);
    table.piece.gait = &(tac_gait){sizeof(tac_gait), .facing = TAC_SOUTH, .turn_cost = 2};
    table_move(&table);
    OK(tac_reach_path(table.reach, (tac_pos){2, 1}, table.path));
    uint8_t bytes[64];
    uint32_t size = 0;
    OK(tac_path_save(table.path, bytes, sizeof bytes, &size));
    OK(tac_path_load(table.path, bytes, size));
    EQ(tac_path_facings(table.path, bytes, sizeof bytes, &size), TAC_ERR_EMPTY);
    OK(tac_path_cut_to_stop(table.path, &table.piece));
    SHOWS(facings_of(table.path), "5333");
    OK(tac_path_cut(table.path, table.costs, 3));
    SHOWS(facings_of(table.path), "55");
    OK(tac_path_reverse(table.path));
    EQ(tac_path_facings(table.path, bytes, sizeof bytes, &size), TAC_ERR_EMPTY);

    OK(tac_path_assign(table.path, TILES({0, 0}, {0, 1}, {2, 1})));
    EQ(tac_path_cut_to_stop(table.path, &table.piece), TAC_ERR_NOT_ADJACENT);
    OK(tac_path_assign(table.path, TILES({0, 0}, {1, 0}, {1, 1})));
    EQ(tac_path_straighten(table.path, &table.piece), TAC_ERR_NO_PATH);
    table_close(&table);
}

Test(facing, an_update_sees_a_piece_that_has_only_turned) {
    struct table table;
    table_open(&table, 9, 1, TAC_SQUARE4, NULL);
    tac_gait gait = {sizeof gait, .facing = TAC_EAST, .turn_cost = 2};
    table.piece.gait = &gait;
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    EQ(tac_threats_update(table.context, table.threats, &table.piece, 1, 0, NULL, 0), 0);
    gait.facing = TAC_WEST;
    EQ(tac_threats_update(table.context, table.threats, &table.piece, 1, 0, NULL, 0), 1);
    SHOWS(set_picture(&table, tac_threats_zone(table.threats)), "xxxx.....");
    table_close(&table);
}

Test(alternation, every_second_diagonal_costs_twice) {
    struct table table;
    table_open(&table, 5, 5, TAC_SQUARE8, NULL);
    tac_gait gait = FIVE_TEN_FIVE;
    table.piece.gait = &gait;
    SHOWS(reach_picture(&table), "01234/11234/22345/33445/4455.");
    gait.diagonals_made = 3;
    SHOWS(reach_picture(&table), "01234/12345/23345/3445./455..");
    const tac_route_query query = route_of(&table, (tac_pos){4, 2}, &FIVE_TEN_FIVE);
    EQ(tac_route_find(table.context, &query, table.path), 5);
    EQ(tac_path_cost(table.path, table.costs), 5);
    OK(tac_path_cut(table.path, table.costs, 3));
    TRUE(has_tiles(table.path, TILES({0, 0}, {1, 1}, {2, 1})));
    table_close(&table);
}

static tac_status reach_with(struct table *table, tac_gait gait) {
    tac_piece piece = table->piece;
    gait.size = sizeof gait;
    piece.gait = &gait;
    return tac_reach_compute(table->context, table->reach, &piece);
}

Test(gaits, a_gait_that_makes_no_sense_is_refused) {
    struct table table;
    table_open(&table, 4, 4, TAC_HEX_ODD_Q, NULL);
    EQ(reach_with(&table, (tac_gait){.facing = TAC_EAST}), TAC_ERR_DIRECTION);
    EQ(reach_with(&table, (tac_gait){.facing = -1}), TAC_ERR_DIRECTION);
    EQ(reach_with(&table, (tac_gait){.turn_cost = 255}), TAC_ERR_ARGUMENT);
    EQ(reach_with(&table, (tac_gait){.reverse_cost = 255}), TAC_ERR_ARGUMENT);
    EQ(reach_with(&table, (tac_gait){.flags = 4}), TAC_ERR_UNKNOWN_OPTION);
    EQ(reach_with(&table, FIVE_TEN_FIVE), TAC_ERR_UNSUPPORTED);
    table.piece.turns = 2;
    EQ(reach_with(&table, (tac_gait){.turn_cost = 1}), TAC_ERR_UNSUPPORTED);
    table.piece.gait = &(tac_gait){0};
    EQ(tac_threats_add(table.context, table.threats, &table.piece), TAC_ERR_STRUCT_SIZE);
    table_close(&table);

    table_open(&table, 4, 4, TAC_SQUARE8, NULL);
    EQ(reach_with(&table, (tac_gait){.diagonals_made = 1}), TAC_ERR_UNSUPPORTED);
    EQ(reach_with(&table, (tac_gait){.flags = TAC_GAIT_ALTERNATES, .turn_cost = 1}),
       TAC_ERR_UNSUPPORTED);
    EQ(reach_with(&table, (tac_gait){.flags = TAC_GAIT_ALTERNATES, .facing = TAC_EAST}),
       TAC_ERR_UNSUPPORTED);
    EQ(reach_with(&table, (tac_gait){.flags = TAC_GAIT_ALTERNATES | TAC_GAIT_REVERSES}),
       TAC_ERR_UNSUPPORTED);
    table_close(&table);
}

Test(gaits, a_route_refuses_a_last_facing_or_a_gait_that_it_cannot_honour) {
    struct table table;
    table_open(&table, 4, 4, TAC_SQUARE8, NULL);
    const tac_gait tank = {sizeof tank, .turn_cost = 1};
    const tac_route_query refused[] = {
        {sizeof *refused, .costs = table.costs, .end_facing = TAC_EAST},
        {sizeof *refused, .costs = table.costs, .gait = &FIVE_TEN_FIVE, .end_facing = TAC_EAST},
        {sizeof *refused, TAC_ROUTE_NEAREST, .costs = table.costs, .gait = &tank,
         .end_facing = TAC_EAST},
        {sizeof *refused, .piece = &table.piece, .gait = &tank},
        {sizeof *refused, .piece = &table.piece, .end_facing = TAC_EAST},
        {sizeof *refused,
         .piece = &(tac_piece){sizeof(tac_piece), .costs = table.costs, .gait = &tank}}};
    for (int i = 0; i < COUNT_OF(refused); i++)
        EQ(tac_route_find(table.context, &refused[i], table.path), TAC_ERR_UNSUPPORTED);
    tac_route_query query = route_of(&table, (tac_pos){1, 1}, &tank);
    query.end_facing = TAC_BY_LINK;
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_DIRECTION);
    query.reserved = 1;
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_UNKNOWN_OPTION);
    table_close(&table);
}

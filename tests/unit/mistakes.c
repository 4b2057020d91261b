/* What a newcomer is likely to write: each case does what was meant, or is refused. */
#include "unit.h"

#define BOTH TAC_EDGE_BOTH_WAYS

/* A border down the east side of a column. */
static void fence(struct table *table, int32_t x, uint32_t edge) {
    for (int32_t y = 0; y < tac_grid_height(table->grid); y++)
        OK(tac_costs_set_edge(table->costs, (tac_pos){x, y}, TAC_EAST, edge | BOTH));
}

Test(mistakes, no_zigzag_dodges_a_toll) {
    struct table table;
    table_open(&table, 8, 6, TAC_SQUARE8, NULL);
    fence(&table, 2, tac_edge_adding(4));
    EQ(tac_costs_step(table.costs, (tac_pos){2, 1}, (tac_pos){3, 2}), 1 + 4);
    OK(table_field(&table, (tac_pos){5, 0}, 0));
    EQ(table_value(&table, (tac_pos){0, 0}), 5 + 4);
    table.piece.budget = 20;
    for (uint32_t side = 1; side <= 2; side++) {
        table.piece.width = table.piece.height = side;
        table_move(&table);
        EQ(table_cost(&table, 5, 0), 5 + 4 * side);
    }
    table_close(&table);
}

Test(mistakes, no_zigzag_dodges_a_river_but_a_bridge_serves_its_diagonals) {
    struct table table;
    table_open(&table, 8, 6, TAC_SQUARE8, NULL);
    fence(&table, 0, tac_edge_adding(0) | TAC_EDGE_DRAINS);
    table_move(&table);
    EQ(table_cost(&table, 1, 1), 5);
    EQ(table_cost(&table, 2, 2), TAC_UNREACHABLE);
    table_edge(&table, (tac_pos){0, 1}, (tac_pos){1, 1}, tac_edge_costing(3));
    table_move(&table);
    EQ(table_cost(&table, 1, 1), 1);
    table_close(&table);
}

Test(mistakes, a_diagonal_may_pay_for_two_dear_doors) {
    struct table table;
    table_open(&table, 2, 2, TAC_SQUARE8, NULL);
    table_fill(&table, 254);
    fence(&table, 0, tac_edge_adding(254));
    for (int32_t x = 0; x < 2; x++)
        table_edge(&table, (tac_pos){x, 0}, (tac_pos){x, 1}, tac_edge_adding(254));
    table.piece.budget = 1000;
    table_move(&table);
    EQ(table_cost(&table, 1, 1), 3 * 254);
    table_close(&table);
}

Test(mistakes, an_amount_out_of_range_is_refused) {
    struct table table;
    table_open(&table, 2, 1, TAC_SQUARE4, NULL);
    const uint32_t amounts[] = {255, 256, 600, 0x800, 0x10002, UINT32_MAX};
    for (int i = 0; i < 2 * COUNT_OF(amounts); i++) {
        const uint32_t edge = (i % 2 ? tac_edge_adding : tac_edge_costing)(amounts[i / 2]) | BOTH;
        const uint16_t cells[2] = {(uint16_t)edge};
        EQ(tac_costs_set_edge(table.costs, (tac_pos){0, 0}, TAC_EAST, edge), TAC_ERR_ARGUMENT);
        EQ(tac_costs_import_edges(table.costs, TAC_EAST, cells, sizeof cells, NULL),
           TAC_ERR_ARGUMENT);
    }
    EQ(tac_costs_get_edge(table.costs, (tac_pos){0, 0}, TAC_EAST), TAC_EDGE_NONE);
    EQ(tac_edge_costing(254), TAC_EDGE_SET | 254);
    table_close(&table);
}

Test(mistakes, pieces_follow_a_field_that_they_block) {
    struct table table;
    table_open(&table, 7, 1, TAC_SQUARE4, NULL);
    const tac_pos player = {0, 0}, first = {3, 0}, second = {5, 0};
    OK(tac_set_add_all(table.set, (tac_pos[]){player, first, second}, 3));
    const tac_field_query query = {.size = sizeof query,
                                   .flags = TAC_FIELD_OCCUPIED,
                                   .costs = table.costs,
                                   .blocked = table.set,
                                   .seeds = &player,
                                   .seed_count = 1};
    OK(tac_field_compute(table.context, table.field, &query));
    EQ(table_value(&table, first), 3);
    EQ(table_value(&table, (tac_pos){4, 0}), TAC_UNREACHABLE);
    EQ(table_value(&table, second), TAC_UNREACHABLE);
    EQ(tac_field_direction(table.field, first), TAC_WEST);
    OK(tac_field_path(table.field, first, table.path));
    EQ(tac_path_steps(table.path), 3);
    table_close(&table);
}

Test(mistakes, a_link_leads_onto_no_kind_that_no_step_enters) {
    enum { LAND, LAVA, KINDS };
    struct table table;
    table_open(&table, 9, 1, TAC_SQUARE4, NULL);
    const tac_pos ends[] = {{0, 0}, {7, 0}};
    tac_terrain *terrain;
    tac_costs *costs;
    OK(tac_terrain_create(table.grid, KINDS, &terrain));
    OK(tac_terrain_set(terrain, ends[1], LAVA));
    OK(tac_costs_create_by_pair(terrain, (uint8_t[]){1, TAC_BLOCKED, 1, TAC_BLOCKED}, 4, NULL,
                                &costs));
    OK(tac_costs_set_link(
        costs, &(tac_link){.size = sizeof(tac_link), .entries = ends, .entry_count = 2}));
    EQ(tac_costs_step(costs, ends[0], ends[1]), TAC_ERR_NO_PATH);
    EQ(tac_costs_step(costs, ends[1], ends[0]), 0);
    table.piece.costs = costs;
    table_move(&table);
    EQ(table_cost(&table, 8, 0), TAC_UNREACHABLE);
    tac_costs_destroy(costs);
    tac_terrain_destroy(terrain);
    table_close(&table);
}

Test(mistakes, a_second_link_without_an_id_is_refused_and_the_first_stays) {
    struct table table;
    table_open(&table, 9, 1, TAC_SQUARE4, NULL);
    const tac_pos ends[] = {{0, 0}, {4, 0}, {6, 0}, {8, 0}};
    tac_link link = {.size = sizeof link, .entries = ends, .entry_count = 2};
    OK(tac_costs_set_link(table.costs, &link));
    link.entries = ends + 2;
    EQ(tac_costs_set_link(table.costs, &link), TAC_ERR_DUPLICATE_ID);
    EQ(tac_costs_step(table.costs, ends[0], ends[1]), 0);
    OK(tac_costs_remove_link(table.costs, 0));
    OK(tac_costs_set_link(table.costs, &link));
    table_close(&table);
}

Test(mistakes, the_fatigue_table_serves_as_costs) {
    enum { SIDE = TAC_SCREEPS_ROOM_SIDE };
    tac_screeps_world *world;
    tac_costs *costs;
    tac_path *path;
    char digits[SIDE * SIDE];
    memset(digits, '0', sizeof digits);
    digits[10 * SIDE + 10] = '1';
    digits[12 * SIDE] = '2';
    OK(tac_screeps_world_create((tac_pos){0, 0}, (tac_pos){0, 0}, NULL, &world));
    tac_terrain *terrain = tac_screeps_world_terrain(world);
    OK(tac_costs_create_by_kind(terrain, tac_screeps_fatigue_table(), TAC_SCREEPS_KINDS, NULL,
                                &costs));
    OK(tac_screeps_world_load(world, (tac_pos){0, 0}, digits, sizeof digits));
    EQ(tac_costs_get(costs, (tac_pos){10, 10}), TAC_BLOCKED);
    EQ(tac_costs_get(costs, (tac_pos){0, 11}), 2);
    EQ(tac_costs_get(costs, (tac_pos){0, 12}), 10);
    uint8_t level = 77;
    uint32_t count;
    OK(tac_path_create(tac_screeps_world_grid(world), &path));
    OK(tac_path_assign(path, (tac_pos[]){{9, 10}, {10, 10}}, 2));
    EQ(tac_path_fatigue(path, terrain, tac_screeps_fatigue_table(), TAC_SCREEPS_KINDS, &level, 1,
                        &count),
       TAC_ERR_NO_PATH);
    EQ(level, 77);
    tac_path_destroy(path);
    tac_costs_destroy(costs);
    tac_screeps_world_destroy(world);
}

Test(mistakes, influence_fades_across_turns) {
    struct table table;
    table_open(&table, 9, 1, TAC_SQUARE4, NULL);
    table.piece.budget = table.piece.turns = 3;
    table_move(&table);
    const int32_t weights[9] = {9, 8, 7, 6, 5, 4, 3, 2};
    int32_t cells[9] = {0};
    OK(tac_reach_add_influence(table.reach, weights, 8, cells, sizeof cells, NULL));
    EQ(memcmp(cells, weights, sizeof cells), 0);
    table_close(&table);
}

Test(mistakes, an_update_sees_a_move_and_whom_it_blocks) {
    struct table table;
    table_open(&table, 99, 1, TAC_SQUARE4, NULL);
    tac_piece pieces[3];
    for (uint32_t i = 0; i < 3; i++) {
        pieces[i] = table.piece;
        pieces[i].id = i;
        pieces[i].at.x = (int32_t[]){2, 52, 90}[i];
        pieces[i].budget = i ? 9 : 0;
        pieces[i].blocked = table.set;
    }
    OK(tac_threats_add_all(table.context, table.threats, pieces, 3, 0));
    const tac_pos left = pieces[0].at;
    pieces[0].at.x = 50;
    OK(tac_set_add(table.set, pieces[0].at));
    EQ(tac_threats_update(table.context, table.threats, pieces, 3, 0, &left, 1), 2);
    EQ(tac_threats_safe(table.threats, (tac_pos){3, 0}), 1);
    EQ(tac_threats_safe(table.threats, (tac_pos){48, 0}), 0);
    EQ(tac_threats_safe(table.threats, (tac_pos){47, 0}), 1);
    EQ(tac_threats_update(table.context, table.threats, pieces, 3, 0, NULL, 0), 0);
    table_close(&table);
}

Test(mistakes, an_update_sees_new_terrain_and_a_new_shape_at_an_old_address) {
    struct table table;
    table_open(&table, 99, 1, TAC_SQUARE4, NULL);
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    for (uint32_t edit = 0; edit < 600; edit++) {
        OK(tac_costs_set(table.costs, (tac_pos){90, 0}, 1 + edit % 2));
        EQ(tac_threats_update(table.context, table.threats, &table.piece, 1, 0, NULL, 0), 0);
    }
    OK(tac_costs_set(table.costs, (tac_pos){2, 0}, TAC_BLOCKED));
    EQ(tac_threats_update(table.context, table.threats, &table.piece, 1, 0, NULL, 0), 1);
    EQ(tac_threats_safe(table.threats, (tac_pos){4, 0}), 1);
    tac_shape_destroy(table.shape);
    OK(tac_shape_create(table.grid, &(tac_range){1, 3}, 1, 0, &table.shape));
    table.piece.shape = table.shape;
    EQ(tac_threats_update(table.context, table.threats, &table.piece, 1, 0, NULL, 0), 1);
    EQ(tac_threats_safe(table.threats, (tac_pos){4, 0}), 0);
    table_close(&table);
}

Test(mistakes, an_archer_walks_on_until_it_has_a_shot) {
    struct table table;
    table_open(&table, 9, 5, TAC_SQUARE8, NULL);
    for (int32_t y = 0; y < 4; y++) {
        OK(tac_set_add(table.set, (tac_pos){4, y}));
        OK(tac_costs_set(table.costs, (tac_pos){4, y}, TAC_BLOCKED));
    }
    const tac_obstacles wall = {.size = sizeof wall, .opaque = table.set};
    uint32_t shortfall = 9;
    tac_route_query query = {.size = sizeof query,
                             .to = {5, 0},
                             .range = 3,
                             .costs = table.costs,
                             .shortfall = &shortfall};
    EQ(tac_route_find(table.context, &query, table.path), 2);
    query.obstacles = &wall;
    EQ(tac_route_find(table.context, &query, table.path), 5);
    EQ(shortfall, 0);
    OK(tac_costs_set(table.costs, (tac_pos){4, 4}, TAC_BLOCKED));
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_NO_PATH);
    query.flags = TAC_ROUTE_NEAREST;
    EQ(tac_route_find(table.context, &query, table.path), 3);
    EQ(shortfall, 1);
    table_close(&table);
}

Test(mistakes, a_bad_direction_has_one_error) {
    struct table table;
    table_open(&table, 3, 3, TAC_SQUARE4, NULL);
    tac_pos at = {1, 1};
    uint32_t packed = 0x1919;
    EQ(tac_step(TAC_SQUARE4, at, TAC_NORTH_EAST, &at), TAC_ERR_DIRECTION);
    EQ(tac_path_expand(table.path, at, (uint8_t[]){TAC_NORTH_EAST}, 1), TAC_ERR_DIRECTION);
    EQ(tac_condensed_get(TAC_SQUARE4, at, (uint8_t[]){9}, 1, 1, &at), TAC_ERR_DIRECTION);
    EQ(tac_screeps_step(packed, TAC_NO_DIRECTION, &packed), TAC_ERR_DIRECTION);
    table_close(&table);
}

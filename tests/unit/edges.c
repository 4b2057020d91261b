/* Worked cases of edges: walls, doors, roads and rivers. */
#include "unit.h"

static const tac_pos CORNER = {0, 0}, EAST = {1, 0}, SOUTH = {0, 1}, ACROSS = {1, 1};

Test(edges, a_wall_closes_one_way_unless_it_is_set_both_ways) {
    struct table table;
    table_open(&table, 2, 2, TAC_SQUARE4, NULL);
    table_edge(&table, CORNER, EAST, TAC_EDGE_CLOSED);
    table_move(&table);
    EQ(table_cost(&table, 1, 0), 3);
    EQ(tac_costs_step(table.costs, CORNER, EAST), TAC_ERR_NO_PATH);
    EQ(tac_costs_step(table.costs, EAST, CORNER), 1);
    table_edge(&table, CORNER, EAST, TAC_EDGE_CLOSED | TAC_EDGE_BOTH_WAYS);
    EQ(tac_costs_get_edge(table.costs, EAST, TAC_WEST), TAC_EDGE_CLOSED);
    table_edge(&table, CORNER, EAST, TAC_EDGE_NONE);
    table_move(&table);
    EQ(table_cost(&table, 1, 0), 1);
    EQ(tac_costs_step(table.costs, EAST, CORNER), TAC_ERR_NO_PATH);
    table_close(&table);
}

Test(edges, doors_add_and_roads_replace_before_the_factor) {
    struct table table;
    table_open(
        &table, 2, 2, TAC_SQUARE8,
        &(tac_costs_options){.size = sizeof(tac_costs_options), .straight = 2, .diagonal = 3});
    table_fill(&table, 200);
    table_edge(&table, CORNER, EAST, TAC_EDGE_ADD | 100);
    table_edge(&table, CORNER, ACROSS, TAC_EDGE_SET | 4);
    EQ(tac_costs_step(table.costs, CORNER, EAST), 2 * 300);
    EQ(tac_costs_step(table.costs, CORNER, ACROSS), 3 * 4);
    table_edge(&table, CORNER, EAST, TAC_EDGE_SET | 1);
    EQ(tac_costs_step(table.costs, CORNER, EAST), 2 * 1);
    table_close(&table);
}

Test(edges, a_road_outlasts_the_terrain_that_forbids_it) {
    struct table table;
    table_open(&table, 2, 1, TAC_SQUARE4, NULL);
    table_edge(&table, CORNER, EAST, TAC_EDGE_SET | 2);
    OK(tac_costs_set(table.costs, EAST, TAC_BLOCKED));
    EQ(tac_costs_step(table.costs, CORNER, EAST), TAC_ERR_NO_PATH);
    table_fill(&table, 9);
    EQ(tac_costs_step(table.costs, CORNER, EAST), 2);
    table_close(&table);
}

Test(edges, a_diagonal_needs_one_clear_detour) {
    struct table table;
    table_open(&table, 2, 2, TAC_SQUARE8, NULL);
    table_edge(&table, CORNER, EAST, TAC_EDGE_CLOSED);
    EQ(tac_costs_step(table.costs, CORNER, ACROSS), 1);
    table_edge(&table, SOUTH, ACROSS, TAC_EDGE_CLOSED);
    EQ(tac_costs_step(table.costs, CORNER, ACROSS), TAC_ERR_NO_PATH);
    EQ(tac_costs_step(table.costs, ACROSS, CORNER), 1);
    table_close(&table);
}

Test(edges, a_side_is_open_only_if_its_detour_is_clear) {
    struct table table;
    table_open(
        &table, 2, 2, TAC_SQUARE8,
        &(tac_costs_options){.size = sizeof(tac_costs_options), .corners = TAC_CORNERS_ONE_OPEN});
    OK(tac_costs_set(table.costs, SOUTH, TAC_BLOCKED));
    EQ(tac_costs_step(table.costs, CORNER, ACROSS), 1);
    table_edge(&table, EAST, ACROSS, TAC_EDGE_CLOSED);
    EQ(tac_costs_step(table.costs, CORNER, ACROSS), TAC_ERR_NO_PATH);
    table_close(&table);
}

Test(edges, a_river_takes_the_whole_budget_but_must_be_affordable) {
    struct table table;
    table_open(&table, 4, 1, TAC_SQUARE4, NULL);
    table_edge(&table, CORNER, EAST, TAC_EDGE_ADD | TAC_EDGE_DRAINS | 2);
    OK(tac_costs_set(table.costs, (tac_pos){2, 0}, 0));
    table_move(&table);
    EQ(table_cost(&table, 1, 0), 5);
    EQ(table_cost(&table, 2, 0), 5);
    EQ(table_cost(&table, 3, 0), TAC_UNREACHABLE);
    EQ(tac_costs_step(table.costs, CORNER, EAST), 3);
    table.piece.budget = 2;
    table_move(&table);
    EQ(table_cost(&table, 1, 0), TAC_UNREACHABLE);
    table_close(&table);
}

Test(edges, a_footprint_pays_its_dearest_step_and_never_straddles_a_wall) {
    struct table table;
    table_open(&table, 5, 2, TAC_SQUARE4, NULL);
    table.piece.width = 2;
    table.piece.height = 2;
    table.piece.budget = 20;
    table_edge(&table, (tac_pos){0, 1}, (tac_pos){1, 1}, TAC_EDGE_ADD | 3);
    table_edge(&table, (tac_pos){4, 1}, (tac_pos){4, 0}, TAC_EDGE_CLOSED);
    table_move(&table);
    EQ(table_cost(&table, 1, 0), 4);
    EQ(table_cost(&table, 2, 0), 5);
    EQ(table_cost(&table, 3, 0), TAC_UNREACHABLE);
    table_close(&table);
}

Test(edges, a_fence_stops_feet_and_not_arrows) {
    struct table table;
    table_open(&table, 5, 1, TAC_SQUARE4, NULL);
    table_edge(&table, EAST, (tac_pos){2, 0}, TAC_EDGE_CLOSED);
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    EQ(tac_threats_safe(table.threats, (tac_pos){3, 0}), false);
    EQ(tac_threats_safe(table.threats, (tac_pos){4, 0}), true);
    table_close(&table);
}

Test(edges, an_import_passes_over_steps_that_leave_the_grid) {
    const uint16_t cells[] = {TAC_EDGE_NONE, TAC_EDGE_ADD | TAC_EDGE_BOTH_WAYS | 7,
                              TAC_EDGE_CLOSED};
    struct table table;
    table_open(&table, 3, 1, TAC_SQUARE4, NULL);
    table_edge(&table, CORNER, EAST, TAC_EDGE_CLOSED);
    OK(tac_costs_import_edges(table.costs, TAC_EAST, cells, sizeof cells, NULL));
    EQ(tac_costs_get_edge(table.costs, CORNER, TAC_EAST), TAC_EDGE_NONE);
    EQ(tac_costs_get_edge(table.costs, (tac_pos){2, 0}, TAC_WEST), TAC_EDGE_ADD | 7);
    EQ(tac_costs_get_edge(table.costs, (tac_pos){2, 0}, TAC_EAST), TAC_EDGE_NONE);
    table_close(&table);
}

/* Worked cases of how a budget is spent: overspending, guards and several turns. */
#include "unit.h"

static int32_t turn_at(const struct table *table, int32_t x) {
    return tac_reach_turn(table->reach, (tac_pos){x, 0});
}

Test(overspend, any_step_is_taken_while_a_point_is_left_and_none_after) {
    struct table table;
    table_open(&table, 4, 1, TAC_SQUARE4, NULL);
    OK(tac_costs_import(table.costs, (const uint8_t[]){1, 4, 9, 0}, 4, NULL));
    table_move(&table);
    EQ(table_cost(&table, 2, 0), TAC_UNREACHABLE);
    table.piece.flags = TAC_PIECE_OVERSPENDS;
    table_move(&table);
    EQ(table_cost(&table, 1, 0), 4);
    EQ(table_cost(&table, 2, 0), 5);
    EQ(table_cost(&table, 3, 0), TAC_UNREACHABLE);
    table_close(&table);
}

/* The piece and the tile to its right both touch the guard below them. */
static int32_t cost_past_a_guard(tac_topology topology) {
    struct table table;
    table_open(&table, 2, 2, topology, NULL);
    OK(tac_set_add(table.set, (tac_pos){0, 1}));
    table.piece.guards = table.set;
    table.piece.blocked = table.set;
    table_move(&table);
    const int32_t cost = table_cost(&table, 1, 0);
    table_close(&table);
    return cost;
}

Test(guards, drain_a_step_between_two_of_their_neighbours_even_from_the_start) {
    EQ(cost_past_a_guard(TAC_SQUARE8), 5);
    EQ(cost_past_a_guard(TAC_HEX_ODD_Q), 5);
    EQ(cost_past_a_guard(TAC_SQUARE4), 1);
}

Test(guards, do_not_drain_a_step_from_one_guard_to_another) {
    struct table table;
    table_open(&table, 4, 1, TAC_SQUARE8, NULL);
    OK(tac_set_add_all(table.set, (const tac_pos[]){{0, 0}, {3, 0}}, 2));
    table.piece.at = (tac_pos){1, 0};
    table.piece.guards = table.set;
    table_move(&table);
    EQ(table_cost(&table, 2, 0), 1);
    table_close(&table);
}

Test(turns, leftover_points_are_lost_and_later_turns_have_their_own_budget) {
    struct table table;
    table_open(&table, 12, 1, TAC_SQUARE4, NULL);
    table_fill(&table, 2);
    table.piece.turns = 3;
    table_move(&table);
    EQ(turn_at(&table, 2), 1);
    EQ(turn_at(&table, 5), 3);
    EQ(table_cost(&table, 5, 0), 2);
    EQ(turn_at(&table, 7), 0);
    table.piece.later_budget = 8;
    table_move(&table);
    EQ(turn_at(&table, 6), 2);
    EQ(turn_at(&table, 10), 3);
    EQ(tac_set_count(tac_reach_stops(table.reach)), 11);
    table_close(&table);
}

/* A row of tiles, with two neighbours in the table's set. */
static void open_row_with_pair_at(struct table *table, int32_t x) {
    table_open(table, 12, 1, TAC_SQUARE4, NULL);
    OK(tac_set_add_all(table->set, (const tac_pos[]){{x, 0}, {x + 1, 0}}, 2));
}

Test(turns, never_end_on_an_ally) {
    struct table table;
    open_row_with_pair_at(&table, 4);
    table.piece.no_stop = table.set;
    table.piece.turns = 2;
    table_move(&table);
    EQ(turn_at(&table, 5), 1);
    EQ(table_cost(&table, 6, 0), 3);
    EQ(turn_at(&table, 8), 2);
    EQ(turn_at(&table, 9), 0);
    table_close(&table);
}

Test(turns, a_halt_holds_a_piece_for_one_turn_only) {
    struct table table;
    open_row_with_pair_at(&table, 1);
    table.piece.halts = table.set;
    table.piece.turns = TAC_MAX_TURNS;
    table_move(&table);
    EQ(turn_at(&table, 1), 1);
    EQ(turn_at(&table, 2), 2);
    EQ(turn_at(&table, 7), 3);
    EQ(turn_at(&table, 8), 4);
    table_close(&table);
}

Test(turns, draining_an_endless_budget_back_onto_an_old_stop_is_no_overflow) {
    struct table table;
    table_open(&table, 5, 1, TAC_SQUARE4, NULL);
    table_edge(&table, (tac_pos){3, 0}, (tac_pos){2, 0}, TAC_EDGE_ADD | TAC_EDGE_DRAINS);
    OK(tac_set_add_all(table.set, (tac_pos[]){{2, 0}, {3, 0}}, 2));
    table.piece.halts = table.set;
    table.piece.budget = UINT32_MAX;
    table.piece.turns = 3;
    table_move(&table);
    EQ(tac_reach_turn(table.reach, (tac_pos){4, 0}), 3);
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    const tac_route_query query = {.size = sizeof query, .to = {4, 0}, .piece = &table.piece};
    EQ(tac_route_find(table.context, &query, table.path), 1);
    EQ(tac_path_steps(table.path), 4);
    table_close(&table);
}

Test(turns, a_threat_strikes_from_the_stops_of_the_last) {
    struct table table;
    table_open(&table, 20, 1, TAC_SQUARE4, NULL);
    table.piece.turns = 2;
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    EQ(tac_threats_safe(table.threats, (tac_pos){12, 0}), false);
    EQ(tac_threats_safe(table.threats, (tac_pos){13, 0}), true);
    table_close(&table);
}

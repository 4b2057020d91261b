/* Cutting paths, and where their turns end. */
#include "expect_path.h"

static void lay_path_east(tac_path *path) {
    uint8_t east[9];
    memset(east, TAC_EAST, sizeof east);
    OK(tac_path_expand(path, (tac_pos){0, 0}, east, sizeof east));
}

/* The steps of a path along the top row that are left after a cut for the table's piece. */
static int32_t steps_kept(struct table *table) {
    lay_path_east(table->path);
    OK(tac_path_cut_to_stop(table->path, &table->piece));
    return tac_path_steps(table->path);
}

static void find_path_east(struct table *table, int32_t x) {
    OK(tac_reach_compute(table->context, table->reach, &table->piece));
    OK(tac_reach_path(table->reach, (tac_pos){x, 0}, table->path));
}

/* A cut and a reach must both end the turns of the longest move there. */
static void expect_longest_move(struct table *table, const uint32_t *ends, uint32_t turns) {
    const int32_t steps = steps_kept(table);
    TRUE(has_turn_ends(table->path, ends, turns));
    find_path_east(table, steps);
    TRUE(has_turn_ends(table->path, ends, turns));
}

Test(cut, to_a_budget_pays_for_edges_and_links) {
    struct table table;
    table_open(&table, 10, 1, TAC_SQUARE4, NULL);
    lay_path_east(table.path);
    OK(tac_costs_set_edge(table.costs, (tac_pos){0, 0}, TAC_EAST,
                          TAC_EDGE_ADD | TAC_EDGE_DRAINS | 4));
    OK(tac_costs_set_edge(table.costs, (tac_pos){1, 0}, TAC_EAST, TAC_EDGE_SET));
    EQ(tac_path_cost(table.path, table.costs), 12);
    OK(tac_costs_set_edge(table.costs, (tac_pos){3, 0}, TAC_EAST, TAC_EDGE_CLOSED));
    EQ(tac_path_cost(table.path, table.costs), TAC_ERR_NO_PATH);
    link_tiles(table.costs, 7, (tac_pos){3, 0}, (tac_pos){4, 0});
    EQ(tac_path_cost(table.path, table.costs), 18);
    OK(tac_path_cut(table.path, table.costs, 14));
    EQ(tac_path_steps(table.path), 5);
    link_tiles(table.costs, 2, (tac_pos){0, 0}, (tac_pos){1, 0});
    OK(tac_path_cut(table.path, table.costs, 14));
    EQ(tac_path_cost(table.path, table.costs), 3);
    table_close(&table);
}

Test(cut, to_a_stop_heeds_each_mask) {
    struct table table;
    table_open(&table, 10, 2, TAC_SQUARE8, NULL);
    OK(tac_set_add_all(table.set, TILES({0, 0}, {4, 0}, {5, 0})));
    const tac_piece plain = table.piece;
    EQ(steps_kept(&table), 5);
    table.piece.halts = table.set;
    EQ(steps_kept(&table), 4);
    table.piece.no_stop = table.set;
    EQ(steps_kept(&table), 3);
    table.piece = plain;
    table.piece.budget = 6;
    table.piece.no_stop = table.set;
    EQ(steps_kept(&table), 6);
    table.piece.blocked = table.set;
    EQ(steps_kept(&table), 3);
    table.piece.width = 2;
    EQ(steps_kept(&table), 2);
    table_close(&table);
}

Test(cut, to_a_stop_takes_a_link_past_a_draining_step) {
    struct table table;
    table_open(&table, 10, 2, TAC_SQUARE8, NULL);
    OK(tac_set_add(table.set, (tac_pos){0, 1}));
    table.piece.guards = table.set;
    EQ(steps_kept(&table), 1);
    link_tiles(table.costs, 3, (tac_pos){0, 0}, (tac_pos){1, 0});
    EQ(steps_kept(&table), 3);
    table_close(&table);
}

Test(cut, refusals_change_nothing) {
    struct table table;
    table_open(&table, 10, 1, TAC_SQUARE4, NULL);
    OK(tac_path_cut_to_stop(table.path, &table.piece));
    EQ(tac_path_count(table.path), 0);
    OK(tac_path_assign(table.path, TILES({0, 0}, {1, 0}, {2, 0}, {5, 0})));
    tac_piece piece = table.piece;
    piece.budget = 1;
    piece.turns = 2;
    EQ(tac_path_cut_to_stop(table.path, &piece), TAC_ERR_NOT_ADJACENT);
    piece.at.x = 1;
    EQ(tac_path_cut_to_stop(table.path, &piece), TAC_ERR_ARGUMENT);
    piece.starts = table.set;
    EQ(tac_path_cut_to_stop(table.path, &piece), TAC_ERR_ARGUMENT);
    piece.height = 2;
    EQ(tac_path_cut_to_stop(table.path, &piece), TAC_ERR_UNSUPPORTED);
    piece = table.piece;
    piece.height = 2;
    EQ(tac_path_cut_to_stop(table.path, &piece), TAC_ERR_NO_PATH);
    piece.costs = NULL;
    EQ(tac_path_cut_to_stop(table.path, &piece), TAC_ERR_NULL);
    TRUE(has_turn_ends(table.path, INDICES(3)));

    lay_path_east(table.path);
    table.piece.turns = 2;
    table.ledger.refused_call = table.ledger.calls + 1;
    EQ(tac_path_cut_to_stop(table.path, &table.piece), TAC_ERR_NO_MEMORY);
    TRUE(has_turn_ends(table.path, INDICES(9)));
    table_close(&table);
}

Test(turn_ends, are_never_on_an_ally) {
    struct table table;
    table_open(&table, 10, 1, TAC_SQUARE4, NULL);
    OK(tac_set_add(table.set, (tac_pos){3, 0}));
    table.piece.budget = 3;
    table.piece.turns = 3;
    table.piece.no_stop = table.set;
    find_path_east(&table, 3);
    TRUE(has_turn_ends(table.path, INDICES(3)));
    find_path_east(&table, 7);
    TRUE(has_turn_ends(table.path, INDICES(2, 5, 7)));
    expect_longest_move(&table, INDICES(2, 5, 8));
    table_close(&table);
}

Test(turn_ends, show_a_wait_for_the_later_budget) {
    struct table table;
    table_open(&table, 10, 1, TAC_SQUARE4, NULL);
    table.piece = (tac_piece){
        .size = sizeof(tac_piece), .costs = table.costs, .turns = TAC_MAX_TURNS, .later_budget = 5};
    expect_longest_move(&table, INDICES(0, 5, 9));
    table_close(&table);
}

Test(turn_ends, follow_every_edit) {
    struct table table;
    table_open(&table, 10, 1, TAC_SQUARE4, NULL);
    uint32_t count = 9;
    OK(tac_path_turn_ends(table.path, NULL, 0, &count));
    EQ(count, 0);
    table.piece.budget = 3;
    table.piece.turns = 3;
    find_path_east(&table, 9);
    EQ(tac_path_turn_ends(table.path, NULL, 0, &count), TAC_ERR_BUFFER);
    EQ(count, 3);
    OK(tac_path_cut(table.path, table.costs, 7));
    TRUE(has_turn_ends(table.path, INDICES(3, 6, 7)));
    OK(tac_path_cut(table.path, table.costs, 6));
    TRUE(has_turn_ends(table.path, INDICES(3, 6)));
    OK(tac_path_reverse(table.path));
    TRUE(has_turn_ends(table.path, INDICES(6)));

    uint8_t bytes[32];
    find_path_east(&table, 9);
    OK(tac_path_save(table.path, bytes, sizeof bytes, &count));
    OK(tac_path_load(table.path, bytes, count));
    TRUE(has_turn_ends(table.path, INDICES(9)));
    find_path_east(&table, 9);
    OK(tac_path_assign(table.path, TILES({0, 0})));
    TRUE(has_turn_ends(table.path, INDICES(0)));
    table_close(&table);
}

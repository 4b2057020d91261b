/* Worked cases and refusals of the safest walk. */
#include "pictures.h"

static tac_status move_safely(struct table *table, const uint8_t *penalties, uint64_t size) {
    return tac_reach_compute_safest(table->context, table->reach, &table->piece, penalties, size,
                                    NULL);
}

Test(safest, on_hexes_a_piece_passes_on_the_side_away_from_the_enemy) {
    struct table table;
    table_open(&table, 3, 3, TAC_HEX_ODD_Q, NULL);
    table.piece.at = (tac_pos){0, 1};
    table.piece.budget = 2;
    for (int32_t watched = 0; watched < 2; watched++) {
        uint8_t penalties[9] = {0};
        penalties[3 * watched + 1] = 1;
        OK(move_safely(&table, penalties, sizeof penalties));
        OK(tac_reach_path(table.reach, (tac_pos){2, 1}, table.path));
        TRUE(has_tiles(table.path, TILES({0, 1}, {1, 1 - watched}, {2, 1})));
    }
    table_close(&table);
}

Test(safest, a_walk_crosses_a_tile_by_a_riskier_way_if_the_safest_leaves_too_little) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "11111/111##");
    OK(move_safely(&table, (const uint8_t[10]){0, 9}, 10));
    EQ(tac_reach_penalty(table.reach, (tac_pos){3, 0}), 0);
    EQ(table_cost(&table, 3, 0), 5);
    EQ(tac_reach_penalty(table.reach, (tac_pos){4, 0}), 9);
    EQ(table_cost(&table, 4, 0), 4);
    OK(tac_reach_path(table.reach, (tac_pos){4, 0}, table.path));
    EQ(tac_path_steps(table.path), 4);
    table_close(&table);
}

Test(safest, a_budget_without_a_limit_keeps_one_walk_for_each_tile) {
    enum { SIDE = 128 };
    static uint8_t costs[SIDE * SIDE], penalties[SIDE * SIDE];
    tac_random random = {1};
    for (int i = 0; i < SIDE * SIDE; i++) {
        costs[i] = (uint8_t)(1 + tac_random_below(&random, 200));
        penalties[i] = (uint8_t)(200 - costs[i]);
    }
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE8, NULL);
    OK(tac_costs_import(table.costs, costs, sizeof costs, NULL));
    table.piece.budget = UINT32_MAX;
    table.ledger.cap = table.ledger.held + (int64_t)200 * SIDE * SIDE;
    OK(move_safely(&table, penalties, sizeof penalties));
    EQ(tac_set_count(tac_reach_tiles(table.reach)), SIDE * SIDE);
    table_close(&table);
}

Test(safest, what_would_give_an_unsafe_answer_is_refused) {
    struct table table;
    table_open(&table, 2, 2, TAC_SQUARE4, NULL);
    const uint8_t penalties[4] = {0, 1, 2, 3};
    table_move(&table);
    EQ(tac_reach_penalty(table.reach, (tac_pos){1, 1}), TAC_ERR_UNSUPPORTED);
    OK(move_safely(&table, penalties, 4));
    OK(tac_reach_path(table.reach, (tac_pos){1, 1}, table.path));
    EQ(tac_path_straighten(table.path, &table.piece), TAC_ERR_UNSUPPORTED);
    EQ(move_safely(&table, penalties, 3), TAC_ERR_BUFFER);
    table.piece.turns = 2;
    EQ(move_safely(&table, penalties, 4), TAC_ERR_UNSUPPORTED);
    EQ(tac_reach_penalty(table.reach, (tac_pos){1, 1}), 4);
    EQ(tac_reach_penalty(table.reach, (tac_pos){2, 1}), TAC_UNREACHABLE);
    table_close(&table);
}

Test(safest, a_start_is_not_reached_from_another_for_free) {
    struct table table;
    table_open(&table, 2, 1, TAC_SQUARE4, NULL);
    table_fill(&table, 0);
    OK(tac_set_invert(table.set));
    table.piece.starts = table.set;
    OK(tac_reach_compute_safest(table.context, table.reach, &table.piece, (const uint8_t[]){0, 0},
                                2, NULL));
    OK(tac_reach_path(table.reach, (tac_pos){1, 0}, table.path));
    EQ(tac_path_count(table.path), 1);
    table_close(&table);
}

/* Worked cases and refusals of the ranking. */
#include "unit.h"

static tac_choice choices[64];

static int32_t rank(struct table *table, tac_rank_query query, uint32_t most) {
    query.size = sizeof query;
    query.piece = &table->piece;
    return tac_rank_choices(table->context, table->reach, &query, choices, most);
}

static void expect_choice(int place, int64_t score, int32_t x, uint32_t target) {
    EQ(choices[place].score, score);
    EQ(choices[place].stop.x, x);
    EQ(choices[place].target, target);
}

Test(ranks, ties_go_to_the_first_tile_then_to_no_strike_then_to_the_first_target) {
    struct table table;
    table_open(&table, 4, 1, TAC_SQUARE4, NULL);
    table.piece.budget = 1;
    const tac_rank_query query = {.targets = (const tac_pos[]){{3, 0}, {2, 0}},
                                  .target_count = 2,
                                  .values = (const int32_t[]){0, 0},
                                  .value_count = 2};
    for (uint32_t most = 8; most <= 64; most *= 8) {
        EQ(rank(&table, query, most), 5);
        expect_choice(0, 0, 0, TAC_NO_INDEX);
        expect_choice(1, 0, 0, 1);
        expect_choice(2, 0, 1, TAC_NO_INDEX);
        expect_choice(3, 0, 1, 0);
        expect_choice(4, 0, 1, 1);
    }
    EQ(rank(&table, query, 0), 0);
    OK(tac_reach_path(table.reach, choices[4].stop, table.path));
    EQ(tac_path_steps(table.path), 1);
    table_close(&table);
}

Test(ranks, a_stop_that_a_field_lacks_is_furthest_unless_the_game_says_otherwise) {
    struct table table;
    table_open(&table, 3, 1, TAC_SQUARE4, NULL);
    OK(tac_costs_set(table.costs, (tac_pos){0, 0}, TAC_BLOCKED));
    OK(table_field(&table, (tac_pos){2, 0}, 0));
    tac_field_term term = {sizeof term, .field = table.field, .weight = -1};
    const tac_rank_query query = {.fields = &term, .field_count = 1};
    EQ(rank(&table, query, 3), 3);
    expect_choice(2, -TAC_UNREACHABLE, 0, TAC_NO_INDEX);
    term.fallback = -5;
    EQ(rank(&table, query, 3), TAC_ERR_ARGUMENT);
    term.flags = TAC_TERM_FALLS_BACK;
    EQ(rank(&table, query, 3), 3);
    expect_choice(0, 5, 0, TAC_NO_INDEX);
    table_close(&table);
}

Test(ranks, only_the_whole_score_must_fit) {
    struct table table;
    table_open(&table, 1, 1, TAC_SQUARE4, NULL);
    tac_field_term terms[4];
    for (int i = 0; i < 4; i++)
        terms[i] = (tac_field_term){sizeof *terms, TAC_TERM_FALLS_BACK, table.field,
                                    i < 3 ? INT32_MIN : INT32_MAX, INT32_MIN};
    tac_rank_query query = {.fields = terms, .field_count = 2};
    choices[0].score = 7;
    EQ(rank(&table, query, 1), TAC_ERR_OVERFLOW);
    EQ(choices[0].score, 7);
    query.field_count = 4;
    query.cells = (const int32_t[]){INT32_MAX};
    query.cells_size = sizeof(int32_t);
    query.cell_weight = -2;
    EQ(rank(&table, query, 1), 1);
    EQ(choices[0].score, INT64_MAX - INT32_MAX + 2);
    query.targets = &table.piece.at;
    query.values = (const int32_t[]){INT32_MAX};
    query.target_count = query.value_count = 1;
    EQ(rank(&table, query, 1), TAC_ERR_OVERFLOW);
    table_close(&table);
}

Test(ranks, scores_on_either_side_of_what_a_lane_holds_are_exact) {
    struct table table;
    table_open(&table, 2, 1, TAC_SQUARE4, NULL);
    table.piece.budget = 1;
    for (int32_t weight = UINT16_MAX - 2; weight <= UINT16_MAX + 2; weight++) {
        EQ(rank(&table, (tac_rank_query){.cost_weight = weight}, 2), 2);
        expect_choice(0, weight, 1, TAC_NO_INDEX);
        expect_choice(1, 0, 0, TAC_NO_INDEX);
    }
    table_close(&table);
}

Test(ranks, a_term_or_a_table_that_does_not_add_up_is_refused) {
    struct table table, other;
    table_open(&table, 4, 4, TAC_SQUARE4, NULL);
    table_open(&other, 5, 4, TAC_SQUARE4, NULL);
    const int32_t numbers[3] = {0};
    const tac_field_term term = {sizeof term, .field = other.field};
    const struct {
        tac_rank_query query;
        tac_status status;
    } cases[] = {
        {{.flags = 1}, TAC_ERR_UNKNOWN_OPTION},
        {{.threat_weight = -1}, TAC_ERR_NULL},
        {{.cover_weight = 1}, TAC_ERR_NULL},
        {{.cell_weight = 1}, TAC_ERR_NULL},
        {{.field_count = 1}, TAC_ERR_NULL},
        {{.target_count = 1, .values = numbers, .value_count = 1}, TAC_ERR_NULL},
        {{.targets = &table.piece.at, .target_count = 1}, TAC_ERR_COUNT_MISMATCH},
        {{.targets = &table.piece.at, .target_count = 1, .values = numbers, .value_count = 2},
         TAC_ERR_COUNT_MISMATCH},
        {{.threats = table.threats, .threat_weights = numbers, .threat_weight_count = 1},
         TAC_ERR_COUNT_MISMATCH},
        {{.cells = numbers, .cells_size = sizeof numbers}, TAC_ERR_BUFFER},
        {{.threats = other.threats}, TAC_ERR_GRID_MISMATCH},
        {{.fields = &term, .field_count = 1}, TAC_ERR_GRID_MISMATCH},
        {{.fields = &term, .field_count = TAC_MAX_FIELD_TERMS + 1}, TAC_ERR_LIMIT}};
    for (int i = 0; i < COUNT_OF(cases); i++) EQ(rank(&table, cases[i].query, 1), cases[i].status);
    EQ(tac_set_count(tac_reach_tiles(table.reach)), 0);
    table.piece.starts = tac_reach_stops(table.reach);
    EQ(rank(&table, (tac_rank_query){0}, 1), TAC_ERR_ARGUMENT);
    table_close(&other);
    table_close(&table);
}

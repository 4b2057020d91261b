/* Worked cases of what a bot asks about a side, and sides that come and go. */
#include "unit.h"

Test(sides, strikes_come_by_target_weapon_and_stop) {
    struct table table;
    table_open(&table, 9, 1, TAC_SQUARE4, NULL);
    tac_shape *sword;
    OK(tac_shape_create(table.grid, &(tac_range){1, 1}, 1, TAC_SHAPE_OMIT_OWN_TILES, &sword));
    table.piece.budget = 3;
    table.piece.weapons = &(tac_weapon){.size = sizeof(tac_weapon), .shape = sword};
    table.piece.weapon_count = 1;
    table_move(&table);
    const tac_pos targets[] = {{8, 0}, {4, 0}, {-1, 0}, {5, 0}};
    const tac_strike expected[] = {{{2, 0}, 2, 1, TAC_NO_INDEX},
                                   {{3, 0}, 3, 1, TAC_NO_INDEX},
                                   {{3, 0}, 3, 1, 0},
                                   {{3, 0}, 3, 3, TAC_NO_INDEX}};
    tac_strike strikes[COUNT_OF(expected)];
    uint32_t count = 0;
    OK(tac_reach_strikes(table.context, table.reach, &table.piece, targets, 4, strikes, 4, &count));
    EQ(count, 4);
    EQ(memcmp(strikes, expected, sizeof expected), 0);
    tac_shape_destroy(sword);
    table_close(&table);
}

Test(sides, an_update_recomputes_only_what_is_near) {
    struct table table;
    table_open(&table, 100, 1, TAC_SQUARE4, NULL);
    OK(tac_costs_set(table.costs, (tac_pos){99, 0}, 0));
    tac_piece pieces[3];
    for (int32_t i = 0; i < 3; i++) {
        pieces[i] = table.piece;
        pieces[i].id = (uint32_t)i;
        pieces[i].at.x = 20 * i;
        pieces[i].blocked = table.set;
    }
    OK(tac_threats_add_all(table.context, table.threats, pieces, 3, 0));
    const tac_pos door = {22, 0}, far_off = {70, 0};
    OK(tac_set_add(table.set, door));
    EQ(tac_threats_safe(table.threats, (tac_pos){24, 0}), 0);
    EQ(tac_threats_update(table.context, table.threats, pieces, 3, 0, &far_off, 1), 0);
    EQ(tac_threats_update(table.context, table.threats, pieces, 3, 0, &door, 1), 1);
    EQ(tac_threats_safe(table.threats, (tac_pos){24, 0}), 1);
    pieces[2].id = 77;
    EQ(tac_threats_update(table.context, table.threats, pieces, 3, 0, &far_off, 1),
       TAC_ERR_UNKNOWN_ID);
    table_close(&table);
}

/* Slots, patches and chunks that are given up must all be used again. */
Test(sides, pieces_that_come_and_go_take_no_more_memory) {
    enum { LIVING = 300 };
    struct table table;
    table_open(&table, 200, 200, TAC_SQUARE4, NULL);
    int64_t held = 0;
    for (uint32_t id = 0; id < 100 * LIVING; id++) {
        table.piece.id = id;
        table.piece.at = (tac_pos){(int32_t)(id * 37 % 200), (int32_t)(id * 101 % 197)};
        table.piece.budget = id % 11;
        OK(tac_threats_add(table.context, table.threats, &table.piece));
        if (id < LIVING) continue;
        OK(tac_threats_remove(table.context, table.threats, id - LIVING));
        table.piece.id = id - LIVING / 2;
        OK(tac_threats_replace(table.context, table.threats, &table.piece));
        if (id == 10 * LIVING) held = table.ledger.held;
    }
    EQ(tac_threats_count(table.threats), LIVING);
    EQ(table.ledger.held, held);
    table_close(&table);
}

Test(sides, influence_saturates_and_leaves_other_tiles) {
    struct table table;
    table_open(&table, 5, 1, TAC_SQUARE4, NULL);
    OK(tac_costs_set(table.costs, (tac_pos){2, 0}, 2));
    table_move(&table);
    OK(table_field(&table, (tac_pos){4, 0}, 0));
    const int32_t weights[] = {9, 5, 3, 2}, expected[] = {INT32_MAX, 5, 2 + 3, 5, 9};
    int32_t cells[5] = {INT32_MAX - 1};
    OK(tac_reach_add_influence(table.reach, weights, 4, cells, sizeof cells, NULL));
    OK(tac_field_add_influence(table.field, weights, 4, cells, sizeof cells, NULL));
    EQ(memcmp(cells, expected, sizeof cells), 0);
    EQ(tac_reach_add_influence(table.reach, weights, 4, cells, sizeof cells - 1, NULL),
       TAC_ERR_BUFFER);
    table_close(&table);
}

/* Ids are found a word of threats at a time, and past a word's worth in a second pass. */
Test(sides, a_crowd_of_any_size_is_listed_in_order) {
    enum { CROWD = 210 };
    struct table table;
    table_open(&table, 2, 1, TAC_SQUARE4, NULL);
    for (uint32_t id = 0; id < CROWD; id++) {
        OK(tac_set_clear(table.set));
        OK(tac_set_add(table.set, (tac_pos){id % 3 != 0, 0}));
        OK(tac_threats_add_area(table.context, table.threats, id, table.set));
        uint32_t ids[CROWD], count = 0;
        OK(tac_threats_reaches(table.threats, (tac_pos){0, 0}, ids, CROWD, &count));
        EQ(count, id / 3 + 1);
        for (uint32_t i = 0; i < count; i++) EQ(ids[i], 3 * i);
    }
    table_close(&table);
}

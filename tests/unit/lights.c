/* Influence from views: its distances, and what it refuses. */
#include "unit.h"

enum { SIDE = 9 };

static const int32_t FALLING[] = {50, 40, 30, 20, 10};

static tac_status light(const struct table *table, tac_eye eye, uint32_t flags,
                        int32_t (*cells)[SIDE]) {
    const tac_obstacles obstacles = {.size = sizeof obstacles, .opaque = table->set};
    return tac_view_add_influence(table->context, &obstacles, &eye, 1, flags, FALLING,
                                  COUNT_OF(FALLING), *cells, SIDE * sizeof *cells, NULL);
}

Test(lights, distance_follows_the_metric) {
    const struct {
        uint32_t flags;
        int32_t diagonal, further;
    } cases[] = {{0, 40, 30},
                 {TAC_VIEW_CHEBYSHEV, 40, 30},
                 {TAC_VIEW_MANHATTAN, 30, 10},
                 {TAC_VIEW_ROUND, 30, 20}};
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE8, NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int32_t cells[SIDE][SIDE] = {{0}};
        OK(light(&table, (tac_eye){{0, 0}, 100}, cases[i].flags, cells));
        EQ(cells[0][0], 50);
        EQ(cells[1][1], cases[i].diagonal);
        EQ(cells[2][2], cases[i].further);
        EQ(cells[0][4], 10);
        EQ(cells[0][5], 0);
    }
    table_close(&table);
}

Test(lights, shadows_and_sight_end_it_and_sums_saturate) {
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE4, NULL);
    OK(tac_set_add(table.set, (tac_pos){5, 4}));
    int32_t cells[SIDE][SIDE] = {[4] = {[3] = INT32_MAX - 1}};
    for (int i = 0; i < 2; i++) OK(light(&table, (tac_eye){{4, 4}, 2}, 0, cells));
    const int32_t row[SIDE] = {0, 0, 60, INT32_MAX, 100, 80, 0, 0, 0};
    for (int x = 0; x < SIDE; x++) EQ(cells[4][x], row[x]);
    table_close(&table);
}

Test(lights, a_tile_counts_once_across_a_seam) {
    struct table table;
    table_open_round(&table, 4, SIDE, TAC_SQUARE4, TAC_GRID_WRAPS_X);
    const tac_obstacles obstacles = {.size = sizeof obstacles, .opaque = table.set};
    int32_t cells[SIDE][4] = {{0}};
    OK(tac_view_add_influence(table.context, &obstacles, &(tac_eye){{-4, 0}, 9}, 1, 0, FALLING,
                              COUNT_OF(FALLING), *cells, sizeof cells, NULL));
    const int32_t row[4] = {50, 40, 30, 40};
    for (int x = 0; x < 4; x++) EQ(cells[0][x], row[x]);
    table_close(&table);
}

Test(lights, a_refusal_adds_nothing) {
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_HEX_ODD_Q, NULL);
    const tac_obstacles obstacles = {.size = sizeof obstacles, .opaque = table.set};
    const tac_eye eyes[] = {{{0, 0}, 0}, {{4, 4}, 4}};
    int32_t cells[SIDE][SIDE] = {{0}};
    EQ(light(&table, eyes[0], TAC_VIEW_ROUND, cells), TAC_ERR_UNSUPPORTED);
    EQ(light(&table, eyes[0], 2 * TAC_VIEW_ROUND, cells), TAC_ERR_UNKNOWN_OPTION);
    EQ(tac_view_add_influence(table.context, &obstacles, eyes, 2, 0, FALLING, 5, *cells,
                              sizeof cells - 1, NULL),
       TAC_ERR_BUFFER);
    OK(tac_view_add_influence(table.context, &obstacles, eyes, 2, 0, NULL, 0, *cells, sizeof cells,
                              NULL));
    EQ(cells[0][0], 0);

    /* The first eye now has all the room that it needs, and the second has not. */
    OK(light(&table, eyes[0], 0, cells));
    table.ledger.refused_call = table.ledger.calls + 1;
    EQ(tac_view_add_influence(table.context, &obstacles, eyes, 2, 0, FALLING, 5, *cells,
                              sizeof cells, NULL),
       TAC_ERR_NO_MEMORY);
    EQ(cells[0][0], 50);
    table_close(&table);
}

/* Threats that lie in far-apart places keep only their parts, and links take what their tiles do.
 */
#include "unit.h"

enum { THREATS = 100, MOST_THREAT_BYTES = 4096 };

enum scattering { BY_LINK, BY_TWO_TURNS, BY_WEAPON_COSTS, BY_STARTS, BY_OWN_AREA, SCATTERINGS };

static void expect_small_threats(int32_t side, tac_topology topology) {
    const tac_pos ends[] = {{5, 5}, {side - 5, side - 5}}, struck = {side - 5, side - 5};
    struct table table;
    table_open(&table, side, side, topology, NULL);
    OK(tac_set_add_all(table.set, ends, 2));
    OK(tac_costs_set_link(
        table.costs, &(tac_link){sizeof(tac_link), .cost = 1, .entries = ends, .entry_count = 2}));
    const tac_weapon weapons[] = {{sizeof *weapons, .shape = table.shape, .cost = 1},
                                  {sizeof *weapons, .shape = table.shape, .cost = 2}};
    for (int way = 0; way < SCATTERINGS; way++) {
        tac_piece piece = table.piece;
        if (way == BY_STARTS) piece.starts = table.set;
        else piece.at = (tac_pos){4, 5};
        if (way == BY_TWO_TURNS) piece.turns = 2;
        if (way == BY_WEAPON_COSTS) {
            piece.shape = NULL;
            piece.weapons = weapons;
            piece.weapon_count = 2;
        }
        tac_threats *threats = NULL;
        OK(tac_threats_create(table.grid, &threats));
        int64_t before = 0;
        for (; piece.id < THREATS; piece.id++) {
            OK(way == BY_OWN_AREA
                   ? tac_threats_add_area(table.context, threats, piece.id, table.set)
                   : tac_threats_add(table.context, threats, &piece));
            /* By then the context is warm, and the grid's blocks have their lists. */
            if (piece.id == THREATS / 3 + 1) before = table.ledger.held;
        }
        TRUE(table.ledger.held - before <= (int64_t)THREATS * MOST_THREAT_BYTES);
        while (piece.id--) {
            EQ(tac_threats_safe(threats, struck), 0);
            OK(tac_threats_remove(table.context, threats, piece.id));
        }
        EQ(tac_set_count(tac_threats_zone(threats)), 0);
        tac_threats_destroy(threats);
    }
    table_close(&table);
}

Test(memory, a_threat_in_far_apart_places_keeps_only_its_parts) {
    for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++)
        expect_small_threats(topology == TAC_SQUARE8 ? 1024 : 300, topology);
}

/* The parts lie across the patches' borders and over the grid's rim. */
Test(threats, an_area_in_far_apart_places_is_read_back_whole) {
    static const tac_pos tiles[] = {{0, 0}, {15, 16}, {16, 15}, {200, 3}, {3, 170}, {202, 172}};
    struct table table;
    table_open(&table, 203, 173, TAC_HEX_ODD_Q, NULL);
    tac_set *area = NULL;
    OK(tac_set_create(table.grid, &area));
    OK(tac_set_add_all(table.set, tiles, COUNT_OF(tiles)));
    OK(tac_threats_add_area(table.context, table.threats, 1, table.set));
    EQ(tac_set_equals(tac_threats_zone(table.threats), table.set), 1);
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    OK(tac_threats_area(table.context, table.threats, 1, area));
    EQ(tac_set_equals(area, table.set), 1);
    OK(tac_threats_remove(table.context, table.threats, 1));
    OK(tac_threats_area(table.context, table.threats, 0, area));
    EQ(tac_set_equals(tac_threats_zone(table.threats), area), 1);
    tac_set_destroy(area);
    table_close(&table);
}

Test(memory, a_link_takes_at_most_80_bytes_and_40_for_each_entry_and_exit) {
    const tac_pos ends[] = {{0, 0}, {9, 9}};
    tac_link link = {sizeof link, .entries = ends, .exits = ends + 1, .entry_count = 1,
                     .exit_count = 1};
    struct table table;
    table_open(&table, 10, 10, TAC_SQUARE4, NULL);
    OK(tac_costs_set_link(table.costs, &link));
    const int64_t before = table.ledger.held;
    for (link.id = 1; link.id < 3000; link.id++) {
        OK(tac_costs_set_link(table.costs, &link));
        TRUE(table.ledger.held - before <= (link.id + (int64_t)1) * (80 + 2 * 40));
    }
    table_close(&table);
}

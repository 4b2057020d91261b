/* Worked cases of links: stairs, portals and teleporters, along one row of tiles. */
#include "unit.h"

static const tac_pos FOOT = {1, 0}, HEAD = {20, 0};

static tac_link stairs(uint32_t cost) {
    return (tac_link){.size = sizeof(tac_link),
                      .id = 1,
                      .cost = cost,
                      .entries = &FOOT,
                      .exits = &HEAD,
                      .entry_count = 1,
                      .exit_count = 1};
}

static void set_link(struct table *table, tac_link link) {
    OK(tac_costs_set_link(table->costs, &link));
}

Test(links, stairs_are_one_step_of_a_path_and_lead_one_way) {
    struct table table;
    table_open(&table, 40, 1, TAC_SQUARE4, NULL);
    set_link(&table, stairs(2));
    table_move(&table);
    EQ(table_cost(&table, 20, 0), 3);
    EQ(table_cost(&table, 22, 0), 5);
    tac_pos tiles[4];
    uint32_t count = 0;
    OK(tac_reach_path(table.reach, (tac_pos){21, 0}, table.path));
    OK(tac_path_list(table.path, tiles, 4, &count));
    TRUE(count == 4 && ref_same(tiles[1], FOOT) && ref_same(tiles[2], HEAD));
    EQ(tac_costs_step(table.costs, HEAD, FOOT), TAC_ERR_NOT_ADJACENT);
    table_close(&table);
}

Test(links, only_the_exit_tile_takes_the_factor) {
    struct table table;
    table_open(&table, 40, 1, TAC_SQUARE8,
               &(tac_costs_options){.size = sizeof(tac_costs_options), .straight = 10});
    OK(tac_costs_set(table.costs, HEAD, 3));
    tac_link link = stairs(2);
    set_link(&table, link);
    EQ(tac_costs_step(table.costs, FOOT, HEAD), 2);
    link.flags = TAC_LINK_PAYS_EXIT;
    set_link(&table, link);
    EQ(tac_costs_step(table.costs, FOOT, HEAD), 2 + 3 * 10);
    table_close(&table);
}

Test(links, a_pair_takes_the_cheapest_of_its_links_until_they_are_removed) {
    struct table table;
    table_open(&table, 40, 1, TAC_SQUARE4, NULL);
    tac_link lift = stairs(0);
    lift.id = 7;
    set_link(&table, stairs(4));
    set_link(&table, lift);
    EQ(tac_costs_step(table.costs, FOOT, HEAD), 0);
    OK(tac_costs_remove_link(table.costs, 7));
    EQ(tac_costs_step(table.costs, FOOT, HEAD), 4);
    OK(tac_costs_remove_link(table.costs, 1));
    table_move(&table);
    EQ(table_cost(&table, 20, 0), TAC_UNREACHABLE);
    table_close(&table);
}

Test(links, a_group_leads_to_every_other_member_that_is_not_blocked) {
    const tac_pos villages[] = {{0, 0}, {10, 0}, {20, 0}, {30, 0}};
    struct table table;
    table_open(&table, 40, 1, TAC_HEX_ODD_R, NULL);
    set_link(
        &table,
        (tac_link){.size = sizeof(tac_link), .cost = 1, .entries = villages, .entry_count = 4});
    OK(tac_costs_set(table.costs, villages[1], TAC_BLOCKED));
    OK(tac_set_add(table.set, villages[2]));
    table.piece.blocked = table.set;
    table_move(&table);
    EQ(table_cost(&table, 10, 0), TAC_UNREACHABLE);
    EQ(table_cost(&table, 20, 0), TAC_UNREACHABLE);
    EQ(table_cost(&table, 30, 0), 1);
    EQ(tac_costs_step(table.costs, villages[3], villages[0]), 1);
    EQ(tac_costs_step(table.costs, villages[0], villages[0]), TAC_ERR_NOT_ADJACENT);
    table_close(&table);
}

Test(links, pass_through_walls_but_not_out_of_a_halt) {
    const tac_pos door[] = {FOOT, {2, 0}};
    struct table table;
    table_open(&table, 40, 1, TAC_SQUARE4, NULL);
    table_edge(&table, door[0], door[1], TAC_EDGE_CLOSED);
    set_link(&table,
             (tac_link){.size = sizeof(tac_link), .cost = 3, .entries = door, .entry_count = 2});
    table_move(&table);
    EQ(table_cost(&table, 2, 0), 4);
    OK(tac_set_add(table.set, FOOT));
    table.piece.halts = table.set;
    table_move(&table);
    EQ(table_cost(&table, 2, 0), TAC_UNREACHABLE);
    table_close(&table);
}

/* On open ground, with a portal of cost 1 from beside NEAR to FAR. */
enum { WIDE_SIDE = 600 };
static const tac_pos NEAR = {20, 20}, PORTAL = {21, 20}, FAR = {550, 560};

static int32_t cost_past_portal(tac_pos from, tac_pos to) {
    const int32_t on_foot = tac_distance(TAC_SQUARE4, from, to),
                  by_link = tac_distance(TAC_SQUARE4, from, PORTAL) + 1 +
                            tac_distance(TAC_SQUARE4, FAR, to);
    return on_foot < by_link ? on_foot : by_link;
}

static void expect_within(const tac_set *set, tac_pos from, int32_t most) {
    int32_t wrong = 0, count = 0;
    for (tac_pos at = {0, 0}; at.y < WIDE_SIDE; at.y++) {
        for (at.x = 0; at.x < WIDE_SIDE; at.x++) {
            const bool within = cost_past_portal(from, at) <= most;
            wrong += tac_set_contains(set, at) != within;
            count += within;
        }
    }
    EQ(wrong, 0);
    EQ(tac_set_count(set), count);
}

Test(links, a_far_exit_leaves_nothing_behind_in_a_reach_or_a_zone) {
    struct table table;
    table_open(&table, WIDE_SIDE, WIDE_SIDE, TAC_SQUARE4, NULL);
    set_link(&table, (tac_link){sizeof(tac_link), .cost = 1, .entries = &PORTAL, .exits = &FAR,
                                .entry_count = 1, .exit_count = 1});
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    const tac_pos starts[] = {NEAR, {300, 300}, NEAR, NEAR, {300, 300}, NEAR};
    const int32_t budgets[] = {5, 5, 12, 30, 12, 5};
    for (int32_t i = 0; i < COUNT_OF(starts); i++) {
        table.piece.at = starts[i];
        table.piece.budget = (uint32_t)budgets[i];
        table_move(&table);
        expect_within(tac_reach_stops(table.reach), starts[i], budgets[i]);
        expect_within(tac_reach_tiles(table.reach), starts[i], budgets[i]);
        OK(tac_threats_replace(table.context, table.threats, &table.piece));
        expect_within(tac_threats_zone(table.threats), starts[i], budgets[i] + 2);
    }
    table_close(&table);
}

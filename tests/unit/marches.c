/* Routes in turns on maps too large for the oracle, and what they may take. */
#include "unit.h"

enum { SIDE = 150 };

static tac_pos any_place(tac_random *random) {
    return (tac_pos){tac_random_below(random, SIDE), tac_random_below(random, SIDE)};
}

static int32_t march_to(struct table *table, tac_pos goal, uint32_t work_limit) {
    const tac_route_query query = {sizeof query, .to = goal, .work_limit = work_limit,
                                   .piece = &table->piece};
    return tac_route_find(table->context, &query, table->path);
}

/* Long walls make the way much longer than it first looks, so that guessed deadlines fail. */
static void build_country(struct table *table, tac_random *random, int32_t rules) {
    for (int32_t i = 0; i < SIDE * SIDE / 4; i++)
        OK(tac_costs_set(table->costs, any_place(random),
                         (uint32_t)(i % 4 ? 1 + i % 4 : TAC_BLOCKED)));
    for (int32_t wall = 0; wall < 4; wall++) {
        const tac_pos at = any_place(random);
        for (int32_t i = 0; i < SIDE * 2 / 3; i++)
            OK(tac_costs_set(table->costs,
                             wall % 2 ? (tac_pos){(at.x + i) % SIDE, at.y}
                                      : (tac_pos){at.x, (at.y + i) % SIDE},
                             TAC_BLOCKED));
    }
    for (int32_t x = 0; rules & 1 && x + 1 < SIDE; x++)
        for (int32_t y = 5; y < SIDE; y += 20)
            table_edge(table, (tac_pos){x, y}, (tac_pos){x + 1, y}, tac_edge_costing(1));
    for (int32_t i = 0; i < SIDE * SIDE / 20; i++) OK(tac_set_add(table->set, any_place(random)));
    table->piece.no_stop = table->set;
    table->piece.flags = rules & 2 ? TAC_PIECE_OVERSPENDS : 0;
    table->piece.budget = rules & 4 ? 18 : 6;
    const tac_pos ends[] = {any_place(random), any_place(random)};
    if (rules % 3 == 0)
        OK(tac_costs_set_link(table->costs, &(tac_link){sizeof(tac_link), .cost = 2,
                                                        .entries = ends, .entry_count = 2}));
}

Test(marches, arrive_when_a_reach_of_many_turns_does) {
    tac_random random = {25};
    int32_t arrivals = 0;
    for (int32_t rules = 0; rules < 24; rules++) {
        struct table table;
        table_open(&table, SIDE, SIDE, TAC_SQUARE4 + rules / 8, NULL);
        build_country(&table, &random, rules);
        table.piece.at = any_place(&random);
        table.piece.turns = TAC_MAX_TURNS;
        table_move(&table);
        for (int32_t i = 0; i < 12; i++) {
            const tac_pos goal = any_place(&random);
            const int32_t cost = march_to(&table, goal, 0);
            if (!tac_set_contains(tac_reach_stops(table.reach), goal)) {
                EQ(cost, TAC_ERR_NO_PATH);
                continue;
            }
            uint32_t ends[SIDE * SIDE / 8], turns = 0;
            OK(tac_path_turn_ends(table.path, ends, COUNT_OF(ends), &turns));
            EQ(turns, tac_reach_turn(table.reach, goal));
            EQ(cost, tac_reach_cost(table.reach, goal));
            const int32_t count = tac_path_count(table.path);
            table.piece.turns = turns;
            OK(tac_path_cut_to_stop(table.path, &table.piece));
            EQ(tac_path_count(table.path), count);
            arrivals++;
        }
        table_close(&table);
    }
    TRUE(arrivals > 150);
}

Test(marches, take_little_memory_for_a_huge_budget_and_a_near_goal_or_a_work_limit) {
    enum { WIDE = 1024 };
    for (uint8_t cost = 0; cost < 2; cost++) {
        struct table table;
        table_open(&table, WIDE, WIDE, TAC_SQUARE8, NULL);
        table_fill(&table, cost);
        table.piece.at = (tac_pos){WIDE / 2, WIDE / 2};
        table.piece.budget = 1000000;
        const int64_t before = table.ledger.held;
        EQ(march_to(&table, (tac_pos){WIDE - 9, 9}, 100), TAC_ERR_WORK_LIMIT);
        if (cost) EQ(march_to(&table, (tac_pos){WIDE / 2 + 1, WIDE / 2}, 0), 1);
        TRUE(table.ledger.held - before < 2 * WIDE * WIDE);
        table_close(&table);
    }
}

/* The only stops are a road through tiles where no turn may end. */
static void build_causeway(struct table *table, int32_t side) {
    OK(tac_set_invert(table->set));
    for (int32_t x = 0; x < side; x++) OK(tac_set_remove(table->set, (tac_pos){x, side / 2}));
    table->piece.at = (tac_pos){0, side / 2};
    table->piece.no_stop = table->set;
}

Test(marches, count_the_tiles_that_they_only_cross_as_work) {
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE4, NULL);
    build_causeway(&table, SIDE);
    for (table.piece.budget = 10; table.piece.budget <= 20; table.piece.budget += 10) {
        EQ(march_to(&table, (tac_pos){SIDE - 1, SIDE / 2}, 2 * SIDE), TAC_ERR_WORK_LIMIT);
        TRUE(march_to(&table, (tac_pos){SIDE - 1, SIDE / 2}, SIDE * SIDE) > 0);
    }
    table_close(&table);
}

/* Each turn can cross the whole of a wide field, and gains one tile of a dear road beside it. */
Test(memory, many_turns_across_no_stop_tiles_keep_only_the_crossings_of_paths) {
    enum { WIDE = 190, HIGH = 64 };
    struct table table;
    table_open(&table, WIDE, HIGH, TAC_SQUARE4, NULL);
    OK(tac_set_invert(table.set));
    for (int32_t x = 0; x < WIDE; x++) {
        OK(tac_set_remove(table.set, (tac_pos){x, 0}));
        OK(tac_costs_set(table.costs, (tac_pos){x, 0}, 254));
    }
    table.piece.no_stop = table.set;
    table.piece.budget = 255;
    table.piece.turns = WIDE;
    const int64_t before = table.ledger.held;
    table_move(&table);
    EQ(tac_reach_turn(table.reach, (tac_pos){WIDE - 1, 0}), WIDE - 1);
    TRUE(table.ledger.held - before < 200 * WIDE * HIGH);
    table_close(&table);
}

/* When the library allocates, how much, and what happens if it cannot. */
#include "scenario/scenario.h"
#include "unit.h"

static void play_whole_scenario(struct ledger *ledger) {
    struct scenario *scenario = scenario_create(&ledger->allocator);
    struct player *player = player_create(scenario, TAC_TIER_BEST);
    EQ(player_run(player), SCENARIO_SIGNATURE);
    EQ(player_run_rules(player), RULES_SIGNATURE);
    player_destroy(player);
    scenario_destroy(scenario);
    EQ(ledger->held, 0);
}

static struct {
    struct ledger ledger;
    int64_t nth, refused;
} faults;

/* A call that has just been refused is repeated in peace. Any other has its nth allocation refused.
 */
static void set_next_fault(const char *call) {
    struct ledger *ledger = &faults.ledger;
    const bool was_refused = ledger->refused_call && ledger->refused_call <= ledger->calls;
    (void)call;
    faults.refused += was_refused;
    ledger->refused_call = was_refused ? 0 : ledger->calls + faults.nth;
}

/* The refused call must say so, and repeating it must give the answers of a run without faults. */
Test(memory, each_allocation_may_fail) {
    ledger_open(&faults.ledger);
    play_whole_scenario(&faults.ledger);
    const int64_t allocations = faults.ledger.calls;
    TRUE(allocations > 300);
    scenario_watch = set_next_fault;
    for (int64_t before = -1; faults.refused > before;) {
        before = faults.refused;
        faults.ledger.refused_call = faults.ledger.calls + ++faults.nth;
        play_whole_scenario(&faults.ledger);
        EQ(scenario_refusals(), faults.refused);
    }
    /* A refused repair is repeated as a computation, so the next repair asks for that memory again.
     */
    TRUE(faults.refused >= allocations);
}

Test(memory, warm_queries_do_not_allocate) {
    struct ledger ledger;
    ledger_open(&ledger);
    struct scenario *scenario = scenario_create(&ledger.allocator);
    for (tac_tier tier = TAC_TIER_PLAIN; tier <= TAC_TIER_AVX2; tier++) {
        struct player *player = player_create(scenario, tier);
        if (!player) continue;
        player_run(player);
        player_run_rules(player);
        const int64_t calls = ledger.calls;
        EQ(player_run(player), SCENARIO_SIGNATURE);
        EQ(player_run_rules(player), RULES_SIGNATURE);
        EQ(ledger.calls, calls);
        player_destroy(player);
    }
    scenario_destroy(scenario);
}

Test(memory, other_starts_and_edits_do_not_allocate) {
    struct table table;
    table_open(&table, 100, 100, TAC_SQUARE4, NULL);
    int64_t calls = 0;
    for (int i = 0; i < 200; i++) {
        table.piece.at = (tac_pos){(50 + i * 7) % 100, (50 + i * 13) % 100};
        OK(tac_costs_set(table.costs, table.piece.at, (uint32_t)(1 + i % 3)));
        OK(tac_threats_clear(table.threats));
        OK(tac_threats_add(table.context, table.threats, &table.piece));
        OK(tac_reach_compute(table.context, table.reach, &table.piece));
        OK(table_field(&table, table.piece.at, 0));
        if (!i) calls = table.ledger.calls;
    }
    EQ(table.ledger.calls, calls);
    table_close(&table);
}

Test(memory, ten_thousand_threats_fit_in_8_mb) {
    struct table table;
    table_open(&table, 1024, 1024, TAC_SQUARE4, NULL);
    tac_threats_destroy(table.threats);
    table.ledger.cap = table.ledger.held + 8000000;
    OK(tac_threats_create(table.grid, &table.threats));
    for (int32_t id = 0; id < 10000; id++) {
        table.piece.id = (uint32_t)id, table.piece.at = (tac_pos){id * 37 % 1024, id * 101 % 1021};
        OK(tac_threats_add(table.context, table.threats, &table.piece));
    }
    EQ(tac_threats_count(table.threats), 10000);
    table_close(&table);
}

/* A free step makes the field keep all that it ever keeps. */
Test(memory, cost_maps_and_fields_take_at_most_10_bytes_a_tile) {
    const int64_t budget = (int64_t)10 * 1024 * 1024;
    struct table table;
    table_open(&table, 1024, 1024, TAC_SQUARE8, NULL);
    OK(tac_costs_set(table.costs, (tac_pos){3, 3}, 0));
    OK(table_field(&table, (tac_pos){0, 0}, 0));
    int64_t held = table.ledger.held;
    tac_field_destroy(table.field), table.field = NULL;
    TRUE(held - table.ledger.held <= budget);
    held = table.ledger.held;
    tac_costs_destroy(table.costs), table.costs = NULL;
    TRUE(held - table.ledger.held <= budget);
    table_close(&table);
}

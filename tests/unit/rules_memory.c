/* Memory follows what is used: the tiles that a move searches, and the edges and links of a map. */
#include "unit.h"

enum { MEGABYTE = 1 << 20 };

Test(memory, a_short_move_on_the_largest_grid_takes_little_beyond_its_sets) {
    struct ledger ledger;
    ledger_open(&ledger);
    const tac_context_options forced = {
        .size = sizeof forced, .methods = TAC_METHOD_BUCKETS, .allocator = &ledger.allocator};
    const tac_grid_options counted = {.size = sizeof counted, .allocator = &ledger.allocator};
    tac_grid *grid = NULL;
    tac_costs *costs = NULL;
    tac_set *set = NULL;
    OK(tac_grid_create(TAC_MAX_SIDE, TAC_MAX_SIDE, TAC_SQUARE4, &counted, &grid));
    OK(tac_costs_create(grid, NULL, &costs));
    const int64_t before_set = ledger.held;
    OK(tac_set_create(grid, &set));
    const int64_t set_bytes = ledger.held - before_set;

    /* The cap also refuses memory that would be given back before the call returns. */
    ledger.cap = ledger.held + 2 * set_bytes + 3 * MEGABYTE;
    tac_context *context = NULL;
    tac_reach *reach = NULL;
    OK(tac_context_create(&forced, &context));
    OK(tac_reach_create(grid, &reach));
    const tac_piece piece = {.size = sizeof piece, .at = {4000, 5000}, .budget = 3, .costs = costs};
    OK(tac_reach_compute(context, reach, &piece));
    EQ(tac_context_take_methods(context), TAC_METHOD_BUCKETS);
    EQ(tac_set_count(tac_reach_tiles(reach)), 25);
    tac_reach_destroy(reach);
    tac_context_destroy(context);
    tac_set_destroy(set);
    tac_costs_destroy(costs);
    tac_grid_destroy(grid);
}

enum { SIDE = 1024, KINDS = 4 };

/* Many different costs, free and blocked among them, so that no map can be stored simply. */
static void expect_small_map(tac_topology topology, const tac_costs_options *options,
                             bool by_pair) {
    static const uint8_t pairs[KINDS * KINDS] = {1,   2, 3, 4, 0,  TAC_BLOCKED, 7, 9,
                                                 254, 1, 1, 2, 16, 17,          3, 5};
    struct ledger ledger;
    ledger_open(&ledger);
    const tac_grid_options counted = {.size = sizeof counted, .allocator = &ledger.allocator};
    uint8_t *cells = ref_allocate(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) cells[i] = (uint8_t)(by_pair ? i / 3 % KINDS : i / 3);
    tac_grid *grid = NULL;
    tac_terrain *terrain = NULL;
    tac_costs *costs = NULL;
    OK(tac_grid_create(SIDE, SIDE, topology, &counted, &grid));
    OK(tac_terrain_create(grid, KINDS, &terrain));
    ledger.cap = ledger.held + 10 * SIDE * SIDE;
    if (by_pair) {
        OK(tac_costs_create_by_pair(terrain, pairs, KINDS * KINDS, options, &costs));
        OK(tac_terrain_import(terrain, cells, SIDE * SIDE, NULL));
    } else {
        OK(tac_costs_create(grid, options, &costs));
        OK(tac_costs_import(costs, cells, SIDE * SIDE, NULL));
    }
    tac_costs_destroy(costs);
    tac_terrain_destroy(terrain);
    tac_grid_destroy(grid);
    free(cells);
}

Test(memory, a_map_without_edges_takes_at_most_10_bytes_a_tile) {
    const tac_costs_options corners = {
        .size = sizeof corners, .straight = 408, .diagonal = 577, .corners = TAC_CORNERS_BOTH_OPEN};
    for (int by_pair = 0; by_pair < 2; by_pair++) {
        for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++)
            expect_small_map(topology, NULL, by_pair);
        expect_small_map(TAC_SQUARE8, &corners, by_pair);
    }
}

Test(memory, a_few_edges_take_little_of_a_large_map) {
    const uint32_t edges[] = {TAC_EDGE_ADD | 1, TAC_EDGE_SET | TAC_EDGE_DRAINS | 2,
                              TAC_EDGE_CLOSED};
    for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++) {
        struct table table;
        table_open(&table, SIDE, SIDE, topology, NULL);
        table.ledger.cap = table.ledger.held + SIDE * SIDE * 3 / 5;
        for (int kind = 0; kind < 3; kind++) {
            if (edges[kind] == TAC_EDGE_CLOSED) table.ledger.cap += SIDE * SIDE * 11 / 10;
            for (int32_t i = kind; i < SIDE; i += 15)
                table_edge(&table, (tac_pos){i, i}, (tac_pos){i + 1, i},
                           edges[kind] | TAC_EDGE_BOTH_WAYS);
        }
        table_close(&table);
    }
}

Test(memory, changing_an_edge_allocates_nothing) {
    struct table table;
    table_open(&table, 100, 100, TAC_SQUARE4, NULL);
    int64_t calls = 0;
    for (uint32_t round = 0; round < 4; round++) {
        if (round == 2) calls = table.ledger.calls;
        for (int32_t i = 0; i < 99; i++)
            table_edge(&table, (tac_pos){i, i}, (tac_pos){i + 1, i},
                       (round % 2 ? TAC_EDGE_CLOSED : TAC_EDGE_SET | (uint32_t)i) |
                           TAC_EDGE_BOTH_WAYS);
    }
    EQ(table.ledger.calls, calls);
    table_close(&table);
}

/* Pair by pair, this group would take a hundred million entries. */
Test(memory, a_group_of_teleporters_takes_what_its_tiles_do) {
    enum { MEMBERS = 10000 };
    struct table table;
    table_open(&table, 200, 200, TAC_SQUARE4, NULL);
    tac_pos *members = ref_allocate(MEMBERS, sizeof *members);
    for (int32_t i = 0; i < MEMBERS; i++) members[i] = (tac_pos){i % 100 * 2, i / 100 * 2};
    table.ledger.cap = table.ledger.held + 4 * MEGABYTE;
    const tac_link group = {
        .size = sizeof group, .cost = 5, .entries = members, .entry_count = MEMBERS};
    OK(tac_costs_set_link(table.costs, &group));
    table_move(&table);
    EQ(table_cost(&table, 198, 198), 5);
    free(members);
    table_close(&table);
}

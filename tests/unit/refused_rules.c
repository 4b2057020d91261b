/* Bad edges, links and pieces: the status names the cause, and nothing changes. */
#include "unit.h"

enum { SIDE = 4 };
static const tac_pos ENDS[] = {{0, 0}, {3, 3}};

static void expect_no_edges(const struct table *table) {
    REF_EACH_TILE(((ref_grid){.width = SIDE, .height = SIDE}), at)
        for (tac_direction direction = TAC_NORTH; direction <= TAC_NORTH_WEST; direction++)
            TRUE(tac_costs_get_edge(table->costs, at, direction) <= TAC_EDGE_NONE);
}

Test(refused, an_edge_off_the_grid) {
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE8, NULL);
    const int64_t held = table.ledger.held;
    const uint32_t wall = TAC_EDGE_CLOSED | TAC_EDGE_BOTH_WAYS;
    EQ(tac_costs_set_edge(table.costs, (tac_pos){0, 0}, TAC_WEST, wall), TAC_ERR_OUTSIDE);
    EQ(tac_costs_set_edge(table.costs, (tac_pos){-1, 0}, TAC_EAST, wall), TAC_ERR_OUTSIDE);
    EQ(tac_costs_set_edge(table.costs, (tac_pos){INT32_MAX, INT32_MIN}, TAC_NORTH_EAST, wall),
       TAC_ERR_OUTSIDE);
    EQ(tac_costs_get_edge(table.costs, (tac_pos){INT32_MAX, INT32_MIN}, TAC_NORTH_EAST),
       TAC_EDGE_NONE);
    expect_no_edges(&table);
    EQ(table.ledger.held, held);
    table_close(&table);
}

Test(refused, a_direction_that_the_topology_lacks) {
    static const struct {
        tac_topology topology;
        tac_direction direction;
    } lacking[] = {{TAC_SQUARE4, TAC_SOUTH_EAST},     {TAC_HEX_ODD_Q, TAC_EAST},
                   {TAC_HEX_EVEN_R, TAC_NORTH},       {TAC_SQUARE8, TAC_NO_DIRECTION},
                   {TAC_SQUARE8, TAC_NORTH_WEST + 1}, {TAC_SQUARE8, -1}};
    uint16_t cells[SIDE * SIDE];
    for (int i = 0; i < COUNT_OF(cells); i++) cells[i] = TAC_EDGE_CLOSED;
    for (int i = 0; i < COUNT_OF(lacking); i++) {
        const tac_direction direction = lacking[i].direction;
        struct table table;
        table_open(&table, SIDE, SIDE, lacking[i].topology, NULL);
        EQ(tac_costs_set_edge(table.costs, (tac_pos){1, 1}, direction, TAC_EDGE_CLOSED),
           TAC_ERR_DIRECTION);
        EQ(tac_costs_get_edge(table.costs, (tac_pos){1, 1}, direction), TAC_ERR_DIRECTION);
        EQ(tac_costs_import_edges(table.costs, direction, cells, sizeof cells, NULL),
           TAC_ERR_DIRECTION);
        expect_no_edges(&table);
        table_close(&table);
    }
}

Test(refused, a_value_that_is_no_edge) {
    static const uint32_t values[] = {1,
                                      TAC_EDGE_CLOSED | 1,
                                      TAC_EDGE_ADD | 255,
                                      TAC_EDGE_SET | 255,
                                      TAC_EDGE_DRAINS,
                                      TAC_EDGE_CLOSED | TAC_EDGE_DRAINS,
                                      TAC_EDGE_CLOSED | TAC_EDGE_ADD,
                                      TAC_EDGE_ADD | TAC_EDGE_SET,
                                      TAC_EDGE_CLOSED | 2 * TAC_EDGE_BOTH_WAYS};
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE4, NULL);
    uint16_t cells[SIDE * SIDE] = {TAC_EDGE_CLOSED};
    for (int i = 0; i < COUNT_OF(values); i++) {
        EQ(tac_costs_set_edge(table.costs, ENDS[0], TAC_EAST, values[i]), TAC_ERR_ARGUMENT);
        /* The good cell before it must not be imported either. */
        cells[SIDE] = (uint16_t)values[i];
        EQ(tac_costs_import_edges(table.costs, TAC_EAST, cells, sizeof cells, NULL),
           TAC_ERR_ARGUMENT);
    }
    EQ(tac_costs_set_edge(table.costs, ENDS[0], TAC_EAST, TAC_EDGE_CLOSED | 1U << 16),
       TAC_ERR_ARGUMENT);
    cells[SIDE] = TAC_EDGE_NONE;
    EQ(tac_costs_import_edges(table.costs, TAC_EAST, cells, sizeof cells - 1, NULL),
       TAC_ERR_BUFFER);
    expect_no_edges(&table);
    table_close(&table);
}

static tac_link portal(void) {
    return (tac_link){.size = sizeof(tac_link), .cost = 2, .entries = ENDS, .entry_count = 2};
}

/* Each bad link has the id of a good one, which must stay. */
static void expect_link_refused(tac_link link, tac_status cause) {
    tac_link good = portal();
    good.cost = 1;
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE4, NULL);
    OK(tac_costs_set_link(table.costs, &good));
    EQ(tac_costs_set_link(table.costs, &link), cause);
    EQ(tac_costs_step(table.costs, ENDS[0], ENDS[1]), good.cost);
    table_close(&table);
}

Test(refused, a_link_with_no_tiles_or_off_the_grid) {
    const tac_pos half_outside[] = {{1, 1}, {SIDE, 0}};
    tac_link link = portal();
    link.entry_count = 0;
    expect_link_refused(link, TAC_ERR_EMPTY);
    link = portal();
    link.exits = half_outside;
    expect_link_refused(link, TAC_ERR_EMPTY);
    link.exit_count = 2;
    expect_link_refused(link, TAC_ERR_OUTSIDE);
    link = portal();
    link.entries = half_outside;
    expect_link_refused(link, TAC_ERR_OUTSIDE);
    link.entries = NULL;
    expect_link_refused(link, TAC_ERR_NULL);
}

Test(refused, a_link_past_a_limit) {
    tac_pos *tiles = ref_allocate(TAC_MAX_LINK_TILES + 1, sizeof *tiles);
    tac_link link = portal();
    link.cost = TAC_MAX_LINK_COST + 1;
    expect_link_refused(link, TAC_ERR_LIMIT);
    link = portal();
    link.exits = tiles;
    link.exit_count = TAC_MAX_LINK_TILES + 1;
    expect_link_refused(link, TAC_ERR_LIMIT);
    link = portal();
    link.entries = tiles;
    link.entry_count = TAC_MAX_LINK_TILES + 1;
    expect_link_refused(link, TAC_ERR_LIMIT);
    free(tiles);
}

Test(refused, one_link_too_many_until_another_is_removed) {
    struct table table;
    table_open(&table, 1024, 1024, TAC_SQUARE4, NULL);
    tac_pos entry = {0, 0};
    tac_link link = {.size = sizeof link, .entries = &entry, .entry_count = 1};
    int refusals = 0;
    for (link.id = 0; link.id < TAC_MAX_LINKS; link.id++) {
        entry = (tac_pos){(int32_t)(link.id % 1024), (int32_t)(link.id / 1024)};
        refusals += tac_costs_set_link(table.costs, &link) != TAC_OK;
    }
    EQ(refusals, 0);
    link = portal();
    link.id = TAC_MAX_LINKS;
    EQ(tac_costs_set_link(table.costs, &link), TAC_ERR_LIMIT);
    EQ(tac_costs_remove_link(table.costs, link.id), TAC_ERR_UNKNOWN_ID);
    EQ(tac_costs_step(table.costs, ENDS[0], ENDS[1]), TAC_ERR_NOT_ADJACENT);
    OK(tac_costs_set_link(
        table.costs,
        &(tac_link){.size = sizeof link, .id = 1, .entries = &entry, .entry_count = 1}));
    OK(tac_costs_remove_link(table.costs, 5));
    OK(tac_costs_set_link(table.costs, &link));
    EQ(tac_costs_step(table.costs, ENDS[0], ENDS[1]), link.cost);
    table_close(&table);
}

Test(refused, paying_for_the_exit_on_a_map_by_pair) {
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE4, NULL);
    tac_terrain *terrain = NULL;
    tac_costs *by_pair = NULL;
    OK(tac_terrain_create(table.grid, 1, &terrain));
    OK(tac_costs_create_by_pair(terrain, (const uint8_t[]){1}, 1, NULL, &by_pair));
    tac_link link = portal();
    link.flags = TAC_LINK_PAYS_EXIT;
    EQ(tac_costs_set_link(by_pair, &link), TAC_ERR_UNSUPPORTED);
    EQ(tac_costs_step(by_pair, ENDS[0], ENDS[1]), TAC_ERR_NOT_ADJACENT);
    tac_costs_destroy(by_pair);
    tac_terrain_destroy(terrain);
    table_close(&table);
}

/* The reach holds an earlier move of the table's own piece. */
static void expect_piece_refused(struct table *table, const tac_piece *piece, tac_status cause) {
    EQ(tac_reach_compute(table->context, table->reach, piece), cause);
    EQ(table_cost(table, 2, 3), 5);
    EQ(tac_threats_add(table->context, table->threats, piece), cause);
    EQ(tac_threats_count(table->threats), 0);
}

Test(refused, too_many_turns_and_a_footprint_with_guards_or_links) {
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE4, NULL);
    table_move(&table);
    tac_piece piece = table.piece;
    piece.at = (tac_pos){1, 1};
    piece.turns = TAC_MAX_TURNS + 1;
    expect_piece_refused(&table, &piece, TAC_ERR_LIMIT);
    piece.turns = 0;
    piece.width = 2;
    piece.guards = table.set;
    expect_piece_refused(&table, &piece, TAC_ERR_UNSUPPORTED);
    piece.guards = NULL;
    const tac_link link = portal();
    OK(tac_costs_set_link(table.costs, &link));
    expect_piece_refused(&table, &piece, TAC_ERR_UNSUPPORTED);
    OK(tac_costs_remove_link(table.costs, link.id));
    OK(tac_reach_compute(table.context, table.reach, &piece));
    table_close(&table);
}

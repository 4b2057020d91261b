/* A large map keeps a few edges out of its planes. It must answer as one whose planes hold them,
 * which is what the small maps of the comparisons mostly are. */
#include "unit.h"

#include "move/costs.h"

enum { SIDE = 160, TILES = SIDE * SIDE, TOWN = 20, TOWN_CORNER = 54 };

static tac_pos town_tile(tac_random *random) {
    const int32_t x = TOWN_CORNER + tac_random_below(random, TOWN);
    return (tac_pos){x, TOWN_CORNER + tac_random_below(random, TOWN)};
}

static void edit_town(struct table *twins, tac_random *random) {
    static const uint32_t edges[] = {TAC_EDGE_CLOSED, TAC_EDGE_ADD | 2, TAC_EDGE_SET | 1,
                                     TAC_EDGE_NONE, TAC_EDGE_ADD | TAC_EDGE_DRAINS};
    const tac_pos from = town_tile(random), other = town_tile(random);
    tac_pos around[HEADINGS];
    uint32_t count = 0;
    OK(tac_neighbours(tac_grid_topology(twins->grid), from, around, HEADINGS, &count));
    const tac_pos to = around[tac_random_below(random, (int32_t)count)];
    /* A river changes the method of every move, so half of the maps have none. */
    const int32_t kinds = (int32_t)(sizeof edges / sizeof *edges) - (twins->piece.id % 2 == 0);
    const uint32_t edge = edges[tac_random_below(random, kinds)];
    const uint32_t both_ways = tac_random_below(random, 2) ? TAC_EDGE_BOTH_WAYS : 0;
    const uint32_t cost = (uint32_t)tac_random_below(random, 6);
    for (int i = 0; i < 2; i++) {
        table_edge(&twins[i], from, to, edge | both_ways);
        OK(tac_costs_set(twins[i].costs, other, cost ? cost : TAC_BLOCKED));
    }
}

static uint64_t with_word(uint64_t digest, int64_t word) {
    return digest * 1000003 + (uint64_t)word;
}

static uint64_t with_route(uint64_t digest, struct table *table, tac_route_query query) {
    query.size = sizeof query;
    const int32_t cost = tac_route_find(table->context, &query, table->path);
    tac_pos at;
    for (uint32_t i = 0; cost >= 0 && tac_path_get(table->path, i, &at) == TAC_OK; i++)
        digest = with_word(digest, at.y * SIDE + at.x);
    return with_word(digest, cost);
}

static uint64_t digest_of_answers(struct table *table, tac_random random, uint32_t side) {
    static uint8_t directions[TILES];
    tac_piece piece = table->piece;
    piece.at = town_tile(&random);
    piece.budget = 3 + (uint32_t)tac_random_below(&random, 12);
    piece.width = piece.height = side;
    OK(tac_reach_compute(table->context, table->reach, &piece));
    const tac_pos goal = {TOWN_CORNER, TOWN_CORNER}, to = town_tile(&random);
    const tac_field_query query = {.size = sizeof query,
                                   .flags = TAC_FIELD_REPAIR,
                                   .costs = table->costs,
                                   .seeds = &goal,
                                   .seed_count = 1,
                                   .width = side,
                                   .height = side};
    OK(tac_field_compute(table->context, table->field, &query));
    OK(tac_field_export_directions(table->field, directions, TILES, NULL));
    uint64_t digest = 0;
    for (int32_t i = 0; i < TILES; i++) {
        digest = with_word(digest, table_cost(table, i % SIDE, i / SIDE));
        digest = with_word(digest, table_value(table, (tac_pos){i % SIDE, i / SIDE}));
        digest = with_word(digest, directions[i]);
    }
    digest = with_route(digest, table, (tac_route_query){.piece = &piece, .to = to});
    for (int far = 0; far < 2; far++)
        digest = with_route(digest, table,
                            (tac_route_query){.costs = table->costs,
                                              .from = far ? (tac_pos){3, 9} : piece.at,
                                              .to = to,
                                              .width = side,
                                              .height = side});
    return digest;
}

static void compare_twins(tac_topology topology, const tac_costs_options *options, uint32_t seed) {
    struct table twins[2];
    tac_random random = {seed};
    for (int i = 0; i < 2; i++) {
        table_open(&twins[i], SIDE, SIDE, topology, options);
        twins[i].piece.id = seed;
    }
    /* Only planes hold a free step. */
    table_edge(&twins[1], (tac_pos){0, 0}, (tac_pos){1, 0}, TAC_EDGE_SET);
    table_edge(&twins[1], (tac_pos){0, 0}, (tac_pos){1, 0}, TAC_EDGE_NONE);
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < 5; i++) edit_town(twins, &random);
        const uint32_t side = topology <= TAC_SQUARE8 && round % 6 == 5 ? 2 : 1;
        EQ(digest_of_answers(&twins[0], random, side), digest_of_answers(&twins[1], random, side));
    }
    TRUE(twins[0].costs->steps.omit_edges && !twins[1].costs->steps.omit_edges);
    for (int i = 0; i < 2; i++) table_close(&twins[i]);
}

Test(few_edges, answers_do_not_show_whether_the_planes_hold_them) {
    const tac_costs_options octile = {
        .size = sizeof octile, .straight = 2, .diagonal = 3, .corners = TAC_CORNERS_BOTH_OPEN};
    for (uint32_t seed = 0; seed < 2; seed++) {
        for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++)
            compare_twins(topology, NULL, seed);
        compare_twins(TAC_SQUARE8, &octile, seed);
    }
}

/* Worked cases of extra costs, owners and regions, and what they refuse. */
#include "pictures.h"

static tac_route_query route_on(const struct table *table, tac_pos from, tac_pos to) {
    return (tac_route_query){
        .size = sizeof(tac_route_query), .from = from, .to = to, .costs = table->costs};
}

Test(extra, is_paid_after_factors_for_each_tile_entered) {
    struct table table;
    table_draw(&table, TAC_SQUARE8, &(tac_costs_options){sizeof(tac_costs_options), 0, 2, 3, 0},
               "111");
    const uint8_t extra[] = {4, 1, 0};
    tac_field_query query = {.size = sizeof query,
                             .costs = table.costs,
                             .seeds = &(tac_pos){0, 0},
                             .seed_count = 1,
                             .extra = extra,
                             .extra_size = sizeof extra};
    OK(tac_field_compute(table.context, table.field, &query));
    SHOWS(field_picture(&table, table.field), "069");
    query.flags = TAC_FIELD_FROM_SOURCES;
    OK(tac_field_compute(table.context, table.field, &query));
    SHOWS(field_picture(&table, table.field), "035");
    table_close(&table);
}

Test(extra, a_repair_sees_it_change) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "111");
    uint8_t extra[] = {0, 0, 0};
    const tac_field_query query = {.size = sizeof query,
                                   .flags = TAC_FIELD_REPAIR,
                                   .costs = table.costs,
                                   .seeds = &(tac_pos){0, 0},
                                   .seed_count = 1,
                                   .extra = extra,
                                   .extra_size = sizeof extra};
    OK(tac_field_compute(table.context, table.field, &query));
    extra[1] = 5;
    OK(tac_field_compute(table.context, table.field, &query));
    SHOWS(field_picture(&table, table.field), "017");
    table_close(&table);
}

Test(extra, a_short_array_and_turns_are_refused) {
    struct table table;
    table_open(&table, 3, 2, TAC_SQUARE4, NULL);
    const uint8_t extra[6] = {0};
    tac_route_query query = route_on(&table, (tac_pos){0, 0}, (tac_pos){2, 1});
    query.extra = extra;
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_BUFFER);
    query.extra_size = sizeof extra;
    EQ(tac_route_find(table.context, &query, table.path), 3);
    query.extra_strides = (tac_strides){1, 1};
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_STRIDES);
    query.extra = NULL;
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_NULL);
    query = (tac_route_query){
        .size = sizeof query, .piece = &table.piece, .extra = extra, .extra_size = sizeof extra};
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_UNSUPPORTED);
    table_close(&table);
}

Test(owners, ties_go_to_the_first_seed_even_under_a_later_one) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "1111111#1");
    const tac_pos seeds[] = {{-1, 0}, {4, 0}, {0, 0}, {6, 0}};
    tac_field_query query = {.size = sizeof query,
                             .flags = TAC_FIELD_OWNERS,
                             .costs = table.costs,
                             .seeds = seeds,
                             .seed_values = (int32_t[]){0, 0, 0, 2},
                             .seed_count = 4};
    OK(tac_field_compute(table.context, table.field, &query));
    const int32_t expected[] = {2, 2, 1, 1, 1, 1, 1, TAC_UNREACHABLE, TAC_UNREACHABLE};
    for (int32_t x = 0; x < COUNT_OF(expected); x++)
        EQ(tac_field_owner(table.field, (tac_pos){x, 0}), expected[x]);

    query.seed_set = table.set;
    EQ(tac_field_compute(table.context, table.field, &query), TAC_ERR_UNSUPPORTED);
    EQ(tac_field_owner(table.field, seeds[2]), 2);
    query.flags = 0;
    OK(tac_field_compute(table.context, table.field, &query));
    int32_t cells[COUNT_OF(expected)];
    EQ(tac_field_export_owners(table.field, cells, sizeof cells, NULL), TAC_ERR_NOT_BUILT);
    table_close(&table);
}

Test(owners, more_seeds_than_16_bits_count_each_own_their_tile) {
    enum { SIDE = 260, TILES = SIDE * SIDE };
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_HEX_ODD_Q, NULL);
    static tac_pos seeds[TILES];
    for (int32_t i = 0; i < TILES; i++) seeds[i] = (tac_pos){i / SIDE, i % SIDE};
    const tac_field_query query = {.size = sizeof query,
                                   .flags = TAC_FIELD_OWNERS,
                                   .costs = table.costs,
                                   .seeds = seeds,
                                   .seed_count = TILES};
    OK(tac_field_compute(table.context, table.field, &query));
    for (int32_t i = 0; i < TILES; i++) EQ(tac_field_owner(table.field, seeds[i]), i);
    table_close(&table);
}

Test(regions, follow_edits_of_tiles_edges_and_links) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "11#111");
    tac_regions *regions = NULL;
    const tac_regions_query query = {.size = sizeof query, .costs = table.costs};
    const tac_pos ends[] = {{0, 0}, {5, 0}};
    OK(tac_regions_create(table.grid, &regions));
    OK(tac_regions_update(table.context, regions, &query));
    EQ(tac_regions_size(regions, 2), 3);
    EQ(tac_regions_joined(regions, (tac_pos){2, 0}, (tac_pos){2, 0}), 0);

    OK(tac_costs_set(table.costs, (tac_pos){2, 0}, 1));
    table_edge(&table, (tac_pos){3, 0}, (tac_pos){4, 0}, TAC_EDGE_CLOSED);
    OK(tac_regions_update(table.context, regions, &query));
    EQ(tac_regions_joined(regions, ends[0], ends[1]), 1);
    table_edge(&table, (tac_pos){4, 0}, (tac_pos){3, 0}, TAC_EDGE_CLOSED);
    OK(tac_regions_update(table.context, regions, &query));
    OK(tac_regions_tiles(regions, 2, table.set));
    SHOWS(set_picture(&table, table.set), "....xx");

    OK(tac_costs_set_link(table.costs,
                          &(tac_link){sizeof(tac_link), .entries = ends, .entry_count = 2}));
    OK(tac_regions_update(table.context, regions, &query));
    EQ(tac_regions_count(regions), 1);
    tac_regions_destroy(regions);
    table_close(&table);
}

Test(regions, a_route_refuses_those_that_could_mislead_it) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "11111/11111");
    tac_regions *regions = NULL;
    OK(tac_regions_create(table.grid, &regions));
    tac_route_query route = route_on(&table, (tac_pos){0, 0}, (tac_pos){3, 0});
    route.regions = regions;
    EQ(tac_route_find(table.context, &route, table.path), TAC_ERR_STALE);

    const tac_regions_query query = {
        .size = sizeof query, .costs = table.costs, .blocked = draw_set(table.set, "x.x../..x..")};
    OK(tac_regions_update(table.context, regions, &query));
    EQ(tac_route_find(table.context, &route, table.path), TAC_ERR_STALE);
    route.blocked = table.set;
    tac_context_take_methods(table.context);
    EQ(tac_route_find(table.context, &route, table.path), TAC_ERR_NO_PATH);
    EQ(tac_context_take_methods(table.context), 0);
    route.height = 2;
    EQ(tac_route_find(table.context, &route, table.path), TAC_ERR_STALE);
    route.height = 1;
    OK(tac_costs_set(table.costs, (tac_pos){4, 1}, 2));
    EQ(tac_route_find(table.context, &route, table.path), TAC_ERR_STALE);
    tac_regions_destroy(regions);
    table_close(&table);
}

/* The two maps end with the same tiles after as many changes. */
Test(regions, tell_apart_maps_that_differ_only_in_links) {
    struct table tables[2];
    tac_regions *regions = NULL;
    for (int32_t i = 0; i < 2; i++) {
        table_draw(&tables[i], TAC_SQUARE4, NULL, "11#1");
        const tac_pos ends[] = {{0, 0}, {1 + 2 * i, 0}};
        OK(tac_costs_set_link(tables[i].costs,
                              &(tac_link){sizeof(tac_link), .entries = ends, .entry_count = 2}));
        OK(tac_costs_import(tables[i].costs, (uint8_t[]){1, 1, TAC_BLOCKED, 1}, 4, NULL));
        if (!i) OK(tac_regions_create(tables[i].grid, &regions));
        OK(tac_regions_update(
            tables[i].context, regions,
            &(tac_regions_query){sizeof(tac_regions_query), .costs = tables[i].costs}));
        EQ(tac_regions_count(regions), 2 - i);
    }
    tac_regions_destroy(regions);
    table_close(&tables[0]);
    table_close(&tables[1]);
}

Test(regions, a_route_may_leave_from_any_of_its_starts) {
    struct table table;
    table_open(&table, 5, 1, TAC_SQUARE4, NULL);
    tac_regions *regions = NULL;
    OK(tac_costs_set(table.costs, (tac_pos){2, 0}, TAC_BLOCKED));
    OK(tac_regions_create(table.grid, &regions));
    OK(tac_regions_update(table.context, regions,
                          &(tac_regions_query){sizeof(tac_regions_query), .costs = table.costs}));
    OK(tac_set_add_all(table.set, (const tac_pos[]){{0, 0}, {3, 0}}, 2));
    table.piece.starts = table.set;
    const tac_route_query query = {sizeof query, .to = {4, 0}, .piece = &table.piece,
                                   .regions = regions};
    EQ(tac_route_find(table.context, &query, table.path), 1);
    tac_regions_destroy(regions);
    table_close(&table);
}

Test(owners, a_piece_that_two_links_lead_to_goes_to_the_first_seed) {
    struct table table;
    table_open(&table, 9, 1, TAC_SQUARE4, NULL);
    const tac_pos seeds[] = {{0, 0}, {8, 0}}, middle = {4, 0};
    for (uint32_t i = 0; i < 2; i++) put_link(table.costs, i, 1, seeds[i], middle);
    OK(tac_set_add(table.set, middle));
    const tac_field_query query = {
        sizeof query, TAC_FIELD_FROM_SOURCES | TAC_FIELD_OCCUPIED | TAC_FIELD_OWNERS,
        table.costs,  table.set,
        seeds,        .seed_count = 2};
    OK(tac_field_compute(table.context, table.field, &query));
    EQ(tac_field_owner(table.field, middle), 0);
    table_close(&table);
}

/* The link would keep its facing, and would be the cheaper if it did not pay. */
Test(extra, a_link_pays_it_when_facings_are_chosen) {
    struct table table;
    table_open(&table, 2, 1, TAC_SQUARE4, NULL);
    put_link(table.costs, 0, 4, (tac_pos){0, 0}, (tac_pos){1, 0});
    const tac_gait tank = {sizeof tank, .facing = TAC_NORTH, .turn_cost = 1};
    const tac_route_query query = {sizeof query,         .to = {1, 0},
                                   .costs = table.costs, .extra = (const uint8_t[]){0, 5},
                                   .extra_size = 2,      .gait = &tank};
    uint8_t facings[2];
    uint32_t count = 0;
    EQ(tac_route_find(table.context, &query, table.path), 7);
    OK(tac_path_facings(table.path, facings, 2, &count));
    TRUE(facings[0] == TAC_EAST && facings[1] == TAC_EAST);
    table_close(&table);
}

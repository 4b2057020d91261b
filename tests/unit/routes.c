/* Worked cases of routes, straight paths and repairs. */
#include "unit.h"

static const tac_costs_options OCTILE = {sizeof OCTILE, 0, 408, 577, TAC_CORNERS_BOTH_OPEN};

static tac_route_query trip(const struct table *table, tac_pos from, tac_pos to) {
    return (tac_route_query){
        .size = sizeof(tac_route_query), .from = from, .to = to, .costs = table->costs};
}

static tac_pos tile_of(const struct table *table, int32_t index) {
    tac_pos at = {-1, -1};
    OK(tac_path_get(table->path, (uint32_t)index, &at));
    return at;
}

static void expect_level(const struct table *table, int32_t y) {
    EQ(tac_path_steps(table->path), 8);
    for (int32_t i = 0; i <= 8; i++) EQ(tile_of(table, i).y, y);
}

Test(routes, a_level_trip_stays_level) {
    for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++) {
        struct table table;
        table_open(&table, 9, 9, topology, NULL);
        const tac_route_query query = trip(&table, (tac_pos){0, 4}, (tac_pos){8, 4});
        EQ(tac_route_find(table.context, &query, table.path), 8);
        /* Between hexes in columns, a line may pass either side of a corner. */
        for (int32_t i = 0; i <= 8; i++)
            TRUE(abs(tile_of(&table, i).y - 4) <= i % 2 * ref_is_hex(topology));

        const tac_field_query field = {.size = sizeof field,
                                       .flags = TAC_FIELD_STRAIGHT,
                                       .costs = table.costs,
                                       .seeds = &query.to,
                                       .seed_count = 1};
        OK(tac_field_compute(table.context, table.field, &field));
        OK(tac_field_path(table.field, query.from, table.path));
        expect_level(&table, 4);
        table_close(&table);
    }
}

Test(routes, a_reach_path_keeps_its_ties_until_it_is_straightened) {
    struct table table;
    table_open(&table, 9, 9, TAC_SQUARE8, NULL);
    table.piece.at = (tac_pos){0, 4};
    table.piece.budget = 8;
    table_move(&table);
    OK(tac_reach_path(table.reach, (tac_pos){8, 4}, table.path));
    EQ(tile_of(&table, 4).y, 0);
    OK(tac_path_straighten(table.path, &table.piece));
    expect_level(&table, 4);
    OK(tac_costs_set(table.costs, (tac_pos){4, 4}, TAC_BLOCKED));
    EQ(tac_path_straighten(table.path, &table.piece), TAC_ERR_NO_PATH);
    table_close(&table);
}

/* The taut line bends once, at the wall's end. */
static void expect_taut(tac_topology topology, const tac_costs_options *options, int32_t scale) {
    struct table table;
    table_open(&table, 8 * scale + 1, 4 * scale, topology, options);
    const tac_pos from = {0, 3 * scale}, bend = {4 * scale, 2 * scale}, to = {8 * scale, 3 * scale};
    for (tac_pos at = {bend.x, bend.y + 1}; at.y < 4 * scale; at.y++)
        OK(tac_costs_set(table.costs, at, TAC_BLOCKED));
    const tac_route_query query = trip(&table, from, to);
    TRUE(tac_route_find(table.context, &query, table.path) > 0);
    for (int32_t i = 0; i <= tac_path_steps(table.path); i++) {
        const tac_pos at = tile_of(&table, i);
        TRUE(abs(4 * (at.y - bend.y) - abs(at.x - bend.x)) <= 4 * 2);
    }
    table_close(&table);
}

Test(routes, keep_within_two_tiles_of_the_taut_line) {
    for (int32_t scale = 2; scale <= 32; scale *= 2) {
        for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++)
            expect_taut(topology, NULL, scale);
        expect_taut(TAC_SQUARE8, &OCTILE, scale);
    }
}

Test(routes, the_nearest_says_that_it_did_not_arrive) {
    struct table table;
    table_open(&table, 7, 1, TAC_SQUARE4, NULL);
    OK(tac_costs_set(table.costs, (tac_pos){4, 0}, TAC_BLOCKED));
    uint32_t shortfall = 99;
    tac_route_query query = trip(&table, (tac_pos){0, 0}, (tac_pos){6, 0});
    query.shortfall = &shortfall;
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_NO_PATH);
    EQ(shortfall, 99);
    query.flags = TAC_ROUTE_NEAREST;
    EQ(tac_route_find(table.context, &query, table.path), 3);
    TRUE(tile_of(&table, 3).x == 3 && shortfall == 3);
    query.to.x = 7;
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_NO_PATH);
    query.goals = table.set;
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_NO_PATH);
    OK(tac_set_add_all(table.set, (tac_pos[]){{2, 0}, {6, 0}}, 2));
    EQ(tac_route_find(table.context, &query, table.path), 2);
    EQ(shortfall, 0);
    table_close(&table);
}

/* A work limit far below the size of the map shows how little is searched. */
Test(routes, a_walled_in_goal_and_a_free_tile_leave_the_search_small) {
    for (int32_t octile = 0; octile < 2; octile++) {
        struct table table;
        table_open(&table, 1024, 1024, octile ? TAC_SQUARE8 : TAC_SQUARE4, octile ? &OCTILE : NULL);
        tac_route_query query = trip(&table, (tac_pos){10, 500}, (tac_pos){1000, 700});
        query.work_limit = 40000;
        tac_pos ring[200];
        uint32_t count = 0;
        OK(tac_ring(TAC_SQUARE8, query.to, 12, ring, 200, &count));
        for (uint32_t i = 0; i < count; i++) OK(tac_costs_set(table.costs, ring[i], TAC_BLOCKED));
        EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_NO_PATH);

        query.to.x = 900;
        const int32_t cost = tac_route_find(table.context, &query, table.path);
        OK(tac_costs_set(table.costs, (tac_pos){1000, 10}, 0));
        EQ(tac_route_find(table.context, &query, table.path), cost);
        OK(tac_costs_set(table.costs, (tac_pos){1000, 10}, 1));
        OK(tac_costs_set(table.costs, (tac_pos){400, 600}, 0));
        EQ(tac_route_find(table.context, &query, table.path), cost - (octile ? 577 : 1));
        table_close(&table);
    }
}

Test(routes, only_a_link_within_the_cost_of_the_walk_can_shorten_it) {
    const tac_pos start = {32, 32}, ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    struct table table;
    table_open(&table, 64, 64, TAC_SQUARE4, NULL);
    for (int32_t i = 0; i < 4 * COUNT_OF(ways); i++) {
        const int32_t on_foot = 8 + i / COUNT_OF(ways);
        const tac_pos way = ways[i % COUNT_OF(ways)], goal = {start.x + on_foot - 1, start.y + 1};
        for (int32_t apart = 1; apart <= 30; apart++) {
            const tac_pos entry = {start.x + way.x * apart, start.y + way.y * apart};
            const tac_link link = {sizeof link,    .id = 1,          .entries = &entry,
                                   .exits = &goal, .entry_count = 1, .exit_count = 1};
            OK(tac_costs_set_link(table.costs, &link));
            const tac_route_query query = trip(&table, start, goal);
            EQ(tac_route_find(table.context, &query, table.path),
               apart < on_foot ? apart : on_foot);
            const int32_t methods = tac_context_take_methods(table.context);
            if (apart > on_foot + 3) EQ(methods, TAC_METHOD_TRACING);
        }
    }
    table_close(&table);
}

Test(routes, in_turns_the_dearer_way_can_be_sooner) {
    struct table table;
    table_open(&table, 4, 2, TAC_SQUARE4, NULL);
    OK(tac_costs_import(table.costs, (uint8_t[]){1, 2, 4, 1, 1, 3, 1, 2}, 8, NULL));
    table.piece.budget = 4;
    tac_route_query query = {.size = sizeof query, .to = {3, 0}, .piece = &table.piece};
    const tac_route_query at_once = trip(&table, (tac_pos){0, 0}, query.to);
    /* Along the top it costs 7 in three turns, and along the bottom 8 in two. */
    EQ(tac_route_find(table.context, &at_once, table.path), 7);
    EQ(tac_route_find(table.context, &query, table.path), 4);
    uint32_t ends[3], turns = 0;
    OK(tac_path_turn_ends(table.path, ends, 3, &turns));
    TRUE(turns == 2 && ends[0] == 2 && ends[1] == 5);
    query.costs = table.costs;
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_UNSUPPORTED);
    table_close(&table);
}

Test(routes, in_turns_have_no_limit_on_the_turns) {
    struct table table;
    table_open(&table, 5000, 1, TAC_SQUARE4, NULL);
    table.piece.budget = 1;
    const tac_route_query query = {.size = sizeof query, .to = {4999, 0}, .piece = &table.piece};
    EQ(tac_route_find(table.context, &query, table.path), 1);
    uint32_t turns = 0;
    EQ(tac_path_turn_ends(table.path, NULL, 0, &turns), TAC_ERR_BUFFER);
    EQ(turns, 4999);
    table_close(&table);
}

Test(repairs, goal_distance_is_mended_after_an_edit_and_rebuilt_after_an_import) {
    struct table table;
    table_open(&table, 100, 100, TAC_SQUARE4, NULL);
    tac_goals *goals = NULL;
    OK(tac_goals_create(table.grid, &goals));
    EQ(tac_goals_add_kind(goals, table.costs), 0);
    OK(tac_set_add(table.set, (tac_pos){0, 0}));
    OK(tac_goals_assign(goals, table.set));
    EQ(tac_goals_distance(table.context, goals, 0, (tac_pos){99, 0}), 98);
    OK(tac_costs_set(table.costs, (tac_pos){50, 0}, TAC_BLOCKED));
    tac_context_take_methods(table.context);
    EQ(tac_goals_distance(table.context, goals, 0, (tac_pos){99, 0}), 100);
    EQ(tac_context_take_methods(table.context), TAC_METHOD_REPAIR);
    table_fill(&table, 2);
    EQ(tac_goals_distance(table.context, goals, 0, (tac_pos){99, 0}), 2 * 98);
    TRUE(!(tac_context_take_methods(table.context) & TAC_METHOD_REPAIR));
    tac_goals_destroy(goals);
    table_close(&table);
}

/* The estimate falls across a free tile, so the search comes back to tiles that it has settled. */
Test(routes, a_limit_of_every_tile_is_enough_past_free_steps) {
    enum { WIDTH = 15, HEIGHT = 3 };
    struct table table;
    table_open(&table, WIDTH, HEIGHT, TAC_SQUARE8, NULL);
    tac_random random = {1};
    for (int round = 0; round < 300; round++) {
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
            OK(tac_costs_set(table.costs, (tac_pos){i % WIDTH, i / WIDTH},
                             tac_random_below(&random, 6) != 0));
        OK(tac_costs_set(table.costs, (tac_pos){WIDTH - 1, 0}, 200));
        tac_route_query query = trip(&table, (tac_pos){0, 1}, (tac_pos){WIDTH - 1, 0});
        const int32_t cost = tac_route_find(table.context, &query, table.path);
        query.work_limit = WIDTH * HEIGHT;
        EQ(tac_route_find(table.context, &query, table.path), cost);
    }
    table_close(&table);
}

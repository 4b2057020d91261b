/* The conventions of base.h, and refusals that name their cause. Null pointers and foreign grids
 * are tried on every function by the suite that generate_argument_checks.py writes. */
#include "unit.h"

Test(api, every_status_has_a_message_of_its_own) {
    for (tac_status a = TAC_ERR_COUNT_MISMATCH - 1; a <= TAC_OK; a++)
        for (tac_status b = a + 1; b <= TAC_OK; b++)
            TRUE(strcmp(tac_status_message(a), tac_status_message(b)) != 0);
    for (tac_verdict verdict = TAC_ERR_NULL; verdict <= TAC_VERDICT_ON_EDGE; verdict++)
        TRUE(strcmp(tac_verdict_message(verdict), tac_verdict_message(verdict + 1)) != 0);
    EQ(tac_version(), TAC_VERSION);
}

Test(api, structs_may_grow) {
    struct table table;
    table_open(&table, 9, 9, TAC_SQUARE4, NULL);
    struct {
        tac_piece piece;
        uint64_t from_a_later_release;
    } newer[2] = {{table.piece, 0}, {table.piece, 0}};
    newer[0].piece.size = newer[1].piece.size = sizeof *newer, newer[1].piece.id = 1;
    OK(tac_threats_add_all(table.context, table.threats, &newer->piece, 2, 0));
    EQ(tac_threats_add_all(table.context, table.threats, &newer->piece, 2, sizeof(tac_piece)),
       TAC_ERR_STRUCT_SIZE);
    newer->from_a_later_release = 1;
    EQ(tac_reach_compute(table.context, table.reach, &newer->piece), TAC_ERR_UNKNOWN_OPTION);
    newer->piece.size = 0;
    EQ(tac_reach_compute(table.context, table.reach, &newer->piece), TAC_ERR_STRUCT_SIZE);
    table_close(&table);
}

Test(api, fields_past_a_structs_size_read_as_zero) {
    struct table table;
    table_open(&table, 9, 9, TAC_SQUARE4, NULL);
    tac_route_query query = {.size = sizeof query,
                             .to = {5, 0},
                             .range = 2,
                             .costs = table.costs,
                             .obstacles = &(tac_obstacles){.size = 1}};
    EQ(tac_route_find(table.context, &query, table.path), TAC_ERR_STRUCT_SIZE);
    query.size = offsetof(tac_route_query, obstacles);
    EQ(tac_route_find(table.context, &query, table.path), 3);
    table_close(&table);
}

Test(api, unknown_options_are_refused) {
    struct table table;
    table_open(&table, 9, 9, TAC_SQUARE8, NULL);
    tac_context *context = NULL;
    EQ(tac_context_create(&(tac_context_options){.size = sizeof(tac_context_options), .tier = 9},
                          &context),
       TAC_ERR_UNKNOWN_OPTION);
    EQ(tac_context_create(
           &(tac_context_options){.size = sizeof(tac_context_options), .methods = 1 << 20},
           &context),
       TAC_ERR_UNKNOWN_OPTION);
    EQ(tac_grid_create(1, 1, 6, NULL, &table.grid), TAC_ERR_UNKNOWN_OPTION);
    EQ(tac_costs_create(table.grid,
                        &(tac_costs_options){.size = sizeof(tac_costs_options), .corners = 3},
                        &table.costs),
       TAC_ERR_UNKNOWN_OPTION);
    EQ(tac_costs_create(table.grid,
                        &(tac_costs_options){.size = sizeof(tac_costs_options), .diagonal = 1025},
                        &table.costs),
       TAC_ERR_LIMIT);
    EQ(tac_shape_create(table.grid, NULL, 0, 8, &table.shape), TAC_ERR_UNKNOWN_OPTION);
    table.piece.flags = 2 * TAC_PIECE_OVERSPENDS;
    EQ(tac_threats_add(table.context, table.threats, &table.piece), TAC_ERR_UNKNOWN_OPTION);
    EQ(tac_field_compute(
           table.context, table.field,
           &(tac_field_query){.size = sizeof(tac_field_query), .costs = table.costs, .limit = 5}),
       TAC_ERR_ARGUMENT);
    uint32_t index, count;
    const tac_order_query order = {
        .size = sizeof order, .commands = &(tac_command){.kind = 8}, .command_count = 1};
    EQ(tac_order_commands(table.context, &order, &index, 1, &count), TAC_ERR_UNKNOWN_OPTION);
    table_close(&table);
}

Test(api, unsupported_combinations_are_refused) {
    struct table table;
    table_open(&table, 9, 9, TAC_HEX_ODD_R, NULL);
    EQ(tac_costs_create(table.grid,
                        &(tac_costs_options){.size = sizeof(tac_costs_options), .diagonal = 2},
                        &table.costs),
       TAC_ERR_UNSUPPORTED);
    EQ(tac_shape_create(table.grid, NULL, 0, TAC_SHAPE_MANHATTAN, &table.shape),
       TAC_ERR_UNSUPPORTED);
    table.piece.width = 2;
    EQ(tac_reach_compute(table.context, table.reach, &table.piece), TAC_ERR_UNSUPPORTED);
    EQ(tac_hex_to_axial(TAC_SQUARE4, (tac_pos){0, 0}, &(tac_axial){0}), TAC_ERR_UNSUPPORTED);
    tac_chain *chain = NULL;
    EQ(tac_chain_create(
           table.grid,
           &(tac_filter){.size = sizeof(tac_filter), .rule = TAC_FILTER_LOWEST, .set = table.set},
           1, 0, &chain),
       TAC_ERR_UNSUPPORTED);
    table_close(&table);
}

Test(api, strides_are_bytes_and_never_overlap) {
    struct table table;
    table_open(&table, 4, 3, TAC_SQUARE4, NULL);
    OK(tac_reach_compute(table.context, table.reach, &table.piece));
    struct {
        int32_t other, cost;
    } tiles[4][3] = {0};
    int32_t *cells = &tiles[0][0].cost;
    const tac_strides wrong[] = {{3, 1}, {26, 8}, {8, 24}, {8, 8}, {-8, 8}, {INT32_MIN, INT32_MIN}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        EQ(tac_reach_export(table.reach, cells, sizeof tiles, &wrong[i]), TAC_ERR_STRIDES);
    const tac_strides by_columns = {sizeof tiles[0], sizeof tiles[0][0]};
    EQ(tac_reach_export(table.reach, cells, sizeof tiles - 5, &by_columns), TAC_ERR_BUFFER);
    OK(tac_reach_export(table.reach, cells, sizeof tiles - 4, &by_columns));
    for (int32_t x = 0; x < 4; x++)
        for (int32_t y = 0; y < 3; y++)
            TRUE(!tiles[x][y].other &&
                 tiles[x][y].cost == tac_reach_cost(table.reach, (tac_pos){x, y}));
    table_close(&table);
}

Test(api, a_budget_needs_costs) {
    struct table table;
    table_open(&table, 4, 3, TAC_SQUARE4, NULL);
    table.piece.costs = NULL, table.piece.budget = 1;
    EQ(tac_threats_add(table.context, table.threats, &table.piece), TAC_ERR_NULL);
    table.piece.budget = 0;
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    table_close(&table);
}

Test(api, short_buffers_are_left_alone) {
    struct table table;
    table_open(&table, 4, 3, TAC_SQUARE4, NULL);
    OK(tac_set_invert(table.set));
    tac_pos tiles[2] = {{7, 7}, {7, 7}};
    uint8_t cells[12] = {9};
    uint32_t count = 0;
    EQ(tac_set_list(table.set, tiles, 2, &count), TAC_ERR_BUFFER);
    EQ(tac_set_export(table.set, cells, 11, NULL), TAC_ERR_BUFFER);
    EQ(tac_set_export(table.set, cells, 12, &(tac_strides){0, 4}), TAC_ERR_STRIDES);
    TRUE(count == 12 && tiles[0].x == 7 && cells[0] == 9);
    table_close(&table);
}

Test(api, results_outlive_their_inputs) {
    struct table table;
    table_open(&table, 90, 90, TAC_SQUARE8,
               &(tac_costs_options){sizeof(tac_costs_options), 0, 2, 3, TAC_CORNERS_BOTH_OPEN});
    OK(tac_costs_set(table.costs, (tac_pos){1, 0}, TAC_BLOCKED));
    OK(tac_reach_compute(table.context, table.reach, &table.piece));
    OK(table_field(&table, (tac_pos){0, 0}, 0));
    table_fill(&table, 7);
    tac_costs_destroy(table.costs), table.costs = NULL;
    tac_context_destroy(table.context), table.context = NULL;
    OK(tac_reach_path(table.reach, (tac_pos){1, 1}, table.path));
    EQ(tac_path_steps(table.path), 2);
    EQ(tac_field_direction(table.field, (tac_pos){1, 1}), TAC_WEST);
    table_close(&table);
}

Test(api, cost_maps_follow_their_terrain) {
    struct table table;
    table_open(&table, 3, 2, TAC_SQUARE4, NULL);
    tac_terrain *terrain = NULL;
    tac_costs *by_kind = NULL, *by_pair = NULL;
    tac_goals *goals = NULL;
    uint8_t cells[6];
    OK(tac_terrain_create(table.grid, 2, &terrain));
    EQ(tac_costs_create_by_kind(terrain, (const uint8_t[]){1, 5, 2}, 3, NULL, &by_kind),
       TAC_ERR_COUNT_MISMATCH);
    OK(tac_costs_create_by_kind(terrain, (const uint8_t[]){1, 5}, 2, NULL, &by_kind));
    OK(tac_costs_create_by_pair(terrain, (const uint8_t[]){1, 2, 3, 4}, 4, NULL, &by_pair));
    OK(tac_goals_create(table.grid, &goals));
    EQ(tac_goals_add_kind(goals, by_kind), 0);
    OK(tac_set_add(table.set, (tac_pos){0, 0}));
    OK(tac_goals_assign(goals, table.set));
    EQ(tac_goals_distance(table.context, goals, 0, (tac_pos){2, 0}), 1);
    OK(tac_terrain_set(terrain, (tac_pos){1, 0}, 1));
    EQ(tac_goals_peek(goals, 0, (tac_pos){2, 0}), TAC_ERR_STALE);
    EQ(tac_goals_distance(table.context, goals, 0, (tac_pos){2, 0}), 3);
    EQ(tac_terrain_import(terrain, (const uint8_t[]){0, 0, 0, 0, 0, 2}, 6, NULL),
       TAC_ERR_UNKNOWN_KIND);
    OK(tac_terrain_export(terrain, cells, 6, &(tac_strides){2, 1}));
    EQ(memcmp(cells, (uint8_t[]){0, 0, 1, 0, 0, 0}, 6), 0);
    tac_terrain_destroy(terrain);
    OK(tac_costs_export(by_kind, cells, 6, NULL));
    TRUE(cells[1] == 5 && tac_costs_get(by_kind, (tac_pos){1, 0}) == 5 &&
         tac_costs_get(by_kind, (tac_pos){3, 0}) == TAC_BLOCKED);
    EQ(tac_costs_step(by_pair, (tac_pos){1, 0}, (tac_pos){2, 0}), 3);
    EQ(tac_costs_set(by_kind, (tac_pos){0, 0}, 1), TAC_ERR_UNSUPPORTED);
    tac_goals_destroy(goals), tac_costs_destroy(by_kind), tac_costs_destroy(by_pair);
    table_close(&table);
}

Test(api, centred_hexes_keep_their_neighbours) {
    for (tac_topology layout = TAC_HEX_ODD_Q; layout <= TAC_HEX_EVEN_R; layout++) {
        for (int32_t size = 4; size < 8; size++) {
            tac_grid *grid = NULL;
            tac_pos a = {0, 0}, b = a, back = a;
            OK(tac_grid_create(
                size, size + 2, layout,
                &(tac_grid_options){.size = sizeof(tac_grid_options), .flags = TAC_GRID_CENTRED},
                &grid));
            OK(tac_grid_from_centred(grid, (tac_pos){0, 0}, &a));
            OK(tac_grid_from_centred(grid, (tac_pos){1, 1}, &b));
            OK(tac_grid_to_centred(grid, b, &back));
            TRUE(a.x == size / 2 && a.y == size / 2 + 1 && back.x == 1 && back.y == 1);
            EQ(tac_distance(tac_grid_topology(grid), a, b),
               tac_distance(layout, (tac_pos){0, 0}, back));
            tac_grid_destroy(grid);
        }
    }
}

Test(api, danger_maps_are_exact_or_refused) {
    struct table table;
    table_open(&table, 2, 1, TAC_SQUARE4, NULL);
    for (table.piece.id = 0; table.piece.id < 3; table.piece.id++)
        OK(tac_threats_add(table.context, table.threats, &table.piece));
    int64_t cells[2] = {0, 0};
    OK(tac_threats_danger_map(table.threats, (const int64_t[]){INT64_MAX, 5, -5}, 3, cells,
                              sizeof cells, NULL));
    EQ(tac_threats_danger_map(table.threats, (const int64_t[]){INT64_MAX, 5, -4}, 3, cells,
                              sizeof cells, NULL),
       TAC_ERR_OVERFLOW);
    EQ(tac_threats_danger_map(table.threats, (const int64_t[]){INT64_MIN, 0, -1}, 3, cells,
                              sizeof cells, NULL),
       TAC_ERR_OVERFLOW);
    EQ(cells[1], INT64_MAX);
    table_close(&table);
}

/* SplitMix64's first outputs from seed 0 begin e220a839 and 6e789e6a. */
Test(random, is_splitmix64) {
    tac_random random = {0};
    EQ(tac_random_below(&random, 1 << 16), 0xE220);
    EQ(tac_random_below(&random, 1 << 16), 0x6E78);
    EQ(tac_random_below(&random, 0), TAC_ERR_ARGUMENT);
}

/* Chi-squared with 6 degrees of freedom passes 22.5 once in a thousand seeds. */
Test(random, a_chain_draws_evenly) {
    enum { TILES = 7, EACH = 2000 };
    struct table table;
    table_open(&table, TILES, 1, TAC_SQUARE4, NULL);
    tac_chain *chain = NULL;
    tac_random random = {1};
    int drawn[TILES] = {0};
    OK(tac_set_invert(table.set));
    OK(tac_chain_create(table.grid, NULL, 0, 0, &chain));
    for (int i = 0; i < TILES * EACH; i++) {
        tac_pos choice = {0, 0};
        OK(tac_chain_choose(table.context, chain, table.set, &random, &choice));
        drawn[choice.x]++;
    }
    double chi_squared = 0;
    for (int i = 0; i < TILES; i++)
        chi_squared += (double)(drawn[i] - EACH) * (drawn[i] - EACH) / EACH;
    TRUE(chi_squared < 22.5);
    tac_chain_destroy(chain);
    table_close(&table);
}

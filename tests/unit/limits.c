/* At each limit the library works. Past it, it refuses before it asks for memory. */
#include "games/games.h"
#include "unit.h"

/* With the cap at what is held, any request for more would come back as TAC_ERR_NO_MEMORY. */
static void allow_no_more(struct table *table) { table->ledger.cap = table->ledger.held; }

Test(limits, grid_size) {
    enum { LAST = TAC_MAX_SIDE - 1 };
    struct table table;
    table_open(&table, TAC_MAX_SIDE, TAC_MAX_SIDE, TAC_SQUARE4, NULL);
    table.piece.at = (tac_pos){LAST, LAST};
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    EQ(tac_set_count(tac_threats_zone(table.threats)), 8 * 9 / 2);
    OK(table_field(&table, table.piece.at, 0));
    EQ(table_value(&table, (tac_pos){0, 0}), 2 * LAST);

    tac_shape *everywhere = NULL;
    OK(tac_shape_create(table.grid, &(tac_range){2, UINT32_MAX}, 1, TAC_SHAPE_OMIT_OWN_TILES,
                        &everywhere));
    OK(tac_shape_area_from(table.context, everywhere, table.piece.at, NULL, table.set));
    EQ(tac_set_count(table.set), TAC_MAX_SIDE * TAC_MAX_SIDE - 3);
    tac_shape_destroy(everywhere);

    allow_no_more(&table);
    const tac_grid_options options = {sizeof options, 0, &table.ledger.allocator};
    tac_grid *grid = NULL;
    EQ(tac_grid_create(TAC_MAX_SIDE + 1, 1, TAC_SQUARE4, &options, &grid), TAC_ERR_LIMIT);
    EQ(tac_grid_create(1, INT32_MAX, TAC_SQUARE4, &options, &grid), TAC_ERR_LIMIT);
    EQ(tac_grid_create(0, 1, TAC_SQUARE4, &options, &grid), TAC_ERR_ARGUMENT);
    tac_screeps_world *world = NULL;
    EQ(tac_screeps_world_create((tac_pos){-128, 0}, (tac_pos){39, 0}, &table.ledger.allocator,
                                &world),
       TAC_ERR_LIMIT);
    tac_range *rings = ref_allocate(4000, sizeof *rings);
    for (uint32_t i = 0; i < 4000; i++) rings[i] = (tac_range){2 * i, 2 * i};
    table.ledger.cap += 40000; /* to sort the ranges */
    EQ(tac_shape_create(table.grid, rings, 4000, 0, &everywhere), TAC_ERR_LIMIT);
    free(rings);
    table_close(&table);
}

Test(limits, threats) {
    struct table table;
    table_open(&table, 64, 64, TAC_SQUARE4, NULL);
    while (tac_threats_add(table.context, table.threats, &table.piece) == TAC_OK &&
           table.piece.id < TAC_MAX_THREATS - 1)
        table.piece.id++;
    uint32_t count = 0;
    EQ(tac_threats_reaches(table.threats, (tac_pos){1, 1}, NULL, 0, &count), TAC_ERR_BUFFER);
    EQ(count, TAC_MAX_THREATS);
    allow_no_more(&table);
    table.piece.id++;
    EQ(tac_threats_add(table.context, table.threats, &table.piece), TAC_ERR_LIMIT);
    EQ(tac_threats_add_all(table.context, table.threats, &table.piece, UINT32_MAX, 0),
       TAC_ERR_LIMIT);
    OK(tac_threats_remove(table.context, table.threats, 12345));
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    table_close(&table);
}

Test(limits, shapes_and_pieces) {
    struct table table;
    table_open(&table, 40, 40, TAC_SQUARE4, NULL);
    tac_range *ranges = ref_allocate(TAC_MAX_SHAPE_ENTRIES, sizeof *ranges);
    for (uint32_t i = 0; i < TAC_MAX_SHAPE_ENTRIES; i++) ranges[i] = (tac_range){2 * i, 2 * i};
    tac_shape *shape = NULL;
    OK(tac_shape_create(table.grid, ranges, TAC_MAX_SHAPE_ENTRIES, 0, &shape));
    tac_weapon weapons[TAC_MAX_WEAPONS];
    for (int i = 0; i < TAC_MAX_WEAPONS; i++)
        weapons[i] = (tac_weapon){sizeof *weapons, TAC_WEAPON_FROM_START, .shape = shape};
    const tac_piece piece = {.size = sizeof piece,
                             .width = TAC_MAX_FOOTPRINT,
                             .weapons = weapons,
                             .weapon_count = TAC_MAX_WEAPONS};
    OK(tac_threats_add(table.context, table.threats, &piece));
    EQ(tac_set_count(tac_threats_zone(table.threats)), 40 * 40 / 2);
    tac_shape_destroy(shape);

    allow_no_more(&table);
    EQ(tac_shape_create(table.grid, ranges, TAC_MAX_SHAPE_ENTRIES + 1, 0, &shape), TAC_ERR_LIMIT);
    table.piece.weapons = weapons, table.piece.weapon_count = TAC_MAX_WEAPONS + 1;
    EQ(tac_threats_replace(table.context, table.threats, &table.piece), TAC_ERR_LIMIT);
    table.piece.height = TAC_MAX_FOOTPRINT + 1;
    EQ(tac_reach_compute(table.context, table.reach, &table.piece), TAC_ERR_LIMIT);
    tac_terrain *terrain = NULL;
    tac_chain *chain = NULL;
    EQ(tac_terrain_create(table.grid, TAC_MAX_KINDS + 1, &terrain), TAC_ERR_LIMIT);
    EQ(tac_chain_create(table.grid, &(tac_filter){0}, TAC_MAX_FILTERS + 1, 0, &chain),
       TAC_ERR_LIMIT);
    EQ(tac_path_assign(table.path, &piece.at, TAC_MAX_PATH_TILES + 1), TAC_ERR_LIMIT);
    EQ(tac_path_assign(table.path, &(tac_pos){TAC_MAX_COORDINATE + 1, 0}, 1), TAC_ERR_LIMIT);
    EQ(tac_distance(TAC_SQUARE4, (tac_pos){-TAC_MAX_COORDINATE, -TAC_MAX_COORDINATE},
                    (tac_pos){TAC_MAX_COORDINATE, TAC_MAX_COORDINATE}),
       1 << 30);
    free(ranges);
    table_close(&table);
}

Test(limits, movement_kinds_and_arrivals) {
    struct table table;
    table_open(&table, 9, 9, TAC_SQUARE4, NULL);
    tac_goals *goals = NULL;
    tac_scouts *scouts = NULL;
    OK(tac_goals_create(table.grid, &goals));
    OK(tac_scouts_create(table.grid, NULL, &scouts));
    for (int kind = 0; kind < TAC_MAX_MOVEMENT_KINDS; kind++)
        EQ(tac_goals_add_kind(goals, table.costs), kind);
    for (uint32_t id = 0; id < TAC_MAX_ARRIVALS; id++)
        OK(tac_scouts_add(scouts, &(tac_arrival){.id = id}));
    allow_no_more(&table);
    EQ(tac_goals_add_kind(goals, table.costs), TAC_ERR_LIMIT);
    EQ(tac_scouts_add(scouts, &(tac_arrival){.id = TAC_MAX_ARRIVALS}), TAC_ERR_LIMIT);
    tac_goals_destroy(goals), tac_scouts_destroy(scouts);
    table_close(&table);
}

Test(limits, commands) {
    struct table table;
    table_open(&table, 1, 1, TAC_SQUARE4, NULL);
    tac_command *commands = ref_allocate(TAC_MAX_COMMANDS, sizeof *commands);
    uint32_t *indices = ref_allocate(TAC_MAX_COMMANDS, sizeof *indices), count = 0;
    for (uint32_t i = 0; i < TAC_MAX_COMMANDS; i++)
        commands[i] = (tac_command){.kind = TAC_COMMAND_STRIKE, .piece = i << 12, .value = {i, 0}};
    tac_order_query query = {.size = sizeof query,
                             .cap = UINT32_MAX,
                             .commands = commands,
                             .command_count = TAC_MAX_COMMANDS};
    OK(tac_order_commands(table.context, &query, indices, TAC_MAX_COMMANDS, &count));
    TRUE(count == TAC_MAX_COMMANDS && indices[0] == count - 1 && indices[count - 1] == 0);
    allow_no_more(&table);
    query.command_count++;
    EQ(tac_order_commands(table.context, &query, indices, TAC_MAX_COMMANDS, &count), TAC_ERR_LIMIT);
    free(commands), free(indices);
    table_close(&table);
}

static int32_t moves_on_offer;
static int32_t never_over(void *board) { return (void)board, TAC_ONGOING; }

static int32_t offer_moves(void *board, void *moves, uint32_t capacity) {
    (void)board;
    if ((uint32_t)moves_on_offer <= capacity) memset(moves, 0, (size_t)moves_on_offer);
    return moves_on_offer;
}

Test(limits, depth_and_moves) {
    struct ledger ledger;
    struct board board;
    tac_game game = tic_tac_toe(&board);
    game.moves = offer_moves, game.result = never_over;
    tac_search *search = NULL;
    tac_search_result result;
    ledger_open(&ledger);
    OK(tac_search_create(&game, &ledger.allocator, &search));
    moves_on_offer = 1;
    OK(tac_search_alpha_beta(
        search, &(tac_search_query){.size = sizeof(tac_search_query), .depth = TAC_MAX_DEPTH},
        &result));
    EQ(result.line_length, TAC_MAX_DEPTH);
    moves_on_offer = TAC_MAX_MOVES;
    OK(tac_search_minimax(search, 1, &result));
    EQ(result.nodes, TAC_MAX_MOVES);
    ledger.cap = ledger.held;
    EQ(tac_search_minimax(search, TAC_MAX_DEPTH + 1, &result), TAC_ERR_LIMIT);
    moves_on_offer++;
    EQ(tac_search_minimax(search, 1, &result), TAC_ERR_LIMIT);
    tac_search_destroy(search);
    game.move_size = TAC_MAX_RECORD_SIZE + 1;
    EQ(tac_search_create(&game, &ledger.allocator, &search), TAC_ERR_LIMIT);
    EQ(ledger.held, 0);
}

/* Two corridors joined at the far end, at 254 x 1024 a step: 8,256 steps fit, and 8,257 do not. */
Test(limits, distance) {
    enum { STEP = 254 * TAC_MAX_FACTOR, LONG = 4200, FITS = 8256 };
    struct table table;
    table_open(&table, LONG, 3, TAC_SQUARE8,
               &(tac_costs_options){sizeof(tac_costs_options), 0, TAC_MAX_FACTOR, TAC_MAX_FACTOR,
                                    TAC_CORNERS_BOTH_OPEN});
    table_fill(&table, 254);
    for (int x = 0; x < LONG - 1; x++) OK(tac_costs_set(table.costs, (tac_pos){x, 1}, TAC_BLOCKED));
    const tac_pos last = {2 * LONG - FITS, 2}, beyond = {last.x - 1, 2};
    table.piece.budget = INT32_MAX;
    OK(tac_reach_compute(table.context, table.reach, &table.piece));
    EQ(tac_reach_cost(table.reach, last), FITS * STEP);
    table.piece.budget = UINT32_MAX;
    EQ(tac_reach_compute(table.context, table.reach, &table.piece), TAC_ERR_OVERFLOW);
    EQ(tac_reach_cost(table.reach, last), FITS * STEP);
    EQ(tac_threats_add(table.context, table.threats, &table.piece), TAC_ERR_OVERFLOW);

    tac_route_query route = {.size = sizeof route, .to = last, .costs = table.costs};
    EQ(tac_route_find(table.context, &route, table.path), FITS * STEP);
    route.to = beyond;
    EQ(tac_route_find(table.context, &route, table.path), TAC_ERR_OVERFLOW);
    EQ(table_field(&table, (tac_pos){0, 0}, 0), TAC_ERR_OVERFLOW);
    OK(table_field(&table, (tac_pos){0, 0}, INT32_MIN));
    EQ(table_value(&table, (tac_pos){0, 2}), INT32_MIN + (int64_t)2 * LONG * STEP);
    OK(tac_field_path(table.field, (tac_pos){0, 2}, table.path));
    EQ(tac_path_cost(table.path, table.costs), TAC_ERR_OVERFLOW);
    table_close(&table);
}

Test(limits, the_last_value_that_fits) {
    struct table table;
    table_open(&table, 41, 1, TAC_SQUARE4, NULL);
    OK(table_field(&table, (tac_pos){0, 0}, TAC_UNREACHABLE - 41));
    EQ(table_value(&table, (tac_pos){40, 0}), TAC_UNREACHABLE - 1);
    EQ(table_field(&table, (tac_pos){0, 0}, TAC_UNREACHABLE - 40), TAC_ERR_OVERFLOW);
    table_close(&table);
}

/* Whatever the start, some step lands exactly on the top of a 16-bit lane. */
Test(limits, distances_across_16_bits) {
    struct table table;
    table_open(&table, 600, 1, TAC_SQUARE4, NULL);
    table_fill(&table, 254);
    for (int32_t first = 1; first < 255; first++) {
        OK(tac_costs_set(table.costs, (tac_pos){0, 0}, (uint32_t)first));
        OK(table_field(&table, (tac_pos){0, 0}, 0));
        for (int x = 1; x < 600; x++)
            EQ(table_value(&table, (tac_pos){x, 0}), first + (x - 1) * 254);
    }
    table_close(&table);
}

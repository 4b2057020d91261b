#include "parts.h"

#include <stdio.h>
#include <stdlib.h>

#if defined(__wasm__)
static int refusals;
#else
static _Thread_local int refusals;
#endif

int scenario_refusals(void) { return refusals; }

void (*scenario_watch)(const char *call);

bool scenario_again(int32_t status, const char *call) {
    if (scenario_watch) scenario_watch(call);
    refusals += status == TAC_ERR_NO_MEMORY;
    if (status >= 0 || status == TAC_ERR_NO_PATH || status == TAC_ERR_TIER) return false;
    if (status == TAC_ERR_NO_MEMORY) return true;
    fprintf(stderr, "%s: %s\n", call, tac_status_message(status));
    abort();
}

/* Two draws in one expression would come in an order that depends on the compiler. */
tac_pos random_tile(tac_random *random) {
    const int32_t tile = tac_random_below(random, TILES);
    return (tac_pos){tile % WIDE, tile / WIDE};
}

static void make_ground(struct board *board, tac_random *random) {
    static const uint8_t by_kind[KINDS] = {1, 1, 2, 3, TAC_BLOCKED};
    uint8_t kinds[TILES], dear[TILES], pairs[KINDS * KINDS];
    for (int i = 0; i < TILES; i++) {
        kinds[i] = (uint8_t)(tac_random_below(random, 3) ? 0 : tac_random_below(random, KINDS));
        const bool wall = i / WIDE % 4 == 3 && i % WIDE != (i / WIDE % 8 == 3 ? 0 : WIDE - 1);
        dear[i] = (uint8_t)(wall ? TAC_BLOCKED : 150 + 20 * kinds[i]);
    }
    for (int i = 0; i < KINDS * KINDS; i++)
        pairs[i] = (uint8_t)(i % 7 == 6 ? TAC_BLOCKED : (i + 1) % 4);
    const tac_costs_options diagonals = {sizeof diagonals, 0, 2, 3, TAC_CORNERS_ONE_OPEN};
    RUN(tac_terrain_create(board->grid, KINDS, &board->terrain));
    RUN(tac_costs_create_by_kind(board->terrain, by_kind, KINDS, NULL, &board->costs[0]));
    RUN(tac_costs_create(board->grid,
                         tac_grid_topology(board->grid) == TAC_SQUARE8 ? &diagonals : NULL,
                         &board->costs[1]));
    RUN(tac_costs_create_by_pair(board->terrain, pairs, KINDS * KINDS, NULL, &board->costs[2]));
    RUN(tac_terrain_import(board->terrain, kinds, TILES, NULL));
    RUN(tac_costs_import(board->costs[1], dear, TILES, NULL));
    RUN(tac_terrain_set(board->terrain, random_tile(random), 4));
    RUN(tac_costs_set(board->costs[1], (tac_pos){5, 5}, 7));
}

static void make_board(struct board *board, tac_context *context, tac_random *random) {
    static const tac_range ranges[] = {{1, 2}, {3, 10}, {30, 33}};
    static const tac_pos knight[] = {{1, 2}, {-2, 1}, {2, -1}, {-1, -2}};
    static const tac_sight_rule rules[KINDS] = {
        {0, 1, 0}, {0, 1, 2}, {0, 3, 0}, {TAC_SIGHT_HALVES, 0, 1}, {TAC_SIGHT_ENDS, 0, 0}};
    make_ground(board, random);
    make_rule_maps(board);
    make_atlas(board, context);
    for (int i = 0; i < 3; i++)
        RUN(tac_shape_create(board->grid, &ranges[i], 1, 0, &board->shapes[i]));
    RUN(tac_shape_create_by_offsets(board->grid, knight, 4, TAC_SHAPE_OMIT_OWN_TILES,
                                    &board->shapes[3]));
    RUN(tac_set_create(board->grid, &board->enemies));
    RUN(tac_set_create(board->grid, &board->allies));
    RUN(tac_set_create(board->grid, &board->control));
    for (int i = 0; i < 60; i++)
        RUN(tac_set_add(i % 3 ? board->allies : board->enemies, random_tile(random)));
    RUN(tac_set_zone_of_control(context, board->control, board->enemies));
    RUN(tac_sight_create(board->grid, rules, KINDS, NULL, &board->sight));
    RUN(tac_goals_create(board->grid, &board->goals));
    RUN(tac_goals_add_kind(board->goals, board->costs[0]));
    RUN(tac_goals_add_kind(board->goals, board->even));
    RUN(tac_goals_assign(board->goals, board->enemies));
    RUN(tac_goals_field(context, board->goals, 1, &board->goal_field));
    RUN(tac_goals_field(context, board->goals, 0, &board->goal_field));
    const tac_filter filters[] = {
        {.size = sizeof *filters, .rule = TAC_FILTER_OUTSIDE, .set = board->control},
        {.size = sizeof *filters, .rule = TAC_FILTER_NEAREST, .set = board->allies},
        {.size = sizeof *filters, .rule = TAC_FILTER_HIGHEST, .field = board->goal_field},
    };
    RUN(tac_chain_create(board->grid, filters, 3, 0, &board->chain));
}

static void make_world(struct scenario *scenario, const tac_allocator *allocator,
                       tac_random *random) {
    static const uint8_t steps[TAC_SCREEPS_KINDS] = {TAC_BLOCKED, 2, 10, 1, 2};
    RUN(tac_screeps_world_create((tac_pos){-1, 0}, (tac_pos){0, 0}, allocator, &scenario->world));
    RUN(tac_costs_create_by_kind(tac_screeps_world_terrain(scenario->world), steps,
                                 TAC_SCREEPS_KINDS, NULL, &scenario->world_costs));
    for (int room = -1; room <= 0; room++) {
        char digits[ROOM_TILES];
        for (int i = 0; i < ROOM_TILES; i++)
            digits[i] =
                (char)(i < 50 || i >= ROOM_TILES - 50 ? '1'
                                                      : "00000212"[tac_random_below(random, 8)]);
        digits[25 * 50 + 25] = '0';
        RUN(tac_screeps_world_load(scenario->world, (tac_pos){room, 0}, digits, ROOM_TILES));
    }
}

static void *zeroed(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) abort();
    return memory;
}

struct scenario *scenario_create(const tac_allocator *allocator) {
    struct scenario *scenario = zeroed(sizeof *scenario);
    scenario->allocator = allocator;
    tac_context *context = NULL;
    tac_random random = {2026};
    RUN(tac_context_create(
        &(tac_context_options){.size = sizeof(tac_context_options), .allocator = allocator},
        &context));
    for (int i = 0; i < BOARDS; i++) {
        const bool is_flat = i < FLAT_BOARDS;
        const tac_grid_options options = {
            sizeof options, is_flat ? 0U : TAC_GRID_WRAPS_X | TAC_GRID_WRAPS_Y, allocator};
        RUN(tac_grid_create(WIDE, HIGH, is_flat ? i : TAC_SQUARE8 + i - FLAT_BOARDS, &options,
                            &scenario->boards[i].grid));
        make_board(&scenario->boards[i], context, &random);
        make_hills(&scenario->boards[i]);
        if (i == FLAT_BOARDS - 1) make_world(scenario, allocator, &random);
    }
    make_rarities(scenario);
    tac_context_destroy(context);
    return scenario;
}

void scenario_destroy(struct scenario *scenario) {
    for (struct board *board = scenario->boards; board < scenario->boards + BOARDS; board++) {
        tac_grid_destroy(board->grid), tac_terrain_destroy(board->terrain),
            tac_sight_destroy(board->sight);
        tac_set_destroy(board->enemies), tac_set_destroy(board->allies),
            tac_set_destroy(board->control);
        tac_goals_destroy(board->goals), tac_chain_destroy(board->chain);
        for (int i = 0; i < MOVERS; i++) tac_costs_destroy(board->costs[i]);
        tac_costs_destroy(board->even);
        tac_costs_destroy(board->walled);
        tac_costs_destroy(board->linked);
        tac_walls_destroy(board->walls);
        destroy_hills(board);
        tac_atlas_destroy(board->atlas);
        for (int i = 0; i < SHAPES; i++) tac_shape_destroy(board->shapes[i]);
    }
    destroy_rarities(&scenario->rarities);
    tac_screeps_world_destroy(scenario->world);
    tac_costs_destroy(scenario->world_costs);
    free(scenario);
}

struct player *player_create(const struct scenario *scenario, tac_tier tier) {
    const tac_allocator *allocator = scenario->allocator;
    tac_context *context = NULL;
    if (RUN(tac_context_create(
            &(tac_context_options){sizeof(tac_context_options), 0, tier, 0, allocator}, &context)) <
        0)
        return NULL;
    struct player *player = zeroed(sizeof *player);
    player->scenario = scenario, player->context = context;
    /* The first forces the general methods, and the second all the others. */
    const uint32_t general = TAC_METHOD_BUCKETS | TAC_METHOD_ROW_MASKS | TAC_METHOD_TRACING;
    for (int i = 0; i < FORCINGS; i++) {
        const tac_context_options options = {sizeof options, 0, tier,
                                             i ? (2 * TAC_METHOD_ATLAS - 1) & ~general : general,
                                             allocator};
        RUN(tac_context_create(&options, &player->forcing[i]));
    }
    for (int i = 0; i < BOARDS; i++) {
        const tac_grid *grid = scenario->boards[i].grid;
        struct results *results = &player->results[i];
        RUN(tac_set_create(grid, &results->set));
        RUN(tac_reach_create(grid, &results->reach));
        RUN(tac_field_create(grid, &results->field));
        RUN(tac_threats_create(grid, &results->threats));
        RUN(tac_path_create(grid, &results->path));
        if (i % 3 == 1) RUN(tac_regions_create(grid, &results->regions));
        if (i < FLAT_BOARDS)
            RUN(tac_scouts_create(grid,
                                  &(tac_scouts_options){sizeof(tac_scouts_options), 0, 40, 50},
                                  &results->scouts));
    }
    RUN(tac_costs_create(tac_screeps_world_grid(scenario->world), NULL, &player->room_costs));
    RUN(tac_set_create(tac_screeps_world_grid(scenario->world), &player->room_goals));
    RUN(tac_field_create(scenario->rarities.large, &player->large_field));
    make_sandbox(&player->sandbox, scenario->boards[BOARDS - 1].grid);
    const tac_game game = stones_game(player->heap);
    RUN(tac_search_create(&game, allocator, &player->search));
    return player;
}

void player_destroy(struct player *player) {
    for (struct results *results = player->results; results < player->results + BOARDS; results++) {
        tac_set_destroy(results->set), tac_reach_destroy(results->reach),
            tac_field_destroy(results->field);
        tac_threats_destroy(results->threats), tac_path_destroy(results->path),
            tac_scouts_destroy(results->scouts);
        tac_regions_destroy(results->regions);
    }
    destroy_sandbox(&player->sandbox);
    tac_costs_destroy(player->room_costs);
    tac_set_destroy(player->room_goals);
    tac_field_destroy(player->large_field);
    tac_search_destroy(player->search);
    tac_context_destroy(player->context);
    for (int i = 0; i < FORCINGS; i++) tac_context_destroy(player->forcing[i]);
    free(player);
}

/* Take 1 to 20 stones; an odd number earns another go, and the last stone wins. */
static int32_t stones_side(void *heap) { return ((int32_t *)heap)[1]; }
static int32_t stones_score(void *heap) { return ((int32_t *)heap)[0] * 37 % 101 - 50; }
static uint64_t stones_key(void *heap) {
    return (uint64_t)((int32_t *)heap)[0] * 2 + (uint64_t)stones_side(heap);
}
static int32_t stones_result(void *heap) {
    return ((int32_t *)heap)[0] ? TAC_ONGOING : TAC_WHITE_WINS + stones_side(heap);
}

static int32_t stones_moves(void *heap, void *moves, uint32_t capacity) {
    const int32_t count = ((int32_t *)heap)[0] < 20 ? ((int32_t *)heap)[0] : 20;
    for (int32_t i = 0; i < count && (uint32_t)count <= capacity; i++)
        ((uint8_t *)moves)[i] = (uint8_t)(i + 1);
    return count;
}

static void take_stones(int32_t *heap, const uint8_t *move, int sign) {
    heap[0] -= sign * *move, heap[1] ^= *move % 2 == 0;
}
static void stones_play(void *heap, const void *move, void *undo) {
    (void)undo, take_stones(heap, move, 1);
}
static void stones_undo(void *heap, const void *move, const void *undo) {
    (void)undo, take_stones(heap, move, -1);
}

tac_game
stones_game(int32_t *heap) { /* NOLINT(readability-non-const-parameter): the hooks write it */
    return (tac_game){sizeof(tac_game),
                      0,
                      1,
                      1,
                      heap,
                      stones_side,
                      stones_moves,
                      stones_play,
                      stones_undo,
                      stones_result,
                      stones_score,
                      stones_key};
}

/* Passes every sized struct of release 1.0, and every array of them, in a heap block that ends
 * where it does, so that ASan sees any read past it. Each answer depends on the last fields. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tacgrid/tacgrid.h>

enum { SIDE = 9, TILES = SIDE * SIDE, MOST_BLOCKS = 128, GAP = 16 };

static int passed, failed;

static void expect(int64_t actual, int64_t expected, int line) {
    if (actual == expected) {
        passed++;
        return;
    }
    failed++;
    printf("structs.c:%d: got %lld, expected %lld\n", line, (long long)actual, (long long)expected);
}
#define EQ(actual, expected) expect((int64_t)(actual), expected, __LINE__)
#define OK(call) EQ(call, TAC_OK)

static void *blocks[MOST_BLOCKS];
static int block_count;

/* Copies structs to the heap with `gap` bytes of the game's own between them, none of them zero. */
static const void *on_heap(const void *structs, size_t size, size_t count, size_t gap) {
    const size_t total = count * (size + gap) - gap;
    char *block = block_count < MOST_BLOCKS ? malloc(total) : NULL;
    if (!block) abort();
    blocks[block_count++] = memset(block, 0xA5, total);
    for (size_t i = 0; i < count; i++)
        memcpy(block + i * (size + gap), (const char *)structs + i * size, size);
    return block;
}
#define ONE(type, ...) on_heap(&(type){.size = sizeof(type), __VA_ARGS__}, sizeof(type), 1, 0)
#define ALL(array, gap) on_heap(array, sizeof *(array), sizeof(array) / sizeof *(array), gap)
#define STRIDE(array, gap) ((gap) ? (uint32_t)(sizeof *(array) + (gap)) : 0)

static void *allocate_counted(void *count, uint64_t size, uint32_t alignment) {
    ++*(int *)count;
    return aligned_alloc(alignment, (size_t)(size + alignment - 1) / alignment * alignment);
}

static void release_counted(void *count, void *memory, uint64_t size, uint32_t alignment) {
    (void)size, (void)alignment;
    --*(int *)count;
    free(memory);
}

/* A square8 grid where every tile costs 1, and column 4 is in `wall` but for its last tile. */
static struct {
    tac_context *context;
    tac_grid *grid;
    tac_costs *costs;
    tac_terrain *terrain;
    tac_set *wall, *result;
    tac_field *field;
    tac_threats *threats;
} board;

static void open_board(const tac_allocator *allocator) {
    const int *allocations = allocator->user;
    OK(tac_context_create(ONE(tac_context_options, .allocator = allocator), &board.context));
    EQ(*allocations, 1);
    OK(tac_grid_create(SIDE, SIDE, TAC_SQUARE8, ONE(tac_grid_options, .allocator = allocator),
                       &board.grid));
    EQ(*allocations, 2);
    OK(tac_terrain_create(board.grid, 1, &board.terrain));
    OK(tac_costs_create_by_kind(board.terrain, (const uint8_t[]){1}, 1,
                                ONE(tac_costs_options, .straight = 1), &board.costs));
    OK(tac_set_create(board.grid, &board.wall));
    OK(tac_set_create(board.grid, &board.result));
    OK(tac_field_create(board.grid, &board.field));
    OK(tac_threats_create(board.grid, &board.threats));
    for (int32_t y = 0; y < SIDE - 1; y++) OK(tac_set_add(board.wall, (tac_pos){4, y}));
}

static void close_board(void) {
    tac_threats_destroy(board.threats);
    tac_field_destroy(board.field);
    tac_set_destroy(board.result);
    tac_set_destroy(board.wall);
    tac_costs_destroy(board.costs);
    tac_terrain_destroy(board.terrain);
    tac_grid_destroy(board.grid);
    tac_context_destroy(board.context);
}

static void check_costs(void) {
    const tac_costs_options *options =
        ONE(tac_costs_options, .straight = 2, .diagonal = 3, .corners = TAC_CORNERS_BOTH_OPEN);
    tac_costs *costs = NULL;
    OK(tac_costs_create_by_pair(board.terrain, (const uint8_t[]){5}, 1, options, &costs));
    EQ(tac_costs_step(costs, (tac_pos){0, 0}, (tac_pos){1, 1}), 15);
    tac_costs_destroy(costs);
    OK(tac_costs_create(board.grid, options, &costs));
    OK(tac_costs_set(costs, (tac_pos){1, 0}, TAC_BLOCKED));
    EQ(tac_costs_step(costs, (tac_pos){0, 0}, (tac_pos){1, 1}), TAC_ERR_NO_PATH);
    tac_costs_destroy(costs);
}

static void check_walks(void) {
    const tac_pos corner = {0, 0};
    tac_reach *reach = NULL;
    OK(tac_reach_create(board.grid, &reach));
    OK(tac_reach_compute(board.context, reach,
                         ONE(tac_piece, .budget = 5, .costs = board.costs, .halts = board.wall)));
    EQ(tac_set_count(tac_reach_stops(reach)), 5 * 6);
    tac_reach_destroy(reach);

    tac_path *path = NULL;
    OK(tac_path_create(board.grid, &path));
    EQ(tac_route_find(
           board.context,
           ONE(tac_route_query, .to = {8, 0}, .costs = board.costs, .blocked = board.wall), path),
       16);
    tac_path_destroy(path);

    int32_t values[2] = {0};
    OK(tac_field_compute(board.context, board.field,
                         ONE(tac_field_query, .flags = TAC_FIELD_LIMITED, .costs = board.costs,
                             .seeds = &corner, .seed_count = 1, .limit = 7)));
    OK(tac_field_get_all(board.field, (const tac_pos[]){{7, 0}, {8, 0}}, 2, values));
    EQ(values[0], 7);
    EQ(values[1], TAC_UNREACHABLE);
}

static int32_t area_size(uint32_t id) {
    OK(tac_threats_area(board.context, board.threats, id, board.result));
    return tac_set_count(board.result);
}

static void check_threats(size_t gap) {
    tac_shape *sword = NULL, *bow = NULL;
    OK(tac_shape_create(board.grid, &(tac_range){1, 1}, 1, 0, &sword));
    OK(tac_shape_create(board.grid, &(tac_range){1, 3}, 1, 0, &bow));
    const tac_weapon weapons[] = {{.size = sizeof *weapons, .shape = sword},
                                  {.size = sizeof *weapons,
                                   .flags = TAC_WEAPON_FROM_START,
                                   .shape = bow,
                                   .opaque = board.wall}};
    const tac_piece pieces[] = {
        {.size = sizeof *pieces, .id = 1, .budget = 2, .costs = board.costs, .shape = sword},
        {.size = sizeof *pieces,
         .id = 2,
         .budget = 1,
         .at = {2, 3},
         .costs = board.costs,
         .weapons = ALL(weapons, gap),
         .weapon_count = 2,
         .weapon_stride = STRIDE(weapons, gap)}};
    OK(tac_threats_clear(board.threats));
    OK(tac_threats_add_all(board.context, board.threats, ALL(pieces, gap), 2, STRIDE(pieces, gap)));
    EQ(area_size(1), 4 * 4);
    EQ(area_size(2), 5 * 7); /* the wall stops the bow at column 4 */
    OK(tac_threats_replace(
        board.context, board.threats,
        ONE(tac_piece, .id = 1, .weapons = ONE(tac_weapon, .shape = bow), .weapon_count = 1)));
    EQ(area_size(1), 4 * 4);
    OK(tac_threats_add(board.context, board.threats,
                       ONE(tac_piece, .id = 3, .budget = 1, .costs = board.costs, .shape = sword)));
    EQ(area_size(3), 3 * 3);
    tac_shape_destroy(sword);
    tac_shape_destroy(bow);
}

static int32_t is_safe_in_row_two(void *user, tac_pos at) {
    (void)user;
    return at.y == 2;
}

/* The second piece advances toward the corner, and then the first holds. */
static void check_order(size_t gap) {
    const tac_command commands[] = {{.kind = TAC_COMMAND_STEP, .piece = 1, .to = {5, 1}},
                                    {.kind = TAC_COMMAND_STEP, .piece = 1, .to = {6, 2}},
                                    {.kind = TAC_COMMAND_STEP, .piece = 2, .to = {3, 3}}};
    const tac_order_piece pieces[] = {{sizeof *pieces, 1, {5, 2}, board.field},
                                      {sizeof *pieces, 2, {4, 4}, board.field}};
    uint32_t indices[3] = {0}, count = 0;
    OK(tac_order_commands(board.context,
                          ONE(tac_order_query, .cap = 3, .commands = ALL(commands, gap),
                              .command_count = 3, .command_stride = STRIDE(commands, gap),
                              .pieces = ALL(pieces, gap), .piece_count = 2,
                              .piece_stride = STRIDE(pieces, gap),
                              .hooks = ONE(tac_order_hooks, .safe = is_safe_in_row_two)),
                          indices, 3, &count));
    EQ(count, 3);
    EQ(indices[0], 2);
    EQ(indices[1], 1);
}

static void check_filters(size_t gap) {
    const int32_t by_columns[TILES] = {[0] = 9, [4 * SIDE + 6] = 5};
    const tac_filter filters[] = {
        {.size = sizeof *filters, .rule = TAC_FILTER_INSIDE, .set = board.wall},
        {.size = sizeof *filters,
         .rule = TAC_FILTER_HIGHEST,
         .cells32 = by_columns,
         .cells_size = sizeof by_columns,
         .cells_strides = {4 * SIDE, 4}}};
    tac_chain *chain = NULL;
    tac_pos choice = {0, 0};
    OK(tac_chain_create(board.grid, ALL(filters, gap), 2, STRIDE(filters, gap), &chain));
    OK(tac_set_clear(board.result));
    OK(tac_set_invert(board.result));
    OK(tac_chain_choose(board.context, chain, board.result, NULL, &choice));
    EQ(choice.x, 4);
    EQ(choice.y, 6);
    tac_chain_destroy(chain);
}

static void check_sight(void) {
    tac_sight *sight = NULL;
    OK(tac_sight_create(board.grid, &(tac_sight_rule){0}, 1,
                        ONE(tac_sight_options, .max_distance = 2), &sight));
    OK(tac_sight_visible(board.context, sight, board.terrain, &(tac_eye){{4, 4}, 9}, 1,
                         board.result));
    EQ(tac_set_count(board.result), 5 * 5);
    tac_sight_destroy(sight);
}

static void check_games(void) {
    OK(tac_set_clear(board.result));
    EQ(tac_placing_check(ONE(tac_placing, .occupied = board.result, .visible = board.wall),
                         (tac_pos){3, 3}),
       TAC_VERDICT_UNSEEN);
    OK(tac_placing_tiles(ONE(tac_placing, .occupied = board.wall, .flags = TAC_PLACING_BASE),
                         board.result));
    EQ(tac_set_count(board.result), TILES - (SIDE - 1));

    tac_scouts *scouts = NULL;
    tac_arrival arrival = {.id = 1};
    OK(tac_scouts_create(board.grid, ONE(tac_scouts_options, .aside_chance = 100), &scouts));
    OK(tac_scouts_add(scouts, &arrival));
    EQ(tac_scouts_arrive(scouts, 1, &(tac_random){1}, &arrival), 1);
    tac_scouts_destroy(scouts);

    tac_body body = {0, 0};
    OK(tac_screeps_body(ONE(tac_screeps_creep, .parts = 9, .move = 2, .boost = 3), &body));
    EQ(body.recovery, 12);
}

/* White alone plays, adding 0 or 1 to its score with each move. */
static int32_t always_zero(void *score) { return (void)score, 0; }
static int32_t read_score(void *score) { return *(int32_t *)score; }

static int32_t list_two_moves(void *score, void *moves, uint32_t capacity) {
    (void)score;
    if (capacity >= 2) memcpy(moves, (const uint8_t[]){0, 1}, 2);
    return 2;
}

static void add_move(void *score, const void *move, void *undo) {
    (void)undo;
    *(int32_t *)score += *(const uint8_t *)move;
}

static void take_move_back(void *score, const void *move, const void *undo) {
    (void)undo;
    *(int32_t *)score -= *(const uint8_t *)move;
}

static int32_t first_move_only(void *score, const void *moves, uint32_t count, uint32_t *indices) {
    (void)score, (void)moves, (void)count;
    *indices = 0;
    return 1;
}

static void check_search(void) {
    int32_t score = 40;
    tac_search *search = NULL;
    tac_search_result result = {0};
    OK(tac_search_create(ONE(tac_game, .move_size = 1, .user = &score, .side = always_zero,
                             .moves = list_two_moves, .play = add_move, .undo = take_move_back,
                             .result = always_zero, .score = read_score),
                         NULL, &search));
    OK(tac_search_alpha_beta(search, ONE(tac_search_query, .depth = 3), &result));
    EQ(result.score, 43);
    OK(tac_search_alpha_beta(
        search,
        ONE(tac_search_query, .flags = TAC_SEARCH_NARROW, .depth = 3, .order = first_move_only),
        &result));
    EQ(result.score, 40);
    tac_search_destroy(search);
}

int main(void) {
    int allocations = 0;
    open_board(&(tac_allocator){allocate_counted, release_counted, &allocations});
    check_costs();
    check_walks();
    for (size_t gap = 0; gap <= GAP; gap += GAP) {
        check_threats(gap);
        check_order(gap);
        check_filters(gap);
    }
    check_sight();
    check_games();
    check_search();
    close_board();
    EQ(allocations, 0);
    while (block_count) free(blocks[--block_count]);
    printf("structs of 1.0: %d checks hold, %d do not\n", passed, failed);
    return failed != 0;
}

/* The candidate order and game search. */
#include "compare.h"

enum { PIECES = 6, MOST_COMMANDS = 300 };

struct turn {
    ref_grid grid;
    /* Inside a larger struct, to exercise the stride. */
    struct {
        tac_command command;
        int64_t other_data;
    } moves[MOST_COMMANDS];
    tac_command commands[MOST_COMMANDS];
    tac_order_piece pieces[PIECES];
    int32_t *distances[PIECES];
    const uint8_t *unsafe;
    uint32_t pick, id_step;
    int prepared;
};

static tac_status prepare(void *user) { return ++((struct turn *)user)->prepared; }
static void classify(void *user, uint32_t index, tac_command *command) {
    *command = ((struct turn *)user)->commands[index];
}
static uint32_t pick(void *user) { return ((struct turn *)user)->pick; }
static int32_t safe(void *user, tac_pos at) {
    return !ref_has(((struct turn *)user)->grid, ((struct turn *)user)->unsafe, at);
}

static int32_t position(void *user, uint32_t piece, tac_pos *at) {
    const struct turn *turn = user;
    if (piece / turn->id_step == PIECES) return 0;
    *at = turn->pieces[piece / turn->id_step].at;
    return ref_inside(turn->grid, *at);
}

static int32_t distance(void *user, uint32_t piece, tac_pos from) {
    const struct turn *turn = user;
    const int32_t *distances =
        piece / turn->id_step < PIECES ? turn->distances[piece / turn->id_step] : NULL;
    return distances && ref_inside(turn->grid, from) ? distances[ref_index(turn->grid, from)]
                                                     : TAC_UNREACHABLE;
}

/* On a map of walls, a field holds its seeds and nothing else: any distances at all. */
static void give_distances(struct arena *arena, struct turn *turn, tac_context *context) {
    uint8_t *walls =
        memset(arena_memory(arena, ref_size(turn->grid), 1), TAC_BLOCKED, ref_size(turn->grid));
    tac_costs *costs = NULL;
    MUST(tac_costs_create(arena->grid, NULL, &costs));
    MUST(tac_costs_import(costs, AS_CELLS(turn->grid, walls)));
    for (uint32_t i = 0; i < PIECES; i++) {
        turn->pieces[i] =
            (tac_order_piece){sizeof(tac_order_piece), i * turn->id_step, any_tile(arena), NULL};
        if (one_in(arena->dice, 8)) continue;
        int32_t *distances = turn->distances[i] =
            arena_memory(arena, ref_size(turn->grid), sizeof *distances);
        REF_EACH_TILE(turn->grid, at)
            distances[ref_index(turn->grid, at)] =
                noise(arena->dice, 6) ? noise(arena->dice, 6) - 1 : TAC_UNREACHABLE;
        const tac_field_query query = {.size = sizeof query,
                                       .costs = costs,
                                       .seed_cells = distances + ref_stride(turn->grid) + 1,
                                       .seed_cells_size = ref_size(turn->grid) * sizeof *distances,
                                       .seed_cells_strides = {4, 4 * ref_stride(turn->grid)}};
        tac_field *field = new_field(arena);
        MUST(tac_field_compute(context, field, &query));
        turn->pieces[i].distance = field;
    }
    tac_costs_destroy(costs);
}

static tac_command random_command(struct arena *arena, const struct turn *turn, int favourite,
                                  int variety) {
    static const int64_t values[] = {0, 1, 2, -1, INT64_MAX, INT64_MIN};
    struct dice *dice = arena->dice;
    tac_command command = {.kind = (uint32_t)(one_in(dice, 2) ? favourite : roll(dice, 8))};
    command.flags = (uint32_t)(roll(dice, 4) & noise(dice, 4));
    command.piece = (uint32_t)roll(dice, PIECES + 1) * turn->id_step;
    command.target = (uint32_t)noise(dice, variety) * turn->id_step;
    command.way = (uint32_t)noise(dice, 3) - 1;
    command.group = (uint32_t)noise(dice, 3) - 1;
    command.to = any_tile(arena);
    for (int i = 0; i < 2; i++) command.value[i] = values[noise(dice, COUNT_OF(values))];
    command.once = (uint64_t)noise(dice, variety) << 58;
    return command;
}

void compare_order(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 60);
    struct turn *turn = arena_memory(&arena, 1, sizeof *turn);
    tac_context *context = NULL;
    next_context(&context, 0);
    turn->grid = arena.shape, turn->id_step = PICK(dice, uint32_t, 1, 77, 1U << 29);
    give_distances(&arena, turn, context);
    const struct twin_set unsafe = optional_set(&arena, 100);
    tac_threats *threats = NULL;
    if (unsafe.set)
        MUST(tac_threats_create(arena.grid, &threats)),
            MUST(tac_threats_add_area(context, threats, 1, unsafe.set));
    turn->unsafe = unsafe.bytes;
    const int count = one_in(dice, 4) ? roll(dice, MOST_COMMANDS) : roll(dice, 40),
              favourite = roll(dice, 4), variety = PICK(dice, int, 3, 1, 8, 60);
    const bool only_steps = one_in(dice, 6); /* so that the cap falls among the advances */
    for (int i = 0; i < count; i++) {
        turn->commands[i] = random_command(&arena, turn, favourite, variety);
        if (only_steps) turn->commands[i].kind = TAC_COMMAND_STEP;
        turn->moves[i].command = turn->commands[i];
    }
    turn->pick = count && one_in(dice, 2) ? (uint32_t)roll(dice, count) : TAC_NO_INDEX;

    const tac_order_hooks hooks = {sizeof hooks, 0,        turn,     prepare, classify,
                                   pick,         position, distance, safe};
    tac_order_query by_hooks = {
        .size = sizeof by_hooks, .command_count = (uint32_t)count, .hooks = &hooks};
    by_hooks.flags = (uint32_t)roll(dice, 2);
    by_hooks.cap = PICK(dice, uint32_t, 16, 0, 1, 2, 5, 9, 30, UINT32_MAX);
    tac_order_query by_arrays = {.size = sizeof by_arrays,
                                 .flags = by_hooks.flags,
                                 .cap = by_hooks.cap,
                                 .command_count = (uint32_t)count,
                                 .command_stride = sizeof turn->moves[0],
                                 .piece_count = PIECES,
                                 .commands = &turn->moves[0].command,
                                 .pieces = turn->pieces,
                                 .threats = threats};
    if (turn->pick != TAC_NO_INDEX)
        by_arrays.flags |= TAC_ORDER_HAS_PICK, by_arrays.pick = turn->pick;

    uint32_t expected[MOST_COMMANDS], actual[MOST_COMMANDS], listed;
    const int length = ref_order(turn->commands, count, &hooks, (int)turn->pick, by_hooks.cap,
                                 by_hooks.flags, expected);
    for (int way = 0; way < 2; way++) {
        MUST(tac_order_commands(context, way ? &by_arrays : &by_hooks, actual, MOST_COMMANDS,
                                &listed));
        CHECK((int)listed == length && memcmp(actual, expected, listed * sizeof *actual) == 0);
    }
    CHECK(turn->prepared == 1);
    tac_threats_destroy(threats);
    arena_close(&arena);
}

/* A game whose whole state is one number. Who moves is part of it, so a side often moves again. */
struct tree_game {
    uint64_t state;
    int widest, score_spread;
};

static int tree_fact(const struct tree_game *game, uint64_t which, int sides) {
    struct dice dice = {.state = game->state ^ which * 0xD1B54A32D192ED03U};
    noise(&dice, 2);
    return noise(&dice, sides);
}

static int32_t tree_side(void *game) { return tree_fact(game, 1, 2); }
static int32_t tree_result(void *game) {
    return tree_fact(game, 2, 12) ? TAC_ONGOING : 1 + tree_fact(game, 3, 3);
}
static int32_t tree_score(void *game) {
    return tree_fact(game, 4, ((struct tree_game *)game)->score_spread) - 2;
}

static int32_t tree_moves(void *game, void *moves, uint32_t capacity) {
    const int count = tree_fact(game, 5, ((struct tree_game *)game)->widest + 1);
    for (int i = 0; i < count && (uint32_t)count <= capacity; i++)
        ((uint16_t *)moves)[i] = (uint16_t)i;
    return count;
}

static void tree_play(void *user, const void *move, void *undo) {
    struct tree_game *game = user;
    *(uint64_t *)undo = game->state;
    game->state =
        (game->state ^ game->state >> 31) * 0x9E3779B97F4A7C15U + *(const uint16_t *)move + 1;
}

static void tree_undo(void *game, const void *move, const void *undo) {
    (void)move, ((struct tree_game *)game)->state = *(const uint64_t *)undo;
}

/* Lists the odd moves, last first. */
static int32_t tree_order(void *game, const void *moves, uint32_t count, uint32_t *indices) {
    (void)game, (void)moves;
    for (uint32_t i = 0; i < count / 2; i++) indices[i] = (count / 2 - i) * 2 - 1;
    return (int32_t)count / 2;
}

static int32_t naive_minimax(struct tree_game game, uint32_t depth, bool odd_only,
                             uint64_t *sequences) {
    const int32_t result = tree_result(&game), count = depth ? tree_moves(&game, NULL, 0) : 0;
    int32_t best = tree_score(&game);
    *sequences += !depth;
    for (int32_t move = odd_only; move < count; move += 1 + odd_only) {
        struct tree_game child = game;
        tree_play(&child, &(uint16_t){(uint16_t)move}, &(uint64_t){0});
        const int32_t score = naive_minimax(child, depth - 1, odd_only, sequences);
        if (move == odd_only || (tree_side(&game) == TAC_WHITE ? score > best : score < best))
            best = score;
    }
    return result == TAC_ONGOING      ? best
           : result == TAC_DRAW       ? 0
           : result == TAC_WHITE_WINS ? TAC_WIN_SCORE
                                      : -TAC_WIN_SCORE;
}

/* The best line ends in a position that has the search's score. */
static void check_result(const tac_search *search, struct tree_game game, tac_search_result result,
                         bool odd_only) {
    uint64_t unused = 0;
    CHECK(result.score == naive_minimax(game, result.depth, odd_only, &unused));
    uint16_t move;
    for (uint32_t i = 0; i < result.line_length; i++)
        MUST(tac_search_best_move(search, i, &move)), tree_play(&game, &move, &unused);
    CHECK(result.score == naive_minimax(game, 0, false, &unused) &&
          tac_search_best_move(search, result.line_length, &move) == TAC_ERR_EMPTY);
}

void compare_search(struct dice *dice) {
    struct tree_game game = {.widest = PICK(dice, int, 4, 2, 6, 40)};
    game.score_spread = PICK(dice, int, 4, 200, 30000),
    game.state = (uint64_t)noise(dice, INT32_MAX);
    const struct tree_game start = game;
    const tac_game rules = {sizeof rules, 0,           sizeof(uint16_t), sizeof(uint64_t),
                            &game,        tree_side,   tree_moves,       tree_play,
                            tree_undo,    tree_result, tree_score};
    tac_search *search = NULL;
    MUST(tac_search_create(&rules, NULL, &search));
    tac_search_query query = {.size = sizeof query,
                              .depth = (uint32_t)roll(dice, game.widest > 6 ? 3 : 7)};
    uint64_t expected = 0, total, by_move[40];
    uint32_t count = 0;
    naive_minimax(game, query.depth, false, &expected);
    CHECK(tac_search_perft(search, query.depth, &total) == TAC_OK && total == expected);
    if (query.depth) MUST(tac_search_perft_by_move(search, query.depth, by_move, 40, &count));
    for (uint32_t i = 0; i < count; i++) total -= by_move[i];
    CHECK(total == !query.depth);

    tac_search_result result;
    MUST(tac_search_minimax(search, query.depth, &result));
    check_result(search, start, result, false);
    if (one_in(dice, 2)) query.order = tree_order, query.flags = (uint32_t)roll(dice, 2);
    if (one_in(dice, 2)) query.node_budget = 1 + (uint64_t)roll(dice, 100);
    MUST(tac_search_alpha_beta(search, &query, &result));
    CHECK(game.state == start.state && result.stopped == (result.depth < query.depth));
    CHECK(result.stopped ? result.nodes == query.node_budget
                         : !query.node_budget || result.nodes <= query.node_budget);
    check_result(search, start, result, query.flags);
    tac_search_destroy(search);
}

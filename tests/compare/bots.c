/* The candidate order. */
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
    return at->x >= 0 && at->y >= 0 && ref_inside(turn->grid, *at);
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

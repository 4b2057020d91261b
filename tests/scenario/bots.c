/* The second signature's hooks, filters, placing, reports and searches. */
#include "parts.h"

enum { COMMANDS = 24 };

static tac_status prepare_order(void *player) { return (void)player, TAC_OK; }

static void classify_command(void *player, uint32_t index, tac_command *command) {
    (void)player;
    *command = (tac_command){.kind = index % 7,
                             .piece = index % 3,
                             .target = index % 2,
                             .to = {(int32_t)index, 4},
                             .value = {index * 5 % 7, index}};
}

static uint32_t pick_command(void *player) { return (void)player, 11; }
static int32_t is_safe(void *player, tac_pos at) { return (void)player, at.x % 4; }

static int32_t find_piece(void *player, uint32_t piece, tac_pos *at) {
    (void)player;
    *at = (tac_pos){(int32_t)piece * 9, 4};
    return piece != 2;
}

static int32_t distance_left(void *player, uint32_t piece, tac_pos from) {
    (void)player;
    return (from.x * 7 + (int32_t)piece) % 19;
}

static void note_order(struct player *player, const tac_order_query *query) {
    uint32_t indices[COMMANDS], count = 0;
    RUN(tac_order_commands(player->context, query, indices, COMMANDS, &count));
    for (uint32_t i = 0; i < count; i++) note(player, indices[i]);
}

static void play_orders(struct player *player, const struct board *board) {
    const tac_order_hooks hooks = {
        sizeof hooks, 0,          player,        prepare_order, classify_command,
        pick_command, find_piece, distance_left, is_safe};
    tac_order_query query = {.size = sizeof query, .cap = COMMANDS, .command_count = COMMANDS};
    query.hooks = &hooks;
    note_order(player, &query);
    tac_command commands[COMMANDS];
    for (uint32_t i = 0; i < COMMANDS; i++) classify_command(player, i, &commands[i]);
    query.flags = TAC_ORDER_TARGETS_AFTER_STEPS | TAC_ORDER_HAS_PICK;
    query.pick = 4;
    query.hooks = NULL;
    query.commands = commands;
    query.command_stride = sizeof *commands;
    const tac_order_piece piece = {sizeof piece, 1, {9, 4}, board->goal_field};
    query.pieces = &piece;
    query.piece_count = 1;
    query.piece_stride = sizeof piece;
    note_order(player, &query);
}

static void play_defences(struct player *player, const struct board *board,
                          const struct results *own) {
    for (int i = 0; i < CHAINS; i++) {
        tac_pos choice = {0, 0};
        RUN(tac_chain_choose(player->context, player->scenario->rarities.chains[i], board->control,
                             NULL, &choice));
        note_tile(player, choice);
    }
    for (uint32_t flags = 0; flags <= (TAC_PLACING_BASE | TAC_PLACING_LOCKED); flags++) {
        const tac_placing placing = {
            sizeof placing, flags,         TAC_ROLE_ATTACKER, TAC_ROLE_ATTACKER, 9, 4,
            board->allies,  board->control};
        note(player, RUN(tac_placing_check(&placing, random_tile(&player->random))));
    }
    tac_arrival arrival = {7, 3, 2, {12, 0}};
    tac_report report = {0};
    uint32_t count = 0;
    RUN(tac_scouts_add(own->scouts, &arrival));
    RUN(tac_scouts_observe(own->scouts, 3, &(uint8_t){35}, 1, &player->random));
    RUN(tac_scouts_reports(own->scouts, 3, &report, 1, &count));
    note(player, (int64_t)report.kind + report.quality + report.id + count);
    note(player, RUN(tac_scouts_arrive(own->scouts, 7, &player->random, &arrival)));
}

static int32_t last_moves_first(void *heap, const void *moves, uint32_t count, uint32_t *indices) {
    (void)heap, (void)moves;
    for (uint32_t i = 0; i < (count + 1) / 2; i++) indices[i] = count - 1 - i;
    return (int32_t)(count + 1) / 2;
}

static void note_result(struct player *player, const tac_search_result *result) {
    note(player, result->score);
    note(player, (int64_t)result->nodes);
    note(player, result->depth * 2 + result->stopped);
    for (uint32_t i = 0; i < result->line_length; i++) {
        uint8_t stones = 0;
        RUN(tac_search_best_move(player->search, i, &stones));
        note(player, stones);
    }
}

static void play_searches(struct player *player) {
    player->heap[0] = 41;
    player->heap[1] = TAC_WHITE;
    uint64_t total = 0;
    tac_search_result result = {0};
    RUN(tac_search_perft(player->search, 2, &total));
    note(player, (int64_t)total);
    RUN(tac_search_minimax(player->search, 2, &result));
    note_result(player, &result);
    int32_t stop = 0;
    RUN(tac_search_stop(&stop));
    const tac_search_query queries[] = {
        {sizeof *queries, .depth = 4, .table_bytes = 4096},
        {sizeof *queries, TAC_SEARCH_NARROW, 9, .node_budget = 500, .order = last_moves_first},
        {sizeof *queries, .depth = 9, .stop = &stop}};
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        RUN(tac_search_alpha_beta(player->search, &queries[i], &result));
        note_result(player, &result);
    }
}

void play_bots(struct player *player) {
    const struct board *board = &player->scenario->boards[TAC_SQUARE8];
    play_orders(player, board);
    play_defences(player, board, &player->results[TAC_SQUARE8]);
    play_searches(player);
}

/* The game search on games whose answers are published. */
#include "games/games.h"
#include "unit.h"

static void check_perft(tac_game (*set_up)(struct board *), const uint64_t *counts,
                        uint32_t depths) {
    struct board board;
    const tac_game game = set_up(&board);
    tac_search *search = NULL;
    OK(tac_search_create(&game, NULL, &search));
    for (uint32_t depth = 0; depth <= depths; depth++) {
        uint64_t total = 0;
        OK(tac_search_perft(search, depth, &total));
        EQ(total, depth ? counts[depth - 1] : 1);
    }
    tac_search_destroy(search);
}

Test(perft, tic_tac_toe) {
    check_perft(tic_tac_toe,
                (const uint64_t[]){9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872}, 9);
}
Test(perft, connect_four) {
    check_perft(connect_four, (const uint64_t[]){7, 49, 343, 2401, 16807, 117649, 823536, 5673234},
                8);
}
Test(perft, othello) {
    check_perft(othello, (const uint64_t[]){4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288}, 9);
}

Test(search, alpha_beta_equals_minimax_with_fewer_nodes) {
    tac_random random = {1};
    uint64_t nodes[2] = {0, 0};
    for (int round = 0; round < 60; round++) {
        struct board board, before;
        const tac_game game = (round % 3 == 0   ? tic_tac_toe
                               : round % 3 == 1 ? connect_four
                                                : othello)(&board);
        uint8_t moves[64];
        for (int plies = tac_random_below(&random, round % 3 ? 62 : 6);
             plies > 0 && game.result(&board) == TAC_ONGOING; plies--) {
            const int32_t chosen = tac_random_below(&random, game.moves(&board, moves, 64));
            game.play(&board, &moves[chosen], &before);
        }
        tac_search *search = NULL;
        tac_search_result plain, pruned;
        OK(tac_search_create(&game, NULL, &search));
        OK(tac_search_minimax(search, 4, &plain));
        OK(tac_search_alpha_beta(
            search, &(tac_search_query){.size = sizeof(tac_search_query), .depth = 4}, &pruned));
        EQ(pruned.score, plain.score);
        nodes[0] += plain.nodes, nodes[1] += pruned.nodes;
        tac_search_destroy(search);
    }
    TRUE(nodes[1] < nodes[0] / 2);
}

static int32_t list_one_twice(void *user, const void *moves, uint32_t count, uint32_t *indices) {
    (void)user, (void)moves;
    if (count > 7) return 0;
    indices[0] = indices[1] = 0;
    return 2;
}

Test(search, tic_tac_toe_is_a_draw_and_every_end_restores_the_board) {
    struct board board;
    const tac_game game = tic_tac_toe(&board);
    tac_search *search = NULL;
    tac_search_query query = {.size = sizeof query, .depth = 12};
    tac_search_result result;
    OK(tac_search_create(&game, NULL, &search));
    OK(tac_search_alpha_beta(search, &query, &result));
    TRUE(result.score == 0 && result.depth == 12 && result.line_length == 9 && !result.stopped);

    query.order = list_one_twice;
    EQ(tac_search_alpha_beta(search, &query, &result), TAC_ERR_HOOK);
    EQ(tac_search_best_move(search, 0, &(uint8_t){0}), TAC_ERR_EMPTY);
    int32_t stop = 0;
    OK(tac_search_stop(&stop));
    query.stop = &stop;
    OK(tac_search_alpha_beta(search, &query, &result));
    TRUE(result.stopped && result.depth == 0 && result.line_length == 0);
    TRUE(!board.stones[0] && !board.stones[1] && board.side == TAC_WHITE);
    tac_search_destroy(search);
}

/* White alone moves, and may wait (0) or win (1). */
static int32_t always_white(void *won) { return (void)won, TAC_WHITE; }
static int32_t has_won(void *won) { return *(uint8_t *)won ? TAC_WHITE_WINS : TAC_ONGOING; }
static uint64_t won_key(void *won) { return *(uint8_t *)won; }

static int32_t wait_or_win(void *won, void *moves, uint32_t capacity) {
    (void)won;
    if (capacity >= 2) memcpy(moves, (const uint8_t[]){0, 1}, 2);
    return 2;
}

static void set_won(void *won, const void *move, void *undo) {
    (void)undo;
    *(uint8_t *)won = *(const uint8_t *)move;
}

static void clear_won(void *won, const void *move, const void *undo) {
    (void)move, (void)undo;
    *(uint8_t *)won = 0;
}

enum { BY_MINIMAX, BY_ALPHA_BETA, BY_TABLE, WAYS };

static tac_search_result search_by(int way, tac_search *search, uint32_t depth) {
    const tac_search_query query = {
        .size = sizeof query, .depth = depth, .table_bytes = way == BY_TABLE ? 1 << 16 : 0};
    tac_search_result result = {0};
    OK(way == BY_MINIMAX ? tac_search_minimax(search, depth, &result)
                         : tac_search_alpha_beta(search, &query, &result));
    return result;
}

Test(search, wins_now_when_free_to_wait) {
    uint8_t won = 0;
    const tac_game game = {sizeof game, 0,       1,         0,       &won,         always_white,
                           wait_or_win, set_won, clear_won, has_won, always_white, won_key};
    tac_search *search = NULL;
    OK(tac_search_create(&game, NULL, &search));
    for (int way = 0; way < WAYS; way++) {
        const tac_search_result result = search_by(way, search, 3);
        uint8_t move = 0;
        OK(tac_search_best_move(search, 0, &move));
        TRUE(result.score == TAC_WIN_SCORE && result.line_length == 1 && move == 1);
    }
    tac_search_destroy(search);
}

enum { BOARDS_OF_THREE = 19683 };

struct tour {
    struct board board;
    tac_game game;
    tac_search *search;
    uint8_t moves_to_end[BOARDS_OF_THREE];
    int8_t winner[BOARDS_OF_THREE]; /* the result with best play; 0 until it is known */
    int wins;                       /* the unfinished positions that the side to move wins */
};

/* Solves each position once, from its children, and checks every way's line there. */
static int solve(struct tour *tour) {
    int id = 0;
    for (int square = 0; square < 9; square++) {
        const int bit = square / 3 * 8 + square % 3;
        id = id * 3 +
             (int)((tour->board.stones[0] >> bit & 1) + 2 * (tour->board.stones[1] >> bit & 1));
    }
    if (tour->winner[id]) return id;
    tour->winner[id] = (int8_t)tour->game.result(&tour->board);
    uint8_t moves[9];
    const int count = tour->game.moves(&tour->board, moves, 9);
    const int own_win = TAC_WHITE_WINS + tour->board.side;
    for (int i = 0, best = INT32_MIN; i < count; i++) {
        struct board before;
        tour->game.play(&tour->board, &moves[i], &before);
        const int child = solve(tour), length = tour->moves_to_end[child] + 1;
        tour->board = before;
        const int worth = tour->winner[child] == TAC_DRAW  ? 0
                          : tour->winner[child] == own_win ? 10 - length
                                                           : length - 10;
        if (worth <= best) continue;
        best = worth;
        tour->winner[id] = tour->winner[child];
        tour->moves_to_end[id] = (uint8_t)length;
    }
    tour->wins += count && tour->winner[id] == own_win;
    for (int way = 0; way < WAYS; way++)
        EQ(search_by(way, tour->search, 9).line_length, tour->moves_to_end[id]);
    return id;
}

Test(search, tic_tac_toe_delays_no_win_and_hastens_no_loss) {
    static struct tour tour;
    tour.game = tic_tac_toe(&tour.board);
    OK(tac_search_create(&tour.game, NULL, &tour.search));
    solve(&tour);
    EQ(tour.wins, 2836);
    tac_search_destroy(tour.search);
}

Test(search, a_table_saves_moves_and_keeps_the_score) {
    struct board board;
    const tac_game game = connect_four(&board);
    tac_search *search = NULL;
    OK(tac_search_create(&game, NULL, &search));
    const tac_search_result plain = search_by(BY_ALPHA_BETA, search, 9);
    const tac_search_result remembered = search_by(BY_TABLE, search, 9);
    TRUE(remembered.score == plain.score && remembered.line_length == plain.line_length);
    TRUE(remembered.nodes < plain.nodes / 2);
    tac_search_destroy(search);
}

/* The first and last calls here have the same 16-bit stamp, and those between leave most of the
 * table alone. */
Test(search, a_table_is_empty_however_many_calls_came_before) {
    struct board board;
    const tac_game game = connect_four(&board);
    tac_search *search = NULL;
    OK(tac_search_create(&game, NULL, &search));
    const uint64_t nodes = search_by(BY_TABLE, search, 5).nodes;
    for (int call = 1; call < UINT16_MAX; call++) search_by(BY_TABLE, search, 0);
    EQ(search_by(BY_TABLE, search, 5).nodes, nodes);
    tac_search_destroy(search);
}

Test(search, a_table_needs_a_key_and_keeps_to_its_size) {
    struct ledger ledger;
    struct board board;
    tac_game game = tic_tac_toe(&board);
    tac_search *search = NULL;
    tac_search_query query = {.size = sizeof query, .depth = 9};
    tac_search_result result;
    ledger_open(&ledger);
    OK(tac_search_create(&game, &ledger.allocator, &search));
    OK(tac_search_alpha_beta(search, &query, &result));
    const int64_t without_table = ledger.held;
    query.table_bytes = 1000;
    OK(tac_search_alpha_beta(search, &query, &result));
    EQ(ledger.held - without_table, 960);
    const int64_t calls = ledger.calls;
    OK(tac_search_alpha_beta(search, &query, &result));
    query.table_bytes = TAC_MAX_TABLE_BYTES + 1;
    EQ(tac_search_alpha_beta(search, &query, &result), TAC_ERR_LIMIT);
    EQ(ledger.calls, calls);
    ledger.cap = ledger.held;
    query.table_bytes = TAC_MAX_TABLE_BYTES;
    EQ(tac_search_alpha_beta(search, &query, &result), TAC_ERR_NO_MEMORY);
    tac_search_destroy(search);

    game.size = offsetof(tac_game, key); /* as a program of release 1.0 has it */
    OK(tac_search_create(&game, NULL, &search));
    EQ(tac_search_alpha_beta(search, &query, &result), TAC_ERR_UNSUPPORTED);
    tac_search_destroy(search);
}

Test(search, survives_each_refused_allocation) {
    for (int64_t refused = 1, calls = 1; refused <= calls; refused++) {
        struct ledger ledger;
        struct board board;
        const tac_game game = tic_tac_toe(&board);
        const tac_search_query query = {.size = sizeof query, .depth = 9, .table_bytes = 4096};
        tac_search *search = NULL;
        tac_search_result result;
        ledger_open(&ledger);
        ledger.refused_call = refused;
        if (tac_search_create(&game, &ledger.allocator, &search) == TAC_OK)
            EQ(tac_search_alpha_beta(search, &query, &result), TAC_ERR_NO_MEMORY);
        else OK(tac_search_create(&game, &ledger.allocator, &search));
        TRUE(!board.stones[0] && !board.stones[1]);
        OK(tac_search_alpha_beta(search, &query, &result));
        TRUE(result.score == 0 && result.line_length == 9);
        tac_search_destroy(search);
        EQ(ledger.held, 0);
        calls = ledger.calls - 1;
    }
}

/* In this rare game, the only line that one depth cuts short is answered from the table. */
Test(search, deepens_past_a_horizon_that_only_the_table_met) {
    compare_seeds("search", compare_search, 73274, 1);
}

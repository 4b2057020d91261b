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

/* Minimax by the book, on a game whose moves and undo records each fit in 64 bits. */
#include "reference.h"

enum { MOST_MOVES = 64 };

/* 1 if white has won, -1 if black has, else 0. */
static int winner_sign(ref_outcome outcome) {
    return (outcome.result == TAC_WHITE_WINS) - (outcome.result == TAC_BLACK_WINS);
}

static bool is_better_for_white(ref_outcome a, ref_outcome b) {
    if (a.score != b.score) return a.score > b.score;
    if (winner_sign(a) != winner_sign(b)) return winner_sign(a) > winner_sign(b);
    if (a.result == TAC_WHITE_WINS) return a.moves < b.moves;
    return a.result == TAC_BLACK_WINS && a.moves > b.moves;
}

bool ref_outcomes_tie(ref_outcome a, ref_outcome b) {
    return !is_better_for_white(a, b) && !is_better_for_white(b, a);
}

ref_outcome ref_minimax(const tac_game *game, uint32_t depth, tac_move_order_hook only) {
    const int32_t result = game->result(game->user);
    if (result == TAC_WHITE_WINS) return (ref_outcome){TAC_WIN_SCORE, result, 0};
    if (result == TAC_BLACK_WINS) return (ref_outcome){-TAC_WIN_SCORE, result, 0};
    if (result == TAC_DRAW) return (ref_outcome){0, result, 0};

    uint64_t moves[MOST_MOVES], undo;
    uint32_t indices[MOST_MOVES];
    int32_t count = depth ? game->moves(game->user, moves, MOST_MOVES) : 0;
    if (only) count = only(game->user, moves, (uint32_t)count, indices);
    const bool is_white = game->side(game->user) == TAC_WHITE;
    ref_outcome best = {game->score(game->user), result, 0};
    for (int32_t i = 0; i < count; i++) {
        const void *move = (char *)moves + (only ? indices[i] : (size_t)i) * game->move_size;
        game->play(game->user, move, &undo);
        ref_outcome child = ref_minimax(game, depth - 1, only);
        game->undo(game->user, move, &undo);
        child.moves++;
        if (!i || (is_white ? is_better_for_white(child, best) : is_better_for_white(best, child)))
            best = child;
    }
    return best;
}

/* Every board is 8 squares to a row, whatever part of it the game uses. */
#include "games.h"

#include <stdbool.h>
#include <stddef.h>

enum { PASS = 64 };

static uint64_t occupied(const struct board *board) { return board->stones[0] | board->stones[1]; }

static uint64_t slide(uint64_t squares, int direction) {
    static const int by[8] = {1, 9, 8, 7, -1, -9, -8, -7};
    const uint64_t left_edge = 0x0101010101010101U;
    const int dx = (by[direction] + 9) % 8 - 1;
    squares &= dx > 0 ? ~(left_edge << 7) : dx < 0 ? ~left_edge : UINT64_MAX;
    return by[direction] > 0 ? squares << by[direction] : squares >> -by[direction];
}

static int32_t list_squares(uint64_t squares, uint8_t *moves, uint32_t capacity) {
    const int count = __builtin_popcountll(squares);
    for (; squares && (uint32_t)count <= capacity; squares &= squares - 1)
        *moves++ = (uint8_t)__builtin_ctzll(squares);
    return count;
}

static int32_t side(void *board) { return ((struct board *)board)->side; }
static void undo(void *board, const void *move, const void *before) {
    (void)move, *(struct board *)board = *(const struct board *)before;
}

/* Uneven on purpose, so that the order of the moves matters. */
static int32_t score(void *user) {
    const struct board *board = user;
    return (int32_t)(board->stones[TAC_WHITE] % 97) - (int32_t)(board->stones[TAC_BLACK] % 89);
}

static void place(void *user, const void *move, void *before) {
    struct board *board = user;
    *(struct board *)before = *board;
    if (*(const uint8_t *)move != PASS)
        board->stones[board->side] |= (uint64_t)1 << *(const uint8_t *)move;
    board->side ^= 1;
}

static int32_t result_in_a_row(const struct board *board, int length, uint64_t squares) {
    for (int direction = 0; direction < 4; direction++) {
        uint64_t ends = board->stones[!board->side];
        for (int i = 1; i < length; i++) ends &= slide(ends, direction);
        if (ends) return board->side == TAC_BLACK ? TAC_WHITE_WINS : TAC_BLACK_WINS;
    }
    return occupied(board) == squares ? TAC_DRAW : TAC_ONGOING;
}

#define THREE_BY_THREE UINT64_C(0x070707)
#define SEVEN_BY_SIX UINT64_C(0x7F7F7F7F7F7F)

static int32_t three_result(void *board) { return result_in_a_row(board, 3, THREE_BY_THREE); }
static int32_t four_result(void *board) { return result_in_a_row(board, 4, SEVEN_BY_SIX); }

static int32_t three_moves(void *board, void *moves, uint32_t capacity) {
    return three_result(board) ? 0
                               : list_squares(THREE_BY_THREE & ~occupied(board), moves, capacity);
}

static int32_t four_moves(void *board, void *moves, uint32_t capacity) {
    return four_result(board)
               ? 0
               : list_squares((occupied(board) << 8 | 0x7F) & SEVEN_BY_SIX & ~occupied(board),
                              moves, capacity);
}

/* The other side's stones that lie in an unbroken line from any of `from`. */
static uint64_t line_from(uint64_t from, uint64_t theirs, int direction) {
    uint64_t line = slide(from, direction) & theirs;
    for (int i = 0; i < 5; i++) line |= slide(line, direction) & theirs;
    return line;
}

static uint64_t flipping_squares(const struct board *board, int mover) {
    uint64_t squares = 0;
    for (int direction = 0; direction < 8; direction++)
        squares |=
            slide(line_from(board->stones[mover], board->stones[!mover], direction), direction);
    return squares & ~occupied(board);
}

static int32_t othello_result(void *user) {
    const struct board *board = user;
    if (flipping_squares(board, TAC_WHITE) || flipping_squares(board, TAC_BLACK))
        return TAC_ONGOING;
    const int lead = __builtin_popcountll(board->stones[TAC_WHITE]) -
                     __builtin_popcountll(board->stones[TAC_BLACK]);
    return lead > 0 ? TAC_WHITE_WINS : lead < 0 ? TAC_BLACK_WINS : TAC_DRAW;
}

static int32_t othello_moves(void *board, void *moves, uint32_t capacity) {
    const uint64_t squares = flipping_squares(board, side(board));
    if (squares || othello_result(board)) return list_squares(squares, moves, capacity);
    if (capacity) *(uint8_t *)moves = PASS;
    return 1;
}

static void othello_play(void *user, const void *move, void *before) {
    struct board *board = user;
    uint64_t *ours = &board->stones[board->side], *theirs = &board->stones[!board->side],
             flipped = 0;
    for (int direction = 0; direction < 8 && *(const uint8_t *)move != PASS; direction++) {
        const uint64_t line = line_from((uint64_t)1 << *(const uint8_t *)move, *theirs, direction);
        if (slide(line, direction) & *ours) flipped |= line;
    }
    place(board, move, before);
    *ours |= flipped, *theirs &= ~flipped;
}

/* The stones tell whose move it is. */
static uint64_t three_key(void *user) {
    const struct board *board = user;
    return board->stones[TAC_WHITE] << 32 | board->stones[TAC_BLACK];
}

/* White's stones, and a mark above each column. */
static uint64_t four_key(void *user) {
    const struct board *board = user;
    return board->stones[TAC_WHITE] | ((occupied(board) << 8 | 0x7F) & ~occupied(board));
}

tac_game tic_tac_toe(struct board *board) {
    *board = (struct board){{0, 0}, TAC_WHITE};
    return (tac_game){sizeof(tac_game), 0,     1,    sizeof *board, board, side,
                      three_moves,      place, undo, three_result,  score, three_key};
}

tac_game connect_four(struct board *board) {
    tac_game game = tic_tac_toe(board);
    game.moves = four_moves, game.result = four_result;
    game.key = four_key;
    return game;
}

tac_game othello(struct board *board) {
    tac_game game = tic_tac_toe(board);
    *board = (struct board){{0x1008000000U, 0x0810000000U}, TAC_BLACK};
    game.moves = othello_moves, game.play = othello_play, game.result = othello_result;
    game.key = NULL;
    return game;
}

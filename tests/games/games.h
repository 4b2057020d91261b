/* Three games with published perft counts, as fixtures for the search. */
#ifndef TAC_TESTS_GAMES_GAMES_H
#define TAC_TESTS_GAMES_GAMES_H

#include <tacgrid/tacgrid.h>

/* One bit per square for each side. A move is a byte, and its undo record the board before. */
struct board {
    uint64_t stones[2];
    int32_t side;
};

/* Each sets up the board and returns a game on it. */
tac_game tic_tac_toe(struct board *board);
tac_game connect_four(struct board *board);
tac_game othello(struct board *board);

#endif

/* A case's grid, and inputs drawn on it from a seed. Those that take a name print their line. */
#ifndef TESTS_BINDINGS_BOARD_H
#define TESTS_BINDINGS_BOARD_H

#include "lines.h"

struct board {
    tac_random random;
    tac_topology topology;
    int width, height, tiles;
    tac_grid *grid;
};

/* Makes the grid of a board that has its topology and sides. Prints "case", and "grid" with the
 * width, the height and the topology. */
void open_board(struct board *board, int number, uint32_t wraps);

int draw(struct board *board, int bound);

/* Off the rim, so that it has all its neighbours. */
tac_pos draw_tile(struct board *board);

/* One in which a wall may stand. */
tac_direction draw_side(struct board *board);

tac_set *draw_set(struct board *board, const char *name, int percent);

/* The line has x, y and side for each. */
tac_walls *draw_walls(struct board *board, const char *name, int count);

#endif

/* How cases are printed. A line is a name and some integers, which fit 32 bits. "case" starts the
 * next one, and no name comes twice in a case. Grids are by rows, and a tile is x then y. */
#ifndef TESTS_BINDINGS_LINES_H
#define TESTS_BINDINGS_LINES_H

#include <tacgrid/tacgrid.h>

enum { MOST_WIDTH = 70, MOST_HEIGHT = 24, MOST_TILES = MOST_WIDTH * MOST_HEIGHT };

/* Ends the program on an error, and otherwise gives the value back. */
int32_t must(int32_t status);

void print(const char *name, const int32_t *numbers, int count);

#define PRINT(name, ...) \
    print(name, (int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}) / sizeof(int32_t))

void print_bytes(const char *name, const uint8_t *bytes, int count);
void print_tiles(const char *name, const tac_pos *tiles, uint32_t count);

/* 1 or 0 for each of the grid's tiles. */
void print_set(const char *name, const tac_set *set, int tiles);

/* `status` is from the call that found the path. No tiles stand for TAC_ERR_NO_PATH. */
void print_path(const char *name, const tac_path *path, int32_t status);

#endif

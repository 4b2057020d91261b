/* The hot loops. Each is written once, compiled once per tier, and called through a table. */
#ifndef TAC_REACH_KERNELS_H
#define TAC_REACH_KERNELS_H

#include "move/piece.h"

enum { MOST_LEVELS = 63 };

/* What a bitboard reach leaves behind: these planes, then one for each level from 0 up that holds
 * the tiles within that many units. */
enum { PLANE_HALTS, PLANE_OPEN, FIRST_LEVEL };

struct window_reach {
    const tac_piece *piece;
    struct box box; /* on the grid, and around every tile that the piece can cover */
    int32_t levels;
    ptrdiff_t pitch;        /* rows per plane: the box's height in whole vectors */
    uint64_t *planes;       /* FIRST_LEVEL + levels + 1 planes, then room for PATCH more rows */
    uint64_t *spreads;      /* scratch of 2 * levels planes */
    tac_set *tiles, *stops; /* replaced; `tiles` is optional */
};

DECLARE_TIERED(void, reach_patch,
               (const tac_piece *piece, int32_t levels, uint16_t *planes, tac_set *tiles,
                tac_set *stops));
DECLARE_TIERED(void, reach_quad,
               (const tac_piece *piece, int32_t levels, uint16_t *planes, tac_set *tiles,
                tac_set *stops));
DECLARE_TIERED(void, reach_window, (const struct window_reach *job));

#endif

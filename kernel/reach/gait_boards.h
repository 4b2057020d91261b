/* What KERNEL_GAIT_BOARDS leaves behind: for each level of the budget and each state, the tiles
 * that are reached by then. A board is 16 rows of 16 bits, or 32 of 32, one after another. So a
 * step up or down is an address, one sideways is a shift, and every move of a gait is a row of one
 * table. */
#ifndef TAC_REACH_GAIT_BOARDS_H
#define TAC_REACH_GAIT_BOARDS_H
#include "move/moves.h"
#include "reach/board.h"

enum { WIDEST_GAIT_BOARD = 2 * PATCH * sizeof(uint32_t), MOST_BOARD_MOVES = 2 * HEADINGS };

/* A stride of one state. The arrays are for plain tiles and shifted ones. */
struct board_move {
    int32_t from, to;   /* states */
    int32_t pace, plus; /* the levels that it takes for each weight of the tile entered, and more */
    int32_t headings[2];
    int32_t rises[2], shifts[2]; /* minus dy in bytes, and dx plus one */
};

struct gait_boards {
    struct kept_board kept;
    tac_pos corner;
    int32_t side, bytes; /* of a board */
    int32_t states, levels, unit;
    int32_t turning; /* the levels that it takes, or 0 without a facing */
    int32_t heaviest, move_count;
    struct board_move moves[MOST_BOARD_MOVES];
    _Alignas(32) uint8_t free[WIDEST_GAIT_BOARD];      /* the tiles that do not halt */
    uint8_t weights[HEAVIEST_TILE][WIDEST_GAIT_BOARD]; /* open tiles, from a weight of 1 up */
    /* For each move, the plain tiles that it may leave and then the shifted, between two empty
     * vectors. No board here has a tile in its first or last row. */
    uint8_t leaves[32 + 2 * MOST_BOARD_MOVES * WIDEST_GAIT_BOARD + 32];
    uint8_t reached[]; /* and one vector more */
};

static inline struct gait_boards *gait_boards_of(const struct distance_map *map) {
    return map->memory->pages.buffer.data;
}

static inline ptrdiff_t leaves_at(int32_t bytes, int32_t move, int32_t shifted) {
    return 32 + (ptrdiff_t)(2 * move + shifted) * bytes;
}

/* Fills an empty distance map with a walk that has a start. Returns false, and leaves it empty, if
 * the walk does not suit or met an odd price or a link; or a status. */
DECLARE_TIERED(int32_t, walk_on_gait_boards,
               (const struct walk *walk, const struct choice *choice, struct distance_map *map));

#endif

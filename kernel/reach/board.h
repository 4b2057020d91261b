/* What the bitboard kernel leaves behind. */
#ifndef TAC_REACH_BOARD_H
#define TAC_REACH_BOARD_H

#include "reach/sheet.h"

/* A board is 1, 2 or 4 patches a side, column by column, with the piece just short of its middle.
 */
enum { LARGEST_BOARD = 4, BOARD_PATCHES = LARGEST_BOARD * LARGEST_BOARD };

static inline int32_t board_radius(int32_t size) { return size * PATCH / 2 - 1; }
static inline tac_pos board_corner(tac_pos middle, int32_t size) {
    return (tac_pos){middle.x - board_radius(size), middle.y - board_radius(size)};
}

struct board {
    _Alignas(64) uint16_t tiles[BOARD_PATCHES][PATCH];
    uint16_t stops[BOARD_PATCHES][PATCH];
    tac_pos middle;
    int32_t size;
    int32_t radius; /* no tile is more rows or columns than this from the middle */
};

/* A board with its costs, and enough of its ground to find the way back. */
struct kept_board {
    struct board board;
    bool has_gates;
    _Alignas(64) uint16_t halts[BOARD_PATCHES][PATCH];
    uint16_t gates[BOARD_PATCHES][HEADINGS]
                  [PATCH]; /* at the tile's row, in the column stepped to */
    uint8_t lanes[BOARD_PATCHES * PATCH * PATCH];
};

/* Whether the piece may go on from a tile, counted from the corner, to one that is on the board. */
static inline bool board_lets_step(const struct kept_board *kept, tac_pos from, int32_t heading) {
    const int32_t size = kept->board.size, row = from.y / PATCH,
                  to = after_heading(from, heading).x;
    if (kept->has_gates &&
        !(kept->gates[to / PATCH * size + row][heading][from.y % PATCH] & column_bit(to)))
        return false;
    return !(kept->halts[from.x / PATCH * size + row][from.y % PATCH] & column_bit(from.x));
}

#endif

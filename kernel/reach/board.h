/* What the bitboard kernel leaves behind. */
#ifndef TAC_REACH_BOARD_H
#define TAC_REACH_BOARD_H

#include "reach/select.h"

enum { LANE_DIGITS = 6, MOST_BOARD_LEVELS = (1 << LANE_DIGITS) - 2 };

struct board {
    _Alignas(64) uint16_t tiles[BOARD_PATCHES][PATCH];
    uint16_t stops[BOARD_PATCHES][PATCH];
    tac_pos middle;
    int32_t size;
    int32_t radius; /* no tile is more rows or columns than this from the middle */
    bool ran_out;   /* of room, so it holds only the cheapest tiles; only with NEEDS_PANES */
};

/* A board with its costs, and enough of its ground to find the way back. */
struct kept_board {
    struct board board;
    bool has_gates;
    _Alignas(64) uint16_t halts[BOARD_PATCHES][PATCH];
    uint16_t gates[BOARD_PATCHES][HEADINGS][PATCH];
    uint8_t lanes[BOARD_PATCHES * PATCH * PATCH];
};

/* Whether the piece may go on from a tile, counted from the corner. */
static inline bool board_lets_step(const struct kept_board *kept, tac_pos from, int32_t heading) {
    const uint32_t x = (uint32_t)from.x, y = (uint32_t)from.y,
                   patch = x / PATCH * (uint32_t)kept->board.size + y / PATCH;
    const uint32_t open = kept->has_gates ? kept->gates[patch][heading][y % PATCH] : 0xFFFF;
    return (open & ~(uint32_t)kept->halts[patch][y % PATCH]) >> x % PATCH & 1;
}

/* Runs every turn of a walk that has a start. With NEEDS_TRAIL the board must be that of a struct
 * kept_board. Returns false, and no answer, if the piece met an odd price or a link. */
DECLARE_TIERED(bool, walk_on_boards,
               (const struct walk *walk, const struct choice *choice, struct board *board));

/* Replaces a set with a board's stops. */
DECLARE_TIERED(void, deliver_stops, (const struct board *board, tac_set *stops));

static inline struct box board_box(const struct board *board, const tac_grid *grid) {
    return box_clip(box_grow(tile_box(board->middle), board->radius, board->radius), grid);
}

/* Makes an empty sheet that of the board in its memory. */
ALWAYS_INLINE void adopt_board(struct sheet *sheet, const struct walk *walk,
                               const struct choice *choice, int32_t size) {
    const struct kept_board *kept = sheet->memory[SHEET_PANES].data;
    sheet->form = SHEET_BOARD;
    sheet->window = kept->lanes;
    sheet->side = (uint32_t)(size * PATCH);
    sheet->window_corner = board_corner(walk->at, size);
    sheet->top = choice->levels + 1;
    sheet->unit = (int32_t)choice->scale->level_cost;
    sheet->style = walk->costs->steps.headings[0] | (uint32_t)walk->costs->steps.headings[1]
                                                        << HEADINGS;
}

#endif

/* What is taken from the sheet of each turn, a patch at a time. */
#ifndef TAC_REACH_TURNS_H
#define TAC_REACH_TURNS_H

#include "reach/board.h"

/* One of the patches that hold a sheet's tiles. It may lie off the grid, and is then empty. */
struct sheet_patch {
    tac_pos corner;
    const uint16_t *tiles, *stops;
    const struct pane *pane; /* null on a board */
};

static inline uint32_t sheet_patch_count(const struct sheet *sheet) {
    return sheet->form == SHEET_BOARD ? sheet->side * sheet->side / (PATCH * PATCH)
                                      : sheet->count << (sheet->shift_x + sheet->shift_y) >> 8;
}

ALWAYS_INLINE struct sheet_patch sheet_patch_at(const struct sheet *sheet, uint32_t number) {
    if (sheet->form == SHEET_BOARD) {
        const struct board *board = sheet->memory[SHEET_PANES].data;
        const int32_t column = (int32_t)number >> board->size / 2,
                      row = (int32_t)number & (board->size - 1);
        return (struct sheet_patch){
            {sheet->window_corner.x + column * PATCH, sheet->window_corner.y + row * PATCH},
            board->tiles[number],
            board->stops[number],
            NULL};
    }
    const int32_t is_wide = sheet->shift_x - 4, is_tall = sheet->shift_y - 4;
    const struct pane *pane = pane_at(sheet, number >> (is_wide + is_tall));
    const int32_t strip = (int32_t)number >> 1 & is_wide, top = ((int32_t)number & is_tall) * PATCH;
    return (struct sheet_patch){{pane->corner.x + strip * PATCH, pane->corner.y + top},
                                pane->tiles[strip] + top,
                                pane->stops[strip] + top,
                                pane};
}

/* Replaces `fresh` with those of a sheet's stops that `stops` lacks, in the smallest box, and adds
 * them to `stops`. */
DECLARE_TIERED(void, take_fresh_stops, (const struct sheet *sheet, tac_set *fresh, tac_set *stops));

/* Keeps those of a turn's fresh stops from which the next can get to a tile that is no stop yet.
 * The stops and paths that it then finds are the same. */
DECLARE_TIERED(void, keep_frontier, (const tac_costs *costs, tac_set *fresh, const tac_set *stops));

/* Whether so many starts are worth thinning: the bitboards take any number at once. */
static inline bool has_many_starts(const tac_set *starts) {
    return max32(box_width(starts->box), box_height(starts->box)) > PATCH;
}

/* From the fresh stops alone, a turn of such a budget could come back to an old stop at a cost
 * that overflows, as by a step that drains. So it starts from every stop. */
static inline bool needs_every_stop(uint32_t later_budget) {
    return later_budget >= TAC_UNREACHABLE;
}

/* A reach of several turns, while they are walked. */
struct kept_turns {
    struct sheet *all;    /* of cells, each a cost above its turn */
    tac_set *tiles;       /* those that have a cell */
    const tac_set *stops; /* of the turns before */
};

/* Keeps the cost and the way back of each tile of a turn's sheet that a path can cross in it. */
DECLARE_TIERED(tac_status, keep_turn,
               (const struct kept_turns *kept, const struct walk *walk, const struct sheet *sheet,
                int32_t turn));

/* After the last turn, gives the sheet its tiles, its stops and its box. */
DECLARE_TIERED(void, mark_kept_turns, (const struct kept_turns *kept));

#endif

/* The way back from a tile of a sheet.
 *
 * Most tiles have a cheaper neighbour on a cheapest walk, which is found when it is asked for. The
 * rest, reached by a free step, a link or in a later turn, have a note. The notes depend only on
 * the costs, so every kernel gives the same paths. */
#ifndef TAC_REACH_TRAIL_H
#define TAC_REACH_TRAIL_H

#include "reach/sheet.h"

/* Notes the tiles of one turn that need it. */
tac_status tac__note_trail(tac_context *context, const struct walk *walk, struct sheet *sheet);

/* For a map without links: whether a free step leaves a tile of a sheet's panes, and a quick guess
 * at that from the tiles around the start. */
bool tac__meets_free_steps(const struct walk *walk, struct sheet *sheet);
bool tac__starts_by_free_steps(const struct walk *walk);

/* Notes the tile before one that has a pane, in the first turn that reaches it. */
tac_status tac__note_previous(struct sheet *sheet, tac_pos at, int32_t turn, tac_pos previous);

/* The same for a later turn that crosses the tile again. */
tac_status tac__note_detour(struct sheet *sheet, tac_pos at, int32_t turn, tac_pos previous);

/* Must follow the last note. */
void tac__sort_detours(struct sheet *sheet);

/* The tile before one that a turn reached; for a start, the tile itself. */
tac_pos tac__previous_tile(const struct sheet *sheet, tac_pos at, int32_t turn);

/* The first turn that reached a tile, which one did. With turns, that is the tail of its cell. */
static inline int32_t sheet_turn(const struct sheet *sheet, tac_pos at) {
    return sheet->has_turns ? (int32_t)(uint32_t)*cell_in(pane_of(sheet, at), at) : 1;
}

/* The whole budgets of the turns before that one. */
static inline uint64_t spent_in_earlier_turns(const struct sheet *sheet, tac_pos at) {
    const uint64_t earlier = (uint64_t)sheet_turn(sheet, at) - 1;
    return earlier ? sheet->budget + (earlier - 1) * sheet->later_budget : 0;
}

#endif

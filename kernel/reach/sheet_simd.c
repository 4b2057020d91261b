/* From a sheet's patches to sets. */
#include "grid/patch.h"
#include "reach/board.h"

ALWAYS_INLINE void merge_touching(tac_set *set, int32_t x, int32_t y, const uint16_t *patch) {
    if (patch_touches(&set->grid, x, y)) patch_merge(set->bits, x, y, vec_load(patch));
}

static void deliver_board(const struct board *board, const uint16_t (*patches)[PATCH],
                          struct box box, tac_set *set) {
    const tac_pos corner = board_corner(board->middle, board->size);
    set_clear(set);
    set->box = box;
    for (int32_t column = 0; column < board->size; column++)
        for (int32_t row = 0; row < board->size; row++)
            merge_touching(set, corner.x + column * PATCH, corner.y + row * PATCH, *patches++);
}

ALWAYS_INLINE void merge_pane(const struct sheet *sheet, const struct pane *pane,
                              const uint16_t (*strips)[2 * PATCH], tac_set *set) {
    const bool is_wide = 1 << sheet->shift_x > PATCH, is_tall = 1 << sheet->shift_y > PATCH;
    const tac_pos corner = pane->corner;
    merge_touching(set, corner.x, corner.y, strips[0]);
    if (is_tall) merge_touching(set, corner.x, corner.y + PATCH, strips[0] + PATCH);
    if (is_wide) merge_touching(set, corner.x + PATCH, corner.y, strips[1]);
    if (is_wide) merge_touching(set, corner.x + PATCH, corner.y + PATCH, strips[1] + PATCH);
}

static void deliver_panes(const struct sheet *sheet, bool stops, tac_set *set) {
    set_clear(set);
    set->box = sheet->box;
    for (uint32_t i = 0; i < sheet->count; i++) {
        const struct pane *pane = pane_at(sheet, i);
        merge_pane(sheet, pane, stops ? pane->stops : pane->tiles, set);
    }
}

void TIERED(deliver_pane)(const struct sheet *sheet, const struct pane *pane, tac_set *stops) {
    set_clear(stops);
    merge_pane(sheet, pane, pane->stops, stops);
    stops->box = box_meet(pane_box(sheet, pane), sheet->box);
    stops->box = tac__set_bounds(stops);
}

void TIERED(deliver_stops)(const struct board *board, tac_set *stops) {
    deliver_board(board, board->stops, board_box(board, &stops->grid), stops);
}

void TIERED(deliver_sheet)(const struct sheet *sheet, tac_set *tiles, tac_set *stops) {
    if (sheet->form != SHEET_BOARD) {
        if (tiles) deliver_panes(sheet, false, tiles);
        deliver_panes(sheet, true, stops);
        return;
    }
    const struct board *board = sheet->memory[SHEET_PANES].data;
    if (board->size == 1) {
        const tac_pos corner = sheet->window_corner;
        if (tiles) patch_replace(tiles, corner.x, corner.y, vec_load(board->tiles[0]), sheet->box);
        patch_replace(stops, corner.x, corner.y, vec_load(board->stops[0]), sheet->box);
        return;
    }
    if (tiles) deliver_board(board, board->tiles, sheet->box, tiles);
    deliver_board(board, board->stops, sheet->box, stops);
}

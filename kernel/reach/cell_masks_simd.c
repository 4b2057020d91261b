/* The masks of the bucket kernel, a pane at a time. */
#include "reach/buckets.h"
#include "reach/masks.h"

static void fill_cells(struct cell_pane *pane, const uint16_t *tiles, uint64_t cell) {
    for (int32_t first = 0; first < PATCH * PATCH; first += 64)
        for (uint64_t bits = load_word(tiles + first / PATCH); bits; bits &= bits - 1)
            pane->cells[first + lowest_bit(bits)] = cell;
}

void TIERED(mask_cells)(const struct walk *walk, struct cell_pane *pane) {
    const tac_pos corner = pane->pane.corner;
    const bool touches = patch_touches(&walk->costs->grid, corner.x, corner.y);
    vec_store(pane->halts, touches ? cut_halts(walk, corner.x, corner.y) : vec_zero());
    if (!touches || !walk->blocked) return;
    vec_store(pane->pane.stops[0], cut_mask(walk, walk->blocked, corner.x, corner.y));
    fill_cells(pane, pane->pane.stops[0], 0);
}

void TIERED(unmask_cells)(const struct walk *walk, const struct sheet *sheet) {
    for (uint32_t i = 0; i < sheet->count; i++) {
        struct pane *pane = pane_at(sheet, i);
        if (!patch_touches(sheet->grid, pane->corner.x, pane->corner.y)) continue;
        fill_cells((struct cell_pane *)pane, pane->stops[0], NO_CELL);
        vec_store(pane->stops[0],
                  vec_without(vec_load(pane->tiles[0]),
                              cut_mask(walk, walk->no_stop, pane->corner.x, pane->corner.y)));
    }
}

#include "grid/unrolled.h"

struct unrolled tac__unroll_grid(const tac_grid *grid, struct box box) {
    box = tac__box_on_map(grid, box);
    struct unrolled flat = {*grid, {box.x0 & -2, box.y0 & -2}};
    flat.grid.width = box.x1 - flat.corner.x;
    flat.grid.height = box.y1 - flat.corner.y;
    flat.grid.wraps = 0;
    flat.grid.needs &= ~NEEDS_SEAM;
    tac__complete_grid(&flat.grid);
    return flat;
}

tac_status tac__unroll_bits(tac_context *context, const struct unrolled *flat, int32_t which,
                            const tac_grid *grid, struct bitmap bits, struct box box,
                            tac_set **set) {
    TRY(borrow_set(context, (enum scratch_set)(SET_UNROLLED + which), &flat->grid, set));
    EACH_COPY(grid, box, by)
    ON_TIER(context->tier, add_moved_box)
    (bits, piece_of_box(grid, box, by), unrolled_tile(flat, (tac_pos){-by.x, -by.y}), *set);
    return TAC_OK;
}

void tac__wrap_back(const tac_context *context, const struct unrolled *flat, const tac_set *answer,
                    tac_set *set) {
    if (box_is_empty(answer->box)) return;
    const struct box box = box_moved(answer->box, flat->corner);
    EACH_COPY(&set->grid, box, by) {
        const tac_pos move = {flat->corner.x + by.x, flat->corner.y + by.y};
        ON_TIER(context->tier, add_moved_box)
        (answer->bits, box_moved(piece_of_box(&set->grid, box, by), (tac_pos){-move.x, -move.y}),
         move, set);
    }
}

void tac__keep_nearest_copies(const struct unrolled *flat, const tac_grid *grid, tac_pos from,
                              tac_set *answer) {
    from = unrolled_tile(flat, from);
    const struct box box = answer->box,
                     sure = box_of_nearest(grid, tile_box(from), 4 * TAC_MAX_SIDE, -2);
    for (tac_pos at = {0, box.y0}; at.y < box.y1; at.y++) {
        for (at.x = box.x0; at.x < box.x1; at.x++) {
            if (box_holds(sure, at)) at.x = sure.x1 - 1;
            else if (!tac__is_nearest_copy(grid, from, at)) bitmap_drop(answer->bits, at);
        }
    }
}

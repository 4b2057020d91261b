#include "move/mover.h"

static bool is_blocked_across_seam(const struct mover *mover, struct box body) {
    const tac_grid *grid = &mover->costs->grid;
    for (tac_pos at = {0, body.y0}; at.y < body.y1; at.y++)
        for (at.x = body.x0; at.x < body.x1; at.x++)
            if (set_has(mover->blocked, at) && !tac__box_holds_copy(grid, mover->exempt, at))
                return true;
    return false;
}

bool tac__is_closed_anchor(const struct mover *mover, tac_pos anchor) {
    if (!tac__footprint_fits(&mover->costs->ground, &mover->costs->grid, mover->size, anchor))
        return true;
    const struct box body = footprint_box(mover->size, anchor);
    if (mover->blocked && crosses_seam(&mover->costs->grid, box_join(body, mover->exempt)))
        return is_blocked_across_seam(mover, body);
    for (int32_t y = anchor.y; mover->blocked && y < anchor.y + mover->size.height; y++) {
        const struct box exempt = mover->exempt;
        uint32_t row = bitmap_row_from(mover->blocked->bits, anchor.x, y);
        if (y >= exempt.y0 && y < exempt.y1)
            row &= ~(uint32_t)columns_between(anchor.x, exempt.x0, exempt.x1);
        if (row & low_bits(mover->size.width)) return true;
    }
    return false;
}

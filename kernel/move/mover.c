#include "move/mover.h"

bool tac__is_closed_anchor(const struct mover *mover, tac_pos anchor) {
    if (!tac__footprint_fits(&mover->costs->ground, &mover->costs->grid, mover->size, anchor))
        return true;
    for (int32_t y = anchor.y; mover->blocked && y < anchor.y + mover->size.height; y++) {
        const struct box exempt = mover->exempt;
        uint32_t row = bitmap_row_from(mover->blocked->bits, anchor.x, y);
        if (y >= exempt.y0 && y < exempt.y1)
            row &= ~(uint32_t)columns_between(anchor.x, exempt.x0, exempt.x1);
        if (row & low_bits(mover->size.width)) return true;
    }
    return false;
}

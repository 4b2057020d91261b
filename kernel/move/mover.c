#include "move/mover.h"

bool tac__is_closed_anchor(const struct mover *mover, tac_pos anchor) {
    if (!tac__footprint_fits(&mover->costs->ground, &mover->costs->grid, mover->size, anchor))
        return true;
    for (int32_t y = anchor.y; mover->blocked && y < anchor.y + mover->size.height; y++)
        if (bitmap_row_from(mover->blocked->bits, anchor.x, y) & low_bits(mover->size.width))
            return true;
    return false;
}

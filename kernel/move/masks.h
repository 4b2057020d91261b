/* A piece's masks as patches of anchors. Each patch must touch or adjoin the grid. */
#ifndef TAC_MOVE_MASKS_H
#define TAC_MOVE_MASKS_H

#include "grid/patch.h"
#include "move/walk.h"

/* Every bitmap of a grid has one pitch; saying so lets them share their address arithmetic. */
ALWAYS_INLINE vec cut_plane(const struct walk *walk, uint16_t *origin, int32_t x, int32_t y) {
    return patch_cut((struct bitmap){origin, walk->costs->bits.pitch}, x, y);
}

ALWAYS_INLINE vec cut_unless_exempt(const struct walk *walk, const tac_set *mask, int32_t x,
                                    int32_t y) {
    const vec exempt = walk->covered ? cut_plane(walk, walk->covered->bits.origin, x, y)
                                     : patch_of_box(footprint_box(walk->size, walk->at), x, y);
    return vec_without(cut_plane(walk, mask->bits.origin, x, y), exempt);
}

ALWAYS_INLINE bool exempts_one_tile(const struct walk *walk) {
    return !is_big(walk->size) && !walk->covered;
}

/* For a footprint on a grid that wraps. */
vec TIERED(cut_mask_across)(const struct walk *walk, const tac_set *mask, int32_t x, int32_t y);

/* The anchors at which the piece meets an optional mask. */
ALWAYS_INLINE vec cut_mask(const struct walk *walk, const tac_set *mask, int32_t x, int32_t y) {
    if (!mask) return vec_zero();
    if (exempts_one_tile(walk))
        return vec_without(cut_plane(walk, mask->bits.origin, x, y), patch_of_tile(walk->at, x, y));
    if (UNLIKELY(walk->costs->grid.wraps) && is_big(walk->size))
        return TIERED(cut_mask_across)(walk, mask, x, y);
    vec meets = vec_zero();
    for (int32_t across = 0; across < walk->size.width; across++)
        for (int32_t down = 0; down < walk->size.height; down++)
            meets = vec_or(meets, cut_unless_exempt(walk, mask, x + across, y + down));
    return meets;
}

/* A turn's starts never halt it. */
ALWAYS_INLINE vec cut_halts(const struct walk *walk, int32_t x, int32_t y) {
    const vec halts = cut_mask(walk, walk->halts, x, y);
    return walk->starts ? vec_without(halts, patch_cut(walk->starts->bits, x, y)) : halts;
}

#endif

/* Areas that fit one patch. */
#include "area/shape.h"
#include "grid/patch.h"

/* Shifts whole rows of stops by each bit of a row mask. */
ALWAYS_INLINE vec shift_by_mask(vec stops, uint64_t mask) {
    vec area = vec_zero();
    for (; mask; mask &= mask - 1) area = vec_or(area, vec_shl16(stops, lowest_bit(mask)));
    return area;
}

/* The stops lie at least the stencil's reach from every side of the patch at (x, y). */
ALWAYS_INLINE vec strike_in_patch(const struct stencil *stencil, bool dilates, vec stops, int32_t x,
                                  int32_t y) {
    if (dilates && stencil->metric == TAC_SQUARE4) {
        for (int32_t i = stencil->radius; i > 0; i--) stops = patch_dilate(stops, NULL);
        return stops;
    }
    if (dilates) {
        const struct slants slants = slants_of(stencil->metric, x, y, PATCH);
        for (int32_t i = stencil->radius; i > 0; i--) stops = patch_dilate(stops, &slants);
        return stops;
    }
    const vec shifted = shifted_tiles(stencil->metric, x, y, PATCH);
    vec area = vec_zero();
    for (int32_t form = 0; form < stencil->forms; form++) {
        const uint64_t *middle = stencil->masks[form] + MASK_MARGIN + stencil->reach_y;
        const vec leftmost = vec_shr16(tiles_of_form(stops, shifted, form), stencil->reach_x);
        vec above = vec_zero(), below = vec_zero();
        for (int32_t dy = stencil->reach_y; dy > 0; dy--) {
            above = vec_up16(vec_or(above, shift_by_mask(leftmost, middle[-dy])), vec_zero());
            below = vec_down16(vec_or(below, shift_by_mask(leftmost, middle[dy])), vec_zero());
        }
        area = vec_or(vec_or(area, shift_by_mask(leftmost, *middle)), vec_or(above, below));
    }
    return area;
}

void TIERED(area_patch)(const struct stencil *stencil, bool dilates, const tac_set *stops,
                        tac_set *area) {
    const struct box box = box_grow(stops->box, stencil->reach_x, stencil->reach_y);
    const vec struck =
        strike_in_patch(stencil, dilates, patch_cut(stops->bits, box.x0, box.y0), box.x0, box.y0);
    patch_replace(area, box.x0, box.y0, patch_clip(struck, &area->grid, box.x0, box.y0),
                  box_clip(box, &area->grid));
}

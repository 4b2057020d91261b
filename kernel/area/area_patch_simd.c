/* Areas and firing tiles that fit one patch. */
#include "area/board_strike.h"
#include "area/shape.h"

uint32_t TIERED(area_patch)(const struct stencil *stencil, bool may_dilate, const tac_set *stops,
                            tac_set *area) {
    const struct box box = box_grow(stops->box, stencil->reach_x, stencil->reach_y);
    const vec firing = patch_cut(stops->bits, box.x0, box.y0);
    vec struck = vec_zero();
    const uint32_t method =
        strike_shape(stencil, may_dilate, &firing, 1, (tac_pos){box.x0, box.y0}, &struck);
    patch_replace(area, box.x0, box.y0, patch_clip(struck, &area->grid, box.x0, box.y0),
                  box_clip(box, &area->grid));
    return method;
}

void TIERED(firing_patch)(const struct stencil *stencil, const tac_set *stops, tac_pos target,
                          tac_set *firing) {
    const vec found = firing_stops(stencil, stops->bits, target);
    const tac_pos corner = board_corner(target, 1);
    if (vec_any(found))
        patch_replace(firing, corner.x, corner.y, found,
                      box_clip(box_grow(tile_box(target), stencil->reach_x, stencil->reach_y),
                               &firing->grid));
    else set_clear(firing);
}

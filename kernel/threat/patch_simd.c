/* Reach, areas and whole threats that fit one patch, and so never leave the registers. */
#include "grid/patch.h"
#include "reach/kernels.h"
#include "threat/threats.h"

ALWAYS_INLINE vec patch_centre(void) {
    static const uint16_t centre[PATCH] = {[PATCH_RADIUS] = 1 << PATCH_RADIUS};
    return vec_load(centre);
}

/* Every bitmap of a grid has one pitch; saying so lets them share their address arithmetic. */
ALWAYS_INLINE struct bitmap on_grid_of(const tac_piece *piece, struct bitmap bits) {
    return (struct bitmap){bits.origin, piece->costs->open.pitch};
}

ALWAYS_INLINE vec cut_around(const tac_piece *piece, struct bitmap bits) {
    return patch_cut(on_grid_of(piece, bits), piece->at.x - PATCH_RADIUS,
                     piece->at.y - PATCH_RADIUS);
}

/* The piece's own tile is exempt from every mask. */
ALWAYS_INLINE vec mask_around(const tac_piece *piece, const tac_set *mask) {
    return mask ? vec_without(cut_around(piece, mask->bits), patch_centre()) : vec_zero();
}

/* The start, and what each earlier level's neighbours add at the weight that separates them. */
ALWAYS_INLINE vec enter_planes(const vec *spread, int32_t level, const vec *planes,
                               int32_t weights) {
    vec entered = patch_centre();
    UNROLL
    for (int32_t i = PATCH_RADIUS - 1; i >= 0; i--)
        if (i < weights && i <= level)
            entered = vec_or(entered, vec_and(spread[level - i], planes[i]));
    return entered;
}

/* Dial's buckets as sets: within(d) = start | OR of dilate(within(d - w)) & plane(w). Each level
 * waits for the one before, so the newest term joins last, and tiles that halt are kept out of the
 * planes rather than taken out of every level. `planes` is optional. */
ALWAYS_INLINE vec climb_patch(const tac_piece *piece, int32_t levels, const struct slants *slants,
                              int32_t weights, uint16_t *planes) {
    const struct ladder *ladder = &piece->costs->ladder;
    const vec blocked = mask_around(piece, piece->blocked),
              halts = mask_around(piece, piece->halts);
    vec enterable[PATCH_RADIUS], passable[PATCH_RADIUS], spread[PATCH_RADIUS];
    vec within = patch_centre(), moving = within;
    if (planes) {
        vec_store(planes + (ptrdiff_t)PLANE_HALTS * PATCH, halts);
        vec_store(planes + (ptrdiff_t)FIRST_LEVEL * PATCH, within);
    }
    UNROLL
    for (int32_t level = 0; level < PATCH_RADIUS && levels; level++) {
        if (level < weights) {
            enterable[level] = vec_without(cut_around(piece, ladder->by_weight[level]), blocked);
            passable[level] = vec_without(enterable[level], halts);
        }
        spread[level] = patch_dilate(moving, slants);
        if (planes || level + 1 == levels) within = enter_planes(spread, level, enterable, weights);
        if (planes) vec_store(planes + (ptrdiff_t)(FIRST_LEVEL + level + 1) * PATCH, within);
        if (level + 1 == levels) break;
        moving = enter_planes(spread, level, passable, weights);
    }
    return within;
}

ALWAYS_INLINE vec reach_in_patch(const tac_piece *piece, int32_t levels, uint16_t *planes) {
    const tac_costs *costs = piece->costs;
    const bool few = costs->ladder.heaviest_in_patch <= FEW_WEIGHTS;
    if (costs->grid.topology == TAC_SQUARE4)
        return few ? climb_patch(piece, levels, NULL, FEW_WEIGHTS, planes)
                   : climb_patch(piece, levels, NULL, PATCH_RADIUS, planes);
    const int32_t x = piece->at.x - PATCH_RADIUS, y = piece->at.y - PATCH_RADIUS;
    struct slants slants = slants_of(costs->grid.topology, x, y, PATCH);
    if (costs->ground.corners) {
        const vec open = cut_around(piece, costs->open);
        const vec above = vec_down16(open, vec_zero()), below = vec_up16(open, vec_zero());
        slants = corner_slants(costs->ground.corners, open,
                               (struct slants){vec_shl16(above, 1), vec_shr16(above, 1),
                                               vec_shl16(below, 1), vec_shr16(below, 1)});
        if (planes) vec_store(planes + (ptrdiff_t)PLANE_OPEN * PATCH, open);
    }
    return few ? climb_patch(piece, levels, &slants, FEW_WEIGHTS, planes)
               : climb_patch(piece, levels, &slants, PATCH_RADIUS, planes);
}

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

void TIERED(reach_patch)(const tac_piece *piece, int32_t levels, uint16_t *planes, tac_set *tiles,
                         tac_set *stops) {
    const int32_t x = piece->at.x - PATCH_RADIUS, y = piece->at.y - PATCH_RADIUS;
    const struct box box = box_clip(box_grow(tile_box(piece->at), levels, levels), &stops->grid);
    const vec reached = reach_in_patch(piece, levels, planes);
    const vec stopping = vec_without(reached, mask_around(piece, piece->no_stop));
    if (tiles) patch_replace(tiles, x, y, reached, box);
    patch_replace(stops, x, y, stopping, box);
}

ALWAYS_INLINE void store_threat(const tac_piece *piece, vec reached, const struct stencil *stencil,
                                bool dilates, uint16_t *area, const tac_set *zone) {
    const int32_t x = piece->at.x - PATCH_RADIUS, y = piece->at.y - PATCH_RADIUS;
    const vec stops = vec_without(reached, mask_around(piece, piece->no_stop));
    const vec struck =
        patch_clip(strike_in_patch(stencil, dilates, stops, x, y), &zone->grid, x, y);
    patch_merge(on_grid_of(piece, zone->bits), x, y, struck);
    vec_store(area, struck);
}

NEVER_INLINE void any_threat(const tac_piece *piece, int32_t levels, const struct stencil *stencil,
                             bool dilates, uint16_t *area, const tac_set *zone) {
    store_threat(piece, reach_in_patch(piece, levels, NULL), stencil, dilates, area, zone);
}

/* The plainest case has a function to itself, so that it does not pay for the others' spills. */
void TIERED(threat_patch)(const tac_piece *piece, int32_t levels, const struct stencil *stencil,
                          bool dilates, uint16_t *area, const tac_set *zone) {
    if (piece->costs->grid.topology == TAC_SQUARE4 &&
        piece->costs->ladder.heaviest_in_patch <= FEW_WEIGHTS && !piece->halts && dilates &&
        stencil->metric == TAC_SQUARE4)
        store_threat(piece, climb_patch(piece, levels, NULL, FEW_WEIGHTS, NULL), stencil, true,
                     area, zone);
    else any_threat(piece, levels, stencil, dilates, area, zone);
}

void TIERED(area_patch)(const struct stencil *stencil, bool dilates, const tac_set *stops,
                        tac_set *area) {
    const struct box box = box_grow(stops->box, stencil->reach_x, stencil->reach_y);
    const vec struck =
        strike_in_patch(stencil, dilates, patch_cut(stops->bits, box.x0, box.y0), box.x0, box.y0);
    patch_replace(area, box.x0, box.y0, patch_clip(struck, &area->grid, box.x0, box.y0),
                  box_clip(box, &area->grid));
}

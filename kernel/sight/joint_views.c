#include "sight/joint_views.h"
#include "grid/line.h"
#include "sight/horizon.h"

/* The lines part where one passes exactly between two tiles, so where their length has more factors
 * of 2 than some difference. */
static bool has_two_lines(tac_topology topology, tac_pos from, tac_pos to) {
    const tac_pos by = axial_difference(topology, from, to);
    const uint32_t either = (uint32_t)(by.x | by.y);
    return either && !((uint32_t)line_length(topology, from, to) & either & (0 - either));
}

/* One line must be clear of both walls and heights. That follows for a tile with only one. */
tac_status tac__view_over_walls(tac_context *context, const struct view *view,
                                const struct obstacles *obstacles, tac_pos eye, int32_t radius,
                                tac_set *visible) {
    tac_set *both, *over_heights;
    TRY(reserve_view(context, radius));
    TRY(borrow_set(context, SET_CAST_PART, view->grid, &both));
    TRY(borrow_set(context, SET_HORIZON_PART, view->grid, &over_heights));
    TRY(ON_TIER(context->tier, cast_view)(context, view, eye, radius, both));
    TRY(tac__view_over_heights(context, obstacles, view->outline, eye, radius, over_heights));
    tac_set_intersect(both, over_heights);
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(both, &at) > 0;)
        if (has_two_lines(view->grid->topology, eye, at) && !bitmap_get(visible->bits, at) &&
            !tac__has_clear_line(obstacles, eye, at))
            bitmap_drop(both->bits, at);
    return tac_set_union(visible, both);
}

/* With no step, from the eye's own tile. Else from beside it, past the two sides along that axis.
 */
static tac_status view_from_stances(tac_context *context, const struct obstacles *obstacles,
                                    struct stance_view stance, tac_pos along, tac_set *visible) {
    const tac_pos eye = stance.eye;
    const struct box box = stance.ahead[0];
    stance.has_leant = along.x | along.y;
    for (int32_t i = 0; stance.has_leant && i < 2; i++) {
        const tac_pos step = i ? along : (tac_pos){-along.x, -along.y};
        stance.ahead[i] =
            tac__is_screened(obstacles, eye, (tac_pos){eye.x + step.x, eye.y + step.y})
                ? box_ahead(box, eye, step)
                : NO_BOX;
    }
    if (box_is_empty(stance.ahead[0]) && box_is_empty(stance.ahead[1])) return TAC_OK;
    /* Both ends may move a tile outward. */
    const int32_t radius = radius_on(stance.view->grid, stance.radius + 1 + stance.has_leant);
    tac_set *seen;
    TRY(reserve_view(context, radius));
    TRY(borrow_set(context, SET_CAST_PART, stance.view->grid, &seen));
    for (int32_t way = stance.has_leant ? -1 : 1; way <= 1; way += 2) {
        const tac_pos from = {eye.x + way * along.y, eye.y + way * along.x};
        if (!stance.has_leant ||
            (is_on_map(obstacles, from) && !tac__is_screened(obstacles, eye, from)))
            TRY(ON_TIER(context->tier, cast_view)(context, stance.view, from, radius, seen));
    }
    stance.seen = seen;
    ON_TIER(context->tier, add_leaning_targets)(&stance, visible);
    return TAC_OK;
}

tac_status tac__leaning_view(tac_context *context, const struct view *view,
                             const struct obstacles *obstacles, tac_pos eye, int32_t radius,
                             tac_set *visible) {
    const struct box box = box_clip(box_grow(tile_box(eye), radius, radius), view->grid);
    const struct stance_view stance = {view, NULL, eye, radius, {box, NO_BOX}, false};
    visible->box = box_join(visible->box, box);
    TRY(view_from_stances(context, obstacles, stance, (tac_pos){0, 0}, visible));
    if (is_opaque(obstacles, eye)) return TAC_OK;
    TRY(view_from_stances(context, obstacles, stance, (tac_pos){1, 0}, visible));
    return view_from_stances(context, obstacles, stance, (tac_pos){0, 1}, visible);
}

/* Strike areas by the method that suits them, and their inverse, the firing tiles. */
#include "area/fire.h"
#include "area/shape.h"

tac_status tac__strike(tac_context *context, const struct stencil *stencil, const tac_set *stops,
                       const struct obstacles *obstacles, bool replaces, tac_set *area) {
    if (box_is_empty(stops->box)) {
        if (replaces) set_clear(area);
        return TAC_OK;
    }
    const struct box box =
        box_clip(box_grow(stops->box, stencil->reach_x, stencil->reach_y), &area->grid);
    const bool by_spans = stencil->radius > MASK_RADIUS || context->forced & TAC_METHOD_SPANS;
    if (stops_lines(obstacles)) TRY(tac__reserve_fire(context, stencil, &area->grid));
    else if (by_spans)
        TRY(reserve_scratch(context, SCRATCH_KERNEL, tac__spans_scratch(stops->box, box)));
    if (replaces) set_clear(area);
    area->box = box_join(area->box, box);
    if (stops_lines(obstacles)) return tac__fire(context, stencil, stops, obstacles, area);
    if (by_spans) {
        tac__strike_spans(stencil, stops, box, context->scratch[SCRATCH_KERNEL].data, area);
        context->used |= TAC_METHOD_SPANS;
    } else {
        context->used |=
            ON_TIER(context->tier, area_windows)(stencil, context->forced, stops, area);
    }
    return TAC_OK;
}

ALWAYS_INLINE tac_status check_area_call(const tac_context *context, const tac_shape *shape,
                                         const tac_set *stops, const tac_set *opaque,
                                         const tac_set *result) {
    REQUIRE(context && shape, TAC_ERR_NULL);
    REQUIRE_ON(&shape->grid, stops);
    REQUIRE_ON(&shape->grid, result);
    OPTIONAL_ON(&shape->grid, opaque);
    return TAC_OK;
}

NEVER_INLINE tac_status strike_any_area(tac_context *context, const tac_shape *shape,
                                        const tac_set *stops, const struct obstacles *obstacles,
                                        tac_set *area) {
    if (area != stops && area != obstacles->opaque && !obstacles->walls)
        return tac__strike(context, &shape->stencil, stops, obstacles, true, area);
    tac_set *result;
    TRY(borrow_set(context, SET_RESULT, &shape->grid, &result));
    TRY(tac__strike(context, &shape->stencil, stops, obstacles, false, result));
    return tac_set_copy(area, result);
}

tac_status tac_shape_area_past(tac_context *context, const tac_shape *shape, const tac_set *stops,
                               const tac_obstacles *obstacles, tac_set *area) {
    TRY(check_area_call(context, shape, stops, NULL, area));
    struct obstacles own;
    TRY(tac__read_obstacles(obstacles, &shape->grid, &own));
    return strike_any_area(context, shape, stops, &own, area);
}

tac_status tac_shape_area(tac_context *context, const tac_shape *shape, const tac_set *stops,
                          const tac_set *opaque, tac_set *area) {
    TRY(check_area_call(context, shape, stops, opaque, area));
    const struct stencil *stencil = &shape->stencil;
    const struct box box = box_grow(stops->box, stencil->reach_x, stencil->reach_y);
    if (opaque || !strikes_on_boards(context) || box_is_empty(stops->box) ||
        box_width(box) > PATCH || box_height(box) > PATCH)
        return strike_any_area(context, shape, stops, &(struct obstacles){.opaque = opaque}, area);
    context->used |= ON_TIER(context->tier, area_patch)(
        stencil, !(context->forced & TAC_METHOD_ROW_SHIFTS), stops, area);
    return TAC_OK;
}

tac_status tac_shape_area_from(tac_context *context, const tac_shape *shape, tac_pos stop,
                               const tac_set *opaque, tac_set *area) {
    REQUIRE(context && shape, TAC_ERR_NULL);
    tac_set *stops;
    TRY(borrow_set(context, SET_STOPS, &shape->grid, &stops));
    if (on_grid(&shape->grid, stop)) set_put(stops, stop);
    return tac_shape_area(context, shape, stops, opaque, area);
}

/* Lays each run of the shape backward from the target. */
static void find_firing_tiles(const struct stencil *stencil, int32_t form, const tac_set *stops,
                              tac_pos target, tac_set *firing) {
    for (int32_t i = 0; i < stencil->run_count[form]; i++) {
        const struct run run = stencil->runs[form][i];
        const int32_t y = target.y - run.dy, end = min32(target.x - run.dx + 1, stops->box.x1);
        if (y < stops->box.y0 || y >= stops->box.y1) continue;
        for (tac_pos at = {max32(target.x - run.dx - run.length + 1, stops->box.x0), y}; at.x < end;
             at.x++)
            if (bitmap_get(stops->bits, at) && is_shifted(stencil->metric, at) == form)
                set_put(firing, at);
    }
}

tac_status tac__firing_tiles(tac_context *context, const struct stencil *stencil,
                             const tac_set *stops, tac_pos target,
                             const struct obstacles *obstacles, tac_set *firing) {
    tac_set *result = firing;
    if (firing == stops || stops_lines(obstacles))
        TRY(borrow_set(context, SET_RESULT, &firing->grid, &result));
    set_clear(result);
    if (on_grid(&firing->grid, target) &&
        box_holds(box_grow(stops->box, stencil->reach_x, stencil->reach_y), target))
        for (int32_t form = 0; form < stencil->forms; form++)
            find_firing_tiles(stencil, form, stops, target, result);
    if (stops_lines(obstacles) && !box_is_empty(result->box))
        TRY(tac__keep_clear_shots(context, stencil, obstacles, target, result));
    return result == firing ? TAC_OK : tac_set_copy(firing, result);
}

tac_status tac_shape_firing_tiles(tac_context *context, const tac_shape *shape,
                                  const tac_set *stops, tac_pos target, const tac_set *opaque,
                                  tac_set *firing) {
    TRY(check_area_call(context, shape, stops, opaque, firing));
    firing->tier = context->tier;
    if (!opaque && shape->stencil.radius <= board_radius(1) && on_grid(&shape->grid, target)) {
        ON_TIER(context->tier, firing_patch)(&shape->stencil, stops, target, firing);
        return TAC_OK;
    }
    return tac__firing_tiles(context, &shape->stencil, stops, target,
                             &(struct obstacles){.opaque = opaque}, firing);
}

tac_status tac_shape_firing_tiles_past(tac_context *context, const tac_shape *shape,
                                       const tac_set *stops, tac_pos target,
                                       const tac_obstacles *obstacles, tac_set *firing) {
    TRY(check_area_call(context, shape, stops, NULL, firing));
    struct obstacles own;
    TRY(tac__read_obstacles(obstacles, &shape->grid, &own));
    return tac__firing_tiles(context, &shape->stencil, stops, target, &own, firing);
}

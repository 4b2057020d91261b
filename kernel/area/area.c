/* Strike areas by the method that suits them, and their inverse, the firing tiles. */
#include "area/fire.h"
#include "area/shape.h"
#include "area/shots.h"
#include "sight/unrolled_obstacles.h"

/* The general method. */
static void strike_by_rule(const struct stencil *stencil, const tac_set *stops,
                           const struct obstacles *obstacles, tac_set *area) {
    for (tac_pos stop = BEFORE_FIRST_TILE; tac_set_next(stops, &stop) > 0;) {
        const int32_t form = is_shifted(stencil->metric, stop);
        for (int32_t i = 0; i < stencil->run_count[form]; i++) {
            const struct run run = stencil->runs[form][i];
            const struct box row = box_on_map(&area->grid, box_of_run(run, stop));
            for (tac_pos at = {row.x0, row.y0}; at.x < row.x1 && at.y < row.y1; at.x++) {
                const tac_pos tile = wrapped(&area->grid, at);
                if (!bitmap_get(area->bits, tile) && can_strike(obstacles, stop, at))
                    bitmap_put(area->bits, tile);
            }
        }
    }
}

/* Returns KERNEL_COUNT for the general method. */
static enum kernel choose_strike(tac_context *context, need_bits needs,
                                 const struct obstacles *obstacles) {
    if (stops_lines(obstacles))
        return chooses(context, KERNEL_SHARED_FIRE, needs, 0) ? KERNEL_SHARED_FIRE
               : chooses(context, KERNEL_CAST_FIRE, needs, 0) ? KERNEL_CAST_FIRE
                                                              : KERNEL_COUNT;
    return chooses(context, KERNEL_WINDOWS, needs, 0)                ? KERNEL_WINDOWS
           : chooses(context, KERNEL_SPANS, needs, TAC_METHOD_SPANS) ? KERNEL_SPANS
                                                                     : KERNEL_COUNT;
}

/* As tac__strike, for some stops, by the first method that serves those needs. */
static tac_status strike_as_it_lies(tac_context *context, const struct stencil *stencil,
                                    const tac_set *stops, const struct obstacles *obstacles,
                                    need_bits needs, bool replaces, tac_set *area) {
    const struct box box =
        box_wrapped(&area->grid, box_grow(stops->box, stencil->reach_x, stencil->reach_y));
    const enum kernel kernel = choose_strike(context, needs, obstacles);
    if (kernel == KERNEL_SHARED_FIRE || kernel == KERNEL_CAST_FIRE)
        TRY(tac__reserve_fire(context, stencil, &area->grid));
    if (kernel == KERNEL_SPANS)
        TRY(RESERVE_POOL(context, workspace, tac__spans_scratch(stops->box, box)));
    if (replaces) set_clear(area);
    area->box = box_join(area->box, box);
    if (kernel == KERNEL_SHARED_FIRE || kernel == KERNEL_CAST_FIRE) {
        const struct view view = view_past(&area->grid, obstacles);
        if (kernel == KERNEL_SHARED_FIRE)
            return ON_TIER(context->tier, fire_from_patches)(context, stencil, &view, NULL, stops,
                                                             area);
        for (tac_pos stop = BEFORE_FIRST_TILE; tac_set_next(stops, &stop) > 0;)
            TRY(tac__fire_from_tile(context, stencil, &view, stop, area));
    } else if (kernel == KERNEL_WINDOWS) {
        context->used |=
            ON_TIER(context->tier, area_windows)(stencil, context->forced, stops, area);
    } else if (kernel == KERNEL_SPANS) {
        tac__strike_spans(stencil, stops, box, context->pools.workspace.items, area);
    } else {
        strike_by_rule(stencil, stops, obstacles, area);
        context->used |= TAC_METHOD_TRACING;
    }
    return TAC_OK;
}

static tac_status strike_unrolled(tac_context *context, const struct stencil *stencil,
                                  const tac_set *stops, const struct obstacles *obstacles,
                                  tac_set *area) {
    const struct unrolled flat =
        tac__unroll_grid(&area->grid, box_of_shots(stencil, obstacles, stops->box));
    struct unrolled_obstacles copy;
    tac_set *own_stops, *struck;
    TRY(tac__unroll_obstacles(context, &flat, obstacles, &copy));
    TRY(tac__unroll_bits(context, &flat, SET_PAST_OBSTACLES, &stops->grid, stops->bits, stops->box,
                         &own_stops));
    TRY(borrow_unrolled(context, &flat, &struck));
    TRY(strike_as_it_lies(context, stencil, own_stops, &copy.obstacles,
                          shot_needs(stencil, obstacles) & ~NEEDS_SEAM, false, struck));
    tac__wrap_back(context, &flat, struck, area);
    return TAC_OK;
}

NEVER_INLINE tac_status strike_by_quarters(tac_context *context, const struct stencil *stencil,
                                           const tac_set *stops, const struct obstacles *obstacles,
                                           tac_set *area) {
    for (int32_t i = 0; i < 4; i++) {
        const tac_set quarter = quarter_of_stops(stops, i);
        if (!box_is_empty(quarter.box))
            TRY(strike_unrolled(context, stencil, &quarter, obstacles, area));
    }
    return TAC_OK;
}

/* Only a few far offsets can be longer, and would unroll the grid many times over. */
static bool is_within_a_lap(const struct stencil *stencil, const tac_grid *grid) {
    return stencil->reach_x <= grid->width + MASK_RADIUS &&
           stencil->reach_y <= grid->height + MASK_RADIUS;
}

tac_status tac__strike(tac_context *context, const struct stencil *stencil, const tac_set *stops,
                       const struct obstacles *obstacles, bool replaces, tac_set *area) {
    if (box_is_empty(stops->box)) {
        if (replaces) set_clear(area);
        return TAC_OK;
    }
    need_bits needs = shot_needs(stencil, obstacles);
    if (UNLIKELY(needs & NEEDS_SEAM)) {
        ASSERT(!replaces);
        needs = needs_within(&area->grid, needs, box_of_shots(stencil, obstacles, stops->box));
        if (is_within_a_lap(stencil, &area->grid) && chooses(context, KERNEL_UNROLLED, needs, 0))
            return strike_by_quarters(context, stencil, stops, obstacles, area);
    }
    return strike_as_it_lies(context, stencil, stops, obstacles, needs, replaces, area);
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
    if (area != stops && area != obstacles->opaque && !obstacles->walls && !area->grid.wraps)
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
    if (obstacle_needs(&own) & NEEDS_SHOTS)
        return tac__area_of_shot(
            context, &(struct shot){&shape->stencil, &own, &(struct targeting){0}}, stops, area);
    return strike_any_area(context, shape, stops, &own, area);
}

tac_status tac_shape_area(tac_context *context, const tac_shape *shape, const tac_set *stops,
                          const tac_set *opaque, tac_set *area) {
    TRY(check_area_call(context, shape, stops, opaque, area));
    const struct stencil *stencil = &shape->stencil;
    const struct box box = box_grow(stops->box, stencil->reach_x, stencil->reach_y);
    if (box_is_empty(stops->box) || box_width(box) > PATCH || box_height(box) > PATCH ||
        !chooses(context, KERNEL_AREA_PATCH,
                 needs_within(&shape->grid, stencil->needs, box) |
                     need_if(opaque != NULL, NEEDS_OPAQUE),
                 0))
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
    if (names_tile(&shape->grid, &stop)) set_put(stops, stop);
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

/* The same by the rule, where a shot may cross a seam. */
static void find_shots_across(const struct stencil *stencil, int32_t form, const tac_set *stops,
                              tac_pos target, const struct obstacles *obstacles, tac_set *firing) {
    for (int32_t i = 0; i < stencil->run_count[form]; i++) {
        const struct run run = stencil->runs[form][i];
        for (int32_t dx = run.dx; dx < run.dx + run.length; dx++) {
            tac_pos stop = {target.x - dx, target.y - run.dy};
            if (names_tile(&stops->grid, &stop) && bitmap_get(stops->bits, stop) &&
                is_shifted(stencil->metric, stop) == form &&
                can_strike(obstacles, stop, (tac_pos){stop.x + dx, stop.y + run.dy}))
                set_put(firing, stop);
        }
    }
}

tac_status tac__firing_tiles(tac_context *context, const struct stencil *stencil,
                             const tac_set *stops, tac_pos target,
                             const struct obstacles *obstacles, tac_set *firing) {
    tac_set *result = firing;
    if (firing == stops || stops_lines(obstacles))
        TRY(borrow_set(context, SET_RESULT, &firing->grid, &result));
    set_clear(result);
    const bool exists = names_tile(&firing->grid, &target),
               crosses = exists && crosses_seam(&firing->grid,
                                                box_of_shots(stencil, obstacles, tile_box(target)));
    for (int32_t form = 0; exists && form < stencil->forms; form++) {
        if (crosses) find_shots_across(stencil, form, stops, target, obstacles, result);
        else if (box_holds(box_grow(stops->box, stencil->reach_x, stencil->reach_y), target))
            find_firing_tiles(stencil, form, stops, target, result);
    }
    if (!crosses && stops_lines(obstacles) && !box_is_empty(result->box))
        TRY(tac__keep_clear_shots(context, stencil, obstacles, target, result));
    return result == firing ? TAC_OK : tac_set_copy(firing, result);
}

tac_status tac_shape_firing_tiles(tac_context *context, const tac_shape *shape,
                                  const tac_set *stops, tac_pos target, const tac_set *opaque,
                                  tac_set *firing) {
    TRY(check_area_call(context, shape, stops, opaque, firing));
    firing->tier = context->tier;
    if (names_tile(&shape->grid, &target) &&
        chooses(context, KERNEL_FIRING_PATCH,
                needs_about(&shape->grid, &shape->stencil, shape->stencil.needs, target) |
                    need_if(opaque != NULL, NEEDS_OPAQUE),
                0)) {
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

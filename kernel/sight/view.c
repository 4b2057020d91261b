/* Views: reading their options, the rule for one target, and the choice of method. */
#include "sight/view.h"
#include "grid/line.h"
#include "sight/horizon.h"
#include "sight/joint_views.h"
#include "sight/unrolled_obstacles.h"

#include <tacgrid/view.h>

static tac_status read_outline(const tac_grid *grid, const struct obstacles *obstacles,
                               uint32_t flags, enum outline *outline) {
    REQUIRE(flags < 2 * TAC_VIEW_ROUND, TAC_ERR_UNKNOWN_OPTION);
    REQUIRE(!(flags & TAC_VIEW_LIT_WALLS && (obstacles->tops || obstacles->leans)),
            TAC_ERR_UNSUPPORTED);
    const uint32_t metrics = flags & ~(uint32_t)TAC_VIEW_LIT_WALLS;
    REQUIRE(count_bits(metrics) + is_hex(grid->topology) <= 1, TAC_ERR_UNSUPPORTED);
    const bool is_diamond = metrics ? metrics == TAC_VIEW_MANHATTAN : grid->topology == TAC_SQUARE4;
    *outline = metrics == TAC_VIEW_ROUND ? OUTLINE_ROUND
               : is_diamond              ? OUTLINE_DIAMOND
                                         : OUTLINE_WHOLE;
    return TAC_OK;
}

tac_status tac__read_view(const tac_grid *grid, const struct obstacles *obstacles, uint32_t flags,
                          struct view *view) {
    *view = view_past(grid, obstacles);
    view->lights_walls = flags & TAC_VIEW_LIT_WALLS && obstacles->opaque;
    return read_outline(grid, obstacles, flags, &view->outline);
}

tac_status tac__reserve_eye(tac_context *context, const struct view *view,
                            const struct obstacles *obstacles, int32_t radius) {
    return obstacles->heights ? tac__reserve_horizon(context, view->outline, radius)
                              : reserve_view(context, radius);
}

static bool is_inward(tac_topology topology, tac_pos eye, tac_pos wall, tac_pos beside) {
    if (is_hex(topology))
        return tile_distance(topology, eye, beside) < tile_distance(topology, eye, wall);
    return box_holds(box_join(tile_box(eye), tile_box(wall)), beside);
}

static bool is_lit_wall(const struct obstacles *obstacles, tac_pos eye, tac_pos wall) {
    const tac_set *opaque = obstacles->opaque;
    if (!opaque || !set_has(opaque, wall)) return false;
    const tac_topology topology = opaque->grid.topology;
    const struct steps *around = steps_from(is_hex(topology) ? topology : TAC_SQUARE8, wall);
    const struct obstacles unsealed = {.opaque = opaque, .walls = obstacles->walls};
    for (int32_t i = 0; i < around->count; i++) {
        const tac_pos floor = after_step(wall, around->step[i]);
        if (on_grid(&opaque->grid, wrapped(&opaque->grid, floor)) &&
            is_inward(topology, eye, wall, floor) &&
            (same_tile(floor, eye) || !set_has(opaque, floor)) &&
            !tac__stops_move(&unsealed, floor, wall) && tac__has_clear_line(obstacles, eye, floor))
            return true;
    }
    return false;
}

static bool is_copy_in_view(const struct view *view, const struct obstacles *obstacles, tac_pos eye,
                            int32_t radius, tac_pos target) {
    const int32_t out = line_length(view->grid->topology, eye, target),
                  across = min32(abs32(target.x - eye.x), abs32(target.y - eye.y));
    return within_outline(view->outline, radius, out, across) &&
           (tac__has_clear_line(obstacles, eye, target) ||
            (view->lights_walls && is_lit_wall(obstacles, eye, target)));
}

/* The rule, for two tiles of the grid. */
static bool is_in_view(const struct view *view, const struct obstacles *obstacles, tac_pos eye,
                       int32_t radius, tac_pos target) {
    const struct copies copies = nearest_copies(view->grid, eye, target);
    for (int32_t i = 0; i < copies.count; i++)
        if (is_copy_in_view(view, obstacles, eye, radius, copies.at[i])) return true;
    return false;
}

static tac_status add_view_as_it_lies(tac_context *context, const struct view *view,
                                      const struct obstacles *obstacles, need_bits needs,
                                      tac_pos eye, int32_t radius, tac_set *visible) {
    if (chooses(context, KERNEL_CAST, needs, 0))
        return ON_TIER(context->tier, cast_view)(context, view, eye, radius, visible);
    if (chooses(context, KERNEL_LEANING_CAST, needs, 0))
        return tac__leaning_view(context, view, obstacles, eye, radius, visible);
    struct view near_view = *view;
    const int32_t furthest = tac__horizon_radius(view->grid, eye, radius, &near_view.outline);
    if (furthest <= HORIZON_RADIUS) {
        if (chooses(context, KERNEL_HORIZON, needs, TAC_METHOD_SHARED_LINES))
            return tac__view_over_heights(context, obstacles, near_view.outline, eye, furthest,
                                          visible);
        if (chooses(context, KERNEL_WALLED_HORIZON, needs, TAC_METHOD_SHARED_LINES))
            return tac__view_over_walls(context, &near_view, obstacles, eye, furthest, visible);
    }
    const struct box near = box_of_nearest(view->grid, tile_box(eye), radius, 0),
                     box = box_on_map(view->grid, near);
    for (tac_pos at = {0, box.y0}; at.y < box.y1; at.y++) {
        for (at.x = box.x0; at.x < box.x1; at.x++) {
            const tac_pos tile = wrapped(view->grid, at);
            if (!bitmap_get(visible->bits, tile) && is_in_view(view, obstacles, eye, radius, tile))
                set_put(visible, tile);
        }
    }
    context->used |= TAC_METHOD_TRACING;
    return TAC_OK;
}

NEVER_INLINE tac_status add_unrolled_view(tac_context *context, struct view view,
                                          const struct obstacles *obstacles, need_bits needs,
                                          tac_pos eye, int32_t radius, tac_set *visible) {
    const tac_grid *grid = view.grid;
    const struct unrolled flat =
        tac__unroll_grid(grid, box_of_nearest(grid, tile_box(eye), radius, LINE_STRAY));
    struct unrolled_obstacles copy;
    tac_set *seen;
    TRY(tac__unroll_obstacles(context, &flat, obstacles, &copy));
    TRY(borrow_unrolled(context, &flat, &seen));
    view.grid = &flat.grid;
    view.opaque = copy.obstacles.opaque ? &copy.obstacles.opaque->bits : NULL;
    view.walls = copy.obstacles.walls;
    TRY(add_view_as_it_lies(context, &view, &copy.obstacles, needs & ~NEEDS_SEAM,
                            unrolled_tile(&flat, eye), radius, seen));
    tac__keep_nearest_copies(&flat, grid, eye, seen);
    tac__wrap_back(context, &flat, seen, visible);
    return TAC_OK;
}

tac_status tac__add_view(tac_context *context, const struct view *view,
                         const struct obstacles *obstacles, tac_pos eye, int32_t radius,
                         tac_set *visible) {
    need_bits needs = view->grid->needs | obstacle_needs(obstacles) |
                      need_if(view->lights_walls, NEEDS_LIT_WALLS);
    if (UNLIKELY(needs & NEEDS_SEAM)) {
        needs = needs_within(view->grid, needs,
                             box_grow(tile_box(eye), radius + LINE_STRAY, radius + LINE_STRAY));
        if (chooses(context, KERNEL_UNROLLED, needs, 0))
            return add_unrolled_view(context, *view, obstacles, needs, eye, radius, visible);
    }
    return add_view_as_it_lies(context, view, obstacles, needs, eye, radius, visible);
}

tac_status tac_view_visible(tac_context *context, const tac_obstacles *obstacles,
                            const tac_eye *eyes, uint32_t count, uint32_t flags, tac_set *visible) {
    REQUIRE(context && (eyes || !count) && visible, TAC_ERR_NULL);
    const tac_grid *grid = &visible->grid;
    struct obstacles own;
    TRY(tac__read_obstacles(obstacles, grid, &own));
    struct view view;
    TRY(tac__read_view(grid, &own, flags, &view));
    for (uint32_t i = 0; i < count; i++)
        TRY(tac__reserve_eye(context, &view, &own, radius_on(grid, eyes[i].sight)));

    tac_set *result = visible;
    const bool is_joint = own.leans || (own.heights && own.sealed);
    if (own.walls || is_joint || grid->wraps || visible == own.opaque)
        TRY(borrow_set(context, SET_RESULT, grid, &result));
    else set_clear(visible);
    for (const tac_eye *eye = eyes; count; count--, eye++) {
        tac_pos at = eye->at;
        if (names_tile(grid, &at))
            TRY(tac__add_view(context, &view, &own, at, radius_on(grid, eye->sight), result));
    }
    return result == visible ? TAC_OK : tac_set_copy(visible, result);
}

int32_t tac_view_sees(const tac_obstacles *obstacles, tac_eye eye, tac_pos target, uint32_t flags) {
    struct obstacles own;
    TRY(tac__read_obstacles(obstacles, NULL, &own));
    const tac_grid *grid = grid_of_obstacles(&own);
    struct view view;
    TRY(tac__read_view(grid, &own, flags, &view));
    return names_tile(grid, &eye.at) && names_tile(grid, &target) &&
           is_in_view(&view, &own, eye.at, radius_on(grid, eye.sight), target);
}

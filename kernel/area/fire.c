/* Lines of fire: a shape's lines, and those that are cast from one tile at a time. */
#include "area/fire.h"

/* Up to this many, tracing each line is quicker than a view. */
enum { FEW_SHOTS = 8 };

static tac_pos lying_offset(tac_topology topology, int32_t form, int32_t dx, int32_t dy) {
    const tac_pos from = sample_tile(topology, form);
    return lying(topology, axial_difference(topology, from, (tac_pos){from.x + dx, from.y + dy}));
}

/* An offset as (depth, column) of its wedge. */
static tac_pos in_wedge(tac_topology topology, tac_pos by) {
    const int32_t x = abs32(by.x), y = abs32(by.y),
                  third = is_hex(topology) ? abs32(by.x + by.y) : x;
    return (tac_pos){max32(max32(x, y), third), min32(min32(x, y), third)};
}

void tac__find_lines_of_fire(struct stencil *stencil, tac_topology topology) {
    struct sighting *lines = &stencil->lines;
    for (int32_t form = 0; form < stencil->forms; form++) {
        for (int32_t i = 0; i < stencil->run_count[form]; i++) {
            const struct run run = stencil->runs[form][i];
            const int32_t ends[] = {run.dx, run.dx + run.length - 1};
            for (int32_t end = 0; end < 2; end++)
                lines->longest =
                    max32(lines->longest,
                          in_wedge(topology, lying_offset(topology, form, ends[end], run.dy)).x);
        }
    }
    if (lines->longest > MASK_RADIUS) return;
    int32_t widest[MASK_RADIUS + 1] = {0};
    for (int32_t i = 0; i < stencil->run_count[0]; i++) {
        const struct run run = stencil->runs[0][i];
        for (int32_t dx = run.dx; dx < run.dx + run.length; dx++) {
            const tac_pos by = lying_offset(topology, 0, dx, run.dy),
                          wedged = in_wedge(topology, by);
            ASSERT(wedged.x <= lines->longest);
            lines->targets[lines->longest + by.y] |= UINT64_C(1) << (lines->longest + by.x);
            widest[wedged.x] = max32(widest[wedged.x], wedged.y);
        }
    }
    lines->steepest[lines->longest + 1] = -1;
    for (int32_t depth = lines->longest; depth; depth--)
        lines->steepest[depth] =
            max64(lines->steepest[depth + 1], half_tile(depth) * 2 * widest[depth] + SLOPE_MARGIN);
}

tac_status tac__reserve_fire(tac_context *context, const struct stencil *stencil,
                             const tac_grid *grid) {
    const int32_t longest = stencil->lines.longest;
    struct carver carver = {NULL, 0};
    if (longest <= MASK_RADIUS) carve_volley(&carver, longest);
    TRY(RESERVE_POOL(context, workspace, carver.used));
    return reserve_scratch_view(context, grid, longest);
}

/* Fills SET_VIEW. */
static tac_status cast_fire(tac_context *context, const struct stencil *stencil,
                            const struct view *view, tac_pos from) {
    set_clear(&context->sets[SET_VIEW]);
    return ON_TIER(context->tier, cast_view)(context, view, from,
                                             radius_on(view->grid, stencil->lines.longest),
                                             &context->sets[SET_VIEW]);
}

tac_status tac__fire_from_tile(tac_context *context, const struct stencil *stencil,
                               const struct view *view, tac_pos stop, tac_set *area) {
    TRY(cast_fire(context, stencil, view, stop));
    const struct bitmap seen = context->sets[SET_VIEW].bits, struck = area->bits;
    const struct box box = context->sets[SET_VIEW].box;
    const int32_t form = is_shifted(stencil->metric, stop);
    for (int32_t i = 0; i < stencil->run_count[form]; i++) {
        const struct run run = stencil->runs[form][i];
        const int32_t y = stop.y + run.dy, first = max32(stop.x + run.dx, box.x0),
                      last = min32(stop.x + run.dx + run.length, box.x1) - 1;
        if (y < box.y0 || y >= box.y1 || first > last) continue;
        ptrdiff_t row = bitmap_row(seen, first, y) - seen.origin;
        uint32_t columns = 0xFFFFU << (first & 15);
        for (int32_t strips = (last >> 4) - (first >> 4); strips; strips--, row += seen.pitch) {
            struck.origin[row] |= (uint16_t)(seen.origin[row] & columns);
            columns = 0xFFFF;
        }
        struck.origin[row] |= (uint16_t)(seen.origin[row] & columns & 0xFFFFU >> (~last & 15));
    }
    return TAC_OK;
}

/* A line from either end passes the same tiles, so one view from the target serves every stop. */
tac_status tac__keep_clear_shots(tac_context *context, const struct stencil *stencil,
                                 const struct obstacles *obstacles, tac_pos target,
                                 tac_set *firing) {
    tac_pos few[FEW_SHOTS];
    const uint32_t count = ON_TIER(context->tier, list_few)(firing, few, FEW_SHOTS);
    if (count <= FEW_SHOTS && !(context->forced & TAC_METHOD_SHADOWCASTING)) {
        for (uint32_t i = 0; i < count; i++)
            if (!can_strike(obstacles, few[i], target)) bitmap_drop(firing->bits, few[i]);
        return TAC_OK;
    }
    if (!chooses(context, KERNEL_CAST_FIRE, shot_needs(stencil, obstacles) & ~NEEDS_SEAM, 0)) {
        for (tac_pos stop = BEFORE_FIRST_TILE; tac_set_next(firing, &stop) > 0;)
            if (!can_strike(obstacles, stop, target)) bitmap_drop(firing->bits, stop);
        return TAC_OK;
    }
    TRY(reserve_scratch_view(context, &firing->grid, stencil->lines.longest));
    const struct view view = view_past(&firing->grid, obstacles);
    TRY(cast_fire(context, stencil, &view, target));
    return tac_set_intersect(firing, &context->sets[SET_VIEW]);
}

/* The general method of shots, and the choice of a kernel. */
#include "area/shots.h"
#include "area/fire.h"
#include "area/vantage.h"
#include "sight/horizon.h"
#include "sight/unrolled_obstacles.h"
#include "sight/unrolled_planes.h"

/* Up to this much range from the bounds of all the heights, closer ones are not worth finding. */
enum { SMALL_GROWTH = 4 };

/* Ranges that change have no runs, so the rows of a square about the stop stand in for them. */
static int32_t count_shot_runs(const struct shot *shot, int32_t form, int32_t radius) {
    return shot->targeting->range_per ? 2 * radius + 1 : shot->stencil->run_count[form];
}

static struct run nth_shot_run(const struct shot *shot, int32_t form, int32_t radius, int32_t i) {
    return shot->targeting->range_per
               ? (struct run){(int16_t)-radius, (int16_t)(i - radius), 2 * radius + 1}
               : shot->stencil->runs[form][i];
}

static bool shot_strikes(const struct shot *shot, tac_pos stop, tac_pos target) {
    return suits_weapon(shot, stop, target) && can_strike(shot->obstacles, stop, target);
}

/* Nor need such a square be wider than the grid. */
static int32_t radius_to_try(const tac_grid *grid, int32_t radius) {
    return min32(radius, max32(grid->width, grid->height));
}

static void shoot_by_rule(const struct shot *shot, tac_pos stop, int32_t radius, tac_set *area) {
    const int32_t form = is_shifted(shot->stencil->metric, stop);
    for (int32_t i = 0; i < count_shot_runs(shot, form, radius); i++) {
        const struct run run = nth_shot_run(shot, form, radius, i);
        const struct box row = box_on_map(&area->grid, box_of_run(run, stop));
        for (tac_pos at = {row.x0, row.y0}; at.x < row.x1 && row.y0 < row.y1; at.x++) {
            const tac_pos tile = wrapped(&area->grid, at);
            if (!bitmap_get(area->bits, tile) && shot_strikes(shot, stop, at))
                bitmap_put(area->bits, tile);
        }
    }
}

static int32_t radius_over(const struct shot *shot, const tac_grid *grid, int32_t drop) {
    const int32_t radius = shot_radius(shot->stencil, shot->targeting, drop);
    return shot->targeting->range_per ? radius_on(grid, radius) : radius;
}

/* Bounds on the heights of some stops and of all that they can strike. A peak or a pit far away
 * must not widen every shot. */
static struct relief relief_in_range(const struct shot *shot, const tac_set *stops) {
    const tac_heights *heights = shot->targeting->heights;
    if (!heights) return (struct relief){0, 0};
    const tac_grid *grid = &heights->grid;
    const int32_t on_the_level = radius_over(shot, grid, 0);
    struct relief relief = heights->relief;
    for (int32_t searched = INT32_MAX;;) {
        const int32_t radius = radius_over(shot, grid, relief.high - relief.low);
        const bool will_do =
            radius <= on_the_level + SMALL_GROWTH && relief.high - relief.low <= VANTAGE_RELIEF;
        if (will_do || radius == searched) return relief;
        relief = tac__relief_in(heights, box_of_nearest(grid, stops->box, radius, 0));
        searched = radius;
    }
}

static int32_t radius_from(const struct shot *shot, struct relief relief, tac_pos stop,
                           const tac_grid *grid) {
    const tac_heights *heights = shot->targeting->heights;
    return radius_over(shot, grid, heights ? height_at(heights, stop) - relief.low : 0);
}

/* Strikes those of the tiles in view that are in range and not yet struck. */
static void shoot_into_view(const struct shot *shot, tac_pos stop, int32_t radius,
                            const tac_set *seen, tac_set *area) {
    const bool suits_all = !targeting_needs(shot->targeting);
    const int32_t form = is_shifted(shot->stencil->metric, stop);
    for (int32_t i = 0; i < count_shot_runs(shot, form, radius); i++) {
        const struct run run = nth_shot_run(shot, form, radius, i);
        const int32_t y = stop.y + run.dy;
        const struct box row = box_meet(box_of_run(run, stop), seen->box);
        for (int32_t strip = row.x0 & -PATCH; strip < row.x1; strip += PATCH) {
            uint16_t *struck = bitmap_row(area->bits, strip, y);
            uint32_t bits = *bitmap_row(seen->bits, strip, y) & ~(uint32_t)*struck &
                            columns_between(strip, row.x0, row.x1);
            if (suits_all) *struck |= (uint16_t)bits;
            for (; !suits_all && bits; bits &= bits - 1)
                if (suits_weapon(shot, stop, (tac_pos){strip + lowest_bit(bits), y}))
                    *struck |= column_bit(lowest_bit(bits));
        }
    }
}

static tac_status shoot_by_views(tac_context *context, const struct shot *shot,
                                 struct relief relief, const tac_set *stops, tac_set *area) {
    const tac_grid *grid = &area->grid;
    struct view view = view_past(grid, shot->obstacles);
    if (shot->stencil->rings.distances && shot->stencil->metric == TAC_SQUARE4)
        view.outline = OUTLINE_DIAMOND;
    for (tac_pos stop = BEFORE_FIRST_TILE; tac_set_next(stops, &stop) > 0;) {
        const int32_t radius = radius_from(shot, relief, stop, grid);
        TRY(reserve_scratch_view(context, grid, radius));
        TRY(tac__add_view(context, &view, shot->obstacles, stop, radius_on(grid, radius),
                          &context->sets[SET_VIEW]));
        shoot_into_view(shot, stop, radius, &context->sets[SET_VIEW], area);
    }
    return TAC_OK;
}

/* Every line within a square, for the ends of a shape's lines to lean into. */
static void widen_lines(const struct sighting *lines, struct sighting *wider, uint64_t *targets) {
    const int32_t longest = wider->longest = lines->longest + 2;
    for (int32_t y = 0; y <= 2 * longest; y++) {
        wider->targets[y] = low_bits(2 * longest + 1);
        targets[y] = abs32(y - longest) <= lines->longest ? lines->targets[y - 2] << 2 : 0;
    }
    for (int32_t depth = 0; depth <= longest; depth++)
        wider->steepest[depth] = SLOPE_ONE + SLOPE_MARGIN;
    wider->steepest[longest + 1] = -1;
}

static tac_status shoot_by_sieve(tac_context *context, const struct shot *shot,
                                 const tac_set *stops, tac_set *area) {
    const struct sighting *lines = &shot->stencil->lines;
    const bool leans = shot->obstacles->leans;
    const int32_t longest = lines->longest + 2 * leans;
    struct sieve sieve = {shot->targeting, leans, lines, lines->targets, NULL};
    struct carver carver = {NULL, 0};
    /* The volley's arrays come first, as it expects. They are measured, and then laid out. */
    for (int32_t pass = 0; pass < 2; pass++) {
        TRY(RESERVE_POOL(context, workspace, carver.used));
        carver = (struct carver){pass ? context->pools.workspace.items : NULL, 0};
        const struct volley_memory volley = carve_volley(&carver, longest);
        sieve.hits = volley.hits;
        if (!leans) continue;
        sieve.hits = carve(&carver, (2 * (size_t)longest + 1) * (size_t)volley.side,
                           PATCH * sizeof *sieve.hits);
        struct sighting *wider = carve(&carver, 1, sizeof *wider);
        uint64_t *targets = carve(&carver, 1, sizeof wider->targets);
        if (pass) widen_lines(lines, wider, targets);
        sieve.lines = wider;
        sieve.targets = targets;
    }
    const struct view view = view_past(&area->grid, shot->obstacles);
    const tac_status status = ON_TIER(context->tier, fire_from_patches)(context, shot->stencil,
                                                                        &view, &sieve, stops, area);
    UNPOISON(carver.memory, carver.used);
    return status;
}

/* Whether a kernel gives the views that a shot of some radius needs. */
static bool has_quick_views(const tac_context *context, const struct shot *shot, int32_t radius) {
    if (!stops_lines(shot->obstacles)) return false;
    const need_bits needs =
        (grid_of_obstacles(shot->obstacles)->needs & ~NEEDS_SEAM) | obstacle_needs(shot->obstacles);
    return may_run(context, KERNEL_CAST, needs) || may_run(context, KERNEL_LEANING_CAST, needs) ||
           (radius <= HORIZON_RADIUS && may_run(context, KERNEL_HORIZON, needs));
}

/* For so few stops, a sieve's whole patch costs more than taking them one by one. */
static bool has_few_stops(const tac_context *context, const struct shot *shot,
                          const tac_set *stops) {
    const int32_t area = box_width(stops->box) * box_height(stops->box);
    return area <= few_stops(context, shot->stencil);
}

/* Some stops, and how far their shots go. */
struct salvo {
    const tac_set *stops;
    struct relief relief;
    int32_t radius;
    need_bits needs;
};

static struct salvo plan_salvo(const struct shot *shot, const tac_set *stops) {
    const struct relief relief = relief_in_range(shot, stops);
    const int32_t radius = radius_over(shot, &stops->grid, relief.high - relief.low),
                  read = radius + LINE_STRAY;
    return (struct salvo){
        stops, relief, radius,
        needs_within(&stops->grid, shot->stencil->needs, box_grow(stops->box, read, read)) |
            obstacle_needs(shot->obstacles) | targeting_needs(shot->targeting)};
}

/* By the first method that serves. */
static tac_status shoot_as_it_lies(tac_context *context, const struct shot *shot,
                                   const struct salvo *salvo, tac_set *area) {
    const tac_grid *grid = &area->grid;
    const tac_set *stops = salvo->stops;
    const struct relief relief = salvo->relief;
    const int32_t radius = salvo->radius;
    const need_bits needs = salvo->needs;
    area->box = box_join(area->box, box_wrapped(grid, box_grow(stops->box, radius, radius)));
    if (radius <= VANTAGE_RADIUS && relief.high - relief.low <= VANTAGE_RELIEF &&
        chooses(context, KERNEL_VANTAGE, needs, TAC_METHOD_ROW_MASKS)) {
        TRY(RESERVE_POOL(context, workspace, sizeof(struct vantage_memory)));
        ON_TIER(context->tier, strike_by_vantage)
        (shot, relief.low, radius, stops, context->pools.workspace.buffer.data, area);
        return TAC_OK;
    }
    /* Shared lines stop where they leave the grid, as only a line of hexes can. */
    if (shot->stencil->lines.longest + 2 * shot->obstacles->leans <= MASK_RADIUS &&
        (stops_lines(shot->obstacles) || !is_hex(grid->topology)) &&
        !has_few_stops(context, shot, stops) && chooses(context, KERNEL_SIFTED_FIRE, needs, 0))
        return shoot_by_sieve(context, shot, stops, area);
    if (has_quick_views(context, shot, radius) && chooses(context, KERNEL_VIEWED_FIRE, needs, 0))
        return shoot_by_views(context, shot, relief, stops, area);
    for (tac_pos stop = BEFORE_FIRST_TILE; tac_set_next(stops, &stop) > 0;)
        shoot_by_rule(shot, stop, radius_to_try(grid, radius_from(shot, relief, stop, grid)), area);
    context->used |= TAC_METHOD_TRACING;
    return TAC_OK;
}

NEVER_INLINE tac_status shoot_unrolled(tac_context *context, const struct shot *shot,
                                       struct salvo salvo, tac_set *area) {
    const tac_set *stops = salvo.stops;
    const int32_t read = salvo.radius + LINE_STRAY;
    const struct unrolled flat = tac__unroll_grid(&area->grid, box_grow(stops->box, read, read));
    struct unrolled_obstacles copy;
    struct targeting targeting = *shot->targeting;
    tac_set *own_stops, *struck;
    TRY(tac__unroll_obstacles(context, &flat, shot->obstacles, &copy));
    if (targeting.heights)
        TRY(tac__unroll_heights(context, &flat, UNROLLED_VANTAGE, &targeting.heights));
    if (targeting.cover)
        TRY(tac__unroll_cover(context, &flat, targeting.cover_limit, &targeting.cover));
    TRY(tac__unroll_bits(context, &flat, SET_PAST_OBSTACLES, &stops->grid, stops->bits, stops->box,
                         &own_stops));
    TRY(borrow_unrolled(context, &flat, &struck));
    salvo.stops = own_stops;
    salvo.needs &= ~NEEDS_SEAM;
    TRY(shoot_as_it_lies(context, &(struct shot){shot->stencil, &copy.obstacles, &targeting},
                         &salvo, struck));
    tac__wrap_back(context, &flat, struck, area);
    return TAC_OK;
}

/* Ranges that grow must not come to a tile's further copies, which a flat grid cannot tell. */
static bool may_unroll(const struct shot *shot, const tac_grid *grid, int32_t radius) {
    if (!shot->targeting->range_per)
        return radius <= min32(grid->width, grid->height) + MASK_RADIUS;
    return (!grid->period.x || 2 * radius < grid->period.x) &&
           (!grid->period.y || 2 * radius < grid->period.y);
}

tac_status tac__shoot(tac_context *context, const struct shot *shot, const tac_set *stops,
                      tac_set *area) {
    if (box_is_empty(stops->box)) return TAC_OK;
    struct salvo salvo = plan_salvo(shot, stops);
    if (!UNLIKELY(salvo.needs & NEEDS_SEAM) || !may_unroll(shot, &area->grid, salvo.radius) ||
        !chooses(context, KERNEL_UNROLLED, salvo.needs, 0))
        return shoot_as_it_lies(context, shot, &salvo, area);
    for (int32_t i = 0; i < 4; i++) {
        const tac_set quarter = quarter_of_stops(stops, i);
        salvo.stops = &quarter;
        if (!box_is_empty(quarter.box)) TRY(shoot_unrolled(context, shot, salvo, area));
    }
    return TAC_OK;
}

tac_status tac__area_of_shot(tac_context *context, const struct shot *shot, const tac_set *stops,
                             tac_set *area) {
    tac_set *result;
    TRY(borrow_set(context, SET_RESULT, &area->grid, &result));
    TRY(tac__shoot(context, shot, stops, result));
    return tac_set_copy(area, result);
}

/* Lays each run backward from the target. */
static void find_shooters(const struct shot *shot, int32_t form, const tac_set *stops,
                          tac_pos target, tac_set *firing) {
    const tac_grid *grid = &stops->grid;
    const tac_heights *heights = shot->targeting->heights;
    const int32_t radius = radius_to_try(
        grid,
        radius_over(shot, grid, heights ? heights->relief.high - height_at(heights, target) : 0));
    for (int32_t i = 0; i < count_shot_runs(shot, form, radius); i++) {
        const struct run run = nth_shot_run(shot, form, radius, i);
        struct box row = {target.x - run.dx - run.length + 1, target.y - run.dy,
                          target.x - run.dx + 1, target.y - run.dy + 1};
        row = crosses_seam(grid, row) ? box_on_map(grid, row) : box_meet(row, stops->box);
        for (tac_pos at = {row.x0, row.y0}; at.x < row.x1 && row.y0 < row.y1; at.x++)
            if (set_has(stops, at) && is_shifted(shot->stencil->metric, at) == form &&
                shot_strikes(shot, at, target))
                set_put(firing, wrapped(grid, at));
    }
}

tac_status tac__firing_tiles_of_shot(tac_context *context, const struct shot *shot,
                                     const tac_set *stops, tac_pos target, tac_set *firing) {
    tac_set *result;
    TRY(borrow_set(context, SET_RESULT, &firing->grid, &result));
    for (int32_t form = 0; form < shot->stencil->forms && names_tile(&firing->grid, &target);
         form++)
        find_shooters(shot, form, stops, target, result);
    return tac_set_copy(firing, result);
}

/* Areas, by walking the diamond of every stop tile by tile, and threats as a list of them. */
#include "reference.h"

#include <stdlib.h>
#include <string.h>

static inline int least(int64_t a, int64_t b) { return (int)(a < b ? a : b); }
static inline int most(int a, int b) { return a > b ? a : b; }

void ref_window_around(ref_window *window, ref_grid grid, tac_pos centre, int radius) {
    window->x = most(centre.x - radius, 0), window->y = most(centre.y - radius, 0);
    window->width = least(centre.x + radius + 1, grid.width) - window->x;
    window->height = least(centre.y + radius + 1, grid.height) - window->y;
    if (grid.wraps_x && window->width <= 2 * radius) window->x = 0, window->width = grid.width;
    if (grid.wraps_y && window->height <= 2 * radius) window->y = 0, window->height = grid.height;
    memset(window->tiles, 0, (size_t)window->width * (size_t)window->height);
}

static int drop_between(ref_grid grid, const ref_targeting *rules, tac_pos stop, tac_pos target) {
    return rules->heights[ref_index(grid, stop)] - rules->heights[ref_index(grid, target)];
}

static bool is_allowed_target(ref_grid grid, const ref_targeting *rules, tac_pos stop,
                              tac_pos target) {
    if (rules->heights && (-drop_between(grid, rules, stop, target) > rules->above ||
                           drop_between(grid, rules, stop, target) > rules->below))
        return false;
    return !rules->cover ||
           ref_cover_from_copy(grid, rules->cover, target, stop) <= rules->cover_limit;
}

static bool range_holds(tac_range range, int64_t growth, uint32_t distance) {
    const int64_t max = range.max + growth < range.min ? range.min : range.max + growth;
    return range.min <= range.max && range.min <= distance && distance <= max;
}

static bool strikes_copy(ref_grid grid, const ref_shape *shape, tac_pos stop, tac_pos target,
                         const ref_obstacles *obstacles) {
    const tac_pos a = ref_axial(grid.topology, stop), b = ref_axial(grid.topology, target);
    const uint32_t distance = (uint32_t)ref_distance(shape->metric, stop, target);
    const ref_targeting *rules = shape->targeting;
    if (rules && !is_allowed_target(grid, rules, stop, target)) return false;
    const int64_t growth =
        rules && rules->range_per ? drop_between(grid, rules, stop, target) / rules->range_per : 0;
    bool covered = shape->count && !shape->omit_own_tiles && !distance;
    for (int i = 0; i < shape->count; i++)
        covered |= shape->offsets ? ref_same(shape->offsets[i], (tac_pos){b.x - a.x, b.y - a.y})
                                  : range_holds(shape->ranges[i], growth, distance);
    return covered && (!obstacles || ref_has_line_to_copy(grid, obstacles, stop, target));
}

bool ref_strikes(ref_grid grid, const ref_shape *shape, tac_pos stop, tac_pos target,
                 const ref_obstacles *obstacles) {
    if (!ref_inside(grid, stop) || !ref_inside(grid, target)) return false;
    if (!ref_wraps(grid)) return strikes_copy(grid, shape, stop, target, obstacles);
    stop = ref_wrap(grid, stop), target = ref_wrap(grid, target);
    if (shape->offsets) {
        const tac_pos from = ref_axial(grid.topology, stop);
        for (int i = -1; i < shape->count; i++) {
            const tac_pos by = i < 0 ? (tac_pos){0, 0} : shape->offsets[i],
                          copy = ref_offset(grid.topology, (tac_pos){from.x + by.x, from.y + by.y});
            if (ref_same(ref_wrap(grid, copy), target) &&
                strikes_copy(grid, shape, stop, copy, obstacles))
                return true;
        }
        return false;
    }
    const ref_copies copies = ref_nearest_copies(grid, stop, target);
    for (int i = 0; i < copies.count; i++)
        if (strikes_copy(grid, shape, stop, copies.at[i], obstacles)) return true;
    return false;
}

/* Marks axial columns first to last of one axial row, tile by tile. */
REF_INLINE int mark_row(ref_grid grid, ref_window area, int row, int first, int last) {
    int marked = 0;
    for (int column = first; column <= last; column++) {
        const tac_pos at = ref_offset(grid.topology, (tac_pos){column, row});
        if ((unsigned)at.x >= (unsigned)grid.width || (unsigned)at.y >= (unsigned)grid.height)
            continue;
        area.tiles[(at.y - area.y) * area.width + at.x - area.x] = 1;
        marked++;
    }
    return marked;
}

/* How far a disc reaches to the right in the row dy below its centre. */
REF_INLINE int disc_edge(tac_topology metric, int radius, int dy) {
    return metric == TAC_SQUARE4   ? radius - abs(dy)
           : metric == TAC_SQUARE8 ? radius
                                   : radius - most(dy, 0);
}

/* Every tile within `outer` of each stop, but not within `hole`. */
REF_INLINE uint64_t walk_diamonds(ref_grid grid, tac_topology metric, const tac_pos *stops,
                                  int count, int hole, int outer, ref_window area) {
    grid.topology = metric;
    uint64_t work = 0;
    for (const tac_pos *stop = stops; stop < stops + count; stop++) {
        const tac_pos centre = ref_axial(metric, *stop);
        for (int dy = -outer; dy <= outer; dy++, work++) {
            int first = centre.x - disc_edge(metric, outer, -dy);
            if (abs(dy) <= hole) {
                work += (uint64_t)mark_row(grid, area, centre.y + dy, first,
                                           centre.x - disc_edge(metric, hole, -dy) - 1);
                first = centre.x + disc_edge(metric, hole, dy) + 1;
            }
            work += (uint64_t)mark_row(grid, area, centre.y + dy, first,
                                       centre.x + disc_edge(metric, outer, dy));
        }
    }
    return work;
}

static uint64_t walk_range(ref_grid grid, const ref_shape *shape, tac_range range,
                           const tac_pos *stops, int count, ref_window area) {
    const int outer = least(range.max, grid.width + grid.height);
    const int hole =
        range.min == 1 && !shape->omit_own_tiles ? -1 : least(range.min, outer + 1) - 1;
    if (hole >= outer) return 0;
    switch (shape->metric) {
    case TAC_SQUARE4: return walk_diamonds(grid, TAC_SQUARE4, stops, count, hole, outer, area);
    case TAC_SQUARE8: return walk_diamonds(grid, TAC_SQUARE8, stops, count, hole, outer, area);
    case TAC_HEX_ODD_Q: return walk_diamonds(grid, TAC_HEX_ODD_Q, stops, count, hole, outer, area);
    default: return walk_diamonds(grid, shape->metric, stops, count, hole, outer, area);
    }
}

/* Goes at most once round. */
static uint64_t ask_each_wrapped_tile(ref_grid grid, const ref_shape *shape, tac_pos stop,
                                      int radius, const ref_obstacles *obstacles, ref_window area) {
    const int across = least(radius, grid.wraps_x ? grid.width / 2 : grid.width),
              down = least(radius, grid.wraps_y ? grid.height / 2 : grid.height);
    uint64_t work = 0;
    for (int y = stop.y - down; y <= stop.y + down; y++) {
        for (int x = stop.x - across; x <= stop.x + across; x++, work++) {
            const tac_pos at = ref_wrap(grid, (tac_pos){x, y});
            if (!ref_inside(grid, at)) continue;
            uint8_t *struck = &area.tiles[(at.y - area.y) * area.width + at.x - area.x];
            if (!*struck) *struck = ref_strikes(grid, shape, stop, at, obstacles);
        }
    }
    return work;
}

/* Asks about every tile of the window that is not beyond the longest range or offset. */
static uint64_t ask_each_tile(ref_grid grid, const ref_shape *shape, tac_pos stop,
                              const ref_obstacles *obstacles, ref_window area) {
    const int whole_grid = grid.width + grid.height;
    int radius = 0;
    for (int i = 0; i < shape->count; i++) {
        const int64_t longest = shape->offsets
                                    ? llabs(shape->offsets[i].x) + llabs(shape->offsets[i].y)
                                    : shape->ranges[i].max;
        radius = most(radius, least(longest, whole_grid));
    }
    if (shape->targeting && shape->targeting->range_per)
        radius +=
            (int)(shape->targeting->heights[ref_index(grid, stop)] / shape->targeting->range_per);
    if (ref_wraps(grid)) return ask_each_wrapped_tile(grid, shape, stop, radius, obstacles, area);
    const int right = least(stop.x + radius + 1, area.x + area.width);
    const int bottom = least(stop.y + radius + 1, area.y + area.height);
    uint64_t work = 0;
    for (int y = most(stop.y - radius, area.y); y < bottom; y++)
        for (int x = most(stop.x - radius, area.x); x < right; x++, work++) {
            uint8_t *struck = &area.tiles[(y - area.y) * area.width + x - area.x];
            if (!*struck) *struck = ref_strikes(grid, shape, stop, (tac_pos){x, y}, obstacles);
        }
    return work;
}

uint64_t ref_area(ref_grid grid, const ref_shape *shape, const tac_pos *stops, int count,
                  const ref_obstacles *obstacles, ref_window *area) {
    const ref_window window = *area;
    uint64_t work = 0;
    if (obstacles || shape->offsets || shape->targeting || ref_wraps(grid)) {
        for (int i = 0; i < count; i++)
            work += ask_each_tile(grid, shape, stops[i], obstacles, window);
        return work;
    }
    if (shape->count && !shape->omit_own_tiles)
        for (int i = 0; i < count; i++)
            window.tiles[(stops[i].y - window.y) * window.width + stops[i].x - window.x] = 1;
    for (int i = 0; i < shape->count; i++)
        work += walk_range(grid, shape, shape->ranges[i], stops, count, window);
    return work;
}

bool ref_safe(const ref_window *threats, int count, tac_pos at) {
    for (int i = 0; i < count; i++)
        if (ref_window_has(&threats[i], at)) return false;
    return true;
}

static void add_saturating(int64_t *sum, int64_t more) {
    if (__builtin_add_overflow(*sum, more, sum)) *sum = more < 0 ? INT64_MIN : INT64_MAX;
}

tac_danger ref_danger(const ref_window *threats, const tac_forecast *forecasts, int count,
                      tac_pos at) {
    tac_danger danger = {0};
    for (int i = 0; i < count; i++) {
        if (!ref_window_has(&threats[i], at)) continue;
        danger.reaching++;
        if (forecasts[i].declined) continue;
        danger.summed++;
        add_saturating(&danger.expected, forecasts[i].expected);
        add_saturating(&danger.all_hit, forecasts[i].all_hit);
        add_saturating(&danger.struck_back, forecasts[i].struck_back);
    }
    return danger;
}

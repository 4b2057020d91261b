/* Lines past obstacles and views, one target at a time. */
#include "reference.h"

#include <stdlib.h>

/* A bit for each of the nine tiles about a tile, by rows. */
static int side_bit(tac_pos from, tac_pos to) {
    return 1 << ((to.y - from.y + 1) * 3 + to.x - from.x + 1);
}

void ref_set_wall(ref_grid grid, uint16_t *walls, tac_pos a, tac_pos b, bool stands) {
    b = ref_nearest(grid, a, b);
    uint16_t *of_a = &walls[ref_index(grid, a)], *of_b = &walls[ref_index(grid, b)];
    *of_a = (uint16_t)(stands ? *of_a | side_bit(a, b) : *of_a & ~side_bit(a, b));
    *of_b = (uint16_t)(stands ? *of_b | side_bit(b, a) : *of_b & ~side_bit(b, a));
}

bool ref_has_wall(ref_grid grid, const uint16_t *walls, tac_pos a, tac_pos b) {
    return walls && walls[ref_index(grid, a)] & side_bit(a, ref_nearest(grid, a, b));
}

static bool is_detour_shut(ref_grid grid, const ref_obstacles *obstacles, tac_pos from, tac_pos by,
                           tac_pos to) {
    return ref_has_wall(grid, obstacles->walls, from, by) ||
           ref_has_wall(grid, obstacles->walls, by, to) ||
           (obstacles->sealed && ref_has(grid, obstacles->opaque, by));
}

static bool is_move_stopped(ref_grid grid, const ref_obstacles *obstacles, tac_pos from,
                            tac_pos to) {
    if (ref_is_hex(grid.topology) || from.x == to.x || from.y == to.y)
        return ref_has_wall(grid, obstacles->walls, from, to);
    return is_detour_shut(grid, obstacles, from, (tac_pos){to.x, from.y}, to) &&
           is_detour_shut(grid, obstacles, from, (tac_pos){from.x, to.y}, to);
}

static bool is_too_high(ref_grid grid, const ref_obstacles *obstacles, tac_pos eye, tac_pos target,
                        tac_pos at, int i, int length) {
    if (!obstacles->heights) return false;
    const int e = obstacles->heights[ref_index(grid, eye)] + obstacles->eye_height;
    const int t = obstacles->heights[ref_index(grid, target)] + obstacles->target_height;
    const int top = (obstacles->tops ? obstacles->tops : obstacles->heights)[ref_index(grid, at)];
    return obstacles->by_level ? top > e && top >= t : top * length > e * (length - i) + t * i;
}

tac_trace ref_trace(ref_grid grid, const ref_obstacles *obstacles, tac_pos eye, tac_pos target,
                    tac_pos from, tac_pos to, int down) {
    const int length = ref_line_length(grid.topology, from, to);
    tac_pos before = from;
    for (int i = 1; i <= length; i++) {
        const tac_pos at = i < length ? ref_line_tile(grid.topology, from, to, i, down) : to;
        int cause = TAC_TRACE_CLEAR;
        if (!ref_inside(grid, at)) cause = TAC_TRACE_OUTSIDE;
        else if (is_move_stopped(grid, obstacles, before, at))
            cause = is_move_stopped(grid, &(ref_obstacles){.walls = obstacles->walls}, before, at)
                        ? TAC_TRACE_WALL
                        : TAC_TRACE_SEALED;
        else if (i < length && ref_has(grid, obstacles->opaque, at)) cause = TAC_TRACE_OPAQUE;
        else if (i < length && is_too_high(grid, obstacles, eye, target, at, i, length))
            cause = TAC_TRACE_HEIGHT;
        if (cause) return (tac_trace){from, to, down, cause, before, at};
        before = at;
    }
    return (tac_trace){from, to, down, TAC_TRACE_CLEAR, to, to};
}

bool ref_leans_to(ref_grid grid, const ref_obstacles *obstacles, tac_pos end, tac_pos other,
                  tac_pos stance) {
    if (ref_same(stance, end)) return true;
    if (!obstacles->leans || ref_distance(TAC_SQUARE8, end, other) <= 1 ||
        ref_distance(TAC_SQUARE4, end, stance) != 1 || !ref_inside(grid, stance) ||
        ref_has(grid, obstacles->opaque, end) || ref_has(grid, obstacles->opaque, stance) ||
        ref_has_wall(grid, obstacles->walls, end, stance))
        return false;
    for (int turn = -1; turn <= 1; turn += 2) {
        const tac_pos side = {turn * (stance.y - end.y), turn * (stance.x - end.x)};
        const tac_pos beyond = {end.x + side.x, end.y + side.y};
        if (side.x * (other.x - end.x) + side.y * (other.y - end.y) > 0 &&
            (ref_has(grid, obstacles->opaque, beyond) ||
             ref_has_wall(grid, obstacles->walls, end, beyond)))
            return true;
    }
    return false;
}

bool ref_has_line_to_copy(ref_grid grid, const ref_obstacles *obstacles, tac_pos from, tac_pos to) {
    static const tac_pos swaps[] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const int count = obstacles->leans ? 5 : 1;
    for (int i = 0; i < count; i++) {
        const tac_pos a = {from.x + swaps[i].x, from.y + swaps[i].y};
        for (int k = 0; k < count && ref_leans_to(grid, obstacles, from, to, a); k++) {
            const tac_pos b = {to.x + swaps[k].x, to.y + swaps[k].y};
            if (ref_leans_to(grid, obstacles, to, from, b) &&
                (!ref_trace(grid, obstacles, from, to, a, b, 0).cause ||
                 !ref_trace(grid, obstacles, from, to, a, b, 1).cause))
                return true;
        }
    }
    return false;
}

bool ref_has_clear_line(ref_grid grid, const ref_obstacles *obstacles, tac_pos from, tac_pos to) {
    const ref_copies copies = ref_nearest_copies(grid, from, to);
    for (int i = 0; i < copies.count; i++)
        if (ref_has_line_to_copy(grid, obstacles, from, copies.at[i])) return true;
    return false;
}

static bool is_within_radius(ref_grid grid, tac_eye eye, uint32_t flags, tac_pos at) {
    const uint64_t dx = (uint64_t)abs(at.x - eye.at.x), dy = (uint64_t)abs(at.y - eye.at.y);
    if (flags & TAC_VIEW_ROUND) return dx * dx + dy * dy <= (uint64_t)eye.sight * eye.sight;
    const tac_topology metric = flags & TAC_VIEW_MANHATTAN   ? TAC_SQUARE4
                                : flags & TAC_VIEW_CHEBYSHEV ? TAC_SQUARE8
                                                             : grid.topology;
    return (uint32_t)ref_distance(metric, eye.at, at) <= eye.sight;
}

static bool is_inward_neighbour(ref_grid grid, tac_pos eye, tac_pos wall, tac_pos at) {
    if (ref_is_hex(grid.topology))
        return ref_distance(grid.topology, wall, at) == 1 &&
               ref_distance(grid.topology, eye, at) < ref_distance(grid.topology, eye, wall);
    return !ref_same(at, wall) && (at.x == wall.x || abs(at.x - eye.x) < abs(wall.x - eye.x)) &&
           (at.y == wall.y || abs(at.y - eye.y) < abs(wall.y - eye.y));
}

static bool sees_copy(ref_grid grid, const ref_obstacles *obstacles, tac_eye eye, uint32_t flags,
                      tac_pos target) {
    if (!ref_inside(grid, eye.at) || !ref_inside(grid, target) ||
        !is_within_radius(grid, eye, flags, target))
        return false;
    if (ref_has_line_to_copy(grid, obstacles, eye.at, target)) return true;
    if (!(flags & TAC_VIEW_LIT_WALLS) || !ref_has(grid, obstacles->opaque, target)) return false;
    const ref_obstacles walls_alone = {.walls = obstacles->walls};
    for (int i = 0; i < 9; i++) {
        const tac_pos at = {target.x + i % 3 - 1, target.y + i / 3 - 1};
        if (ref_inside(grid, at) && is_inward_neighbour(grid, eye.at, target, at) &&
            (ref_same(at, eye.at) || (!ref_has(grid, obstacles->opaque, at) &&
                                      sees_copy(grid, obstacles, eye, flags, at))) &&
            !is_move_stopped(grid, &walls_alone, at, target))
            return true;
    }
    return false;
}

bool ref_in_view(ref_grid grid, const ref_obstacles *obstacles, tac_eye eye, uint32_t flags,
                 tac_pos target) {
    if (!ref_inside(grid, eye.at) || !ref_inside(grid, target)) return false;
    eye.at = ref_wrap(grid, eye.at);
    const ref_copies copies = ref_nearest_copies(grid, eye.at, target);
    for (int i = 0; i < copies.count; i++)
        if (sees_copy(grid, obstacles, eye, flags, copies.at[i])) return true;
    return false;
}

int32_t ref_view_distance(ref_grid grid, const ref_obstacles *obstacles, tac_eye eye,
                          uint32_t flags, tac_pos target) {
    if (!ref_in_view(grid, obstacles, eye, flags, target)) return TAC_UNREACHABLE;
    eye.sight = 0;
    while (!ref_in_view(grid, obstacles, eye, flags, target)) eye.sight++;
    return (int32_t)eye.sight;
}

/* Where a search is heading, and the least that the rest of the way can cost. */
#ifndef TAC_MOVE_AIM_H
#define TAC_MOVE_AIM_H

#include "move/costs.h"

/* Some tiles, by their least and greatest axial q, r and q + r. */
struct extent {
    int32_t least[3], most[3];
};

static inline struct extent tile_extent(tac_topology topology, tac_pos at) {
    const tac_pos axial = to_axial(topology, at);
    return (struct extent){{axial.x, axial.y, axial.x + axial.y},
                           {axial.x, axial.y, axial.x + axial.y}};
}

/* Of a box that is not empty. Each coordinate is monotone along both sides, so the corners tell. */
static inline struct extent box_extent(tac_topology topology, struct box box) {
    struct extent extent = tile_extent(topology, (tac_pos){box.x0, box.y0});
    for (int32_t corner = 1; corner < 4; corner++) {
        const struct extent tile =
            tile_extent(topology, (tac_pos){corner & 1 ? box.x1 - 1 : box.x0,
                                            corner & 2 ? box.y1 - 1 : box.y0});
        for (int32_t axis = 0; axis < 3; axis++) {
            extent.least[axis] = min32(extent.least[axis], tile.least[axis]);
            extent.most[axis] = max32(extent.most[axis], tile.most[axis]);
        }
    }
    return extent;
}

struct aim {
    tac_topology topology;
    struct extent goal;
    int32_t range;
    int32_t along, across; /* the least cost of a tile of distance, and of a sideways one with it */
    tac_pos period;        /* the grid's, unless the search stays off its seams */
};

/* An aim across ground whose steps have at least this price. Two straight steps can stand in for a
 * diagonal, and two diagonals for two straight steps. */
static inline struct aim aim_at(const tac_costs *costs, int32_t price, struct extent goal,
                                int32_t range) {
    const int32_t straight = costs->ground.straight,
                  diagonal = min32(costs->ground.diagonal, 2 * straight);
    return (struct aim){costs->grid.topology,
                        goal,
                        range,
                        price * min32(straight, diagonal),
                        price * max32(diagonal - straight, 0),
                        costs->grid.period};
}

ALWAYS_INLINE int32_t gap_on_axis(const struct extent *a, const struct extent *b, int32_t axis) {
    return max32(max32(a->least[axis] - b->most[axis], b->least[axis] - a->most[axis]), 0);
}

/* To the goal itself, and no copy of it. */
ALWAYS_INLINE int64_t direct_estimate(const struct aim *aim, const struct extent *from) {
    const int32_t dx = gap_on_axis(from, &aim->goal, 0), dy = gap_on_axis(from, &aim->goal, 1);
    if (aim->topology == TAC_SQUARE4) return (int64_t)aim->along * max32(dx + dy - aim->range, 0);
    if (is_hex(aim->topology))
        return (int64_t)aim->along *
               max32(max32(max32(dx, dy), gap_on_axis(from, &aim->goal, 2)) - aim->range, 0);
    return (int64_t)aim->along * max32(max32(dx, dy) - aim->range, 0) +
           (int64_t)aim->across * max32(min32(dx, dy) - aim->range, 0);
}

/* The copies of the grid that can be the nearest to a goal on it, by their moves. */
enum { NEAR_LAPS = 9 };

static inline bool find_lap(const struct aim *aim, int32_t number, tac_pos *by) {
    const tac_pos laps = {number % 3 - 1, number / 3 - 1};
    *by = (tac_pos){laps.x * aim->period.x, laps.y * aim->period.y};
    return (!laps.x || by->x) && (!laps.y || by->y);
}

int64_t tac__estimate_by_laps(const struct aim *aim, const struct extent *from);

/* Never too high, and never falls by more than a step costs. It is 0 on the goals. */
ALWAYS_INLINE int64_t estimate_from(const struct aim *aim, const struct extent *from) {
    if (!UNLIKELY(aim->period.x | aim->period.y)) return direct_estimate(aim, from);
    const struct extent own = *from; /* so that the caller's can stay in registers */
    return tac__estimate_by_laps(aim, &own);
}

ALWAYS_INLINE int64_t estimate_at(const struct aim *aim, tac_pos at) {
    const struct extent from = tile_extent(aim->topology, at);
    return estimate_from(aim, &from);
}

#endif

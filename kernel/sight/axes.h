/* The parts of the plane round an eye, and exact slopes within them.
 *
 * A sector is a quarter of the squares or a sixth of the hexes, and a wedge is half of one. The two
 * lines to a tile are those of slopes just below and just above its own. So a tile is seen if its
 * slope is in an open interval of unstopped slopes, or at an end of one. */
#ifndef TAC_SIGHT_AXES_H
#define TAC_SIGHT_AXES_H

#include "grid/topology.h"

/* Axial form with x along the lines that a topology shifts, and y across them. Hexes in columns
 * then look like hexes in rows. It is its own inverse on axial positions. */
static inline tac_pos lying(tac_topology topology, tac_pos axial) {
    return is_hex(topology) && !shifts_rows(topology) ? (tac_pos){axial.y, axial.x} : axial;
}

/* A sector has a line that changes by one at each step outward, and places along it. In lying form,
 * a tile's (line, place) is (y, x), (x, y) or, on hexes only, (x + y, y). */
enum axis { AXIS_Y, AXIS_X, AXIS_SUM };

struct spot {
    int32_t line, place;
};

static inline struct spot spot_of(tac_topology topology, enum axis axis, tac_pos tile) {
    const tac_pos at = lying(topology, to_axial(topology, tile));
    return axis == AXIS_Y   ? (struct spot){at.y, at.x}
           : axis == AXIS_X ? (struct spot){at.x, at.y}
                            : (struct spot){at.x + at.y, at.y};
}

/* The one way in which a hex sector's places run from the eye's. `way` is how its line changes. */
static inline int32_t hex_side(enum axis axis, int32_t way) {
    return axis == AXIS_SUM ? way : -way;
}

/* The tile at some depth and column of a wedge is on line way * depth, at place
 * lean * depth + side * column. */
struct wedge {
    enum axis axis;
    int32_t way, lean, side;
};

enum { SQUARE_WEDGES = 8, HEX_WEDGES = 12 };

static inline int32_t wedge_count(bool hexes) { return hexes ? HEX_WEDGES : SQUARE_WEDGES; }

ALWAYS_INLINE struct wedge nth_wedge(bool hexes, int32_t number) {
    const enum axis axis = (enum axis)(number / 4);
    const int32_t way = number & 2 ? 1 : -1, side = hexes ? hex_side(axis, way) : 1;
    return number & 1 ? (struct wedge){axis, way, hexes ? side : 0, -side}
                      : (struct wedge){axis, way, 0, side};
}

/* In lying form. */
ALWAYS_INLINE tac_pos wedge_offset(struct wedge wedge, int32_t depth, int32_t column) {
    const int32_t line = wedge.way * depth, place = wedge.lean * depth + wedge.side * column;
    return wedge.axis == AXIS_Y   ? (tac_pos){place, line}
           : wedge.axis == AXIS_X ? (tac_pos){line, place}
                                  : (tac_pos){line - place, place};
}

/* Where a line to a tile of a wedge is at some depth on its way. */
static inline int32_t column_of_line(int32_t out, int32_t across, int32_t halves_down,
                                     int32_t depth) {
    return (2 * across * depth + out - halves_down) / (2 * out);
}

/* Every slope is some n / 2d with d under 2^14, and is held to within 2^15 units. Different slopes
 * are then over 2^18 apart, and different places in a row over 2^32, so comparisons are exact. */
#define SLOPE_ONE (INT64_C(1) << SLOPE_BITS)
#define SLOPE_MARGIN (INT64_C(1) << 17)
#define PLACE_MARGIN (INT64_C(1) << 31)
enum { SLOPE_BITS = 48 };

/* The slopes strictly between two, in units of 1 / SLOPE_ONE. */
struct beam {
    int64_t low, high;
};

/* The slope of half a tile at some depth. At the eye it only has to be out of every sector. */
static inline int64_t half_tile(int32_t depth) {
#define HALF_1(d) (SLOPE_ONE / 2 / (d))
#define HALF_4(d) HALF_1(d), HALF_1((d) + 1), HALF_1((d) + 2), HALF_1((d) + 3)
#define HALF_16(d) HALF_4(d), HALF_4((d) + 4), HALF_4((d) + 8), HALF_4((d) + 12)
    static const int64_t near[] = {2 * SLOPE_ONE, HALF_16(1), HALF_16(17), HALF_16(33),
                                   HALF_16(49)};
    return depth < (int32_t)(sizeof near / sizeof *near) ? near[depth] : HALF_1(depth);
}

/* The slope of the lower border of a column. */
static inline int64_t border_slope(int32_t column, int32_t depth) {
    return (2 * (int64_t)column - 1) * half_tile(depth);
}

/* The first and last columns that a beam enters, given where its sides are in the row. */
static inline int32_t first_entered(int64_t low) {
    return (int32_t)((low + SLOPE_ONE / 2 + PLACE_MARGIN) >> SLOPE_BITS);
}
static inline int32_t last_entered(int64_t high) {
    return (int32_t)((high + SLOPE_ONE / 2 - PLACE_MARGIN) >> SLOPE_BITS);
}

#endif

/* Views over heights. A fan is the slopes from 0 to 1/2: a wedge of hexes, or half of one on
 * squares. Its lines form a tree, and each node has a horizon: the tile with the steepest slope
 * from the eye so far. Every fan round the eye is a lane of one vector. */
#ifndef TAC_SIGHT_HORIZON_H
#define TAC_SIGHT_HORIZON_H
#include "grid/context.h"
#include "sight/obstacles.h"
#include "sight/shadows.h"

/* Up to here, two slopes can be compared by their cross products in 16 bits. */
enum { HORIZON_RADIUS = 31 };

enum {
    HORIZON_COLUMNS = (HORIZON_RADIUS + 1) / 2 + 1,
    HORIZON_TILES = HORIZON_RADIUS * (HORIZON_COLUMNS + 2) / 2,
    HORIZON_NODES = 1281,
    HORIZON_SIDE = 4 * PATCH /* of the window that holds the heights about the eye */
};

static inline int32_t fan_count(bool hexes) { return hexes ? HEX_WEDGES : 2 * SQUARE_WEDGES; }

/* On squares, each even fan lies above the eye and the next is its mirror image. */
ALWAYS_INLINE struct wedge nth_fan(bool hexes, int32_t number) {
    if (hexes) return nth_wedge(true, number);
    const enum axis axis = (enum axis)(number / SQUARE_WEDGES);
    const int32_t down = number & 1 ? 1 : -1, right = number & 2 ? 1 : -1,
                  way = axis == AXIS_Y ? down : right, side = axis == AXIS_Y ? right : down;
    return number & 4 ? (struct wedge){axis, way, side, -side} : (struct wedge){axis, way, 0, side};
}

struct horizon_tile {
    uint8_t depth, column;
};

struct horizon_node {
    uint16_t parent, tile, depth;
};

struct horizon_target {
    uint16_t tile, lines[2]; /* the last node of each line to it */
    struct horizon_tile at;
};

struct horizon_counts {
    int32_t tiles, nodes, targets;
};

/* Each list is in the order in which a growing radius comes to need it. Node 0 is the eye. */
struct horizon_tree {
    /* By column: its bit, counted the way that each fan runs, for squares and for hexes. */
    _Alignas(32) uint16_t column_bits[2][PATCH][PATCH];
    uint16_t depths[HORIZON_RADIUS + 1][PATCH]; /* each in every lane */
    uint8_t widths[HORIZON_RADIUS + 1]
                  [HORIZON_RADIUS + 1]; /* of the outline, by radius and depth */
    struct horizon_counts within[HORIZON_RADIUS + 1];
    struct horizon_tile tiles[HORIZON_TILES];
    struct horizon_node nodes[HORIZON_NODES];
    struct horizon_target targets[HORIZON_TILES];
};

/* How far a tile's top, or a target on it, is above the eye. */
struct horizon_lanes {
    uint16_t top[PATCH], target[PATCH];
};

struct horizon_slope {
    uint16_t rise[PATCH], run[PATCH];
};

struct horizon_memory {
    union {
        uint16_t hexes[HORIZON_SIDE][HORIZON_SIDE];
        int32_t squares[HORIZON_SIDE / 2]
                       [HORIZON_SIDE]; /* each row above the eye with that below */
    } window;
    uint16_t seen[HORIZON_RADIUS + 1][PATCH];          /* by depth: each fan's targets */
    uint64_t rows[AXIS_SUM + 1][HORIZON_SIDE + PATCH]; /* the same, by lines of each axis */
    struct horizon_lanes tiles[HORIZON_TILES];
    struct horizon_slope nodes[]; /* as many as the radius needs */
};

struct horizon {
    const struct horizon_tree *tree;
    const struct obstacles *obstacles;
    tac_pos eye;
    int32_t radius;
    struct horizon_memory *memory;
};

/* The radius to which the kernel must look. If the outline holds the whole grid, it is replaced. */
int32_t tac__horizon_radius(const tac_grid *grid, tac_pos eye, int32_t radius,
                            enum outline *outline);

/* After this, a view over heights with that outline and radius cannot fail. */
tac_status tac__reserve_horizon(tac_context *context, enum outline outline, int32_t radius);

/* Adds a view, for KERNEL_HORIZON and a radius up to HORIZON_RADIUS. */
tac_status tac__view_over_heights(tac_context *context, const struct obstacles *obstacles,
                                  enum outline outline, tac_pos eye, int32_t radius,
                                  tac_set *visible);

/* Adds to the bits of `visible`. */
DECLARE_TIERED(void, scan_horizon, (const struct horizon *horizon, tac_set *visible));

#endif

/* Views over heights. The lines of a wedge form a tree, and each node has a horizon: the tile with
 * the steepest slope from the eye so far. Every wedge round the eye is a lane of one vector. */
#ifndef TAC_SIGHT_HORIZON_H
#define TAC_SIGHT_HORIZON_H
#include "grid/context.h"
#include "sight/obstacles.h"
#include "sight/shadows.h"

/* Up to here, two slopes can be compared by their cross products in 16 bits. */
enum { HORIZON_RADIUS = 31 };

enum {
    HORIZON_TILES = (HORIZON_RADIUS + 1) * (HORIZON_RADIUS + 2) / 2,
    HORIZON_NODES = 2503,
    HORIZON_SIDE = 4 * PATCH /* of the window that holds the heights about the eye */
};

struct horizon_tile {
    uint8_t depth, column;
};

struct horizon_node {
    uint16_t parent, tile;
};

struct horizon_target {
    uint16_t tile, lines[2]; /* the last node of each line to it */
};

struct horizon_counts {
    int32_t tiles, nodes, targets;
};

/* Each list is in the order in which a growing radius comes to need it. Node 0 is the eye. */
struct horizon_tree {
    /* By a column's place in a strip: its bit, counted in each lane the way that its wedge runs. */
    _Alignas(32) uint16_t column_bits[PATCH][PATCH];
    struct horizon_counts within[HORIZON_RADIUS + 1];
    struct horizon_tile tiles[HORIZON_TILES];
    struct horizon_node nodes[HORIZON_NODES];
    struct horizon_target targets[HORIZON_TILES];
};

/* How far a tile's top, or a target on it, is above the eye, and its depth. */
struct horizon_lanes {
    uint16_t top[PATCH], target[PATCH], depth[PATCH];
};

struct horizon_slope {
    uint16_t rise[PATCH], run[PATCH];
};

struct horizon {
    const struct horizon_tree *tree;
    const struct obstacles *obstacles;
    tac_pos eye;
    int32_t radius;
    uint16_t *window;
    struct horizon_lanes *tiles;
    struct horizon_slope *nodes;
    uint16_t (*seen)[2][PATCH]; /* by depth and strip of columns: each wedge's targets */
    uint64_t *rows;             /* HORIZON_SIDE lines of one axis */
};

/* The radius to which the kernel must look. If the outline holds the whole grid, it is replaced. */
int32_t tac__horizon_radius(const tac_grid *grid, tac_pos eye, int32_t radius,
                            enum outline *outline);

/* Adds a view, for KERNEL_HORIZON and a radius up to HORIZON_RADIUS. */
tac_status tac__view_over_heights(tac_context *context, const struct obstacles *obstacles,
                                  enum outline outline, tac_pos eye, int32_t radius,
                                  tac_set *visible);

/* Adds to the bits of `visible`. */
DECLARE_TIERED(void, scan_horizon, (const struct horizon *horizon, tac_set *visible));

#endif

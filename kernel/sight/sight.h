/* The inside of sight: its rules, and the lines that every eye shares. */
#ifndef TAC_SIGHT_SIGHT_H
#define TAC_SIGHT_SIGHT_H

#include "grid/context.h"
#include "grid/terrain.h"
#include <tacgrid/sight.h>

/* Lines from an eye, for one wedge of the plane. Each lane is a mirrored or turned copy of it. */
struct line_node {
    uint16_t parent, tile; /* node 0 is the eye */
};
struct line_ends {
    uint16_t up, down; /* the nodes just before a target */
};
enum { LOSS_HALF = 0x8000, LOSS_ALL = 0x7FFF };

struct look {
    const uint8_t *eye;     /* its kind, within the terrain */
    const uint16_t *losses; /* by kind */
    const int32_t *offsets; /* `lanes` for each tile of the wedge */
    const struct line_node *nodes;
    const struct line_ends *targets;
    int32_t lanes, tile_count, node_count, target_count;
    uint32_t sight;               /* at most LOSS_ALL */
    uint16_t *tile_losses, *left; /* scratch: a line of 16 for each tile, and for each node */
    uint16_t *seen;               /* out: for each target, a bit per lane */
};

DECLARE_TIERED(void, look_around, (const struct look *look));

/* The pair of lines to a target is the same under every turn and mirror of the grid, so one wedge
 * of lines serves all 8 or 12 wedges, one to a lane. Within it, lines that start alike share their
 * start as a tree. Tiles, nodes and targets are all in order of the distance that first needs them,
 * so an eye of any radius reads a prefix of each. */
enum {
    SHARED_RADIUS = TERRAIN_MARGIN - 1,
    MOST_LANES = 12,
    WEDGE_TILES = SHARED_RADIUS * (SHARED_RADIUS + 3) / 2,
    WEDGE_NODES = 2503 /* what the tree of a square wedge comes to; a hex wedge is part of it */
};

struct wedge_offset {
    int8_t dx, dy;
};

struct wedge {
    int32_t lanes;
    int32_t tiles_within[SHARED_RADIUS + 1], nodes_within[SHARED_RADIUS + 1];
    struct line_node nodes[WEDGE_NODES];
    struct line_ends targets[WEDGE_TILES];
    /* For an eye that is plain or shifted: */
    int32_t offsets[2][WEDGE_TILES * MOST_LANES];       /* `lanes` to a tile, into the terrain */
    struct wedge_offset places[2][WEDGE_TILES * PATCH]; /* 16 to a tile */
};

struct tac_sight {
    tac_grid grid;
    uint32_t kind_count, max_distance;
    uint32_t least_amount; /* of the kinds that subtract; UINT32_MAX if none does */
    bool halves;
    tac_sight_rule rules[TAC_MAX_KINDS];
    uint16_t losses[NO_KIND + 1];
    struct wedge wedge;
};

void tac__build_wedge(struct wedge *wedge, const tac_grid *grid);

#endif

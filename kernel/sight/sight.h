/* The inside of sight: its rules, and the lines that every eye shares. */
#ifndef TAC_SIGHT_SIGHT_H
#define TAC_SIGHT_SIGHT_H

#include "sight/glance.h"
#include "sight/view.h"
#include <tacgrid/sight.h>

/* The pair of lines to a target is the same under every turn and mirror of the grid, so one wedge
 * of lines serves all 8 or 12 wedges, one to a lane. Within it, lines that start alike share their
 * start as a tree. Tiles, nodes and targets are all in order of the distance that first needs them,
 * so an eye of any radius reads a prefix of each. */
enum {
    SHARED_RADIUS = TERRAIN_MARGIN - 1,
    WEDGE_TILES = SHARED_RADIUS * (SHARED_RADIUS + 3) / 2,
    WEDGE_NODES = 2503 /* what the tree of a square wedge comes to; a hex wedge is part of it */
};

/* On hexes a wedge is half of a sixth, and one more tile where a line rounds over its side. */
static inline int32_t widest_in_wedge(bool hexes, int32_t depth) {
    return hexes ? (depth + 1) / 2 : depth;
}

struct line_node {
    uint16_t parent, tile; /* node 0 is the eye */
};
struct line_ends {
    uint16_t up, down; /* the nodes just before a target */
};

struct near_offset {
    int8_t dx, dy;
};

struct shared_lines {
    int32_t lanes;
    int32_t tiles_within[SHARED_RADIUS + 1], nodes_within[SHARED_RADIUS + 1];
    struct line_node nodes[WEDGE_NODES];
    struct line_ends targets[WEDGE_TILES];
    /* For an eye that is plain or shifted: */
    int32_t offsets[2][WEDGE_TILES * HEX_WEDGES];      /* `lanes` to a tile, into the terrain */
    struct near_offset places[2][WEDGE_TILES * PATCH]; /* 16 to a tile */
};

void tac__share_lines(struct shared_lines *lines, const tac_grid *grid);

enum { LOSS_HALF = 0x8000, LOSS_ALL = 0x7FFF };

struct tac_sight {
    tac_grid grid;
    uint32_t kind_count, max_distance;
    uint32_t least_amount; /* of the kinds that subtract; UINT32_MAX if none does */
    bool halves, has_bonus;
    /* Up to this much sight, each kind that does not subtract the least amount ends it. */
    int64_t even_sight;
    struct kind_list dimming, ending; /* those kinds, and the ones that end any sight */
    tac_sight_rule rules[TAC_MAX_KINDS];
    uint16_t losses[NO_KIND + 1];
    struct shared_lines lines;
    struct glance glance;
};

/* One eye on the grid. */
struct look {
    const tac_sight *sight;
    const tac_terrain *terrain;
    tac_pos eye;
    int32_t radius;
    int64_t full;    /* its sight, with the bonus */
    need_bits needs; /* of the grid, within the radius */
};

/* Past this depth a far look reads the terrain for each line, and so keeps its memory small. */
enum { KEPT_DEPTH = 8 * PATCH };

/* The arrays of a look, in vectors. */
struct look_memory {
    uint16_t *losses; /* for each tile */
    uint16_t *left;   /* near: for each node; far: for each depth of the present line */
    uint16_t *seen;   /* far: for each tile, what is left on any line to it */
};

static inline struct look_memory carve_look(struct carver *carver, const struct shared_lines *lines,
                                            int32_t radius) {
    const size_t vector = PATCH * sizeof(uint16_t);
    struct look_memory memory = {0};
    if (radius <= SHARED_RADIUS) {
        memory.losses = carve(carver, (size_t)lines->tiles_within[radius - 1], vector);
        memory.left = carve(carver, (size_t)lines->nodes_within[radius], vector);
        return memory;
    }
    const size_t kept = (size_t)min32(radius, KEPT_DEPTH), tiles = kept * (kept + 1);
    memory.losses = carve(carver, tiles, vector);
    memory.left = carve(carver, (size_t)radius + 1, vector);
    memory.seen = carve(carver, tiles, vector);
    return memory;
}

/* These add to the bits of `visible`, for a sight of at most LOSS_ALL: up to SHARED_RADIUS, and
 * past it. */
DECLARE_TIERED(void, look_near,
               (const struct look *look, const struct look_memory *memory, tac_set *visible));
DECLARE_TIERED(void, look_far,
               (const struct look *look, const struct look_memory *memory, tac_set *visible));

#endif

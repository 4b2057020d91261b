/* The inside of walls, the plan of what stops a line, and the rule for one line. */
#ifndef TAC_SIGHT_OBSTACLES_H
#define TAC_SIGHT_OBSTACLES_H

#include "grid/heights.h"
#include "grid/set.h"
#include "sight/axes.h"
#include <tacgrid/obstacles.h>

/* A tile keeps the borders that its lying steps (1, 0), (0, 1) and, on hexes, (-1, 1) cross. */
enum { BORDER_ALONG, BORDER_ACROSS, BORDER_SLANTED, BORDERS };

static inline int32_t borders_per_tile(tac_topology topology) {
    return is_hex(topology) ? BORDERS : BORDER_SLANTED;
}

struct border {
    int32_t which;
    tac_pos keeper;
};

/* From one tile to another that shares a side with it, and lies `by` away in lying form. */
static inline struct border border_crossed(tac_pos a, tac_pos b, tac_pos by) {
    return (struct border){!by.y   ? BORDER_ALONG
                           : !by.x ? BORDER_ACROSS
                                   : BORDER_SLANTED,
                           (by.y ? by.y : by.x) > 0 ? a : b};
}

static inline struct border border_between(tac_topology topology, tac_pos a, tac_pos b) {
    return border_crossed(a, b, lying(topology, axial_difference(topology, a, b)));
}

struct tac_walls {
    tac_grid grid;
    struct bitmap bits[BORDERS];
};

/* Any of them may be absent. Only squares are sealed, and only by opaque tiles. */
struct obstacles {
    const tac_set *opaque;
    const tac_walls *walls;
    bool sealed, leans;
    bool by_level; /* the level rule, and not the slope rule */
    bool backward; /* a line is asked for from its target to its eye */
    uint8_t eye_height, target_height;
    const tac_heights *heights, *tops; /* both or neither */
};

static inline bool stops_lines(const struct obstacles *obstacles) {
    return obstacles->opaque || obstacles->walls || obstacles->heights;
}

static inline need_bits obstacle_needs(const struct obstacles *obstacles) {
    return need_if(obstacles->opaque != NULL, NEEDS_OPAQUE) |
           need_if(obstacles->walls != NULL, NEEDS_WALLS) |
           need_if(obstacles->sealed, NEEDS_SEALED) |
           need_if(obstacles->heights != NULL, NEEDS_HILLS) |
           need_if(obstacles->leans, NEEDS_LEANING);
}

/* No line reads a tile further than this outside the box of its ends, even if they lean. */
enum { LINE_STRAY = 2 };

/* Of obstacles that stop lines. */
static inline const tac_grid *grid_of_obstacles(const struct obstacles *obstacles) {
    return obstacles->opaque  ? &obstacles->opaque->grid
           : obstacles->walls ? &obstacles->walls->grid
                              : &obstacles->heights->grid;
}

static inline bool is_on_map(const struct obstacles *obstacles, tac_pos at) {
    return names_tile(grid_of_obstacles(obstacles), &at);
}

static inline bool is_opaque(const struct obstacles *obstacles, tac_pos at) {
    return obstacles->opaque && set_has(obstacles->opaque, at);
}

/* They must lie on the grid, if one is given. */
tac_status tac__read_obstacles(const tac_obstacles *given, const tac_grid *grid,
                               struct obstacles *obstacles);

/* These take positions in the endless map. A move is to one of the six or eight tiles around. */
bool tac__stops_move(const struct obstacles *obstacles, tac_pos from, tac_pos to);
bool tac__has_clear_line(const struct obstacles *obstacles, tac_pos from, tac_pos to);

/* Whether a wall or an opaque tile stands between a tile and the position beyond one of its sides.
 */
bool tac__is_screened(const struct obstacles *obstacles, tac_pos at, tac_pos beyond);

#endif

/* Distances, steps, rings, lines and hex coordinates, on a plane without edges. */
#ifndef TACGRID_GEOMETRY_H
#define TACGRID_GEOMETRY_H

#include "base.h"

TAC_BEGIN_DECLS

/* The functions here take coordinates up to this far from zero, and return TAC_ERR_LIMIT past it.
 * An unknown topology is TAC_ERR_UNKNOWN_OPTION. */
#define TAC_MAX_COORDINATE (1 << 28)

typedef int32_t tac_topology;
enum {
    TAC_SQUARE4 = 0,    /* four neighbours, Manhattan distance */
    TAC_SQUARE8 = 1,    /* eight neighbours, Chebyshev distance */
    TAC_HEX_ODD_Q = 2,  /* odd columns sit half a hex lower */
    TAC_HEX_EVEN_Q = 3, /* even columns sit half a hex lower */
    TAC_HEX_ODD_R = 4,  /* odd rows sit half a hex to the right */
    TAC_HEX_EVEN_R = 5  /* even rows sit half a hex to the right */
};

/* Clockwise from up, as in Screeps. Hexes in columns lack east and west; hexes in rows lack north
 * and south. Arrays hold one direction per byte. */
typedef int32_t tac_direction;
enum {
    TAC_NO_DIRECTION = 0,
    TAC_NORTH = 1,
    TAC_NORTH_EAST = 2,
    TAC_EAST = 3,
    TAC_SOUTH_EAST = 4,
    TAC_SOUTH = 5,
    TAC_SOUTH_WEST = 6,
    TAC_WEST = 7,
    TAC_NORTH_WEST = 8,
    TAC_BY_LINK = 15 /* in a field or a condensed path: a jump, which is no direction */
};

/* Where a line passes exactly between two tiles, which way it goes. */
enum { TAC_LINE_HALVES_UP = 0, TAC_LINE_HALVES_DOWN = 1 };

typedef struct tac_axial {
    int32_t q, r;
} tac_axial;

/* x = q, z = r, and the three add up to zero. */
typedef struct tac_cube {
    int32_t x, y, z;
} tac_cube;

/* The distance between two tiles in the topology's metric. O(1). */
TAC_API int32_t tac_distance(tac_topology topology, tac_pos from, tac_pos to);

/* The neighbour in one direction. TAC_ERR_DIRECTION if the topology lacks it. O(1). */
TAC_API tac_status tac_step(tac_topology topology, tac_pos from, tac_direction direction,
                            tac_pos *to);

/* The direction of a step, or TAC_ERR_NOT_ADJACENT. O(1). */
TAC_API tac_direction tac_step_direction(tac_topology topology, tac_pos from, tac_pos to);

/* Lists the four, six or eight neighbours, clockwise from up. O(1). */
TAC_API tac_status tac_neighbours(tac_topology topology, tac_pos at, tac_pos *tiles,
                                  uint32_t capacity, uint32_t *count);

/* Lists the tiles at exactly `radius` (up to TAC_MAX_COORDINATE), clockwise from the one that lies
 * in the topology's first direction. O(radius). */
TAC_API tac_status tac_ring(tac_topology topology, tac_pos centre, uint32_t radius, tac_pos *tiles,
                            uint32_t capacity, uint32_t *count);

/* Lists the line between two tiles, both included. `halves` is a TAC_LINE constant. On squares a
 * line takes diagonal steps. O(distance). */
TAC_API tac_status tac_line(tac_topology topology, tac_pos from, tac_pos to, int32_t halves,
                            tac_pos *tiles, uint32_t capacity, uint32_t *count);

/* Offset to axial. This and the next three return TAC_ERR_UNSUPPORTED for squares. O(1). */
TAC_API tac_status tac_hex_to_axial(tac_topology topology, tac_pos at, tac_axial *axial);

/* Axial to offset. O(1). */
TAC_API tac_status tac_hex_from_axial(tac_topology topology, tac_axial axial, tac_pos *at);

/* Offset to cube. O(1). */
TAC_API tac_status tac_hex_to_cube(tac_topology topology, tac_pos at, tac_cube *cube);

/* Cube to offset. TAC_ERR_ARGUMENT unless the coordinates add up to zero. O(1). */
TAC_API tac_status tac_hex_from_cube(tac_topology topology, tac_cube cube, tac_pos *at);

TAC_END_DECLS

#endif

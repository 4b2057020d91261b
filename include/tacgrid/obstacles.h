/* Obstacles: what stops a line, for views and for lines of fire. */
#ifndef TACGRID_OBSTACLES_H
#define TACGRID_OBSTACLES_H

#include "set.h"

TAC_BEGIN_DECLS

/* Borders between two tiles that stop a line, either way. They are apart from a cost map's edges,
 * since a window stops feet and not sight, and a curtain the reverse. */
typedef struct tac_walls tac_walls;

/* Creates walls with none standing. O(tiles). */
TAC_API tac_status tac_walls_create(const tac_grid *grid, tac_walls **walls);

/* Frees the walls. O(1). */
TAC_API void tac_walls_destroy(tac_walls *walls);

/* Puts a wall on one side of a tile, or removes it if `stands` is 0. TAC_ERR_OUTSIDE if either tile
 * is off the grid; TAC_ERR_DIRECTION for a diagonal on squares, or one that hexes lack. O(1). */
TAC_API tac_status tac_walls_set(tac_walls *walls, tac_pos at, tac_direction side, uint32_t stands);

/* 1 if a wall stands on that side of any position, else 0. TAC_ERR_DIRECTION. O(1). */
TAC_API int32_t tac_walls_get(const tac_walls *walls, tac_pos at, tac_direction side);

/* Sets one side of every tile, as tac_walls_set does, but passes over the grid's rim. O(tiles). */
TAC_API tac_status tac_walls_import(tac_walls *walls, tac_direction side, const uint8_t *cells,
                                    uint64_t size, const tac_strides *strides);

enum {
    /* No line passes between two opaque squares that touch at a corner. Hexes have no such gap. */
    TAC_OBSTACLES_SEALED = 1 << 0
};

/* A call that takes obstacles with neither `opaque` nor `walls` returns TAC_ERR_NULL. */
typedef struct tac_obstacles {
    uint32_t size;
    uint32_t flags;         /* TAC_OBSTACLES bits */
    const tac_set *opaque;  /* optional: a line may end on these tiles, but not pass them */
    const tac_walls *walls; /* optional */
} tac_obstacles;

TAC_END_DECLS

#endif

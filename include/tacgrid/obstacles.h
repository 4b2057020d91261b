/* Obstacles: what stops a line, for views and for lines of fire. */
#ifndef TACGRID_OBSTACLES_H
#define TACGRID_OBSTACLES_H

#include "heights.h"
#include "set.h"

TAC_BEGIN_DECLS

/* Borders between two tiles that stop a line, either way. They are apart from a cost map's edges,
 * since a window stops feet and not sight, and a curtain the reverse. */
typedef struct tac_walls tac_walls;

/* Creates walls with none standing. O(tiles). */
TAC_API tac_status tac_walls_create(const tac_grid *grid, tac_walls **walls);

/* Frees the walls. O(1). */
TAC_API void tac_walls_destroy(tac_walls *walls);

/* Makes the walls equal to `other`. O(tiles / 64), and never allocates. */
TAC_API tac_status tac_walls_copy(tac_walls *walls, const tac_walls *other);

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
    TAC_OBSTACLES_SEALED = 1 << 0,
    /* Heights stop a line by the level rule: at a top that is above the eye and no lower than the
     * target. By default they stop it at a top that rises above the straight line between them. */
    TAC_OBSTACLES_LEVEL_RULE = 1 << 8,
    /* Either end may step out sideways from behind a wall or an opaque tile that screens it from
     * the other. TAC_ERR_UNSUPPORTED on hexes. */
    TAC_OBSTACLES_LEAN = 1 << 9
};

/* A call that takes obstacles returns TAC_ERR_NULL if they have none of `opaque`, `walls` and
 * `heights`, or lack `heights` and have an option for them. */
typedef struct tac_obstacles {
    uint32_t size;
    uint32_t flags;             /* TAC_OBSTACLES bits */
    const tac_set *opaque;      /* optional: a line may end on these tiles, but not pass them */
    const tac_walls *walls;     /* optional */
    const tac_heights *heights; /* optional: of the ground, which then stops lines */
    const tac_heights *tops;    /* optional: heights, from 0 too, that a line must clear instead */
    /* How far above the ground a line begins and ends. TAC_ERR_ARGUMENT over TAC_MAX_HEIGHT. */
    uint32_t eye_height, target_height;
} tac_obstacles;

/* What stops a line. Later releases may add causes. */
enum {
    TAC_TRACE_CLEAR = 0,  /* nothing */
    TAC_TRACE_OPAQUE = 1, /* the tile `at` is opaque */
    TAC_TRACE_HEIGHT = 2, /* its top is too high */
    TAC_TRACE_WALL = 3,   /* walls stop the move from `before` to `at` */
    TAC_TRACE_SEALED = 4, /* a sealed corner stops that move */
    TAC_TRACE_OUTSIDE = 5 /* `at` is off the grid */
};

typedef struct tac_trace {
    /* The line's ends, which are those given unless it leans. Across a seam, they may lie outside
     * the grid, where the line does not break. */
    tac_pos from, to;
    int32_t halves; /* a TAC_LINE constant: with the ends, tac_line lists its tiles */
    int32_t cause;  /* a TAC_TRACE constant */
    /* The last tile that it passes, and the next; both its last if it is clear. Unlike the ends,
     * they wrap onto the grid. */
    tac_pos before, at;
} tac_trace;

/* 1 if a view or a line of fire has a clear line between any two positions, else 0. `trace` gets a
 * clear line, or else the one that gets nearest its end and the first thing that stops it. It leans
 * only where that does better. O(distance). */
TAC_API int32_t tac_obstacles_trace(const tac_obstacles *obstacles, tac_pos from, tac_pos to,
                                    tac_trace *trace);

TAC_END_DECLS

#endif

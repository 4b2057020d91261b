/* Obstacles on an unrolled grid, for KERNEL_UNROLLED. */
#ifndef TAC_SIGHT_UNROLLED_OBSTACLES_H
#define TAC_SIGHT_UNROLLED_OBSTACLES_H
#include "grid/unrolled.h"
#include "sight/obstacles.h"

/* They take the unrolled sets before this one. */
enum { SET_PAST_OBSTACLES = 1 + BORDERS };

/* It points into itself. */
struct unrolled_obstacles {
    struct obstacles obstacles;
    tac_walls walls;
};

tac_status tac__unroll_obstacles(tac_context *context, const struct unrolled *flat,
                                 const struct obstacles *obstacles,
                                 struct unrolled_obstacles *copy);

#endif

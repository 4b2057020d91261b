/* The inside of terrain. */
#ifndef TAC_GRID_TERRAIN_H
#define TAC_GRID_TERRAIN_H

#include "grid/bitmap.h"
#include <tacgrid/terrain.h>

/* A margin of NO_KIND lets sight read around an eye without a check. */
enum { TERRAIN_MARGIN = 32, NO_KIND = 255, KIND_DIGITS = 8 };

/* Part of an object that takes every edit of a terrain. */
struct follower {
    tac_terrain *terrain; /* null once that is destroyed */
    struct follower *next;
    void (*take_tile)(struct follower *follower, tac_pos at);
    void (*take_all)(struct follower *follower);
};

struct tac_terrain {
    tac_grid grid;
    uint32_t kind_count;
    uint8_t *kinds; /* at tile (0, 0) */
    ptrdiff_t stride;
    struct follower *followers;
    /* Optional, for an owner in whose game a step may tire as another kind than the one entered. */
    uint8_t (*kind_of_step)(const void *owner, tac_pos from, tac_pos to);
    const void *owner;
    int32_t digit_count;
    struct bitmap digits[KIND_DIGITS]; /* the kinds in binary; off the grid they mean nothing */
};

static inline ptrdiff_t terrain_stride(const tac_grid *grid) {
    return (ptrdiff_t)grid->width + (ptrdiff_t)2 * TERRAIN_MARGIN;
}
static inline uint8_t *kind_at(const tac_terrain *terrain, tac_pos at) {
    return terrain->kinds + at.y * terrain->stride + at.x;
}

#endif

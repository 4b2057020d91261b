/* The inside of a cost map: the same costs as bytes, as bit planes and as blocks. */
#ifndef TAC_MOVE_COSTS_H
#define TAC_MOVE_COSTS_H

#include "grid/terrain.h"
#include "move/ground.h"

enum { PLANES = 8, NO_PLANE = 255, PATCH_RADIUS = 7, QUAD_RADIUS = 15 };

/* In a block: blocked terrain, and a tile that only a query's `blocked` set closes. */
enum { LANE_WALL = 0xFFFF, LANE_MASKED = 0xFFFE };

/* The 16 x 16 costs of a block twice over, so that a sweep in any direction reads whole lines. */
struct cost_block {
    uint16_t row[PATCH][PATCH], column[PATCH][PATCH];
};

/* The bit planes as reach uses them. A level is one `unit` of budget, and entering a tile of rung i
 * takes weight[i] * straight levels, or * diagonal. */
struct ladder {
    uint32_t unit;
    uint32_t exact_below; /* a smaller budget meets no cost that lacks a plane */
    uint32_t patch_below; /* a smaller budget stays within one patch as well */
    uint32_t quad_below;  /* or within 2 x 2 patches, and the planes in `by_weight` */
    int32_t straight, diagonal;
    int32_t rungs, weight[PLANES]; /* ascending */
    struct bitmap plane[PLANES];
    struct bitmap by_weight[PATCH_RADIUS]; /* weights 1 to 7; an empty plane where there is none */
    int32_t heaviest_in_patch;
};

struct tac_costs {
    tac_grid grid;
    struct ladder ladder;
    struct ground ground;
    int32_t cheapest, dearest; /* of the steps that are allowed, before factors */
    uint64_t version;          /* rises with every change */

    uint8_t *cells;            /* ground.cells, writable */
    struct cost_block *blocks; /* walls in the margin; null with pairs */
    struct bitmap planes[PLANES], open, empty;
    uint8_t plane_of_cost[256];
    uint32_t tiles_of_cost[256];
    uint32_t edits; /* since the planes were last dealt out */

    bool from_terrain;
    struct follower follower;
    uint8_t cell_of_kind[256];
    size_t pairs_size, size;
};

static inline int32_t dearest_step(const tac_costs *costs) {
    return costs->dearest * max32(costs->ground.straight, costs->ground.diagonal);
}
static inline bool has_free_steps(const tac_costs *costs) { return costs->cheapest == 0; }

/* Blocks lie by rows inside a margin of one, and each row's margin serves the next row too. */
static inline ptrdiff_t block_pitch(const tac_grid *grid) { return patches_for(grid->width) + 1; }
static inline size_t blocks_with_margin(const tac_grid *grid) {
    return (size_t)(block_pitch(grid) * (patches_for(grid->height) + 2) + 2);
}
static inline ptrdiff_t block_index(const tac_grid *grid, int32_t x, int32_t y) {
    return (y + 1) * block_pitch(grid) + x + 1;
}

/* Changes one cell and all that derives from it. */
void tac__costs_put(tac_costs *costs, tac_pos at, uint8_t cell);

/* Derives everything from the cells. */
void tac__costs_rebuild(tac_costs *costs);

#endif

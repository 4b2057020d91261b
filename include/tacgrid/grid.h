/* Grids: a size, a topology, and the allocator of everything made from them. */
#ifndef TACGRID_GRID_H
#define TACGRID_GRID_H

#include "geometry.h"

TAC_BEGIN_DECLS

#define TAC_MAX_SIDE 8192

/* Immutable. Objects keep their own copy of the grid that they were made from, and two grids of
 * the same size, topology and wrapping count as the same grid. */
typedef struct tac_grid tac_grid;

enum {
    /* The topology describes coordinates whose (0, 0) is tile (width / 2, height / 2). The grid
     * stores the layout that keeps those hexes in place; convert with tac_grid_from_centred. */
    TAC_GRID_CENTRED = 1 << 0,
    /* The map repeats without end along that axis: a cylinder, or with both a torus. Any coordinate
     * there names a tile, in every call, and every answer lies within the grid. Distances and lines
     * go to a tile's nearest copy. */
    TAC_GRID_WRAPS_X = 1 << 1,
    TAC_GRID_WRAPS_Y = 1 << 2
};

typedef struct tac_grid_options {
    uint32_t size;
    uint32_t flags;                 /* TAC_GRID bits */
    const tac_allocator *allocator; /* optional; the default is malloc */
} tac_grid_options;

/* Creates a grid; `options` is optional. A side under 1 is TAC_ERR_ARGUMENT, and one over
 * TAC_MAX_SIDE is TAC_ERR_LIMIT. A side that wraps is TAC_ERR_WRAP under 4, or if it is odd and
 * hexes alternate along it: x in the q layouts, y in the r layouts. O(1). */
TAC_API tac_status tac_grid_create(int32_t width, int32_t height, tac_topology topology,
                                   const tac_grid_options *options, tac_grid **grid);

/* Frees the grid. Objects made from it stay valid. O(1). */
TAC_API void tac_grid_destroy(tac_grid *grid);

/* The number of columns. O(1). */
TAC_API int32_t tac_grid_width(const tac_grid *grid);

/* The number of rows. O(1). */
TAC_API int32_t tac_grid_height(const tac_grid *grid);

/* The stored topology. O(1). */
TAC_API tac_topology tac_grid_topology(const tac_grid *grid);

/* The TAC_GRID_WRAPS bits that it was created with. O(1). */
TAC_API int32_t tac_grid_wraps(const tac_grid *grid);

/* 1 if any position names a tile of the grid, else 0. O(1). */
TAC_API int32_t tac_grid_contains(const tac_grid *grid, tac_pos at);

/* The tile that any position names, which differs only where the grid wraps. TAC_ERR_OUTSIDE if it
 * names none. O(1). */
TAC_API tac_status tac_grid_tile(const tac_grid *grid, tac_pos at, tac_pos *tile);

/* The copy of `to` that is nearest `from`, which may lie outside the grid; where nothing wraps,
 * `to` itself. Of equally near copies it is the one with no seam between. Give it to tac_distance,
 * tac_line or tac_step_direction, or draw a path through each tile's copy nearest the last.
 * TAC_ERR_LIMIT if either is past TAC_MAX_COORDINATE. O(1). */
TAC_API tac_status tac_grid_nearest_copy(const tac_grid *grid, tac_pos from, tac_pos to,
                                         tac_pos *copy);

/* From coordinates centred on the map to the grid's. TAC_ERR_LIMIT past TAC_MAX_COORDINATE. O(1).
 */
TAC_API tac_status tac_grid_from_centred(const tac_grid *grid, tac_pos centred, tac_pos *at);

/* The inverse of tac_grid_from_centred. O(1). */
TAC_API tac_status tac_grid_to_centred(const tac_grid *grid, tac_pos at, tac_pos *centred);

/* Lists the map's edge, its outer rows and columns, clockwise from (0, 0). A seam is no edge, so a
 * cylinder has two sides and a torus none. O(width + height). */
TAC_API tac_status tac_grid_edge(const tac_grid *grid, tac_pos *tiles, uint32_t capacity,
                                 uint32_t *count);

TAC_END_DECLS

#endif

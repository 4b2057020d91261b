/* Shapes and strike areas: which tiles a weapon covers. */
#ifndef TACGRID_SHAPE_H
#define TACGRID_SHAPE_H

#include "obstacles.h"

TAC_BEGIN_DECLS

/* The most ranges or offsets in one shape. */
#define TAC_MAX_SHAPE_ENTRIES 65536

/* The most runs of adjacent tiles in the rows of one shape, once it is cut to its grid. */
#define TAC_MAX_SHAPE_RUNS (1 << 22)

/* Immutable. Holds the precomputed row masks of a weapon for one grid. */
typedef struct tac_shape tac_shape;

/* Distances from `min` to `max`, both included. Any values are valid; min > max holds no tile. */
typedef struct tac_range {
    uint32_t min, max;
} tac_range;

enum {
    /* A stop is struck only where the shape covers it. Without this flag every stop counts, unless
     * the shape has no entries at all. */
    TAC_SHAPE_OMIT_OWN_TILES = 1 << 0,
    /* Either metric in place of a square grid's own. TAC_ERR_UNSUPPORTED on hexes, with offsets,
     * or both at once. */
    TAC_SHAPE_MANHATTAN = 1 << 1,
    TAC_SHAPE_CHEBYSHEV = 1 << 2
};

/* Creates a shape from a list of ranges and TAC_SHAPE flags. TAC_ERR_LIMIT past either limit
 * above. O(runs log runs), with at most two runs per range and row. */
TAC_API tac_status tac_shape_create(const tac_grid *grid, const tac_range *ranges, uint32_t count,
                                    uint32_t flags, tac_shape **shape);

/* Creates a shape from any offsets, axial (q, r) on hexes. TAC_ERR_LIMIT past
 * TAC_MAX_SHAPE_ENTRIES, or on a grid that wraps for a coordinate past TAC_MAX_SIDE. O(count log
 * count). */
TAC_API tac_status tac_shape_create_by_offsets(const tac_grid *grid, const tac_pos *offsets,
                                               uint32_t count, uint32_t flags, tac_shape **shape);

/* Frees the shape. O(1). */
TAC_API void tac_shape_destroy(tac_shape *shape);

/* Replaces `area` with the tiles struck from any of `stops`. With the optional `opaque` set, a
 * tile counts only if one of the two lines to it is clear. `area` may be one of the inputs. The
 * cost follows the stops' box and the shape, never the grid. */
TAC_API tac_status tac_shape_area(tac_context *context, const tac_shape *shape,
                                  const tac_set *stops, const tac_set *opaque, tac_set *area);

/* As tac_shape_area from one stop. A stop outside the grid strikes nothing. */
TAC_API tac_status tac_shape_area_from(tac_context *context, const tac_shape *shape, tac_pos stop,
                                       const tac_set *opaque, tac_set *area);

/* Replaces `firing` with those of `stops` from which the target is struck; `opaque` is optional,
 * and `firing` may be one of the inputs. O(tiles in the shape), plus at most a view. */
TAC_API tac_status tac_shape_firing_tiles(tac_context *context, const tac_shape *shape,
                                          const tac_set *stops, tac_pos target,
                                          const tac_set *opaque, tac_set *firing);

/* tac_shape_area and tac_shape_firing_tiles, with lines of fire past any obstacles. Each stop costs
 * at most a view, and much less among many. */
TAC_API tac_status tac_shape_area_past(tac_context *context, const tac_shape *shape,
                                       const tac_set *stops, const tac_obstacles *obstacles,
                                       tac_set *area);
TAC_API tac_status tac_shape_firing_tiles_past(tac_context *context, const tac_shape *shape,
                                               const tac_set *stops, tac_pos target,
                                               const tac_obstacles *obstacles, tac_set *firing);

TAC_END_DECLS

#endif

/* Tile sets: one bit per tile. */
#ifndef TACGRID_SET_H
#define TACGRID_SET_H

#include "context.h"
#include "grid.h"

TAC_BEGIN_DECLS

/* A set tracks a box around its tiles, and "O(box)" below means the area of the boxes involved,
 * at 16 to 256 tiles per operation. Only the functions that take a context can allocate. */
typedef struct tac_set tac_set;

/* Creates an empty set. O(tiles). */
TAC_API tac_status tac_set_create(const tac_grid *grid, tac_set **set);

/* Frees the set. O(1). */
TAC_API void tac_set_destroy(tac_set *set);

/* Adds a tile, or returns TAC_ERR_OUTSIDE. O(1). */
TAC_API tac_status tac_set_add(tac_set *set, tac_pos at);

/* Adds a list of tiles, or returns TAC_ERR_OUTSIDE and adds none. O(count). */
TAC_API tac_status tac_set_add_all(tac_set *set, const tac_pos *tiles, uint32_t count);

/* Removes a tile if it is there, or returns TAC_ERR_OUTSIDE. O(1). */
TAC_API tac_status tac_set_remove(tac_set *set, tac_pos at);

/* Removes every tile. O(box). */
TAC_API tac_status tac_set_clear(tac_set *set);

/* 1 if the set holds the tile, else 0. Any position is valid. O(1). */
TAC_API int32_t tac_set_contains(const tac_set *set, tac_pos at);

/* The number of tiles. O(box). */
TAC_API int32_t tac_set_count(const tac_set *set);

/* 1 if both sets hold the same tiles, else 0. O(box). */
TAC_API int32_t tac_set_equals(const tac_set *set, const tac_set *other);

/* Makes the set equal to `other`. Here and in the next three, both may be the same set. O(box). */
TAC_API tac_status tac_set_copy(tac_set *set, const tac_set *other);

/* Adds the tiles of `other`. O(box). */
TAC_API tac_status tac_set_union(tac_set *set, const tac_set *other);

/* Keeps only the tiles that are in `other` too. O(box). */
TAC_API tac_status tac_set_intersect(tac_set *set, const tac_set *other);

/* Removes the tiles of `other`. O(box). */
TAC_API tac_status tac_set_subtract(tac_set *set, const tac_set *other);

/* Replaces the set with the rest of the grid. O(tiles). */
TAC_API tac_status tac_set_invert(tac_set *set);

/* Moves every tile by any offset, axial (q, r) on hexes. What leaves the grid is lost. O(box). */
TAC_API tac_status tac_set_shift(tac_context *context, tac_set *set, tac_pos offset);

/* Adds every neighbour of every tile, `steps` times over; any count is valid. O(box) a step for a
 * few steps, or while the set is ragged. The rest cost O(box + outline * log steps) together. */
TAC_API tac_status tac_set_dilate(tac_context *context, tac_set *set, uint32_t steps);

/* Removes every tile that has a neighbour outside the set, `steps` times over. Tiles off the grid
 * are outside the set. It costs what tac_set_dilate does. */
TAC_API tac_status tac_set_erode(tac_context *context, tac_set *set, uint32_t steps);

/* Replaces the set with the zone of control of `pieces`, every tile next to one of them, ready to
 * be a piece's `halts`. Both may be the same set. O(box). */
TAC_API tac_status tac_set_zone_of_control(tac_context *context, tac_set *set,
                                           const tac_set *pieces);

/* Moves *at to the next tile in (y, x) order and returns 1, or returns 0 after the last. Start
 * from {-1, -1}. A whole walk costs O(box + count). */
TAC_API int32_t tac_set_next(const tac_set *set, tac_pos *at);

/* Lists the tiles in (y, x) order. O(box + count). */
TAC_API tac_status tac_set_list(const tac_set *set, tac_pos *tiles, uint32_t capacity,
                                uint32_t *count);

/* Replaces the set with the tiles whose byte is not zero. O(tiles). */
TAC_API tac_status tac_set_import(tac_set *set, const uint8_t *cells, uint64_t size,
                                  const tac_strides *strides);

/* Writes 1 or 0 for every tile. O(tiles). */
TAC_API tac_status tac_set_export(const tac_set *set, uint8_t *cells, uint64_t size,
                                  const tac_strides *strides);

TAC_END_DECLS

#endif

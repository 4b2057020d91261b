/* Cover: how well each side of a tile shields whoever stands there. */
#ifndef TACGRID_COVER_H
#define TACGRID_COVER_H

#include "obstacles.h"

TAC_BEGIN_DECLS

#define TAC_MAX_COVER 3

/* A level from 0 to TAC_MAX_COVER for each of a tile's four or six sides. Two tiles that share a
 * border each have their own. */
typedef struct tac_cover tac_cover;

/* Creates cover with every side at 0. O(tiles). */
TAC_API tac_status tac_cover_create(const tac_grid *grid, tac_cover **cover);

/* Frees the cover. O(1). */
TAC_API void tac_cover_destroy(tac_cover *cover);

/* Makes the cover equal to `other`. O(tiles), and never allocates. */
TAC_API tac_status tac_cover_copy(tac_cover *cover, const tac_cover *other);

/* Sets one side of a tile. TAC_ERR_OUTSIDE; TAC_ERR_DIRECTION for a diagonal on squares, or one
 * that hexes lack; TAC_ERR_ARGUMENT over TAC_MAX_COVER. O(1). */
TAC_API tac_status tac_cover_set(tac_cover *cover, tac_pos at, tac_direction side, uint32_t level);

/* The level on that side of any position; 0 outside the grid. TAC_ERR_DIRECTION. O(1). */
TAC_API int32_t tac_cover_get(const tac_cover *cover, tac_pos at, tac_direction side);

/* Sets one side of every tile, as tac_cover_set does. O(tiles). */
TAC_API tac_status tac_cover_import(tac_cover *cover, tac_direction side, const uint8_t *cells,
                                    uint64_t size, const tac_strides *strides);

/* Replaces every side. The first of `count` obstacles gives level 1, the second 2 and the third 3,
 * and a side takes the highest that screens it: by a wall, by an opaque tile beyond it, or by a top
 * beyond it that is more than `target_height` above its own tile. `stride` is the bytes from one to
 * the next; 0 means their `size`. TAC_ERR_LIMIT past TAC_MAX_COVER. O(tiles). */
TAC_API tac_status tac_cover_derive(tac_cover *cover, const tac_obstacles *obstacles,
                                    uint32_t count, uint32_t stride);

/* The cover of any position against some shooters: for each, the highest level among the sides that
 * face it, and of those the least. TAC_MAX_COVER if no shooter is on the grid. O(count). */
TAC_API int32_t tac_cover_against(const tac_cover *cover, tac_pos at, const tac_pos *shooters,
                                  uint32_t count);

/* Writes tac_cover_against for every tile. O(tiles), plus O(count) for each that has any cover. */
TAC_API tac_status tac_cover_map(const tac_cover *cover, const tac_pos *shooters, uint32_t count,
                                 uint8_t *cells, uint64_t size, const tac_strides *strides);

TAC_END_DECLS

#endif

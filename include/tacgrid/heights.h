/* Heights: a byte for every tile, shared by cost maps, weapons and obstacles. */
#ifndef TACGRID_HEIGHTS_H
#define TACGRID_HEIGHTS_H

#include "grid.h"

TAC_BEGIN_DECLS

#define TAC_MAX_HEIGHT 255

typedef struct tac_heights tac_heights;

/* Creates level ground, all of height 0. O(tiles). */
TAC_API tac_status tac_heights_create(const tac_grid *grid, tac_heights **heights);

/* Frees the heights. Cost maps that followed them keep their last costs. O(such maps). */
TAC_API void tac_heights_destroy(tac_heights *heights);

/* Gives each tile the height that it has in `other`, as tac_heights_set does. Threats that were up
 * to date for `other` are so for these. Costs what tac_terrain_copy does. */
TAC_API tac_status tac_heights_copy(tac_heights *heights, const tac_heights *other);

/* Sets one tile's height, and with it the steps about that tile in every cost map that follows the
 * heights. TAC_ERR_OUTSIDE, or TAC_ERR_ARGUMENT over TAC_MAX_HEIGHT. Amortised O(1) per map, and
 * never allocates. */
TAC_API tac_status tac_heights_set(tac_heights *heights, tac_pos at, uint32_t height);

/* One tile's height, or TAC_ERR_OUTSIDE. O(1). */
TAC_API int32_t tac_heights_get(const tac_heights *heights, tac_pos at);

/* Sets every tile, as tac_heights_set does. O(tiles) per map. */
TAC_API tac_status tac_heights_import(tac_heights *heights, const uint8_t *cells, uint64_t size,
                                      const tac_strides *strides);

/* Writes every tile's height. O(tiles). */
TAC_API tac_status tac_heights_export(const tac_heights *heights, uint8_t *cells, uint64_t size,
                                      const tac_strides *strides);

TAC_END_DECLS

#endif

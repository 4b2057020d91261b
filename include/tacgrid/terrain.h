/* Terrain: a kind for every tile, shared by cost maps, sight, fatigue and filters. */
#ifndef TACGRID_TERRAIN_H
#define TACGRID_TERRAIN_H

#include "grid.h"

TAC_BEGIN_DECLS

#define TAC_MAX_KINDS 255

typedef struct tac_terrain tac_terrain;

/* Creates terrain with kinds 0 to kind_count - 1, all of kind 0. No kinds is TAC_ERR_ARGUMENT, and
 * more than TAC_MAX_KINDS is TAC_ERR_LIMIT. O(tiles). */
TAC_API tac_status tac_terrain_create(const tac_grid *grid, uint32_t kind_count,
                                      tac_terrain **terrain);

/* Frees the terrain. Cost maps that followed it keep their last costs. O(such maps). */
TAC_API void tac_terrain_destroy(tac_terrain *terrain);

/* Gives each tile the kind that it has in `other`, as tac_terrain_set does. TAC_ERR_COUNT_MISMATCH
 * unless both have as many kinds. O(tiles), plus for each map that follows it the tiles that
 * differ, or O(tiles) if over 128 do. Never allocates. */
TAC_API tac_status tac_terrain_copy(tac_terrain *terrain, const tac_terrain *other);

/* Sets one tile's kind, and with it that tile in every cost map that follows the terrain.
 * TAC_ERR_OUTSIDE, or TAC_ERR_UNKNOWN_KIND. Amortised O(1) per map. */
TAC_API tac_status tac_terrain_set(tac_terrain *terrain, tac_pos at, uint32_t kind);

/* One tile's kind, or TAC_ERR_OUTSIDE. O(1). */
TAC_API int32_t tac_terrain_get(const tac_terrain *terrain, tac_pos at);

/* Sets every tile, as tac_terrain_set does. O(tiles) per map. */
TAC_API tac_status tac_terrain_import(tac_terrain *terrain, const uint8_t *cells, uint64_t size,
                                      const tac_strides *strides);

/* Writes every tile's kind. O(tiles). */
TAC_API tac_status tac_terrain_export(const tac_terrain *terrain, uint8_t *cells, uint64_t size,
                                      const tac_strides *strides);

TAC_END_DECLS

#endif

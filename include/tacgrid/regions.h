/* Regions: which tiles of a cost map are joined at all. */
#ifndef TACGRID_REGIONS_H
#define TACGRID_REGIONS_H

#include "costs.h"
#include "set.h"

TAC_BEGIN_DECLS

/* A reusable result. Two tiles where a piece can stand are in one region if steps and links join
 * them, each taken in either direction. Regions are numbered from 1, in the (y, x) order of their
 * first tiles, so an update may renumber them. They stay valid whatever happens to their inputs. */
typedef struct tac_regions tac_regions;

typedef struct tac_regions_query {
    uint32_t size;
    uint32_t flags; /* none yet */
    const tac_costs *costs;
    const tac_set *blocked; /* optional: these tiles are in no region */
    uint32_t width, height; /* a footprint, as a piece has; the tiles are then its anchors */
} tac_regions_query;

/* Creates regions, with no tile in any. They take about 2.6 bytes a tile. O(tiles). */
TAC_API tac_status tac_regions_create(const tac_grid *grid, tac_regions **regions);

/* Frees the regions. O(1). */
TAC_API void tac_regions_destroy(tac_regions *regions);

/* Makes them equal to `other`, and up to date for whatever those are. O(tiles). */
TAC_API tac_status tac_regions_copy(tac_regions *regions, const tac_regions *other);

/* Makes them the regions of a query. After TAC_ERR_NO_MEMORY there are none, and the call can be
 * repeated. O(box of `blocked` + changes since the last update), plus O(tiles / 225 + link tiles +
 * regions x their logarithm) if a change may join or split one. O(tiles) for another cost map or
 * footprint, and after over 256 edits, an import, the first or last edge, or a change of links. */
TAC_API tac_status tac_regions_update(tac_context *context, tac_regions *regions,
                                      const tac_regions_query *query);

/* The number of regions, which is also the last one's. O(1). */
TAC_API int32_t tac_regions_count(const tac_regions *regions);

/* The region at any position, or 0 if it is in none. O(1). */
TAC_API int32_t tac_regions_get(const tac_regions *regions, tac_pos at);

/* 1 if both positions are in one region, else 0. Where every step can be taken back, that tells
 * whether there is a route. O(1). */
TAC_API int32_t tac_regions_joined(const tac_regions *regions, tac_pos a, tac_pos b);

/* The number of tiles in a region. TAC_ERR_UNKNOWN_ID for 0, or past the count. O(1). */
TAC_API int32_t tac_regions_size(const tac_regions *regions, uint32_t region);

/* Replaces `tiles` with a region's. TAC_ERR_UNKNOWN_ID. O(tiles / 225 + area covered). */
TAC_API tac_status tac_regions_tiles(const tac_regions *regions, uint32_t region, tac_set *tiles);

/* Writes tac_regions_get for every tile. O(tiles). */
TAC_API tac_status tac_regions_export(const tac_regions *regions, int32_t *cells, uint64_t size,
                                      const tac_strides *strides);

TAC_END_DECLS

#endif

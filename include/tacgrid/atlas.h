/* Atlases: tables of a cost map that make its long routes several times faster. */
#ifndef TACGRID_ATLAS_H
#define TACGRID_ATLAS_H

#include "context.h"
#include "costs.h"

TAC_BEGIN_DECLS

/* Give one to a route as its `atlas`. It never changes a route's cost. A route that it does not
 * serve or would not speed up takes the usual method, as does every route while the atlas is behind
 * its cost map. See docs/atlas.md for what it serves. */
typedef struct tac_atlas tac_atlas;

/* Creates an atlas of no map yet. O(tiles / 225). */
TAC_API tac_status tac_atlas_create(const tac_grid *grid, tac_atlas **atlas);

/* Frees the atlas. O(tiles / 225). */
TAC_API void tac_atlas_destroy(tac_atlas *atlas);

/* Makes it the atlas of a cost map as that is now, in up to 125 bytes a tile. Returns how many of
 * its cells, of 15 x 15 tiles, it had to make anew: 0 too for a map that it cannot serve. After
 * TAC_ERR_NO_MEMORY it is still behind, and the call can be repeated. O(cells changed), and at
 * worst O(tiles / 225) for an edit that opens a shortcut. After over 256 edits, an import, or the
 * first or last edge, finding those cells is O(tiles). If over a quarter of them changed, it also
 * computes a dozen or two fields. */
TAC_API int32_t tac_atlas_update(tac_context *context, tac_atlas *atlas, const tac_costs *costs);

TAC_END_DECLS

#endif

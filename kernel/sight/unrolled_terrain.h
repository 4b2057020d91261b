/* Terrain on an unrolled grid, for KERNEL_UNROLLED. */
#ifndef TAC_SIGHT_UNROLLED_TERRAIN_H
#define TAC_SIGHT_UNROLLED_TERRAIN_H
#include "grid/terrain.h"
#include "grid/unrolled.h"

/* Copies the kinds and their digits into scratch. The copy has the stride of the original, which a
 * sight's tables hold, and its margin only where the map ends. */
tac_status tac__unroll_terrain(tac_context *context, const struct unrolled *flat,
                               const tac_terrain *terrain, tac_terrain *copy);

#endif

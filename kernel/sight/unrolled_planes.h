/* Heights and cover on an unrolled grid, for KERNEL_UNROLLED. */
#ifndef TAC_SIGHT_UNROLLED_PLANES_H
#define TAC_SIGHT_UNROLLED_PLANES_H
#include "grid/heights.h"
#include "grid/unrolled.h"
#include "sight/cover.h"

enum unrolled_heights { UNROLLED_GROUND, UNROLLED_TOPS, UNROLLED_VANTAGE };

/* Each points its last argument at a copy in scratch, which serves only for queries. That of cover
 * has the planes of one limit. */
tac_status tac__unroll_heights(tac_context *context, const struct unrolled *flat,
                               enum unrolled_heights which, const tac_heights **heights);
tac_status tac__unroll_cover(tac_context *context, const struct unrolled *flat, int32_t limit,
                             const tac_cover **cover);

#endif

/* What the two kernels that sweep a block share. */
#ifndef TAC_FIELD_LINES_H
#define TAC_FIELD_LINES_H

#include "field/block.h"
#include "simd/vec.h"

/* Lanes without a value wrap round to 0, and the complement turns the greatest into the least. */
ALWAYS_INLINE uint32_t greatest_value(const uint16_t *lines) {
    vec least = vec_ones();
    UNROLL
    for (ptrdiff_t i = 0; i < PATCH; i++)
        least = vec_min16(least, vec_not(vec_add16(vec_load(lines + i * PATCH), vec_splat16(1))));
    return LANE_NONE - vec_least16(least);
}

/* The least lane of a line that fell, or LANE_NONE. */
ALWAYS_INLINE uint32_t least_fallen(vec after, vec before) {
    return vec_least16(vec_or(after, vec_equal16(after, before)));
}

#endif

/* Lines of 16-bit lanes, for computing a field and for reading it. */
#ifndef TAC_FIELD_LINES_H
#define TAC_FIELD_LINES_H

#include "field/block.h"
#include "simd/vec.h"

/* The lanes whose diagonal step a corner rule forbids, given the walls on its two sides. */
ALWAYS_INLINE vec cut_corners(uint32_t corners, vec one_side, vec other_side) {
    return corners == TAC_CORNERS_BOTH_OPEN ? vec_or(one_side, other_side)
                                            : vec_and(one_side, other_side);
}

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

/* The rows of a page in lanes of either width. */
#ifndef TAC_REACH_LANE_MATH_H
#define TAC_REACH_LANE_MATH_H

#include "reach/lanes.h"
#include "simd/lanes.h"

ALWAYS_INLINE int32_t page_columns(bool wide) { return wide ? PATCH : 2 * PATCH; }

/* One row of a page's two strips. */
ALWAYS_INLINE uint32_t row_of_strips(bool wide, const uint16_t *left, const uint16_t *right,
                                     int32_t y) {
    return wide ? left[y] : left[y] | (uint32_t)right[y] << PATCH;
}

#endif

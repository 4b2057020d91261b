/* The corner rule on 16-bit lanes, for computing a field and for reading it. */
#ifndef TAC_FIELD_CORNERS_H
#define TAC_FIELD_CORNERS_H

#include "simd/vec.h"
#include <tacgrid/costs.h>

/* The lanes whose diagonal step a corner rule forbids, given the walls on its two sides. */
ALWAYS_INLINE vec cut_corners(uint32_t corners, vec one_side, vec other_side) {
    return corners == TAC_CORNERS_BOTH_OPEN ? vec_or(one_side, other_side)
                                            : vec_and(one_side, other_side);
}

#endif

/* Lanes of 8 bits, or if `wide` of 16. That must be known when compiling. */
#ifndef TAC_SIMD_LANES_H
#define TAC_SIMD_LANES_H

#include "simd/vec.h"

ALWAYS_INLINE vec lanes_splat(bool wide, uint32_t lane) {
    return wide ? vec_splat16(lane) : vec_splat8(lane);
}
ALWAYS_INLINE vec lanes_subs(bool wide, vec a, vec b) {
    return wide ? vec_subs16(a, b) : vec_subs8(a, b);
}
ALWAYS_INLINE vec lanes_min(bool wide, vec a, vec b) {
    return wide ? vec_min16(a, b) : vec_min8(a, b);
}
ALWAYS_INLINE vec lanes_max(bool wide, vec a, vec b) {
    return wide ? vec_max16(a, b) : vec_max8(a, b);
}
ALWAYS_INLINE vec lanes_equal(bool wide, vec a, vec b) {
    return wide ? vec_equal16(a, b) : vec_equal8(a, b);
}
ALWAYS_INLINE vec lanes_zero(bool wide, vec a) { return lanes_equal(wide, a, vec_zero()); }
ALWAYS_INLINE vec lanes_east(bool wide, vec a) {
    return wide ? vec_down16(a, vec_zero()) : vec_down8(a, vec_zero());
}
ALWAYS_INLINE vec lanes_west(bool wide, vec a) {
    return wide ? vec_up16(a, vec_zero()) : vec_up8(a, vec_zero());
}
ALWAYS_INLINE vec lanes_of_bytes(bool wide, const uint8_t *bytes) {
    return wide ? vec_load_widened(bytes) : vec_load(bytes);
}

/* A bit for each lane that is not 0. */
ALWAYS_INLINE uint32_t lanes_in_use(bool wide, vec a) {
    return wide ? vec_mask16(lanes_zero(true, a)) ^ 0xFFFF : ~vec_mask8(lanes_zero(false, a));
}

ALWAYS_INLINE vec lanes_of_bits(bool wide, uint32_t bits) {
    return wide ? vec_from_mask16(bits) : vec_from_mask8(bits);
}

ALWAYS_INLINE uint32_t greatest_lane(bool wide, vec a) {
    if (!wide) a = vec_shr16(vec_max8(a, vec_shl16(a, 8)), 8);
    return 0xFFFF - vec_least16(vec_not(a));
}

#endif

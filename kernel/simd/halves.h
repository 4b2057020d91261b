/* A vector as two halves of eight 16-bit lanes. No tier takes long to move lanes within a half. */
#ifndef TAC_SIMD_HALVES_H
#define TAC_SIMD_HALVES_H

#include "simd/vec.h"

enum { HALF_LANES = 8 };

ALWAYS_INLINE vec vec_load_halves(const uint16_t *low, const uint16_t *high) {
#if defined(TAC_KERNELS_AVX2)
    return (vec){
        {MM256(inserti128_si256)(MM256(castsi128_si256)(MM(loadu_si128)((const void *)low)),
                                 MM(loadu_si128)((const void *)high), 1)}};
#else
    RETURN_EACH(reg_load((i < REGS / 2 ? low : high) + i % (REGS / 2) * (16 / REGS)));
#endif
}

/* The low half of `a`, then the high half of `b`. */
ALWAYS_INLINE vec vec_outer_halves(vec a, vec b) {
#if defined(TAC_KERNELS_AVX2)
    return (vec){{MM256(blend_epi32)(a.part[0], b.part[0], 0xF0)}};
#else
    RETURN_EACH(i < REGS / 2 ? a.part[i] : b.part[i]);
#endif
}

/* These two move the lanes of each half one place, and a lane of ones comes in. */
ALWAYS_INLINE vec halves_down16(vec a) {
    const reg ones = reg_splat64(UINT64_MAX);
#if defined(TAC_KERNELS_AVX2)
    RETURN_EACH(MM256(alignr_epi8)(a.part[i], ones, 14));
#else
    RETURN_EACH(reg_down16(a.part[i], i % (REGS / 2) ? a.part[i & ~1] : ones));
#endif
}

ALWAYS_INLINE vec halves_up16(vec a) {
    const reg ones = reg_splat64(UINT64_MAX);
#if defined(TAC_KERNELS_AVX2)
    RETURN_EACH(MM256(alignr_epi8)(ones, a.part[i], 2));
#else
    RETURN_EACH(reg_up16(a.part[i], (i + 1) % (REGS / 2) ? a.part[i | 1] : ones));
#endif
}

/* Lanes 0 and 1 of a word become lanes 0 and 2. */
ALWAYS_INLINE uint64_t lanes_set_apart(uint64_t word) {
    return (word & 0xFFFF) | (word & 0xFFFF0000) << 16;
}

/* In each half, the lanes of `a` and `b` in turn: the first four of each, or the last four. */
ALWAYS_INLINE vec halves_zipped(vec a, vec b, bool last) {
#if defined(TAC_KERNELS_AVX2) || defined(TAC_KERNELS_SIMD128)
    RETURN_EACH(last ? INTRINSIC(unpackhi_epi16)(a.part[i], b.part[i])
                     : INTRINSIC(unpacklo_epi16)(a.part[i], b.part[i]));
#else
    RETURN_EACH(lanes_set_apart(a.part[(i & 2) + last] >> i % 2 * 32) |
                lanes_set_apart(b.part[(i & 2) + last] >> i % 2 * 32) << 16);
#endif
}

/* Deals the lanes of 2 or 8 vectors out among them like cards, each half by itself. So two vectors
 * become their even and odd lanes, and eight are transposed. */
ALWAYS_INLINE void halves_deal(vec *vectors, int32_t count) {
    UNROLL
    for (int32_t lanes = 1; lanes < HALF_LANES; lanes *= 2) {
        vec zipped[HALF_LANES];
        UNROLL
        for (int32_t i = 0; i < count; i++)
            zipped[i] = halves_zipped(vectors[i / 2], vectors[(i + count) / 2], i % 2);
        UNROLL
        for (int32_t i = 0; i < count; i++) vectors[i] = zipped[i];
    }
}

#endif

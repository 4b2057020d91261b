/* Signed lanes of 32 bits: eight in a vector, or a row of sixteen in two. */
#ifndef TAC_SIMD_LANES32_H
#define TAC_SIMD_LANES32_H

#include "simd/cells.h"

#if defined(TAC_KERNELS_AVX2) || defined(TAC_KERNELS_SIMD128)
ALWAYS_INLINE reg reg_splat32(int32_t lane) { return INTRINSIC(set1_epi32)(lane); }
ALWAYS_INLINE reg reg_add32(reg a, reg b) { return INTRINSIC(add_epi32)(a, b); }
ALWAYS_INLINE reg reg_sub32(reg a, reg b) { return INTRINSIC(sub_epi32)(a, b); }
ALWAYS_INLINE reg reg_equal32(reg a, reg b) { return INTRINSIC(cmpeq_epi32)(a, b); }
#if defined(TAC_KERNELS_SIMD128) && !defined(__SSE4_1__) && \
    (defined(__SSE2__) || defined(TAC_OWN_INTRINSICS)) && !defined(__wasm_simd128__)
ALWAYS_INLINE reg reg_swaps32(reg a, reg b) {
    return reg_and(reg_xor(a, b), MM(cmpgt_epi32)(a, b));
}
ALWAYS_INLINE reg reg_min32(reg a, reg b) { return reg_xor(a, reg_swaps32(a, b)); }
ALWAYS_INLINE reg reg_max32(reg a, reg b) { return reg_xor(b, reg_swaps32(a, b)); }
#else
ALWAYS_INLINE reg reg_min32(reg a, reg b) { return INTRINSIC(min_epi32)(a, b); }
ALWAYS_INLINE reg reg_max32(reg a, reg b) { return INTRINSIC(max_epi32)(a, b); }
#endif
#else
/* `expression` is of `a` and `b`, which are one lane of each argument. */
#define REG_BY_HALVES(name, expression)                                              \
    ALWAYS_INLINE uint32_t name##_of_lanes(uint32_t a, uint32_t b) {                 \
        return (uint32_t)(expression);                                               \
    }                                                                                \
    ALWAYS_INLINE reg reg_##name(reg a, reg b) {                                     \
        return name##_of_lanes((uint32_t)a, (uint32_t)b) |                           \
               (reg)name##_of_lanes((uint32_t)(a >> 32), (uint32_t)(b >> 32)) << 32; \
    }
REG_BY_HALVES(add32, a + b)
REG_BY_HALVES(sub32, a - b)
REG_BY_HALVES(equal32, -(a == b))
REG_BY_HALVES(min32, min32((int32_t)a, (int32_t)b))
REG_BY_HALVES(max32, max32((int32_t)a, (int32_t)b))
ALWAYS_INLINE reg reg_splat32(int32_t lane) { return (uint32_t)lane * UINT64_C(0x100000001); }
#endif

VEC_BINARY(add32)
VEC_BINARY(sub32)
VEC_BINARY(equal32)
VEC_BINARY(min32)
VEC_BINARY(max32)
ALWAYS_INLINE vec vec_splat32(int32_t lane) { RETURN_EACH(reg_splat32(lane)); }

enum { LANES32 = 8 };

typedef struct {
    vec low, high;
} row32;

#define ROW_BINARY(name, of_vectors)                                          \
    ALWAYS_INLINE row32 row_##name(row32 a, row32 b) {                        \
        return (row32){of_vectors(a.low, b.low), of_vectors(a.high, b.high)}; \
    }
ROW_BINARY(add, vec_add32)
ROW_BINARY(sub, vec_sub32)
ROW_BINARY(equal, vec_equal32)
ROW_BINARY(min, vec_min32)
ROW_BINARY(max, vec_max32)
ROW_BINARY(and, vec_and)
ROW_BINARY(without, vec_without)
ROW_BINARY(or, vec_or)

ALWAYS_INLINE row32 row_splat(int32_t lane) {
    return (row32){vec_splat32(lane), vec_splat32(lane)};
}
ALWAYS_INLINE row32 row_load(const int32_t *from) {
    return (row32){vec_load(from), vec_load(from + LANES32)};
}
ALWAYS_INLINE row32 row_load_widened(const uint16_t *from) {
    return (row32){vec_load_16_in_32(from), vec_load_16_in_32(from + LANES32)};
}

ALWAYS_INLINE void row_store(int32_t *to, row32 a) {
    vec_store(to, a.low);
    vec_store(to + LANES32, a.high);
}

/* One bit per lane, of lanes that are all ones or all zeros. */
ALWAYS_INLINE uint32_t row_mask(row32 a) {
#if defined(TAC_KERNELS_AVX2)
    return (uint32_t)(MM256(movemask_ps)(MM256(castsi256_ps)(a.low.part[0])) |
                      MM256(movemask_ps)(MM256(castsi256_ps)(a.high.part[0])) << LANES32);
#elif defined(TAC_KERNELS_SIMD128)
    return vec_mask16((vec){{MM(packs_epi32)(a.low.part[0], a.low.part[1]),
                             MM(packs_epi32)(a.high.part[0], a.high.part[1])}});
#else
    uint32_t mask = 0;
    for (int i = 0; i < REGS; i++)
        mask |= (uint32_t)((a.low.part[i] >> 31 & 3) | (a.high.part[i] >> 31 & 3) << LANES32)
                << 2 * i;
    return mask;
#endif
}

/* The inverse of row_mask. */
ALWAYS_INLINE row32 row_from_mask(uint32_t mask) {
    static const int32_t own_bit[2 * LANES32] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                 0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                 0x1000, 0x2000, 0x4000, 0x8000};
    return row_equal(row_and(row_splat((int32_t)mask), row_load(own_bit)), row_load(own_bit));
}

ALWAYS_INLINE int32_t row_least(row32 a) {
    vec least = vec_min32(a.low, a.high);
    least = vec_min32(least, vec_inner_halves(least, least));
    least = vec_min32(least, vec_up64(least, least));
    least = vec_min32(least, vec_shr64(least, 32));
    int32_t first;
    memcpy(&first, &least, sizeof first);
    return first;
}

#endif

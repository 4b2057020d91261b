/* What the two SIMD tiers share: all that stays within 128 bits. */
#ifndef TAC_SIMD_REG_LANES_H
#define TAC_SIMD_REG_LANES_H

#include "simd/intrinsics.h"

#if defined(TAC_KERNELS_AVX2)
#include "simd/reg_avx2.h"
#else
#include "simd/reg_128.h"
#endif

ALWAYS_INLINE reg reg_load(const void *from) { return WHOLE_INTRINSIC(loadu)(from); }
ALWAYS_INLINE void reg_store(void *to, reg a) { WHOLE_INTRINSIC(storeu)(to, a); }
ALWAYS_INLINE reg reg_splat16(uint32_t lane) { return INTRINSIC(set1_epi16)((int16_t)lane); }
ALWAYS_INLINE reg reg_splat64(uint64_t word) { return INTRINSIC(set1_epi64x)((int64_t)word); }
ALWAYS_INLINE reg reg_and(reg a, reg b) { return WHOLE_INTRINSIC(and)(a, b); }
ALWAYS_INLINE reg reg_or(reg a, reg b) { return WHOLE_INTRINSIC(or)(a, b); }
ALWAYS_INLINE reg reg_xor(reg a, reg b) { return WHOLE_INTRINSIC(xor)(a, b); }
ALWAYS_INLINE reg reg_without(reg a, reg b) { return WHOLE_INTRINSIC(andnot)(b, a); }
ALWAYS_INLINE reg reg_sub8(reg a, reg b) { return INTRINSIC(sub_epi8)(a, b); }
ALWAYS_INLINE reg reg_subs8(reg a, reg b) { return INTRINSIC(subs_epu8)(a, b); }
ALWAYS_INLINE reg reg_min8(reg a, reg b) { return INTRINSIC(min_epu8)(a, b); }
ALWAYS_INLINE reg reg_max8(reg a, reg b) { return INTRINSIC(max_epu8)(a, b); }
ALWAYS_INLINE reg reg_equal8(reg a, reg b) { return INTRINSIC(cmpeq_epi8)(a, b); }
ALWAYS_INLINE uint32_t reg_mask8(reg a) { return (uint32_t)INTRINSIC(movemask_epi8)(a); }
ALWAYS_INLINE reg reg_add64(reg a, reg b) { return INTRINSIC(add_epi64)(a, b); }
ALWAYS_INLINE reg reg_add16(reg a, reg b) { return INTRINSIC(add_epi16)(a, b); }
ALWAYS_INLINE reg reg_sub16(reg a, reg b) { return INTRINSIC(sub_epi16)(a, b); }
ALWAYS_INLINE reg reg_adds16(reg a, reg b) { return INTRINSIC(adds_epu16)(a, b); }
ALWAYS_INLINE reg reg_subs16(reg a, reg b) { return INTRINSIC(subs_epu16)(a, b); }
ALWAYS_INLINE reg reg_equal16(reg a, reg b) { return INTRINSIC(cmpeq_epi16)(a, b); }
ALWAYS_INLINE reg reg_top8(reg a) { return INTRINSIC(cmpgt_epi8)(reg_splat64(0), a); }
ALWAYS_INLINE reg reg_top16(reg a) { return INTRINSIC(srai_epi16)(a, 15); }
ALWAYS_INLINE reg reg_mul16(reg a, reg b) { return INTRINSIC(mullo_epi16)(a, b); }
ALWAYS_INLINE reg reg_mulhi16(reg a, reg b) { return INTRINSIC(mulhi_epu16)(a, b); }
ALWAYS_INLINE reg reg_scale16(reg a, int32_t factor) {
    return reg_mul16(a, reg_splat16((uint32_t)factor));
}

ALWAYS_INLINE reg reg_shl16(reg a, int32_t by) {
    return INTRINSIC(sll_epi16)(a, MM(cvtsi32_si128)(by));
}
ALWAYS_INLINE reg reg_shr16(reg a, int32_t by) {
    return INTRINSIC(srl_epi16)(a, MM(cvtsi32_si128)(by));
}
ALWAYS_INLINE reg reg_shl64(reg a, int32_t by) {
    return INTRINSIC(sll_epi64)(a, MM(cvtsi32_si128)(by));
}
ALWAYS_INLINE reg reg_shr64(reg a, int32_t by) {
    return INTRINSIC(srl_epi64)(a, MM(cvtsi32_si128)(by));
}

/* Interleaves the lanes of four registers, so that each 64 bits hold one lane of each. */
ALWAYS_INLINE void zip_four(reg zipped[4], reg a, reg b, reg c, reg d) {
    const reg ab_low = INTRINSIC(unpacklo_epi16)(a, b), ab_high = INTRINSIC(unpackhi_epi16)(a, b);
    const reg cd_low = INTRINSIC(unpacklo_epi16)(c, d), cd_high = INTRINSIC(unpackhi_epi16)(c, d);
    zipped[0] = INTRINSIC(unpacklo_epi32)(ab_low, cd_low);
    zipped[1] = INTRINSIC(unpackhi_epi32)(ab_low, cd_low);
    zipped[2] = INTRINSIC(unpacklo_epi32)(ab_high, cd_high);
    zipped[3] = INTRINSIC(unpackhi_epi32)(ab_high, cd_high);
}

ALWAYS_INLINE void zip_four_lines(reg zipped[4], const uint16_t *from) {
    zip_four(zipped, reg_load_eighths(from), reg_load_eighths(from + 16),
             reg_load_eighths(from + 32), reg_load_eighths(from + 48));
}

/* The same for the bytes of eight registers, which gives 16 bytes to a line. `a` has lines 0 to 7
 * in its first 128 bits, two bytes to each, and any next 128 bits have lines 8 to 15. */
ALWAYS_INLINE void regs_store_columns(uint8_t *lines, ptrdiff_t pitch, const reg a[8]) {
    reg low[4], high[4], zipped[2][4];
    UNROLL
    for (int i = 0; i < 4; i++) {
        low[i] = INTRINSIC(unpacklo_epi8)(a[2 * i], a[2 * i + 1]);
        high[i] = INTRINSIC(unpackhi_epi8)(a[2 * i], a[2 * i + 1]);
    }
    zip_four(zipped[0], low[0], low[1], low[2], low[3]);
    zip_four(zipped[1], high[0], high[1], high[2], high[3]);
    UNROLL
    for (ptrdiff_t i = 0; i < 8; i++)
        reg_store_lines(lines + i * pitch, 8 * pitch, zipped[i / 4][i % 4]);
}

/* Transposes 16 lines of 16 lanes, as squares of 8 x 8. */
ALWAYS_INLINE void transpose_lines(uint16_t *to, const uint16_t *from) {
    UNROLL
    for (ptrdiff_t square = 0; square < (ptrdiff_t)2 * REGS; square++) {
        const ptrdiff_t x = square % 2 * 8, y = square / 2 * 8;
        reg top[4], bottom[4];
        zip_four_lines(top, from + y * 16 + x);
        zip_four_lines(bottom, from + (y + 4) * 16 + x);
        UNROLL
        for (ptrdiff_t i = 0; i < 4; i++) {
            reg_store(to + (x + 2 * i) * 16 + y, INTRINSIC(unpacklo_epi64)(top[i], bottom[i]));
            reg_store(to + (x + 2 * i + 1) * 16 + y, INTRINSIC(unpackhi_epi64)(top[i], bottom[i]));
        }
    }
}

/* The same register of four patches that lie side by side, as 64-bit rows. */
ALWAYS_INLINE void regs_to_rows(uint64_t *rows, const reg patches[4]) {
    reg zipped[4];
    zip_four(zipped, patches[0], patches[1], patches[2], patches[3]);
    reg_store_rows(rows, zipped[0], zipped[1]);
    reg_store_rows(rows + 4, zipped[2], zipped[3]);
}

ALWAYS_INLINE void regs_from_rows(reg patches[4], const uint64_t *rows) {
    reg left[2], right[2];
    UNROLL
    for (ptrdiff_t i = 0; i < 2; i++) {
        reg first, second;
        reg_load_rows(rows + 4 * i, &first, &second);
        const reg even = INTRINSIC(unpacklo_epi16)(first, second),
                  odd = INTRINSIC(unpackhi_epi16)(first, second);
        left[i] = INTRINSIC(unpacklo_epi16)(even, odd);
        right[i] = INTRINSIC(unpackhi_epi16)(even, odd);
    }
    patches[0] = INTRINSIC(unpacklo_epi64)(left[0], left[1]);
    patches[1] = INTRINSIC(unpackhi_epi64)(left[0], left[1]);
    patches[2] = INTRINSIC(unpacklo_epi64)(right[0], right[1]);
    patches[3] = INTRINSIC(unpackhi_epi64)(right[0], right[1]);
}

#endif

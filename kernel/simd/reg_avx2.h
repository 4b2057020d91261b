/* The AVX2 tier's register, and the operations that must cross between its halves. */
#ifndef TAC_SIMD_REG_AVX2_H
#define TAC_SIMD_REG_AVX2_H

#include "base/portable.h"
#include <simde/x86/avx2.h>

typedef simde__m256i reg;
enum { REGS = 1 };

#define INTRINSIC(name) simde_mm256_##name
#define WHOLE_INTRINSIC(name) simde_mm256_##name##_si256

/* The high half of `a`, then the low half of `b`. */
ALWAYS_INLINE reg inner_halves(reg a, reg b) { return simde_mm256_permute2x128_si256(a, b, 0x21); }

ALWAYS_INLINE reg reg_down8(reg a, reg before) {
    return simde_mm256_alignr_epi8(a, inner_halves(before, a), 15);
}
ALWAYS_INLINE reg reg_up8(reg a, reg after) {
    return simde_mm256_alignr_epi8(inner_halves(a, after), a, 1);
}
ALWAYS_INLINE reg reg_down16(reg a, reg before) {
    return simde_mm256_alignr_epi8(a, inner_halves(before, a), 14);
}
ALWAYS_INLINE reg reg_up16(reg a, reg after) {
    return simde_mm256_alignr_epi8(inner_halves(a, after), a, 2);
}
ALWAYS_INLINE reg reg_down64(reg a, reg before) {
    return simde_mm256_alignr_epi8(a, inner_halves(before, a), 8);
}
ALWAYS_INLINE reg reg_up64(reg a, reg after) {
    return simde_mm256_alignr_epi8(inner_halves(a, after), a, 8);
}
ALWAYS_INLINE bool reg_any(reg a) { return !simde_mm256_testz_si256(a, a); }

ALWAYS_INLINE uint32_t reg_least16(reg a) {
    const simde__m128i folded =
        simde_mm_min_epu16(simde_mm256_castsi256_si128(a), simde_mm256_extracti128_si256(a, 1));
    return (uint16_t)simde_mm_cvtsi128_si32(simde_mm_minpos_epu16(folded));
}

ALWAYS_INLINE uint32_t regs_mask16(const reg *a) {
    return (uint32_t)simde_mm_movemask_epi8(simde_mm_packs_epi16(
        simde_mm256_castsi256_si128(*a), simde_mm256_extracti128_si256(*a, 1)));
}

/* Each byte of `bits` eight times over. */
ALWAYS_INLINE reg reg_repeat_bytes(uint32_t bits) {
    const int64_t next = 0x0101010101010101;
    return simde_mm256_shuffle_epi8(simde_mm256_set1_epi32((int32_t)bits),
                                    simde_mm256_set_epi64x(3 * next, 2 * next, next, 0));
}

ALWAYS_INLINE reg reg_load_widened(const uint8_t *from) {
    return simde_mm256_cvtepu8_epi16(simde_mm_loadu_si128(from));
}

/* Each 128 bits, `apart` bytes from the last. */
ALWAYS_INLINE void reg_store_lines(uint8_t *to, ptrdiff_t apart, reg a) {
    simde_mm_storeu_si128(to, simde_mm256_castsi256_si128(a));
    simde_mm_storeu_si128(to + apart, simde_mm256_extracti128_si256(a, 1));
}

/* Eight lanes of a line, beside the same eight of the line eight further on. */
ALWAYS_INLINE reg reg_load_eighths(const uint16_t *from) {
    return simde_mm256_inserti128_si256(simde_mm256_castsi128_si256(simde_mm_loadu_si128(from)),
                                        simde_mm_loadu_si128(from + 128), 1);
}

/* The low halves hold four rows, and the high halves the four that lie eight further on. */
ALWAYS_INLINE void reg_store_rows(uint64_t *rows, reg first, reg second) {
    simde_mm256_storeu_si256(rows, simde_mm256_permute2x128_si256(first, second, 0x20));
    simde_mm256_storeu_si256(rows + 8, simde_mm256_permute2x128_si256(first, second, 0x31));
}

ALWAYS_INLINE void reg_load_rows(const uint64_t *rows, reg *first, reg *second) {
    const reg upper = simde_mm256_loadu_si256(rows), lower = simde_mm256_loadu_si256(rows + 8);
    *first = simde_mm256_permute2x128_si256(upper, lower, 0x20);
    *second = simde_mm256_permute2x128_si256(upper, lower, 0x31);
}

#endif

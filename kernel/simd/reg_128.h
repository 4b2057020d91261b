/* The 128-bit tier's register. SIMDe maps each SSE2 operation here to NEON and to wasm. */
#ifndef TAC_SIMD_REG_128_H
#define TAC_SIMD_REG_128_H

#include "base/portable.h"
#include <simde/x86/sse4.1.h>

typedef simde__m128i reg;
enum { REGS = 2 };

#define INTRINSIC(name) simde_mm_##name
#define WHOLE_INTRINSIC(name) simde_mm_##name##_si128

ALWAYS_INLINE reg reg_down16(reg a, reg before) {
    return simde_mm_or_si128(simde_mm_slli_si128(a, 2), simde_mm_srli_si128(before, 14));
}
ALWAYS_INLINE reg reg_up16(reg a, reg after) {
    return simde_mm_or_si128(simde_mm_srli_si128(a, 2), simde_mm_slli_si128(after, 14));
}

ALWAYS_INLINE reg reg_down8(reg a, reg before) {
    return simde_mm_or_si128(simde_mm_slli_si128(a, 1), simde_mm_srli_si128(before, 15));
}
ALWAYS_INLINE reg reg_up8(reg a, reg after) {
    return simde_mm_or_si128(simde_mm_srli_si128(a, 1), simde_mm_slli_si128(after, 15));
}

ALWAYS_INLINE reg reg_up64(reg a, reg after) {
    return simde_mm_castpd_si128(
        simde_mm_shuffle_pd(simde_mm_castsi128_pd(a), simde_mm_castsi128_pd(after), 1));
}

ALWAYS_INLINE reg reg_down64(reg a, reg before) { return reg_up64(before, a); }
ALWAYS_INLINE bool reg_any(reg a) {
    return simde_mm_movemask_epi8(simde_mm_cmpeq_epi8(a, simde_mm_setzero_si128())) != 0xFFFF;
}

ALWAYS_INLINE uint32_t reg_least16(reg a) {
    a = simde_mm_min_epu16(a, simde_mm_srli_si128(a, 8));
    a = simde_mm_min_epu16(a, simde_mm_srli_si128(a, 4));
    return (uint16_t)simde_mm_cvtsi128_si32(simde_mm_min_epu16(a, simde_mm_srli_si128(a, 2)));
}

ALWAYS_INLINE uint32_t regs_mask16(const reg *a) {
    return (uint32_t)simde_mm_movemask_epi8(simde_mm_packs_epi16(a[0], a[1]));
}

/* Each byte of `bits` eight times over. */
ALWAYS_INLINE reg reg_repeat_bytes(uint32_t bits) {
    const reg bytes = simde_mm_cvtsi32_si128((int32_t)bits);
    const reg twice = simde_mm_unpacklo_epi8(bytes, bytes);
    const reg four_times = simde_mm_unpacklo_epi16(twice, twice);
    return simde_mm_unpacklo_epi32(four_times, four_times);
}

ALWAYS_INLINE reg reg_load_widened(const uint8_t *from) {
    return simde_mm_unpacklo_epi8(simde_mm_cvtsi64_si128((int64_t)load_word(from)),
                                  simde_mm_setzero_si128());
}

ALWAYS_INLINE void reg_store_lines(uint8_t *to, ptrdiff_t apart, reg a) {
    (void)apart;
    simde_mm_storeu_si128(to, a);
}

/* One register is one group of eight lanes here, so there are no halves to bring together. */
ALWAYS_INLINE reg reg_load_eighths(const uint16_t *from) { return simde_mm_loadu_si128(from); }

ALWAYS_INLINE void reg_store_rows(uint64_t *rows, reg first, reg second) {
    simde_mm_storeu_si128(rows, first);
    simde_mm_storeu_si128(rows + 2, second);
}

ALWAYS_INLINE void reg_load_rows(const uint64_t *rows, reg *first, reg *second) {
    *first = simde_mm_loadu_si128(rows);
    *second = simde_mm_loadu_si128(rows + 2);
}

#endif

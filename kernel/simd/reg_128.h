/* The 128-bit tier's register. Each SSE2 operation here has its like in NEON and in wasm. */
#ifndef TAC_SIMD_REG_128_H
#define TAC_SIMD_REG_128_H

#include "base/portable.h"
#include "simd/intrinsics.h"

typedef reg128 reg;
enum { REGS = 2 };

#define INTRINSIC(name) MM(name)
#define WHOLE_INTRINSIC(name) MM(name##_si128)

#if defined(TAC_OWN_INTRINSICS) && !defined(__SSE4_1__)
ALWAYS_INLINE reg reg_min16(reg a, reg b) { return MM(sub_epi16)(a, MM(subs_epu16)(a, b)); }
ALWAYS_INLINE reg reg_max16(reg a, reg b) { return MM(add_epi16)(b, MM(subs_epu16)(a, b)); }
#else
ALWAYS_INLINE reg reg_min16(reg a, reg b) { return MM(min_epu16)(a, b); }
ALWAYS_INLINE reg reg_max16(reg a, reg b) { return MM(max_epu16)(a, b); }
#endif

ALWAYS_INLINE reg reg_down16(reg a, reg before) {
    return MM(or_si128)(MM(slli_si128)(a, 2), MM(srli_si128)(before, 14));
}
ALWAYS_INLINE reg reg_up16(reg a, reg after) {
    return MM(or_si128)(MM(srli_si128)(a, 2), MM(slli_si128)(after, 14));
}

ALWAYS_INLINE reg reg_down8(reg a, reg before) {
    return MM(or_si128)(MM(slli_si128)(a, 1), MM(srli_si128)(before, 15));
}
ALWAYS_INLINE reg reg_up8(reg a, reg after) {
    return MM(or_si128)(MM(srli_si128)(a, 1), MM(slli_si128)(after, 15));
}

ALWAYS_INLINE reg reg_up64(reg a, reg after) {
    return MM(castpd_si128)(MM(shuffle_pd)(MM(castsi128_pd)(a), MM(castsi128_pd)(after), 1));
}

ALWAYS_INLINE reg reg_down64(reg a, reg before) { return reg_up64(before, a); }
ALWAYS_INLINE bool reg_any(reg a) {
    return MM(movemask_epi8)(MM(cmpeq_epi8)(a, MM(setzero_si128)())) != 0xFFFF;
}

ALWAYS_INLINE uint32_t reg_least16(reg a) {
    a = reg_min16(a, MM(srli_si128)(a, 8));
    a = reg_min16(a, MM(srli_si128)(a, 4));
    return (uint16_t)MM(cvtsi128_si32)(reg_min16(a, MM(srli_si128)(a, 2)));
}

ALWAYS_INLINE uint32_t regs_mask16(const reg *a) {
    return (uint32_t)MM(movemask_epi8)(MM(packs_epi16)(a[0], a[1]));
}

/* Each byte of `bits` eight times over. */
ALWAYS_INLINE reg reg_repeat_bytes(uint32_t bits) {
    const reg bytes = MM(cvtsi32_si128)((int32_t)bits);
    const reg twice = MM(unpacklo_epi8)(bytes, bytes);
    const reg four_times = MM(unpacklo_epi16)(twice, twice);
    return MM(unpacklo_epi32)(four_times, four_times);
}

ALWAYS_INLINE reg reg_load_widened(const uint8_t *from) {
    return MM(unpacklo_epi8)(MM(cvtsi64_si128)((int64_t)load_word(from)), MM(setzero_si128)());
}

ALWAYS_INLINE void reg_store_lines(uint8_t *to, ptrdiff_t apart, reg a) {
    (void)apart;
    MM(storeu_si128)((void *)to, a);
}

/* One register is one group of eight lanes here, so there are no halves to bring together. */
ALWAYS_INLINE reg reg_load_eighths(const uint16_t *from) {
    return MM(loadu_si128)((const void *)from);
}

ALWAYS_INLINE void reg_store_rows(uint64_t *rows, reg first, reg second) {
    MM(storeu_si128)((void *)rows, first);
    MM(storeu_si128)((void *)(rows + 2), second);
}

ALWAYS_INLINE void reg_load_rows(const uint64_t *rows, reg *first, reg *second) {
    *first = MM(loadu_si128)((const void *)rows);
    *second = MM(loadu_si128)((const void *)(rows + 2));
}

#endif

/* The AVX2 tier's register, and the operations that must cross between its halves. */
#ifndef TAC_SIMD_REG_AVX2_H
#define TAC_SIMD_REG_AVX2_H

#include "base/portable.h"
#include "simd/intrinsics.h"

typedef X86(_m256i) reg;
enum { REGS = 1 };

#define INTRINSIC(name) MM256(name)
#define WHOLE_INTRINSIC(name) MM256(name##_si256)

ALWAYS_INLINE reg reg_min16(reg a, reg b) { return MM256(min_epu16)(a, b); }
ALWAYS_INLINE reg reg_max16(reg a, reg b) { return MM256(max_epu16)(a, b); }

/* The high half of `a`, then the low half of `b`. */
ALWAYS_INLINE reg inner_halves(reg a, reg b) { return MM256(permute2x128_si256)(a, b, 0x21); }

ALWAYS_INLINE reg reg_down8(reg a, reg before) {
    return MM256(alignr_epi8)(a, inner_halves(before, a), 15);
}
ALWAYS_INLINE reg reg_up8(reg a, reg after) {
    return MM256(alignr_epi8)(inner_halves(a, after), a, 1);
}
ALWAYS_INLINE reg reg_down16(reg a, reg before) {
    return MM256(alignr_epi8)(a, inner_halves(before, a), 14);
}
ALWAYS_INLINE reg reg_up16(reg a, reg after) {
    return MM256(alignr_epi8)(inner_halves(a, after), a, 2);
}
ALWAYS_INLINE reg reg_down64(reg a, reg before) {
    return MM256(alignr_epi8)(a, inner_halves(before, a), 8);
}
ALWAYS_INLINE reg reg_up64(reg a, reg after) {
    return MM256(alignr_epi8)(inner_halves(a, after), a, 8);
}
ALWAYS_INLINE bool reg_any(reg a) { return !MM256(testz_si256)(a, a); }

ALWAYS_INLINE uint32_t reg_least16(reg a) {
    const reg128 folded = MM(min_epu16)(MM256(castsi256_si128)(a), MM256(extracti128_si256)(a, 1));
    return (uint16_t)MM(cvtsi128_si32)(MM(minpos_epu16)(folded));
}

ALWAYS_INLINE uint32_t regs_mask16(const reg *a) {
    return (uint32_t)MM(movemask_epi8)(
        MM(packs_epi16)(MM256(castsi256_si128)(*a), MM256(extracti128_si256)(*a, 1)));
}

/* Each byte of `bits` eight times over. */
ALWAYS_INLINE reg reg_repeat_bytes(uint32_t bits) {
    const int64_t next = 0x0101010101010101;
    return MM256(shuffle_epi8)(MM256(set1_epi32)((int32_t)bits),
                               MM256(set_epi64x)(3 * next, 2 * next, next, 0));
}

ALWAYS_INLINE reg reg_load_widened(const uint8_t *from) {
    return MM256(cvtepu8_epi16)(MM(loadu_si128)((const void *)from));
}

/* Each 128 bits, `apart` bytes from the last. */
ALWAYS_INLINE void reg_store_lines(uint8_t *to, ptrdiff_t apart, reg a) {
    MM(storeu_si128)((void *)to, MM256(castsi256_si128)(a));
    MM(storeu_si128)((void *)(to + apart), MM256(extracti128_si256)(a, 1));
}

/* Eight lanes of a line, beside the same eight of the line eight further on. */
ALWAYS_INLINE reg reg_load_eighths(const uint16_t *from) {
    return MM256(inserti128_si256)(MM256(castsi128_si256)(MM(loadu_si128)((const void *)from)),
                                   MM(loadu_si128)((const void *)(from + 128)), 1);
}

/* The low halves hold four rows, and the high halves the four that lie eight further on. */
ALWAYS_INLINE void reg_store_rows(uint64_t *rows, reg first, reg second) {
    MM256(storeu_si256)((void *)rows, MM256(permute2x128_si256)(first, second, 0x20));
    MM256(storeu_si256)((void *)(rows + 8), MM256(permute2x128_si256)(first, second, 0x31));
}

ALWAYS_INLINE void reg_load_rows(const uint64_t *rows, reg *first, reg *second) {
    const reg upper = MM256(loadu_si256)((const void *)rows),
              lower = MM256(loadu_si256)((const void *)(rows + 8));
    *first = MM256(permute2x128_si256)(upper, lower, 0x20);
    *second = MM256(permute2x128_si256)(upper, lower, 0x31);
}

/* In each half, the bytes of `table` that `indices` name, or 0 where an index has its top bit. */
#define REG_PICKS_BYTES
ALWAYS_INLINE reg reg_pick8(reg table, reg indices) { return MM256(shuffle_epi8)(table, indices); }

#endif

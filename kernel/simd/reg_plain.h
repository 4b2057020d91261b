/* The plain tier's register: a 64-bit word, with its lanes by carry-free arithmetic. */
#ifndef TAC_SIMD_REG_PLAIN_H
#define TAC_SIMD_REG_PLAIN_H

#include "base/portable.h"

typedef uint64_t reg;
enum { REGS = 4 };

#define LANE_ONES UINT64_C(0x0001000100010001)
#define LANE_TOPS UINT64_C(0x8000800080008000)

ALWAYS_INLINE reg reg_load(const void *from) { return load_word(from); }
ALWAYS_INLINE void reg_store(void *to, reg a) { store_word(to, a); }
ALWAYS_INLINE reg reg_splat16(uint32_t lane) { return (uint16_t)lane * LANE_ONES; }
ALWAYS_INLINE reg reg_splat64(uint64_t word) { return word; }
ALWAYS_INLINE reg reg_and(reg a, reg b) { return a & b; }
ALWAYS_INLINE reg reg_or(reg a, reg b) { return a | b; }
ALWAYS_INLINE reg reg_xor(reg a, reg b) { return a ^ b; }
ALWAYS_INLINE reg reg_without(reg a, reg b) { return a & ~b; }
ALWAYS_INLINE bool reg_any(reg a) { return a != 0; }

ALWAYS_INLINE reg reg_shl16(reg a, int32_t by) { return a << by & reg_splat16(0xFFFFU << by); }
ALWAYS_INLINE reg reg_shr16(reg a, int32_t by) { return a >> by & reg_splat16(0xFFFFU >> by); }
ALWAYS_INLINE reg reg_shl64(reg a, int32_t by) { return a << by; }
ALWAYS_INLINE reg reg_shr64(reg a, int32_t by) { return a >> by; }

ALWAYS_INLINE reg reg_down16(reg a, reg before) { return a << 16 | before >> 48; }
ALWAYS_INLINE reg reg_up16(reg a, reg after) { return a >> 16 | after << 48; }
ALWAYS_INLINE reg reg_down64(reg a, reg before) { return (void)a, before; }
ALWAYS_INLINE reg reg_up64(reg a, reg after) { return (void)a, after; }

/* Spreads each lane's top bit over the lane. */
ALWAYS_INLINE reg fill_lanes(reg tops) { return (tops - (tops >> 15)) | tops; }

ALWAYS_INLINE reg reg_add64(reg a, reg b) { return a + b; }

ALWAYS_INLINE reg reg_add16(reg a, reg b) {
    return ((a & ~LANE_TOPS) + (b & ~LANE_TOPS)) ^ ((a ^ b) & LANE_TOPS);
}

ALWAYS_INLINE reg reg_sub16(reg a, reg b) { return ~reg_add16(~a, b); }

ALWAYS_INLINE reg reg_adds16(reg a, reg b) {
    const reg sum = reg_add16(a, b);
    return sum | fill_lanes(((a & b) | ((a | b) & ~sum)) & LANE_TOPS);
}

ALWAYS_INLINE reg reg_subs16(reg a, reg b) { return ~reg_adds16(~a, b); }
ALWAYS_INLINE reg reg_min16(reg a, reg b) { return a - reg_subs16(a, b); }

ALWAYS_INLINE reg reg_max16(reg a, reg b) { return b + reg_subs16(a, b); }

ALWAYS_INLINE reg reg_equal16(reg a, reg b) {
    const reg differing = a ^ b;
    return fill_lanes(~(((differing & ~LANE_TOPS) + ~LANE_TOPS) | differing) & LANE_TOPS);
}

ALWAYS_INLINE reg reg_scale16(reg a, int32_t factor) {
    const reg even = UINT64_C(0x0000FFFF0000FFFF);
    return ((a & even) * (uint64_t)factor & even) | ((a >> 16 & even) * (uint64_t)factor & even)
                                                        << 16;
}

static inline reg multiply_lanes(reg a, reg b, int dropped_bits) {
    reg products = 0;
    for (int at = 0; at < 64; at += 16)
        products |= ((a >> at & 0xFFFF) * (b >> at & 0xFFFF) >> dropped_bits & 0xFFFF) << at;
    return products;
}

ALWAYS_INLINE reg reg_mul16(reg a, reg b) { return multiply_lanes(a, b, 0); }
ALWAYS_INLINE reg reg_mulhi16(reg a, reg b) { return multiply_lanes(a, b, 16); }

ALWAYS_INLINE uint32_t reg_least16(reg a) {
    a = reg_min16(a, a >> 32);
    return (uint16_t)reg_min16(a, a >> 16);
}

ALWAYS_INLINE uint32_t regs_mask16(const reg *a) {
    uint32_t mask = 0;
    UNROLL
    for (int i = 0; i < REGS; i++)
        mask |= (uint32_t)((a[i] & LANE_ONES) * UINT64_C(0x1000200040008000) >> 60) << 4 * i;
    return mask;
}

#define BYTE_ONES UINT64_C(0x0101010101010101)
#define BYTE_TOPS UINT64_C(0x8080808080808080)

ALWAYS_INLINE reg fill_bytes(reg tops) { return (tops - (tops >> 7)) | tops; }
ALWAYS_INLINE reg reg_down8(reg a, reg before) { return a << 8 | before >> 56; }
ALWAYS_INLINE reg reg_up8(reg a, reg after) { return a >> 8 | after << 56; }

ALWAYS_INLINE reg reg_top8(reg a) { return fill_bytes(a & BYTE_TOPS); }
ALWAYS_INLINE reg reg_top16(reg a) { return fill_lanes(a & LANE_TOPS); }

ALWAYS_INLINE reg reg_sub8(reg a, reg b) {
    return ((a | BYTE_TOPS) - (b & ~BYTE_TOPS)) ^ ((a ^ ~b) & BYTE_TOPS);
}

ALWAYS_INLINE reg reg_subs8(reg a, reg b) {
    const reg difference = reg_sub8(a, b);
    return difference & ~fill_bytes(((~a & b) | ((~a | b) & difference)) & BYTE_TOPS);
}

ALWAYS_INLINE reg reg_min8(reg a, reg b) { return a - reg_subs8(a, b); }
ALWAYS_INLINE reg reg_max8(reg a, reg b) { return b + reg_subs8(a, b); }

ALWAYS_INLINE reg reg_equal8(reg a, reg b) {
    const reg differing = a ^ b;
    return fill_bytes(~(((differing & ~BYTE_TOPS) + ~BYTE_TOPS) | differing) & BYTE_TOPS);
}

/* The product lines the eight top bits up in the highest byte. */
ALWAYS_INLINE uint32_t reg_mask8(reg a) {
    return (uint32_t)((a >> 7 & BYTE_ONES) * UINT64_C(0x0102040810204080) >> 56);
}

ALWAYS_INLINE reg reg_repeat_bytes(uint32_t bits) { return (uint8_t)bits * BYTE_ONES; }

ALWAYS_INLINE reg reg_load_widened(const uint8_t *from) {
    return from[0] | (reg)from[1] << 16 | (reg)from[2] << 32 | (reg)from[3] << 48;
}

ALWAYS_INLINE void regs_store_columns(uint8_t *lines, ptrdiff_t pitch, const reg a[8]) {
    for (int byte = 0; byte < 8; byte++) {
        reg eight = 0;
        UNROLL
        for (int i = 0; i < 8; i++) eight |= (a[i] >> 8 * byte & 0xFF) << 8 * i;
        store_word(lines + byte / 2 * pitch + byte % 2 * 8, eight);
    }
}

/* Transposes 4 x 4 lanes. The steps are in lanes, from one word to the next. */
ALWAYS_INLINE void transpose_words(uint16_t *to, ptrdiff_t to_step, const uint16_t *from,
                                   ptrdiff_t from_step) {
    const reg even = UINT64_C(0x0000FFFF0000FFFF), low = UINT32_MAX;
    const reg a = reg_load(from), b = reg_load(from + from_step),
              c = reg_load(from + 2 * from_step), d = reg_load(from + 3 * from_step);
    const reg ab_even = (a & even) | (b & even) << 16, ab_odd = (a >> 16 & even) | (b & ~even);
    const reg cd_even = (c & even) | (d & even) << 16, cd_odd = (c >> 16 & even) | (d & ~even);
    reg_store(to, (ab_even & low) | cd_even << 32);
    reg_store(to + to_step, (ab_odd & low) | cd_odd << 32);
    reg_store(to + 2 * to_step, ab_even >> 32 | (cd_even & ~low));
    reg_store(to + 3 * to_step, ab_odd >> 32 | (cd_odd & ~low));
}

ALWAYS_INLINE void transpose_lines(uint16_t *to, const uint16_t *from) {
    for (ptrdiff_t y = 0; y < 16; y += 4)
        for (ptrdiff_t x = 0; x < 16; x += 4)
            transpose_words(to + x * 16 + y, 16, from + y * 16 + x, 16);
}

ALWAYS_INLINE void regs_to_rows(uint64_t *rows, const reg patches[4]) {
    transpose_words((uint16_t *)rows, 4, (const uint16_t *)patches, 4);
}
ALWAYS_INLINE void regs_from_rows(reg patches[4], const uint64_t *rows) {
    transpose_words((uint16_t *)patches, 4, (const uint16_t *)rows, 4);
}

#endif

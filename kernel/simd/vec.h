/* The one vector type that kernels are written against: 256 bits in a tier's own registers. */
#ifndef TAC_SIMD_VEC_H
#define TAC_SIMD_VEC_H

#include "simd/tiers.h"

#if defined(TAC_KERNELS_AVX2)
#define TIERED(name) tac__avx2_##name
#elif defined(TAC_KERNELS_SIMD128)
#define TIERED(name) tac__simd128_##name
#else
#define TIERED(name) tac__plain_##name
#endif

#if defined(TAC_KERNELS_AVX2) || defined(TAC_KERNELS_SIMD128)
#include "simd/reg_lanes.h"
#else
#include "simd/reg_plain.h"
#endif

/* For long loops and functions. Where a vector takes several registers they are large enough
 * already. */
#if defined(TAC_KERNELS_AVX2)
#define UNROLL_IF_WIDE UNROLL
#define INLINE_IF_WIDE ALWAYS_INLINE
#else
#define INLINE_IF_WIDE static inline
#define UNROLL_IF_WIDE
#endif

/* Lanes of 8, 16 or 64 bits. As tiles, a lane is a row and bit 0 its left end. */
typedef struct {
    reg part[REGS];
} vec;

#define RETURN_EACH(expression)                                   \
    vec result;                                                   \
    UNROLL                                                        \
    for (int i = 0; i < REGS; i++) result.part[i] = (expression); \
    return result

#define VEC_BINARY(name) \
    ALWAYS_INLINE vec vec_##name(vec a, vec b) { RETURN_EACH(reg_##name(a.part[i], b.part[i])); }
#define VEC_WITH_NUMBER(name)                             \
    ALWAYS_INLINE vec vec_##name(vec a, int32_t number) { \
        RETURN_EACH(reg_##name(a.part[i], number));       \
    }

VEC_BINARY(and)
VEC_BINARY(or)
VEC_BINARY(xor)
VEC_BINARY(without)
VEC_BINARY(add64)
VEC_BINARY(mulhi16) /* the upper half of the unsigned product */
VEC_BINARY(add16)
#if defined(PLAIN_HAS_LANES) && !defined(TAC_KERNELS_AVX2) && !defined(TAC_KERNELS_SIMD128)
#include "simd/plain_lanes.h"
#else
VEC_BINARY(sub8)
VEC_BINARY(subs8)
VEC_BINARY(min8)
VEC_BINARY(max8)
VEC_BINARY(equal8)
VEC_BINARY(sub16)
VEC_BINARY(adds16) /* unsigned and saturating, as are subs8 and subs16 */
VEC_BINARY(subs16)
VEC_BINARY(min16)
VEC_BINARY(max16)
VEC_BINARY(equal16)
VEC_BINARY(mul16)
VEC_WITH_NUMBER(scale16)
#endif
#if defined(REG_PICKS_BYTES)
VEC_BINARY(pick8)
#endif
VEC_WITH_NUMBER(shl16) /* every shift is by less than the lane's width */
VEC_WITH_NUMBER(shr16)
VEC_WITH_NUMBER(shl64)
VEC_WITH_NUMBER(shr64)

ALWAYS_INLINE vec vec_load(const void *from) {
    RETURN_EACH(reg_load((const char *)from + sizeof(reg) * (size_t)i));
}
ALWAYS_INLINE vec vec_splat16(uint32_t lane) { RETURN_EACH(reg_splat16(lane)); }
ALWAYS_INLINE vec vec_splat8(uint32_t lane) { return vec_splat16((uint8_t)lane * 0x101U); }
ALWAYS_INLINE vec vec_splat64(uint64_t word) { RETURN_EACH(reg_splat64(word)); }
ALWAYS_INLINE vec vec_zero(void) { return vec_splat64(0); }
ALWAYS_INLINE vec vec_ones(void) { return vec_splat64(UINT64_MAX); }
/* All ones in each lane whose top bit is set. */
ALWAYS_INLINE vec vec_top8(vec a) { RETURN_EACH(reg_top8(a.part[i])); }
ALWAYS_INLINE vec vec_top16(vec a) { RETURN_EACH(reg_top16(a.part[i])); }
ALWAYS_INLINE vec vec_not(vec a) { return vec_xor(a, vec_ones()); }

ALWAYS_INLINE void vec_store(void *to, vec a) {
    UNROLL
    for (int i = 0; i < REGS; i++) reg_store((char *)to + sizeof(reg) * (size_t)i, a.part[i]);
}

/* Sixteen bytes, each in a 16-bit lane. */
ALWAYS_INLINE vec vec_load_widened(const uint8_t *from) {
    RETURN_EACH(reg_load_widened(from + sizeof(reg) / 2 * (size_t)i));
}

ALWAYS_INLINE void vec_store_halves(uint8_t *low, uint8_t *high, vec a) {
#if defined(TAC_KERNELS_AVX2)
    reg_store_lines(low, high - low, a.part[0]);
#else
    memcpy(low, a.part, sizeof a / 2);
    memcpy(high, a.part + REGS / 2, sizeof a / 2);
#endif
}

/* Writes 16 lines of 16 bytes. Each lane of columns[x] has that line's bytes x and x + 8. */
ALWAYS_INLINE void vec_store_columns(uint8_t *lines, ptrdiff_t pitch, const vec columns[8]) {
    UNROLL
    for (int i = 0; i < REGS; i++) {
        reg parts[8];
        UNROLL
        for (int x = 0; x < 8; x++) parts[x] = columns[x].part[i];
        regs_store_columns(lines + 16 / REGS * i * pitch, pitch, parts);
    }
}

ALWAYS_INLINE vec vec_select(vec mask, vec where_set, vec where_clear) {
    return vec_or(vec_and(where_set, mask), vec_without(where_clear, mask));
}

ALWAYS_INLINE void vec_merge(void *into, vec a) { vec_store(into, vec_or(vec_load(into), a)); }

/* The high half of `a`, then the low half of `b`. */
ALWAYS_INLINE vec vec_inner_halves(vec a, vec b) {
#if defined(TAC_KERNELS_AVX2)
    RETURN_EACH(inner_halves(a.part[i], b.part[i]));
#else
    RETURN_EACH(i < REGS / 2 ? a.part[(i + REGS / 2) % REGS] : b.part[i % (REGS / 2)]);
#endif
}

/* Moves every lane one place. The lane that comes in is the nearest of the neighbouring vector. */
#define PART_BEFORE (i ? a.part[(i + REGS - 1) % REGS] : before.part[REGS - 1])
#define PART_AFTER (i + 1 < REGS ? a.part[(i + 1) % REGS] : after.part[0])
ALWAYS_INLINE vec vec_down8(vec a, vec before) { RETURN_EACH(reg_down8(a.part[i], PART_BEFORE)); }
ALWAYS_INLINE vec vec_up8(vec a, vec after) { RETURN_EACH(reg_up8(a.part[i], PART_AFTER)); }
ALWAYS_INLINE vec vec_down16(vec a, vec before) { RETURN_EACH(reg_down16(a.part[i], PART_BEFORE)); }
ALWAYS_INLINE vec vec_down64(vec a, vec before) { RETURN_EACH(reg_down64(a.part[i], PART_BEFORE)); }
ALWAYS_INLINE vec vec_up16(vec a, vec after) { RETURN_EACH(reg_up16(a.part[i], PART_AFTER)); }
ALWAYS_INLINE vec vec_up64(vec a, vec after) { RETURN_EACH(reg_up64(a.part[i], PART_AFTER)); }

ALWAYS_INLINE bool vec_any(vec a) {
    UNROLL
    for (int i = 1; i < REGS; i++) a.part[0] = reg_or(a.part[0], a.part[i]);
    return reg_any(a.part[0]);
}

ALWAYS_INLINE uint32_t vec_least16(vec a) {
    UNROLL
    for (int i = 1; i < REGS; i++) a.part[0] = reg_min16(a.part[0], a.part[i]);
    return reg_least16(a.part[0]);
}

/* One bit per lane, of lanes that are all ones or all zeros. */
ALWAYS_INLINE uint32_t vec_mask16(vec a) { return regs_mask16(a.part); }

/* The top bit of each byte. */
ALWAYS_INLINE uint32_t vec_mask8(vec a) {
    uint32_t mask = 0;
    UNROLL
    for (int i = 0; i < REGS; i++) mask |= reg_mask8(a.part[i]) << 32 / REGS * i;
    return mask;
}

ALWAYS_INLINE vec vec_repeat_bytes(uint32_t bits) {
    RETURN_EACH(reg_repeat_bytes(bits >> 32 / REGS * i));
}

/* The inverses of vec_mask8 and vec_mask16: a lane of ones for each bit. */
ALWAYS_INLINE vec vec_from_mask8(uint32_t mask) {
    const vec own_bit = vec_splat64(UINT64_C(0x8040201008040201));
    return vec_equal8(vec_and(vec_repeat_bytes(mask), own_bit), own_bit);
}

ALWAYS_INLINE vec vec_from_mask16(uint32_t mask) {
    static const uint16_t own_bit[16] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                         0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                         0x1000, 0x2000, 0x4000, 0x8000};
    return vec_equal16(vec_and(vec_splat16(mask), vec_load(own_bit)), vec_load(own_bit));
}

/* Four patches side by side as sixteen 64-bit rows, and back. */
ALWAYS_INLINE void patches_to_rows(uint64_t *rows, const vec patches[4]) {
    UNROLL
    for (int i = 0; i < REGS; i++) {
        const reg parts[4] = {patches[0].part[i], patches[1].part[i], patches[2].part[i],
                              patches[3].part[i]};
        regs_to_rows(rows + 16 / REGS * (ptrdiff_t)i, parts);
    }
}

ALWAYS_INLINE void patches_from_rows(vec patches[4], const uint64_t *rows) {
    UNROLL
    for (int i = 0; i < REGS; i++) {
        reg parts[4];
        regs_from_rows(parts, rows + 16 / REGS * (ptrdiff_t)i);
        UNROLL
        for (int k = 0; k < 4; k++) patches[k].part[i] = parts[k];
    }
}

#endif

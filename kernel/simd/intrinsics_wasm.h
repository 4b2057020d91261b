/* The operations of the 128-bit tier, in wasm's own instructions.
 *
 * SIMDe 0.7 does several of them a lane at a time on wasm, which makes a reach ten times slower.
 * A shift's count must be less than the lane's width, as the kernels' always is. */
#ifndef TAC_SIMD_INTRINSICS_WASM_H
#define TAC_SIMD_INTRINSICS_WASM_H

#include <wasm_simd128.h>

typedef v128_t as_wasm__m128i;

#define as_wasm_mm_loadu_si128 wasm_v128_load
#define as_wasm_mm_storeu_si128 wasm_v128_store
#define as_wasm_mm_set1_epi16 wasm_i16x8_splat
#define as_wasm_mm_set1_epi64x wasm_i64x2_splat
#define as_wasm_mm_setzero_si128() wasm_i64x2_const(0, 0)
#define as_wasm_mm_cvtsi32_si128(number) wasm_i32x4_make(number, 0, 0, 0)
#define as_wasm_mm_cvtsi64_si128(number) wasm_i64x2_make(number, 0)
#define as_wasm_mm_cvtsi128_si32(a) wasm_i32x4_extract_lane(a, 0)
#define as_wasm_mm_castpd_si128(a) (a)
#define as_wasm_mm_castsi128_pd(a) (a)

#define as_wasm_mm_and_si128 wasm_v128_and
#define as_wasm_mm_or_si128 wasm_v128_or
#define as_wasm_mm_xor_si128 wasm_v128_xor
#define as_wasm_mm_andnot_si128(a, b) wasm_v128_andnot(b, a)

#define as_wasm_mm_sub_epi8 wasm_i8x16_sub
#define as_wasm_mm_subs_epu8 wasm_u8x16_sub_sat
#define as_wasm_mm_min_epu8 wasm_u8x16_min
#define as_wasm_mm_max_epu8 wasm_u8x16_max
#define as_wasm_mm_cmpeq_epi8 wasm_i8x16_eq
#define as_wasm_mm_cmpgt_epi8 wasm_i8x16_gt
#define as_wasm_mm_movemask_epi8 wasm_i8x16_bitmask

#define as_wasm_mm_add_epi16 wasm_i16x8_add
#define as_wasm_mm_sub_epi16 wasm_i16x8_sub
#define as_wasm_mm_adds_epu16 wasm_u16x8_add_sat
#define as_wasm_mm_subs_epu16 wasm_u16x8_sub_sat
#define as_wasm_mm_min_epu16 wasm_u16x8_min
#define as_wasm_mm_max_epu16 wasm_u16x8_max
#define as_wasm_mm_cmpeq_epi16 wasm_i16x8_eq
#define as_wasm_mm_mullo_epi16 wasm_i16x8_mul
#define as_wasm_mm_packs_epi16 wasm_i8x16_narrow_i16x8
#define as_wasm_mm_packus_epi16 wasm_u8x16_narrow_i16x8
#define as_wasm_mm_add_epi64 wasm_i64x2_add

#define as_wasm_mm_set1_epi32 wasm_i32x4_splat
#define as_wasm_mm_add_epi32 wasm_i32x4_add
#define as_wasm_mm_sub_epi32 wasm_i32x4_sub
#define as_wasm_mm_min_epi32 wasm_i32x4_min
#define as_wasm_mm_max_epi32 wasm_i32x4_max
#define as_wasm_mm_cmpeq_epi32 wasm_i32x4_eq
#define as_wasm_mm_packs_epi32 wasm_i16x8_narrow_i32x4

static inline v128_t as_wasm_mm_mulhi_epu16(v128_t a, v128_t b) {
    return wasm_u16x8_narrow_i32x4(wasm_u32x4_shr(wasm_u32x4_extmul_low_u16x8(a, b), 16),
                                   wasm_u32x4_shr(wasm_u32x4_extmul_high_u16x8(a, b), 16));
}

/* clang 14 shifts a lane at a time once it has moved the count to another block. This pins it. */
static inline __attribute__((always_inline)) int32_t pinned_count(v128_t count) {
    int32_t number = wasm_i32x4_extract_lane(count, 0);
    if (!__builtin_constant_p(number)) __asm__ volatile("" : "+r"(number));
    return number;
}

#define as_wasm_mm_srai_epi16 wasm_i16x8_shr
#define as_wasm_mm_sll_epi16(a, count) wasm_i16x8_shl(a, pinned_count(count))
#define as_wasm_mm_srl_epi16(a, count) wasm_u16x8_shr(a, pinned_count(count))
#define as_wasm_mm_sll_epi64(a, count) wasm_i64x2_shl(a, pinned_count(count))
#define as_wasm_mm_srl_epi64(a, count) wasm_u64x2_shr(a, pinned_count(count))

/* Sixteen bytes of `a` and then `b`, from the nth on. */
#define BYTES_FROM(a, b, n)                                                                    \
    wasm_i8x16_shuffle(a, b, n, (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7, \
                       (n) + 8, (n) + 9, (n) + 10, (n) + 11, (n) + 12, (n) + 13, (n) + 14,     \
                       (n) + 15)
#define as_wasm_mm_slli_si128(a, bytes) BYTES_FROM(as_wasm_mm_setzero_si128(), a, 16 - (bytes))
#define as_wasm_mm_srli_si128(a, bytes) BYTES_FROM(a, as_wasm_mm_setzero_si128(), (bytes))
#define as_wasm_mm_shuffle_pd(a, b, lanes) wasm_i64x2_shuffle(a, b, (lanes) % 2, 2 + (lanes) / 2)

#define as_wasm_mm_unpacklo_epi8(a, b) \
    wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define as_wasm_mm_unpackhi_epi8(a, b) \
    wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
#define as_wasm_mm_unpacklo_epi16(a, b) wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define as_wasm_mm_unpackhi_epi16(a, b) wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
#define as_wasm_mm_unpacklo_epi32(a, b) wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)
#define as_wasm_mm_unpackhi_epi32(a, b) wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)
#define as_wasm_mm_unpacklo_epi64(a, b) wasm_i64x2_shuffle(a, b, 0, 2)
#define as_wasm_mm_unpackhi_epi64(a, b) wasm_i64x2_shuffle(a, b, 1, 3)

#endif

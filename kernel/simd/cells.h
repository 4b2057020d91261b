/* Storing 16-bit lanes as the cells of a caller's array, which are narrower or wider. */
#ifndef TAC_SIMD_CELLS_H
#define TAC_SIMD_CELLS_H

#include "simd/vec.h"

/* Sixteen bytes, from lanes that are all below 256. */
ALWAYS_INLINE void vec_store_narrowed(uint8_t *to, vec a) {
#if defined(TAC_KERNELS_AVX2)
    simde_mm_storeu_si128(to, simde_mm_packus_epi16(simde_mm256_castsi256_si128(a.part[0]),
                                                    simde_mm256_extracti128_si256(a.part[0], 1)));
#elif defined(TAC_KERNELS_SIMD128)
    reg_store(to, simde_mm_packus_epi16(a.part[0], a.part[1]));
#else
    UNROLL
    for (int i = 0; i < 16; i++) to[i] = (uint8_t)(a.part[i / 4] >> i % 4 * 16);
#endif
}

/* Sixteen 32-bit cells, from their low and high halves. */
ALWAYS_INLINE void vec_store_joined(int32_t *to, vec low, vec high) {
    UNROLL
    for (int i = 0; i < REGS; i++, to += 16 / REGS) {
#if defined(TAC_KERNELS_AVX2) || defined(TAC_KERNELS_SIMD128)
        const reg first = INTRINSIC(unpacklo_epi16)(low.part[i], high.part[i]);
        const reg second = INTRINSIC(unpackhi_epi16)(low.part[i], high.part[i]);
#if defined(TAC_KERNELS_AVX2)
        reg_store(to, simde_mm256_permute2x128_si256(first, second, 0x20));
        reg_store(to + 8, simde_mm256_permute2x128_si256(first, second, 0x31));
#else
        reg_store(to, first);
        reg_store(to + 4, second);
#endif
#else
        UNROLL
        for (int lane = 0; lane < 4; lane++)
            to[lane] = (int32_t)((uint16_t)(low.part[i] >> 16 * lane) |
                                 (uint32_t)(high.part[i] >> 16 * lane) << 16);
#endif
    }
}

#endif

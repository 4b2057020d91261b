/* Moving between lanes and the cells of a caller's array, which are narrower or wider. */
#ifndef TAC_SIMD_CELLS_H
#define TAC_SIMD_CELLS_H

#include "simd/vec.h"

/* Sixteen bytes, from lanes that are all below 256. */
ALWAYS_INLINE void vec_store_narrowed(uint8_t *to, vec a) {
#if defined(TAC_KERNELS_AVX2)
    MM(storeu_si128)
    ((void *)to,
     MM(packus_epi16)(MM256(castsi256_si128)(a.part[0]), MM256(extracti128_si256)(a.part[0], 1)));
#elif defined(TAC_KERNELS_SIMD128)
    reg_store(to, MM(packus_epi16)(a.part[0], a.part[1]));
#else
    UNROLL
    for (int i = 0; i < 16; i++) to[i] = (uint8_t)(a.part[i / 4] >> i % 4 * 16);
#endif
}

/* Eight 16-bit numbers, each in 32 bits. */
ALWAYS_INLINE vec vec_load_16_in_32(const void *from) {
#if defined(TAC_KERNELS_AVX2)
    return (vec){{MM256(cvtepu16_epi32)(MM(loadu_si128)((const void *)from))}};
#elif defined(TAC_KERNELS_SIMD128)
    const reg all = reg_load(from), zero = reg_splat64(0);
    return (vec){{MM(unpacklo_epi16)(all, zero), MM(unpackhi_epi16)(all, zero)}};
#else
    uint16_t numbers[8];
    memcpy(numbers, from, sizeof numbers);
    RETURN_EACH(numbers[2 * i] | (reg)numbers[2 * i + 1] << 32);
#endif
}

/* Eight bytes, each in 32 bits. */
ALWAYS_INLINE vec vec_load_8_in_32(const void *from) {
#if defined(TAC_KERNELS_AVX2)
    return (vec){{MM256(cvtepu8_epi32)(MM(cvtsi64_si128)((int64_t)load_word(from)))}};
#elif defined(TAC_KERNELS_SIMD128)
    const reg all = reg_load_widened(from), zero = reg_splat64(0);
    return (vec){{MM(unpacklo_epi16)(all, zero), MM(unpackhi_epi16)(all, zero)}};
#else
    const uint8_t *bytes = from;
    RETURN_EACH(bytes[2 * i] | (reg)bytes[2 * i + 1] << 32);
#endif
}

/* Four bytes, each in 64 bits. */
ALWAYS_INLINE vec vec_load_8_in_64(const uint8_t *from) {
#if defined(TAC_KERNELS_AVX2) || defined(TAC_KERNELS_SIMD128)
    int32_t four;
    memcpy(&four, from, sizeof four);
    const reg128 bytes = MM(cvtsi32_si128)(four);
#endif
#if defined(TAC_KERNELS_AVX2)
    return (vec){{MM256(cvtepu8_epi64)(bytes)}};
#elif defined(TAC_KERNELS_SIMD128)
    const reg zero = reg_splat64(0), all = MM(unpacklo_epi16)(MM(unpacklo_epi8)(bytes, zero), zero);
    return (vec){{MM(unpacklo_epi32)(all, zero), MM(unpackhi_epi32)(all, zero)}};
#else
    RETURN_EACH(from[i]);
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
        reg_store(to, MM256(permute2x128_si256)(first, second, 0x20));
        reg_store(to + 8, MM256(permute2x128_si256)(first, second, 0x31));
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

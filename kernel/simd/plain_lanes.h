/* Part of vec.h: the plain tier's dearest operations, in the compiler's own vector types. */
#ifndef TAC_SIMD_PLAIN_LANES_H
#define TAC_SIMD_PLAIN_LANES_H

typedef uint8_t lanes8 __attribute__((vector_size(16)));
typedef uint16_t lanes16 __attribute__((vector_size(16)));

/* `expression` is of `a` and `b`, which hold two words of each argument. */
#define VEC_BY_LANES(name, bits, expression)                    \
    ALWAYS_INLINE vec vec_##name##bits(vec first, vec second) { \
        UNROLL                                                  \
        for (int i = 0; i < REGS; i += 2) {                     \
            lanes##bits a, b;                                   \
            memcpy(&a, first.part + i, sizeof a);               \
            memcpy(&b, second.part + i, sizeof b);              \
            a = (lanes##bits)(expression);                      \
            memcpy(first.part + i, &a, sizeof a);               \
        }                                                       \
        return first;                                           \
    }

#define VEC_COMPARING(bits)                                        \
    VEC_BY_LANES(sub, bits, a - b)                                 \
    VEC_BY_LANES(subs, bits, (a - b) & (lanes##bits)(a >= b))      \
    VEC_BY_LANES(min, bits, a - ((a - b) & (lanes##bits)(a >= b))) \
    VEC_BY_LANES(max, bits, b + ((a - b) & (lanes##bits)(a >= b))) \
    VEC_BY_LANES(equal, bits, a == b)

VEC_COMPARING(8)
VEC_COMPARING(16)
VEC_BY_LANES(adds, 16, (a + b) | (lanes16)(a + b < a))
VEC_BY_LANES(mul, 16, b *a)

ALWAYS_INLINE vec vec_scale16(vec a, int32_t factor) {
    const reg word = reg_splat16((uint32_t)factor);
    return vec_mul16(a, (vec){{word, word, word, word}});
}

#endif

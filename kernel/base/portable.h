/* Compiler differences, and the smallest arithmetic helpers. */
#ifndef TAC_BASE_PORTABLE_H
#define TAC_BASE_PORTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "tacgrid reads four 16-bit rows as one 64-bit word, which needs a little-endian CPU"
#endif

#if defined(__GNUC__)
#define NEVER_INLINE static __attribute__((noinline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
/* Has an array read from memory, which is quicker than picking it out of the vector just stored. */
#define KEEP_IN_MEMORY(array) __asm__("" : "+m"(array))
#else
#define NEVER_INLINE static __declspec(noinline)
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#define KEEP_IN_MEMORY(array) ((void)(array))
#endif

/* Kernels are specialised by inlining and unrolling. Without optimisation, or with a sanitizer's
 * checks, that would only make the code huge and slow to compile. The plain tier is there to be
 * right and portable, and has one copy of each loop. */
#if !defined(__GNUC__)
#define ALWAYS_INLINE static __forceinline
#define UNROLL
#define UNROLL_TWICE
#elif defined(__OPTIMIZE__) && !defined(TAC_SMALL_CODE) && !defined(TAC_KERNELS_PLAIN)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#if defined(__clang__)
/* Given a count, clang would unroll before inlining has made the bounds constant. */
#pragma clang diagnostic ignored "-Wpass-failed"
#define UNROLL _Pragma("clang loop unroll(full)")
#define UNROLL_TWICE
#else
#define UNROLL _Pragma("GCC unroll 16")
#define UNROLL_TWICE _Pragma("GCC unroll 2")
#endif
#else
#define ALWAYS_INLINE static inline
#define UNROLL
#define UNROLL_TWICE
#endif

static inline int32_t min32(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t max32(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int64_t min64(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t max64(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int32_t abs32(int32_t a) { return a < 0 ? -a : a; }
static inline int32_t clamp32(int64_t a, int32_t low, int32_t high) {
    return (int32_t)min64(max64(a, low), high);
}

static inline int32_t saturating_sum32(int32_t a, int32_t b) {
    const int64_t sum = (int64_t)a + b;
    return UNLIKELY(sum != (int32_t)sum) ? (b < 0 ? INT32_MIN : INT32_MAX) : (int32_t)sum;
}

static inline int32_t common_divisor(int32_t a, int32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static inline int32_t count_bits(uint64_t word) {
#if defined(__GNUC__) && (defined(__POPCNT__) || defined(TAC_KERNELS_AVX2) || \
                          (!defined(__x86_64__) && !defined(__i386__)))
    return __builtin_popcountll(word);
#else
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (int32_t)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
#endif
}

/* The word must not be 0, here and in highest_bit. */
static inline int32_t lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return __builtin_ctzll(word);
#else
    return count_bits(~word & (word - 1));
#endif
}

static inline int32_t highest_bit(uint64_t word) {
#if defined(__GNUC__)
    return 63 - __builtin_clzll(word);
#else
    for (int by = 1; by < 64; by *= 2) word |= word >> by;
    return count_bits(word) - 1;
#endif
}

/* The lowest `count` bits, for 1 to 64. */
static inline uint64_t low_bits(int32_t count) { return UINT64_MAX >> ((64 - count) & 63); }

static inline uint64_t load_word(const void *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

static inline void store_word(void *to, uint64_t word) { memcpy(to, &word, sizeof word); }

#endif

#include "simd/cpu.h"

#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)

struct cpu_leaf {
    uint32_t a, b, c, d;
};

#if defined(_MSC_VER)
#include <intrin.h>

static struct cpu_leaf read_cpu_leaf(uint32_t number) {
    int words[4];
    __cpuidex(words, (int)number, 0);
    return (struct cpu_leaf){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2],
                             (uint32_t)words[3]};
}

static uint32_t saved_registers(void) { return (uint32_t)_xgetbv(0); }
#else
#include <cpuid.h>

static struct cpu_leaf read_cpu_leaf(uint32_t number) {
    struct cpu_leaf leaf;
    __cpuid_count(number, 0, leaf.a, leaf.b, leaf.c, leaf.d);
    return leaf;
}

static uint32_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

/* All of x86-64-v3, since /arch:AVX2 lets a compiler use any of it. */
bool tac__cpu_has_avx2(void) {
    enum { FMA = 1 << 12, MOVBE = 1 << 22, POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28 };
    enum { F16C = 1 << 29, BMI = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8, LZCNT = 1 << 5 };
    enum { XMM_AND_YMM = 6 };
    const uint32_t extended = 0x80000000U;
    return read_cpu_leaf(0).a >= 7 &&
           has_all(read_cpu_leaf(1).c, FMA | MOVBE | POPCNT | OSXSAVE | AVX | F16C) &&
           has_all(saved_registers(), XMM_AND_YMM) &&
           has_all(read_cpu_leaf(7).b, BMI | AVX2 | BMI2) &&
           has_all(read_cpu_leaf(extended + 1).c, LZCNT);
}

#else

bool tac__cpu_has_avx2(void) { return false; }

#endif

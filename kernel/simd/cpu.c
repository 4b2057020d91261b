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

bool tac__cpu_has_avx2(void) {
    const uint32_t popcnt_osxsave_avx = 1U << 23 | 1U << 27 | 1U << 28;
    const uint32_t bmi_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    const uint32_t xmm_and_ymm = 6;
    return read_cpu_leaf(0).a >= 7 &&
           (read_cpu_leaf(1).c & popcnt_osxsave_avx) == popcnt_osxsave_avx &&
           (saved_registers() & xmm_and_ymm) == xmm_and_ymm &&
           (read_cpu_leaf(7).b & bmi_avx2_bmi2) == bmi_avx2_bmi2;
}

#else

bool tac__cpu_has_avx2(void) { return false; }

#endif

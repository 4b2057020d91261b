/* The AVX2 tier, for a tacgrid.c that is compiled with TAC_WITH_AVX2. gcc, clang and clang-cl need
 * no flag for it, and MSVC should have /arch:AVX2 for this file alone. Other CPUs find it empty. */
#include "tacgrid.h"

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#if !defined(TAC_WITH_AVX2)
#pragma message("tacgrid: to have AVX2, define TAC_WITH_AVX2 for both tacgrid.c and tacgrid_avx2.c")
#else
#define TAC_KERNELS_AVX2
#define TAC_HAS_AVX2
#define TAC_OWN_INTRINSICS

/* System headers come first, so that the target below is not given to their functions. */
#include <immintrin.h>
#include <stdlib.h>
#include <string.h>

/* clang-cl's immintrin.h leaves out what /arch does not name. Each of these needs those above. */
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#endif

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt"))), \
                             apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2,bmi,bmi2,popcnt,lzcnt")
#endif

/* MinGW's gcc spills vectors to a stack that it has not aligned for them. These do what its
 * assembler's -muse-unaligned-vector-move does, which a source file cannot ask for. */
#if defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)
__asm__(".macro vmovdqa operands:vararg\n vmovdqu \\operands\n .endm\n"
        ".macro vmovaps operands:vararg\n vmovups \\operands\n .endm\n"
        ".macro vmovapd operands:vararg\n vmovupd \\operands\n .endm\n");
#endif

/* THE KERNELS */

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
#endif

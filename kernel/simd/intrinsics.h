/* The x86 operations that both SIMD tiers are written in. SIMDe gives them on any CPU. wasm does
 * without it, and so does a build for x86-64 that defines TAC_OWN_INTRINSICS. */
#ifndef TAC_SIMD_INTRINSICS_H
#define TAC_SIMD_INTRINSICS_H

#if defined(__wasm_simd128__)
#include "simd/intrinsics_wasm.h"
#define X86(name) as_wasm_##name
#elif defined(TAC_OWN_INTRINSICS)
#include <immintrin.h>
#define X86(name) _##name
#elif defined(TAC_KERNELS_AVX2)
#include <simde/x86/avx2.h>
#define X86(name) simde_##name
#else
#include <simde/x86/sse4.1.h>
#define X86(name) simde_##name
#endif

#define MM(name) X86(mm_##name)
#define MM256(name) X86(mm256_##name)

typedef X86(_m128i) reg128;

#endif

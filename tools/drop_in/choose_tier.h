/* One file is compiled with one set of flags, so it holds the one tier that those allow. With
 * TAC_WITH_AVX2 it also calls the tier in tacgrid_avx2.c, on the CPUs that can run that. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define TAC_IS_X86_64
#endif

#if defined(TAC_IS_X86_64) && defined(TAC_WITH_AVX2)
#define TAC_HAS_AVX2
#endif

#if defined(__has_include)
#if __has_include(<simde/x86/avx2.h>)
#define TAC_FOUND_SIMDE
#endif
#endif

#if defined(TAC_NO_SIMDE) || !(defined(__SSE2__) || defined(_M_X64) || defined(__aarch64__) || \
                               defined(_M_ARM64) || defined(__wasm_simd128__))
#define TAC_HAS_PLAIN
#elif !defined(TAC_FOUND_SIMDE) && !defined(TAC_IS_X86_64) && !defined(__wasm_simd128__)
#pragma message("tacgrid: SIMDe was not found, so this build has no SIMD and is several times " \
                "slower. Install SIMDe, or define TAC_NO_SIMDE to do without.")
#define TAC_HAS_PLAIN
#elif defined(__AVX2__) && !defined(TAC_HAS_AVX2)
#define TAC_KERNELS_AVX2
#define TAC_HAS_AVX2
#else
#define TAC_KERNELS_SIMD128
#define TAC_HAS_SIMD128
#endif

#if !defined(TAC_FOUND_SIMDE) && defined(TAC_IS_X86_64)
#define TAC_OWN_INTRINSICS
#endif

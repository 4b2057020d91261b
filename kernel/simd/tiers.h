/* Calling a hot loop. Each is written once, in a file named *_simd.c that is compiled per tier. */
#ifndef TAC_SIMD_TIERS_H
#define TAC_SIMD_TIERS_H

#include "base/check.h"
#include <tacgrid/context.h>

/* The plain tier has no intrinsics, but gcc and clang can do its lanes in any CPU's vectors. */
#if defined(__GNUC__) && !defined(TAC_WORDS_ONLY) && \
    (defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__))
#define PLAIN_HAS_LANES
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarators and expressions
 */

/* Declares every tier's copy. The *_simd.c file defines it as TIERED(name). */
#define DECLARE_TIERED(result, name, parameters) \
    result tac__plain_##name parameters;         \
    result tac__simd128_##name parameters;       \
    result tac__avx2_##name parameters

/* A build has the tiers whose TAC_HAS macro it defines. The lowest of them needs no test. */
#if defined(TAC_HAS_AVX2) && (defined(TAC_HAS_SIMD128) || defined(TAC_HAS_PLAIN))
#define IF_AVX2(tier, name) (tier) == TAC_TIER_AVX2 ? tac__avx2_##name:
#else
#define IF_AVX2(tier, name)
#endif

#if defined(TAC_HAS_SIMD128) && defined(TAC_HAS_PLAIN)
#define IF_SIMD128(tier, name) (tier) == TAC_TIER_SIMD128 ? tac__simd128_##name:
#else
#define IF_SIMD128(tier, name)
#endif

#if defined(TAC_HAS_PLAIN)
#define LOWEST_TIER(name) tac__plain_##name
#elif defined(TAC_HAS_SIMD128)
#define LOWEST_TIER(name) tac__simd128_##name
#else
#define LOWEST_TIER(name) tac__avx2_##name
#endif

/* The copy for a tier that tac__choose_tier gave; the lowest for 0. */
#define ON_TIER(tier, name) \
    ((void)(tier), IF_AVX2(tier, name) IF_SIMD128(tier, name) LOWEST_TIER(name))

/* The best copy that needs no CPU probe, for calls that have no context. */
#if defined(TAC_HAS_SIMD128)
#define ON_ANY_CPU(name) tac__simd128_##name
#else
#define ON_ANY_CPU(name) LOWEST_TIER(name)
#endif

/* NOLINTEND(bugprone-macro-parentheses) */

/* The tier that serves a wish, or TAC_ERR_TIER. It probes the CPU. */
tac_tier tac__choose_tier(tac_tier wanted);

#endif

#include "simd/tiers.h"
#include "simd/cpu.h"

tac_tier tac__choose_tier(tac_tier wanted) {
#if defined(TAC_HAS_AVX2)
    if ((wanted == TAC_TIER_BEST || wanted == TAC_TIER_AVX2) && tac__cpu_has_avx2())
        return TAC_TIER_AVX2;
#endif
#if defined(TAC_HAS_SIMD128)
    if (wanted == TAC_TIER_BEST || wanted == TAC_TIER_SIMD128) return TAC_TIER_SIMD128;
#endif
#if defined(TAC_HAS_PLAIN)
    if (wanted == TAC_TIER_BEST || wanted == TAC_TIER_PLAIN) return TAC_TIER_PLAIN;
#endif
    return TAC_ERR_TIER;
}

const char *tac_tier_name(tac_tier tier) {
    static const char *const names[] = {"best", "plain", "simd128", "avx2"};
    return tier >= TAC_TIER_BEST && tier <= TAC_TIER_AVX2 ? names[tier] : "unknown";
}

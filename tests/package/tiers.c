/* Prints the tier that a context picks, then the SIMD tiers that it can be made to run. */
#include <stdio.h>
#include <tacgrid/tacgrid.h>

int main(void) {
    const tac_tier wishes[] = {TAC_TIER_BEST, TAC_TIER_SIMD128, TAC_TIER_AVX2};
    for (int i = 0; i < 3; i++) {
        const tac_context_options options = {.size = sizeof options, .tier = wishes[i]};
        tac_context *context;
        if (tac_context_create(&options, &context) < 0) continue;
        printf(i ? " %s" : "%s:", tac_tier_name(tac_context_tier(context)));
        tac_context_destroy(context);
    }
    return puts("") < 0;
}

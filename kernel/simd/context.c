#include "simd/context.h"
#include "base/cpu.h"

enum { KNOWN_METHODS = 2 * TAC_METHOD_TRACING - 1 };

/* Returns the tier that it loaded. */
static tac_tier load_kernels(tac_tier wanted, struct kernels *kernels) {
#if defined(TAC_HAS_AVX2)
    if ((wanted == TAC_TIER_BEST || wanted == TAC_TIER_AVX2) && tac__cpu_has_avx2()) {
        tac__avx2_kernels(kernels);
        return TAC_TIER_AVX2;
    }
#endif
#if defined(TAC_HAS_SIMD128)
    if (wanted == TAC_TIER_BEST || wanted == TAC_TIER_SIMD128) {
        tac__simd128_kernels(kernels);
        return TAC_TIER_SIMD128;
    }
#endif
#if defined(TAC_HAS_PLAIN)
    if (wanted == TAC_TIER_BEST || wanted == TAC_TIER_PLAIN) {
        tac__plain_kernels(kernels);
        return TAC_TIER_PLAIN;
    }
#endif
    return TAC_ERR_TIER;
}

tac_status tac_context_create(const tac_context_options *options, tac_context **context) {
    static const tac_context_options defaults = {.size = sizeof defaults};
    REQUIRE(context, TAC_ERR_NULL);
    if (!options) options = &defaults;
    TRY(check_options(options, sizeof *options, 0));
    REQUIRE(options->tier >= TAC_TIER_BEST && options->tier <= TAC_TIER_AVX2,
            TAC_ERR_UNKNOWN_OPTION);
    REQUIRE(options->methods <= KNOWN_METHODS, TAC_ERR_UNKNOWN_OPTION);
    tac_context value = {.forced = options->methods};
    TRY(tac__choose_allocator(options->allocator, &value.allocator));
    TRY(value.tier = load_kernels(options->tier, &value.kernels));
    tac_context *made = tac__allocate(&value.allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    *made = value;
    *context = made;
    return TAC_OK;
}

void tac_context_destroy(tac_context *context) {
    if (!context) return;
    for (int i = 0; i < SCRATCH_COUNT; i++)
        release_buffer(&context->allocator, &context->scratch[i]);
    for (int i = 0; i < SET_COUNT; i++)
        release_buffer(&context->allocator, &context->sets[i].memory);
    release_buffer(&context->allocator, &context->queue.ring);
    release_buffer(&context->allocator, &context->queue.pool);
    tac__release(&context->allocator, context, sizeof *context);
}

tac_tier tac_context_tier(const tac_context *context) {
    return context ? context->tier : TAC_ERR_NULL;
}

int32_t tac_context_take_methods(tac_context *context) {
    REQUIRE(context, TAC_ERR_NULL);
    const int32_t used = (int32_t)context->used;
    context->used = 0;
    return used;
}

const char *tac_tier_name(tac_tier tier) {
    static const char *const names[] = {"best", "plain", "simd128", "avx2"};
    return tier >= TAC_TIER_BEST && tier <= TAC_TIER_AVX2 ? names[tier] : "unknown";
}

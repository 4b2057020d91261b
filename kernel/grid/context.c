#include "grid/context.h"
#include "base/sized.h"

enum { KNOWN_METHODS = 2 * TAC_METHOD_ATLAS - 1 };

/* A forced method keeps out its rivals, unless theirs is forced too. Routes break ties by their
 * method, so theirs cannot be forced and do not depend on the tier. */
static uint64_t banned_kernels(uint32_t forced, tac_tier tier) {
    enum {
        BY_WALKS = TAC_METHOD_BLOCKS | TAC_METHOD_BUCKETS,
        BY_SETS = TAC_METHOD_ROW_MASKS | TAC_METHOD_SPANS
    };
    static const struct {
        uint32_t own, rivals;
    } methods[KERNEL_COUNT] = {
        [KERNEL_PATCH] = {TAC_METHOD_BITBOARDS, BY_WALKS},
        [KERNEL_BOARD] = {TAC_METHOD_BITBOARDS, BY_WALKS},
        [KERNEL_WIDE_BOARD] = {TAC_METHOD_BITBOARDS, BY_WALKS},
        [KERNEL_GAIT_BOARDS] = {TAC_METHOD_BITBOARDS, TAC_METHOD_BUCKETS},
        [KERNEL_LINKED] = {TAC_METHOD_BITBOARDS, BY_WALKS},
        [KERNEL_LANES] = {TAC_METHOD_BLOCKS, TAC_METHOD_BUCKETS},
        [KERNEL_SWEEPS] = {TAC_METHOD_BLOCKS, TAC_METHOD_BUCKETS},
        [KERNEL_STEPPED] = {TAC_METHOD_BLOCKS, TAC_METHOD_BUCKETS},
        [KERNEL_TIGHT_STEPS] = {TAC_METHOD_BLOCKS, TAC_METHOD_BUCKETS},
        [KERNEL_GATES] = {TAC_METHOD_BLOCKS, TAC_METHOD_BUCKETS},
        [KERNEL_STAMP] = {0, BY_SETS},
        [KERNEL_RINGS] = {0, BY_SETS | TAC_METHOD_ROW_SHIFTS},
        [KERNEL_BOARD_STRIKE] = {0, BY_SETS},
        [KERNEL_AREA_PATCH] = {0, BY_SETS},
        [KERNEL_WINDOWS] = {0, TAC_METHOD_SPANS},
        [KERNEL_SHARED_FIRE] = {TAC_METHOD_SHARED_LINES,
                                TAC_METHOD_SHADOWCASTING | TAC_METHOD_TRACING},
        [KERNEL_CAST_FIRE] = {TAC_METHOD_SHADOWCASTING, TAC_METHOD_TRACING},
        [KERNEL_VANTAGE] = {TAC_METHOD_ROW_MASKS, TAC_METHOD_TRACING | TAC_METHOD_SPANS},
        [KERNEL_SIFTED_FIRE] = {TAC_METHOD_SHARED_LINES,
                                TAC_METHOD_SHADOWCASTING | TAC_METHOD_TRACING},
        [KERNEL_HORIZON] = {TAC_METHOD_SHARED_LINES, TAC_METHOD_TRACING},
        [KERNEL_WALLED_HORIZON] = {TAC_METHOD_SHARED_LINES, TAC_METHOD_TRACING},
        [KERNEL_LEANING_CAST] = {TAC_METHOD_SHADOWCASTING, TAC_METHOD_TRACING},
        [KERNEL_CAST] = {TAC_METHOD_SHADOWCASTING, TAC_METHOD_TRACING},
        [KERNEL_EVEN_SIGHT] = {TAC_METHOD_SHADOWCASTING,
                               TAC_METHOD_SHARED_LINES | TAC_METHOD_TRACING},
        [KERNEL_SHARED_SIGHT] = {TAC_METHOD_SHARED_LINES, TAC_METHOD_TRACING},
        [KERNEL_UNROLLED] = {0, TAC_METHOD_TRACING},
    };
    uint64_t banned = 0;
    for (int32_t kernel = 0; kernel < KERNEL_COUNT; kernel++)
        if (forced & methods[kernel].rivals && !(forced & methods[kernel].own))
            banned |= (uint64_t)1 << kernel;
    if (tier != TAC_TIER_PLAIN || forced & TAC_METHOD_BLOCKS) return banned;
        /* Lanes in plain words are slower than tiles one by one. A field's sweeps are nearly all
         * sums and minima, which PLAIN_HAS_LANES makes quick enough. */
#if !defined(PLAIN_HAS_LANES)
    banned |= (uint64_t)1 << KERNEL_SWEEPS | (uint64_t)1 << KERNEL_STEPPED;
#endif
    return banned | (uint64_t)1 << KERNEL_LANES;
}

tac_status tac_context_create(const tac_context_options *options, tac_context **context) {
    REQUIRE(context, TAC_ERR_NULL);
    tac_context_options own = {0};
    if (options) TRY(READ_FLAGGED(tac_context_options, allocator, options, &own, 0));
    REQUIRE(own.tier >= TAC_TIER_BEST && own.tier <= TAC_TIER_AVX2, TAC_ERR_UNKNOWN_OPTION);
    REQUIRE(own.methods <= KNOWN_METHODS, TAC_ERR_UNKNOWN_OPTION);
    tac_allocator allocator;
    TRY(tac__choose_allocator(own.allocator, &allocator));
    const tac_tier tier = tac__choose_tier(own.tier);
    TRY(tier);
    tac_context *made = tac__allocate_zeroed(&allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->tier = tier;
    made->forced = own.methods;
    made->banned = banned_kernels(own.methods, tier);
    made->allocator = allocator;
    *context = made;
    return TAC_OK;
}

void tac_context_destroy(tac_context *context) {
    if (!context) return;
    for (size_t at = 0; at < sizeof context->pools; at += sizeof(struct buffer))
        release_buffer(&context->allocator, (void *)((char *)&context->pools + at));
    for (int i = 0; i < HEAP_COUNT; i++)
        release_buffer(&context->allocator, &context->heaps[i].words.buffer);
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

#include "grid/context.h"
#include "base/sized.h"

enum { KNOWN_METHODS = 2 * TAC_METHOD_SHADOWCASTING - 1 };

tac_status tac_context_create(const tac_context_options *options, tac_context **context) {
    REQUIRE(context, TAC_ERR_NULL);
    tac_context_options own = {0};
    if (options) TRY(READ_FLAGGED(tac_context_options, allocator, options, &own, 0));
    REQUIRE(own.tier >= TAC_TIER_BEST && own.tier <= TAC_TIER_AVX2, TAC_ERR_UNKNOWN_OPTION);
    REQUIRE(own.methods <= KNOWN_METHODS, TAC_ERR_UNKNOWN_OPTION);
    tac_context value = {.forced = own.methods};
    TRY(tac__choose_allocator(own.allocator, &value.allocator));
    TRY(value.tier = tac__choose_tier(own.tier));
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

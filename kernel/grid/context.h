/* The inside of a context: its tier, the kernels that it may run, and its scratch. */
#ifndef TAC_GRID_CONTEXT_H
#define TAC_GRID_CONTEXT_H

#include "grid/kernels.h"
#include "grid/scratch.h"
#include "simd/tiers.h"

struct tac_context {
    tac_tier tier;
    uint32_t forced, used; /* TAC_METHOD bits */
    uint64_t banned;       /* a bit for each kernel that its tier or a forced method keeps out */
    need_bits served[KERNEL_COUNT]; /* all that each has answered, for the tests of its claims */
    tac_allocator allocator;
    struct pools pools;
    struct queue queue;
    struct heap heaps[HEAP_COUNT];
    tac_set sets[SET_COUNT];
};

ALWAYS_INLINE bool may_run(const tac_context *context, enum kernel kernel, need_bits needs) {
    return kernel_serves(kernel, needs) && !UNLIKELY(context->banned >> kernel & 1);
}

/* Notes that a kernel gave an answer. `methods` are TAC_METHOD bits, and may be none. */
ALWAYS_INLINE void note_kernel(tac_context *context, enum kernel kernel, need_bits needs,
                               uint32_t methods) {
    ASSERT(may_run(context, kernel, needs));
    context->served[kernel] |= needs;
    context->used |= methods;
}

/* For a kernel that is run whenever it may be, and always finishes. */
ALWAYS_INLINE bool chooses(tac_context *context, enum kernel kernel, need_bits needs,
                           uint32_t methods) {
    if (!may_run(context, kernel, needs)) return false;
    note_kernel(context, kernel, needs, methods);
    return true;
}

#define RESERVE_POOL(context, pool, count) \
    RESERVE(&(context)->allocator, (context)->pools.pool, count)

/* Lends an empty heap. */
static inline struct heap *borrow_heap(tac_context *context, enum scratch_heap which) {
    context->heaps[which].count = 0;
    return &context->heaps[which];
}

/* Lends an empty set on `grid`. */
static inline tac_status borrow_set(tac_context *context, enum scratch_set which,
                                    const tac_grid *grid, tac_set **set) {
    *set = &context->sets[which];
    return tac__set_bind(*set, grid, &context->allocator);
}

#endif

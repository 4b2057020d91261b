/* A context whose blocks are told from those of the objects that it works on. */
#include "heap.h"

#include <tacgrid/context.h>

/* Null if there is no memory. It lasts until heap_recover. */
TAC_API tac_context *create_context(void);

/* The byte before a block is its distance from what the heap gave. */
static void *allocate(void *user, uint64_t size, uint32_t alignment) {
    (void)user;
    if (size > INT32_MAX) return NULL;
    uint8_t *start = heap_allocate((size_t)size + alignment, OWNER_CONTEXT);
    if (!start) return NULL;
    const uint32_t padding = alignment - (uintptr_t)start % alignment;
    start[padding - 1] = (uint8_t)padding;
    return start + padding;
}

static void release(void *user, void *memory, uint64_t size, uint32_t alignment) {
    (void)user, (void)size, (void)alignment;
    uint8_t *block = memory;
    free(block - block[-1]);
}

tac_context *create_context(void) {
    const tac_allocator allocator = {allocate, release, NULL};
    const tac_context_options options = {.size = sizeof options, .allocator = &allocator};
    tac_context *context = NULL;
    return tac_context_create(&options, &context) < 0 ? NULL : context;
}

#include "base/memory.h"

#include <stdlib.h>

/* aligned_alloc is missing on Windows, so the byte before the block records its padding. */
static void *allocate_with_malloc(void *user, uint64_t size, uint32_t alignment) {
    (void)user;
    uint8_t *raw = malloc((size_t)size + alignment);
    if (!raw) return NULL;
    const size_t padding = alignment - (uintptr_t)raw % alignment;
    raw[padding - 1] = (uint8_t)padding;
    return raw + padding;
}

static void release_with_free(void *user, void *memory, uint64_t size, uint32_t alignment) {
    (void)user;
    (void)size;
    (void)alignment;
    uint8_t *block = memory;
    free(block - block[-1]);
}

tac_status tac__choose_allocator(const tac_allocator *given, tac_allocator *chosen) {
    REQUIRE(!given || (given->allocate && given->release), TAC_ERR_NULL);
    *chosen = given ? *given : (tac_allocator){allocate_with_malloc, release_with_free, NULL};
    return TAC_OK;
}

void *tac__allocate(const tac_allocator *allocator, uint64_t size) {
    return size > SIZE_MAX / 2 ? NULL : allocator->allocate(allocator->user, size, CACHE_LINE);
}

void *tac__allocate_zeroed(const tac_allocator *allocator, uint64_t size) {
    void *memory = tac__allocate(allocator, size);
    return memory ? memset(memory, 0, (size_t)size) : NULL;
}

void tac__release(const tac_allocator *allocator, void *memory, uint64_t size) {
    if (!memory) return;
    UNPOISON(memory, (size_t)size);
    allocator->release(allocator->user, memory, size, CACHE_LINE);
}

tac_status tac__grow(const tac_allocator *allocator, struct buffer *buffer, uint64_t size) {
    if (size < 2 * (uint64_t)buffer->size) size = 2 * (uint64_t)buffer->size;
    void *data = tac__allocate(allocator, size);
    REQUIRE(data, TAC_ERR_NO_MEMORY);
    UNPOISON(buffer->data, buffer->size);
    if (buffer->data) memcpy(data, buffer->data, buffer->size);
    release_buffer(allocator, buffer);
    *buffer = (struct buffer){data, (size_t)size};
    return TAC_OK;
}

tac_status tac__reserve_filled(const tac_allocator *allocator, struct buffer *buffer, uint64_t size,
                               int fill) {
    if (size <= buffer->size) return TAC_OK;
    void *data = tac__allocate(allocator, size);
    REQUIRE(data, TAC_ERR_NO_MEMORY);
    release_buffer(allocator, buffer);
    *buffer = (struct buffer){memset(data, fill, (size_t)size), (size_t)size};
    return TAC_OK;
}

tac_status tac__reserve_zeroed(const tac_allocator *allocator, struct buffer *buffer,
                               uint64_t size) {
    if (size <= buffer->size) memset(buffer->data, 0, (size_t)size);
    return tac__reserve_filled(allocator, buffer, size, 0);
}

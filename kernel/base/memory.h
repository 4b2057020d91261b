/* Allocation through the caller's allocator, and buffers that only grow. */
#ifndef TAC_BASE_MEMORY_H
#define TAC_BASE_MEMORY_H

#include "base/check.h"

/* Copies the caller's allocator, or the default one for null. */
tac_status tac__choose_allocator(const tac_allocator *given, tac_allocator *chosen);

/* Memory is aligned to a cache line. Both return null on failure. */
void *tac__allocate(const tac_allocator *allocator, uint64_t size);
void *tac__allocate_zeroed(const tac_allocator *allocator, uint64_t size);

/* Accepts null. The allocator may live inside the memory that it releases. */
void tac__release(const tac_allocator *allocator, void *memory, uint64_t size);

struct buffer {
    void *data;
    size_t size;
};

tac_status tac__grow(const tac_allocator *allocator, struct buffer *buffer, uint64_t size);

/* Makes room for `size` bytes and keeps the contents. On failure the buffer is unchanged. */
static inline tac_status reserve(const tac_allocator *allocator, struct buffer *buffer,
                                 uint64_t size) {
    return UNLIKELY(size > buffer->size) ? tac__grow(allocator, buffer, size) : TAC_OK;
}

static inline void release_buffer(const tac_allocator *allocator, const struct buffer *buffer) {
    tac__release(allocator, buffer->data, buffer->size);
}

/* Makes room in a buffer whose every byte is `fill` between uses. */
tac_status tac__reserve_filled(const tac_allocator *allocator, struct buffer *buffer, uint64_t size,
                               int fill);

#endif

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

/* Under ASan, forbids or allows every access to some memory. Releasing or growing it allows all. */
#if defined(__SANITIZE_ADDRESS__)
#define TAC_POISONS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TAC_POISONS
#endif
#endif

#if defined(TAC_POISONS)
#include <sanitizer/asan_interface.h>
#define POISON(memory, size) __asan_poison_memory_region(memory, size)
#define UNPOISON(memory, size) __asan_unpoison_memory_region(memory, size)
enum { CARVED_GAP = 64 };
#else
#define POISON(memory, size) ((void)(memory), (void)(size))
#define UNPOISON(memory, size) ((void)(memory), (void)(size))
enum { CARVED_GAP = 0 };
#endif

enum { CACHE_LINE = 64 };

/* Cuts one allocation into arrays, or only measures them while `memory` is null. */
struct carver {
    char *memory;
    size_t used;
};

/* The next array, on a cache line of its own. Under ASan a poisoned gap follows it, so scratch that
 * others use too needs an UNPOISON afterwards. */
static inline void *carve(struct carver *carver, size_t count, size_t size) {
    const size_t start = carver->used, end = start + count * size;
    carver->used = (end + CARVED_GAP + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    if (!carver->memory) return NULL;
    UNPOISON(carver->memory + start, end - start);
    POISON(carver->memory + end, carver->used - end);
    return carver->memory + start;
}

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

/* A buffer of items of one type. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type */
#define POOL(type)            \
    union {                   \
        struct buffer buffer; \
        type *items;          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Makes room for `count` items, and keeps those that are there. */
#define RESERVE(allocator, pool, count) \
    reserve(allocator, &(pool).buffer, (uint64_t)(count) * sizeof *(pool).items)
#define RESERVE_FILLED(allocator, pool, count, fill) \
    tac__reserve_filled(allocator, &(pool).buffer, (uint64_t)(count) * sizeof *(pool).items, fill)

/* Makes room in a buffer whose every byte is `fill` between uses. */
tac_status tac__reserve_filled(const tac_allocator *allocator, struct buffer *buffer, uint64_t size,
                               int fill);

/* Makes room for `size` bytes, and zeroes them. */
tac_status tac__reserve_zeroed(const tac_allocator *allocator, struct buffer *buffer,
                               uint64_t size);

/* As memcpy, but with a size of 0 either pointer may be null. */
static inline void copy_bytes(void *to, const void *from, size_t size) {
    if (size) memcpy(to, from, size);
}

#endif

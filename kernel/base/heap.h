/* A binary heap of words, the greatest first. `count` is how many it holds before the call. */
#ifndef TAC_BASE_HEAP_H
#define TAC_BASE_HEAP_H

#include "base/memory.h"

/* Puts a word in the gap at `at`, or below it. */
static inline void heap_sink(uint64_t *words, size_t count, size_t at, uint64_t word) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && words[child + 1] > words[child];
        if (words[child] <= word) break;
        words[at] = words[child];
    }
    words[at] = word;
}

static inline void heap_push(uint64_t *words, size_t count, uint64_t word) {
    size_t at = count;
    for (; at && words[(at - 1) / 2] < word; at = (at - 1) / 2) words[at] = words[(at - 1) / 2];
    words[at] = word;
}

static inline uint64_t heap_pop(uint64_t *words, size_t count) {
    const uint64_t greatest = words[0];
    heap_sink(words, count - 1, 0, words[count - 1]);
    return greatest;
}

/* Items that wait under a key, the least first. Of equal keys the least item goes first. */
struct heap {
    POOL(uint64_t) words; /* complemented */
    size_t count;
};

#define HEAP_EMPTY INT64_MAX

/* There must be room. */
static inline void heap_put(struct heap *heap, uint32_t key, uint32_t item) {
    heap_push(heap->words.items, heap->count++, ~((uint64_t)key << 32 | item));
}

static inline tac_status heap_add(struct heap *heap, const tac_allocator *allocator, uint32_t key,
                                  uint32_t item) {
    TRY(RESERVE(allocator, heap->words, heap->count + (uint64_t)1));
    heap_put(heap, key, item);
    return TAC_OK;
}

/* The least key, or HEAP_EMPTY. */
static inline int64_t heap_least(const struct heap *heap) {
    return heap->count ? (int64_t)(~*heap->words.items >> 32) : HEAP_EMPTY;
}

/* Takes the item of the least key. There must be one. */
static inline uint32_t heap_take(struct heap *heap) {
    return (uint32_t)~heap_pop(heap->words.items, heap->count--);
}

#endif

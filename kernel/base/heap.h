/* A binary heap of words, the greatest first. `count` is how many it holds before the call. */
#ifndef TAC_BASE_HEAP_H
#define TAC_BASE_HEAP_H

#include "base/portable.h"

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

#endif

#include "base/sort.h"
#include "base/heap.h"

void tac__sort_words(uint64_t *words, size_t count) {
    size_t sorted = 1;
    while (sorted < count && words[sorted - 1] <= words[sorted]) sorted++;
    if (sorted >= count) return;
    for (size_t i = count / 2; i-- > 0;) heap_sink(words, count, i, words[i]);
    while (--count) {
        const uint64_t last = words[count];
        words[count] = words[0];
        heap_sink(words, count, 0, last);
    }
}

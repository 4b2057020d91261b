#include "base/sort.h"

static void sift_word(uint64_t *words, size_t count, size_t at, uint64_t word) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && words[child + 1] > words[child];
        if (words[child] <= word) break;
        words[at] = words[child];
    }
    words[at] = word;
}

void tac__sort_words(uint64_t *words, size_t count) {
    size_t sorted = 1;
    while (sorted < count && words[sorted - 1] <= words[sorted]) sorted++;
    if (sorted >= count) return;
    for (size_t i = count / 2; i-- > 0;) sift_word(words, count, i, words[i]);
    while (--count) {
        const uint64_t last = words[count];
        words[count] = words[0];
        sift_word(words, count, 0, last);
    }
}

/* Sorting without allocation, which qsort does not promise. */
#ifndef TAC_BASE_SORT_H
#define TAC_BASE_SORT_H

#include "base/portable.h"

/* Ascending, in O(n log n) at worst. */
void tac__sort_words(uint64_t *words, size_t count);

#endif

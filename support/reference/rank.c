/* Ranking: every choice is scored in 128 bits, and all are sorted. */
#include "reference.h"

#include <stdlib.h>

__extension__ typedef __int128 wide;

static int order_of(int64_t a, int64_t b) { return (a > b) - (a < b); }

static int64_t index_or_first(uint32_t index) {
    return index == TAC_NO_INDEX ? -1 : (int64_t)index;
}

static int compare_choices(const void *first, const void *second) {
    const tac_choice *a = first, *b = second;
    const int orders[] = {order_of(b->score, a->score), order_of(a->stop.y, b->stop.y),
                          order_of(a->stop.x, b->stop.x),
                          order_of(index_or_first(a->target), index_or_first(b->target)),
                          order_of(index_or_first(a->weapon), index_or_first(b->weapon))};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
        if (orders[i]) return orders[i];
    return 0;
}

bool ref_rank(ref_grid grid, const ref_term *terms, int term_count, tac_choice *choices,
              size_t count) {
    for (tac_choice *choice = choices; choice < choices + count; choice++) {
        wide score = choice->score;
        for (const ref_term *term = terms; term < terms + term_count; term++)
            score += (wide)term->weight * term->values[ref_index(grid, choice->stop)];
        if (score > INT64_MAX || score < INT64_MIN) return false;
        choice->score = (int64_t)score;
    }
    qsort(choices, count, sizeof *choices, compare_choices);
    return true;
}

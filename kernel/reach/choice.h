/* What a walk asks of the bitboards. They count its budget down in levels. */
#ifndef TAC_REACH_CHOICE_H
#define TAC_REACH_CHOICE_H

#include "move/walk.h"

/* A wide board takes each level on its whole box, so past this radius lanes are quicker. */
enum { WIDEST_FLOOD = 127 };

struct choice {
    need_bits needs;
    const struct scale *scale;
    int32_t levels; /* of the first turn, without a last step that overspends */
};

/* What a budget pays for in full. With NEEDS_OVERSPEND, one more step may follow. */
static inline uint32_t budget_in_full(need_bits needs, uint32_t budget) {
    return budget - (needs & NEEDS_OVERSPEND && budget);
}

static inline uint32_t levels_of(const struct scale *scale, uint32_t budget) {
    return UNLIKELY(scale->level_cost > 1) ? budget / scale->level_cost : budget;
}

static inline const struct scale *scale_for(const tac_costs *costs, need_bits needs) {
    return needs & NEEDS_PRICES ? &costs->bits.by_step : &costs->bits.by_tile;
}

/* The last step of one who overspends takes the gates, which a map by pair has only with edges. */
static inline need_bits with_last_step(const tac_costs *costs, need_bits needs) {
    return needs | need_if(needs & NEEDS_PRICES && needs & NEEDS_OVERSPEND && !costs->steps.shut,
                           NEEDS_BYTE_PRICES);
}

/* Adds what follows from how far the walk may go, and drops the edges and seams that it cannot come
 * to. */
void tac__measure_walk(const struct walk *walk, struct choice *choice);

/* Takes a walk that has costs and a start. */
ALWAYS_INLINE void choose_bitboards(const struct walk *walk, struct choice *choice) {
    const tac_costs *costs = walk->costs;
    choice->needs = walk->needs | costs->needs;
    choice->scale = scale_for(costs, costs->needs);
    const uint32_t levels = levels_of(choice->scale, walk->budget);
    choice->levels = (int32_t)levels;
    /* One patch has a row and a column to spare, for a footprint. */
    const need_bits small = NEEDS_HALTS | NEEDS_TRAIL | NEEDS_FOOTPRINT;
    if (UNLIKELY(walk->needs & ~small ||
                 (walk->needs && max32(walk->size.width, walk->size.height) > 2) ||
                 costs->needs != costs->plain_needs || levels > (uint32_t)board_radius(1)))
        tac__measure_walk(walk, choice);
}

#endif

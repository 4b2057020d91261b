/* The baseline's threats: each tile has a word, with a bit for each of a side's pieces. */
#ifndef TAC_BENCH_BASELINE_SIDE_H
#define TAC_BENCH_BASELINE_SIDE_H

#include "stencil.h"
#include "walk.h"

#define WHOLE_SIDE UINT32_MAX

struct side {
    const struct board *board;
    uint32_t *struck_by; /* by tile */
    uint32_t present;
    struct {
        int start, radius;
    } extents[SIDE_THREATS];
};

struct side *side_create(struct workload *work, const struct board *board);

/* Enters a piece that will strike no further than `radius` from its start, and returns its bit. */
static inline uint32_t side_enter(struct side *side, int place, int start, int radius) {
    side->extents[place].start = start;
    side->extents[place].radius = radius;
    side->present |= 1U << place;
    return 1U << place;
}

void side_forget(struct side *side, uint32_t bits);

void side_strike_from(struct side *side, const struct stencil *weapon, int tile, uint32_t bit);

/* From every stop that has all the `needed` marks. A weapon with lines cannot fire past walls. */
void side_strike(struct side *side, const struct stencil *weapon, const struct walk *walk,
                 unsigned needed, uint32_t bit);

/* The same from every stop, for a piece that may strike across a seam. */
void side_strike_over_seams(struct side *side, const struct stencil *weapon,
                            const struct walk *walk, uint32_t bit);

#endif

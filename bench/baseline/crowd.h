/* The baseline's threats for a side of thousands: each tile has a row of words, a bit per piece. */
#ifndef TAC_BENCH_BASELINE_CROWD_H
#define TAC_BENCH_BASELINE_CROWD_H

#include "stencil.h"
#include "walk.h"

struct crowd {
    int words;           /* for each tile */
    uint64_t *struck_by; /* by tile, then word */
    int room;            /* in each piece's list */
    int *areas;          /* by piece, a list of the tiles that have its bit */
    int *area_counts;
};

/* No piece may strike more than `most_tiles`, those in the margin included. */
struct crowd *crowd_create(struct workload *work, const struct board *board, int pieces,
                           int most_tiles);
void crowd_replace(struct crowd *crowd, int piece, const struct stencil *weapon,
                   const struct walk *walk);

/* Lists the pieces that strike a tile, in order, and returns their number. */
uint32_t crowd_reaches(const struct crowd *crowd, int tile, uint32_t *pieces);

#endif

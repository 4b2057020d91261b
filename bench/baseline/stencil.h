/* The baseline's weapons: lists of offsets, worked out once, and the lines to them. */
#ifndef TAC_BENCH_BASELINE_STENCIL_H
#define TAC_BENCH_BASELINE_STENCIL_H

#include "board.h"

enum { LONGEST_LINE = 15 };

/* Offsets from the origin, ending on the target. The origin itself is left out. */
struct line {
    int length;
    int offsets[LONGEST_LINE];
};

struct stencil {
    int count;
    int *offsets[2];       /* by the parity of the origin */
    struct line *lines[2]; /* optional: likewise, and two for each offset */
};

/* The tiles within a range, with the origin unless `flags` has TAC_SHAPE_OMIT_OWN_TILES. */
struct stencil stencil_create(struct workload *work, const struct board *board, tac_range range,
                              uint32_t flags);

/* The same with lines, for ranges up to LONGEST_LINE. */
struct stencil stencil_with_lines(struct workload *work, const struct board *board, tac_range range,
                                  uint32_t flags);

#endif

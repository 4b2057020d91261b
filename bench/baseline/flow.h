/* The baseline's field: every tile's cost to one goal, in a plain array. */
#ifndef TAC_BENCH_BASELINE_FLOW_H
#define TAC_BENCH_BASELINE_FLOW_H

#include "buckets.h"

struct flow {
    const struct board *board;
    struct buckets queue;
    int32_t *values;  /* by tile */
    uint8_t *pending; /* the board's costs, but WALL where a tile has its value */
    int *line;        /* the queue of a breadth-first search */
};

struct flow *flow_create(struct workload *work);
void flow_toward(struct flow *flow, int goal);

#endif

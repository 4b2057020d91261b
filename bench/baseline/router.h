/* The baseline's routes on squares: A* on buckets. */
#ifndef TAC_BENCH_BASELINE_ROUTER_H
#define TAC_BENCH_BASELINE_ROUTER_H

#include "buckets.h"

struct router {
    struct board *board;
    struct buckets queue;
    int *spent;     /* by tile; FORBIDDEN between searches */
    int *came_from; /* by tile */
    int *path;      /* of the last route, from its goal back to its start */
    int path_count;
};

struct router *router_create(struct workload *work);

/* The route's cost, or -1 and an empty path. */
int router_find(struct router *router, tac_pos start, tac_pos goal);

#endif

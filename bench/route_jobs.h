/* The state of the route jobs, which their methods share. */
#ifndef TAC_BENCH_ROUTE_JOBS_H
#define TAC_BENCH_ROUTE_JOBS_H

#include "jobs.h"

struct route_job {
    struct mask blocked; /* optional */
    tac_atlas *atlas;    /* optional */
    tac_pos *tiles;
    int joined_count; /* of the tiles that starts are drawn from, which `tiles` holds at first */
    tac_random random;
};

/* Folds the route that the first `count` of the job's tiles make. */
void fold_route(struct workload *work, int call, int count, uint64_t *checksum);

#endif

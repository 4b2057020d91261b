/* The state of the influence job, which its methods share. */
#ifndef TAC_BENCH_INFLUENCE_JOB_H
#define TAC_BENCH_INFLUENCE_JOB_H

#include "jobs.h"

enum { SOURCES = 12, FURTHEST = 12 };

struct influence_job {
    int32_t weights[FURTHEST + 1];
    int32_t *cells; /* by rows; only the pass that finds the checksum clears them */
    tac_reach *reach;
};

#endif

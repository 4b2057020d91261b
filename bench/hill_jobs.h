/* The state of the jobs with heights or cover, which their methods share. */
#ifndef TAC_BENCH_HILL_JOBS_H
#define TAC_BENCH_HILL_JOBS_H

#include "jobs.h"

enum { HIGHEST_HILL = 7, EYE_HEIGHT = 2, TARGET_HEIGHT = 1 };

struct hill_view_job {
    tac_obstacles obstacles;
    ref_obstacles reference;
    ref_window seen;
    int answer;
};

#endif

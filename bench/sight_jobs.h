/* The state of the jobs with an eye, which their methods share. */
#ifndef TAC_BENCH_SIGHT_JOBS_H
#define TAC_BENCH_SIGHT_JOBS_H

#include "jobs.h"

struct sight_job {
    const tac_sight_rule *rules;
    tac_sight_rule (*dim_rule)(uint8_t cost); /* null if nothing dims */
    tac_terrain *terrain;
    tac_sight *sight;
    uint8_t *kinds;
    ref_window seen;
    int answer;
};

struct view_job {
    struct mask opaque;
    ref_window seen;
    const tac_shape *shape;
    int answer;
};

#endif

/* The state of the jobs on regions and owners, which their methods share. */
#ifndef TAC_BENCH_TERRITORY_JOBS_H
#define TAC_BENCH_TERRITORY_JOBS_H

#include "jobs.h"

enum { ASKED_PAIRS = 16, OWNING_SEEDS = 30 };

struct regions_job {
    tac_regions *regions;
    tac_pos *pairs; /* two tiles for each question of each call */
    int32_t answers[ASKED_PAIRS];
};

struct tile_edit {
    tac_pos at;
    uint8_t cost;
};

/* A pass blocks tiles and then reopens them in the same order, so it leaves the map as it was. */
static inline struct tile_edit edit_of_call(const struct workload *work, int call) {
    const int half = work->calls / 2;
    const tac_pos at = work->starts[call % half];
    return (struct tile_edit){at, call < half ? TAC_BLOCKED
                                              : work->map->costs[at.y * work->map->width + at.x]};
}

static inline const tac_pos *pairs_of_call(const struct regions_job *job, int call) {
    return job->pairs + (ptrdiff_t)call * 2 * ASKED_PAIRS;
}

struct owners_job {
    tac_pos *seeds;           /* those of each call */
    int32_t *values, *owners; /* by rows */
};

static inline const tac_pos *seeds_of_call(const struct owners_job *job, int call) {
    return job->seeds + (ptrdiff_t)call * OWNING_SEEDS;
}

#endif

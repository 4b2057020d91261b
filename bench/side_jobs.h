/* What the methods of the jobs on a whole side share. */
#ifndef TAC_BENCH_SIDE_JOBS_H
#define TAC_BENCH_SIDE_JOBS_H

#include "threat_jobs.h"

enum { MOVE = 5, ASKED_TILES = 16, LARGE_SIDE = 2000 };

static inline int mover_of(int call) { return call * 7 % LARGE_SIDE; }

static inline tac_pos next_landing(struct workload *work, int call, const uint64_t *checksum,
                                   int *moves) {
    const struct threat_job *job = work->own;
    if (checksum && !call) *moves = LARGE_SIDE;
    *moves = (*moves + 1) % job->start_count;
    return work->starts[*moves];
}

static inline void fold_ids(uint64_t *checksum, const uint32_t *ids, uint32_t count) {
    fold(checksum, count);
    for (uint32_t i = 0; i < count; i++) fold(checksum, ids[i]);
}

#endif

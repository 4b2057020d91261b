/* The state of the area and threat jobs, which the sweeps build on too. */
#ifndef TAC_BENCH_THREAT_JOBS_H
#define TAC_BENCH_THREAT_JOBS_H

#include "bench.h"

struct ready_stops {
    const tac_set *set;
    const tac_pos *tiles;
    int count;
};

struct threat_job {
    tac_piece piece;
    tac_shape *shape;
    tac_threats *threats;
    ref_walk walk;
    ref_seed seed;
    ref_shape reference_shape;
    ref_window *windows;
    tac_pos *stops;
    struct ready_stops *ready; /* by call */
    uint8_t *cells;
    int radius, answer;
};

/* Makes the job's state, with reference windows that reach `radius` from a start. */
struct threat_job *open_threat_job(struct workload *work, uint32_t move, int windows, int radius);

/* Adds a threat at each of the first `count` starts, for the library and for the reference. */
void place_threats(struct workload *work, int count);

/* Keeps the first `count` of the job's stops as the input of one area call. */
void keep_ready_stops(struct workload *work, int call, int count);

#endif

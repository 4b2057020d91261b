/* Sight and views. */
#include "bench/baseline/lookout.h"
#include "bench/sight_jobs.h"

static const char *prepare_sight_baseline(struct workload *work) {
    const struct sight_job *job = work->own;
    work->baseline = lookout_create(work, (int)work->job->budget);
    if (job->dim_rule) lookout_grow_trees(work, work->baseline, job->dim_rule);
    return NULL;
}

static void sight_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct sight_job *job = work->own;
    struct lookout *lookout = work->baseline;
    const int eye = board_tile(lookout->board, work->starts[call]);
    if (job->dim_rule) lookout_trace(lookout, eye);
    else lookout_cast(lookout, eye);
    job->answer = lookout->seen[board_tile(lookout->board, work->goals[call])] == lookout->look;
    if (checksum)
        board_fold(lookout->board, checksum, work->starts[call], lookout->sight, lookout->seen,
                   UINT32_MAX, lookout->look);
}

DEFINE_BASELINE(sight);

static const char *prepare_view_baseline(struct workload *work) {
    work->baseline = lookout_create(work, (int)work->job->budget);
    lookout_light_torch(work, work->baseline);
    return NULL;
}

static void view_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct view_job *job = work->own;
    struct lookout *lookout = work->baseline;
    lookout_shine(lookout, board_tile(lookout->board, work->starts[call]));
    job->answer = lookout->seen[board_tile(lookout->board, work->goals[call])] == lookout->look;
    if (checksum)
        board_fold(lookout->board, checksum, work->starts[call], lookout->sight, lookout->seen,
                   UINT32_MAX, lookout->look);
}

DEFINE_BASELINE(view);

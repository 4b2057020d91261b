/* Areas from stops that are ready, and dilation. */
#include "threat_jobs.h"

void keep_ready_stops(struct workload *work, int call, int count) {
    struct threat_job *job = work->own;
    if (!job->ready) job->ready = workload_memory(work, (size_t)work->calls, sizeof *job->ready);
    tac_set *set = workload_set(work);
    must(tac_set_add_all(set, job->stops, (uint32_t)count));
    job->ready[call] =
        (struct ready_stops){set,
                             memcpy(workload_memory(work, (size_t)count, sizeof *job->stops),
                                    job->stops, (size_t)count * sizeof *job->stops),
                             count};
}

void prepare_area(struct workload *work) {
    /* Each call has a set of its own, so a large map gets fewer. */
    workload_draw_starts(work, work->map->width * work->map->height > 1 << 20 ? 64 : 1024);
    open_threat_job(work, work->job->budget, (int)work->job->range.max, 1);
    for (int call = 0; call < work->calls; call++)
        keep_ready_stops(work, call, reference_stops(work, work->starts[call]));
}

void area_by_reference(struct workload *work, int call, uint64_t *checksum) {
    const struct threat_job *job = work->own;
    ref_window_around(job->windows, work->reference.grid, work->starts[call], job->radius);
    ref_area(work->reference.grid, &job->arms[0].shape, job->ready[call].tiles,
             job->ready[call].count, NULL, job->windows);
    if (checksum) fold_window(checksum, job->windows);
}

void area_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    must(tac_shape_area(work->context, job->piece.shape, job->ready[call].set, NULL, work->set));
    job->answer = tac_set_contains(work->set, work->goals[call]);
    if (checksum) fold_set(checksum, work->set);
}

void prepare_dilate(struct workload *work) {
    workload_draw_starts(work, 64);
    open_threat_job(work, 0, (int)work->job->range.max, 1);
}

void dilate_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    ref_window *disc = job->windows;
    ref_window_around(disc, work->reference.grid, work->starts[call], job->radius);
    ref_area(work->reference.grid, &job->arms[0].shape, &work->starts[call], 1, NULL, disc);
    int count = 0;
    for (int i = 0; i < disc->width * disc->height; i++) count += disc->tiles[i];
    job->answer = count;
    if (!checksum) return;
    fold(checksum, job->answer);
    fold_window(checksum, disc);
}

void dilate_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    must(tac_set_clear(work->set));
    must(tac_set_add(work->set, work->starts[call]));
    must(tac_set_dilate(work->context, work->set, work->job->range.max));
    job->answer = tac_set_count(work->set);
    if (!checksum) return;
    fold(checksum, job->answer);
    fold_set(checksum, work->set);
}

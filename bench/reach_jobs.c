/* A move range as an interface or a bot reads it: a list of the stops, and one of their costs. */
#include "threat_jobs.h"

void prepare_reach(struct workload *work) {
    prepare_piece(work);
    struct threat_job *job = work->own;
    job->reach = workload_reach(work);
    job->costs = workload_memory(work, (size_t)job->most_stops, sizeof *job->costs);
}

/* The methods list in different orders, so each entry is scrambled and they are summed. */
void fold_lists(uint64_t *checksum, const struct threat_job *job, int count) {
    int64_t sum = 0;
    for (int i = 0; i < count; i++) {
        tac_random scrambler = {(uint64_t)tile_key(job->stops[i]) << 32 | (uint32_t)job->costs[i]};
        sum += tac_random_below(&scrambler, INT32_MAX);
    }
    fold(checksum, sum);
}

void reach_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    const int count = reference_stops(work, work->starts[call]);
    for (int i = 0; i < count; i++)
        job->costs[i] = work->search.value[ref_index(work->reference.grid, job->stops[i])];
    if (checksum) fold_lists(checksum, job, count);
}

static struct threat_job *compute_reach(struct workload *work, int call) {
    struct threat_job *job = work->own;
    job->piece.at = work->starts[call];
    must(tac_reach_compute(work->context, job->reach, &job->piece));
    return job;
}

void reach_by_list(struct workload *work, int call, uint64_t *checksum) {
    const struct threat_job *job = compute_reach(work, call);
    const tac_reach_lists lists = {.size = sizeof lists, .tiles = job->stops, .costs = job->costs};
    uint32_t count;
    must(tac_reach_list(job->reach, &lists, (uint32_t)job->most_stops, &count));
    if (checksum) fold_lists(checksum, job, (int)count);
}

void reach_by_tile(struct workload *work, int call, uint64_t *checksum) {
    const struct threat_job *job = compute_reach(work, call);
    uint32_t count;
    must(tac_set_list(tac_reach_stops(job->reach), job->stops, (uint32_t)job->most_stops, &count));
    for (uint32_t i = 0; i < count; i++) job->costs[i] = tac_reach_cost(job->reach, job->stops[i]);
    if (checksum) fold_lists(checksum, job, (int)count);
}

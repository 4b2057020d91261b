/* A threat is stored, and one tile is asked whether it is safe from the side so far. */
#include "threat_jobs.h"

int reference_stops(struct workload *work, tac_pos start) {
    struct threat_job *job = work->own;
    job->seed.at = start;
    if (job->arrivals) ref_reach_in_turns(&work->search, &job->walk, job->arrivals);
    else ref_dijkstra(&work->search, &job->walk);
    return ref_stops(&work->search, &job->walk, job->stops);
}

bool needs_walk(const struct threat_job *job) {
    for (int i = 0; i < job->arm_count; i++)
        if (!job->arms[i].from_start) return true;
    return false;
}

void reference_threat(struct workload *work, tac_pos start, ref_window *window) {
    struct threat_job *job = work->own;
    const ref_grid grid = work->reference.grid;
    const int stop_count = needs_walk(job) ? reference_stops(work, start) : 0;
    ref_window_around(window, grid, start, job->radius);
    for (const struct arm *arm = job->arms; arm < job->arms + job->arm_count; arm++) {
        const tac_pos *firing = arm->from_start ? &start : job->stops;
        int count = arm->from_start ? 1 : stop_count;
        if (arm->from.bytes) {
            const int candidates = count;
            count = 0;
            for (int i = 0; i < candidates; i++)
                if (ref_has(grid, arm->from.bytes, firing[i])) job->firing[count++] = firing[i];
            firing = job->firing;
        }
        const ref_obstacles obstacles = {.opaque = arm->opaque.bytes};
        ref_area(grid, &arm->shape, firing, count, obstacles.opaque ? &obstacles : NULL, window);
    }
}

void threat_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    const int place = call % SIDE_THREATS;
    reference_threat(work, work->starts[call], &job->windows[place]);
    job->answer = ref_safe(job->windows, place + 1, work->goals[call]);
    if (!checksum) return;
    fold(checksum, job->answer);
    fold_window(checksum, &job->windows[place]);
}

void threat_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    if (call % SIDE_THREATS == 0) must(tac_threats_clear(job->threats));
    job->piece.id = (uint32_t)call;
    job->piece.at = work->starts[call];
    must(tac_threats_add(work->context, job->threats, &job->piece));
    job->answer = tac_threats_safe(job->threats, work->goals[call]);
    if (!checksum) return;
    must(tac_threats_area(work->context, job->threats, job->piece.id, work->set));
    fold(checksum, job->answer);
    fold_set(checksum, work->set);
}

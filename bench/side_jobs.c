/* Questions to a whole side's threats. */
#include "side_jobs.h"

static void place_in_library(struct workload *work, int count) {
    struct threat_job *job = work->own;
    must(tac_threats_clear(job->threats));
    for (int i = 0; i < count; i++) {
        job->piece.id = (uint32_t)i;
        job->piece.at = work->starts[i];
        must(tac_threats_add(work->context, job->threats, &job->piece));
    }
}

static void place_in_reference(struct workload *work, int count) {
    struct threat_job *job = work->own;
    for (int i = 0; i < count; i++) reference_threat(work, work->starts[i], &job->windows[i]);
}

void place_threats(struct workload *work, int count) {
    place_in_library(work, count);
    place_in_reference(work, count);
}

void prepare_safe(struct workload *work) {
    const int count = (int)work->job->budget;
    workload_draw_starts(work, 2048);
    struct threat_job *job = open_threat_job(work, MOVE, (int)work->job->range.max, count);
    place_threats(work, count);
    if (work->job->methods->run != export_zone) return;
    work->calls = 1;
    job->cells = workload_memory(work, (size_t)work->map->width, (size_t)work->map->height);
}

void safe_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    job->answer = ref_safe(job->windows, (int)work->job->budget, work->goals[call]);
    if (checksum) fold(checksum, job->answer);
}

void safe_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    job->answer = tac_threats_safe(job->threats, work->goals[call]);
    if (checksum) fold(checksum, job->answer);
}

void export_zone(struct workload *work, int call, uint64_t *checksum) {
    const struct threat_job *job = work->own;
    const int tiles = work->map->width * work->map->height;
    must(tac_set_export(tac_threats_zone(job->threats), job->cells, (uint64_t)tiles, NULL));
    for (int i = call; checksum && i < tiles; i++) fold(checksum, job->cells[i]);
}

/* A large side: one piece moves, then tiles are asked who reaches them. Each method counts its own
 * moves, so that a piece never lands where it stood. The pass that finds the checksum starts anew.
 */
void prepare_large_side(struct workload *work) {
    enum { CALLS = 256 };
    workload_draw_starts(work, larger(CALLS * ASKED_TILES, LARGE_SIDE));
    struct threat_job *job = open_threat_job(work, MOVE, (int)work->job->range.max, LARGE_SIDE);
    scatter_pieces(work);
    job->ids = workload_memory(work, (size_t)LARGE_SIDE, sizeof *job->ids);
    job->start_count = work->calls;
    work->calls = CALLS;
}

void large_side_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    if (checksum && !call) place_in_reference(work, LARGE_SIDE);
    reference_threat(work, next_landing(work, call, checksum, &job->reference_moves),
                     &job->windows[mover_of(call)]);
    for (int asked = 0; asked < ASKED_TILES; asked++) {
        const tac_pos at = work->goals[call * ASKED_TILES + asked];
        uint32_t count = 0;
        for (int id = 0; id < LARGE_SIDE; id++)
            if (ref_window_has(&job->windows[id], at)) job->ids[count++] = (uint32_t)id;
        if (checksum) fold_ids(checksum, job->ids, count);
    }
}

void large_side_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    if (checksum && !call) place_in_library(work, LARGE_SIDE);
    job->piece.id = (uint32_t)mover_of(call);
    job->piece.at = next_landing(work, call, checksum, &job->library_moves);
    must(tac_threats_replace(work->context, job->threats, &job->piece));
    for (int asked = 0; asked < ASKED_TILES; asked++) {
        uint32_t count;
        must(tac_threats_reaches(job->threats, work->goals[call * ASKED_TILES + asked], job->ids,
                                 LARGE_SIDE, &count));
        if (checksum) fold_ids(checksum, job->ids, count);
    }
}

/* The danger from that side at 4,096 tiles anywhere on the map. */
struct crowded_tiles {
    tac_forecast forecasts[LARGE_SIDE];
    tac_danger dangers[4096];
};

void prepare_crowded_tiles(struct workload *work) {
    prepare_large_side(work);
    place_in_library(work, LARGE_SIDE);
    struct crowded_tiles *own = work->peers[0] = workload_memory(work, 1, sizeof *own);
    for (int i = 0; i < LARGE_SIDE; i++) own->forecasts[i].expected = i;
    work->calls = 1;
}

void danger_of_tiles(struct workload *work, int call, uint64_t *checksum) {
    const struct threat_job *job = work->own;
    struct crowded_tiles *own = work->peers[0];
    must(tac_threats_danger_all(job->threats, work->goals, COUNT_OF(own->dangers), own->forecasts,
                                LARGE_SIDE, own->dangers));
    for (int i = call; checksum && i < COUNT_OF(own->dangers); i++)
        fold(checksum, own->dangers[i].expected);
}

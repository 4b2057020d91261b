/* A route in turns under the rules of `threat-civ`, read out as its tiles and its turns' ends. */
#include "threat_jobs.h"

enum { MOST_MARCHES = 256, TILES_PER_PASS = 1 << 21 };

/* Starts and goals are all stops of the largest of a few reaches. */
void prepare_march(struct workload *work) {
    enum { TRIES = 4 };
    prepare_civ(work);
    if (work->free_tiles) work->refusal = "the baseline has no loop for free ground";
    struct threat_job *job = work->own;
    const uint32_t tiles = (uint32_t)tile_count(work);
    job->stops = workload_memory(work, tiles, sizeof *job->stops);
    job->ids = workload_memory(work, tiles, sizeof *job->ids);
    tac_reach *reach = workload_reach(work);
    tac_piece piece = job->piece;
    piece.turns = TAC_MAX_TURNS;
    uint32_t count = 0;
    for (int i = 0; i < TRIES && 2 * count < tiles; i++) {
        piece.at = work->starts[i];
        must(tac_reach_compute(work->context, reach, &piece));
        if ((uint32_t)tac_set_count(tac_reach_stops(reach)) > count)
            must(tac_set_list(tac_reach_stops(reach), job->stops, tiles, &count));
    }
    workload_draw_starts(work, larger(smaller(TILES_PER_PASS / tile_count(work), MOST_MARCHES), 4));
    tac_random random = {9};
    for (int call = 0; call < work->calls; call++) {
        work->starts[call] = job->stops[tac_random_below(&random, (int32_t)count)];
        work->goals[call] = job->stops[tac_random_below(&random, (int32_t)count)];
    }
    workload_start_at_seams(work, job->stops, (int)count);
}

/* Quickest marches may differ, so the checksum is of when they arrive. */
void fold_march(uint64_t *checksum, int turns, int last_cost) {
    fold(checksum, turns);
    fold(checksum, turns ? last_cost : 0);
}

void march_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    job->piece.at = work->starts[call];
    const tac_route_query query = {
        .size = sizeof query, .to = work->goals[call], .piece = &job->piece};
    const int32_t cost = tac_route_find(work->context, &query, work->path);
    uint32_t count = 0, turns = 0;
    if (cost != TAC_ERR_NO_PATH) {
        must(cost);
        must(tac_path_list(work->path, job->stops, (uint32_t)tile_count(work), &count));
        must(tac_path_turn_ends(work->path, job->ids, (uint32_t)tile_count(work), &turns));
    }
    if (checksum) fold_march(checksum, (int)turns, cost);
}

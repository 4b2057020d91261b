/* An influence map: each of 12 pieces adds 13 less the walking distance, out to 12, into one array.
 */
#include "influence_job.h"

void prepare_influence(struct workload *work) {
    enum { CALLS = 128 };
    struct influence_job *job = work->own = workload_memory(work, 1, sizeof *job);
    workload_add_costs(work);
    workload_draw_starts(work, CALLS * SOURCES);
    /* Across many free tiles a move can cover the map. */
    work->calls = work->free_tiles > 256 ? 1 : CALLS;
    for (int distance = 0; distance <= FURTHEST; distance++)
        job->weights[distance] = FURTHEST + 1 - distance;
    job->cells = workload_memory(work, (size_t)tile_count(work), sizeof *job->cells);
    job->reach = workload_reach(work);
    if (!map_is_open(work->map, work->starts[0])) work->refusal = "it needs an open tile";
}

static void start_call(struct workload *work, int call, const uint64_t *checksum) {
    const struct influence_job *job = work->own;
    if (checksum && !call) memset(job->cells, 0, (size_t)tile_count(work) * sizeof *job->cells);
}

static void end_call(struct workload *work, int call, uint64_t *checksum) {
    const struct influence_job *job = work->own;
    for (int i = 0; checksum && call == work->calls - 1 && i < tile_count(work); i++)
        fold(checksum, job->cells[i]);
}

void influence_by_reference(struct workload *work, int call, uint64_t *checksum) {
    const struct influence_job *job = work->own;
    const ref_search *search = &work->search;
    start_call(work, call, checksum);
    for (int source = 0; source < SOURCES; source++) {
        const ref_seed seed = {work->starts[call * SOURCES + source], 0};
        ref_dijkstra(&work->search, &(ref_walk){.map = &work->reference,
                                                .seeds = &seed,
                                                .seed_count = 1,
                                                .limit = FURTHEST,
                                                .is_piece = true});
        for (int i = 0; i < search->settled_count; i++) {
            const tac_pos at = ref_tile(search->grid, search->settled[i]);
            int32_t *cell = &job->cells[at.y * work->map->width + at.x];
            *cell = ref_influenced(*cell, search->value[search->settled[i]], job->weights,
                                   FURTHEST + 1);
        }
    }
    end_call(work, call, checksum);
}

void influence_by_library(struct workload *work, int call, uint64_t *checksum) {
    const struct influence_job *job = work->own;
    const uint64_t size = (uint64_t)tile_count(work) * sizeof *job->cells;
    tac_piece piece = {.size = sizeof piece, .budget = FURTHEST, .costs = work->costs};
    start_call(work, call, checksum);
    for (int source = 0; source < SOURCES; source++) {
        piece.at = work->starts[call * SOURCES + source];
        must(tac_reach_compute(work->context, job->reach, &piece));
        must(tac_reach_add_influence(job->reach, job->weights, FURTHEST + 1, job->cells, size,
                                     NULL));
    }
    end_call(work, call, checksum);
}

void influence_by_field(struct workload *work, int call, uint64_t *checksum) {
    const struct influence_job *job = work->own;
    const uint64_t size = (uint64_t)tile_count(work) * sizeof *job->cells;
    tac_field_query query = {.size = sizeof query,
                             .flags = TAC_FIELD_FROM_SOURCES | TAC_FIELD_LIMITED,
                             .costs = work->costs,
                             .seed_count = 1,
                             .limit = FURTHEST};
    start_call(work, call, checksum);
    for (int source = 0; source < SOURCES; source++) {
        query.seeds = &work->starts[call * SOURCES + source];
        must(tac_field_compute(work->context, work->field, &query));
        must(tac_field_add_influence(work->field, job->weights, FURTHEST + 1, job->cells, size,
                                     NULL));
    }
    end_call(work, call, checksum);
}

/* Regions that are kept through edits, and a field's owners. */
#include "territory_jobs.h"

static void destroy_regions(void *regions) { tac_regions_destroy(regions); }

static tac_pos *draw_many(struct workload *work, int each_call) {
    tac_pos *tiles = workload_memory(work, (size_t)work->calls * (size_t)each_call, sizeof *tiles);
    draw_open_tiles(work->map, &(tac_random){8}, tiles, work->calls * each_call);
    return tiles;
}

void prepare_regions(struct workload *work) {
    workload_draw_starts(work, 2 * calls_by_map_size(work, (const int[]){128, 128, 32, 8}));
    workload_add_costs(work);
    struct regions_job *job = work->own = workload_memory(work, 1, sizeof *job);
    job->pairs = draw_many(work, 2 * ASKED_PAIRS);
    must(tac_regions_create(work->grid, &job->regions));
    workload_own(work, job->regions, destroy_regions);
}

void regions_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct regions_job *job = work->own;
    const struct tile_edit edit = edit_of_call(work, call);
    const tac_regions_query query = {.size = sizeof query, .costs = work->costs};
    must(tac_costs_set(work->costs, edit.at, edit.cost));
    must(tac_regions_update(work->context, job->regions, &query));
    const tac_pos *pair = pairs_of_call(job, call);
    for (int i = 0; i < ASKED_PAIRS; i++, pair += 2)
        job->answers[i] = tac_regions_joined(job->regions, pair[0], pair[1]);
    for (int i = 0; checksum && i < ASKED_PAIRS; i++) fold(checksum, job->answers[i]);
}

void prepare_owners(struct workload *work) {
    workload_draw_starts(work, calls_by_map_size(work, (const int[]){64, 8, 4, 2}));
    workload_add_costs(work);
    struct owners_job *job = work->own = workload_memory(work, 1, sizeof *job);
    job->seeds = draw_many(work, OWNING_SEEDS);
    job->values = workload_memory(work, (size_t)tile_count(work), sizeof *job->values);
    job->owners = workload_memory(work, (size_t)tile_count(work), sizeof *job->owners);
}

void owners_by_library(struct workload *work, int call, uint64_t *checksum) {
    const struct owners_job *job = work->own;
    const uint64_t size = (uint64_t)tile_count(work) * sizeof *job->values;
    const tac_field_query query = {.size = sizeof query,
                                   .flags = TAC_FIELD_OWNERS,
                                   .costs = work->costs,
                                   .seeds = seeds_of_call(job, call),
                                   .seed_count = OWNING_SEEDS};
    must(tac_field_compute(work->context, work->field, &query));
    must(tac_field_export(work->field, job->values, size, NULL));
    must(tac_field_export_owners(work->field, job->owners, size, NULL));
    for (int i = 0; checksum && i < tile_count(work); i++) {
        fold(checksum, job->values[i]);
        fold(checksum, job->owners[i]);
    }
}

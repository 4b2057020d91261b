/* Fields, and getting data in and out. */
#include "jobs.h"

/* A side's pieces each read their own tile of a field. */
enum { READERS = 16 };

struct field_job {
    int32_t *values; /* by rows */
    tac_pos readers[READERS];
    int32_t read[READERS];
};

void prepare_field(struct workload *work) {
    const int tiles = tile_count(work);
    workload_draw_starts(work, calls_by_map_size(work, (const int[]){64, 8, 4, 2}));
    workload_add_costs(work);
    struct field_job *job = work->own = workload_memory(work, 1, sizeof *job);
    job->values = workload_memory(work, (size_t)tiles, sizeof *job->values);
    draw_open_tiles(work->map, &(tac_random){8}, job->readers, READERS);
}

void reference_field(struct workload *work, tac_pos goal) {
    ref_dijkstra(&work->search, &(ref_walk){.map = &work->reference,
                                            .seeds = &(ref_seed){goal, 0},
                                            .seed_count = 1,
                                            .limit = INT64_MAX,
                                            .toward = true});
}

void field_by_reference(struct workload *work, int call, uint64_t *checksum) {
    reference_field(work, work->starts[call]);
    if (!checksum) return;
    REF_EACH_TILE(work->reference.grid, at)
        fold(checksum, work->search.value[ref_index(work->reference.grid, at)]);
}

void export_field(struct workload *work, int call, uint64_t *checksum) {
    int32_t *values = ((struct field_job *)work->own)->values;
    (void)call;
    must(tac_field_export(work->field, values, (uint64_t)tile_count(work) * sizeof *values, NULL));
    for (int i = 0; checksum && i < tile_count(work); i++) fold(checksum, values[i]);
}

static void compute_field(struct workload *work, int call) {
    const tac_field_query query = {
        .size = sizeof query, .costs = work->costs, .seeds = &work->starts[call], .seed_count = 1};
    must(tac_field_compute(work->context, work->field, &query));
}

void field_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct field_job *job = work->own;
    compute_field(work, call);
    must(tac_field_get_all(work->field, job->readers, READERS, job->read));
    if (checksum) export_field(work, call, checksum);
}

void field_by_export(struct workload *work, int call, uint64_t *checksum) {
    compute_field(work, call);
    export_field(work, call, checksum);
}

static uint8_t *bytes_of(const struct workload *work) {
    return (uint8_t *)((struct field_job *)work->own)->values;
}

void prepare_export(struct workload *work) {
    prepare_field(work);
    compute_field(work, 0);
    work->calls = 1;
}

void export_directions(struct workload *work, int call, uint64_t *checksum) {
    uint8_t *directions = bytes_of(work);
    must(tac_field_export_directions(work->field, directions, (uint64_t)tile_count(work), NULL));
    for (int i = call; checksum && i < tile_count(work); i++) fold(checksum, directions[i]);
}

void build_costs(struct workload *work, int call, uint64_t *checksum) {
    uint8_t *cells = bytes_of(work);
    must(tac_costs_import(work->costs, work->map->costs, (uint64_t)tile_count(work), NULL));
    if (checksum) must(tac_costs_export(work->costs, cells, (uint64_t)tile_count(work), NULL));
    for (int i = call; checksum && i < tile_count(work); i++) fold(checksum, cells[i]);
}

/* A tile is blocked or reopened, the field is brought up to date, and a side reads its tiles. */
#include "jobs.h"

enum { EDITS = 1000, READERS = 16 };

struct repair_job {
    tac_pos goal, readers[READERS];
    int32_t read[READERS];
    int32_t *values;
};

void prepare_repair(struct workload *work) {
    enum { TILES_PER_PASS = EDITS * 260 * 260 };
    workload_draw_starts(work,
                         larger(smaller(TILES_PER_PASS / tile_count(work), EDITS) / 4, 1) * 4);
    workload_add_costs(work);
    struct repair_job *job = work->own = workload_memory(work, 1, sizeof *job);
    job->goal = work->starts[work->calls];
    job->values = workload_memory(work, (size_t)tile_count(work), sizeof *job->values);
    draw_open_tiles(work->map, &(tac_random){8}, job->readers, READERS);
}

/* A pass blocks tiles and then reopens them in the same order, so it leaves the map as it was. */
static void edit_and_read(struct workload *work, int call, uint64_t *checksum, uint32_t flags) {
    struct repair_job *job = work->own;
    const int half = work->calls / 2;
    const tac_pos at = work->starts[call % half];
    must(tac_costs_set(work->costs, at,
                       call < half ? TAC_BLOCKED
                                   : work->map->costs[at.y * work->map->width + at.x]));
    const tac_field_query query = {.size = sizeof query,
                                   .flags = flags,
                                   .costs = work->costs,
                                   .seeds = &job->goal,
                                   .seed_count = 1};
    must(tac_field_compute(work->context, work->field, &query));
    must(tac_field_get_all(work->field, job->readers, READERS, job->read));
    for (int i = 0; checksum && i < READERS; i++) fold(checksum, job->read[i]);
    if (!checksum || call % (half / 2)) return;
    must(tac_field_export(work->field, job->values,
                          (uint64_t)tile_count(work) * sizeof *job->values, NULL));
    for (int i = 0; i < tile_count(work); i++) fold(checksum, job->values[i]);
}

void repair_by_recomputing(struct workload *work, int call, uint64_t *checksum) {
    edit_and_read(work, call, checksum, 0);
}

void repair_by_library(struct workload *work, int call, uint64_t *checksum) {
    edit_and_read(work, call, checksum, TAC_FIELD_REPAIR);
}

/* Each edit counts with its best of a few passes. */
double worst_repair(struct workload *work, const char *method) {
    enum { PASSES = 3 };
    double best[2][EDITS], worst = 0;
    for (int pass = 0; pass < 2 * PASSES; pass++) {
        for (int call = 0; call < work->calls; call++) {
            const double start = now_ns();
            edit_and_read(work, call, NULL, pass % 2 ? TAC_FIELD_REPAIR : 0);
            const double ns = now_ns() - start;
            if (pass < 2 || ns < best[pass % 2][call]) best[pass % 2][call] = ns;
        }
    }
    for (int call = 0; call < work->calls; call++)
        if (best[1][call] / best[0][call] > worst) worst = best[1][call] / best[0][call];
    return strcmp(method, "tacgrid") == 0 ? 100 * worst : 100;
}

/* Routes with an atlas, and what making and keeping one costs. */
#include "growth.h"
#include "route_jobs.h"
#include "territory_jobs.h"

static void destroy_atlas(void *atlas) { tac_atlas_destroy(atlas); }

static void add_atlas(struct workload *work) {
    struct route_job *job = work->own;
    must(tac_atlas_create(work->grid, &job->atlas));
    workload_own(work, job->atlas, destroy_atlas);
    if (!must(tac_atlas_update(work->context, job->atlas, work->costs)))
        work->refusal = "an atlas does not serve this map";
}

void prepare_atlas_route(struct workload *work) {
    prepare_joined_route(work);
    add_atlas(work);
}

void prepare_atlas_route_past_pieces(struct workload *work) {
    prepare_route_past_pieces(work);
    add_atlas(work);
}

void route_without_atlas(struct workload *work, int call, uint64_t *checksum) {
    struct route_job *job = work->own;
    tac_atlas *atlas = job->atlas;
    job->atlas = NULL;
    route_by_library(work, call, checksum);
    job->atlas = atlas;
}

void prepare_atlas_making(struct workload *work) {
    workload_add_costs(work);
    work->calls = 1;
}

void make_atlas(struct workload *work, int call, uint64_t *checksum) {
    tac_atlas *atlas;
    must(tac_atlas_create(work->grid, &atlas));
    const int32_t cells = must(tac_atlas_update(work->context, atlas, work->costs));
    tac_atlas_destroy(atlas);
    if (checksum) fold(checksum, call + cells);
}

double atlas_bytes(struct workload *work, const char *method) {
    (void)method;
    struct meter meter = {0};
    const tac_allocator allocator = metered_allocator(&meter);
    const tac_grid_options options = {.size = sizeof options, .allocator = &allocator};
    tac_grid *grid;
    tac_atlas *atlas;
    must(
        tac_grid_create(work->map->width, work->map->height, work->map->topology, &options, &grid));
    must(tac_atlas_create(grid, &atlas));
    must(tac_atlas_update(work->context, atlas, work->costs));
    const double bytes = (double)meter.held / tile_count(work);
    tac_atlas_destroy(atlas);
    tac_grid_destroy(grid);
    return bytes;
}

void prepare_atlas_edits(struct workload *work) {
    enum { EDITS = 200 };
    workload_draw_starts(work, EDITS);
    workload_add_costs(work);
    work->own = workload_memory(work, 1, sizeof(struct route_job));
    add_atlas(work);
}

void edit_atlas(struct workload *work, int call, uint64_t *checksum) {
    const struct route_job *job = work->own;
    const struct tile_edit edit = edit_of_call(work, call);
    must(tac_costs_set(work->costs, edit.at, edit.cost));
    const int32_t cells = must(tac_atlas_update(work->context, job->atlas, work->costs));
    if (checksum) fold(checksum, cells);
}

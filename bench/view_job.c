/* A torch's view or a long shot's area, and then whether it includes one tile. */
#include "sight_jobs.h"

enum { TORCH = TAC_VIEW_ROUND | TAC_VIEW_LIT_WALLS };

void prepare_view(struct workload *work) {
    const size_t side = 2 * (size_t)work->job->budget + 1;
    struct view_job *job = work->own = workload_memory(work, 1, sizeof *job);
    workload_draw_starts(work, 1000);
    job->opaque = workload_walls(work);
    job->seen.tiles = workload_memory(work, side, side);
    if (!map_is_open(work->map, work->starts[0])) work->refusal = "it needs an open tile";
}

void view_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct view_job *job = work->own;
    const tac_eye eye = {work->starts[call], work->job->budget};
    const ref_obstacles obstacles = {.opaque = job->opaque.bytes, .sealed = true};
    ref_window *seen = &job->seen;
    ref_window_around(seen, work->reference.grid, eye.at, (int)eye.sight);
    for (int y = 0; y < seen->height; y++)
        for (int x = 0; x < seen->width; x++)
            seen->tiles[y * seen->width + x] = ref_in_view(
                work->reference.grid, &obstacles, eye, TORCH, (tac_pos){seen->x + x, seen->y + y});
    job->answer = ref_window_has(seen, work->goals[call]);
    if (checksum) fold_window(checksum, seen);
}

void view_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct view_job *job = work->own;
    const tac_obstacles obstacles = {
        .size = sizeof obstacles, .flags = TAC_OBSTACLES_SEALED, .opaque = job->opaque.set};
    must(tac_view_visible(work->context, &obstacles,
                          &(tac_eye){work->starts[call], work->job->budget}, 1, TORCH, work->set));
    job->answer = tac_set_contains(work->set, work->goals[call]);
    if (checksum) fold_set(checksum, work->set);
}

void prepare_long_shot(struct workload *work) {
    prepare_view(work);
    work->calls = 100;
    ((struct view_job *)work->own)->shape = workload_shape(work, work->job->range);
}

void long_shot(struct workload *work, int call, uint64_t *checksum) {
    struct view_job *job = work->own;
    must(tac_shape_area_from(work->context, job->shape, work->starts[call], job->opaque.set,
                             work->set));
    job->answer = tac_set_contains(work->set, work->goals[call]);
    if (checksum) fold_set(checksum, work->set);
}

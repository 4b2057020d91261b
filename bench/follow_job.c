/* Following a stored path. */
#include "jobs.h"

struct walker {
    tac_pos *tiles, at;
    tac_cursor cursor;
};

/* One call is one step, and the walker starts again when it arrives. */
void prepare_follow(struct workload *work) {
    const uint32_t steps = work->job->budget;
    struct walker *walker = work->own = workload_memory(work, 1, sizeof *walker);
    walker->tiles = workload_memory(work, steps + 1, sizeof *walker->tiles);
    tac_random random = {5};
    for (uint32_t i = 1; i <= steps; i++)
        walker->tiles[i] =
            (tac_pos){(int)i, walker->tiles[i - 1].y + tac_random_below(&random, 3) - 1};
    must(tac_path_assign(work->path, walker->tiles, steps + 1));
    work->calls = 10000;
}

static struct walker *walker_for(struct workload *work, int call) {
    struct walker *walker = work->own;
    if (!call || walker->at.x == (int)work->job->budget)
        walker->at = walker->tiles[0], walker->cursor = (tac_cursor){0, TAC_FORWARD};
    return walker;
}

void follow_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct walker *walker = walker_for(work, call);
    walker->at = walker->tiles[ref_next_tile((ref_grid){.topology = TAC_SQUARE8}, walker->tiles,
                                             (int)work->job->budget + 1, walker->at, false)];
    if (checksum) fold(checksum, walker->at.y);
}

void follow_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct walker *walker = walker_for(work, call);
    must(tac_path_follow(work->path, walker->at, &walker->cursor, &walker->at));
    if (checksum) fold(checksum, walker->at.y);
}

/* An influence map. */
#include "bench/baseline/walk.h"
#include "bench/influence_job.h"

/* The baseline's array has its board's own layout, and its sums may wrap. */
struct influence_baseline {
    struct walk *walk;
    uint32_t *cells;
};

static const char *prepare_influence_baseline(struct workload *work) {
    struct influence_baseline *own = work->baseline = workload_memory(work, 1, sizeof *own);
    own->walk = walk_create(work, board_create(work, 1));
    own->cells = workload_memory(work, (size_t)own->walk->board->size, sizeof *own->cells);
    return NULL;
}

static void influence_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    const struct influence_job *job = work->own;
    const struct influence_baseline *own = work->baseline;
    struct walk *walk = own->walk;
    for (int source = 0; source < SOURCES; source++) {
        walk_from(walk, board_tile(walk->board, work->starts[call * SOURCES + source]), FURTHEST);
        uint32_t *cells = own->cells;
        const int *reached = walk->reached, *spent = walk->spent;
        for (int i = 0, count = walk->reached_count; i < count; i++)
            cells[reached[i]] += (uint32_t)job->weights[spent[reached[i]]];
    }
    if (!checksum || call < work->calls - 1) return;
    REF_EACH_TILE(work->reference.grid, at) fold(checksum, own->cells[board_tile(walk->board, at)]);
}

DEFINE_BASELINE(influence);

/* Questions to a whole side's threats. */
#include "bench/baseline/crowd.h"
#include "bench/side_jobs.h"

/* The side's zone as a byte for each tile. */
static const char *prepare_safe_baseline(struct workload *work) {
    const struct threat_job *job = work->own;
    uint8_t *zone = work->baseline = workload_memory(work, (size_t)tile_count(work), 1);
    must(tac_set_export(tac_threats_zone(job->threats), zone, (uint64_t)tile_count(work), NULL));
    return NULL;
}

static void safe_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    const uint8_t *zone = work->baseline;
    job->answer = !zone[work->goals[call].y * work->map->width + work->goals[call].x];
    if (checksum) fold(checksum, job->answer);
}

DEFINE_BASELINE(safe);

struct crowd_baseline {
    struct walk *walk;
    struct stencil weapon;
    struct crowd *crowd;
    int moves;
};

static void move_in_crowd(struct crowd_baseline *own, int piece, tac_pos to) {
    walk_from(own->walk, board_tile(own->walk->board, to), MOVE);
    crowd_replace(own->crowd, piece, &own->weapon, own->walk);
}

static const char *prepare_large_side_baseline(struct workload *work) {
    const struct threat_job *job = work->own;
    if (tile_count(work) > 1024 * 1024)
        return "a bit for each piece and tile takes too much memory";
    struct crowd_baseline *own = work->baseline = workload_memory(work, 1, sizeof *own);
    own->walk = walk_create(work, board_for_piece(work));
    const struct board *board = own->walk->board;
    const int box_side = 2 * job->radius + 1;
    own->weapon = stencil_create(work, board, work->job->range, work->job->shape_flags);
    own->crowd = crowd_create(work, board, LARGE_SIDE, smaller(box_side * box_side, board->size));
    for (int i = 0; i < LARGE_SIDE; i++) move_in_crowd(own, i, work->starts[i]);
    return NULL;
}

static void large_side_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    const struct threat_job *job = work->own;
    struct crowd_baseline *own = work->baseline;
    move_in_crowd(own, mover_of(call), next_landing(work, call, checksum, &own->moves));
    for (int asked = 0; asked < ASKED_TILES; asked++) {
        const int tile = board_tile(own->walk->board, work->goals[call * ASKED_TILES + asked]);
        const uint32_t count = crowd_reaches(own->crowd, tile, job->ids);
        if (checksum) fold_ids(checksum, job->ids, count);
    }
}

DEFINE_BASELINE(large_side);

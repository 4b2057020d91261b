/* A small side's threats, brought up to date after one piece of either side has moved. */
#include "jobs.h"

enum { SIDE = 12, MOVES = 512 };

struct update_job {
    tac_piece pieces[SIDE];
    tac_pos tiles[2 * SIDE]; /* the side's own, and then its enemies' */
    tac_set *sides[2];
    tac_threats *threats;
};

static void place_pieces(struct workload *work, struct update_job *job) {
    memcpy(job->tiles, work->goals, sizeof job->tiles);
    for (int side = 0; side < 2; side++) {
        must(tac_set_clear(job->sides[side]));
        must(tac_set_add_all(job->sides[side], side ? job->tiles + SIDE : job->tiles, SIDE));
    }
    for (int i = 0; i < SIDE; i++) job->pieces[i].at = job->tiles[i];
    must(tac_threats_clear(job->threats));
    must(tac_threats_add_all(work->context, job->threats, job->pieces, SIDE, 0));
}

void prepare_update(struct workload *work) {
    struct update_job *job = work->own = workload_memory(work, 1, sizeof *job);
    workload_add_costs(work);
    workload_draw_starts(work, MOVES);
    const tac_shape *shape = workload_shape(work, work->job->range);
    job->threats = workload_threats(work);
    for (int side = 0; side < 2; side++) job->sides[side] = workload_set(work);
    for (uint32_t i = 0; i < SIDE; i++)
        job->pieces[i] = (tac_piece){.size = sizeof(tac_piece),
                                     .id = i,
                                     .budget = work->job->budget,
                                     .costs = work->costs,
                                     .blocked = job->sides[1],
                                     .no_stop = job->sides[0],
                                     .shape = shape};
}

static void move_piece(struct workload *work, int call, uint64_t *checksum, bool updates) {
    struct update_job *job = work->own;
    if (!call) place_pieces(work, job);
    const int mover = call % (2 * SIDE);
    const tac_pos changed[2] = {job->tiles[mover], work->starts[call]};
    must(tac_set_remove(job->sides[mover / SIDE], changed[0]));
    must(tac_set_add(job->sides[mover / SIDE], job->tiles[mover] = changed[1]));
    if (mover < SIDE) job->pieces[mover].at = changed[1];
    if (updates) {
        must(tac_threats_update(work->context, job->threats, job->pieces, SIDE, 0, changed, 2));
    } else {
        must(tac_threats_clear(job->threats));
        must(tac_threats_add_all(work->context, job->threats, job->pieces, SIDE, 0));
    }
    if (checksum) fold_set(checksum, tac_threats_zone(job->threats));
}

void update_by_library(struct workload *work, int call, uint64_t *checksum) {
    move_piece(work, call, checksum, true);
}

void update_by_rebuilding(struct workload *work, int call, uint64_t *checksum) {
    move_piece(work, call, checksum, false);
}

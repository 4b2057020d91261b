/* A move is tried and taken back: one piece of a side moves, and a tile is blocked. */
#include "jobs.h"

enum { UNDONE_PIECES = 16 };

struct undo_job {
    tac_piece pieces[UNDONE_PIECES];
    tac_pos goal;
    tac_threats *threats, *saved_threats;
    tac_costs *saved_costs;
    tac_field *saved_field;
};

static void destroy_saved_field(void *field) { tac_field_destroy(field); }

static void catch_up(struct workload *work, bool rebuilds) {
    struct undo_job *job = work->own;
    const tac_field_query query = {.size = sizeof query,
                                   .flags = rebuilds ? 0 : TAC_FIELD_REPAIR,
                                   .costs = work->costs,
                                   .seeds = &job->goal,
                                   .seed_count = 1};
    must(tac_field_compute(work->context, work->field, &query));
    if (!rebuilds && tac_threats_count(job->threats)) {
        must(tac_threats_update(work->context, job->threats, job->pieces, UNDONE_PIECES, 0, NULL,
                                0));
        return;
    }
    must(tac_threats_clear(job->threats));
    must(tac_threats_add_all(work->context, job->threats, job->pieces, UNDONE_PIECES, 0));
}

void prepare_undo(struct workload *work) {
    workload_draw_starts(work, calls_by_map_size(work, (const int[]){256, 128, 64, 16}));
    workload_add_costs(work);
    struct undo_job *job = work->own = workload_memory(work, 1, sizeof *job);
    const tac_shape *shape = workload_shape(work, work->job->range);
    tac_pos places[UNDONE_PIECES];
    draw_open_tiles(work->map, &(tac_random){8}, places, UNDONE_PIECES);
    for (uint32_t id = 0; id < UNDONE_PIECES; id++)
        job->pieces[id] = (tac_piece){.size = sizeof(tac_piece),
                                      .id = id,
                                      .at = places[id],
                                      .budget = work->job->budget,
                                      .costs = work->costs,
                                      .shape = shape};
    job->goal = work->starts[work->calls];
    job->threats = workload_threats(work);
    job->saved_threats = workload_threats(work);
    must(tac_costs_create(work->grid, NULL, &job->saved_costs));
    workload_own_costs(work, job->saved_costs);
    must(tac_field_create(work->grid, &job->saved_field));
    workload_own(work, job->saved_field, destroy_saved_field);
}

static void fold_position(const struct workload *work, uint64_t *checksum) {
    const struct undo_job *job = work->own;
    fold_set(checksum, tac_threats_zone(job->threats));
    for (int i = 0; i < UNDONE_PIECES; i++) {
        int32_t value;
        must(tac_field_get(work->field, job->pieces[i].at, &value));
        fold(checksum, value);
    }
}

enum undoing { BY_REBUILDING, BY_EDITS, BY_COPIES };

static void try_move(struct workload *work, int call, uint64_t *checksum, enum undoing undoing) {
    struct undo_job *job = work->own;
    if (undoing == BY_COPIES && !call) {
        catch_up(work, false);
        must(tac_costs_copy(job->saved_costs, work->costs));
        must(tac_threats_copy(job->saved_threats, job->threats));
        must(tac_field_copy(job->saved_field, work->field));
    }
    tac_piece *piece = &job->pieces[call % UNDONE_PIECES];
    const tac_pos from = piece->at, wall = work->goals[call];
    piece->at = work->starts[call];
    must(tac_costs_set(work->costs, wall, TAC_BLOCKED));
    catch_up(work, undoing == BY_REBUILDING);
    if (checksum) fold_position(work, checksum);

    piece->at = from;
    if (undoing == BY_COPIES) {
        must(tac_costs_copy(work->costs, job->saved_costs));
        must(tac_threats_copy(job->threats, job->saved_threats));
        must(tac_field_copy(work->field, job->saved_field));
    } else {
        must(
            tac_costs_set(work->costs, wall, work->map->costs[wall.y * work->map->width + wall.x]));
        catch_up(work, undoing == BY_REBUILDING);
    }
    if (checksum) fold_position(work, checksum);
}

void undo_by_rebuilding(struct workload *work, int call, uint64_t *checksum) {
    try_move(work, call, checksum, BY_REBUILDING);
}

void undo_by_edits(struct workload *work, int call, uint64_t *checksum) {
    try_move(work, call, checksum, BY_EDITS);
}

void undo_by_copies(struct workload *work, int call, uint64_t *checksum) {
    try_move(work, call, checksum, BY_COPIES);
}

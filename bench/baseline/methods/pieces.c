/* One piece's area, threat and reach. */
#include "bench/baseline/side.h"
#include "bench/threat_jobs.h"

/* A tile is in the area if it holds the latest number, so nothing is ever cleared. */
struct area_baseline {
    const struct board *board;
    struct stencil weapon;
    uint32_t *numbers;
    uint32_t number;
};

static const char *prepare_area_baseline(struct workload *work) {
    struct area_baseline *own = work->baseline = workload_memory(work, 1, sizeof *own);
    own->board = board_create(work, (int)work->job->range.max);
    own->weapon = stencil_create(work, own->board, work->job->range, work->job->shape_flags);
    own->numbers = workload_memory(work, (size_t)own->board->size, sizeof *own->numbers);
    return NULL;
}

static void area_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    struct area_baseline *own = work->baseline;
    const struct ready_stops stops = job->ready[call];
    const struct stencil weapon = own->weapon;
    const uint32_t number = ++own->number;
    for (int stop = 0; stop < stops.count; stop++) {
        const int tile = board_tile(own->board, stops.tiles[stop]);
#pragma GCC unroll 4
        for (int i = 0; i < weapon.count; i++)
            own->numbers[tile + weapon.offsets[tile & 1][i]] = number;
    }
    job->answer = own->numbers[board_tile(own->board, work->goals[call])] == number;
    if (checksum)
        board_fold(own->board, checksum, work->starts[call], job->radius, own->numbers, UINT32_MAX,
                   number);
}

DEFINE_BASELINE(area);

struct threat_baseline {
    struct walk *walk;
    struct side *side;
    struct stencil weapons[MOST_ARMS];
    bool walks;
};

static const char *prepare_threat_baseline(struct workload *work) {
    const struct threat_job *job = work->own;
    const uint32_t flags = work->job->shape_flags;
    struct threat_baseline *own = work->baseline = workload_memory(work, 1, sizeof *own);
    own->walk = walk_create(work, board_for_piece(work));
    own->walks = needs_walk(job);
    struct board *board = own->walk->board;
    own->side = side_create(work, board);
    for (int i = 0; i < job->arm_count; i++) {
        const struct arm *arm = &job->arms[i];
        own->weapons[i] = arm->opaque.set ? stencil_with_lines(work, board, arm->range, flags)
                                          : stencil_create(work, board, arm->range, flags);
        board_mark(board, arm->from.set, MARK_EMPLACEMENT);
    }
    return NULL;
}

static void threat_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    const struct threat_baseline *own = work->baseline;
    struct side *side = own->side;
    const int place = call % SIDE_THREATS;
    const int start = board_tile(side->board, work->starts[call]);
    if (!place) side_forget(side, WHOLE_SIDE);
    if (job->piece.turns)
        walk_in_turns(own->walk, start, (int)job->piece.budget, (int)job->piece.turns);
    else if (own->walks) walk_from(own->walk, start, (int)job->piece.budget);
    const int on_foot = own->walks ? job->radius_on_foot : job->longest_range;
    const uint32_t bit =
        side_enter(side, place, start, own->walk->took_link ? job->radius : on_foot);
    for (int i = 0; i < job->arm_count; i++) {
        const struct arm *arm = &job->arms[i];
        if (work->job->wraps && board_meets_seam(side->board, work->starts[call], on_foot))
            side_strike_over_seams(side, &own->weapons[i], own->walk, bit);
        else if (arm->from_start) side_strike_from(side, &own->weapons[i], start, bit);
        else
            side_strike(side, &own->weapons[i], own->walk, arm->from.set ? MARK_EMPLACEMENT : 0,
                        bit);
    }
    job->answer = !side->struck_by[board_tile(side->board, work->goals[call])];
    if (!checksum) return;
    fold(checksum, job->answer);
    board_fold(side->board, checksum, work->starts[call], job->radius, side->struck_by, bit, bit);
}

DEFINE_BASELINE(threat);

static const char *prepare_reach_baseline(struct workload *work) {
    struct threat_job *job = work->own;
    work->baseline = walk_create(work, board_for_piece(work));
    job->baseline_stops = workload_memory(work, (size_t)job->most_stops, sizeof(int));
    return NULL;
}

/* An engine's own lists hold its own indices, so it makes positions only for the checksum. */
static void reach_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    struct walk *walk = work->baseline;
    walk_from(walk, board_tile(walk->board, work->starts[call]), (int)job->piece.budget);
    const int count = walk_list_stops(walk, job->baseline_stops, job->costs);
    if (!checksum) return;
    for (int i = 0; i < count; i++)
        job->stops[i] = board_position(walk->board, job->baseline_stops[i]);
    fold_lists(checksum, job, count);
}

DEFINE_BASELINE(reach);

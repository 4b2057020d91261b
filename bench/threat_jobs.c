/* A threat is stored, and one tile is asked whether it is safe from the side so far. */
#include "threat_jobs.h"

#include "baseline/side.h"

int reference_stops(struct workload *work, tac_pos start) {
    struct threat_job *job = work->own;
    job->seed.at = start;
    if (job->arrivals) ref_reach_in_turns(&work->search, &job->walk, job->arrivals);
    else ref_dijkstra(&work->search, &job->walk);
    return ref_stops(&work->search, &job->walk, job->stops);
}

static bool needs_walk(const struct threat_job *job) {
    for (int i = 0; i < job->arm_count; i++)
        if (!job->arms[i].from_start) return true;
    return false;
}

void reference_threat(struct workload *work, tac_pos start, ref_window *window) {
    struct threat_job *job = work->own;
    const ref_grid grid = work->reference.grid;
    const int stop_count = needs_walk(job) ? reference_stops(work, start) : 0;
    ref_window_around(window, grid, start, job->radius);
    for (const struct arm *arm = job->arms; arm < job->arms + job->arm_count; arm++) {
        const tac_pos *firing = arm->from_start ? &start : job->stops;
        int count = arm->from_start ? 1 : stop_count;
        if (arm->from.bytes) {
            const int candidates = count;
            count = 0;
            for (int i = 0; i < candidates; i++)
                if (ref_has(grid, arm->from.bytes, firing[i])) job->firing[count++] = firing[i];
            firing = job->firing;
        }
        const ref_obstacles obstacles = {.opaque = arm->opaque.bytes};
        ref_area(grid, &arm->shape, firing, count, obstacles.opaque ? &obstacles : NULL, window);
    }
}

void threat_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    const int place = call % SIDE_THREATS;
    reference_threat(work, work->starts[call], &job->windows[place]);
    job->answer = ref_safe(job->windows, place + 1, work->goals[call]);
    if (!checksum) return;
    fold(checksum, job->answer);
    fold_window(checksum, &job->windows[place]);
}

struct threat_baseline {
    struct walk *walk;
    struct side *side;
    struct stencil weapons[MOST_ARMS];
    bool walks;
};

const char *prepare_threat_baseline(struct workload *work) {
    const struct threat_job *job = work->own;
    const uint32_t flags = work->job->shape_flags;
    struct threat_baseline *own = work->baseline = workload_memory(work, 1, sizeof *own);
    own->walk = baseline_walk(work);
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

void threat_by_baseline(struct workload *work, int call, uint64_t *checksum) {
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
        if (arm->from_start) side_strike_from(side, &own->weapons[i], start, bit);
        else
            side_strike(side, &own->weapons[i], own->walk, arm->from.set ? MARK_EMPLACEMENT : 0,
                        bit);
    }
    job->answer = !side->struck_by[board_tile(side->board, work->goals[call])];
    if (!checksum) return;
    fold(checksum, job->answer);
    board_fold(side->board, checksum, work->starts[call], job->radius, side->struck_by, bit, bit);
}

void threat_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    if (call % SIDE_THREATS == 0) must(tac_threats_clear(job->threats));
    job->piece.id = (uint32_t)call;
    job->piece.at = work->starts[call];
    must(tac_threats_add(work->context, job->threats, &job->piece));
    job->answer = tac_threats_safe(job->threats, work->goals[call]);
    if (!checksum) return;
    must(tac_threats_area(work->context, job->threats, job->piece.id, work->set));
    fold(checksum, job->answer);
    fold_set(checksum, work->set);
}

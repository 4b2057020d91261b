/* Areas, threats, safety and sight. */
#include "threat_jobs.h"

enum { MOVE = 5, MASK_PERCENT = 2 };

static void destroy_threat_job(void *object) {
    struct threat_job *job = object;
    tac_shape_destroy(job->shape);
    tac_threats_destroy(job->threats);
}

static const tac_set *scatter_mask(struct workload *work, uint64_t seed, const uint8_t **bytes) {
    const ref_grid grid = work->reference.grid;
    uint8_t *mask = workload_memory(work, ref_size(grid), 1);
    tac_set *set = workload_set(work);
    tac_random random = {seed};
    REF_EACH_TILE(grid, at)
        if (tac_random_below(&random, 100) < MASK_PERCENT)
            mask[ref_index(grid, at)] = 1, must(tac_set_add(set, at));
    *bytes = mask;
    return set;
}

struct threat_job *open_threat_job(struct workload *work, uint32_t move, int windows, int radius) {
    struct threat_job *job = work->own = workload_memory(work, 1, sizeof *job);
    workload_add_costs(work, (tac_costs_options){0});
    must(tac_shape_create(work->grid, &work->job->range, 1, 0, &job->shape));
    must(tac_threats_create(work->grid, &job->threats));
    workload_own(work, job, destroy_threat_job);
    job->piece = (tac_piece){
        .size = sizeof(tac_piece), .budget = move, .costs = work->costs, .shape = job->shape};
    job->walk = (ref_walk){.map = &work->reference,
                           .seeds = &job->seed,
                           .seed_count = 1,
                           .limit = move,
                           .is_piece = true};
    job->reference_shape = (ref_shape){
        .metric = work->reference.grid.topology, .ranges = &work->job->range, .count = 1};
    /* Across free steps a move can go anywhere. */
    const size_t tiles = (size_t)work->map->width * (size_t)work->map->height;
    job->radius =
        memchr(work->map->costs, 0, tiles) ? work->map->width + work->map->height : radius;
    const size_t side = 2 * (size_t)job->radius + 1,
                 window = side * side < tiles ? side * side : tiles;
    job->stops = workload_memory(work, window, sizeof *job->stops);
    job->windows = workload_memory(work, (size_t)windows, sizeof *job->windows);
    for (int i = 0; i < windows; i++) job->windows[i].tiles = workload_memory(work, window, 1);
    return job;
}

static void fold_set(uint64_t *checksum, const tac_set *set) {
    for (tac_pos at = {-1, -1}; tac_set_next(set, &at);) fold(checksum, at.y * TAC_MAX_SIDE + at.x);
}

static void fold_window(uint64_t *checksum, const ref_window *window) {
    for (tac_pos at = {0, window->y}; at.y < window->y + window->height; at.y++)
        for (at.x = window->x; at.x < window->x + window->width; at.x++)
            if (ref_window_has(window, at)) fold(checksum, at.y * TAC_MAX_SIDE + at.x);
}

static int reference_stops(struct workload *work, tac_pos start) {
    struct threat_job *job = work->own;
    job->seed.at = start;
    ref_dijkstra(&work->search, &job->walk);
    return ref_stops(&work->search, &job->walk, job->stops);
}

static void reference_threat(struct workload *work, tac_pos start, ref_window *window) {
    struct threat_job *job = work->own;
    const int count = reference_stops(work, start);
    ref_window_around(window, work->reference.grid, start, job->radius);
    ref_area(work->reference.grid, &job->reference_shape, job->stops, count, NULL, window);
}

void keep_ready_stops(struct workload *work, int call, int count) {
    struct threat_job *job = work->own;
    if (!job->ready) job->ready = workload_memory(work, (size_t)work->calls, sizeof *job->ready);
    tac_set *set = workload_set(work);
    must(tac_set_add_all(set, job->stops, (uint32_t)count));
    job->ready[call] =
        (struct ready_stops){set,
                             memcpy(workload_memory(work, (size_t)count, sizeof *job->stops),
                                    job->stops, (size_t)count * sizeof *job->stops),
                             count};
}

void prepare_area(struct workload *work) {
    /* Each call has a set of its own, so a large map gets fewer. */
    workload_draw_starts(work, work->map->width * work->map->height > 1 << 20 ? 64 : 1024);
    open_threat_job(work, work->job->budget, 1, (int)(work->job->budget + work->job->range.max));
    for (int call = 0; call < work->calls; call++)
        keep_ready_stops(work, call, reference_stops(work, work->starts[call]));
}

void area_by_reference(struct workload *work, int call, uint64_t *checksum) {
    const struct threat_job *job = work->own;
    ref_window_around(job->windows, work->reference.grid, work->starts[call], job->radius);
    ref_area(work->reference.grid, &job->reference_shape, job->ready[call].tiles,
             job->ready[call].count, NULL, job->windows);
    if (checksum) fold_window(checksum, job->windows);
}

void area_by_library(struct workload *work, int call, uint64_t *checksum) {
    const struct threat_job *job = work->own;
    must(tac_shape_area(work->context, job->shape, job->ready[call].set, NULL, work->set));
    if (checksum) fold_set(checksum, work->set);
}

void prepare_threat(struct workload *work) {
    workload_draw_starts(work, 2048);
    struct threat_job *job = open_threat_job(work, work->job->budget, SIDE_THREATS,
                                             (int)(work->job->budget + work->job->range.max));
    job->piece.blocked = scatter_mask(work, 3, &job->walk.blocked);
    job->piece.no_stop = scatter_mask(work, 4, &job->walk.no_stop);
}

void threat_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    const int place = call % SIDE_THREATS;
    reference_threat(work, work->starts[call], &job->windows[place]);
    job->answer = ref_safe(job->windows, place + 1, work->goals[call]);
    if (checksum) fold(checksum, job->answer), fold_window(checksum, &job->windows[place]);
}

void threat_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    if (call % SIDE_THREATS == 0) must(tac_threats_clear(job->threats));
    job->piece.id = (uint32_t)call, job->piece.at = work->starts[call];
    must(tac_threats_add(work->context, job->threats, &job->piece));
    job->answer = tac_threats_safe(job->threats, work->goals[call]);
    if (!checksum) return;
    must(tac_threats_area(work->context, job->threats, job->piece.id, work->set));
    fold(checksum, job->answer), fold_set(checksum, work->set);
}

void place_threats(struct workload *work, int count) {
    struct threat_job *job = work->own;
    for (int i = 0; i < count; i++) {
        job->piece.id = (uint32_t)i, job->piece.at = work->starts[i];
        must(tac_threats_add(work->context, job->threats, &job->piece));
        reference_threat(work, work->starts[i], &job->windows[i]);
    }
}

void prepare_safe(struct workload *work) {
    const int count = (int)work->job->budget;
    workload_draw_starts(work, 2048);
    struct threat_job *job = open_threat_job(work, MOVE, count, MOVE + (int)work->job->range.max);
    place_threats(work, count);
    if (work->job->methods->run != export_zone) return;
    work->calls = 1;
    job->cells = workload_memory(work, (size_t)work->map->width, (size_t)work->map->height);
}

void safe_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    job->answer = ref_safe(job->windows, (int)work->job->budget, work->goals[call]);
    if (checksum) fold(checksum, job->answer);
}

void safe_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    job->answer = tac_threats_safe(job->threats, work->goals[call]);
    if (checksum) fold(checksum, job->answer);
}

void export_zone(struct workload *work, int call, uint64_t *checksum) {
    const struct threat_job *job = work->own;
    const int tiles = work->map->width * work->map->height;
    must(tac_set_export(tac_threats_zone(job->threats), job->cells, (uint64_t)tiles, NULL));
    for (int i = call; checksum && i < tiles; i++) fold(checksum, job->cells[i]);
}

/* Kinds by cost: up to 1, 2, dearer, and blocked. */
static const tac_sight_rule sight_rules[] = {
    {.amount = 1}, {.amount = 3}, {.effect = TAC_SIGHT_HALVES}, {.effect = TAC_SIGHT_ENDS}};

struct sight_job {
    tac_terrain *terrain;
    tac_sight *sight;
    uint8_t *kinds;
    ref_window seen;
};

static void destroy_sight_job(void *object) {
    struct sight_job *job = object;
    tac_sight_destroy(job->sight);
    tac_terrain_destroy(job->terrain);
}

void prepare_sight(struct workload *work) {
    const ref_grid grid = work->reference.grid;
    const size_t side = 2 * (size_t)work->job->budget + 1;
    struct sight_job *job = work->own = workload_memory(work, 1, sizeof *job);
    workload_draw_starts(work, 1024);
    job->kinds = workload_memory(work, ref_size(grid), 1);
    job->seen.tiles = workload_memory(work, side, side);
    must(tac_terrain_create(work->grid, 4, &job->terrain));
    must(tac_sight_create(work->grid, sight_rules, 4, NULL, &job->sight));
    workload_own(work, job, destroy_sight_job);
    REF_EACH_TILE(grid, at) {
        const uint8_t cost = work->reference.cells[ref_index(grid, at)],
                      kind = cost == TAC_BLOCKED ? 3
                             : cost > 2          ? 2
                                                 : cost == 2;
        must(tac_terrain_set(job->terrain, at, job->kinds[ref_index(grid, at)] = kind));
    }
}

void sight_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct sight_job *job = work->own;
    const tac_eye eye = {work->starts[call], work->job->budget};
    ref_window *seen = &job->seen;
    ref_window_around(seen, work->reference.grid, eye.at, (int)eye.sight);
    ref_visible(work->reference.grid, job->kinds, sight_rules, eye.sight, eye, seen);
    if (checksum) fold_window(checksum, seen);
}

void sight_by_library(struct workload *work, int call, uint64_t *checksum) {
    const struct sight_job *job = work->own;
    must(tac_sight_visible(work->context, job->sight, job->terrain,
                           &(tac_eye){work->starts[call], work->job->budget}, 1, work->set));
    if (checksum) fold_set(checksum, work->set);
}

/* Routes, each read out as a list of tiles. */
#include "route_jobs.h"

static struct route_job *open_route_job(struct workload *work, int calls) {
    struct route_job *job = work->own = workload_memory(work, 1, sizeof *job);
    workload_draw_starts(work, calls);
    workload_add_costs(work);
    job->tiles = workload_memory(work, (size_t)tile_count(work), sizeof *job->tiles);
    job->random = (tac_random){9};
    return job;
}

/* An even sample of the map's scenario rows, if it has them; they run from short to long. */
static void sample_scenarios(struct workload *work) {
    char name[4096];
    snprintf(name, sizeof name, "%s.scen", work->map_name);
    FILE *exists = fopen(name, "r");
    if (!exists) return;
    fclose(exists);
    struct scenarios scenarios;
    struct map_error error;
    if (!scenarios_load(name, &scenarios, &error))
        fprintf(stderr, "%s\n", error.text), exit(EXIT_FAILURE);
    for (int call = 0; call < work->calls && scenarios.count; call++) {
        const struct scenario *row =
            &scenarios.rows[(int64_t)(2 * call + 1) * scenarios.count / 2 / work->calls];
        if (map_is_open(work->map, row->from) && map_is_open(work->map, row->to))
            work->starts[call] = row->from, work->goals[call] = row->to;
    }
    free(scenarios.rows);
}

void prepare_route(struct workload *work) {
    open_route_job(work, calls_by_map_size(work, (const int[]){128, 32, 16, 8}));
    sample_scenarios(work);
}

/* Lists the tiles within `limit` of one, in the job's `tiles`. */
static int list_around(struct workload *work, tac_reach *reach, tac_pos at, uint32_t limit) {
    struct route_job *job = work->own;
    const tac_piece piece = {.size = sizeof piece, .at = at, .budget = limit, .costs = work->costs};
    uint32_t count;
    must(tac_reach_compute(work->context, reach, &piece));
    must(tac_set_list(tac_reach_tiles(reach), job->tiles, (uint32_t)tile_count(work), &count));
    return (int)count;
}

static tac_pos draw_listed(struct route_job *job, int count) {
    return job->tiles[tac_random_below(&job->random, count)];
}

/* Starts and goals all lie in one region: the largest of a few that are tried. */
static struct route_job *join_ends(struct workload *work, int calls) {
    enum { TRIES = 4 };
    struct route_job *job = open_route_job(work, calls);
    tac_reach *reach = workload_reach(work);
    tac_pos best = work->starts[0];
    int most = 0;
    for (int i = 0; i < smaller(TRIES, 2 * calls) && 2 * most < tile_count(work); i++) {
        const int count = list_around(work, reach, work->starts[i], TAC_UNREACHABLE - 1);
        if (count > most) best = work->starts[i];
        most = larger(most, count);
    }
    job->joined_count = list_around(work, reach, best, TAC_UNREACHABLE - 1);
    for (int call = 0; call < calls; call++) {
        work->starts[call] = draw_listed(job, job->joined_count);
        work->goals[call] = draw_listed(job, job->joined_count);
    }
    return job;
}

/* A long route can search the whole map, so a large one gets fewer. */
static int long_route_count(const struct workload *work) {
    return larger(smaller((1 << 22) / tile_count(work), 256), 1);
}

void prepare_joined_route(struct workload *work) { join_ends(work, long_route_count(work)); }

void prepare_short_route(struct workload *work) {
    struct route_job *job =
        open_route_job(work, work->free_tiles > 256 ? long_route_count(work) : 2048);
    tac_reach *reach = workload_reach(work);
    for (int call = 0; call < work->calls; call++)
        work->goals[call] =
            draw_listed(job, list_around(work, reach, work->starts[call], work->job->budget));
}

void prepare_route_past_pieces(struct workload *work) {
    struct route_job *job = join_ends(work, long_route_count(work));
    job->blocked = workload_mask(work);
    for (int i = smaller((int)work->job->budget, job->joined_count / 25); i > 0; i--)
        mask_add(work, job->blocked, draw_listed(job, job->joined_count));
    /* A goal under a piece would make this a job about routes that fail. */
    for (int call = 0; call < work->calls; call++)
        while (tac_set_contains(job->blocked.set, work->goals[call]))
            work->goals[call] = draw_listed(job, job->joined_count);
}

/* Every goal lies inside one ring of walls, and every start outside it. */
void prepare_walled_in_route(struct workload *work) {
    enum { RADIUS = 3 };
    struct route_job *job = join_ends(work, long_route_count(work));
    const tac_pos centre = work->goals[0];
    tac_pos inside[(2 * RADIUS - 1) * (2 * RADIUS - 1)] = {centre};
    int inside_count = 0;
    int outside_count = 0;
    for (int i = 0; i < job->joined_count; i++) {
        const tac_pos at = job->tiles[i];
        const int distance = tac_distance(TAC_SQUARE8, centre, at);
        if (distance < RADIUS) inside[inside_count++] = at;
        if (distance > RADIUS) job->tiles[outside_count++] = at;
        if (distance != RADIUS) continue;
        must(tac_costs_set(work->costs, at, TAC_BLOCKED));
        work->reference.cells[ref_index(work->reference.grid, at)] = TAC_BLOCKED;
        work->map->costs[at.y * work->map->width + at.x] = TAC_BLOCKED;
    }
    if (!outside_count) work->refusal = "the map has no room outside the wall";
    for (int call = 0; outside_count && call < work->calls; call++) {
        work->starts[call] = draw_listed(job, outside_count);
        work->goals[call] = inside[tac_random_below(&job->random, inside_count)];
    }
}

void route_by_reference(struct workload *work, int call, uint64_t *checksum) {
    const struct route_job *job = work->own;
    const ref_walk walk = {.map = &work->reference, .blocked = job->blocked.bytes};
    const int cost = ref_route(&work->search, &walk, work->starts[call], work->goals[call]);
    if (checksum) fold(checksum, cost);
}

/* Cheapest routes may differ, so the checksum is of what the listed tiles cost to walk. */
void fold_route(struct workload *work, int call, int count, uint64_t *checksum) {
    enum { NO_ROUTE = -1, WRONG_ROUTE = -2 };
    const struct route_job *job = work->own;
    const ref_walk walk = {.map = &work->reference, .blocked = job->blocked.bytes};
    if (!count) {
        fold(checksum, NO_ROUTE);
        return;
    }
    bool right = ref_same(job->tiles[0], work->starts[call]) &&
                 ref_same(job->tiles[count - 1], work->goals[call]);
    int64_t total = 0;
    for (int i = 1; i < count; i++) {
        const int cost = ref_step(&work->search, &walk, job->tiles[i - 1], job->tiles[i]);
        right &= cost >= 0;
        total += cost;
    }
    fold(checksum, right ? total : WRONG_ROUTE);
}

void route_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct route_job *job = work->own;
    const tac_route_query query = {.size = sizeof query,
                                   .from = work->starts[call],
                                   .to = work->goals[call],
                                   .costs = work->costs,
                                   .blocked = job->blocked.set,
                                   .atlas = job->atlas};
    const int32_t cost = tac_route_find(work->context, &query, work->path);
    uint32_t count = 0;
    if (cost != TAC_ERR_NO_PATH) {
        must(cost);
        must(tac_path_list(work->path, job->tiles, (uint32_t)tile_count(work), &count));
    }
    if (checksum) fold_route(work, call, (int)count, checksum);
}

/* Fields, routes, following paths, and getting data in and out. */
#include "bench.h"

static int tile_count(const struct workload *work) { return work->map->width * work->map->height; }

void prepare_field(struct workload *work) {
    const int tiles = tile_count(work);
    workload_draw_starts(work, tiles <= 64 * 64       ? 64
                               : tiles <= 300 * 300   ? 8
                               : tiles <= 512 * 512   ? 4
                               : tiles <= 1024 * 1024 ? 2
                                                      : 1);
    workload_add_costs(work, (tac_costs_options){0});
    work->own = workload_memory(work, (size_t)tiles, sizeof(int32_t));
}

void field_by_reference(struct workload *work, int call, uint64_t *checksum) {
    ref_dijkstra(&work->search, &(ref_walk){.map = &work->reference,
                                            .seeds = &(ref_seed){work->starts[call], 0},
                                            .seed_count = 1,
                                            .limit = INT64_MAX,
                                            .toward = true});
    if (!checksum) return;
    REF_EACH_TILE(work->reference.grid, at)
        fold(checksum, work->search.value[ref_index(work->reference.grid, at)]);
}

void export_field(struct workload *work, int call, uint64_t *checksum) {
    int32_t *values = work->own;
    (void)call;
    must(tac_field_export(work->field, values, (uint64_t)tile_count(work) * sizeof *values, NULL));
    for (int i = 0; checksum && i < tile_count(work); i++) fold(checksum, values[i]);
}

void field_by_library(struct workload *work, int call, uint64_t *checksum) {
    const tac_field_query query = {
        .size = sizeof query, .costs = work->costs, .seeds = &work->starts[call], .seed_count = 1};
    must(tac_field_compute(work->context, work->field, &query));
    if (checksum) export_field(work, call, checksum);
}

void prepare_export(struct workload *work) {
    prepare_field(work);
    field_by_library(work, 0, NULL);
    work->calls = 1;
}

void export_directions(struct workload *work, int call, uint64_t *checksum) {
    uint8_t *directions = work->own;
    must(tac_field_export_directions(work->field, directions, (uint64_t)tile_count(work), NULL));
    for (int i = call; checksum && i < tile_count(work); i++) fold(checksum, directions[i]);
}

void build_costs(struct workload *work, int call, uint64_t *checksum) {
    uint8_t *cells = work->own;
    must(tac_costs_import(work->costs, work->map->costs, (uint64_t)tile_count(work), NULL));
    if (checksum) must(tac_costs_export(work->costs, cells, (uint64_t)tile_count(work), NULL));
    for (int i = call; checksum && i < tile_count(work); i++) fold(checksum, cells[i]);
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
    const int tiles = tile_count(work);
    workload_draw_starts(work, tiles <= 64 * 64       ? 128
                               : tiles <= 300 * 300   ? 32
                               : tiles <= 512 * 512   ? 16
                               : tiles <= 1024 * 1024 ? 8
                                                      : 1);
    workload_add_costs(
        work,
        (tac_costs_options){.straight = 408, .diagonal = 577, .corners = TAC_CORNERS_BOTH_OPEN});
    work->reference.has_free_steps = memchr(work->map->costs, 0, (size_t)tiles);
    sample_scenarios(work);
}

void route_by_reference(struct workload *work, int call, uint64_t *checksum) {
    const int cost = ref_route(&work->search, &(ref_walk){.map = &work->reference},
                               work->starts[call], work->goals[call]);
    if (checksum) fold(checksum, cost);
}

void route_by_library(struct workload *work, int call, uint64_t *checksum) {
    const tac_route_query query = {.size = sizeof query,
                                   .from = work->starts[call],
                                   .to = work->goals[call],
                                   .costs = work->costs};
    const int32_t cost = tac_route_find(work->context, &query, work->path);
    if (checksum) fold(checksum, cost == TAC_ERR_NO_PATH ? -1 : must(cost));
}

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
    walker->at = walker->tiles[ref_next_tile(TAC_SQUARE8, walker->tiles, (int)work->job->budget + 1,
                                             walker->at, false)];
    if (checksum) fold(checksum, walker->at.y);
}

void follow_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct walker *walker = walker_for(work, call);
    must(tac_path_follow(work->path, walker->at, &walker->cursor, &walker->at));
    if (checksum) fold(checksum, walker->at.y);
}

/* The jobs of calls.js from C, in the same order. It reads the map that calls.js sends, and prints
 * its tier, and then each job's nanoseconds and the sum of its answers. */
#include <stdio.h>
#include <stdlib.h>
#include <tacgrid/tacgrid.h>
#include <time.h>

enum { MOST_STOPS = 128 };

static struct { int32_t width, height, count; } head;
static struct pair { tac_pos from, to; } * pairs;
static int32_t *values;
static tac_context *context;
static tac_costs *costs;
static tac_set *opaque, *visible;
static tac_shape *shape;
static tac_reach *reach;
static tac_threats *threats;
static tac_field *field;
static tac_path *path;

static tac_pos toward(struct pair pair) { return (tac_pos){pair.from.x + 3, pair.from.y + 2}; }

static tac_piece piece_at(tac_pos at) {
    return (tac_piece){sizeof(tac_piece), .at = at, .budget = 6, .costs = costs, .shape = shape};
}

static int32_t contains(struct pair pair) { return tac_set_contains(opaque, toward(pair)); }

static int32_t compute(struct pair pair) {
    const tac_piece piece = piece_at(pair.from);
    tac_reach_compute(context, reach, &piece);
    return tac_reach_turn(reach, pair.from);
}

static int32_t list(struct pair pair) {
    const tac_piece piece = piece_at(pair.from);
    tac_pos tiles[MOST_STOPS];
    const tac_reach_lists lists = {sizeof lists, .tiles = tiles, .costs = values};
    uint32_t count = 0;
    tac_reach_compute(context, reach, &piece);
    tac_reach_list(reach, &lists, MOST_STOPS, &count);
    return (int32_t)count;
}

static int32_t threaten(struct pair pair) {
    const tac_piece piece = piece_at(pair.from);
    tac_threats_clear(threats);
    tac_threats_add(context, threats, &piece);
    return tac_threats_safe(threats, toward(pair));
}

static int32_t look(struct pair pair) {
    const tac_obstacles obstacles = {sizeof obstacles, .opaque = opaque};
    tac_view_visible(context, &obstacles, &(tac_eye){pair.from, 8}, 1, 0, visible);
    return tac_set_count(visible);
}

static int32_t route(struct pair pair) {
    const tac_route_query query = {sizeof query, .from = pair.from, .to = toward(pair),
                                   .costs = costs};
    const int32_t cost = tac_route_find(context, &query, path);
    return cost == TAC_ERR_NO_PATH ? 0 : cost;
}

static int32_t flow(struct pair pair) {
    const tac_field_query query = {sizeof query, .costs = costs, .seeds = &pair.from,
                                   .seed_count = 1};
    tac_field_compute(context, field, &query);
    tac_field_export(field, values, sizeof *values * head.width * head.height, NULL);
    return values[pair.to.y * head.width + pair.to.x];
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void measure(int32_t (*job)(struct pair)) {
    double best = 1e18;
    long long sum = 0;
    for (const double end = now() + 5e8; now() < end;) {
        const double start = now();
        sum = 0;
        for (int i = 0; i < head.count; i++) sum += job(pairs[i]);
        const double taken = now() - start;
        if (taken < best) best = taken;
    }
    printf("%f %lld\n", best / head.count, sum);
}

static void *receive(size_t size) {
    void *data = malloc(size);
    if (!data || fread(data, size, 1, stdin) != 1) exit(EXIT_FAILURE);
    return data;
}

/* A call that fails shows as a wrong sum. */
int main(void) {
    if (fread(&head, sizeof head, 1, stdin) != 1) return EXIT_FAILURE;
    const size_t tiles = (size_t)head.width * head.height;
    pairs = receive(head.count * sizeof *pairs);
    uint8_t *cells = receive(tiles);
    values = calloc(tiles + MOST_STOPS, sizeof *values);
    tac_grid *grid = NULL;
    tac_context_create(NULL, &context);
    tac_grid_create(head.width, head.height, TAC_SQUARE4, NULL, &grid);
    tac_costs_create(grid, NULL, &costs);
    tac_costs_import(costs, cells, tiles, NULL);
    for (size_t i = 0; i < tiles; i++) cells[i] = cells[i] == TAC_BLOCKED;
    tac_set_create(grid, &opaque);
    tac_set_import(opaque, cells, tiles, NULL);
    tac_set_create(grid, &visible);
    tac_shape_create(grid, &(tac_range){1, 2}, 1, 0, &shape);
    tac_reach_create(grid, &reach);
    tac_threats_create(grid, &threats);
    tac_field_create(grid, &field);
    tac_path_create(grid, &path);

    puts(tac_tier_name(tac_context_tier(context)));
    int32_t (*const jobs[])(struct pair) = {contains, compute, list, threaten, look, route, flow};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) measure(jobs[i]);
    return 0;
}

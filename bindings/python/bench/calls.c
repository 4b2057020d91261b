/* C's nanoseconds for each row of measure.py's table of calls, on the input that it pipes in. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <stdio.h>
#include <tacgrid/tacgrid.h>
#include <time.h>

enum { SIDE = 32, TILES = 256, ROUNDS = 200, JOBS = 7 };

static tac_context *context;
static tac_piece piece = {sizeof piece, .budget = 6};
static tac_threats *threats;
static tac_reach *reach;
static tac_field *field;
static tac_path *path;
static tac_set *seen;
static tac_obstacles obstacles = {.size = sizeof obstacles};

static int32_t run(int job, tac_pos at, tac_pos to) {
    static int32_t cells[SIDE * SIDE];
    piece.at = at;
    switch (job) {
    case 0: return tac_threats_safe(threats, at);
    case 1: return tac_reach_cost(reach, at);
    case 2: return tac_threats_replace(context, threats, &piece);
    case 3: return tac_reach_compute(context, reach, &piece);
    case 4: return tac_view_visible(context, &obstacles, &(tac_eye){at, 8}, 1, 0, seen);
    case 5: {
        tac_route_query query = {sizeof query, .from = at, .to = to, .costs = piece.costs};
        return tac_route_find(context, &query, path);
    }
    default: {
        tac_field_query query = {sizeof query, .costs = piece.costs, .seeds = &at, .seed_count = 1};
        const tac_status status = tac_field_compute(context, field, &query);
        return status < 0 ? status : tac_field_export(field, cells, sizeof cells, NULL);
    }
    }
}

static int set_up(const uint8_t *cells) {
    tac_grid *grid;
    tac_costs *costs;
    tac_shape *bow;
    tac_set *opaque;
    uint8_t walls[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) walls[i] = cells[i] == TAC_BLOCKED;
    if (tac_context_create(NULL, &context) ||
        tac_grid_create(SIDE, SIDE, TAC_SQUARE4, NULL, &grid) ||
        tac_costs_create(grid, NULL, &costs) ||
        tac_costs_import(costs, cells, sizeof walls, NULL) ||
        tac_shape_create(grid, &(tac_range){1, 2}, 1, 0, &bow) || tac_set_create(grid, &opaque) ||
        tac_set_import(opaque, walls, sizeof walls, NULL))
        return 1;
    piece.costs = costs;
    piece.shape = bow;
    obstacles.opaque = opaque;
    return tac_threats_create(grid, &threats) || tac_threats_add(context, threats, &piece) ||
           tac_reach_create(grid, &reach) || tac_reach_compute(context, reach, &piece) ||
           tac_field_create(grid, &field) || tac_path_create(grid, &path) ||
           tac_set_create(grid, &seen);
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

int main(void) {
    uint8_t cells[SIDE * SIDE];
    tac_pos tiles[TILES];
    if (!fread(cells, sizeof cells, 1, stdin) || !fread(tiles, sizeof tiles, 1, stdin)) return 1;
    if (set_up(cells)) return 1;
    for (int job = 0; job < JOBS; job++) {
        double best = 1e18;
        for (int round = 0; round < ROUNDS; round++) {
            const double start = nanoseconds();
            for (int i = 0; i < TILES; i++)
                if (run(job, tiles[i], tiles[(i + 1) % TILES]) < 0) return 1;
            const double taken = nanoseconds() - start;
            if (taken < best) best = taken;
        }
        printf("%f\n", best / TILES);
    }
    return 0;
}

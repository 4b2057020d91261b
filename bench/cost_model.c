/* The cost-model job: areas over a sweep of stops, range and grid size, with the work that
 * docs/kernels.md predicts for each method beside its time. */
#include "threat_jobs.h"

/* The side of the square block of stops. */
static int block_side(const struct workload *work) { return (int)work->job->budget; }

static void prepare_blocks_of_stops(struct workload *work) {
    const int side = block_side(work), radius = (int)work->job->range.max,
              room = work->map->width - side - 2 * radius;
    workload_draw_starts(work, 32);
    struct threat_job *job = open_threat_job(work, 0, side + radius, 1);
    for (int call = 0; call < work->calls; call++) {
        /* Clear of the edge, so that no row is cut short. */
        tac_pos *corner = &work->starts[call];
        *corner = (tac_pos){radius + corner->x % room, radius + corner->y % room};
        for (int i = 0; i < side * side; i++)
            job->stops[i] = (tac_pos){corner->x + i % side, corner->y + i / side};
        keep_ready_stops(work, call, side * side);
    }
}

static double predicted_work(struct workload *work, const char *method) {
    const int side = block_side(work), radius = (int)work->job->range.max;
    const int stops = side * side, rows = 2 * radius + 1, vectors = (side + 3) / 4;
    const int masks = stops * (radius / 2 + 3), shifts = rows * (vectors + 2),
              dilation = radius * (2 * vectors + radius);
    if (strcmp(method, "reference") == 0) return stops * (rows + 2 * radius * (radius + 1) + 1);
    if (strcmp(method, "baseline") == 0) return stops * (2 * radius * (radius + 1) + 1);
    if (strcmp(method, "row-masks") == 0) return masks;
    if (strcmp(method, "row-shifts") == 0) return shifts;
    if (strcmp(method, "dilation") == 0) return dilation;
    if (strcmp(method, "spans") == 0) return side * rows;
    const int least = masks < shifts ? masks : shifts;
    return least < dilation ? least : dilation;
}

bool sweep_cost_model(const struct settings *settings, const struct map *map,
                      const char *map_name) {
    static const struct {
        uint32_t grid, side, radius;
    } points[] = {{64, 1, 2}, {64, 3, 2},  {64, 6, 2},  {64, 12, 2}, {64, 24, 2}, {64, 1, 8},
                  {64, 6, 8}, {64, 24, 8}, {64, 1, 20}, {64, 6, 20}, {256, 6, 8}, {1024, 6, 8}};
    (void)map, (void)map_name;
    struct settings brief = *settings;
    brief.ns_per_job /= 16;
    bool agreed = true;
    for (int i = 0; i < COUNT_OF(points); i++) {
        const struct job job = {.name = "cost-model",
                                .prepare = prepare_blocks_of_stops,
                                .methods = job_named("area")->methods,
                                .topology = TAC_SQUARE4,
                                .budget = points[i].side,
                                .range = {1, points[i].radius}};
        char name[64];
        struct map own;
        struct workload work;
        snprintf(name, sizeof name, "mixed-%u", points[i].grid);
        if (!map_load(name, &own, &(struct map_error){{0}})) must(TAC_ERR_NO_MEMORY);
        snprintf(name, sizeof name, "grid=%u stops=%u range=%u", points[i].grid,
                 points[i].side * points[i].side, points[i].radius);
        workload_open(&work, &job, &own, name);
        agreed &= measure(&work, &brief, "predicted_work", predicted_work);
        workload_close(&work);
        free(own.costs);
    }
    return agreed;
}

/* The sweep job: a listed reach and a stored threat against the baseline, at every budget, so that
 * a cliff between two kernels shows. It keeps the map's walls and draws the costs anew. */
#include "threat_jobs.h"

enum { MOST_BUDGET = 100, LEAST_TILES = 10, ROUNDS = 3, NAME_ROOM = 96 };

static const struct ground {
    const char *name;
    tac_topology topology;
    tac_costs_options steps;
} grounds[] = {
    {"square4", TAC_SQUARE4, {0}},
    {"square8", TAC_SQUARE8, {0}},
    {"square8-2:3", TAC_SQUARE8, {.straight = 2, .diagonal = 3, .corners = TAC_CORNERS_BOTH_OPEN}},
    {"hex", TAC_HEX_ODD_Q, {0}},
};

/* A range of (0, 0) stands for a listed reach. */
static const struct query {
    int distinct_costs;
    tac_range range;
} queries[] = {{1, {0, 0}}, {3, {0, 0}},  {16, {0, 0}}, {1, {1, 2}},
               {3, {1, 2}}, {16, {1, 2}}, {3, {1, 1}},  {3, {3, 10}}};

/* One budget of one series. */
struct point {
    char name[NAME_ROOM], chosen[NAME_ROOM];
    int calls;
    double tiles; /* reached, on average */
    double ns, baseline_ns;
    uint64_t checksum, baseline_checksum;
};

/* The point at which a figure is at its worst so far. */
struct record {
    struct point point;
    double figure;
};

struct sweep {
    const struct settings *settings;
    tac_context *context;
    struct record least_gain, largest_jump;
    bool agreed;
};

static void name_methods(uint32_t methods, char *text) {
    static const char *const names[] = {"bitboards", "buckets",      "blocks",
                                        "row-masks", "row-shifts",   "dilation",
                                        "spans",     "shared-lines", "tracing"};
    size_t used = 0;
    for (; methods && used < NAME_ROOM; methods &= methods - 1) {
        const int bit = __builtin_ctz(methods);
        used += (size_t)snprintf(text + used, NAME_ROOM - used, "%s%s", used ? "+" : "",
                                 bit < COUNT_OF(names) ? names[bit] : "other");
    }
}

static double mean_tiles(struct workload *work, tac_reach *reach) {
    tac_piece piece = ((struct threat_job *)work->own)->piece;
    double total = 0;
    for (int call = 0; call < work->calls; call++) {
        piece.at = work->starts[call];
        must(tac_reach_compute(work->context, reach, &piece));
        total += tac_set_count(tac_reach_tiles(reach));
    }
    return total / work->calls;
}

struct rivals {
    method_function *baseline, *library;
};

/* Checks the answers at each budget, and finds how many calls make a pass of about equal work. */
static void survey(struct sweep *sweep, struct workload *work, struct rivals rivals,
                   struct point *points) {
    enum { TILES_PER_PASS = 16000, LEAST_CALLS = 2 };
    tac_reach *reach = workload_reach(work);
    for (uint32_t budget = 1; budget <= MOST_BUDGET; budget++) {
        struct point *point = &points[budget];
        snprintf(point->name, sizeof point->name, "%s budget=%u", work->map_name, budget);
        set_move(work, budget);
        point->calls = work->calls;
        point->tiles = mean_tiles(work, reach);
        run_pass(work, rivals.baseline, &point->baseline_checksum);
        tac_context_take_methods(work->context);
        run_pass(work, rivals.library, &point->checksum);
        name_methods((uint32_t)tac_context_take_methods(work->context), point->chosen);
        if (point->checksum != point->baseline_checksum) {
            fprintf(stderr, "sweep, %s: tacgrid disagrees with baseline\n", point->name);
            sweep->agreed = false;
        }
        work->calls =
            smaller(work->calls, larger((int)(TILES_PER_PASS / point->tiles), LEAST_CALLS));
    }
}

static void keep_best(struct workload *work, method_function *run, double *best_ns) {
    const double ns = (run_pass(work, run, NULL) + 1) / work->calls;
    if (*best_ns == 0 || ns < *best_ns) *best_ns = ns;
}

/* Each round goes through all the budgets, so that one busy moment cannot spoil a point. */
static void time_points(struct workload *work, struct rivals rivals, struct point *points,
                        long rounds) {
    for (long round = 0; round < rounds; round++)
        for (uint32_t budget = 1; budget <= MOST_BUDGET; budget++) {
            set_move(work, budget);
            work->calls = points[budget].calls;
            keep_best(work, rivals.baseline, &points[budget].baseline_ns);
            keep_best(work, rivals.library, &points[budget].ns);
        }
}

static struct result row_of(const struct sweep *sweep, const struct point *point) {
    return (struct result){.job = "sweep",
                           .map = point->name,
                           .method = "tacgrid",
                           .isa = tac_tier_name(tac_context_tier(sweep->context)),
                           .ns = point->ns,
                           .baseline_ns = point->baseline_ns,
                           .checksum = point->checksum,
                           .extra_name = "tiles",
                           .extra = point->tiles,
                           .extra_decimals = 1,
                           .chosen = point->chosen};
}

static void report_points(struct sweep *sweep, const struct point *points) {
    for (const struct point *point = &points[1]; point <= &points[MOST_BUDGET]; point++) {
        /* The table shows the gain, which JSON leaves to be worked out from two rows. */
        if (sweep->settings->json)
            report(sweep->settings,
                   (struct result){.job = "sweep",
                                   .map = point->name,
                                   .method = "baseline",
                                   .isa = tac_tier_name(tac_context_tier(sweep->context)),
                                   .ns = point->baseline_ns,
                                   .checksum = point->baseline_checksum});
        report(sweep->settings, row_of(sweep, point));
        const double gain = point->baseline_ns / point->ns;
        const bool is_least = sweep->least_gain.figure == 0 || gain < sweep->least_gain.figure;
        if (point->tiles >= LEAST_TILES && is_least)
            sweep->least_gain = (struct record){*point, gain};
        const double jump = point > &points[1] ? point->ns / point[-1].ns : 0;
        if (jump > sweep->largest_jump.figure) sweep->largest_jump = (struct record){*point, jump};
    }
}

static void run_series(struct sweep *sweep, const struct map *given, const struct ground *ground,
                       struct query query) {
    enum { MOST_CALLS = 1024 };
    const bool lists = query.range.max == 0;
    const struct job job = {.name = "sweep",
                            .prepare = lists ? prepare_reach : prepare_piece,
                            .topology = ground->topology,
                            .budget = MOST_BUDGET,
                            .range = query.range,
                            .steps = ground->steps};
    char kind[32] = "reach";
    char name[64];
    if (!lists) snprintf(kind, sizeof kind, "threat-%u-%u", query.range.min, query.range.max);
    snprintf(name, sizeof name, "%s %s costs=%d", kind, ground->name, query.distinct_costs);
    struct map map = repeat_if_small(given);
    draw_costs(&map, query.distinct_costs);
    struct workload work;
    workload_open(&work, &job, &map, name);
    workload_draw_starts(&work, MOST_CALLS);
    work.context = sweep->context;
    static const struct method *const reaches[] = BASELINE_COPIES(reach);
    static const struct method *const threats[] = BASELINE_COPIES(threat);
    const struct method *baseline = (lists ? reaches : threats)[tac_context_tier(sweep->context)];
    baseline->prepare(&work);
    const struct rivals rivals = {baseline->run, lists ? reach_by_list : threat_by_library};
    struct point *points = workload_memory(&work, MOST_BUDGET + 1, sizeof *points);
    survey(sweep, &work, rivals, points);
    time_points(&work, rivals, points, sweep->settings->passes ? sweep->settings->passes : ROUNDS);
    report_points(sweep, points);
    workload_close(&work);
    free(map.costs);
}

static void report_record(const struct sweep *sweep, const struct record *record, const char *job,
                          const char *figure) {
    if (record->figure == 0) return;
    struct result row = row_of(sweep, &record->point);
    row.job = job;
    row.extra_name = figure;
    row.extra = record->figure;
    row.extra_decimals = 2;
    report(sweep->settings, row);
}

bool sweep_budgets(const struct settings *settings, const struct map *map, const char *map_name) {
    (void)map_name;
    struct sweep sweep = {.settings = settings,
                          .context = context_for(single_tier(settings), 0, NULL),
                          .agreed = true};
    for (int ground = 0; ground < COUNT_OF(grounds); ground++)
        for (int query = 0; query < COUNT_OF(queries); query++)
            run_series(&sweep, map, &grounds[ground], queries[query]);
    report_record(&sweep, &sweep.least_gain, "sweep-worst-gain", "gain");
    report_record(&sweep, &sweep.largest_jump, "sweep-largest-jump", "jump");
    tac_context_destroy(sweep.context);
    return sweep.agreed;
}

/* Runs files of expected answers through the public API, on every tier that the CPU has. */
#include "maps/maps.h"
#include "vectors.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

/* The library's own choice, and then each method that can be forced. Scenario files take the last.
 */
static const uint32_t METHODS[] = {0,
                                   TAC_METHOD_BITBOARDS,
                                   TAC_METHOD_BUCKETS,
                                   TAC_METHOD_BLOCKS,
                                   TAC_METHOD_ROW_MASKS,
                                   TAC_METHOD_ROW_SHIFTS,
                                   TAC_METHOD_DILATION,
                                   TAC_METHOD_SPANS,
                                   TAC_METHOD_SHARED_LINES,
                                   TAC_METHOD_TRACING,
                                   TAC_METHOD_SHADOWCASTING,
                                   TAC_METHOD_ATLAS};

enum { METHOD_COUNT = sizeof METHODS / sizeof *METHODS };

struct run {
    tac_context *contexts[TAC_TIER_AVX2 * METHOD_COUNT]; /* the tiers under each method in turn */
    int tier_count, context_count;
    long every; /* of a scenario file's rows, run one in this many */
    int passed, failed, skipped;
};

static bool passes(struct vector *vector) {
#define OP_ROW(name, keys) {#name, keys, run_##name},
    static const struct {
        const char *name, *keys;
        void (*run)(struct vector *);
    } ops[] = {VECTOR_OPS(OP_ROW)};
    if (setjmp(vector->failed)) return false;
    const char *op = string(vector, FIELD("op"));
    for (size_t i = 0; i < sizeof ops / sizeof *ops; i++) {
        if (strcmp(op, ops[i].name) != 0) continue;
        expect_known_keys(vector, ops[i].keys);
        ops[i].run(vector);
        return true;
    }
    vector_fail(vector, "unknown op '%.40s'", op);
}

static bool run_case(const struct run *run, const char *file, int line, const char *text) {
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    bool passed = json;
    if (!json) printf("%s:%d: %s\n", file, line, error.text);
    for (int tier = 0; passed && tier < run->context_count; tier++) {
        struct vector vector = {.json = json, .context = run->contexts[tier]};
        passed = passes(&vector);
        const char *name = json_string_value(json_object_get(json, "name"));
        if (!passed)
            printf("%s:%d: %s on %s%s: %s\n", file, line, name ? name : "a case",
                   tac_tier_name(tac_context_tier(vector.context)),
                   tier < run->tier_count ? "" : " with a method forced", vector.reason);
        vector_sweep(&vector);
    }
    json_decref(json);
    return passed;
}

static void run_cases(struct run *run, const char *name) {
    FILE *file = fopen(name, "r");
    char *text = NULL;
    size_t room = 0;
    int cases = 0;
    for (int line = 1; file && getline(&text, &room, file) > 0; line++) {
        const char *start = line == 1 && strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
        if (start[strspn(start, " \t\r\n")])
            cases++, ++*(run_case(run, name, line, start) ? &run->passed : &run->failed);
    }
    if (!cases)
        printf("%s: %s\n", name, file && !ferror(file) ? "no cases" : strerror(errno)),
            run->failed++;
    free(text);
    if (file) fclose(file);
}

enum { STRAIGHT = 408, DIAGONAL = 577 };

/* A map with two atlases: a fresh one, and one that has followed it through edits and back. */
struct scenario_map {
    tac_costs *costs;
    tac_atlas *fresh, *edited;
};

static bool run_row(const struct run *run, const char *file, const struct scenario *row,
                    const struct scenario_map *map, tac_path *path) {
    const tac_costs *costs = map->costs;
    const tac_atlas *const atlases[] = {NULL, map->fresh, map->edited};
    for (int i = 0; i < 3 * run->tier_count; i++) {
        const tac_route_query query = {.size = sizeof query,
                                       .from = row->from,
                                       .to = row->to,
                                       .costs = costs,
                                       .atlas = atlases[i % 3]};
        const int32_t cost = tac_route_find(
            run->contexts[run->context_count - run->tier_count + i / 3], &query, path);
        const double excess = (double)cost / STRAIGHT - row->length;
        if (cost >= 0 && excess <= 0.02 && excess >= -0.02 && tac_path_cost(path, costs) == cost)
            continue;
        if (cost < 0) printf("%s:%d: %s\n", file, row->line, tac_status_message(cost));
        else
            printf("%s:%d: the route is %.3f long, not %.3f\n", file, row->line,
                   (double)cost / STRAIGHT, row->length);
        return false;
    }
    return true;
}

static bool make_atlases(tac_context *context, const tac_grid *grid, const struct map *given,
                         struct scenario_map *map) {
    enum { EDITS = 100 };
    bool made = tac_atlas_create(grid, &map->fresh) == TAC_OK &&
                tac_atlas_create(grid, &map->edited) == TAC_OK &&
                tac_atlas_update(context, map->edited, map->costs) > 0;
    for (int undoes = 0; undoes < 2; undoes++) {
        tac_random random = {1};
        for (int i = 0; made && i < EDITS; i++) {
            const int32_t tile = tac_random_below(&random, given->width * given->height);
            const uint32_t own = given->costs[tile], other = own == TAC_BLOCKED ? 1 : TAC_BLOCKED;
            tac_costs_set(map->costs, (tac_pos){tile % given->width, tile / given->width},
                          undoes ? own : other);
            made = tac_atlas_update(context, map->edited, map->costs) >= 0;
        }
    }
    return made && tac_atlas_update(context, map->fresh, map->costs) > 0;
}

static void run_routes(struct run *run, const char *name, const struct map *map,
                       struct scenarios scenarios) {
    const tac_costs_options options = {sizeof options, 0, STRAIGHT, DIAGONAL,
                                       TAC_CORNERS_BOTH_OPEN};
    tac_grid *grid = NULL;
    tac_costs *costs = NULL;
    tac_path *path = NULL;
    /* After a failure here, every row fails with a null pointer. */
    tac_grid_create(map->width, map->height, TAC_SQUARE8, NULL, &grid);
    tac_costs_create(grid, &options, &costs);
    tac_costs_import(costs, map->costs, (uint64_t)map->width * (uint64_t)map->height, NULL);
    tac_path_create(grid, &path);
    struct scenario_map whole = {.costs = costs};
    if (!make_atlases(run->contexts[run->tier_count - 1], grid, map, &whole)) {
        printf("%s: no atlas could be made\n", name);
        run->failed++;
    }
    for (long i = 0; i < scenarios.count; i += run->every) {
        const struct scenario *row = &scenarios.rows[i];
        if (tac_grid_contains(grid, row->from) == 1 && !map_is_open(map, row->from)) run->skipped++;
        else ++*(run_row(run, name, row, &whole, path) ? &run->passed : &run->failed);
    }
    tac_atlas_destroy(whole.fresh);
    tac_atlas_destroy(whole.edited);
    tac_path_destroy(path);
    tac_costs_destroy(costs);
    tac_grid_destroy(grid);
}

/* The map lies beside the file, under the same name less ".scen". */
static void run_scenarios(struct run *run, const char *name) {
    char map_name[4096];
    const int stem = (int)strlen(name) - 5;
    snprintf(map_name, sizeof map_name, "%.*s%s", stem, name,
             stem >= 4 && strncmp(name + stem - 4, ".map", 4) == 0 ? "" : ".map");
    struct map map = {0};
    struct scenarios scenarios = {0};
    struct map_error error;
    if (!scenarios_load(name, &scenarios, &error) || !map_load(map_name, &map, &error) ||
        !scenarios_fit(name, &scenarios, &map, &error))
        puts(error.text), run->failed++;
    else if (!scenarios.count) printf("%s: no cases\n", name), run->failed++;
    else run_routes(run, name, &map, scenarios);
    free(scenarios.rows);
    free(map.costs);
}

static void force_each_method(struct run *run) {
    for (int i = run->tier_count; i < run->tier_count * METHOD_COUNT; i++) {
        const tac_context_options options = {
            .size = sizeof options,
            .tier = tac_context_tier(run->contexts[i % run->tier_count]),
            .methods = METHODS[i / run->tier_count]};
        if (tac_context_create(&options, &run->contexts[run->context_count]) == TAC_OK)
            run->context_count++;
        else run->failed++;
    }
}

static int usage(FILE *out, int status) {
    fputs("usage: tacgrid-vectors [--every N] [--methods] FILE...\n  FILE is a .jsonl file of "
          "cases or a "
          "Moving AI .scen file; --every runs one .scen row in N;\n  --methods runs each case "
          "under every method that can be forced too\n",
          out);
    return status;
}

int main(int argc, char **argv) {
    static const struct option flags[] = {{"every", required_argument, NULL, 'e'},
                                          {"methods", no_argument, NULL, 'm'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    struct run run = {.every = 1};
    bool forces = false;
    for (int option; (option = getopt_long(argc, argv, "", flags, NULL)) != -1;) {
        if (option == 'h') return usage(stdout, 0);
        forces |= option == 'm';
        if (option == 'm') continue;
        if (option != 'e') return usage(stderr, 2);
        char *rest;
        run.every = strtol(optarg, &rest, 10);
        if (*rest || run.every < 1 || run.every > INT32_MAX)
            return fputs("--every takes a whole number from 1\n", stderr), 2;
    }
    if (optind == argc) return usage(stderr, 2);
    printf("tiers:");
    for (tac_tier tier = TAC_TIER_PLAIN; tier <= TAC_TIER_AVX2; tier++) {
        const tac_context_options options = {.size = sizeof options, .tier = tier};
        if (tac_context_create(&options, &run.contexts[run.tier_count]) == TAC_OK)
            run.tier_count++, printf(" %s", tac_tier_name(tier));
    }
    printf("\n");
    run.context_count = run.tier_count;
    if (forces) force_each_method(&run);
    for (int i = optind; i < argc && run.tier_count; i++) {
        const char *extension = strrchr(argv[i], '.');
        (extension && strcmp(extension, ".scen") == 0 ? run_scenarios : run_cases)(&run, argv[i]);
    }
    for (int tier = 0; tier < run.context_count; tier++) tac_context_destroy(run.contexts[tier]);
    if (run.skipped) printf("skipped %d rows that start on a blocked tile\n", run.skipped);
    printf("%d passed, %d failed\n", run.passed, run.failed);
    return run.failed || !run.tier_count;
}

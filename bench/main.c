/* tacgrid-bench: the command line. */
#include "jobs.h"

#include <getopt.h>

static const struct {
    const char *name;
    sweep_function *run;
} sweeps[] = {{"cost-model", sweep_cost_model},
              {"threads", sweep_threads},
              {"growth", sweep_growth},
              {"sweep", sweep_budgets},
              {"radius", sweep_radius}};

static int usage(FILE *out, int status) {
    fputs(
        "usage: tacgrid-bench [--job J] [--map M] [--isa I] [--method NAME] [--json] [--passes N]\n"
        "                     [--seconds S] [--legend WORDS]\n"
        "  --job     one job, 'safe' or 'follow' for both of theirs, or 'PREFIX*'; by default, "
        "all\n"
        "  --map     mixed-N, maze-N, a Moving AI .map, a grid of costs or names, or a drawing;\n"
        "            by default mixed-32\n"
        "  --legend  what the map's names or tile numbers cost, as in \"Gg=1 Ww=3 *=-1\"\n"
        "  --isa     plain, simd128, avx2, best (the default) or all\n"
        "  --method  only this method\n"
        "  --passes  run exactly N passes, for a timer or a profiler outside\n"
        "  --seconds how long to time each job for; by default 0.8\n"
        "jobs:",
        out);
    for (int i = 0; i < job_count; i++) fprintf(out, " %s", jobs[i].name);
    for (int i = 0; i < COUNT_OF(sweeps); i++) fprintf(out, " %s", sweeps[i].name);
    fputs("\n", out);
    return status;
}

static bool read_tier(const char *name, tac_tier *tier) {
    for (*tier = ALL_TIERS; *tier <= TAC_TIER_AVX2; ++*tier)
        if (strcmp(name, *tier == ALL_TIERS ? "all" : tac_tier_name(*tier)) == 0) return true;
    return false;
}

/* "safe" selects safe-2 and safe-2000, but "threat" only itself. */
static bool selects(const char *wanted, const char *name) {
    if (!wanted || strcmp(wanted, name) == 0) return true;
    const size_t prefix = strcspn(wanted, "*");
    if (strcmp(wanted + prefix, "*") == 0) return strncmp(wanted, name, prefix) == 0;
    return (strcmp(wanted, "safe") == 0 || strcmp(wanted, "follow") == 0) &&
           strncmp(wanted, name, strlen(wanted)) == 0;
}

static int run_jobs(const struct settings *settings, const char *wanted, const struct map *map,
                    const char *map_name) {
    bool agreed = true, known = false;
    for (const struct job *job = jobs; job < jobs + job_count; job++) {
        if (!selects(wanted, job->name)) continue;

        struct workload work;
        workload_open(&work, job, map, map_name);
        if (work.refusal)
            fprintf(stderr, "%s on %s: skipped: %s\n", job->name, map_name, work.refusal);
        else agreed &= measure(&work, settings, job->extra_name, job->extra_of);
        workload_close(&work);
        known = true;
    }
    for (int i = 0; i < COUNT_OF(sweeps); i++) {
        if (!selects(wanted, sweeps[i].name)) continue;
        agreed &= sweeps[i].run(settings, map, map_name);
        known = true;
    }
    if (!known) return fprintf(stderr, "no job is called '%s'\n", wanted), usage(stderr, 2);
    if (report_end(settings)) return !agreed;
    if (settings->method) fprintf(stderr, "no method called '%s' can run this\n", settings->method);
    return 2;
}

int main(int argc, char **argv) {
    struct settings settings = {0};
    const char *job = NULL, *map_name = "mixed-32", *isa = "best", *passes = NULL;
    const char *seconds = "0.8", *legend = NULL;
    static const struct option options[] = {
        {"job", required_argument, NULL, 'j'},     {"map", required_argument, NULL, 'm'},
        {"legend", required_argument, NULL, 'l'},  {"isa", required_argument, NULL, 'i'},
        {"method", required_argument, NULL, 'M'},  {"passes", required_argument, NULL, 'p'},
        {"seconds", required_argument, NULL, 's'}, {"json", no_argument, NULL, 'J'},
        {"help", no_argument, NULL, 'h'},          {0}};
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 'j': job = optarg; break;
        case 'm': map_name = optarg; break;
        case 'l':
            if (legend) return fputs("give one --legend, with all the names in it\n", stderr), 2;
            legend = optarg;
            break;
        case 'i': isa = optarg; break;
        case 'M': settings.method = optarg; break;
        case 'p': passes = optarg; break;
        case 's': seconds = optarg; break;
        case 'J': settings.json = true; break;
        case 'h': return usage(stdout, 0);
        default: return usage(stderr, 2);
        }
    }
    if (optind < argc)
        return fprintf(stderr,
                       "'%s' is no option: a map follows --map, and a legend is in quotes\n",
                       argv[optind]),
               usage(stderr, 2);
    if (!read_tier(isa, &settings.tier))
        return fprintf(stderr, "no instruction set is called '%s'\n", isa), usage(stderr, 2);
    char *rest;
    if (passes) {
        settings.passes = strtol(passes, &rest, 10);
        if (*rest || settings.passes < 1)
            return fputs("--passes takes a whole number from 1\n", stderr), 2;
    }
    settings.ns_per_job = strtod(seconds, &rest) * 1e9;
    if (*rest || !(settings.ns_per_job >= 1e6)) {
        fputs("--seconds takes a number from 0.001\n", stderr);
        return 2;
    }
    tac_context *probe = context_for(single_tier(&settings), 0, NULL);
    if (!probe) return fprintf(stderr, "%s: %s\n", isa, tac_status_message(TAC_ERR_TIER)), 1;
    tac_context_destroy(probe);

    struct map map;
    struct map_error error;
    if (!map_load_with_legend(map_name, legend, &map, &error))
        return fprintf(stderr, "%s\n", error.text), 1;
    map_describe(settings.json ? stderr : stdout, map_name, &map);
    const int status = run_jobs(&settings, job, &map, map_name);
    free(map.costs);
    return status;
}

/* Timing methods in turn on the same inputs. */
#include "bench.h"

#include <time.h>
#include <unistd.h>

enum { MOST_ENTRANTS = 48, MOST_ROUNDS = 400 };
#define SHORTEST_TURN 1e7

double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* Null if the CPU lacks the tier. */
tac_context *context_for(tac_tier tier, uint32_t forced, const tac_allocator *allocator) {
    const tac_context_options options = {
        .size = sizeof options, .tier = tier, .methods = forced, .allocator = allocator};
    tac_context *context = NULL;
    const tac_status status = tac_context_create(&options, &context);
    if (status != TAC_ERR_TIER) must(status);
    return context;
}

/* A method on one tier. */
struct entrant {
    const struct method *method;
    tac_context *context;
    uint64_t checksum;
    double best_ns;
};

/* 0 for a method without tiers. */
static tac_tier tier_of(const struct entrant *entrant) {
    return entrant->context ? tac_context_tier(entrant->context) : 0;
}

double run_pass(struct workload *work, method_function *run, uint64_t *checksum) {
    const double start = now_ns();
    for (int call = 0, calls = work->calls; call < calls; call++) run(work, call, checksum);
    return now_ns() - start;
}

static double run_entrant(struct workload *work, const struct entrant *entrant,
                          uint64_t *checksum) {
    if (entrant->context) work->context = entrant->context;
    return run_pass(work, entrant->method->run, checksum);
}

static void show_progress(const struct workload *work, const char *doing) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, doing ? "\r\33[K%s on %s: %s" : "\r\33[K", work->job->name, work->map_name,
                doing);
}

/* The pass that finds the checksum also warms the method up. Returns whether it takes part. */
static bool enter(struct workload *work, struct entrant *entrant) {
    const struct method *method = entrant->method;
    const char *refusal = method->prepare ? method->prepare(work) : NULL;
    if (refusal)
        fprintf(stderr, "%s on %s: skipped %s: %s\n", work->job->name, work->map_name, method->name,
                refusal);
    if (refusal) return false;
    show_progress(work, method->name);
    run_entrant(work, entrant, &entrant->checksum);
    /* A kernel that cannot serve this job is left out, not passed off under its name. */
    return !method->forced || (uint32_t)tac_context_take_methods(entrant->context) & method->forced;
}

static int list_entrants(struct workload *work, const struct settings *settings,
                         struct entrant *entrants) {
    int count = 0;
    for (const struct method *method = work->job->methods; method->name; method++) {
        if (settings->method && strcmp(settings->method, method->name) != 0) continue;
        const bool each_tier = method->has_tiers && settings->tier == ALL_TIERS;
        const tac_tier last = each_tier ? TAC_TIER_AVX2 : settings->tier;
        for (tac_tier tier = each_tier ? TAC_TIER_PLAIN : last;
             tier <= last && count < MOST_ENTRANTS; tier++) {
            struct entrant *entrant = &entrants[count];
            *entrant = (struct entrant){.method = method, .best_ns = 1e300};
            if (method->has_tiers) {
                entrant->context = context_for(tier, method->forced, NULL);
                if (!entrant->context) continue;
                const struct method *copy = method->copies[tier_of(entrant)];
                if (copy) entrant->method = copy;
            }
            if (enter(work, entrant)) count++;
            else tac_context_destroy(entrant->context);
        }
    }
    return count;
}

/* The methods take turns, so that a busy moment on the machine hits them alike. Each keeps its best
 * pass, and a quick one runs several per turn so that it is timed with warm caches too. */
static void time_entrants(struct workload *work, struct entrant *entrants, int count,
                          double budget_ns) {
    const double start = now_ns();
    for (int round = 0; round < MOST_ROUNDS && (now_ns() - start < budget_ns ||
                                                (round < 3 && now_ns() - start < 2 * budget_ns));
         round++) {
        show_progress(work, "timing");
        for (struct entrant *entrant = entrants; entrant < entrants + count; entrant++) {
            double spent = 0;
            while (spent < SHORTEST_TURN) {
                const double pass = run_entrant(work, entrant, NULL);
                if (pass / work->calls < entrant->best_ns) entrant->best_ns = pass / work->calls;
                spent += pass + 1;
            }
        }
    }
}

/* A method's time on that tier, or its best if either has no tier. 0 if it did not run. */
static double time_of(const struct entrant *entrants, int count, const char *method,
                      tac_tier tier) {
    double best_ns = 0;
    for (const struct entrant *entrant = entrants; entrant < entrants + count; entrant++) {
        if (strcmp(entrant->method->name, method) != 0) continue;
        if (tier && tier_of(entrant) && tier_of(entrant) != tier) continue;
        if (best_ns == 0 || entrant->best_ns < best_ns) best_ns = entrant->best_ns;
    }
    return best_ns;
}

bool measure(struct workload *work, const struct settings *settings, const char *extra_name,
             double (*extra_of)(struct workload *work, const char *method)) {
    struct entrant entrants[MOST_ENTRANTS];
    tac_context *own_context = work->context;
    const int count = list_entrants(work, settings, entrants);
    if (!settings->passes && count) time_entrants(work, entrants, count, settings->ns_per_job);
    for (int i = 0; settings->passes && i < count; i++) {
        double total = 0;
        for (long pass = 0; pass < settings->passes; pass++)
            total += run_entrant(work, &entrants[i], NULL);
        entrants[i].best_ns = total / (double)settings->passes / work->calls;
    }
    show_progress(work, NULL);
    work->context = own_context;
    bool agreed = true;
    for (const struct entrant *entrant = entrants; entrant < entrants + count; entrant++) {
        const char *name = entrant->method->name;
        const tac_tier tier = tier_of(entrant);
        report(settings,
               (struct result){.job = work->job->name,
                               .map = work->map_name,
                               .method = name,
                               .isa = tier ? tac_tier_name(tier) : "none",
                               .ns = entrant->best_ns,
                               .baseline_ns = time_of(entrants, count, "baseline", tier) +
                                              time_of(entrants, count, "recompute", tier) +
                                              time_of(entrants, count, "no-atlas", tier),
                               .reference_ns = time_of(entrants, count, "reference", tier),
                               .checksum = entrant->checksum,
                               .extra_name = extra_name,
                               .extra = extra_of ? extra_of(work, name) : 0});
        if (entrant->checksum != entrants[0].checksum && !entrant->method->has_own_rules) {
            fprintf(stderr, "%s on %s: %s disagrees with %s\n", work->job->name, work->map_name,
                    name, entrants[0].method->name);
            agreed = false;
        }
    }
    for (int i = 0; i < count; i++) tac_context_destroy(entrants[i].context);
    return agreed;
}

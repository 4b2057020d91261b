/* The benchmark: jobs, the methods that do them, and the inputs that they share. */
#ifndef TAC_BENCH_BENCH_H
#define TAC_BENCH_BENCH_H

#include "examples/example.h"
#include "maps/maps.h"
#include "reference/reference.h"

#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* For loops that take constant arguments, and are compiled once for each. A sanitized build is not
 * timed, and would take minutes over the copies. */
#if defined(TAC_SMALL_CODE)
#define SPECIALISED static inline
#else
#define SPECIALISED static inline __attribute__((always_inline))
#endif

enum { SIDE_THREATS = 32 };

/* One job on one map. What a job does not use stays null. */
struct workload {
    const struct job *job;
    const struct map *map; /* as the job has remade it, in the job's topology */
    const char *map_name;
    const char *refusal; /* why the job cannot run on this map, if so */
    int cheapest_step;   /* of those that are not free */
    int free_tiles;
    int calls;       /* in one timed pass; each has inputs of its own */
    tac_pos *starts; /* an open tile for each call, and one more */
    tac_pos *goals;
    tac_context *context; /* of the method that is running */

    tac_grid *grid;
    tac_costs *costs;
    tac_set *set;
    tac_field *field;
    tac_path *path;
    ref_map reference;
    ref_search search;
    void *own; /* the job's other state, the baseline's, and a peer's */
    void *baseline;
    void *peers[2];
    struct cleanup *cleanups;
};

/* Does one call. With `checksum`, it also folds the answer into that, and is not being timed. */
typedef void method_function(struct workload *work, int call, uint64_t *checksum);

struct method {
    const char *name;
    method_function *run;
    uint32_t forced;    /* TAC_METHOD bits for its context */
    bool has_tiers;     /* so it runs once on each */
    bool has_own_rules; /* so its checksum is not compared */
    /* Optional: sets up outside the timing, or returns why the method cannot run here. */
    const char *(*prepare)(struct workload *work);
    /* Optional: by tier, the method that runs in this one's place. */
    const struct method *copies[TAC_TIER_AVX2 + 1];
};

struct job {
    const char *name;
    void (*prepare)(struct workload *work);
    const struct method *methods; /* ends with a row of zeros */
    tac_topology topology;
    uint32_t budget; /* a move, a sight, or the job's own size */
    tac_range range;
    uint32_t shape_flags;
    tac_costs_options steps;
    uint32_t turns;
    bool repeats_small_maps;
    bool wraps; /* both ways */
    /* Optional: edits the job's own copy of the map. */
    void (*remake)(struct map *map);
    /* Optional: gives the cost map, and the reference's, edges or links. */
    void (*build)(struct workload *work);
    /* Optional: one more figure for each method. */
    const char *extra_name;
    double (*extra_of)(struct workload *work, const char *method);
};

extern const struct job jobs[];
extern const int job_count;

const struct job *job_named(const char *name);

/* Workloads. A workload frees what it is given to own, last first. */
void workload_open(struct workload *work, const struct job *job, const struct map *map,
                   const char *map_name);
void workload_close(struct workload *work);
void workload_own(struct workload *work, void *object, void (*destroy)(void *object));
void workload_own_costs(struct workload *work, tac_costs *costs);
void *workload_memory(struct workload *work, size_t count, size_t size);
void workload_draw_starts(struct workload *work, int calls);
/* On a map that wraps, draws every fourth start anew, from those of `tiles` that are near a seam.
 */
void workload_start_at_seams(struct workload *work, const tac_pos *tiles, int count);
void workload_add_costs(struct workload *work);
tac_set *workload_set(struct workload *work);
tac_shape *workload_shape(struct workload *work, tac_range range);
tac_reach *workload_reach(struct workload *work);
tac_threats *workload_threats(struct workload *work);

/* Terrain whose kinds follow the map's costs. `kinds` is optional, and gets the reference's. */
tac_terrain *workload_terrain(struct workload *work, uint32_t kind_count,
                              uint8_t (*kind_of)(uint8_t cost), uint8_t *kinds);

/* For calls that cover the map: `calls` are for four rising sizes, and a larger map gets one. */
int calls_by_map_size(const struct workload *work, const int calls[4]);

/* One set of tiles, as the library and the reference hold it. */
struct mask {
    tac_set *set;
    uint8_t *bytes;
};

struct mask workload_mask(struct workload *work);
struct mask workload_walls(struct workload *work); /* the blocked tiles */
void mask_add(const struct workload *work, struct mask mask, tac_pos at);

static inline int smaller(int a, int b) { return a < b ? a : b; }
static inline int larger(int a, int b) { return a > b ? a : b; }

static inline int tile_count(const struct workload *work) {
    return work->map->width * work->map->height;
}

/* Checksums. */
static inline int tile_key(tac_pos at) { return at.y * TAC_MAX_SIDE + at.x; }

static inline void fold(uint64_t *checksum, int64_t value) {
    *checksum = (*checksum ^ (uint64_t)value) * 0x100000001B3U + (*checksum >> 32);
}

void fold_set(uint64_t *checksum, const tac_set *set);
void fold_window(uint64_t *checksum, const ref_window *window);

/* Measuring and reporting. */
struct settings {
    const char *method; /* optional: only this one */
    tac_tier tier;      /* or ALL_TIERS */
    bool json;
    double ns_per_job;
    long passes; /* not 0: that many passes and no timing, for a timer outside */
};

enum { ALL_TIERS = -1 };

struct result {
    const char *job, *map, *method, *isa;
    double ns;
    double baseline_ns, reference_ns; /* of the same job, or 0 */
    uint64_t checksum;
    const char *extra_name; /* optional: one more figure */
    double extra;
    int extra_decimals;
    const char *chosen; /* optional: the kernels that ran */
    const char *stated; /* optional: the growth that a header allows */
};

double now_ns(void);
tac_context *context_for(tac_tier tier, uint32_t forced, const tac_allocator *allocator);

/* For jobs that run on one tier only. */
static inline tac_tier single_tier(const struct settings *settings) {
    return settings->tier == ALL_TIERS ? TAC_TIER_BEST : settings->tier;
}

/* Does all the workload's calls, and returns the time that they took. */
double run_pass(struct workload *work, method_function *run, uint64_t *checksum);

/* Runs every method of a workload and reports each. `extra_of` is optional, and gives a method's
 * extra figure. Returns false if the checksums disagree. */
bool measure(struct workload *work, const struct settings *settings, const char *extra_name,
             double (*extra_of)(struct workload *work, const char *method));
void report(const struct settings *settings, struct result result);
int report_end(const struct settings *settings); /* the number of rows */

/* Jobs that sweep their own inputs. */
typedef bool sweep_function(const struct settings *settings, const struct map *map,
                            const char *map_name);
sweep_function sweep_cost_model, sweep_threads, sweep_growth, sweep_budgets, sweep_radius;

#endif

/* The benchmark: jobs, the methods that do them, and the inputs that they share. */
#ifndef TAC_BENCH_BENCH_H
#define TAC_BENCH_BENCH_H

#include "examples/example.h"
#include "maps/maps.h"
#include "reference/reference.h"

#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

enum { SIDE_THREATS = 32 };

/* One job on one map. What a job does not use stays null. */
struct workload {
    const struct job *job;
    const struct map *map;
    const char *map_name;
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
    void *own; /* the job's other state, and a peer's */
    void *peers[2];
    struct cleanup *cleanups;
};

/* Does one call. With `checksum`, it also folds the answer into that, and is not being timed. */
typedef void method_function(struct workload *work, int call, uint64_t *checksum);

struct method {
    const char *name;
    method_function *run;
    uint32_t forced;   /* TAC_METHOD bits for its context */
    bool uses_library; /* so it runs once per tier */
    /* Optional: sets up outside the timing, or returns why the method cannot run here. */
    const char *(*prepare)(struct workload *work);
};

struct job {
    const char *name;
    void (*prepare)(struct workload *work);
    const struct method *methods; /* ends with a row of zeros */
    tac_topology topology;
    uint32_t budget; /* a move, a sight, or the job's own size */
    tac_range range;
};

extern const struct job jobs[];
extern const int job_count;

/* Rows of the method tables in jobs.c, by the file that has them. */
void prepare_area(struct workload *work), prepare_threat(struct workload *work),
    prepare_safe(struct workload *work), prepare_sight(struct workload *work);
method_function area_by_reference, area_by_library, threat_by_reference, threat_by_library,
    safe_by_reference, safe_by_library, sight_by_reference, sight_by_library, export_zone;

void prepare_field(struct workload *work), prepare_route(struct workload *work),
    prepare_export(struct workload *work), prepare_follow(struct workload *work);
method_function field_by_reference, field_by_library, route_by_reference, route_by_library,
    build_costs, export_field, export_directions, follow_by_reference, follow_by_library;

void prepare_order(struct workload *work), prepare_turn(struct workload *work);
method_function order_by_reference, order_by_library, turn_by_reference, turn_by_library;

double turn_queries(const struct workload *work); /* per turn */

const char *prepare_libtcod(struct workload *work), *prepare_boost(struct workload *work);
method_function field_by_libtcod, route_by_libtcod, field_by_boost;

/* Workloads. A workload frees what it is given to own, last first. */
void workload_open(struct workload *work, const struct job *job, const struct map *map,
                   const char *map_name);
void workload_close(struct workload *work);
void workload_own(struct workload *work, void *object, void (*destroy)(void *object));
void *workload_memory(struct workload *work, size_t count, size_t size);
void workload_draw_starts(struct workload *work, int calls);
void workload_add_costs(struct workload *work, tac_costs_options options);
tac_set *workload_set(struct workload *work);

static inline void fold(uint64_t *checksum, int64_t value) {
    *checksum = (*checksum ^ (uint64_t)value) * 0x100000001B3U + (*checksum >> 32);
}

/* Measuring and reporting. */
struct settings {
    const char *method; /* optional: only this one */
    tac_tier tier;      /* or ALL_TIERS */
    bool json;
    long passes; /* not 0: that many passes and no timing, for a timer outside */
};

enum { ALL_TIERS = -1 };

struct result {
    const char *job, *map, *method, *isa;
    double ns, baseline_ns; /* the baseline is the reference's time, or 0 */
    uint64_t checksum;
    const char *extra_name; /* optional: one more figure */
    double extra;
};

double now_ns(void);
tac_context *context_for(tac_tier tier, uint32_t forced, const tac_allocator *allocator);

/* Runs every method of a workload and reports each. `work_of` is optional, and gives a method's
 * extra figure. Returns false if the checksums disagree. */
bool measure(struct workload *work, const struct settings *settings, const char *extra_name,
             double (*extra_of)(struct workload *work, const char *method));
void report(const struct settings *settings, struct result result);
int report_end(const struct settings *settings); /* the number of rows */

/* Jobs that sweep their own inputs. */
bool sweep_cost_model(const struct settings *settings, const struct map *map, const char *map_name);
bool sweep_threads(const struct settings *settings, const struct map *map, const char *map_name);
bool sweep_growth(const struct settings *settings, const struct map *map, const char *map_name);

#endif

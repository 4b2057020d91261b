/* The threads job: the threat job's calls on 1, 2, 4 ... threads that share their inputs. */
#include "threat_jobs.h"

#include <pthread.h>
#include <unistd.h>

enum { MOST_THREADS = 64, PASSES = 200 };

/* Copies of the workload's pointers, with a context, threats and a set of the thread's own. */
struct worker {
    _Alignas(128) struct workload work;
    struct threat_job job;
    pthread_t thread;
    uint64_t checksum;
};

static void *run_worker(void *argument) {
    struct worker *worker = argument;
    worker->checksum = 0;
    for (int pass = 0; pass < PASSES; pass++)
        for (int call = 0; call < worker->work.calls; call++)
            threat_by_library(&worker->work, call, NULL);
    for (int call = 0; call < SIDE_THREATS; call++)
        threat_by_library(&worker->work, call, &worker->checksum);
    return NULL;
}

/* The wall time per call of all threads together, at best. */
static double time_workers(struct worker *workers, long count) {
    double best = 1e300;
    for (int round = 0; round < 7; round++) {
        const double start = now_ns();
        for (long i = 0; i < count; i++)
            if (pthread_create(&workers[i].thread, NULL, run_worker, &workers[i]) != 0)
                must(TAC_ERR_NO_MEMORY);
        for (long i = 0; i < count; i++) pthread_join(workers[i].thread, NULL);
        const double ns = (now_ns() - start) / (double)(count * PASSES * workers->work.calls);
        if (ns < best) best = ns;
    }
    return best;
}

bool sweep_threads(const struct settings *settings, const struct map *map, const char *map_name) {
    static struct worker workers[MOST_THREADS];
    const long online = sysconf(_SC_NPROCESSORS_ONLN), cores = online < 1 ? 1
                                                               : online > MOST_THREADS
                                                                   ? MOST_THREADS
                                                                   : online;
    struct workload shared;
    workload_open(&shared, job_named("threat"), map, map_name);
    for (struct worker *worker = workers; worker < workers + cores; worker++) {
        *worker = (struct worker){.work = shared, .job = *(struct threat_job *)shared.own};
        worker->work.own = &worker->job, worker->work.set = workload_set(&shared);
        worker->work.context = context_for(single_tier(settings), 0, NULL);
        must(tac_threats_create(shared.grid, &worker->job.threats));
    }
    bool agreed = true;
    double single = 0;
    for (long count = 1; count <= cores;
         count = count < cores && 2 * count > cores ? cores : 2 * count) {
        char method[32];
        snprintf(method, sizeof method, "threads-%ld", count);
        const double ns = time_workers(workers, count);
        if (count == 1) single = ns;
        for (long i = 0; i < count; i++) agreed &= workers[i].checksum == workers[0].checksum;
        report(settings,
               (struct result){.job = "threads",
                               .map = map_name,
                               .method = method,
                               .isa = tac_tier_name(tac_context_tier(workers->work.context)),
                               .ns = ns,
                               .checksum = workers->checksum,
                               .extra_name = "scaling",
                               .extra = single / ns,
                               .extra_decimals = 2});
    }
    for (long i = 0; i < cores; i++)
        tac_threats_destroy(workers[i].job.threats), tac_context_destroy(workers[i].work.context);
    workload_close(&shared);
    return agreed;
}

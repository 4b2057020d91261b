/* Fields and routes. */
#include "bench/baseline/flow.h"
#include "bench/baseline/router.h"
#include "bench/route_jobs.h"

static const char *prepare_field_baseline(struct workload *work) {
    work->baseline = flow_create(work);
    return NULL;
}

static void field_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct flow *flow = work->baseline;
    flow_toward(flow, board_tile(flow->board, work->starts[call]));
    if (!checksum) return;
    REF_EACH_TILE(work->reference.grid, at)
        fold(checksum, flow->values[board_tile(flow->board, at)]);
}

DEFINE_BASELINE(field);

static const char *prepare_route_baseline(struct workload *work) {
    struct router *router = work->baseline = router_create(work);
    board_mark(router->board, ((struct route_job *)work->own)->blocked.set, MARK_BLOCKED);
    return NULL;
}

static void route_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct route_job *job = work->own;
    struct router *router = work->baseline;
    router_find(router, work->starts[call], work->goals[call]);
    if (!checksum) return;
    for (int i = 0; i < router->path_count; i++)
        job->tiles[i] = board_position(router->board, router->path[router->path_count - 1 - i]);
    fold_route(work, call, router->path_count, checksum);
}

DEFINE_BASELINE(route);

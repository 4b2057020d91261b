/* A* on the bucket queue. Among equal estimates the newest tile goes first, which heads straight
 * for the goal across open ground. */
#include "path/path.h"
#include "walk/dijkstra.h"
#include <tacgrid/route.h>

struct router {
    struct dijkstra search;
    tac_topology topology;
    tac_pos goal;
    int32_t range;
    int64_t along, across; /* the least cost of a tile of distance, and of a sideways one with it */
};

/* Never too high, and never falls by more than a step costs, so a tile is expanded only once. */
static inline int64_t estimate_rest(const struct router *router, tac_pos at) {
    if (router->topology != TAC_SQUARE8)
        return router->along *
               max32(tile_distance(router->topology, at, router->goal) - router->range, 0);
    const int32_t dx = max32(abs32(at.x - router->goal.x) - router->range, 0),
                  dy = max32(abs32(at.y - router->goal.y) - router->range, 0);
    return router->along * max32(dx, dy) + router->across * min32(dx, dy);
}

static inline void extend_route(struct queue *queue, struct router *router, tac_pos at,
                                int64_t rank, uint8_t back) {
    struct dijkstra *search = &router->search;
    const ptrdiff_t index = ground_index(&search->costs->ground, at);
    if (rank >= search->best[index]) return;
    search->visited[search->visited_count] = pack_tile(at);
    search->visited_count += search->best[index] == NOT_SEEN;
    search->best[index] = (uint32_t)rank;
    search->via[index] = back;
    queue_push(queue, rank + estimate_rest(router, at), pack_tile(at));
}

static tac_direction route_marker(const void *trail, tac_pos at) {
    const struct dijkstra *search = trail;
    return search->via[ground_index(&search->costs->ground, at)];
}

static int32_t run_route(tac_context *context, struct router *router, const tac_route_query *query,
                         tac_path *path) {
    struct queue *queue = &context->queue;
    struct dijkstra *search = &router->search;
    extend_route(queue, router, query->from, rank_of(0), TAC_NO_DIRECTION);
    for (uint64_t work_left = query->work_limit ? query->work_limit : UINT64_MAX; queue->count;) {
        queue->now = queue_least(queue);
        const tac_pos at = unpack_tile(queue_pop(queue));
        const ptrdiff_t index = ground_index(&search->costs->ground, at);
        const int64_t rank = search->best[index], rest = estimate_rest(router, at);
        if (rank + rest != queue->now) continue;
        if (!rest && tile_distance(router->topology, at, router->goal) <= router->range) {
            TRY(tac__path_trace(path, at, route_marker, search, true));
            return value_of((uint32_t)rank);
        }
        REQUIRE(work_left--, TAC_ERR_WORK_LIMIT);
        TRY(dijkstra_reserve(context, search, 8));
        const struct stride_steps *form = &search->forms[is_shifted(router->topology, at)];
        for (uint32_t steps = promising_steps(search, form, index, rank); steps;
             steps &= steps - 1) {
            const struct step step = form->steps->step[lowest_bit(steps)];
            const tac_pos to = after_step(at, step);
            const int32_t cost = step_cost(&search->costs->ground, at, step);
            if (cost != FORBIDDEN && !(query->blocked && bitmap_get(query->blocked->bits, to)))
                extend_route(queue, router, to, rank + cost, opposite_direction(step.direction));
        }
    }
    return tac__dijkstra_overflowed(search) ? TAC_ERR_OVERFLOW : TAC_ERR_NO_PATH;
}

int32_t tac_route_find(tac_context *context, const tac_route_query *query, tac_path *path) {
    TRY(check_options(query, sizeof *query, 0));
    const tac_costs *costs = query->costs;
    REQUIRE(context && costs, TAC_ERR_NULL);
    OPTIONAL_ON(&costs->grid, query->blocked);
    TRY(check_path(path, &costs->grid));
    REQUIRE(on_grid(&costs->grid, query->from) && on_grid(&costs->grid, query->to),
            TAC_ERR_NO_PATH);
    REQUIRE(query->range || same_tile(query->from, query->to) ||
                !is_closed(costs, query->blocked, query->to),
            TAC_ERR_NO_PATH);

    /* Two straight steps can stand in for a diagonal, and two diagonals for two straight steps. */
    const int32_t straight = costs->ground.straight,
                  diagonal = min32(costs->ground.diagonal, 2 * straight);
    const int64_t cheapest = min32(costs->cheapest, costs->dearest);
    struct router router = {
        .search = {.costs = costs, .blocked = query->blocked, .limit = UINT32_MAX},
        .topology = costs->grid.topology,
        .goal = query->to,
        .range = clamp32(query->range, 0, 2 * TAC_MAX_SIDE),
        .along = cheapest * min32(straight, diagonal),
        .across = cheapest * max32(diagonal - straight, 0)};
    const int64_t key_span = dearest_step(costs) + router.along + router.across;
    TRY(tac__dijkstra_start(context, &router.search, (uint32_t)key_span,
                            rank_of(0) + estimate_rest(&router, query->from)));
    const int32_t result = run_route(context, &router, query, path);
    tac__dijkstra_finish(context, &router.search);
    return result;
}

/* A* on the bucket queue. Among equal estimates the newest tile goes first, which heads straight
 * for the goal across open ground. */
#include "base/sized.h"
#include "move/dijkstra.h"
#include "path/path.h"
#include <tacgrid/route.h>

/* A run widens the ring of buckets, so steps dearer than RUN_STEP take none. */
enum { MOST_RUN = 15, RUN_STEP = 1024, ROUTE_BATCH = 32 };

struct router {
    tac_topology topology;
    tac_pos goal;
    int32_t range;
    bool canonical;
    int32_t most_run; /* the tiles that a canonical route may pass without queueing them */
    int64_t work_limit;
    int64_t along, across; /* the least cost of a tile of distance, and of a sideways one with it */
};

/* Never too high, and never falls by more than a step costs, so a tile leaves the queue only once.
 */
ALWAYS_INLINE int64_t estimate_rest(const struct router *router, tac_pos at) {
    if (router->topology != TAC_SQUARE8)
        return router->along *
               max32(tile_distance(router->topology, at, router->goal) - router->range, 0);
    const int32_t dx = max32(abs32(at.x - router->goal.x) - router->range, 0),
                  dy = max32(abs32(at.y - router->goal.y) - router->range, 0);
    return router->along * max32(dx, dy) + router->across * min32(dx, dy);
}

static tac_direction route_marker(const void *trail, tac_pos at) {
    const struct dijkstra *search = trail;
    return search->via[ground_index(&search->mover.costs->ground, at)];
}

/* On ground of one cost, with both sides of a corner to be open, most neighbours of a tile are
 * reached as cheaply without it. Taking diagonal steps before straight ones leaves only the steps
 * ahead, and those round the end of a wall just passed. */
static bool has_canonical_routes(const tac_route_query *query) {
    const tac_costs *costs = query->costs;
    const struct ground *ground = &costs->ground;
    return !ground->pairs && !has_edges(costs) && !query->blocked &&
           costs->cheapest == costs->dearest && costs->cheapest &&
           ground->corners == TAC_CORNERS_BOTH_OPEN && ground->straight < ground->diagonal &&
           ground->diagonal < 2 * ground->straight;
}

/* Steps and neighbours as bits, in (y, x) order. */
enum { TO_NW = 1, TO_N = 2, TO_NE = 4, TO_W = 8, TO_E = 16, TO_SW = 32, TO_S = 64, TO_SE = 128 };

/* The bit if a cell is a wall: its byte, and no other, carries into the ninth bit. */
ALWAYS_INLINE uint32_t bit_if_wall(uint8_t cell, uint32_t bit) { return ((cell + 1U) >> 8) * bit; }

ALWAYS_INLINE uint32_t walls_around(const uint8_t *here, ptrdiff_t stride) {
    const uint8_t *above = here - stride, *below = here + stride;
    return bit_if_wall(above[-1], TO_NW) | bit_if_wall(above[0], TO_N) |
           bit_if_wall(above[1], TO_NE) | bit_if_wall(here[-1], TO_W) | bit_if_wall(here[1], TO_E) |
           bit_if_wall(below[-1], TO_SW) | bit_if_wall(below[0], TO_S) |
           bit_if_wall(below[1], TO_SE);
}

/* A wall beside a tile closes the diagonals either side of it. Those of north and south are the
 * bits next to their own; those of west and east are a corner in each of the outer rows. */
ALWAYS_INLINE uint32_t diagonals_closed_by(uint32_t walls) {
    const uint32_t upright = walls & (TO_N | TO_S);
    const uint32_t top_corners = (walls & TO_W) / (TO_W / TO_NW) | (walls & TO_E) / (TO_E / TO_NE);
    return upright << 1 | upright >> 1 | top_corners | top_corners * (TO_SW / TO_NW);
}

/* By a mask, since walls are too scattered for a branch. */
ALWAYS_INLINE uint32_t steps_if(bool condition, uint32_t steps) { return steps & (0U - condition); }

ALWAYS_INLINE uint32_t canonical_steps(const uint8_t *here, ptrdiff_t stride, tac_direction back) {
    /* By the way back: the steps ahead, and twice a wall behind with the steps that it forces. */
    static const uint8_t rules[9][5] = {{0xFF},
                                        {TO_S, TO_NW, TO_W | TO_SW, TO_NE, TO_E | TO_SE},
                                        {TO_S | TO_W | TO_SW},
                                        {TO_W, TO_NE, TO_N | TO_NW, TO_SE, TO_S | TO_SW},
                                        {TO_N | TO_W | TO_NW},
                                        {TO_N, TO_SW, TO_W | TO_NW, TO_SE, TO_E | TO_NE},
                                        {TO_N | TO_E | TO_NE},
                                        {TO_E, TO_NW, TO_N | TO_NE, TO_SW, TO_S | TO_SE},
                                        {TO_S | TO_E | TO_SE}};
    const uint32_t walls = walls_around(here, stride);
    const uint8_t *rule = rules[back];
    const uint32_t forced = steps_if(walls & rule[1], rule[2]) | steps_if(walls & rule[3], rule[4]);
    return (rule[0] | forced) & ~(walls | diagonals_closed_by(walls));
}

/* Whether a straight step by `ahead` has just passed the end of a wall on either side. */
ALWAYS_INLINE bool rounds_a_wall(const uint8_t *here, ptrdiff_t ahead, ptrdiff_t side) {
    return ((here[side - ahead] == TAC_BLOCKED) & (here[side] != TAC_BLOCKED)) |
           ((here[-side - ahead] == TAC_BLOCKED) & (here[-side] != TAC_BLOCKED));
}

/* Takes a batch of tiles from the queue, for which the caller has made room, and sets *end if it
 * comes to the goal. */
ALWAYS_INLINE void expand_route(struct queue *shared, struct dijkstra *search, struct router router,
                                bool canonical, tac_pos *end) {
    const struct ground ground = search->mover.costs->ground;
    const tac_set *blocked = search->mover.blocked;
    struct queue queue = *shared;
    uint32_t *best = search->best, *visited = search->visited + search->visited_count;
    uint8_t *via = search->via;
    if (canonical) router.topology = TAC_SQUARE8;
    for (int32_t taken = 0;
         taken < ROUTE_BATCH && queue.count && visited - search->visited <= router.work_limit;
         taken++) {
        queue.now = queue_least(&queue);
        const tac_pos at = unpack_tile(queue_pop(&queue));
        const ptrdiff_t index = ground_index(&ground, at);
        const int64_t rank = best[index], rest = estimate_rest(&router, at);
        if (rank + rest != queue.now) continue;
        const int32_t beyond_range = tile_distance(router.topology, at, router.goal) - router.range;
        if (beyond_range <= 0) {
            *end = at;
            break;
        }
        const int32_t most_run = min32(router.most_run, beyond_range - 1);
        const struct stride_steps *form = &search->forms[is_shifted(router.topology, at)];
        for (uint32_t steps = canonical
                                  ? canonical_steps(ground.cells + index, ground.stride, via[index])
                                  : promising_steps(search, form, index, rank);
             steps; steps &= steps - 1) {
            const int32_t i = lowest_bit(steps);
            const ptrdiff_t ahead = form->offset[i];
            ptrdiff_t next = index + ahead;
            const int32_t cost = canonical ? ground.cells[next] * form->factor[i]
                                           : step_cost(&ground, at, form->steps->step[i]);
            uint32_t tile = pack_tile(at) + form->tile_step[i];
            if (!canonical &&
                (cost == FORBIDDEN || (blocked && bitmap_get(blocked->bits, unpack_tile(tile)))))
                continue;
            /* A straight step that rounds no wall leads only to the next like it, so those are
             * taken at once, out of turn. A cheaper way to such a tile simply takes them again. */
            const ptrdiff_t side = ahead == 1 || ahead == -1 ? ground.stride : 1;
            int32_t run = canonical && !form->steps->step[i].diagonal ? most_run : 0;
            for (int64_t total = rank + cost;
                 total < best[next] && (!canonical || ground.cells[next] != TAC_BLOCKED);
                 total += cost, next += ahead, tile += form->tile_step[i]) {
                *visited = tile;
                visited += best[next] == NOT_SEEN;
                best[next] = (uint32_t)total;
                via[next] = form->back[i];
                if (run-- > 0 && !rounds_a_wall(ground.cells + next, ahead, side)) continue;
                queue_push(&queue, total + estimate_rest(&router, unpack_tile(tile)), tile);
                break;
            }
        }
    }
    search->visited_count = (uint32_t)(visited - search->visited);
    *shared = queue;
}

static int32_t run_route(tac_context *context, struct dijkstra *search, const struct router *router,
                         const tac_route_query *query, tac_path *path) {
    struct queue *queue = &context->queue;
    const ptrdiff_t start = ground_index(&query->costs->ground, query->from);
    search->best[start] = (uint32_t)rank_of(0);
    search->via[start] = TAC_NO_DIRECTION;
    search->visited[search->visited_count++] = pack_tile(query->from);
    queue_push(queue, queue->now, pack_tile(query->from));
    tac_pos end = {-1, -1};
    while (queue->count && end.x < 0) {
        TRY(dijkstra_reserve(context, search, ROUTE_BATCH * (8 + 4 * MOST_RUN)));
        if (router->canonical) expand_route(queue, search, *router, true, &end);
        else expand_route(queue, search, *router, false, &end);
        REQUIRE(search->visited_count <= router->work_limit, TAC_ERR_WORK_LIMIT);
    }
    if (end.x < 0) return tac__dijkstra_overflowed(search) ? TAC_ERR_OVERFLOW : TAC_ERR_NO_PATH;
    TRY(tac__path_trace(path, end, route_marker, search, true));
    return value_of(search->best[ground_index(&query->costs->ground, end)]);
}

static int32_t find_route(tac_context *context, const tac_route_query *query, tac_path *path) {
    const tac_costs *costs = query->costs;
    REQUIRE(context && costs, TAC_ERR_NULL);
    OPTIONAL_ON(&costs->grid, query->blocked);
    TRY(check_path(path, &costs->grid));
    REQUIRE(on_grid(&costs->grid, query->from) && on_grid(&costs->grid, query->to),
            TAC_ERR_NO_PATH);
    REQUIRE(!costs->links.count, TAC_ERR_UNSUPPORTED);
    struct dijkstra search = {.mover = {costs, query->blocked, {1, 1}, false}, .limit = UINT32_MAX};
    REQUIRE(query->range || same_tile(query->from, query->to) ||
                !is_closed(&search.mover, query->to),
            TAC_ERR_NO_PATH);

    /* Two straight steps can stand in for a diagonal, and two diagonals for two straight steps. */
    const int32_t straight = costs->ground.straight,
                  diagonal = min32(costs->ground.diagonal, 2 * straight);
    const int64_t cheapest = min32(costs->cheapest, costs->dearest);
    const bool canonical = has_canonical_routes(query);

    const struct router router = {.topology = costs->grid.topology,
                                  .goal = query->to,
                                  .range = clamp32(query->range, 0, 2 * TAC_MAX_SIDE),
                                  .canonical = canonical,
                                  .most_run =
                                      canonical && dearest_step(costs) <= RUN_STEP ? MOST_RUN : 0,
                                  .work_limit = query->work_limit ? query->work_limit : UINT32_MAX,
                                  .along = cheapest * min32(straight, diagonal),
                                  .across = cheapest * max32(diagonal - straight, 0)};
    const int64_t key_span = max64(dearest_step(costs) + router.along + router.across,
                                   (router.most_run + 1) * 2 * router.along);
    TRY(tac__dijkstra_start(context, &search, (uint32_t)key_span,
                            rank_of(0) + estimate_rest(&router, query->from)));
    const int32_t result = run_route(context, &search, &router, query, path);
    tac__dijkstra_finish(context, &search);
    return result;
}

int32_t tac_route_find(tac_context *context, const tac_route_query *query, tac_path *path) {
    tac_route_query own;
    TRY(READ_FLAGGED(tac_route_query, blocked, query, &own, 0));
    return find_route(context, &own, path);
}

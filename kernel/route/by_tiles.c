/* A* tile by tile on the bucket queue, which serves every route. Among equal estimates the newest
 * tile goes first, which heads straight for the goal across open ground. */
#include "base/heap.h"
#include "move/dijkstra.h"
#include "route/route.h"

/* In `via`, above the direction back: the tile has yet to be left at its present cost. */
enum { VIA_WAITS = 0x80 };

enum { TILES_PER_FLOOD = 128 };

/* Free steps and links are shortcuts. A walk pays in full to get to the first that it takes, and
 * from the last on; and it saves at most one step's estimate for each that is free. */
struct shortcuts {
    bool exist;
    struct aim to_first;
    int64_t from_last, most_saved;
};

struct router {
    struct route *route;
    struct dijkstra search;
    struct shortcuts shortcuts;
    struct link_queue links;
    size_t landed;     /* the exits in SCRATCH_SEEDS: a heap of complemented keys above tiles */
    size_t jump_count; /* in SCRATCH_KERNEL: each exit above its entry, the latest last */
};

static struct shortcuts find_shortcuts(const struct route *route) {
    const tac_costs *costs = route->mover.costs;
    struct box entries = costs->near_free, exits = NO_BOX;
    if (!box_is_empty(entries)) {
        /* An anchor lies up to a footprint's size before the tiles that it covers. */
        entries = box_grow(entries, route->mover.size.width - 1, route->mover.size.height - 1);
        exits = box_grow(entries, 1, 1);
    }
    if (costs->links.count) {
        entries = box_join(entries, costs->links.boxes[PORT_ENTRY]);
        exits = box_join(exits, costs->links.boxes[PORT_EXIT]);
    }
    if (box_is_empty(entries)) return (struct shortcuts){0};
    const struct aim *aim = &route->aim;
    const struct extent last = box_extent(aim->topology, exits);
    return (struct shortcuts){
        true, aim_at(costs, costs->cheapest_paid, box_extent(aim->topology, entries), 0),
        estimate_from(aim, &last),
        costs->links.count ? INT64_MAX
                           : free_step_count(costs) * (int64_t)(aim->along + aim->across)};
}

ALWAYS_INLINE int64_t estimate_rest(const struct router *router, tac_pos at) {
    const struct shortcuts *shortcuts = &router->shortcuts;
    const int64_t direct = estimate_at(&router->route->aim, at);
    if (!shortcuts->exist) return direct;
    return max64(direct - shortcuts->most_saved,
                 min64(direct, estimate_at(&shortcuts->to_first, at) + shortcuts->from_last));
}

/* Returns the tile's key. Past a shortcut the estimate can fall by more than was paid. */
ALWAYS_INLINE int64_t lower_tile(struct router *router, tac_pos at, ptrdiff_t index, int64_t rank,
                                 uint8_t back) {
    struct dijkstra *search = &router->search;
    search->visited[search->visited_count] = pack_tile(at);
    search->visited_count += search->best[index] == NOT_SEEN;
    search->best[index] = (uint32_t)rank;
    search->via[index] = back | VIA_WAITS;
    return max64(rank + estimate_rest(router, at), router->route->context->queue.now);
}

static tac_status land_on(struct router *router, tac_pos entry, uint64_t seed) {
    tac_context *context = router->route->context;
    const ptrdiff_t index = ground_index(&router->search.mover.costs->ground, seed_tile(seed));
    if (seed >> 32 >= router->search.best[index]) return TAC_OK;
    TRY(dijkstra_reserve(context, &router->search, 1));
    TRY(reserve_scratch(context, SCRATCH_SEEDS, (router->landed + (uint64_t)1) * sizeof seed));
    TRY(reserve_scratch(context, SCRATCH_KERNEL, (router->jump_count + (uint64_t)1) * sizeof seed));
    ((uint64_t *)context->scratch[SCRATCH_KERNEL].data)[router->jump_count++] =
        seed << 32 | pack_tile(entry);
    const int64_t key =
        lower_tile(router, seed_tile(seed), index, (int64_t)(seed >> 32), TAC_BY_LINK);
    heap_push(context->scratch[SCRATCH_SEEDS].data, router->landed++,
              ~((uint64_t)min64(key, NOT_SEEN) << 32 | (uint32_t)seed));
    return TAC_OK;
}

static tac_status take_route_links(struct router *router, tac_pos at, int64_t rank) {
    TRY(tac__offer_links(&router->links, at, rank));
    while (router->links.waiting) {
        uint64_t seed;
        const int32_t is_seed = tac__next_link_seed(&router->links, &seed);
        TRY(is_seed > 0 ? land_on(router, at, seed) : is_seed);
    }
    return TAC_OK;
}

static tac_status leave_tile(struct router *router, tac_pos at, ptrdiff_t index) {
    struct dijkstra *search = &router->search;
    const int64_t rank = search->best[index];
    const struct stride_steps *form = &search->forms[is_shifted(router->route->aim.topology, at)];
    const struct mover *mover = &search->mover;
    const bool by_planes = moves_by_planes(mover);
    TRY(dijkstra_reserve(router->route->context, search, HEADINGS + 1));
    for (uint32_t steps = promising_steps(search, form, index, rank); steps; steps &= steps - 1) {
        const int32_t i = lowest_bit(steps);
        const struct step step = form->steps->step[i];
        const tac_pos to = after_step(at, step);
        const int32_t cost = by_planes ? plane_step(mover->costs, index, heading_of(step))
                                       : search_step(mover, at, step);
        if (cost == FORBIDDEN || rank + cost >= search->best[index + form->offset[i]] ||
            (by_planes && mover->blocked && bitmap_get(mover->blocked->bits, to)))
            continue;
        queue_push(&router->route->context->queue,
                   lower_tile(router, to, index + form->offset[i], rank + cost, form->back[i]),
                   pack_tile(to));
    }
    return search->mover.costs->links.count ? take_route_links(router, at, rank) : TAC_OK;
}

/* Returns false if none is left. */
static bool pop_tile(struct router *router, tac_pos *at) {
    struct queue *queue = &router->route->context->queue;
    uint64_t *landed = router->route->context->scratch[SCRATCH_SEEDS].data;
    const int64_t on_foot = queue_least(queue);
    const int64_t by_link = router->landed ? (int64_t)(~*landed >> 32) : QUEUE_EMPTY;
    if (min64(on_foot, by_link) == QUEUE_EMPTY) return false;
    queue->now = max64(min64(on_foot, by_link), queue->now);
    *at = unpack_tile(by_link <= on_foot ? (uint32_t)~heap_pop(landed, router->landed--)
                                         : queue_pop(queue));
    return true;
}

static tac_pos entry_to(const struct router *router, tac_pos exit) {
    const uint64_t *jump =
        (uint64_t *)router->route->context->scratch[SCRATCH_KERNEL].data + router->jump_count - 1;
    while (*jump >> 32 != pack_tile(exit)) jump--;
    return unpack_tile((uint32_t)*jump);
}

static tac_status trace_tiles(const struct router *router, tac_pos at) {
    for (;;) {
        TRY(add_to_trail(router->route, at));
        const tac_direction back =
            router->search.via[ground_index(&router->search.mover.costs->ground, at)] & ~VIA_WAITS;
        if (back == TAC_NO_DIRECTION) return TAC_OK;
        at = back == TAC_BY_LINK
                 ? entry_to(router, at)
                 : after_step(at, *tac__step_toward(router->route->aim.topology, at, back));
    }
}

static int64_t cost_in_buckets(const void *state, tac_pos at) {
    const struct dijkstra *search = state;
    return value_of(search->best[ground_index(&search->mover.costs->ground, at)]);
}

static tac_status give_up(const struct router *router) {
    const struct dijkstra *search = &router->search;
    REQUIRE(!tac__dijkstra_overflowed(search), TAC_ERR_OVERFLOW);
    if (!router->route->wants_nearest) return TAC_ERR_NO_PATH;
    tac_set *reached;
    TRY(borrow_set(router->route->context, SET_REACHED, &search->mover.costs->grid, &reached));
    for (uint32_t i = 0; i < search->visited_count; i++)
        set_put(reached, unpack_tile(search->visited[i]));
    TRY(tac__choose_nearest(router->route, cost_in_buckets, search));
    return TAC_ERR_NO_PATH;
}

static int32_t run_router(struct router *router) {
    struct route *route = router->route;
    struct dijkstra *search = &router->search;
    const struct ground *ground = &search->mover.costs->ground;
    tac_pos at = route->from;
    queue_push(&route->context->queue,
               lower_tile(router, at, ground_index(ground, at), rank_of(0), TAC_NO_DIRECTION),
               pack_tile(at));
    for (uint32_t left = 0; pop_tile(router, &at);) {
        const ptrdiff_t index = ground_index(ground, at);
        if (!(search->via[index] & VIA_WAITS)) continue;
        search->via[index] ^= VIA_WAITS;
        if (is_in_range(route, at)) {
            TRY(trace_tiles(router, at));
            finish_trail(route);
            return value_of(search->best[index]);
        }
        TRY(leave_tile(router, at, index));
        if (left++ % TILES_PER_FLOOD == TILES_PER_FLOOD / 4) TRY(check_enclosure(route));
        REQUIRE(search->visited_count <= route->work_limit, TAC_ERR_WORK_LIMIT);
    }
    return give_up(router);
}

int32_t tac__route_by_buckets(struct route *route) {
    tac_context *context = route->context;
    struct router router = {.route = route,
                            .search = {.mover = route->mover, .limit = UINT32_MAX},
                            .shortcuts = find_shortcuts(route)};
    const int32_t key_span =
        dearest_step(route->mover.costs) + route->aim.along + route->aim.across;
    TRY(tac__start_link_queue(context, &route->mover, UINT32_MAX, &router.links));
    TRY(tac__dijkstra_start(context, &router.search, (uint32_t)key_span,
                            rank_of(0) + estimate_rest(&router, route->from)));
    const int32_t result = run_router(&router);
    stop_link_queue(&router.links);
    tac__dijkstra_finish(context, &router.search);
    return result;
}

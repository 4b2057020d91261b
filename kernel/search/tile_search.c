/* The tile search under every rule. */
#include "search/plane_steps.h"
#include "search/states.h"

static need_bits search_needs(const struct tile_search *search) {
    return search->walk ? walk_needs(search->walk)
                        : mover_needs(search->links->mover) | NEEDS_NO_BUDGET;
}

tac_status tac__start_search(struct tile_search *search, tac_pos middle, int64_t least) {
    tac_context *context = search->context;
    const struct aim *aim = search->target ? &search->target->aim : NULL;
    const tac_costs *costs = search->links->mover->costs;
    const int32_t dearest = dearest_search_step(search->links->mover);
    search->costs = costs;
    const bool ends_at_limit =
        !(costs->needs & (NEEDS_FREE_STEPS | NEEDS_LINKS)) && search->limit < TAC_UNREACHABLE;
    search->last_left = ends_at_limit ? rank_of(search->limit) - 1 : INT64_MAX - 1;
    search->settled = 0;
    search->later = borrow_heap(context, HEAP_LATER);
    search->by_planes = chooses(context, KERNEL_TILE_PLANES, search_needs(search), 0);
    if (search->by_planes) TRY(tac__read_planes(search));
    context->used |= TAC_METHOD_BUCKETS;
    const struct gait gait = search->walk ? search->walk->gait : (struct gait){0};
    if (gait.states) TRY(tac__start_states(search));
    TRY(tac__open_map(search->map, FORM_CELLS,
                      gait.states ? state_page_body(gait.states) : SEARCH_PAGE_BODY, middle,
                      search->walk && !aim ? walk_radius(search->walk) + 1 : 0));
    search->map->gait = gait;
    search->map->most_cost = (uint32_t)clamp32(search->limit, 0, TAC_UNREACHABLE - 1);
    const int32_t most = gait.states ? 2 * dearest + NO_REVERSE : dearest;
    const int64_t span = aim ? most + aim->along + aim->across : min64(most, search->limit - least);
    return tac__queue_start(&context->queue, &context->allocator, (uint32_t)span, rank_of(least));
}

/* Offers a tile a value and a tail. Links come in an order that depends on past edits, so their
 * tiles wait in the heap, which sorts them. */
static tac_status offer_value(struct tile_search *search, tac_pos at, int64_t value,
                              uint32_t tail) {
    if (value > search->limit) return TAC_OK;
    const int32_t item = touch_cell(search, at);
    TRY(item);
    uint64_t *cell = first_cell(search) + item;
    const uint64_t offer = cell_of(value) | CELL_WAITS | CELL_OFFERED | tail, before = *cell;
    if (offer >= before) return TAC_OK;
    *cell = offer;
    if (cell_value(before) == value) return TAC_OK;

    tac_context *context = search->context;
    struct queue *queue = &context->queue;
    const int64_t key = max64(
        rank_of(value) + (search->target ? estimate_rest(search->target, at) : 0), queue->now);
    if (tail & CELL_BY_LINK || key - queue->now > queue->mask)
        return heap_add(search->later, &context->allocator, (uint32_t)min64(key, NOT_SEEN),
                        pack_tile(at));
    TRY(queue_reserve(queue, &context->allocator, 1));
    queue_push(queue, key, (uint32_t)item);
    return TAC_OK;
}

/* A value after a move that asks a fare, or past the limit if the move cannot be made. */
static int64_t value_after(const struct tile_search *search, int64_t value, struct fare fare) {
    if (!search->walk) return fare.cost == FORBIDDEN ? INT64_MAX : value + fare.cost;
    const int64_t total = spend(search->walk, value, fare);
    return total == FORBIDDEN ? INT64_MAX : total;
}

static bool is_cheaper_than(const struct distance_map *map, tac_pos at, int64_t value) {
    struct page *page = page_of(map, at);
    return page && cell_value(*cell_in(page, at)) < value;
}

ALWAYS_INLINE tac_status try_step(struct tile_search *search, tac_pos at, int64_t value,
                                  struct step step) {
    const tac_pos to = tile_after(search->map->grid, at, step);
    if (is_cheaper_than(search->map, to, value)) return TAC_OK;
    const int64_t total = value_after(
        search, value,
        search->walk ? tac__walk_step(search->walk, at, step)
                     : (struct fare){search_step(search->links->mover, at, step), false});
    return total <= search->limit
               ? offer_value(search, to, total,
                             step_tail(total - value, opposite_heading(heading_of(step))))
               : TAC_OK;
}

/* A batch queues its slants and then its straight steps, each backward. An edged tile does so too,
 * so that a route's ties do not show whether the planes hold edges. */
static tac_status leave_tile(struct tile_search *search, tac_pos at, int64_t value,
                             bool like_batch) {
    const struct mover *mover = search->links->mover;
    const struct steps *steps = steps_from(mover->costs->grid.topology, at);
    for (int32_t round = 0; round <= like_batch; round++) {
        for (int32_t i = 0; i < steps->count; i++) {
            const struct step step = steps->step[like_batch ? steps->count - 1 - i : i];
            if (!like_batch || is_slanted(heading_of(step)) != round)
                TRY(try_step(search, at, value, step));
        }
    }
    return mover->costs->links.count ? tac__offer_links(search->links, at, rank_of(value)) : TAC_OK;
}

tac_status tac__seed_search(struct tile_search *search, tac_pos at, int64_t value) {
    const struct mover *mover = search->links->mover;
    if (search->map->gait.states) return tac__seed_states(search, at);
    if (search->walk || !is_closed(mover, at)) return offer_value(search, at, value, SEED_TAIL);
    return search_leaves(mover, at) ? leave_tile(search, at, value, false) : TAC_OK;
}

static tac_status take_next_link(struct tile_search *search) {
    const struct mover *mover = search->links->mover;
    const struct link *link = tac__next_link(search->links);
    if (!link) return TAC_OK;
    const struct link_offer offer = search->links->offers[link->number];
    const tac_pos near = unpack_tile(offer.near);
    for (uint32_t i = 0; i < far_count(mover, link); i++) {
        const tac_pos far = far_tile(mover, link, i);
        if (is_closed(mover, far)) continue;
        TRY(offer_value(search, far,
                        value_after(search, value_of(offer.rank),
                                    (struct fare){far_cost(mover, link, far), false}),
                        CELL_BY_LINK | (uint32_t)(near.y * TAC_MAX_SIDE + near.x)));
    }
    return TAC_OK;
}

/* Returns SEARCH_ARRIVED, TAC_OK or an error. */
static int32_t settle_by_rules(struct tile_search *search, uint32_t item) {
    uint64_t *cell = first_cell(search) + item;
    if (!(*cell & CELL_WAITS)) return TAC_OK;
    *cell ^= CELL_WAITS;
    const int64_t value = cell_value(*cell);
    REQUIRE(value < TAC_UNREACHABLE, TAC_ERR_OVERFLOW);
    struct search_page *page = page_of_item(search, item);
    const uint32_t place = item % SEARCH_PAGE_CELLS, y = place / PATCH;
    const uint16_t bit = column_bit((int32_t)place);
    search->settled++;
    if (search->target) count_only_once(search, item);
    search->end = tile_of_place(page, place);
    if (search->target && is_on_target(search->target, search->end)) return SEARCH_ARRIVED;
    return page->halts[y] & bit ? TAC_OK
                                : leave_tile(search, search->end, value, page->only_edged[y] & bit);
}

/* The first in the queue is slow: it is watched, or on a rim that has no ways yet. */
static int32_t settle_slow_tile(struct tile_search *search) {
    struct queue *queue = &search->context->queue;
    const uint32_t item = queue_peek(queue), place = item % SEARCH_PAGE_CELLS;
    return page_of_item(search, item)->watched[place / PATCH] & column_bit((int32_t)place)
               ? settle_by_rules(search, queue_pop(queue))
               : tac__join_rim(search, item);
}

/* Returns as settle_by_rules does. */
static int32_t take_what_is_due(struct tile_search *search, int64_t least, int64_t most) {
    tac_context *context = search->context;
    struct queue *queue = &context->queue;
    const int64_t by_link = heap_least(search->links->links), later = heap_least(search->later);
    if (by_link <= min64(least, later)) return take_next_link(search);
    TRY(queue_reserve(queue, &context->allocator, MOST_FINDINGS + 1));
    if (later <= least) {
        queue->now = max64(later, queue->now);
        const int32_t item = touch_cell(search, unpack_tile(heap_take(search->later)));
        queue_push(queue, queue->now, (uint32_t)item);
        return TAC_OK;
    }
    const int64_t end_key =
        min64(min64(by_link, later), min64(rank_of(TAC_UNREACHABLE), search->last_left + 1));
    if (search->by_planes && least < end_key)
        return tac__settle_by_planes(search, end_key, most) ? settle_slow_tile(search) : TAC_OK;
    queue->now = least;
    return settle_by_rules(search, queue_pop(queue));
}

int32_t tac__search_on(struct tile_search *search, int64_t most) {
    if (search->map->gait.states) return tac__search_states(search, most);
    struct queue *queue = &search->context->queue;
    for (int64_t least; least = queue_least(queue),
                        min64(min64(least, heap_least(search->later)),
                              heap_least(search->links->links)) <= search->last_left;) {
        if (search->settled >= most) return SEARCH_PAUSED;
        const int32_t outcome = take_what_is_due(search, least, most);
        if (outcome) return outcome;
    }
    ON_TIER(search->context->tier, mark_offered)(search->map);
    return SEARCH_DRY;
}

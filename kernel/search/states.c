#include "search/states.h"

bool tac__pose_before(const struct distance_map *map, uint64_t cell, struct pose *pose) {
    const struct gait gait = map->gait;
    const int32_t back = (int32_t)(cell % (1 << HEADING_BITS));
    if (!(cell % CELL_OFFERED)) return false;
    if (cell & CELL_BY_LINK) {
        pose->at = tile_before(map->grid, cell, pose->at);
    } else if (back >= BACK_CLOCKWISE) {
        pose->state = turned(gait, pose->state, back == BACK_CLOCKWISE ? 1 : gait.states - 1);
    } else {
        pose->at = wrapped(map->grid, after_heading(pose->at, back));
        pose->state ^= !has_facing(gait) && is_slanted(back);
    }
    return true;
}

tac_status tac__give_links_states(struct link_queue *links) {
    TRY(RESERVE_POOL(links->context, link_offers, links->mover->costs->links.count * MOST_STATES));
    links->offers = links->context->pools.link_offers.items;
    return TAC_OK;
}

bool tac__lowers_link(struct link_queue *links, const struct link *link, int32_t state,
                      int64_t spent) {
    struct link_offer *offers = links->offers + (size_t)link->number * MOST_STATES;
    if (take_link(&links->offered, link)) memset(offers, 0, MOST_STATES * sizeof *offers);
    /* Any cost is a rank, so `near` tells whether there has been an offer. */
    if (offers[state].near && spent >= offers[state].rank) return false;
    offers[state] = (struct link_offer){(uint32_t)spent, true};
    return true;
}

/* Adds the page of a tile, with its states. Null if there is no memory for it. */
NEVER_INLINE struct page *add_state_page(const struct tile_search *search, tac_pos at) {
    if (touch_cell(search, at) < 0) return NULL;
    struct page *page = page_at(search->map, search->map->count - 1);
    memset(((struct state_page *)page)->cells, 0xFF,
           search->map->gait.states * sizeof(uint64_t[PATCH * PATCH]));
    return page;
}

NEVER_INLINE int64_t rest_of_way(const struct target *target, tac_pos at) {
    return estimate_rest(target, at);
}

NEVER_INLINE tac_status offer_for_later(struct tile_search *search, int64_t key, struct pose to) {
    return heap_add(search->later, &search->context->allocator, (uint32_t)min64(key, NOT_SEEN),
                    pack_pose(to));
}

/* As for tiles, what comes by a link waits in the heap, which sorts it. */
ALWAYS_INLINE tac_status offer_in_page(struct tile_search *search, struct page *page,
                                       struct pose to, int64_t value, uint32_t tail) {
    uint64_t *cell = state_cell_in(page, to);
    const uint64_t offer = cell_of(value) | CELL_WAITS | CELL_OFFERED | tail, before = *cell;
    if (offer >= before || !*cell_in(page, to.at)) return TAC_OK;
    *cell = offer;
    if (cell_value(before) == value) return TAC_OK;

    const tac_allocator *allocator = &search->context->allocator;
    struct queue *queue = &search->context->queue;
    int64_t key = rank_of(value);
    if (search->target) key = max64(key + rest_of_way(search->target, to.at), queue->now);
    if (UNLIKELY(tail & CELL_BY_LINK || (uint64_t)(key - queue->now) > queue->mask))
        return offer_for_later(search, key, to);
    TRY(queue_reserve(queue, allocator, 1));
    queue_push(queue, key, pack_pose(to));
    return TAC_OK;
}

ALWAYS_INLINE tac_status offer_anywhere(struct tile_search *search, struct pose to, int64_t value,
                                        uint32_t tail) {
    struct page *page = page_of(search->map, to.at);
    if (UNLIKELY(!page)) page = add_state_page(search, to.at);
    return page ? offer_in_page(search, page, to, value, tail) : TAC_ERR_NO_MEMORY;
}

NEVER_INLINE tac_status offer_state(struct tile_search *search, struct pose to, int64_t value,
                                    uint32_t tail) {
    return offer_anywhere(search, to, value, tail);
}

tac_status tac__start_states(struct tile_search *search) {
    for (int32_t shifted = 0; shifted < 2; shifted++) {
        const struct compass compass = compass_of(search->costs->grid.topology, shifted);
        search->strides = stride_count(search->walk->gait, compass);
        for (int32_t way = 0; way < compass.steps->count; way++)
            search->clockwise[shifted][way] = (uint8_t)heading_of(*step_faced(compass, way));
    }
    return tac__give_links_states(search->links);
}

tac_status tac__seed_states(struct tile_search *search, tac_pos at) {
    for (uint32_t states = search->map->gait.starts; states; states &= states - 1)
        TRY(offer_state(search, (struct pose){at, lowest_bit(states)}, 0, 0));
    return TAC_OK;
}

static tac_status take_links_of(struct tile_search *search, struct pose from, int64_t spent) {
    const struct walk *walk = search->walk;
    const uint32_t tail = CELL_BY_LINK | (uint32_t)(from.at.y * TAC_MAX_SIDE + from.at.x);
    for (const struct port *port = first_port(&walk->costs->links, PORT_ENTRY, from.at); port;
         port = next_port(port)) {
        const struct link *link = link_of(port);
        if (!tac__lowers_link(search->links, link, from.state, spent)) continue;
        for (uint32_t i = 0; i < link->exit_count; i++) {
            const struct pose to = {link_exit(link, i), from.state};
            const int64_t total = spend(
                walk, spent, (struct fare){far_cost(search->links->mover, link, to.at), false});
            if (total != FORBIDDEN) TRY(offer_state(search, to, total, tail));
        }
    }
    return TAC_OK;
}

NEVER_INLINE tac_status leave_pose(struct tile_search *search, struct pose from, int64_t spent) {
    struct move moves[MOST_MOVES];
    const int32_t count = tac__list_moves(search->walk, from, moves);
    for (const struct move *move = moves; move < moves + count; move++) {
        const int64_t total = spend(search->walk, spent, move->fare);
        if (total != FORBIDDEN)
            TRY(offer_state(search, move->to, total, move_tail(total - spent, move->back)));
    }
    return take_links_of(search, from, spent);
}

/* For KERNEL_TILE_PLANES, and a tile that is not watched. Turning comes first, while the page is
 * where it was. */
ALWAYS_INLINE tac_status leave_pose_by_planes(struct tile_search *search, struct page *page,
                                              struct pose from, int64_t spent) {
    const struct gait gait = search->map->gait;
    if (has_facing(gait) && spent + gait.turn_cost <= search->limit) {
        UNROLL
        for (int32_t back = BACK_ANTICLOCKWISE; back >= BACK_CLOCKWISE; back--) {
            const int32_t state =
                turned(gait, from.state, back == BACK_CLOCKWISE ? gait.states - 1 : 1);
            TRY(offer_in_page(search, page, (struct pose){from.at, state}, spent + gait.turn_cost,
                              move_tail(gait.turn_cost, back)));
        }
    }
    const tac_costs *costs = search->costs;
    const uint8_t *headings = search->clockwise[is_shifted(costs->grid.topology, from.at)];
    for (int32_t i = 0; i < search->strides; i++) {
        const struct stride stride = nth_stride(gait, from.state, i);
        const int32_t heading = headings[stride.way], cost = plane_step(costs, from.at, heading),
                      gain = cost * stride.times + stride.plus;
        if (cost != FORBIDDEN && spent + gain <= search->limit)
            TRY(offer_anywhere(search, (struct pose){after_heading(from.at, heading), stride.next},
                               spent + gain, move_tail(gain, opposite_heading(heading))));
    }
    return TAC_OK;
}

/* Returns SEARCH_ARRIVED, TAC_OK or an error. */
static int32_t settle_pose(struct tile_search *search, struct pose pose) {
    struct page *page = page_of(search->map, pose.at);
    uint64_t *cell = state_cell_in(page, pose), *least = cell_in(page, pose.at);
    if (!(*cell & CELL_WAITS)) return TAC_OK;
    *cell ^= CELL_WAITS;
    const int64_t spent = cell_value(*cell);
    search->settled += !(*least & CELL_OFFERED);
    if (*cell < *least) *least = *cell;
    /* The cost of each facing is an answer, but not that of each count of diagonals. */
    REQUIRE(cell_value(has_facing(search->map->gait) ? *cell : *least) < TAC_UNREACHABLE,
            TAC_ERR_OVERFLOW);
    const struct search_page *tiles = (struct search_page *)page;
    const int32_t y = pose.at.y - page->corner.y;
    const uint16_t bit = column_bit(pose.at.x - page->corner.x);
    if (LIKELY(search->by_planes && !(tiles->watched[y] & bit)))
        return leave_pose_by_planes(search, page, pose, spent);
    const struct target *target = search->target;
    if (target && !(target->wrong_states >> pose.state & 1) && is_on_target(target, pose.at)) {
        search->end = pose.at;
        search->end_state = pose.state;
        return SEARCH_ARRIVED;
    }
    return tiles->halts[y] & bit ? TAC_OK : leave_pose(search, pose, spent);
}

int32_t tac__search_states(struct tile_search *search, int64_t most) {
    struct queue *queue = &search->context->queue;
    while (queue->count || search->later->count) {
        if (search->settled >= most) return SEARCH_PAUSED;
        const int64_t least = queue_least(queue), later = heap_least(search->later);
        queue->now = max64(queue->now, min64(least, later));
        const int32_t outcome = settle_pose(
            search, unpack_pose(later <= least ? heap_take(search->later) : queue_pop(queue)));
        if (outcome) return outcome;
    }
    ON_TIER(search->context->tier, mark_offered)(search->map);
    return SEARCH_DRY;
}

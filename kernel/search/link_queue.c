#include "search/link_queue.h"

tac_status tac__start_link_queue(tac_context *context, const struct mover *mover, int64_t limit,
                                 struct link_queue *queue) {
    TRY(RESERVE_POOL(context, link_offers, mover->costs->links.count));
    *queue = (struct link_queue){.context = context,
                                 .mover = mover,
                                 .most_rank = rank_of(limit),
                                 .offers = context->pools.link_offers.items,
                                 .links = borrow_heap(context, HEAP_LINKS),
                                 .arrivals = borrow_heap(context, HEAP_ARRIVALS)};
    return start_taking_links(context, mover->costs, &queue->offered);
}

tac_status tac__offer_links(struct link_queue *queue, tac_pos at, int64_t rank) {
    const struct mover *mover = queue->mover;
    for (const struct port *port = first_port(&mover->costs->links, near_end(mover), at); port;
         port = next_port(port)) {
        const int32_t cost = near_cost(mover, link_of(port), at);
        const int64_t total = rank + cost;
        const uint32_t offer = (uint32_t)min64(total, NOT_SEEN), number = link_of(port)->number;
        if (cost == FORBIDDEN || total > queue->most_rank ||
            (!take_link(&queue->offered, link_of(port)) && offer >= queue->offers[number].rank))
            continue;
        queue->offers[number] = (struct link_offer){offer, pack_tile(at)};
        TRY(heap_add(queue->links, &queue->context->allocator, offer, number));
    }
    return TAC_OK;
}

const struct link *tac__next_link(struct link_queue *queue) {
    const int64_t rank = heap_least(queue->links);
    const uint32_t number = heap_take(queue->links);
    return rank == queue->offers[number].rank ? link_list(&queue->mover->costs->links)[number]
                                              : NULL;
}

int32_t tac__next_link_seed(struct link_queue *queue, uint64_t *seed) {
    const int64_t rank = least_link_rank(queue);
    if (rank == heap_least(queue->arrivals)) {
        *seed = (uint64_t)rank << 32 | heap_take(queue->arrivals);
        return true;
    }
    const struct mover *mover = queue->mover;
    const struct link *link = tac__next_link(queue);
    for (uint32_t i = 0; link && i < far_count(mover, link); i++) {
        const tac_pos far = far_tile(mover, link, i);
        const int32_t cost = far_cost(mover, link, far);
        if (cost != FORBIDDEN && !is_closed(mover, far) && rank + cost <= queue->most_rank)
            TRY(heap_add(queue->arrivals, &queue->context->allocator,
                         (uint32_t)min64(rank + cost, NOT_SEEN), pack_tile(far)));
    }
    return false;
}

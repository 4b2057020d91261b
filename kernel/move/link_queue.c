/* A link waits under its best offer, so its far tiles are queued once and not once for each near
 * one. The heap's words are complemented, as it puts the greatest first. */
#include "move/link_queue.h"
#include "base/heap.h"

/* An item is a rank above a packed tile, or above this and a link's number. */
#define IS_LINK (UINT32_C(1) << 31)

tac_status tac__start_link_queue(tac_context *context, const struct mover *mover, int64_t limit,
                                 struct link_queue *queue) {
    TRY(reserve_scratch(context, SCRATCH_OFFERS, mover->costs->links.count * sizeof(uint32_t)));
    *queue = (struct link_queue){.context = context,
                                 .mover = mover,
                                 .most_rank = rank_of(limit),
                                 .offers = context->scratch[SCRATCH_OFFERS].data};
    return start_taking_links(context, mover->costs, &queue->offered);
}

static tac_status queue_arrival(struct link_queue *queue, uint32_t rank, uint32_t item) {
    TRY(reserve_scratch(queue->context, SCRATCH_ARRIVALS,
                        ((uint64_t)queue->waiting + 1) * sizeof(uint64_t)));
    heap_push(queue->context->scratch[SCRATCH_ARRIVALS].data, queue->waiting++,
              ~((uint64_t)rank << 32 | item));
    return TAC_OK;
}

tac_status tac__offer_links(struct link_queue *queue, tac_pos at, int64_t rank) {
    const struct mover *mover = queue->mover;
    for (const struct port *port = first_port(&mover->costs->links, near_end(mover), at); port;
         port = next_port(port)) {
        const int32_t cost = near_cost(mover, port->link, at);
        const int64_t total = rank + cost;
        const uint32_t offer = (uint32_t)min64(total, NOT_SEEN), number = port->link->number;
        if (cost == FORBIDDEN || total > queue->most_rank ||
            (!take_link(&queue->offered, port->link) && offer >= queue->offers[number]))
            continue;
        queue->offers[number] = offer;
        TRY(queue_arrival(queue, offer, IS_LINK | number));
    }
    return TAC_OK;
}

int32_t tac__next_link_seed(struct link_queue *queue, uint64_t *seed) {
    *seed = ~heap_pop(queue->context->scratch[SCRATCH_ARRIVALS].data, queue->waiting--);
    if (!(*seed & IS_LINK)) return true;
    const struct mover *mover = queue->mover;
    const uint32_t number = (uint32_t)*seed & ~IS_LINK, rank = (uint32_t)(*seed >> 32);
    if (rank != queue->offers[number]) return false;
    const struct link *link = link_list(&mover->costs->links)[number];
    for (uint32_t i = 0; i < far_count(mover, link); i++) {
        const tac_pos far = far_tile(mover, link, i);
        const int32_t cost = far_cost(mover, link, far);
        if (cost == FORBIDDEN || is_closed(mover, far)) continue;
        const int64_t total = (int64_t)rank + cost;
        if (total <= queue->most_rank)
            TRY(queue_arrival(queue, (uint32_t)min64(total, NOT_SEEN), pack_tile(far)));
    }
    return false;
}

/* Links in a search. It tells the queue of each tile that it leaves, and gets back their links, the
 * cheapest first. A link waits under its best offer, so its far tiles are tried once and not once
 * for each near one. */
#ifndef TAC_SEARCH_LINK_QUEUE_H
#define TAC_SEARCH_LINK_QUEUE_H

#include "move/mover.h"
#include "search/taken_links.h"

/* The least rank past a link, and the packed tile that offered it. */
struct link_offer {
    uint32_t rank, near;
};

struct link_queue {
    tac_context *context;
    const struct mover *mover;
    int64_t most_rank;
    struct taken_links offered;
    struct link_offer *offers; /* by the number of a link that was offered */
    struct heap *links, *arrivals;
};

/* The end of a link at which the search comes to it. */
static inline enum port_kind near_end(const struct mover *mover) {
    return mover->toward ? PORT_EXIT : PORT_ENTRY;
}
static inline uint32_t far_count(const struct mover *mover, const struct link *link) {
    return mover->toward ? link->entry_count : link->exit_count;
}
static inline tac_pos far_tile(const struct mover *mover, const struct link *link, uint32_t index) {
    return mover->toward ? link_entry(link, index) : link_exit(link, index);
}

/* A link's cost falls due at its exit, whichever end that is to the search. Either may be
 * FORBIDDEN. */
static inline int32_t near_cost(const struct mover *mover, const struct link *link, tac_pos near) {
    return mover->toward
               ? with_extra(mover->extra, near, link_cost(&mover->costs->ground, link, near))
               : 0;
}
static inline int32_t far_cost(const struct mover *mover, const struct link *link, tac_pos far) {
    return mover->toward
               ? 0
               : with_extra(mover->extra, far, link_cost(&mover->costs->ground, link, far));
}

/* Borrows the context's scratch. Once it succeeds, stop_link_queue must follow. */
tac_status tac__start_link_queue(tac_context *context, const struct mover *mover, int64_t limit,
                                 struct link_queue *queue);

static inline void stop_link_queue(struct link_queue *queue) { stop_taking_links(&queue->offered); }

/* Offers the links of a tile that the search leaves. */
tac_status tac__offer_links(struct link_queue *queue, tac_pos at, int64_t rank);

/* Nothing to come has a lower rank. HEAP_EMPTY if nothing waits. */
static inline int64_t least_link_rank(const struct link_queue *queue) {
    return min64(heap_least(queue->links), heap_least(queue->arrivals));
}

/* Takes the link that waits with the least rank; null if a better offer has replaced that one. */
const struct link *tac__next_link(struct link_queue *queue);

/* For blocks, whose lanes hold only some ranks at a time. Takes what waits with the least rank.
 * Returns whether that was a seed, or a status. A seed's tile is open, and its value is
 * TAC_UNREACHABLE if it overflowed. */
int32_t tac__next_link_seed(struct link_queue *queue, uint64_t *seed);

#endif

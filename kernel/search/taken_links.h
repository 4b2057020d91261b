/* Which links a search has taken. One that goes cheapest first need take each only once, so a
 * link's work is its entries plus its exits. */
#ifndef TAC_SEARCH_TAKEN_LINKS_H
#define TAC_SEARCH_TAKEN_LINKS_H

#include "grid/context.h"
#include "move/costs.h"

/* A list through an array by link number, so that forgetting costs what was taken. */
struct taken_links {
    uint32_t *next; /* 0 if not taken */
    uint32_t first; /* a number plus one, or END_OF_LINKS */
};

#define END_OF_LINKS UINT32_MAX

/* Borrows the context's scratch. Once a link is taken, stop_taking_links must follow. */
static inline tac_status start_taking_links(tac_context *context, const tac_costs *costs,
                                            struct taken_links *taken) {
    /* In steps of two, so that adding links one by one seldom allocates. */
    if (costs->links.count)
        TRY(RESERVE_FILLED(&context->allocator, context->pools.taken_links,
                           2 << highest_bit(costs->links.count), 0));
    *taken = (struct taken_links){context->pools.taken_links.items, END_OF_LINKS};
    return TAC_OK;
}

static inline bool was_taken(const struct taken_links *taken, const struct link *link) {
    return taken->next[link->number];
}

/* Returns false if it was taken before. */
static inline bool take_link(struct taken_links *taken, const struct link *link) {
    if (was_taken(taken, link)) return false;
    taken->next[link->number] = taken->first;
    taken->first = link->number + 1;
    return true;
}

static inline void stop_taking_links(struct taken_links *taken) {
    while (taken->first != END_OF_LINKS) {
        uint32_t *next = &taken->next[taken->first - 1];
        taken->first = *next;
        *next = 0;
    }
}

#endif

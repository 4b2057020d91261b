#include "search/plane_steps.h"

/* Added to any cell, this is more than any other. */
#define NO_STEP_OFFER (UINT64_C(1) << 62)

static tac_status table_offers(tac_context *context, const struct ground *ground) {
    TRY(RESERVE_FILLED(&context->allocator, context->pools.step_offers, 1, 0));
    struct step_offers *offers = context->pools.step_offers.items;
    for (int32_t diagonal = 0; diagonal < 2; diagonal++) {
        const int32_t factor = diagonal ? ground->diagonal : ground->straight;
        if (offers->factors[diagonal] == factor) continue;
        offers->factors[diagonal] = factor;
        for (int32_t price = 0; price < TAC_BLOCKED; price++)
            offers->by_price[diagonal][price] =
                (uint64_t)(price * factor) << RANK_SHIFT | step_tail(price * factor, 0);
        offers->by_price[diagonal][TAC_BLOCKED] = NO_STEP_OFFER;
    }
    return TAC_OK;
}

tac_status tac__read_planes(struct tile_search *search) {
    const struct mover *mover = search->links->mover;
    const struct step_planes *planes = &mover->costs->steps;
    for (uint32_t left = planes->headings[0] | planes->headings[1]; left; left &= left - 1) {
        const int32_t heading = lowest_bit(left),
                      walked = mover->toward ? opposite_heading(heading) : heading;
        const ptrdiff_t walker =
            mover->toward ? ground_index(&mover->costs->ground, heading_offset(heading)) : 0;
        search->prices[heading] = planes->prices[walked] + walker;
        search->shut[heading] = planes->shut ? planes->shut + walker : NULL;
        search->shut_bits[heading] = (uint8_t)(1 << walked);
    }
    return table_offers(search->context, &mover->costs->ground);
}

/* A tile that is being left. */
struct leaving {
    uint64_t *cells;
    uint64_t offer; /* after a step of no cost, without a tail */
    const int32_t *ways;
    ptrdiff_t ground;
    uint32_t item;
};

/* The neighbour is always written to the list, which grows only if its rank fell. */
ALWAYS_INLINE uint32_t *take_plane_step(const struct tile_search *search, bool has_shut,
                                        const uint64_t *by_price, const struct leaving *from,
                                        int32_t heading, uint32_t *found) {
    size_t price = search->prices[heading][from->ground];
    if (has_shut)
        price |=
            (search->shut[heading][from->ground] & search->shut_bits[heading]) ? TAC_BLOCKED : 0U;
    const uint32_t item = from->item + (uint32_t)from->ways[heading];
    const uint64_t offer = from->offer + by_price[price] + (uint32_t)opposite_heading(heading),
                   before = from->cells[item];
    from->cells[item] = offer < before ? offer : before;
    *found = item;
    return found + ((offer | (CELL_WAITS - 1)) < before);
}

/* `slants` is 0, 2 or 4. A hex has both of its own in one row or in one column. */
ALWAYS_INLINE uint32_t *take_plane_steps(const struct tile_search *search, int32_t slants,
                                         bool has_shut, const struct step_offers *offers,
                                         const struct leaving *from, uint32_t headings,
                                         uint32_t *found) {
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        if (slants == 4 || !is_slanted(heading))
            found = take_plane_step(search, has_shut, offers->by_price[is_slanted(heading)], from,
                                    heading, found);
    if (slants != 2) return found;
    headings &= 1 << HEADING_NW | 1 << HEADING_NE | 1 << HEADING_SW | 1 << HEADING_SE;
    found =
        take_plane_step(search, has_shut, offers->by_price[0], from, lowest_bit(headings), found);
    return take_plane_step(search, has_shut, offers->by_price[0], from, highest_bit(headings),
                           found);
}

NEVER_INLINE int64_t steered_key(const struct tile_search *search, uint32_t item, int64_t rank) {
    return rank + estimate_rest(search->target, tile_of_place(page_of_item(search, item),
                                                              item % SEARCH_PAGE_CELLS));
}

/* Among equal estimates the newest tile goes first, which heads straight for the goal across open
 * ground. So a steered search has batches of one. */
ALWAYS_INLINE bool settle_batches(struct tile_search *search, int32_t slants, bool has_shut,
                                  int64_t end_key, int64_t most) {
    const tac_costs *costs = search->links->mover->costs;
    const struct step_offers *offers = search->context->pools.step_offers.items;
    const ptrdiff_t stride = costs->ground.stride;
    const int64_t last_left = rank_of(search->limit) - !has_free_steps(costs);
    const bool is_steered = search->target;
    struct queue queue = search->context->queue;
    const size_t most_queued = queue.pool.size / sizeof *queue.nodes - MOST_FINDINGS;
    uint64_t *cells = first_cell(search);
    int64_t settled = search->settled;
    bool meets_slow = false;
    while (!meets_slow && settled < most && queue.count < most_queued) {
        const int64_t least = queue_least(&queue);
        if (least >= end_key) break;
        queue.now = least;
        uint32_t findings[MOST_FINDINGS], *found = findings;
        struct queue_taking taking = start_taking(&queue);
        for (uint32_t room = is_steered ? 1 : SEARCH_BATCH; taking.next && room;
             room--, take_next(&queue, &taking)) {
            const uint32_t item = queue.nodes[taking.next].item, place = item % SEARCH_PAGE_CELLS;
            const uint64_t cell = cells[item], bit = (uint64_t)1 << place % 64;
            if (UNLIKELY(!(cell & CELL_WAITS))) continue;
            struct search_page *page = (struct search_page *)((char *)(cells + item - place) -
                                                              offsetof(struct cell_page, cells));
            meets_slow = page->slow[place / 64] & bit;
            if (UNLIKELY(meets_slow)) break;
            uint16_t *rows = page->own.page.tiles[0] + place / 64 * WORD_ROWS;
            settled += !(load_word(rows) & bit);
            store_word(rows, load_word(rows) | bit);
            cells[item] = cell ^ CELL_WAITS;
            if (least > last_left) continue;
            const struct leaving from = {
                cells, cell & ~(uint64_t)(CELL_WAITS - 1), page->ways[rim_of(place)],
                page->ground + (ptrdiff_t)(place / PATCH) * stride + place % PATCH, item};
            const uint32_t headings =
                slants == 2
                    ? costs->steps
                          .headings[is_shifted(costs->grid.topology, tile_of_place(page, place))]
                    : 0;
            found = take_plane_steps(search, slants, has_shut, offers, &from, headings, found);
        }
        finish_taking(&queue, &taking);
        for (const uint32_t *item = findings; item < found; item++) {
            const int64_t rank = (int64_t)(cells[*item] >> RANK_SHIFT);
            queue_push(&queue, is_steered ? max64(steered_key(search, *item, rank), least) : rank,
                       *item);
        }
    }
    queue_store_back(&search->context->queue, &queue);
    search->settled = settled;
    return meets_slow;
}

#define DEFINE_SETTLING(name, slants, has_shut)                                         \
    NEVER_INLINE bool name(struct tile_search *search, int64_t end_key, int64_t most) { \
        return settle_batches(search, slants, has_shut, end_key, most);                 \
    }
DEFINE_SETTLING(settle_four, 0, false)
DEFINE_SETTLING(settle_four_gated, 0, true)
DEFINE_SETTLING(settle_six, 2, false)
DEFINE_SETTLING(settle_six_gated, 2, true)
DEFINE_SETTLING(settle_eight, 4, false)
DEFINE_SETTLING(settle_eight_gated, 4, true)

bool tac__settle_by_planes(struct tile_search *search, int64_t end_key, int64_t most) {
    const tac_costs *costs = search->links->mover->costs;
    const bool is_gated = costs->steps.shut && costs->needs & NEEDS_GATES;
    return (costs->grid.topology == TAC_SQUARE4   ? is_gated ? settle_four_gated : settle_four
            : costs->grid.topology == TAC_SQUARE8 ? is_gated ? settle_eight_gated : settle_eight
            : is_gated                            ? settle_six_gated
                                                  : settle_six)(search, end_key, most);
}

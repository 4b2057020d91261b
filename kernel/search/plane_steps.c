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

/* The steps of a batch. Each is stored in a place that does not depend on how the others fared: on
 * many CPUs, a store whose address comes late holds up every load after it. */
struct findings {
    uint64_t offers[MOST_FINDINGS];
    uint32_t items[MOST_FINDINGS];
    uint32_t last_left;
};

/* `slants` is 0, 2 or 4. The straight steps come first, and a hex's own two slants after them. */
ALWAYS_INLINE int32_t nth_heading(int32_t slants, uint32_t hex_slants, int32_t i) {
    static const uint8_t headings[HEADINGS] = {HEADING_N,  HEADING_W,  HEADING_E,  HEADING_S,
                                               HEADING_NW, HEADING_NE, HEADING_SW, HEADING_SE};
    if (slants != 2 || i < 4) return headings[i];
    return i == 4 ? lowest_bit(hex_slants) : highest_bit(hex_slants);
}

ALWAYS_INLINE uint32_t slants_from(const tac_costs *costs, tac_pos at) {
    return costs->steps.headings[is_shifted(costs->grid.topology, at)] &
           (1 << HEADING_NW | 1 << HEADING_NE | 1 << HEADING_SW | 1 << HEADING_SE);
}

NEVER_INLINE int64_t estimate_of_item(const struct tile_search *search, uint32_t item) {
    return estimate_rest(search->target,
                         tile_of_place(page_of_item(search, item), item % SEARCH_PAGE_CELLS));
}

/* Among equal estimates the newest tile goes first, which heads straight for the goal across open
 * ground. So a steered search has batches of one. */
ALWAYS_INLINE bool settle_batches(struct tile_search *search, int32_t slants, bool has_shut,
                                  int64_t end_key, int64_t most) {
    static const int32_t inner_ways[HEADINGS] = {-PATCH - 1, -PATCH,    1 - PATCH, -1,
                                                 1,          PATCH - 1, PATCH,     PATCH + 1};
    const tac_costs *costs = search->costs;
    const struct step_offers *offers = search->context->pools.step_offers.items;
    const ptrdiff_t stride = costs->ground.stride;
    const uint8_t *prices[HEADINGS];
    memcpy(prices, search->prices, sizeof prices);
    const int32_t count = 4 + slants;
    const size_t batch_end = (size_t)(search->target ? count : MOST_FINDINGS / count * count);
    struct queue *queue = &search->context->queue;
    const size_t most_queued = queue->pool.size / sizeof *queue->nodes - MOST_FINDINGS;
    uint64_t *cells = first_cell(search);
    bool meets_slow = false;
    while (!meets_slow && search->settled < most && queue->count < most_queued) {
        const int64_t least = queue_least(queue);
        if (least >= end_key) break;
        queue->now = least;
        struct findings findings;
        findings.last_left = 0;
        size_t found = 0;
        uint64_t fell = 0; /* the last step's is the lowest bit */
        const struct queue_node *nodes = queue->nodes;
        struct queue_taking taking = start_taking(queue);
        for (; taking.next && found < batch_end; take_next(nodes, &taking)) {
            const size_t item = nodes[taking.next].item, place = item % (PATCH * PATCH);
            const uint64_t cell = cells[item];
            if (UNLIKELY(!(cell & CELL_WAITS))) {
                search->settled--;
                continue;
            }
            const struct search_page *page =
                (const struct search_page *)((char *)(cells + item - place) -
                                             offsetof(struct cell_page, cells));
            const uint32_t hex_slants =
                slants == 2 ? slants_from(costs, tile_of_place(page, (uint32_t)place)) : 0;
            size_t next[HEADINGS];
            UNROLL
            for (int32_t i = 0; i < count; i++)
                next[i] = item + (size_t)inner_ways[nth_heading(slants, hex_slants, i)];
            if (page->unusual[place / 64] >> place % 64 & 1) {
                meets_slow = page->slow[place / 64] >> place % 64 & 1;
                if (UNLIKELY(meets_slow)) break;
                const int32_t *ways = page->ways[rim_of((uint32_t)place)];
                UNROLL
                for (int32_t i = 0; i < count; i++)
                    next[i] = item + (size_t)ways[nth_heading(slants, hex_slants, i)];
            }
            cells[item] = cell ^ CELL_WAITS;
            findings.last_left = (uint32_t)item;

            const ptrdiff_t ground =
                page->ground + (ptrdiff_t)(place / PATCH) * stride + (ptrdiff_t)(place % PATCH);
            const uint64_t free_offer = cell & ~(uint64_t)(CELL_OFFERED - 1);
            UNROLL
            for (int32_t i = 0; i < count; i++) {
                const int32_t heading = nth_heading(slants, hex_slants, i);
                size_t price = prices[heading][ground];
                if (has_shut)
                    price |=
                        (0U - (search->shut[heading][ground] & search->shut_bits[heading])) >> 24;
                const uint64_t before = cells[next[i]],
                               offer = free_offer + offers->by_price[slants == 4 && i >= 4][price] +
                                       (uint32_t)opposite_heading(heading);
                cells[next[i]] = offer < before ? offer : before;
                fell = 2 * fell + (((offer | (CELL_WAITS - 1)) - before) >> 63);
                findings.offers[found + (size_t)i] = offer;
                findings.items[found + (size_t)i] = (uint32_t)next[i];
            }
            found += (size_t)count;
        }
        finish_taking(queue, &taking);
        search->settled += taking.count;
        if (UNLIKELY(search->target) && found) count_only_once(search, findings.last_left);
        for (; UNLIKELY(search->target) && fell; fell &= fell - 1) {
            const size_t i = found - 1 - (size_t)lowest_bit(fell);
            queue_push(queue,
                       max64((int64_t)(findings.offers[i] >> RANK_SHIFT) +
                                 estimate_of_item(search, findings.items[i]),
                             least),
                       findings.items[i]);
        }
        struct queue in_registers = *queue;
        for (; fell; fell &= fell - 1) {
            const size_t i = found - 1 - (size_t)lowest_bit(fell);
            queue_push(&in_registers, (int64_t)(findings.offers[i] >> RANK_SHIFT),
                       findings.items[i]);
        }
        queue_store_back(queue, &in_registers);
    }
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
    const tac_costs *costs = search->costs;
    const bool is_gated = costs->steps.shut && costs->needs & NEEDS_GATES;
    return (costs->grid.topology == TAC_SQUARE4   ? is_gated ? settle_four_gated : settle_four
            : costs->grid.topology == TAC_SQUARE8 ? is_gated ? settle_eight_gated : settle_eight
            : is_gated                            ? settle_six_gated
                                                  : settle_six)(search, end_key, most);
}

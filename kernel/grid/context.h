/* The inside of a context: its tier, and scratch that only grows. */
#ifndef TAC_GRID_CONTEXT_H
#define TAC_GRID_CONTEXT_H

#include "base/queue.h"
#include "grid/set.h"
#include "simd/tiers.h"

/* Each buffer and set has one user at a time. Those that stay in use while one of the game's hooks
 * runs are the order's and the chain's, and are shared with nothing else. */
enum scratch {
    SCRATCH_BEST,    /* a search's value for each tile; all NOT_SEEN between searches */
    SCRATCH_VIA,     /* the direction back from each tile seen */
    SCRATCH_VISITED, /* the tiles seen */
    SCRATCH_SEEDS,
    SCRATCH_KERNEL,
    SCRATCH_ORDER,
    SCRATCH_STALENESS, /* this and the next are an update's, which walks meanwhile */
    SCRATCH_MOVES,
    SCRATCH_LINKS,  /* all zero between searches */
    SCRATCH_OFFERS, /* this and the next are the link queue's */
    SCRATCH_ARRIVALS,
    SCRATCH_BLOCKS, /* this and the next three are a route's field */
    SCRATCH_SLOTS,
    SCRATCH_SLOT_OF, /* all zero between searches */
    SCRATCH_WIDE,
    SCRATCH_TRAIL,      /* the tiles of a route, or strikes */
    SCRATCH_FLOOD,      /* the patches that wait on a goal's side */
    SCRATCH_PIECES,     /* bit rows; all zero between searches */
    SCRATCH_TURN_STOPS, /* of a route in turns */
    SCRATCH_BEAMS,      /* this and the next three are a view's */
    SCRATCH_NEXT_BEAMS,
    SCRATCH_WIDTHS,
    SCRATCH_SHADOWS, /* a table, filled once */
    SCRATCH_SHEET,   /* the first of those that a walk's sheet takes */
    SCRATCH_COUNT = SCRATCH_SHEET + 3
};

enum scratch_set {
    SET_RESULT, /* within one set or area call */
    SET_STARTS,
    SET_COVERED,
    SET_TURN_TILES,
    SET_TURN_STOPS,
    SET_EARLIER_STOPS,
    SET_STOPS,
    SET_FIRING,
    SET_AREA,
    SET_OCCUPIED,
    SET_REGION,
    SET_FLOODED,
    SET_REACHED,
    SET_VIEW,
    SET_CHAIN,
    SET_CHAIN_NEXT,
    SET_COUNT
};

struct tac_context {
    tac_tier tier;
    uint32_t forced, used; /* TAC_METHOD bits */
    tac_allocator allocator;
    struct buffer scratch[SCRATCH_COUNT];
    struct queue queue;
    tac_set sets[SET_COUNT];
};

static inline tac_status reserve_scratch(tac_context *context, enum scratch which, uint64_t size) {
    return reserve(&context->allocator, &context->scratch[which], size);
}

/* Lanes in plain words are slower than tiles one by one. */
static inline bool prefers_lanes(const tac_context *context) {
    return !(context->forced & TAC_METHOD_BUCKETS) &&
           (context->tier != TAC_TIER_PLAIN || context->forced & TAC_METHOD_BLOCKS);
}

/* A field's sweeps are nearly all sums and minima, which PLAIN_HAS_LANES makes quick enough. */
static inline bool prefers_blocks(const tac_context *context) {
#if defined(PLAIN_HAS_LANES)
    return !(context->forced & TAC_METHOD_BUCKETS);
#else
    return prefers_lanes(context);
#endif
}

/* Lends an empty set on `grid`. */
static inline tac_status borrow_set(tac_context *context, enum scratch_set which,
                                    const tac_grid *grid, tac_set **set) {
    *set = &context->sets[which];
    return tac__set_bind(*set, grid, &context->allocator);
}

#endif

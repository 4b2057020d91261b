/* The plan of a search that has no budget, as for a field or a route. */
#ifndef TAC_MOVE_MOVER_H
#define TAC_MOVE_MOVER_H

#include "move/edged.h"
#include "move/extra.h"
#include "move/footprint.h"

struct mover {
    const tac_costs *costs;
    const tac_set *blocked; /* optional */
    struct footprint size;
    bool toward;               /* walks lead to the seeds, so the search takes each step backward */
    bool occupied;             /* `blocked` is pieces, so a walk may end on a goal among them */
    struct box exempt;         /* from `blocked`: what a footprint covers at its start */
    const struct extra *extra; /* optional */
};

/* A search compares values by rank, which is unsigned and makes TAC_UNREACHABLE all ones. */
#define NOT_SEEN UINT32_MAX
static inline int64_t rank_of(int64_t value) { return value - INT32_MIN; }
static inline int32_t value_of(uint32_t rank) { return (int32_t)((int64_t)rank + INT32_MIN); }

/* A seed in one word, which sorts by value. */
static inline uint64_t pack_seed(tac_pos at, int32_t value) {
    return (uint64_t)rank_of(value) << 32 | pack_tile(at);
}
static inline tac_pos seed_tile(uint64_t seed) { return unpack_tile((uint32_t)seed); }
static inline int32_t seed_value(uint64_t seed) { return value_of((uint32_t)(seed >> 32)); }

static inline need_bits mover_needs(const struct mover *mover) {
    return with_detours(mover->costs->needs | need_if(is_big(mover->size), NEEDS_FOOTPRINT) |
                        need_if(mover->extra != NULL, NEEDS_EXTRA));
}

static inline int32_t dearest_search_step(const struct mover *mover) {
    return dearest_step(mover->costs) + (mover->extra ? DEAREST_EXTRA : 0);
}

bool tac__is_closed_anchor(const struct mover *mover, tac_pos anchor);

/* Whether a tile, or one just past an edge, cannot be entered. */
static inline bool is_closed(const struct mover *mover, tac_pos at) {
    if (UNLIKELY(is_big(mover->size))) return tac__is_closed_anchor(mover, at);
    return is_wall(&mover->costs->ground, at) ||
           (mover->blocked && bitmap_get(mover->blocked->bits, at));
}

/* The same mover with no tile in `blocked`. */
static inline struct mover without_blocked(const struct mover *mover) {
    return (struct mover){
        .costs = mover->costs, .size = mover->size, .toward = mover->toward, .extra = mover->extra};
}

/* Whether the search goes on from a tile that has a value. A closed one is a seed. */
static inline bool search_leaves(const struct mover *mover, tac_pos at) {
    if (!mover->toward || !is_closed(mover, at)) return true;
    const struct mover bare = without_blocked(mover);
    return mover->occupied && !is_closed(&bare, at);
}

/* The cost of extending the search by one step under every rule, or FORBIDDEN. */
static inline int32_t search_step(const struct mover *mover, tac_pos from, struct step step) {
    const tac_costs *costs = mover->costs;
    const tac_pos to = tile_after(&costs->grid, from, step);
    if (is_closed(mover, to)) return FORBIDDEN;
    const int32_t cost = !UNLIKELY(is_big(mover->size))
                             ? step_cost_either_way(&costs->ground, from, step, mover->toward)
                             : tac__footprint_step(&costs->ground, &costs->grid, mover->size,
                                                   mover->toward ? to : from,
                                                   mover->toward ? reversed_step(step) : step)
                                   .cost;
    return with_extra(mover->extra, mover->toward ? from : to, cost);
}

/* For KERNEL_TILE_PLANES: the cost of a step out of a tile, or FORBIDDEN. `blocked` plays no part.
 */
ALWAYS_INLINE int32_t plane_step(const tac_costs *costs, tac_pos from, int32_t heading) {
    const struct step_planes *planes = &costs->steps;
    const int32_t price = step_price(costs, from, heading);
    const bool is_shut =
        planes->shut && planes->shut[ground_index(&costs->ground, from)] >> heading & 1;
    return price == TAC_BLOCKED || is_shut ? FORBIDDEN : price * planes->factors[heading];
}

#endif

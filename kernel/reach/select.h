/* The one place where a walk is matched to kernels: each declares what it serves. */
#ifndef TAC_REACH_SELECT_H
#define TAC_REACH_SELECT_H

#include "reach/lanes.h"

/* From the fastest. Each but the last may find that it cannot finish, and hand the walk on. */
enum kernel {
    KERNEL_PATCH,
    KERNEL_HOPS,
    KERNEL_BOARDS,
    KERNEL_HEAD_START,
    KERNEL_BYTES,
    KERNEL_SHORTS,
    KERNEL_BUCKETS
};

enum {
    /* Of the bitboards only the hops take links, but the others can tell that they met none. */
    ANY_BOARD = NEEDS_BOARDS | NEEDS_STARTS | NEEDS_LINKS,
    LONG_WALK = NEEDS_BOARDS | NEEDS_PANES | NEEDS_TRAIL,
    BY_HEADING = NEEDS_GATES | NEEDS_PRICES,
    ANY_LANES = ANY_BOARD | BY_HEADING | NEEDS_BYTES | NEEDS_FOOTPRINT | NEEDS_TRAIL | NEEDS_PANES
};

ALWAYS_INLINE bool kernel_serves(enum kernel kernel, uint32_t needs) {
    static const struct {
        enum kernel kernel;
        uint32_t serves, demands;
    } offers[] = {
        {KERNEL_PATCH, NEEDS_LINKS | NEEDS_TRAIL | NEEDS_FOOTPRINT, 0},
        {KERNEL_PATCH, NEEDS_LINKS | BY_HEADING, 0},
        /* Whoever overspends can afford any step that drains. */
        {KERNEL_PATCH, NEEDS_LINKS | BY_HEADING | NEEDS_RULED_LANES, NEEDS_OVERSPEND},
        {KERNEL_HOPS, NEEDS_LINKS | BY_HEADING, NEEDS_LINKS},
        {KERNEL_BOARDS, ANY_BOARD | NEEDS_TRAIL | NEEDS_FOOTPRINT, 0},
        {KERNEL_BOARDS, ANY_BOARD | NEEDS_TRAIL | NEEDS_GATES, 0},
        {KERNEL_BOARDS, ANY_BOARD | NEEDS_TURNS | NEEDS_FOOTPRINT | NEEDS_OVERSPEND, 0},
        {KERNEL_BOARDS, ANY_BOARD | NEEDS_TURNS | BY_HEADING, 0},
        {KERNEL_BOARDS, ANY_BOARD | NEEDS_TURNS | BY_HEADING | NEEDS_RULED_LANES, NEEDS_OVERSPEND},
        {KERNEL_HEAD_START, LONG_WALK | NEEDS_FOOTPRINT, NEEDS_PANES},
        {KERNEL_HEAD_START, LONG_WALK | NEEDS_GATES, NEEDS_PANES},
        {KERNEL_BYTES, ANY_LANES | NEEDS_RULED_LANES, 0},
        {KERNEL_SHORTS, ANY_LANES | NEEDS_SHORTS | NEEDS_RULED_LANES, 0},
        {KERNEL_SHORTS, ANY_LANES | NEEDS_SHORTS | NEEDS_LONGS, 0},
        {KERNEL_BUCKETS, UINT32_MAX, 0},
    };
    bool serves = false;
    UNROLL
    for (size_t i = 0; i < sizeof offers / sizeof *offers; i++)
        serves |= offers[i].kernel == kernel && !(needs & ~offers[i].serves) &&
                  (needs & offers[i].demands) == offers[i].demands;
    return serves;
}

/* What a walk asks of the bitboards. */
struct choice {
    uint32_t needs;
    const struct scale *scale;
    int32_t levels; /* of the first turn, without a last step that overspends */
};

/* What a budget pays for in full. With NEEDS_OVERSPEND, one more step may follow. */
static inline uint32_t budget_in_full(uint32_t needs, uint32_t budget) {
    return budget - (needs & NEEDS_OVERSPEND && budget);
}

static inline uint32_t levels_of(const struct scale *scale, uint32_t budget) {
    return UNLIKELY(scale->level_cost > 1) ? budget / scale->level_cost : budget;
}

/* The rest of choose_boards, for a walk or a map with more than the plainest needs. */
void tac__choose_boards(const struct walk *walk, struct choice *choice);

ALWAYS_INLINE uint32_t needs_of_radius(uint64_t radius) {
    return (radius > (uint64_t)board_radius(1) ? NEEDS_BOARDS : 0U) |
           (radius > (uint64_t)board_radius(LARGEST_BOARD) ? NEEDS_PANES : 0U);
}

ALWAYS_INLINE void choose_for_whole_map(const struct walk *walk, struct choice *choice) {
    const tac_costs *costs = walk->costs;
    choice->needs = walk->needs | costs->needs;
    choice->scale = costs->needs & NEEDS_PRICES ? &costs->bits.by_step : &costs->bits.by_tile;
}

/* A context that forces a later kernel keeps a walk off the bitboards. */
ALWAYS_INLINE uint32_t forced_needs(const tac_context *context) {
    const uint32_t forced = context->forced;
    return UNLIKELY(forced & (TAC_METHOD_BUCKETS | TAC_METHOD_BLOCKS)) &&
                   (forced & TAC_METHOD_BUCKETS || !(forced & TAC_METHOD_BITBOARDS))
               ? NEEDS_BYTES
               : 0U;
}

/* Takes a walk that has costs and a start. */
ALWAYS_INLINE void choose_boards(const tac_context *context, const struct walk *walk,
                                 struct choice *choice) {
    const tac_costs *costs = walk->costs;
    choose_for_whole_map(walk, choice);
    if (UNLIKELY(walk->needs & (NEEDS_STARTS | NEEDS_TURNS | NEEDS_OVERSPEND) ||
                 costs->needs != costs->plain_needs)) {
        tac__choose_boards(walk, choice);
    } else {
        const uint32_t levels = levels_of(choice->scale, walk->budget);
        choice->levels = (int32_t)min64(levels, INT16_MAX);
        choice->needs |= needs_of_radius(levels);
        /* One patch must hold the whole footprint, and has one more row and column to that side. */
        if (UNLIKELY(choice->needs & NEEDS_FOOTPRINT) &&
            choice->levels + max32(walk->size.width, walk->size.height) > PATCH / 2 + 1)
            choice->needs |= NEEDS_BOARDS;
    }
    choice->needs |= forced_needs(context);
}

/* A quicker choose_boards for an ordinary piece of one tile, on a map whose edges need no search.
 * It only tells whether one patch serves. `needs` are those of the caller. */
ALWAYS_INLINE bool choose_patch(const tac_context *context, const tac_costs *costs, uint32_t budget,
                                uint32_t needs, struct choice *choice) {
    choose_for_whole_map(&(struct walk){costs, .needs = needs}, choice);
    if (!kernel_serves(KERNEL_PATCH, choice->needs) || forced_needs(context) ||
        budget >= choice->scale->level_cost * (uint32_t)(board_radius(1) + 1))
        return false;
    choice->levels = (int32_t)levels_of(choice->scale, budget);
    return true;
}

/* The same for any ordinary piece that has costs. */
bool tac__choose_patch(const tac_context *context, const tac_piece *piece, uint32_t budget,
                       uint32_t needs, struct choice *choice);

ALWAYS_INLINE bool walks_in_patch(const tac_context *context, const tac_piece *piece,
                                  uint32_t budget, uint32_t needs, struct choice *choice) {
    const tac_costs *costs = piece->costs;
    return UNLIKELY(has_footprint(piece) || costs->needs != costs->plain_needs)
               ? tac__choose_patch(context, piece, budget, needs, choice)
               : choose_patch(context, costs, budget, needs, choice);
}

/* What a turn asks of the kernels after the bitboards. */
static inline uint32_t needs_past_boards(const struct walk *walk) {
    const uint32_t unit = lane_unit(walk), levels = unit > 1 ? walk->budget / unit : walk->budget;
    return walk->needs | walk->costs->needs | (levels > MOST_BYTE_LEVELS ? NEEDS_SHORTS : 0U) |
           (levels > MOST_SHORT_LEVELS ? NEEDS_LONGS : 0U) |
           (chooses_detours(walk->costs, walk->size) ? NEEDS_DETOURS : 0U);
}

#endif

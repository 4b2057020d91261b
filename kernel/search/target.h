/* Where a steered search may end, and its estimate of the rest of the way. */
#ifndef TAC_SEARCH_TARGET_H
#define TAC_SEARCH_TARGET_H

#include "move/aim.h"
#include "move/mover.h"

struct target {
    struct aim aim;        /* across the cheapest ground that is not free */
    const tac_set *region; /* the tiles in range, or null for those whose estimate is 0 */
    struct box box;        /* around them */
    /* Free steps and links are shortcuts. A walk pays in full to get to the first that it takes,
     * and from the last on; and it saves at most one step's estimate for each that is free. */
    bool has_shortcuts;
    struct aim to_first;
    int64_t from_last, most_saved;
    uint32_t wrong_states; /* of a gait: a bit for each in which the search may not end */
};

/* Completes a target that has its aim. */
void tac__find_shortcuts(struct target *target, const struct mover *mover);

/* Never too high. Past a shortcut it can fall by more than was paid. */
ALWAYS_INLINE int64_t estimate_rest_from(const struct target *target, const struct extent *from) {
    const int64_t direct = estimate_from(&target->aim, from);
    if (!target->has_shortcuts) return direct;
    return max64(direct - target->most_saved,
                 min64(direct, estimate_from(&target->to_first, from) + target->from_last));
}

static inline int64_t estimate_rest(const struct target *target, tac_pos at) {
    const struct extent from = tile_extent(target->aim.topology, at);
    return estimate_rest_from(target, &from);
}

static inline int64_t estimate_rest_of_box(const struct target *target, struct box box) {
    const struct extent from = box_extent(target->aim.topology, box);
    return estimate_rest_from(target, &from);
}

static inline bool is_on_target(const struct target *target, tac_pos at) {
    return target->region ? bitmap_get(target->region->bits, at) : !estimate_at(&target->aim, at);
}

#endif

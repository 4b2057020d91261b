/* Where a change can matter to a threat.
 *
 * A walk that differs, old or new, is legal on the map as it is now up to the first changed tile
 * that it comes to. So that tile is at most one step past what the piece can walk now. */
#ifndef TAC_THREAT_CONCERN_H
#define TAC_THREAT_CONCERN_H

#include "threat/attacker.h"

/* Every topology's distance is the longest difference along three axes. A tile's mark holds its
 * place on each in a lane of one word, so that a subtraction compares them all. */
#define MARK_LANE (UINT64_C(1) << 20)
#define EACH_MARK_LANE (1 + MARK_LANE + MARK_LANE * MARK_LANE)
#define MARK_GUARDS (EACH_MARK_LANE * (MARK_LANE / 2))

ALWAYS_INLINE uint64_t mark_of(tac_topology topology, tac_pos at) {
    if (LIKELY(topology == TAC_SQUARE4))
        return (uint64_t)(at.x + at.y) + (uint64_t)(at.x - at.y) * MARK_LANE;
    at = to_axial(topology, at);
    return (uint64_t)at.x + (uint64_t)at.y * MARK_LANE +
           (uint64_t)(is_hex(topology) ? at.x + at.y : 0) * MARK_LANE * MARK_LANE;
}

/* A tile of the grid. */
struct change {
    uint64_t mark;
    tac_pos at;
};

struct concern {
    uint64_t low, high; /* the marks within its distance lie between these, past the guards */
    tac_pos at;
    int32_t distance;          /* from `at`; one more for an edit of the ground */
    const struct links *links; /* if it may take one */
};

ALWAYS_INLINE void start_concern(struct concern *concern, tac_topology topology, tac_pos at,
                                 int32_t distance) {
    const uint64_t mark = mark_of(topology, at),
                   margin = MARK_GUARDS + (uint64_t)distance * EACH_MARK_LANE;
    *concern = (struct concern){mark - margin, mark + margin, at, distance, NULL};
}

enum { ANY_DISTANCE = 4 * TAC_MAX_SIDE };

static inline uint32_t cheapest_paid_step(const tac_costs *costs) {
    return (uint32_t)(max32(costs->cheapest_paid, 1) *
                      min32(costs->ground.straight, costs->ground.diagonal));
}

void tac__find_concern(tac_context *context, const struct attacker *attacker, const tac_grid *grid,
                       struct concern *concern);

ALWAYS_INLINE void find_concern(tac_context *context, const struct attacker *attacker,
                                const tac_grid *grid, struct concern *concern) {
    const struct walk *walk = &attacker->walk;
    if (LIKELY(attacker->moves && attacker->start != NO_START)) {
        const need_bits needs = attacker->needs | walk->needs | walk->costs->needs;
        if (LIKELY(!(needs & ~WITHIN_BUDGET) && chooses(context, KERNEL_NEARBY, needs, 0))) {
            const uint32_t steps = walk->budget / cheapest_paid_step(walk->costs);
            start_concern(concern, grid->topology, walk->at, (int32_t)min64(steps, ANY_DISTANCE));
            return;
        }
    }
    tac__find_concern(context, attacker, grid, concern);
}

/* Without links or seams. */
ALWAYS_INLINE bool holds_mark(const struct concern *concern, uint64_t mark) {
    return !(~((mark - concern->low) & (concern->high - mark)) & MARK_GUARDS);
}

bool tac__minds_changes(const struct concern *concern, const tac_grid *grid,
                        const struct change *changes, size_t count);

/* Which of a few changes are near is too hard to predict to be worth a branch. */
ALWAYS_INLINE bool minds_changes(const struct concern *concern, const tac_grid *grid,
                                 const struct change *changes, size_t count) {
    enum { FEW_CHANGES = 8 };
    if (UNLIKELY(concern->links || grid->wraps || count > FEW_CHANGES))
        return tac__minds_changes(concern, grid, changes, count);
    bool minds = false;
    for (size_t i = 0; i < count; i++) minds |= holds_mark(concern, changes[i].mark);
    return minds;
}

/* Whether two origins that differ are of the same piece, and no edit of its cost map or heights
 * between them concerns it. */
bool tac__survives_edits(const struct attacker *attacker, const struct concern *concern,
                         const tac_grid *grid, struct origin old, struct origin latest);

#endif

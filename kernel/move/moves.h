/* What a piece can do from a tile in one state of its gait, but for links. */
#ifndef TAC_MOVE_MOVES_H
#define TAC_MOVE_MOVES_H
#include "move/walk.h"

struct pose {
    tac_pos at;
    int32_t state;
};

/* A tile of the grid and a state in one word, which sorts by (y, state, x). */
enum { STATE_SHIFT = 13, STATE_MASK = (MOST_STATES - 1) << STATE_SHIFT };
_Static_assert(TAC_MAX_SIDE <= 1 << STATE_SHIFT, "a packed tile has room for a state");

static inline uint32_t pack_pose(struct pose pose) {
    return pack_tile(pose.at) | (uint32_t)pose.state << STATE_SHIFT;
}
static inline struct pose unpack_pose(uint32_t word) {
    return (struct pose){unpack_tile(word & ~(uint32_t)STATE_MASK),
                         (int32_t)((word & STATE_MASK) >> STATE_SHIFT)};
}

/* How a move is taken back: by a step in some heading, or by one of these. */
enum { BACK_CLOCKWISE = HEADINGS, BACK_ANTICLOCKWISE };

struct move {
    struct pose to;
    int32_t back;
    struct fare fare;
};

enum { MOST_MOVES = HEADINGS };

/* Lists the steps that the map allows, and the turning, and returns their number. The gait is
 * optional. Masks play no part, and nothing drains on a walk that has NEEDS_NO_BUDGET. */
int32_t tac__list_moves(const struct walk *walk, struct pose from, struct move moves[MOST_MOVES]);

/* The walk of a route with a gait, or of a path that has one. */
static inline struct walk without_budget(struct walk walk, struct gait gait) {
    walk.budget = UINT32_MAX;
    walk.needs |= NEEDS_NO_BUDGET | gait_needs(gait);
    walk.gait = gait;
    return walk;
}

#endif

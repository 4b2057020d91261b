/* The lines of a wedge form a tree, whose nodes are the beams that have crossed the same tiles. A
 * beam enters at most two tiles of the next row. This walks it depth first, with no table. */
#ifndef TAC_AREA_LINE_TREE_H
#define TAC_AREA_LINE_TREE_H

#include "sight/axes.h"

struct tree_walk {
    struct beam beam;
    int32_t depth;     /* of the row that it enters next */
    int32_t last_fork; /* the depth of the latest beam that is put off, or 0 */
};

/* What a beam was before a row narrowed it. There is one for each depth. */
struct fork {
    int64_t high;
    int32_t earlier;
};

static inline struct tree_walk start_tree_walk(bool hexes) {
    return (struct tree_walk){{0, hexes ? SLOPE_ONE / 2 : SLOPE_ONE}, 1, 0};
}

struct tree_node {
    int32_t column;
    bool ends_line; /* a line to this tile is among the beam's */
};

/* Goes on into the beam's first tile of the next row. */
ALWAYS_INLINE struct tree_node enter_next_row(struct tree_walk *walk, struct fork *forks) {
    const int64_t low = walk->beam.low - SLOPE_MARGIN, high = walk->beam.high;
    const int32_t depth = walk->depth++, column = first_entered(walk->beam.low * depth);
    const int64_t half = half_tile(depth), middle = 2 * half * column, border = middle + half;
    forks[depth] = (struct fork){high, walk->last_fork};
    walk->last_fork = max32(walk->last_fork, depth & -(border + SLOPE_MARGIN < high));
    walk->beam.high = min64(high, border);
    return (struct tree_node){column,
                              (uint64_t)(middle - low) <= (uint64_t)(high - low + SLOPE_MARGIN)};
}

/* Goes back to the latest beam that was put off, which starts where this one ends, if there is one.
 */
ALWAYS_INLINE bool back_to_fork(struct tree_walk *walk, const struct fork *forks) {
    const int32_t depth = walk->last_fork;
    if (depth)
        *walk =
            (struct tree_walk){{walk->beam.high, forks[depth].high}, depth, forks[depth].earlier};
    return depth;
}

#endif

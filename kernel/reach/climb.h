/* Dial's buckets as sets: one level of budget at a time, for a whole board at once.
 *
 * With one weight per tile, each tile has a counter in bit planes. It runs down for every level at
 * which a neighbour is moving, and the tile is entered when it runs out. With one weight per step,
 * each moving tile counts its levels up, and takes a step when the count equals that step's weight.
 */
#ifndef TAC_REACH_CLIMB_H
#define TAC_REACH_CLIMB_H

#include "grid/boards.h"
#include "reach/board.h"
#include "reach/masks.h"

/* The digits that most maps get by with. */
enum { LIGHT_DIGITS = 2 };

/* What holds for one turn. */
struct climb {
    const struct walk *walk;
    const struct scale *scale;
    bool is_heavy;  /* all digits are in use */
    bool pays_dear; /* the budget may pay for a dear step */
    bool has_doubts;
};

ALWAYS_INLINE struct climb start_climb(const struct walk *walk, const struct choice *choice,
                                       uint32_t budget) {
    const struct scale *scale = choice->scale;
    return (struct climb){
        walk, scale, scale->heaviest > 1 << LIGHT_DIGITS, budget >= scale->least_dear,
        scale->has_cheap || scale->least_dear != UINT32_MAX || choice->needs & NEEDS_LINKS};
}

/* One patch. */
struct climber {
    vec open;     /* can be entered */
    vec passable; /* and left */
    vec doubts;   /* reaching one of these makes the answer doubtful */
    vec due;      /* reached, if open */
    vec digits[TILE_DIGITS];
};

ALWAYS_INLINE void cut_doubts(const struct climb *climb, int32_t x, int32_t y,
                              struct climber *patch) {
    const struct walk *walk = climb->walk;
    const struct links *links = &walk->costs->links;
    patch->doubts = vec_zero();
    if (!UNLIKELY(climb->has_doubts)) return;
    if (climb->scale->has_cheap) patch->doubts = cut_plane(walk, climb->scale->cheap, x, y);
    if (links->count)
        patch->doubts =
            vec_or(patch->doubts, cut_plane(walk, links->tiles[PORT_ENTRY].origin, x, y));
    if (climb->scale->least_dear == UINT32_MAX) return;
    const vec dear = cut_plane(walk, climb->scale->dear, x, y);
    if (climb->pays_dear) patch->doubts = vec_or(patch->doubts, dear);
    else if (climb->scale == &walk->costs->bits.by_tile)
        patch->open = vec_without(patch->open, dear);
}

/* Sets all but `passable` and `due`, for a piece of one tile and before any mask. */
ALWAYS_INLINE void cut_tile_weights(const struct climb *climb, int32_t x, int32_t y,
                                    struct climber *patch) {
    const struct bit_planes *bits = &climb->walk->costs->bits;
    patch->open = cut_plane(climb->walk, bits->open, x, y);
    UNROLL
    for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
        patch->digits[digit] = digit < LIGHT_DIGITS || climb->is_heavy
                                   ? cut_plane(climb->walk, bits->tile_digits[digit], x, y)
                                   : vec_zero();
    cut_doubts(climb, x, y, patch);
}

/* Returns the tiles that start moving. Each level waits for the last, so `touched` joins late. */
ALWAYS_INLINE vec count_down(struct climber *patch, bool is_heavy, vec touched) {
    vec *digits = patch->digits, waiting = vec_or(digits[0], digits[1]);
    if (is_heavy) {
        const vec borrow = vec_without(touched, waiting);
        waiting = vec_or(waiting, vec_or(digits[2], digits[3]));
        digits[3] = vec_xor(digits[3], vec_without(borrow, digits[2]));
        digits[2] = vec_xor(digits[2], borrow);
    }
    digits[1] = vec_xor(digits[1], vec_without(touched, digits[0]));
    digits[0] = vec_xor(digits[0], touched);
    patch->due = vec_or(patch->due, vec_without(touched, waiting));
    return vec_and(touched, vec_without(patch->passable, waiting));
}

/* The whole walk of one tile, for as many levels as one patch holds. Returns whether it is sure. */
ALWAYS_INLINE bool climb_patch(const struct walk *walk, const struct choice *choice, bool slanted,
                               vec *stops) {
    const struct climb climb = start_climb(walk, choice, walk->budget);
    const tac_pos corner = board_corner(walk->at, 1);
    const struct slants slants = slants_of(walk->costs->grid.topology, corner.x, corner.y, PATCH);
    const vec start = board_middle(1, 0);
    struct climber patch;
    cut_tile_weights(&climb, corner.x, corner.y, &patch);
    /* The start is moving from the first, so its exemption matters only to the stops. */
    if (walk->blocked)
        patch.open = vec_without(patch.open,
                                 cut_plane(walk, walk->blocked->bits.origin, corner.x, corner.y));
    patch.passable =
        walk->halts
            ? vec_without(patch.open, cut_plane(walk, walk->halts->bits.origin, corner.x, corner.y))
            : patch.open;
    patch.due = vec_zero();
    vec moving = start;
    for (int32_t level = choice->levels; level > 0; level--) {
        vec touched;
        board_neighbours(&moving, 1, slanted ? &slants : NULL, &touched);
        moving = vec_or(moving, count_down(&patch, climb.is_heavy, touched));
    }
    const vec ends =
        walk->no_stop ? vec_without(patch.open,
                                    cut_plane(walk, walk->no_stop->bits.origin, corner.x, corner.y))
                      : patch.open;
    *stops = vec_or(vec_and(patch.due, ends), start);
    return !UNLIKELY(climb.has_doubts) ||
           !vec_any(vec_and(vec_or(vec_and(patch.due, patch.open), start), patch.doubts));
}

#endif

/* Dial's buckets as sets: one level of budget at a time, for a whole board at once.
 *
 * With one weight per tile, each tile has a counter in bit planes. It runs down for every level at
 * which a neighbour is moving, and the tile is entered when it runs out. With one weight per step,
 * each moving tile counts its levels up, and takes a step when the count equals that step's weight.
 */
#ifndef TAC_REACH_FLOOD_TILES_H
#define TAC_REACH_FLOOD_TILES_H

#include "grid/bit_lanes.h"
#include "grid/boards.h"
#include "move/masks.h"
#include "reach/board.h"

/* The digits that most maps get by with. */
enum { LIGHT_DIGITS = 2 };

static inline bool is_heavy_scale(const struct scale *scale) {
    return scale->heaviest > 1 << LIGHT_DIGITS;
}

/* What holds for one turn. */
struct flood_turn {
    const struct walk *walk;
    const struct scale *scale;
    need_bits needs;
    bool is_heavy;  /* all digits are in use */
    bool pays_dear; /* the budget may pay for a dear step */
    bool has_irregular;
};

ALWAYS_INLINE struct flood_turn start_flood_turn(const struct walk *walk,
                                                 const struct choice *choice, uint32_t budget) {
    const struct scale *scale = choice->scale;
    return (struct flood_turn){walk,
                               scale,
                               choice->needs,
                               is_heavy_scale(scale),
                               budget >= scale->least_dear,
                               scale->has_odd || choice->needs & NEEDS_LINKS};
}

/* One patch. */
struct patch_state {
    vec open;      /* can be entered */
    vec passable;  /* and left */
    vec irregular; /* an odd price or a link leaves these, so reaching one voids the answer */
    vec due;       /* reached, if open */
    vec digits[TILE_DIGITS];
};

/* Member by member: gcc would clear the whole with a string instruction that is slow to start. */
ALWAYS_INLINE void blank_patch(struct patch_state *patch, vec open) {
    patch->open = open;
    patch->irregular = vec_zero();
    UNROLL
    for (int32_t digit = 0; digit < TILE_DIGITS; digit++) patch->digits[digit] = vec_zero();
}

/* A footprint needs all its tiles open, and pays for the dearest. */
ALWAYS_INLINE void add_covered_tile(struct patch_state *all, const struct patch_state *one,
                                    bool is_heavy) {
    vec heavier = vec_zero();
    UNROLL
    for (int32_t d = 0; d < TILE_DIGITS; d++)
        if (d < LIGHT_DIGITS || is_heavy)
            heavier = vec_select(vec_xor(one->digits[d], all->digits[d]), one->digits[d], heavier);
    UNROLL
    for (int32_t d = 0; d < TILE_DIGITS; d++)
        if (d < LIGHT_DIGITS || is_heavy)
            all->digits[d] = vec_select(heavier, one->digits[d], all->digits[d]);
    all->open = vec_and(all->open, one->open);
    all->irregular = vec_or(all->irregular, one->irregular);
}

ALWAYS_INLINE void cut_irregular(const struct flood_turn *turn, int32_t x, int32_t y,
                                 struct patch_state *patch) {
    const struct walk *walk = turn->walk;
    const struct links *links = &walk->costs->links;
    patch->irregular = vec_zero();
    if (!UNLIKELY(turn->has_irregular)) return;
    if (turn->scale->has_cheap) patch->irregular = cut_plane(walk, turn->scale->cheap, x, y);
    if (turn->needs & NEEDS_LINKS)
        patch->irregular =
            vec_or(patch->irregular, cut_plane(walk, links->tiles[PORT_ENTRY].origin, x, y));
    if (turn->scale->least_dear == UINT32_MAX) return;
    const vec dear = cut_plane(walk, turn->scale->dear, x, y);
    if (turn->pays_dear) patch->irregular = vec_or(patch->irregular, dear);
    else if (turn->scale == &walk->costs->bits.by_tile)
        patch->open = vec_without(patch->open, dear);
}

/* Sets all but `passable` and `due`, for a piece of one tile and before any mask. */
ALWAYS_INLINE void cut_tile_weights(const struct flood_turn *turn, int32_t x, int32_t y,
                                    struct patch_state *patch) {
    const struct bit_planes *bits = &turn->walk->costs->bits;
    patch->open = cut_plane(turn->walk, bits->open, x, y);
    UNROLL
    for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
        patch->digits[digit] = digit < LIGHT_DIGITS || turn->is_heavy
                                   ? cut_plane(turn->walk, bits->tile_digits[digit], x, y)
                                   : vec_zero();
    cut_irregular(turn, x, y, patch);
}

/* Returns the tiles that start moving. Each level waits for the last, so `touched` joins late. */
ALWAYS_INLINE vec count_down(struct patch_state *patch, bool is_heavy, vec touched) {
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

#endif

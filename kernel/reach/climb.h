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
    bool doubts_links;
    bool has_doubts;
};

ALWAYS_INLINE struct climb start_climb(const struct walk *walk, const struct choice *choice,
                                       uint32_t budget) {
    const struct scale *scale = choice->scale;
    return (struct climb){walk,
                          scale,
                          scale->heaviest > 1 << LIGHT_DIGITS,
                          budget >= scale->least_dear,
                          choice->needs & NEEDS_LINKS,
                          scale->has_odd || choice->needs & NEEDS_LINKS};
}

/* One patch. */
struct climber {
    vec open;     /* can be entered */
    vec passable; /* and left */
    vec doubts;   /* reaching one of these makes the answer doubtful */
    vec due;      /* reached, if open */
    vec digits[TILE_DIGITS];
};

/* Member by member: gcc would clear the whole with a string instruction that is slow to start. */
ALWAYS_INLINE void blank_climber(struct climber *patch, vec open) {
    patch->open = open;
    patch->doubts = vec_zero();
    UNROLL
    for (int32_t digit = 0; digit < TILE_DIGITS; digit++) patch->digits[digit] = vec_zero();
}

/* A footprint needs all its tiles open, and pays for the dearest. */
ALWAYS_INLINE void add_covered_tile(struct climber *all, const struct climber *one, bool is_heavy) {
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
    all->doubts = vec_or(all->doubts, one->doubts);
}

ALWAYS_INLINE void cut_doubts(const struct climb *climb, int32_t x, int32_t y,
                              struct climber *patch) {
    const struct walk *walk = climb->walk;
    const struct links *links = &walk->costs->links;
    patch->doubts = vec_zero();
    if (!UNLIKELY(climb->has_doubts)) return;
    if (climb->scale->has_cheap) patch->doubts = cut_plane(walk, climb->scale->cheap, x, y);
    if (climb->doubts_links)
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

/* Trades the upper bits of each pair of groups in `low` for the lower ones in `high`. */
ALWAYS_INLINE void trade_bits(vec *low, vec *high, int32_t group, uint32_t lower_groups) {
    const vec differing =
        vec_and(vec_xor(vec_shr16(*low, group), *high), vec_splat16(lower_groups));
    *high = vec_xor(*high, differing);
    *low = vec_xor(*low, vec_shl16(differing, group));
}

/* Writes a patch of binary numbers as bytes, by transposing each 8 digits x 8 tiles. Unless `wide`,
 * only the first four digits count. All are overwritten. */
ALWAYS_INLINE void write_lanes(vec digits[8], bool wide, uint8_t *lanes, ptrdiff_t side) {
    const int32_t count = wide ? 8 : 4;
    UNROLL
    for (int32_t i = 0; i < count; i += 2) trade_bits(&digits[i], &digits[i + 1], 1, 0x5555);
    UNROLL
    for (int32_t i = 0; i < count; i++)
        if (!(i & 2)) trade_bits(&digits[i], &digits[i + 2], 2, 0x3333);
    UNROLL
    for (int32_t i = 0; i < 4; i++) {
        if (wide) {
            trade_bits(&digits[i], &digits[i + 4], 4, 0x0F0F);
        } else {
            digits[i + 4] = vec_and(vec_shr16(digits[i], 4), vec_splat16(0x0F0F));
            digits[i] = vec_and(digits[i], vec_splat16(0x0F0F));
        }
    }
    vec_store_columns(lanes, side, digits);
}

#endif

/* Beams across the rows of a window, one word a row. */
#ifndef TAC_SIGHT_BEAMS_H
#define TAC_SIGHT_BEAMS_H

#include "sight/view.h"

/* A window has the last row of the one before it, and this many more. */
enum { BAND = PATCH - 1 };

/* Where a beam's sides cross a row of a window, and how far they move in a row. Over one band these
 * need fewer bits than slopes do, and then their constants fit in instructions. */
struct sides_in_row {
    int32_t low, high, low_step, high_step;
};

enum {
    ROW_BITS = 24,
    ROW_ONE = 1 << ROW_BITS,
    ROW_MARGIN = (int32_t)(PLACE_MARGIN >> (SLOPE_BITS - ROW_BITS))
};

ALWAYS_INLINE struct sides_in_row sides_at(struct beam beam, int32_t depth, int32_t column) {
    const int32_t dropped = SLOPE_BITS - ROW_BITS;
    const int64_t origin = (int64_t)column * ROW_ONE;
    return (struct sides_in_row){(int32_t)((beam.low * depth >> dropped) - origin),
                                 (int32_t)((beam.high * depth >> dropped) - origin),
                                 (int32_t)(beam.low >> dropped), (int32_t)(beam.high >> dropped)};
}

/* None if `last` is just before `first`. */
static inline uint64_t bits_from_to(int32_t first, int32_t last) {
    return (UINT64_C(2) << last) - (UINT64_C(1) << first);
}

ALWAYS_INLINE uint64_t tiles_entered(struct sides_in_row sides) {
    return bits_from_to((sides.low + ROW_ONE / 2 + ROW_MARGIN) >> ROW_BITS,
                        (sides.high + ROW_ONE / 2 - ROW_MARGIN) >> ROW_BITS);
}

ALWAYS_INLINE uint64_t middles_within(struct sides_in_row sides) {
    return bits_from_to((sides.low + ROW_ONE - ROW_MARGIN) >> ROW_BITS,
                        (sides.high + ROW_MARGIN) >> ROW_BITS);
}

/* Each array has a spare row at both ends, for reading the row before. */
enum { SPARE_ROWS = VEC_ROWS, WINDOW_WORDS = PATCH + 2 * SPARE_ROWS };

struct beam_window {
    int32_t depth, column; /* of its first row and bit, from the eye */
    int32_t last_row;
    _Alignas(32) uint64_t seen[WINDOW_WORDS];
    uint64_t open[WINDOW_WORDS]; /* beams pass */
    /* With walls: the tiles that cannot be entered straight, or on the slant, but not both. */
    uint64_t straight[WINDOW_WORDS], slanted[WINDOW_WORDS];
};

/* Rows are stored by rising line, and a sector may run either way. */
static inline ptrdiff_t word_of_row(int32_t way, int32_t row) {
    return SPARE_ROWS + (way > 0 ? row : BAND - row);
}

/* A beam that is yet to cross a row. Each row leaves at most two waiting. */
struct waiting_beams {
    int32_t count;
    int32_t rows[2 * PATCH];
    struct beam beams[2 * PATCH];
};

ALWAYS_INLINE void put_off(struct waiting_beams *waiting, struct beam beam, int32_t row) {
    ASSERT(waiting->count < 2 * PATCH);
    waiting->rows[waiting->count] = row;
    waiting->beams[waiting->count++] = beam;
}

/* The slopes that enter a tile by one move. The slanted ones are those nearer the sector's middle.
 */
static inline struct beam slopes_of_move(int32_t column, int32_t depth, bool slanted) {
    const int32_t across = abs32(column);
    const int64_t between = border_slope(across, depth - 1);
    const struct beam slopes = slanted ? (struct beam){border_slope(across, depth), between}
                                       : (struct beam){between, border_slope(across + 1, depth)};
    return column < 0 ? (struct beam){-slopes.high, -slopes.low} : slopes;
}

/* Narrows a beam to its part before the first wall that it crosses in a row, and puts off the part
 * after. Returns whether any of the first is left. */
static inline bool pass_walls(const struct beam_window *window, int32_t row, uint64_t walled,
                              uint64_t slanted, struct beam *beam, struct waiting_beams *waiting) {
    for (; walled; walled &= walled - 1) {
        const int32_t bit = lowest_bit(walled);
        const struct beam shadow =
            slopes_of_move(window->column + bit, window->depth + row, slanted >> bit & 1);
        if (shadow.high <= beam->low + SLOPE_MARGIN) continue;
        if (shadow.low >= beam->high - SLOPE_MARGIN) break;
        if (shadow.low <= beam->low + SLOPE_MARGIN) {
            beam->low = shadow.high;
            if (beam->low >= beam->high - SLOPE_MARGIN) return false;
            continue;
        }
        if (shadow.high < beam->high - SLOPE_MARGIN)
            put_off(waiting, (struct beam){shadow.high, beam->high}, row);
        beam->high = shadow.low;
        break;
    }
    return true;
}

/* Marks what a beam sees from a row on. Returns whether its first part comes through the last row.
 */
ALWAYS_INLINE bool follow_beam(struct beam_window *window, int32_t way, bool has_walls, int32_t row,
                               struct beam *beam, struct waiting_beams *waiting) {
    const int32_t column = window->column, first_depth = window->depth,
                  last_depth = first_depth + window->last_row;
    int32_t depth = first_depth + row;
    struct sides_in_row sides = sides_at(*beam, depth, column);
    for (ptrdiff_t word = word_of_row(way, row); depth <= last_depth;
         depth++, word += way, sides.low += sides.low_step, sides.high += sides.high_step) {
        uint64_t entered = tiles_entered(sides);
        const uint64_t walled =
            has_walls ? entered & (window->straight[word] | window->slanted[word]) : 0;
        if (walled) {
            if (!pass_walls(window, depth - first_depth, walled, window->slanted[word], beam,
                            waiting))
                return false;
            sides = sides_at(*beam, depth, column);
            entered = tiles_entered(sides);
        }
        window->seen[word] |= middles_within(sides);
        const uint64_t open = entered & window->open[word];
        if (open == entered) continue;
        if (!open) return false;
        /* Adding its lowest bit carries through the first run of open tiles. */
        const uint64_t carried = open + (open & (0 - open)), later = open & carried;
        if (later)
            put_off(waiting,
                    (struct beam){border_slope(column + lowest_bit(later), depth), beam->high},
                    depth - first_depth);
        beam->low = max64(beam->low, border_slope(column + lowest_bit(open), depth));
        beam->high = min64(beam->high, border_slope(column + lowest_bit(carried), depth));
        sides = sides_at(*beam, depth, column);
    }
    return true;
}

/* The runs of lit rays in a sector's two wedges. Their ends, in order, are its beams. */
union lit_rays {
    int64_t ends[2 * WEDGE_RAYS + 2];
    struct beam beams[WEDGE_RAYS + 1];
};

/* Writes the ends of a wedge's runs outward, bar one on the sector's middle. Returns the count. */
ALWAYS_INLINE ptrdiff_t list_run_ends(const int64_t *slopes, const uint64_t *dark, ptrdiff_t side,
                                      ptrdiff_t first, union lit_rays *lit) {
    const uint64_t low = ~dark[0], high = ~dark[1] & low_bits(WEDGE_RAYS - 64);
    ptrdiff_t count = 0;
    for (uint64_t bits = (low ^ low << 1) & ~UINT64_C(1); bits; bits &= bits - 1)
        lit->ends[first + side * count++] = side * slopes[lowest_bit(bits)];
    for (uint64_t bits = high ^ (high << 1 | low >> 63); bits; bits &= bits - 1)
        lit->ends[first + side * count++] = side * slopes[64 + lowest_bit(bits)];
    return count;
}

/* Returns the first beam. The two middle rays cross the same tiles, so both are lit or neither. */
ALWAYS_INLINE struct beam *join_rays(const struct shadow_table *table, const struct dark_rays *dark,
                                     enum axis axis, int32_t way, union lit_rays *lit,
                                     size_t *count) {
    const int32_t backward = axis == AXIS_Y ? TO_NORTH : TO_WEST, after = way < 0 ? backward : 0,
                  before = after | (backward ^ (TO_NORTH | TO_WEST));
    const ptrdiff_t middle = WEDGE_RAYS + (ptrdiff_t)(~dark->of[after][axis][0] & 1),
                    below =
                        list_run_ends(table->slopes, dark->of[before][axis], -1, middle - 1, lit),
                    above = list_run_ends(table->slopes, dark->of[after][axis], 1, middle, lit);
    *count = (size_t)(below + above) / 2;
    return lit->beams + (middle - below) / 2;
}

#endif

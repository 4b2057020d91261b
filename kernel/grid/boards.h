/* Moving tiles across a board. Its size must be known when compiling, so that it stays in
 * registers. */
#ifndef TAC_GRID_BOARDS_H
#define TAC_GRID_BOARDS_H

#include "grid/patch.h"

/* Declares `i`, and the `column` and `row` of that patch. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_PATCH(i, size)                                      \
    UNROLL_TWICE                                                 \
    for (int column = 0; column < (size); column++) UNROLL_TWICE \
    for (int row = 0, i = column * (size); row < (size); row++, i++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Patch i of a board whose tiles have all moved one way. Its patches are `step` vectors apart. */
ALWAYS_INLINE vec moved_east(const vec *tiles, ptrdiff_t step, int size, int i) {
    const vec own = vec_add16(tiles[i * step], tiles[i * step]);
    return i < size ? own : vec_or(own, vec_shr16(tiles[(i - size) * step], PATCH - 1));
}

ALWAYS_INLINE vec moved_west(const vec *tiles, ptrdiff_t step, int size, int i) {
    const vec own = vec_shr16(tiles[i * step], 1);
    return i + size >= size * size ? own
                                   : vec_or(own, vec_shl16(tiles[(i + size) * step], PATCH - 1));
}

ALWAYS_INLINE vec moved_north(const vec *tiles, int size, int i) {
    return vec_up16(tiles[i], (i + 1) % size ? tiles[i + 1] : vec_zero());
}

ALWAYS_INLINE vec moved_south(const vec *tiles, int size, int i) {
    return vec_down16(tiles[i], i % size ? tiles[i - 1] : vec_zero());
}

/* The neighbours of the tiles. Null slants, known when compiling, mean four-way steps. */
ALWAYS_INLINE void board_neighbours(const vec *tiles, int size, const struct slants *slants,
                                    vec *around) {
    vec rising[BOARD_PATCHES], falling[BOARD_PATCHES];
    EACH_PATCH(i, size) {
        const vec east = moved_east(tiles, 1, size, i), west = moved_west(tiles, 1, size, i);
        const struct spreading parts =
            spread_sideways(tiles[i], east, west, slants, slants ? SPREAD_ALL : SPREAD_STRAIGHT);
        around[i] = vec_or(east, west);
        rising[i] = parts.rising;
        falling[i] = parts.falling;
    }
    EACH_PATCH(i, size)
        around[i] =
            vec_or(around[i], vec_or(moved_north(rising, size, i), moved_south(falling, size, i)));
}

/* Where some steps lead. Each patch has a vector for each heading: the tiles that step that way. */
ALWAYS_INLINE void board_arrivals(const vec *steps, int size, bool slanted, vec *arrivals) {
    vec rising[BOARD_PATCHES], falling[BOARD_PATCHES];
    EACH_PATCH(i, size) {
        arrivals[i] = vec_or(moved_east(steps + HEADING_E, HEADINGS, size, i),
                             moved_west(steps + HEADING_W, HEADINGS, size, i));
        rising[i] = steps[i * HEADINGS + HEADING_N];
        falling[i] = steps[i * HEADINGS + HEADING_S];
        if (!slanted) continue;
        rising[i] = vec_or(rising[i], vec_or(moved_east(steps + HEADING_NE, HEADINGS, size, i),
                                             moved_west(steps + HEADING_NW, HEADINGS, size, i)));
        falling[i] = vec_or(falling[i], vec_or(moved_east(steps + HEADING_SE, HEADINGS, size, i),
                                               moved_west(steps + HEADING_SW, HEADINGS, size, i)));
    }
    EACH_PATCH(i, size)
        arrivals[i] = vec_or(arrivals[i],
                             vec_or(moved_north(rising, size, i), moved_south(falling, size, i)));
}

/* Turns a board of one patch into one of 2 x 2 about the same tile. */
ALWAYS_INLINE void widen_patch(vec tiles, vec *wider) {
    const vec upper = vec_inner_halves(vec_zero(), tiles),
              lower = vec_inner_halves(tiles, vec_zero());
    wider[0] = vec_shl16(upper, PATCH / 2);
    wider[1] = vec_shl16(lower, PATCH / 2);
    wider[2] = vec_shr16(upper, PATCH / 2);
    wider[3] = vec_shr16(lower, PATCH / 2);
}

ALWAYS_INLINE bool touches_border(const vec *tiles, int size) {
    static const uint16_t top[PATCH] = {[0] = 0xFFFF}, bottom[PATCH] = {[PATCH - 1] = 0xFFFF};
    vec touching = vec_zero();
    EACH_PATCH(i, size) {
        vec border =
            vec_splat16((column == 0 ? 1U : 0) | (column == size - 1 ? 1U << (PATCH - 1) : 0));
        if (row == 0) border = vec_or(border, vec_load(top));
        if (row == size - 1) border = vec_or(border, vec_load(bottom));
        touching = vec_or(touching, vec_and(tiles[i], border));
    }
    return vec_any(touching);
}

/* The middle tile, in patch i of a board. */
ALWAYS_INLINE vec board_middle(int size, int i) {
    static const uint16_t of_one[PATCH] = {[PATCH / 2 - 1] = 1 << (PATCH / 2 - 1)};
    static const uint16_t of_more[PATCH] = {[PATCH - 1] = 1 << (PATCH - 1)};
    if (size == 1) return vec_load(of_one);
    return i == (size / 2 - 1) * (size + 1) ? vec_load(of_more) : vec_zero();
}

/* Adds a board about a tile of the grid, to a set's bits. */
ALWAYS_INLINE void board_merge(struct bitmap bits, tac_pos corner, int size, const vec *tiles) {
    uint16_t *rows = bitmap_row(bits, corner.x, corner.y);
    EACH_PATCH(i, size) {
        const vec own = vec_shl16(tiles[i], corner.x & 15);
        vec_merge(rows + column * bits.pitch + row * PATCH,
                  column ? vec_or(own, patch_spill(tiles[i - size], corner.x)) : own);
        if (column == size - 1)
            vec_merge(rows + size * bits.pitch + row * PATCH, patch_spill(tiles[i], corner.x));
    }
}

#endif

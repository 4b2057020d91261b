/* Patches: 16 x 16 tiles in one vector. Cutting, placing, and each topology's dilation. */
#ifndef TAC_GRID_PATCH_H
#define TAC_GRID_PATCH_H

#include "grid/set.h"
#include "simd/lanes.h"

/* The patch whose top-left tile is (x, y). Here and below it must touch the grid. */
ALWAYS_INLINE vec patch_cut(struct bitmap bits, int32_t x, int32_t y) {
    const uint16_t *rows = bitmap_row(bits, x, y);
    const vec right = vec_load(rows + bits.pitch);
    return vec_or(vec_shr16(vec_load(rows), x & 15), vec_shl16(vec_add16(right, right), ~x & 15));
}

ALWAYS_INLINE vec patch_spill(vec patch, int32_t x) {
    return vec_shr16(vec_shr16(patch, 1), ~x & 15);
}

ALWAYS_INLINE void patch_merge(struct bitmap bits, int32_t x, int32_t y, vec patch) {
    uint16_t *rows = bitmap_row(bits, x, y);
    vec_merge(rows, vec_shl16(patch, x & 15));
    vec_merge(rows + bits.pitch, patch_spill(patch, x));
}

/* For bits that have just been wiped: storing without loading avoids a stall. */
ALWAYS_INLINE void patch_store(struct bitmap bits, int32_t x, int32_t y, vec patch) {
    uint16_t *rows = bitmap_row(bits, x, y);
    vec_store(rows, vec_shl16(patch, x & 15));
    vec_store(rows + bits.pitch, patch_spill(patch, x));
}

/* Makes a patch the whole of a set. */
ALWAYS_INLINE void patch_replace(tac_set *set, int32_t x, int32_t y, vec patch, struct box box) {
    const struct bitmap bits = set->bits;
    bitmap_wipe(bits, set->box);
    set->box = box;
    patch_store(bits, x, y, patch);
}

/* The patch at any position of the endless map, from a bitmap whose margins are zero. */
vec TIERED(cut_across)(const tac_grid *grid, struct bitmap bits, int32_t x, int32_t y);

/* The same from a set. If the grid is flat, the patch must touch or adjoin it. */
ALWAYS_INLINE vec patch_cut_near(const tac_set *set, int32_t x, int32_t y) {
    return UNLIKELY(set->grid.wraps) ? TIERED(cut_across)(&set->grid, set->bits, x, y)
                                     : patch_cut(set->bits, x, y);
}

ALWAYS_INLINE vec patch_cut_anywhere(const tac_set *set, int32_t x, int32_t y) {
    return set->grid.wraps || patch_touches(&set->grid, x, y) ? patch_cut_near(set, x, y)
                                                              : vec_zero();
}

ALWAYS_INLINE vec row_numbers(void) {
    static const uint16_t numbers[PATCH] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vec_load(numbers);
}

/* Of the rows from y on, those outside [0, height). Those above wrap round to large numbers. */
ALWAYS_INLINE vec rows_outside(int32_t y, int32_t height) {
    const vec rows = vec_add16(row_numbers(), vec_splat16((uint32_t)y));
    return vec_equal16(vec_subs16(vec_splat16((uint32_t)height), rows), vec_zero());
}

ALWAYS_INLINE vec rows_off_grid(const tac_grid *grid, int32_t y) {
    return rows_outside(y, grid->height);
}

/* The tiles of a box, within the patch at (x, y). */
ALWAYS_INLINE vec patch_of_box(struct box box, int32_t x, int32_t y) {
    return vec_without(vec_splat16(columns_between(x, box.x0, box.x1)),
                       rows_outside(y - box.y0, box_height(box)));
}

/* The same for one tile, which may lie outside the patch. */
ALWAYS_INLINE vec patch_of_tile(tac_pos tile, int32_t x, int32_t y) {
    const uint32_t column = (uint32_t)(tile.x - x);
    return vec_and(vec_equal16(row_numbers(), vec_splat16((uint16_t)(tile.y - y))),
                   vec_splat16((uint32_t)(column < PATCH) << column % PATCH));
}

/* Drops the tiles that are off the grid. */
ALWAYS_INLINE vec patch_clip(vec patch, const tac_grid *grid, int32_t x, int32_t y) {
    const uint32_t columns = 0xFFFFU << max32(-x, 0) & ((1U << min32(grid->width - x, PATCH)) - 1);
    return vec_and(patch, vec_without(vec_splat16(columns), rows_off_grid(grid, y)));
}

/* The tiles of the grid from which a step can cross a seam, and some that are off it. */
ALWAYS_INLINE vec patch_of_seams(const tac_grid *grid, int32_t x, int32_t y) {
    return vec_not(patch_of_box(box_off_seams(grid), x, y));
}

/* A bit for each column of a patch that has a tile. */
ALWAYS_INLINE uint32_t columns_in_use(vec tiles) {
    uint64_t words[VEC_ROWS];
    vec_store(words, tiles);
    uint64_t columns = words[0] | words[1] | words[2] | words[3];
    columns |= columns >> 2 * PATCH;
    return (uint16_t)(columns | columns >> PATCH);
}

/* Around the tiles of a patch that has some. */
ALWAYS_INLINE struct box bounds_of_patch(tac_pos corner, vec tiles) {
    return box_of_bits(corner, columns_in_use(tiles), lanes_in_use(true, tiles));
}

/* Swaps the bits of a mask with those that lie `apart` places higher in the same 64. */
ALWAYS_INLINE vec swap_bits(vec bits, uint64_t mask, int32_t apart) {
    const vec differing = vec_and(vec_xor(bits, vec_shr64(bits, apart)), vec_splat64(mask));
    return vec_xor(bits, vec_xor(differing, vec_shl64(differing, apart)));
}

/* Rows become columns. Squares of 1, 2, 4 and 8 tiles trade places across the diagonal. */
ALWAYS_INLINE vec patch_transposed(vec patch) {
    static const uint64_t fours[VEC_ROWS] = {0x0F0F0F0F0F0F0F0F, 0, 0x0F0F0F0F0F0F0F0F, 0},
                          eights[VEC_ROWS] = {0x00FF00FF00FF00FF, 0x00FF00FF00FF00FF, 0, 0};
    patch = swap_bits(patch, 0x0000AAAA0000AAAA, PATCH - 1);
    patch = swap_bits(patch, 0x00000000CCCCCCCC, 2 * PATCH - 2);
    vec differing = vec_and(vec_xor(vec_shr64(patch, 4), vec_up64(patch, patch)), vec_load(fours));
    patch = vec_xor(patch, vec_xor(vec_shl64(differing, 4), vec_down64(differing, differing)));
    differing =
        vec_and(vec_xor(vec_shr64(patch, 8), vec_inner_halves(patch, patch)), vec_load(eights));
    return vec_xor(patch, vec_xor(vec_shl64(differing, 8), vec_inner_halves(differing, differing)));
}

/* The shifted hexes among the tiles from (x, y) on, in lanes of 16 or 64 bits; none on squares. */
ALWAYS_INLINE vec shifted_tiles(tac_topology topology, int32_t x, int32_t y, int32_t lane_bits) {
    static const uint64_t alternate_rows[VEC_ROWS + 1] = {0, UINT64_MAX, 0, UINT64_MAX, 0};
    if (!is_hex(topology)) return vec_zero();
    const int32_t first = is_shifted(topology, (tac_pos){x, y});
    if (!shifts_rows(topology)) return vec_splat16(0xAAAAU >> first);
    return lane_bits == WINDOW ? vec_load(alternate_rows + first)
                               : vec_splat64(UINT64_C(0xFFFF0000FFFF0000) >> 16 * first);
}

/* The tiles of one form of a stencil. */
ALWAYS_INLINE vec tiles_of_form(vec tiles, vec shifted, int32_t form) {
    return form ? vec_and(tiles, shifted) : vec_without(tiles, shifted);
}

/* All that a topology adds to four-way steps: for a tile that has just moved one column, whether
 * it may go on one row up or down within the same step. */
struct slants {
    vec north_east, north_west, south_east, south_west;
};

ALWAYS_INLINE struct slants slants_of(tac_topology topology, int32_t x, int32_t y,
                                      int32_t lane_bits) {
    const vec all = vec_splat16(topology == TAC_SQUARE4 ? 0 : 0xFFFF);
    if (!is_hex(topology)) return (struct slants){all, all, all, all};
    const vec shifted = shifted_tiles(topology, x, y, lane_bits), plain = vec_not(shifted);
    return shifts_rows(topology) ? (struct slants){shifted, plain, shifted, plain}
                                 : (struct slants){shifted, shifted, plain, plain};
}

ALWAYS_INLINE vec slanting(vec east, vec east_allowed, vec west, vec west_allowed) {
    return vec_or(vec_and(east, east_allowed), vec_and(west, west_allowed));
}

enum spread { SPREAD_STRAIGHT = 1, SPREAD_SLANTED = 2, SPREAD_ALL = 3 };

/* The first half of every dilation: what stays in its row, and what goes on up and down. */
struct spreading {
    vec level, rising, falling;
};

ALWAYS_INLINE struct spreading spread_sideways(vec tiles, vec east, vec west,
                                               const struct slants *slants, enum spread spread) {
    struct spreading parts = {vec_zero(), vec_zero(), vec_zero()};
    if (spread & SPREAD_STRAIGHT)
        parts = (struct spreading){vec_or(vec_or(east, west), tiles), tiles, tiles};
    if (spread & SPREAD_SLANTED) {
        parts.rising =
            vec_or(parts.rising, slanting(east, slants->north_east, west, slants->north_west));
        parts.falling =
            vec_or(parts.falling, slanting(east, slants->south_east, west, slants->south_west));
    }
    return parts;
}

ALWAYS_INLINE int32_t count_tiles(vec tiles) {
    uint64_t words[4];
    vec_store(words, tiles);
    return count_bits(words[0]) + count_bits(words[1]) + count_bits(words[2]) +
           count_bits(words[3]);
}

#endif

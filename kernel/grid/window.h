/* Windows: up to 64 columns as one word a row, for what does not fit a patch. */
#ifndef TAC_GRID_WINDOW_H
#define TAC_GRID_WINDOW_H

#include "grid/patch.h"

/* A vector that straddles two cache lines costs twice, and stalls the load that follows it. */
#define WINDOW_ALIGNED _Alignas(32)

ALWAYS_INLINE int32_t whole_vectors(int32_t rows) { return (rows + VEC_ROWS - 1) & -VEC_ROWS; }

/* Reads a box on the grid, out to whole patches. */
ALWAYS_INLINE void window_cut(uint64_t *rows, struct bitmap bits, struct box box) {
    for (int32_t y = box.y0; y < box.y1; y += PATCH, rows += PATCH) {
        vec patches[4];
        UNROLL
        for (int32_t i = 0; i < 4; i++)
            patches[i] =
                box.x0 + i * PATCH < box.x1 ? patch_cut(bits, box.x0 + i * PATCH, y) : vec_zero();
        patches_to_rows(rows, patches);
    }
}

/* Adds rows to a set's bits. They must be zero out to whole patches, but may overhang the grid.
 * The window is moved sideways onto the grid first, which drops what lay to its left. */
ALWAYS_INLINE void window_merge(const tac_set *set, const uint64_t *rows, struct box box) {
    const tac_grid *grid = &set->grid;
    const int32_t left = max32(box.x0, 0), columns = min32(box.x1, grid->width) - left,
                  bottom = min32(box.y1, grid->height);
    const vec on_grid = vec_splat64(low_bits(columns));
    const ptrdiff_t pitch = set->bits.pitch;
    uint16_t *strip = bitmap_row(set->bits, left, 0);
    for (int32_t y = box.y0; y < bottom; y += PATCH, rows += PATCH) {
        if (y <= -PATCH) continue;
        WINDOW_ALIGNED uint64_t moved[PATCH];
        UNROLL
        for (ptrdiff_t i = 0; i < PATCH; i += VEC_ROWS)
            vec_store(moved + i, vec_and(vec_shr64(vec_load(rows + i), left - box.x0), on_grid));
        vec patches[4], spill = vec_zero();
        patches_from_rows(patches, moved);
        const vec outside = rows_off_grid(grid, y);
        uint16_t *to = strip + y;
        UNROLL
        for (int32_t i = 0; i < 4; i++, to += pitch) {
            if (i * PATCH >= columns) break;
            const vec patch = vec_without(patches[i], outside);
            vec_merge(to, vec_or(vec_shl16(patch, left & 15), spill));
            spill = patch_spill(patch, left);
        }
        vec_merge(to, spill);
    }
}

ALWAYS_INLINE struct spreading start_spreading(vec tiles, const struct slants *slants,
                                               enum spread spread) {
    return spread_sideways(tiles, vec_shl64(tiles, 1), vec_shr64(tiles, 1), slants, spread);
}

/* Dilates whole vectors of rows, in place if need be. `slants_step` is 1 if every vector has slants
 * of its own, else 0. */
ALWAYS_INLINE void window_dilate(uint64_t *to, const uint64_t *from, ptrdiff_t rows,
                                 const struct slants *slants, ptrdiff_t slants_step,
                                 enum spread spread) {
    struct spreading here = start_spreading(vec_load(from), slants, spread);
    vec above = vec_zero();
    for (ptrdiff_t row = VEC_ROWS; row < rows; row += VEC_ROWS, to += VEC_ROWS) {
        slants += slants_step;
        const struct spreading below = start_spreading(vec_load(from + row), slants, spread);
        vec_store(to, vec_or(here.level, vec_or(vec_up64(here.rising, below.rising),
                                                vec_down64(here.falling, above))));
        above = here.falling;
        here = below;
    }
    vec_store(to, vec_or(here.level, vec_or(vec_up64(here.rising, vec_zero()),
                                            vec_down64(here.falling, above))));
}

#endif

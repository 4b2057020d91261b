/* Crossing a cell by its table. */
#ifndef TAC_OVERLAY_TABLES_H
#define TAC_OVERLAY_TABLES_H

#include "overlay/atlas.h"
#include "simd/lanes32.h"

/* The tiles of a line that cost no less than the step from a tile beside them does. Their rows can
 * add nothing to that tile's. */
ALWAYS_INLINE uint32_t redundant_tiles(const struct atlas_line *line, const int32_t *costs) {
    const row32 own = row_load(costs);
    const row32 before = row_add(row_load(costs - 1), row_load(line->from_before));
    const row32 after = row_add(row_load(costs + 1), row_load(line->from_after));
    return (row_mask(row_equal(row_max(before, own), own)) & ~1U) |
           (row_mask(row_equal(row_max(after, own), own)) & ~(1U << CELL_PITCH));
}

/* Lowers the costs of a whole rim by the walks from some tiles of one side. */
ALWAYS_INLINE void cross_cell(const struct atlas_cell *cell, int32_t side, uint32_t tiles,
                              const int32_t *costs, row32 rim[CELL_SIDES]) {
    for (; tiles; tiles &= tiles - 1) {
        const struct table_row *row = row_from(cell, side, lowest_bit(tiles));
        const row32 spent = row_splat(costs[lowest_bit(tiles)]);
        UNROLL_IF_WIDE
        for (int32_t to = 0; to < CELL_SIDES; to++)
            rim[to] = row_min(rim[to], row_add(spent, row_load(row->costs[to])));
    }
}

/* Of rows that were lowered, the lanes that fell. */
ALWAYS_INLINE uint32_t fallen_lanes(row32 before, row32 after) {
    return row_mask(row_equal(before, after)) ^ 0xFFFF;
}

#endif

/* Cuts one cell into the parts that its steps join. */
#include "field/gates.h"
#include "overlay/regions.h"

/* Lets every step between open tiles be taken back. */
static void open_both_ways(uint16_t (*gates)[PATCH], vec open) {
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos by = heading_offset(heading);
        vec ends = vec_and(vec_load(gates[heading]), open);
        if (by.x) ends = by.x < 0 ? vec_shr16(ends, 1) : vec_shl16(ends, 1);
        if (by.y) ends = by.y < 0 ? vec_up16(ends, vec_zero()) : vec_down16(ends, vec_zero());
        vec_merge(gates[opposite_heading(heading)], ends);
    }
}

uint32_t TIERED(label_cell)(uint16_t (*gates)[PATCH], const uint16_t *open, uint16_t *labels) {
    uint16_t left[PATCH], rows[PATCH];
    vec steps[HEADINGS];
    uint32_t count = 0;
    open_both_ways(gates, vec_load(open));
    memcpy(left, open, sizeof left);
    memset(labels, 0, CELL_TILES * sizeof *labels);
    for (int32_t top = 0; top < PATCH; top++) {
        while (left[top]) {
            const vec room = vec_load(left),
                      first = patch_of_tile((tac_pos){lowest_bit(left[top]), top}, 0, 0);
            const vec part = flood_through(gates, true, first, room, steps),
                      label = vec_splat16(++count);
            vec_store(left, vec_without(room, part));
            vec_store(rows, part);
            for (ptrdiff_t y = top; y < PATCH && rows[y]; y++)
                vec_merge(labels + y * PATCH, vec_and(vec_from_mask16(rows[y]), label));
        }
    }
    return count;
}

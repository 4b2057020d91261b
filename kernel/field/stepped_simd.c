/* Sweeps a block whose every step has a cost of its own. The rows take all the slants. */
#include "field/lines.h"

/* The headings out of each side: the one across it, and those toward its first and last lane. */
ALWAYS_INLINE int32_t heading_out(int side, int32_t along) {
    const int16_t across = side & 1 ? 1 : -1;
    return heading_of(side < SIDE_WEST ? (struct step){.dx = (int16_t)along, .dy = across}
                                       : (struct step){.dx = across, .dy = (int16_t)along});
}

/* What a line offers the next one toward a side. A column has slants only out of the block. */
ALWAYS_INLINE vec offers_of_line(const struct block_steps *steps, bool slanted, int side,
                                 ptrdiff_t index, vec values) {
    const vec straight = vec_adds16(values, vec_load(steps->lines[heading_out(side, 0)][index]));
    if (!slanted) return straight;
    const int32_t back = heading_out(side, -1), on = heading_out(side, 1);
    const bool is_row = side < SIDE_WEST;
    const vec backward =
        vec_adds16(values, vec_load(is_row ? steps->lines[back][index] : steps->rims[back]));
    const vec onward =
        vec_adds16(values, vec_load(is_row ? steps->lines[on][index] : steps->rims[on]));
    return vec_min16(vec_min16(straight, vec_up16(backward, vec_ones())),
                     vec_down16(onward, vec_ones()));
}

/* Toward `side` and the opposite one at once, as two chains keep the CPU twice as busy. Returns
 * whether a value fell. */
ALWAYS_INLINE bool sweep_steps(const struct block_steps *steps, bool slanted, int side,
                               uint16_t *lines) {
    vec last[2] = {vec_load(lines + (ptrdiff_t)(PATCH - 1) * PATCH), vec_load(lines)};
    vec halfway[PATCH], changes = vec_zero();
    halfway[0] = last[1];
    halfway[PATCH - 1] = last[0];
    UNROLL_IF_WIDE
    for (ptrdiff_t step = 1; step < PATCH; step++) {
        UNROLL
        for (int onward = 0; onward < 2; onward++) {
            const ptrdiff_t index = onward ? step : PATCH - 1 - step;
            const vec before = vec_load(lines + index * PATCH);
            const bool is_first = step < PATCH / 2;
            last[onward] = vec_min16(is_first ? before : halfway[index],
                                     offers_of_line(steps, slanted, side + onward,
                                                    onward ? index - 1 : index + 1, last[onward]));
            if (is_first) {
                halfway[index] = last[onward];
            } else {
                changes = vec_or(changes, vec_xor(last[onward], before));
                vec_store(lines + index * PATCH, last[onward]);
            }
        }
    }
    return vec_any(changes);
}

/* Neighbours lower a block's outer columns where it keeps them apart. */
ALWAYS_INLINE bool merge_column(uint16_t *column, const uint16_t *lowered) {
    const vec before = vec_load(column), after = vec_min16(before, vec_load(lowered));
    vec_store(column, after);
    return vec_any(vec_xor(before, after));
}

/* A sweep without slants settles its own steps. One with them has only if it changed nothing. */
ALWAYS_INLINE void settle_steps(const struct block_steps *steps, bool slanted,
                                struct block_visit *visit) {
    vec transposed[PATCH];
    struct field_block *block = visit->block;
    uint16_t *rows = (uint16_t *)block->row, *columns = (uint16_t *)transposed;
    uint16_t *const outer[SIDES] = {rows, block->row[PATCH - 1], columns,
                                    (uint16_t *)(transposed + PATCH - 1)};
    bool rows_settled =
        !visit->columns_first && (!sweep_steps(steps, slanted, SIDE_NORTH, rows) || !slanted);
    for (;; rows_settled = !slanted) {
        transpose_lines(columns, rows);
        bool fell = merge_column(outer[SIDE_WEST], block->west);
        fell |= merge_column(outer[SIDE_EAST], block->east);
        fell |= sweep_steps(steps, false, SIDE_WEST, columns);
        if (fell) transpose_lines(rows, columns);
        else if (rows_settled) break;
        if (!sweep_steps(steps, slanted, SIDE_NORTH, rows)) break;
    }
    vec_store(block->west, transposed[0]);
    vec_store(block->east, transposed[PATCH - 1]);
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        const vec before = vec_load(visit->facing[side]);
        const vec after =
            vec_min16(before, offers_of_line(steps, slanted, side, side & 1 ? PATCH - 1 : 0,
                                             vec_load(outer[side])));
        vec_store(visit->lowered[side], after);
        visit->wake[side] = least_fallen(after, before);
    }
    visit->peak = greatest_value(rows);
}

void TIERED(relax_stepped_block)(const struct block_steps *steps, bool slanted,
                                 struct block_visit *visit) {
    if (slanted) settle_steps(steps, true, visit);
    else settle_steps(steps, false, visit);
}

/* Fills in a block's steps from the map's planes, with the factors, the footprint and `blocked`. */
#include "field/block.h"
#include "grid/patch.h"
#include "move/step_rows.h"
#include "simd/cells.h"

static vec blocked_anchors(const struct mover *mover, tac_pos at) {
    vec blocked = vec_zero();
    for (int32_t across = 0; across < mover->size.width; across++)
        for (int32_t down = 0; down < mover->size.height; down++)
            blocked = vec_or(blocked, patch_cut(mover->blocked->bits, at.x + across, at.y + down));
    return blocked;
}

/* A bit for each tile of a block from which the search may go in a heading, prices aside. */
static vec allowed_steps(const struct mover *mover, tac_pos corner, int32_t heading) {
    const tac_costs *costs = mover->costs;
    const struct bit_planes *bits = &costs->bits;
    const tac_pos to = after_heading(corner, heading), walker = mover->toward ? to : corner;
    vec allowed = bits->open ? patch_cut((struct bitmap){bits->open, bits->pitch}, to.x, to.y)
                             : patch_of_box(grid_box(&costs->grid), to.x, to.y);
    if (is_hex(costs->grid.topology)) {
        const vec shifted = shifted_tiles(costs->grid.topology, corner.x, corner.y, PATCH);
        allowed = vec_and(allowed, tiles_with_heading(&costs->steps, shifted, heading));
    }
    uint16_t *gates = bits->gates[mover->toward ? opposite_heading(heading) : heading];
    if (gates)
        allowed =
            vec_and(allowed, patch_cut((struct bitmap){gates, bits->pitch}, walker.x, walker.y));
    return mover->blocked ? vec_without(allowed, blocked_anchors(mover, to)) : allowed;
}

/* The prices of the steps out of one row of anchors, each in the line of the tile that the search
 * leaves by it. `from` is counted from the block's corner. */
static void price_anchors(const struct mover *mover, tac_pos corner, tac_pos from,
                          uint8_t (*prices)[PATCH][PATCH]) {
    const tac_costs *costs = mover->costs;
    const tac_pos first = {corner.x + from.x, corner.y + from.y};
    if (first.y < 0 || first.y + mover->size.height > costs->grid.height) return;
    const ptrdiff_t index = ground_index(&costs->ground, first);
    struct row_of_steps row;
    cover_steps(true, costs, mover->size, index, &row);
    if (mover->toward)
        row.shut = vec_or(row.shut, look_under(true, costs, mover->size, index).misfits);
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos left = mover->toward ? after_heading(from, heading) : from;
        if (left.x || left.y < 0 || left.y >= PATCH) continue;
        vec_store_narrowed(prices[mover->toward ? opposite_heading(heading) : heading][left.y],
                           vec_select(has_bit(true, row.shut, heading), vec_splat16(TAC_BLOCKED),
                                      row.prices[heading]));
    }
}

static void price_footprint(const struct mover *mover, tac_pos corner,
                            uint8_t (*prices)[PATCH][PATCH]) {
    const int32_t margin = mover->toward;
    memset(prices, TAC_BLOCKED, HEADINGS * sizeof *prices);
    for (int32_t y = -margin; y < PATCH + margin; y++)
        for (int32_t x = -margin; x <= margin; x++)
            price_anchors(mover, corner, (tac_pos){x, y}, prices);
}

/* If `plain`, the factor is 1 and no price forbids a step that is allowed. */
ALWAYS_INLINE void fill_lines(bool plain, uint16_t *lines, const uint8_t *prices, ptrdiff_t stride,
                              int32_t factor, const uint16_t *barred) {
    UNROLL_IF_VECTORS
    for (ptrdiff_t y = 0; y < PATCH; y++, prices += stride) {
        vec cost = vec_load_widened(prices);
        if (!plain)
            cost = vec_or(vec_scale16(cost, factor), vec_equal16(cost, vec_splat16(TAC_BLOCKED)));
        vec_store(lines + y * PATCH, vec_or(cost, vec_from_mask16(barred[y])));
    }
}

void TIERED(fill_block_steps)(const struct mover *mover, tac_pos corner, bool for_sweeps,
                              struct block_steps *steps) {
    const tac_costs *costs = mover->costs;
    const bool big = is_big(mover->size);
    uint8_t footprint_prices[HEADINGS][PATCH][PATCH];
    if (big) price_footprint(mover, corner, footprint_prices);
    for (uint32_t left = costs->steps.headings[0] | costs->steps.headings[1]; left;
         left &= left - 1) {
        const int32_t heading = lowest_bit(left);
        const tac_pos by = heading_offset(heading);
        const uint8_t *prices =
            big             ? (const uint8_t *)footprint_prices[heading]
            : mover->toward ? costs->steps.prices[opposite_heading(heading)] +
                                  ground_index(&costs->ground, after_heading(corner, heading))
                            : costs->steps.prices[heading] + ground_index(&costs->ground, corner);
        uint16_t rows[PATCH * PATCH], *lines = (uint16_t *)steps->lines[heading];
        const bool by_columns = for_sweeps && !by.y;
        uint16_t barred[PATCH];
        vec_store(barred, vec_not(allowed_steps(mover, corner, heading)));
        KEEP_IN_MEMORY(barred);
        const int32_t factor = costs->steps.factors[heading];
        const ptrdiff_t stride = big ? PATCH : costs->ground.stride;
        if (factor == 1 && !big && !costs->steps.own)
            fill_lines(true, by_columns ? rows : lines, prices, stride, 1, barred);
        else fill_lines(false, by_columns ? rows : lines, prices, stride, factor, barred);
        if (by_columns) transpose_lines(lines, rows);
        if (!for_sweeps || !is_slanted(heading)) continue;
        for (ptrdiff_t y = 0; y < PATCH; y++)
            steps->rims[heading][y] = lines[y * PATCH + (by.x > 0 ? PATCH - 1 : 0)];
    }
}

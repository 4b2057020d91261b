/* Fills in a block's steps from the map's planes, with the factors, the footprint and `blocked`. */
#include "field/block.h"
#include "grid/patch.h"
#include "move/step_rows.h"
#include "simd/cells.h"

ALWAYS_INLINE vec cut_blocked(const struct mover *mover, int32_t x, int32_t y) {
    const vec blocked = patch_cut(mover->blocked->bits, x, y);
    return box_is_empty(mover->exempt) ? blocked
                                       : vec_without(blocked, patch_of_box(mover->exempt, x, y));
}

static vec blocked_anchors(const struct mover *mover, tac_pos at) {
    vec blocked = vec_zero();
    for (int32_t across = 0; across < mover->size.width; across++)
        for (int32_t down = 0; down < mover->size.height; down++)
            blocked = vec_or(blocked, cut_blocked(mover, at.x + across, at.y + down));
    return blocked;
}

/* A bit for each tile of a block from which the search may go in a heading, prices aside. */
static vec allowed_steps(const struct mover *mover, tac_pos corner, int32_t heading) {
    const tac_costs *costs = mover->costs;
    const struct bit_planes *bits = &costs->bits;
    const tac_pos to = after_heading(corner, heading), walker = mover->toward ? to : corner;
    vec allowed =
        bits->open ? patch_cut((struct bitmap){bits->open, bits->pitch}, to.x, to.y) : vec_ones();
    /* Blocks take a seam for an edge. */
    if (!bits->open || costs->grid.wraps)
        allowed = vec_and(
            allowed,
            patch_of_box((struct box){0, 0, costs->grid.width - mover->size.width + 1,
                                      max32(costs->grid.height - mover->size.height + 1, 0)},
                         to.x, to.y));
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
    cover_steps(true, costs, mover->size, first, &row);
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

static void gather_prices(const struct mover *mover, tac_pos corner,
                          uint8_t (*prices)[PATCH][PATCH]) {
    const int32_t margin = mover->toward;
    memset(prices, TAC_BLOCKED, HEADINGS * sizeof *prices);
    for (int32_t y = -margin; y < PATCH + margin; y++)
        for (int32_t x = -margin; x <= margin; x++)
            price_anchors(mover, corner, (tac_pos){x, y}, prices);
}

/* The estimates of a block's tiles and of those around it, modulo 16 bits: for each of three
 * offsets to the side, the rows from the one above to the one below. */
struct estimates {
    vec rows[3][PATCH + 2];
};

/* Far enough above every axial coordinate to make it positive. */
enum { AXIAL_BIAS = 2 * TAC_MAX_SIDE };

ALWAYS_INLINE vec gaps_to(const struct aim *aim, int32_t axis, vec biased) {
    return vec_or(vec_subs16(vec_splat16((uint32_t)(aim->goal.least[axis] + AXIAL_BIAS)), biased),
                  vec_subs16(biased, vec_splat16((uint32_t)(aim->goal.most[axis] + AXIAL_BIAS))));
}

/* estimate_from, for a row of tiles from column x on. */
ALWAYS_INLINE vec estimate_row(const struct aim *aim, tac_topology topology, tac_pos first) {
    static const uint16_t places[PATCH] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const vec range = vec_splat16((uint32_t)aim->range), bias = vec_splat16(AXIAL_BIAS);
    const vec x = vec_add16(vec_load(places), vec_splat16((uint32_t)(first.x + AXIAL_BIAS)));
    vec q = x, r = vec_splat16((uint32_t)(first.y + AXIAL_BIAS));
    if (is_hex(topology) && shifts_rows(aim->topology))
        q = vec_add16(x, vec_splat16((uint32_t)to_axial(aim->topology, (tac_pos){0, first.y}).x));
    else if (is_hex(topology))
        r = vec_sub16(vec_add16(r, vec_splat16(AXIAL_BIAS / 2)),
                      vec_shr16(vec_add16(x, vec_splat16((uint32_t)aim->topology & 1)), 1));
    const vec dx = gaps_to(aim, 0, q), dy = gaps_to(aim, 1, r);
    vec longer = topology == TAC_SQUARE4 ? vec_add16(dx, dy) : vec_max16(dx, dy);
    if (is_hex(topology))
        longer = vec_max16(longer, gaps_to(aim, 2, vec_subs16(vec_add16(q, r), bias)));
    const vec along = vec_scale16(vec_subs16(longer, range), aim->along);
    return topology == TAC_SQUARE8
               ? vec_add16(along, vec_scale16(vec_subs16(vec_min16(dx, dy), range), aim->across))
               : along;
}

/* The three sides of a row share its gap to the goal. */
ALWAYS_INLINE void estimate_rows(const struct aim *aim, tac_topology topology, tac_pos corner,
                                 struct estimates *estimates) {
    for (int32_t y = 0; y < PATCH + 2; y++) {
        UNROLL_IF_WIDE
        for (int32_t side = 0; side < 3; side++)
            estimates->rows[side][y] =
                estimate_row(aim, topology, (tac_pos){corner.x + side - 1, corner.y + y - 1});
    }
}

static void estimate_lap(const struct aim *shared, tac_pos corner, struct estimates *estimates) {
    const struct aim aim = *shared;
    if (aim.topology == TAC_SQUARE4) estimate_rows(&aim, TAC_SQUARE4, corner, estimates);
    else if (aim.topology == TAC_SQUARE8) estimate_rows(&aim, TAC_SQUARE8, corner, estimates);
    else estimate_rows(&aim, TAC_HEX_ODD_Q, corner, estimates);
}

/* The least over the copies of a block that could have a tile nearest the goal. Counted from the
 * least of all, they fit 16 bits. */
NEVER_INLINE void estimate_by_laps(const struct aim *aim, tac_pos corner,
                                   struct estimates *estimates) {
    const struct box box = box_grow(patch_box(corner), 1, 1);
    const struct extent whole = box_extent(aim->topology, box);
    const int64_t least = tac__estimate_by_laps(aim, &whole);
    memset(estimates, 0xFF, sizeof *estimates);
    for (int32_t number = 0; number < NEAR_LAPS; number++) {
        tac_pos by;
        if (!find_lap(aim, number, &by)) continue;
        const struct extent copy = box_extent(aim->topology, box_moved(box, by));
        if (direct_estimate(aim, &copy) > least + estimates_in_block(aim)) continue;
        struct estimates own;
        estimate_lap(aim, (tac_pos){corner.x + by.x, corner.y + by.y}, &own);
        for (int32_t side = 0; side < 3; side++)
            for (int32_t y = 0; y < PATCH + 2; y++)
                estimates->rows[side][y] =
                    vec_min16(estimates->rows[side][y],
                              vec_sub16(own.rows[side][y], vec_splat16((uint16_t)least)));
    }
}

/* The prices of the steps in one heading, by the tile that the search leaves. */
struct heading_prices {
    const uint8_t *first;
    ptrdiff_t stride;
};

/* Whether the planes alone will not do for a patch, so that gather_prices must gather its prices.
 */
ALWAYS_INLINE bool gathers_prices(const struct mover *mover, tac_pos corner) {
    const tac_costs *costs = mover->costs;
    return is_big(mover->size) || (UNLIKELY(costs->steps.omit_edges) &&
                                   vec_any(patch_cut(costs->edged, corner.x, corner.y)));
}

/* `gathered` is optional. */
ALWAYS_INLINE struct heading_prices prices_in_heading(const struct mover *mover, tac_pos corner,
                                                      int32_t heading,
                                                      uint8_t (*gathered)[PATCH][PATCH]) {
    if (gathered) return (struct heading_prices){(uint8_t *)gathered[heading], PATCH};
    const tac_costs *costs = mover->costs;
    const tac_pos walker = mover->toward ? after_heading(corner, heading) : corner;
    return (struct heading_prices){
        costs->steps.prices[mover->toward ? opposite_heading(heading) : heading] +
            ground_index(&costs->ground, walker),
        costs->ground.stride};
}

/* Whether a price can forbid a step that allowed_steps has. */
ALWAYS_INLINE bool forbids_by_price(const struct mover *mover, bool gathers) {
    return gathers || mover->costs->steps.own;
}

/* If `plain`, the factor is 1 and no price forbids. `after` and `before` are optional estimates. */
ALWAYS_INLINE void fill_lines(bool plain, uint16_t *lines, struct heading_prices prices,
                              int32_t factor, const uint16_t *barred, const vec *after,
                              const vec *before) {
    UNROLL_IF_WIDE
    for (ptrdiff_t y = 0; y < PATCH; y++, prices.first += prices.stride) {
        const vec price = vec_load_widened(prices.first);
        vec cost = plain ? price : vec_scale16(price, factor);
        if (after) cost = vec_add16(cost, vec_sub16(after[y], before[y]));
        if (!plain) cost = vec_or(cost, vec_equal16(price, vec_splat16(TAC_BLOCKED)));
        vec_store(lines + y * PATCH, vec_or(cost, vec_from_mask16(barred[y])));
    }
}

/* The extra costs of a block's tiles and of those around it; 0 off the grid. */
struct extra_frame {
    uint8_t rows[PATCH + 2][PATCH + 2];
};

NEVER_INLINE void frame_extra(const struct mover *mover, tac_pos corner,
                              struct extra_frame *frame) {
    const struct extra extra = *mover->extra;
    const struct box box = box_clip(box_grow(patch_box(corner), 1, 1), &mover->costs->grid);
    const bool has_whole_rows = extra.layout.x == 1 && box_width(box) == PATCH + 2;
    memset(frame, 0, sizeof *frame);
    for (int32_t y = box.y0; y < box.y1; y++) {
        uint8_t *row = frame->rows[y - corner.y + 1];
        if (has_whole_rows)
            memcpy(row, extra.cells + layout_index(extra.layout, box.x0, y), PATCH + 2);
        for (int32_t x = box.x0; !has_whole_rows && x < box.x1; x++)
            row[x - corner.x + 1] = (uint8_t)extra_at(&extra, (tac_pos){x, y});
    }
}

/* Each step pays for the tile at an offset from the one that the search leaves. */
NEVER_INLINE void add_extra(uint16_t *rows, const struct extra_frame *frame, tac_pos paid) {
    for (int32_t y = 0; y < PATCH; y++, rows += PATCH)
        vec_store(rows, vec_adds16(vec_load(rows),
                                   vec_load_widened(&frame->rows[y + 1 + paid.y][1 + paid.x])));
}

void TIERED(fill_block_steps)(const struct mover *mover, const struct aim *aim, tac_pos corner,
                              bool for_sweeps, struct block_steps *steps) {
    const struct step_planes *planes = &mover->costs->steps;
    uint8_t gathered[HEADINGS][PATCH][PATCH];
    struct estimates estimates;
    const bool gathers = gathers_prices(mover, corner);
    if (gathers) gather_prices(mover, corner, gathered);
    if (aim)
        (aim->period.x | aim->period.y ? estimate_by_laps : estimate_lap)(aim, corner, &estimates);
    struct extra_frame extra;
    if (mover->extra) frame_extra(mover, corner, &extra);
    for (uint32_t left = planes->headings[0] | planes->headings[1]; left; left &= left - 1) {
        const int32_t heading = lowest_bit(left), factor = planes->factors[heading];
        const tac_pos by = heading_offset(heading);
        const struct heading_prices prices =
            prices_in_heading(mover, corner, heading, gathers ? gathered : NULL);
        const bool by_columns = for_sweeps && !by.y,
                   plain = factor == 1 && !forbids_by_price(mover, gathers);
        uint16_t barred[PATCH], spare[PATCH * PATCH], *lines = (uint16_t *)steps->lines[heading];
        uint16_t *rows = by_columns ? spare : lines;
        vec_store(barred, vec_not(allowed_steps(mover, corner, heading)));
        KEEP_IN_MEMORY(barred);
        const vec *after = estimates.rows[1 + by.x] + 1 + by.y, *before = estimates.rows[1] + 1;
        if (aim && plain) fill_lines(true, rows, prices, 1, barred, after, before);
        else if (aim) fill_lines(false, rows, prices, factor, barred, after, before);
        else if (plain) fill_lines(true, rows, prices, 1, barred, NULL, NULL);
        else fill_lines(false, rows, prices, factor, barred, NULL, NULL);
        if (mover->extra) add_extra(rows, &extra, mover->toward ? (tac_pos){0, 0} : by);
        if (by_columns) transpose_lines(lines, rows);
        if (!for_sweeps || !is_slanted(heading)) continue;
        for (ptrdiff_t y = 0; y < PATCH; y++)
            steps->rims[heading][y] = lines[y * PATCH + (by.x > 0 ? PATCH - 1 : 0)];
    }
}

void TIERED(find_block_gates)(const struct mover *mover, tac_pos corner, uint16_t (*gates)[PATCH]) {
    const tac_costs *costs = mover->costs;
    uint8_t gathered[HEADINGS][PATCH][PATCH];
    const bool gathers = gathers_prices(mover, corner);
    if (gathers) gather_prices(mover, corner, gathered);
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const bool exists = (costs->steps.headings[0] | costs->steps.headings[1]) >> heading & 1;
        vec_store(gates[heading], exists ? allowed_steps(mover, corner, heading) : vec_zero());
        if (!exists || !forbids_by_price(mover, gathers)) continue;
        /* A row that lies off the grid has no prices to read, and no tile that a search leaves. */
        const int32_t top = max32(-corner.y, 0), end = min32(costs->grid.height - corner.y, PATCH);
        for (int32_t y = top; y < end; y++) {
            const struct heading_prices prices = prices_in_heading(
                mover, (tac_pos){corner.x, corner.y + y}, heading, gathers ? gathered : NULL);
            const vec row = vec_load_widened(prices.first + (gathers ? y * PATCH : 0));
            gates[heading][y] &= (uint16_t)~vec_mask16(vec_equal16(row, vec_splat16(TAC_BLOCKED)));
        }
    }
}

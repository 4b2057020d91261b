/* The way back from a row of 16 tiles at once, as tac__previous_tile finds it for one. */
#ifndef TAC_REACH_TRAIL_ROWS_H
#define TAC_REACH_TRAIL_ROWS_H

#include "move/masks.h"
#include "move/step_rows.h"
#include "reach/lane_math.h"
#include "reach/turns.h"

/* For some tiles of a patch: their lanes, and the heading to a cheaper neighbour plus one. */
struct patch_trail {
    _Alignas(ROW_BYTES) uint16_t lanes[PATCH * PATCH];
    uint16_t notes[PATCH * PATCH];
    uint16_t found[PATCH]; /* the tiles that have both */
};

/* The greatest lane so far that a step back leads to, and its note. */
struct row_trail {
    vec most, notes;
};

/* The headings must come in order, so that the first of equals stands. */
ALWAYS_INLINE void try_heading(struct row_trail *row, int32_t heading, vec lanes) {
    const vec most = vec_max16(row->most, lanes);
    row->notes = vec_max16(
        row->notes, vec_without(vec_splat16((uint32_t)heading + 1), vec_equal16(most, row->most)));
    row->most = most;
}

ALWAYS_INLINE void store_row_trail(struct patch_trail *trail, ptrdiff_t y, vec own, vec notes) {
    vec_store(trail->lanes + y * PATCH, own);
    vec_store(trail->notes + y * PATCH, notes);
    trail->found[y] &= (uint16_t)lanes_in_use(true, notes);
}

/* Drops the tiles outside a box from those wanted, and returns a bit for each row that has any. */
ALWAYS_INLINE uint32_t want_within(struct patch_trail *trail, vec wanted, tac_pos corner,
                                   struct box box) {
    wanted = vec_and(wanted, patch_of_box(box, corner.x, corner.y));
    vec_store(trail->found, wanted);
    return lanes_in_use(true, wanted);
}

/* The tiles of a patch whose neighbour in a heading may step onto them. */
ALWAYS_INLINE vec entered_from(const struct walk *walk, bool has_gates, tac_pos corner,
                               int32_t heading) {
    const tac_costs *costs = walk->costs;
    const tac_pos from = after_heading(corner, heading);
    vec tiles = tiles_with_heading(
        &costs->steps, shifted_tiles(costs->grid.topology, corner.x, corner.y, PATCH), heading);
    if (walk->halts) tiles = vec_without(tiles, cut_halts(walk, from.x, from.y));
    uint16_t *gates = has_gates ? costs->bits.gates[opposite_heading(heading)] : NULL;
    return gates ? vec_and(tiles, cut_plane(walk, gates, from.x, from.y)) : tiles;
}

ALWAYS_INLINE void trail_on_board(const struct walk *walk, const struct distance_map *map,
                                  bool slanted, tac_pos corner, vec wanted,
                                  struct patch_trail *trail) {
    const tac_pos first = map->window_corner;
    const int32_t side = (int32_t)map->side;
    /* The loads for the last row but one would end a byte past the window. */
    uint32_t rows =
        want_within(trail, wanted, corner,
                    (struct box){first.x + 1, first.y + 1, first.x + side - 1, first.y + side - 2});
    uint16_t entered[HEADINGS][PATCH];
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        if (slanted || !is_slanted(heading))
            vec_store(entered[heading],
                      entered_from(walk, map->style & KEEPS_GATES, corner, heading));
    for (; rows; rows &= rows - 1) {
        const int32_t y = lowest_bit(rows);
        const uint8_t *lanes = map->window + (corner.y + y - first.y) * side + corner.x - first.x;
        const vec own = vec_load_widened(lanes);
        struct row_trail row = {own, vec_zero()};
        UNROLL
        for (int32_t heading = 0; heading < HEADINGS; heading++) {
            if (!slanted && is_slanted(heading)) continue;
            const tac_pos by = heading_offset(heading);
            try_heading(&row, heading,
                        vec_and(vec_load_widened(lanes + by.y * side + by.x),
                                vec_from_mask16(entered[heading][y])));
        }
        store_row_trail(trail, y, own, row.notes);
    }
}

/* Sixteen lanes from column x of a row on, each in 16 bits. */
ALWAYS_INLINE vec lanes_from(bool wide, const struct lane_row *row, ptrdiff_t x) {
    const uint8_t *bytes = (const uint8_t *)row;
    return wide ? vec_load(bytes + 2 * x) : vec_load_widened(bytes + x);
}

/* lane_after_step, for the lanes from column x of row y on. */
ALWAYS_INLINE vec lanes_after_step(const struct lane_page *page, bool wide, uint32_t style,
                                   tac_pos at, vec lanes, int32_t heading) {
    const struct lane_row *step =
        page->steps + at.y * steps_per_row(style) + slot_of_heading(style, heading);
    vec left = vec_subs16(lanes, lanes_from(wide, step, at.x));
    if (!(style & LANES_RULED)) return left;
    const vec one = vec_splat16(1);
    if (style & LANES_OVERSPEND) left = vec_max16(left, vec_min16(vec_subs16(lanes, one), one));
    return vec_min16(left, lanes_from(wide, step + HEADINGS, at.x));
}

INLINE_IF_WIDE void trail_in_lanes(const struct distance_map *map, bool wide, uint32_t style,
                                   const struct map_patch *patch, vec wanted,
                                   struct patch_trail *trail) {
    const struct lane_page *page = (const struct lane_page *)patch->page;
    const struct box inner = box_grow(page_box(map, patch->page), -1, -1);
    for (uint32_t rows = want_within(trail, wanted, patch->corner, inner); rows; rows &= rows - 1) {
        const tac_pos at = {patch->corner.x - page->page.corner.x,
                            patch->corner.y - page->page.corner.y + lowest_bit(rows)};
        const vec own = lanes_from(wide, page->lanes + FIRST_LANE_ROW + at.y, at.x);
        struct row_trail row = {own, vec_zero()};
        UNROLL
        for (int32_t heading = 0; heading < HEADINGS; heading++) {
            const tac_pos from = after_heading(at, heading);
            if (is_slanted(heading) && !(style & LANES_SLANTED)) continue;
            if (from.y < page->ready_top || from.y >= page->ready_end) continue;
            const vec lanes = lanes_from(wide, page->lanes + FIRST_LANE_ROW + from.y, from.x),
                      left = lanes_after_step(page, wide, style, from, lanes,
                                              opposite_heading(heading));
            try_heading(&row, heading, vec_and(lanes, vec_equal16(left, own)));
        }
        store_row_trail(trail, lowest_bit(rows), own, row.notes);
    }
}

/* Finds none of the tiles on the rim of a board or a page, or in a distance map of cells. */
ALWAYS_INLINE void find_patch_trail(const struct walk *walk, const struct distance_map *map,
                                    const struct map_patch *patch, vec wanted,
                                    struct patch_trail *trail) {
    if (map->form == FORM_CELLS) vec_store(trail->found, vec_zero());
    else if (map->form == FORM_BYTES) trail_in_lanes(map, false, map->style, patch, wanted, trail);
    else if (map->form == FORM_SHORTS) trail_in_lanes(map, true, map->style, patch, wanted, trail);
    else
        trail_on_board(walk, map, map->grid->topology != TAC_SQUARE4, patch->corner, wanted, trail);
}

#endif

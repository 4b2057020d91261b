/* A reach that fits one patch, from the planes to the sets. Nothing can fail once the climb is
 * sure, so it overwrites the reach's own sheet. */
#include "reach/patch_climb.h"
#include "reach/reach.h"

/* Both sets of a reach have one box and one pitch, so they share the work of patch_replace. */
ALWAYS_INLINE void replace_sets(tac_reach *reach, tac_pos corner, struct box box,
                                const struct climbed_patch *climbed) {
    const struct bitmap tiles = reach->tiles.bits, stops = {reach->stops.bits.origin, tiles.pitch};
    const tac_pos old = reach->sheet->window_corner;
    if (UNLIKELY(reach->sheet->side != PATCH)) {
        tac__wipe_reach(reach);
    } else {
        bitmap_wipe_patch(tiles, old.x, old.y);
        bitmap_wipe_patch(stops, old.x, old.y);
    }
    patch_store(stops, corner.x, corner.y, climbed->stops);
    patch_store(tiles, corner.x, corner.y, climbed->tiles);
    reach->tiles.box = box;
    reach->stops.box = box;
    reach->sheet->box = box;
}

ALWAYS_INLINE tac_status keep_patch(tac_context *context, tac_reach *reach, const tac_piece *piece,
                                    const struct choice *choice, uint32_t form) {
    const struct walk walk = ordinary_walk(piece, piece->budget, form & PATCH_BIG);
    struct climbed_patch climbed;
    if (!climb_patch(&walk, choice, CLIMB_OPEN, form | PATCH_COUNTS, &climbed))
        return tac__compute_reach(context, reach, piece);
    const tac_pos corner = board_corner(walk.at, 1);
    struct box box = box_grow(tile_box(walk.at), choice->levels, choice->levels);
    /* Listing then loads the very vectors that are stored here, and need not wait for them. */
    box.y0 = corner.y;
    replace_sets(reach, corner, box_clip(box, &reach->tiles.grid), &climbed);
    struct sheet *sheet = reach->sheet;
    struct kept_board *kept = sheet->memory[SHEET_PANES].data;
    vec digits[8];
    UNROLL
    for (int32_t digit = 0; digit < 4; digit++)
        digits[digit] = digit < PATCH_LANE_DIGITS ? climbed.lanes[digit] : vec_zero();
    write_lanes(digits, false, kept->lanes, PATCH);
    kept->lanes[board_radius(1) * (PATCH + 1)] = (uint8_t)(choice->levels + 1);
    vec_store(kept->halts[0], climbed.halts);
    kept->board.size = 1;
    kept->has_gates = false;
    adopt_board(sheet, &walk, choice, 1);
    show_sheet(reach, context->tier);
    context->used |= TAC_METHOD_BITBOARDS;
    return TAC_OK;
}

NEVER_INLINE tac_status keep_other_patch(tac_context *context, tac_reach *reach,
                                         const tac_piece *piece, const struct choice *choice) {
    const uint32_t slanted = reach->tiles.grid.topology == TAC_SQUARE4 ? 0 : PATCH_SLANTED;
    return choice->needs & NEEDS_FOOTPRINT
               ? keep_patch(context, reach, piece, choice, PATCH_BIG | slanted)
               : keep_patch(context, reach, piece, choice, PATCH_SLANTED);
}

tac_status TIERED(reach_in_patch)(tac_context *context, tac_reach *reach, const tac_piece *piece) {
    struct choice choice;
    if (!walks_in_patch(context, piece, piece->budget, NEEDS_TRAIL, &choice) ||
        reach->sheet->memory[SHEET_PANES].size < sizeof(struct kept_board))
        return tac__compute_reach(context, reach, piece);
    return reach->tiles.grid.topology != TAC_SQUARE4 || choice.needs & NEEDS_FOOTPRINT
               ? keep_other_patch(context, reach, piece, &choice)
               : keep_patch(context, reach, piece, &choice, 0);
}

/* A reach that fits one patch, from the planes to the sets. */
#include "reach/patch_climb.h"

ALWAYS_INLINE bool keep_patch(const struct walk *walk, const struct choice *choice, bool slanted,
                              bool big, struct kept_board *kept, tac_set *tiles, tac_set *stops) {
    struct climbed_patch climbed;
    if (!climb_patch(walk, choice, CLIMB_OPEN,
                     PATCH_COUNTS | (slanted ? PATCH_SLANTED : 0U) | (big ? PATCH_BIG : 0U),
                     &climbed))
        return false;
    const tac_pos corner = board_corner(walk->at, 1);
    const int32_t levels = choice->levels;
    struct box box = box_grow(tile_box(walk->at), levels, levels);
    /* Listing then loads the very vectors that are stored here, and need not wait for them. */
    box.y0 = corner.y;
    box = box_clip(box, &tiles->grid);
    patch_replace(stops, corner.x, corner.y, climbed.stops, box);
    patch_replace(tiles, corner.x, corner.y, climbed.tiles, box);
    vec digits[8];
    UNROLL
    for (int32_t digit = 0; digit < 4; digit++)
        digits[digit] = digit < PATCH_LANE_DIGITS ? climbed.lanes[digit] : vec_zero();
    write_lanes(digits, false, kept->lanes, PATCH);
    kept->lanes[board_radius(1) * (PATCH + 1)] = (uint8_t)(levels + 1);
    vec_store(kept->halts[0], climbed.halts);
    kept->board.size = 1;
    kept->has_gates = false;
    return true;
}

NEVER_INLINE bool keep_big_patch(const struct walk *walk, const struct choice *choice,
                                 struct kept_board *kept, tac_set *tiles, tac_set *stops) {
    return keep_patch(walk, choice, tiles->grid.topology != TAC_SQUARE4, true, kept, tiles, stops);
}

bool TIERED(reach_in_patch)(const struct walk *walk, const struct choice *choice,
                            struct kept_board *kept, tac_set *tiles, tac_set *stops) {
    if (choice->needs & NEEDS_FOOTPRINT) return keep_big_patch(walk, choice, kept, tiles, stops);
    return tiles->grid.topology == TAC_SQUARE4
               ? keep_patch(walk, choice, false, false, kept, tiles, stops)
               : keep_patch(walk, choice, true, false, kept, tiles, stops);
}

/* A reach that fits one patch, from the planes to the sets. Nothing can fail once the flood is
 * sure, so it overwrites the reach's own distance map. */
#include "reach/patch_flood.h"
#include "reach/reach.h"

/* Both sets of a reach have one box and one pitch, so they share the work of patch_replace. */
ALWAYS_INLINE void replace_sets(tac_reach *reach, tac_pos corner, struct box box,
                                const struct flooded_patch *flooded) {
    const struct bitmap tiles = reach->tiles.bits, stops = {reach->stops.bits.origin, tiles.pitch};
    const tac_pos old = reach->map->window_corner;
    if (UNLIKELY(reach->map->side != PATCH)) {
        tac__wipe_reach(reach);
    } else {
        bitmap_wipe_patch(tiles, old.x, old.y);
        bitmap_wipe_patch(stops, old.x, old.y);
    }
    patch_store(stops, corner.x, corner.y, flooded->stops);
    patch_store(tiles, corner.x, corner.y, flooded->tiles);
    reach->tiles.box = box;
    reach->stops.box = box;
    reach->map->box = box;
}

ALWAYS_INLINE bool keep_patch(tac_context *context, tac_reach *reach, const struct walk *walk,
                              const struct choice *choice, uint32_t form) {
    struct flooded_patch flooded;
    if (!flood_one_patch(walk, choice, FLOOD_OPEN, form | PATCH_COUNTS, &flooded)) return false;
    const tac_pos corner = board_corner(walk->at, 1);
    struct box box = box_grow(tile_box(walk->at), choice->levels, choice->levels);
    /* Listing then loads the very vectors that are stored here, and need not wait for them. */
    box.y0 = corner.y;
    replace_sets(reach, corner, box_clip(box, &reach->tiles.grid), &flooded);
    struct distance_map *map = reach->map;
    struct kept_board *kept = kept_board_of(map);
    vec digits[8];
    UNROLL
    for (int32_t digit = 0; digit < 4; digit++)
        digits[digit] = digit < PATCH_LANE_DIGITS ? flooded.lanes[digit] : vec_zero();
    write_lanes(digits, false, kept->lanes, PATCH);
    kept->lanes[board_radius(1) * (PATCH + 1)] = (uint8_t)(choice->levels + 1);
    vec_store(kept->halts[0], flooded.halts);
    kept->board.size = 1;

    adopt_board(map, walk, choice, 1);
    show_map(reach, context->tier);
    return true;
}

NEVER_INLINE bool keep_slanted_patch(tac_context *context, tac_reach *reach,
                                     const struct walk *walk, const struct choice *choice) {
    return keep_patch(context, reach, walk, choice, PATCH_SLANTED);
}

bool TIERED(reach_in_patch)(tac_context *context, tac_reach *reach, const struct walk *walk,
                            const struct choice *choice) {
    return choice->needs & NEEDS_FOUR_WAYS ? keep_patch(context, reach, walk, choice, 0)
                                           : keep_slanted_patch(context, reach, walk, choice);
}

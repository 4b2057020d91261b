#include "threat/parts.h"
#include "base/sort.h"
#include "threat/pool.h"

/* A box is quicker to read than a list of patches, so it is kept up to this many patches for each
 * that a list would hold, and for a few more. */
enum { BOX_PER_LISTED = 4, SPARE_LISTED = 2 };

static bool is_worth_listing(struct box box, uint32_t count) {
    return patches_in(box) > BOX_PER_LISTED * ((uint64_t)count + SPARE_LISTED);
}

/* Appends the corners of the grid's patches that meet a box and hold a tile. */
static tac_status list_patches(tac_context *context, const tac_set *area, struct box box,
                               uint32_t *count) {
    for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH) {
        for (int32_t y = box.y0 & -PATCH; y < box.y1; y += PATCH) {
            if (!bitmap_block_has(area->bits, x, y)) continue;
            TRY(RESERVE_POOL(context, part_corners, *count + (uint64_t)1));
            context->pools.part_corners.items[(*count)++] = pack_tile((tac_pos){x, y});
        }
    }
    return TAC_OK;
}

/* Returns whether it stored the area as a list of patches, or a status. */
static int32_t store_if_scattered(tac_context *context, tac_threats *threats, const tac_set *area,
                                  const struct box *parts, uint32_t part_count) {
    if (!is_worth_listing(area->box, 1)) return false;
    /* So many parts take longer to read than their box does. */
    if (!is_worth_listing(area->box, part_count)) {
        parts = &area->box;
        part_count = 1;
    }
    uint32_t count = 0, different = 0;
    for (uint32_t i = 0; i < part_count; i++) TRY(list_patches(context, area, parts[i], &count));
    /* One part lists no patch twice. */
    if (part_count == 1 && !is_worth_listing(area->box, count)) return false;
    uint64_t *corners = context->pools.part_corners.items;
    tac__sort_words(corners, count);
    for (uint32_t i = 0; i < count; i++)
        if (!different || corners[i] != corners[different - 1]) corners[different++] = corners[i];
    TRY(tac__store_patches(context, threats, area, corners, different));
    return true;
}

tac_status tac__store_scratch(tac_context *context, tac_threats *threats, tac_set *area,
                              const struct box *parts, uint32_t part_count) {
    const int32_t is_stored = store_if_scattered(context, threats, area, parts, part_count);
    TRY(is_stored);
    if (!is_stored) return tac__store_area(context, threats, area, area->box);
    /* This spares the set's next user from wiping the whole box. */
    const struct threat *threat = next_threat(threats);
    for (uint32_t i = 0; i < threat->listed; i++)
        bitmap_wipe(area->bits, tile_box(nth_corner(threats, threat, i)));
    area->box = NO_BOX;
    return TAC_OK;
}

tac_status tac__store_copy(tac_context *context, tac_threats *threats, const tac_set *area) {
    const int32_t is_stored = store_if_scattered(context, threats, area, &area->box, 1);
    return is_stored ? min32(is_stored, TAC_OK)
                     : tac__store_area(context, threats, area, tac__set_bounds(area));
}

/* Where threats keep their areas: patches in one pool, merged into the zone. */
#ifndef TAC_THREAT_POOL_H
#define TAC_THREAT_POOL_H

#include "threat/threats.h"

/* Across seams, a board lies on up to this many rows and columns of the grid's own patches. */
enum { MOST_SEAM_LINES = 4, MOST_SEAM_PATCHES = MOST_SEAM_LINES * MOST_SEAM_LINES };

/* A grid that wraps keeps that much spare besides. */
static inline tac_status reserve_patches(tac_threats *threats, uint32_t more) {
    const uint32_t spare =
        FIRST_PATCH +
        (threats->zone.grid.wraps ? index_patches(MOST_SEAM_PATCHES) + MOST_SEAM_PATCHES : 0);
    const uint64_t patches = (uint64_t)threats->patch_count + more + spare;
    REQUIRE(patches <= INT32_MAX, TAC_ERR_NO_MEMORY);
    TRY(reserve(&threats->zone.grid.allocator, &threats->patches, patches * PATCH_BYTES));
    threats->patch_room =
        (uint32_t)min64((int64_t)(threats->patches.size / PATCH_BYTES), INT32_MAX) - spare;
    return TAC_OK;
}

/* A new area goes to the threat just past the list, for which there is always room. */
static inline struct threat *next_threat(const tac_threats *threats) {
    return threat_at(threats, threats->end);
}

/* Makes ready to store the next threat, with room for 2 x 2 patches. */
ALWAYS_INLINE tac_status make_board_room(const tac_context *context, tac_threats *threats) {
    threats->zone.tier = context->tier;
    return UNLIKELY(threats->patch_count + BOARD_PATCHES > threats->patch_room)
               ? reserve_patches(threats, BOARD_PATCHES)
               : TAC_OK;
}

/* Does that, gives the next threat an id, and finds the id's link. */
ALWAYS_INLINE tac_status find_place(const tac_context *context, tac_threats *threats, uint32_t id,
                                    bool replaces, uint32_t **link) {
    if (UNLIKELY(threats->end >= FEW_THREATS) && !replaces) TRY(tac__make_room(context, threats));
    *link = key_map_find(&threats->ids, id);
    REQUIRE(replaces == (**link != 0), replaces ? TAC_ERR_UNKNOWN_ID : TAC_ERR_DUPLICATE_ID);
    TRY(make_board_room(context, threats));
    next_threat(threats)->id = id;
    return TAC_OK;
}

/* Gives the next threat the next patches of the pool, which hold its area or soon will. */
static inline void claim_patches(tac_threats *threats, struct box box, uint32_t patches) {
    struct threat *threat = next_threat(threats);
    threat->first_patch = threats->patch_count;
    threat->listed = 0;
    threat->x = (int16_t)box.x0;
    threat->y = (int16_t)box.y0;
    threat->width = (uint16_t)max32(box_width(box), 0);
    threat->height = (uint16_t)max32(box_height(box), 0);
    threats->patch_count += patches;
    if (LIKELY(threats->patch_count >= threats->boxed_patches))
        threats->zone.box = grid_box(&threats->zone.grid);
    else threats->zone.box = box_clip(box_join(threats->zone.box, box), &threats->zone.grid);
}

static inline void claim_board(tac_threats *threats, tac_pos middle, int32_t size) {
    claim_patches(threats, box_grow(tile_box(middle), board_radius(size), board_radius(size)),
                  (uint32_t)(size * size));
}

/* These two write the next threat's area into the pool and the zone, or change nothing. The second
 * takes only some patches, given as sorted packed corners. */
tac_status tac__store_area(const tac_context *context, tac_threats *threats, const tac_set *area,
                           struct box box);
tac_status tac__store_patches(const tac_context *context, tac_threats *threats, const tac_set *area,
                              const uint64_t *corners, uint32_t count);

/* Adds a threat's area to a set's bits. */
void tac__merge_threat(const tac_context *context, const tac_threats *threats,
                       const struct threat *threat, tac_set *set);

/* Rebuilds a part of the zone from every threat. */
void tac__repair_zone(const tac_context *context, tac_threats *threats, struct box box);

/* Takes the area of a threat that is no longer in the list out of the pool, the blocks and the
 * zone. */
void tac__forget_area(const tac_context *context, tac_threats *threats, uint32_t slot,
                      struct threat gone);

/* Closes the gaps in the pool, once they are half of it. */
void tac__tidy_pool(tac_threats *threats);

/* Puts the threats of some slots in the blocks' lists, which must have the room. */
void tac__list_threats(const tac_context *context, tac_threats *threats, uint32_t first,
                       uint32_t end);

/* These two drop the next threat's area if they fail. The first lists it in the blocks, and with it
 * the others if they were too few before. The second gives it to a slot. */
tac_status tac__list_next_threat(const tac_context *context, tac_threats *threats);
tac_status tac__replace_area(const tac_context *context, tac_threats *threats, uint32_t slot);

void tac__free_patches(tac_threats *threats, const struct threat *gone);

/* For a side that has no lists, and a zone that lacks the slot's old area. Gives the slot the next
 * threat, in its old patches if their boxes are of one size. */
ALWAYS_INLINE void take_slot(tac_threats *threats, uint32_t slot) {
    struct threat *old = threat_at(threats, slot), *fresh = next_threat(threats);
    uint32_t first = fresh->first_patch;
    if (LIKELY(!(old->listed | fresh->listed) && old->width == fresh->width &&
               old->height == fresh->height)) {
        uint16_t *to = patch_at(threats, old->first_patch);
        for (const uint16_t *from = patch_at(threats, first),
                            *end = patch_at(threats, threats->patch_count);
             from < end; from += PATCH, to += PATCH)
            memcpy(to, from, PATCH_BYTES);
        threats->patch_count = first;
        first = old->first_patch;
    } else {
        tac__free_patches(threats, old);
    }
    *old = *fresh;
    old->first_patch = first;
}

/* Makes the next threat that of an id, whose link is empty if the id is new. */
static inline tac_status enlist_threat(const tac_context *context, tac_threats *threats,
                                       uint32_t id, uint32_t *link) {
    if (UNLIKELY(*link)) return tac__replace_area(context, threats, *link - 1);
    if (UNLIKELY(threats->end >= FEW_THREATS)) TRY(tac__list_next_threat(context, threats));
    threats->end++;
    key_map_add(&threats->ids, link, id);
    return TAC_OK;
}

/* These two keep the blocks' lists, which must have the room, and the zone. */
DECLARE_TIERED(void, list_in_blocks,
               (tac_threats * threats, uint32_t slot, const struct threat *threat));
DECLARE_TIERED(void, drop_from_blocks,
               (tac_threats * threats, uint32_t slot, const struct threat *threat));

/* Empties the blocks' lists. */
void tac__forget_blocks(tac_threats *threats);

/* For a side that has no lists. Copies the next threat's area over one of the same box, which a
 * zone that holds both then loses. */
DECLARE_TIERED(void, overwrite_area, (tac_threats * threats, const struct threat *old));

/* Scattered threats have a wide box between them, and then it is cheaper to visit each. */
static inline bool has_sparse_zone(const tac_threats *threats) {
    enum { SMALL_ZONE_PATCHES = 8 };
    return patches_in(threats->zone.box) > 2 * (uint64_t)threats->patch_count + SMALL_ZONE_PATCHES;
}

/* Takes every area out of the zone's bits. */
void tac__wipe_zone(const tac_threats *threats);

/* Adds to the zone the areas of some of the first FEW_THREATS slots, given as bits. */
DECLARE_TIERED(void, merge_slots,
               (const tac_context *context, tac_threats *threats, uint32_t slots));

/* Empties the pool and the zone. */
void tac__forget_areas(tac_threats *threats);

#endif

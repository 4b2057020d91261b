#include "threat/pool.h"

void tac__merge_threat(const tac_context *context, const tac_threats *threats,
                       const struct threat *threat, tac_set *set) {
    void (*const merge)(const uint16_t *, struct box, tac_set *) =
        ON_TIER(context->tier, merge_patches);
    if (!threat->listed && threat->width)
        merge(patch_at(threats, threat->first_patch), threat_box(threat), set);
    for (uint32_t i = 0; i < threat->listed; i++)
        merge(nth_patch(threats, threat, i), tile_box(nth_corner(threats, threat, i)), set);
}

tac_status tac__store_area(const tac_context *context, tac_threats *threats, const tac_set *area,
                           struct box box) {
    TRY(reserve_patches(threats, patches_in(box)));
    if (!box_is_empty(box))
        ON_TIER(context->tier, cut_patches)(area, box, patch_at(threats, threats->patch_count));
    claim_patches(threats, box, patches_in(box));
    tac__merge_threat(context, threats, next_threat(threats), &threats->zone);
    return TAC_OK;
}

tac_status tac__store_patches(const tac_context *context, tac_threats *threats, tac_set *area,
                              const uint64_t *corners, uint32_t count) {
    const uint32_t index = index_patches(count);
    TRY(reserve_patches(threats, index + count));
    uint32_t *listed = (uint32_t *)patch_at(threats, threats->patch_count);
    for (uint32_t i = 0; i < count; i++) {
        listed[i] = (uint32_t)corners[i];
        uint16_t *rows = bitmap_row(area->bits, unpack_tile(listed[i]).x, unpack_tile(listed[i]).y);
        memcpy(patch_at(threats, threats->patch_count + index + i), rows, PATCH_BYTES);
        memset(rows, 0, PATCH_BYTES);
    }
    claim_patches(threats, count ? area->box : NO_BOX, index + count);
    next_threat(threats)->listed = count;
    area->box = NO_BOX;
    tac__merge_threat(context, threats, next_threat(threats), &threats->zone);
    return TAC_OK;
}

void tac__repair_zone(const tac_context *context, tac_threats *threats, struct box box) {
    box = box_meet(box, grid_box(&threats->zone.grid));
    tac__set_remove_box(&threats->zone, box);
    for (uint32_t i = 0; i < threats->count; i++)
        if (!box_is_empty(box_meet(box, threat_box(threat_at(threats, i)))))
            tac__merge_threat(context, threats, threat_at(threats, i), &threats->zone);
}

void tac__forget_area(const tac_context *context, tac_threats *threats, struct threat gone) {
    const uint32_t patches = index_patches(gone.listed) + patches_of(&gone);
    if (!patches) return;
    threats->patch_count -= patches;
    memmove(patch_at(threats, gone.first_patch), patch_at(threats, gone.first_patch + patches),
            (size_t)(threats->patch_count - gone.first_patch) * PATCH_BYTES);
    for (uint32_t i = 0; i < threats->count; i++)
        if (threat_at(threats, i)->first_patch > gone.first_patch)
            threat_at(threats, i)->first_patch -= patches;
    tac__repair_zone(context, threats, threat_box(&gone));
}

void tac__replace_area(const tac_context *context, tac_threats *threats, uint32_t place) {
    const struct threat old = *threat_at(threats, place);
    *threat_at(threats, place) = *next_threat(threats);
    tac__forget_area(context, threats, old);
}

static void wipe_threat(const tac_threats *threats, const struct threat *threat) {
    if (!threat->listed) bitmap_wipe(threats->zone.bits, threat_box(threat));
    for (uint32_t i = 0; i < threat->listed; i++)
        bitmap_wipe(threats->zone.bits, tile_box(nth_corner(threats, threat, i)));
}

void tac__forget_areas(tac_threats *threats) {
    /* Scattered threats have a wide box between them, and then it is cheaper to wipe each. */
    if (threats->tracks_box && patches_in(threats->zone.box) > 2 * (uint64_t)threats->patch_count)
        for (uint32_t i = 0; i < threats->count; i++) wipe_threat(threats, threat_at(threats, i));
    else bitmap_wipe(threats->zone.bits, threats->zone.box);
    if (threats->tracks_box) threats->zone.box = NO_BOX;
    threats->patch_count = 0;
}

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
    claim_patches(threats, box_is_empty(box) ? NO_BOX : box, patches_in(box));
    tac__merge_threat(context, threats, next_threat(threats), &threats->zone);
    return TAC_OK;
}

tac_status tac__store_patches(const tac_context *context, tac_threats *threats, const tac_set *area,
                              const uint64_t *corners, uint32_t count) {
    const uint32_t index = index_patches(count);
    TRY(reserve_patches(threats, index + count));
    uint32_t *listed = (uint32_t *)patch_at(threats, threats->patch_count);
    struct box box = NO_BOX;
    for (uint32_t i = 0; i < count; i++) {
        listed[i] = (uint32_t)corners[i];
        const tac_pos at = unpack_tile(listed[i]);
        memcpy(patch_at(threats, threats->patch_count + index + i),
               bitmap_row(area->bits, at.x, at.y), PATCH_BYTES);
        box = box_join(box, (struct box){at.x, at.y, at.x + PATCH, at.y + PATCH});
    }
    claim_patches(threats, count ? box_meet(box, area->box) : NO_BOX, index + count);
    next_threat(threats)->listed = count;
    tac__merge_threat(context, threats, next_threat(threats), &threats->zone);
    return TAC_OK;
}

static void merge_threats_in(const tac_context *context, tac_threats *threats, struct box box) {
    for (uint32_t i = 0; i < threats->end; i++)
        if (!box_is_empty(box_meet(box, threat_box(threat_at(threats, i)))))
            tac__merge_threat(context, threats, threat_at(threats, i), &threats->zone);
}

/* Of a scattered threat. */
static void wipe_listed(const tac_threats *threats, const struct threat *threat) {
    for (uint32_t i = 0; i < threat->listed; i++) {
        const tac_pos at = nth_corner(threats, threat, i);
        memset(bitmap_row(threats->zone.bits, at.x, at.y), 0, PATCH_BYTES);
    }
}

void tac__repair_zone(const tac_context *context, tac_threats *threats, struct box box) {
    box = box_meet(box, grid_box(&threats->zone.grid));
    tac__set_remove_box(&threats->zone, box);
    merge_threats_in(context, threats, box);
}

static uint32_t patches_taken(const struct threat *threat) {
    return index_patches(threat->listed) + patches_of(threat);
}

/* A run of patches is told by its first word: twice the length of a gap, or, while the pool is
 * being tidied, twice a slot and one. */
static uint32_t *run_word(const tac_threats *threats, uint32_t patch) {
    return (uint32_t *)patch_at(threats, patch);
}

void tac__free_patches(tac_threats *threats, const struct threat *gone) {
    const uint32_t patches = patches_taken(gone);
    if (patches) *run_word(threats, gone->first_patch) = 2 * patches;
    threats->unused_patches += patches;
}

void tac__tidy_pool(tac_threats *threats) {
    if (2 * (uint64_t)threats->unused_patches <= (uint64_t)threats->patch_count + threats->end)
        return;
    for (uint32_t slot = 0; slot < threats->end; slot++) {
        struct threat *threat = threat_at(threats, slot);
        if (!patches_taken(threat)) continue;
        uint32_t *word = run_word(threats, threat->first_patch);
        threat->first_patch = *word;
        *word = 2 * slot + 1;
    }
    uint32_t kept = FIRST_PATCH;
    for (uint32_t patch = FIRST_PATCH, length; patch < threats->patch_count; patch += length) {
        uint32_t *word = run_word(threats, patch);
        length = *word / 2;
        if (*word % 2 == 0) continue;
        struct threat *threat = threat_at(threats, *word / 2);
        length = patches_taken(threat);
        *word = threat->first_patch;
        threat->first_patch = kept;
        memmove(patch_at(threats, kept), word, (size_t)length * PATCH_BYTES);
        kept += length;
    }
    threats->patch_count = kept;
    threats->unused_patches = 0;
}

void tac__forget_area(const tac_context *context, tac_threats *threats, uint32_t slot,
                      struct threat gone) {
    if (is_indexed(threats)) {
        ON_TIER(context->tier, drop_from_blocks)(threats, slot, &gone);
    } else if (gone.listed) {
        /* Its patches may hold more than its box does. */
        wipe_listed(threats, &gone);
        merge_threats_in(context, threats, box_grow(threat_box(&gone), PATCH, PATCH));
    } else {
        tac__repair_zone(context, threats, threat_box(&gone));
    }
    tac__free_patches(threats, &gone);
}

static uint64_t blocks_under(const tac_threats *threats, const struct threat *threat) {
    return threat->listed ? threat->listed : patches_in(block_aligned(threats, threat));
}

/* Lists that are only appended to fill their chunks, and any other entry takes at most one more. */
static tac_status reserve_blocks(tac_threats *threats, uint32_t first_slot) {
    const tac_grid *grid = &threats->zone.grid;
    const uint64_t blocks = patches_in(grid_box(grid));
    uint64_t entries = 0;
    for (uint32_t slot = first_slot; slot <= threats->end; slot++)
        entries += blocks_under(threats, threat_at(threats, slot));
    const uint64_t chunks =
        threats->chunk_count +
        (uint64_t)min64((int64_t)entries, (int64_t)(blocks + entries / CHUNK_THREATS));
    REQUIRE(chunks <= UINT32_MAX, TAC_ERR_NO_MEMORY);
    TRY(tac__reserve_filled(&grid->allocator, &threats->blocks, blocks * sizeof(struct chunk_list),
                            0));
    return reserve(&grid->allocator, &threats->chunks, chunks * sizeof(struct block_chunk));
}

static bool has_same_box(const struct threat *a, const struct threat *b) {
    return !a->listed && !b->listed && a->x == b->x && a->y == b->y && a->width == b->width &&
           a->height == b->height;
}

/* Makes room to list the threats from a slot on, the next one included, or drops that one's area.
 */
static tac_status reserve_or_drop(const tac_context *context, tac_threats *threats,
                                  uint32_t first_slot) {
    const tac_status status = reserve_blocks(threats, first_slot);
    if (status < 0) {
        threats->patch_count = next_threat(threats)->first_patch;
        tac__repair_zone(context, threats, threat_box(next_threat(threats)));
    }
    return status;
}

void tac__list_threats(const tac_context *context, tac_threats *threats, uint32_t first,
                       uint32_t end) {
    void (*const list)(tac_threats *, uint32_t, const struct threat *) =
        ON_TIER(context->tier, list_in_blocks);
    for (uint32_t slot = first; slot < end; slot++) list(threats, slot, threat_at(threats, slot));
}

tac_status tac__list_next_threat(const tac_context *context, tac_threats *threats) {
    const uint32_t first_unlisted = is_indexed(threats) ? threats->end : 0;
    TRY(reserve_or_drop(context, threats, first_unlisted));
    tac__list_threats(context, threats, first_unlisted, threats->end + 1);
    return TAC_OK;
}

tac_status tac__replace_area(const tac_context *context, tac_threats *threats, uint32_t slot) {
    const struct threat *fresh = next_threat(threats), old = *threat_at(threats, slot);
    if (is_indexed(threats)) {
        TRY(reserve_or_drop(context, threats, threats->end));
    } else if (has_same_box(&old, fresh)) {
        ON_TIER(context->tier, overwrite_area)(threats, &old);
        threat_at(threats, slot)->origin = fresh->origin;
        threats->patch_count = fresh->first_patch;
        return TAC_OK;
    }
    *threat_at(threats, slot) = *fresh;
    tac__forget_area(context, threats, slot, old);
    if (is_indexed(threats)) tac__list_threats(context, threats, slot, slot + 1);
    tac__tidy_pool(threats);
    return TAC_OK;
}

void tac__forget_blocks(tac_threats *threats) {
    for (uint32_t number = 1; number <= threats->chunk_count; number++)
        ((struct chunk_list *)threats->blocks.data)[chunk_at(threats, number)->block] =
            (struct chunk_list){0, 0};
    threats->chunk_count = 0;
    threats->free_chunk = 0;
}

static void wipe_threat(const tac_threats *threats, const struct threat *threat) {
    if (!threat->listed) bitmap_wipe(threats->zone.bits, threat_box(threat));
    wipe_listed(threats, threat);
}

void tac__wipe_zone(const tac_threats *threats) {
    if (has_sparse_zone(threats))
        for (uint32_t i = 0; i < threats->end; i++) wipe_threat(threats, threat_at(threats, i));
    else bitmap_wipe(threats->zone.bits, threats->zone.box);
}

void tac__forget_areas(tac_threats *threats) {
    tac__wipe_zone(threats);
    threats->zone.box = NO_BOX;
    threats->patch_count = FIRST_PATCH;
    threats->unused_patches = 0;
    tac__forget_blocks(threats);
}

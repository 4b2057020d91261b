/* Copying a side. Slots, patches and chunks keep their numbers. */
#include "threat/pool.h"

/* A failure changes nothing that shows. After a success the side is empty. */
static tac_status empty_with_room(tac_threats *threats, const tac_threats *other) {
    const tac_allocator *allocator = &threats->zone.grid.allocator;
    if (other->patch_count > threats->patch_count)
        TRY(reserve_patches(threats, other->patch_count - threats->patch_count));
    if (other->chunk_count)
        TRY(tac__reserve_filled(allocator, &threats->blocks, other->blocks.size, 0));
    TRY(reserve(allocator, &threats->chunks,
                (uint64_t)other->chunk_count * sizeof(struct block_chunk)));
    uint32_t capacity = threats->capacity;
    while (capacity < other->end) capacity *= 2;
    if (capacity > threats->capacity) {
        /* Without slots there are no removed ones to number. */
        const uint32_t end = threats->end;
        threats->end = 0;
        const tac_status status = tac__grow_slots(threats, capacity);
        threats->end = end;
        TRY(status);
        threats->removed = 0;
    }
    return tac_threats_clear(threats);
}

static void copy_slots(tac_threats *threats, const tac_threats *other) {
    threats->end = other->end;
    memcpy(threats->list.data, other->list.data, other->end * sizeof(struct threat));
    for (uint32_t slot = 0; slot < other->end; slot++) {
        if (threat_at(other, slot)->first_patch != REMOVED) {
            key_map_number(&threats->ids, threat_at(other, slot)->id);
            continue;
        }
        key_map_skip(&threats->ids);
        tac__count_removed(threats, slot, 1);
    }
}

static void copy_chunks(tac_threats *threats, const tac_threats *other) {
    threats->chunk_count = other->chunk_count;
    threats->free_chunk = other->free_chunk;
    copy_bytes(threats->chunks.data, other->chunks.data,
               other->chunk_count * sizeof(struct block_chunk));
    struct chunk_list *lists = threats->blocks.data;
    for (uint32_t number = 1; number <= other->chunk_count; number++) {
        const uint32_t block = chunk_at(other, number)->block;
        lists[block] = ((const struct chunk_list *)other->blocks.data)[block];
    }
}

/* Both strips under each patch of a threat. */
static void copy_zone_under(tac_set *zone, const tac_threats *other, const struct threat *threat) {
    for (uint32_t i = 0; i < patches_of(threat); i++) {
        const tac_pos at = nth_corner(other, threat, i);
        for (int32_t x = at.x; x <= at.x + PATCH; x += PATCH)
            memcpy(bitmap_row(zone->bits, x, at.y), bitmap_row(other->zone.bits, x, at.y),
                   PATCH_BYTES);
    }
}

tac_status tac_threats_copy(tac_threats *threats, const tac_threats *other) {
    REQUIRE(threats && other, TAC_ERR_NULL);
    REQUIRE_ON(&threats->zone.grid, &other->zone);
    if (threats == other) return TAC_OK;
    TRY(empty_with_room(threats, other));
    copy_slots(threats, other);
    copy_chunks(threats, other);
    threats->patch_count = other->patch_count;
    threats->unused_patches = other->unused_patches;
    if (other->patch_count > FIRST_PATCH)
        memcpy(patch_at(threats, FIRST_PATCH), patch_at(other, FIRST_PATCH),
               (size_t)(other->patch_count - FIRST_PATCH) * PATCH_BYTES);
    threats->zone.tier = other->zone.tier;
    threats->zone.box = other->zone.box;
    if (has_sparse_zone(other))
        for (uint32_t slot = 0; slot < other->end; slot++)
            copy_zone_under(&threats->zone, other, threat_at(other, slot));
    else tac_set_union(&threats->zone, &other->zone);
    return TAC_OK;
}

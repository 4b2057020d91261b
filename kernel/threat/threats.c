/* Adding, replacing and removing threats, with the zone kept in step. */
#include "threat/attacker.h"
#include "threat/parts.h"
#include "threat/pool.h"

/* The zone's box is never more than this many times as large as it would be, or as the pool. */
enum { BOX_SLACK = 8 };

tac_status tac_threats_create(const tac_grid *grid, tac_threats **threats) {
    REQUIRE(grid && threats, TAC_ERR_NULL);
    tac_threats *made = tac__allocate_zeroed(&grid->allocator, threats_size(grid));
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    /* All that destroying it needs, should the zone not be bound. */
    made->zone.grid =
        (tac_grid){.width = grid->width, .height = grid->height, .allocator = grid->allocator};
    if (tac__set_bind(&made->zone, grid, &grid->allocator) < 0 ||
        tac__grow_slots(made, FEW_THREATS) < 0) {
        tac_threats_destroy(made);
        return TAC_ERR_NO_MEMORY;
    }
    made->patch_count = FIRST_PATCH;
    made->boxed_patches = patches_in(grid_box(grid)) / BOX_SLACK;
    for (int32_t x = -PATCH; x < grid->width; x++)
        made->clips[column_clip(x)] = (uint16_t)columns_between(x, 0, grid->width);
    memset(made->clips + row_clip(grid, 0), 0xFF, (size_t)grid->height * sizeof *made->clips);
    *threats = made;
    return TAC_OK;
}

void tac_threats_destroy(tac_threats *threats) {
    if (!threats) return;
    const tac_allocator *allocator = &threats->zone.grid.allocator;
    const struct buffer *buffers[] = {&threats->zone.memory, &threats->list,   &threats->patches,
                                      &threats->id_memory,   &threats->blocks, &threats->chunks};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
        release_buffer(allocator, buffers[i]);
    tac__release(allocator, threats, threats_size(&threats->zone.grid));
}

static tac_status put_piece(tac_context *context, tac_threats *threats, const tac_piece *piece,
                            bool replaces) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    return ON_TIER(context->tier, put_piece)(context, threats, piece, replaces, NULL);
}

tac_status tac_threats_add(tac_context *context, tac_threats *threats, const tac_piece *piece) {
    return put_piece(context, threats, piece, false);
}

tac_status tac_threats_replace(tac_context *context, tac_threats *threats, const tac_piece *piece) {
    return put_piece(context, threats, piece, true);
}

/* Drops the last threats, whose areas are the last in the pool. */
static void take_back(const tac_context *context, tac_threats *threats, uint32_t count) {
    threats->end -= count;
    threats->patch_count = next_threat(threats)->first_patch;
    tac__close_up(context, threats);
    tac__repair_zone(context, threats, threats->zone.box);
}

tac_status tac_threats_add_all(tac_context *context, tac_threats *threats, const tac_piece *pieces,
                               uint32_t count, uint32_t stride) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_THREATS - live_threats(threats), TAC_ERR_LIMIT);
    TRY(check_stride(pieces, count, &stride));
    for (uint32_t added = 0; added < count; added++) {
        const tac_status status =
            tac_threats_add(context, threats, element_at(pieces, stride, added));
        if (status == TAC_OK) continue;
        if (added) take_back(context, threats, added);
        return status;
    }
    return TAC_OK;
}

static tac_status put_area(tac_context *context, tac_threats *threats, uint32_t id,
                           const tac_set *area, bool replaces) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    REQUIRE_ON(&threats->zone.grid, area);
    uint32_t *link = NULL;
    TRY(find_place(context, threats, id, replaces, &link));
    TRY(tac__store_copy(context, threats, area));
    next_threat(threats)->origin = (struct origin){.start = NO_START};
    return enlist_threat(context, threats, id, link);
}

tac_status tac_threats_add_area(tac_context *context, tac_threats *threats, uint32_t id,
                                const tac_set *area) {
    return put_area(context, threats, id, area, false);
}

tac_status tac_threats_replace_area(tac_context *context, tac_threats *threats, uint32_t id,
                                    const tac_set *area) {
    return put_area(context, threats, id, area, true);
}

tac_status tac_threats_area(tac_context *context, const tac_threats *threats, uint32_t id,
                            tac_set *area) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    REQUIRE_ON(&threats->zone.grid, area);
    const uint32_t entry = *key_map_find(&threats->ids, id);
    REQUIRE(entry, TAC_ERR_UNKNOWN_ID);
    const struct threat *threat = threat_at(threats, entry - 1);
    set_clear(area);
    area->box = box_meet(threat_box(threat), grid_box(&area->grid));
    tac__merge_threat(context, threats, threat, area);
    return TAC_OK;
}

tac_status tac_threats_remove(tac_context *context, tac_threats *threats, uint32_t id) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    uint32_t *link = key_map_find(&threats->ids, id);
    REQUIRE(*link, TAC_ERR_UNKNOWN_ID);
    const uint32_t slot = *link - 1;
    const struct threat old = *threat_at(threats, slot);
    *threat_at(threats, slot) = (struct threat){.first_patch = REMOVED};
    key_map_remove(&threats->ids, link);
    tac__count_removed(threats, slot, 1);
    tac__forget_area(context, threats, slot, old);
    if (!is_indexed(threats) || threats->removed > live_threats(threats))
        tac__close_up(context, threats);
    tac__tidy_pool(threats);
    return TAC_OK;
}

tac_status tac_threats_clear(tac_threats *threats) {
    REQUIRE(threats, TAC_ERR_NULL);
    tac__forget_areas(threats);
    key_map_forget(&threats->ids);
    tac__forget_removed(threats);
    threats->end = 0;
    return TAC_OK;
}

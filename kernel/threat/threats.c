/* Adding, replacing and removing threats, with the zone kept in step. */
#include "threat/pool.h"

enum { FIRST_CAPACITY = 32, SMALL_GRID_PATCHES = 12 };

static void index_threats(tac_threats *threats) {
    key_map_forget(&threats->ids);
    for (uint32_t i = 0; i < threats->count; i++)
        key_map_number(&threats->ids, threat_at(threats, i)->id);
}

static size_t carve_ids(void *memory, uint32_t capacity, struct key_map *ids) {
    struct carver carver = {memory, 0};
    ids->roots = carve(&carver, key_map_roots(capacity), sizeof *ids->roots);
    ids->nodes = carve(&carver, capacity, sizeof *ids->nodes);
    return carver.used;
}

tac_status tac__grow_threats(tac_threats *threats) {
    const tac_allocator *allocator = &threats->zone.grid.allocator;
    const uint32_t capacity = threats->capacity ? 2 * threats->capacity : FIRST_CAPACITY;
    REQUIRE(capacity <= TAC_MAX_THREATS, TAC_ERR_LIMIT);
    TRY(reserve(allocator, &threats->list, (capacity + 1) * sizeof(struct threat)));
    TRY(tac__reserve_filled(allocator, &threats->id_memory,
                            carve_ids(NULL, capacity, &(struct key_map){0}), 0));
    carve_ids(threats->id_memory.data, capacity, &threats->ids);
    key_map_clear(&threats->ids, capacity);
    threats->capacity = capacity;
    index_threats(threats);
    return TAC_OK;
}

tac_status tac_threats_create(const tac_grid *grid, tac_threats **threats) {
    REQUIRE(grid && threats, TAC_ERR_NULL);
    tac_threats *made = tac__allocate_zeroed(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->zone.grid.allocator = grid->allocator;
    if (tac__set_bind(&made->zone, grid, &grid->allocator) < 0 || tac__grow_threats(made) < 0) {
        tac_threats_destroy(made);
        return TAC_ERR_NO_MEMORY;
    }
    made->tracks_box = patches_in(grid_box(grid)) > SMALL_GRID_PATCHES;
    if (!made->tracks_box) made->zone.box = grid_box(grid);
    *threats = made;
    return TAC_OK;
}

void tac_threats_destroy(tac_threats *threats) {
    if (!threats) return;
    const tac_allocator *allocator = &threats->zone.grid.allocator;
    const struct buffer *buffers[] = {&threats->zone.memory, &threats->list, &threats->patches,
                                      &threats->id_memory};
    for (int i = 0; i < 4; i++) release_buffer(allocator, buffers[i]);
    tac__release(allocator, threats, sizeof *threats);
}

tac_status tac_threats_add(tac_context *context, tac_threats *threats, const tac_piece *piece) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    return ON_TIER(context->tier, put_piece)(context, threats, piece, false);
}

tac_status tac_threats_replace(tac_context *context, tac_threats *threats, const tac_piece *piece) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    return ON_TIER(context->tier, put_piece)(context, threats, piece, true);
}

tac_status tac_threats_add_all(tac_context *context, tac_threats *threats, const tac_piece *pieces,
                               uint32_t count, uint32_t stride) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_THREATS - threats->count, TAC_ERR_LIMIT);
    TRY(check_stride(pieces, count, &stride));
    const uint32_t count_before = threats->count, patches_before = threats->patch_count;
    tac_status status = TAC_OK;
    for (uint32_t i = 0; i < count && status == TAC_OK; i++)
        status = tac_threats_add(context, threats, element_at(pieces, stride, i));
    if (status < 0) {
        threats->count = count_before;
        threats->patch_count = patches_before;
        index_threats(threats);
        tac__repair_zone(context, threats, threats->zone.box);
    }
    return status;
}

static tac_status put_area(tac_context *context, tac_threats *threats, uint32_t id,
                           const tac_set *area, bool replaces) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    REQUIRE_ON(&threats->zone.grid, area);
    uint32_t *link = NULL;
    TRY(find_place(threats, id, replaces, &link));
    TRY(tac__store_area(context, threats, area, tac__set_bounds(area)));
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

static tac_status find_threat(const tac_threats *threats, uint32_t id, struct threat **threat) {
    const uint32_t entry = *key_map_find(&threats->ids, id);
    REQUIRE(entry, TAC_ERR_UNKNOWN_ID);
    *threat = threat_at(threats, entry - 1);
    return TAC_OK;
}

tac_status tac_threats_area(tac_context *context, const tac_threats *threats, uint32_t id,
                            tac_set *area) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    REQUIRE_ON(&threats->zone.grid, area);
    struct threat *threat = NULL;
    TRY(find_threat(threats, id, &threat));
    set_clear(area);
    area->box = box_meet(threat_box(threat), grid_box(&area->grid));
    tac__merge_threat(context, threats, threat, area);
    return TAC_OK;
}

tac_status tac_threats_remove(tac_context *context, tac_threats *threats, uint32_t id) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    struct threat *threat = NULL;
    TRY(find_threat(threats, id, &threat));
    const struct threat old = *threat;
    memmove(threat, threat + 1,
            (size_t)(threat_at(threats, --threats->count) - threat) * sizeof *threat);
    index_threats(threats);
    tac__forget_area(context, threats, old);
    return TAC_OK;
}

tac_status tac_threats_clear(tac_threats *threats) {
    REQUIRE(threats, TAC_ERR_NULL);
    tac__forget_areas(threats);
    key_map_forget(&threats->ids);
    threats->count = 0;
    return TAC_OK;
}

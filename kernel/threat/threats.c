/* Adding, replacing and removing threats, with the zone kept in step. */
#include "threat/attacker.h"
#include "threat/pool.h"

/* The zone's box is never more than this many times as large as it would be, or as the pool. */
enum { BOX_SLACK = 8 };

static void number_ids(tac_threats *threats) {
    key_map_forget(&threats->ids);
    for (uint32_t slot = 0; slot < threats->end; slot++)
        key_map_number(&threats->ids, threat_at(threats, slot)->id);
}

/* Adds to the count of removed slots at a slot. */
static void count_removed(tac_threats *threats, uint32_t slot, uint32_t change) {
    for (uint32_t i = slot + 1; i <= threats->capacity; i += i & (0 - i))
        threats->removed_tree[i] += change;
    threats->removed += change;
}

static void forget_removed(tac_threats *threats) {
    for (uint32_t slot = 0; threats->removed; slot++)
        if (threat_at(threats, slot)->first_patch == REMOVED)
            count_removed(threats, slot, UINT32_MAX);
}

/* Gives the threats that are left the first slots. Their lists take no more chunks than before. */
static void close_up(const tac_context *context, tac_threats *threats) {
    forget_removed(threats);
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < threats->end; slot++)
        if (threat_at(threats, slot)->first_patch != REMOVED)
            *threat_at(threats, kept++) = *threat_at(threats, slot);
    threats->end = kept;
    number_ids(threats);
    tac__forget_blocks(threats);
    if (is_indexed(threats)) tac__list_threats(context, threats, 0, threats->end);
}

static size_t carve_slots(void *memory, uint32_t capacity, struct key_map *ids,
                          uint32_t **removed_tree) {
    struct carver carver = {memory, 0};
    ids->roots = carve(&carver, key_map_roots(capacity), sizeof *ids->roots);
    ids->nodes = carve(&carver, capacity, sizeof *ids->nodes);
    *removed_tree = carve(&carver, capacity + (size_t)1, sizeof **removed_tree);
    return carver.used;
}

/* No slot may be a removed one. */
static tac_status grow_slots(tac_threats *threats, uint32_t capacity) {
    const tac_allocator *allocator = &threats->zone.grid.allocator;
    TRY(reserve(allocator, &threats->list, (capacity + 1) * sizeof(struct threat)));
    TRY(tac__reserve_filled(allocator, &threats->id_memory,
                            carve_slots(NULL, capacity, &(struct key_map){0}, &(uint32_t *){NULL}),
                            0));
    carve_slots(threats->id_memory.data, capacity, &threats->ids, &threats->removed_tree);
    memset(threats->removed_tree, 0, (capacity + (size_t)1) * sizeof *threats->removed_tree);
    key_map_clear(&threats->ids, capacity);
    threats->capacity = capacity;
    number_ids(threats);
    return TAC_OK;
}

tac_status tac__make_room(const tac_context *context, tac_threats *threats) {
    const uint32_t capacity = threats->capacity;
    REQUIRE(live_threats(threats) < TAC_MAX_THREATS, TAC_ERR_LIMIT);
    if (threats->end < capacity) return TAC_OK;
    if (threats->removed) close_up(context, threats);
    const bool is_tight = threats->end > capacity - capacity / 4 && capacity < TAC_MAX_THREATS;
    return is_tight ? grow_slots(threats, 2 * capacity) : TAC_OK;
}

tac_status tac_threats_create(const tac_grid *grid, tac_threats **threats) {
    REQUIRE(grid && threats, TAC_ERR_NULL);
    tac_threats *made = tac__allocate_zeroed(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->zone.grid.allocator = grid->allocator;
    if (tac__set_bind(&made->zone, grid, &grid->allocator) < 0 ||
        grow_slots(made, FEW_THREATS) < 0) {
        tac_threats_destroy(made);
        return TAC_ERR_NO_MEMORY;
    }
    made->patch_count = FIRST_PATCH;
    made->boxed_patches = patches_in(grid_box(grid)) / BOX_SLACK;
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
    tac__release(allocator, threats, sizeof *threats);
}

static tac_status put_piece(tac_context *context, tac_threats *threats, const tac_piece *piece,
                            bool replaces) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    TRY(ON_TIER(context->tier, put_piece)(context, threats, piece, replaces));
    struct attacker attacker;
    TRY(read_attacker(piece, &threats->zone.grid, &attacker));
    threat_at(threats, *key_map_find(&threats->ids, attacker.id) - 1)->origin =
        origin_of(&attacker, &threats->zone.grid);
    return TAC_OK;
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
    close_up(context, threats);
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
    TRY(tac__store_area(context, threats, area, tac__set_bounds(area)));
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
    count_removed(threats, slot, 1);
    tac__forget_area(context, threats, slot, old);
    if (!is_indexed(threats) || threats->removed > live_threats(threats))
        close_up(context, threats);
    tac__tidy_pool(threats);
    return TAC_OK;
}

tac_status tac_threats_clear(tac_threats *threats) {
    REQUIRE(threats, TAC_ERR_NULL);
    tac__forget_areas(threats);
    key_map_forget(&threats->ids);
    forget_removed(threats);
    threats->end = 0;
    return TAC_OK;
}

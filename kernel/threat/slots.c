/* The slots of a side's threats: making room, and closing up after those that were removed. */
#include "threat/pool.h"

static void number_ids(tac_threats *threats) {
    key_map_forget(&threats->ids);
    for (uint32_t slot = 0; slot < threats->end; slot++)
        key_map_number(&threats->ids, threat_at(threats, slot)->id);
}

void tac__count_removed(tac_threats *threats, uint32_t slot, uint32_t change) {
    for (uint32_t i = slot + 1; i <= threats->capacity; i += i & (0 - i))
        threats->removed_tree[i] += change;
    threats->removed += change;
}

void tac__forget_removed(tac_threats *threats) {
    for (uint32_t slot = 0; threats->removed; slot++)
        if (threat_at(threats, slot)->first_patch == REMOVED)
            tac__count_removed(threats, slot, UINT32_MAX);
}

void tac__close_up(const tac_context *context, tac_threats *threats) {
    tac__forget_removed(threats);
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

tac_status tac__grow_slots(tac_threats *threats, uint32_t capacity) {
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
    if (threats->removed) tac__close_up(context, threats);
    const bool is_tight = threats->end > capacity - capacity / 4 && capacity < TAC_MAX_THREATS;
    return is_tight ? tac__grow_slots(threats, 2 * capacity) : TAC_OK;
}

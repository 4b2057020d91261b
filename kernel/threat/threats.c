/* Adding, replacing and removing threats, with the zone kept in step. */
#include "threat/threats.h"
#include "threat/board_threat.h"

enum { FIRST_CAPACITY = 32, SMALL_GRID_PATCHES = 12 };

static uint32_t patches_in(struct box box) {
    return box_is_empty(box)
               ? 0
               : (uint32_t)(patches_for(box_width(box)) * patches_for(box_height(box)));
}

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

NEVER_INLINE tac_status grow_threats(tac_threats *threats) {
    const tac_allocator *allocator = &threats->zone.grid.allocator;
    const uint32_t capacity = threats->capacity ? 2 * threats->capacity : FIRST_CAPACITY;
    REQUIRE(capacity <= TAC_MAX_THREATS, TAC_ERR_LIMIT);
    TRY(reserve(allocator, &threats->list, capacity * sizeof(struct threat)));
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
    if (tac__set_bind(&made->zone, grid, &grid->allocator) < 0 || grow_threats(made) < 0) {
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

static inline tac_status reserve_patches(tac_threats *threats, uint32_t more) {
    const uint64_t patches = (uint64_t)threats->patch_count + more;
    REQUIRE(patches <= UINT32_MAX, TAC_ERR_NO_MEMORY);
    return reserve(&threats->zone.grid.allocator, &threats->patches, patches * PATCH_BYTES);
}

/* Gives a threat the next patches of the pool, which hold its area or soon will. */
static inline void claim_patches(tac_threats *threats, struct threat *threat, struct box box,
                                 uint32_t patches) {
    threat->first_patch = threats->patch_count;
    threat->x = (int16_t)box.x0, threat->y = (int16_t)box.y0;
    threat->width = (uint16_t)max32(box_width(box), 0),
    threat->height = (uint16_t)max32(box_height(box), 0);
    threats->patch_count += patches;
    if (threats->tracks_box)
        threats->zone.box = box_clip(box_join(threats->zone.box, box), &threats->zone.grid);
}

static void merge_threat(const tac_context *context, const tac_threats *threats,
                         const struct threat *threat, tac_set *set) {
    if (!box_is_empty(threat_box(threat))) ON_TIER(context->tier, merge_patches)
    (patch_at(threats, threat->first_patch), threat_box(threat), set);
}

/* This and store_piece write an area into the pool, the zone and `threat`, or change nothing. */
static tac_status store_area(const tac_context *context, tac_threats *threats, const tac_set *area,
                             struct box box, struct threat *threat) {
    TRY(reserve_patches(threats, patches_in(box)));
    if (!box_is_empty(box))
        ON_TIER(context->tier, cut_patches)(area, box, patch_at(threats, threats->patch_count));
    claim_patches(threats, threat, box, patches_in(box));
    merge_threat(context, threats, threat, &threats->zone);
    return TAC_OK;
}

NEVER_INLINE tac_status store_by_sets(tac_context *context, tac_threats *threats,
                                      const struct attacker *attacker, const struct board *board,
                                      struct threat *threat) {
    tac_set *area = NULL;
    TRY(tac__attacker_area(context, attacker, board, &threats->zone.grid, &area));
    return store_area(context, threats, area, area->box, threat);
}

/* Returns the size of the board that holds the area, IN_DOUBT if the walk was not made, or TOO_WIDE
 * if `board` holds its stops. */
ALWAYS_INLINE int32_t walk_and_strike_on_boards(const struct attacker *attacker,
                                                struct board *board, const struct area_sink *sink) {
    tac_context *context = sink->context;
    struct choice choice;
    choose_boards(context, &attacker->walk, &choice);
    const bool strikes = strikes_on_boards(context);
    if (strikes && kernel_serves(KERNEL_PATCH, choice.needs))
        return ON_TIER(context->tier, threat_from_patch)(attacker, &choice, board, sink);
    if (!kernel_serves(KERNEL_BOARDS, choice.needs) ||
        !ON_TIER(context->tier, walk_on_boards)(&attacker->walk, &choice, board))
        return IN_DOUBT;
    return strikes ? ON_TIER(context->tier, strike_from_board)(attacker, board, sink) : TOO_WIDE;
}

ALWAYS_INLINE tac_status store_piece(tac_context *context, tac_threats *threats,
                                     struct attacker *attacker, struct threat *threat) {
    struct walk *walk = &attacker->walk;
    if (UNLIKELY(walk->starts)) TRY(tac__gather_starts(context, walk));
    if (UNLIKELY(!has_start(walk, &threats->zone.grid)))
        return store_area(context, threats, NULL, NO_BOX, threat);
    TRY(reserve_patches(threats, 4));
    const struct area_sink sink = {context, patch_at(threats, threats->patch_count),
                                   &threats->zone};
    struct board board;
    int32_t size = IN_DOUBT;
    if (attacker->moves) {
        size = walk_and_strike_on_boards(attacker, &board, &sink);
        if (size != IN_DOUBT) context->used |= TAC_METHOD_BITBOARDS;
        /* Over several turns, the boards may still serve each turn alone. */
        else if (!(walk->needs & NEEDS_TURNS)) walk->needs |= NEEDS_BYTES;
    } else if (strikes_on_boards(context)) {
        size = ON_TIER(context->tier, strike_from_start)(attacker, &sink);
    }
    if (size <= TOO_WIDE)
        return store_by_sets(context, threats, attacker,
                             size == TOO_WIDE && attacker->moves ? &board : NULL, threat);
    claim_patches(threats, threat,
                  box_grow(tile_box(walk->at), board_radius(size), board_radius(size)),
                  (uint32_t)(size * size));
    return TAC_OK;
}

/* Finds where a new id belongs. The list's next threat counts only once it is enlisted. */
ALWAYS_INLINE tac_status prepare_threat(tac_threats *threats, uint32_t id, uint32_t **link) {
    if (UNLIKELY(threats->count == threats->capacity)) TRY(grow_threats(threats));
    *link = key_map_find(&threats->ids, id);
    return **link ? TAC_ERR_DUPLICATE_ID : TAC_OK;
}

ALWAYS_INLINE tac_status enlist_threat(tac_threats *threats, uint32_t id, uint32_t *link) {
    threat_at(threats, threats->count++)->id = id;
    key_map_add(&threats->ids, link, id);
    return TAC_OK;
}

tac_status tac_threats_add(tac_context *context, tac_threats *threats, const tac_piece *piece) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    struct attacker attacker;
    TRY(read_attacker(piece, &threats->zone.grid, &attacker));
    uint32_t *link = NULL;
    TRY(prepare_threat(threats, attacker.id, &link));
    TRY(store_piece(context, threats, &attacker, threat_at(threats, threats->count)));
    return enlist_threat(threats, attacker.id, link);
}

tac_status tac_threats_add_area(tac_context *context, tac_threats *threats, uint32_t id,
                                const tac_set *area) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    REQUIRE_ON(&threats->zone.grid, area);
    uint32_t *link = NULL;
    TRY(prepare_threat(threats, id, &link));
    TRY(store_area(context, threats, area, tac__set_bounds(area),
                   threat_at(threats, threats->count)));
    return enlist_threat(threats, id, link);
}

/* Rebuilds the part of the zone that lost an area. */
static void repair_zone(const tac_context *context, tac_threats *threats, struct box box) {
    box = box_meet(box, grid_box(&threats->zone.grid));
    tac__set_remove_box(&threats->zone, box);
    for (uint32_t i = 0; i < threats->count; i++)
        if (!box_is_empty(box_meet(box, threat_box(threat_at(threats, i)))))
            merge_threat(context, threats, threat_at(threats, i), &threats->zone);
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
        threats->count = count_before, threats->patch_count = patches_before;
        index_threats(threats);
        repair_zone(context, threats, threats->zone.box);
    }
    return status;
}

/* Closes the gap that an area no longer in the list leaves in the pool and the zone. */
static void forget_area(const tac_context *context, tac_threats *threats, struct threat gone) {
    const uint32_t patches = patches_in(threat_box(&gone));
    if (!patches) return;
    threats->patch_count -= patches;
    memmove(patch_at(threats, gone.first_patch), patch_at(threats, gone.first_patch + patches),
            (size_t)(threats->patch_count - gone.first_patch) * PATCH_BYTES);
    for (uint32_t i = 0; i < threats->count; i++)
        if (threat_at(threats, i)->first_patch > gone.first_patch)
            threat_at(threats, i)->first_patch -= patches;
    repair_zone(context, threats, threat_box(&gone));
}

static tac_status find_threat(const tac_threats *threats, uint32_t id, struct threat **threat) {
    const uint32_t entry = *key_map_find(&threats->ids, id);
    REQUIRE(entry, TAC_ERR_UNKNOWN_ID);
    *threat = threat_at(threats, entry - 1);
    return TAC_OK;
}

tac_status tac_threats_replace(tac_context *context, tac_threats *threats, const tac_piece *piece) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    struct attacker attacker;
    TRY(read_attacker(piece, &threats->zone.grid, &attacker));
    struct threat *threat = NULL;
    TRY(find_threat(threats, attacker.id, &threat));
    const struct threat old = *threat;
    TRY(store_piece(context, threats, &attacker, threat));
    forget_area(context, threats, old);
    return TAC_OK;
}

static tac_status find_for_area(const tac_context *context, const tac_threats *threats, uint32_t id,
                                const tac_set *area, struct threat **threat) {
    REQUIRE(context && threats, TAC_ERR_NULL);
    REQUIRE_ON(&threats->zone.grid, area);
    return find_threat(threats, id, threat);
}

tac_status tac_threats_replace_area(tac_context *context, tac_threats *threats, uint32_t id,
                                    const tac_set *area) {
    struct threat *threat = NULL;
    TRY(find_for_area(context, threats, id, area, &threat));
    const struct threat old = *threat;
    TRY(store_area(context, threats, area, tac__set_bounds(area), threat));
    forget_area(context, threats, old);
    return TAC_OK;
}

tac_status tac_threats_area(tac_context *context, const tac_threats *threats, uint32_t id,
                            tac_set *area) {
    struct threat *threat = NULL;
    TRY(find_for_area(context, threats, id, area, &threat));
    set_clear(area);
    area->box = box_meet(threat_box(threat), grid_box(&area->grid));
    merge_threat(context, threats, threat, area);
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
    forget_area(context, threats, old);
    return TAC_OK;
}

tac_status tac_threats_clear(tac_threats *threats) {
    REQUIRE(threats, TAC_ERR_NULL);
    const struct bitmap zone = threats->zone.bits;
    key_map_forget(&threats->ids);
    /* Scattered threats have a wide box between them, and then it is cheaper to wipe each. */
    const bool wipes_each = patches_in(threats->zone.box) > 2 * (uint64_t)threats->patch_count;
    for (uint32_t i = 0; wipes_each && i < threats->count; i++)
        bitmap_wipe(zone, threat_box(threat_at(threats, i)));
    if (!wipes_each) bitmap_wipe(zone, threats->zone.box);
    if (threats->tracks_box) threats->zone.box = NO_BOX;
    threats->count = threats->patch_count = 0;
    return TAC_OK;
}

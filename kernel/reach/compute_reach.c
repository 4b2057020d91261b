/* Computing a reach. */
#include "reach/reach.h"
#include "reach/run.h"
#include "search/safest.h"

/* Gives the old distance map as much room as the new, so that repeating a query never allocates.
 * The old one stays whole if that fails. */
static tac_status match_room(struct distance_map *old, const struct distance_map *fresh) {
    for (int32_t i = 0; i < MAP_BUFFERS; i++) {
        struct buffer *buffer = map_buffer(old->memory, i);
        const size_t size = map_buffer(fresh->memory, i)->size;
        if (!UNLIKELY(buffer->size < size)) continue;
        const struct buffer larger = {tac__allocate_zeroed(old->allocator, size), size};
        REQUIRE(larger.data, TAC_ERR_NO_MEMORY);
        if (buffer->data) memcpy(larger.data, buffer->data, buffer->size);
        const uintptr_t window = (uintptr_t)old->window - (uintptr_t)buffer->data;
        if (old->side && window < buffer->size) old->window = (uint8_t *)larger.data + window;
        release_buffer(old->allocator, buffer);
        *buffer = larger;
    }
    return TAC_OK;
}

/* Makes the distance map that has just been filled the reach's own. */
ALWAYS_INLINE tac_status show_spare_map(const tac_context *context, tac_reach *reach) {
    const tac_status status = match_room(reach->map, reach->spare);
    if (status < 0) update_view(&reach->view, reach->map);
    TRY(status);
    tac__wipe_scattered(reach);
    struct distance_map *filled = reach->spare;
    reach->spare = reach->map;
    reach->map = filled;
    show_map(reach, context->tier);
    /* Only now do the sets change, so the piece may have had them as its starts or masks. */
    ON_TIER(context->tier, deliver_map)(reach->map, &reach->tiles, &reach->stops);
    return TAC_OK;
}

/* The choice is optional. */
NEVER_INLINE tac_status replace_map(tac_context *context, tac_reach *reach, struct walk *walk,
                                    struct choice *choice) {
    tac__empty_map(reach->spare);
    if (walk->starts) TRY(tac__gather_starts(context, walk));
    tac_set *stops;
    TRY(walk->needs & NEEDS_TURNS ? tac__walk_all_turns(context, walk, reach->spare, &stops)
        : choice                  ? tac__walk_as_chosen(context, walk, choice, reach->spare)
                                  : tac__walk_one_turn(context, walk, reach->spare));
    return show_spare_map(context, reach);
}

tac_status tac_reach_compute(tac_context *context, tac_reach *reach, const tac_piece *piece) {
    REQUIRE(context && reach, TAC_ERR_NULL);
    const tac_grid *grid = &reach->tiles.grid;
    tac_piece copy;
    struct walk walk;
    EXTEND_PIECE(piece, &copy);
    TRY(read_walk(piece, grid, &walk));
    REQUIRE(walk.costs, TAC_ERR_NULL);
    walk.needs |= NEEDS_TRAIL;
    if (walk.starts || !has_start(&walk, grid) ||
        reach->map->memory->pages.buffer.size < sizeof(struct kept_board))
        return replace_map(context, reach, &walk, NULL);
    struct choice choice;
    choose_bitboards(&walk, &choice);
    if (!may_run(context, KERNEL_PATCH, choice.needs))
        return replace_map(context, reach, &walk, &choice);
    if (!ON_TIER(context->tier, reach_in_patch)(context, reach, &walk, &choice)) {
        walk.needs |= NEEDS_BYTE_PRICES;
        return replace_map(context, reach, &walk, NULL);
    }
    note_kernel(context, KERNEL_PATCH, choice.needs, TAC_METHOD_BITBOARDS);
    return TAC_OK;
}

tac_status tac_reach_compute_safest(tac_context *context, tac_reach *reach, const tac_piece *piece,
                                    const uint8_t *penalties, uint64_t size,
                                    const tac_strides *strides) {
    REQUIRE(context && reach, TAC_ERR_NULL);
    const tac_grid *grid = &reach->tiles.grid;
    struct walk walk;
    struct penalties own = {.cells = penalties};
    TRY(tac__read_lone_walk(piece, &walk));
    REQUIRE_ON(grid, walk.costs);
    TRY(READ_LAYOUT(grid, penalties, size, strides, &own.layout));
    REQUIRE(!(walk.needs & NEEDS_TURNS), TAC_ERR_UNSUPPORTED);
    tac__empty_map(reach->spare);
    if (walk.starts) TRY(tac__gather_starts(context, &walk));
    if (has_start(&walk, grid)) TRY(tac__search_safest(context, &walk, own, reach->spare));
    ON_TIER(context->tier, finish_patches)(&walk, reach->spare);
    return show_spare_map(context, reach);
}

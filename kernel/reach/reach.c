/* A reach's life, and computing it. */
#include "reach/reach.h"
#include "reach/run.h"

tac_status tac_reach_create(const tac_grid *grid, tac_reach **reach) {
    REQUIRE(grid && reach, TAC_ERR_NULL);
    tac_reach *made = tac__allocate_zeroed(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->tiles.grid.allocator = grid->allocator;
    if (tac__set_bind(&made->tiles, grid, &grid->allocator) < 0 ||
        tac__set_bind(&made->stops, grid, &grid->allocator) < 0) {
        tac_reach_destroy(made);
        return TAC_ERR_NO_MEMORY;
    }
    for (int32_t i = 0; i < 2; i++)
        made->sheets[i] = (struct sheet){.box = NO_BOX,
                                         .grid = &made->tiles.grid,
                                         .allocator = &made->tiles.grid.allocator,
                                         .memory = made->memory[i]};
    made->sheet = &made->sheets[0];
    made->spare = &made->sheets[1];
    *reach = made;
    return TAC_OK;
}

void tac_reach_destroy(tac_reach *reach) {
    if (!reach) return;
    const tac_allocator *allocator = &reach->tiles.grid.allocator;
    release_buffer(allocator, &reach->tiles.memory);
    release_buffer(allocator, &reach->stops.memory);
    for (int32_t i = 0; i < 2 * SHEET_BUFFERS; i++)
        release_buffer(allocator, &reach->memory[i / SHEET_BUFFERS][i % SHEET_BUFFERS]);
    tac__release(allocator, reach, sizeof *reach);
}

/* Gives the old sheet as much room as the new, so that repeating a query never allocates. The old
 * one stays whole if that fails. */
static tac_status match_room(struct sheet *old, const struct sheet *fresh) {
    for (int32_t i = 0; i < SHEET_BUFFERS; i++) {
        struct buffer *buffer = &old->memory[i];
        if (!UNLIKELY(buffer->size < fresh->memory[i].size)) continue;
        struct buffer larger = {tac__allocate(old->allocator, fresh->memory[i].size),
                                fresh->memory[i].size};
        REQUIRE(larger.data, TAC_ERR_NO_MEMORY);
        if (i == SHEET_DIRECTORY) memset(larger.data, 0, larger.size);
        if (buffer->data) memcpy(larger.data, buffer->data, buffer->size);
        if (i == SHEET_PANES && old->side)
            old->window = (uint8_t *)larger.data + (old->window - (uint8_t *)buffer->data);
        release_buffer(old->allocator, buffer);
        *buffer = larger;
    }
    return TAC_OK;
}

tac_status tac_reach_compute(tac_context *context, tac_reach *reach, const tac_piece *piece) {
    REQUIRE(context && reach, TAC_ERR_NULL);
    struct walk walk;
    TRY(read_walk(piece, &reach->tiles.grid, &walk));
    REQUIRE(walk.costs, TAC_ERR_NULL);
    walk.needs |= NEEDS_TRAIL;
    if (walk.starts) TRY(tac__gather_starts(context, &walk));
    struct sheet *sheet = reach->spare;
    tac__empty_sheet(sheet);
    tac_set *stops;
    TRY(walk.needs & NEEDS_TURNS ? tac__walk_all_turns(context, &walk, sheet, &stops)
                                 : tac__walk_one_turn(context, &walk, sheet));
    TRY(match_room(reach->sheet, sheet));
    reach->spare = reach->sheet;
    reach->sheet = sheet;
    reach->tier = context->tier;
    /* Only now do the sets change, so the piece may have had them as its starts or masks. */
    ON_TIER(context->tier, deliver_sheet)(sheet, &reach->tiles, &reach->stops);
    return TAC_OK;
}

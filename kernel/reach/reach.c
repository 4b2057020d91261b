/* A reach's life, and computing it. */
#include "reach/reach.h"
#include "reach/board.h"
#include "reach/run.h"

void tac__table_costs(struct cost_view *view, const struct sheet *sheet) {
    view->top = sheet->top;
    view->unit = sheet->unit;
    for (int32_t lane = 0; lane <= sheet->top; lane++) view->costs[lane] = lane_cost(sheet, lane);
}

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
    made->view.costs[0] = TAC_UNREACHABLE;
    update_view(&made->view, made->sheet);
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

/* Clears both sets pane by pane. */
static void wipe_scattered(tac_reach *reach, const struct sheet *sheet) {
    for (uint32_t i = 0; i < sheet->count; i++) {
        const struct box box = box_meet(pane_box(sheet, pane_at(sheet, i)), sheet->box);
        bitmap_wipe(reach->tiles.bits, box);
        bitmap_wipe(reach->stops.bits, box);
    }
    reach->tiles.box = NO_BOX;
    reach->stops.box = NO_BOX;
}

void tac__wipe_reach(tac_reach *reach) {
    if (is_scattered(reach->sheet)) wipe_scattered(reach, reach->sheet);
    set_clear(&reach->tiles);
    set_clear(&reach->stops);
    tac__empty_sheet(reach->sheet);
}

static tac_status replace_sheet(tac_context *context, tac_reach *reach, struct walk *walk) {
    if (walk->starts) TRY(tac__gather_starts(context, walk));
    tac_set *stops;
    TRY(walk->needs & NEEDS_TURNS ? tac__walk_all_turns(context, walk, reach->spare, &stops)
                                  : tac__walk_one_turn(context, walk, reach->spare));
    const tac_status status = match_room(reach->sheet, reach->spare);
    if (status < 0) update_view(&reach->view, reach->sheet);
    TRY(status);
    if (is_scattered(reach->sheet)) wipe_scattered(reach, reach->sheet);
    struct sheet *filled = reach->spare;
    reach->spare = reach->sheet;
    reach->sheet = filled;
    show_sheet(reach, context->tier);
    /* Only now do the sets change, so the piece may have had them as its starts or masks. */
    ON_TIER(context->tier, deliver_sheet)(reach->sheet, &reach->tiles, &reach->stops);
    return TAC_OK;
}

tac_status tac__compute_reach(tac_context *context, tac_reach *reach, const tac_piece *piece) {
    struct walk walk;
    TRY(read_walk(piece, &reach->tiles.grid, &walk));
    REQUIRE(walk.costs, TAC_ERR_NULL);
    walk.needs |= NEEDS_TRAIL;
    tac__empty_sheet(reach->spare);
    return replace_sheet(context, reach, &walk);
}

tac_status tac_reach_compute(tac_context *context, tac_reach *reach, const tac_piece *piece) {
    REQUIRE(context && reach, TAC_ERR_NULL);
    return is_ordinary(piece, &reach->tiles.grid) && piece->costs
               ? ON_TIER(context->tier, reach_in_patch)(context, reach, piece)
               : tac__compute_reach(context, reach, piece);
}

/* An atlas's life, and bringing it up to date. */
#include "overlay/atlas.h"
#include "base/digest.h"

/* If more than one cell in this many is new, so may be the best places for landmarks. */
enum { CELLS_PER_NEW_CELL = 4 };

tac_status tac_atlas_create(const tac_grid *grid, tac_atlas **atlas) {
    REQUIRE(grid && atlas, TAC_ERR_NULL);
    tac_atlas *made = tac__allocate(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    /* Each row's margin serves the next row too. */
    const int32_t pitch = cells_for(grid->width) + 1, count = pitch * (cells_for(grid->height) + 2);
    *made =
        (tac_atlas){.grid = *grid, .cell_count = (uint32_t)count, .beside = {-pitch, -1, pitch, 1}};
    if (RESERVE_FILLED(&grid->allocator, made->cells, count, 0) < 0) {
        tac__release(&grid->allocator, made, sizeof *made);
        return TAC_ERR_NO_MEMORY;
    }
    for (int32_t i = pitch; i < count; i++) {
        made->cells.items[i].x = (uint16_t)(i % pitch * CELL_PITCH);
        made->cells.items[i].y = (uint16_t)((i / pitch - 1) * CELL_PITCH);
    }
    *atlas = made;
    return TAC_OK;
}

void tac_atlas_destroy(tac_atlas *atlas) {
    if (!atlas) return;
    const tac_allocator *allocator = &atlas->grid.allocator;
    for (uint32_t i = 0; i < atlas->cell_count; i++)
        release_buffer(allocator, &atlas->cells.items[i].rows.buffer);
    release_buffer(allocator, &atlas->cells.buffer);
    release_buffer(allocator, &atlas->lines.buffer);
    tac__release(allocator, atlas, sizeof *atlas);
}

static uint64_t digest_of_steps(const struct cell_walks *walks) {
    uint64_t digest = tac__digest_bytes(0, walks->open, sizeof walks->open);
    for (uint32_t left = walks->headings; left; left &= left - 1)
        digest = tac__digest_bytes(digest, walks->steps[lowest_bit(left)], sizeof *walks->steps);
    return digest;
}

/* Rows are most of an atlas, so a cell has room for no more than it has needed. */
static tac_status reserve_rows(const tac_allocator *allocator, struct atlas_cell *cell,
                               int32_t count) {
    const size_t size = (size_t)count * sizeof(struct table_row);
    if (size <= cell->rows.buffer.size) return TAC_OK;
    void *rows = tac__allocate(allocator, size);
    REQUIRE(rows, TAC_ERR_NO_MEMORY);
    release_buffer(allocator, &cell->rows.buffer);
    cell->rows.buffer = (struct buffer){rows, size};
    return TAC_OK;
}

/* A tile that is closed forgets its potentials, so that they drag no others down when it opens. */
static void take_side(const tac_atlas *atlas, uint32_t index, int32_t side,
                      const struct cell_walks *walks) {
    struct atlas_line *line = atlas->lines.items + line_of(atlas, index, side);
    for (int32_t i = 0; i < PATCH; i++) {
        line->from_before[i] = walks->steps[side & 1 ? HEADING_N : HEADING_W][rim_place(side, i)];
        line->from_after[i] = walks->steps[side & 1 ? HEADING_S : HEADING_E][rim_place(side, i)];
        if (atlas->cells.items[index].open[side] >> i & 1) continue;
        for (int32_t potential = 0; potential < POTENTIALS; potential++)
            line->potentials[potential][i] = ATLAS_FAR;
    }
}

/* A failure leaves the cell as it was. */
static tac_status renew_cell(tac_context *context, const tac_atlas *atlas, const tac_costs *costs,
                             uint32_t index) {
    struct atlas_cell *cell = atlas->cells.items + index;
    struct cell_walks *walks = context->pools.cell_walks.items;
    ON_TIER(context->tier, start_walks)
    (&(struct mover){.costs = costs}, corner_of_cell(cell), walks);
    const uint64_t digest = digest_of_steps(walks);
    if (digest == cell->digest) return TAC_OK;
    uint64_t open = 0;
    for (int32_t i = 0; i < RIM_TILES; i++) {
        const int32_t place = rim_place(i / PATCH, i % PATCH);
        open |= (uint64_t)(walks->open[place / PATCH] >> place % PATCH & 1) << i;
    }
    TRY(reserve_rows(&atlas->grid.allocator, cell, count_bits(open)));
    store_word(cell->open, open);
    cell->digest = digest;
    cell->is_new = true;
    cell->row_count = 0;
    for (int32_t side = 0; side < CELL_SIDES; side++) {
        cell->first_row[side] = cell->row_count;
        cell->row_count = (uint8_t)(cell->row_count + count_bits(cell->open[side]));
        take_side(atlas, index, side, walks);
    }
    ON_TIER(context->tier, fill_table)(walks, cell, context->pools.workspace.items);
    return TAC_OK;
}

static tac_status reserve_for_update(tac_context *context, tac_atlas *atlas) {
    TRY(RESERVE_FILLED(&atlas->grid.allocator, atlas->lines, 2 * (uint64_t)atlas->cell_count, 0));
    TRY(reserve_cell_marks(context, atlas));
    TRY(RESERVE(&context->allocator, context->heaps[HEAP_PAGES].words, atlas->cell_count));
    TRY(RESERVE_POOL(context, workspace, TABLE_ROOM));
    return RESERVE_POOL(context, cell_walks, 1);
}

static uint32_t mark_all_cells(tac_context *context, const tac_atlas *atlas) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < atlas->cell_count; index++)
        if (atlas->cells.items[index].row_count || atlas->cells.items[index].is_new)
            context->pools.marked_cells.items[count++] = index;
    return count;
}

int32_t tac_atlas_update(tac_context *context, tac_atlas *atlas, const tac_costs *costs) {
    REQUIRE(context && atlas, TAC_ERR_NULL);
    REQUIRE_ON(&atlas->grid, costs);
    if (is_stamp_of(atlas->stamp, costs) || !kernel_serves(KERNEL_ATLAS, atlas_needs(costs)))
        return 0;
    tac_set *stale;
    TRY(borrow_set(context, SET_REACHED, &atlas->grid, &stale));
    TRY(reserve_for_update(context, atlas));
    if (!tac__add_edited_cells(stale, (struct footprint){1, 1}, atlas->stamp, costs))
        tac__add_all_cells(stale);
    /* After a failure every cell is checked, and those that were made meanwhile are still new. */
    atlas->stamp = (struct map_stamp){0};
    uint32_t *marked = context->pools.marked_cells.items, new_count = 0;
    for (tac_pos cell = BEFORE_FIRST_TILE; tac_set_next(stale, &cell);) {
        const uint32_t index = atlas_index(atlas, cell);
        TRY(renew_cell(context, atlas, costs, index));
        if (atlas->cells.items[index].is_new) marked[new_count++] = index;
    }
    uint32_t count = new_count;
    if ((int32_t)new_count * CELLS_PER_NEW_CELL >
        cells_for(atlas->grid.width) * cells_for(atlas->grid.height)) {
        TRY(tac__place_landmarks(context, atlas, costs));
        count = mark_all_cells(context, atlas);
    }
    for (int32_t potential = 0; potential < POTENTIALS; potential++)
        ON_TIER(context->tier, lower_potential)(context, atlas, potential, count);
    for (uint32_t i = 0; i < count; i++) atlas->cells.items[marked[i]].is_new = false;
    atlas->stamp = map_stamp_of(costs);
    return (int32_t)new_count;
}

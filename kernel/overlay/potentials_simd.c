/* Lowers a potential after costs have fallen, from cell to cell, the greatest fall first. */
#include "overlay/tables.h"

/* A cell waits at most once, so the heap cannot outgrow its room. */
static void wake_to_lower(struct heap *waiting, struct cell_marks *marks, uint32_t cell,
                          int32_t key) {
    if (!marks[cell].is_listed) heap_put(waiting, (uint32_t)key, cell);
    marks[cell].is_listed = true;
}

void TIERED(lower_potential)(tac_context *context, const tac_atlas *atlas, int32_t potential,
                             uint32_t count) {
    struct heap *waiting = borrow_heap(context, HEAP_PAGES);
    struct cell_marks *marks = context->pools.cell_marks.items;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = context->pools.marked_cells.items[i];
        memcpy(marks[index].fallen, atlas->cells.items[index].open, sizeof marks->fallen);
        wake_to_lower(waiting, marks, index, 0);
    }
    while (waiting->count) {
        const uint32_t index = heap_take(waiting);
        const struct atlas_cell *cell = atlas->cells.items + index;
        row32 rim[CELL_SIDES];
        for (int32_t side = 0; side < CELL_SIDES; side++) rim[side] = row_splat(ATLAS_FAR);
        for (int32_t side = 0; side < CELL_SIDES; side++) {
            const struct atlas_line *line = atlas->lines.items + line_of(atlas, index, side);
            const int32_t *own = line->potentials[potential];
            if (marks[index].fallen[side])
                cross_cell(cell, side, marks[index].fallen[side] & ~redundant_tiles(line, own), own,
                           rim);
        }
        marks[index] = (struct cell_marks){0};
        for (int32_t side = 0; side < CELL_SIDES; side++) {
            int32_t *own = atlas->lines.items[line_of(atlas, index, side)].potentials[potential];
            const row32 before = row_load(own), after = row_min(before, rim[side]);
            const uint32_t fallen = fallen_lanes(before, after),
                           other = cell_beside(atlas, index, side);
            row_store(own, after);
            if (!fallen || !atlas->cells.items[other].row_count) continue;
            marks[other].fallen[side ^ 2] |= (uint16_t)fallen;
            wake_to_lower(waiting, marks, other, ATLAS_FAR + row_least(row_sub(after, before)));
        }
    }
}

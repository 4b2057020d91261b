#include "reach/sheet.h"
#include "reach/lanes.h"

/* A walk that needs more panes than this grows the sheet as it goes. */
enum { MOST_RESERVED_RADIUS = 47 };

enum { WIDE_WINDOW = 2 * PANE_ROWS, WINDOW_BYTES = WIDE_WINDOW * WIDE_WINDOW };

void tac__empty_sheet(struct sheet *sheet) {
    uint32_t *directory = sheet->memory[SHEET_DIRECTORY].data;
    for (uint32_t i = 0; i < sheet->count; i++) directory[pane_at(sheet, i)->entry] = 0;
    sheet->form = SHEET_EMPTY;
    sheet->box = NO_BOX;
    sheet->side = 0;
    sheet->count = 0;
    sheet->detour_count = 0;
    sheet->has_notes = false;
    sheet->has_turns = false;
    sheet->follows_search = false;
}

/* The start of the panes along one axis: far enough back to hold the tile before the grid. */
static int32_t first_pane(int32_t middle, int32_t shift) {
    const int32_t length = 1 << shift;
    return ((middle - length / 2 + 1) & (length - 1)) - length;
}

static int64_t panes_across(int64_t radius, int32_t shift) {
    return 1 + 2 * ((radius + (1 << shift) / 2) >> shift);
}

tac_status tac__open_sheet(struct sheet *sheet, enum sheet_form form, size_t body_size,
                           tac_pos middle, int64_t radius) {
    ASSERT(sheet->form == SHEET_EMPTY && body_size % _Alignof(struct pane) == 0);
    sheet->shift_x = pane_shift_x(form);
    sheet->shift_y = pane_shift_y(form);
    sheet->origin =
        (tac_pos){first_pane(middle.x, sheet->shift_x), first_pane(middle.y, sheet->shift_y)};
    sheet->pitch = sheet->grid->width / PATCH + 3;
    sheet->notes_at = (uint32_t)body_size;
    sheet->pane_size = sheet->notes_at + (1U << (sheet->shift_x + sheet->shift_y));
    TRY(tac__reserve_filled(
        sheet->allocator, &sheet->memory[SHEET_DIRECTORY],
        (uint64_t)(sheet->pitch * (sheet->grid->height / PATCH + 3)) * sizeof(uint32_t), 0));
    radius = min64(radius, MOST_RESERVED_RADIUS);
    TRY(reserve(
        sheet->allocator, &sheet->memory[SHEET_PANES],
        (uint64_t)(panes_across(radius, sheet->shift_x) * panes_across(radius, sheet->shift_y)) *
                sheet->pane_size +
            WINDOW_BYTES));
    sheet->form = form;
    return TAC_OK;
}

tac_status tac__add_pane(struct sheet *sheet, tac_pos at, struct pane **pane) {
    TRY(reserve(sheet->allocator, &sheet->memory[SHEET_PANES],
                (sheet->count + (uint64_t)1) * sheet->pane_size));
    uint32_t *entry = directory_entry(sheet, at);
    ASSERT(!*entry);
    struct pane *added = pane_at(sheet, sheet->count++);
    *entry = sheet->count;
    added->entry = (uint32_t)(entry - (uint32_t *)sheet->memory[SHEET_DIRECTORY].data);
    added->corner = (tac_pos){at.x - ((at.x - sheet->origin.x) & ((1 << sheet->shift_x) - 1)),
                              at.y - ((at.y - sheet->origin.y) & ((1 << sheet->shift_y) - 1))};
    if (sheet->has_notes)
        memset((char *)added + sheet->notes_at, 0, sheet->pane_size - sheet->notes_at);
    *pane = added;
    return TAC_OK;
}

tac_status tac__add_cell_pane(struct sheet *sheet, tac_pos at, struct pane **pane) {
    TRY(tac__add_pane(sheet, at, pane));
    struct cell_pane *added = (struct cell_pane *)*pane;
    /* In short pieces, which are plain stores: one long fill would be slow to start. */
    memset(added->pane.tiles[0], 0, sizeof added->pane.tiles[0]);
    memset(added->pane.stops[0], 0, sizeof added->pane.stops[0]);
    for (int32_t i = 0; i < PATCH * PATCH; i += 8)
        memset(added->cells + i, 0xFF, 8 * sizeof *added->cells);
    return TAC_OK;
}

static void copy_to_window(const struct lane_pane *pane, struct box box, uint8_t *window) {
    const tac_pos corner = {pane->pane.corner.x - box.x0, pane->pane.corner.y - box.y0};
    const int32_t top = max32(pane->ready_top, -corner.y),
                  end = min32(pane->ready_end, WIDE_WINDOW - corner.y);
    for (int32_t x = max32(-corner.x, 0); x < min32(ROW_BYTES, WIDE_WINDOW - corner.x); x += PATCH)
        for (int32_t y = top; y < end; y++)
            memcpy(window + (corner.y + y) * WIDE_WINDOW + corner.x + x,
                   pane->lanes[FIRST_LANE_ROW + y].bytes + x, PATCH);
}

tac_status tac__open_window(struct sheet *sheet) {
    if (sheet->form != SHEET_BYTES) return TAC_OK;
    struct box box = pane_box(sheet, pane_at(sheet, 0));
    sheet->window = ((const struct lane_pane *)pane_at(sheet, 0))->lanes[FIRST_LANE_ROW].bytes;
    if (sheet->count > 1) {
        box = box_grow(box, PATCH, PATCH);
        if (box_width(box_join(box, sheet->box)) > WIDE_WINDOW ||
            box_height(box_join(box, sheet->box)) > WIDE_WINDOW)
            return TAC_OK;
        TRY(reserve(sheet->allocator, &sheet->memory[SHEET_PANES],
                    (uint64_t)sheet->count * sheet->pane_size + WINDOW_BYTES));
        uint8_t *window = memset(pane_at(sheet, sheet->count), 0, WINDOW_BYTES);
        for (uint32_t i = 0; i < sheet->count; i++)
            copy_to_window((const struct lane_pane *)pane_at(sheet, i), box, window);
        sheet->window = window;
    }
    sheet->window_corner = (tac_pos){box.x0, box.y0};
    sheet->side = (uint32_t)box_width(box);
    return TAC_OK;
}

void tac__bound_cells(struct sheet *sheet) {
    for (uint32_t i = 0; i < sheet->count; i++) {
        const struct pane *pane = pane_at(sheet, i);
        uint32_t columns = 0, rows = 0;
        for (int32_t y = 0; y < PATCH; y++) {
            columns |= pane->tiles[0][y];
            rows |= (uint32_t)(pane->tiles[0][y] != 0) << y;
        }
        if (rows) sheet->box = box_join(sheet->box, box_of_bits(pane->corner, columns, rows));
    }
}

int32_t tac__pane_cost(const struct sheet *sheet, tac_pos at) {
    if (sheet->side || !box_holds(sheet->box, at)) return TAC_UNREACHABLE;
    if (sheet->form == SHEET_BYTES) return cost_in_panes(sheet, SHEET_BYTES, at);
    return sheet->form == SHEET_SHORTS ? cost_in_panes(sheet, SHEET_SHORTS, at)
                                       : cost_in_panes(sheet, SHEET_CELLS, at);
}

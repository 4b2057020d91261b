#include "reach/forms.h"
#include "reach/lanes.h"

enum { WIDE_WINDOW = 2 * PAGE_ROWS, WINDOW_BYTES = WIDE_WINDOW * WIDE_WINDOW };

static void copy_to_window(const struct lane_page *page, struct box box, uint8_t *window) {
    const tac_pos corner = {page->page.corner.x - box.x0, page->page.corner.y - box.y0};
    const int32_t top = max32(first_row_in_use(page), -corner.y),
                  end = min32(end_of_rows_in_use(page), WIDE_WINDOW - corner.y);
    for (int32_t x = max32(-corner.x, 0); x < min32(ROW_BYTES, WIDE_WINDOW - corner.x); x += PATCH)
        for (int32_t y = top; y < end; y++)
            memcpy(window + (corner.y + y) * WIDE_WINDOW + corner.x + x,
                   page->lanes[FIRST_LANE_ROW + y].bytes + x, PATCH);
}

tac_status tac__open_window(struct distance_map *map) {
    if (map->form != FORM_BYTES) return TAC_OK;
    struct box box = page_box(map, page_at(map, 0));
    map->window = ((const struct lane_page *)page_at(map, 0))->lanes[FIRST_LANE_ROW].bytes;
    if (map->count > 1) {
        box = box_grow(box, PATCH, PATCH);
        if (box_width(box_join(box, map->box)) > WIDE_WINDOW ||
            box_height(box_join(box, map->box)) > WIDE_WINDOW)
            return TAC_OK;
        TRY(RESERVE(map->allocator, map->memory->window, WINDOW_BYTES));
        uint8_t *window = memset(map->memory->window.items, 0, WINDOW_BYTES);
        for (uint32_t i = 0; i < map->count; i++)
            copy_to_window((const struct lane_page *)page_at(map, i), box, window);
        map->window = window;
    }
    map->window_corner = (tac_pos){box.x0, box.y0};
    map->side = (uint32_t)box_width(box);
    return TAC_OK;
}

int32_t tac__page_cost(const struct distance_map *map, tac_pos at) {
    if (map->side || !box_holds(map->box, at)) return TAC_UNREACHABLE;
    if (map->form == FORM_BYTES) return cost_in_pages(map, FORM_BYTES, at);
    return map->form == FORM_SHORTS ? cost_in_pages(map, FORM_SHORTS, at)
                                    : cost_in_pages(map, FORM_CELLS, at);
}

/* Sets to and from arrays of one byte per tile. */
#include "grid/set_cells.h"

static bool suits_vectors(const tac_set *set, struct layout layout) {
    return layout.x == 1 && set->grid.width >= PATCH;
}

static void import_one_by_one(const tac_set *set, const uint8_t *cells, struct layout layout) {
    const int32_t width = set->grid.width, height = set->grid.height;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x += PATCH) {
            uint32_t row = 0;
            for (int32_t i = min32(PATCH, width - x); i-- > 0;)
                row = 2 * row + (cells[layout_index(layout, x + i, y)] != 0);
            *bitmap_row(set->bits, x, y) = (uint16_t)row;
        }
    }
}

static void export_one_by_one(const tac_set *set, uint8_t *cells, struct layout layout) {
    const int32_t width = set->grid.width, height = set->grid.height;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x += PATCH) {
            const uint32_t row = *bitmap_row(set->bits, x, y);
            const int32_t columns = min32(PATCH, width - x);
            for (int32_t i = 0; i < columns; i++)
                cells[layout_index(layout, x + i, y)] = row >> i & 1;
        }
    }
}

tac_status tac_set_import(tac_set *set, const uint8_t *cells, uint64_t size,
                          const tac_strides *strides) {
    REQUIRE(set, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&set->grid, cells, size, strides, &layout));
    if (suits_vectors(set, layout)) ON_ANY_CPU(import_rows)(set, cells + layout.origin, layout.y);
    else import_one_by_one(set, cells, layout);
    set->box = grid_box(&set->grid);
    set->box = tac__set_bounds(set);
    return TAC_OK;
}

tac_status tac_set_export(const tac_set *set, uint8_t *cells, uint64_t size,
                          const tac_strides *strides) {
    REQUIRE(set, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&set->grid, cells, size, strides, &layout));
    if (suits_vectors(set, layout)) ON_ANY_CPU(export_rows)(set, cells + layout.origin, layout.y);
    else export_one_by_one(set, cells, layout);
    return TAC_OK;
}

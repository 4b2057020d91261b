/* Reading values out of a field. */
#include "field/export.h"

tac_status tac_field_get(const tac_field *field, tac_pos at, int32_t *value) {
    return tac_field_get_all(field, &at, 1, value);
}

tac_status tac_field_get_all(const tac_field *field, const tac_pos *tiles, uint32_t count,
                             int32_t *values) {
    REQUIRE(field && ((tiles && values) || !count), TAC_ERR_NULL);
    for (uint32_t i = 0; i < count; i++) values[i] = field_value_anywhere(field, tiles[i]);
    return TAC_OK;
}

static void export_block_values(const tac_field *field, struct box box, int32_t *cells,
                                struct layout layout) {
    int32_t values[PATCH][PATCH], *first = cells + layout_index(layout, box.x0, box.y0);
    const bool in_place = takes_whole_rows(layout, box);
    ON_TIER(field->tier, block_values)
    (field, box, in_place ? first : (int32_t *)values, in_place ? layout.y : PATCH);
    for (int32_t y = 0, width = box_width(box); !in_place && y < box_height(box); y++) {
        int32_t *row = first + y * layout.y;
        if (layout.x == 1) memcpy(row, values[y], (size_t)width * sizeof *row);
        else
            for (int32_t x = 0; x < width; x++) row[x * layout.x] = values[y][x];
    }
}

tac_status tac_field_export(const tac_field *field, int32_t *cells, uint64_t size,
                            const tac_strides *strides) {
    REQUIRE(field, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&field->grid, cells, size, strides, &layout));
    for (int32_t y = 0; y < field->grid.height; y += PATCH)
        for (int32_t x = 0; x < field->grid.width; x += PATCH)
            export_block_values(field, block_box(field, (tac_pos){x, y}), cells, layout);
    for (size_t i = 0; i < field->occupants.count; i++) {
        const struct occupant *occupant = occupant_at(&field->occupants, i);
        cells[packed_index(layout, occupant->tile)] = occupant->value;
    }
    return TAC_OK;
}

tac_status tac_field_add_influence(const tac_field *field, const int32_t *weights,
                                   uint32_t weight_count, int32_t *cells, uint64_t size,
                                   const tac_strides *strides) {
    REQUIRE(field && (weights || !weight_count), TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&field->grid, cells, size, strides, &layout));
    const uint32_t weighted = (uint32_t)min64(weight_count, TAC_UNREACHABLE);
    for (uint32_t slot = 1; slot < field->slots_used; slot++) {
        const struct box box = block_box(field, slot_corner(field, slot));
        int32_t values[PATCH * PATCH];
        ON_TIER(field->tier, block_values)(field, box, values, PATCH);
        /* Which tiles count is a surprise, so they are listed without a branch. */
        uint8_t counting[PATCH * PATCH];
        int32_t count = 0;
        for (int32_t y = 0; y < box_height(box); y++) {
            for (int32_t place = y * PATCH; place < y * PATCH + box_width(box); place++) {
                counting[count] = (uint8_t)place;
                count += (uint32_t)values[place] < weighted;
            }
        }
        for (int32_t i = 0; i < count; i++) {
            int32_t *cell = &cells[layout_index(layout, box.x0 + counting[i] % PATCH,
                                                box.y0 + counting[i] / PATCH)];
            *cell = saturating_sum32(*cell, weights[values[counting[i]]]);
        }
    }
    for (size_t i = 0; i < field->occupants.count; i++) {
        const struct occupant *occupant = occupant_at(&field->occupants, i);
        int32_t *cell = &cells[packed_index(layout, occupant->tile)];
        if (!occupant->is_seed && (uint32_t)occupant->value < weighted)
            *cell = saturating_sum32(*cell, weights[occupant->value]);
    }
    return TAC_OK;
}

/* Reading values out of a field. */
#include "field/field.h"

tac_status tac_field_get(const tac_field *field, tac_pos at, int32_t *value) {
    return tac_field_get_all(field, &at, 1, value);
}

tac_status tac_field_get_all(const tac_field *field, const tac_pos *tiles, uint32_t count,
                             int32_t *values) {
    REQUIRE(field && ((tiles && values) || !count), TAC_ERR_NULL);
    for (uint32_t i = 0; i < count; i++) values[i] = field_value_anywhere(field, tiles[i]);
    return TAC_OK;
}

void tac__field_row(const tac_field *field, tac_pos first, int32_t *restrict values) {
    const uint32_t slot = slot_at(field, first);
    if (field->is_wide) {
        memcpy(values, wide_at(field, slot, first), PATCH * sizeof *values);
        return;
    }
    static const uint8_t no_shares[PATCH] = {0};
    const uint16_t *lanes = lane_at(field, slot, first);
    const uint8_t *cells = slot && field->includes_own
                               ? field->cells + ground_index(&field->ground, first)
                               : no_shares;
    const int32_t wanted = clamp32(field->limit - field->base, 0, LANE_NONE);
    const uint32_t base = (uint32_t)field->base;
    for (int x = 0; x < PATCH; x++) {
        const int32_t above = lanes[x] - (cells[x] == TAC_BLOCKED ? 0 : cells[x]);
        values[x] = ((lanes[x] != LANE_NONE) & (above <= wanted))
                        ? (int32_t)(base + (uint32_t)above)
                        : TAC_UNREACHABLE;
    }
}

tac_status tac_field_export(const tac_field *field, int32_t *cells, uint64_t size,
                            const tac_strides *strides) {
    REQUIRE(field, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&field->grid, cells, size, strides, &layout));
    for (int32_t y = 0; y < field->grid.height; y++) {
        for (int32_t x = 0; x < field->grid.width; x += PATCH) {
            const int32_t columns = min32(PATCH, field->grid.width - x);
            const bool in_place = layout.x == 1 && columns == PATCH;
            int32_t row[PATCH];
            tac__field_row(field, (tac_pos){x, y},
                           in_place ? cells + layout_index(layout, x, y) : row);
            for (int32_t i = 0; !in_place && i < columns; i++)
                cells[layout_index(layout, x + i, y)] = row[i];
        }
    }
    return TAC_OK;
}

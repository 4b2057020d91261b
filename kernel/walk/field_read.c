/* Reading values, steps and paths out of a field. */
#include "path/path.h"
#include "walk/field.h"

tac_status tac_field_get(const tac_field *field, tac_pos at, int32_t *value) {
    return tac_field_get_all(field, &at, 1, value);
}

tac_status tac_field_get_all(const tac_field *field, const tac_pos *tiles, uint32_t count,
                             int32_t *values) {
    REQUIRE(field && ((tiles && values) || !count), TAC_ERR_NULL);
    for (uint32_t i = 0; i < count; i++) values[i] = field_value_anywhere(field, tiles[i]);
    return TAC_OK;
}

/* field_value for the 16 tiles of a block's row, in a form that compilers vectorise. */
static void read_block_row(const tac_field *field, tac_pos first, int32_t *restrict values) {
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
        values[x] = (lanes[x] != LANE_NONE) & (above <= wanted) ? (int32_t)(base + (uint32_t)above)
                                                                : TAC_UNREACHABLE;
    }
}

tac_status tac_field_export(const tac_field *field, int32_t *cells, uint64_t length,
                            const tac_strides *strides) {
    REQUIRE(field, TAC_ERR_NULL);
    struct layout layout;
    TRY(tac__layout(&field->grid, cells, length, strides, &layout));
    for (int32_t y = 0; y < field->grid.height; y++) {
        for (int32_t x = 0; x < field->grid.width; x += PATCH) {
            const int32_t columns = min32(PATCH, field->grid.width - x);
            const bool in_place = layout.x == 1 && columns == PATCH;
            int32_t row[PATCH];
            read_block_row(field, (tac_pos){x, y},
                           in_place ? cells + layout_index(layout, x, y) : row);
            for (int32_t i = 0; !in_place && i < columns; i++)
                cells[layout_index(layout, x + i, y)] = row[i];
        }
    }
    return TAC_OK;
}

static bool is_closed_seed(const tac_field *field, tac_pos at) {
    return field->blocks[slot_at(field, at)].closed[at.y & 15] & column_bit(at.x);
}
static bool is_end(const tac_field *field, tac_pos at) {
    return field->blocks[slot_at(field, at)].ends[at.y & 15] & column_bit(at.x);
}

/* Whether a step from an enterable tile to a neighbour of value `next` lies on a cheapest walk. */
static inline bool is_best_step(const tac_field *field, tac_pos at, int32_t value, struct step step,
                                int32_t next) {
    if (next > value) return false;
    const int32_t cost = link_cost(&field->ground, at, step, !field->toward);
    return cost != FORBIDDEN && (int64_t)next + cost == value &&
           !(field->toward && is_closed_seed(field, after_step(at, step)));
}

tac_status tac_field_best_steps(const tac_field *field, tac_pos at, tac_pos *tiles,
                                uint32_t capacity, uint32_t *count) {
    REQUIRE(field, TAC_ERR_NULL);
    const int32_t value = field_value_anywhere(field, at);
    tac_pos best[8];
    uint32_t found = 0;
    if (value != TAC_UNREACHABLE && !is_closed_seed(field, at)) {
        const struct steps *steps = steps_from(field->grid.topology, at);
        for (int32_t i = 0; i < steps->count; i++) {
            best[found] = after_step(at, steps->step[i]);
            found +=
                is_best_step(field, at, value, steps->step[i], field_value(field, best[found]));
        }
    }
    TRY(check_room(tiles, capacity, count, found));
    if (found) memcpy(tiles, best, found * sizeof *tiles);
    return TAC_OK;
}

/* The best step to the least (value, y, x). Across a free step only the order of the search itself
 * is sure not to loop. `around` holds the tile's value amid its neighbours', `pitch` to a row. */
static inline tac_direction descend(const tac_field *field, tac_pos at, const int32_t *around,
                                    ptrdiff_t pitch) {
    if (*around == TAC_UNREACHABLE || is_end(field, at)) return TAC_NO_DIRECTION;
    const struct steps *steps = steps_from(field->grid.topology, at);
    tac_direction direction = TAC_NO_DIRECTION;
    int32_t least = *around;
    for (int32_t i = 0; i < steps->count; i++) {
        const struct step step = steps->step[i];
        const int32_t next = around[step.dy * pitch + step.dx];
        if (next < least && is_best_step(field, at, *around, step, next))
            least = next, direction = step.direction;
    }
    return direction ? direction
                     : ((const uint8_t *)field->via.data)[ground_index(&field->ground, at)];
}

tac_direction tac_field_direction(const tac_field *field, tac_pos at) {
    REQUIRE(field, TAC_ERR_NULL);
    if (!on_grid(&field->grid, at)) return TAC_NO_DIRECTION;
    int32_t around[9];
    for (int32_t i = 0; i < 9; i++)
        around[i] = field_value(field, (tac_pos){at.x + i % 3 - 1, at.y + i / 3 - 1});
    return descend(field, at, around + 4, 3);
}

static void export_block_directions(const tac_field *field, tac_pos corner, uint8_t *cells,
                                    struct layout layout) {
    enum { PITCH = PATCH + 2 };
    int32_t values[PITCH * PITCH];
    for (ptrdiff_t row = 0; row < PITCH; row++) {
        const int32_t y = corner.y + (int32_t)row - 1;
        values[row * PITCH] = field_value(field, (tac_pos){corner.x - 1, y});
        read_block_row(field, (tac_pos){corner.x, y}, values + row * PITCH + 1);
        values[row * PITCH + PATCH + 1] = field_value(field, (tac_pos){corner.x + PATCH, y});
    }
    const struct box box = box_clip(
        (struct box){corner.x, corner.y, corner.x + PATCH, corner.y + PATCH}, &field->grid);
    for (int32_t y = box.y0; y < box.y1; y++)
        for (int32_t x = box.x0; x < box.x1; x++)
            cells[layout_index(layout, x, y)] = (uint8_t)descend(
                field, (tac_pos){x, y}, &values[(y - box.y0 + 1) * PITCH + x - box.x0 + 1], PITCH);
}

tac_status tac_field_export_directions(const tac_field *field, uint8_t *cells, uint64_t length,
                                       const tac_strides *strides) {
    REQUIRE(field, TAC_ERR_NULL);
    struct layout layout;
    TRY(tac__layout(&field->grid, cells, length, strides, &layout));
    for (int32_t y = 0; y < field->grid.height; y += PATCH)
        for (int32_t x = 0; x < field->grid.width; x += PATCH)
            export_block_directions(field, (tac_pos){x, y}, cells, layout);
    return TAC_OK;
}

static tac_direction field_marker(const void *trail, tac_pos at) {
    return tac_field_direction(trail, at);
}

tac_status tac_field_path(const tac_field *field, tac_pos from, tac_path *path) {
    REQUIRE(field, TAC_ERR_NULL);
    TRY(check_path(path, &field->grid));
    REQUIRE(field_value_anywhere(field, from) != TAC_UNREACHABLE, TAC_ERR_NO_PATH);
    return tac__path_trace(path, from, field_marker, field, false);
}

#include "grid/grid.h"
#include "base/sized.h"

#include <stdlib.h>

enum { ANY_WRAPS = TAC_GRID_WRAPS_X | TAC_GRID_WRAPS_Y, SHORTEST_PERIOD = 4 };

void tac__complete_grid(tac_grid *grid) {
    grid->key = (uint64_t)(grid->wraps << 8 | (uint32_t)grid->topology) << 32 |
                pack_tile((tac_pos){grid->width, grid->height});
    grid->period = (tac_pos){grid->wraps & TAC_GRID_WRAPS_X ? grid->width : 0,
                             grid->wraps & TAC_GRID_WRAPS_Y ? grid->height : 0};
}

static bool is_period(int32_t period, bool alternates) {
    return !period || (period >= SHORTEST_PERIOD && !(alternates && period % 2));
}

tac_status tac_grid_create(int32_t width, int32_t height, tac_topology topology,
                           const tac_grid_options *options, tac_grid **grid) {
    REQUIRE(grid, TAC_ERR_NULL);
    REQUIRE(width > 0 && height > 0, TAC_ERR_ARGUMENT);
    REQUIRE(width <= TAC_MAX_SIDE && height <= TAC_MAX_SIDE, TAC_ERR_LIMIT);
    REQUIRE(is_topology(topology), TAC_ERR_UNKNOWN_OPTION);
    tac_grid_options own = {0};
    if (options)
        TRY(READ_FLAGGED(tac_grid_options, allocator, options, &own, TAC_GRID_CENTRED | ANY_WRAPS));
    /* Moving the origin by an odd number of columns or rows swaps odd with even. */
    if (own.flags & TAC_GRID_CENTRED && is_hex(topology))
        topology ^= (shifts_rows(topology) ? height : width) / 2 & 1;
    tac_grid value = {
        .width = width, .height = height, .topology = topology, .wraps = own.flags & ANY_WRAPS};
    tac__complete_grid(&value);
    REQUIRE(is_period(value.period.x, is_hex(topology) && !shifts_rows(topology)) &&
                is_period(value.period.y, shifts_rows(topology)),
            TAC_ERR_WRAP);
    value.needs = is_hex(topology)          ? NEEDS_HEXES
                  : topology == TAC_SQUARE4 ? NEEDS_FOUR_WAYS
                                            : NEEDS_EIGHT_WAYS;
    value.needs |= need_if(value.wraps != 0, NEEDS_SEAM);
    TRY(tac__choose_allocator(own.allocator, &value.allocator));
    tac_grid *made = tac__allocate(&value.allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    *made = value;
    *grid = made;
    return TAC_OK;
}

void tac_grid_destroy(tac_grid *grid) {
    if (grid) tac__release(&grid->allocator, grid, sizeof *grid);
}

int32_t tac_grid_width(const tac_grid *grid) { return grid ? grid->width : TAC_ERR_NULL; }
int32_t tac_grid_height(const tac_grid *grid) { return grid ? grid->height : TAC_ERR_NULL; }
tac_topology tac_grid_topology(const tac_grid *grid) {
    return grid ? grid->topology : TAC_ERR_NULL;
}
int32_t tac_grid_wraps(const tac_grid *grid) { return grid ? (int32_t)grid->wraps : TAC_ERR_NULL; }

int32_t tac__edge_length(const tac_grid *grid) {
    const int32_t half = grid->width + grid->height - 2;
    return grid->width == 1 || grid->height == 1 ? half + 1 : 2 * half;
}

tac_pos tac__edge_tile(const tac_grid *grid, int32_t index) {
    const int32_t right = grid->width - 1, bottom = grid->height - 1, back = index - right - bottom;
    if (back <= 0) return (tac_pos){min32(index, right), max32(index - right, 0)};
    return (tac_pos){max32(right - back, 0), bottom - max32(back - right, 0)};
}

int32_t tac__edge_index(const tac_grid *grid, tac_pos at) {
    return at.y == 0 || at.x == grid->width - 1 || grid->width == 1
               ? at.x + at.y
               : tac__edge_length(grid) - at.x - at.y;
}

tac_status tac_grid_edge(const tac_grid *grid, tac_pos *tiles, uint32_t capacity, uint32_t *count) {
    REQUIRE(grid, TAC_ERR_NULL);
    const int32_t length = tac__edge_length(grid);
    uint32_t needed = 0;
    for (int32_t i = 0; i < length; i++) needed += on_edge(grid, tac__edge_tile(grid, i));
    TRY(check_room(tiles, capacity, count, needed));
    for (int32_t i = 0; i < length; i++)
        if (on_edge(grid, tac__edge_tile(grid, i))) *tiles++ = tac__edge_tile(grid, i);
    return TAC_OK;
}

tac_status tac__layout(const tac_grid *grid, const void *cells, size_t cell_size, uint64_t size,
                       const tac_strides *strides, struct layout *layout) {
    REQUIRE(cells, TAC_ERR_NULL);
    tac_strides by = {1, grid->width};
    if (strides) {
        const int32_t unit = (int32_t)cell_size;
        REQUIRE(strides->x && strides->y && !(strides->x % unit) && !(strides->y % unit),
                TAC_ERR_STRIDES);
        by = (tac_strides){strides->x / unit, strides->y / unit};
    }
    const int64_t across = (int64_t)by.x * (grid->width - 1),
                  down = (int64_t)by.y * (grid->height - 1);
    /* Whole rows fit between two rows, or whole columns between two columns. */
    REQUIRE(llabs(across) < llabs(by.y) || llabs(down) < llabs(by.x), TAC_ERR_STRIDES);
    const int64_t before = -min64(across, 0) - min64(down, 0),
                  after = max64(across, 0) + max64(down, 0);
    REQUIRE((uint64_t)(before + after) < size / cell_size, TAC_ERR_BUFFER);
    *layout = (struct layout){(ptrdiff_t)before, by.x, by.y};
    return TAC_OK;
}

void tac__copy_cells(const tac_grid *grid, uint8_t *to, struct layout to_layout,
                     const uint8_t *from, struct layout from_layout) {
    const int32_t width = grid->width;
    for (int32_t y = 0; y < grid->height; y++) {
        uint8_t *to_row = to + layout_index(to_layout, 0, y);
        const uint8_t *from_row = from + layout_index(from_layout, 0, y);
        if (to_layout.x == 1 && from_layout.x == 1) memcpy(to_row, from_row, (size_t)width);
        else
            for (int32_t x = 0; x < width; x++)
                to_row[x * to_layout.x] = from_row[x * from_layout.x];
    }
}

uint32_t tac__list_differences(const tac_grid *grid, const uint8_t *one, const uint8_t *other,
                               ptrdiff_t stride, uint32_t *tiles) {
    uint32_t count = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        const ptrdiff_t row = y * stride;
        if (!memcmp(one + row, other + row, (size_t)grid->width)) continue;
        for (int32_t x = 0; x < grid->width; x++) {
            if (one[row + x] == other[row + x]) continue;
            if (count == FEW_DIFFERENCES) return count + 1;
            tiles[count++] = pack_tile((tac_pos){x, y});
        }
    }
    return count;
}

#include "sight/obstacles.h"

static size_t walls_size(const tac_grid *grid) {
    return sizeof(tac_walls) + (size_t)borders_per_tile(grid->topology) * bitmap_size(grid);
}

tac_status tac_walls_create(const tac_grid *grid, tac_walls **walls) {
    REQUIRE(grid && walls, TAC_ERR_NULL);
    tac_walls *made = tac__allocate_zeroed(&grid->allocator, walls_size(grid));
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->grid = *grid;
    for (int32_t which = 0; which < borders_per_tile(grid->topology); which++)
        made->bits[which] =
            bitmap_over((char *)(made + 1) + (size_t)which * bitmap_size(grid), grid);
    *walls = made;
    return TAC_OK;
}

void tac_walls_destroy(tac_walls *walls) {
    if (walls) tac__release(&walls->grid.allocator, walls, walls_size(&walls->grid));
}

tac_status tac_walls_copy(tac_walls *walls, const tac_walls *other) {
    REQUIRE(walls, TAC_ERR_NULL);
    REQUIRE_ON(&walls->grid, other);
    if (walls != other) memcpy(walls + 1, other + 1, walls_size(&walls->grid) - sizeof *walls);
    return TAC_OK;
}

static tac_status find_border(const tac_grid *grid, tac_pos at, tac_direction side,
                              struct border *border) {
    const struct step *step = tac__step_toward(grid->topology, at, side);
    REQUIRE(step && !step->diagonal, TAC_ERR_DIRECTION);
    REQUIRE(names_tile(grid, &at) && on_grid(grid, tile_after(grid, at, *step)), TAC_ERR_OUTSIDE);
    *border = border_between(grid->topology, at, after_step(at, *step));
    border->keeper = wrapped(grid, border->keeper);
    return TAC_OK;
}

tac_status tac_walls_set(tac_walls *walls, tac_pos at, tac_direction side, uint32_t stands) {
    REQUIRE(walls, TAC_ERR_NULL);
    struct border border;
    TRY(find_border(&walls->grid, at, side, &border));
    (stands ? bitmap_put : bitmap_drop)(walls->bits[border.which], border.keeper);
    return TAC_OK;
}

int32_t tac_walls_get(const tac_walls *walls, tac_pos at, tac_direction side) {
    REQUIRE(walls, TAC_ERR_NULL);
    struct border border;
    const tac_status status = find_border(&walls->grid, at, side, &border);
    if (status < 0) return status == TAC_ERR_OUTSIDE ? 0 : status;
    return bitmap_get(walls->bits[border.which], border.keeper);
}

tac_status tac_walls_import(tac_walls *walls, tac_direction side, const uint8_t *cells,
                            uint64_t size, const tac_strides *strides) {
    TRY(tac_walls_get(walls, (tac_pos){0, 0}, side));
    struct layout layout;
    TRY(READ_LAYOUT(&walls->grid, cells, size, strides, &layout));
    for (tac_pos at = {0, 0}; at.y < walls->grid.height; at.y++)
        for (at.x = 0; at.x < walls->grid.width; at.x++)
            tac_walls_set(walls, at, side, cells[layout_index(layout, at.x, at.y)]);
    return TAC_OK;
}

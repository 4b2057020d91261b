#include "grid/terrain.h"

static size_t terrain_size(const tac_grid *grid) {
    return (size_t)(terrain_stride(grid) * (grid->height + 2 * TERRAIN_MARGIN));
}

/* The terrain, and then its kinds, which this returns. */
static uint8_t *lay_out_terrain(const tac_grid *grid, struct carver *carver) {
    carve(carver, 1, sizeof(tac_terrain));
    return carve(carver, terrain_size(grid), 1);
}

static size_t terrain_allocation(const tac_grid *grid) {
    struct carver carver = {NULL, 0};
    lay_out_terrain(grid, &carver);
    return carver.used;
}

static struct layout terrain_layout(const tac_terrain *terrain) {
    return (struct layout){0, 1, terrain_stride(&terrain->grid)};
}

tac_status tac_terrain_create(const tac_grid *grid, uint32_t kind_count, tac_terrain **terrain) {
    REQUIRE(grid && terrain, TAC_ERR_NULL);
    REQUIRE(kind_count, TAC_ERR_ARGUMENT);
    REQUIRE(kind_count <= TAC_MAX_KINDS, TAC_ERR_LIMIT);
    tac_terrain *made = tac__allocate(&grid->allocator, terrain_allocation(grid));
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    uint8_t *memory = lay_out_terrain(grid, &(struct carver){(char *)made, 0});
    memset(memory, NO_KIND, terrain_size(grid));
    *made = (tac_terrain){*grid, kind_count, memory + TERRAIN_MARGIN * (terrain_stride(grid) + 1),
                          NULL};
    for (int32_t y = 0; y < grid->height; y++)
        memset(kind_at(made, (tac_pos){0, y}), 0, (size_t)grid->width);
    *terrain = made;
    return TAC_OK;
}

void tac_terrain_destroy(tac_terrain *terrain) {
    if (!terrain) return;
    for (struct follower *follower = terrain->followers; follower; follower = follower->next)
        follower->terrain = NULL;
    tac__release(&terrain->grid.allocator, terrain, terrain_allocation(&terrain->grid));
}

tac_status tac_terrain_set(tac_terrain *terrain, tac_pos at, uint32_t kind) {
    REQUIRE(terrain, TAC_ERR_NULL);
    REQUIRE(on_grid(&terrain->grid, at), TAC_ERR_OUTSIDE);
    REQUIRE(kind < terrain->kind_count, TAC_ERR_UNKNOWN_KIND);
    *kind_at(terrain, at) = (uint8_t)kind;
    for (struct follower *follower = terrain->followers; follower; follower = follower->next)
        follower->take_tile(follower, at);
    return TAC_OK;
}

int32_t tac_terrain_get(const tac_terrain *terrain, tac_pos at) {
    REQUIRE(terrain, TAC_ERR_NULL);
    return on_grid(&terrain->grid, at) ? *kind_at(terrain, at) : TAC_ERR_OUTSIDE;
}

tac_status tac_terrain_import(tac_terrain *terrain, const uint8_t *cells, uint64_t size,
                              const tac_strides *strides) {
    REQUIRE(terrain, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&terrain->grid, cells, size, strides, &layout));
    for (int32_t y = 0; y < terrain->grid.height; y++)
        for (int32_t x = 0; x < terrain->grid.width; x++)
            REQUIRE(cells[layout_index(layout, x, y)] < terrain->kind_count, TAC_ERR_UNKNOWN_KIND);
    tac__copy_cells(&terrain->grid, terrain->kinds, terrain_layout(terrain), cells, layout);
    for (struct follower *follower = terrain->followers; follower; follower = follower->next)
        follower->take_all(follower);
    return TAC_OK;
}

tac_status tac_terrain_export(const tac_terrain *terrain, uint8_t *cells, uint64_t size,
                              const tac_strides *strides) {
    REQUIRE(terrain, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&terrain->grid, cells, size, strides, &layout));
    tac__copy_cells(&terrain->grid, cells, layout, terrain->kinds, terrain_layout(terrain));
    return TAC_OK;
}

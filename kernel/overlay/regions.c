/* The life of regions, and reading them. */
#include "overlay/regions.h"

tac_status tac_regions_create(const tac_grid *grid, tac_regions **regions) {
    REQUIRE(grid && regions, TAC_ERR_NULL);
    tac_regions *made = tac__allocate_zeroed(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->grid = *grid;
    if (tac__set_bind(&made->blocked, grid, &grid->allocator) < 0 ||
        RESERVE_FILLED(&grid->allocator, made->cells,
                       (int64_t)cells_for(grid->width) * cells_for(grid->height), 0) < 0) {
        tac_regions_destroy(made);
        return TAC_ERR_NO_MEMORY;
    }
    *regions = made;
    return TAC_OK;
}

void tac_regions_destroy(tac_regions *regions) {
    if (!regions) return;
    const tac_allocator *allocator = &regions->grid.allocator;
    release_buffer(allocator, &regions->blocked.memory);
    release_buffer(allocator, &regions->cells.buffer);
    release_buffer(allocator, &regions->parts.buffer);
    release_buffer(allocator, &regions->sizes.buffer);
    tac__release(allocator, regions, sizeof *regions);
}

tac_status tac_regions_copy(tac_regions *regions, const tac_regions *other) {
    REQUIRE(regions, TAC_ERR_NULL);
    REQUIRE_ON(&regions->grid, other);
    if (regions == other) return TAC_OK;
    TRY(RESERVE(&regions->grid.allocator, regions->parts, other->parts_used));
    TRY(RESERVE(&regions->grid.allocator, regions->sizes, other->count));
    memcpy(regions->cells.items, other->cells.items, other->cells.buffer.size);
    copy_bytes(regions->parts.items, other->parts.items,
               other->parts_used * sizeof *other->parts.items);
    copy_bytes(regions->sizes.items, other->sizes.items, other->count * sizeof *other->sizes.items);
    regions->stamp = other->stamp;
    regions->size = other->size;
    regions->count = other->count;
    regions->parts_used = other->parts_used;
    return tac_set_copy(&regions->blocked, &other->blocked);
}

int32_t tac_regions_count(const tac_regions *regions) {
    return regions ? (int32_t)regions->count : TAC_ERR_NULL;
}

int32_t tac_regions_get(const tac_regions *regions, tac_pos at) {
    return regions ? (int32_t)region_at(regions, at) : TAC_ERR_NULL;
}

int32_t tac_regions_joined(const tac_regions *regions, tac_pos a, tac_pos b) {
    REQUIRE(regions, TAC_ERR_NULL);
    const uint32_t region = region_at(regions, a);
    return region && region == region_at(regions, b);
}

int32_t tac_regions_size(const tac_regions *regions, uint32_t region) {
    REQUIRE(regions, TAC_ERR_NULL);
    REQUIRE(region - 1 < regions->count, TAC_ERR_UNKNOWN_ID);
    return (int32_t)regions->sizes.items[region - 1];
}

static bool has_region(const tac_regions *regions, const struct region_cell *cell,
                       uint32_t region) {
    for (uint32_t i = 0; i < cell->count; i++)
        if (regions->parts.items[cell->first_part + i].region == region) return true;
    return false;
}

tac_status tac_regions_tiles(const tac_regions *regions, uint32_t region, tac_set *tiles) {
    REQUIRE(regions, TAC_ERR_NULL);
    REQUIRE_ON(&regions->grid, tiles);
    REQUIRE(region - 1 < regions->count, TAC_ERR_UNKNOWN_ID);
    set_clear(tiles);
    for (tac_pos corner = {0, 0}; corner.y < regions->grid.height; corner.y += CELL_PITCH) {
        for (corner.x = 0; corner.x < regions->grid.width; corner.x += CELL_PITCH) {
            if (!has_region(regions, region_cell_at(regions, cell_owning(corner)), region))
                continue;
            for (uint32_t place = 0; place < CELL_TILES; place++) {
                const tac_pos at = tile_in_cell(corner, place);
                if (on_grid(&regions->grid, at) && region_at(regions, at) == region)
                    set_put(tiles, at);
            }
        }
    }
    return TAC_OK;
}

tac_status tac_regions_export(const tac_regions *regions, int32_t *cells, uint64_t size,
                              const tac_strides *strides) {
    REQUIRE(regions, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&regions->grid, cells, size, strides, &layout));
    for (tac_pos at = {0, 0}; at.y < regions->grid.height; at.y++)
        for (at.x = 0; at.x < regions->grid.width; at.x++)
            cells[layout_index(layout, at.x, at.y)] = (int32_t)region_at(regions, at);
    return TAC_OK;
}

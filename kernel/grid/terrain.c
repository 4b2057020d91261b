#include "grid/terrain.h"

static size_t terrain_size(const tac_grid *grid) {
    return (size_t)(terrain_stride(grid) * (grid->height + 2 * TERRAIN_MARGIN));
}

static int32_t digits_for(uint32_t kind_count) { return highest_bit((kind_count - 1) | 1) + 1; }

/* The terrain itself comes first. */
static void lay_out_terrain(tac_terrain *terrain, struct carver *carver) {
    const tac_grid *grid = &terrain->grid;
    carve(carver, 1, sizeof(tac_terrain));
    uint8_t *kinds = carve(carver, terrain_size(grid), 1);
    if (kinds)
        terrain->kinds = (uint8_t *)memset(kinds, NO_KIND, terrain_size(grid)) +
                         TERRAIN_MARGIN * (terrain_stride(grid) + 1);
    for (int32_t digit = 0; digit < terrain->digit_count; digit++) {
        void *bits = carve(carver, bitmap_size(grid), 1);
        if (bits) terrain->digits[digit] = bitmap_over(memset(bits, 0, bitmap_size(grid)), grid);
    }
}

static size_t terrain_allocation(tac_terrain *terrain) {
    struct carver carver = {NULL, 0};
    lay_out_terrain(terrain, &carver);
    return carver.used;
}

/* One binary digit of each of eight bytes. The product lines them up in its highest byte. */
static uint32_t digit_of_eight(const uint8_t *kinds, int32_t digit) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    return (uint32_t)((load_word(kinds) >> digit & ones) * UINT64_C(0x0102040810204080) >> 56);
}

static void derive_digits(const tac_terrain *terrain) {
    for (int32_t digit = 0; digit < terrain->digit_count; digit++) {
        for (int32_t y = 0; y < terrain->grid.height; y++) {
            for (int32_t x = 0; x < terrain->grid.width; x += PATCH) {
                const uint8_t *kinds = kind_at(terrain, (tac_pos){x, y});
                *bitmap_row(terrain->digits[digit], x, y) =
                    (uint16_t)(digit_of_eight(kinds, digit) | digit_of_eight(kinds + 8, digit)
                                                                  << 8);
            }
        }
    }
}

static struct layout terrain_layout(const tac_terrain *terrain) {
    return (struct layout){0, 1, terrain_stride(&terrain->grid)};
}

tac_status tac_terrain_create(const tac_grid *grid, uint32_t kind_count, tac_terrain **terrain) {
    REQUIRE(grid && terrain, TAC_ERR_NULL);
    REQUIRE(kind_count, TAC_ERR_ARGUMENT);
    REQUIRE(kind_count <= TAC_MAX_KINDS, TAC_ERR_LIMIT);
    tac_terrain plan = {.grid = *grid,
                        .kind_count = kind_count,
                        .stride = terrain_stride(grid),
                        .digit_count = digits_for(kind_count)};
    tac_terrain *made = tac__allocate(&grid->allocator, terrain_allocation(&plan));
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    *made = plan;
    lay_out_terrain(made, &(struct carver){(char *)made, 0});
    for (int32_t y = 0; y < grid->height; y++)
        memset(kind_at(made, (tac_pos){0, y}), 0, (size_t)grid->width);
    *terrain = made;
    return TAC_OK;
}

void tac_terrain_destroy(tac_terrain *terrain) {
    if (!terrain) return;
    for (struct follower *follower = terrain->followers; follower; follower = follower->next)
        follower->terrain = NULL;
    tac__release(&terrain->grid.allocator, terrain, terrain_allocation(terrain));
}

tac_status tac_terrain_set(tac_terrain *terrain, tac_pos at, uint32_t kind) {
    REQUIRE(terrain, TAC_ERR_NULL);
    REQUIRE(names_tile(&terrain->grid, &at), TAC_ERR_OUTSIDE);
    REQUIRE(kind < terrain->kind_count, TAC_ERR_UNKNOWN_KIND);
    *kind_at(terrain, at) = (uint8_t)kind;
    for (int32_t digit = 0; digit < terrain->digit_count; digit++) {
        uint16_t *row = bitmap_row(terrain->digits[digit], at.x, at.y);
        *row = (uint16_t)((*row & ~column_bit(at.x)) | (kind >> digit & 1 ? column_bit(at.x) : 0));
    }
    for (struct follower *follower = terrain->followers; follower; follower = follower->next)
        follower->take_tile(follower, at);
    return TAC_OK;
}

int32_t tac_terrain_get(const tac_terrain *terrain, tac_pos at) {
    REQUIRE(terrain, TAC_ERR_NULL);
    return names_tile(&terrain->grid, &at) ? *kind_at(terrain, at) : TAC_ERR_OUTSIDE;
}

static void put_all_kinds(tac_terrain *terrain, const uint8_t *cells, struct layout layout) {
    tac__copy_cells(&terrain->grid, terrain->kinds, terrain_layout(terrain), cells, layout);
    derive_digits(terrain);
    for (struct follower *follower = terrain->followers; follower; follower = follower->next)
        follower->take_all(follower);
}

tac_status tac_terrain_import(tac_terrain *terrain, const uint8_t *cells, uint64_t size,
                              const tac_strides *strides) {
    REQUIRE(terrain, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&terrain->grid, cells, size, strides, &layout));
    for (int32_t y = 0; y < terrain->grid.height; y++)
        for (int32_t x = 0; x < terrain->grid.width; x++)
            REQUIRE(cells[layout_index(layout, x, y)] < terrain->kind_count, TAC_ERR_UNKNOWN_KIND);
    put_all_kinds(terrain, cells, layout);
    return TAC_OK;
}

tac_status tac_terrain_copy(tac_terrain *terrain, const tac_terrain *other) {
    REQUIRE(terrain, TAC_ERR_NULL);
    REQUIRE_ON(&terrain->grid, other);
    REQUIRE(terrain->kind_count == other->kind_count, TAC_ERR_COUNT_MISMATCH);
    uint32_t tiles[FEW_DIFFERENCES];
    const uint32_t count =
        tac__list_differences(&terrain->grid, terrain->kinds, other->kinds, terrain->stride, tiles);
    if (count > FEW_DIFFERENCES) put_all_kinds(terrain, other->kinds, terrain_layout(other));
    else
        for (uint32_t i = 0; i < count; i++)
            tac_terrain_set(terrain, unpack_tile(tiles[i]), *kind_at(other, unpack_tile(tiles[i])));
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

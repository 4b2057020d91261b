#include "grid/heights.h"
#include "base/digest.h"

tac_status tac_heights_create(const tac_grid *grid, tac_heights **heights) {
    REQUIRE(grid && heights, TAC_ERR_NULL);
    tac_heights *made = tac__allocate_zeroed(&grid->allocator, heights_size(grid));
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->grid = *grid;
    *heights = made;
    return TAC_OK;
}

void tac_heights_destroy(tac_heights *heights) {
    if (!heights) return;
    for (struct height_follower *follower = heights->followers; follower; follower = follower->next)
        follower->heights = NULL;
    tac__release(&heights->grid.allocator, heights, heights_size(&heights->grid));
}

void tac__stop_following(struct height_follower *follower) {
    if (!follower->heights) return;
    struct height_follower **link = &follower->heights->followers;
    while (*link != follower) link = &(*link)->next;
    *link = follower->next;
    follower->heights = NULL;
}

static struct relief with_height(struct relief relief, int32_t height) {
    return (struct relief){min32(relief.low, height), max32(relief.high, height)};
}

struct relief tac__relief_in(const tac_heights *heights, struct box box) {
    uint8_t low = TAC_MAX_HEIGHT, high = 0;
    EACH_COPY(&heights->grid, box, by) {
        const struct box piece = piece_of_box(&heights->grid, box, by);
        for (int32_t y = piece.y0; y < piece.y1; y++) {
            const uint8_t *row = heights_from(heights, (tac_pos){0, y});
            for (int32_t x = piece.x0; x < piece.x1; x++) {
                low = row[x] < low ? row[x] : low;
                high = row[x] > high ? row[x] : high;
            }
        }
    }
    return (struct relief){low, high};
}

tac_status tac_heights_set(tac_heights *heights, tac_pos at, uint32_t height) {
    REQUIRE(heights, TAC_ERR_NULL);
    REQUIRE(names_tile(&heights->grid, &at), TAC_ERR_OUTSIDE);
    REQUIRE(height <= TAC_MAX_HEIGHT, TAC_ERR_ARGUMENT);
    if (height_at(heights, at) == (int32_t)height) return TAC_OK;
    heights->memory[height_index(heights, at)] = (uint8_t)height;
    heights->relief = with_height(heights->relief, (int32_t)height);
    const size_t entry = ++heights->version % LOGGED_HEIGHTS;
    heights->edited[entry] = pack_tile(at);
    heights->digest_before[entry] = heights->digest;
    heights->digest = stirred(heights->digest, word_of_halves(height + 1, pack_tile(at)));
    for (struct height_follower *follower = heights->followers; follower; follower = follower->next)
        follower->take_tile(follower, at);
    return TAC_OK;
}

int32_t tac_heights_get(const tac_heights *heights, tac_pos at) {
    REQUIRE(heights, TAC_ERR_NULL);
    return names_tile(&heights->grid, &at) ? height_at(heights, at) : TAC_ERR_OUTSIDE;
}

tac_status tac_heights_import(tac_heights *heights, const uint8_t *cells, uint64_t size,
                              const tac_strides *strides) {
    REQUIRE(heights, TAC_ERR_NULL);
    const tac_grid *grid = &heights->grid;
    struct layout layout;
    TRY(READ_LAYOUT(grid, cells, size, strides, &layout));
    tac__copy_cells(grid, heights->memory, heights_layout(heights), cells, layout);
    heights->relief = tac__relief_in(heights, grid_box(grid));
    heights->digest = tac__digest_bytes(1, heights->memory, heights_size(grid) - sizeof *heights);
    heights->logged_since = ++heights->version;
    for (struct height_follower *follower = heights->followers; follower; follower = follower->next)
        follower->take_all(follower);
    return TAC_OK;
}

tac_status tac_heights_copy(tac_heights *heights, const tac_heights *other) {
    REQUIRE(heights, TAC_ERR_NULL);
    REQUIRE_ON(&heights->grid, other);
    if (heights == other) return TAC_OK;
    const tac_grid *grid = &heights->grid;
    const tac_pos first = {0, 0};
    uint32_t tiles[FEW_DIFFERENCES];
    const uint32_t count = tac__list_differences(grid, heights_from(heights, first),
                                                 heights_from(other, first), grid->width, tiles);
    const size_t start = offsetof(tac_heights, relief);
    if (count > FEW_DIFFERENCES) {
        memcpy(heights->memory, other->memory, heights_size(grid) - sizeof *heights);
        for (struct height_follower *follower = heights->followers; follower;
             follower = follower->next)
            follower->take_all(follower);
    } else {
        for (uint32_t i = 0; i < count; i++)
            tac_heights_set(heights, unpack_tile(tiles[i]),
                            (uint32_t)height_at(other, unpack_tile(tiles[i])));
    }
    memcpy((char *)heights + start, (const char *)other + start,
           offsetof(tac_heights, memory) - start);
    return TAC_OK;
}

tac_status tac_heights_export(const tac_heights *heights, uint8_t *cells, uint64_t size,
                              const tac_strides *strides) {
    REQUIRE(heights, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&heights->grid, cells, size, strides, &layout));
    tac__copy_cells(&heights->grid, cells, layout, heights->memory, heights_layout(heights));
    return TAC_OK;
}

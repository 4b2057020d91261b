/* Tile sets: their life, and their tiles one by one. */
#include "grid/set.h"

tac_status tac__set_bind(tac_set *set, const tac_grid *grid, const tac_allocator *allocator) {
    set_clear(set);
    if (set->grid.key == grid->key) return TAC_OK;
    TRY(tac__reserve_filled(allocator, &set->memory, bitmap_size(grid), 0));
    set->grid = *grid;
    set->bits = bitmap_over(set->memory.data, grid);
    return TAC_OK;
}

tac_status tac_set_create(const tac_grid *grid, tac_set **set) {
    REQUIRE(grid && set, TAC_ERR_NULL);
    tac_set *made = tac__allocate_zeroed(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    if (tac__set_bind(made, grid, &grid->allocator) < 0) {
        tac__release(&grid->allocator, made, sizeof *made);
        return TAC_ERR_NO_MEMORY;
    }
    *set = made;
    return TAC_OK;
}

void tac_set_destroy(tac_set *set) {
    if (!set) return;
    release_buffer(&set->grid.allocator, &set->memory);
    tac__release(&set->grid.allocator, set, sizeof *set);
}

tac_status tac_set_add(tac_set *set, tac_pos at) { return tac_set_add_all(set, &at, 1); }

tac_status tac_set_add_all(tac_set *set, const tac_pos *tiles, uint32_t count) {
    REQUIRE(set && (tiles || !count), TAC_ERR_NULL);
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(on_grid(&set->grid, wrapped(&set->grid, tiles[i])), TAC_ERR_OUTSIDE);
    for (uint32_t i = 0; i < count; i++) set_put(set, wrapped(&set->grid, tiles[i]));
    return TAC_OK;
}

tac_status tac_set_remove(tac_set *set, tac_pos at) {
    REQUIRE(set, TAC_ERR_NULL);
    REQUIRE(names_tile(&set->grid, &at), TAC_ERR_OUTSIDE);
    bitmap_drop(set->bits, at);
    return TAC_OK;
}

tac_status tac_set_clear(tac_set *set) {
    REQUIRE(set, TAC_ERR_NULL);
    set_clear(set);
    return TAC_OK;
}

int32_t tac_set_contains(const tac_set *set, tac_pos at) {
    return set ? set_has(set, at) : TAC_ERR_NULL;
}

/* Passes over the empty ground between far-apart tiles, a band of 16 rows at a time. */
static int32_t first_band_in_use(const tac_set *set, int32_t y) {
    for (; y < set->box.y1; y += PATCH)
        for (int32_t x = set->box.x0 & -PATCH; x < set->box.x1; x += PATCH)
            if (bitmap_block_has(set->bits, x, y)) return y;
    return y;
}

int32_t tac_set_next(const tac_set *set, tac_pos *at) {
    REQUIRE(set && at, TAC_ERR_NULL);
    const struct box box = set->box;
    int32_t x = at->y < box.y0 ? box.x0 : clamp32((int64_t)at->x + 1, box.x0, box.x1);
    for (int32_t y = max32(at->y, box.y0); y < box.y1; x = box.x0) {
        for (; x < box.x1; x = (x | 15) + 1) {
            const uint32_t ahead = (uint32_t)*bitmap_row(set->bits, x, y) >> (x & 15);
            if (!ahead) continue;
            *at = (tac_pos){x + lowest_bit(ahead), y};
            return 1;
        }
        if (++y % PATCH == 0) y = first_band_in_use(set, y);
    }
    return 0;
}

tac_status tac_set_list(const tac_set *set, tac_pos *tiles, uint32_t capacity, uint32_t *count) {
    REQUIRE(set, TAC_ERR_NULL);
    return ON_SET_TIER(set, list_set)(set, tiles, capacity, count);
}

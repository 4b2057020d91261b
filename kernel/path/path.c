/* Paths as lists of tiles: reading, measuring, cutting and following them. */
#include "path/path.h"
#include "grid/set.h"
#include "move/costs.h"

tac_status tac_path_create(const tac_grid *grid, tac_path **path) {
    REQUIRE(grid && path, TAC_ERR_NULL);
    tac_path *made = tac__allocate(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    *made = (tac_path){.grid = *grid};
    *path = made;
    return TAC_OK;
}

void tac_path_destroy(tac_path *path) {
    if (!path) return;
    release_buffer(&path->grid.allocator, &path->memory);
    release_buffer(&path->grid.allocator, &path->turn_ends);
    tac__release(&path->grid.allocator, path, sizeof *path);
}

tac_status tac_path_assign(tac_path *path, const tac_pos *tiles, uint32_t count) {
    REQUIRE(path && (tiles || !count), TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_PATH_TILES, TAC_ERR_LIMIT);
    for (uint32_t i = 0; i < count; i++) REQUIRE(within_plane(tiles[i]), TAC_ERR_LIMIT);
    TRY(path_resize(path, count));
    if (count) memcpy(path_tiles(path), tiles, count * sizeof *tiles);
    return TAC_OK;
}

int32_t tac_path_count(const tac_path *path) { return path ? (int32_t)path->count : TAC_ERR_NULL; }
int32_t tac_path_steps(const tac_path *path) {
    return path ? (int32_t)path_steps(path) : TAC_ERR_NULL;
}

tac_status tac_path_get(const tac_path *path, uint32_t index, tac_pos *at) {
    REQUIRE(path && at, TAC_ERR_NULL);
    REQUIRE(index < path->count, TAC_ERR_ARGUMENT);
    *at = path_tiles(path)[index];
    return TAC_OK;
}

tac_status tac_path_list(const tac_path *path, tac_pos *tiles, uint32_t capacity, uint32_t *count) {
    REQUIRE(path, TAC_ERR_NULL);
    TRY(check_room(tiles, capacity, count, path->count));
    if (path->count) memcpy(tiles, path_tiles(path), path->count * sizeof *tiles);
    return TAC_OK;
}

int32_t tac_path_cost(const tac_path *path, const tac_costs *costs) {
    REQUIRE(costs, TAC_ERR_NULL);
    TRY(check_path(path, &costs->grid));
    int64_t total = 0;
    for (uint32_t i = 0; i < path_steps(path); i++) {
        const int32_t cost = tac_costs_step(costs, path_tiles(path)[i], path_tiles(path)[i + 1]);
        TRY(cost);
        total += cost;
    }
    return total < TAC_UNREACHABLE ? (int32_t)total : TAC_ERR_OVERFLOW;
}

tac_status tac_path_reverse(tac_path *path) {
    REQUIRE(path, TAC_ERR_NULL);
    tac_pos *tiles = path_tiles(path);
    for (uint32_t low = 0, high = path_steps(path); low < high; low++, high--) {
        const tac_pos tile = tiles[low];
        tiles[low] = tiles[high];
        tiles[high] = tile;
    }
    return TAC_OK;
}

tac_status tac_path_cut(tac_path *path, const tac_costs *costs, uint32_t budget) {
    REQUIRE(costs, TAC_ERR_NULL);
    TRY(check_path(path, &costs->grid));
    for (uint32_t i = 0; i < path_steps(path); i++) {
        const int32_t cost = tac_costs_step(costs, path_tiles(path)[i], path_tiles(path)[i + 1]);
        if (cost == TAC_ERR_NOT_ADJACENT) return cost;
        if (cost < 0 || (uint32_t)cost > budget) path->count = i + 1;
        else budget -= (uint32_t)cost;
    }
    return TAC_OK;
}

int32_t tac_path_clear_steps(const tac_path *path, const tac_set *blocked) {
    REQUIRE(blocked, TAC_ERR_NULL);
    TRY(check_path(path, &blocked->grid));
    uint32_t steps = 0;
    while (steps < path_steps(path) && !set_has(blocked, path_tiles(path)[steps + 1])) steps++;
    return (int32_t)steps;
}

static tac_pos read_plain_tile(const void *tiles, uint32_t index) {
    return ((const tac_pos *)tiles)[index];
}

int32_t tac_path_follow(const tac_path *path, tac_pos at, tac_cursor *cursor, tac_pos *next) {
    REQUIRE(path && cursor && next, TAC_ERR_NULL);
    const int32_t outcome = follow_tiles(path->grid.topology, path_tiles(path), read_plain_tile,
                                         path->count, at, cursor);
    if (outcome == TAC_FOLLOW_STEP) *next = path_tiles(path)[cursor->index];
    return outcome;
}

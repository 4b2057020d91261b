/* Paths as lists of tiles: filling, reading, reversing and following them. */
#include "path/path.h"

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
    release_buffer(&path->grid.allocator, &path->states.buffer);
    tac__release(&path->grid.allocator, path, sizeof *path);
}

static tac_status assign_tiles(tac_path *path, const tac_pos *tiles, uint32_t count,
                               bool may_jump) {
    REQUIRE(path && (tiles || !count), TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_PATH_TILES, TAC_ERR_LIMIT);
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(within_plane(wrapped(&path->grid, tiles[i])), TAC_ERR_LIMIT);
    for (uint32_t i = 1; may_jump && i < count; i++)
        REQUIRE(!same_tile(wrapped(&path->grid, tiles[i - 1]), wrapped(&path->grid, tiles[i])),
                TAC_ERR_ARGUMENT);
    TRY(path_resize(path, count));
    path->may_jump = may_jump;
    if (count) memcpy(path_tiles(path), tiles, count * sizeof *tiles);
    wrap_tiles(&path->grid, path_tiles(path), count);
    return TAC_OK;
}

tac_status tac_path_assign(tac_path *path, const tac_pos *tiles, uint32_t count) {
    return assign_tiles(path, tiles, count, false);
}

tac_status tac_path_assign_with_jumps(tac_path *path, const tac_pos *tiles, uint32_t count) {
    return assign_tiles(path, tiles, count, true);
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

tac_status tac_path_turn_ends(const tac_path *path, uint32_t *ends, uint32_t capacity,
                              uint32_t *count) {
    REQUIRE(path, TAC_ERR_NULL);
    TRY(check_room(ends, capacity, count, path->count ? path->earlier_turns + 1 : 0));
    for (uint32_t turn = 0; turn < path->earlier_turns; turn++)
        ends[turn] = path_turn_ends(path)[turn];
    if (path->count) ends[path->earlier_turns] = path_steps(path);
    return TAC_OK;
}

tac_status tac_path_reverse(tac_path *path) {
    REQUIRE(path, TAC_ERR_NULL);
    reverse_tiles(path_tiles(path), path->count);
    /* The way back pays for other tiles, so its turns would end elsewhere. */
    path->earlier_turns = 0;
    path->gait = (struct gait){0};
    return TAC_OK;
}

int32_t tac_path_follow(const tac_path *path, tac_pos at, tac_cursor *cursor, tac_pos *next) {
    REQUIRE(path && cursor && next, TAC_ERR_NULL);
    const int32_t outcome = follow_tiles(&path->grid, path_tiles(path), read_plain_tile,
                                         path->count, wrapped(&path->grid, at), cursor);
    if (outcome == TAC_FOLLOW_STEP) *next = path_tiles(path)[cursor->index];
    return outcome;
}

/* The inside of a path, and the rule for following one. */
#ifndef TAC_PATH_PATH_H
#define TAC_PATH_PATH_H

#include "grid/seams.h"
#include "move/gait.h"
#include <tacgrid/path.h>

struct tac_path {
    tac_grid grid;
    uint32_t count;
    uint32_t earlier_turns; /* those before the last, which ends on the last tile */
    bool may_jump;          /* else tiles that are not neighbours are the game's mistake */
    bool is_safest;         /* so no other tiles will do */
    struct gait gait;
    struct buffer memory, turn_ends;
    POOL(uint32_t) states; /* if the gait faces: that in which each tile is left */
};

static inline tac_pos *path_tiles(const tac_path *path) { return path->memory.data; }
static inline uint32_t path_steps(const tac_path *path) {
    return path->count ? path->count - 1 : 0;
}

/* For each of the earlier turns, the index of the tile on which it ends. */
static inline uint32_t *path_turn_ends(const tac_path *path) { return path->turn_ends.data; }

static inline tac_status check_path(const tac_path *path, const tac_grid *grid) {
    REQUIRE(path, TAC_ERR_NULL);
    return path->grid.topology == grid->topology && same_tile(path->grid.period, grid->period)
               ? TAC_OK
               : TAC_ERR_GRID_MISMATCH;
}

/* Sets the count, for one turn without jumps; the caller then writes every tile. On failure the
 * path is unchanged. */
static inline tac_status path_resize(tac_path *path, uint64_t count) {
    REQUIRE(count <= TAC_MAX_PATH_TILES, TAC_ERR_LIMIT);
    TRY(reserve(&path->grid.allocator, &path->memory, count * sizeof(tac_pos)));
    path->count = (uint32_t)count;
    path->earlier_turns = 0;
    path->may_jump = false;
    path->is_safest = false;
    path->gait = (struct gait){0};
    return TAC_OK;
}

static inline tac_status reserve_turn_ends(tac_path *path, uint32_t earlier_turns) {
    return reserve(&path->grid.allocator, &path->turn_ends,
                   (uint64_t)earlier_turns * sizeof(uint32_t));
}

static inline tac_status reserve_states(tac_path *path, struct gait gait, uint64_t count) {
    return has_facing(gait) ? RESERVE(&path->grid.allocator, path->states, count) : TAC_OK;
}

/* As path_resize, for a walk that may take links and several turns. The caller also writes the end
 * of every earlier turn, and never the same tile twice in a row. */
static inline tac_status path_resize_walk(tac_path *path, uint64_t count, uint32_t earlier_turns) {
    TRY(reserve_turn_ends(path, earlier_turns));
    TRY(path_resize(path, count));
    path->earlier_turns = earlier_turns;
    path->may_jump = true;
    return TAC_OK;
}

static inline void wrap_tiles(const tac_grid *grid, tac_pos *tiles, uint32_t count) {
    for (uint32_t i = 0; UNLIKELY(grid->wraps) && i < count; i++)
        tiles[i] = wrapped(grid, tiles[i]);
}

static inline void reverse_tiles(tac_pos *tiles, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        const tac_pos kept = tiles[i];
        tiles[i] = tiles[count - 1 - i];
        tiles[count - 1 - i] = kept;
    }
}

/* The tile that follows one, by a step or a link, or that same tile at the end of the trail. */
typedef tac_pos (*trail_guide)(const void *trail, tac_pos at);

/* Replaces a path with the tiles of a trail, from `start` on. */
tac_status tac__path_trace(tac_path *path, tac_pos start, trail_guide guide, const void *trail);

/* Entry `index` of a list of positions in any form. */
typedef tac_pos (*tile_reader)(const void *tiles, uint32_t index);

static inline tac_pos read_plain_tile(const void *tiles, uint32_t index) {
    return ((const tac_pos *)tiles)[index];
}

/* Returns a TAC_FOLLOW constant or a status, and moves the cursor. */
ALWAYS_INLINE int32_t follow_tiles(const tac_grid *grid, const void *tiles, tile_reader read,
                                   uint32_t count, tac_pos at, tac_cursor *cursor) {
    REQUIRE(cursor->heading <= TAC_BACKWARD, TAC_ERR_UNKNOWN_OPTION);
    const bool backward = cursor->heading == TAC_BACKWARD;
    const uint32_t onward = backward ? UINT32_MAX : 1, first = backward ? count - 1 : 0,
                   last = count - 1 - first;
    uint32_t index = cursor->index;
    if (index >= count || !same_tile(read(tiles, index), at)) {
        if (index < count && index != first && same_tile(read(tiles, index - onward), at))
            return TAC_FOLLOW_STEP;
        uint32_t beside = TAC_NO_INDEX;
        for (index = first; index < count; index += onward) {
            const tac_pos tile = read(tiles, index);
            if (same_tile(tile, at)) break;
            if (within_plane(at) && distance_on(grid, at, tile) == 1) beside = index;
        }
        if (index >= count) {
            cursor->index = beside;
            return beside == TAC_NO_INDEX ? TAC_FOLLOW_OFF_PATH : TAC_FOLLOW_STEP;
        }
    }
    cursor->index = index == last ? index : index + onward;
    return index == last ? TAC_FOLLOW_ARRIVED : TAC_FOLLOW_STEP;
}

#endif

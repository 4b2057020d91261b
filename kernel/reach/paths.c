/* Reading a path out of a reach. */
#include "path/path.h"
#include "reach/poses.h"
#include "reach/reach.h"
#include "reach/trail.h"

/* Walks back from a tile, and returns the number of tiles. Given a path of that many, fills it. */
static uint32_t walk_back(const tac_reach *reach, tac_pos at, tac_path *path) {
    int32_t turn = map_turn(reach->map, at);
    for (uint32_t count = 1;; count++) {
        /* A stop of an earlier turn is where that turn ended. */
        if (turn > 1 && bitmap_get(reach->stops.bits, at) && map_turn(reach->map, at) < turn) {
            turn--;
            ASSERT(map_turn(reach->map, at) == turn);
            if (path) path_turn_ends(path)[turn - 1] = path->count - count;
        }
        if (path) path_tiles(path)[path->count - count] = at;
        const tac_pos previous = tac__previous_tile(reach->map, at, turn);
        if (same_tile(previous, at)) return count;
        at = previous;
    }
}

tac_status tac_reach_path(const tac_reach *reach, tac_pos to, tac_path *path) {
    REQUIRE(reach, TAC_ERR_NULL);
    TRY(check_path(path, &reach->tiles.grid));
    to = wrapped(&reach->tiles.grid, to);
    REQUIRE(set_has(&reach->tiles, to), TAC_ERR_NO_PATH);
    if (has_poses(reach->map)) return tac__pose_path(reach->map, to, ANY_STATE, path);
    const uint32_t earlier_turns = (uint32_t)map_turn(reach->map, to) - 1;
    TRY(path_resize_walk(path, walk_back(reach, to, NULL), earlier_turns));
    walk_back(reach, to, path);
    return TAC_OK;
}

/* Reading a path out of a reach. */
#include "path/path.h"
#include "reach/reach.h"
#include "reach/trail.h"

/* Walks back from a tile. Returns the number of tiles, and writes them if there is somewhere to. */
static uint32_t walk_back(const tac_reach *reach, tac_pos at, tac_pos *tiles) {
    int32_t turn = sheet_turn(reach->sheet, at);
    for (uint32_t count = 1;; count++) {
        if (tiles) *tiles++ = at;
        const tac_pos previous = tac__previous_tile(reach->sheet, at, turn);
        if (same_tile(previous, at)) return count;
        at = previous;
        /* A stop of an earlier turn is where that turn ended. */
        if (turn > 1 && bitmap_get(reach->stops.bits, at)) turn = sheet_turn(reach->sheet, at);
    }
}

tac_status tac_reach_path(const tac_reach *reach, tac_pos to, tac_path *path) {
    REQUIRE(reach, TAC_ERR_NULL);
    TRY(check_path(path, &reach->tiles.grid));
    REQUIRE(set_has(&reach->tiles, to), TAC_ERR_NO_PATH);
    TRY(path_resize(path, walk_back(reach, to, NULL)));
    walk_back(reach, to, path_tiles(path));
    return tac_path_reverse(path);
}

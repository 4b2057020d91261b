/* Filling a path from the trail that a search left. */
#include "path/path.h"

/* Returns the number of tiles, and writes them if there is somewhere to. */
static uint32_t follow_guide(tac_pos at, trail_guide guide, const void *trail, tac_pos *tiles) {
    for (uint32_t count = 1;; count++) {
        if (tiles) *tiles++ = at;
        const tac_pos next = guide(trail, at);
        if (same_tile(next, at)) return count;
        at = next;
    }
}

tac_status tac__path_trace(tac_path *path, tac_pos start, trail_guide guide, const void *trail) {
    TRY(path_resize_walk(path, follow_guide(start, guide, trail, NULL), 0));
    follow_guide(start, guide, trail, path_tiles(path));
    return TAC_OK;
}

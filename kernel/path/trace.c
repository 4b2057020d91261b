/* Filling a path from the trail that a search left. */
#include "path/path.h"

/* Returns the number of tiles, and writes them if there is somewhere to. */
static uint32_t walk_trail(tac_topology topology, tac_pos at, trail_marker marker,
                           const void *trail, tac_pos *tiles) {
    for (uint32_t count = 1;; count++) {
        if (tiles) *tiles++ = at;
        const tac_direction direction = marker(trail, at);
        if (direction == TAC_NO_DIRECTION) return count;
        const struct step *step = tac__step_toward(topology, at, direction);
        ASSERT(step);
        at = after_step(at, *step);
    }
}

tac_status tac__path_trace(tac_path *path, tac_pos start, trail_marker marker, const void *trail,
                           bool reversed) {
    TRY(path_resize(path, walk_trail(path->grid.topology, start, marker, trail, NULL)));
    walk_trail(path->grid.topology, start, marker, trail, path_tiles(path));
    return reversed ? tac_path_reverse(path) : TAC_OK;
}

/* As walk_trail. */
static uint32_t follow_guide(tac_pos at, trail_guide guide, const void *trail, tac_pos *tiles) {
    for (uint32_t count = 1;; count++) {
        if (tiles) *tiles++ = at;
        const tac_pos next = guide(trail, at);
        if (same_tile(next, at)) return count;
        at = next;
    }
}

tac_status tac__path_trace_tiles(tac_path *path, tac_pos start, trail_guide guide,
                                 const void *trail, bool reversed) {
    TRY(path_resize_walk(path, follow_guide(start, guide, trail, NULL), 0));
    follow_guide(start, guide, trail, path_tiles(path));
    return reversed ? tac_path_reverse(path) : TAC_OK;
}

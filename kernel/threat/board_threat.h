/* Whole threats on a board, which never leave the vector unit. The pool must have room for one. */
#ifndef TAC_THREAT_BOARD_THREAT_H
#define TAC_THREAT_BOARD_THREAT_H

#include "area/board_strike.h"
#include "threat/attacker.h"
#include "threat/pool.h"

/* Gives a board the stops of one patch, which lie within `radius` of the middle. */
ALWAYS_INLINE void put_on_board(struct board *board, tac_pos middle, int32_t radius, vec stops) {
    vec_store(board->stops[0], stops);
    board->middle = middle;
    board->size = 1;
    board->radius = radius;
}

/* Returns whether any stop is left. */
ALWAYS_INLINE bool keep_stops_in(const tac_set *from, tac_pos corner, int size, vec *stops) {
    vec any = vec_zero();
    EACH_PATCH(i, size) {
        stops[i] = vec_and(stops[i],
                           patch_cut_near(from, corner.x + column * PATCH, corner.y + row * PATCH));
        any = vec_or(any, stops[i]);
    }
    return vec_any(any);
}

/* Whether a weapon that fires only from some tiles has one among the stops. Most have none, however
 * far they strike. */
ALWAYS_INLINE bool meets_post(const struct attacker *attacker, const vec *stops, int size) {
    if (!UNLIKELY(attacker->needs & NEEDS_POSTS)) return false;
    for (int32_t i = 0; i < attacker->weapon_count; i++) {
        const tac_set *from = attacker->weapons[i].from;
        vec posts[BOARD_PATCHES];
        EACH_PATCH(j, size) posts[j] = stops[j];
        if (from && keep_stops_in(from, board_corner(attacker->walk.at, size), size, posts))
            return true;
    }
    return false;
}

/* For a board that is in the pool's next patches. Stores it by the grid's own patches and returns
 * true, if some of its tiles lie across a seam. */
bool TIERED(store_across_seams)(tac_threats *threats, tac_pos corner, int32_t size);

/* Makes a board the next threat's area. */
ALWAYS_INLINE void store_board(tac_threats *threats, tac_pos middle, int size, vec *area) {
    const tac_pos corner = board_corner(middle, size);
    const tac_grid *grid = &threats->zone.grid;
    const struct bitmap zone = threats->zone.bits;
    uint16_t *patches = patch_at(threats, threats->patch_count);
    if (UNLIKELY(grid->wraps)) {
        EACH_PATCH(i, size) vec_store(patches + i * PATCH, area[i]);
        if (TIERED(store_across_seams)(threats, corner, size)) return;
        EACH_PATCH(i, size) area[i] = vec_load(patches + i * PATCH);
    }
    EACH_PATCH(i, size)
        area[i] = vec_and(
            vec_and(area[i], vec_splat16(threats->clips[column_clip(corner.x) + column * PATCH])),
            vec_load(threats->clips + row_clip(grid, corner.y) + row * PATCH));
    claim_board(threats, middle, size);
    board_merge(zone, corner, size, area);
    EACH_PATCH(i, size) vec_store(patches + i * PATCH, area[i]);
}

/* False means that nothing was stored. */
ALWAYS_INLINE bool store_rings(tac_context *context, tac_threats *threats,
                               const struct attacker *attacker, const vec *stops, int size) {
    const tac_pos middle = attacker->walk.at;
    vec area[BOARD_PATCHES];
    if (!strike_rings(attacker->rings, stops, size, board_corner(middle, size), area)) return false;
    note_kernel(context, KERNEL_RINGS, attacker->needs, TAC_METHOD_DILATION);
    store_board(threats, middle, size, area);
    return true;
}

#endif

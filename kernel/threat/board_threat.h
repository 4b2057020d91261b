/* Whole threats on a board of at most 2 x 2 patches, which never leave the vector unit. The pool
 * must have room for that many. */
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

/* Makes a board the next threat's area. */
ALWAYS_INLINE void store_board(tac_threats *threats, tac_pos middle, int size, vec *area) {
    const tac_pos corner = board_corner(middle, size);
    const tac_grid *grid = &threats->zone.grid;
    const struct bitmap zone = threats->zone.bits;
    uint16_t *patches = patch_at(threats, threats->patch_count);
    EACH_PATCH(i, size)
        area[i] = patch_clip(area[i], grid, corner.x + column * PATCH, corner.y + row * PATCH);
    claim_board(threats, middle, size);
    board_merge(zone, corner, size, area);
    EACH_PATCH(i, size) vec_store(patches + i * PATCH, area[i]);
}

/* From here on, false means that nothing was stored. */
ALWAYS_INLINE bool store_rings(tac_context *context, tac_threats *threats, struct rings rings,
                               tac_pos middle, const vec *stops, int size) {
    vec area[STRIKE_PATCHES];
    if (!strike_rings(rings, stops, size, board_corner(middle, size), area)) return false;
    context->used |= TAC_METHOD_DILATION;
    store_board(threats, middle, size, area);
    return true;
}

/* The same for stops in one patch, which lie within `radius` of the middle. */
ALWAYS_INLINE bool store_rings_from_patch(tac_context *context, tac_threats *threats,
                                          struct rings rings, tac_pos middle, vec stops,
                                          int32_t radius) {
    radius += highest_bit(rings.distances);
    if (radius <= board_radius(1)) return store_rings(context, threats, rings, middle, &stops, 1);
    vec wider[STRIKE_PATCHES];
    widen_patch(stops, wider);
    return radius <= board_radius(2) && store_rings(context, threats, rings, middle, wider, 2);
}

#endif

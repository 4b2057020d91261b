/* The area and the firing tiles of a weapon without a piece. */
#include "threat/attacker.h"

/* Also narrows the stops to those from which it may fire. */
static tac_status read_lone_weapon(tac_context *context, const tac_weapon *given,
                                   const tac_set **stops, const tac_set *result,
                                   struct weapon *weapon) {
    REQUIRE(context && result, TAC_ERR_NULL);
    const tac_grid *grid = &result->grid;
    REQUIRE_ON(grid, *stops);
    struct attacker unread = {0};
    TRY(read_weapon(given, grid, &unread, weapon));
    REQUIRE(!(weapon->needs & (NEEDS_STANDING | NEEDS_WEAPON_COST)), TAC_ERR_UNSUPPORTED);
    if (!weapon->from) return TAC_OK;
    tac_set *posts;
    TRY(borrow_set(context, SET_FIRING, grid, &posts));
    tac_set_union(posts, *stops);
    *stops = posts;
    return tac_set_intersect(posts, weapon->from);
}

tac_status tac_weapon_area(tac_context *context, const tac_weapon *weapon, const tac_set *stops,
                           tac_set *area) {
    struct weapon own;
    TRY(read_lone_weapon(context, weapon, &stops, area, &own));
    if (own.needs & NEEDS_SHOTS) {
        const struct shot shot = shot_of(&own);
        return tac__area_of_shot(context, &shot, stops, area);
    }
    tac_set *result;
    TRY(borrow_set(context, SET_RESULT, &area->grid, &result));
    TRY(tac__strike(context, own.stencil, stops, obstacles_of(&own), false, result));
    return tac_set_copy(area, result);
}

tac_status tac_weapon_firing_tiles(tac_context *context, const tac_weapon *weapon,
                                   const tac_set *stops, tac_pos target, tac_set *firing) {
    struct weapon own;
    TRY(read_lone_weapon(context, weapon, &stops, firing, &own));
    return tac__weapon_firing_tiles(context, &own, stops, target, firing);
}

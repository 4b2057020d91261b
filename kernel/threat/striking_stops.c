/* The stops of a reach that strike one target, by way of sets. */
#include "reach/trail.h"
#include "threat/strikes.h"

/* The stops from which a weapon may fire. */
static tac_status find_anchors(tac_context *context, const tac_set *stops, const struct walk *walk,
                               const struct weapon *weapon, tac_set **anchors) {
    TRY(borrow_set(context, SET_STOPS, &stops->grid, anchors));
    if (!(weapon->needs & NEEDS_STANDING) || walk->starts) tac_set_union(*anchors, stops);
    else if (set_has(stops, walk->at)) set_put(*anchors, walk->at);
    if ((weapon->needs & NEEDS_STANDING) && walk->starts) tac_set_intersect(*anchors, walk->starts);
    return weapon->from ? tac_set_intersect(*anchors, weapon->from) : TAC_OK;
}

/* Keeps the anchors at which some tile of the body strikes the target. */
static tac_status strike_from_body(tac_context *context, struct footprint body,
                                   const struct weapon *weapon, tac_pos target, tac_set *anchors) {
    tac_set *firing, *kept;
    TRY(borrow_set(context, SET_FIRING, &anchors->grid, &firing));
    TRY(borrow_set(context, SET_AREA, &anchors->grid, &kept));
    tac_set_union(firing, anchors);
    TRY(tac__cover_footprint(context, body, firing));
    TRY(tac__weapon_firing_tiles(context, weapon, firing, target, firing));
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(firing, &at) > 0;)
        tac__add_anchors(kept, body, at);
    return tac_set_intersect(anchors, kept);
}

tac_status tac__striking_stops(tac_context *context, const tac_reach *reach,
                               const struct attacker *attacker, const struct weapon *weapon,
                               tac_pos target, tac_set **stops) {
    const struct walk *walk = &attacker->walk;
    TRY(find_anchors(context, &reach->stops, walk, weapon, stops));
    TRY(attacker->needs & NEEDS_BODY
            ? strike_from_body(context, walk->size, weapon, target, *stops)
            : tac__weapon_firing_tiles(context, weapon, *stops, target, *stops));
    for (tac_pos at = BEFORE_FIRST_TILE; weapon->cost && tac_set_next(*stops, &at) > 0;)
        if (weapon->cost > left_at_stop(walk, map_turn(reach->map, at), view_cost(reach, at)))
            tac_set_remove(*stops, at);
    return TAC_OK;
}

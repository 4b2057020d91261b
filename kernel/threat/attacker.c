/* The whole area of any piece: its reach, then each weapon from its own firing tiles. */
#include "threat/attacker.h"
#include "reach/run.h"

static void add_starts(const struct walk *walk, tac_set *set) {
    if (walk->starts) tac_set_union(set, walk->starts);
    else if (has_start(walk, &set->grid)) set_put(set, walk->at);
}

static tac_status fire_weapon(tac_context *context, const struct attacker *attacker,
                              const struct weapon *weapon, const tac_set *stops, tac_set *area) {
    const bool stands = weapon->from_start || !attacker->moves;
    if (stands || weapon->from || attacker->from_body) {
        tac_set *firing;
        TRY(borrow_set(context, SET_FIRING, &area->grid, &firing));
        if (stands) add_starts(&attacker->walk, firing);
        else tac_set_union(firing, stops);
        if (weapon->from) tac_set_intersect(firing, weapon->from);
        if (attacker->from_body) TRY(tac__cover_footprint(context, attacker->walk.size, firing));
        stops = firing;
    }
    return tac__strike(context, weapon->stencil, stops, weapon->opaque, false, area);
}

static tac_status find_stops(tac_context *context, const struct attacker *attacker,
                             const struct board *board, const tac_grid *grid, tac_set **stops) {
    const struct walk *walk = &attacker->walk;
    if (!board && attacker->moves && walk->needs & NEEDS_TURNS)
        return tac__walk_all_turns(context, walk, NULL, stops);
    TRY(borrow_set(context, SET_STOPS, grid, stops));
    if (board) ON_TIER(context->tier, deliver_stops)(board, *stops);
    if (board || !attacker->moves) return TAC_OK;
    struct sheet sheet = scratch_sheet(context, grid);
    const tac_status status = tac__walk_one_turn(context, walk, &sheet);
    if (status == TAC_OK) ON_TIER(context->tier, deliver_sheet)(&sheet, NULL, *stops);
    tac__empty_sheet(&sheet);
    return status;
}

tac_status tac__attacker_area(tac_context *context, const struct attacker *attacker,
                              const struct board *board, const tac_grid *grid, tac_set **area) {
    tac_set *stops = NULL;
    TRY(find_stops(context, attacker, board, grid, &stops));
    TRY(borrow_set(context, SET_AREA, grid, area));
    for (int32_t i = 0; i < attacker->weapon_count; i++)
        TRY(fire_weapon(context, attacker, &attacker->weapons[i], stops, *area));
    return TAC_OK;
}

/* Threats of weapons that need some of the budget to be left. */
#include "reach/run.h"
#include "threat/attacker.h"
#include "threat/pool.h"

bool tac__prepay_weapons(tac_context *context, struct attacker *attacker) {
    struct walk *walk = &attacker->walk;
    const need_bits needs =
        attacker->moves ? walk_needs(walk) : attacker->weapons->stencil->needs & ~ANY_SIZE_OF_SHAPE;
    if (!may_run(context, KERNEL_PREPAID, needs)) return false;
    int64_t common = -1;
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++) {
        if (weapon->cost > walk->budget) return false;
        if (fires_from_start(attacker, weapon)) continue;
        if (common >= 0 && weapon->cost != common) return false;
        common = weapon->cost;
    }
    walk->budget -= (uint32_t)max64(common, 0);
    attacker->needs &= ~NEEDS_WEAPON_COST;
    note_kernel(context, KERNEL_PREPAID, needs, 0);
    return true;
}

struct spender {
    tac_context *context;
    const struct attacker *attacker;
    struct scattering parts;
};

/* From the stops of one page, or of them all if it is null. */
static tac_status fire_with_budget_left(struct spender *spender, const struct walk *turn,
                                        const struct distance_map *map, const struct page *page) {
    const struct attacker *attacker = spender->attacker;
    tac_context *context = spender->context;
    tac_set *stops;
    TRY(borrow_set(context, SET_STOPS, map->grid, &stops));
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++) {
        if ((weapon->needs & NEEDS_STANDING) || weapon->cost > turn->budget) continue;
        if (page) ON_TIER(context->tier, deliver_page)(map, page, stops);
        else ON_TIER(context->tier, deliver_map)(map, NULL, stops);
        for (tac_pos at = BEFORE_FIRST_TILE; weapon->cost && tac_set_next(stops, &at);)
            if ((uint32_t)map_cost(map, at) > turn->budget - weapon->cost)
                tac_set_remove(stops, at);
        TRY(tac__fire_part(context, attacker, weapon, stops, &spender->parts));
    }
    return TAC_OK;
}

/* A later turn starts from stops of the one before, at no cost, so waiting is among its moves. */
static tac_status fire_in_turn(void *watcher, const struct walk *turn,
                               const struct distance_map *map) {
    struct spender *spender = watcher;
    if (!strikes_by_pages(spender->attacker, map))
        return fire_with_budget_left(spender, turn, map, NULL);
    for (uint32_t number = 0; number < map->count; number++)
        TRY(fire_with_budget_left(spender, turn, map, page_at(map, number)));
    return TAC_OK;
}

static tac_status fire_on_the_move(struct spender *spender) {
    struct walk walk = spender->attacker->walk;
    walk.needs |= NEEDS_TRAIL;
    if (walk.needs & NEEDS_TURNS)
        return tac__watch_all_turns(spender->context, &walk, fire_in_turn, spender);
    struct distance_map map = scratch_map(spender->context, &spender->parts.area->grid);
    tac_status status = tac__walk_one_turn(spender->context, &walk, &map);
    if (status == TAC_OK) status = fire_in_turn(spender, &walk, &map);
    tac__empty_map(&map);
    return status;
}

tac_status tac__store_by_budget_left(tac_context *context, tac_threats *threats,
                                     const struct attacker *attacker) {
    struct spender spender = {context, attacker, {0}};
    TRY(borrow_set(context, SET_AREA, &threats->zone.grid, &spender.parts.area));
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++)
        if (fires_from_start(attacker, weapon) &&
            weapon->cost <= left_at_stop(&attacker->walk, 1, 0))
            TRY(tac__fire_part(context, attacker, weapon, NULL, &spender.parts));
    if (attacker->moves) TRY(fire_on_the_move(&spender));
    return store_parts(context, threats, &spender.parts);
}

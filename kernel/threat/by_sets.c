/* The whole area of any piece: its reach, then each weapon from its own firing tiles. */

#include "reach/run.h"
#include "threat/attacker.h"
#include "threat/pool.h"

static void add_starts(const struct walk *walk, tac_set *set) {
    if (walk->starts) tac_set_union(set, walk->starts);
    else if (has_start(walk, &set->grid)) set_put(set, walk->at);
}

tac_status tac__fire_weapon(tac_context *context, const struct attacker *attacker,
                            const struct weapon *weapon, const tac_set *stops, tac_set *area) {
    const bool stands = fires_from_start(attacker, weapon);
    if (stands || weapon->from || (attacker->needs & NEEDS_BODY)) {
        tac_set *firing;
        TRY(borrow_set(context, SET_FIRING, &area->grid, &firing));
        if (stands) add_starts(&attacker->walk, firing);
        else tac_set_union(firing, stops);
        if (weapon->from) tac_set_intersect(firing, weapon->from);
        if ((attacker->needs & NEEDS_BODY))
            TRY(tac__cover_footprint(context, attacker->walk.size, firing));
        stops = firing;
    }
    if (!(weapon->needs & NEEDS_SHOTS))
        return tac__strike(context, weapon->stencil, stops, obstacles_of(weapon), false, area);
    const struct shot shot = shot_of(weapon);
    return tac__shoot(context, &shot, stops, area);
}

static tac_status store_from_stops(tac_context *context, tac_threats *threats,
                                   const struct attacker *attacker, const tac_set *stops) {
    tac_set *area;
    TRY(borrow_set(context, SET_AREA, &threats->zone.grid, &area));
    for (int32_t i = 0; i < attacker->weapon_count; i++)
        TRY(tac__fire_weapon(context, attacker, &attacker->weapons[i], stops, area));
    return tac__store_scratch(context, threats, area, &area->box, 1);
}

tac_status tac__fire_part(tac_context *context, const struct attacker *attacker,
                          const struct weapon *weapon, const tac_set *stops,
                          struct scattering *parts) {
    tac_set *area = parts->area;
    const struct box earlier = area->box;
    area->box = NO_BOX;
    const tac_status status = tac__fire_weapon(context, attacker, weapon, stops, area);
    const struct box struck = area->box;
    area->box = box_join(earlier, struck);
    TRY(status);
    return note_part(context, parts, struck);
}

tac_status tac__strike_part(tac_context *context, const struct attacker *attacker,
                            const tac_set *stops, struct scattering *parts) {
    const bool is_first = !parts->count;
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++)
        if (is_first || !(weapon->needs & NEEDS_STANDING))
            TRY(tac__fire_part(context, attacker, weapon, stops, parts));
    return TAC_OK;
}

static tac_status store_scattered(tac_context *context, tac_threats *threats,
                                  const struct attacker *attacker, const struct distance_map *map,
                                  tac_set *stops) {
    struct scattering parts = {0};
    TRY(borrow_set(context, SET_AREA, map->grid, &parts.area));
    for (uint32_t number = 0; number < map->count; number++) {
        ON_TIER(context->tier, deliver_page)(map, page_at(map, number), stops);
        TRY(tac__strike_part(context, attacker, stops, &parts));
    }
    return store_parts(context, threats, &parts);
}

/* The stops of a walk as a board, if they lie on one. A first page of bytes is laid out as one. */
static const struct board *board_of_map(const struct distance_map *map, tac_pos middle,
                                        struct board *copy) {
    if (map->form == FORM_BOARD) return &kept_board_of(map)->board;
    if (map->form != FORM_BYTES || map->count != 1) return NULL;
    const struct page *page = page_at(map, 0);
    if (!same_tile(page->corner, board_corner(middle, LARGEST_BOARD))) return NULL;
    memcpy(copy->stops, page->stops, sizeof copy->stops);
    copy->middle = middle;
    copy->size = LARGEST_BOARD;
    copy->radius = max32(max32(middle.x - map->box.x0, map->box.x1 - 1 - middle.x),
                         max32(middle.y - map->box.y0, map->box.y1 - 1 - middle.y));
    return copy;
}

static tac_status store_from_map(tac_context *context, tac_threats *threats,
                                 const struct attacker *attacker, struct distance_map *map,
                                 tac_set *stops) {
    TRY(tac__walk_one_turn(context, &attacker->walk, map));
    struct board copy;
    const struct board *board = board_of_map(map, attacker->walk.at, &copy);
    if (board && ON_TIER(context->tier, strike_from_board)(context, threats, attacker, board))
        return TAC_OK;
    if (strikes_by_pages(attacker, map))
        return store_scattered(context, threats, attacker, map, stops);
    ON_TIER(context->tier, deliver_map)(map, NULL, stops);
    return store_from_stops(context, threats, attacker, stops);
}

tac_status tac__store_by_sets(tac_context *context, tac_threats *threats,
                              const struct attacker *attacker, const struct board *board) {
    const bool walks = !board && attacker->moves;
    tac_set *stops = NULL;
    if (walks && attacker->walk.needs & NEEDS_TURNS) {
        TRY(tac__walk_all_turns(context, &attacker->walk, NULL, &stops));
        return store_from_stops(context, threats, attacker, stops);
    }
    TRY(borrow_set(context, SET_STOPS, &threats->zone.grid, &stops));
    if (board) ON_TIER(context->tier, deliver_stops)(board, stops);
    if (!walks) return store_from_stops(context, threats, attacker, stops);
    struct distance_map map = scratch_map(context, &threats->zone.grid);
    const tac_status status = store_from_map(context, threats, attacker, &map, stops);
    tac__empty_map(&map);
    return status;
}

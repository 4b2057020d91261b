/* The whole area of any piece: its reach, then each weapon from its own firing tiles. */
#include "base/sort.h"
#include "reach/run.h"
#include "threat/attacker.h"
#include "threat/pool.h"

/* Up to this, one box round all the parts of an area is no worse than a list of their patches. */
enum { PATCHES_PER_PART = 4 };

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
    return tac__strike(context, weapon->stencil, stops, &weapon->obstacles, false, area);
}

static tac_status store_from_stops(tac_context *context, tac_threats *threats,
                                   const struct attacker *attacker, const tac_set *stops) {
    tac_set *area;
    TRY(borrow_set(context, SET_AREA, &threats->zone.grid, &area));
    for (int32_t i = 0; i < attacker->weapon_count; i++)
        TRY(tac__fire_weapon(context, attacker, &attacker->weapons[i], stops, area));
    return tac__store_area(context, threats, area, area->box);
}

tac_status tac__strike_part(tac_context *context, const struct attacker *attacker,
                            const tac_set *stops, struct scattering *parts) {
    tac_set *area = parts->area;
    const struct box earlier = area->box;
    area->box = NO_BOX;
    tac_status status = TAC_OK;
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++)
        if (status == TAC_OK && (!(weapon->needs & NEEDS_STANDING) || !parts->count))
            status = tac__fire_weapon(context, attacker, weapon, stops, area);
    const struct box struck = area->box;
    area->box = box_join(earlier, struck);
    TRY(status);
    return note_part(context, parts, struck);
}

/* Lists the corners of the grid's patches that lie in a box and hold a tile.
 */
static tac_status list_patches(tac_context *context, const tac_set *area, struct box box,
                               uint32_t *count) {
    TRY(RESERVE_POOL(context, part_corners,
                     *count + (uint64_t)patches_in(box_grow(box, PATCH, PATCH))));
    uint64_t *corners = context->pools.part_corners.items;
    for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH) {
        for (int32_t y = box.y0 & -PATCH; y < box.y1; y += PATCH) {
            const uint16_t *rows = bitmap_row(area->bits, x, y);
            corners[*count] = pack_tile((tac_pos){x, y});
            *count += (load_word(rows) | load_word(rows + 4) | load_word(rows + 8) |
                       load_word(rows + 12)) != 0;
        }
    }
    return TAC_OK;
}

tac_status tac__store_parts(tac_context *context, tac_threats *threats,
                            const struct scattering *parts) {
    tac_set *area = parts->area;
    if (patches_in(area->box) <= PATCHES_PER_PART * (parts->count + (uint64_t)2))
        return tac__store_area(context, threats, area, area->box);
    uint32_t count = 0;
    for (uint32_t i = 0; i < parts->count; i++)
        TRY(list_patches(context, area, context->pools.parts.items[i], &count));
    uint64_t *corners = context->pools.part_corners.items;
    tac__sort_words(corners, count);
    uint32_t different = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!different || corners[i] != corners[different - 1]) corners[different++] = corners[i];
    return tac__store_patches(context, threats, area, corners, different);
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
    return tac__store_parts(context, threats, &parts);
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
    if (is_scattered(map) && !(attacker->needs & NEEDS_LONG_SHAPE))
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

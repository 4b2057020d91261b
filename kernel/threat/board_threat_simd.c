#include "area/board_strike.h"
#include "reach/climb.h"
#include "threat/board_threat.h"

/* Past this many vectors of shifted stops, the kernels that work by runs are quicker. */
enum { MOST_SHIFTED_COPIES = 512 };

ALWAYS_INLINE int32_t sink_area(const struct area_sink *sink, tac_pos middle, int size, vec *area) {
    const tac_pos corner = board_corner(middle, size);
    const tac_grid *grid = &sink->zone->grid;
    EACH_PATCH(i, size)
        area[i] = patch_clip(area[i], grid, corner.x + column * PATCH, corner.y + row * PATCH);
    uint16_t *patches = sink->patches;
    board_merge(sink->zone->bits, corner, size, area);
    EACH_PATCH(i, size) vec_store(patches + i * PATCH, area[i]);
    return size;
}

/* A board's stops, on one that is as large or larger. */
ALWAYS_INLINE void load_stops(const struct board *board, int size, vec *stops) {
    if (size > 1 && board->size == 1) widen_patch(vec_load(board->stops[0]), stops);
    else
        EACH_PATCH(i, size) stops[i] = vec_load(board->stops[i]);
}

/* Returns whether any stop is left. */
ALWAYS_INLINE bool keep_stops_in(const tac_set *from, tac_pos corner, int size, vec *stops) {
    vec any = vec_zero();
    EACH_PATCH(i, size) {
        stops[i] = vec_and(
            stops[i], patch_cut(from->bits, corner.x + column * PATCH, corner.y + row * PATCH));
        any = vec_or(any, stops[i]);
    }
    return vec_any(any);
}

ALWAYS_INLINE void cover_body(struct footprint body, int size, vec *tiles) {
    for (int32_t step = 1; step < body.width + body.height - 1; step++) {
        vec moved[STRIKE_PATCHES];
        EACH_PATCH(i, size)
            moved[i] =
                step < body.width ? moved_east(tiles, 1, size, i) : moved_south(tiles, size, i);
        EACH_PATCH(i, size) tiles[i] = vec_or(tiles[i], moved[i]);
    }
}

ALWAYS_INLINE bool stands_to_fire(const struct weapon *weapon, const struct board *board) {
    return weapon->from_start || !board;
}

/* Adds what one weapon strikes, and returns the method. */
ALWAYS_INLINE uint32_t fire_on_board(const struct attacker *attacker, const struct weapon *weapon,
                                     const struct board *board, bool may_dilate, int size,
                                     vec *area) {
    const tac_pos middle = attacker->walk.at, corner = board_corner(middle, size);
    const struct stencil *stencil = weapon->stencil;
    vec firing[STRIKE_PATCHES];
    if (!stands_to_fire(weapon, board)) {
        load_stops(board, size, firing);
    } else if (attacker->from_body) {
        EACH_PATCH(i, size) firing[i] = board_middle(size, i);
    } else {
        const uint16_t(*stamp)[PATCH] =
            stencil->stamps[is_shifted(stencil->metric, middle)] + (size > 1);
        EACH_PATCH(i, size) area[i] = vec_or(area[i], vec_load(stamp[i]));
        return TAC_METHOD_ROW_MASKS;
    }
    if (weapon->from) keep_stops_in(weapon->from, corner, size, firing);
    if (attacker->from_body) cover_body(attacker->walk.size, size, firing);
    return strike_shape(stencil, may_dilate, firing, size, corner, area);
}

ALWAYS_INLINE int32_t fire_all(const struct attacker *attacker, const struct weapon *const *weapons,
                               int32_t count, const struct board *board,
                               const struct area_sink *sink, int size) {
    const bool may_dilate = !(sink->context->forced & TAC_METHOD_ROW_SHIFTS);
    vec area[STRIKE_PATCHES] = {0};
    uint32_t methods = 0;
    for (int32_t i = 0; i < count; i++)
        methods |= fire_on_board(attacker, weapons[i], board, may_dilate, size, area);
    sink->context->used |= methods;
    return sink_area(sink, attacker->walk.at, size, area);
}

/* Most weapons that fire only from some tiles have none of them in reach, however far they strike.
 */
ALWAYS_INLINE bool can_fire(const struct walk *walk, const struct weapon *weapon,
                            const struct board *board) {
    if (!weapon->from) return true;
    if (stands_to_fire(weapon, board)) return bitmap_get(weapon->from->bits, walk->at);
    vec stops[STRIKE_PATCHES];
    if (board->size == 1) {
        load_stops(board, 1, stops);
        return keep_stops_in(weapon->from, board_corner(walk->at, 1), 1, stops);
    }
    load_stops(board, 2, stops);
    return keep_stops_in(weapon->from, board_corner(walk->at, 2), 2, stops);
}

ALWAYS_INLINE bool strike_rings(const struct attacker *attacker, const vec *stops,
                                const struct area_sink *sink, int size) {
    vec area[STRIKE_PATCHES];
    if (!strike_disc(attacker->rings, stops, size, board_corner(attacker->walk.at, size), area))
        return false;
    sink->context->used |= TAC_METHOD_DILATION;
    return sink_area(sink, attacker->walk.at, size, area);
}

NEVER_INLINE int32_t strike_each_weapon(const struct attacker *attacker, const struct board *board,
                                        const struct area_sink *sink) {
    const struct walk *walk = &attacker->walk;
    const struct weapon *firing[TAC_MAX_WEAPONS + 1];
    const int32_t body = attacker->from_body ? max32(walk->size.width, walk->size.height) - 1 : 0;
    int32_t count = 0, radius = board ? board->radius : 0, copies = 0;
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++) {
        const bool stands = stands_to_fire(weapon, board);
        if (stands && walk->starts) return TOO_WIDE;
        if (!can_fire(walk, weapon, board)) continue;
        if (weapon->opaque) return TOO_WIDE;
        firing[count++] = weapon;
        radius = max32(radius, (stands ? 0 : board->radius) + body + weapon->stencil->radius);
        if (!stands && !fills_disc(weapon->stencil->rings))
            copies = max32(copies, weapon->stencil->tile_count);
    }
    if (radius <= board_radius(1) && (!board || board->size == 1))
        return fire_all(attacker, firing, count, board, sink, 1);
    if (radius > board_radius(2) || copies * STRIKE_PATCHES > MOST_SHIFTED_COPIES) return TOO_WIDE;
    return fire_all(attacker, firing, count, board, sink, 2);
}

/* Whether all the weapons together are one disc, which it may strike by dilation. */
ALWAYS_INLINE bool has_one_disc(const struct attacker *attacker, const struct area_sink *sink) {
    return fills_disc(attacker->rings) && !(sink->context->forced & TAC_METHOD_ROW_SHIFTS);
}

int32_t TIERED(strike_from_board)(const struct attacker *attacker, const struct board *board,
                                  const struct area_sink *sink) {
    if (board && board->size > 2) return TOO_WIDE;
    if (board && has_one_disc(attacker, sink)) {
        const int32_t radius = board->radius + highest_bit(attacker->rings.distances);
        vec stops[STRIKE_PATCHES];
        if (radius > board_radius(2)) return TOO_WIDE;
        if (radius <= board_radius(1) && board->size == 1) {
            load_stops(board, 1, stops);
            if (strike_rings(attacker, stops, sink, 1)) return 1;
        } else {
            load_stops(board, 2, stops);
            if (strike_rings(attacker, stops, sink, 2)) return 2;
        }
    }
    return strike_each_weapon(attacker, board, sink);
}

ALWAYS_INLINE int32_t walk_and_strike(const struct attacker *attacker, const struct choice *choice,
                                      struct board *board, const struct area_sink *sink,
                                      bool slanted) {
    vec stops;
    if (!climb_patch(&attacker->walk, choice, slanted, &stops)) return IN_DOUBT;
    if (has_one_disc(attacker, sink) &&
        choice->levels + highest_bit(attacker->rings.distances) <= board_radius(1) &&
        strike_rings(attacker, &stops, sink, 1))
        return 1;
    vec_store(board->stops[0], stops);
    board->middle = attacker->walk.at;
    board->size = 1;
    board->radius = choice->levels;
    return TIERED(strike_from_board)(attacker, board, sink);
}

NEVER_INLINE int32_t slanted_threat(const struct attacker *attacker, const struct choice *choice,
                                    struct board *board, const struct area_sink *sink) {
    return walk_and_strike(attacker, choice, board, sink, true);
}

int32_t TIERED(threat_from_patch)(const struct attacker *attacker, const struct choice *choice,
                                  struct board *board, const struct area_sink *sink) {
    if (sink->zone->grid.topology != TAC_SQUARE4)
        return slanted_threat(attacker, choice, board, sink);
    return walk_and_strike(attacker, choice, board, sink, false);
}

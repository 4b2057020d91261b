/* Any list of weapons, struck on a board. */
#include "threat/board_threat.h"

/* Past this many vectors of shifted stops, the kernels that work by runs are quicker. */
enum { MOST_SHIFTED_COPIES = 512 };

/* One stamp of a shape costs about as much as this many copies of the stops. */
enum { COPIES_PER_STAMP = 5 };

/* A board's stops, on one that is as large or larger. */
ALWAYS_INLINE void load_stops(const struct board *board, int size, vec *stops) {
    if (size > 1 && board->size == 1) widen_patch(vec_load(board->stops[0]), stops);
    else
        EACH_PATCH(i, size) stops[i] = vec_load(board->stops[i]);
}

ALWAYS_INLINE void cover_body(struct footprint body, int size, vec *tiles) {
    for (int32_t step = 1; step < body.width + body.height - 1; step++) {
        vec moved[BOARD_PATCHES];
        EACH_PATCH(i, size)
            moved[i] =
                step < body.width ? moved_east(tiles, 1, size, i) : moved_south(tiles, size, i);
        EACH_PATCH(i, size) tiles[i] = vec_or(tiles[i], moved[i]);
    }
}

ALWAYS_INLINE bool stands_to_fire(const struct weapon *weapon, const struct board *board) {
    return (weapon->needs & NEEDS_STANDING) || !board;
}

/* Returns false, and adds nothing, if shifting the stops would be quicker. */
ALWAYS_INLINE bool stamp_few_stops(const struct stencil *stencil, const vec *stops, tac_pos corner,
                                   int size, vec *area) {
    _Alignas(32) uint64_t words[BOARD_PATCHES * 4];
    uint32_t filled = 0;
    int32_t count = 0;
    EACH_PATCH(i, size) vec_store(words + 4 * i, stops[i]);
    KEEP_IN_MEMORY(words);
    for (int32_t i = 0; i < 4 * size * size; i++) {
        count += count_bits(words[i]);
        filled |= (uint32_t)(words[i] != 0) << i;
    }
    if (count * COPIES_PER_STAMP > stencil->tile_count) return false;
    for (; filled; filled &= filled - 1) {
        const int32_t word = lowest_bit(filled), patch = word / 4;
        for (uint64_t bits = words[word]; bits; bits &= bits - 1) {
            const int32_t place = word % 4 * 64 + lowest_bit(bits);
            stamp_shape(stencil, corner,
                        (tac_pos){patch / size * PATCH + place % PATCH,
                                  patch % size * PATCH + place / PATCH},
                        size, area);
        }
    }
    return true;
}

/* Adds what one weapon strikes, and returns the method. */
ALWAYS_INLINE uint32_t fire_on_board(const struct attacker *attacker, const struct weapon *weapon,
                                     const struct board *board, bool may_dilate, int size,
                                     vec *area) {
    const tac_pos corner = board_corner(attacker->walk.at, size);
    const struct stencil *stencil = weapon->stencil;
    vec firing[BOARD_PATCHES];
    if (!stands_to_fire(weapon, board)) {
        load_stops(board, size, firing);
    } else if ((attacker->needs & NEEDS_BODY)) {
        EACH_PATCH(i, size) firing[i] = board_middle(size, i);
    } else {
        stamp_shape(stencil, corner, (tac_pos){board_radius(size), board_radius(size)}, size, area);
        return TAC_METHOD_ROW_MASKS;
    }
    if (weapon->from) keep_stops_in(weapon->from, corner, size, firing);
    if ((attacker->needs & NEEDS_BODY)) cover_body(attacker->walk.size, size, firing);
    if (weapon->from && may_dilate && stamp_few_stops(stencil, firing, corner, size, area))
        return TAC_METHOD_ROW_MASKS;
    return strike_shape(stencil, may_dilate, firing, size, corner, area);
}

ALWAYS_INLINE void fire_all(tac_context *context, tac_threats *threats,
                            const struct attacker *attacker, const struct weapon *const *weapons,
                            int32_t count, const struct board *board, int size) {
    const bool may_dilate = !(context->forced & TAC_METHOD_ROW_SHIFTS);
    vec area[BOARD_PATCHES];
    EACH_PATCH(i, size) area[i] = vec_zero();
    uint32_t methods = 0;
    for (int32_t i = 0; i < count; i++)
        methods |= fire_on_board(attacker, weapons[i], board, may_dilate, size, area);
    note_kernel(context, KERNEL_BOARD_STRIKE, attacker->needs, methods);
    store_board(threats, attacker->walk.at, size, area);
}

/* Most weapons that fire only from some tiles have none of them in reach, however far they strike.
 */
ALWAYS_INLINE bool can_fire(const struct walk *walk, const struct weapon *weapon,
                            const struct board *board) {
    if (!weapon->from) return true;
    if (stands_to_fire(weapon, board)) return bitmap_get(weapon->from->bits, walk->at);
    vec stops[BOARD_PATCHES];
    if (board->size == 1) {
        load_stops(board, 1, stops);
        return keep_stops_in(weapon->from, board_corner(walk->at, 1), 1, stops);
    }
    load_stops(board, 2, stops);
    return keep_stops_in(weapon->from, board_corner(walk->at, 2), 2, stops);
}

NEVER_INLINE bool strike_each_weapon(tac_context *context, tac_threats *threats,
                                     const struct attacker *attacker, const struct board *board) {
    const struct walk *walk = &attacker->walk;
    const struct weapon *firing[TAC_MAX_WEAPONS + 1];
    const int32_t body =
        (attacker->needs & NEEDS_BODY) ? max32(walk->size.width, walk->size.height) - 1 : 0;
    int32_t count = 0, radius = board ? board->radius : 0, copies = 0;
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++) {
        const bool stands = stands_to_fire(weapon, board);
        if (stands && walk->starts) return false;
        if (!can_fire(walk, weapon, board)) continue;
        if (weapon->needs & ANY_LINE) return false;
        firing[count++] = weapon;
        radius = max32(radius, (stands ? 0 : board->radius) + body + weapon->stencil->radius);
        if (!stands && !weapon->from && !grows_by_steps(weapon->stencil->rings))
            copies = max32(copies, weapon->stencil->tile_count);
    }
    if (radius <= board_radius(1) && (!board || board->size == 1))
        fire_all(context, threats, attacker, firing, count, board, 1);
    else if (radius <= board_radius(2) && copies * BOARD_PATCHES <= MOST_SHIFTED_COPIES)
        fire_all(context, threats, attacker, firing, count, board, 2);
    else return false;
    return true;
}

bool TIERED(strike_from_board)(tac_context *context, tac_threats *threats,
                               const struct attacker *attacker, const struct board *board) {
    if (board && may_run(context, KERNEL_RINGS, attacker->needs)) {
        const int32_t radius = board->radius + highest_bit(attacker->rings.distances);
        vec stops[BOARD_PATCHES];
        if (board->size == 1 && radius <= board_radius(1)) {
            load_stops(board, 1, stops);
            if (!meets_post(attacker, stops, 1) &&
                store_rings(context, threats, attacker, stops, 1))
                return true;
        } else if (radius <= board_radius(2)) {
            load_stops(board, 2, stops);
            if (!meets_post(attacker, stops, 2) &&
                store_rings(context, threats, attacker, stops, 2))
                return true;
        }
    }
    return may_run(context, KERNEL_BOARD_STRIKE, attacker->needs) &&
           strike_each_weapon(context, threats, attacker, board);
}

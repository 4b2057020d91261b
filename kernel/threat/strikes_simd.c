/* Every way in which a piece can strike some targets from the stops of its reach. */
#include "area/board_strike.h"
#include "reach/reach.h"
#include "reach/trail.h"
#include "threat/attacker.h"

/* The stops that strike one target with one weapon, in the patch about it. */
struct patch_strikes {
    _Alignas(32) uint16_t rows[PATCH];
    tac_pos corner;
    uint32_t target, weapon;
};

enum { FOUND_PATCHES = 16 };

/* Strikes wait in scratch, so that a buffer that is too small stays as it was. */
struct strike_list {
    tac_context *context;
    const tac_reach *reach;
    const struct attacker *attacker;
    uint64_t count;
    uint32_t found_count; /* of those that are yet to be listed */
    struct patch_strikes found[FOUND_PATCHES];
};

ALWAYS_INLINE tac_status room_for_strikes(struct strike_list *list, uint64_t more,
                                          tac_strike **next) {
    REQUIRE(list->count + more <= UINT32_MAX, TAC_ERR_LIMIT);
    TRY(RESERVE_POOL(list->context, strikes, list->count + more));
    *next = list->context->pools.strikes.items + list->count;
    return TAC_OK;
}

/* One loop lists the bits of all the words that have some, since each loop's end is a
 * surprise to the CPU. */
NEVER_INLINE tac_status list_found(struct strike_list *list) {
    struct {
        uint64_t bits;
        uint32_t number;
    } words[FOUND_PATCHES * VEC_ROWS + 1];
    uint32_t word_count = 0, total = 0;
    for (uint32_t patch = 0; patch < list->found_count; patch++) {
        UNROLL
        for (uint32_t i = 0; i < VEC_ROWS; i++) {
            const uint64_t bits = load_word(list->found[patch].rows + (size_t)i * VEC_ROWS);
            words[word_count].bits = bits;
            words[word_count].number = patch * VEC_ROWS + i;
            word_count += bits != 0;
            total += (uint32_t)count_bits(bits);
        }
    }
    list->found_count = 0;
    if (!total) return TAC_OK;
    tac_strike *next;
    TRY(room_for_strikes(list, total, &next));
    list->count += total;
    words[word_count].bits = 0;
    uint64_t bits = words[0].bits;
    for (size_t word = 0; word < word_count; next++) {
        const struct patch_strikes *found = &list->found[words[word].number / VEC_ROWS];
        const int32_t place = (int32_t)(words[word].number % VEC_ROWS) * WINDOW + lowest_bit(bits);
        const tac_pos stop = {found->corner.x + (place & 15), found->corner.y + (place >> 4)};
        *next = (tac_strike){stop, view_cost(list->reach, stop), found->target, found->weapon};
        const uint64_t rest = bits & (bits - 1), is_spent = !rest;
        bits = rest | (words[word + 1].bits & (0 - is_spent));
        word += is_spent;
    }
    return TAC_OK;
}

/* The stops from which a weapon may fire. */
static tac_status find_anchors(const struct strike_list *list, const struct weapon *weapon,
                               tac_set **anchors) {
    const struct walk *walk = &list->attacker->walk;
    const tac_set *stops = &list->reach->stops;
    TRY(borrow_set(list->context, SET_STOPS, &stops->grid, anchors));
    if (!(weapon->needs & NEEDS_STANDING) || walk->starts) tac_set_union(*anchors, stops);
    else if (set_has(stops, walk->at)) set_put(*anchors, walk->at);
    if ((weapon->needs & NEEDS_STANDING) && walk->starts) tac_set_intersect(*anchors, walk->starts);
    return weapon->from ? tac_set_intersect(*anchors, weapon->from) : TAC_OK;
}

/* Keeps the anchors at which some tile of the body strikes the target. */
static tac_status strike_from_body(const struct strike_list *list, const struct weapon *weapon,
                                   tac_pos target, tac_set *anchors) {
    const struct footprint body = list->attacker->walk.size;
    tac_set *firing, *kept;
    TRY(borrow_set(list->context, SET_FIRING, &anchors->grid, &firing));
    TRY(borrow_set(list->context, SET_AREA, &anchors->grid, &kept));
    tac_set_union(firing, anchors);
    TRY(tac__cover_footprint(list->context, body, firing));
    TRY(tac__weapon_firing_tiles(list->context, weapon, firing, target, firing));
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(firing, &at) > 0;)
        tac__add_anchors(kept, body, at);
    return tac_set_intersect(anchors, kept);
}

NEVER_INLINE tac_status strike_by_sets(struct strike_list *list, const struct weapon *weapon,
                                       tac_pos target, tac_strike strike) {
    tac_set *anchors;
    TRY(list_found(list));
    TRY(find_anchors(list, weapon, &anchors));
    TRY((list->attacker->needs & NEEDS_BODY)
            ? strike_from_body(list, weapon, target, anchors)
            : tac__weapon_firing_tiles(list->context, weapon, anchors, target, anchors));
    for (strike.stop = BEFORE_FIRST_TILE; tac_set_next(anchors, &strike.stop) > 0;) {
        strike.cost = view_cost(list->reach, strike.stop);
        if (weapon->cost &&
            weapon->cost > left_at_stop(&list->attacker->walk,
                                        map_turn(list->reach->map, strike.stop), strike.cost))
            continue;
        tac_strike *next;
        TRY(room_for_strikes(list, 1, &next));
        *next = strike;
        list->count++;
    }
    return TAC_OK;
}

ALWAYS_INLINE tac_status strike_target(struct strike_list *list, const struct weapon *weapon,
                                       tac_pos target, tac_strike strike) {
    const struct stencil *stencil = weapon->stencil;
    if (UNLIKELY(!chooses(list->context, KERNEL_FIRING_PATCH,
                          needs_about(&list->reach->stops.grid, stencil, weapon->needs, target) |
                              (list->attacker->needs & NEEDS_BODY),
                          0)))
        return strike_by_sets(list, weapon, target, strike);
    const tac_pos corner = board_corner(target, 1);
    vec stops = firing_stops(stencil, list->reach->stops.bits, target);
    if (weapon->from) stops = vec_and(stops, patch_cut(weapon->from->bits, corner.x, corner.y));
    struct patch_strikes *found = &list->found[list->found_count];
    vec_store(found->rows, stops);
    found->corner = corner;
    found->target = strike.target;
    found->weapon = strike.weapon;
    list->found_count += vec_any(stops);
    return UNLIKELY(list->found_count == FOUND_PATCHES) ? list_found(list) : TAC_OK;
}

/* box_holds without a branch, for a box that is not empty. */
static inline bool lies_in(struct box box, tac_pos at) {
    const uint32_t x = (uint32_t)at.x - (uint32_t)box.x0, y = (uint32_t)at.y - (uint32_t)box.y0,
                   width = (uint32_t)box_width(box), height = (uint32_t)box_height(box);
    return (x < width) & (y < height);
}

tac_status TIERED(list_strikes)(tac_context *context, const tac_reach *reach,
                                const tac_piece *piece, const tac_pos *targets,
                                uint32_t target_count, uint32_t *count) {
    const tac_set *stops = &reach->stops;
    struct attacker attacker;
    TRY(read_attacker(context, piece, &stops->grid, &attacker));
    struct strike_list list;
    list.context = context;
    list.reach = reach;
    list.attacker = &attacker;
    list.count = 0;
    list.found_count = 0;
    const struct weapon *const end = attacker.weapons + attacker.weapon_count;
    int32_t furthest = 0;
    for (const struct weapon *weapon = attacker.weapons; weapon < end; weapon++)
        furthest = max32(furthest, UNLIKELY(weapon->needs & NEEDS_VANTAGE)
                                       ? longest_shot(weapon->stencil, &weapon->targeting)
                                       : weapon->stencil->radius);
    if ((attacker.needs & NEEDS_BODY)) furthest += TAC_MAX_FOOTPRINT;
    const struct box near =
        box_is_empty(stops->box)
            ? NO_BOX
            : box_wrapped(&stops->grid, box_grow(stops->box, furthest, furthest));
    const uint32_t first_weapon = attacker.has_shape ? TAC_NO_INDEX : 0;
    for (uint32_t first = 0; first < target_count && !box_is_empty(near);
         first += (uint32_t)min64(target_count - first, WINDOW)) {
        uint64_t within = 0;
        for (uint32_t i = (uint32_t)min64(target_count - first, WINDOW); i--;)
            within = 2 * within + lies_in(near, targets[first + i]);
        for (uint32_t i = 0; UNLIKELY(stops->grid.wraps) && i < min64(target_count - first, WINDOW);
             i++)
            within |= (uint64_t)box_holds(near, wrapped(&stops->grid, targets[first + i])) << i;
        for (; within; within &= within - 1) {
            tac_strike strike = {.target = first + (uint32_t)lowest_bit(within),
                                 .weapon = first_weapon};
            for (const struct weapon *weapon = attacker.weapons; weapon < end;
                 weapon++, strike.weapon++)
                TRY(strike_target(&list, weapon, wrapped(&stops->grid, targets[strike.target]),
                                  strike));
        }
    }
    TRY(list_found(&list));
    *count = (uint32_t)list.count;
    return TAC_OK;
}

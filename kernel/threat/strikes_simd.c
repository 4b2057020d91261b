/* Every way in which a piece can strike some targets from the stops of its reach. */
#include "threat/striking_patch.h"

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

NEVER_INLINE tac_status strike_by_sets(struct strike_list *list, const struct weapon *weapon,
                                       tac_pos target, tac_strike strike) {
    tac_set *stops;
    TRY(list_found(list));
    TRY(tac__striking_stops(list->context, list->reach, list->attacker, weapon, target, &stops));
    for (strike.stop = BEFORE_FIRST_TILE; tac_set_next(stops, &strike.stop) > 0;) {
        strike.cost = view_cost(list->reach, strike.stop);
        tac_strike *next;
        TRY(room_for_strikes(list, 1, &next));
        *next = strike;
        list->count++;
    }
    return TAC_OK;
}

ALWAYS_INLINE tac_status strike_target(struct strike_list *list, const struct weapon *weapon,
                                       tac_pos target, tac_strike strike) {
    if (UNLIKELY(!strikes_in_patch(list->context, list->reach, list->attacker, weapon, target)))
        return strike_by_sets(list, weapon, target, strike);
    const vec stops = striking_patch(list->reach, weapon, target);
    struct patch_strikes *found = &list->found[list->found_count];
    vec_store(found->rows, stops);
    found->corner = board_corner(target, 1);
    found->target = strike.target;
    found->weapon = strike.weapon;
    list->found_count += vec_any(stops);
    return UNLIKELY(list->found_count == FOUND_PATCHES) ? list_found(list) : TAC_OK;
}

tac_status TIERED(list_strikes)(tac_context *context, const tac_reach *reach,
                                const struct attacker *attacker, const tac_pos *targets,
                                uint32_t target_count, uint32_t *count) {
    const tac_grid *grid = &reach->stops.grid;
    struct strike_list list;
    list.context = context;
    list.reach = reach;
    list.attacker = attacker;
    list.count = 0;
    list.found_count = 0;
    struct close_targets close =
        start_close_targets(grid, reach->stops.box, attacker, targets, target_count);
    for (uint32_t target; next_close_target(grid, &close, &target);)
        for (int32_t i = 0; i < attacker->weapon_count; i++)
            TRY(strike_target(&list, &attacker->weapons[i], wrapped(grid, targets[target]),
                              (tac_strike){.target = target, .weapon = weapon_index(attacker, i)}));
    TRY(list_found(&list));
    *count = (uint32_t)list.count;
    return TAC_OK;
}

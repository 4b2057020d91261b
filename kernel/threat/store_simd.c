/* From a piece to a stored threat, by the first kernels that serve its walk and its weapons. */
#include "move/ghost_walk.h"
#include "reach/patch_flood.h"
#include "threat/board_threat.h"

ALWAYS_INLINE bool flood_to_stops(const struct walk *walk, const struct choice *choice,
                                  enum flood_style style, uint32_t form, vec *stops) {
    struct flooded_patch flooded;
    const bool is_exact = flood_one_patch(walk, choice, style, form, &flooded);
    *stops = flooded.stops;
    return is_exact;
}

/* Each has a function, so that they do not pay for one another's spills. */
#define DEFINE_PATCH_FLOOD(name, style, form)                                                  \
    NEVER_INLINE bool name(const struct walk *walk, const struct choice *choice, vec *stops) { \
        return flood_to_stops(walk, choice, style, form, stops);                               \
    }
DEFINE_PATCH_FLOOD(open_four_patch, FLOOD_OPEN, 0)
DEFINE_PATCH_FLOOD(open_eight_patch, FLOOD_OPEN, PATCH_SLANTED)
DEFINE_PATCH_FLOOD(big_four_patch, FLOOD_OPEN, PATCH_BIG)
DEFINE_PATCH_FLOOD(big_eight_patch, FLOOD_OPEN, PATCH_BIG | PATCH_SLANTED)

DEFINE_PATCH_FLOOD(gated_patch, FLOOD_GATED, PATCH_SLANTED)
DEFINE_PATCH_FLOOD(priced_four_patch, FLOOD_PRICED, 0)
DEFINE_PATCH_FLOOD(priced_eight_patch, FLOOD_PRICED, PATCH_SLANTED)

ALWAYS_INLINE bool flood_patch_in_style(const struct walk *walk, const struct choice *choice,
                                        vec *stops) {
    const bool four = choice->needs & NEEDS_FOUR_WAYS, big = choice->needs & NEEDS_FOOTPRINT;
    const enum flood_style style = flood_style_for(choice->needs);
    vec found;
    const bool is_exact = (style == FLOOD_PRICED  ? four ? priced_four_patch : priced_eight_patch
                           : style == FLOOD_GATED ? gated_patch
                           : !big                 ? four ? open_four_patch : open_eight_patch
                           : four                 ? big_four_patch
                                                  : big_eight_patch)(walk, choice, &found);
    *stops = found;
    return is_exact;
}

/* The board is null for a piece that does not move. */
ALWAYS_INLINE tac_status store_walked(tac_context *context, tac_threats *threats,
                                      const struct attacker *attacker, const struct board *board) {
    return TIERED(strike_from_board)(context, threats, attacker, board)
               ? TAC_OK
               : tac__store_by_sets(context, threats, attacker, board);
}

ALWAYS_INLINE tac_status store_standing(tac_context *context, tac_threats *threats,
                                        const struct attacker *attacker) {
    if (UNLIKELY(attacker->weapon_count != 1 || attacker->start == NO_START ||
                 !chooses(context, KERNEL_STAMP, attacker->needs, TAC_METHOD_ROW_MASKS)))
        return store_walked(context, threats, attacker, NULL);
    const tac_pos at = attacker->walk.at;
    vec area = vec_zero();
    stamp_shape(attacker->weapons->stencil, board_corner(at, 1),
                (tac_pos){board_radius(1), board_radius(1)}, 1, &area);
    store_board(threats, at, 1, &area);
    return TAC_OK;
}

/* For KERNEL_GHOSTS. Gives the walk ghosts if the bitboards then serve it, and no seam to mind. */
NEVER_INLINE tac_status walk_on_ghosts(tac_context *context, const struct walk **walk,
                                       struct choice *choice) {
    const tac_pos at = (*walk)->at;
    const struct box board = box_grow(tile_box(at), PATCH, PATCH);
    const need_bits needs = choice->needs &
                            ~need_if(!may_meet_link((*walk)->costs, board), NEEDS_LINKS),
                    rest = needs & ~NEEDS_SEAM;
    const bool in_patch = may_run(context, KERNEL_PATCH, rest);
    if (!(in_patch || may_run(context, KERNEL_BOARD, rest)) ||
        !chooses(context, KERNEL_GHOSTS, needs, 0))
        return TAC_OK;
    choice->needs = rest;
    /* Guards count from just outside a patch. */
    const int32_t size = in_patch && !(needs & NEEDS_GUARDS) ? 1 : LARGEST_BOARD;
    return TIERED(lend_ghost_walk)(context, *walk, board_corner(at, size), size, walk);
}

/* The commonest walk: one tile goes four ways over light ground, within a patch. It is told in one
 * test, and its flood is compiled with all that known. */
ALWAYS_INLINE bool choose_common_walk(const tac_context *context, const struct walk *walk,
                                      struct choice *choice) {
    const need_bits needs = walk->needs | walk->costs->needs;
    if (UNLIKELY(needs & ~COMMON_WALK)) return false;
    const struct scale *scale = &walk->costs->bits.by_tile;
    const uint32_t levels = levels_of(scale, walk->budget);
    *choice = (struct choice){needs & COMMON_WALK, scale, (int32_t)levels};
    return LIKELY(levels <= (uint32_t)board_radius(1)) && LIKELY(!is_heavy_scale(scale)) &&
           may_run(context, KERNEL_PATCH, choice->needs);
}

/* For a walk that one patch does not serve, or that `met_irregular` tiles there. */
ALWAYS_INLINE tac_status store_past_patch(tac_context *context, tac_threats *threats,
                                          struct attacker *attacker, const struct walk *walk,
                                          const struct choice *choice, bool met_irregular) {
    if (met_irregular) {
        const int32_t is_stored = TIERED(strike_through_links)(context, threats, attacker, choice);
        if (is_stored) return min32(is_stored, TAC_OK);
        attacker->walk.needs |= NEEDS_BYTE_PRICES;
    } else if (may_run(context, KERNEL_BOARD, choice->needs)) {
        struct board board;
        const need_bits lacks = TIERED(walk_on_boards)(walk, choice, &board);
        if (!lacks) {
            note_kernel(context, KERNEL_BOARD, choice->needs, TAC_METHOD_BITBOARDS);
            return store_walked(context, threats, attacker, &board);
        }
        attacker->walk.needs |= lacks;
    }
    return tac__store_by_sets(context, threats, attacker, NULL);
}

ALWAYS_INLINE tac_status store_moving(tac_context *context, tac_threats *threats,
                                      struct attacker *attacker) {
    const struct walk *walk = &attacker->walk;
    struct choice common;
    vec stops;
    int32_t radius;
    if (LIKELY(choose_common_walk(context, walk, &common))) {
        if (UNLIKELY(!flood_to_stops(walk, &common, FLOOD_OPEN, 0, &stops))) {
            attacker->walk.needs |= NEEDS_BYTE_PRICES;
            return tac__store_by_sets(context, threats, attacker, NULL);
        }
        note_kernel(context, KERNEL_PATCH, common.needs, TAC_METHOD_BITBOARDS);
        radius = common.levels;
    } else {
        struct choice choice;
        choose_bitboards(walk, &choice);
        if (UNLIKELY(choice.needs & NEEDS_SEAM)) {
            const struct walk *lent = walk;
            TRY(walk_on_ghosts(context, &lent, &choice));
            walk = lent;
        }
        const bool in_patch = may_run(context, KERNEL_PATCH, choice.needs);
        if (!in_patch || UNLIKELY(!flood_patch_in_style(walk, &choice, &stops)))
            return store_past_patch(context, threats, attacker, walk, &choice, in_patch);
        note_kernel(context, KERNEL_PATCH, choice.needs, TAC_METHOD_BITBOARDS);
        radius = choice.levels + (choice.needs & NEEDS_OVERSPEND && walk->budget);
    }
    if (LIKELY(may_run(context, KERNEL_RINGS, attacker->needs) &&
               radius + highest_bit(attacker->rings.distances) <= board_radius(1) &&
               !meets_post(attacker, &stops, 1) &&
               store_rings(context, threats, attacker, &stops, 1)))
        return TAC_OK;
    struct board board;
    put_on_board(&board, attacker->walk.at, radius, stops);
    return store_walked(context, threats, attacker, &board);
}

ALWAYS_INLINE tac_status store_attacker(tac_context *context, tac_threats *threats,
                                        struct attacker *attacker) {
    struct walk *walk = &attacker->walk;
    if (UNLIKELY(attacker->start == NO_START || walk->needs & NEEDS_FOOTPRINT)) {
        if (walk->starts) TRY(tac__gather_starts(context, walk));
        if (!has_start(walk, &threats->zone.grid))
            return tac__store_area(context, threats, NULL, NO_BOX);
    }
    if (UNLIKELY(attacker->needs & NEEDS_WEAPON_COST) && !tac__prepay_weapons(context, attacker))
        return tac__store_by_budget_left(context, threats, attacker);
    return attacker->moves ? store_moving(context, threats, attacker)
                           : store_standing(context, threats, attacker);
}

tac_status TIERED(put_piece)(tac_context *context, tac_threats *threats, const tac_piece *piece,
                             bool replaces, const struct attacker *read) {
    struct attacker attacker;
    uint32_t *link = NULL;
    if (UNLIKELY(read)) {
        memcpy(&attacker, read, offsetof(struct attacker, few));
    } else {
        TRY(read_attacker(context, piece, &threats->zone.grid, &attacker));
        TRY(find_place(context, threats, attacker.id, replaces, &link));
        find_origin(&attacker, &next_threat(threats)->origin);
    }
    TRY(store_attacker(context, threats, &attacker));
    return link ? enlist_threat(context, threats, attacker.id, link) : TAC_OK;
}

void TIERED(merge_slots)(const tac_context *context, tac_threats *threats, uint32_t slots) {
    const struct bitmap zone = threats->zone.bits;
    for (; slots; slots &= slots - 1) {
        const struct threat *threat = threat_at(threats, (uint32_t)lowest_bit(slots));
        if (LIKELY(is_one_patch(threat)))
            patch_merge(zone, threat->x, threat->y,
                        vec_load(patch_at(threats, threat->first_patch)));
        else tac__merge_threat(context, threats, threat, &threats->zone);
    }
}

/* From a piece to a stored threat, by the shortest way that serves it. */
#include "reach/patch_climb.h"
#include "threat/board_threat.h"

/* How far a threat got on the boards. */
enum progress { NOT_TRIED, IN_DOUBT, WALKED, STORED };

ALWAYS_INLINE enum progress walk_and_strike(tac_context *context, tac_threats *threats,
                                            const struct attacker *attacker,
                                            const struct choice *choice, struct board *board,
                                            enum climb_style style, uint32_t form) {
    const struct rings rings = attacker->rings;
    struct climbed_patch climbed;
    if (!climb_patch(&attacker->walk, choice, style, form, &climbed)) return IN_DOUBT;
    const int32_t radius = choice->levels + (form & PATCH_OVERSPENDS && attacker->walk.budget);
    if (strikes_by_rings(context, rings) &&
        radius + highest_bit(rings.distances) <= board_radius(1) &&
        store_rings(context, threats, rings, attacker->walk.at, &climbed.stops, 1))
        return STORED;
    vec_store(board->stops[0], climbed.stops);
    board->middle = attacker->walk.at;
    board->size = 1;
    board->radius = radius;
    return WALKED;
}

/* Each kind has a function to itself, so that it does not pay for the others' spills. */
#define DEFINE_THREAT(name, style, form)                                                          \
    NEVER_INLINE enum progress name(tac_context *context, tac_threats *threats,                   \
                                    const struct attacker *attacker, const struct choice *choice, \
                                    struct board *board) {                                        \
        return walk_and_strike(context, threats, attacker, choice, board, style, form);           \
    }

DEFINE_THREAT(open_four_threat, CLIMB_OPEN, 0)
DEFINE_THREAT(open_eight_threat, CLIMB_OPEN, PATCH_SLANTED)
DEFINE_THREAT(big_four_threat, CLIMB_OPEN, PATCH_BIG)
DEFINE_THREAT(big_eight_threat, CLIMB_OPEN, PATCH_BIG | PATCH_SLANTED)
DEFINE_THREAT(gated_four_threat, CLIMB_GATED, 0)
DEFINE_THREAT(gated_eight_threat, CLIMB_GATED, PATCH_SLANTED)
DEFINE_THREAT(priced_four_threat, CLIMB_PRICED, 0)
DEFINE_THREAT(priced_eight_threat, CLIMB_PRICED, PATCH_SLANTED)
DEFINE_THREAT(gated_overspent_threat, CLIMB_GATED, PATCH_SLANTED | PATCH_OVERSPENDS)
DEFINE_THREAT(priced_overspent_threat, CLIMB_PRICED, PATCH_SLANTED | PATCH_OVERSPENDS)
DEFINE_THREAT(gated_four_overspent_threat, CLIMB_GATED, PATCH_OVERSPENDS)
DEFINE_THREAT(priced_four_overspent_threat, CLIMB_PRICED, PATCH_OVERSPENDS)

typedef enum progress patch_threat(tac_context *context, tac_threats *threats,
                                   const struct attacker *attacker, const struct choice *choice,
                                   struct board *board);

ALWAYS_INLINE patch_threat *patch_threat_for(uint32_t needs, bool four) {
    if (needs & NEEDS_FOOTPRINT) return four ? big_four_threat : big_eight_threat;
    if (needs & NEEDS_OVERSPEND && needs & NEEDS_PRICES)
        return four ? priced_four_overspent_threat : priced_overspent_threat;
    if (needs & NEEDS_OVERSPEND) return four ? gated_four_overspent_threat : gated_overspent_threat;
    if (needs & NEEDS_PRICES) return four ? priced_four_threat : priced_eight_threat;
    if (needs & NEEDS_GATES) return four ? gated_four_threat : gated_eight_threat;
    return four ? open_four_threat : open_eight_threat;
}

ALWAYS_INLINE enum progress walk_on_any_board(tac_context *context, tac_threats *threats,
                                              const struct attacker *attacker,
                                              struct board *board) {
    struct choice choice;
    choose_boards(context, &attacker->walk, &choice);
    const bool four = threats->zone.grid.topology == TAC_SQUARE4;
    if (kernel_serves(KERNEL_PATCH, choice.needs))
        return patch_threat_for(choice.needs, four)(context, threats, attacker, &choice, board);
    if (!kernel_serves(KERNEL_BOARDS, choice.needs)) return NOT_TRIED;
    return TIERED(walk_on_boards)(&attacker->walk, &choice, board) ? WALKED : IN_DOUBT;
}

ALWAYS_INLINE tac_status store_attacker(tac_context *context, tac_threats *threats,
                                        struct attacker *attacker) {
    struct walk *walk = &attacker->walk;
    if (UNLIKELY(walk->starts)) TRY(tac__gather_starts(context, walk));
    if (UNLIKELY(!has_start(walk, &threats->zone.grid)))
        return tac__store_area(context, threats, NULL, NO_BOX);
    if (UNLIKELY(attacker->spends) && !tac__deduct_weapon_cost(attacker))
        return tac__store_by_budget_left(context, threats, attacker);
    if (!attacker->moves)
        return strikes_on_boards(context) && TIERED(strike_from_start)(context, threats, attacker)
                   ? TAC_OK
                   : tac__store_by_sets(context, threats, attacker, NULL);
    struct board board;
    const enum progress progress = walk_on_any_board(context, threats, attacker, &board);
    if (UNLIKELY(progress < WALKED)) {
        const int32_t hopped = TIERED(strike_through_links)(context, threats, attacker);
        if (hopped) return min32(hopped, TAC_OK);
        /* Over several turns, the boards may still serve each turn alone. */
        if (progress == IN_DOUBT && !(walk->needs & NEEDS_TURNS)) walk->needs |= NEEDS_BYTES;
        return tac__store_by_sets(context, threats, attacker, NULL);
    }
    context->used |= TAC_METHOD_BITBOARDS;
    if (progress == STORED || (strikes_on_boards(context) &&
                               TIERED(strike_from_board)(context, threats, attacker, &board)))
        return TAC_OK;
    return tac__store_by_sets(context, threats, attacker, &board);
}

NEVER_INLINE tac_status put_any_piece(tac_context *context, tac_threats *threats,
                                      const tac_piece *piece, bool replaces) {
    struct attacker attacker;
    TRY(read_attacker(piece, &threats->zone.grid, &attacker));
    uint32_t *link = NULL;
    TRY(find_place(context, threats, attacker.id, replaces, &link));
    TRY(store_attacker(context, threats, &attacker));
    return enlist_threat(context, threats, attacker.id, link);
}

NEVER_INLINE bool store_wider_rings(tac_context *context, tac_threats *threats, struct rings rings,
                                    tac_pos middle, const vec *stops) {
    vec wider[STRIKE_PATCHES];
    widen_patch(*stops, wider);
    return store_rings(context, threats, rings, middle, wider, 2);
}

/* The commonest threat of all: a short move on plain ground, and one shape of rings. Nothing of its
 * plan has to be stored. */
ALWAYS_INLINE tac_status take_shortcut(tac_context *context, tac_threats *threats,
                                       const tac_piece *piece, bool replaces, bool slanted) {
    struct walk walk;
    TRY(read_walk(piece, &threats->zone.grid, &walk));
    REQUIRE_ON(&threats->zone.grid, piece->shape);
    const struct scale *scale = &walk.costs->bits.by_tile;
    if (!kernel_serves(KERNEL_SHORTCUT, walk.needs) || !on_grid(&threats->zone.grid, walk.at) ||
        scale->has_odd)
        return put_any_piece(context, threats, piece, replaces);
    const struct choice choice = {0, scale, (int32_t)levels_of(scale, walk.budget)};
    struct climbed_patch climbed;
    climb_patch(&walk, &choice, CLIMB_OPEN, slanted ? PATCH_SLANTED : 0, &climbed);
    const vec stops = climbed.stops;
    const struct rings rings = piece->shape->stencil.rings;
    const int32_t radius = choice.levels + highest_bit(rings.distances);
    uint32_t *link = NULL;
    TRY(find_place(context, threats, piece->id, replaces, &link));
    const bool is_stored = radius <= board_radius(1)
                               ? store_rings(context, threats, rings, walk.at, &climbed.stops, 1)
                               : radius <= board_radius(2) &&
                                     store_wider_rings(context, threats, rings, walk.at, &stops);
    if (!is_stored) return put_any_piece(context, threats, piece, replaces);
    context->used |= TAC_METHOD_BITBOARDS;
    return enlist_threat(context, threats, piece->id, link);
}

NEVER_INLINE tac_status four_way_shortcut(tac_context *context, tac_threats *threats,
                                          const tac_piece *piece, bool replaces) {
    return take_shortcut(context, threats, piece, replaces, false);
}
NEVER_INLINE tac_status slanted_shortcut(tac_context *context, tac_threats *threats,
                                         const tac_piece *piece, bool replaces) {
    return take_shortcut(context, threats, piece, replaces, true);
}

/* Whether the map and the weapons allow the shortcut. The piece is checked on either way. */
ALWAYS_INLINE bool may_take_shortcut(const tac_context *context, const tac_piece *piece) {
    const uint32_t harmless = TAC_METHOD_BITBOARDS | TAC_METHOD_DILATION;
    if (!piece || piece->size < SIZE_THROUGH(tac_piece, weapon_stride) || !piece->costs ||
        !piece->shape || piece->weapon_count)
        return false;
    const struct scale *scale = &piece->costs->bits.by_tile;
    return kernel_serves(KERNEL_SHORTCUT, piece->costs->needs) &&
           (piece->width | piece->height) <= 1 && !scale->has_odd &&
           piece->budget < scale->level_cost * (uint32_t)(board_radius(1) + 1) &&
           grows_by_steps(piece->shape->stencil.rings) && !(context->forced & ~harmless);
}

tac_status TIERED(put_piece)(tac_context *context, tac_threats *threats, const tac_piece *piece,
                             bool replaces) {
    if (!may_take_shortcut(context, piece)) return put_any_piece(context, threats, piece, replaces);
    return (threats->zone.grid.topology == TAC_SQUARE4 ? four_way_shortcut : slanted_shortcut)(
        context, threats, piece, replaces);
}

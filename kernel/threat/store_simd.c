/* From any piece to a stored threat, by the first kernel that serves it. */
#include "reach/patch_climb.h"
#include "threat/board_threat.h"

/* How far a threat got on the boards. */
enum progress { NOT_TRIED, IN_DOUBT, WALKED, STORED };

ALWAYS_INLINE enum progress overspend_and_strike(tac_context *context, tac_threats *threats,
                                                 const struct attacker *attacker,
                                                 const struct choice *choice, struct board *board,
                                                 enum climb_style style, uint32_t form) {
    const struct rings rings = attacker->rings;
    struct climbed_patch climbed;
    if (!climb_patch(&attacker->walk, choice, style, form | PATCH_OVERSPENDS, &climbed))
        return IN_DOUBT;
    const int32_t radius = choice->levels + (attacker->walk.budget != 0);
    if (strikes_by_rings(context, rings) &&
        radius + highest_bit(rings.distances) <= board_radius(1) &&
        store_rings(context, threats, rings, attacker->walk.at, &climbed.stops, 1))
        return STORED;
    put_on_board(board, attacker->walk.at, radius, climbed.stops);
    return WALKED;
}

/* Each kind has a function to itself, so that it does not pay for the others' spills. */
#define DEFINE_OVERSPENDER(name, style, form)                                                     \
    NEVER_INLINE enum progress name(tac_context *context, tac_threats *threats,                   \
                                    const struct attacker *attacker, const struct choice *choice, \
                                    struct board *board) {                                        \
        return overspend_and_strike(context, threats, attacker, choice, board, style, form);      \
    }

DEFINE_OVERSPENDER(gated_four_overspender, CLIMB_GATED, 0)
DEFINE_OVERSPENDER(gated_eight_overspender, CLIMB_GATED, PATCH_SLANTED)
DEFINE_OVERSPENDER(priced_four_overspender, CLIMB_PRICED, 0)
DEFINE_OVERSPENDER(priced_eight_overspender, CLIMB_PRICED, PATCH_SLANTED)

ALWAYS_INLINE enum progress walk_on_any_board(tac_context *context, tac_threats *threats,
                                              const struct attacker *attacker,
                                              struct board *board) {
    struct choice choice;
    choose_boards(context, &attacker->walk, &choice);
    const bool four = threats->zone.grid.topology == TAC_SQUARE4;
    if (choice.needs & NEEDS_OVERSPEND && kernel_serves(KERNEL_PATCH, choice.needs))
        return (choice.needs & NEEDS_PRICES
                    ? (four ? priced_four_overspender : priced_eight_overspender)
                    : (four ? gated_four_overspender : gated_eight_overspender))(
            context, threats, attacker, &choice, board);
    if (!kernel_serves(KERNEL_BOARDS, choice.needs)) return NOT_TRIED;
    return TIERED(walk_on_boards)(&attacker->walk, &choice, board) ? WALKED : IN_DOUBT;
}

ALWAYS_INLINE tac_status store_walked(tac_context *context, tac_threats *threats,
                                      const struct attacker *attacker, const struct board *board) {
    return strikes_on_boards(context) &&
                   TIERED(strike_from_board)(context, threats, attacker, board)
               ? TAC_OK
               : tac__store_by_sets(context, threats, attacker, board);
}

ALWAYS_INLINE tac_status store_attacker(tac_context *context, tac_threats *threats,
                                        struct attacker *attacker, bool in_doubt) {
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
    const enum progress progress =
        in_doubt ? IN_DOUBT : walk_on_any_board(context, threats, attacker, &board);
    if (UNLIKELY(progress < WALKED)) {
        const int32_t hopped = TIERED(strike_through_links)(context, threats, attacker);
        if (hopped) return min32(hopped, TAC_OK);
        /* Over several turns, the boards may still serve each turn alone. */
        if (progress == IN_DOUBT && !(walk->needs & NEEDS_TURNS)) walk->needs |= NEEDS_BYTES;
        return tac__store_by_sets(context, threats, attacker, NULL);
    }
    context->used |= TAC_METHOD_BITBOARDS;
    return progress == STORED ? TAC_OK : store_walked(context, threats, attacker, &board);
}

/* The board is optional. */
ALWAYS_INLINE tac_status put_attacker(tac_context *context, tac_threats *threats,
                                      const tac_piece *piece, bool replaces, bool in_doubt,
                                      const struct board *board) {
    struct attacker attacker;
    TRY(read_attacker(piece, &threats->zone.grid, &attacker));
    uint32_t *link = NULL;
    TRY(find_place(context, threats, attacker.id, replaces, &link));
    TRY(board ? store_walked(context, threats, &attacker, board)
              : store_attacker(context, threats, &attacker, in_doubt));
    return enlist_threat(context, threats, attacker.id, link);
}

tac_status TIERED(put_any_piece)(tac_context *context, tac_threats *threats, const tac_piece *piece,
                                 bool replaces, bool in_doubt) {
    return put_attacker(context, threats, piece, replaces, in_doubt, NULL);
}

tac_status TIERED(put_walked_piece)(tac_context *context, tac_threats *threats,
                                    const tac_piece *piece, bool replaces,
                                    const struct board *board) {
    return put_attacker(context, threats, piece, replaces, false, board);
}

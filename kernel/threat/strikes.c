/* The strikes of a reach, into the caller's buffer. */
#include "threat/strikes.h"

tac_status tac_reach_strikes(tac_context *context, const tac_reach *reach, const tac_piece *piece,
                             const tac_pos *targets, uint32_t target_count, tac_strike *strikes,
                             uint32_t capacity, uint32_t *count) {
    REQUIRE(context && reach && (targets || !target_count), TAC_ERR_NULL);
    struct attacker attacker;
    uint32_t found;
    TRY(tac__read_attacker(context, piece, &reach->stops.grid, &attacker));
    TRY(ON_TIER(context->tier, list_strikes)(context, reach, &attacker, targets, target_count,
                                             &found));
    TRY(check_room(strikes, capacity, count, found));
    if (found) memcpy(strikes, context->pools.strikes.items, found * sizeof *strikes);
    return TAC_OK;
}

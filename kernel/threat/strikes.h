/* Which stops of a reach strike which targets. */
#ifndef TAC_THREAT_STRIKES_H
#define TAC_THREAT_STRIKES_H
#include "reach/reach.h"
#include "threat/attacker.h"

/* As the API numbers an attacker's weapons. TAC_NO_INDEX comes before 0. */
static inline uint32_t weapon_index(const struct attacker *attacker, int32_t number) {
    return (uint32_t)(number - attacker->has_shape);
}

/* Lends the stops from which a weapon strikes a position, under all its rules. */
tac_status tac__striking_stops(tac_context *context, const tac_reach *reach,
                               const struct attacker *attacker, const struct weapon *weapon,
                               tac_pos target, tac_set **stops);

/* Leaves the strikes in their pool. */
DECLARE_TIERED(tac_status, list_strikes,
               (tac_context * context, const tac_reach *reach, const struct attacker *attacker,
                const tac_pos *targets, uint32_t target_count, uint32_t *count));

#endif

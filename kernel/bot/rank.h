/* The plan of a ranking, and the exact sums that its methods share. */
#ifndef TAC_BOT_RANK_H
#define TAC_BOT_RANK_H
#include "threat/strikes.h"

#include <tacgrid/rank.h>

struct field_term {
    const tac_field *field;
    int32_t weight, fallback;
};

/* An object is null if its weight is 0. */
struct ranking {
    tac_context *context;
    const tac_reach *reach;
    const tac_pos *targets, *shooters;
    const int32_t *values, *threat_weights, *cells;
    const tac_threats *threats;
    const tac_cover *cover;
    struct layout layout;
    uint32_t target_count, shooter_count, field_count;
    uint32_t values_per_target, values_per_weapon;
    int32_t cost_weight, threat_weight, cover_weight, cell_weight;
    struct field_term fields[TAC_MAX_FIELD_TERMS];
    struct attacker attacker;
};

static inline int32_t value_of_strike(const struct ranking *ranking, uint32_t target,
                                      int32_t weapon) {
    return ranking->values[target * ranking->values_per_target +
                           (uint32_t)weapon * ranking->values_per_weapon];
}

/* high * 2^32 + low. Terms may cancel, so only the whole sum must fit 64 bits. */
struct wide_sum {
    int64_t high, low;
};

static inline void add_to_wide(struct wide_sum *sum, int64_t number) {
    sum->high += number >> 32;
    sum->low += (uint32_t)number;
}

/* The number is within 2^56 of 0. */
static inline void add_wide_product(struct wide_sum *sum, int32_t weight, int64_t number) {
    sum->high += weight * (number >> 32);
    add_to_wide(sum, weight * (int64_t)(uint32_t)number);
}

/* Returns whether it fits. */
static inline bool narrow_sum(struct wide_sum sum, int64_t *number) {
    const int64_t high = sum.high + (sum.low >> 32);
    *number = (int64_t)((uint64_t)high << 32 | (uint32_t)sum.low);
    return high == (int32_t)high;
}

/* These are the terms of fields, cover and cells, for a tile of the grid. */
static inline bool has_ground_terms(const struct ranking *ranking) {
    return ranking->field_count || ranking->cover || ranking->cells;
}
struct wide_sum tac__ground_terms(const struct ranking *ranking, tac_pos at);

/* Both write the best choices and return their number, or a status. `most` is not 0. */
int32_t tac__rank_by_lists(const struct ranking *ranking, tac_choice *choices, uint32_t most);

/* KERNEL_RANK_LANES, for a box of whole patches in the reach's window that holds all the stops. It
 * returns 0 if the scores lie too far apart. */
enum { RANKED_SIDE = 2 * PATCH, FEW_CHOICES = 16 };
DECLARE_TIERED(int32_t, rank_in_lanes,
               (const struct ranking *ranking, struct box box, tac_choice *choices, uint32_t most));

#endif

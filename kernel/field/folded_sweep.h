/* Sweeping a block's folded rows, south and north at once, with eight neighbours. */
#ifndef TAC_FIELD_FOLDED_SWEEP_H
#define TAC_FIELD_FOLDED_SWEEP_H

#include "field/folded_rows.h"

/* What the steps into or out of some tiles cost. The top bit is set where a tile is closed. */
struct tile_prices {
    vec straight, diagonal;
    vec wall; /* closes the diagonals past it */
};

struct priced_fold {
    struct tile_prices by_parity[2];
};

struct folded_block {
    struct fold values[FOLDS], facing;
    /* The sweep leaves `facing` for the first fold, and the last fold for itself, turned over. */
    struct priced_fold prices[FOLDS], facing_prices, turned_prices;
};

ALWAYS_INLINE struct tile_prices price_tiles(const struct sweep_rules *rules,
                                             enum sweep_style style, vec costs) {
    const vec closed = vec_top16(costs), wall = vec_equal16(costs, vec_splat16(rules->corner_wall));
    if (style < SWEEP_WEIGHTED) return (struct tile_prices){costs, costs, wall};
    return (struct tile_prices){vec_or(vec_scale16(costs, rules->straight), closed),
                                vec_or(vec_scale16(costs, rules->diagonal), closed), wall};
}

ALWAYS_INLINE struct priced_fold price_fold(const struct sweep_rules *rules, enum sweep_style style,
                                            struct fold costs) {
    return (struct priced_fold){{price_tiles(rules, style, costs.by_parity[0]),
                                 price_tiles(rules, style, costs.by_parity[1])}};
}

ALWAYS_INLINE void fold_block(const struct sweep_rules *rules, enum sweep_style style,
                              const struct block_visit *visit, const uint16_t *rows,
                              const uint16_t *column_costs, struct folded_block *block) {
    struct fold costs[FOLDS];
    block->facing = fold_of(visit->facing[SIDE_NORTH], visit->facing[SIDE_SOUTH]);
    block->facing_prices = price_fold(
        rules, style, fold_of(visit->facing_costs[SIDE_NORTH], visit->facing_costs[SIDE_SOUTH]));
    fold_rows(block->values, rows);
    fold_columns(costs, column_costs);
    UNROLL_IF_WIDE
    for (int32_t k = 0; k < FOLDS; k++) block->prices[k] = price_fold(rules, style, costs[k]);
    block->turned_prices = price_fold(rules, style, turned_over(costs[FOLDS - 1]));
}

/* The values of one parity, lowered by the steps from the fold behind. A diagonal passes the tile
 * ahead of its origin, and the one behind its end. */
ALWAYS_INLINE vec relaxed_parity(enum sweep_style style, int32_t parity, struct fold from,
                                 const struct tile_prices *behind, vec to,
                                 const struct tile_prices *ahead) {
    const vec wall_ahead = style == SWEEP_EIGHT_WAY ? vec_zero() : ahead[!parity].wall,
              wall_behind = style == SWEEP_EIGHT_WAY ? vec_zero() : behind[parity].wall;
    const vec same = from.by_parity[parity], others = from.by_parity[!parity];
    vec straight, slanted;
    if (style == SWEEP_FROM_ORIGIN) {
        const vec closed = vec_top16(ahead[parity].straight),
                  offered = vec_adds16(others, vec_or(behind[!parity].diagonal, wall_ahead));
        straight = vec_adds16(same, vec_or(behind[parity].straight, closed));
        slanted = vec_or(least_beside_in_fold(offered, parity), vec_or(wall_behind, closed));
    } else {
        const vec cost = style < SWEEP_WEIGHTED ? ahead[parity].straight : ahead[parity].diagonal;
        straight = vec_adds16(same, ahead[parity].straight);
        slanted = vec_adds16(least_beside_in_fold(vec_or(others, wall_ahead), parity),
                             vec_or(cost, wall_behind));
    }
    return vec_min16(vec_min16(to, straight), slanted);
}

ALWAYS_INLINE struct fold relaxed_fold(enum sweep_style style, struct fold from,
                                       const struct priced_fold *behind, struct fold to,
                                       const struct priced_fold *ahead) {
    return (struct fold){
        {relaxed_parity(style, 0, from, behind->by_parity, to.by_parity[0], ahead->by_parity),
         relaxed_parity(style, 1, from, behind->by_parity, to.by_parity[1], ahead->by_parity)}};
}

/* Goes in to the middle rows, and out again on the far sides. Returns whether a value fell. */
ALWAYS_INLINE bool sweep_folds(enum sweep_style style, struct folded_block *block) {
    struct fold halfway[FOLDS], last = block->facing;
    KEEP_IN_MEMORY(*block);
    UNROLL_IF_WIDE
    for (int32_t k = 0; k < FOLDS; k++) {
        last = relaxed_fold(style, last, k ? block->prices + k - 1 : &block->facing_prices,
                            block->values[k], block->prices + k);
        halfway[k] = last;
    }
    last = turned_over(last);
    KEEP_IN_MEMORY(*block);
    vec changes = vec_zero();
    UNROLL_IF_WIDE
    for (int32_t k = FOLDS - 1; k >= 0; k--) {
        last =
            relaxed_fold(style, last, k < FOLDS - 1 ? block->prices + k + 1 : &block->turned_prices,
                         halfway[k], block->prices + k);
        UNROLL
        for (int32_t parity = 0; parity < 2; parity++)
            changes = vec_or(changes,
                             vec_xor(last.by_parity[parity], block->values[k].by_parity[parity]));
        block->values[k] = last;
    }
    return vec_any(changes);
}

#endif

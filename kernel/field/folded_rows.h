/* The rows of a block in the form that is quickest to sweep with slants.
 *
 * Row k lies beside row 15 - k, each in its own half of a vector, so one chain of steps goes south
 * and north at once. Even and odd columns have a vector each, so of the two tiles beside a tile one
 * is in its own lane, and the other one lane away in the same half. */
#ifndef TAC_FIELD_FOLDED_ROWS_H
#define TAC_FIELD_FOLDED_ROWS_H

#include "field/block.h"
#include "simd/halves.h"

enum { FOLDS = PATCH / 2 };

struct fold {
    vec by_parity[2];
};

ALWAYS_INLINE struct fold fold_of(const uint16_t *north, const uint16_t *south) {
    struct fold fold = {
        {vec_load_halves(north, south), vec_load_halves(north + HALF_LANES, south + HALF_LANES)}};
    halves_deal(fold.by_parity, 2);
    return fold;
}

ALWAYS_INLINE void fold_rows(struct fold *folds, const uint16_t *rows) {
    UNROLL_IF_WIDE
    for (ptrdiff_t k = 0; k < FOLDS; k++)
        folds[k] = fold_of(rows + k * PATCH, rows + (PATCH - 1 - k) * PATCH);
}

ALWAYS_INLINE void unfold_rows(uint16_t *rows, const struct fold *folds) {
    UNROLL_IF_WIDE
    for (ptrdiff_t k = 0; k < FOLDS; k++) {
        UNROLL
        for (ptrdiff_t east = 0; east < 2; east++)
            vec_store_halves((uint8_t *)(rows + k * PATCH + east * HALF_LANES),
                             (uint8_t *)(rows + (PATCH - 1 - k) * PATCH + east * HALF_LANES),
                             halves_zipped(folds[k].by_parity[0], folds[k].by_parity[1], east));
    }
}

ALWAYS_INLINE void fold_columns(struct fold *folds, const uint16_t *columns) {
    UNROLL_IF_WIDE
    for (ptrdiff_t parity = 0; parity < 2; parity++) {
        vec lines[FOLDS];
        UNROLL
        for (ptrdiff_t i = 0; i < FOLDS; i++)
            lines[i] = vec_load(columns + (2 * i + parity) * PATCH);
        halves_deal(lines, FOLDS);
        UNROLL
        for (ptrdiff_t k = 0; k < FOLDS; k++)
            folds[k].by_parity[parity] = vec_outer_halves(lines[k], lines[FOLDS - 1 - k]);
    }
}

ALWAYS_INLINE void unfold_columns(uint16_t *columns, const struct fold *folds) {
    UNROLL_IF_WIDE
    for (ptrdiff_t parity = 0; parity < 2; parity++) {
        vec lines[FOLDS];
        UNROLL
        for (ptrdiff_t k = 0; k < FOLDS; k++)
            lines[k] = vec_outer_halves(folds[k].by_parity[parity],
                                        folds[FOLDS - 1 - k].by_parity[parity]);
        halves_deal(lines, FOLDS);
        UNROLL
        for (ptrdiff_t i = 0; i < FOLDS; i++)
            vec_store(columns + (2 * i + parity) * PATCH, lines[i]);
    }
}

/* The two rows change places. */
ALWAYS_INLINE struct fold turned_over(struct fold fold) {
    return (struct fold){{vec_inner_halves(fold.by_parity[0], fold.by_parity[0]),
                          vec_inner_halves(fold.by_parity[1], fold.by_parity[1])}};
}

/* For each tile of one parity, the lesser of the two beside it, given those of the other parity. */
ALWAYS_INLINE vec least_beside_in_fold(vec others, int32_t parity) {
    return vec_min16(others, parity ? halves_up16(others) : halves_down16(others));
}

#endif

/* What tiles take from the sight that is left, with a lane for each wedge round the eye. */
#ifndef TAC_SIGHT_LOSSES_H
#define TAC_SIGHT_LOSSES_H

#include "sight/sight.h"
#include "simd/vec.h"

ALWAYS_INLINE void gather_lanes(const struct look *look, int32_t first, int32_t end, int32_t lanes,
                                uint16_t *to) {
    const tac_sight *sight = look->sight;
    const uint8_t *eye = kind_at(look->terrain, look->eye);
    const uint16_t *losses = sight->losses;
    const int32_t *offsets = sight->lines.offsets[is_shifted(sight->grid.topology, look->eye)] +
                             (ptrdiff_t)first * lanes;
    for (int32_t tile = first; tile < end; tile++, offsets += lanes, to += PATCH) {
        vec_store(to, vec_zero());
        UNROLL
        for (int32_t lane = 0; lane < lanes; lane++) to[lane] = losses[eye[offsets[lane]]];
    }
}

/* Writes the losses of tiles [first, end) of the shared lines. */
ALWAYS_INLINE void gather_losses(const struct look *look, int32_t first, int32_t end,
                                 uint16_t *to) {
    if (look->sight->lines.lanes == SQUARE_WEDGES)
        gather_lanes(look, first, end, SQUARE_WEDGES, to);
    else gather_lanes(look, first, end, HEX_WEDGES, to);
}

/* LOSS_HALF takes everything as an amount, which leaves room to OR the half in. */
ALWAYS_INLINE vec left_after(vec before, vec loss) {
    const vec half = vec_and(vec_shr16(before, 1), vec_equal16(loss, vec_splat16(LOSS_HALF)));
    return vec_or(vec_subs16(before, loss), half);
}

#endif

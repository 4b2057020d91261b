/* Patches of binary digits as a byte for each tile. */
#ifndef TAC_GRID_BIT_LANES_H
#define TAC_GRID_BIT_LANES_H

#include "grid/patch.h"

/* Trades the upper bits of each pair of groups in `low` for the lower ones in `high`. */
ALWAYS_INLINE void trade_bits(vec *low, vec *high, int32_t group, uint32_t lower_groups) {
    const vec differing =
        vec_and(vec_xor(vec_shr16(*low, group), *high), vec_splat16(lower_groups));
    *high = vec_xor(*high, differing);
    *low = vec_xor(*low, vec_shl16(differing, group));
}

/* Writes a patch of binary numbers as bytes, by transposing each 8 digits x 8 tiles. Unless `wide`,
 * only the first four digits count. All are overwritten. */
ALWAYS_INLINE void write_lanes(vec digits[8], bool wide, uint8_t *lanes, ptrdiff_t side) {
    const int32_t count = wide ? 8 : 4;
    UNROLL
    for (int32_t i = 0; i < count; i += 2) trade_bits(&digits[i], &digits[i + 1], 1, 0x5555);
    UNROLL
    for (int32_t i = 0; i < count; i++)
        if (!(i & 2)) trade_bits(&digits[i], &digits[i + 2], 2, 0x3333);
    UNROLL
    for (int32_t i = 0; i < 4; i++) {
        if (wide) {
            trade_bits(&digits[i], &digits[i + 4], 4, 0x0F0F);
        } else {
            digits[i + 4] = vec_and(vec_shr16(digits[i], 4), vec_splat16(0x0F0F));
            digits[i] = vec_and(digits[i], vec_splat16(0x0F0F));
        }
    }
    vec_store_columns(lanes, side, digits);
}

#endif

/* A vector of bytes is a row of two strips. What is left of a row after those goes as two halves
 * that both lie within it, and overlap each other or the vector before. */
#include "grid/set_cells.h"
#include "simd/vec.h"

enum { VEC_CELLS = 2 * PATCH };

ALWAYS_INLINE uint32_t bits_of_cells(const uint8_t *cells) {
    return ~vec_mask8(vec_equal8(vec_load(cells), vec_zero()));
}

ALWAYS_INLINE vec cells_of_bits(uint32_t bits) {
    const vec own_bit = vec_splat64(UINT64_C(0x8040201008040201));
    return vec_min8(vec_and(vec_repeat_bytes(bits), own_bit), vec_splat8(1));
}

void TIERED(import_rows)(const tac_set *set, const uint8_t *cells, ptrdiff_t pitch) {
    const struct bitmap bits = set->bits;
    const int32_t height = set->grid.height, rest = set->grid.width % VEC_CELLS,
                  whole = set->grid.width - rest;
    ASSERT(set->grid.width >= PATCH);
    for (int32_t y = 0; y < height; y++) {
        const uint8_t *from = cells + y * pitch;
        uint16_t *to = bitmap_row(bits, 0, y);
        for (const uint8_t *end = from + whole; from < end;
             from += VEC_CELLS, to += 2 * bits.pitch) {
            const uint32_t row = bits_of_cells(from);
            to[0] = (uint16_t)row;
            to[bits.pitch] = (uint16_t)(row >> PATCH);
        }
        if (!rest) continue;
        uint8_t halves[VEC_CELLS];
        memcpy(halves, from + min32(rest - PATCH, 0), PATCH);
        memcpy(halves + PATCH, from + rest - PATCH, PATCH);
        const uint32_t row = bits_of_cells(halves);
        to[0] = (uint16_t)((uint16_t)row >> max32(PATCH - rest, 0));
        if (rest > PATCH) to[bits.pitch] = (uint16_t)(row >> PATCH >> (VEC_CELLS - rest));
    }
}

void TIERED(export_rows)(const tac_set *set, uint8_t *cells, ptrdiff_t pitch) {
    const struct bitmap bits = set->bits;
    const int32_t height = set->grid.height, rest = set->grid.width % VEC_CELLS,
                  whole = set->grid.width - rest;
    ASSERT(set->grid.width >= PATCH);
    for (int32_t y = 0; y < height; y++) {
        const uint16_t *from = bitmap_row(bits, 0, y);
        uint8_t *to = cells + y * pitch;
        for (const uint8_t *end = to + whole; to < end; to += VEC_CELLS, from += 2 * bits.pitch)
            vec_store(to, cells_of_bits(*from | (uint32_t)from[bits.pitch] << PATCH));
        if (!rest) continue;
        const uint64_t three_strips =
            from[-bits.pitch] | (uint64_t)*from << PATCH | (uint64_t)from[bits.pitch] << 2 * PATCH;
        const uint32_t first = (uint16_t)(three_strips >> min32(rest, PATCH)),
                       second = (uint16_t)(three_strips >> rest);
        vec_store_halves(to + min32(rest - PATCH, 0), to + rest - PATCH,
                         cells_of_bits(first | second << PATCH));
    }
}

/* Moving a block's values from 16 bits to 32, in loops that compilers vectorise. */
#include "field/field.h"
#include "simd/vec.h"

/* The lanes that a rebase has clamped overstate values that are already there. */
static void spill_plainly(const uint16_t *restrict lanes, int32_t *restrict values, int32_t base,
                          int32_t wanted) {
    for (int32_t i = 0; i < PATCH * PATCH; i++)
        values[i] = min32(values[i], lanes[i] <= wanted ? base + lanes[i] : TAC_UNREACHABLE);
}

bool TIERED(spill_block)(const tac_field *field, uint32_t slot, int64_t limit) {
    const tac_pos corner = slot_corner(field, slot);
    const int32_t base = (int32_t)max64(field->base, INT32_MIN),
                  bias = (int32_t)(field->base - base);
    const int32_t wanted = clamp32(limit - base, 0, LANE_NONE - 1),
                  fits = clamp32((int64_t)TAC_UNREACHABLE - 1 - base, -1, LANE_NONE);
    if (!field->includes_own && !bias && fits == LANE_NONE) {
        spill_plainly((const uint16_t *)field->blocks[slot].row,
                      (int32_t *)((struct wide_block *)field->wide.data + slot), base, wanted);
        return false;
    }
    int32_t overflows = 0;
    for (tac_pos first = corner; first.y < corner.y + PATCH; first.y++) {
        const uint8_t *cells = field->ground.cells + ground_index(&field->ground, first);
        const uint16_t *lanes = lane_at(field, slot, first);
        int32_t *values = wide_at(field, slot, first), shares[PATCH];
        for (int x = 0; x < PATCH; x++) shares[x] = own_share(field, cells[x]);
        for (int x = 0; x < PATCH; x++) {
            const int32_t above = lanes[x] + bias - shares[x];
            const int32_t is_wanted = (lanes[x] != LANE_NONE) & (above <= wanted);
            overflows |= is_wanted & (values[x] == TAC_UNREACHABLE) & (above > fits);
            const int32_t is_kept =
                is_wanted & (above <= fits) & (lanes[x] > 1 || values[x] == TAC_UNREACHABLE);
            values[x] =
                is_kept ? min32(values[x], (int32_t)((uint32_t)base + (uint32_t)above)) : values[x];
        }
    }
    return overflows;
}

bool TIERED(rebase_block)(struct field_block *block, uint32_t shift) {
    const vec one = vec_splat16(1);
    vec frontier = vec_zero();
    for (uint16_t *line = (uint16_t *)block; line < block->ends; line += PATCH) {
        const vec lanes = vec_load(line), none = vec_equal16(lanes, vec_ones());
        const vec above_one = vec_subs16(lanes, vec_splat16(shift + 1));
        frontier = vec_or(frontier, vec_without(above_one, none));
        vec_store(line, vec_or(vec_add16(above_one, one), none));
    }
    return vec_any(frontier);
}

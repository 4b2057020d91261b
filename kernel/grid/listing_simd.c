#include "grid/listing.h"
#include "simd/lanes.h"

NEVER_INLINE tac_status list_by_stages(const tac_set *set, tac_pos *tiles, uint32_t capacity,
                                       uint32_t *count) {
    struct stage stage;
    start_stage(&stage, set);
    for (bool is_first = true;; is_first = false) {
        const uint32_t staged = stage_tiles(&stage, set);
        if (is_first) TRY(check_room(tiles, capacity, count, count_after_staging(set, staged)));
        unpack_staged(tiles, stage.tiles, staged);
        if (staged < STAGED_TILES) return TAC_OK;
        tiles += staged;
    }
}

tac_status TIERED(list_set)(const tac_set *set, tac_pos *tiles, uint32_t capacity,
                            uint32_t *count) {
    if (box_is_empty(set->box)) return check_room(tiles, capacity, count, 0);
    if (!fits_patch(set->box) || !tiles || !count)
        return list_by_stages(set, tiles, capacity, count);
    struct small_set small;
    const uint32_t needed = cut_small_set(&small, set);
    if (needed + SPILLED_TILES > capacity) return list_by_stages(set, tiles, capacity, count);
    *count = needed;
    list_small_set(&small, set->box, needed, tiles);
    return TAC_OK;
}

uint32_t TIERED(list_few)(const tac_set *set, tac_pos *tiles, uint32_t most) {
    uint32_t count = 0;
    for (int32_t x = set->box.x0 & -PATCH; x < set->box.x1; x += PATCH) {
        for (int32_t top = set->box.y0; top < set->box.y1; top += 4 * PATCH) {
            const uint16_t *rows = bitmap_row(set->bits, x, top);
            uint64_t filled = 0;
            for (int32_t y = 0; y < 4 * PATCH && top + y < set->box.y1; y += PATCH)
                filled |= (uint64_t)lanes_in_use(true, vec_load(rows + y)) << y;
            for (; filled; filled &= filled - 1) {
                const int32_t y = lowest_bit(filled);
                for (uint32_t bits = rows[y]; bits; bits &= bits - 1) {
                    if (count == most) return most + 1;
                    tiles[count++] = (tac_pos){x + lowest_bit(bits), top + y};
                }
            }
        }
    }
    return count;
}

#include "grid/listing.h"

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
    if (!fits_patch(set->box) || !tiles || !count)
        return list_by_stages(set, tiles, capacity, count);
    struct small_set small;
    const uint32_t needed = cut_small_set(&small, set);
    if (needed + SPILLED_TILES > capacity) return list_by_stages(set, tiles, capacity, count);
    *count = needed;
    list_small_set(&small, set->box, needed, tiles);
    return TAC_OK;
}

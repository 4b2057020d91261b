/* Moving tiles between sets, a patch at a time. */
#include "grid/gather.h"
#include "grid/patch.h"

static vec gather_patch(const struct gather *gather, int32_t form, const tac_set *from, int32_t x,
                        int32_t y) {
    vec gathered = gather->needs_all ? vec_ones() : vec_zero();
    for (int32_t i = 0; i < gather->count; i++) {
        const vec patch = patch_cut_anywhere(from, x + gather->offsets[form][i].x,
                                             y + gather->offsets[form][i].y);
        gathered = gather->needs_all ? vec_and(gathered, patch) : vec_or(gathered, patch);
    }
    return gathered;
}

void TIERED(gather_set)(const struct gather *gather, const tac_set *from, struct box box,
                        tac_set *to) {
    const tac_topology topology = to->grid.topology;
    for (int32_t x = box.x0 & ~15; x < box.x1; x += PATCH) {
        for (int32_t y = box.y0; y < box.y1; y += PATCH) {
            const vec shifted = shifted_tiles(topology, x, y, PATCH);
            vec patch = vec_zero();
            for (int32_t form = 0; form <= is_hex(topology); form++)
                patch = vec_or(
                    patch, tiles_of_form(gather_patch(gather, form, from, x, y), shifted, form));
            vec_store(bitmap_row(to->bits, x, y), patch_clip(patch, &to->grid, x, y));
        }
    }
}

void TIERED(cut_patches)(const tac_set *set, struct box box, uint16_t *patches) {
    const struct bitmap bits = set->bits;
    for (int32_t x = box.x0; x < box.x1; x += PATCH)
        for (int32_t y = box.y0; y < box.y1; y += PATCH, patches += PATCH)
            vec_store(patches, patch_cut(bits, x, y));
}

void TIERED(merge_patches)(const uint16_t *patches, struct box box, tac_set *set) {
    const struct bitmap bits = set->bits;
    for (int32_t x = box.x0; x < box.x1; x += PATCH)
        for (int32_t y = box.y0; y < box.y1; y += PATCH, patches += PATCH)
            patch_merge(bits, x, y, vec_load(patches));
}

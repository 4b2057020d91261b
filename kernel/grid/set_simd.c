/* Moving tiles between sets, a patch at a time. */
#include "grid/gather.h"
#include "grid/morphology.h"
#include "grid/patch.h"
#include "grid/unrolled.h"

vec TIERED(cut_across)(const tac_grid *grid, struct bitmap bits, int32_t x, int32_t y) {
    const tac_pos at = wrapped(grid, (tac_pos){x, y});
    /* Along an axis that does not wrap, there is one copy. */
    const int32_t across = grid->period.x ? grid->period.x : at.x + PATCH,
                  down = grid->period.y ? grid->period.y : at.y + PATCH;
    vec patch = vec_zero();
    for (y = at.y; y > -PATCH; y -= down)
        for (x = at.x; x > -PATCH; x -= across)
            if (patch_touches(grid, x, y)) patch = vec_or(patch, patch_cut(bits, x, y));
    return patch;
}

void TIERED(add_moved_box)(struct bitmap bits, struct box box, tac_pos by, tac_set *set) {
    box = box_moved(box, by);
    set->box = box_join(set->box, box);
    for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH)
        for (int32_t y = box.y0; y < box.y1; y += PATCH)
            vec_merge(bitmap_row(set->bits, x, y),
                      vec_and(patch_cut(bits, x - by.x, y - by.y), patch_of_box(box, x, y)));
}

static vec gather_patch(const struct gather *gather, int32_t form, const tac_set *from, int32_t x,
                        int32_t y) {
    vec gathered = vec_zero();
    for (int32_t i = 0; i < gather->count; i++) {
        const vec patch = patch_cut_anywhere(from, x + gather->offsets[form][i].x,
                                             y + gather->offsets[form][i].y);
        gathered = vec_or(gathered, patch);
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

/* One step over a strip, whose rows start at the top of the box. */
struct strip_step {
    uint16_t *rows;
    const uint16_t *right;
    uint16_t *left; /* the strip to the left as it was before the step; afterwards, this one */
    vec outside;    /* all ones to erode, so that what spreads is the outside of the set */
};

ALWAYS_INLINE struct spreading spread_in_strip(const struct strip_step *step, ptrdiff_t row,
                                               const struct slants *slants) {
    const vec tiles = vec_load(step->rows + row);
    const vec east =
        vec_or(vec_add16(tiles, tiles), vec_shr16(vec_load(step->left + row), PATCH - 1));
    const vec west = vec_or(vec_shr16(tiles, 1), vec_shl16(vec_load(step->right + row), PATCH - 1));
    vec_store(step->left + row, tiles);
    return spread_sideways(vec_xor(tiles, step->outside), vec_xor(east, step->outside),
                           vec_xor(west, step->outside), slants,
                           slants ? SPREAD_ALL : SPREAD_STRAIGHT);
}

/* Stores a patch's tiles after the step, and returns those that changed. */
ALWAYS_INLINE vec finish_patch(const struct strip_step *step, ptrdiff_t row, vec above,
                               struct spreading here, vec below, vec on_grid) {
    const vec spread =
        vec_or(here.level, vec_or(vec_up16(here.rising, below), vec_down16(here.falling, above)));
    const vec tiles = vec_and(vec_xor(spread, step->outside), on_grid);
    const vec changes = vec_xor(tiles, vec_load(step->rows + row));
    vec_store(step->rows + row, tiles);
    return changes;
}

ALWAYS_INLINE bool step_strips(tac_set *set, struct box box, struct strip_step step,
                               const struct slants *slants) {
    const ptrdiff_t last = (box_height(box) - 1) & ~15;
    const vec past_grid = rows_off_grid(&set->grid, box.y0 + (int32_t)last);
    vec changes = vec_zero();
    for (ptrdiff_t row = 0; row <= last; row += PATCH) vec_store(step.left + row, vec_zero());
    for (int32_t x = box.x0 & ~15; x < box.x1; x += PATCH) {
        const vec columns = vec_splat16(columns_between(x, 0, set->grid.width));
        step.rows = bitmap_row(set->bits, x, box.y0);
        step.right = step.rows + set->bits.pitch;
        struct spreading here = spread_in_strip(&step, 0, slants);
        vec above = step.outside;
        for (ptrdiff_t row = 0; row < last; row += PATCH) {
            const struct spreading below = spread_in_strip(&step, row + PATCH, slants);
            changes = vec_or(changes, finish_patch(&step, row, above, here, below.rising, columns));
            above = here.falling;
            here = below;
        }
        changes = vec_or(changes, finish_patch(&step, last, above, here, step.outside,
                                               vec_without(columns, past_grid)));
    }
    return vec_any(changes);
}

bool TIERED(step_set)(tac_set *set, struct box box, bool erodes, uint16_t *strip) {
    ASSERT(!box_is_empty(box));
    struct strip_step step = {.outside = erodes ? vec_ones() : vec_zero()};
    step.left = strip;
    if (set->grid.topology == TAC_SQUARE4) return step_strips(set, box, step, NULL);
    const struct slants slants = slants_of(set->grid.topology, 0, box.y0, PATCH);
    return step_strips(set, box, step, &slants);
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

int32_t TIERED(count_set)(const tac_set *set) {
    const struct box box = set->box;
    int32_t count = 0;
    for (int32_t x = box.x0 & ~15; x < box.x1; x += PATCH) {
        const uint16_t *strip = bitmap_row(set->bits, x, 0);
        for (ptrdiff_t y = box.y0; y < box.y1; y += WORD_ROWS)
            count += count_bits(load_word(strip + y));
    }
    return count;
}

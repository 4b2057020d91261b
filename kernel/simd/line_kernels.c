/* Lines, each walked once for many: for a whole patch of stops, or for every wedge around an eye.
 */
#include "grid/line.h"
#include "simd/patch.h"

/* The stops of the patch at `corner` whose line is clear. The line is that of the tile `from`,
 * which has the same form as they do. */
static vec clear_lines(vec stops, const tac_set *opaque, tac_pos corner, tac_pos from,
                       tac_pos offset, int32_t halves_down) {
    const tac_grid *grid = &opaque->grid;
    struct line line = line_start(grid->topology, from,
                                  (tac_pos){from.x + offset.x, from.y + offset.y}, halves_down);
    for (int32_t i = 1; i < line.length && vec_any(stops); i++) {
        const tac_pos at = line_next(&line);
        const int32_t x = corner.x + at.x - from.x, y = corner.y + at.y - from.y;
        if (!patch_touches(grid, x, y)) return vec_zero();
        stops = patch_clip(vec_without(stops, patch_cut(opaque->bits, x, y)), grid, x, y);
    }
    return stops;
}

static void fire_from_patch(const struct stencil *stencil, int32_t form, vec stops, tac_pos corner,
                            const tac_set *opaque, tac_set *area) {
    const tac_grid *grid = &area->grid;
    const tac_pos from = sample_tile(grid->topology, form);
    for (int32_t i = 0; i < stencil->run_count[form]; i++) {
        const struct run run = stencil->runs[form][i];
        const int32_t y = corner.y + run.dy,
                      end = min32(corner.x + run.dx + run.length, grid->width);
        if (!patch_touches(grid, 0, y)) continue;
        for (int32_t x = max32(corner.x + run.dx, 1 - PATCH); x < end; x++) {
            const tac_pos offset = {x - corner.x, run.dy};
            const vec wanted =
                patch_clip(vec_without(stops, patch_cut(area->bits, x, y)), grid, x, y);
            const vec first = clear_lines(wanted, opaque, corner, from, offset, 0);
            const vec second =
                clear_lines(vec_without(wanted, first), opaque, corner, from, offset, 1);
            patch_merge(area->bits, x, y, vec_or(first, second));
        }
    }
}

void TIERED(area_of_fire)(const struct stencil *stencil, const tac_set *stops,
                          const tac_set *opaque, tac_set *area) {
    for (int32_t x = stops->box.x0; x < stops->box.x1; x += PATCH) {
        for (int32_t y = stops->box.y0; y < stops->box.y1; y += PATCH) {
            const vec here = patch_cut(stops->bits, x, y),
                      shifted = shifted_tiles(stencil->metric, x, y, PATCH);
            for (int32_t form = 0; form < stencil->forms; form++) {
                const vec firing = tiles_of_form(here, shifted, form);
                if (vec_any(firing))
                    fire_from_patch(stencil, form, firing, (tac_pos){x, y}, opaque, area);
            }
        }
    }
}

ALWAYS_INLINE void gather_losses(const struct look *look, uint16_t *lines, int32_t lanes) {
    const uint8_t *eye = look->eye;
    const uint16_t *losses = look->losses;
    const int32_t *offsets = look->offsets;
    for (int32_t tile = look->tile_count; tile > 0; tile--, offsets += lanes, lines += PATCH) {
        vec_store(lines, vec_zero());
        UNROLL
        for (int32_t lane = 0; lane < lanes; lane++) lines[lane] = losses[eye[offsets[lane]]];
    }
}

void TIERED(look_around)(const struct look *look) {
    uint16_t *losses = look->scratch, *left = losses + (ptrdiff_t)look->tile_count * PATCH;
    if (look->lanes == 8) gather_losses(look, losses, 8);
    else gather_losses(look, losses, 12);

    vec_store(left, vec_splat16(look->sight));
    const struct line_node *nodes = look->nodes;
    for (ptrdiff_t i = 1, count = look->node_count; i < count; i++) {
        const vec before = vec_load(left + (ptrdiff_t)nodes[i].parent * PATCH),
                  loss = vec_load(losses + (ptrdiff_t)nodes[i].tile * PATCH);
        /* LOSS_HALF takes everything as an amount, which leaves room to OR the half in. */
        const vec half = vec_and(vec_shr16(before, 1), vec_equal16(loss, vec_splat16(LOSS_HALF)));
        vec_store(left + i * PATCH, vec_or(vec_subs16(before, loss), half));
    }
    const uint32_t lanes = (1U << look->lanes) - 1;
    for (int32_t i = 0, count = look->target_count; i < count; i++) {
        const struct line_ends ends = look->targets[i];
        const vec either = vec_or(vec_load(left + (ptrdiff_t)ends.up * PATCH),
                                  vec_load(left + (ptrdiff_t)ends.down * PATCH));
        look->seen[i] = (uint16_t)(~vec_mask16(vec_equal16(either, vec_zero())) & lanes);
    }
}

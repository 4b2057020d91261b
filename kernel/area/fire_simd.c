/* Lines of fire, each walked once for a whole patch of stops. */
#include "area/shape.h"
#include "grid/line.h"
#include "grid/patch.h"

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

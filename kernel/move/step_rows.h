/* The steps out of a row of tiles or of anchors, read from a map's byte planes. */
#ifndef TAC_MOVE_STEP_ROWS_H
#define TAC_MOVE_STEP_ROWS_H

#include "move/edged.h"
#include "move/footprint.h"
#include "simd/lanes.h"

/* One row before factors. `shut` and `drains` have a bit for each heading. */
struct row_of_steps {
    vec prices[HEADINGS], shut, drains;
};

ALWAYS_INLINE vec has_bit(bool wide, vec bits, int32_t bit) {
    const vec own = lanes_splat(wide, 1U << bit);
    return lanes_equal(wide, vec_and(bits, own), own);
}

ALWAYS_INLINE vec bit_where(bool wide, vec where, int32_t bit) {
    return vec_and(where, lanes_splat(wide, 1U << bit));
}

ALWAYS_INLINE vec optional_bytes(bool wide, const uint8_t *plane, ptrdiff_t index) {
    return plane ? lanes_of_bytes(wide, plane + index) : vec_zero();
}

/* The tiles of a patch whose form has a step in some heading. */
ALWAYS_INLINE vec tiles_with_heading(const struct step_planes *planes, vec shifted,
                                     int32_t heading) {
    return vec_select(shifted, vec_splat16(0U - (planes->headings[1] >> heading & 1)),
                      vec_splat16(0U - (planes->headings[0] >> heading & 1)));
}

/* For a row of anchors: whether the footprint fails to fit, and its tiles' closed edges. */
struct under_footprint {
    vec misfits, closed;
};

ALWAYS_INLINE struct under_footprint look_under(bool wide, const tac_costs *costs,
                                                struct footprint size, ptrdiff_t index) {
    const struct ground *ground = &costs->ground;
    vec dearest = vec_zero(), inside = vec_zero(), closed = vec_zero();
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            const ptrdiff_t tile = index + y * ground->stride + x;
            const vec edges = optional_bytes(wide, ground->closed, tile);
            dearest = vec_max8(dearest, lanes_of_bytes(wide, ground->cells + tile));
            inside = vec_or(inside, vec_and(edges, lanes_splat(wide, inward_headings(size, x, y))));
            closed = vec_or(closed, edges);
        }
    }
    return (struct under_footprint){
        vec_or(lanes_equal(wide, dearest, lanes_splat(wide, TAC_BLOCKED)),
               vec_not(lanes_zero(wide, inside))),
        closed};
}

/* What bars a footprint although each of its tiles could step: an edge under it where it arrives,
 * or that no one detour will do for all of them. */
ALWAYS_INLINE vec bar_footprint(bool wide, const tac_costs *costs, struct footprint size,
                                ptrdiff_t index) {
    const vec closed = look_under(wide, costs, size, index).closed;
    struct under_footprint around[HEADINGS];
    vec shut = vec_zero();
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (!(costs->steps.headings[0] >> heading & 1)) continue;
        around[heading] = look_under(wide, costs, size,
                                     index + ground_index(&costs->ground, heading_offset(heading)));
        shut = vec_or(shut, bit_where(wide, around[heading].misfits, heading));
    }
    for (int32_t corner = 0; costs->grid.topology == TAC_SQUARE8 && corner < 4; corner++) {
        const struct step step = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0, true};
        const int32_t parts[2] = {heading_of(sideways_part(step)), heading_of(upright_part(step))};
        vec fails[2];
        for (int32_t i = 0; i < 2; i++) {
            fails[i] = vec_or(has_bit(wide, closed, parts[i]),
                              has_bit(wide, around[parts[i]].closed, parts[!i]));
            if (costs->ground.corners) fails[i] = vec_or(fails[i], around[parts[i]].misfits);
        }
        const vec barred = costs->ground.corners == TAC_CORNERS_BOTH_OPEN
                               ? vec_or(fails[0], fails[1])
                               : vec_and(fails[0], fails[1]);
        shut = vec_or(shut, bit_where(wide, barred, heading_of(step)));
    }
    return shut;
}

/* Unless `plain`, a walk on TAC_SQUARE4 reads eight headings too, and four of them are shut. */
ALWAYS_INLINE void read_steps(bool wide, bool slanted, bool plain, const struct step_planes *planes,
                              ptrdiff_t index, struct row_of_steps *row) {
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (!slanted && is_slanted(heading)) continue;
        row->prices[heading] = plain ? lanes_of_bytes(wide, planes->prices[heading] + index)
                                     : optional_bytes(wide, planes->prices[heading], index);
    }
    row->shut = optional_bytes(wide, planes->shut, index);
    row->drains = plain ? vec_zero() : optional_bytes(wide, planes->drains, index);
}

/* With the edges that the planes omit, for a row of the grid. */
ALWAYS_INLINE void read_whole_steps(bool wide, const tac_costs *costs, tac_pos first,
                                    struct row_of_steps *row) {
    read_steps(wide, true, false, &costs->steps, ground_index(&costs->ground, first), row);
    struct priced_row priced;
    if (!UNLIKELY(costs->steps.omit_edges) ||
        !tac__price_row(costs, first, wide ? PATCH : 2 * PATCH, &priced))
        return;
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        row->prices[heading] = lanes_of_bytes(wide, priced.prices[heading]);
    row->drains = lanes_of_bytes(wide, priced.drains);
}

/* A footprint's step is the worst of those that its tiles make. */
ALWAYS_INLINE void cover_steps(bool wide, const tac_costs *costs, struct footprint size,
                               tac_pos first, struct row_of_steps *row) {
    read_whole_steps(wide, costs, first, row);
    if (!is_big(size)) return;
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = !y; x < size.width; x++) {
            struct row_of_steps tile;
            read_whole_steps(wide, costs, (tac_pos){first.x + x, first.y + y}, &tile);
            UNROLL
            for (int32_t heading = 0; heading < HEADINGS; heading++)
                row->prices[heading] = vec_max8(row->prices[heading], tile.prices[heading]);
            row->shut = vec_or(row->shut, tile.shut);
            row->drains = vec_or(row->drains, tile.drains);
        }
    }
    if (costs->closed_count || costs->ground.corners == TAC_CORNERS_ONE_OPEN)
        row->shut = vec_or(row->shut,
                           bar_footprint(wide, costs, size, ground_index(&costs->ground, first)));
}

#endif

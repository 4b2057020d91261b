#include "move/edged.h"

struct fare tac__step_fare(const struct ground *ground, ptrdiff_t from, struct step step) {
    return step_fare(ground, from, step);
}

uint8_t tac__price_by_rule(const tac_costs *costs, tac_pos from, int32_t heading) {
    const struct step *step =
        tac__step_between(costs->grid.topology, from, after_heading(from, heading));
    return price_in_plane(
        tac__step_fare(&costs->ground, ground_index(&costs->ground, from), *step));
}

bool tac__price_row(const tac_costs *costs, tac_pos first, int32_t count, struct priced_row *row) {
    uint32_t edged = edged_row(costs, first, count);
    if (!edged) return false;
    const ptrdiff_t index = ground_index(&costs->ground, first);
    memset(row, 0, sizeof *row);
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        if (costs->steps.prices[heading])
            memcpy(row->prices[heading], costs->steps.prices[heading] + index, PRICED_ROW);
    for (; edged; edged &= edged - 1) {
        const int32_t x = lowest_bit(edged);
        const struct steps *steps =
            steps_from(costs->grid.topology, (tac_pos){first.x + x, first.y});
        for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
            if (!bitmap_get(costs->edged, (tac_pos){first.x + x + step->dx, first.y + step->dy}))
                continue;
            const struct fare fare = tac__step_fare(&costs->ground, index + x, *step);
            row->prices[heading_of(*step)][x] = price_in_plane(fare);
            row->drains[x] |= (uint8_t)(fare.drains << heading_of(*step));
        }
    }
    return true;
}

static void mark_tile(tac_costs *costs, tac_pos at, bool is_edged) {
    if (!names_tile(&costs->grid, &at) || bitmap_get(costs->edged, at) == is_edged) return;
    costs->edged_blocks -= is_edged_block(costs, at);
    *bitmap_row(costs->edged, at.x, at.y) ^= column_bit(at.x);
    costs->edged_blocks += is_edged_block(costs, at);
    costs->edged_tiles += is_edged ? 1 : UINT32_MAX;
}

/* A straight edge also bears on the diagonals that have it in a detour. */
static void mark_ends(tac_costs *costs, tac_pos from, struct step step, bool is_edged) {
    const int32_t aside = costs->grid.topology == TAC_SQUARE8 && !step.diagonal;
    for (int32_t side = -aside; side <= aside; side++) {
        const tac_pos at = {from.x + side * step.dy, from.y + side * step.dx};
        mark_tile(costs, at, is_edged);
        mark_tile(costs, after_step(at, step), is_edged);
    }
}

static bool has_edge_out(const struct ground *ground, ptrdiff_t from) {
    return (ground->closed && ground->closed[from]) ||
           (ground->tolls &&
            load_word(tolls_out(ground, from)) | load_word(tolls_out(ground, from) + HEADINGS / 2));
}

static void mark_edges_in(tac_costs *costs, struct box box) {
    const struct ground *ground = &costs->ground;
    for (tac_pos at = {0, box.y0}; at.y < box.y1; at.y++) {
        for (at.x = box.x0; at.x < box.x1; at.x++) {
            const ptrdiff_t from = ground_index(ground, at);
            if (!has_edge_out(ground, from)) continue;
            const struct steps *steps = steps_from(costs->grid.topology, at);
            for (const struct step *step = steps->step; step < steps->step + steps->count; step++)
                if (is_closed_edge(ground, from, heading_of(*step)) || toll_of(ground, from, *step))
                    mark_ends(costs, at, *step, true);
        }
    }
}

void tac__mark_edge(tac_costs *costs, tac_pos from, struct step step, bool is_set) {
    mark_ends(costs, from, step, is_set);
    if (is_set) return;
    const struct box near = box_grow(tile_box(from), 2, 2);
    EACH_COPY(&costs->grid, near, by) mark_edges_in(costs, piece_of_box(&costs->grid, near, by));
}

void tac__mark_all_edges(tac_costs *costs) {
    bitmap_wipe(costs->edged, grid_box(&costs->grid));
    costs->edged_tiles = costs->edged_blocks = 0;
    mark_edges_in(costs, grid_box(&costs->grid));
}

/* Derives the jump stops, a patch at a time. */
#include "grid/patch.h"
#include "move/costs.h"

/* Jumps take a seam for an edge. */
static vec cut_without_ghosts(const tac_costs *costs, int32_t x, int32_t y) {
    return vec_and(patch_cut((struct bitmap){costs->bits.open, costs->bits.pitch}, x, y),
                   patch_of_box(grid_box(&costs->grid), x, y));
}

/* A run may have to turn where a wall beside it has just ended or, if diagonals can cut corners,
 * where one is about to. */
ALWAYS_INLINE vec turns_beside(const tac_costs *costs, tac_pos side, tac_pos by) {
    const vec beside = cut_without_ghosts(costs, side.x, side.y);
    return costs->ground.corners == TAC_CORNERS_BOTH_OPEN
               ? vec_without(beside, cut_without_ghosts(costs, side.x - by.x, side.y - by.y))
               : vec_without(cut_without_ghosts(costs, side.x + by.x, side.y + by.y), beside);
}

static void store_lines(struct bit_lines lines, int32_t line, int32_t place, vec stops,
                        bool by_columns) {
    uint16_t pieces[PATCH];
    vec_store(pieces, stops);
    for (int32_t x = PATCH - 1; by_columns && x >= 0; x--, stops = vec_add16(stops, stops))
        pieces[x] = (uint16_t)vec_mask16(vec_top16(stops));
    for (int32_t i = 0; i < PATCH; i++)
        memcpy(lines.first + (line + i) * lines.pitch + place / 8, &pieces[i], sizeof *pieces);
}

static void deal_patch(tac_costs *costs, tac_pos at) {
    struct jump_stops *stops = &costs->stops;
    const vec open = cut_without_ghosts(costs, at.x, at.y);
    int32_t count = 0;
    for (int32_t way = 0; way < 4; way++) {
        const bool by_columns = way / 2, onward = way % 2;
        const int32_t sign = onward ? 1 : -1;
        const tac_pos by = {by_columns ? 0 : sign, by_columns ? sign : 0};
        const vec turns = vec_or(turns_beside(costs, (tac_pos){at.x + by.y, at.y + by.x}, by),
                                 turns_beside(costs, (tac_pos){at.x - by.y, at.y - by.x}, by));
        if (onward) count += count_tiles(vec_and(turns, open));
        store_lines(stops->lines[by_columns][onward], by_columns ? at.x : at.y,
                    by_columns ? at.y : at.x, vec_or(turns, vec_not(open)), by_columns);
    }
    uint16_t *counted =
        &stops->patch_turns[at.y / PATCH * patches_for(costs->grid.width) + at.x / PATCH];
    stops->turns += count - *counted;
    *counted = (uint16_t)count;
}

void TIERED(deal_stops)(tac_costs *costs, struct box box) {
    for (int32_t y = box.y0 & -PATCH; y < box.y1; y += PATCH)
        for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH)
            deal_patch(costs, (tac_pos){x, y});
    for (tac_pos at = {0, box.y0}; costs->stops.walls && at.y < box.y1; at.y++)
        for (at.x = box.x0; at.x < box.x1; at.x++)
            costs->stops.walls[ground_index(&costs->ground, at)] =
                is_wall(&costs->ground, at) ? TAC_BLOCKED : 0;
}

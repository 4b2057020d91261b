#include "reach/choice.h"

/* Looking further than this for an edge costs more than taking the gates, if the map has any. */
enum { WIDEST_EDGE_SEARCH = 31 };

/* How far the bitboards could have to go in all turns together. */
static uint64_t radius_in_levels(const struct walk *walk, const struct scale *scale) {
    const uint64_t last = walk->needs & NEEDS_OVERSPEND ? 1 : 0;
    const uint64_t first =
        levels_of(scale, budget_in_full(walk->needs, walk->budget)) + last + (uint64_t)walk->spread;
    if (!(walk->needs & NEEDS_TURNS)) return first;
    const uint64_t later = levels_of(scale, budget_in_full(walk->needs, walk->later_budget)) + last;
    return first + (walk->turns - 1) * (later ? later : 1);
}

/* Whether an edge may bear on a walk. It may also say so of one just too far away. */
static bool comes_near_edges(const struct walk *walk) {
    const tac_costs *costs = walk->costs;
    if (prices_each_step(&costs->ground)) return true;
    const int32_t radius =
        (int32_t)min64((int64_t)radius_in_levels(walk, &costs->bits.by_tile), TAC_MAX_SIDE);
    if (radius > WIDEST_EDGE_SEARCH && !costs->steps.omit_edges) return true;
    const struct box box = box_grow(footprint_box(walk->size, walk->at), radius, radius);
    const struct bitmap edged = costs->edged;
    /* Where edges are many, the start's own row settles it without a loop to mispredict. */
    return *bitmap_row(edged, walk->at.x, walk->at.y) &
               columns_between(walk->at.x & -PATCH, box.x0, box.x1) ||
           map_may_have(&costs->grid, edged, box);
}

void tac__measure_walk(const struct walk *walk, struct choice *choice) {
    const tac_costs *costs = walk->costs;
    const bool meets_edges =
        (costs->needs & ~NEEDS_SEAM) == costs->plain_needs || comes_near_edges(walk);
    const need_bits needs = walk->needs | (meets_edges ? costs->needs : costs->plain_needs);
    choice->scale = scale_for(costs, needs);
    choice->levels =
        (int32_t)min64(levels_of(choice->scale, budget_in_full(needs, walk->budget)), INT32_MAX);
    const uint64_t radius = radius_in_levels(walk, choice->scale);
    /* One patch must hold the whole footprint, and has one more row and column to that side. */
    const uint64_t overhang = (uint64_t)max32(max32(walk->size.width, walk->size.height) - 2, 0);
    const uint64_t likely_on_board =
        walk->starts ? (uint64_t)board_radius(LARGEST_BOARD) : choice->scale->board_levels;
    choice->needs = needs | need_if(radius + overhang > (uint64_t)board_radius(1), NEEDS_BOARD) |
                    need_if(radius > likely_on_board, NEEDS_WIDE_BOARD) |
                    need_if(radius > WIDEST_FLOOD, NEEDS_SHORTS);
    choice->needs = with_last_step(costs, choice->needs) & ~NEEDS_SEAM;
    if (costs->grid.wraps)
        choice->needs |= needs_within(&costs->grid, NEEDS_SEAM, box_of_walk(walk, (int64_t)radius));
}

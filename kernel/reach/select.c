#include "reach/select.h"

/* How far the bitboards could have to go in all turns together. */
static uint64_t radius_on_boards(const struct walk *walk, const struct scale *scale) {
    const uint64_t last = walk->needs & NEEDS_OVERSPEND ? 1 : 0;
    const uint64_t first =
        levels_of(scale, budget_in_full(walk->needs, walk->budget)) + last + (uint64_t)walk->spread;
    if (!(walk->needs & NEEDS_TURNS)) return first;
    return first +
           (walk->turns - 1) *
               (uint64_t)max64(levels_of(scale, budget_in_full(walk->needs, walk->later_budget)) +
                                   (int64_t)last,
                               1);
}

/* Whether an edge may bear on a walk. It may also say so of one just too far away. */
static bool comes_near_edges(const struct walk *walk) {
    const tac_costs *costs = walk->costs;
    if (costs->ground.pairs) return true;
    const uint64_t radius = radius_on_boards(walk, &costs->bits.by_tile);
    if (needs_of_radius(radius) & NEEDS_PANES) return true;
    const struct box box = box_clip(
        box_grow(footprint_box(walk->size, walk->at), (int32_t)radius + 1, (int32_t)radius + 1),
        &costs->grid);
    const struct bitmap edged = {costs->bits.edged, costs->bits.pitch};
    /* Where edges are many, the start's own row settles it without a loop to mispredict. */
    if (*bitmap_row(edged, walk->at.x, walk->at.y) &
        columns_between(walk->at.x & -PATCH, box.x0, box.x1))
        return true;
    for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH) {
        uint64_t rows = 0;
        for (int32_t y = box.y0; y < box.y1; y += 4) rows |= load_word(bitmap_row(edged, x, y));
        if (rows & columns_between(x, box.x0, box.x1) * UINT64_C(0x0001000100010001)) return true;
    }
    return false;
}

void tac__choose_boards(const struct walk *walk, struct choice *choice) {
    const tac_costs *costs = walk->costs;
    if (costs->needs != costs->plain_needs && !comes_near_edges(walk))
        choice->needs = walk->needs | costs->plain_needs;
    if (!(choice->needs & NEEDS_PRICES)) choice->scale = &costs->bits.by_tile;
    /* The last step of one who overspends needs the gates, which a map by pair has only with edges.
     */
    if (choice->needs & NEEDS_PRICES && choice->needs & NEEDS_OVERSPEND && !costs->steps.shut)
        choice->needs |= NEEDS_BYTES;
    choice->levels = (int32_t)min64(
        levels_of(choice->scale, budget_in_full(walk->needs, walk->budget)), INT16_MAX);
    choice->needs |= needs_of_radius(radius_on_boards(walk, choice->scale));
    if (choice->needs & NEEDS_FOOTPRINT) choice->needs |= NEEDS_BOARDS;
}

bool tac__choose_patch(const tac_context *context, const tac_piece *piece, uint32_t budget,
                       uint32_t needs, struct choice *choice) {
    const tac_grid *grid = &piece->costs->grid;
    struct walk walk = ordinary_walk(piece, budget, false);
    if (read_footprint(piece->width, piece->height, grid, walk.costs, &walk.size) < 0 ||
        !lies_on_grid(walk.size, grid, walk.at))
        return false;
    walk.needs = needs | (is_big(walk.size) ? NEEDS_FOOTPRINT : 0U);
    choose_boards(context, &walk, choice);
    return kernel_serves(KERNEL_PATCH, choice->needs);
}

/* Edged tiles: the ends of the steps that an edge bears on. Every other step is as it would be on a
 * map without edges. Where the planes omit edges, their readers take the rest from here. */
#ifndef TAC_MOVE_EDGED_H
#define TAC_MOVE_EDGED_H
#include "move/costs.h"

/* Whether the planes may be wrong about the steps out of a tile, and into it. */
static inline bool is_omitted(const tac_costs *costs, tac_pos at) {
    return UNLIKELY(costs->steps.omit_edges) && bitmap_get(costs->edged, at);
}

/* Up to 32 tiles of a row of the grid, from any column on. */
static inline uint32_t edged_row(const tac_costs *costs, tac_pos first, int32_t count) {
    uint32_t edged = 0;
    for (int32_t x = 0; x < count; x += PATCH)
        if (patch_touches(&costs->grid, first.x + x, first.y))
            edged |= bitmap_row_from(costs->edged, first.x + x, first.y) << x;
    return edged;
}

/* Of a map that has had edges, for any tile of the block. */
static inline bool is_edged_block(const tac_costs *costs, tac_pos at) {
    const uint16_t *rows = bitmap_row(costs->edged, at.x, at.y & -PATCH);
    uint64_t found = 0;
    for (int32_t y = 0; y < PATCH; y += WORD_ROWS) found |= load_word(rows + y);
    return found;
}

static inline uint8_t price_in_plane(struct fare fare) {
    return fare.cost == FORBIDDEN ? TAC_BLOCKED : (uint8_t)min32(fare.cost, TOP_PRICE);
}

/* One copy of step_fare, for callers that are seldom in a hurry. */
struct fare tac__step_fare(const struct ground *ground, ptrdiff_t from, struct step step);

/* What a plane of prices would hold for a step, if it held edges. */
uint8_t tac__price_by_rule(const tac_costs *costs, tac_pos from, int32_t heading);

static inline uint8_t step_price(const tac_costs *costs, tac_pos from, int32_t heading) {
    return is_omitted(costs, from)
               ? tac__price_by_rule(costs, from, heading)
               : costs->steps.prices[heading][ground_index(&costs->ground, from)];
}

enum { PRICED_ROW = 2 * PATCH };

struct priced_row {
    uint8_t prices[HEADINGS][PRICED_ROW], drains[PRICED_ROW];
};

/* What the planes would hold for up to PRICED_ROW tiles of a row of the grid, if they held edges.
 * Returns false, and fills nothing, if they do hold that. */
bool tac__price_row(const tac_costs *costs, tac_pos first, int32_t count, struct priced_row *row);

/* Brings the edged tiles up to date after an edge was set or taken away. */
void tac__mark_edge(tac_costs *costs, tac_pos from, struct step step, bool is_set);

/* The same after any change. O(tiles). */
void tac__mark_all_edges(tac_costs *costs);

#endif

/* The general kernel of reach: Dijkstra on the bucket queue, tile by tile. */
#ifndef TAC_REACH_BUCKETS_H
#define TAC_REACH_BUCKETS_H

#include "reach/sheet.h"

/* A cell's tail tells how the walk came: how near to its cost the tile before was, above the
 * heading back. So the least cell is also the one whose predecessor has the least (cost, y, x). */
enum { NO_GAIN = (1 << 28) - 1, HEADING_BITS = 4, NOT_BY_STEP = (1 << HEADING_BITS) - 1 };

/* Only a draining step gains more than a tail can tell, and any of those will do. */
static inline uint64_t make_cell(uint64_t total, uint64_t gain, int32_t back) {
    return total << 32 | (uint64_t)(NO_GAIN - min64((int64_t)gain, NO_GAIN)) << HEADING_BITS |
           (uint32_t)back;
}

/* Of the free steps into a tile the first found stands, as only that order is sure not to loop. */
static inline uint64_t better_cell(uint64_t cell, uint64_t offer, bool gains) {
    return (offer | (gains ? 0 : NOT_BY_STEP)) < cell ? offer : cell;
}

/* The heading to the neighbour before, or -1. A free step counts only if it is asked for. */
static inline int32_t heading_back_from(uint64_t cell, bool over_free_steps) {
    const int32_t back = (int32_t)(cell & NOT_BY_STEP);
    const bool gains = (uint32_t)cell >> HEADING_BITS != NO_GAIN;
    return back != NOT_BY_STEP && (gains || over_free_steps) ? back : -1;
}

/* While the search runs, a blocked tile has the least cell there is, so that no step enters it, and
 * a pane's stops are its blocked tiles. The second call ends that for every pane. */
DECLARE_TIERED(void, mask_cells, (const struct walk *walk, struct cell_pane *pane));
DECLARE_TIERED(void, unmask_cells, (const struct walk *walk, const struct sheet *sheet));

/* Fills an empty sheet with one turn of a walk that has a start. */
tac_status tac__walk_by_buckets(tac_context *context, const struct walk *walk, struct sheet *sheet);

#endif

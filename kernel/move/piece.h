/* Checking a piece, and what its footprint means tile by tile. */
#ifndef TAC_MOVE_PIECE_H
#define TAC_MOVE_PIECE_H

#include "grid/context.h"
#include "move/costs.h"
#include <tacgrid/piece.h>

static inline bool has_footprint(const tac_piece *piece) {
    return (piece->width | piece->height) > 1;
}
static inline int32_t piece_width(const tac_piece *piece) {
    return max32((int32_t)piece->width, 1);
}
static inline int32_t piece_height(const tac_piece *piece) {
    return max32((int32_t)piece->height, 1);
}

/* Whether a footprint anchored at any position lies on the grid. */
static inline bool piece_fits(const tac_piece *piece, const tac_grid *grid, tac_pos anchor) {
    return on_grid(grid, anchor) && anchor.x + piece_width(piece) <= grid->width &&
           anchor.y + piece_height(piece) <= grid->height;
}

/* Checks all but the weapons. */
ALWAYS_INLINE tac_status check_piece(const tac_piece *piece, const tac_grid *grid) {
    TRY(check_options(piece, sizeof *piece, TAC_PIECE_STRIKES_FROM_BODY));
    OPTIONAL_ON(grid, piece->costs);
    OPTIONAL_ON(grid, piece->starts);
    OPTIONAL_ON(grid, piece->blocked);
    OPTIONAL_ON(grid, piece->no_stop);
    OPTIONAL_ON(grid, piece->halts);
    if (UNLIKELY(has_footprint(piece))) {
        REQUIRE(piece->width <= TAC_MAX_FOOTPRINT && piece->height <= TAC_MAX_FOOTPRINT,
                TAC_ERR_LIMIT);
        REQUIRE(!is_hex(grid->topology) && !(piece->costs && piece->costs->ground.pairs),
                TAC_ERR_UNSUPPORTED);
    }
    return TAC_OK;
}

/* The levels of a piece that the kernels around one tile can serve with such a budget, or -1. */
ALWAYS_INLINE int32_t levels_below(const tac_context *context, const tac_piece *piece,
                                   uint32_t budget_below) {
    const struct ladder *ladder = &piece->costs->ladder;
    if (piece->budget >= budget_below || piece->starts || has_footprint(piece) ||
        !on_grid(&piece->costs->grid, piece->at) || context->forced & TAC_METHOD_BUCKETS)
        return -1;
    return (int32_t)(UNLIKELY(ladder->unit > 1) ? piece->budget / ladder->unit : piece->budget);
}

bool tac__piece_meets(const tac_piece *piece, const tac_set *mask, tac_pos anchor);

/* Whether the footprint at an anchor that fits meets an optional mask, outside its own start. */
static inline bool piece_meets(const tac_piece *piece, const tac_set *mask, tac_pos anchor) {
    return mask && (has_footprint(piece) || bitmap_get(mask->bits, anchor)) &&
           tac__piece_meets(piece, mask, anchor);
}

/* The cost of a footprint's step, or FORBIDDEN. */
int32_t tac__footprint_step(const tac_piece *piece, tac_pos from, struct step step);

#endif

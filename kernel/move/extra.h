/* A query's extra costs: the caller's own bytes, paid for each tile entered. */
#ifndef TAC_MOVE_EXTRA_H
#define TAC_MOVE_EXTRA_H

#include "grid/grid.h"

enum { DEAREST_EXTRA = UINT8_MAX };

struct extra {
    const uint8_t *cells;
    struct layout layout;
};

/* Points *read at `room` if the query has any extra costs, and otherwise at nothing. */
static inline tac_status read_extra(const tac_grid *grid, const uint8_t *cells, uint64_t size,
                                    const tac_strides *strides, struct extra *room,
                                    const struct extra **read) {
    *read = NULL;
    if (!UNLIKELY(cells || size)) return TAC_OK;
    TRY(READ_LAYOUT(grid, cells, size, given_strides(strides), &room->layout));
    room->cells = cells;
    *read = room;
    return TAC_OK;
}

static inline int32_t extra_at(const struct extra *extra, tac_pos at) {
    return extra->cells[layout_index(extra->layout, at.x, at.y)];
}

/* The cost of a move onto a tile, with its optional extra. A forbidden move stays so. */
static inline int32_t with_extra(const struct extra *extra, tac_pos entered, int32_t cost) {
    return UNLIKELY(extra) && cost >= 0 ? cost + extra_at(extra, entered) : cost;
}

#endif

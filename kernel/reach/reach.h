/* The inside of a reach. */
#ifndef TAC_REACH_REACH_H
#define TAC_REACH_REACH_H

#include "reach/kernels.h"
#include <tacgrid/reach.h>

/* How costs and paths are kept. The bitboard forms derive both from their levels when asked. */
enum reach_form { REACH_PATCH, REACH_WINDOW, REACH_CELLS };

struct reach_cell {
    int32_t cost;
    tac_direction back;
};

struct tac_reach {
    uint16_t patch[(FIRST_LEVEL + QUAD_RADIUS + 1) * 4 * PATCH]; /* one or 2 x 2 to a plane */
    tac_set tiles, stops;
    enum reach_form form;
    tac_pos origin;  /* of the planes or cells */
    ptrdiff_t pitch; /* rows per plane, or cells per row */
    int32_t levels, unit, straight, diagonal;
    uint32_t corners;
    struct buffer detail; /* a window's planes, or cells */
};

/* Replaces `stops` for a checked piece that has costs, and the rest of `reach` if that is given.
 * A failure changes neither. */
tac_status tac__reach_run(tac_context *context, const tac_piece *piece, tac_reach *reach,
                          tac_set *stops);

#endif

/* A shape as the area kernels read it. */
#ifndef TAC_AREA_STENCIL_H
#define TAC_AREA_STENCIL_H

#include "grid/bitmap.h"

/* The widest shape that has row masks: a 64-bit word still holds 16 columns of stops beside it. */
enum { MASK_RADIUS = 24, MASK_MARGIN = 4 };

/* `length` tiles of one row, from (dx, dy) rightward. */
struct run {
    int16_t dx, dy;
    int32_t length;
};

/* In offset coordinates a hex shape has two forms: [0] around a plain stop, [1] a shifted one. */
struct stencil {
    int32_t reach_x, reach_y; /* no tile lies further from the stop */
    int32_t radius;           /* the larger of the two */
    bool is_disc;             /* every tile within `radius` steps of `metric`, and no other */
    tac_topology metric;
    int32_t forms;
    int32_t run_count[2];
    const struct run *runs[2]; /* by ascending length */
    /* Up to MASK_RADIUS: row dy is masks[MASK_MARGIN + reach_y + dy], and its bit 0 is -reach_x. */
    uint64_t masks[2][2 * MASK_RADIUS + 1 + 2 * MASK_MARGIN];
};

#endif

/* A gait gives a piece a state besides its tile: the nth direction clockwise that it faces, or
 * whether it has made an odd number of diagonals. */
#ifndef TAC_MOVE_GAIT_H
#define TAC_MOVE_GAIT_H
#include "grid/grid.h"
#include <tacgrid/piece.h>

enum { MOST_STATES = 8, ANY_STATE = -1, NO_REVERSE = UINT8_MAX };

/* All zero for a piece without one. */
struct gait {
    uint8_t states;
    uint8_t starts; /* a bit for each state in which it may set out */
    uint8_t turn_cost, reverse_cost;
};

static inline bool has_facing(struct gait gait) { return gait.states > 2; }
static inline need_bits gait_needs(struct gait gait) {
    return has_facing(gait) ? NEEDS_FACING : need_if(gait.states != 0, NEEDS_ALTERNATION);
}

/* Checks and reads a caller's gait. */
tac_status tac__read_gait(const tac_gait *given, tac_topology topology, struct gait *gait);

/* Sets the state that faces a direction, which is ANY_STATE for none. TAC_ERR_DIRECTION. */
tac_status tac__read_facing(tac_topology topology, tac_direction facing, int32_t *state);

/* The steps of one form of tile, and for each state the index of the one that it faces. */
struct compass {
    const struct steps *steps;
    const uint8_t *clockwise;
};

static inline struct compass compass_of(tac_topology topology, int32_t shifted) {
    static const uint8_t orders[][MOST_STATES] = {{0, 2, 3, 1},       {1, 2, 4, 7, 6, 5, 3, 0},
                                                  {1, 2, 4, 5, 3, 0}, {0, 2, 5, 4, 3, 1},
                                                  {1, 3, 5, 4, 2, 0}, {1, 3, 5, 4, 2, 0}};
    return (struct compass){tac__steps(topology, shifted),
                            orders[is_hex(topology) ? (topology & ~1) + shifted : topology]};
}

static inline const struct step *step_faced(struct compass compass, int32_t state) {
    return &compass.steps->step[compass.clockwise[state]];
}

/* After turning clockwise by up to a whole circle. */
static inline int32_t turned(struct gait gait, int32_t state, int32_t by) {
    return state + by - (state + by >= gait.states ? gait.states : 0);
}

/* A step that a state allows. It costs `times` as much as it otherwise would, and then `plus`. */
struct stride {
    int32_t way; /* the state that would face along it */
    int32_t next, times, plus;
};

static inline int32_t stride_count(struct gait gait, struct compass compass) {
    return has_facing(gait) ? 1 + (gait.reverse_cost != NO_REVERSE) : compass.steps->count;
}

static inline struct stride nth_stride(struct gait gait, int32_t state, int32_t nth) {
    if (has_facing(gait))
        return (struct stride){turned(gait, state, nth * gait.states / 2), state, 1,
                               nth * gait.reverse_cost};
    const int32_t alternates = gait.states ? nth & 1 : 0;
    return (struct stride){nth, state ^ alternates, 1 + (state & alternates), 0};
}

#endif

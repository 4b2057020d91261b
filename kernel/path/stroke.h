/* A straight line as a walk: what it costs, and its tiles. On TAC_SQUARE4 it is a staircase. */
#ifndef TAC_PATH_STROKE_H
#define TAC_PATH_STROKE_H

#include "move/walk.h"
#include "path/path.h"

/* Each step is the usual one, or the other whenever the error passes a whole tile. */
struct stroke {
    tac_pos from;
    tac_pos steps[2]; /* axial: the usual one and the other */
    int32_t length, error, rise;
};

/* Both ends, and the tiles that it draws, are positions in the endless map. */
struct stroke tac__stroke(tac_topology topology, tac_pos from, tac_pos to, int32_t halves_down);

/* Whether it passes exactly between two tiles, so that `halves_down` matters. */
static inline bool has_halves(const struct stroke *stroke) {
    return stroke->rise & (stroke->length ^ (stroke->length - 1));
}

/* Writes the tiles after the first. */
void tac__draw_stroke(tac_topology topology, struct stroke stroke, tac_pos *tiles);

/* Whether those are the tiles already. */
bool tac__is_drawn(tac_topology topology, struct stroke stroke, const tac_pos *tiles);

/* A step that can be traded for others of the same cost: its cost, or FORBIDDEN if it is forbidden,
 * drains, or leaves a tile that halts. */
int32_t tac__plain_step_cost(const struct walk *walk, tac_pos from, tac_pos to);

/* Whether the planes and `blocked` tell all that about a step. A stroke lies within one turn. */
static inline bool steps_by_planes(const struct walk *walk) {
    return kernel_serves(KERNEL_STROKE, walk_needs(walk) & ~NEEDS_TURNS);
}

/* The sum of such steps, or FORBIDDEN. */
int64_t tac__stroke_cost(const struct walk *walk, const struct stroke *given);

/* Pulls the tiles of one turn toward the taut line, and keeps their number. The walk can take them.
 */
void tac__pull_taut(const struct walk *walk, tac_pos *tiles, uint32_t count);

/* The last step of one who overspends must still have something left to start it. `cost` is that of
 * the turn, or FORBIDDEN if it is not known. */
static inline bool keeps_last_step(const struct walk *walk, int64_t cost) {
    return walk->needs & NEEDS_OVERSPEND && (cost == FORBIDDEN || cost >= walk->budget);
}

#endif

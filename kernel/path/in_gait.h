/* A path under a gait: the cheapest way to walk its tiles, and the facings that this takes. */
#ifndef TAC_PATH_IN_GAIT_H
#define TAC_PATH_IN_GAIT_H
#include "move/moves.h"
#include "path/path.h"

/* How a piece fares along some tiles, the first of which is its start. */
struct progress {
    uint32_t furthest; /* the last tile that it gets to */
    uint32_t stop;     /* and the last on which it may end */
    int64_t spent;     /* there */
    int32_t state;
};

/* If it gets to the last tile, it ends in the state `end` if it can. `states` is optional, has room
 * for each tile, and gets those of a path up to the stop. */
struct progress tac__follow_in_gait(const struct walk *walk, const tac_pos *tiles, uint32_t count,
                                    int32_t end, uint32_t *states);

/* The state in which a piece should end a path that has tiles. */
static inline int32_t end_state_of(const tac_path *path, struct gait gait) {
    return has_facing(gait) && has_facing(path->gait)
               ? (int32_t)path->states.items[path_steps(path)]
               : ANY_STATE;
}

/* Gives a path that has tiles, and room for their states, the gait of a walk. Returns how the piece
 * fares, and leaves the cutting to the caller. */
struct progress tac__take_gait(tac_path *path, const struct walk *walk, int32_t end);

/* How many tiles tac__straighten_in_gait may need for some, of which there is at least one. */
uint64_t tac__room_to_straighten(const tac_grid *grid, const tac_pos *tiles, uint32_t count);

/* Replaces some tiles with a line, or with the same pulled taut, if the piece then spends the same
 * and ends as it must. Returns their number, or TAC_ERR_NO_PATH if it cannot walk them. */
int32_t tac__straighten_in_gait(const struct walk *walk, tac_pos *tiles, uint32_t count,
                                int32_t end);

#endif

/* A walk whose masks have ghosts as its map's bit planes do, within one box. */
#ifndef TAC_MOVE_GHOST_WALK_H
#define TAC_MOVE_GHOST_WALK_H
#include "move/walk.h"

enum { GHOST_MASKS = 5 };

struct ghost_walk {
    struct walk walk;
    tac_set masks[GHOST_MASKS]; /* only their bits are set */
};

/* Lends a copy of a walk of one tile that has no `starts`. The box is 1 or 2 patches a side, and
 * its corner lies in the ghosts or on the grid. */
DECLARE_TIERED(tac_status, lend_ghost_walk,
               (tac_context * context, const struct walk *walk, tac_pos corner, int32_t size,
                const struct walk **copy));

#endif

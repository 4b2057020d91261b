/* Sets whose every tile reads a few others, and sets as patches. */
#ifndef TAC_GRID_GATHER_H
#define TAC_GRID_GATHER_H

#include "grid/context.h"

/* For the tiles that are plain, and those that are shifted: where each one reads from. Any one
 * of those will do. */
struct gather {
    int32_t count;
    tac_pos offsets[2][8];
};

/* Replaces `set` with what its tiles gather from `from`, all of which lies within `box`. */
tac_status tac__set_gather(tac_context *context, tac_set *set, const tac_set *from,
                           const struct gather *gather, struct box box);

/* Fills the bits of a box in an empty set. */
DECLARE_TIERED(void, gather_set,
               (const struct gather *gather, const tac_set *from, struct box box, tac_set *to));

/* A box as patches, column by column, and back into a set's bits. */
DECLARE_TIERED(void, cut_patches, (const tac_set *set, struct box box, uint16_t *patches));
DECLARE_TIERED(void, merge_patches, (const uint16_t *patches, struct box box, tac_set *set));

#endif

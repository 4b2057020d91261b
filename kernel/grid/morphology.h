/* The two ways to dilate a set. Eroding is dilating all that lies outside it, on the grid or not.
 */
#ifndef TAC_GRID_MORPHOLOGY_H
#define TAC_GRID_MORPHOLOGY_H

#include "grid/context.h"

/* One step, in place, within a box on the grid that holds the set before and after. `strip` is
 * scratch for the box's rows, out to whole patches. Returns whether any tile changed. */
DECLARE_TIERED(bool, step_set, (tac_set * set, struct box box, bool erodes, uint16_t *strip));

/* Any number of steps, at a cost that follows the length of the outline. */
struct runs_job {
    const tac_set *from; /* its box is not empty */
    bool erodes;
    int32_t steps;
    uint32_t most_edges; /* where a row enters or leaves the set */
};

/* Replaces `to`, which may be the job's own set, and returns 1. Leaves it alone on an error, and
 * returns 0 if the set has too many edges.  */
int32_t tac__step_by_runs(tac_context *context, const struct runs_job *job, tac_set *to);

#endif

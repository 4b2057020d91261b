/* Running a walk by the fastest kernel that serves it. */
#ifndef TAC_REACH_RUN_H
#define TAC_REACH_RUN_H

#include "reach/sheet.h"

/* All take a walk that has costs and whose starts are gathered. */

/* Fills an empty sheet with the first turn. Without NEEDS_TRAIL the sheet holds
 * only its tiles and stops. */
tac_status tac__walk_one_turn(tac_context *context, const struct walk *walk, struct sheet *sheet);

/* Runs every turn. Fills the optional empty sheet, and lends the stops. */
tac_status tac__walk_all_turns(tac_context *context, const struct walk *walk, struct sheet *sheet,
                               tac_set **stops);

/* Runs every turn, and shows the walk and the sheet of each to `watch`. */
typedef tac_status turn_watch(void *watcher, const struct walk *turn, const struct sheet *sheet);
tac_status tac__watch_all_turns(tac_context *context, const struct walk *walk, turn_watch *watch,
                                void *watcher);

#endif

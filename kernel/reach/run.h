/* Running a walk by the fastest kernel that serves it. */
#ifndef TAC_REACH_RUN_H
#define TAC_REACH_RUN_H

#include "reach/choice.h"
#include "reach/forms.h"

/* All take a walk that has costs and whose starts are gathered. */

/* Fills an empty distance map with the first turn. Without NEEDS_TRAIL the distance map holds
 * only its tiles and stops. */
tac_status tac__walk_one_turn(tac_context *context, const struct walk *walk,
                              struct distance_map *map);

/* The same by the general method, with costs but no way back. TAC_ERR_WORK_LIMIT once it has gone
 * on from more than `most` tiles. */
tac_status tac__walk_by_tiles(tac_context *context, const struct walk *walk, int64_t most,
                              struct distance_map *map);

/* The same for a walk that has a start, and whose choice is made. */
tac_status tac__walk_as_chosen(tac_context *context, const struct walk *walk, struct choice *choice,
                               struct distance_map *map);

/* Runs every turn. Fills the optional empty distance map, and lends the stops. */
tac_status tac__walk_all_turns(tac_context *context, const struct walk *walk,
                               struct distance_map *map, tac_set **stops);

/* Runs every turn, and shows the walk and the distance map of each to `watch`. */
typedef tac_status turn_watch(void *watcher, const struct walk *turn,
                              const struct distance_map *map);
tac_status tac__watch_all_turns(tac_context *context, const struct walk *walk, turn_watch *watch,
                                void *watcher);

#endif

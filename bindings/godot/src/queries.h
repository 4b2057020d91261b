/* The methods of paths, routes, views, threats and ranking that take more than one C call. */
#ifndef TACGRID_GODOT_QUERIES_H
#define TACGRID_GODOT_QUERIES_H

#include "call.h"

/* Makes the result the path's cells, or none for TAC_ERR_NO_PATH. */
void give_cells_of_path(struct call *call, const tac_path *path, int32_t status);
void give_route(struct call *call, tac_route_query *query);
/* Forgets what the route of the call's path found, if the change to it succeeded. */
tac_status path_changed(struct call *call, tac_status status);
void require_outcome(struct call *call);
int32_t cost_or_unreachable(struct call *call, int32_t cost);

/* One sight serves every eye. */
struct list eyes_of(struct call *call, struct list tiles, struct list sights);
/* As tac_obstacles_trace, but an end on padding is outside too. */
int32_t trace_in_region(struct call *call, const tac_obstacles *obstacles, tac_pos from, tac_pos to,
                        tac_trace *trace);
struct list line_of(struct call *call, const tac_trace *trace);
/* Gives a map of zeros the values of `onto`, if that has any, and returns its items. */
int32_t *starting_from(struct list map, struct list onto);

/* The library knows a threat's inputs by their addresses. While these are kept, no other object
 * can take one's address and pass for it. */
int32_t keep_inputs(struct call *call, const tac_piece *pieces, uint32_t count, int32_t status);
tac_status drop_inputs(struct call *call, uint32_t id, tac_status status);
tac_status copy_inputs(struct call *call, tac_status status);

/* Room for the `most` best choices, or for all that there can be. */
struct list room_for_choices(struct call *call, tac_reach *reach, const tac_rank_query *query,
                             uint32_t most);

#endif

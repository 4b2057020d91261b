/* Routes: one cheapest path between two tiles. */
#ifndef TACGRID_ROUTE_H
#define TACGRID_ROUTE_H

#include "path.h"

TAC_BEGIN_DECLS

typedef struct tac_route_query {
    uint32_t size;
    uint32_t flags; /* none yet */
    tac_pos from, to;
    uint32_t range;      /* ends on any tile this near `to`, in the topology's metric */
    uint32_t work_limit; /* the most tiles that the search may touch; 0 means no limit */
    const tac_costs *costs;
    const tac_set *blocked; /* optional: cannot be entered; the start is exempt */
} tac_route_query;

/* Replaces `path` with a cheapest route, the same on every machine, and returns its cost.
 * TAC_ERR_NO_PATH if there is none or either end is outside the grid; TAC_ERR_WORK_LIMIT;
 * TAC_ERR_OVERFLOW if the search ran out of tiles that cost less than TAC_UNREACHABLE.
 * O(tiles searched), once the context has served a grid of this size. */
TAC_API int32_t tac_route_find(tac_context *context, const tac_route_query *query, tac_path *path);

TAC_END_DECLS

#endif

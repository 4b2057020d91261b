/* Routes: one cheapest path from a tile to a goal. */
#ifndef TACGRID_ROUTE_H
#define TACGRID_ROUTE_H

#include "atlas.h"
#include "path.h"
#include "regions.h"

TAC_BEGIN_DECLS

enum {
    /* A route that cannot arrive ends on the reachable tile nearest the goal; of several, on the
     * least by (cost, y, x), or with turns on the least stop by (turn, cost, y, x). One that only
     * lacks a line of fire falls short by 1. */
    TAC_ROUTE_NEAREST = 1 << 0
};

typedef struct tac_route_query {
    uint32_t size;
    uint32_t flags; /* TAC_ROUTE bits */
    tac_pos from, to;
    uint32_t range;      /* ends on any tile this near `to`, in the topology's metric */
    uint32_t work_limit; /* the most tiles that a search may touch; 0 means no limit */
    const tac_costs *costs;
    const tac_set *blocked; /* optional: cannot be entered; the start is exempt */
    uint32_t width, height; /* a footprint, as a piece has; the tiles are then its anchors */
    const tac_set *goals;   /* optional: any of these, in place of `to` */
    /* Optional: makes it a route in turns, as many as it takes, under all this piece's rules. The
     * piece gives the start, costs, `blocked` and footprint, so leave those zero here. */
    const tac_piece *piece;
    uint32_t *shortfall; /* optional: gets how far out of range the end is; 0 if it arrived */
    /* Optional: a tile is in range only if it also has a line of fire to the goal, past these. */
    const tac_obstacles *obstacles;
    /* Optional: a byte for each tile, which a step or link onto it pays after factors. The returned
     * cost includes it. TAC_ERR_UNSUPPORTED for a route in turns. */
    const uint8_t *extra;
    uint64_t extra_size;
    tac_strides extra_strides; /* {0, 0} means by rows */
    const tac_gait *gait; /* optional, and not with a piece: the route also pays for its turning */
    /* With a gait that faces, and without TAC_ROUTE_NEAREST: how it must end, if that matters. */
    tac_direction end_facing;
    uint32_t reserved; /* 0 */
    /* Optional: a goal in another region is then TAC_ERR_NO_PATH with no search, unless the nearest
     * tile is wanted. TAC_ERR_STALE unless they are up to date for these costs and this footprint,
     * and their `blocked` tiles are all blocked here too. */
    const tac_regions *regions;
    const tac_atlas *atlas; /* optional: makes a long route quicker to find */
} tac_route_query;

/* Replaces `path` with a cheapest route that keeps near the taut line, the same on every machine,
 * and returns its cost. In turns it ends on the stop with the least (turn, cost in that turn), and
 * returns that cost; see tac_path_turn_ends. TAC_ERR_NO_PATH if there is none, an end is outside
 * the grid or `goals` is empty; TAC_ERR_WORK_LIMIT; TAC_ERR_OVERFLOW if the search ran out of tiles
 * that cost less than TAC_UNREACHABLE; TAC_ERR_UNSUPPORTED for what a piece and the query both
 * give; the errors of a tac_gait. O(tiles searched), plus O(box) of `goals` and of each turn, and
 * with obstacles a view from each goal, once the context has served a grid of this size. A route
 * that falls short by more than 15, or of `goals` or a line of fire, searches all that it can
 * reach.
 */
TAC_API int32_t tac_route_find(tac_context *context, const tac_route_query *query, tac_path *path);

TAC_END_DECLS

#endif

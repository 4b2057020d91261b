/* One search for a route, as its methods share it. */
#ifndef TAC_ROUTE_ROUTE_H
#define TAC_ROUTE_ROUTE_H

#include "grid/context.h"
#include "move/aim.h"
#include "move/mover.h"
#include "path/path.h"
#include "path/stroke.h"
#include "sight/obstacles.h"
#include <tacgrid/route.h>

/* Where a route may end: within range of one tile, or of any in a set. */
struct goal {
    tac_pos at;
    const tac_set *tiles; /* optional, and not empty */
    int32_t range;
    struct obstacles obstacles; /* to the line of fire that a tile in range must have */
};

/* Whether the distance from `at` tells all, without a look across a seam. */
static inline bool is_plain_goal(const tac_grid *grid, const struct goal *goal) {
    return !goal->tiles && !stops_lines(&goal->obstacles) &&
           !crosses_seam(grid, box_grow(tile_box(goal->at), goal->range, goal->range));
}

/* A flood from the goal's side, which keeps in step with the search. */
struct enclosure {
    enum { ENCLOSURE_UNTRIED, ENCLOSURE_FLOODING, ENCLOSURE_OPEN, ENCLOSURE_SHUT } state;
    uint32_t next, count; /* of the patches in their pool */
};

struct route {
    tac_context *context;
    struct mover mover;
    const tac_atlas *atlas; /* optional */
    need_bits needs;        /* of the present search */
    tac_pos from;
    struct goal goal;
    const tac_set *region; /* the tiles in range, unless the goal is plain */
    struct aim aim;        /* across the cheapest ground that is not free */
    int64_t work_limit;
    struct enclosure enclosure;
    /* The search covers all that it can reach. If that fails, it sets `nearest` and its gap. */
    bool wants_nearest;
    tac_pos nearest;
    int32_t gap;
    /* Of the cheapest tiles in range it is to end on the first by (y, x). A method that has seen to
     * that clears it. */
    bool wants_first;
    struct gait gait;
    int32_t end_state; /* with a gait */
    uint32_t count;    /* of the route's tiles, which are in their pool */
};

static inline tac_pos *route_tiles(const struct route *route) {
    return route->context->pools.route_tiles.items;
}

/* Makes room for more tiles. */
static inline tac_status reserve_trail(const struct route *route, uint32_t more) {
    return RESERVE_POOL(route->context, route_tiles, (uint64_t)route->count + more);
}

static inline tac_status add_to_trail(struct route *route, tac_pos at) {
    TRY(reserve_trail(route, 1));
    route_tiles(route)[route->count++] = at;
    return TAC_OK;
}

static inline struct walk walk_of_route(const struct route *route) {
    return (struct walk){.costs = route->mover.costs,
                         .blocked = route->mover.blocked,
                         .at = route->from,
                         .size = route->mover.size,
                         .needs =
                             NEEDS_NO_BUDGET | (route->needs & (NEEDS_FOOTPRINT | NEEDS_EXTRA)),
                         .extra = route->mover.extra};
}

/* For a trail that was traced from its end back to its start. */
static inline void finish_trail(const struct route *route) {
    const struct walk walk = walk_of_route(route);
    chooses(route->context, KERNEL_STROKE, walk_needs(&walk), 0);
    reverse_tiles(route_tiles(route), route->count);
    tac__pull_taut(&walk, route_tiles(route), route->count);
}

static inline bool is_in_range(const struct route *route, tac_pos at) {
    return route->region
               ? bitmap_get(route->region->bits, at)
               : tile_distance(route->aim.topology, at, route->goal.at) <= route->goal.range;
}

/* Around the tiles in range; it may overhang the grid. */
static inline struct box goal_box(const struct route *route) {
    const int32_t range = route->goal.range;
    return route->region ? route->region->box : box_grow(tile_box(route->goal.at), range, range);
}

/* Whether a walk of some cost, none of whose steps is free, could come to a link. */
static inline bool may_take_link(const struct route *route, int64_t cost) {
    enum { FURTHEST_CHECKED = 64 };
    const tac_costs *costs = route->mover.costs;
    if (!costs->links.count) return false;
    if (cost >= (int64_t)FURTHEST_CHECKED * route->aim.along) return true;
    const int32_t steps = (int32_t)(cost / route->aim.along);
    return may_meet_link(costs, box_grow(tile_box(route->from), steps, steps));
}

/* Of a map with jump stops: whether more than one open tile in four has a turn. */
static inline bool is_cluttered(const tac_costs *costs) {
    return costs->stops.turns * 4 > costs->bits.by_tile.tally[costs->cheapest];
}

/* Lends the tiles within some range of a goal. */
tac_status tac__goal_region(tac_context *context, const tac_grid *grid, struct goal goal,
                            tac_set **region);

/* Keeps those of some tiles that are nearest a goal, and returns how far out of range they are. */
int32_t tac__keep_nearest(tac_context *context, struct goal goal, tac_set *tiles);

/* Sets `nearest` and `gap` from the tiles in SET_REACHED. */
tac_status tac__choose_nearest(struct route *route, int64_t (*cost_at)(const void *, tac_pos),
                               const void *search);

/* Floods one more patch from the goal's side. TAC_ERR_NO_PATH once that side is known to be shut. A
 * search calls it whenever it has done a few microseconds of work. */
DECLARE_TIERED(tac_status, flood_from_goal, (struct route * route));

static inline tac_status check_enclosure(struct route *route) {
    return route->enclosure.state == ENCLOSURE_OPEN ||
                   !chooses(route->context, KERNEL_ENCLOSURE, route->needs, 0)
               ? TAC_OK
               : ON_TIER(route->context->tier, flood_from_goal)(route);
}

/* Each method returns the cost or a status, and leaves the route's tiles, pulled taut. All but the
 * last may find that they cannot finish, and return TAC_ERR_UNSUPPORTED. They break ties
 * differently, so the choice among them never depends on the tier. `enough` is the cost of some
 * route, or INT64_MAX. */
int32_t tac__route_by_stairs(struct route *route);
int32_t tac__route_by_reach(struct route *route, int64_t enough);
DECLARE_TIERED(int32_t, route_by_jumps, (struct route * route));
int32_t tac__route_by_atlas(struct route *route);
int32_t tac__route_by_blocks(struct route *route);
int32_t tac__route_by_tiles(struct route *route);

/* TAC_ERR_NO_PATH if regions show that a walk cannot come within range, and TAC_ERR_STALE if they
 * are not those of its map. */
tac_status tac__check_regions(tac_context *context, const tac_regions *regions,
                              const struct walk *walk, struct goal goal, bool wants_nearest);

/* Replaces a route with a line to its end, if that costs the same. Returns the cost or a status. */
int32_t tac__prefer_line(struct route *route, int32_t cost);

/* Leaves the tiles of a route in their order, and returns its cost or a status. It takes the
 * route's context, mover, start, work limit and `wants_nearest`. */
int32_t tac__find_route_tiles(struct route *route, struct goal goal);

/* Readies a route that has its context, mover, start, work limit and `wants_nearest`. */
tac_status tac__aim_route(struct route *route, struct goal goal);

/* Replaces a path with a route in turns. Sets *gap, and returns the last turn's cost or a status.
 */
int32_t tac__route_in_turns(tac_context *context, struct walk *walk, struct goal goal,
                            bool wants_nearest, int64_t work_limit, tac_path *path, int32_t *gap);

#endif

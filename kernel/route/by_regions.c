/* Learns from regions, with no search, that a route cannot arrive. */
#include "overlay/regions.h"
#include "route/route.h"

/* Past this many tiles in range of the goals, the search may well be quicker than the check. */
enum { MOST_CHECKED_TILES = 4096 };

/* Regions with more tiles blocked than the route has could part what it joins. */
static tac_status check_current_regions(tac_context *context, const tac_regions *regions,
                                        const struct walk *walk) {
    REQUIRE_ON(&walk->costs->grid, regions);
    REQUIRE(is_stamp_of(regions->stamp, walk->costs) && regions->size.width == walk->size.width &&
                regions->size.height == walk->size.height,
            TAC_ERR_STALE);
    if (box_is_empty(regions->blocked.box)) return TAC_OK;
    tac_set *others;
    TRY(borrow_set(context, SET_FLOODED, &regions->grid, &others));
    tac_set_union(others, &regions->blocked);
    if (walk->blocked) tac_set_subtract(others, walk->blocked);
    return box_is_empty(tac__set_bounds(others)) ? TAC_OK : TAC_ERR_STALE;
}

enum { MOST_FIRST_REGIONS = 8 };

/* The regions that a walk can be in, and the anchors where it can be while it is in none. */
struct first_regions {
    uint32_t count, regions[MOST_FIRST_REGIONS];
    struct box exempt;
};

static bool is_first_region(const struct first_regions *first, uint32_t region) {
    for (uint32_t i = 0; i < first->count; i++)
        if (first->regions[i] == region) return true;
    return false;
}

/* A piece may start on a wall or in `blocked`. Once it has left what it covered, it stays in the
 * region that it has come to. Returns false if it cannot tell which those are. */
static bool find_first_regions(const tac_regions *regions, const struct walk *walk,
                               struct first_regions *first) {
    const tac_pos from = wrapped(&regions->grid, walk->at);
    if (!on_grid(&regions->grid, from)) return false;
    struct box near = tile_box(from);
    *first = (struct first_regions){.exempt = NO_BOX};
    if (!region_at(regions, from)) {
        if (first_port(&walk->costs->links, PORT_ENTRY, from)) return false;
        first->exempt = box_grow(near, walk->size.width - 1, walk->size.height - 1);
        near = box_grow(first->exempt, 1, 1);
    }
    for (int32_t y = near.y0; y < near.y1; y++) {
        for (int32_t x = near.x0; x < near.x1; x++) {
            const uint32_t region = region_at(regions, (tac_pos){x, y});
            if (!region || is_first_region(first, region)) continue;
            if (first->count == MOST_FIRST_REGIONS) return false;
            first->regions[first->count++] = region;
        }
    }
    return true;
}

static bool may_come_near(const tac_regions *regions, const struct first_regions *first,
                          tac_pos goal, int32_t range) {
    const tac_grid *grid = &regions->grid;
    for (tac_pos at = {0, goal.y - range}; at.y <= goal.y + range; at.y++) {
        for (at.x = goal.x - range; at.x <= goal.x + range; at.x++) {
            if (tile_distance(grid->topology, at, goal) > range) continue;
            if (is_first_region(first, region_at(regions, at)) ||
                (!box_is_empty(first->exempt) && tac__box_holds_copy(grid, first->exempt, at)))
                return true;
        }
    }
    return false;
}

tac_status tac__check_regions(tac_context *context, const tac_regions *regions,
                              const struct walk *walk, struct goal goal, bool wants_nearest) {
    TRY(check_current_regions(context, regions, walk));
    const int64_t side = 2 * goal.range + 1;
    struct first_regions first;
    if (wants_nearest || walk->starts || !find_first_regions(regions, walk, &first) ||
        (goal.range &&
         side * side * (goal.tiles ? tac_set_count(goal.tiles) : 1) > MOST_CHECKED_TILES))
        return TAC_OK;
    if (!goal.tiles)
        return may_come_near(regions, &first, goal.at, goal.range) ? TAC_OK : TAC_ERR_NO_PATH;
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(goal.tiles, &at);)
        if (may_come_near(regions, &first, at, goal.range)) return TAC_OK;
    return TAC_ERR_NO_PATH;
}

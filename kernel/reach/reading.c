/* Reading tiles, costs and turns out of a reach. */
#include "reach/reach.h"
#include "reach/trail.h"

const tac_set *tac_reach_tiles(const tac_reach *reach) { return reach ? &reach->tiles : NULL; }
const tac_set *tac_reach_stops(const tac_reach *reach) { return reach ? &reach->stops : NULL; }

int32_t tac_reach_cost(const tac_reach *reach, tac_pos to) {
    REQUIRE(reach, TAC_ERR_NULL);
    return view_cost(reach, to);
}

int32_t tac_reach_turn(const tac_reach *reach, tac_pos to) {
    REQUIRE(reach, TAC_ERR_NULL);
    return set_has(&reach->tiles, to) ? map_turn(reach->map, wrapped(&reach->tiles.grid, to)) : 0;
}

tac_status tac_reach_list(const tac_reach *reach, const tac_reach_lists *lists, uint32_t capacity,
                          uint32_t *count) {
    REQUIRE(reach, TAC_ERR_NULL);
    tac_reach_lists out;
    TRY(READ_FLAGGED(tac_reach_lists, turns, lists, &out, TAC_REACH_ALL_TILES));
    return ON_TIER(reach->tiles.tier, list_reach)(reach, &out, capacity, count);
}

tac_status tac_reach_export(const tac_reach *reach, int32_t *cells, uint64_t size,
                            const tac_strides *strides) {
    REQUIRE(reach, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&reach->tiles.grid, cells, size, strides, &layout));
    ON_TIER(reach->tiles.tier, export_reach)(reach->map, cells, layout);
    return TAC_OK;
}

tac_status tac_reach_add_influence(const tac_reach *reach, const int32_t *weights,
                                   uint32_t weight_count, int32_t *cells, uint64_t size,
                                   const tac_strides *strides) {
    REQUIRE(reach && (weights || !weight_count), TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&reach->tiles.grid, cells, size, strides, &layout));
    ON_TIER(reach->tiles.tier, add_reach_influence)(reach, weights, weight_count, cells, layout);
    return TAC_OK;
}

/* Reading tiles, costs and turns out of a reach. */
#include "reach/reach.h"
#include "reach/trail.h"

const tac_set *tac_reach_tiles(const tac_reach *reach) { return reach ? &reach->tiles : NULL; }
const tac_set *tac_reach_stops(const tac_reach *reach) { return reach ? &reach->stops : NULL; }

int32_t tac_reach_cost(const tac_reach *reach, tac_pos to) {
    REQUIRE(reach, TAC_ERR_NULL);
    return sheet_cost(reach->sheet, to);
}

int32_t tac_reach_turn(const tac_reach *reach, tac_pos to) {
    REQUIRE(reach, TAC_ERR_NULL);
    return set_has(&reach->tiles, to) ? sheet_turn(reach->sheet, to) : 0;
}

tac_status tac_reach_list(const tac_reach *reach, const tac_reach_lists *lists, uint32_t capacity,
                          uint32_t *count) {
    REQUIRE(reach, TAC_ERR_NULL);
    tac_reach_lists out;
    TRY(READ_FLAGGED(tac_reach_lists, turns, lists, &out, TAC_REACH_ALL_TILES));
    const tac_set *set = out.flags ? &reach->tiles : &reach->stops;
    TRY(check_room(lists, capacity, count, (uint32_t)tac_set_count(set)));
    uint32_t i = 0;
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(set, &at); i++) {
        if (out.tiles) out.tiles[i] = at;
        if (out.costs) out.costs[i] = sheet_cost(reach->sheet, at);
        if (out.turns) out.turns[i] = sheet_turn(reach->sheet, at);
        if (out.previous)
            out.previous[i] = tac__previous_tile(reach->sheet, at, sheet_turn(reach->sheet, at));
    }
    return TAC_OK;
}

tac_status tac_reach_export(const tac_reach *reach, int32_t *cells, uint64_t size,
                            const tac_strides *strides) {
    REQUIRE(reach, TAC_ERR_NULL);
    const tac_grid grid = reach->tiles.grid;
    struct layout layout;
    TRY(READ_LAYOUT(&grid, cells, size, strides, &layout));
    for (int32_t y = 0; y < grid.height; y++)
        for (int32_t x = 0; x < grid.width; x++)
            cells[layout_index(layout, x, y)] = sheet_cost(reach->sheet, (tac_pos){x, y});
    return TAC_OK;
}

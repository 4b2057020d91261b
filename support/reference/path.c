/* Following a path by search alone, and travel tick by tick. */
#include "reference.h"

int ref_next_tile(ref_grid grid, const tac_pos *tiles, int count, tac_pos at, bool backward) {
    for (int i = 0; i < count; i++)
        if (ref_same(tiles[backward ? count - 1 - i : i], at))
            return i == count - 1 ? REF_ARRIVED : backward ? count - 2 - i : i + 1;
    for (int i = 0; i < count; i++)
        if (ref_grid_distance(grid, at, tiles[backward ? i : count - 1 - i]) == 1)
            return backward ? i : count - 1 - i;
    return REF_OFF_PATH;
}

tac_travel ref_travel(const uint8_t *levels, int count, tac_body body) {
    tac_travel travel = {0, 0};
    uint64_t fatigue = 0;
    for (int step = 0; step < count || fatigue;) {
        travel.rested++;
        if (!fatigue)
            fatigue = (uint64_t)body.weight * levels[step++], travel.arrival = travel.rested;
        fatigue -= fatigue < body.recovery ? fatigue : body.recovery;
    }
    return travel;
}

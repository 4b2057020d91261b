#include "move/aim.h"

int64_t tac__estimate_by_laps(const struct aim *aim, const struct extent *from) {
    int64_t least = INT64_MAX;
    for (int32_t number = 0; number < NEAR_LAPS; number++) {
        tac_pos by;
        if (!find_lap(aim, number, &by)) continue;
        by = axial_difference(aim->topology, (tac_pos){0, 0}, by);
        const struct extent copy = {
            {from->least[0] + by.x, from->least[1] + by.y, from->least[2] + by.x + by.y},
            {from->most[0] + by.x, from->most[1] + by.y, from->most[2] + by.x + by.y}};
        least = min64(least, direct_estimate(aim, &copy));
    }
    return least;
}

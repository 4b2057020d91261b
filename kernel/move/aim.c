#include "move/aim.h"

/* In half tiles along x and y: no tile's centre lies outside these. */
static struct box centres_of(tac_topology topology, const struct extent *tiles) {
    const int32_t *least = tiles->least, *most = tiles->most;
    struct box box = {2 * least[0], 2 * least[1], 2 * most[0], 2 * most[1]};
    if (!is_hex(topology)) return box;
    if (shifts_rows(topology)) box.x0 = least[0] + least[2], box.x1 = most[0] + most[2];
    else box.y0 = least[1] + least[2], box.y1 = most[1] + most[2];
    return box;
}

struct laps {
    int32_t first, last;
};

/* The laps that can bring a place nearest to a goal, given the least and the most that it can lie
 * beyond that in half tiles. */
static struct laps laps_along(int32_t least, int32_t most, int32_t period) {
    if (!period) return (struct laps){0, 0};
    return (struct laps){(most < -period) - (most > period), (least < -period) - (least > period)};
}

int64_t tac__estimate_by_laps(const struct aim *aim, const struct extent *from) {
    const struct box own = centres_of(aim->topology, from),
                     goal = centres_of(aim->topology, &aim->goal);
    const struct laps across = laps_along(own.x0 - goal.x1, own.x1 - goal.x0, aim->period.x),
                      down = laps_along(own.y0 - goal.y1, own.y1 - goal.y0, aim->period.y);
    int64_t least = INT64_MAX;
    for (int32_t y = down.first; y <= down.last; y++) {
        for (int32_t x = across.first; x <= across.last; x++) {
            const tac_pos by = axial_difference(aim->topology, (tac_pos){0, 0},
                                                (tac_pos){x * aim->period.x, y * aim->period.y});
            const struct extent copy = {
                {from->least[0] + by.x, from->least[1] + by.y, from->least[2] + by.x + by.y},
                {from->most[0] + by.x, from->most[1] + by.y, from->most[2] + by.x + by.y}};
            least = min64(least, direct_estimate(aim, &copy));
        }
    }
    return least;
}

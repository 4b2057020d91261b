/* A Screeps creep, tick by tick, on rooms that lie side by side and share no tile. */
#include "reference.h"

static bool is_edge(tac_pos at) {
    return at.x % 50 == 0 || at.x % 50 == 49 || at.y % 50 == 0 || at.y % 50 == 49;
}

static int carried(int coordinate) {
    return coordinate + (coordinate % 50 == 49) - (coordinate % 50 == 0);
}

bool ref_creep_tick(ref_creep *creep, int direction, const uint8_t *levels, int width) {
    static const tac_pos moves[] = {{0, 0}, {0, -1}, {1, -1}, {1, 0},  {1, 1},
                                    {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    const tac_pos from = creep->at, to = {from.x + moves[direction].x, from.y + moves[direction].y};
    const bool moved =
        direction && !creep->fatigue && to.x / 50 == from.x / 50 && to.y / 50 == from.y / 50;
    if (moved) {
        creep->at = to;
        if (is_edge(from) || !is_edge(to))
            creep->fatigue = (uint64_t)creep->body.weight * levels[to.y * width + to.x];
    }
    creep->at = (tac_pos){carried(creep->at.x), carried(creep->at.y)};
    creep->fatigue -= creep->fatigue < creep->body.recovery ? creep->fatigue : creep->body.recovery;
    return moved;
}

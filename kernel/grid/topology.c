#include "grid/topology.h"

const struct steps *tac__steps(tac_topology topology, int32_t shifted) {
    enum { N = TAC_NORTH, NE, E, SE, S, SW, W, NW };
    /* clang-format off */
    static const struct steps tables[] = {
        {4, {{0, -1, N, 0}, {-1, 0, W, 0}, {1, 0, E, 0}, {0, 1, S, 0}}},
        {8, {{-1, -1, NW, 1}, {0, -1, N, 0}, {1, -1, NE, 1}, {-1, 0, W, 0},
             {1, 0, E, 0}, {-1, 1, SW, 1}, {0, 1, S, 0}, {1, 1, SE, 1}}},
        /* Hexes in columns, then in rows: each from a plain tile, then from a shifted one. */
        {6, {{-1, -1, NW, 0}, {0, -1, N, 0}, {1, -1, NE, 0},
             {-1, 0, SW, 0}, {1, 0, SE, 0}, {0, 1, S, 0}}},
        {6, {{0, -1, N, 0}, {-1, 0, NW, 0}, {1, 0, NE, 0},
             {-1, 1, SW, 0}, {0, 1, S, 0}, {1, 1, SE, 0}}},
        {6, {{-1, -1, NW, 0}, {0, -1, NE, 0}, {-1, 0, W, 0},
             {1, 0, E, 0}, {-1, 1, SW, 0}, {0, 1, SE, 0}}},
        {6, {{0, -1, NW, 0}, {1, -1, NE, 0}, {-1, 0, W, 0},
             {1, 0, E, 0}, {0, 1, SW, 0}, {1, 1, SE, 0}}},
    };
    /* clang-format on */
    return &tables[is_hex(topology) ? (topology & ~1) + shifted : topology];
}

const struct step *tac__step_toward(tac_topology topology, tac_pos from, tac_direction direction) {
    const struct steps *steps = steps_from(topology, from);
    for (int32_t i = 0; i < steps->count; i++)
        if (steps->step[i].direction == direction) return &steps->step[i];
    return NULL;
}

const struct step *tac__step_between(tac_topology topology, tac_pos from, tac_pos to) {
    const struct steps *steps = steps_from(topology, from);
    const int64_t dx = (int64_t)to.x - from.x, dy = (int64_t)to.y - from.y;
    for (int32_t i = 0; i < steps->count; i++)
        if (steps->step[i].dx == dx && steps->step[i].dy == dy) return &steps->step[i];
    return NULL;
}

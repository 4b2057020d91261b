/* The inside of cover, and the rule for one tile against one shooter. */
#ifndef TAC_SIGHT_COVER_H
#define TAC_SIGHT_COVER_H
#include "grid/bitmap.h"
#include <tacgrid/cover.h>

enum { MOST_SIDES = 6, LEVEL_BITS = 2 };

static inline int32_t side_count(tac_topology topology) {
    return is_hex(topology) ? MOST_SIDES : 4;
}

/* The axial step across a side. Squares have the first four. */
static inline tac_pos side_step(int32_t side) {
    static const tac_pos steps[MOST_SIDES] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {-1, 1}, {1, -1}};
    return steps[side];
}

/* The planes lie after it, in the same allocation. */
struct tac_cover {
    tac_grid grid;
    uint16_t *levels;                              /* by rows: LEVEL_BITS for each side of a tile */
    struct bitmap over[TAC_MAX_COVER][MOST_SIDES]; /* the tiles whose side is over each level */
};

static inline uint16_t *levels_at(const tac_cover *cover, tac_pos at) {
    return cover->levels + (ptrdiff_t)at.y * cover->grid.width + at.x;
}

/* A side faces the axial offsets whose dot product with this is positive. */
static inline tac_pos side_normal(tac_topology topology, tac_pos step) {
    return is_hex(topology) ? (tac_pos){2 * step.x + step.y, step.x + 2 * step.y} : step;
}

/* Of a tile with those levels, against a shooter at an axial offset from it. */
static inline int32_t cover_toward(tac_topology topology, uint32_t levels, tac_pos by) {
    int32_t highest = 0;
    for (int32_t side = 0; levels; side++, levels >>= LEVEL_BITS) {
        const tac_pos normal = side_normal(topology, side_step(side));
        if (normal.x * by.x + normal.y * by.y > 0)
            highest = max32(highest, (int32_t)(levels & TAC_MAX_COVER));
    }
    return highest;
}

/* tac_cover_against, for a tile of the grid. */
int32_t tac__cover_against(const tac_cover *cover, tac_pos at, const tac_pos *shooters,
                           uint32_t count);

#endif

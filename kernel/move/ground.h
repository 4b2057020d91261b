/* The rules of one step, tile by tile. */
#ifndef TAC_MOVE_GROUND_H
#define TAC_MOVE_GROUND_H

#include "grid/bitmap.h"
#include <tacgrid/costs.h>

enum { FORBIDDEN = -1, PAIR_ROW = 256 };

/* One byte per tile, by rows, out to whole patches and one tile more. Off the grid every byte is
 * TAC_BLOCKED, which is no terrain kind either. */
struct ground {
    const uint8_t *cells; /* at tile (0, 0): costs, or kinds if there are pairs */
    const uint8_t *pairs; /* optional: PAIR_ROW costs for each kind that a step leaves */
    ptrdiff_t stride;
    int32_t straight, diagonal;
    uint32_t corners;
};

static inline ptrdiff_t ground_stride(const tac_grid *grid) {
    return (ptrdiff_t)patches_for(grid->width) * PATCH + 2;
}
static inline size_t ground_size(const tac_grid *grid) {
    return (size_t)(ground_stride(grid) * (patches_for(grid->height) * PATCH + 2));
}
static inline ptrdiff_t ground_origin(const tac_grid *grid) { return ground_stride(grid) + 1; }
static inline ptrdiff_t ground_index(const struct ground *ground, tac_pos at) {
    return at.y * ground->stride + at.x;
}

static inline int32_t entry_cost(const struct ground *ground, uint8_t from, uint8_t to) {
    return ground->pairs ? ground->pairs[from * PAIR_ROW + to] : to;
}

static inline bool corner_allows(uint32_t corners, bool one_side_open, bool other_side_open) {
    return (uint32_t)one_side_open + other_side_open >= corners;
}

/* Whether the corner rule lets a diagonal step leave a tile of the grid. */
static inline bool clears_corner(const struct ground *ground, tac_pos from, struct step step) {
    const uint8_t *here = ground->cells + ground_index(ground, from);
    return corner_allows(ground->corners, entry_cost(ground, *here, here[step.dx]) != TAC_BLOCKED,
                         entry_cost(ground, *here, here[step.dy * ground->stride]) != TAC_BLOCKED);
}

/* The cost of a step between tiles at most one outside the grid, or FORBIDDEN. */
static inline int32_t step_cost(const struct ground *ground, tac_pos from, struct step step) {
    const uint8_t *here = ground->cells + ground_index(ground, from);
    if (ground->pairs && *here == TAC_BLOCKED) return FORBIDDEN;
    const int32_t cost = entry_cost(ground, *here, here[step.dy * ground->stride + step.dx]);
    if (cost == TAC_BLOCKED) return FORBIDDEN;
    if (!step.diagonal) return cost * ground->straight;
    return clears_corner(ground, from, step) ? cost * ground->diagonal : FORBIDDEN;
}

static inline bool is_wall(const struct ground *ground, tac_pos at) {
    return ground->cells[ground_index(ground, at)] == TAC_BLOCKED;
}

static inline struct step reversed_step(struct step step) {
    return (struct step){(int16_t)-step.dx, (int16_t)-step.dy, opposite_direction(step.direction),
                         step.diagonal};
}

/* The cost of `step` from a tile, or with `backward`, of coming the other way. */
static inline int32_t link_cost(const struct ground *ground, tac_pos at, struct step step,
                                bool backward) {
    return backward ? step_cost(ground, after_step(at, step), reversed_step(step))
                    : step_cost(ground, at, step);
}

#endif

/* A part of the endless map as a flat grid of its own. Kernels that know no seam run on copies of
 * their inputs there, and their answer is wrapped back. */
#ifndef TAC_GRID_UNROLLED_H
#define TAC_GRID_UNROLLED_H
#include "grid/context.h"

struct unrolled {
    tac_grid grid;  /* its sides may pass TAC_MAX_SIDE */
    tac_pos corner; /* even, so that each hex keeps its form */
};

/* Around a box that touches the endless map. It has the map's own edges. */
struct unrolled tac__unroll_grid(const tac_grid *grid, struct box box);

static inline struct box box_of_unrolled(const struct unrolled *flat) {
    return box_moved(grid_box(&flat->grid), flat->corner);
}

static inline tac_pos unrolled_tile(const struct unrolled *flat, tac_pos at) {
    return (tac_pos){at.x - flat->corner.x, at.y - flat->corner.y};
}

/* Lends one of the UNROLLED_SETS, with what a bitmap of the grid has in a box of the endless map.
 */
tac_status tac__unroll_bits(tac_context *context, const struct unrolled *flat, int32_t which,
                            const tac_grid *grid, struct bitmap bits, struct box box,
                            tac_set **set);

/* Lends an empty set for an answer, and adds it to a set on the grid. */
static inline tac_status borrow_unrolled(tac_context *context, const struct unrolled *flat,
                                         tac_set **answer) {
    return borrow_set(context, SET_UNROLLED_ANSWER, &flat->grid, answer);
}
void tac__wrap_back(const tac_context *context, const struct unrolled *flat, const tac_set *answer,
                    tac_set *set);

/* Drops from an answer the tiles that have a nearer copy to a tile of the grid. */
void tac__keep_nearest_copies(const struct unrolled *flat, const tac_grid *grid, tac_pos from,
                              tac_set *answer);

/* Around a box, all that lies within some rows and columns and could be a nearest copy, with a
 * margin. */
static inline struct box box_of_nearest(const tac_grid *grid, struct box box, int32_t radius,
                                        int32_t margin) {
    return box_grow(box, (grid->period.x ? min32(radius, grid->period.x / 2 + 1) : radius) + margin,
                    (grid->period.y ? min32(radius, grid->period.y / 2 + 1) : radius) + margin);
}

/* Adds the tiles of a box, moved, to a set that has room for them there. */
DECLARE_TIERED(void, add_moved_box, (struct bitmap bits, struct box box, tac_pos by, tac_set *set));

/* Stops on both sides of a seam have the whole grid for their box, so each quarter goes alone. This
 * shares the set's bits, and its box may be empty. */
static inline tac_set quarter_of_stops(const tac_set *stops, int32_t number) {
    const tac_grid *grid = &stops->grid;
    const int32_t x[] = {0, grid->period.x / 2 & -PATCH, grid->width},
                  y[] = {0, grid->period.y / 2 & -PATCH, grid->height}, column = number % 2,
                  row = number / 2;
    tac_set quarter = *stops;
    quarter.box = box_meet(stops->box, (struct box){x[column], y[row], x[column + 1], y[row + 1]});
    quarter.box = box_meet(quarter.box, tac__set_bounds(&quarter));
    return quarter;
}

#endif

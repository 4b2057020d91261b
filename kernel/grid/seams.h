/* Grids that wrap. A position in the endless map is a copy of one tile of the grid, and a seam is
 * where the grid's last row or column meets its first. All of this is right on a flat grid too. */
#ifndef TAC_GRID_SEAMS_H
#define TAC_GRID_SEAMS_H
#include "grid/grid.h"

tac_pos tac__wrapped(const tac_grid *grid, tac_pos at);

/* The tile that any position names. It is still outside along an axis that does not wrap. */
static inline tac_pos wrapped(const tac_grid *grid, tac_pos at) {
    return UNLIKELY(grid->wraps) && !on_grid(grid, at) ? tac__wrapped(grid, at) : at;
}

/* Makes any position the tile that it names, and returns whether there is one. */
static inline bool names_tile(const tac_grid *grid, tac_pos *at) {
    if (LIKELY(on_grid(grid, *at))) return true;
    return grid->wraps && on_grid(grid, *at = tac__wrapped(grid, *at));
}

static inline tac_pos tile_after(const tac_grid *grid, tac_pos at, struct step step) {
    return wrapped(grid, after_step(at, step));
}

/* Whether a box overhangs a side that wraps. */
static inline bool crosses_seam(const tac_grid *grid, struct box box) {
    return UNLIKELY(grid->wraps) && ((grid->period.x && (box.x0 < 0 || box.x1 > grid->width)) ||
                                     (grid->period.y && (box.y0 < 0 || box.y1 > grid->height)));
}

/* Whether a step from a tile of the grid can cross one. */
static inline bool is_on_seam(const tac_grid *grid, tac_pos at) {
    return crosses_seam(grid, box_grow(tile_box(at), 1, 1));
}

/* The tiles that are not, as a box that overhangs the other sides. It may be empty. */
static inline struct box box_off_seams(const tac_grid *grid) {
    return box_grow(grid_box(grid), grid->period.x ? -1 : 1, grid->period.y ? -1 : 1);
}

/* Those of some needs that are left for a query that stays within a box. */
static inline need_bits needs_within(const tac_grid *grid, need_bits needs, struct box box) {
    return crosses_seam(grid, box) ? needs : needs & ~NEEDS_SEAM;
}

/* The next two take a box that touches the endless map. The first cuts it to that, and the second
 * gives a box of the grid that holds all its tiles. */
struct box tac__box_on_map(const tac_grid *grid, struct box box);
struct box tac__box_wrapped(const tac_grid *grid, struct box box);

static inline struct box box_on_map(const tac_grid *grid, struct box box) {
    return UNLIKELY(grid->wraps) ? tac__box_on_map(grid, box) : box_clip(box, grid);
}
static inline struct box box_wrapped(const tac_grid *grid, struct box box) {
    return UNLIKELY(grid->wraps) ? tac__box_wrapped(grid, box) : box_clip(box, grid);
}

/* Whether a box holds some copy of a position. */
bool tac__box_holds_copy(const tac_grid *grid, struct box box, tac_pos at);

/* Declares `by`, and makes it each move that brings a copy of a box onto the grid. The box touches
 * the endless map. */
enum { NO_MORE_COPIES = INT32_MIN };
tac_pos tac__first_copy(const tac_grid *grid, struct box box);
tac_pos tac__next_copy(const tac_grid *grid, struct box box, tac_pos by);

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_COPY(grid, box, by)                                                              \
    for (tac_pos by = UNLIKELY((grid)->wraps) ? tac__first_copy(grid, box) : (tac_pos){0, 0}; \
         by.x != NO_MORE_COPIES; by = UNLIKELY((grid)->wraps) ? tac__next_copy(grid, box, by) \
                                                              : (tac_pos){NO_MORE_COPIES, 0})
/* NOLINTEND(bugprone-macro-parentheses) */

/* The tiles of the grid under such a copy. */
static inline struct box piece_of_box(const tac_grid *grid, struct box box, tac_pos by) {
    return box_clip(box_moved(box, by), grid);
}

/* Whether no copy of `to` is nearer `from` along either axis, between the centres of tiles. */
bool tac__is_nearest_copy(const tac_grid *grid, tac_pos from, tac_pos to);

/* The first of such copies is one with no seam between, if there is one. They all have one distance
 * in each metric. `from` is within the plane, or a tile of the grid along each axis that wraps. */
struct copies {
    int32_t count;
    tac_pos at[4];
};
struct copies tac__nearest_copies(const tac_grid *grid, tac_pos from, tac_pos to);

static inline struct copies nearest_copies(const tac_grid *grid, tac_pos from, tac_pos to) {
    return UNLIKELY(grid->wraps) ? tac__nearest_copies(grid, from, to) : (struct copies){1, {to}};
}
static inline tac_pos nearest_copy(const tac_grid *grid, tac_pos from, tac_pos to) {
    return UNLIKELY(grid->wraps) ? tac__nearest_copies(grid, from, to).at[0] : to;
}

static inline int32_t distance_on(const tac_grid *grid, tac_pos from, tac_pos to) {
    return tile_distance(grid->topology, from, nearest_copy(grid, from, to));
}

/* Null if the tiles are not neighbours. */
static inline const struct step *step_between(const tac_grid *grid, tac_pos from, tac_pos to) {
    return tac__step_between(grid->topology, from, nearest_copy(grid, from, to));
}

#endif

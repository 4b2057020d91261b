/* One search across the cells of an atlas. It prices the lines between them, and takes first the
 * cell whose rim has fallen with the least estimate of the whole route.
 *
 * Tables know nothing of `blocked`. So only some cells mind it, and are searched tile by tile. No
 * route can be cheaper than the one that is found, which is therefore right if it meets no piece.
 */
#ifndef TAC_ROUTE_CROSSING_H
#define TAC_ROUTE_CROSSING_H

#include "overlay/atlas.h"
#include "route/route.h"

/* The spent costs lie between others, since they may be loaded one lane off. */
struct line_costs {
    int32_t estimates[PATCH], spent[PATCH];
};

/* The context's walks: in a cell that minds `blocked`, from the start, and in each cell of the
 * goal. */
enum {
    MOST_GOAL_CELLS = 4,
    WALKS_PASSING = 0,
    WALKS_FIRST,
    WALKS_TO_GOAL,
    CROSSING_WALKS = WALKS_TO_GOAL + MOST_GOAL_CELLS
};

/* A tile of a rim. */
struct rim_tile {
    uint32_t cell;
    int32_t side, along;
};

/* More potentials than these few would take longer to read than they save. */
enum { STEERING = 8 };

struct crossing {
    struct route *route;
    const tac_atlas *atlas;
    struct mover mover; /* whose start is exempt from `blocked` */
    struct cell_marks *marks;
    struct line_costs *lines;
    struct cell_walks *walks;
    uint32_t marked_count;
    bool all_mind_blocked;

    uint32_t first_cell, goal_count, goal_cells[MOST_GOAL_CELLS];
    int32_t from_start[CELL_SIDES][PATCH], to_goal[MOST_GOAL_CELLS][CELL_SIDES][PATCH];
    /* The potentials that tell most at the start, and the least that each is on the goal. */
    int32_t potentials[STEERING], at_goal[STEERING];

    int32_t best;         /* or ATLAS_FAR */
    struct rim_tile last; /* of the best route. Its side is -1 if that stays in the first cell. */
};

static inline struct cell_marks *mark_cell(struct crossing *crossing, uint32_t cell) {
    struct cell_marks *marks = crossing->marks + cell;
    if (!marks->is_listed)
        crossing->route->context->pools.marked_cells.items[crossing->marked_count++] = cell;
    marks->is_listed = true;
    return marks;
}

static inline int32_t *spent_on(const struct crossing *crossing, uint32_t cell, int32_t side) {
    return crossing->lines[line_of(crossing->atlas, cell, side)].spent;
}

static inline bool has_pieces(const struct crossing *crossing, uint32_t cell) {
    const tac_pos corner = corner_of_cell(crossing->atlas->cells.items + cell);
    const tac_pos from = crossing->route->from;
    uint32_t pieces = 0;
    for (int32_t y = corner.y; y < corner.y + PATCH; y++)
        pieces |= bitmap_row_from(crossing->mover.blocked->bits, corner.x, y) &
                  ~(y == from.y ? columns_between(corner.x, from.x, from.x + 1) : 0U);
    return pieces;
}

static inline bool is_searched_by_tile(const struct crossing *crossing, uint32_t cell) {
    return UNLIKELY(crossing->marks[cell].minds_blocked || crossing->all_mind_blocked) &&
           has_pieces(crossing, cell);
}

/* Finds the WALKS_PASSING from some tiles of a cell's rim. */
DECLARE_TIERED(void, pass_pieces,
               (const struct crossing *crossing, uint32_t cell, const uint16_t *tiles));

/* Chooses the potentials of a crossing that has the costs from its start and to its goal. */
DECLARE_TIERED(void, steer_crossing, (struct crossing * crossing));

/* Sets `best` and `last`. TAC_ERR_NO_PATH if the goal turns out to be walled in. */
DECLARE_TIERED(tac_status, cross_atlas, (struct crossing * crossing));

#endif

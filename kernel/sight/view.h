/* The plan of a view, as the shadowcaster reads it. */
#ifndef TAC_SIGHT_VIEW_H
#define TAC_SIGHT_VIEW_H

#include "grid/terrain.h"
#include "sight/obstacles.h"
#include "sight/shadows.h"

/* Some kinds of a terrain, or all but those. */
struct kind_list {
    bool is_inverted;
    uint32_t digit_mask; /* the binary digit that they alone have, if there is one */
    int32_t count;
    uint8_t kinds[TAC_MAX_KINDS / 2 + 1];
};

struct view {
    const tac_grid *grid;
    const struct bitmap *opaque; /* optional; with `opaque_kinds`, the digits of a terrain */
    const struct kind_list *opaque_kinds;
    int32_t digit_count;
    const tac_walls *walls; /* optional */
    bool sealed, lights_walls;
    enum outline outline; /* within the square or the hexagon of its radius */
};

static inline struct view view_past(const tac_grid *grid, const struct obstacles *obstacles) {
    return (struct view){.grid = grid,
                         .opaque = obstacles->opaque ? &obstacles->opaque->bits : NULL,
                         .walls = obstacles->walls,
                         .sealed = obstacles->sealed};
}

/* The plan of a view under some TAC_VIEW flags. */
tac_status tac__read_view(const tac_grid *grid, const struct obstacles *obstacles, uint32_t flags,
                          struct view *view);

/* A radius that takes in the whole grid, in any metric. */
static inline int32_t radius_on(const tac_grid *grid, int64_t radius) {
    return (int32_t)min64(radius, grid->width + grid->height);
}

/* After this, a view without walls, heights, leaning or seams cannot fail. Each shadow is at least
 * a tile wide, which bounds the beams. */
static inline tac_status reserve_view(tac_context *context, int32_t radius) {
    const uint64_t beams = 2 * (uint64_t)radius + 2;
    if (UNLIKELY(!context->pools.shadows.items)) TRY(tac__make_shadow_table(context));
    TRY(RESERVE_POOL(context, beams[0], beams));
    TRY(RESERVE_POOL(context, beams[1], beams));
    return RESERVE_POOL(context, widths, beams);
}

/* The same past any obstacles, though the view may still fail. */
tac_status tac__reserve_eye(tac_context *context, const struct view *view,
                            const struct obstacles *obstacles, int32_t radius);

/* As reserve_view, for a view into SET_VIEW, which it lends. */
static inline tac_status reserve_scratch_view(tac_context *context, const tac_grid *grid,
                                              int32_t radius) {
    tac_set *in_view;
    TRY(borrow_set(context, SET_VIEW, grid, &in_view));
    return reserve_view(context, radius_on(grid, radius));
}

/* A quadrant's number has a bit for each way in which it mirrors the table's. */
enum { TO_WEST = 1, TO_NORTH = 2, QUADRANTS = 4 };

struct dark_rays {
    uint64_t of[QUADRANTS][2][RAY_WORDS];
};

/* Adds a view on squares without walls, out to TABLE_DEPTH. For a radius past that, it also finds
 * the rays that are stopped by then. */
DECLARE_TIERED(void, cast_near,
               (const struct shadow_table *table, const struct view *view, tac_pos eye,
                int32_t radius, tac_set *visible, struct dark_rays *dark));

/* Adds the view from a tile of the grid to a set, once reserve_view has passed for the radius. The
 * view must be past these obstacles. The second is for KERNEL_CAST. */
tac_status tac__add_view(tac_context *context, const struct view *view,
                         const struct obstacles *obstacles, tac_pos eye, int32_t radius,
                         tac_set *visible);
DECLARE_TIERED(tac_status, cast_view,
               (tac_context * context, const struct view *view, tac_pos eye, int32_t radius,
                tac_set *visible));

#endif

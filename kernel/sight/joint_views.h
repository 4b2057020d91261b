/* Views that are joined from those of simpler kernels. Each adds to a set, as tac__add_view does.
 */
#ifndef TAC_SIGHT_JOINT_VIEWS_H
#define TAC_SIGHT_JOINT_VIEWS_H
#include "sight/view.h"

/* For KERNEL_WALLED_HORIZON, and a radius up to HORIZON_RADIUS. */
tac_status tac__view_over_walls(tac_context *context, const struct view *view,
                                const struct obstacles *obstacles, tac_pos eye, int32_t radius,
                                tac_set *visible);

/* For KERNEL_LEANING_CAST. */
tac_status tac__leaning_view(tac_context *context, const struct view *view,
                             const struct obstacles *obstacles, tac_pos eye, int32_t radius,
                             tac_set *visible);

/* The part of a box that lies ahead of the eye by a step along one axis. */
static inline struct box box_ahead(struct box box, tac_pos eye, tac_pos step) {
    if (step.x > 0) box.x0 = max32(box.x0, eye.x + 1);
    if (step.x < 0) box.x1 = min32(box.x1, eye.x);
    if (step.y > 0) box.y0 = max32(box.y0, eye.y + 1);
    if (step.y < 0) box.y1 = min32(box.y1, eye.y);
    return box_is_empty(box) ? NO_BOX : box;
}

/* What is seen from some stances of an eye, and the targets for which it may take them. */
struct stance_view {
    const struct view *view;
    const tac_set *seen;
    tac_pos eye;
    int32_t radius;
    struct box ahead[2]; /* on the grid; either may be empty */
    bool has_leant;
};

/* Adds to the bits of `visible` the targets that are seen, or may lean onto a tile that is. */
DECLARE_TIERED(void, add_leaning_targets, (const struct stance_view *stance, tac_set *visible));

#endif

/* Views: what eyes see past obstacles. Here an eye's `sight` is its radius. */
#ifndef TACGRID_VIEW_H
#define TACGRID_VIEW_H

#include "obstacles.h"
#include "sight.h"

TAC_BEGIN_DECLS

enum {
    /* An opaque tile is also seen beside a seen floor that is nearer the eye, so that the walls of
     * a room show whole. TAC_ERR_UNSUPPORTED with heights or leaning. */
    TAC_VIEW_LIT_WALLS = 1 << 0,
    /* A diamond, a square or a circle in place of a square grid's own metric. TAC_ERR_UNSUPPORTED
     * on hexes, or for several at once. */
    TAC_VIEW_MANHATTAN = 1 << 1,
    TAC_VIEW_CHEBYSHEV = 1 << 2,
    TAC_VIEW_ROUND = 1 << 3
};

/* Replaces `visible` with all that any of the eyes sees, under some TAC_VIEW flags. It may be the
 * opaque set itself. An eye costs O(tiles seen / 64 + the length of its shadows' edges), however
 * long its sight. Leaning takes up to five such views, and heights O(sight * sight * sight). */
TAC_API tac_status tac_view_visible(tac_context *context, const tac_obstacles *obstacles,
                                    const tac_eye *eyes, uint32_t count, uint32_t flags,
                                    tac_set *visible);

/* For each eye in turn, adds weights[d] to the cell of each tile that it sees at a distance d below
 * `weight_count`. That is the least sight that would reach the tile, so a round view's distances
 * are rounded up. Each sum saturates. The cells lie on the obstacles' grid. An eye costs its view,
 * with a sight below `weight_count`, and O(box of that view / 16 + tiles seen). */
TAC_API tac_status tac_view_add_influence(tac_context *context, const tac_obstacles *obstacles,
                                          const tac_eye *eyes, uint32_t count, uint32_t flags,
                                          const int32_t *weights, uint32_t weight_count,
                                          int32_t *cells, uint64_t size,
                                          const tac_strides *strides);

/* 1 if any position is in that eye's view, else 0. O(distance). */
TAC_API int32_t tac_view_sees(const tac_obstacles *obstacles, tac_eye eye, tac_pos target,
                              uint32_t flags);

TAC_END_DECLS

#endif

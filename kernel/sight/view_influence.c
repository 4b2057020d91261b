/* Influence from views. All that the eyes see is listed first, so a failure adds nothing. */
#include "grid/unrolled.h"
#include "sight/view.h"

#include <tacgrid/view.h>

/* What one eye sees of a row of a strip. */
struct seen_row {
    uint32_t eye, first; /* packed tiles */
    uint32_t bits;
};

/* Moves the tiles within a radius of an eye from a set to the list. Across a seam that costs less
 * than the set's box does. */
static tac_status take_seen_rows(tac_context *context, tac_set *seen, tac_pos eye, int32_t radius,
                                 size_t *count) {
    const tac_grid *grid = &seen->grid;
    const struct box near = box_on_map(grid, box_of_nearest(grid, tile_box(eye), radius, 0));
    EACH_COPY(grid, near, by) {
        const struct box box = box_meet(piece_of_box(grid, near, by), seen->box);
        for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH) {
            TRY(RESERVE_POOL(context, seen_rows, *count + (uint64_t)box_height(box)));
            uint16_t *rows = bitmap_row(seen->bits, x, 0);
            for (int32_t y = box.y0; y < box.y1; y++) {
                context->pools.seen_rows.items[*count] =
                    (struct seen_row){pack_tile(eye), pack_tile((tac_pos){x, y}), rows[y]};
                *count += rows[y] != 0;
                rows[y] = 0;
            }
        }
    }
    seen->box = NO_BOX;
    return TAC_OK;
}

/* The least radius whose outline holds a tile. */
static int32_t distance_in_view(const struct view *view, tac_pos eye, tac_pos at) {
    at = nearest_copy(view->grid, eye, at);
    if (is_hex(view->grid->topology)) return tile_distance(view->grid->topology, eye, at);
    const int32_t dx = abs32(at.x - eye.x), dy = abs32(at.y - eye.y), out = max32(dx, dy),
                  across = min32(dx, dy);
    if (view->outline != OUTLINE_ROUND || !across)
        return view->outline == OUTLINE_DIAMOND ? out + across : out;
    /* The root lies past out + across^2 / (2 out + across / 2), and within about 1% of it. */
    int32_t radius = out + 1 + 2 * across * across / (4 * out + across);
    while (!within_outline(OUTLINE_ROUND, radius, out, across)) radius++;
    return radius;
}

tac_status tac_view_add_influence(tac_context *context, const tac_obstacles *obstacles,
                                  const tac_eye *eyes, uint32_t count, uint32_t flags,
                                  const int32_t *weights, uint32_t weight_count, int32_t *cells,
                                  uint64_t size, const tac_strides *strides) {
    REQUIRE(context && (eyes || !count) && (weights || !weight_count), TAC_ERR_NULL);
    struct obstacles own;
    struct view view;
    struct layout layout;
    tac_set *seen;
    TRY(tac__read_obstacles(obstacles, NULL, &own));
    TRY(tac__read_view(grid_of_obstacles(&own), &own, flags, &view));
    TRY(READ_LAYOUT(view.grid, cells, size, strides, &layout));
    TRY(borrow_set(context, SET_RESULT, view.grid, &seen));
    size_t row_count = 0;
    for (uint32_t i = 0; weight_count && i < count; i++) {
        tac_pos at = eyes[i].at;
        if (!names_tile(view.grid, &at)) continue;
        const int32_t radius = radius_on(view.grid, min64(eyes[i].sight, weight_count - 1));
        TRY(tac__reserve_eye(context, &view, &own, radius));
        TRY(tac__add_view(context, &view, &own, at, radius, seen));
        TRY(take_seen_rows(context, seen, at, radius, &row_count));
    }
    for (size_t i = 0; i < row_count; i++) {
        const struct seen_row row = context->pools.seen_rows.items[i];
        for (uint32_t bits = row.bits; bits; bits &= bits - 1) {
            const tac_pos at = unpack_tile(row.first + (uint32_t)lowest_bit(bits));
            const int32_t distance = distance_in_view(&view, unpack_tile(row.eye), at);
            ASSERT((uint32_t)distance < weight_count);
            int32_t *cell = &cells[layout_index(layout, at.x, at.y)];
            *cell = saturating_sum32(*cell, weights[distance]);
        }
    }
    return TAC_OK;
}

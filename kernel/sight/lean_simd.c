/* The targets of a view that lean, a patch at a time. */
#include "sight/joint_views.h"
#include "sight/sector.h"

NEVER_INLINE vec cut_any_layer(const struct view *view, int32_t layer, int32_t x, int32_t y) {
    return cut_layer(view, layer, x, y);
}

/* The tiles of a patch whose side across a step is screened, or has no tile beyond it. */
static vec screened_tiles(const struct view *view, tac_pos corner, tac_pos step) {
    const tac_pos beyond = {corner.x + step.x, corner.y + step.y};
    const struct border border = border_crossed(corner, beyond, step);
    const vec opaque = vec_not(cut_any_layer(view, CLEAR_TILES, beyond.x, beyond.y));
    return view->walls
               ? vec_or(opaque, cut_any_layer(view, border.which, border.keeper.x, border.keeper.y))
               : opaque;
}

static vec leaning_onto_seen(const struct stance_view *stance, tac_pos corner) {
    const struct view *view = stance->view;
    const tac_pos eye = stance->eye;
    const struct box box = patch_box(corner);
    /* By the axis of a step: the tiles screened from the eye along it, and those that can take it.
     */
    vec screened[2] = {vec_zero(), vec_zero()}, stepping[2] = {vec_zero(), vec_zero()};
    for (int32_t side = 0; side < 4; side++) {
        const int32_t axis = side / 2, way = side % 2 ? 1 : -1;
        const tac_pos step = {axis ? 0 : way, axis ? way : 0};
        const struct box facing = box_ahead(box, eye, (tac_pos){-step.x, -step.y});
        const vec shut = screened_tiles(view, corner, step);
        if (!box_is_empty(facing))
            screened[axis] =
                vec_or(screened[axis], vec_and(shut, patch_of_box(facing, corner.x, corner.y)));
        stepping[axis] = vec_or(
            stepping[axis],
            vec_without(patch_cut_anywhere(stance->seen, corner.x + step.x, corner.y + step.y),
                        shut));
    }
    return vec_and(cut_any_layer(view, CLEAR_TILES, corner.x, corner.y),
                   vec_or(vec_and(screened[0], stepping[1]), vec_and(screened[1], stepping[0])));
}

/* The most that a tile of the outline lies across, in a row that it has. */
static int32_t outline_width(enum outline outline, int32_t radius, int32_t row) {
    if (outline != OUTLINE_ROUND) return outline == OUTLINE_DIAMOND ? radius - row : radius;
    int32_t width = 0;
    for (int32_t bit = 1 << highest_bit((uint32_t)radius | 1); bit; bit /= 2)
        if (width + bit <= radius && within_outline(outline, radius, row, width + bit))
            width += bit;
    return width;
}

static vec patch_of_outline(const struct stance_view *stance, tac_pos corner) {
    uint16_t rows[PATCH];
    for (int32_t y = 0; y < PATCH; y++) {
        const int32_t row = abs32(corner.y + y - stance->eye.y),
                      width = row > stance->radius
                                  ? -1
                                  : outline_width(stance->view->outline, stance->radius, row);
        rows[y] = columns_between(corner.x, stance->eye.x - width, stance->eye.x + width + 1);
    }
    return vec_load(rows);
}

void TIERED(add_leaning_targets)(const struct stance_view *stance, tac_set *visible) {
    const struct box touching = box_grow(tile_box(stance->eye), 1, 1);
    for (const struct box *ahead = stance->ahead; ahead < stance->ahead + 2; ahead++) {
        const struct box box = box_meet(*ahead, box_grow(stance->seen->box, 1, 1));
        for (int32_t x = box.x0; x < box.x1; x += PATCH) {
            for (int32_t y = box.y0; y < box.y1; y += PATCH) {
                const vec seen = patch_cut(stance->seen->bits, x, y),
                          apart = vec_not(patch_of_box(touching, x, y));
                vec found = vec_or(stance->has_leant ? vec_and(seen, apart) : seen,
                                   vec_and(leaning_onto_seen(stance, (tac_pos){x, y}), apart));
                found = vec_and(found, patch_of_box(box, x, y));
                if (vec_any(found))
                    patch_merge(visible->bits, x, y,
                                vec_and(found, patch_of_outline(stance, (tac_pos){x, y})));
            }
        }
    }
}

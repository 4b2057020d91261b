/* Strike areas on a board of at most 2 x 2 patches. No stop may be nearer to a side of the board
 * than the shape reaches. */
#ifndef TAC_AREA_BOARD_STRIKE_H
#define TAC_AREA_BOARD_STRIKE_H

#include "area/stencil.h"
#include "grid/boards.h"

/* The stops that strike a tile of the grid, in the patch about it, for a shape that fits there. */
ALWAYS_INLINE vec firing_stops(const struct stencil *stencil, struct bitmap stops, tac_pos target) {
    const tac_pos corner = board_corner(target, 1);
    return vec_and(patch_cut(stops, corner.x, corner.y),
                   vec_load(stencil->firing[is_shifted(stencil->metric, target)]));
}

/* Adds the shape about one stop, which is counted from the board's corner. */
ALWAYS_INLINE void stamp_shape(const struct stencil *stencil, tac_pos corner, tac_pos stop,
                               int size, vec *area) {
    const struct bitmap stamp = stamp_of(
        stencil, is_shifted(stencil->metric, (tac_pos){corner.x + stop.x, corner.y + stop.y}));
    EACH_PATCH(i, size)
        area[i] = vec_or(area[i], patch_cut(stamp, STAMP_RADIUS - stop.x + column * PATCH,
                                            STAMP_RADIUS - stop.y + row * PATCH));
}

/* Adds, for each tile in a row of the shape, the copy of the stops that has moved to its column. */
ALWAYS_INLINE void add_shape_row(uint64_t mask, vec (*copies)[BOARD_PATCHES], int size, vec *area) {
    for (; mask; mask &= mask - 1) {
        const vec *copy = copies[lowest_bit(mask)];
        EACH_PATCH(i, size) area[i] = vec_or(area[i], copy[i]);
    }
}

/* Row by row from the tips inward, each a tile wider than the last. The stop itself is never part
 * of that, so leaving it out costs nothing. */
ALWAYS_INLINE void strike_diamond(int32_t radius, bool hollow, const vec *stops, int size,
                                  vec *area) {
    vec east[BOARD_PATCHES], west[BOARD_PATCHES], aside[BOARD_PATCHES], above[BOARD_PATCHES],
        below[BOARD_PATCHES];
    EACH_PATCH(i, size) {
        east[i] = moved_east(stops, 1, size, i);
        west[i] = moved_west(stops, 1, size, i);
        aside[i] = vec_or(east[i], west[i]);
        above[i] = moved_north(stops, size, i);
        below[i] = moved_south(stops, size, i);
    }
    for (; radius > 1; radius--) {
        vec rising[BOARD_PATCHES], falling[BOARD_PATCHES], eastward[BOARD_PATCHES],
            westward[BOARD_PATCHES];
        EACH_PATCH(i, size) {
            const vec whole_row = vec_or(aside[i], stops[i]);
            rising[i] = vec_or(above[i], whole_row);
            falling[i] = vec_or(below[i], whole_row);
            eastward[i] = east[i];
            westward[i] = west[i];
        }
        EACH_PATCH(i, size) {
            east[i] = moved_east(eastward, 1, size, i);
            west[i] = moved_west(westward, 1, size, i);
            aside[i] = vec_or(aside[i], vec_or(east[i], west[i]));
            above[i] = moved_north(rising, size, i);
            below[i] = moved_south(falling, size, i);
        }
    }
    EACH_PATCH(i, size)
        area[i] =
            vec_or(hollow ? aside[i] : vec_or(aside[i], stops[i]), vec_or(above[i], below[i]));
}

/* Any rings of diamonds, in the same way. A row takes the pairs of columns that lie on some ring.
 */
ALWAYS_INLINE void strike_diamond_rings(uint32_t distances, const vec *stops, int size, vec *area) {
    vec pairs[PATCH][BOARD_PATCHES], east[BOARD_PATCHES], west[BOARD_PATCHES], above[BOARD_PATCHES],
        below[BOARD_PATCHES];
    EACH_PATCH(i, size) {
        pairs[0][i] = stops[i];
        east[i] = stops[i];
        west[i] = stops[i];
        above[i] = vec_zero();
        below[i] = vec_zero();
    }
    for (int32_t dy = highest_bit(distances), dx = 1;; dy--, dx++) {
        vec rising[BOARD_PATCHES], falling[BOARD_PATCHES], eastward[BOARD_PATCHES],
            westward[BOARD_PATCHES];
        EACH_PATCH(i, size) area[i] = vec_zero();
        add_shape_row(distances >> dy, pairs, size, area);
        if (!dy) break;
        EACH_PATCH(i, size) {
            rising[i] = vec_or(above[i], area[i]);
            falling[i] = vec_or(below[i], area[i]);
            eastward[i] = east[i];
            westward[i] = west[i];
        }
        EACH_PATCH(i, size) {
            above[i] = moved_north(rising, size, i);
            below[i] = moved_south(falling, size, i);
            east[i] = moved_east(eastward, 1, size, i);
            west[i] = moved_west(westward, 1, size, i);
            pairs[dx][i] = vec_or(east[i], west[i]);
        }
    }
    EACH_PATCH(i, size) area[i] = vec_or(area[i], vec_or(above[i], below[i]));
}

/* A square or a hexagon, by dilation. A stop with another beside it is struck even if the shape is
 * hollow; returns false if that leaves one in doubt. */
ALWAYS_INLINE bool strike_slanted(const struct slants *slants, int32_t radius, bool hollow,
                                  const vec *stops, int size, vec *area) {
    vec around[BOARD_PATCHES], lonely = vec_zero();
    board_neighbours(stops, size, slants, around);
    EACH_PATCH(i, size) {
        lonely = vec_or(lonely, vec_without(stops[i], around[i]));
        area[i] = hollow && radius == 1 ? around[i] : vec_or(around[i], stops[i]);
    }
    if (hollow && radius > 1 && vec_any(lonely)) return false;
    for (; radius > 1; radius--) {
        board_neighbours(area, size, slants, around);
        EACH_PATCH(i, size) area[i] = vec_or(area[i], around[i]);
    }
    return true;
}

/* Replaces `area` with what rings strike, if they grow by steps, or returns false. */
ALWAYS_INLINE bool strike_rings(struct rings rings, const vec *stops, int size, tac_pos corner,
                                vec *area) {
    const int32_t radius = highest_bit(rings.distances);
    const bool hollow = !(rings.distances & 1);
    if (rings.metric == TAC_SQUARE4) {
        if (fills_disc(rings)) strike_diamond(radius, hollow, stops, size, area);
        else strike_diamond_rings(rings.distances, stops, size, area);
        return true;
    }
    const struct slants slants = slants_of(rings.metric, corner.x, corner.y, PATCH);
    return strike_slanted(&slants, radius, hollow, stops, size, area);
}

/* Adds what one form of any shape strikes. */
ALWAYS_INLINE void strike_form(const struct stencil *stencil, int32_t form, const vec *stops,
                               int size, vec *area) {
    vec copies[2 * PATCH - 1][BOARD_PATCHES], (*middle)[BOARD_PATCHES] = copies + stencil->reach_x;
    EACH_PATCH(i, size) middle[0][i] = stops[i];
    for (int32_t dx = 1; dx <= stencil->reach_x; dx++) {
        EACH_PATCH(i, size) {
            middle[dx][i] = moved_east(middle[dx - 1], 1, size, i);
            middle[-dx][i] = moved_west(middle[1 - dx], 1, size, i);
        }
    }
    const uint64_t *masks = stencil->masks[form] + MASK_MARGIN + stencil->reach_y;
    vec above[BOARD_PATCHES], below[BOARD_PATCHES];
    EACH_PATCH(i, size) {
        above[i] = vec_zero();
        below[i] = vec_zero();
    }
    for (int32_t dy = stencil->reach_y; dy > 0; dy--) {
        vec rising[BOARD_PATCHES], falling[BOARD_PATCHES];
        EACH_PATCH(i, size) {
            rising[i] = above[i];
            falling[i] = below[i];
        }
        add_shape_row(masks[-dy], copies, size, rising);
        add_shape_row(masks[dy], copies, size, falling);
        EACH_PATCH(i, size) {
            above[i] = moved_north(rising, size, i);
            below[i] = moved_south(falling, size, i);
        }
    }
    add_shape_row(*masks, copies, size, above);
    EACH_PATCH(i, size) area[i] = vec_or(area[i], vec_or(above[i], below[i]));
}

/* Adds what any shape strikes, and returns the method. */
ALWAYS_INLINE uint32_t strike_shape(const struct stencil *stencil, bool may_dilate,
                                    const vec *stops, int size, tac_pos corner, vec *area) {
    vec part[BOARD_PATCHES];
    if (may_dilate && grows_by_steps(stencil->rings) &&
        strike_rings(stencil->rings, stops, size, corner, part)) {
        EACH_PATCH(i, size) area[i] = vec_or(area[i], part[i]);
        return TAC_METHOD_DILATION;
    }
    const vec shifted = shifted_tiles(stencil->metric, corner.x, corner.y, PATCH);
    for (int32_t form = 0; form < stencil->forms; form++) {
        EACH_PATCH(i, size) part[i] = tiles_of_form(stops[i], shifted, form);
        strike_form(stencil, form, part, size, area);
    }
    return TAC_METHOD_ROW_SHIFTS;
}

#endif

/* Patches in the coordinates of a sector: their lanes are lines, and their bits places. */
#ifndef TAC_SIGHT_SECTOR_H
#define TAC_SIGHT_SECTOR_H

#include "grid/patch.h"
#include "sight/view.h"

NEVER_INLINE vec cut_kinds(const struct view *view, int32_t x, int32_t y) {
    vec digits[KIND_DIGITS], listed = vec_zero();
    for (int32_t i = 0; i < view->digit_count; i++) digits[i] = patch_cut(view->opaque[i], x, y);
    for (int32_t entry = 0; entry < view->opaque_kinds->count; entry++) {
        const uint32_t kind = view->opaque_kinds->kinds[entry];
        vec matching = vec_ones();
        for (int32_t i = 0; i < view->digit_count; i++)
            matching =
                kind >> i & 1 ? vec_and(matching, digits[i]) : vec_without(matching, digits[i]);
        listed = vec_or(listed, matching);
    }
    return view->opaque_kinds->is_inverted ? vec_not(listed) : listed;
}

/* Of a patch that touches the grid. Off the grid its bits mean nothing. */
ALWAYS_INLINE vec cut_opaque(const struct view *view, int32_t x, int32_t y) {
    return view->opaque_kinds ? cut_kinds(view, x, y)
           : view->opaque     ? patch_cut(*view->opaque, x, y)
                              : vec_zero();
}

enum { CLEAR_TILES = BORDERS, OPAQUE_TILES };

/* One of the BORDERS of the walls, the tiles that are on the grid and not opaque, or the opaque
 * set. */
ALWAYS_INLINE vec cut_layer(const struct view *view, int32_t layer, int32_t x, int32_t y) {
    if (!patch_touches(view->grid, x, y)) return vec_zero();
    if (layer != CLEAR_TILES)
        return patch_cut(layer < BORDERS ? view->walls->bits[layer] : *view->opaque, x, y);
    return patch_clip(vec_not(cut_opaque(view, x, y)), view->grid, x, y);
}

ALWAYS_INLINE void add_patch(tac_set *set, int32_t x, int32_t y, vec patch) {
    if (!patch_touches(&set->grid, x, y)) return;
    patch_merge(set->bits, x, y, patch_clip(patch, &set->grid, x, y));
}

/* On hexes a patch is sheared. Its lanes lie on 16 of the lines that the topology shifts, each 1 to
 * 9 tiles into a pair of patches. Multiplying shifts each lane by its own amount. */
struct shear {
    tac_pos corner; /* of the pair, lying */
    vec leftward, rightward;
};

ALWAYS_INLINE struct shear shear_at(tac_topology topology, enum axis axis, struct spot spot) {
    static const uint16_t doubling[PATCH + 1] = {1,  1,  2,  2,  4,  4,   8,   8,  16,
                                                 16, 32, 32, 64, 64, 128, 128, 256},
                                           halving[PATCH + 1] = {256, 256, 128, 128, 64, 64,
                                                                 32,  32,  16,  16,  8,  8,
                                                                 4,   4,   2,   2,   1};
    const int32_t y = axis == AXIS_Y ? spot.line : spot.place, halves = y + (topology & 1),
                  x = (axis == AXIS_Y ? spot.place : spot.line) + (halves >> 1), odd = halves & 1;
    const bool falls = axis == AXIS_SUM;
    return (struct shear){{falls ? x - y - 9 : x - 1, y},
                          vec_shl16(vec_load(falls ? halving + !odd : doubling + odd), 1),
                          vec_shl16(vec_load(falls ? doubling + !odd : halving + odd), 7)};
}

static inline vec cut_hexes(const struct view *view, int32_t layer, enum axis axis,
                            struct spot spot) {
    const tac_topology topology = view->grid->topology;
    const struct shear shear = shear_at(topology, axis, spot);
    vec pair[2];
    for (int32_t i = 0; i < 2; i++) {
        const tac_pos at = lying(topology, (tac_pos){shear.corner.x + i * PATCH, shear.corner.y});
        pair[i] = cut_layer(view, layer, at.x, at.y);
        if (!shifts_rows(topology)) pair[i] = patch_transposed(pair[i]);
    }
    const vec patch =
        vec_or(vec_mulhi16(pair[0], shear.rightward), vec_mul16(pair[1], shear.rightward));
    return axis == AXIS_Y ? patch : patch_transposed(patch);
}

static inline void add_hexes(tac_set *set, enum axis axis, struct spot spot, vec patch,
                             struct box *box) {
    const tac_topology topology = set->grid.topology;
    const struct shear shear = shear_at(topology, axis, spot);
    if (axis != AXIS_Y) patch = patch_transposed(patch);
    const vec pair[2] = {vec_mul16(patch, shear.leftward), vec_mulhi16(patch, shear.leftward)};
    for (int32_t i = 0; i < 2; i++) {
        const tac_pos at = lying(topology, (tac_pos){shear.corner.x + i * PATCH, shear.corner.y});
        add_patch(set, at.x, at.y, shifts_rows(topology) ? pair[i] : patch_transposed(pair[i]));
        *box = box_join(*box, (struct box){at.x, at.y, at.x + PATCH, at.y + PATCH});
    }
}

/* Whether sixteen lines of some patches of squares lie wholly on the grid, and so need no clipping.
 */
ALWAYS_INLINE bool lies_inside(const tac_grid *grid, enum axis axis, struct spot spot,
                               int32_t patch_count) {
    const int32_t lines = axis == AXIS_Y ? grid->height : grid->width,
                  places = axis == AXIS_Y ? grid->width : grid->height;
    return (spot.line | spot.place | (lines - PATCH - spot.line) |
            (places - patch_count * PATCH - spot.place)) >= 0;
}

/* Sixteen lines of up to four patches, one word each. */
ALWAYS_INLINE void cut_lines(const struct view *view, int32_t layer, bool hexes, enum axis axis,
                             struct spot spot, int32_t patch_count, uint64_t *lines) {
    vec patches[4] = {vec_zero(), vec_zero(), vec_zero(), vec_zero()};
    const bool is_plain = !hexes && layer == CLEAR_TILES && view->opaque && !view->opaque_kinds &&
                          lies_inside(view->grid, axis, spot, patch_count);
    for (int32_t i = 0; i < patch_count; i++, spot.place += PATCH) {
        const int32_t x = axis == AXIS_Y ? spot.place : spot.line,
                      y = axis == AXIS_Y ? spot.line : spot.place;
        patches[i] = hexes      ? cut_hexes(view, layer, axis, spot)
                     : is_plain ? vec_not(patch_cut(*view->opaque, x, y))
                                : cut_layer(view, layer, x, y);
        if (!hexes && axis != AXIS_Y) patches[i] = patch_transposed(patches[i]);
    }
    patches_to_rows(lines, patches);
}

/* The inverse. It widens a box round the patches, and leaves the set's own as it is. */
ALWAYS_INLINE void add_lines(tac_set *set, bool hexes, enum axis axis, struct spot spot,
                             int32_t patch_count, const uint64_t *lines, struct box *box) {
    const int32_t line = spot.line, place = spot.place, end = place + patch_count * PATCH;
    if (!hexes)
        *box = box_join(*box, axis == AXIS_Y ? (struct box){place, line, end, line + PATCH}
                                             : (struct box){line, place, line + PATCH, end});
    vec patches[4];
    patches_from_rows(patches, lines);
    const bool is_inside = !hexes && lies_inside(&set->grid, axis, spot, patch_count);
    const struct bitmap bits = set->bits;
    for (int32_t i = 0; i < patch_count; i++, spot.place += PATCH) {
        const int32_t x = axis == AXIS_Y ? spot.place : line,
                      y = axis == AXIS_Y ? line : spot.place;
        const vec patch = hexes || axis == AXIS_Y ? patches[i] : patch_transposed(patches[i]);
        if (hexes) add_hexes(set, axis, spot, patch, box);
        else if (is_inside) patch_merge(bits, x, y, patch);
        else add_patch(set, x, y, patch);
    }
}

#endif

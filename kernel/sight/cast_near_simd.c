/* The part of a view on squares that the table of shadows holds. Each quadrant is a patch, from
 * which every opaque tile that faces the eye takes its shadow. */
#include "sight/sector.h"

ALWAYS_INLINE vec columns_reversed(vec patch) {
    patch = vec_or(vec_shl16(patch, 8), vec_shr16(patch, 8));
    patch = swap_bits(patch, 0x0F0F0F0F0F0F0F0F, 4);
    patch = swap_bits(patch, 0x3333333333333333, 2);
    return swap_bits(patch, 0x5555555555555555, 1);
}

ALWAYS_INLINE vec rows_reversed(vec patch) {
    static const uint64_t even_words[VEC_ROWS] = {UINT64_MAX, 0, UINT64_MAX, 0};
    patch = vec_or(vec_shl64(patch, 2 * PATCH), vec_shr64(patch, 2 * PATCH));
    patch = swap_bits(patch, 0x0000FFFF0000FFFF, PATCH);
    return vec_select(vec_load(even_words), vec_down64(patch, patch), vec_up64(patch, patch));
}

/* To or from the table's quadrant. */
ALWAYS_INLINE vec mirrored(vec patch, int32_t quadrant) {
    if (quadrant & TO_WEST) patch = columns_reversed(patch);
    return quadrant & TO_NORTH ? rows_reversed(patch) : patch;
}

ALWAYS_INLINE tac_pos quadrant_corner(tac_pos eye, int32_t quadrant) {
    return (tac_pos){quadrant & TO_WEST ? eye.x - TABLE_DEPTH : eye.x,
                     quadrant & TO_NORTH ? eye.y - TABLE_DEPTH : eye.y};
}

ALWAYS_INLINE vec quadrant_on_grid(const tac_grid *grid, tac_pos eye, int32_t quadrant) {
    const int32_t width = quadrant & TO_WEST ? eye.x + 1 : grid->width - eye.x,
                  height = quadrant & TO_NORTH ? eye.y + 1 : grid->height - eye.y;
    return vec_without(vec_splat16((1U << min32(width, PATCH)) - 1), rows_outside(0, height));
}

/* The tiles, and those that are one outward move from them. */
ALWAYS_INLINE vec spread_outward(vec tiles) {
    tiles = vec_or(tiles, vec_shl16(tiles, 1));
    return vec_or(tiles, vec_down16(tiles, vec_zero()));
}

struct quadrant {
    vec within; /* the grid and the outline */
    vec opaque;
    vec shut;                /* no line enters */
    uint16_t shading[PATCH]; /* the tiles that may be the first to stop a line */
};

ALWAYS_INLINE void cut_quadrant(const struct view *view, const struct shadow_table *table,
                                tac_pos eye, int32_t radius, int32_t number,
                                struct quadrant *quadrant) {
    static const uint16_t own_tile[PATCH] = {1};
    const tac_pos corner = quadrant_corner(eye, number);
    const vec inside = quadrant_on_grid(view->grid, eye, number),
              opaque = vec_without(mirrored(cut_opaque(view, corner.x, corner.y), number),
                                   vec_load(own_tile));
    const vec shut =
        view->sealed ? vec_and(vec_shl16(opaque, 1), vec_down16(opaque, vec_zero())) : vec_zero();
    const vec open = vec_without(inside, vec_or(opaque, shut)),
              between = vec_load(table->outlines[OUTLINE_WHOLE][min32(radius - 1, TABLE_DEPTH)]);
    quadrant->within =
        vec_and(inside, vec_load(table->outlines[view->outline][min32(radius, WHOLE_QUADRANT)]));
    quadrant->opaque = opaque;
    quadrant->shut = shut;
    vec_store(quadrant->shading, vec_and(vec_without(spread_outward(open), open), between));
}

/* Returns the tiles to which both lines are stopped. */
ALWAYS_INLINE vec join_shadows(const struct shadow_table *table, const uint16_t *shading,
                               int32_t squares, uint64_t (*dark_rays)[RAY_WORDS]) {
    vec up = vec_zero(), down = vec_zero(), rays = vec_zero();
    UNROLL
    for (int32_t square = 0; square < squares; square++) {
        for (uint64_t tiles = square_of(shading, square); tiles; tiles &= tiles - 1) {
            const struct shadow *shadow = &table->of[square][lowest_bit(tiles)];
            up = vec_or(up, vec_load(shadow->lines[0]));
            down = vec_or(down, vec_load(shadow->lines[1]));
            if (squares > 1) rays = vec_or(rays, vec_load(shadow->rays));
        }
    }
    if (squares > 1) vec_store(dark_rays, rays);
    return vec_and(up, down);
}

void TIERED(cast_near)(const struct shadow_table *table, const struct view *view, tac_pos eye,
                       int32_t radius, tac_set *visible, struct dark_rays *dark) {
    struct quadrant quadrants[QUADRANTS];
    UNROLL
    for (int32_t i = 0; i < QUADRANTS; i++)
        cut_quadrant(view, table, eye, radius, i, quadrants + i);
    KEEP_IN_MEMORY(quadrants);
    const struct bitmap bits = visible->bits;
    UNROLL
    for (int32_t i = 0; i < QUADRANTS; i++) {
        const struct quadrant *quadrant = quadrants + i;
        const vec hidden = radius <= SQUARE_SIDE ? join_shadows(table, quadrant->shading, 1, NULL)
                                                 : join_shadows(table, quadrant->shading,
                                                                QUADRANT_SQUARES, dark->of[i]);
        vec seen = vec_not(vec_or(hidden, quadrant->shut));
        if (view->lights_walls)
            seen = vec_or(seen, vec_and(spread_outward(vec_without(seen, quadrant->opaque)),
                                        quadrant->opaque));
        const tac_pos corner = quadrant_corner(eye, i);
        patch_merge(bits, corner.x, corner.y, mirrored(vec_and(seen, quadrant->within), i));
    }
    const int32_t depth = min32(radius, TABLE_DEPTH);
    visible->box =
        box_join(visible->box, box_clip(box_grow(tile_box(eye), depth, depth), view->grid));
}

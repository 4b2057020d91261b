/* Reach in 2 x 2 patches. It serves the moves of 8 to 15 that most games stay within, at a third of
 * the work of a window, since nothing has to be turned into 64-bit rows. */
#include "grid/patch.h"
#include "reach/kernels.h"

/* Column by column: the lower patch follows the upper, and the right pair the left. */
enum { QUAD = 4, BELOW = 1, BESIDE = 2 };

struct quad {
    vec patch[QUAD];
};

#define EACH_PATCH(i) \
    UNROLL            \
    for (int i = 0; (i) < QUAD; (i)++) /* NOLINT(bugprone-macro-parentheses) */

ALWAYS_INLINE struct quad quad_centre(void) {
    static const uint16_t centre[PATCH] = {[QUAD_RADIUS] = 1U << QUAD_RADIUS};
    return (struct quad){{vec_load(centre), vec_zero(), vec_zero(), vec_zero()}};
}

/* Less the centre, where the piece is exempt from every mask. */
ALWAYS_INLINE struct quad quad_cut(struct bitmap bits, tac_pos corner) {
    struct quad quad;
    EACH_PATCH(i) {
        const struct bitmap part = {
            bits.origin + (i & BESIDE ? bits.pitch : 0) + (i & BELOW ? PATCH : 0), bits.pitch};
        quad.patch[i] = vec_without(patch_cut(part, corner.x, corner.y), quad_centre().patch[i]);
    }
    return quad;
}

ALWAYS_INLINE struct quad quad_mask(const tac_set *mask, tac_pos corner) {
    return mask ? quad_cut(mask->bits, corner)
                : (struct quad){{vec_zero(), vec_zero(), vec_zero(), vec_zero()}};
}

ALWAYS_INLINE struct quad quad_without(struct quad a, struct quad b) {
    EACH_PATCH(i) a.patch[i] = vec_without(a.patch[i], b.patch[i]);
    return a;
}

ALWAYS_INLINE void quad_store(uint16_t *planes, ptrdiff_t plane, struct quad quad) {
    EACH_PATCH(i) vec_store(planes + (plane * QUAD + i) * PATCH, quad.patch[i]);
}

ALWAYS_INLINE struct quad quad_dilate(struct quad tiles, const struct slants *slants) {
    struct spreading parts[QUAD];
    EACH_PATCH(i) {
        const vec own = tiles.patch[i], other = tiles.patch[i ^ BESIDE];
        vec east = vec_add16(own, own), west = vec_shr16(own, 1);
        if (i & BESIDE) east = vec_or(east, vec_shr16(other, PATCH - 1));
        else west = vec_or(west, vec_shl16(other, PATCH - 1));
        parts[i] = spread_sideways(own, east, west, slants, slants ? SPREAD_ALL : SPREAD_STRAIGHT);
    }
    EACH_PATCH(i) {
        const vec up = vec_up16(parts[i].rising, i & BELOW ? vec_zero() : parts[i ^ BELOW].rising);
        const vec down =
            vec_down16(parts[i].falling, i & BELOW ? parts[i ^ BELOW].falling : vec_zero());
        tiles.patch[i] = vec_or(parts[i].level, vec_or(up, down));
    }
    return tiles;
}

/* The start, and what the newest spread and those before it add at their weights. */
ALWAYS_INLINE struct quad quad_enter(const struct quad *spread, const struct quad *planes,
                                     int32_t weights) {
    struct quad entered = quad_centre();
    for (int32_t w = weights - 1; w >= 0; w--) {
        EACH_PATCH(i)
        entered.patch[i] =
            vec_or(entered.patch[i], vec_and(spread[-w].patch[i], planes[w].patch[i]));
    }
    return entered;
}

/* The recurrence of patch_kernels.c. The spreads before level 0 are empty. */
ALWAYS_INLINE struct quad climb_quad(const tac_piece *piece, tac_pos corner, int32_t levels,
                                     const struct slants *slants, int32_t weights,
                                     uint16_t *planes) {
    const struct quad blocked = quad_mask(piece->blocked, corner),
                      halts = quad_mask(piece->halts, corner);
    struct quad enterable[PATCH_RADIUS], passable[PATCH_RADIUS],
        spreads[PATCH_RADIUS + QUAD_RADIUS], *spread = spreads + PATCH_RADIUS - 1;
    for (int32_t w = 0; w < weights; w++) {
        enterable[w] = quad_without(quad_cut(piece->costs->ladder.by_weight[w], corner), blocked);
        passable[w] = quad_without(enterable[w], halts);
        spread[-w] = quad_mask(NULL, corner);
    }
    for (int32_t level = 0; level < levels; level++, spread++)
        spread[1] = quad_dilate(quad_enter(spread, passable, weights), slants);
    if (planes) quad_store(planes, PLANE_HALTS, halts);
    for (int32_t level = 0; planes && level <= levels; level++)
        quad_store(planes, FIRST_LEVEL + level,
                   quad_enter(spread - levels + level, enterable, weights));
    return quad_enter(spread, enterable, weights);
}

ALWAYS_INLINE void quad_replace(tac_set *set, tac_pos corner, struct quad quad, struct box box) {
    set_clear(set);
    set->box = box;
    uint16_t *rows = bitmap_row(set->bits, corner.x, corner.y);
    const ptrdiff_t pitch = set->bits.pitch;
    UNROLL
    for (int i = 0; i <= BELOW; i++, rows += PATCH) {
        const vec left = quad.patch[i], right = quad.patch[i | BESIDE];
        vec_store(rows, vec_shl16(left, corner.x & 15));
        vec_store(rows + pitch,
                  vec_or(patch_spill(left, corner.x), vec_shl16(right, corner.x & 15)));
        vec_store(rows + 2 * pitch, patch_spill(right, corner.x));
    }
}

void TIERED(reach_quad)(const tac_piece *piece, int32_t levels, uint16_t *planes, tac_set *tiles,
                        tac_set *stops) {
    const tac_grid *grid = &stops->grid;
    const tac_pos corner = {piece->at.x - QUAD_RADIUS, piece->at.y - QUAD_RADIUS};
    const int32_t weights = piece->costs->ladder.heaviest_in_patch;
    struct quad reached;
    if (grid->topology == TAC_SQUARE4 && weights <= FEW_WEIGHTS) {
        reached = climb_quad(piece, corner, levels, NULL, FEW_WEIGHTS, planes);
    } else if (grid->topology == TAC_SQUARE4) {
        reached = climb_quad(piece, corner, levels, NULL, weights, planes);
    } else {
        const struct slants slants = slants_of(grid->topology, corner.x, corner.y, PATCH);
        reached = climb_quad(piece, corner, levels, &slants, weights, planes);
    }
    const struct box box = box_clip(box_grow(tile_box(piece->at), levels, levels), grid);
    if (tiles) quad_replace(tiles, corner, reached, box);
    quad_replace(stops, corner, quad_without(reached, quad_mask(piece->no_stop, corner)), box);
}

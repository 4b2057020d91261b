/* A whole walk in the registers of one patch, for KERNEL_PATCH. */
#ifndef TAC_REACH_PATCH_FLOOD_H
#define TAC_REACH_PATCH_FLOOD_H

#include "reach/flood_steps.h"

enum { PATCH_LANE_DIGITS = 3 };

struct flooded_patch {
    vec tiles, stops, halts;      /* `tiles` lacks those of a last step that overspends */
    vec lanes[PATCH_LANE_DIGITS]; /* if they are counted; the start's is left out */
};

/* Moves each tile one step toward the anchor. */
ALWAYS_INLINE vec toward_anchor(vec tiles, bool upward) {
    return upward ? moved_north(&tiles, 1, 0) : moved_west(&tiles, 1, 1, 0);
}

ALWAYS_INLINE void fit_length(struct patch_state *patch, int32_t length, bool upward,
                              bool is_heavy) {
    for (; length > 1; length--) {
        struct patch_state next;
        next.open = toward_anchor(patch->open, upward);
        next.irregular = toward_anchor(patch->irregular, upward);
        UNROLL
        for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
            next.digits[digit] = digit < LIGHT_DIGITS || is_heavy
                                     ? toward_anchor(patch->digits[digit], upward)
                                     : vec_zero();
        add_covered_tile(patch, &next, is_heavy);
    }
}

/* The tiles of a mask that count. One tile needs no exemption, since its start is never entered. */
ALWAYS_INLINE vec cut_mask_tiles(const struct walk *walk, const tac_set *mask, bool big,
                                 tac_pos corner) {
    const vec tiles = cut_plane(walk, mask->bits.origin, corner.x, corner.y);
    if (!big) return tiles;
    const int32_t middle = board_radius(1);
    const vec columns = vec_splat16((uint16_t)(((1U << walk->size.width) - 1) << middle));
    return vec_without(tiles, vec_without(columns, rows_outside(-middle, walk->size.height)));
}

/* The anchors that meet a mask. */
ALWAYS_INLINE vec cut_patch_mask(const struct walk *walk, const tac_set *mask, bool big,
                                 tac_pos corner) {
    vec meets = cut_mask_tiles(walk, mask, big, corner);
    for (int32_t x = 1; big && x < walk->size.width; x++)
        meets = vec_or(meets, toward_anchor(meets, false));
    for (int32_t y = 1; big && y < walk->size.height; y++)
        meets = vec_or(meets, toward_anchor(meets, true));
    return meets;
}

ALWAYS_INLINE void count_level(vec *lanes, vec reached) {
    const vec carry = vec_and(lanes[0], reached);
    lanes[2] = vec_or(lanes[2], vec_and(lanes[1], carry));
    lanes[1] = vec_xor(lanes[1], carry);
    lanes[0] = vec_xor(lanes[0], reached);
}

/* The tiles one step from some, whatever it costs. */
ALWAYS_INLINE vec overspend_in_patch(const struct walk *walk, need_bits needs, bool slanted,
                                     tac_pos corner, vec moving) {
    vec steps[HEADINGS], arrivals;
    cut_gates(walk, needs & BY_HEADING, slanted, corner, steps);
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        if (slanted || !is_slanted(heading)) steps[heading] = vec_and(steps[heading], moving);
    board_arrivals(steps, 1, slanted, &arrivals);
    uint16_t *open = walk->costs->bits.open;
    if (open) arrivals = vec_and(arrivals, cut_plane(walk, open, corner.x, corner.y));
    return walk->blocked ? vec_without(arrivals, cut_patch_mask(walk, walk->blocked, false, corner))
                         : arrivals;
}

/* What a copy of the flood is compiled for, besides its style. */
enum { PATCH_SLANTED = 1, PATCH_BIG = 2, PATCH_COUNTS = 4 };

/* Returns false, and no answer, if the piece met an odd price or a link. */
ALWAYS_INLINE bool flood_one_patch(const struct walk *walk, const struct choice *choice,
                                   enum flood_style style, uint32_t form,
                                   struct flooded_patch *flooded) {
    const bool slanted = form & PATCH_SLANTED, big = form & PATCH_BIG, counts = form & PATCH_COUNTS;
    const need_bits needs = choice->needs & (style == FLOOD_OPEN ? 0 : BY_HEADING | NEEDS_CEILINGS);
    const struct flood_turn turn =
        start_flood_turn(walk, choice, budget_in_full(needs, walk->budget));
    const tac_pos corner = board_corner(walk->at, 1);
    const struct slants slants = slants_of(walk->costs->grid.topology, corner.x, corner.y, PATCH);
    const vec start = board_middle(1, 0);
    struct patch_state patch;
    struct patch_steps ways;
    if (style == FLOOD_PRICED) start_counting(&turn, corner, &patch);
    else cut_tile_weights(&turn, corner.x, corner.y, &patch);
    if (style != FLOOD_OPEN)
        cut_patch_steps(walk, needs, style == FLOOD_PRICED, slanted, corner, &ways);
    if (walk->blocked)
        patch.open = vec_without(patch.open, cut_mask_tiles(walk, walk->blocked, big, corner));
    if (big) {
        fit_length(&patch, walk->size.width, false, turn.is_heavy);
        fit_length(&patch, walk->size.height, true, turn.is_heavy);
    }
    flooded->halts = walk->halts
                         ? vec_without(cut_patch_mask(walk, walk->halts, big, corner), start)
                         : vec_zero();
    patch.passable = walk->halts ? vec_without(patch.open, flooded->halts) : patch.open;
    patch.due = vec_zero();
    UNROLL
    for (int32_t digit = 0; digit < PATCH_LANE_DIGITS; digit++) flooded->lanes[digit] = vec_zero();
    vec moving = start;
    int32_t level = choice->levels;
    /* Written apart, the first level's neighbours are a constant. */
    if (level > 0 && style == FLOOD_OPEN && !slanted) {
        static const uint16_t beside_middle[PATCH] = {[6] = 0x080, [7] = 0x140, [8] = 0x080};
        moving = vec_or(moving, count_down(&patch, turn.is_heavy, vec_load(beside_middle)));
        if (counts) count_level(flooded->lanes, vec_and(patch.due, patch.open));
        level--;
    }
    for (; level > 0; level--) {
        flood_level(style, slanted, &slants, 1, turn.is_heavy, &ways, &patch, &moving);
        if (counts) count_level(flooded->lanes, vec_and(patch.due, patch.open));
    }
    flooded->tiles = vec_or(vec_and(patch.due, patch.open), start);
    const bool is_exact =
        !UNLIKELY(turn.has_irregular) || !vec_any(vec_and(flooded->tiles, patch.irregular));
    if (UNLIKELY(needs & NEEDS_OVERSPEND) && walk->budget) {
        patch.open = vec_ones();
        patch.due =
            vec_or(flooded->tiles, overspend_in_patch(walk, needs, slanted, corner, moving));
    }
    const vec ends = walk->no_stop
                         ? vec_without(patch.open, cut_patch_mask(walk, walk->no_stop, big, corner))
                         : patch.open;
    flooded->stops = vec_or(vec_and(patch.due, ends), start);
    return is_exact;
}

#endif

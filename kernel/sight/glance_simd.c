/* A glance: the lines of two fans go outward together, a row at a time. */
#include "grid/boards.h"
#include "sight/glance.h"

#if defined(REG_PICKS_BYTES)

/* Bytes are picked within each half, so 256 bits are kept both ways round. */
struct pickable {
    vec straight, swapped;
};

ALWAYS_INLINE struct pickable pickable(vec bits) {
    return (struct pickable){bits, vec_inner_halves(bits, bits)};
}

/* All ones in each lane whose bit is clear, or that picks none. */
ALWAYS_INLINE vec pick_clear_bits(struct pickable from, const struct bit_picks *picks) {
    const vec indices = vec_load(picks->bytes),
              bytes = vec_or(vec_pick8(from.straight, indices),
                             vec_pick8(from.swapped, vec_xor(indices, vec_splat8(0x80))));
    return vec_equal8(vec_and(bytes, vec_load(picks->bits)), vec_zero());
}

/* Appends a bit to each byte, from lanes of all ones or zeros. */
ALWAYS_INLINE vec with_bit(vec bytes, vec bits) { return vec_sub8(vec_add16(bytes, bytes), bits); }

/* For each line: the sight that is left, and the rows that it reaches. */
struct fan_pair {
    vec left, reached;
};

struct glancing {
    const struct glance *glance;
    const struct fan_places *places;
    vec sight, radius;
    vec lasting; /* any sight that is left */
    struct pickable digits[GLANCE_DIGITS];
    struct fan_pair pairs[MOST_FAN_PAIRS];
};

/* Appends the complements of two binary digits to each lane. */
ALWAYS_INLINE vec with_two_digits(vec kinds, const struct pickable *digits,
                                  const struct bit_picks *tiles) {
    return with_bit(with_bit(kinds, pick_clear_bits(digits[1], tiles)),
                    pick_clear_bits(digits[0], tiles));
}

/* Returns a byte for each target, with a bit for each pair of fans that sees its own. */
ALWAYS_INLINE struct pickable cross_zone(struct glancing *glancing, int32_t zone) {
    const struct glance *glance = glancing->glance;
    const struct fan_targets *targets = &glance->targets[zone];
    const int32_t first = zone ? INNER_RADIUS : 1, end = zone ? GLANCE_RADIUS : INNER_RADIUS;
    const vec depths = vec_load(targets->depths);
    vec seen = vec_zero(), lasting = vec_zero();
    for (ptrdiff_t i = glance->pairs; i--;) {
        const struct bit_picks *tiles = &glancing->places->tiles[zone][i];
        vec kinds = vec_zero();
        if (UNLIKELY(glance->digit_count > 2))
            kinds = with_two_digits(kinds, glancing->digits + 2, tiles);
        const vec losses =
            vec_pick8(vec_load(glance->losses), with_two_digits(kinds, glancing->digits, tiles));
        vec left = zone ? glancing->pairs[i].left : glancing->sight,
            reached = zone ? glancing->pairs[i].reached : vec_splat8(1);
        UNROLL
        for (int32_t depth = first; depth < end; depth++) {
            /* Halving takes all as an amount, and its excess masks the half that is put back. */
            const vec loss = vec_pick8(losses, vec_load(glance->crossed[depth])),
                      halves = vec_subs8(loss, vec_splat8(GLANCE_HALVES - GLANCE_SIGHT));
            left = vec_or(vec_subs8(left, loss), vec_and(vec_shr16(left, 1), halves));
            reached = vec_add16(reached, vec_min8(left, vec_splat8(1)));
        }
        if (!zone) glancing->pairs[i] = (struct fan_pair){left, reached};
        lasting = vec_or(lasting, left);
        reached = vec_max8(vec_pick8(reached, vec_load(targets->lines[0])),
                           vec_pick8(reached, vec_load(targets->lines[1])));
        seen = with_bit(seen, vec_equal8(vec_subs8(depths, reached), vec_zero()));
    }
    glancing->lasting = lasting;
    return pickable(vec_and(seen, vec_equal8(vec_subs8(depths, glancing->radius), vec_zero())));
}

ALWAYS_INLINE vec unseen_in_patch(struct pickable seen, const struct bit_picks *picks) {
    vec unseen = vec_zero();
    UNROLL
    for (ptrdiff_t bit = BYTE_BITS - 1; bit >= 0; bit--)
        unseen = with_bit(unseen, pick_clear_bits(seen, picks + bit));
    return unseen;
}

/* Adds the row above the patch, and the column to its left. */
ALWAYS_INLINE void add_past_patch(struct pickable seen, const struct fan_places *places,
                                  tac_pos corner, tac_set *visible) {
    const int32_t x = corner.x - 1, y = corner.y - 1, first = max32(x, 0);
    if (x >= 0)
        vec_merge(bitmap_row(visible->bits, x, corner.y),
                  vec_without(vec_splat16(column_bit(x)),
                              vec_or(pick_clear_bits(seen, &places->column),
                                     rows_off_grid(&visible->grid, corner.y))));
    if (y < 0) return;
    const uint32_t from_first = ~vec_mask8(pick_clear_bits(seen, &places->row)) >> (first - x);
    const uint64_t bits = (from_first & low_bits(min32(visible->grid.width - first, PATCH + 1)))
                          << (first & 15);
    uint16_t *row = bitmap_row(visible->bits, first, y);
    row[0] |= (uint16_t)bits;
    row[visible->bits.pitch] |= (uint16_t)(bits >> PATCH);
}

bool TIERED(glance)(const struct glance *glance, const tac_terrain *terrain, tac_eye eye,
                    int32_t radius, tac_set *visible) {
    const tac_pos corner = board_corner(eye.at, 1);
    const vec on_grid = patch_clip(vec_ones(), &visible->grid, corner.x, corner.y);
    const struct fan_places *places = &glance->places[is_shifted(visible->grid.topology, eye.at)];
    struct glancing glancing;
    glancing.glance = glance;
    glancing.places = places;
    glancing.sight = vec_splat8(eye.sight);
    glancing.radius = vec_splat8((uint32_t)radius);
    for (int32_t digit = 0; digit < glance->digit_count; digit++) {
        const vec own = digit < terrain->digit_count
                            ? patch_cut(terrain->digits[digit], corner.x, corner.y)
                            : vec_zero();
        glancing.digits[digit] =
            pickable(vec_select(on_grid, own, vec_splat16(0 - (glance->outside >> digit & 1))));
    }
    vec unseen = unseen_in_patch(cross_zone(&glancing, ZONE_INNER), places->patch[ZONE_INNER]);
    const bool goes_on = radius > INNER_RADIUS && vec_any(glancing.lasting);
    struct pickable outer = pickable(vec_zero());
    if (goes_on) {
        outer = cross_zone(&glancing, ZONE_OUTER);
        unseen = vec_and(unseen, unseen_in_patch(outer, places->patch[ZONE_OUTER]));
    }
    patch_merge(visible->bits, corner.x, corner.y,
                vec_or(vec_without(on_grid, unseen), board_middle(1, 0)));
    if (goes_on) add_past_patch(outer, places, corner, visible);
    return true;
}

#else

bool TIERED(glance)(const struct glance *glance, const tac_terrain *terrain, tac_eye eye,
                    int32_t radius, tac_set *visible) {
    (void)glance, (void)terrain, (void)eye, (void)radius, (void)visible;
    return false;
}

#endif

/* The values and directions of a block, a row of 16-bit lanes at a time. */
#include "field/export.h"

#include "simd/cells.h"

/* What turns lanes into values. A local copy stays in registers across stores to the caller. */
struct lane_rules {
    vec own_share; /* all ones if a lane includes its tile's cost */
    vec wanted;    /* the greatest value above the base */
};

ALWAYS_INLINE struct lane_rules lane_rules_of(const tac_field *field) {
    return (struct lane_rules){
        field->includes_own ? vec_ones() : vec_zero(),
        vec_splat16((uint32_t)clamp32(field->limit - field->base, 0, LANE_NONE))};
}

ALWAYS_INLINE vec walls_among(vec cells) { return vec_equal16(cells, vec_splat16(TAC_BLOCKED)); }
ALWAYS_INLINE vec lanes_at_most(vec a, vec b) { return vec_equal16(vec_subs16(a, b), vec_zero()); }

/* Each tile's value above the base, or LANE_NONE. */
ALWAYS_INLINE vec above_base(struct lane_rules rules, vec lanes, vec cells) {
    const vec above =
        vec_subs16(lanes, vec_without(vec_and(cells, rules.own_share), walls_among(cells)));
    return vec_or(
        above, vec_or(vec_equal16(lanes, vec_ones()), vec_not(lanes_at_most(above, rules.wanted))));
}

void TIERED(block_values)(const tac_field *field, struct box box, int32_t *to, ptrdiff_t pitch) {
    const tac_pos corner = {box.x0, box.y0};
    const uint32_t slot = slot_at(field, corner);
    const ptrdiff_t rows = box_height(box), stride = field->ground.stride;
    if (!slot || field->is_wide) {
        const vec none = vec_splat64((uint64_t)TAC_UNREACHABLE << 32 | TAC_UNREACHABLE);
        const int32_t *values = slot ? wide_at(field, slot, corner) : NULL;
        for (ptrdiff_t y = 0; y < rows; y++)
            for (ptrdiff_t x = 0; x < PATCH; x += PATCH / 2)
                vec_store(to + y * pitch + x, values ? vec_load(values + y * PATCH + x) : none);
        return;
    }
    const struct lane_rules rules = lane_rules_of(field);
    const uint16_t *lanes = lane_at(field, slot, corner);
    const uint8_t *cells = field->cells + ground_index(&field->ground, corner);
    const vec base_low = vec_splat16((uint32_t)field->base),
              base_high = vec_splat16((uint32_t)field->base >> 16);
    for (ptrdiff_t y = 0; y < rows; y++) {
        const vec above =
            above_base(rules, vec_load(lanes + y * PATCH), vec_load_widened(cells + y * stride));
        const vec none = vec_equal16(above, vec_ones()), low = vec_add16(above, base_low);
        const vec carry = vec_without(vec_splat16(1), lanes_at_most(above, low));
        vec_store_joined(
            to + y * pitch, vec_or(low, none),
            vec_select(none, vec_splat16(TAC_UNREACHABLE >> 16), vec_add16(base_high, carry)));
    }
}

/* The lanes whose diagonal step a corner rule forbids, given the walls on its two sides. */
ALWAYS_INLINE vec cut_corners(uint32_t corners, vec one_side, vec other_side) {
    return corners == TAC_CORNERS_BOTH_OPEN ? vec_or(one_side, other_side)
                                            : vec_and(one_side, other_side);
}

/* A row of lanes as its tiles see it from the west, from where it is, and from the east. */
struct shifted_row {
    vec by_dx[3];
};

/* No walk ends on a closed goal, so with `hides_closed` those hold no value. */
ALWAYS_INLINE vec open_lanes(const struct field_block *block, int32_t y, bool hides_closed) {
    const vec lanes = vec_load(block->row[y]);
    return hides_closed ? vec_or(lanes, vec_from_mask16(block->closed[y])) : lanes;
}

ALWAYS_INLINE void frame_rows(const tac_field *field, const uint32_t *slot, int32_t top,
                              int32_t end, bool hides_closed, struct shifted_row *rows) {
    const struct field_block *west = field->blocks + slot[-1], *own = field->blocks + *slot,
                             *east = field->blocks + slot[1];
    for (int32_t y = top; y < end; y++) {
        const vec lanes = open_lanes(own, y, hides_closed);
        *rows++ = (struct shifted_row){{vec_down16(lanes, open_lanes(west, y, hides_closed)), lanes,
                                        vec_up16(lanes, open_lanes(east, y, hides_closed))}};
    }
}

/* The rows of a block, and the one above and below. */
static void frame_lanes(const tac_field *field, tac_pos corner, struct shifted_row *rows) {
    const bool hides_closed = field->toward && field->has_closed_seeds;
    const uint32_t *slot = slot_entry(field, corner.x / PATCH, corner.y / PATCH);
    frame_rows(field, slot - field->slot_pitch, PATCH - 1, PATCH, hides_closed, rows);
    if (hides_closed) frame_rows(field, slot, 0, PATCH, true, rows + 1);
    else frame_rows(field, slot, 0, PATCH, false, rows + 1);
    frame_rows(field, slot + field->slot_pitch, 0, 1, hides_closed, rows + 1 + PATCH);
}

/* Of the steps whose cost makes up a tile's value, the dearest leads to the least value. Among
 * equals the first in (y, x) order stays. */
struct descent {
    vec dearest, directions;
};

/* What a preferred step counts for beyond its cost: more than any step in a block does. */
ALWAYS_INLINE vec unslanted_bonus(const tac_field *field) {
    return vec_splat16(field->prefers_unslanted ? 0x8000 : 0);
}

/* `cost` is 0 where the step is not a best one. */
ALWAYS_INLINE void try_descent(struct descent *descent, vec cost, vec name) {
    const vec gain = vec_subs16(cost, descent->dearest);
    descent->dearest = vec_add16(descent->dearest, gain);
    descent->directions = vec_select(vec_equal16(gain, vec_zero()), descent->directions, name);
}

ALWAYS_INLINE void descend_block(const tac_field *field, const struct step_names *names,
                                 enum sweep_style style, struct box box, uint8_t *to,
                                 ptrdiff_t pitch) {
    struct shifted_row frame[PATCH + 2];
    const tac_pos corner = {box.x0, box.y0};
    frame_lanes(field, corner, frame);
    const struct ground ground = field->ground;
    const struct lane_rules rules = lane_rules_of(field);
    const vec bonus = unslanted_bonus(field);
    const uint16_t *ends = field->blocks[slot_at(field, corner)].ends;
    const uint8_t *cells = field->cells + ground_index(&ground, corner);
    const ptrdiff_t paid_stride = field->toward ? ground.stride : 0, paid_step = field->toward;
    for (ptrdiff_t y = 0; y < box_height(box); y++, cells += ground.stride) {
        const vec value = above_base(rules, frame[y + 1].by_dx[1], vec_load_widened(cells));
        struct descent descent = {vec_zero(), vec_zero()};
        UNROLL
        for (int32_t i = 0; i < 8; i++) {
            const int32_t place = i < 4 ? i : i + 1, dx = place % 3 - 1, dy = place / 3 - 1;
            if (dx && dy && (style == SWEEP_STRAIGHT || !names->exists[i][y & 1])) continue;
            const vec name = vec_load(names->name[i][y & 1]);
            vec cost = vec_load_widened(cells + dy * paid_stride + dx * paid_step);
            if (style == SWEEP_WEIGHTED)
                cost = vec_scale16(cost, dx && dy ? ground.diagonal : ground.straight);
            const vec offer =
                vec_adds16(frame[y + 1 + dy].by_dx[dx + 1], vec_without(cost, rules.own_share));
            if (style != SWEEP_STRAIGHT && !(dx && dy)) cost = vec_or(cost, bonus);
            cost = vec_and(cost, vec_equal16(offer, value));
            if (dx && dy) cost = vec_without(cost, vec_equal16(name, vec_zero()));
            if (dx && dy && style == SWEEP_WEIGHTED && ground.corners)
                cost = vec_without(
                    cost, cut_corners(ground.corners, walls_among(vec_load_widened(cells + dx)),
                                      walls_among(vec_load_widened(cells + dy * ground.stride))));
            try_descent(&descent, cost, name);
        }
        const vec stays = vec_or(vec_equal16(value, vec_ones()), vec_from_mask16(ends[y]));
        vec_store_narrowed(to + y * pitch, vec_without(descent.directions, stays));
    }
}

void TIERED(block_directions)(const tac_field *field, const struct step_names *names,
                              struct box box, uint8_t *to, ptrdiff_t pitch) {
    ASSERT(!field->is_wide);
    if (!slot_at(field, (tac_pos){box.x0, box.y0})) {
        for (ptrdiff_t y = 0; y < box_height(box); y++)
            memset(to + y * pitch, TAC_NO_DIRECTION, PATCH);
        return;
    }

    if (is_weighted(&field->ground)) descend_block(field, names, SWEEP_WEIGHTED, box, to, pitch);
    else if (field->grid.topology == TAC_SQUARE4)
        descend_block(field, names, SWEEP_STRAIGHT, box, to, pitch);
    else descend_block(field, names, SWEEP_EIGHT_WAY, box, to, pitch);
}

ALWAYS_INLINE void note_rows(const tac_field *field, const struct step_names *names, bool slanted,
                             uint32_t slot, const struct block_steps *steps, vec floor,
                             vec ceiling) {
    struct shifted_row frame[PATCH + 2];
    frame_lanes(field, slot_corner(field, slot), frame);
    struct noted_block *notes = notes_of(field, slot);
    const vec bonus = unslanted_bonus(field);
    for (int32_t y = 0; y < PATCH; y++) {
        const vec lanes = frame[y + 1].by_dx[1];
        struct descent descent = {vec_zero(), vec_zero()};
        vec best = vec_zero();
        UNROLL
        for (int32_t heading = 0; heading < HEADINGS; heading++) {
            if (!slanted && is_slanted(heading)) continue;
            const tac_pos by = heading_offset(heading);
            const vec cost = vec_load(steps->lines[heading][y]);
            const vec is_best =
                vec_equal16(vec_adds16(frame[y + 1 + by.y].by_dx[by.x + 1], cost), lanes);
            best = vec_or(best, vec_and(is_best, vec_splat16(1U << heading)));
            const vec worth = slanted && !is_slanted(heading) ? vec_or(cost, bonus) : cost;
            try_descent(&descent, vec_and(worth, is_best), vec_load(names->name[heading][y & 1]));
        }
        const vec is_new = vec_without(lanes_at_most(lanes, ceiling), lanes_at_most(lanes, floor));
        const vec noted = vec_or(best, vec_shl16(descent.directions, 8));
        vec_merge(notes->row[y], vec_and(noted, is_new));
    }
}

void TIERED(note_block)(const tac_field *field, const struct step_names *names, uint32_t slot,
                        const struct block_steps *steps, uint32_t floor, uint32_t ceiling) {
    if (field->grid.topology == TAC_SQUARE4)
        note_rows(field, names, false, slot, steps, vec_splat16(floor), vec_splat16(ceiling));
    else note_rows(field, names, true, slot, steps, vec_splat16(floor), vec_splat16(ceiling));
}

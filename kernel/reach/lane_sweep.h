/* Takes every step from some rows of a page at once, again and again until no lane rises. */
#ifndef TAC_REACH_LANE_SWEEP_H
#define TAC_REACH_LANE_SWEEP_H

#include "reach/lane_math.h"

/* The best offers to one row, before those from the sides have moved their one column. */
struct offers {
    vec upright, eastward, westward;
};

/* A row about to step. `floor` is the least that an allowed step leaves. */
struct stepping_row {
    vec lanes, floor;
    const struct lane_row *steps;
};

ALWAYS_INLINE struct stepping_row stepping_row_of(bool wide, uint32_t style, vec lanes,
                                                  vec overspends, const struct lane_row *steps) {
    if (!(style & LANES_RULED)) return (struct stepping_row){lanes, vec_zero(), steps};
    /* One who overspends cannot go on with nothing left, and otherwise always can. */
    const vec one = lanes_splat(wide, 1),
              spent = vec_and(lanes_equal(wide, lanes, one), overspends);
    lanes = vec_without(lanes, spent);
    return (struct stepping_row){lanes, vec_and(lanes_min(wide, lanes, one), overspends), steps};
}

ALWAYS_INLINE vec offer_toward(bool wide, uint32_t style, const struct stepping_row *from,
                               int32_t heading) {
    if (is_slanted(heading) && !(style & LANES_SLANTED)) return vec_zero();
    const struct lane_row *step = from->steps + slot_of_heading(style, heading);
    const vec left = lanes_subs(wide, from->lanes, vec_load(step));
    return style & LANES_RULED
               ? lanes_min(wide, lanes_max(wide, left, from->floor), vec_load(step + HEADINGS))
               : left;
}

ALWAYS_INLINE vec better_offer(bool wide, uint32_t style, vec best, const struct stepping_row *from,
                               int32_t heading) {
    return is_slanted(heading) && !(style & LANES_SLANTED)
               ? best
               : lanes_max(wide, best, offer_toward(wide, style, from, heading));
}

/* Returns whether a lane rose past `spent`. */
ALWAYS_INLINE uint64_t take_offers(bool wide, struct lane_row *row, struct offers offers,
                                   vec spent) {
    const vec before = vec_load(row);
    const vec sideways =
        lanes_max(wide, lanes_east(wide, offers.eastward), lanes_west(wide, offers.westward));
    const vec after = lanes_max(wide, lanes_max(wide, before, offers.upright), sideways);
    vec_store(row, after);
    const vec known = lanes_max(wide, before, spent);
    return vec_mask8(vec_equal8(lanes_min(wide, after, known), after)) != UINT32_MAX;
}

/* One step from each row of [top, end). No row waits for another, so the CPU stays busy. Returns a
 * bit for each row in which a lane rose past `spent`, and so may step on. */
ALWAYS_INLINE uint32_t sweep_rows(bool wide, uint32_t style, struct lane_page *page, vec overspends,
                                  vec spent, int32_t top, int32_t end) {
    struct lane_row *row = page->lanes + FIRST_LANE_ROW + top;
    const struct lane_row *steps = page->steps + top * steps_per_row(style);
    struct offers above = {vec_zero(), vec_zero(), vec_zero()}, level = above;
    uint64_t risen = 0;
    for (int32_t y = top; y < end; y++, row++, steps += steps_per_row(style)) {
        const struct stepping_row from =
            stepping_row_of(wide, style, vec_load(row), overspends, steps);
        above.upright = better_offer(wide, style, above.upright, &from, HEADING_N);
        above.eastward = better_offer(wide, style, above.eastward, &from, HEADING_NE);
        above.westward = better_offer(wide, style, above.westward, &from, HEADING_NW);
        risen |= take_offers(wide, row - 1, above, spent) << y;
        above = level;
        above.eastward = style & LANES_SLANTED
                             ? better_offer(wide, style, level.eastward, &from, HEADING_E)
                             : offer_toward(wide, style, &from, HEADING_E);
        above.westward = style & LANES_SLANTED
                             ? better_offer(wide, style, level.westward, &from, HEADING_W)
                             : offer_toward(wide, style, &from, HEADING_W);
        level = (struct offers){offer_toward(wide, style, &from, HEADING_S),
                                offer_toward(wide, style, &from, HEADING_SE),
                                offer_toward(wide, style, &from, HEADING_SW)};
    }
    risen |= take_offers(wide, row - 1, above, spent) << end;
    risen |= take_offers(wide, row, level, spent) << (end + 1);
    return (uint32_t)(risen >> 1);
}

#endif

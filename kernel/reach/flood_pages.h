/* The pages of a walk on bitboards, and one level on those that are awake. */
#ifndef TAC_REACH_FLOOD_PAGES_H
#define TAC_REACH_FLOOD_PAGES_H

#include "reach/flood_steps.h"

enum { NORTH_PAGE, SOUTH_PAGE, WEST_PAGE, EAST_PAGE, PAGE_SIDES };
enum { PAGE_LANE_DIGITS = 8 };

/* What a page shows its neighbours. It only grows or repeats, so a sleeping page's does no harm. */
struct outflow {
    vec moving;
    vec rising, falling; /* what has moved sideways in this level, and goes on up or down */
    vec steps[HEADINGS];
};

struct flood_page {
    struct kept_page kept;
    const struct outflow *sides[PAGE_SIDES];
    int32_t epoch; /* the last in which it was awake */
    struct patch_state state;
    vec starts;
    vec level; /* what has moved sideways in this level, and stays in its row */
    vec busy;  /* the tiles that may still change others */
    vec lanes[PAGE_LANE_DIGITS];
    struct outflow out;
    struct patch_steps ways; /* absent if the style is open */
};

struct awake_page {
    struct flood_page *page; /* while levels are taken */
    uint32_t number;
};

ALWAYS_INLINE vec from_the_west(vec own, vec west) {
    return vec_or(vec_add16(own, own), vec_shr16(west, PATCH - 1));
}

ALWAYS_INLINE vec from_the_east(vec own, vec east) {
    return vec_or(vec_shr16(own, 1), vec_shl16(east, PATCH - 1));
}

ALWAYS_INLINE void spread_open_page(struct flood_page *page, bool slanted,
                                    const struct slants *slants) {
    const vec moving = page->out.moving,
              east = from_the_west(moving, page->sides[WEST_PAGE]->moving),
              west = from_the_east(moving, page->sides[EAST_PAGE]->moving);
    const struct spreading parts =
        spread_sideways(moving, east, west, slants, slanted ? SPREAD_ALL : SPREAD_STRAIGHT);
    page->level = vec_or(east, west);
    page->out.rising = parts.rising;
    page->out.falling = parts.falling;
}

ALWAYS_INLINE vec sideways_steps(const struct flood_page *page, int32_t eastward,
                                 int32_t westward) {
    return vec_or(
        from_the_west(page->out.steps[eastward], page->sides[WEST_PAGE]->steps[eastward]),
        from_the_east(page->out.steps[westward], page->sides[EAST_PAGE]->steps[westward]));
}

ALWAYS_INLINE void spread_page_steps(struct flood_page *page, bool slanted) {
    const vec north = page->out.steps[HEADING_N], south = page->out.steps[HEADING_S];
    page->level = sideways_steps(page, HEADING_E, HEADING_W);
    page->out.rising =
        slanted ? vec_or(north, sideways_steps(page, HEADING_NE, HEADING_NW)) : north;
    page->out.falling =
        slanted ? vec_or(south, sideways_steps(page, HEADING_SE, HEADING_SW)) : south;
}

ALWAYS_INLINE vec page_arrivals(const struct flood_page *page) {
    return vec_or(page->level,
                  vec_or(vec_up16(page->out.rising, page->sides[SOUTH_PAGE]->rising),
                         vec_down16(page->out.falling, page->sides[NORTH_PAGE]->falling)));
}

ALWAYS_INLINE void take_page_steps(struct flood_page *page, enum flood_style style, bool slanted) {
    vec *age = page->state.digits;
    if (style == FLOOD_PRICED) {
        page->busy = vec_without(page->out.moving, vec_and(vec_and(age[0], age[1]), age[2]));
        count_up(age, page->out.moving, &page->ways, slanted, page->out.steps);
        return;
    }
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        if (slanted || !is_slanted(heading))
            page->out.steps[heading] = vec_and(page->out.moving, page->ways.gates[heading]);
}

/* `lane` is that of the tiles which it enters, or 0 if lanes are not counted. */
ALWAYS_INLINE void enter_page_tiles(struct flood_page *page, enum flood_style style, bool is_heavy,
                                    uint32_t lane) {
    struct patch_state *state = &page->state;
    const vec touched = page_arrivals(page), before = state->due;
    const vec waiting = vec_without(vec_and(touched, state->open), before);
    if (style == FLOOD_PRICED) {
        state->due = vec_or(before, touched);
        page->out.moving = vec_or(page->out.moving, vec_and(touched, state->passable));
        page->busy = vec_or(page->busy, waiting);
        return;
    }
    page->out.moving = vec_or(page->out.moving, count_down(state, is_heavy, touched));
    page->busy = waiting;
    for (const vec entered = vec_and(waiting, state->due); lane; lane &= lane - 1)
        page->lanes[lowest_bit(lane)] = vec_or(page->lanes[lowest_bit(lane)], entered);
}

/* Each pass reads of its neighbours only what the pass before wrote. */
ALWAYS_INLINE void flood_page_level(const struct awake_page *first, const struct awake_page *end,
                                    enum flood_style style, bool slanted,
                                    const struct slants *slants, bool is_heavy, uint32_t lane) {
    for (const struct awake_page *awake = first; style != FLOOD_OPEN && awake < end; awake++)
        take_page_steps(awake->page, style, slanted);
    for (const struct awake_page *awake = first; awake < end; awake++) {
        if (style == FLOOD_OPEN) spread_open_page(awake->page, slanted, slants);
        else spread_page_steps(awake->page, slanted);
    }
    for (const struct awake_page *awake = first; awake < end; awake++)
        enter_page_tiles(awake->page, style, is_heavy, lane);
}

#endif

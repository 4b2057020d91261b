/* The pages of the lane kernel: 32 rows of one vector each, in lanes of 8 or 16 bits. */
#ifndef TAC_REACH_LANES_H
#define TAC_REACH_LANES_H

#include "reach/choice.h"
#include "search/distance_map.h"

enum { PAGE_ROWS = 32, ROW_BYTES = 32, FIRST_LANE_ROW = 1 };

/* The greatest budget, in levels. The lane above it is the start's, and nothing pays the next. */
enum { MOST_BYTE_LEVELS = TOP_PRICE - 1, MOST_SHORT_LEVELS = 0xFFFF - 2 };

/* The bits of a distance map's style. */
enum {
    LANES_SLANTED = 1, /* eight headings, and not four */
    LANES_RULED = 2,   /* each step also has a ceiling on what it leaves */
    LANES_OVERSPEND = 4
};

struct lane_row {
    _Alignas(ROW_BYTES) uint8_t bytes[ROW_BYTES];
};

struct lane_page {
    struct page page;
    uint16_t blocked[2][PAGE_ROWS], stuck[2][PAGE_ROWS]; /* stuck: blocked, or it halts */
    uint32_t dirty;                       /* rows that rose since their steps were last taken */
    int32_t ready_top, ready_end;         /* the rows whose steps are filled in */
    struct lane_row lanes[PAGE_ROWS + 2]; /* the outer two gather offers to other pages */
    /* For each row: the levels that the step in each heading takes, or all ones. If the style is
     * ruled, then the ceilings: 0 if forbidden, 1 if it drains, else all ones. */
    struct lane_row steps[];
};

/* A row beside those that have steps may hold tiles that were reached with too little to go on. */
static inline int32_t first_row_in_use(const struct lane_page *page) {
    return max32(page->ready_top - 1, 0);
}
static inline int32_t end_of_rows_in_use(const struct lane_page *page) {
    return min32(page->ready_end + 1, PAGE_ROWS);
}

static inline int32_t headings_of_style(uint32_t style) {
    return style & LANES_SLANTED ? HEADINGS : 4;
}
static inline int32_t steps_per_row(uint32_t style) {
    return style & LANES_RULED ? 2 * HEADINGS : headings_of_style(style);
}

/* Halving numbers the four straight headings from 0 to 3. */
static inline int32_t slot_of_heading(uint32_t style, int32_t heading) {
    return style & LANES_SLANTED ? heading : heading / 2;
}

static inline int32_t read_lane(const void *lanes, bool wide, ptrdiff_t index) {
    return wide ? ((const uint16_t *)lanes)[index] : ((const uint8_t *)lanes)[index];
}

static inline int32_t lane_in(const struct page *page, bool wide, int32_t place) {
    return read_lane(((const struct lane_page *)page)->lanes + FIRST_LANE_ROW, wide, place);
}

/* The cost of a tile of the grid, in a distance map whose form is known when compiling. */
ALWAYS_INLINE int32_t cost_in_pages(const struct distance_map *map, enum map_form form,
                                    tac_pos at) {
    const int32_t x = at.x - map->origin.x, y = at.y - map->origin.y, across = page_shift_x(form),
                  down = page_shift_y(form);
    const uint32_t entry = (map->memory->directory.items)[(y >> down) * map->pitch + (x >> across)];
    if (!entry) return TAC_UNREACHABLE;
    const struct page *page = page_at(map, entry - 1);
    const int32_t place = (y & ((1 << down) - 1)) << across | (x & ((1 << across) - 1));
    return form == FORM_CELLS ? cell_cost(map, ((const struct cell_page *)page)->cells[place])
                              : lane_cost(map, lane_in(page, form == FORM_SHORTS, place));
}

/* What a step from the tile in column x of row y leaves of `lane`: the kernel's own sum, for one.
 */
ALWAYS_INLINE int32_t lane_after_step(const struct lane_page *page, bool wide, uint32_t style,
                                      int32_t x, int32_t y, int32_t lane, int32_t heading) {
    const struct lane_row *step =
        page->steps + y * steps_per_row(style) + slot_of_heading(style, heading);
    const int32_t left = max32(lane - read_lane(step, wide, x), 0);
    if (!(style & LANES_RULED)) return left;
    const int32_t ceiling = read_lane(step + HEADINGS, wide, x);
    if (!(style & LANES_OVERSPEND)) return min32(left, ceiling);
    return lane > 1 ? min32(max32(left, 1), ceiling) : 0;
}

/* Fills an empty distance map with one turn of a walk that has a start. The style and the width
 * must serve it.  Returns false if the walk may go on past what 16 bits hold. */
DECLARE_TIERED(int32_t, walk_in_lanes,
               (tac_context * context, const struct walk *walk, bool wide,
                struct distance_map *map));

/* Fills in the steps of some rows of a page. */
DECLARE_TIERED(void, fill_lane_steps,
               (const struct walk *walk, const struct distance_map *map, struct lane_page *page,
                int32_t top, int32_t end));

/* The greatest cost that divides every step and all that the budget rule can leave. */
static inline uint32_t lane_unit(const struct walk *walk) {
    const need_bits uneven = NEEDS_CEILINGS | NEEDS_LINKS;
    return (walk->needs | walk->costs->needs) & uneven ? 1
                                                       : (uint32_t)walk->costs->steps.common_factor;
}

/* Most walks are spared the division. */
static inline uint32_t in_units(uint32_t cost, uint32_t unit) {
    return UNLIKELY(unit > 1) ? cost / unit : cost;
}

#endif

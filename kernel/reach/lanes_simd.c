/* Walks at any costs, with a lane for each tile. Each page is swept until nothing in it rises, and
 * then offers its edges to the pages around. Pages and links wait in a heap, the most budget first;
 * for pages that only saves work, and for links it means that each is taken once. */

#include "move/masks.h"
#include "reach/flood_steps.h"
#include "reach/lane_sweep.h"
#include "search/taken_links.h"

/* An item of the heap is a page's number, or this and a link's packed entry. */
#define IS_ENTRY (UINT32_C(1) << 31)

/* Rows get their steps this many at a time. */
enum { ROWS_AHEAD = 4 };

/* However large the budget, walls may keep a walk within this many rows of its start. */
enum { MOST_FIRST_ROWS = 4 };

struct lane_search {
    tac_context *context;
    const struct walk *walk;
    struct distance_map *map;
    struct taken_links links;
    struct heap *waiting;
    int32_t first_rows; /* on either side of the start: those that a walk is likely to leave */
    uint32_t spent;     /* a lane of no more than this pays for no move */
};

static struct lane_page *lane_page_at(const struct distance_map *map, uint32_t number) {
    return (struct lane_page *)page_at(map, number);
}

static tac_status wait_in_heap(const struct lane_search *search, uint32_t lane, uint32_t item) {
    return heap_add(search->waiting, &search->context->allocator, (uint32_t)search->map->top - lane,
                    item);
}

/* The anchors of a page at which the piece meets an optional mask. */
NEVER_INLINE void cut_page_mask(const struct walk *walk, const tac_set *mask, tac_pos corner,
                                int32_t strips, uint16_t (*meets)[PAGE_ROWS]) {
    const tac_grid *grid = &walk->costs->grid;
    if (mask && exempts_one_tile(walk) && patch_touches(grid, corner.x, corner.y) &&
        patch_touches(grid, corner.x + PATCH, corner.y + PATCH)) {
        const struct bitmap bits = mask->bits;
        vec cuts[BOARD_PATCHES];
        EACH_PATCH(i, 2)
            cuts[i] = patch_cut(
                (struct bitmap){bits.origin + column * bits.pitch + row * PATCH, bits.pitch},
                corner.x, corner.y);
        EACH_PATCH(i, 2) vec_store(meets[column] + row * PATCH, cuts[i]);
        const uint32_t x = (uint32_t)(walk->at.x - corner.x), y = (uint32_t)(walk->at.y - corner.y);
        if ((x | y) < PAGE_ROWS) meets[x / PATCH][y] &= (uint16_t)~column_bit((int32_t)x);
        return;
    }
    for (int32_t i = 0; i < 2 * strips; i++) {
        const tac_pos at = {corner.x + i / 2 * PATCH, corner.y + i % 2 * PATCH};
        vec cut = vec_zero();
        if (mask && patch_touches(grid, at.x, at.y)) TIERED(cut_any_mask)(walk, mask, at, &cut);
        vec_store(meets[i / 2] + i % 2 * PATCH, cut);
    }
}

static void cut_page_masks(const struct walk *walk, int32_t strips, struct lane_page *page) {
    const tac_pos corner = page->page.corner;
    cut_page_mask(walk, walk->blocked, corner, strips, page->blocked);
    if (!walk->halts) {
        memcpy(page->stuck, page->blocked, sizeof page->stuck);
        return;
    }
    cut_page_mask(walk, walk->halts, corner, strips, page->stuck);
    for (int32_t i = 0; i < 2 * strips; i++) {
        const int32_t strip = i / 2, top = i % 2 * PATCH;
        vec halts = vec_load(page->stuck[strip] + top);
        /* A turn's starts never halt it. */
        if (walk->starts)
            halts = vec_without(
                halts, patch_cut_anywhere(walk->starts, corner.x + strip * PATCH, corner.y + top));
        vec_store(page->stuck[strip] + top, vec_or(halts, vec_load(page->blocked[strip] + top)));
    }
}

/* The number of a tile's page, which is made if need be; or a status. */
static int32_t touch_page(const struct lane_search *search, tac_pos at) {
    struct distance_map *map = search->map;
    const uint32_t entry = *directory_entry(map, at);
    if (entry) return (int32_t)entry - 1;
    struct page *added = NULL;
    TRY(tac__add_page(map, at, &added));
    struct lane_page *page = (struct lane_page *)added;
    page->dirty = 0;
    page->ready_top = PAGE_ROWS;
    page->ready_end = 0;
    for (int32_t y = 0; y < PAGE_ROWS; y += PATCH) {
        UNROLL
        for (int32_t i = 0; i < PATCH; i++)
            vec_store(page->lanes + FIRST_LANE_ROW + y + i, vec_zero());
    }
    vec_store(page->lanes, vec_zero());
    vec_store(page->lanes + FIRST_LANE_ROW + PAGE_ROWS, vec_zero());
    cut_page_masks(search->walk, map->form == FORM_SHORTS ? 1 : 2, page);
    return (int32_t)map->count - 1;
}

/* Returns whether the lane rose. */
ALWAYS_INLINE bool raise_lane(bool wide, struct lane_page *page, int32_t x, int32_t y,
                              int32_t lane) {
    struct lane_row *row = page->lanes + FIRST_LANE_ROW + y;
    const int32_t before = read_lane(row, wide, x);
    if (wide) ((uint16_t *)row)[x] = (uint16_t)max32(lane, before);
    else row->bytes[x] = (uint8_t)max32(lane, before);
    page->dirty |= (uint32_t)(lane > before) << y;
    return lane > before;
}

static tac_status offer_to_tile(struct lane_search *search, tac_pos at, int32_t lane) {
    if (lane <= 0) return TAC_OK;
    const int32_t number = touch_page(search, at);
    TRY(number);
    struct lane_page *page = lane_page_at(search->map, (uint32_t)number);
    const bool was_waiting = page->dirty;
    const bool rose = raise_lane(search->map->form == FORM_SHORTS, page, at.x - page->page.corner.x,
                                 at.y - page->page.corner.y, lane);
    /* The starts all have the top lane, so a page waits once for all of its own. */
    if (!rose || (was_waiting && lane == search->map->top && !search->walk->costs->links.count))
        return TAC_OK;
    return wait_in_heap(search, (uint32_t)lane, (uint32_t)number);
}

/* Hands the offers that left a page upward or downward to the page there. */
ALWAYS_INLINE tac_status spill_row(bool wide, struct lane_search *search, uint32_t from,
                                   bool downward) {
    struct lane_page *page = lane_page_at(search->map, from);
    struct lane_row *outer = page->lanes + (downward ? FIRST_LANE_ROW + PAGE_ROWS : 0);
    const vec offers = vec_load(outer);
    if (!vec_any(offers)) return TAC_OK;
    const int32_t number = touch_page(
        search, (tac_pos){page->page.corner.x, page->page.corner.y + (downward ? PAGE_ROWS : -1)});
    TRY(number);
    page = lane_page_at(search->map, (uint32_t)number);
    const int32_t y = downward ? 0 : PAGE_ROWS - 1;
    const vec before = vec_load(page->lanes + FIRST_LANE_ROW + y),
              after = lanes_max(wide, before, offers);
    const vec gains = vec_without(after, lanes_equal(wide, after, before));
    if (!vec_any(gains)) return TAC_OK;
    vec_store(page->lanes + FIRST_LANE_ROW + y, after);
    page->dirty |= 1U << y;
    return wait_in_heap(search, greatest_lane(wide, gains), (uint32_t)number);
}

/* The same for the steps out of the first or last column, from the rows that have a bit. */
ALWAYS_INLINE tac_status spill_column(bool wide, uint32_t style, struct lane_search *search,
                                      uint32_t from, bool eastward, uint32_t rows) {
    const struct lane_page *page = lane_page_at(search->map, from);
    const int32_t x = eastward ? page_columns(wide) - 1 : 0, top = lowest_bit(rows),
                  end = highest_bit(rows) + 1;
    const tac_pos beside = {page->page.corner.x + (eastward ? x + 1 : -1), page->page.corner.y};
    uint16_t offers[PAGE_ROWS + 2] = {0};
    int32_t any = 0;
    for (int32_t y = top; y < end; y++) {
        const int32_t lane = read_lane(page->lanes + FIRST_LANE_ROW + y, wide, x);
        UNROLL
        for (int32_t dy = -1; dy <= 1; dy++) {
            if (dy && !(style & LANES_SLANTED)) continue;
            const int32_t offer = lane_after_step(
                page, wide, style, x, y, lane,
                heading_of((struct step){.dx = eastward ? 1 : -1, .dy = (int16_t)dy}));
            offers[y + dy + 1] = (uint16_t)max32(offers[y + dy + 1], offer);
            any |= offer;
        }
    }
    if (!any) return TAC_OK;
    TRY(offer_to_tile(search, (tac_pos){beside.x, beside.y - 1}, offers[0]));
    TRY(offer_to_tile(search, (tac_pos){beside.x, beside.y + PAGE_ROWS}, offers[PAGE_ROWS + 1]));
    const int32_t number = touch_page(search, (tac_pos){beside.x, beside.y + top});
    TRY(number);
    struct lane_page *next = lane_page_at(search->map, (uint32_t)number);
    int32_t best = 0;
    for (int32_t y = max32(top - 1, 0); y < min32(end + 1, PAGE_ROWS); y++)
        best = max32(best, raise_lane(wide, next, page_columns(wide) - 1 - x, y, offers[y + 1])
                               ? offers[y + 1]
                               : 0);
    return best ? wait_in_heap(search, (uint32_t)best, (uint32_t)number) : TAC_OK;
}

/* Lets the entries of links wait, in the rows that have a bit. */
static tac_status find_entries(struct lane_search *search, uint32_t number, uint32_t rows) {
    const struct lane_page *page = lane_page_at(search->map, number);
    const tac_costs *costs = search->walk->costs;
    const bool wide = search->map->form == FORM_SHORTS;
    for (int32_t left = 0; left < page_columns(wide); left += PATCH) {
        if (!patch_touches(&costs->grid, page->page.corner.x + left, 0)) continue;
        for (uint32_t ahead = rows; ahead; ahead &= ahead - 1) {
            const int32_t y = lowest_bit(ahead);
            const tac_pos first = {page->page.corner.x + left, page->page.corner.y + y};
            uint32_t entries = bitmap_row_from(costs->links.tiles[PORT_ENTRY], first.x, first.y) &
                               ~(uint32_t)page->stuck[left / PATCH][y];
            for (; entries; entries &= entries - 1) {
                const int32_t x = lowest_bit(entries),
                              lane = read_lane(page->lanes + FIRST_LANE_ROW + y, wide, left + x);
                if (lane)
                    TRY(wait_in_heap(search, (uint32_t)lane,
                                     IS_ENTRY | pack_tile((tac_pos){first.x + x, first.y})));
            }
        }
    }
    return TAC_OK;
}

static tac_status take_lane_links(struct lane_search *search, tac_pos at, int32_t lane) {
    const tac_costs *costs = search->walk->costs;
    const int32_t top = search->map->top;
    for (const struct port *port = first_port(&costs->links, PORT_ENTRY, at); port;
         port = next_port(port)) {
        if (!take_link(&search->links, link_of(port))) continue;
        for (uint32_t i = 0; i < link_of(port)->exit_count; i++) {
            const int64_t total =
                spend_on_link(search->walk, top - lane, link_of(port), link_exit(link_of(port), i));
            if (total != FORBIDDEN)
                TRY(offer_to_tile(search, link_exit(link_of(port), i), (int32_t)(top - total)));
        }
    }
    return TAC_OK;
}

NEVER_INLINE void ready_rows(const struct lane_search *search, struct lane_page *page, int32_t top,
                             int32_t end) {
    const int32_t ahead =
        search->map->count == 1 && !page->ready_end ? search->first_rows : ROWS_AHEAD;
    top = top < page->ready_top ? max32(top - ahead, 0) : page->ready_top;
    end = end > page->ready_end ? min32(end + ahead, PAGE_ROWS) : page->ready_end;
    if (page->ready_top >= page->ready_end) {
        page->ready_top = end;
        page->ready_end = end;
    }
    if (top < page->ready_top)
        TIERED(fill_lane_steps)(search->walk, search->map, page, top, page->ready_top);
    if (end > page->ready_end)
        TIERED(fill_lane_steps)(search->walk, search->map, page, page->ready_end, end);
    page->ready_top = top;
    page->ready_end = end;
}

/* Returns a bit for each row that it took steps from. */
ALWAYS_INLINE uint32_t sweep_page(bool wide, uint32_t style, const struct lane_search *search,
                                  struct lane_page *page) {
    const vec overspends = search->map->style & LANES_OVERSPEND ? vec_ones() : vec_zero();
    uint32_t risen = 0;
    for (uint32_t dirty = page->dirty; dirty;) {
        const int32_t top = lowest_bit(dirty), end = highest_bit(dirty) + 1;
        risen |= dirty;
        if (UNLIKELY(top < page->ready_top || end > page->ready_end))
            ready_rows(search, page, top, end);
        dirty =
            sweep_rows(wide, style, page, overspends, lanes_splat(wide, search->spent), top, end);
    }
    page->dirty = 0;
    return risen;
}

ALWAYS_INLINE tac_status settle_page(bool wide, struct lane_search *search, uint32_t number) {
    struct lane_page *page = lane_page_at(search->map, number);
    const uint32_t style = search->map->style;
    const uint32_t risen = style & LANES_RULED
                               ? sweep_page(wide, LANES_RULED | LANES_SLANTED, search, page)
                           : style & LANES_SLANTED ? sweep_page(wide, LANES_SLANTED, search, page)
                                                   : sweep_page(wide, 0, search, page);
    vec any = vec_zero();
    for (int32_t y = lowest_bit(risen); y <= highest_bit(risen); y++)
        any = vec_or(any, vec_load(page->lanes + FIRST_LANE_ROW + y));
    const uint32_t columns = lanes_in_use(wide, any);
    for (int32_t side = 0; side < 2; side++) {
        TRY(spill_row(wide, search, number, side));
        if (columns >> side * (page_columns(wide) - 1) & 1)
            TRY(spill_column(wide, style, search, number, side, risen));
    }
    return search->walk->costs->links.count ? find_entries(search, number, risen) : TAC_OK;
}

static tac_status settle_pages(struct lane_search *search) {
    const struct walk *walk = search->walk;
    if (!walk->starts) TRY(offer_to_tile(search, walk->at, search->map->top));
    for (tac_pos at = BEFORE_FIRST_TILE; walk->starts && tac_set_next(walk->starts, &at);)
        TRY(offer_to_tile(search, at, search->map->top));
    while (search->waiting->count) {
        const int32_t lane = search->map->top - (int32_t)heap_least(search->waiting);
        const uint32_t item = heap_take(search->waiting);
        if (item & IS_ENTRY) TRY(take_lane_links(search, unpack_tile(item & ~IS_ENTRY), lane));
        else if (!lane_page_at(search->map, item)->dirty) continue;
        else
            TRY(search->map->form == FORM_SHORTS ? settle_page(true, search, item)
                                                 : settle_page(false, search, item));
    }
    return TAC_OK;
}

/* Until now a blocked tile could be entered, and only not left. Returns the least lane less one,
 * in 16 bits. */
ALWAYS_INLINE vec finish_page(bool wide, const struct walk *walk, struct distance_map *map,
                              struct lane_page *page) {
    struct page *bits = &page->page;
    uint16_t no_stop[2][PAGE_ROWS];
    cut_page_mask(walk, walk->no_stop, bits->corner, page_columns(wide) / PATCH, no_stop);
    vec least = vec_ones();
    uint32_t columns = 0, rows = 0;
    UNROLL
    for (int32_t i = 0; i < 4; i++) vec_store(bits->tiles[i / 2] + i % 2 * PATCH, vec_zero());
    for (int32_t y = first_row_in_use(page), end = end_of_rows_in_use(page); y < end; y++) {
        struct lane_row *row = page->lanes + FIRST_LANE_ROW + y;
        const vec lanes = vec_without(
            vec_load(row),
            lanes_of_bits(wide, row_of_strips(wide, page->blocked[0], page->blocked[1], y)));
        const uint32_t reached = lanes_in_use(wide, lanes);
        vec_store(row, lanes);
        bits->tiles[0][y] = (uint16_t)reached;
        bits->tiles[1][y] = (uint16_t)(reached >> PATCH);
        columns |= reached;
        rows |= (uint32_t)(reached != 0) << y;
        if (wide) least = vec_min16(least, vec_add16(lanes, vec_ones()));
    }

    if (rows) map->box = box_join(map->box, box_of_bits(bits->corner, columns, rows));
    for (int32_t left = 0; left < page_columns(wide); left += PATCH) {
        for (int32_t top = 0; top < PAGE_ROWS; top += PATCH) {
            vec_store(bits->stops[left / PATCH] + top,
                      vec_without(vec_load(bits->tiles[left / PATCH] + top),
                                  vec_load(no_stop[left / PATCH] + top)));
        }
    }
    return least;
}

static uint32_t style_of(const struct walk *walk) {
    const need_bits needs = walk->needs | walk->costs->needs;
    if (needs & NEEDS_CEILINGS)
        return LANES_RULED | LANES_SLANTED | (needs & NEEDS_OVERSPEND ? LANES_OVERSPEND : 0U);
    return walk->costs->grid.topology == TAC_SQUARE4 ? 0 : LANES_SLANTED;
}

/* The walk is taken to keep the pace at which its map's walks cross a small board. */
static int32_t likely_rows(const struct walk *walk, int64_t radius) {
    const int32_t across = board_radius(LARGEST_BOARD),
                  levels = max32((int32_t)scale_for(walk->costs, walk->costs->needs)->board_levels,
                                 across),
                  steps = clamp32(radius - 1, 0, TAC_MAX_SIDE);
    return min32((steps * across + levels - 1) / levels, MOST_FIRST_ROWS);
}

static uint32_t spent_lane(const struct walk *walk, const struct distance_map *map, bool wide) {
    if (walk_needs(walk) & (NEEDS_CEILINGS | NEEDS_LINKS)) return 0;
    const int32_t factor = min32(map->factors[0].levels, map->factors[1].levels);
    return (uint32_t)min32(walk->costs->cheapest * factor, wide ? 0xFFFF : 0xFF);
}

int32_t TIERED(walk_in_lanes)(tac_context *context, const struct walk *walk, bool wide,
                              struct distance_map *map) {
    const uint32_t unit = lane_unit(walk), levels = in_units(walk->budget, unit);
    ASSERT(wide || levels <= MOST_BYTE_LEVELS);
    map->style = style_of(walk);
    map->unit = (int32_t)unit;
    map->top = (int32_t)min64(levels, MOST_SHORT_LEVELS) + 1;
    const struct ground *ground = &walk->costs->ground;
    for (int32_t i = 0; i < 2; i++) {
        const int32_t factor =
            (int32_t)in_units((uint32_t)(i ? ground->diagonal : ground->straight), unit);
        map->factors[i] =
            (struct lane_factor){factor, min32((wide ? 0xFFFF : 0xFF) / factor, TOP_PRICE)};
    }
    const size_t size = sizeof(struct lane_page) +
                        (size_t)steps_per_row(map->style) * PAGE_ROWS * sizeof(struct lane_row);
    const int64_t radius = walk_radius(walk);
    TRY(tac__open_map(map, wide ? FORM_SHORTS : FORM_BYTES, size, walk->at, radius));
    struct lane_search search = {.context = context,
                                 .walk = walk,
                                 .map = map,
                                 .waiting = borrow_heap(context, HEAP_PAGES),
                                 .first_rows = likely_rows(walk, radius),
                                 .spent = spent_lane(walk, map, wide)};
    TRY(start_taking_links(context, walk->costs, &search.links));
    const tac_status status = settle_pages(&search);
    stop_taking_links(&search.links);
    TRY(status);
    vec least = vec_ones();
    for (uint32_t i = 0; i < map->count; i++) {
        if (wide) least = vec_min16(least, finish_page(true, walk, map, lane_page_at(map, i)));
        else finish_page(false, walk, map, lane_page_at(map, i));
    }
    return levels <= MOST_SHORT_LEVELS ||
           (int64_t)vec_least16(least) * unit >= dearest_move(walk->costs);
}

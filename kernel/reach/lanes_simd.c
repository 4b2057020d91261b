/* Walks at any costs, with a lane for each tile. Each pane is swept until nothing in it rises, and
 * then offers its edges to the panes around. Panes and links wait in a heap, the most budget first;
 * for panes that only saves work, and for links it means that each is taken once. */
#include "base/heap.h"
#include "move/taken_links.h"
#include "reach/lane_sweep.h"
#include "reach/masks.h"

/* An item of the heap is a lane above a pane's number, or above this and a link's packed entry. */
#define IS_ENTRY (UINT32_C(1) << 31)

/* Rows get their steps this many at a time. */
enum { ROWS_AHEAD = 4 };

struct lane_search {
    tac_context *context;
    const struct walk *walk;
    struct sheet *sheet;
    struct taken_links links;
    size_t waiting;
    int32_t first_rows; /* on either side of the start: those that a walk is likely to come to */
};

static struct lane_pane *lane_pane_at(const struct sheet *sheet, uint32_t number) {
    return (struct lane_pane *)pane_at(sheet, number);
}

static tac_status wait_in_heap(struct lane_search *search, uint32_t lane, uint32_t item) {
    TRY(reserve_scratch(search->context, SCRATCH_SEEDS,
                        (search->waiting + (uint64_t)PANE_ROWS) * sizeof(uint64_t)));
    heap_push(search->context->scratch[SCRATCH_SEEDS].data, search->waiting++,
              (uint64_t)lane << 32 | item);
    return TAC_OK;
}

static void cut_pane_masks(const struct walk *walk, int32_t strips, struct lane_pane *pane) {
    for (int32_t strip = 0; strip < strips; strip++) {
        for (int32_t row = 0; row < PANE_ROWS; row += PATCH) {
            const int32_t x = pane->pane.corner.x + strip * PATCH, y = pane->pane.corner.y + row;
            vec blocked = vec_zero(), halts = vec_zero();
            if (patch_touches(&walk->costs->grid, x, y)) {
                blocked = cut_mask(walk, walk->blocked, x, y);
                halts = cut_halts(walk, x, y);
            }
            vec_store(pane->blocked[strip] + row, blocked);
            vec_store(pane->stuck[strip] + row, vec_or(blocked, halts));
        }
    }
}

/* The number of a tile's pane, which is made if need be; or a status. */
static int32_t touch_pane(const struct lane_search *search, tac_pos at) {
    struct sheet *sheet = search->sheet;
    const uint32_t entry = *directory_entry(sheet, at);
    if (entry) return (int32_t)entry - 1;
    struct pane *added = NULL;
    TRY(tac__add_pane(sheet, at, &added));
    struct lane_pane *pane = (struct lane_pane *)added;
    pane->dirty = 0;
    pane->ready_top = PANE_ROWS;
    pane->ready_end = 0;
    UNROLL
    for (int32_t y = 0; y < PANE_ROWS + 2; y++) vec_store(pane->lanes + y, vec_zero());
    cut_pane_masks(search->walk, sheet->form == SHEET_SHORTS ? 1 : 2, pane);
    return (int32_t)sheet->count - 1;
}

/* Returns whether the lane rose. */
ALWAYS_INLINE bool raise_lane(bool wide, struct lane_pane *pane, int32_t x, int32_t y,
                              int32_t lane) {
    struct lane_row *row = pane->lanes + FIRST_LANE_ROW + y;
    const int32_t before = read_lane(row, wide, x);
    if (wide) ((uint16_t *)row)[x] = (uint16_t)max32(lane, before);
    else row->bytes[x] = (uint8_t)max32(lane, before);
    pane->dirty |= (uint32_t)(lane > before) << y;
    return lane > before;
}

static tac_status offer_to_tile(struct lane_search *search, tac_pos at, int32_t lane) {
    if (lane <= 0) return TAC_OK;
    const int32_t number = touch_pane(search, at);
    TRY(number);
    struct lane_pane *pane = lane_pane_at(search->sheet, (uint32_t)number);
    const bool was_waiting = pane->dirty;
    const bool rose = raise_lane(search->sheet->form == SHEET_SHORTS, pane,
                                 at.x - pane->pane.corner.x, at.y - pane->pane.corner.y, lane);
    /* The starts all have the top lane, so a pane waits once for all of its own. */
    if (!rose || (was_waiting && lane == search->sheet->top && !search->walk->costs->links.count))
        return TAC_OK;
    return wait_in_heap(search, (uint32_t)lane, (uint32_t)number);
}

/* Hands the offers that left a pane upward or downward to the pane there. */
ALWAYS_INLINE tac_status spill_row(bool wide, struct lane_search *search, uint32_t from,
                                   bool downward) {
    struct lane_pane *pane = lane_pane_at(search->sheet, from);
    struct lane_row *outer = pane->lanes + (downward ? FIRST_LANE_ROW + PANE_ROWS : 0);
    const vec offers = vec_load(outer);
    if (!vec_any(offers)) return TAC_OK;
    const int32_t number = touch_pane(
        search, (tac_pos){pane->pane.corner.x, pane->pane.corner.y + (downward ? PANE_ROWS : -1)});
    TRY(number);
    pane = lane_pane_at(search->sheet, (uint32_t)number);
    const int32_t y = downward ? 0 : PANE_ROWS - 1;
    const vec before = vec_load(pane->lanes + FIRST_LANE_ROW + y),
              after = lanes_max(wide, before, offers);
    const vec gains = vec_without(after, lanes_equal(wide, after, before));
    if (!vec_any(gains)) return TAC_OK;
    vec_store(pane->lanes + FIRST_LANE_ROW + y, after);
    pane->dirty |= 1U << y;
    return wait_in_heap(search, greatest_lane(wide, gains), (uint32_t)number);
}

/* The same for the steps out of the first or last column, from the rows that have a bit. */
ALWAYS_INLINE tac_status spill_column(bool wide, uint32_t style, struct lane_search *search,
                                      uint32_t from, bool eastward, uint32_t rows) {
    const struct lane_pane *pane = lane_pane_at(search->sheet, from);
    const int32_t x = eastward ? pane_columns(wide) - 1 : 0, top = lowest_bit(rows),
                  end = highest_bit(rows) + 1;
    const tac_pos beside = {pane->pane.corner.x + (eastward ? x + 1 : -1), pane->pane.corner.y};
    uint16_t offers[PANE_ROWS + 2] = {0};
    int32_t any = 0;
    for (int32_t y = top; y < end; y++) {
        const int32_t lane = read_lane(pane->lanes + FIRST_LANE_ROW + y, wide, x);
        UNROLL
        for (int32_t dy = -1; dy <= 1; dy++) {
            if (dy && !(style & LANES_SLANTED)) continue;
            const int32_t offer = lane_after_step(
                pane, wide, style, x, y, lane,
                heading_of((struct step){.dx = eastward ? 1 : -1, .dy = (int16_t)dy}));
            offers[y + dy + 1] = (uint16_t)max32(offers[y + dy + 1], offer);
            any |= offer;
        }
    }
    if (!any) return TAC_OK;
    TRY(offer_to_tile(search, (tac_pos){beside.x, beside.y - 1}, offers[0]));
    TRY(offer_to_tile(search, (tac_pos){beside.x, beside.y + PANE_ROWS}, offers[PANE_ROWS + 1]));
    const int32_t number = touch_pane(search, (tac_pos){beside.x, beside.y + top});
    TRY(number);
    struct lane_pane *next = lane_pane_at(search->sheet, (uint32_t)number);
    int32_t best = 0;
    for (int32_t y = max32(top - 1, 0); y < min32(end + 1, PANE_ROWS); y++)
        best = max32(best, raise_lane(wide, next, pane_columns(wide) - 1 - x, y, offers[y + 1])
                               ? offers[y + 1]
                               : 0);
    return best ? wait_in_heap(search, (uint32_t)best, (uint32_t)number) : TAC_OK;
}

/* Lets the entries of links wait, in the rows that have a bit. */
static tac_status find_entries(struct lane_search *search, uint32_t number, uint32_t rows) {
    const struct lane_pane *pane = lane_pane_at(search->sheet, number);
    const tac_costs *costs = search->walk->costs;
    const bool wide = search->sheet->form == SHEET_SHORTS;
    for (int32_t left = 0; left < pane_columns(wide); left += PATCH) {
        if (!patch_touches(&costs->grid, pane->pane.corner.x + left, 0)) continue;
        for (uint32_t ahead = rows; ahead; ahead &= ahead - 1) {
            const int32_t y = lowest_bit(ahead);
            const tac_pos first = {pane->pane.corner.x + left, pane->pane.corner.y + y};
            uint32_t entries = bitmap_row_from(costs->links.tiles[PORT_ENTRY], first.x, first.y) &
                               ~(uint32_t)pane->stuck[left / PATCH][y];
            for (; entries; entries &= entries - 1) {
                const int32_t x = lowest_bit(entries),
                              lane = read_lane(pane->lanes + FIRST_LANE_ROW + y, wide, left + x);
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
    const int32_t top = search->sheet->top;
    for (const struct port *port = first_port(&costs->links, PORT_ENTRY, at); port;
         port = next_port(port)) {
        if (!take_link(&search->links, port->link)) continue;
        for (uint32_t i = 0; i < port->link->exit_count; i++) {
            const int64_t total =
                spend_on_link(search->walk, top - lane, port->link, link_exit(port->link, i));
            if (total != FORBIDDEN)
                TRY(offer_to_tile(search, link_exit(port->link, i), (int32_t)(top - total)));
        }
    }
    return TAC_OK;
}

ALWAYS_INLINE void ready_rows(const struct lane_search *search, struct lane_pane *pane, int32_t top,
                              int32_t end) {
    if (!UNLIKELY(top < pane->ready_top || end > pane->ready_end)) return;
    const int32_t ahead =
        search->sheet->count == 1 && !pane->ready_end ? search->first_rows : ROWS_AHEAD;
    top = max32(top - ahead, 0);
    end = min32(end + ahead, PANE_ROWS);
    if (pane->ready_top >= pane->ready_end) {
        pane->ready_top = end;
        pane->ready_end = end;
    }
    if (top < pane->ready_top)
        TIERED(fill_lane_steps)(search->walk, search->sheet, pane, top, pane->ready_top);
    if (end > pane->ready_end)
        TIERED(fill_lane_steps)(search->walk, search->sheet, pane, pane->ready_end, end);
    pane->ready_top = min32(pane->ready_top, top);
    pane->ready_end = max32(pane->ready_end, end);
}

ALWAYS_INLINE tac_status settle_pane(bool wide, uint32_t style, struct lane_search *search,
                                     uint32_t number) {
    struct lane_pane *pane = lane_pane_at(search->sheet, number);
    const vec overspends = search->sheet->style & LANES_OVERSPEND ? vec_ones() : vec_zero();
    uint32_t risen = 0;
    for (uint32_t dirty = pane->dirty; dirty;) {
        const int32_t top = lowest_bit(dirty), end = highest_bit(dirty) + 1;
        risen |= dirty;
        ready_rows(search, pane, top, end);
        dirty = sweep_rows(wide, style, pane, overspends, top, end);
    }
    pane->dirty = 0;
    vec any = vec_zero();
    for (int32_t y = lowest_bit(risen); y <= highest_bit(risen); y++)
        any = vec_or(any, vec_load(pane->lanes + FIRST_LANE_ROW + y));
    const uint32_t columns = lanes_in_use(wide, any);
    if (style & LANES_RULED) style = search->sheet->style;
    for (int32_t side = 0; side < 2; side++) {
        TRY(spill_row(wide, search, number, side));
        if (columns >> side * (pane_columns(wide) - 1) & 1)
            TRY(spill_column(wide, style, search, number, side, risen));
    }
    return search->walk->costs->links.count ? find_entries(search, number, risen) : TAC_OK;
}

ALWAYS_INLINE tac_status settle_in_style(bool wide, struct lane_search *search, uint32_t number) {
    const uint32_t style = search->sheet->style;
    if (style & LANES_RULED) return settle_pane(wide, LANES_RULED | LANES_SLANTED, search, number);
    return style & LANES_SLANTED ? settle_pane(wide, LANES_SLANTED, search, number)
                                 : settle_pane(wide, 0, search, number);
}

/* Half a patch of the board, 8 columns by 16 rows, lies within one pane of either width. */
enum { HALF_PATCH = PATCH / 2 };

static tac_status copy_ahead(struct lane_search *search, const struct head_start *ahead,
                             const uint8_t *lanes, tac_pos corner) {
    const struct sheet *sheet = search->sheet;
    uint32_t rows = 0;
    for (ptrdiff_t y = 0; y < PATCH; y++)
        rows |= (uint32_t)(load_word(lanes + y * ahead->side) != 0) << y;
    if (!rows) return TAC_OK;
    const int32_t number = touch_pane(search, corner);
    TRY(number);
    struct lane_pane *pane = lane_pane_at(sheet, (uint32_t)number);
    const tac_pos within = {corner.x - pane->pane.corner.x, corner.y - pane->pane.corner.y};
    const int32_t scale = ahead->level_cost / sheet->unit;
    const bool wide = sheet->form == SHEET_SHORTS;
    /* A lane is the levels left plus one, in either unit. */
    const vec one = lanes_splat(wide, 1),
              rest = lanes_splat(wide, (uint32_t)(sheet->top - (ahead->top - 1) * scale));
    for (ptrdiff_t y = 0; y < PATCH; y++, lanes += ahead->side) {
        uint8_t *row = pane->lanes[FIRST_LANE_ROW + within.y + y].bytes;
        const vec own = wide ? vec_load_widened(lanes) : vec_splat64(load_word(lanes));
        const vec left = vec_without(
            vec_add16(vec_scale16(lanes_subs(wide, own, one), scale), rest), lanes_zero(wide, own));
        if (wide) memcpy(row + 2 * within.x, &left, 2 * HALF_PATCH);
        else memcpy(row + within.x, &left, HALF_PATCH);
    }
    const bool was_waiting = pane->dirty;
    pane->dirty |= rows << within.y;
    return was_waiting ? TAC_OK : wait_in_heap(search, (uint32_t)sheet->top, (uint32_t)number);
}

static tac_status settle_panes(struct lane_search *search, const struct head_start *ahead) {
    const struct walk *walk = search->walk;
    if (!walk->starts) TRY(offer_to_tile(search, walk->at, search->sheet->top));
    for (tac_pos at = BEFORE_FIRST_TILE; walk->starts && tac_set_next(walk->starts, &at);)
        TRY(offer_to_tile(search, at, search->sheet->top));
    for (int32_t y = 0; ahead && y < ahead->side; y += PATCH) {
        const tac_pos corner = board_corner(walk->at, ahead->side / PATCH);
        for (int32_t x = 0; x < ahead->side; x += HALF_PATCH)
            TRY(copy_ahead(search, ahead, ahead->lanes + y * ahead->side + x,
                           (tac_pos){corner.x + x, corner.y + y}));
    }
    while (search->waiting) {
        const uint64_t first =
            heap_pop(search->context->scratch[SCRATCH_SEEDS].data, search->waiting--);
        const uint32_t item = (uint32_t)first;
        if (item & IS_ENTRY)
            TRY(take_lane_links(search, unpack_tile(item & ~IS_ENTRY), (int32_t)(first >> 32)));
        else if (!lane_pane_at(search->sheet, item)->dirty) continue;
        else
            TRY(search->sheet->form == SHEET_SHORTS ? settle_in_style(true, search, item)
                                                    : settle_in_style(false, search, item));
    }
    return TAC_OK;
}

/* Until now a blocked tile could be entered, and only not left. Returns the least lane less one,
 * in 16 bits. */
ALWAYS_INLINE vec finish_pane(bool wide, const struct walk *walk, struct sheet *sheet,
                              struct lane_pane *pane) {
    struct pane *bits = &pane->pane;
    vec least = vec_ones();
    uint32_t columns = 0, rows = 0;
    UNROLL
    for (int32_t i = 0; i < 4; i++) vec_store(bits->tiles[i / 2] + i % 2 * PATCH, vec_zero());
    for (int32_t y = pane->ready_top; y < pane->ready_end; y++) {
        struct lane_row *row = pane->lanes + FIRST_LANE_ROW + y;
        const vec lanes = vec_without(
            vec_load(row),
            lanes_of_bits(wide, row_of_strips(wide, pane->blocked[0], pane->blocked[1], y)));
        const uint32_t reached = lanes_in_use(wide, lanes);
        vec_store(row, lanes);
        bits->tiles[0][y] = (uint16_t)reached;
        bits->tiles[1][y] = (uint16_t)(reached >> PATCH);
        columns |= reached;
        rows |= (uint32_t)(reached != 0) << y;
        if (wide) least = vec_min16(least, vec_add16(lanes, vec_ones()));
    }
    if (rows) sheet->box = box_join(sheet->box, box_of_bits(bits->corner, columns, rows));
    for (int32_t left = 0; left < pane_columns(wide); left += PATCH) {
        for (int32_t top = 0; top < PANE_ROWS; top += PATCH) {
            const int32_t x = bits->corner.x + left, y = bits->corner.y + top;
            const vec no_stop =
                patch_touches(sheet->grid, x, y) ? cut_mask(walk, walk->no_stop, x, y) : vec_zero();
            vec_store(bits->stops[left / PATCH] + top,
                      vec_without(vec_load(bits->tiles[left / PATCH] + top), no_stop));
        }
    }
    return least;
}

static uint32_t style_of(const struct walk *walk) {
    const uint32_t needs = walk->needs | walk->costs->needs;
    if (needs & NEEDS_RULED_LANES)
        return LANES_RULED | LANES_SLANTED | (needs & NEEDS_OVERSPEND ? LANES_OVERSPEND : 0U);
    return walk->costs->grid.topology == TAC_SQUARE4 ? 0 : LANES_SLANTED;
}

int32_t TIERED(walk_in_lanes)(tac_context *context, const struct walk *walk, bool wide,
                              const struct head_start *ahead, struct sheet *sheet) {
    const uint32_t unit = lane_unit(walk), levels = walk->budget / unit;
    ASSERT(wide || levels <= MOST_BYTE_LEVELS);
    sheet->style = style_of(walk);
    sheet->unit = (int32_t)unit;
    sheet->top = (int32_t)min64(levels, MOST_SHORT_LEVELS) + 1;
    const struct ground *ground = &walk->costs->ground;
    for (int32_t i = 0; i < 2; i++) {
        const int32_t factor = (i ? ground->diagonal : ground->straight) / sheet->unit;
        sheet->factors[i] =
            (struct lane_factor){factor, min32((wide ? 0xFFFF : 0xFF) / factor, TOP_PRICE)};
    }
    const size_t size = sizeof(struct lane_pane) +
                        (size_t)steps_per_row(sheet->style) * PANE_ROWS * sizeof(struct lane_row);
    const int64_t radius = walk_radius(walk);
    TRY(tac__open_sheet(sheet, wide ? SHEET_SHORTS : SHEET_BYTES, size, walk->at, radius));
    struct lane_search search = {.context = context,
                                 .walk = walk,
                                 .sheet = sheet,
                                 .first_rows = (int32_t)min64(radius, 3 * ROWS_AHEAD)};
    TRY(start_taking_links(context, walk->costs, &search.links));
    const tac_status status = settle_panes(&search, ahead);
    stop_taking_links(&search.links);
    TRY(status);
    vec least = vec_ones();
    for (uint32_t i = 0; i < sheet->count; i++) {
        if (wide) least = vec_min16(least, finish_pane(true, walk, sheet, lane_pane_at(sheet, i)));
        else finish_pane(false, walk, sheet, lane_pane_at(sheet, i));
    }
    return levels <= MOST_SHORT_LEVELS ||
           (int64_t)vec_least16(least) * unit >= dearest_move(walk->costs);
}

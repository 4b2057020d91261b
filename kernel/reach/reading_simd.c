/* Reading many tiles out of a reach at once. */
#include "grid/listing.h"
#include "reach/lanes.h"
#include "reach/reach.h"
#include "reach/trail.h"
#include "simd/vec.h"

/* The costs of a whole stage would take too much of the stack. */
enum { COSTS_AT_ONCE = 128 };

ALWAYS_INLINE void list_page_costs(const struct distance_map *shared, enum map_form form,
                                   const uint32_t *staged, uint32_t count, int32_t *costs) {
    const struct distance_map map = *shared;
    for (uint32_t i = 0; i < count; i++)
        costs[i] = cost_in_pages(&map, form, unpack_tile(staged[i]));
}

static void list_costs(const struct distance_map *map, const uint32_t *staged, uint32_t count,
                       int32_t *costs) {
    if (map->side) {
        const uint8_t *window = map->window;
        const uint32_t side = map->side, corner = (uint32_t)map->window_corner.y * side +
                                                  (uint32_t)map->window_corner.x;
        const int32_t top = map->top, unit = map->unit;
        for (uint32_t i = 0; i < count; i++)
            costs[i] =
                (top - window[(staged[i] >> 16) * side + (uint16_t)staged[i] - corner]) * unit;
    } else if (map->form == FORM_CELLS && map->count == 1) {
        const struct cell_page *page = (const struct cell_page *)page_at(map, 0);
        const uint32_t corner = (uint32_t)(page->page.corner.y * PATCH + page->page.corner.x);
        for (uint32_t i = 0; i < count; i++)
            costs[i] = (int32_t)cell_value(
                page->cells[(staged[i] >> 16) * PATCH + (uint16_t)staged[i] - corner]);
    } else if (map->form == FORM_BYTES) {
        list_page_costs(map, FORM_BYTES, staged, count, costs);
    } else if (map->form == FORM_SHORTS) {
        list_page_costs(map, FORM_SHORTS, staged, count, costs);
    } else {
        list_page_costs(map, FORM_CELLS, staged, count, costs);
    }
}

static void list_trails(const struct distance_map *map, const uint32_t *staged, uint32_t count,
                        const tac_reach_lists *lists, uint32_t first) {
    for (uint32_t i = 0; i < count; i++) {
        const tac_pos at = unpack_tile(staged[i]);
        const int32_t turn = map_turn(map, at);
        if (lists->turns) lists->turns[first + i] = turn;
        if (lists->previous) lists->previous[first + i] = tac__previous_tile(map, at, turn);
    }
}

tac_status TIERED(list_reach)(const tac_reach *reach, const tac_reach_lists *lists,
                              uint32_t capacity, uint32_t *count) {
    const tac_set *set = lists->flags & TAC_REACH_ALL_TILES ? &reach->tiles : &reach->stops;
    struct stage stage;
    start_stage(&stage, set);
    for (uint32_t first = 0;;) {
        const uint32_t staged = stage_tiles(&stage, set);
        if (!first) TRY(check_room(lists, capacity, count, count_after_staging(set, staged)));
        if (lists->tiles) unpack_staged(lists->tiles + first, stage.tiles, staged);
        if (lists->costs) list_costs(reach->map, stage.tiles, staged, lists->costs + first);
        if (lists->turns || lists->previous)
            list_trails(reach->map, stage.tiles, staged, lists, first);
        if (staged < STAGED_TILES) return TAC_OK;
        first += staged;
    }
}

ALWAYS_INLINE void add_to_cell(int32_t *cells, struct layout layout, uint32_t tile,
                               int32_t weight) {
    int32_t *cell = cells + layout.origin + (ptrdiff_t)(tile & 0xFFFF) * layout.x +
                    (ptrdiff_t)(tile >> 16) * layout.y;
    *cell = saturating_sum32(*cell, weight);
}

ALWAYS_INLINE void add_window_influence(const struct distance_map *map, const uint32_t *staged,
                                        uint32_t count, const int32_t *by_lane, int32_t *cells,
                                        struct layout layout) {
    const uint8_t *window = map->window;
    const size_t side = map->side,
                 corner = (size_t)map->window_corner.y * side + (size_t)map->window_corner.x;
    for (const uint32_t *tile = staged; tile < staged + count; tile++) {
        const int32_t weight = by_lane[window[(*tile >> 16) * side + (*tile & 0xFFFF) - corner]];
        if (layout.x == 1)
            add_to_cell(cells, (struct layout){layout.origin, 1, layout.y}, *tile, weight);
        else add_to_cell(cells, layout, *tile, weight);
    }
}

#if defined(REG_PICKS_BYTES)
/* Weights by lane, as a table for each of their bytes. */
struct lane_weights {
    vec bytes[sizeof(int32_t)];
};

/* One register's worth, so that no loop is left once it is vectorised. */
ALWAYS_INLINE void add_half_of_weights(const int32_t *weights, int32_t *restrict cells) {
    for (int32_t x = 0; x < PATCH / 2; x++) {
        const int32_t cell = cells[x], sum = (int32_t)((uint32_t)cell + (uint32_t)weights[x]);
        cells[x] = ((cell ^ sum) & (weights[x] ^ sum)) < 0 ? (cell >> 31) ^ INT32_MAX : sum;
    }
}

ALWAYS_INLINE void add_weights_of_lanes(const struct lane_weights *table, vec lanes,
                                        int32_t *restrict cells) {
    const vec upper = vec_shl16(lanes, 8);
    int32_t weights[PATCH];
    vec_store_joined(weights,
                     vec_or(vec_pick8(table->bytes[0], lanes), vec_pick8(table->bytes[1], upper)),
                     vec_or(vec_pick8(table->bytes[2], lanes), vec_pick8(table->bytes[3], upper)));
    add_half_of_weights(weights, cells);
    add_half_of_weights(weights + PATCH / 2, cells + PATCH / 2);
}

/* Adds to 16 cells of a row at once. It takes a window of under 16 levels, a box up to two patches
 * wide, and rows that are adjacent cells. */
NEVER_INLINE bool add_influence_by_rows(const tac_reach *reach, const int32_t *by_lane,
                                        int32_t *cells, struct layout layout) {
    const struct distance_map *map = reach->map;
    const struct box box = reach->tiles.box;
    if (!map->side || map->top >= PATCH || box_width(box) > 2 * PATCH || layout.x != 1)
        return false;
    struct lane_weights table;
    UNROLL_IF_WIDE
    for (size_t i = 0; i < sizeof(int32_t); i++) {
        _Alignas(32) uint8_t bytes[2 * PATCH];
        for (int32_t lane = 0; lane < PATCH; lane++)
            bytes[lane] = (uint8_t)((uint32_t)by_lane[lane] >> 8 * i);
        memcpy(bytes + PATCH, bytes, PATCH);
        table.bytes[i] = vec_load(bytes);
    }
    /* From here on, x counts from 16 columns before the box, so that a run can begin before it. */
    const ptrdiff_t side = map->side, origin = box.x0 - PATCH,
                    last = min32(map->grid->width, map->window_corner.x + (int32_t)side) - PATCH -
                           origin;
    if (last + origin < 0) return false;
    const uint8_t *window = map->window;
    const ptrdiff_t first_lane = origin - map->window_corner.x - map->window_corner.y * side,
                    first_cell = layout.origin + origin;
    for (int32_t top = box.y0; top < box.y1; top += PATCH) {
        _Alignas(32) uint16_t halves[2][PATCH];
        const vec left = patch_cut(reach->tiles.bits, box.x0, top),
                  right = box_width(box) > PATCH ? patch_cut(reach->tiles.bits, box.x0 + PATCH, top)
                                                 : vec_zero();
        vec_store(halves[0], left);
        vec_store(halves[1], right);
        for (uint32_t rows = lanes_in_use(true, vec_or(left, right)); rows; rows &= rows - 1) {
            const ptrdiff_t row = lowest_bit(rows), y = top + row;
            uint64_t bits = (uint64_t)halves[1][row] << 32 | (uint64_t)halves[0][row] << PATCH;
            do {
                const ptrdiff_t x = min64(lowest_bit(bits), last);
                add_weights_of_lanes(&table,
                                     vec_and(vec_load_widened(window + (first_lane + y * side + x)),
                                             vec_from_mask16((uint16_t)(bits >> x))),
                                     cells + (first_cell + y * layout.y + x));
                bits &= UINT64_MAX << PATCH << x;
            } while (bits);
        }
    }
    return true;
}
#endif

void TIERED(add_reach_influence)(const tac_reach *reach, const int32_t *weights,
                                 uint32_t weight_count, int32_t *cells, struct layout layout) {
    struct stage stage;
    int32_t by_lane[UINT8_MAX + 1], costs[COSTS_AT_ONCE];
    const int32_t top = reach->map->side ? reach->map->top : 0;
    memset(by_lane, 0, PATCH * sizeof *by_lane);
    for (int32_t lane = 1; lane <= top; lane++)
        by_lane[lane] =
            (uint32_t)reach->view.costs[lane] < weight_count ? weights[reach->view.costs[lane]] : 0;
#if defined(REG_PICKS_BYTES)
    if (add_influence_by_rows(reach, by_lane, cells, layout)) return;
#endif
    start_stage(&stage, &reach->tiles);
    for (uint32_t staged = STAGED_TILES; staged >= STAGED_TILES;) {
        staged = stage_tiles(&stage, &reach->tiles);
        if (reach->map->side) {
            add_window_influence(reach->map, stage.tiles, staged, by_lane, cells, layout);
            continue;
        }
        for (uint32_t i = 0; i < staged; i++) {
            if (i % COSTS_AT_ONCE == 0)
                list_costs(reach->map, stage.tiles + i,
                           (uint32_t)min32((int32_t)(staged - i), COSTS_AT_ONCE), costs);
            const uint64_t cost = (uint64_t)costs[i % COSTS_AT_ONCE] +
                                  spent_in_earlier_turns(reach->map, unpack_tile(stage.tiles[i]));
            if (cost < weight_count) add_to_cell(cells, layout, stage.tiles[i], weights[cost]);
        }
    }
}

/* The costs of 16 tiles in a row, in a form that compilers vectorise. */
ALWAYS_INLINE void costs_of_lanes(const struct distance_map *map, const void *lanes, bool wide,
                                  int32_t *restrict costs) {
    for (int32_t x = 0; x < PATCH; x++) {
        const int32_t lane = read_lane(lanes, wide, x), cost = (map->top - lane) * map->unit;
        costs[x] = lane ? cost : TAC_UNREACHABLE;
    }
}

/* The same from any form, for a row of a patch that the distance map has. */
static void costs_of_row(const struct distance_map *map, struct page *page, tac_pos first,
                         int32_t *restrict costs) {
    if (is_of_bitboards(map)) {
        costs_of_lanes(map,
                       map->window + (first.y - map->window_corner.y) * (int32_t)map->side +
                           first.x - map->window_corner.x,
                       false, costs);
    } else if (map->form == FORM_CELLS) {
        const uint64_t *cells = cell_in(page, first);
        for (int32_t x = 0; x < PATCH; x++) costs[x] = cell_cost(map, cells[x]);
    } else {
        const uint8_t *row =
            ((struct lane_page *)page)->lanes[FIRST_LANE_ROW + first.y - page->corner.y].bytes;
        if (map->form == FORM_SHORTS) costs_of_lanes(map, row, true, costs);
        else costs_of_lanes(map, row + first.x - page->corner.x, false, costs);
    }
}

/* `whole` is the window or a page. */
static void export_square(const struct distance_map *map, struct page *page, struct box whole,
                          int32_t *cells, struct layout layout) {
    const struct box box = box_meet(whole, map->box);
    for (int32_t left = whole.x0; left < box.x1; left += PATCH) {
        const int32_t x0 = max32(left, 0), x1 = min32(left + PATCH, map->grid->width);
        for (int32_t y = box.y0; y < box.y1 && left + PATCH > box.x0; y++) {
            int32_t costs[PATCH];
            const bool in_place = layout.x == 1 && x1 - x0 == PATCH;
            costs_of_row(map, page, (tac_pos){left, y},
                         in_place ? cells + layout_index(layout, left, y) : costs);
            for (int32_t x = x0; !in_place && x < x1; x++)
                cells[layout_index(layout, x, y)] = costs[x - left];
        }
    }
}

void TIERED(export_reach)(const struct distance_map *map, int32_t *cells, struct layout layout) {
    /* Along whichever axis has the adjacent cells. */
    const bool by_columns = layout.y == 1 && layout.x != 1;
    const int32_t lines = by_columns ? map->grid->width : map->grid->height,
                  length = by_columns ? map->grid->height : map->grid->width;
    const ptrdiff_t step = by_columns ? layout.y : layout.x,
                    next = by_columns ? layout.x : layout.y;
    for (int32_t line = 0; line < lines; line++) {
        int32_t *first = cells + layout.origin + line * next;
        for (int32_t i = 0; i < length; i++) first[i * step] = TAC_UNREACHABLE;
    }
    if (map->form == FORM_BOARD) {
        const tac_pos corner = map->window_corner;
        export_square(map, NULL,
                      (struct box){corner.x, corner.y, corner.x + (int32_t)map->side,
                                   corner.y + (int32_t)map->side},
                      cells, layout);
    }
    for (uint32_t i = 0; i < map->count; i++)
        export_square(map, page_at(map, i), page_box(map, page_at(map, i)), cells, layout);
}

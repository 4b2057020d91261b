#include "reach/trail.h"
#include "base/sort.h"
#include "reach/board.h"
#include "reach/lanes.h"
#include "reach/poses.h"
#include "search/taken_links.h"
#include "search/tile_search.h"

/* A note is 0, a heading plus one, or says that the tile before is among the detours. */
enum { NOTE_DETOUR = HEADINGS + 1, NO_HEADING = -1 };

/* A detour is one word: a tile, above a turn, above the tile before. */
enum { TILE_BITS = 26, TURN_BITS = 12 };
_Static_assert(TAC_MAX_SIDE *TAC_MAX_SIDE <= 1 << TILE_BITS && TAC_MAX_TURNS <= 1 << TURN_BITS,
               "a detour fits a word");

static uint64_t tile_number(tac_pos at) { return (uint64_t)at.y * TAC_MAX_SIDE + (uint64_t)at.x; }
static uint64_t detour_key(tac_pos at, int32_t turn) {
    return (tile_number(at) << TURN_BITS | (uint64_t)(turn - 1)) << TILE_BITS;
}

static uint8_t *note_of(const struct distance_map *map, tac_pos at) {
    struct page *page = page_of(map, at);
    return (uint8_t *)page + map->notes_at + place_in(map, page, at);
}

tac_status tac__note_detour(struct distance_map *map, tac_pos at, int32_t turn, tac_pos previous) {
    TRY(RESERVE(map->allocator, map->memory->detours, map->detour_count + (uint64_t)1));
    map->memory->detours.items[map->detour_count++] = detour_key(at, turn) | tile_number(previous);
    return TAC_OK;
}

tac_status tac__note_previous(struct distance_map *map, tac_pos at, int32_t turn,
                              tac_pos previous) {
    const int32_t dx = previous.x - at.x, dy = previous.y - at.y;
    const bool is_beside = abs32(dx) <= 1 && abs32(dy) <= 1;
    *note_of(map, at) =
        is_beside ? (uint8_t)(heading_of((struct step){.dx = (int16_t)dx, .dy = (int16_t)dy}) + 1)
                  : NOTE_DETOUR;
    return is_beside ? TAC_OK : tac__note_detour(map, at, turn, previous);
}

void tac__sort_detours(struct distance_map *map) {
    tac__sort_words(map->memory->detours.items, map->detour_count);
}

static tac_pos find_detour(const struct distance_map *map, tac_pos at, int32_t turn) {
    const uint64_t *first = map->memory->detours.items, key = detour_key(at, turn);
    for (uint32_t count = map->detour_count; count > 1; count -= count / 2)
        if (first[count / 2 - 1] < key) first += count / 2;
    ASSERT(*first >> TILE_BITS == key >> TILE_BITS);
    const int32_t number = (int32_t)(*first - key);
    return (tac_pos){number % TAC_MAX_SIDE, number / TAC_MAX_SIDE};
}

/* Whether the piece may go on from a tile that it reached, counted from the window's corner. */
static bool lets_step(const struct distance_map *map, tac_pos from, int32_t heading) {
    const uint32_t x = (uint32_t)from.x, y = (uint32_t)from.y;
    const tac_pos at = {map->window_corner.x + from.x, map->window_corner.y + from.y};
    if (map->form == FORM_BOARD)
        return !(kept_board_of(map)->halts[x / PATCH * LARGEST_BOARD + y / PATCH][y % PATCH] >>
                     x % PATCH &
                 1);
    const struct kept_patch *kept = &((const struct kept_page *)page_of(map, at))->patch;
    const uint32_t open = map->style & KEEPS_GATES ? kept->gates[heading][y % PATCH] : 0xFFFF;
    return (open & ~(uint32_t)kept->halts[y % PATCH]) >> x % PATCH & 1;
}

/* On bitboards every step into a tile costs the same, so the cheapest neighbour that can step is
 * it. */
static int32_t heading_back_on_board(const struct distance_map *map, tac_pos at) {
    const uint32_t side = map->side;
    const tac_pos to = {at.x - map->window_corner.x, at.y - map->window_corner.y};
    const int32_t own = map->window[to.y * (int32_t)side + to.x];
    for (uint32_t headings = map->style >> HEADINGS * is_shifted(map->grid->topology, at);;) {
        /* Each neighbour's lane above its heading, complemented so that the first of equals stands.
         */
        int32_t best = 0;
        UNROLL
        for (int32_t heading = 0; heading < HEADINGS; heading++) {
            const tac_pos from = after_heading(to, heading);
            if (headings >> heading & 1 && (uint32_t)(from.x | from.y) < side)
                best = max32(best, map->window[from.y * (int32_t)side + from.x] * HEADINGS +
                                       opposite_heading(heading));
        }
        const int32_t back = opposite_heading(best % HEADINGS);
        if (best / HEADINGS <= own) return NO_HEADING;
        if (lets_step(map, after_heading(to, back), best % HEADINGS)) return back;
        headings ^= 1U << back;
    }
}

static int32_t heading_back_in_lanes(const struct distance_map *map, bool wide, tac_pos at) {
    const struct page *home = page_of(map, at);
    const int32_t own = lane_in(home, wide, place_in(map, home, at));
    const uint32_t columns = wide ? PATCH : 2 * PATCH;
    const bool is_inside = (uint32_t)(at.x - home->corner.x - 1) < columns - 2 &&
                           (uint32_t)(at.y - home->corner.y - 1) < PAGE_ROWS - 2;
    int32_t back = NO_HEADING, most = own;
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos from = after_heading(at, heading);
        const struct page *page = is_inside ? home : page_of(map, from);
        if (!page || (is_slanted(heading) && !(map->style & LANES_SLANTED))) continue;
        const int32_t x = from.x - page->corner.x, y = from.y - page->corner.y;
        const struct lane_page *lanes = (const struct lane_page *)page;
        if (y < lanes->ready_top || y >= lanes->ready_end) continue;
        const int32_t lane = lane_in(page, wide, y * (int32_t)columns + x);
        const bool is_better = (lane > most) & (lane_after_step(lanes, wide, map->style, x, y, lane,
                                                                opposite_heading(heading)) == own);
        back = is_better ? heading : back;
        most = is_better ? lane : most;
    }
    return back;
}

/* The heading to the neighbour of least (cost, y, x) on a cheapest walk, if that is cheaper. */
static int32_t heading_back(const struct distance_map *map, tac_pos at) {
    if (is_of_bitboards(map)) return heading_back_on_board(map, at);
    if (map->form == FORM_BYTES) return heading_back_in_lanes(map, false, at);
    if (map->form == FORM_SHORTS) return heading_back_in_lanes(map, true, at);
    return heading_back_from(*cell_in(page_of(map, at), at), false);
}

tac_pos tac__previous_tile(const struct distance_map *map, tac_pos at, int32_t turn) {
    if (UNLIKELY(has_poses(map))) return tac__tile_before_pose(map, at);
    const int32_t note = map->has_notes ? *note_of(map, at) : 0;
    if (note == NOTE_DETOUR || turn != map_turn(map, at)) return find_detour(map, at, turn);
    const int32_t back = note || map->has_turns ? note - 1 : heading_back(map, at);
    return back == NO_HEADING ? at : wrapped(map->grid, after_heading(at, back));
}

/* Follows free steps and links outward from the tiles whose way back is known. */
struct noting {
    tac_context *context;
    const struct walk *walk;
    struct distance_map *map;
    struct taken_links links;
    size_t count; /* of the sources in their pool */
};

static tac_status list_source(struct noting *noting, tac_pos at, int32_t cost) {
    TRY(RESERVE_POOL(noting->context, sources, noting->count + (uint64_t)1));
    noting->context->pools.sources.items[noting->count++] = (uint64_t)cost << 32 | pack_tile(at);
    return TAC_OK;
}

/* The tiles, of 16 in a row, that a free step or a link may leave. */
static uint32_t sources_in_row(const struct walk *walk, int32_t x, int32_t y) {
    const tac_costs *costs = walk->costs;
    uint32_t sources =
        costs->links.count ? bitmap_row_from(costs->links.tiles[PORT_ENTRY], x, y) : 0;
    const struct scale *scale = costs->steps.own ? &costs->bits.by_step : &costs->bits.by_tile;
    if (has_free_steps(costs))
        sources |= bitmap_row_from((struct bitmap){scale->cheap, costs->bits.pitch}, x, y);
    return sources;
}

/* Lists the reached tiles that a free step or a link may leave. */
static tac_status list_sources(struct noting *noting) {
    const struct distance_map *map = noting->map;
    for (uint32_t i = 0; i < map->count; i++) {
        const struct page *page = page_at(map, i);
        for (int32_t left = 0; left < 1 << map->shift_x; left += PATCH) {
            for (int32_t row = 0; row < 1 << map->shift_y; row++) {
                const tac_pos first = {page->corner.x + left, page->corner.y + row};
                uint32_t bits = page->tiles[left / PATCH][row];
                if (bits) bits &= sources_in_row(noting->walk, first.x, first.y);
                for (; bits; bits &= bits - 1) {
                    const tac_pos at = {first.x + lowest_bit(bits), first.y};
                    TRY(list_source(noting, at, map_cost(map, at)));
                }
            }
        }
    }
    return TAC_OK;
}

static bool has_way_back(const struct noting *noting, tac_pos at) {
    return *note_of(noting->map, at) || is_start(noting->walk, at) ||
           heading_back(noting->map, at) != NO_HEADING;
}

/* Notes a move if it is a cheapest one into a tile that has no other way back yet. */
static tac_status try_move(struct noting *noting, tac_pos from, int32_t spent, struct fare fare,
                           tac_pos to) {
    const int32_t cost = map_cost(noting->map, to);
    if (cost == TAC_UNREACHABLE || spend(noting->walk, spent, fare) != cost ||
        has_way_back(noting, to))
        return TAC_OK;
    TRY(tac__note_previous(noting->map, to, 1, from));
    /* A dearer tile has its own place in the sorted list, and must wait for that. */
    return cost == spent ? list_source(noting, to, cost) : TAC_OK;
}

static tac_status leave_source(struct noting *noting, uint64_t source) {
    const struct walk *walk = noting->walk;
    const tac_costs *costs = walk->costs;
    const tac_pos at = unpack_tile((uint32_t)source);
    const int32_t spent = (int32_t)(source >> 32);
    if (walk_halts_on(walk, at)) return TAC_OK;
    const struct steps *steps = steps_from(costs->grid.topology, at);
    for (int32_t i = 0; has_free_steps(costs) && i < steps->count; i++) {
        const tac_pos to = tile_after(&costs->grid, at, steps->step[i]);
        if (map_cost(noting->map, to) == spent)
            TRY(try_move(noting, at, spent, tac__walk_step(walk, at, steps->step[i]), to));
    }
    for (const struct port *port = first_port(&costs->links, PORT_ENTRY, at); port;
         port = next_port(port)) {
        if (!take_link(&noting->links, link_of(port))) continue;
        for (uint32_t i = 0; i < link_of(port)->exit_count; i++) {
            const tac_pos exit = link_exit(link_of(port), i);
            TRY(try_move(noting, at, spent,
                         (struct fare){link_cost(&costs->ground, link_of(port), exit), false},
                         exit));
        }
    }
    return TAC_OK;
}

static uint64_t *listed_sources(const struct noting *noting) {
    return noting->context->pools.sources.items;
}

/* Goes breadth first from some sources of one cost, so a walk across free ground has no needless
 * steps. Each layer is taken in (y, x) order, so the order of the links at a tile does not show. */
static tac_status note_plateau(struct noting *noting, size_t first, size_t end) {
    const size_t sources = noting->count;
    for (size_t i = first; i < end; i++) {
        const uint64_t source = listed_sources(noting)[i];
        const tac_pos at = unpack_tile((uint32_t)source);
        if (has_way_back(noting, at)) TRY(list_source(noting, at, (int32_t)(source >> 32)));
    }
    for (size_t next = sources; next < noting->count;) {
        const size_t layer_end = noting->count;
        tac__sort_words(listed_sources(noting) + next, layer_end - next);
        while (next < layer_end) TRY(leave_source(noting, listed_sources(noting)[next++]));
    }
    noting->count = sources;
    return TAC_OK;
}

static tac_status note_from_sources(struct noting *noting) {
    tac__sort_words(listed_sources(noting), noting->count);
    for (size_t first = 0, end = 0; first < noting->count; first = end) {
        const uint64_t *sources = listed_sources(noting);
        while (end < noting->count && sources[end] >> 32 == sources[first] >> 32) end++;
        TRY(note_plateau(noting, first, end));
    }
    return TAC_OK;
}

tac_status tac__note_trail(tac_context *context, const struct walk *walk,
                           struct distance_map *map) {
    struct noting noting = {.context = context, .walk = walk, .map = map};
    TRY(list_sources(&noting));
    if (!noting.count) return TAC_OK;
    for (uint32_t i = 0; i < map->count; i++)
        memset((char *)page_at(map, i) + map->notes_at, 0, map->page_size - map->notes_at);
    map->has_notes = true;
    TRY(start_taking_links(context, walk->costs, &noting.links));
    const tac_status status = note_from_sources(&noting);
    stop_taking_links(&noting.links);
    tac__sort_detours(map);
    return status;
}

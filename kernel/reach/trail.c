#include "reach/trail.h"
#include "base/sort.h"
#include "move/taken_links.h"
#include "reach/board.h"
#include "reach/buckets.h"
#include "reach/lanes.h"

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

static uint8_t *note_of(const struct sheet *sheet, tac_pos at) {
    struct pane *pane = pane_of(sheet, at);
    return (uint8_t *)pane + sheet->notes_at + place_in(sheet, pane, at);
}

tac_status tac__note_detour(struct sheet *sheet, tac_pos at, int32_t turn, tac_pos previous) {
    struct buffer *detours = &sheet->memory[SHEET_DETOURS];
    TRY(reserve(sheet->allocator, detours, (sheet->detour_count + (uint64_t)1) * sizeof(uint64_t)));
    ((uint64_t *)detours->data)[sheet->detour_count++] =
        detour_key(at, turn) | tile_number(previous);
    return TAC_OK;
}

tac_status tac__note_previous(struct sheet *sheet, tac_pos at, int32_t turn, tac_pos previous) {
    const int32_t dx = previous.x - at.x, dy = previous.y - at.y;
    const bool is_beside = abs32(dx) <= 1 && abs32(dy) <= 1;
    *note_of(sheet, at) =
        is_beside ? (uint8_t)(heading_of((struct step){.dx = (int16_t)dx, .dy = (int16_t)dy}) + 1)
                  : NOTE_DETOUR;
    return is_beside ? TAC_OK : tac__note_detour(sheet, at, turn, previous);
}

void tac__sort_detours(struct sheet *sheet) {
    tac__sort_words(sheet->memory[SHEET_DETOURS].data, sheet->detour_count);
}

static tac_pos find_detour(const struct sheet *sheet, tac_pos at, int32_t turn) {
    const uint64_t *first = sheet->memory[SHEET_DETOURS].data, key = detour_key(at, turn);
    for (uint32_t count = sheet->detour_count; count > 1; count -= count / 2)
        if (first[count / 2 - 1] < key) first += count / 2;
    ASSERT(*first >> TILE_BITS == key >> TILE_BITS);
    const int32_t number = (int32_t)(*first - key);
    return (tac_pos){number % TAC_MAX_SIDE, number / TAC_MAX_SIDE};
}

/* On a board every step into a tile costs the same, so the cheapest neighbour that can step is it.
 */
static int32_t heading_back_on_board(const struct sheet *sheet, tac_pos at) {
    const struct kept_board *kept = sheet->memory[SHEET_PANES].data;
    const uint32_t side = sheet->side,
                   headings = sheet->style >> HEADINGS * is_shifted(sheet->grid->topology, at);
    const tac_pos to = {at.x - sheet->window_corner.x, at.y - sheet->window_corner.y};
    int32_t back = NO_HEADING, most = sheet->window[to.y * (int32_t)side + to.x];
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos from = after_heading(to, heading);
        if (!(headings >> heading & 1) || (uint32_t)(from.x | from.y) >= side) continue;
        const int32_t lane = sheet->window[from.y * (int32_t)side + from.x];
        const bool is_better =
            (lane > most) & board_lets_step(kept, from, opposite_heading(heading));
        back = is_better ? heading : back;
        most = is_better ? lane : most;
    }
    return back;
}

ALWAYS_INLINE int32_t heading_back_in_lanes(const struct sheet *sheet, bool wide, tac_pos at) {
    const struct pane *home = pane_of(sheet, at);
    const int32_t own = lane_in(home, wide, place_in(sheet, home, at));
    const uint32_t columns = wide ? PATCH : 2 * PATCH;
    const bool is_inside = (uint32_t)(at.x - home->corner.x - 1) < columns - 2 &&
                           (uint32_t)(at.y - home->corner.y - 1) < PANE_ROWS - 2;
    int32_t back = NO_HEADING, most = own;
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos from = after_heading(at, heading);
        const struct pane *pane = is_inside ? home : pane_of(sheet, from);
        if (!pane || (is_slanted(heading) && !(sheet->style & LANES_SLANTED))) continue;
        const int32_t x = from.x - pane->corner.x, y = from.y - pane->corner.y;
        const struct lane_pane *lanes = (const struct lane_pane *)pane;
        if (y < lanes->ready_top || y >= lanes->ready_end) continue;
        const int32_t lane = lane_in(pane, wide, y * (int32_t)columns + x);
        const bool is_better =
            (lane > most) & (lane_after_step(lanes, wide, sheet->style, x, y, lane,
                                             opposite_heading(heading)) == own);
        back = is_better ? heading : back;
        most = is_better ? lane : most;
    }
    return back;
}

/* The heading to the neighbour of least (cost, y, x) on a cheapest walk, if that is cheaper. */
static int32_t heading_back(const struct sheet *sheet, tac_pos at) {
    if (sheet->form == SHEET_BOARD) return heading_back_on_board(sheet, at);
    if (sheet->form == SHEET_BYTES) return heading_back_in_lanes(sheet, false, at);
    if (sheet->form == SHEET_SHORTS) return heading_back_in_lanes(sheet, true, at);
    return heading_back_from(*cell_in(pane_of(sheet, at), at), sheet->follows_search);
}

tac_pos tac__previous_tile(const struct sheet *sheet, tac_pos at, int32_t turn) {
    const int32_t note = sheet->has_notes ? *note_of(sheet, at) : 0;
    if (note == NOTE_DETOUR || turn != sheet_turn(sheet, at)) return find_detour(sheet, at, turn);
    const int32_t back = note || sheet->has_turns ? note - 1 : heading_back(sheet, at);
    return back == NO_HEADING ? at : after_heading(at, back);
}

/* Follows free steps and links outward from the tiles whose way back is known. */
struct noting {
    tac_context *context;
    const struct walk *walk;
    struct sheet *sheet;
    struct taken_links links;
    size_t count; /* of the words in SCRATCH_SEEDS: each a cost above a packed tile */
};

static tac_status list_source(struct noting *noting, tac_pos at, int32_t cost) {
    TRY(reserve_scratch(noting->context, SCRATCH_SEEDS,
                        (noting->count + (uint64_t)1) * sizeof(uint64_t)));
    ((uint64_t *)noting->context->scratch[SCRATCH_SEEDS].data)[noting->count++] =
        (uint64_t)cost << 32 | pack_tile(at);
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

/* Goes through the reached tiles that a free step or a link may leave, until `visit` returns other
 * than 0, and returns that. */
static int32_t visit_sources(struct noting *noting, int32_t (*visit)(struct noting *, tac_pos)) {
    const struct sheet *sheet = noting->sheet;
    for (uint32_t i = 0; i < sheet->count; i++) {
        const struct pane *pane = pane_at(sheet, i);
        for (int32_t left = 0; left < 1 << sheet->shift_x; left += PATCH) {
            for (int32_t row = 0; row < 1 << sheet->shift_y; row++) {
                const tac_pos first = {pane->corner.x + left, pane->corner.y + row};
                uint32_t bits = pane->tiles[left / PATCH][row];
                if (bits) bits &= sources_in_row(noting->walk, first.x, first.y);
                for (; bits; bits &= bits - 1) {
                    const int32_t outcome =
                        visit(noting, (tac_pos){first.x + lowest_bit(bits), first.y});
                    if (outcome) return outcome;
                }
            }
        }
    }
    return 0;
}

static int32_t list_at_its_cost(struct noting *noting, tac_pos at) {
    return list_source(noting, at, sheet_cost(noting->sheet, at));
}

static int32_t has_free_step(struct noting *noting, tac_pos at) {
    const struct steps *steps = steps_from(noting->sheet->grid->topology, at);
    for (int32_t i = 0; i < steps->count; i++)
        if (tac__walk_step(noting->walk, at, steps->step[i]).cost == 0) return true;
    return false;
}

bool tac__meets_free_steps(const struct walk *walk, struct sheet *sheet) {
    return visit_sources(&(struct noting){.walk = walk, .sheet = sheet}, has_free_step);
}

bool tac__starts_by_free_steps(const struct walk *walk) {
    const int32_t near = 2;
    uint32_t sources = 0;
    for (int32_t y = walk->at.y - near; y <= walk->at.y + near; y++)
        sources |= sources_in_row(walk, walk->at.x - near, y);
    return sources & low_bits(2 * near + 1);
}

static bool has_way_back(const struct noting *noting, tac_pos at) {
    return *note_of(noting->sheet, at) || is_start(noting->walk, at) ||
           heading_back(noting->sheet, at) != NO_HEADING;
}

/* Notes a move if it is a cheapest one into a tile that has no other way back yet. */
static tac_status try_move(struct noting *noting, tac_pos from, int32_t spent, struct fare fare,
                           tac_pos to) {
    const int32_t cost = sheet_cost(noting->sheet, to);
    if (cost == TAC_UNREACHABLE || spend(noting->walk, spent, fare) != cost ||
        has_way_back(noting, to))
        return TAC_OK;
    TRY(tac__note_previous(noting->sheet, to, 1, from));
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
        const tac_pos to = after_step(at, steps->step[i]);
        if (sheet_cost(noting->sheet, to) == spent)
            TRY(try_move(noting, at, spent, tac__walk_step(walk, at, steps->step[i]), to));
    }
    for (const struct port *port = first_port(&costs->links, PORT_ENTRY, at); port;
         port = next_port(port)) {
        if (!take_link(&noting->links, port->link)) continue;
        for (uint32_t i = 0; i < port->link->exit_count; i++) {
            const tac_pos exit = link_exit(port->link, i);
            TRY(try_move(noting, at, spent,
                         (struct fare){link_cost(&costs->ground, port->link, exit), false}, exit));
        }
    }
    return TAC_OK;
}

static uint64_t *listed_sources(const struct noting *noting) {
    return noting->context->scratch[SCRATCH_SEEDS].data;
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

tac_status tac__note_trail(tac_context *context, const struct walk *walk, struct sheet *sheet) {
    struct noting noting = {.context = context, .walk = walk, .sheet = sheet};
    TRY(visit_sources(&noting, list_at_its_cost));
    if (!noting.count) return TAC_OK;
    for (uint32_t i = 0; i < sheet->count; i++)
        memset((char *)pane_at(sheet, i) + sheet->notes_at, 0, sheet->pane_size - sheet->notes_at);
    sheet->has_notes = true;
    TRY(start_taking_links(context, walk->costs, &noting.links));
    const tac_status status = note_from_sources(&noting);
    stop_taking_links(&noting.links);
    tac__sort_detours(sheet);
    return status;
}

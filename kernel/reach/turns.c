/* Several turns, each a walk of its own.
 *
 * A turn starts only from the stops that the turn before found first: an older stop has had a whole
 * later budget already. So the work follows the tiles reached, not those times the turns. */
#include "reach/run.h"
#include "reach/trail.h"

struct turns {
    tac_context *context;
    struct walk walk;
    struct sheet *all; /* optional */
    tac_set *tiles, *fresh, *stops;
    turn_watch *watch; /* optional */
    void *watcher;
};

/* Only a `no_stop` tile can be on a path in a later turn than its first. */
static tac_status keep_tile(struct turns *turns, const struct sheet *sheet, int32_t turn,
                            tac_pos at) {
    struct sheet *all = turns->all;
    if (bitmap_get(turns->stops->bits, at)) return TAC_OK;
    const tac_pos previous = tac__previous_tile(sheet, at, 1);
    struct pane *pane = pane_of(all, at);
    if (!pane) TRY(tac__add_cell_pane(all, at, &pane));
    uint64_t *cell = cell_in(pane, at);
    if (*cell != NO_CELL) return tac__note_detour(all, at, turn, previous);
    *cell = (uint64_t)sheet_cost(sheet, at) << 32 | (uint32_t)turn;
    mark_cell(pane, at, bitmap_get(turns->fresh->bits, at));
    return same_tile(previous, at) ? TAC_OK : tac__note_previous(all, at, turn, previous);
}

static tac_status take_turn(struct turns *turns, struct sheet *sheet, int32_t turn) {
    TRY(tac__walk_one_turn(turns->context, &turns->walk, sheet));
    if (turns->watch) TRY(turns->watch(turns->watcher, &turns->walk, sheet));
    ON_TIER(turns->context->tier, deliver_sheet)(sheet, turns->tiles, turns->fresh);
    for (tac_pos at = BEFORE_FIRST_TILE; turns->all && tac_set_next(turns->tiles, &at);)
        TRY(keep_tile(turns, sheet, turn, at));
    tac_set_subtract(turns->fresh, turns->stops);
    turns->fresh->box = tac__set_bounds(turns->fresh);
    return tac_set_union(turns->stops, turns->fresh);
}

static tac_status take_all_turns(struct turns *turns) {
    tac_context *context = turns->context;
    const struct walk first = turns->walk;
    const tac_grid *grid = &first.costs->grid;
    struct sheet *sheet = turns->all;
    turns->walk.needs &= ~(uint32_t)NEEDS_TURNS;
    TRY(borrow_set(context, SET_EARLIER_STOPS, grid, &turns->stops));
    if (!has_start(&first, grid)) return TAC_OK;
    TRY(borrow_set(context, SET_TURN_STOPS, grid, &turns->fresh));
    TRY(tac__keep_exemption(context, &turns->walk));
    if (sheet) {
        TRY(borrow_set(context, SET_TURN_TILES, grid, &turns->tiles));
        TRY(tac__open_sheet(sheet, SHEET_CELLS, sizeof(struct cell_pane), first.at,
                            walk_radius(&first) * first.turns));
        sheet->has_notes = true;
        sheet->has_turns = true;
    }
    struct sheet one_turn = scratch_sheet(context, grid);
    for (uint32_t turn = 1; turn <= first.turns && has_start(&turns->walk, grid); turn++) {
        const tac_status status = take_turn(turns, &one_turn, (int32_t)turn);
        tac__empty_sheet(&one_turn);
        TRY(status);
        tac__start_from(&turns->walk, turns->fresh);
        turns->walk.budget = first.later_budget;
    }
    if (sheet) {
        tac__bound_cells(sheet);
        tac__sort_detours(sheet);
    }
    return TAC_OK;
}

tac_status tac__walk_all_turns(tac_context *context, const struct walk *walk, struct sheet *sheet,
                               tac_set **stops) {
    struct turns turns = {.context = context, .walk = *walk, .all = sheet};
    const tac_status status = take_all_turns(&turns);
    *stops = turns.stops;
    return status;
}

tac_status tac__watch_all_turns(tac_context *context, const struct walk *walk, turn_watch *watch,
                                void *watcher) {
    return take_all_turns(&(struct turns){context, *walk, .watch = watch, .watcher = watcher});
}

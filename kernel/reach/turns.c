/* Several turns, each a walk of its own.
 *
 * A turn starts only from the stops that the turn before found first: an older stop has had a whole
 * later budget already. So the work follows the tiles reached, not those times the turns. */
#include "reach/turns.h"
#include "reach/run.h"
#include "reach/trail.h"

struct turns {
    tac_context *context;
    struct walk walk;
    struct kept_turns kept; /* if it has a distance map */
    tac_set *fresh, *stops;
    turn_watch *watch; /* optional */
    void *watcher;
};

static tac_status take_turn(struct turns *turns, struct distance_map *map, int32_t turn) {
    TRY(tac__walk_one_turn(turns->context, &turns->walk, map));
    if (turns->watch) TRY(turns->watch(turns->watcher, &turns->walk, map));
    const tac_tier tier = turns->context->tier;
    if (turns->kept.all) TRY(ON_TIER(tier, keep_turn)(&turns->kept, &turns->walk, map, turn));
    ON_TIER(tier, take_fresh_stops)(map, turns->fresh, turns->stops);
    return TAC_OK;
}

static tac_status take_all_turns(struct turns *turns) {
    tac_context *context = turns->context;
    const struct walk first = turns->walk;
    const tac_grid *grid = &first.costs->grid;
    struct distance_map *map = turns->kept.all;
    turns->walk.needs &= ~(NEEDS_TURNS | NEEDS_BYTE_PRICES | NEEDS_WIDE_BOARD);
    TRY(borrow_set(context, SET_EARLIER_STOPS, grid, &turns->stops));
    if (!has_start(&first, grid)) return TAC_OK;
    TRY(borrow_set(context, SET_TURN_STOPS, grid, &turns->fresh));
    TRY(tac__keep_exemption(context, &turns->walk));
    if (map) {
        TRY(borrow_set(context, SET_TURN_TILES, grid, &turns->kept.tiles));
        TRY(borrow_set(context, SET_CROSSED, grid, &turns->kept.crossed));
        turns->kept.stops = turns->stops;
        TRY(tac__open_map(map, FORM_CELLS, sizeof(struct cell_page), first.at,
                          walk_radius(&first) * first.turns));
        map->has_notes = true;
        map->has_turns = true;
        map->most_cost = TAC_UNREACHABLE - 1;
        map->budget = first.budget;
        map->later_budget = first.later_budget;
    }
    struct distance_map one_turn = scratch_map(context, grid);
    for (uint32_t turn = 1; turn <= first.turns && has_start(&turns->walk, grid); turn++) {
        const tac_status status = take_turn(turns, &one_turn, (int32_t)turn);
        tac__empty_map(&one_turn);
        TRY(status);
        if (needs_every_stop(first.later_budget) && !box_is_empty(turns->fresh->box))
            tac_set_copy(turns->fresh, turns->stops);
        else if (turn < first.turns && !turns->watch && has_many_starts(turns->fresh) &&
                 chooses(context, KERNEL_FRONTIER, walk_needs(&turns->walk), 0))
            ON_TIER(context->tier, keep_frontier)(first.costs, turns->fresh, turns->stops);
        tac__start_from(&turns->walk, turns->fresh);
        turns->walk.budget = first.later_budget;
    }
    if (map) {
        ON_TIER(context->tier, mark_kept_turns)(&turns->kept);
        tac__sort_detours(map);
    }
    return TAC_OK;
}

tac_status tac__walk_all_turns(tac_context *context, const struct walk *walk,
                               struct distance_map *map, tac_set **stops) {
    struct turns turns = {.context = context, .walk = *walk, .kept.all = map};
    const tac_status status = take_all_turns(&turns);
    *stops = turns.stops;
    return status;
}

tac_status tac__watch_all_turns(tac_context *context, const struct walk *walk, turn_watch *watch,
                                void *watcher) {
    return take_all_turns(&(struct turns){context, *walk, .watch = watch, .watcher = watcher});
}

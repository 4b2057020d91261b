/* Routes in turns. A reach goes on turn by turn until a stop is in range, and only each turn's new
 * stops are kept. Walking each turn again, from the last, then gives the way back. */

#include "reach/run.h"
#include "reach/trail.h"
#include "route/route.h"

struct journey {
    tac_context *context;
    struct walk first, later; /* a turn from the start, and one from some stops */
    tac_set *fresh, *stops;
    /* SCRATCH_VISITED has each turn's new stops, packed, and then their number. */
    size_t listed;
    uint32_t turn;
    uint32_t count; /* of the tiles in SCRATCH_TRAIL, from the end back */
};

static uint32_t *listed_stops(const struct journey *journey) {
    return journey->context->scratch[SCRATCH_VISITED].data;
}

/* Walks one turn, with a trail or without, and lends its sheet until tac__empty_sheet. */
static tac_status walk_turn(struct journey *journey, uint32_t needs, struct sheet *sheet) {
    struct walk walk = journey->turn > 1 ? journey->later : journey->first;
    if (journey->turn > 1) tac__start_from(&walk, journey->fresh);
    walk.needs |= needs;
    *sheet = scratch_sheet(journey->context, &walk.costs->grid);
    return tac__walk_one_turn(journey->context, &walk, sheet);
}

/* Takes the next turn, and returns how many new stops it has, or a status. */
static int32_t take_next_turn(struct journey *journey) {
    struct sheet sheet;
    journey->turn++;
    const tac_status status = walk_turn(journey, 0, &sheet);
    if (status == TAC_OK)
        ON_TIER(journey->context->tier, deliver_sheet)(&sheet, NULL, journey->fresh);
    tac__empty_sheet(&sheet);
    TRY(status);
    tac_set_subtract(journey->fresh, journey->stops);
    journey->fresh->box = tac__set_bounds(journey->fresh);
    tac_set_union(journey->stops, journey->fresh);
    const int32_t count = tac_set_count(journey->fresh);
    TRY(reserve_scratch(journey->context, SCRATCH_VISITED,
                        ((uint64_t)journey->listed + (uint32_t)count + 1) * sizeof(uint32_t)));
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(journey->fresh, &at);)
        listed_stops(journey)[journey->listed++] = pack_tile(at);
    listed_stops(journey)[journey->listed++] = (uint32_t)count;
    return count;
}

/* The new stops of the turn whose list ends at an index. */
struct stop_list {
    const uint32_t *first, *end;
};

static struct stop_list stops_before(const struct journey *journey, size_t end) {
    const uint32_t *last = listed_stops(journey) + end - 1;
    return (struct stop_list){last - *last, last};
}

static bool list_meets(struct stop_list list, const tac_set *tiles) {
    for (const uint32_t *stop = list.first; stop < list.end; stop++)
        if (bitmap_get(tiles->bits, unpack_tile(*stop))) return true;
    return false;
}

static void drop_last_turn(struct journey *journey) {
    journey->listed =
        (size_t)(stops_before(journey, journey->listed).first - listed_stops(journey));
}

/* Goes back to the first turn that has a stop among some tiles. */
static void rewind_to(struct journey *journey, const tac_set *tiles) {
    for (struct journey earlier = *journey; earlier.turn; earlier.turn--, drop_last_turn(&earlier))
        if (list_meets(stops_before(&earlier, earlier.listed), tiles)) *journey = earlier;
}

/* Makes the starts of the current turn those that could reach a box. */
static void recall_starts(struct journey *journey, struct box near) {
    drop_last_turn(journey);
    if (journey->turn == 1) return;
    const int32_t radius = journey->later.costs->links.count
                               ? TAC_MAX_SIDE
                               : (int32_t)min64(walk_radius(&journey->later), TAC_MAX_SIDE);
    const struct stop_list list = stops_before(journey, journey->listed);
    set_clear(journey->fresh);
    for (const uint32_t *stop = list.first; stop < list.end; stop++)
        if (box_holds(box_grow(near, radius, radius), unpack_tile(*stop)))
            set_put(journey->fresh, unpack_tile(*stop));
}

static tac_status add_turn_tile(struct journey *journey, tac_pos at) {
    TRY(reserve_scratch(journey->context, SCRATCH_TRAIL,
                        (journey->count + (uint64_t)1) * sizeof at));
    ((tac_pos *)journey->context->scratch[SCRATCH_TRAIL].data)[journey->count++] = at;
    return TAC_OK;
}

/* Adds the way to the cheapest of some stops, but for the turn's start, which replaces them.
 * Returns its cost, or a status. */
static int32_t trace_turn(struct journey *journey, const struct sheet *sheet, tac_set *ends) {
    tac_pos at = {0, 0};
    int32_t least = TAC_UNREACHABLE;
    for (tac_pos end = BEFORE_FIRST_TILE; tac_set_next(ends, &end);) {
        if (sheet_cost(sheet, end) >= least) continue;
        least = sheet_cost(sheet, end);
        at = end;
    }
    ASSERT(least < TAC_UNREACHABLE);
    for (tac_pos before; !same_tile(before = tac__previous_tile(sheet, at, 1), at); at = before)
        TRY(add_turn_tile(journey, at));
    set_clear(ends);
    set_put(ends, at);
    return least;
}

/* Writes the path. SCRATCH_FLOOD has the number of steps after each turn's end, the last first. */
static tac_status write_journey(const struct journey *journey, uint32_t turns, tac_path *path) {
    const tac_pos *tiles = journey->context->scratch[SCRATCH_TRAIL].data;
    const uint32_t *after = journey->context->scratch[SCRATCH_FLOOD].data,
                   steps = journey->count - 1;
    TRY(path_resize_walk(path, journey->count, turns - 1));
    for (uint32_t i = 0; i <= steps; i++) path_tiles(path)[i] = tiles[steps - i];
    for (uint32_t turn = 0, first = 0; turn < turns; turn++) {
        const uint32_t end = steps - after[turns - 1 - turn];
        if (turn + 1 < turns) path_turn_ends(path)[turn] = end;
        tac__straighten_turn(turn ? &journey->later : &journey->first, path_tiles(path) + first,
                             end - first);
        first = end;
    }
    return TAC_OK;
}

static int32_t trace_journey(struct journey *journey, tac_set *ends, tac_path *path) {
    const uint32_t turns = journey->turn;
    TRY(reserve_scratch(journey->context, SCRATCH_FLOOD, (uint64_t)turns * sizeof turns));
    int32_t last_cost = 0;
    for (; journey->turn; journey->turn--) {
        ((uint32_t *)journey->context->scratch[SCRATCH_FLOOD].data)[turns - journey->turn] =
            journey->count;
        recall_starts(journey, tac__set_bounds(ends));
        struct sheet sheet;
        int32_t cost = walk_turn(journey, NEEDS_TRAIL, &sheet);
        if (cost == TAC_OK) cost = trace_turn(journey, &sheet, ends);
        tac__empty_sheet(&sheet);
        TRY(cost);
        if (journey->turn == turns) last_cost = cost;
    }
    TRY(add_turn_tile(journey, (tac_pos){ends->box.x0, ends->box.y0}));
    TRY(write_journey(journey, turns, path));
    return last_cost;
}

/* Returns whether a stop came in range, or a status. */
static int32_t travel(struct journey *journey, const tac_set *region, int64_t work_limit) {
    for (int64_t work = 0;;) {
        const int32_t count = take_next_turn(journey);
        if (count <= 0) return count;
        work += count;
        REQUIRE(work <= work_limit, TAC_ERR_WORK_LIMIT);
        if (list_meets(stops_before(journey, journey->listed), region)) return true;
    }
}

int32_t tac__route_in_turns(tac_context *context, struct walk *walk, struct goal goal,
                            bool wants_nearest, int64_t work_limit, tac_path *path, int32_t *gap) {
    const tac_grid *grid = &walk->costs->grid;
    if (walk->starts) TRY(tac__gather_starts(context, walk));
    REQUIRE(has_start(walk, grid), TAC_ERR_NO_PATH);
    struct journey journey = {.context = context, .first = *walk};
    journey.first.needs &= ~(uint32_t)NEEDS_TURNS;
    TRY(tac__keep_exemption(context, &journey.first));
    journey.later = journey.first;
    journey.later.budget = walk->later_budget;
    tac_set *region, *ends;
    TRY(tac__goal_region(context, grid, goal, &region));
    TRY(borrow_set(context, SET_TURN_STOPS, grid, &journey.fresh));
    TRY(borrow_set(context, SET_EARLIER_STOPS, grid, &journey.stops));
    TRY(borrow_set(context, SET_REACHED, grid, &ends));
    const int32_t arrived = travel(&journey, region, work_limit);
    TRY(arrived);
    REQUIRE(arrived || wants_nearest, TAC_ERR_NO_PATH);
    tac_set_copy(ends, journey.stops);
    if (arrived) tac_set_intersect(ends, region);
    TRY(*gap = arrived ? 0 : tac__keep_nearest(context, goal, ends));
    if (!arrived) rewind_to(&journey, ends);
    return trace_journey(&journey, ends, path);
}

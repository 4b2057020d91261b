/* Routes in turns. A reach goes on turn by turn until a stop is in range, and only each turn's new
 * stops are kept. Walking each turn again, from the last, then gives the way back. */

#include "reach/run.h"
#include "reach/trail.h"
#include "reach/turns.h"
#include "route/route.h"

/* Until the stops of a turn span this many tiles, a deadline costs more than it saves. */
enum { WIDEST_BLIND_TURN = 24 };

/* Four rows of a strip, as a set holds them. */
struct stop_word {
    uint64_t bits;
    uint32_t corner, turn;
};

struct journey {
    tac_context *context;
    struct walk first, later; /* a turn from the start, and one from some stops */
    tac_set *fresh, *stops;
    struct goal goal;
    struct deadline deadline;
    bool wants_nearest, seeks_deadline;
    size_t listed; /* of the words in their pool: the new stops, turn by turn */
    uint32_t turn;
    uint32_t count; /* of the tiles of the route, from the end back */
};

static struct stop_word *listed_stops(const struct journey *journey) {
    return journey->context->pools.turn_stops.items;
}

static uint16_t *rows_of_word(const tac_set *set, const struct stop_word *word) {
    const tac_pos corner = unpack_tile(word->corner);
    return bitmap_row(set->bits, corner.x, corner.y);
}

/* Walks one turn, with a trail or without, and lends its distance map until tac__empty_map. */
static tac_status walk_turn(struct journey *journey, need_bits needs, struct distance_map *map) {
    struct walk walk = journey->turn > 1 ? journey->later : journey->first;
    if (journey->turn > 1) tac__start_from(&walk, journey->fresh);
    walk.needs |= needs;
    *map = scratch_map(journey->context, &walk.costs->grid);
    return tac__walk_one_turn(journey->context, &walk, map);
}

/* Returns how many they are, or a status. */
static int32_t list_fresh_stops(struct journey *journey) {
    const struct box box = journey->fresh->box;
    int32_t count = 0;
    for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH) {
        TRY(RESERVE_POOL(journey->context, turn_stops,
                         journey->listed + (uint64_t)box_height(box) / WORD_ROWS + 1));
        struct stop_word *word = listed_stops(journey) + journey->listed;
        for (int32_t y = box.y0; y < box.y1; y += WORD_ROWS) {
            const uint64_t bits = load_word(bitmap_row(journey->fresh->bits, x, y));
            *word = (struct stop_word){bits, pack_tile((tac_pos){x, y}), journey->turn};
            word += bits != 0;
            count += count_bits(bits);
        }
        journey->listed = (size_t)(word - listed_stops(journey));
    }
    return count;
}

/* Takes the next turn, and returns how many new stops it has, or a status. */
static int32_t take_next_turn(struct journey *journey) {
    struct distance_map map;
    journey->turn++;
    const tac_status status = walk_turn(journey, 0, &map);
    if (status == TAC_OK)
        ON_TIER(journey->context->tier, take_fresh_stops)(&map, journey->fresh, journey->stops);
    tac__empty_map(&map);
    TRY(status);
    return list_fresh_stops(journey);
}

/* The first turn with a stop among some tiles, of those listed from an index on; or 0. */
static uint32_t first_turn_on(const struct journey *journey, size_t first, const tac_set *tiles) {
    const struct stop_word *words = listed_stops(journey);
    for (size_t i = first; i < journey->listed; i++)
        if (words[i].bits & load_word(rows_of_word(tiles, &words[i]))) return words[i].turn;
    return 0;
}

/* Makes the current turn start from the stops that could reach a box, and forgets later ones. */
static void recall_starts(struct journey *journey, struct box near) {
    const int32_t radius = journey->later.costs->links.count
                               ? TAC_MAX_SIDE
                               : (int32_t)min64(walk_radius(&journey->later), TAC_MAX_SIDE);
    tac_set *starts = journey->fresh;
    near = box_clip(box_grow(near, radius, radius), &starts->grid);
    set_clear(starts);
    const struct stop_word *words = listed_stops(journey);
    while (journey->listed && words[journey->listed - 1].turn >= journey->turn) journey->listed--;
    const uint32_t oldest = needs_every_stop(journey->later.budget) ? 1 : journey->turn - 1;
    for (size_t i = journey->listed; i-- && words[i].turn >= oldest;) {
        const tac_pos at = unpack_tile(words[i].corner);
        const struct box box =
            box_meet(near, (struct box){at.x, at.y, at.x + PATCH, at.y + WORD_ROWS});
        if (box_is_empty(box)) continue;
        for (int32_t y = box.y0; y < box.y1; y++)
            *bitmap_row(starts->bits, at.x, y) |= (uint16_t)(words[i].bits >> (y - at.y) * PATCH) &
                                                  columns_between(at.x, box.x0, box.x1);
        starts->box = box_join(starts->box, box);
    }
    starts->box = tac__set_bounds(starts);
}

static tac_status add_turn_tile(struct journey *journey, tac_pos at) {
    TRY(RESERVE_POOL(journey->context, route_tiles, journey->count + (uint64_t)1));
    journey->context->pools.route_tiles.items[journey->count++] = at;
    return TAC_OK;
}

/* Adds the way to the cheapest of some stops, but for the turn's start, which replaces them.
 * Returns its cost, or a status. */
static int32_t trace_turn(struct journey *journey, const struct distance_map *map, tac_set *ends) {
    tac_pos at = {0, 0};
    int32_t least = TAC_UNREACHABLE;
    for (tac_pos end = BEFORE_FIRST_TILE; tac_set_next(ends, &end);) {
        if (map_cost(map, end) >= least) continue;
        least = map_cost(map, end);
        at = end;
    }
    ASSERT(least < TAC_UNREACHABLE);
    for (tac_pos before; !same_tile(before = tac__previous_tile(map, at, 1), at); at = before)
        TRY(add_turn_tile(journey, at));
    set_clear(ends);
    set_put(ends, at);
    return least;
}

/* Writes the path. The pool of turns has the number of steps after each turn's end, the last first.
 */
static tac_status write_journey(const struct journey *journey, uint32_t turns, tac_path *path) {
    const tac_pos *tiles = journey->context->pools.route_tiles.items;
    const uint32_t *after = journey->context->pools.turn_steps.items, steps = journey->count - 1;
    TRY(path_resize_walk(path, journey->count, turns - 1));
    chooses(journey->context, KERNEL_STROKE, walk_needs(&journey->first), 0);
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
    TRY(RESERVE_POOL(journey->context, turn_steps, turns));
    int32_t last_cost = 0;
    for (; journey->turn; journey->turn--) {
        journey->context->pools.turn_steps.items[turns - journey->turn] = journey->count;
        recall_starts(journey, tac__set_bounds(ends));
        struct distance_map map;
        int32_t cost = walk_turn(journey, NEEDS_TRAIL, &map);
        if (cost == TAC_OK) cost = trace_turn(journey, &map, ends);
        tac__empty_map(&map);
        TRY(cost);
        if (journey->turn == turns) last_cost = cost;
    }
    TRY(add_turn_tile(journey, (tac_pos){ends->box.x0, ends->box.y0}));
    TRY(write_journey(journey, turns, path));
    return last_cost;
}

/* Leaves in `fresh` the starts that the next turn needs. */
static tac_status choose_starts(struct journey *journey) {
    tac_set *fresh = journey->fresh;
    if (needs_every_stop(journey->later.budget)) return tac_set_copy(fresh, journey->stops);
    if (journey->seeks_deadline &&
        max32(box_width(fresh->box), box_height(fresh->box)) > WIDEST_BLIND_TURN) {
        journey->seeks_deadline = false;
        const tac_status status =
            tac__set_deadline(journey->context, &journey->first, journey->goal, &journey->deadline);
        if (status != TAC_ERR_NO_PATH || !journey->wants_nearest) TRY(status);
    }
    if (has_many_starts(fresh) &&
        chooses(journey->context, KERNEL_FRONTIER, walk_needs(&journey->first), 0))
        ON_TIER(journey->context->tier, keep_frontier)(journey->first.costs, fresh, journey->stops);
    if (journey->deadline.turns) tac__drop_late_stops(&journey->deadline, journey->turn, fresh);
    return TAC_OK;
}

/* Returns whether a stop came in range, or a status. */
static int32_t travel(struct journey *journey, const tac_set *region, int64_t work_limit) {
    for (int64_t work = 0;;) {
        const size_t first = journey->listed;
        const int32_t count = take_next_turn(journey);
        if (count <= 0) return count;
        work += count;
        REQUIRE(work <= work_limit, TAC_ERR_WORK_LIMIT);
        if (first_turn_on(journey, first, region)) return true;
        TRY(choose_starts(journey));
    }
}

int32_t tac__route_in_turns(tac_context *context, struct walk *walk, struct goal goal,
                            bool wants_nearest, int64_t work_limit, tac_path *path, int32_t *gap) {
    const tac_grid *grid = &walk->costs->grid;
    if (walk->starts) TRY(tac__gather_starts(context, walk));
    REQUIRE(has_start(walk, grid), TAC_ERR_NO_PATH);
    struct journey journey = {
        .context = context, .first = *walk, .goal = goal, .wants_nearest = wants_nearest};
    /* The search for a deadline would touch tiles that a work limit does not count. */
    journey.seeks_deadline = work_limit == INT64_MAX;
    journey.first.needs &= ~NEEDS_TURNS;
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
    if (!arrived) journey.turn = first_turn_on(&journey, 0, ends);
    return trace_journey(&journey, ends, path);
}

/* The general method of a route in turns. A reach goes on turn by turn until a stop is in range,
 * and only each turn's new stops are kept. Walking each turn again, from the last, gives the way
 * back.
 */
#include "grid/patch.h"
#include "reach/run.h"
#include "reach/trail.h"
#include "reach/turns.h"
#include "route/journey.h"

/* A turn that goes no further than this is walked whole, whatever the goal or the work limit. */
enum { WIDEST_BLIND_TURN = 15 };

/* Four rows of a strip, as a set holds them. */
struct stop_word {
    uint64_t bits;
    uint32_t corner, turn;
};

struct walks {
    struct journey *journey;
    tac_context *context;
    tac_set *fresh, *stops;
    size_t listed; /* of the words in their pool: the new stops, turn by turn */
    uint32_t turn;
    uint32_t budget; /* of the present turn; the last may get by on less than the piece has */
};

static struct stop_word *listed_stops(const struct walks *walks) {
    return walks->context->pools.turn_stops.items;
}

static uint16_t *rows_of_word(const tac_set *set, const struct stop_word *word) {
    const tac_pos corner = unpack_tile(word->corner);
    return bitmap_row(set->bits, corner.x, corner.y);
}

static struct walk present_walk(const struct walks *walks, need_bits needs) {
    struct walk walk = *walk_of_turn(walks->journey, walks->turn);
    if (walks->turn > 1) tac__start_from(&walk, walks->fresh);
    walk.budget = walks->budget;
    walk.needs |= needs;
    return walk;
}

/* From any one start, without links. */
static int64_t radius_of_turn(struct walk walk) {
    walk.spread = 0;
    return min64(walk_radius(&walk), TAC_MAX_SIDE);
}

/* Only the tile search can stop in the middle of a turn. */
static tac_status walk_within_limit(const struct walks *walks, const struct walk *walk,
                                    struct distance_map *map) {
    const int64_t limit = walks->journey->route.work_limit, radius = radius_of_turn(*walk);
    return radius > WIDEST_BLIND_TURN && radius * radius > limit
               ? tac__walk_by_tiles(walks->context, walk, limit, map)
               : tac__walk_one_turn(walks->context, walk, map);
}

/* Returns the least cost of those of a map's stops that a set has, or TAC_UNREACHABLE. Of several,
 * `end` gets the first by (y, x). */
static int32_t cheapest_stop_in(const struct distance_map *map, const tac_set *set, tac_pos *end) {
    int32_t least = TAC_UNREACHABLE;
    for (uint32_t i = 0, count = map_patch_count(map); i < count; i++) {
        const struct map_patch patch = map_patch_at(map, i);
        const struct box box = box_meet(set->box, patch_box(patch.corner));
        for (int32_t y = box.y0; box.x0 < box.x1 && y < box.y1; y++) {
            uint32_t bits =
                patch.stops[y - patch.corner.y] & bitmap_row_from(set->bits, patch.corner.x, y);
            for (; bits; bits &= bits - 1) {
                const tac_pos at = {patch.corner.x + lowest_bit(bits), y};
                const int32_t cost = map_cost(map, at);
                if (cost > least || (cost == least && pack_tile(at) > pack_tile(*end))) continue;
                least = cost;
                *end = at;
            }
        }
    }
    return least;
}

/* A long turn that may arrive is tried on small budgets first. A cost under such a budget is what
 * it would be under any larger one. */
static tac_status walk_far_enough(struct walks *walks, struct distance_map *map) {
    const struct journey *journey = walks->journey;
    const uint32_t whole = walks->budget = walk_of_turn(journey, walks->turn)->budget;
    struct walk walk = present_walk(walks, NEEDS_TRAIL);
    int64_t budget = whole;
    if (radius_of_turn(walk) > WIDEST_BLIND_TURN) {
        const int64_t estimate = estimate_rest_of_box(
            &journey->deadline.target, walk.starts ? walk.starts->box : tile_box(walk.at));
        budget = estimate + estimate / 2 + max32(journey->route.aim.along, 1);
    }
    for (; 2 * budget < min64(whole, TAC_UNREACHABLE); budget *= 2) {
        walk.budget = (uint32_t)budget;
        TRY(walk_within_limit(walks, &walk, map));
        if (cheapest_stop_in(map, journey->region, &(tac_pos){0, 0}) < budget) {
            walks->budget = walk.budget;
            return TAC_OK;
        }
        tac__empty_map(map);
    }
    walk = present_walk(walks, 0);
    return walk_within_limit(walks, &walk, map);
}

static int64_t count_crossed_tiles(const struct distance_map *map) {
    int64_t count = 0;
    for (uint32_t i = 0, patches = map_patch_count(map); i < patches; i++) {
        const struct map_patch patch = map_patch_at(map, i);
        for (int32_t y = 0; y < PATCH; y += WORD_ROWS)
            count += count_bits(load_word(patch.tiles + y) & ~load_word(patch.stops + y));
    }
    return count;
}

/* Returns how many they are, or a status. */
static int32_t list_fresh_stops(struct walks *walks) {
    const struct box box = walks->fresh->box;
    int32_t count = 0;
    for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH) {
        TRY(RESERVE_POOL(walks->context, turn_stops,
                         walks->listed + (uint64_t)box_height(box) / WORD_ROWS + 1));
        struct stop_word *word = listed_stops(walks) + walks->listed;
        for (int32_t y = box.y0; y < box.y1; y += WORD_ROWS) {
            const uint64_t bits = load_word(bitmap_row(walks->fresh->bits, x, y));
            *word = (struct stop_word){bits, pack_tile((tac_pos){x, y}), walks->turn};
            word += bits != 0;
            count += count_bits(bits);
        }
        walks->listed = (size_t)(word - listed_stops(walks));
    }
    return count;
}

/* Takes the next turn, and returns how many new stops it has, or a status. */
static int32_t take_next_turn(struct walks *walks) {
    struct journey *journey = walks->journey;
    struct distance_map map = scratch_map(walks->context, &walks->fresh->grid);
    walks->turn = ++journey->turn;
    const tac_status status = walk_far_enough(walks, &map);
    if (status == TAC_OK) {
        ON_TIER(walks->context->tier, take_fresh_stops)(&map, walks->fresh, walks->stops);
        if (journey->route.needs & NEEDS_WORK_LIMIT) journey->work += count_crossed_tiles(&map);
    }
    tac__empty_map(&map);
    TRY(status);
    const int32_t count = list_fresh_stops(walks);
    TRY(count);
    journey->work += count;
    return journey->work <= journey->route.work_limit ? count : TAC_ERR_WORK_LIMIT;
}

/* The first turn with a stop among some tiles, of those listed from an index on; or 0. */
static uint32_t first_turn_on(const struct walks *walks, size_t first, const tac_set *tiles) {
    const struct stop_word *words = listed_stops(walks);
    for (size_t i = first; i < walks->listed; i++)
        if (words[i].bits & load_word(rows_of_word(tiles, &words[i]))) return words[i].turn;
    return 0;
}

/* Around the tiles from which the present turn could reach a box. */
static struct box box_before(const struct walks *walks, struct box ends) {
    struct walk walk = walks->journey->later;
    walk.budget = walks->budget;
    const tac_grid *grid = &walk.costs->grid;
    const int32_t radius = (int32_t)radius_of_turn(walk);
    const struct box near = box_wrapped(grid, box_grow(ends, radius, radius));
    const struct links *links = &walk.costs->links;
    return links->count && bitmap_may_have(links->tiles[PORT_EXIT], near)
               ? (struct box){0, 0, grid->width, grid->height}
               : near;
}

/* Makes the present turn start from the stops that could reach a box, and forgets later ones. */
static void recall_starts(struct walks *walks, struct box ends) {
    const struct box near = box_before(walks, ends);
    tac_set *starts = walks->fresh;
    set_clear(starts);
    const struct stop_word *words = listed_stops(walks);
    while (walks->listed && words[walks->listed - 1].turn >= walks->turn) walks->listed--;
    const uint32_t oldest = needs_every_stop(walks->journey->later.budget) ? 1 : walks->turn - 1;
    for (size_t i = walks->listed; i-- && words[i].turn >= oldest;) {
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

/* Adds the way to the cheapest of some stops, but for the turn's start, which replaces them.
 * Returns its cost, or a status. */
static int32_t trace_turn(struct route *route, const struct distance_map *map, tac_set *ends) {
    tac_pos at = {0, 0};
    const int32_t least = cheapest_stop_in(map, ends, &at);
    ASSERT(least < TAC_UNREACHABLE);
    for (tac_pos before; !same_tile(before = tac__previous_tile(map, at, 1), at); at = before)
        TRY(add_to_trail(route, at));
    set_clear(ends);
    set_put(ends, at);
    return least;
}

static tac_status trace_walks(struct walks *walks, tac_set *ends) {
    struct journey *journey = walks->journey;
    TRY(RESERVE_POOL(walks->context, turn_steps, journey->turn));
    for (; walks->turn; walks->budget = walk_of_turn(journey, --walks->turn)->budget) {
        steps_after_turns(journey)[walks->turn - 1] = journey->route.count;
        recall_starts(walks, tac__set_bounds(ends));
        const struct walk walk = present_walk(walks, NEEDS_TRAIL);
        struct distance_map map = scratch_map(walks->context, &ends->grid);
        int32_t cost = tac__walk_one_turn(walks->context, &walk, &map);
        if (cost == TAC_OK) cost = trace_turn(&journey->route, &map, ends);
        tac__empty_map(&map);
        TRY(cost);
        if (walks->turn == journey->turn) journey->last_cost = cost;
    }
    return add_to_trail(&journey->route, (tac_pos){ends->box.x0, ends->box.y0});
}

/* Leaves in `fresh` the starts that the next turn needs. */
static tac_status choose_starts(const struct walks *walks) {
    struct journey *journey = walks->journey;
    tac_set *fresh = walks->fresh;
    if (needs_every_stop(journey->later.budget)) return tac_set_copy(fresh, walks->stops);
    if (has_many_starts(fresh)) {
        if (chooses(walks->context, KERNEL_FRONTIER, walk_needs(&journey->first), 0))
            ON_TIER(walks->context->tier, keep_frontier)(journey->first.costs, fresh, walks->stops);
        if (journey->deadline.stride) tac__drop_late_stops(&journey->deadline, fresh);
    }
    return pass_journey_turn(journey);
}

/* Returns whether a stop came in range, or a status. */
static int32_t travel(struct walks *walks) {
    for (;;) {
        const size_t first = walks->listed;
        const int32_t count = take_next_turn(walks);
        if (count <= 0) return count;
        if (first_turn_on(walks, first, walks->journey->region)) return true;
        TRY(choose_starts(walks));
    }
}

int32_t tac__journey_by_walks(struct journey *journey) {
    struct route *route = &journey->route;
    tac_context *context = route->context;
    const tac_grid *grid = &journey->first.costs->grid;
    struct walks walks = {.journey = journey, .context = context};
    tac_set *ends;
    TRY(borrow_set(context, SET_TURN_STOPS, grid, &walks.fresh));
    TRY(borrow_set(context, SET_EARLIER_STOPS, grid, &walks.stops));
    TRY(borrow_set(context, SET_REACHED, grid, &ends));
    const int32_t has_arrived = travel(&walks);
    TRY(has_arrived);
    const int32_t outcome = judge_journey(journey, has_arrived);
    if (outcome == JOURNEY_UNSURE || !(has_arrived || route->wants_nearest)) return outcome;
    tac_set_copy(ends, walks.stops);
    if (has_arrived) {
        tac_set_intersect(ends, journey->region);
    } else {
        TRY(route->gap = tac__keep_nearest(context, route->goal, ends));
        walks.turn = journey->turn = first_turn_on(&walks, 0, ends);
        walks.budget = walk_of_turn(journey, walks.turn)->budget;
    }
    TRY(trace_walks(&walks, ends));
    return outcome;
}

/* A path on a map: what it costs, and how far along it a budget or a piece gets. */
#include "path/in_gait.h"
#include "path/stroke.h"

/* A jump that no link makes, or none any more, is a forbidden step rather than a broken path. */
static int32_t cost_of_step(const tac_path *path, const tac_costs *costs, uint32_t index) {
    const int32_t cost =
        tac_costs_step(costs, path_tiles(path)[index], path_tiles(path)[index + 1]);
    return cost == TAC_ERR_NOT_ADJACENT && path->may_jump ? TAC_ERR_NO_PATH : cost;
}

/* Of a piece of one tile that has the path's gait. */
static struct walk walk_of_path(const tac_path *path, const tac_costs *costs) {
    return without_budget((struct walk){.costs = costs, .size = {1, 1}}, path->gait);
}

/* Of a path whose every step is allowed. */
static int64_t cost_in_gait(const tac_path *path, const tac_costs *costs) {
    const struct walk walk = walk_of_path(path, costs);
    const struct progress progress = tac__follow_in_gait(&walk, path_tiles(path), path->count,
                                                         end_state_of(path, path->gait), NULL);
    return progress.stop == path_steps(path) ? progress.spent : INT64_MAX;
}

int32_t tac_path_cost(const tac_path *path, const tac_costs *costs) {
    REQUIRE(costs, TAC_ERR_NULL);
    TRY(check_path(path, &costs->grid));
    int64_t total = 0;
    for (uint32_t i = 0; i < path_steps(path); i++) {
        const int32_t cost = cost_of_step(path, costs, i);
        TRY(cost);
        total += cost;
    }
    if (path->gait.states) total = cost_in_gait(path, costs);
    return total < TAC_UNREACHABLE ? (int32_t)total : TAC_ERR_OVERFLOW;
}

int32_t tac_path_clear_steps(const tac_path *path, const tac_set *blocked) {
    REQUIRE(blocked, TAC_ERR_NULL);
    TRY(check_path(path, &blocked->grid));
    uint32_t steps = 0;
    while (steps < path_steps(path) && !set_has(blocked, path_tiles(path)[steps + 1])) steps++;
    return (int32_t)steps;
}

static void end_path_on(tac_path *path, uint32_t last) {
    path->count = last + 1;
    while (path->earlier_turns && path_turn_ends(path)[path->earlier_turns - 1] >= last)
        path->earlier_turns--;
}

tac_status tac_path_cut(tac_path *path, const tac_costs *costs, uint32_t budget) {
    REQUIRE(costs, TAC_ERR_NULL);
    TRY(check_path(path, &costs->grid));
    if (path->gait.states) {
        struct walk walk = walk_of_path(path, costs);
        walk.budget = budget;
        end_path_on(path, tac__take_gait(path, &walk, end_state_of(path, path->gait)).stop);
        return TAC_OK;
    }
    for (uint32_t i = 0; i < path_steps(path); i++) {
        const int32_t cost = cost_of_step(path, costs, i);
        if (cost == TAC_ERR_NOT_ADJACENT) return cost;
        if (cost < 0 || (uint32_t)cost > budget) end_path_on(path, i);
        else budget -= (uint32_t)cost;
    }
    return TAC_OK;
}

/* Adds a step to *spent, by the way of making it that leaves the most, or makes that FORBIDDEN. */
static tac_status spend_on_step(const tac_path *path, const struct walk *walk, uint32_t index,
                                int64_t *spent) {
    const tac_costs *costs = walk->costs;
    const tac_pos from = path_tiles(path)[index], to = path_tiles(path)[index + 1];
    REQUIRE(cost_of_step(path, costs, index) != TAC_ERR_NOT_ADJACENT, TAC_ERR_NOT_ADJACENT);
    struct fare on_foot = {FORBIDDEN, false}, by_link = {FORBIDDEN, false};
    if (lies_on_grid(walk->size, &costs->grid, to) && !walk_meets(walk, walk->blocked, to)) {
        const struct step *step = step_between(&costs->grid, from, to);
        if (step) on_foot = tac__walk_step(walk, from, *step);
        tac__try_links(&costs->links, &costs->ground, from, to, &by_link.cost);
    }
    const int64_t walked = spend(walk, *spent, on_foot), jumped = spend(walk, *spent, by_link);
    /* Without its sign, FORBIDDEN is dearer than any total. */
    *spent = (uint64_t)walked < (uint64_t)jumped ? walked : jumped;
    return TAC_OK;
}

/* The index of the furthest stop of a turn that begins on tile `first`, or a status. */
static int32_t furthest_stop(const tac_path *path, const struct walk *walk, uint32_t first) {
    uint32_t stop = first;
    int64_t spent = 0;
    for (uint32_t i = first; i < path_steps(path); i++) {
        TRY(spend_on_step(path, walk, i, &spent));
        if (spent == FORBIDDEN) break;
        const tac_pos entered = path_tiles(path)[i + 1];
        if (!walk_meets(walk, walk->no_stop, entered)) stop = i + 1;
        if (walk_meets(walk, walk->halts, entered)) break;
    }
    return (int32_t)stop;
}

/* Takes each turn as far as it goes, since no later turn gains from beginning further back. Returns
 * the turns before the last, or a status, and writes their ends if there is somewhere to. */
static int32_t walk_in_turns(const tac_path *path, struct walk walk, uint32_t *ends,
                             uint32_t *last) {
    int32_t stop = furthest_stop(path, &walk, 0), earlier_turns = 0;
    TRY(stop);
    for (uint32_t turn = 2; turn <= walk.turns; turn++) {
        walk.budget = walk.later_budget;
        const int32_t next = furthest_stop(path, &walk, (uint32_t)stop);
        TRY(next);
        if (next == stop) break;
        if (ends) ends[earlier_turns] = (uint32_t)stop;
        earlier_turns++;
        stop = next;
    }
    *last = (uint32_t)stop;
    return earlier_turns;
}

/* Reads a piece that is about to walk a path. */
static tac_status read_walker(const tac_piece *piece, const tac_path *path, struct walk *walk) {
    TRY(tac__read_lone_walk(piece, walk));
    /* The tiles that a footprint covers at several starts would take a context to gather. */
    REQUIRE(!walk->starts || !is_big(walk->size), TAC_ERR_UNSUPPORTED);
    walk->covered = walk->starts;
    TRY(check_path(path, &walk->costs->grid));
    if (!path->count) return TAC_OK;
    const tac_pos first = path_tiles(path)[0];
    REQUIRE(walk->starts ? set_has(walk->starts, first) : same_tile(first, walk->at),
            TAC_ERR_ARGUMENT);
    return lies_on_grid(walk->size, &walk->costs->grid, first) ? TAC_OK : TAC_ERR_NO_PATH;
}

static tac_status cut_in_gait(tac_path *path, const struct walk *walk) {
    const uint32_t furthest =
        tac__follow_in_gait(walk, path_tiles(path), path->count, ANY_STATE, NULL).furthest;
    REQUIRE(furthest == path_steps(path) ||
                cost_of_step(path, walk->costs, furthest) != TAC_ERR_NOT_ADJACENT,
            TAC_ERR_NOT_ADJACENT);
    TRY(reserve_states(path, walk->gait, furthest + 1));
    end_path_on(path, tac__take_gait(path, walk, end_state_of(path, walk->gait)).stop);
    return TAC_OK;
}

tac_status tac_path_cut_to_stop(tac_path *path, const tac_piece *piece) {
    struct walk walk;
    TRY(read_walker(piece, path, &walk));
    if (!path->count) return TAC_OK;
    if (walk.gait.states) return cut_in_gait(path, &walk);
    uint32_t last = 0;
    const int32_t earlier_turns = walk_in_turns(path, walk, NULL, &last);
    TRY(earlier_turns);
    TRY(reserve_turn_ends(path, (uint32_t)earlier_turns));
    if (earlier_turns) walk_in_turns(path, walk, path_turn_ends(path), &last);
    path->earlier_turns = (uint32_t)earlier_turns;
    path->gait = walk.gait;
    path->count = last + 1;
    return TAC_OK;
}

/* What a turn's tiles cost if each step can be traded for others, or FORBIDDEN. */
static int64_t plain_cost(const struct walk *walk, const tac_pos *tiles, uint32_t steps) {
    int64_t total = 0;
    for (uint32_t i = 0; i < steps; i++) {
        int32_t cost = tac__plain_step_cost(walk, tiles[i], tiles[i + 1]);
        if (cost == FORBIDDEN || tac__try_links(&walk->costs->links, &walk->costs->ground, tiles[i],
                                                tiles[i + 1], &cost))
            return FORBIDDEN;
        total += cost;
    }
    return total;
}

static bool becomes_line(tac_path *path, const struct walk *walk) {
    tac_pos *tiles = path_tiles(path);
    const int64_t cost = plain_cost(walk, tiles, path_steps(path));
    if (cost == FORBIDDEN || keeps_last_step(walk, cost)) return false;
    const struct copies ends = nearest_copies(&path->grid, tiles[0], tiles[path_steps(path)]);
    for (int32_t i = 0; i < 2 * ends.count; i++) {
        const struct stroke stroke =
            tac__stroke(path->grid.topology, tiles[0], ends.at[i / 2], i % 2);
        if (tac__stroke_cost(walk, &stroke) != cost) continue;
        tac__draw_stroke(path->grid.topology, stroke, tiles + 1);
        path->count = (uint32_t)stroke.length + 1;
        wrap_tiles(&path->grid, tiles, path->count);
        return true;
    }
    return false;
}

static void straighten_turn(const struct walk *walk, tac_pos *tiles, uint32_t steps) {
    if (steps && keeps_last_step(walk, plain_cost(walk, tiles, steps))) steps--;
    tac__pull_taut(walk, tiles, steps + 1);
}

/* For a path that has tiles, and whose every step is allowed. */
static tac_status straighten_with_gait(tac_path *path, struct walk *walk) {
    const uint64_t room =
        tac__room_to_straighten(&walk->costs->grid, path_tiles(path), path->count);
    TRY(reserve(&path->grid.allocator, &path->memory, room * sizeof(tac_pos)));
    TRY(reserve_states(path, walk->gait, room - path->count));
    const int32_t end = end_state_of(path, walk->gait);
    walk->no_stop = NULL;
    const int32_t count = tac__straighten_in_gait(walk, path_tiles(path), path->count, end);
    TRY(count);
    path->count = (uint32_t)count;
    tac__take_gait(path, walk, end);
    return TAC_OK;
}

tac_status tac_path_straighten(tac_path *path, const tac_piece *piece) {
    struct walk walk;
    TRY(read_walker(piece, path, &walk));
    REQUIRE(!path->is_safest, TAC_ERR_UNSUPPORTED);
    for (uint32_t i = 0; i < path_steps(path); i++) {
        int64_t spent = 0;
        struct walk unbounded = walk;
        unbounded.budget = UINT32_MAX;
        TRY(spend_on_step(path, &unbounded, i, &spent));
        REQUIRE(spent != FORBIDDEN, TAC_ERR_NO_PATH);
    }
    if (path->count && walk.gait.states) return straighten_with_gait(path, &walk);
    path->gait = (struct gait){0};
    if (!path->count || (!path->earlier_turns && becomes_line(path, &walk))) return TAC_OK;
    for (uint32_t turn = 0, first = 0; turn <= path->earlier_turns; turn++) {
        const uint32_t end =
            turn < path->earlier_turns ? path_turn_ends(path)[turn] : path_steps(path);
        straighten_turn(&walk, path_tiles(path) + first, end - first);
        walk.budget = walk.later_budget;
        first = end;
    }
    return TAC_OK;
}

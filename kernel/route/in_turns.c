/* Routes in turns: the choice of a method, and the path that it leaves. */
#include "route/journey.h"

static tac_status write_journey(const struct journey *journey, tac_path *path) {
    const struct route *route = &journey->route;
    const uint32_t steps = route->count - 1;
    TRY(path_resize_walk(path, route->count, journey->turn - 1));
    chooses(route->context, KERNEL_STROKE, walk_needs(&journey->first), 0);
    for (uint32_t i = 0; i <= steps; i++) path_tiles(path)[i] = route_tiles(route)[steps - i];
    for (uint32_t turn = 1, first = 0; turn <= journey->turn; turn++) {
        const uint32_t end = steps - steps_after_turns(journey)[turn - 1];
        if (turn < journey->turn) path_turn_ends(path)[turn - 1] = end;
        const struct walk *walk = walk_of_turn(journey, turn);
        const bool keeps_last =
            keeps_last_step(walk, turn < journey->turn ? FORBIDDEN : journey->last_cost);
        tac__pull_taut(walk, path_tiles(path) + first, end - first + !keeps_last);
        first = end;
    }
    return TAC_OK;
}

static void start_try(struct journey *journey, int64_t deadline) {
    tac__set_deadline(&journey->deadline, deadline);
    journey->work = 0;
    journey->turn = 0;
}

static int32_t try_twice(struct journey *journey, int32_t (*method)(struct journey *)) {
    start_try(journey, 0);
    const int32_t outcome = method(journey);
    if (outcome != JOURNEY_UNSURE) return outcome;
    start_try(journey, journey->turn ? journey->turn : NO_DEADLINE);
    return method(journey);
}

static tac_status aim_journey(struct journey *journey, struct goal goal) {
    struct route *route = &journey->route;
    const struct walk *walk = &journey->first;
    if (is_big(walk->size)) route->mover.exempt = footprint_box(walk->size, walk->at);
    TRY(tac__aim_route(route, goal));
    route->needs |= walk->needs;
    tac_set *region = &route->context->sets[SET_REGION];
    if (!route->region) TRY(tac__goal_region(route->context, &walk->costs->grid, goal, &region));
    journey->region = region;

    struct deadline *deadline = &journey->deadline;
    deadline->target.aim = route->aim;
    tac__find_shortcuts(&deadline->target, &route->mover);
    deadline->first = estimate_rest_of_box(&deadline->target,
                                           walk->starts ? walk->starts->box : tile_box(walk->at));
    /* A last step that overspends gains what any step can. */
    const int64_t last_step =
        walk->needs & NEEDS_OVERSPEND ? route->aim.along + route->aim.across - 1 : 0;
    if (chooses(route->context, KERNEL_DEADLINE, walk_needs(walk), 0))
        deadline->stride = clamp32(journey->later.budget + last_step, 1, INT32_MAX);
    if (deadline->stride == INT32_MAX) deadline->stride = 0;
    return TAC_OK;
}

int32_t tac__route_in_turns(tac_context *context, struct walk *walk, struct goal goal,
                            bool wants_nearest, int64_t work_limit, tac_path *path, int32_t *gap) {
    if (walk->starts) TRY(tac__gather_starts(context, walk));
    REQUIRE(has_start(walk, &walk->costs->grid), TAC_ERR_NO_PATH);
    walk->needs &= ~NEEDS_TURNS;
    TRY(tac__keep_exemption(context, walk));
    REQUIRE(wants_nearest || goal.tiles || goal.range || !walk_meets(walk, walk->no_stop, goal.at),
            TAC_ERR_NO_PATH);
    struct journey journey = {
        .route = {.context = context,
                  .mover = {.costs = walk->costs, .blocked = walk->blocked, .size = walk->size},
                  .from = walk->at,
                  .work_limit = work_limit},
        .first = *walk,
        .later = *walk};
    journey.later.budget = walk->later_budget;
    TRY(aim_journey(&journey, goal));
    journey.route.wants_nearest = wants_nearest;
    int32_t outcome = try_twice(&journey, ON_TIER(context->tier, journey_by_march));
    if (outcome == JOURNEY_UNFIT || (outcome == JOURNEY_STUCK && wants_nearest))
        outcome = try_twice(&journey, tac__journey_by_walks);
    TRY(outcome);
    REQUIRE(outcome == JOURNEY_ARRIVED || wants_nearest, TAC_ERR_NO_PATH);
    TRY(write_journey(&journey, path));
    *gap = journey.route.gap;
    return journey.last_cost;
}

/* Keeping a route in turns from spreading every way. The turns along one cheapest walk are a
 * deadline, and a stop too far from the goal to meet it is on no route that is as quick. So the
 * route and its ties are those of the whole flood. */
#include "route/route.h"

tac_status tac__set_deadline(tac_context *context, const struct walk *walk, struct goal goal,
                             struct deadline *deadline) {
    const tac_costs *costs = walk->costs;
    REQUIRE(goal.tiles || goal.range || !walk_meets(walk, walk->no_stop, goal.at), TAC_ERR_NO_PATH);
    if (!chooses(context, KERNEL_DEADLINE, walk_needs(walk), 0)) return TAC_OK;
    struct route route = {.context = context,
                          .mover = {.costs = costs, .blocked = walk->blocked, .size = walk->size},
                          .from = walk->at,
                          .work_limit = INT64_MAX};
    if (is_big(walk->size)) route.mover.exempt = footprint_box(walk->size, walk->at);
    const int32_t cost = tac__find_route_tiles(&route, goal);
    if (cost < 0) return cost == TAC_ERR_OVERFLOW ? TAC_OK : cost;
    const tac_path path = {
        .grid = costs->grid, .count = route.count, .memory = context->pools.route_tiles.buffer};
    const int64_t last_step =
        walk->needs & NEEDS_OVERSPEND ? route.aim.along + route.aim.across : 0;
    *deadline = (struct deadline){tac__turns_to_walk(walk, &path), route.aim,
                                  walk->later_budget + last_step};
    return TAC_OK;
}

void tac__drop_late_stops(const struct deadline *deadline, uint32_t turn, tac_set *stops) {
    ASSERT(turn < deadline->turns);
    const int64_t furthest = (deadline->turns - turn) * deadline->stride;
    for (int32_t x = stops->box.x0 & -PATCH; x < stops->box.x1; x += PATCH) {
        for (int32_t y = stops->box.y0; y < stops->box.y1; y += WORD_ROWS) {
            uint64_t kept = 0;
            for (uint64_t bits = load_word(bitmap_row(stops->bits, x, y)); bits; bits &= bits - 1) {
                const int32_t place = lowest_bit(bits);
                const tac_pos at = {x + place % PATCH, y + place / PATCH};
                kept |= (uint64_t)(estimate_at(&deadline->aim, at) <= furthest) << place;
            }
            store_word(bitmap_row(stops->bits, x, y), kept);
        }
    }
    stops->box = tac__set_bounds(stops);
}

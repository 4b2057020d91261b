/* Growth of routes that end near a goal, that go in turns, or that have a work limit. */
#include "growth.h"

static tac_pos far_goal(const struct stage *stage) {
    return (tac_pos){stage->side - 20, stage->side - 40};
}

/* The size is the length of its side. */
static void raise_building(struct stage *stage) {
    const int32_t side = (int32_t)stage->size;
    const tac_pos goal = far_goal(stage);
    for (int32_t i = 0; i < side * side; i++)
        must(tac_costs_set(stage->costs,
                           (tac_pos){goal.x - side / 2 + i % side, goal.y - side / 2 + i / side},
                           TAC_BLOCKED));
}

static int32_t route_to_nearest(struct stage *stage) {
    const tac_route_query query = {sizeof query, TAC_ROUTE_NEAREST, stage->piece.at,
                                   far_goal(stage), .costs = stage->costs};
    return tac_route_find(stage->context, &query, stage->path);
}

/* One fewer than the size, so that the case grows from a map without links. */
static void link_far_corner(struct stage *stage) {
    for (int32_t i = 1; i < (int32_t)stage->size; i++) {
        const tac_link link = {sizeof link, .id = (uint32_t)i, .cost = 1,
                               .entries = (tac_pos[]){{0, i}, {2, i}}, .entry_count = 2};
        must(tac_costs_set_link(stage->costs, &link));
    }
}

static int32_t march(struct stage *stage) {
    const tac_route_query query = {sizeof query, .to = far_goal(stage), .piece = &stage->piece};
    return tac_route_find(stage->context, &query, stage->path);
}

static int32_t short_march(struct stage *stage) {
    stage->piece.budget = stage->size;
    const tac_route_query query = {sizeof query, .to = {stage->piece.at.x + 9, stage->piece.at.y},
                                   .piece = &stage->piece};
    return tac_route_find(stage->context, &query, stage->path);
}

/* clang-format off */
const struct growth route_growths[] = {
    {"side-of-a-building-to-come-near", 2, "1", route_to_nearest, raise_building, 512, true},
    {"first-links-far-from-a-march", 1, "1", march, link_far_corner, 512, false},
    {"budget-of-a-short-march", 100, "1", short_march, NULL, 1024, false},
};
/* clang-format on */

const int route_growth_count = COUNT_OF(route_growths);

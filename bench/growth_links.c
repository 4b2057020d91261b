/* Growth along chains of links, at tiles where many meet, and across the ground that one skips. */
#include "growth.h"

static void join(struct stage *stage, uint32_t id, tac_pos a, tac_pos b, uint32_t cost) {
    const tac_link link = {sizeof link, .id = id, .cost = cost, .entries = (tac_pos[]){a, b},
                           .entry_count = 2};
    must(tac_costs_set_link(stage->costs, &link));
}

/* Every case leads from the piece to here. */
static tac_pos last_corner(const struct stage *stage) {
    return (tac_pos){stage->side - 5, stage->side - 5};
}

static tac_pos island(const struct stage *stage, uint32_t number) {
    const int32_t row = stage->side / 2, place = (int32_t)number;
    return number == stage->size ? last_corner(stage) : (tac_pos){place % row * 2, place / row * 2};
}

/* Islands of one tile, each linked to the next. */
static void build_chain(struct stage *stage) {
    const size_t tiles = (size_t)stage->side * (size_t)stage->side;
    uint8_t *cells = stage->memory = memset(ref_allocate(tiles, 1), TAC_BLOCKED, tiles);
    for (uint32_t i = 0; i <= stage->size; i++)
        cells[island(stage, i).y * stage->side + island(stage, i).x] = 1;
    must(tac_costs_import(stage->costs, cells, tiles, NULL));
    for (uint32_t i = 0; i < stage->size; i++)
        join(stage, i, island(stage, i), island(stage, i + 1), 1);
    stage->piece.at = island(stage, 0);
    stage->piece.budget = stage->size;
}

static void build_long_link(struct stage *stage) {
    stage->piece.at = (tac_pos){4, 5};
    join(stage, 0, (tac_pos){5, 5}, last_corner(stage), 1);
}

static void give_two_turns_and_link(struct stage *stage) {
    build_long_link(stage);
    stage->piece.turns = 2;
}

/* Both ends of the long link have many dear ones to other places. */
static void build_hubs(struct stage *stage) {
    build_long_link(stage);
    for (uint32_t id = 1; id <= 2 * stage->size; id++) {
        const int32_t x = tac_random_below(&stage->random, stage->side);
        join(stage, id, id % 2 ? (tac_pos){5, 5} : last_corner(stage),
             (tac_pos){x, 20 + tac_random_below(&stage->random, stage->side / 3)}, 50);
    }
}

static void build_twins(struct stage *stage) {
    build_long_link(stage);
    for (uint32_t id = 1; id < stage->size; id++)
        join(stage, id, (tac_pos){5, 5}, last_corner(stage), 1 + id % 2);
}

static int32_t linked_route(struct stage *stage) {
    const tac_route_query query = {sizeof query, .from = stage->piece.at, .to = last_corner(stage),
                                   .costs = stage->costs};
    return tac_route_find(stage->context, &query, stage->path);
}

static int32_t linked_reach(struct stage *stage) {
    must(tac_reach_compute(stage->context, stage->reach, &stage->piece));
    return tac_reach_path(stage->reach, last_corner(stage), stage->path);
}

static int32_t linked_threat(struct stage *stage) {
    must(tac_threats_add(stage->context, stage->threats, &stage->piece));
    const int32_t is_safe = tac_threats_safe(stage->threats, last_corner(stage));
    must(tac_threats_remove(stage->context, stage->threats, stage->piece.id));
    return is_safe;
}

static int32_t linked_field(struct stage *stage) {
    const tac_pos goal = last_corner(stage);
    const tac_field_query query = {sizeof query,    TAC_FIELD_LIMITED,
                                   stage->costs,    .seeds = &goal,
                                   .seed_count = 1, .limit = (int32_t)stage->piece.budget};
    int32_t value;
    must(tac_field_compute(stage->context, stage->field, &query));
    must(tac_field_get(stage->field, stage->piece.at, &value));
    return value;
}

enum { TILES = 320 * 320 };

/* clang-format off */
const struct growth link_growths[] = {
    {"links-along-a-route", 1000, "n log n", linked_route, build_chain, 512, false},
    {"links-along-a-move", 1000, "n log n", linked_reach, build_chain, 512, false},
    {"links-along-a-threat", 1000, "n log n", linked_threat, build_chain, 512, false},
    {"links-along-a-field", 1000, "n log n", linked_field, build_chain, 512, false},
    {"links-at-two-tiles-of-a-route", 300, "n log n", linked_route, build_hubs, 512, false},
    {"links-at-two-tiles-of-a-move", 300, "n", linked_reach, build_hubs, 512, false},
    {"links-at-two-tiles-of-a-field", 300, "n", linked_field, build_hubs, 512, false},
    {"links-between-two-tiles-of-a-route", 300, "n log n", linked_route, build_twins, 512, false},
    {"links-between-two-tiles-of-a-threat", 300, "n", linked_threat, build_twins, 512, false},
    {"tiles-skipped-by-a-threat", TILES, "1", linked_threat, build_long_link, 0, false},
    {"tiles-skipped-by-two-turns", TILES, "n", linked_threat, give_two_turns_and_link, 0, false},
};
/* clang-format on */

const int link_growth_count = COUNT_OF(link_growths);

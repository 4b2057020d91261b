/* Sequences of calls on objects that are reused, aliased and edited, with bad arguments among the
 * good. A refused call must change nothing, and every tier must end with the same objects. */
#include "compare.h"

enum { SETS = 3, CALLS = 24 };

struct objects {
    struct arena *arena;
    struct dice dice;
    tac_context *context;
    struct twin_map *map;
    tac_shape *shape;
    tac_set *sets[SETS], *foreign;
    tac_reach *reach;
    tac_field *field;
    tac_threats *threats;
    tac_path *path;
};

static tac_set *any_set(struct objects *all) {
    return one_in(&all->dice, 12) ? PICK(&all->dice, int, 0, 1) ? all->foreign : NULL
                                  : all->sets[roll(&all->dice, SETS)];
}

static const tac_set *any_input(struct objects *all) {
    const tac_set *lent[] = {NULL, tac_reach_stops(all->reach), tac_reach_tiles(all->reach),
                             tac_threats_zone(all->threats)};
    return one_in(&all->dice, 2) ? lent[roll(&all->dice, COUNT_OF(lent))] : any_set(all);
}

static const tac_set *rare_input(struct objects *all) {
    return one_in(&all->dice, 3) ? any_input(all) : NULL;
}
static uint32_t any_size(struct objects *all, size_t size) {
    return (uint32_t)size - 4 * one_in(&all->dice, 24);
}
static uint32_t any_flags(struct objects *all, int known) {
    return one_in(&all->dice, 24) ? 1U << 20 : (uint32_t)roll(&all->dice, known + 1);
}

static tac_piece any_piece(struct objects *all, tac_pos at, uint32_t number) {
    tac_piece piece = {.size = any_size(all, sizeof piece),
                       .id = number % 4,
                       .budget = number,
                       .at = at,
                       .costs = all->map->costs,
                       .shape = all->shape};
    piece.flags = any_flags(all, TAC_PIECE_STRIKES_FROM_BODY | TAC_PIECE_OVERSPENDS);
    piece.turns = PICK(&all->dice, uint32_t, 0, 0, 0, 0, 1, 2, TAC_MAX_TURNS, TAC_MAX_TURNS + 1);
    piece.later_budget = (uint32_t)roll(&all->dice, 4);
    piece.width = PICK(&all->dice, uint32_t, 0, 0, 0, 1, 2, TAC_MAX_FOOTPRINT + 1, UINT32_MAX);
    piece.starts = rare_input(all);
    piece.blocked = rare_input(all);
    piece.no_stop = rare_input(all);
    piece.halts = rare_input(all);
    piece.guards = rare_input(all);
    return piece;
}

static tac_status any_edge(struct objects *all, tac_pos from) {
    const uint32_t edge =
        PICK(&all->dice, uint32_t, TAC_EDGE_CLOSED, TAC_EDGE_CLOSED | TAC_EDGE_BOTH_WAYS,
             TAC_EDGE_NONE, TAC_EDGE_ADD | 2, TAC_EDGE_SET | TAC_EDGE_DRAINS, TAC_EDGE_ADD | 255,
             TAC_EDGE_DRAINS, UINT32_MAX);
    const tac_direction direction = roll(&all->dice, TAC_NORTH_WEST + 2);
    return RETRY(tac_costs_set_edge(all->map->costs, from, direction, edge));
}

static tac_status any_link(struct objects *all, tac_pos at, tac_pos to, uint32_t number) {
    const tac_pos tiles[] = {at, to};
    tac_link link = {.size = any_size(all, sizeof link), .id = number % 4, .cost = number};
    link.flags = any_flags(all, TAC_LINK_PAYS_EXIT);
    link.entries = tiles;
    link.entry_count = PICK(&all->dice, uint32_t, 2, 2, 2, 1, 0);
    return RETRY(tac_costs_set_link(all->map->costs, &link));
}

static int32_t any_call(struct objects *all) {
    const tac_pos at = any_tile(all->arena), to = any_tile(all->arena);
    const uint32_t number = PICK(&all->dice, uint32_t, 5, 0, 1, 2, 3, 8, 70, 255, 256, UINT32_MAX);
    tac_set *set = any_set(all);
    const tac_set *input = any_input(all), *mask = rare_input(all);
    const tac_piece piece = any_piece(all, at, number);
    tac_context *context = one_in(&all->dice, 32) ? NULL : all->context;
    tac_field_query field = {.size = any_size(all, sizeof field),
                             .costs = piece.costs,
                             .blocked = mask,
                             .seeds = &at,
                             .seed_count = 1,
                             .seed_set = piece.starts};
    field.flags = any_flags(all, 15),
    field.limit = field.flags & TAC_FIELD_LIMITED ? (int32_t)(number / 2) : 0;
    tac_route_query route = {
        .size = any_size(all, sizeof route), .to = to, .range = number % 3, .work_limit = number};
    route.flags = any_flags(all, TAC_ROUTE_NEAREST);
    route.goals = rare_input(all);
    route.piece = one_in(&all->dice, 4) ? &piece : NULL;
    if (!route.piece || one_in(&all->dice, 8)) {
        route.from = at;
        route.costs = piece.costs;
        route.blocked = mask;
        route.width = piece.width;
    }
    switch (roll(&all->dice, 24)) {
    case 0: return tac_set_add_all(set, (tac_pos[]){at, to}, 2);
    case 1: return tac_set_union(set, input);
    case 2: return tac_set_intersect(set, input);
    case 3: return tac_set_subtract(set, input);
    case 4: return RETRY(tac_set_shift(context, set, at));
    case 5: return RETRY((number % 2 ? tac_set_dilate : tac_set_erode)(context, set, number));
    case 6:
        return all->map->terrain ? tac_terrain_set(all->map->terrain, at, number)
                                 : tac_costs_set(all->map->costs, at, number);
    case 7: return RETRY(tac_reach_compute(context, all->reach, &piece));
    case 8: return RETRY(tac_reach_path(all->reach, to, all->path));
    case 9: return RETRY(tac_shape_area(context, all->shape, input, mask, set));
    case 10: return RETRY(tac_shape_firing_tiles(context, all->shape, input, at, mask, set));
    case 11: return RETRY(tac_threats_add(context, all->threats, &piece));
    case 12: return RETRY(tac_threats_replace(context, all->threats, &piece));
    case 13: return RETRY(tac_threats_add_area(context, all->threats, piece.id, input));
    case 14: return RETRY(tac_threats_replace_area(context, all->threats, piece.id, input));
    case 15: return tac_threats_remove(context, all->threats, piece.id);
    case 16: return RETRY(tac_field_compute(context, all->field, &field));
    case 17: return RETRY(tac_field_path(all->field, to, all->path));
    case 18: return RETRY(tac_route_find(context, &route, all->path));
    case 19: return tac_path_cut(all->path, piece.costs, number);
    case 20: return any_edge(all, at);
    case 21: return any_link(all, at, to, number);
    case 22: return tac_path_straighten(all->path, &piece);
    default: return tac_costs_remove_link(all->map->costs, piece.id);
    }
}

static uint64_t fingerprint(const struct objects *all) {
    uint64_t hash = (uint64_t)tac_threats_count(all->threats);
    tac_pos step;
    for (uint32_t i = 0; tac_path_get(all->path, i, &step) == TAC_OK; i++)
        hash = hash * 31 + (uint64_t)ref_index(all->arena->shape, step);
    REF_EACH_TILE(all->arena->shape, at) {
        int32_t value;
        uint32_t reaching;
        MUST(tac_field_get(all->field, at, &value));
        tac_threats_reaches(all->threats, at, NULL, 0, &reaching);
        CHECK((reaching == 0) == tac_threats_safe(all->threats, at));
        const int32_t facts[] = {value,
                                 tac_field_direction(all->field, at),
                                 tac_reach_cost(all->reach, at),
                                 tac_reach_turn(all->reach, at),
                                 tac_costs_get_edge(all->map->costs, at, TAC_NORTH_EAST),
                                 tac_costs_get_edge(all->map->costs, at, TAC_SOUTH),
                                 (int32_t)reaching,
                                 tac_set_contains(tac_reach_stops(all->reach), at),
                                 tac_set_contains(all->sets[0], at),
                                 tac_set_contains(all->sets[1], at),
                                 tac_set_contains(all->sets[2], at)};
        for (int i = 0; i < COUNT_OF(facts); i++) hash = hash * 1099511628211U + (uint32_t)facts[i];
    }
    return hash;
}

static uint64_t run_calls(struct arena *arena, struct dice dice, tac_context *context) {
    struct objects all = {.arena = arena, .dice = dice, .context = context};
    arena->dice = &all.dice;
    all.map = random_map(arena), all.shape = random_shape(arena).shape;
    for (int i = 0; i < SETS; i++) all.sets[i] = random_set(arena, 10).set;
    all.field = new_field(arena), all.path = new_path(arena);
    tac_grid *other = NULL;
    MUST(tac_grid_create(arena->shape.width + 1, arena->shape.height, arena->shape.topology, NULL,
                         &other));
    MUST(tac_set_create(other, &all.foreign));
    all.reach = new_reach(arena);
    all.threats = new_threats(arena);
    uint64_t state = fingerprint(&all), history = 0;
    for (int i = 0; i < fewer(CALLS, 8); i++) {
        const int32_t status = any_call(&all);
        const uint64_t after = fingerprint(&all);
        CHECK(status >= 0 || (after == state && strcmp(tac_status_message(status),
                                                       tac_status_message(INT32_MIN)) != 0));
        state = after;
        history = history * 31 + state + (uint32_t)status;
    }
    tac_set_destroy(all.foreign);
    tac_grid_destroy(other);
    arena->dice = NULL;
    return history;
}

void compare_calls(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, fewer(200, 24));
    uint64_t first = 0;
    int runs = 0;
    EACH_CONTEXT(TAC_METHOD_BUCKETS | TAC_METHOD_BLOCKS) {
        const uint64_t history = run_calls(&arena, *dice, context);
        if (!runs++) first = history;
        CHECK(history == first);
    }
    arena_close(&arena);
}

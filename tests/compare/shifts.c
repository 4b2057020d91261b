/* Shifting a world that wraps, and its queries, shifts the answers. This needs no reference. */
#include "compare.h"

/* All that a world is made from, where it lies unshifted. */
struct plan {
    struct twin_map *map;
    struct twin_set enemies, allies, opaque;
    tac_shape *shape;
    tac_piece piece;
    tac_pos goal;
    uint32_t radius;
};

enum { SETS = 3, ARRAYS = 2 };

struct answers {
    tac_set *sets[SETS];
    int32_t *arrays[ARRAYS];
    int32_t route, march;
    uint32_t turns;
};

/* The move is axial, so that hexes may change their form. */
static tac_pos moved(ref_grid grid, tac_pos at, tac_pos by) {
    const tac_pos axial = ref_axial(grid.topology, at);
    return ref_offset(grid.topology, (tac_pos){axial.x + by.x, axial.y + by.y});
}

static tac_set *moved_set(struct arena *arena, const uint8_t *bytes, tac_pos by) {
    tac_set *set = new_set(arena);
    REF_EACH_TILE(arena->shape, at)
        if (ref_has(arena->shape, bytes, at)) MUST(tac_set_add(set, moved(arena->shape, at, by)));
    return set;
}

static void destroy_costs(void *costs) { tac_costs_destroy(costs); }

static tac_costs *moved_costs(struct arena *arena, const struct twin_map *twin, tac_pos by) {
    const ref_map *map = &twin->map;
    const tac_costs_options options = {sizeof options, 0, (uint32_t)map->straight,
                                       (uint32_t)map->diagonal, (uint32_t)map->corners};
    tac_costs *costs = NULL;
    MUST(tac_costs_create(arena->grid, &options, &costs));
    arena_own(arena, costs, destroy_costs);
    REF_EACH_TILE(map->grid, at) {
        const tac_pos to = moved(map->grid, at, by);
        MUST(tac_costs_set(costs, to, map->cells[ref_index(map->grid, at)]));
        for (tac_direction way = TAC_NORTH; map->edges && way <= TAC_NORTH_WEST; way++) {
            const int32_t edge = tac_costs_get_edge(twin->costs, at, way);
            if (edge > 0) MUST(tac_costs_set_edge(costs, to, way, (uint32_t)edge));
        }
    }
    return costs;
}

static void answer_routes(struct arena *arena, tac_context *context, const tac_piece *piece,
                          tac_pos goal, struct answers *answers) {
    tac_path *path = new_path(arena);
    const tac_route_query route = {sizeof route, .from = piece->at, .to = goal,
                                   .costs = piece->costs, .blocked = piece->blocked},
                          march = {sizeof march, .to = goal, .piece = piece};
    answers->route = RETRY(tac_route_find(context, &route, path));
    answers->march = RETRY(tac_route_find(context, &march, path));
    if (answers->march >= 0) tac_path_turn_ends(path, NULL, 0, &answers->turns);
}

static struct answers answer(struct arena *arena, tac_context *context, const struct plan *plan,
                             tac_pos by) {
    const ref_grid grid = arena->shape;
    tac_piece piece = plan->piece;
    piece.at = moved(grid, piece.at, by);
    piece.costs = moved_costs(arena, plan->map, by);
    piece.blocked = moved_set(arena, plan->enemies.bytes, by);
    piece.no_stop = moved_set(arena, plan->allies.bytes, by);
    const tac_obstacles obstacles = {sizeof obstacles,
                                     .opaque = moved_set(arena, plan->opaque.bytes, by)};
    const tac_pos goal = moved(grid, plan->goal, by);
    struct answers answers = {0};
    for (int i = 0; i < SETS; i++) answers.sets[i] = new_set(arena);
    for (int i = 0; i < ARRAYS; i++)
        answers.arrays[i] = arena_memory(arena, ref_size(grid), sizeof(int32_t));

    tac_reach *reach = new_reach(arena);
    MUST(tac_reach_compute(context, reach, &piece));
    MUST(tac_reach_export(reach, AS_CELLS(grid, answers.arrays[0])));
    tac_field *field = new_field(arena);
    const tac_field_query query = {sizeof query, .costs = piece.costs, .blocked = piece.blocked,
                                   .seeds = &goal, .seed_count = 1};
    MUST(tac_field_compute(context, field, &query));
    MUST(tac_field_export(field, AS_CELLS(grid, answers.arrays[1])));
    tac_threats *threats = new_threats(arena);
    MUST(tac_threats_add(context, threats, &piece));
    MUST(tac_set_copy(answers.sets[0], tac_threats_zone(threats)));
    MUST(tac_shape_area_past(context, plan->shape, tac_reach_stops(reach), &obstacles,
                             answers.sets[1]));
    MUST(tac_view_visible(context, &obstacles, &(tac_eye){piece.at, plan->radius}, 1, 0,
                          answers.sets[2]));
    answer_routes(arena, context, &piece, goal, &answers);
    return answers;
}

/* Along the axes that wrap. On hexes, two columns or rows make a straight move. */
static tac_pos random_move(struct arena *arena) {
    const ref_grid grid = arena->shape;
    tac_pos by = grid_tile(arena);
    if (grid.wraps_x && grid.wraps_y) return by;
    by = (tac_pos){grid.wraps_x ? 2 * by.x : 0, grid.wraps_y ? 2 * by.y : 0};
    return ref_axial(grid.topology, by);
}

void compare_shifts(struct dice *dice) {
    struct arena arena;
    arena_open_as(&arena, dice, one_in(dice, 8) ? 1200 : 200, ALWAYS_WRAPS);
    const ref_grid grid = arena.shape;
    struct plan plan = {.map = random_map(&arena), .piece = {.size = sizeof plan.piece}};
    plan.enemies = random_set(&arena, 10);
    plan.allies = random_set(&arena, 10);
    plan.opaque = random_set(&arena, 20);
    plan.piece.shape = plan.shape = small_shape(&arena).shape;
    plan.piece.at = grid_tile(&arena);
    plan.piece.budget = (uint32_t)((1 + roll(dice, 9)) * plan.map->unit * plan.map->map.straight);
    plan.goal = grid_tile(&arena);
    plan.radius = (uint32_t)roll(dice, 30);
    const tac_pos by = random_move(&arena);
    EACH_CONTEXT(0) {
        if (noise(dice, 2)) continue;
        const struct answers before = answer(&arena, context, &plan, (tac_pos){0, 0}),
                             after = answer(&arena, context, &plan, by);
        CHECK(before.route == after.route && before.march == after.march &&
              before.turns == after.turns);
        REF_EACH_TILE(grid, at) {
            const tac_pos to = moved(grid, at, by);
            for (int i = 0; i < SETS; i++)
                CHECK(tac_set_contains(before.sets[i], at) == tac_set_contains(after.sets[i], to));
            for (int i = 0; i < ARRAYS; i++)
                CHECK(before.arrays[i][ref_index(grid, at)] ==
                      after.arrays[i][ref_index(grid, to)]);
        }
    }
    arena_close(&arena);
}

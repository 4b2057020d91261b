/* Rankings, against a plain loop over stops, targets and weapons. */
#include "compare.h"

enum { MOST_TARGETS = 70, MOST_FIELDS = 3, MOST_THREATS = 40, SHOOTERS = 3 };

/* A query, and its terms as the reference has them. */
struct twin_ranking {
    struct arena *arena;
    tac_rank_query query;
    ref_term terms[MOST_FIELDS + 4];
    int term_count;
    int32_t largest; /* of the numbers: small ones tie, and large ones overflow */
};

static int32_t random_number(const struct twin_ranking *twin) {
    struct dice *dice = twin->arena->dice;
    if (twin->largest == INT32_MAX)
        return (const int32_t[]){
            INT32_MAX, INT32_MIN, INT32_MAX - 1, -INT32_MAX, 1, 0}[noise(dice, 6)];
    return noise(dice, 2 * twin->largest + 1) - twin->largest;
}

static int32_t *random_numbers(const struct twin_ranking *twin, size_t count) {
    int32_t *numbers = arena_memory(twin->arena, count + 1, sizeof *numbers);
    for (size_t i = 0; i < count; i++) numbers[i] = random_number(twin);
    return numbers;
}

static int64_t *add_term(struct twin_ranking *twin, int32_t *weight) {
    *weight = one_in(twin->arena->dice, 2) ? random_number(twin)
                                           : PICK(twin->arena->dice, int32_t, -1, 1, -3);
    twin->terms[twin->term_count] = (ref_term){
        arena_memory(twin->arena, ref_size(twin->arena->shape), sizeof(int64_t)), *weight};
    return twin->terms[twin->term_count++].values;
}

static void weigh_cost(struct twin_ranking *twin, const struct expected_reach *expected) {
    int64_t *values = add_term(twin, &twin->query.cost_weight);
    for (size_t i = 0; i < ref_size(twin->arena->shape); i++) {
        const ref_arrival arrival = expected->arrivals[i];
        values[i] = arrival.cost;
        for (int turn = 1; turn < arrival.turn; turn++)
            values[i] += turn == 1 ? expected->walk->limit : expected->walk->later_budget;
    }
}

/* Some lie in a box about the focus, and one may have been removed. */
static void weigh_threats(struct twin_ranking *twin, const struct twin_map *map,
                          tac_context *context) {
    struct arena *arena = twin->arena;
    const uint32_t count = (uint32_t)PICK(arena->dice, int, 3, 1, 0, 12, 32, MOST_THREATS),
                   removed = (uint32_t)roll(arena->dice, 2 * (int)count + 1);
    tac_threats *threats = new_threats(arena);
    tac_set *area = new_set(arena);
    const int32_t *weights = one_in(arena->dice, 4) ? NULL : random_numbers(twin, count);
    int64_t *values = add_term(twin, &twin->query.threat_weight);
    for (uint32_t id = 0; id < count; id++) {
        const tac_pos centre = ref_wrap(arena->shape, map_tile(arena, map, 70));
        const int radius = 1 + noise(arena->dice, 20);
        MUST(tac_set_clear(area));
        REF_EACH_TILE(arena->shape, at) {
            if (llabs((int64_t)at.x - centre.x) > radius ||
                llabs((int64_t)at.y - centre.y) > radius || !noise(arena->dice, 3))
                continue;
            MUST(tac_set_add(area, at));
            if (id != removed)
                values[ref_index(arena->shape, at)] += weights ? weights[id - (id > removed)] : 1;
        }
        MUST(tac_threats_add_area(context, threats, id, area));
    }
    if (removed < count) MUST(tac_threats_remove(context, threats, removed));
    twin->query.threats = threats;
    twin->query.threat_weights = weights;
    twin->query.threat_weight_count = weights ? count - (removed < count) : 0;
}

/* The fields' own values are compared elsewhere. */
static void weigh_fields(struct twin_ranking *twin, const struct twin_map *map,
                         tac_context *context) {
    struct arena *arena = twin->arena;
    tac_field_term *terms = arena_memory(arena, MOST_FIELDS, sizeof *terms);
    twin->query.fields = terms;
    twin->query.field_count = 1 + (uint32_t)roll(arena->dice, MOST_FIELDS);
    for (tac_field_term *term = terms; term < terms + twin->query.field_count; term++) {
        tac_field *field = new_field(arena);
        const tac_pos seed = map_tile(arena, map, 70);
        const bool is_occupied = one_in(arena->dice, 3), falls_back = !one_in(arena->dice, 3);
        const tac_field_query query = {.size = sizeof query,
                                       .flags = TAC_FIELD_LIMITED |
                                                (is_occupied ? TAC_FIELD_OCCUPIED : 0),
                                       .costs = map->costs,
                                       .blocked = is_occupied ? random_set(arena, 10).set : NULL,
                                       .seeds = &seed,
                                       .seed_count = 1,
                                       .limit = PICK(arena->dice, int32_t, 100000, 6 * map->unit)};
        MUST(tac_field_compute(context, field, &query));
        *term = (tac_field_term){sizeof *term, falls_back ? TAC_TERM_FALLS_BACK : 0, field,
                                 .fallback = falls_back ? random_number(twin) : 0};
        int64_t *values = add_term(twin, &term->weight);
        REF_EACH_TILE(arena->shape, at) {
            int32_t value;
            MUST(tac_field_get(field, at, &value));
            values[ref_index(arena->shape, at)] =
                value == TAC_UNREACHABLE && falls_back ? term->fallback : value;
        }
    }
}

static void weigh_cover(struct twin_ranking *twin) {
    struct arena *arena = twin->arena;
    const struct twin_cover cover = random_cover(arena);
    tac_pos *shooters = arena_memory(arena, SHOOTERS, sizeof *shooters);
    const int count = roll(arena->dice, SHOOTERS + 1);
    for (int i = 0; i < count; i++) shooters[i] = any_tile(arena);
    int64_t *values = add_term(twin, &twin->query.cover_weight);
    REF_EACH_TILE(arena->shape, at)
        values[ref_index(arena->shape, at)] =
            ref_cover_against(arena->shape, cover.levels, at, shooters, count);
    twin->query.cover = cover.cover;
    twin->query.shooters = shooters;
    twin->query.shooter_count = (uint32_t)count;
}

static void weigh_cells(struct twin_ranking *twin) {
    const ref_grid shape = twin->arena->shape;
    const size_t count = (size_t)shape.width * (size_t)shape.height;
    const bool by_columns = one_in(twin->arena->dice, 2);
    const int32_t *cells = twin->query.cells = random_numbers(twin, count);
    twin->query.cells_size = count * sizeof *cells;
    if (by_columns)
        twin->query.cells_strides = (tac_strides){shape.height * (int)sizeof *cells, sizeof *cells};
    int64_t *values = add_term(twin, &twin->query.cell_weight);
    REF_EACH_TILE(shape, at)
        values[ref_index(shape, at)] =
            cells[by_columns ? at.x * shape.height + at.y : at.y * shape.width + at.x];
}

/* Each has only the value of its strike so far. Returns their number. */
static size_t list_choices(struct twin_ranking *twin, ref_search *search,
                           const struct twin_piece *piece, const struct expected_reach *reach,
                           tac_choice *choices) {
    struct arena *arena = twin->arena;
    const tac_rank_query *query = &twin->query;
    const size_t arms = (size_t)piece->arm_count;
    size_t count = 0;
    REF_EACH_TILE(arena->shape, at)
        if (reach->stops[ref_index(arena->shape, at)])
            choices[count++] = (tac_choice){0,
                                            at,
                                            reach->arrivals[ref_index(arena->shape, at)].cost,
                                            TAC_NO_INDEX,
                                            TAC_NO_INDEX,
                                            0};
    tac_strike *strikes =
        arena_memory(arena, query->target_count * arms * count + 1, sizeof *strikes);
    const uint32_t strike_count =
        expect_strikes(arena, search, piece, query->targets, query->target_count, strikes);
    for (const tac_strike *strike = strikes; strike < strikes + strike_count; strike++) {
        const size_t arm =
            strike->weapon == TAC_NO_INDEX ? 0 : strike->weapon + (piece->piece.shape != NULL);
        const int32_t value =
            query->values[query->value_count == query->target_count ? strike->target
                                                                    : strike->target * arms + arm];
        choices[count++] =
            (tac_choice){value, strike->stop, strike->cost, strike->target, strike->weapon, 0};
    }
    return count;
}

static void draw_query(struct twin_ranking *twin, const struct twin_map *map,
                       const struct twin_piece *piece, const struct expected_reach *reach) {
    struct arena *arena = twin->arena;
    struct dice *dice = arena->dice;
    const uint32_t count = (uint32_t)fewer(PICK(dice, int, 5, 5, 5, 1, 12, 0, MOST_TARGETS), 12);
    tac_pos *targets = arena_memory(arena, MOST_TARGETS, sizeof *targets);
    for (uint32_t i = 0; i < count; i++)
        targets[i] = one_in(dice, 4) ? any_tile(arena) : map_tile(arena, map, 90);
    const uint32_t value_count = one_in(dice, 3) ? count : count * (uint32_t)piece->arm_count;
    twin->query = (tac_rank_query){.size = sizeof twin->query,
                                   .piece = &piece->piece,
                                   .targets = targets,
                                   .values = random_numbers(twin, value_count),
                                   .target_count = count,
                                   .value_count = value_count};
    tac_context *context;
    MUST(tac_context_create(NULL, &context));
    if (!one_in(dice, 4)) weigh_cost(twin, reach);
    if (!one_in(dice, 3)) weigh_threats(twin, map, context);
    if (one_in(dice, 3)) weigh_fields(twin, map, context);
    if (one_in(dice, 4)) weigh_cover(twin);
    if (one_in(dice, 3)) weigh_cells(twin);
    tac_context_destroy(context);
}

void compare_ranks(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 1200);
    const struct twin_map *map = random_map(&arena);
    ref_search *search = new_search(&arena);
    struct twin_piece piece = one_in(dice, 2) ? slow_piece(&arena, map) : random_piece(&arena, map);
    if (one_in(dice, 8)) give_gait(&arena, map, &piece);
    arm_piece(&arena, search, &piece);
    if (!piece.piece.costs) {
        arena_close(&arena);
        return;
    }
    const struct expected_reach reached = expect_reach(&arena, search, &piece.walk);
    struct twin_ranking twin = {&arena,
                                .largest = PICK(dice, int32_t, 1, 3, 30, 150, 20000, INT32_MAX)};
    draw_query(&twin, map, &piece, &reached);
    tac_choice *expected = arena_memory(
        &arena, (twin.query.target_count * (size_t)piece.arm_count + 1) * ref_size(arena.shape),
        sizeof *expected);
    const size_t count = list_choices(&twin, search, &piece, &reached, expected);
    const bool fits =
        !reached.overflowed && ref_rank(arena.shape, twin.terms, twin.term_count, expected, count);
    const uint32_t most = PICK(dice, uint32_t, 1, 3, 16, 16, 17, (uint32_t)count + 1),
                   found = !fits          ? 0
                           : count < most ? (uint32_t)count
                                          : most;
    tac_choice *choices = arena_memory(&arena, found + 1, sizeof *choices);
    tac_reach *reach = new_reach(&arena);
    EACH_CONTEXT(TAC_METHOD_BUCKETS) {
        memset(choices, 0, (found + 1) * sizeof *choices);
        CHECK(RETRY(tac_rank_choices(context, reach, &twin.query, choices, most)) ==
              (fits ? (int32_t)found : TAC_ERR_OVERFLOW));
        CHECK(memcmp(choices, expected, found * sizeof *choices) == 0);
        CHECK(!choices[found].target && !choices[found].score);
        if (fits) check_set(&arena, tac_reach_stops(reach), reached.stops);
    }
    arena_close(&arena);
}

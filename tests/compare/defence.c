/* Filter chains, placing and scouts. */
#include "compare.h"

enum { FILTERS = 4 };

/* A filter as a score for every tile: it keeps the highest of those that have one. */
struct twin_filter {
    tac_filter filter;
    int64_t *scores;
};

#define NO_SCORE INT64_MIN

static tac_status keep_outside_hook(void *set, tac_set *tiles) {
    MUST(tac_set_copy(tiles, set));
    return tac_set_invert(tiles);
}

static int64_t distance_to_set(const struct arena *arena, const uint8_t *set, tac_pos from) {
    int64_t nearest = INT32_MAX;
    REF_EACH_TILE(arena->shape, at)
        if (ref_has(arena->shape, set, at) && ref_grid_distance(arena->shape, from, at) < nearest)
            nearest = ref_grid_distance(arena->shape, from, at);
    return nearest;
}

static struct twin_filter random_filter(struct arena *arena, const tac_terrain *terrain,
                                        const tac_field *field) {
    static const uint8_t kinds[] = {1, 200};
    const ref_grid shape = arena->shape;
    const uint32_t rule = (uint32_t)roll(arena->dice, TAC_FILTER_HOOK + 1);
    const struct twin_set set = random_set(arena, 60);
    const bool by_value = rule == TAC_FILTER_LOWEST || rule == TAC_FILTER_HIGHEST;
    struct twin_filter twin = {{.size = sizeof(tac_filter), .rule = rule},
                               arena_memory(arena, 2 * ref_size(shape), sizeof(int64_t))};
    int64_t *cells = twin.scores + ref_size(shape);
    int32_t *narrow_cells = arena_memory(arena, ref_size(shape), sizeof *narrow_cells);
    if (rule == TAC_FILTER_KINDS)
        twin.filter.terrain = terrain, twin.filter.kinds = kinds, twin.filter.kind_count = 2;
    else if (rule == TAC_FILTER_HOOK)
        twin.filter.hook = keep_outside_hook, twin.filter.user = set.set;
    else if (!by_value) twin.filter.set = set.set;
    else if (one_in(arena->dice, 2)) twin.filter.field = field;
    else if (one_in(arena->dice, 2)) twin.filter.cells32 = narrow_cells;
    else twin.filter.cells64 = cells;
    if (by_value && !twin.filter.field)
        twin.filter.cells_size =
            ref_size(shape) * (twin.filter.cells32 ? sizeof *narrow_cells : sizeof *cells);
    REF_EACH_TILE(shape, at) {
        int32_t value = noise(arena->dice, 5) - 2;
        cells[at.y * shape.width + at.x] = narrow_cells[at.y * shape.width + at.x] = value;
        if (twin.filter.field) MUST(tac_field_get(field, at, &value));
        int64_t *score = &twin.scores[ref_index(shape, at)];
        if (by_value)
            *score = value == TAC_UNREACHABLE    ? NO_SCORE
                     : rule == TAC_FILTER_LOWEST ? -value
                                                 : value;
        else if (rule == TAC_FILTER_NEAREST || rule == TAC_FILTER_FARTHEST)
            *score = distance_to_set(arena, set.bytes, at) * (rule == TAC_FILTER_NEAREST ? -1 : 1);
        else if (rule == TAC_FILTER_KINDS)
            *score = tac_terrain_get(terrain, at) == 1 || tac_terrain_get(terrain, at) == 200
                         ? 0
                         : NO_SCORE;
        else *score = ref_has(shape, set.bytes, at) == (rule == TAC_FILTER_INSIDE) ? 0 : NO_SCORE;
    }
    return twin;
}

void compare_filters(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 300);
    const ref_grid shape = arena.shape;
    tac_context *context = NULL;
    next_context(&context, 0);
    tac_terrain *terrain = NULL;
    MUST(tac_terrain_create(arena.grid, TAC_MAX_KINDS, &terrain));
    REF_EACH_TILE(shape, at)
        MUST(tac_terrain_set(terrain, at, (uint32_t)(noise(dice, 3) * 100 + noise(dice, 2))));
    tac_field *field = new_field(&arena);
    const tac_pos goal = grid_tile(&arena);
    const tac_field_query query = {
        .size = sizeof query, .costs = random_map(&arena)->costs, .seeds = &goal, .seed_count = 1};
    MUST(tac_field_compute(context, field, &query));

    const struct twin_set tiles = random_set(&arena, 100);
    struct twin_filter filters[FILTERS];
    const int count = roll(dice, FILTERS + 1);
    for (int i = 0; i < count; i++) {
        filters[i] = random_filter(&arena, terrain, field);
        int64_t best = NO_SCORE;
        for (size_t at = 0; at < ref_size(shape); at++)
            if (tiles.bytes[at] && filters[i].scores[at] > best) best = filters[i].scores[at];
        for (size_t at = 0; at < ref_size(shape); at++)
            tiles.bytes[at] &= filters[i].scores[at] == best;
    }
    tac_pos *left = arena_memory(&arena, ref_size(shape), sizeof *left), choice;
    const int remaining = list_bytes(&arena, tiles.bytes, left);
    tac_chain *chain = NULL;
    MUST(tac_chain_create(arena.grid, &filters[0].filter, (uint32_t)count, sizeof filters[0],
                          &chain));
    tac_random random = {dice->state}, expected_random = random;
    CHECK(RETRY(tac_chain_choose(context, chain, tiles.set, &random, &choice)) ==
          (remaining ? TAC_OK : TAC_ERR_EMPTY));
    if (remaining)
        CHECK(ref_same(choice,
                       left[remaining > 1 ? tac_random_below(&expected_random, remaining) : 0]));
    CHECK(random.state == expected_random.state);
    if (remaining) {
        MUST(tac_chain_choose(context, chain, tiles.set, NULL, &choice));
        CHECK(ref_same(choice, left[0]));
    }
    tac_chain_destroy(chain);
    tac_terrain_destroy(terrain);
    arena_close(&arena);
}

void compare_placing(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 2000);
    const ref_grid shape = arena.shape;
    const struct twin_set occupied = random_set(&arena, 40), visible = random_set(&arena, 100);
    const bool base = one_in(dice, 3), locked = one_in(dice, 8);
    tac_placing placing = {.size = sizeof placing,
                           .flags =
                               (base ? TAC_PLACING_BASE : 0U) | (locked ? TAC_PLACING_LOCKED : 0U),
                           .price = 1,
                           .occupied = occupied.set,
                           .visible = visible.set};
    placing.funds = roll(dice, 8), placing.side_role = (uint32_t)roll(dice, 2);
    placing.piece_role = placing.side_role ^ one_in(dice, 8);
    tac_set *legal = random_set(&arena, 50).set;
    MUST(tac_placing_tiles(&placing, legal));
    uint8_t *expected = arena_memory(&arena, ref_size(shape), 1);
    REF_EACH_TILE(shape, at) {
        const bool edge = is_on_edge(shape, at);
        const bool broken[] = {false,
                               false,
                               ref_has(shape, occupied.bytes, at),
                               !base && !ref_has(shape, visible.bytes, at),
                               placing.funds < placing.price,
                               placing.side_role != placing.piece_role,
                               locked,
                               edge && placing.piece_role == TAC_ROLE_DEFENDER};
        tac_verdict first = TAC_VERDICT_ON_EDGE;
        for (tac_verdict rule = first; rule >= 0; rule--)
            if (broken[rule] || !broken[first]) first = rule;
        CHECK(tac_placing_check(&placing, at) == first);
        expected[ref_index(shape, at)] = first == TAC_VERDICT_ALLOWED;
    }
    check_set(&arena, legal, expected);
    CHECK(tac_placing_check(&placing, (tac_pos){shape.width, 0}) ==
          (shape.wraps_x ? tac_placing_check(&placing, (tac_pos){0, 0}) : TAC_VERDICT_OFF_GRID));
    arena_close(&arena);
}

static int expected_run(int quality) {
    return quality <= 10   ? 13
           : quality <= 30 ? 11
           : quality <= 40 ? 9
           : quality <= 50 ? 8
           : quality <= 60 ? 7
           : quality <= 70 ? 6
           : quality <= 80 ? 5
           : quality <= 95 ? 3
                           : 1;
}

/* A run along the edge has at most one place where it starts. */
static void check_run(const tac_set *tiles, const tac_pos *edge, int length, int quality) {
    int on_edge = 0, starts = 0;
    for (int i = 0; i < length; i++) {
        on_edge += tac_set_contains(tiles, edge[i]);
        starts += tac_set_contains(tiles, edge[i]) &&
                  !tac_set_contains(tiles, edge[(i + length - 1) % length]);
    }
    CHECK(on_edge == tac_set_count(tiles) && starts <= 1 &&
          on_edge == (expected_run(quality) < length ? expected_run(quality) : length));
}

void compare_scouts(struct dice *dice) {
    struct arena arena;
    arena_open_as(&arena, dice, 1000, NEVER_WRAPS);
    tac_pos *edge = arena_memory(&arena, ref_size(arena.shape), sizeof *edge);
    uint32_t length, count;
    MUST(tac_grid_edge(arena.grid, edge, (uint32_t)ref_size(arena.shape), &length));
    const tac_scouts_options options = {sizeof options, 0, 45, PICK(dice, uint32_t, 0, 50, 100)};
    const tac_arrival truth = {7, 5, 3, edge[roll(dice, (int)length)]};
    tac_random random = {dice->state};
    tac_scouts *scouts = NULL;
    MUST(tac_scouts_create(arena.grid, &options, &scouts));
    MUST(tac_scouts_add(scouts, &(tac_arrival){1, 99, 0, edge[0]}));
    MUST(tac_scouts_add(scouts, &truth));
    tac_set *tiles = new_set(&arena), *before = new_set(&arena);
    MUST(tac_set_invert(before));
    int best = -1;
    for (uint32_t round = 0; round < 7; round++) {
        uint8_t qualities[4];
        for (int i = 0; i < 4; i++)
            qualities[i] = (uint8_t)(5 * roll(dice, 20) + roll(dice, 2) + 4 * one_in(dice, 8));
        MUST(tac_scouts_observe(scouts, round, qualities, 4, &random));
        if (round <= truth.round && truth.round - round < 4 &&
            qualities[truth.round - round] > best)
            best = qualities[truth.round - round];
        tac_report report;
        MUST(tac_scouts_reports(scouts, truth.round, &report, 1, &count));
        CHECK(count == (best >= 0) &&
              tac_scouts_tiles(scouts, truth.id, tiles) == (count ? TAC_OK : TAC_ERR_EMPTY));
        if (!count) continue;
        CHECK(report.id == truth.id && (int)report.quality == best &&
              report.kind == (best < 45 ? TAC_UNKNOWN_KIND : truth.kind));
        check_run(tiles, edge, (int)length, best);
        MUST(tac_set_intersect(before, tiles));
        CHECK(tac_set_contains(tiles, truth.at) && tac_set_equals(before, tiles));
    }
    tac_arrival arrival;
    const int32_t aside = tac_scouts_arrive(scouts, truth.id, &random, &arrival);
    CHECK(aside == !ref_same(arrival.at, truth.at) && arrival.kind == truth.kind &&
          ref_distance(TAC_SQUARE4, arrival.at, truth.at) <= 6);
    CHECK(options.aside_chance == 50 || aside == (options.aside_chance && length > 1));
    CHECK(tac_scouts_tiles(scouts, truth.id, tiles) == TAC_ERR_UNKNOWN_ID &&
          tac_scouts_tiles(scouts, 1, tiles) == TAC_ERR_EMPTY);
    MUST(tac_scouts_add(scouts, &arrival));
    tac_scouts_destroy(scouts);
    arena_close(&arena);
}

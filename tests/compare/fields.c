/* Fields and goal distance. */
#include "compare.h"

struct field_case {
    struct arena arena;
    struct twin_map *map;
    ref_search *search;
    ref_walk walk;
    tac_field_query query;
    ref_seed *seeds;
};

static int32_t random_seed_value(struct dice *dice, int64_t base, int spread) {
    const int64_t value = base + noise(dice, spread + 1);
    return value > TAC_UNREACHABLE ? TAC_UNREACHABLE : (int32_t)value;
}

static void random_seeds(struct field_case *test) {
    struct arena *arena = &test->arena;
    struct dice *dice = arena->dice;
    const int64_t base =
        PICK(dice, int64_t, 0, 0, 0, -50, -9000000, INT32_MIN, INT32_MAX - 200, INT32_MAX - 70000);
    const int spread = PICK(dice, int, 0, 0, 9, 300, 32768, 32769, 1 << 30);
    /* The reference finds owners a seed at a time, so only a small grid gets a long list. */
    const uint32_t most_listed = ref_size(arena->shape) < 250 && !noise(dice, 3) ? 300 : 8;
    ref_seed *next = test->seeds =
        arena_memory(arena, 2 * ref_size(arena->shape) + most_listed, sizeof *next);
    tac_pos *tiles = arena_memory(arena, most_listed, sizeof *tiles);
    int32_t *values = arena_memory(arena, most_listed, sizeof *values);
    test->query.seeds = tiles, test->query.seed_values = base || spread ? values : NULL;
    test->query.seed_count = PICK(dice, uint32_t, 1, 1, 1, 2, most_listed, 0);
    for (uint32_t i = 0; i < test->query.seed_count; i++, next++) {
        next->at = tiles[i] = i && one_in(dice, 6) ? tiles[0] : any_tile(arena);
        next->value = values[i] = random_seed_value(dice, base, spread);
    }
    if (one_in(dice, 6)) {
        const struct twin_set set = random_set(arena, 5);
        test->query.seed_set = set.set,
        test->query.seed_set_value = random_seed_value(dice, base, spread);
        REF_EACH_TILE(arena->shape, at)
            if (ref_has(arena->shape, set.bytes, at))
                *next++ = (ref_seed){at, test->query.seed_set_value};
    }
    if (one_in(dice, 8)) {
        const int height = arena->shape.height;
        int32_t *cells = arena_memory(arena, ref_size(arena->shape), sizeof *cells);
        REF_EACH_TILE(arena->shape, at)
            *next++ = (ref_seed){at, cells[at.x * height + at.y] =
                                         noise(dice, 3) ? random_seed_value(dice, base, spread)
                                                        : TAC_UNREACHABLE};
        test->query.seed_cells = cells,
        test->query.seed_cells_size = ref_size(arena->shape) * sizeof *cells,
        test->query.seed_cells_strides = (tac_strides){4 * height, 4};
    }
    test->walk.seeds = test->seeds, test->walk.seed_count = (int)(next - test->seeds);
    if (one_in(dice, 4)) {
        test->query.flags |= TAC_FIELD_LIMITED;
        test->walk.limit = test->query.limit =
            random_seed_value(dice, base, PICK(dice, int, 3, 40, 3000, 66000, 200000));
    }
}

static int32_t expected_value(const struct field_case *test, tac_pos at) {
    return ref_inside(test->arena.shape, at) ? test->search->value[ref_index(test->arena.shape, at)]
                                             : TAC_UNREACHABLE;
}

static int expected_best_steps(const struct field_case *test, tac_pos at, tac_pos best[8]) {
    const ref_grid shape = test->arena.shape;
    if (expected_value(test, at) == TAC_UNREACHABLE) return 0;
    /* Of the blocked tiles, only those under a piece that is on no seed have a walk. */
    if (ref_is_blocked(test->search, &test->walk, at) &&
        ref_leads_on(test->search, &test->walk, at))
        return 0;
    tac_pos around[8];
    int found = 0;
    for (int i = 0, count = ref_tiles_around(shape, at, around); i < count; i++) {
        const int cost = test->walk.toward
                             ? ref_neighbour_step(test->search, &test->walk, at, around[i])
                             : ref_neighbour_step(test->search, &test->walk, around[i], at);
        if (cost >= 0 && ref_leads_on(test->search, &test->walk, around[i]) &&
            (int64_t)expected_value(test, around[i]) + cost == expected_value(test, at))
            best[found++] = around[i];
    }
    return found;
}

static bool holds_its_seed(const struct field_case *test, tac_pos at) {
    for (int i = 0; i < test->walk.seed_count; i++)
        if (ref_same(ref_wrap(test->arena.shape, test->seeds[i].at), at) &&
            test->seeds[i].value == expected_value(test, at))
            return true;
    return false;
}

/* The best step to the least (value, y, x) if that leads down, or the tile itself. */
static tac_pos lowest_step(const struct field_case *test, tac_pos at, bool may_slant) {
    tac_pos best[8], lowest = at;
    for (int i = 0, count = expected_best_steps(test, at, best); i < count; i++)
        if (expected_value(test, best[i]) < expected_value(test, lowest) &&
            (may_slant || best[i].x == at.x || best[i].y == at.y))
            lowest = best[i];
    return lowest;
}

static void check_direction(const struct field_case *test, const tac_field *field,
                            tac_direction direction, tac_pos at, tac_pos next) {
    tac_pos told, lowest = lowest_step(test, at, !(test->query.flags & TAC_FIELD_STRAIGHT));
    if (ref_same(lowest, at)) lowest = lowest_step(test, at, true);
    CHECK(ref_same(lowest, at) || (ref_same(lowest, next) && direction != TAC_BY_LINK));
    CHECK(tac_field_next(field, at, &told) == TAC_OK && ref_same(told, next));
    if (direction != TAC_BY_LINK)
        CHECK(direction == tac_step_direction(test->arena.shape.topology, at,
                                              ref_nearest(test->arena.shape, at, next)));
    else if (test->walk.toward) CHECK(ref_linked(&test->map->map, at, next));
    else CHECK(ref_linked(&test->map->map, next, at));
}

static void check_descent(const struct field_case *test, const tac_field *field,
                          const uint8_t *directions, tac_pos from, tac_path *path) {
    tac_pos expected[8], actual[8], at = ref_wrap(test->arena.shape, from), next;
    uint32_t count;
    int32_t value;
    CHECK(tac_field_get(field, from, &value) == TAC_OK && value == expected_value(test, from));
    const tac_pos batch[2] = {{from.y, from.x}, from};
    int32_t values[2];
    MUST(tac_field_get_all(field, batch, 2, values));
    CHECK(values[0] == expected_value(test, batch[0]) && values[1] == value);
    MUST(tac_field_best_steps(field, from, actual, 8, &count));
    CHECK((int)count == expected_best_steps(test, at, expected) &&
          memcmp(actual, expected, count * sizeof *actual) == 0);
    const tac_status status = RETRY(tac_field_path(field, from, path));
    CHECK(status == (value == TAC_UNREACHABLE ? TAC_ERR_NO_PATH : TAC_OK));
    for (uint32_t i = 1; status == TAC_OK && tac_path_get(path, i, &next) == TAC_OK;
         i++, at = next) {
        CHECK(!holds_its_seed(test, at) && ref_leads_on(test->search, &test->walk, next));
        check_direction(test, field, directions[ref_index(test->arena.shape, at)], at, next);
    }
    CHECK(tac_field_direction(field, at) == TAC_NO_DIRECTION);
    CHECK(tac_field_direction(field, from) ==
          tac_field_direction(field, ref_wrap(test->arena.shape, from)));
    CHECK(tac_field_next(field, at, &next) == status);
    if (status < 0) return;
    CHECK(ref_same(next, at));
    CHECK(holds_its_seed(test, at));
    if (!test->walk.toward) MUST(tac_path_reverse(path));
    const int64_t cost = test->walk.toward ? walked_cost(test->search, &test->walk, path, from, at)
                                           : walked_cost(test->search, &test->walk, path, at, from);
    CHECK(cost + expected_value(test, at) == value);
}

/* Every tile, in arrays of exactly the grid's size: by rows, upside down, or by columns. */
static void check_exports(struct field_case *test, const tac_field *field) {
    const ref_grid shape = test->arena.shape;
    const size_t count = (size_t)shape.width * (size_t)shape.height;
    const tac_strides by =
        PICK(test->arena.dice, tac_strides, {1, shape.width}, {1, -shape.width}, {shape.height, 1});
    int32_t *values = ref_allocate(count, sizeof *values);
    uint8_t *directions = memset(ref_allocate(count, 1), 0xA5, count);
    MUST(tac_field_export(field, values, count * sizeof *values,
                          &(tac_strides){4 * by.x, 4 * by.y}));
    MUST(tac_field_export_directions(field, directions, count, &by));
    REF_EACH_TILE(shape, at) {
        const int index = at.x * by.x + (by.y < 0 ? at.y + 1 - shape.height : at.y) * by.y;
        CHECK(values[index] == expected_value(test, at));
        CHECK(directions[index] == tac_field_direction(field, at));
    }
    free(values);
    free(directions);
}

/* Optional: what the reference says of a query with owners. */
static const int32_t *expected_owners(struct field_case *test) {
    if (!(test->query.flags & TAC_FIELD_OWNERS)) return NULL;
    int32_t *owners = arena_memory(&test->arena, ref_size(test->arena.shape), sizeof *owners);
    ref_owners(test->search, &test->walk, owners);
    return owners;
}

static void check_owners(struct field_case *test, const tac_field *field, const int32_t *expected) {
    const ref_grid shape = test->arena.shape;
    const tac_pos asked = any_tile(&test->arena);
    if (!expected) {
        CHECK(tac_field_owner(field, asked) == TAC_ERR_NOT_BUILT);
        return;
    }
    CHECK(tac_field_owner(field, asked) ==
          (ref_inside(shape, asked) ? expected[ref_index(shape, asked)] : TAC_UNREACHABLE));
    const size_t count = (size_t)shape.width * (size_t)shape.height;
    const tac_strides by = PICK(test->arena.dice, tac_strides, {1, shape.width}, {shape.height, 1});
    int32_t *owners = ref_allocate(count, sizeof *owners);
    MUST(tac_field_export_owners(field, owners, count * sizeof *owners,
                                 &(tac_strides){4 * by.x, 4 * by.y}));
    REF_EACH_TILE(shape, at) {
        CHECK(tac_field_owner(field, at) == expected[ref_index(shape, at)]);
        CHECK(owners[at.x * by.x + at.y * by.y] == expected[ref_index(shape, at)]);
    }
    free(owners);
}

static tac_status add_field(const void *field, const int32_t *weights, uint32_t count,
                            int32_t *cells, uint64_t size, const tac_strides *strides) {
    return tac_field_add_influence(field, weights, count, cells, size, strides);
}

static void check_field(struct field_case *test, tac_field *field, tac_path *path) {
    struct arena *arena = &test->arena;
    const size_t size = ref_size(arena->shape);
    int32_t *values = memcpy(arena_memory(arena, size, sizeof *values), test->search->value,
                             size * sizeof *values);
    uint8_t *directions = arena_memory(arena, 2 * size, 1), *first_directions = NULL;
    const int32_t *owners = expected_owners(test);
    EACH_CONTEXT(TAC_METHOD_BUCKETS | TAC_METHOD_BLOCKS) {
        const tac_status status = RETRY(tac_field_compute(context, field, &test->query));
        CHECK(status == (test->search->overflowed ? TAC_ERR_OVERFLOW : TAC_OK));
        REF_EACH_TILE(arena->shape, at) values[ref_index(arena->shape, at)] = 12345;
        MUST(tac_field_export(field, AS_CELLS(arena->shape, values)));
        for (size_t i = 0; i < size; i++)
            CHECK(values[i] == (status < 0 ? TAC_UNREACHABLE : test->search->value[i]));
        if (status < 0) continue;
        MUST(tac_field_export_directions(field, AS_CELLS(arena->shape, directions)));
        if (!first_directions) first_directions = memcpy(directions + size, directions, size);
        CHECK(memcmp(directions, first_directions, size) == 0);
        check_owners(test, field, owners);
        if (one_in(arena->dice, 3)) check_exports(test, field);
        if (!noise(arena->dice, 3)) check_influence(arena, add_field, field, test->search->value);
        check_descent(test, field, directions, any_tile(arena), path);
        if (test->map->map.link_count)
            check_descent(test, field, directions, test->map->links[0].entries[0], path);
        if (test->walk.seed_count) check_descent(test, field, directions, test->seeds[0].at, path);
        for (tac_pos at = any_tile(arena); test->walk.occupied && test->query.blocked &&
                                           !noise(arena->dice, 2) &&
                                           tac_set_next(test->query.blocked, &at) == 1;)
            check_descent(test, field, directions, at, path);
    }
}

static void random_query(struct field_case *test, struct twin_set blocked) {
    struct dice *dice = test->arena.dice;
    test->walk = (ref_walk){.map = &test->map->map,
                            .limit = INT64_MAX,
                            .toward = !one_in(dice, 2),
                            .blocked = blocked.bytes};
    test->query = (tac_field_query){.size = sizeof test->query,
                                    .flags = test->walk.toward ? 0 : TAC_FIELD_FROM_SOURCES,
                                    .costs = test->map->costs,
                                    .blocked = blocked.set};
    if (one_in(dice, 3)) test->query.flags |= TAC_FIELD_STRAIGHT;
    random_footprint(&test->arena, test->map, &test->query.width, &test->query.height);
    test->walk.width = test->query.width ? (int)test->query.width : 1;
    test->walk.height = test->query.height ? (int)test->query.height : 1;
    random_seeds(test);
    const struct twin_extra extra = optional_extra(&test->arena);
    test->walk.extra = extra.bytes;
    test->query.extra = extra.cells;
    test->query.extra_size = extra.size;
    test->query.extra_strides = extra.strides;
    if (!test->query.seed_set && !test->query.seed_cells &&
        one_in(dice, test->query.seed_count > 1 ? 2 : 8))
        test->query.flags |= TAC_FIELD_OWNERS;
    test->walk.occupied = one_in(dice, 3);
    if (!test->walk.occupied) return;
    test->query.flags |= TAC_FIELD_OCCUPIED;
    /* Pieces gather where they matter: on seeds, and at the ends of links. */
    for (int i = 0; blocked.set && i < 3 + test->map->map.link_count; i++) {
        const tac_pos at = i >= 3                      ? test->map->links[i - 3].entries[0]
                           : i < test->walk.seed_count ? test->seeds[i].at
                                                       : grid_tile(&test->arena);
        if (noise(dice, 2) && tac_set_add(blocked.set, at) == TAC_OK)
            blocked.bytes[ref_index(test->arena.shape, at)] = 1;
    }
}

void compare_fields(struct dice *dice) {
    struct field_case test;
    arena_open(&test.arena, dice, 4000);
    test.map = random_map(&test.arena);
    test.search = new_search(&test.arena);
    tac_field *field = new_field(&test.arena);
    for (int round = 0; round < fewer(2, 1); round++) {
        random_query(&test, optional_set(&test.arena, 10));
        ref_dijkstra(test.search, &test.walk);
        check_field(&test, field, new_path(&test.arena));
        edit_map(&test.arena, test.map, roll(dice, 4));
    }
    arena_close(&test.arena);
}

static void check_same_fields(const struct field_case *test, const tac_field *mended,
                              const tac_field *fresh) {
    REF_EACH_TILE(test->arena.shape, at) {
        int32_t value;
        tac_pos best[2][8];
        uint32_t counts[2];
        CHECK(tac_field_get(mended, at, &value) == TAC_OK && value == expected_value(test, at));
        CHECK(tac_field_direction(mended, at) == tac_field_direction(fresh, at));
        MUST(tac_field_best_steps(mended, at, best[0], 8, &counts[0]));
        MUST(tac_field_best_steps(fresh, at, best[1], 8, &counts[1]));
        CHECK(counts[0] == counts[1] && !memcmp(best[0], best[1], counts[0] * sizeof at));
    }
}

static void toggle_blocked(struct field_case *test, struct twin_set blocked) {
    const bool on_seed = test->walk.seed_count && one_in(test->arena.dice, 4) &&
                         ref_inside(test->arena.shape, test->seeds[0].at);
    const tac_pos at = on_seed ? test->seeds[0].at : map_tile(&test->arena, test->map, 30);
    const bool blocks = blocked.bytes[ref_index(test->arena.shape, at)] ^= 1;
    MUST((blocks ? tac_set_add : tac_set_remove)(blocked.set, at));
}

/* One field is kept up to date through a run of edits, by every tier in turn. */
void compare_repairs(struct dice *dice) {
    struct field_case test;
    struct arena *arena = &test.arena;
    arena_open(arena, dice, one_in(dice, 4) ? 2500 : 500);
    test.map = one_in(dice, 8) && arena->shape.topology == TAC_SQUARE8 ? even_map(arena)
                                                                       : random_map(arena);
    test.search = new_search(arena);
    tac_field *mended = new_field(arena), *fresh = new_field(arena);
    const struct twin_set blocked = random_set(arena, 10);
    random_query(&test, blocked);
    for (int round = 0, rounds = fewer(1 + roll(dice, 3), 2); round < rounds; round++) {
        EACH_CONTEXT(TAC_METHOD_BUCKETS) {
            if (one_in(dice, 2)) toggle_blocked(&test, blocked);
            else edit_map(arena, test.map, one_in(dice, 40) ? 300 : roll(dice, 4));
            const bool has_footprint = test.walk.width > 1 || test.walk.height > 1;
            if (one_in(dice, 30) || (has_footprint && test.map->map.link_count))
                random_query(&test, one_in(dice, 2) ? blocked : (struct twin_set){NULL, NULL});
            ref_dijkstra(test.search, &test.walk);
            tac_field_query query = test.query;
            const tac_status status = RETRY(tac_field_compute(context, fresh, &query));
            query.flags |= TAC_FIELD_REPAIR;
            CHECK(RETRY(tac_field_compute(context, mended, &query)) == status);
            if (status < 0) continue;
            check_same_fields(&test, mended, fresh);
            check_owners(&test, mended, expected_owners(&test));
            if (one_in(dice, 4)) check_exports(&test, mended);
        }
    }
    arena_close(arena);
}

void compare_goals(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 2000);
    struct twin_map *maps[2] = {random_map(&arena), NULL};
    maps[1] = random_map(&arena);
    ref_search *search = new_search(&arena);
    ref_seed *seeds = arena_memory(&arena, ref_size(arena.shape), sizeof *seeds);
    tac_goals *goals = NULL;
    MUST(tac_goals_create(arena.grid, &goals));
    for (int kind = 0; kind < 2; kind++)
        CHECK(tac_goals_add_kind(goals, maps[kind]->costs) == kind);
    CHECK(tac_goals_peek(goals, 1, (tac_pos){0, 0}) == TAC_ERR_NOT_BUILT);
    struct twin_set tiles = {arena_memory(&arena, ref_size(arena.shape), 1), NULL};
    EACH_CONTEXT(TAC_METHOD_BLOCKS) {
        const uint32_t kind = (uint32_t)roll(dice, 2);
        if (one_in(dice, 2)) edit_map(&arena, maps[kind], 3);
        else tiles = random_set(&arena, 2), MUST(tac_goals_assign(goals, tiles.set));
        ref_walk walk = {.map = &maps[kind]->map,
                         .seeds = seeds,
                         .limit = INT64_MAX,
                         .toward = true,
                         .goals = tiles.bytes};
        REF_EACH_TILE(arena.shape, at)
            if (ref_has(arena.shape, tiles.bytes, at)) seeds[walk.seed_count++].at = at;
        ref_dijkstra(search, &walk);
        REF_EACH_TILE(arena.shape, at) {
            const int32_t expected = search->value[ref_index(arena.shape, at)],
                          peeked = tac_goals_peek(goals, kind, at);
            CHECK(peeked == expected ||
                  (!at.x && !at.y && (peeked == TAC_ERR_STALE || peeked == TAC_ERR_NOT_BUILT)));
            CHECK(RETRY(tac_goals_distance(context, goals, kind, at)) == expected);
        }
    }
    tac_goals_destroy(goals);
    arena_close(&arena);
}

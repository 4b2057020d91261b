/* Geometry and tile sets. */
#include "compare.h"

static void check_ring(tac_topology topology, tac_pos centre, int radius) {
    tac_pos ring[80];
    uint32_t count;
    MUST(tac_ring(topology, centre, (uint32_t)radius, ring, 80, &count));
    uint32_t expected = 0;
    for (int y = centre.y - radius; y <= centre.y + radius; y++) {
        for (int x = centre.x - radius; x <= centre.x + radius; x++) {
            int listed = 0;
            for (uint32_t i = 0; i < count; i++) listed += ref_same(ring[i], (tac_pos){x, y});
            CHECK(listed == (ref_distance(topology, centre, (tac_pos){x, y}) == radius));
            expected += (uint32_t)listed;
        }
    }
    CHECK(count == expected);
}

static void check_edge(struct arena *arena) {
    const ref_grid shape = arena->shape;
    tac_pos *edge = arena_memory(arena, ref_size(shape), sizeof *edge);
    uint8_t *times = arena_memory(arena, ref_size(shape), 1);
    uint32_t count;
    MUST(tac_grid_edge(arena->grid, edge, (uint32_t)ref_size(shape), &count));
    for (uint32_t i = 0; i < count; i++) {
        CHECK(tac_grid_contains(arena->grid, edge[i]) &&
              (!i || ref_wraps(shape) || ref_distance(shape.topology, edge[i - 1], edge[i]) == 1));
        times[ref_index(shape, edge[i])]++;
    }
    REF_EACH_TILE(shape, at) CHECK(times[ref_index(shape, at)] == is_on_edge(shape, at));
}

static void check_copies(struct arena *arena, tac_pos from, tac_pos to) {
    tac_pos tile, copy;
    const tac_pos any = any_tile(arena);
    const bool exists = ref_inside(arena->shape, any);
    CHECK(tac_grid_contains(arena->grid, any) == exists);
    CHECK(tac_grid_tile(arena->grid, any, &tile) == (exists ? TAC_OK : TAC_ERR_OUTSIDE));
    CHECK(!exists || ref_same(tile, ref_wrap(arena->shape, any)));
    CHECK(tac_grid_wraps(arena->grid) == (int32_t)grid_flags(arena->shape));
    MUST(tac_grid_nearest_copy(arena->grid, from, to, &copy));
    const ref_copies copies = ref_nearest_copies(arena->shape, from, to);
    int found = 0;
    for (int i = 0; i < copies.count; i++) found += ref_same(copies.at[i], copy);
    CHECK(found == 1);
}

void compare_geometry(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 3000);
    const tac_topology topology = arena.shape.topology;
    const int base = PICK(dice, int, 0, -30, 100 - TAC_MAX_COORDINATE, TAC_MAX_COORDINATE / 2);
    tac_pos a = {base, -base / 2}, b = a, line[200], around[8], back;
    a.x += roll(dice, 60), a.y += roll(dice, 60), b.x += roll(dice, 60), b.y += roll(dice, 60);
    CHECK(tac_distance(topology, a, b) == ref_distance(topology, a, b));
    uint32_t count;
    for (int down = 0; down < 2; down++) {
        MUST(tac_line(topology, a, b, down, line, 200, &count));
        CHECK((int)count == ref_line_length(topology, a, b) + 1);
        for (int i = 0; i < (int)count; i++)
            CHECK(ref_same(line[i], ref_line_tile(topology, a, b, i, down)));
    }
    check_ring(topology, a, roll(dice, 10));
    MUST(tac_neighbours(topology, a, around, 8, &count));
    for (uint32_t i = 0; i < count; i++) {
        const tac_direction direction = tac_step_direction(topology, a, around[i]);
        CHECK(!i || direction > tac_step_direction(topology, a, around[i - 1]));
        CHECK(tac_step(topology, a, direction, &back) == TAC_OK && ref_same(back, around[i]));
        CHECK(tac_step_direction(topology, around[i], a) == (direction + 3) % 8 + 1);
    }
    tac_cube cube;
    if (tac_hex_to_cube(topology, a, &cube) == TAC_OK) {
        CHECK(ref_same((tac_pos){cube.x, cube.z}, ref_axial(topology, a)));
        CHECK(tac_hex_from_cube(topology, cube, &back) == TAC_OK && ref_same(back, a));
        tac_axial axial;
        MUST(tac_hex_to_axial(topology, a, &axial));
        CHECK(axial.q == cube.x && axial.r == cube.z);
        CHECK(tac_hex_from_axial(topology, axial, &back) == TAC_OK && ref_same(back, a));
    }
    check_edge(&arena);
    check_copies(&arena, a, b);
    arena_close(&arena);
}

enum operation {
    CLEAR,
    UNION,
    INTERSECT,
    SUBTRACT,
    COPY,
    INVERT,
    SHIFT,
    DILATE,
    ERODE,
    CONTROL,
    REMOVE,
    OPERATIONS
};

static bool expected_tile(ref_grid shape, enum operation operation, const uint8_t *a,
                          const uint8_t *b, tac_pos by, tac_pos at) {
    const bool in_a = ref_has(shape, a, at), in_b = ref_has(shape, b, at);
    tac_pos around[8], from = ref_axial(shape.topology, at);
    const int count = operation >= DILATE && operation <= CONTROL
                          ? ref_neighbours(shape.topology, at, around)
                          : 0;
    int beside = 0;
    for (int i = 0; i < count; i++)
        beside += ref_has(shape, operation == CONTROL ? b : a, around[i]);
    switch (operation) {
    case UNION: return in_a || in_b;
    case INTERSECT: return in_a && in_b;
    case SUBTRACT: return in_a && !in_b;
    case COPY: return in_b;
    case INVERT: return !in_a;
    case SHIFT:
        /* So many columns are whole laps of both axes, on hexes too. */
        if (by.x == INT32_MIN && shape.wraps_x &&
            (shape.wraps_y || shape.topology < TAC_HEX_ODD_Q || shape.topology >= TAC_HEX_ODD_R))
            by.x %= 2 * shape.width * shape.height;
        return by.x != INT32_MIN &&
               ref_has(shape, a,
                       ref_offset(shape.topology, (tac_pos){from.x - by.x, from.y - by.y}));
    case CLEAR: return false;
    case DILATE: return in_a || beside;
    case ERODE: return in_a && beside == count;
    case CONTROL: return beside;
    default: return in_a && !ref_same(at, by);
    }
}

static tac_status apply(tac_context *context, enum operation operation, tac_set *a,
                        const tac_set *b, tac_pos by, uint32_t steps) {
    switch (operation) {
    case CLEAR: return tac_set_clear(a);
    case UNION: return tac_set_union(a, b);
    case INTERSECT: return tac_set_intersect(a, b);
    case SUBTRACT: return tac_set_subtract(a, b);
    case COPY: return tac_set_copy(a, b);
    case INVERT: return tac_set_invert(a);
    case SHIFT: return tac_set_shift(context, a, by);
    case DILATE: return tac_set_dilate(context, a, steps);
    case ERODE: return tac_set_erode(context, a, steps);
    case CONTROL: return tac_set_zone_of_control(context, a, b);
    default: return tac_set_remove(a, by);
    }
}

/* Through arrays of exactly the grid's size, by rows either way up, with any byte for a tile. */
static void check_cells(struct arena *arena, struct twin_set twin) {
    const int width = arena->shape.width, height = arena->shape.height;
    const size_t size = (size_t)width * (size_t)height;
    const tac_strides strides = {PICK(arena->dice, int, 1, 1, -1),
                                 one_in(arena->dice, 2) ? -width : width};
    uint8_t *cells = memset(arena_memory(arena, size, 1), 0xA5, size);
    MUST(tac_set_export(twin.set, cells, size, &strides));
    REF_EACH_TILE(arena->shape, at) {
        uint8_t *cell = &cells[(strides.y < 0 ? height - 1 - at.y : at.y) * width +
                               (strides.x < 0 ? width - 1 - at.x : at.x)];
        CHECK(*cell == ref_has(arena->shape, twin.bytes, at));
        *cell = (uint8_t)(*cell << noise(arena->dice, 8));
    }
    tac_set *imported = random_set(arena, 100).set;
    MUST(tac_set_import(imported, cells, size, &strides));
    check_set(arena, imported, twin.bytes);
}

static void check_listing(struct arena *arena, struct twin_set twin) {
    const size_t size = ref_size(arena->shape);
    tac_pos *expected = arena_memory(arena, 2 * size, sizeof *expected), *actual = expected + size;
    uint32_t count;
    MUST(tac_set_list(twin.set, actual, (uint32_t)size, &count));
    CHECK((int)count == list_bytes(arena, twin.bytes, expected) &&
          memcmp(actual, expected, count * sizeof *actual) == 0);
    const tac_pos at = any_tile(arena);
    CHECK(tac_set_contains(twin.set, at) == ref_has(arena->shape, twin.bytes, at));

    /* By columns, and upside down. */
    const int height = arena->shape.height;
    uint8_t *cells = arena_memory(arena, size, 1);
    MUST(tac_set_export(twin.set, cells, (uint64_t)arena->shape.width * (uint64_t)height,
                        &(tac_strides){height, -1}));
    REF_EACH_TILE(arena->shape, tile)
        CHECK(cells[tile.x * height + height - 1 - tile.y] ==
              ref_has(arena->shape, twin.bytes, tile));
}

/* Repeats an operation on a set's bytes, until that changes nothing. */
static void apply_to_bytes(struct arena *arena, enum operation operation, uint8_t *a,
                           const uint8_t *b, tac_pos by, uint32_t steps) {
    const size_t size = ref_size(arena->shape);
    uint8_t *next = arena_memory(arena, size, 1);
    for (; steps; steps--) {
        REF_EACH_TILE(arena->shape, at)
            next[ref_index(arena->shape, at)] =
                expected_tile(arena->shape, operation, a, b, by, at);
        if (memcmp(a, next, size) == 0) return;
        memcpy(a, next, size);
    }
}

/* Each tile's steps from the nearest that is `from` in the bytes, breadth first. Off the grid every
 * tile is 0 in the bytes. */
static uint32_t *steps_from_nearest(struct arena *arena, const uint8_t *bytes, bool from) {
    const ref_grid shape = arena->shape;
    uint32_t *steps = arena_memory(arena, ref_size(shape), sizeof *steps);
    tac_pos *queue = arena_memory(arena, ref_size(shape), sizeof *queue), *end = queue, around[8];
    for (tac_pos at = {0, -1}; at.y <= shape.height; at.y++) {
        for (at.x = -1; at.x <= shape.width; at.x++) {
            if (!ref_same(at, ref_wrap(shape, at))) continue;
            const bool is_source = ref_has(shape, bytes, at) == from;
            steps[ref_index(shape, at)] = is_source ? 0 : UINT32_MAX;
            if (is_source) *end++ = at;
        }
    }
    for (; queue < end; queue++) {
        for (int i = ref_tiles_around(shape, *queue, around); i-- > 0;) {
            if (!ref_inside(shape, around[i]) || steps[ref_index(shape, around[i])] != UINT32_MAX)
                continue;
            steps[ref_index(shape, around[i])] = steps[ref_index(shape, *queue)] + 1;
            *end++ = around[i];
        }
    }
    return steps;
}

/* Both long and narrow grids, and those large enough that a few tiles' outline counts as short. */
static void reshape_for_many_steps(struct arena *arena) {
    struct dice *dice = arena->dice;
    const int longer = 100 + roll(dice, 400), shorter = PICK(dice, int, 1, 2, 3, 17, 64, 150);
    const bool wide = one_in(dice, 2);
    arena->shape.width = wide ? longer : shorter;
    arena->shape.height = wide ? shorter : longer;
    ref_grid *shape = &arena->shape;
    shape->wraps_x &= shape->width >= 4 && shape->width % 2 == 0;
    shape->wraps_y &= shape->height >= 4 && shape->height % 2 == 0;
    const tac_grid_options options = {.size = sizeof options, .flags = grid_flags(*shape)};
    tac_grid_destroy(arena->grid);
    MUST(tac_grid_create(shape->width, shape->height, shape->topology, &options, &arena->grid));
}

/* A few bars and single tiles, often at the edge; to erode, they are the holes. */
static uint8_t *random_bars(struct arena *arena, bool holes) {
    const ref_grid shape = arena->shape;
    struct dice *dice = arena->dice;
    uint8_t *bytes = arena_memory(arena, ref_size(shape), 1);
    REF_EACH_TILE(shape, at) bytes[ref_index(shape, at)] = holes;
    for (int bars = PICK(dice, int, 1, 1, 2, 3, 6, 40, 0); bars > 0; bars--) {
        tac_pos at = grid_tile(arena);
        if (one_in(dice, 3)) at.x = one_in(dice, 2) ? 0 : shape.width - 1;
        if (one_in(dice, 3)) at.y = one_in(dice, 2) ? 0 : shape.height - 1;
        for (int length = PICK(dice, int, 1, 1, 2, 40); length && at.x < shape.width;
             length--, at.x++)
            bytes[ref_index(shape, at)] = !holes;
    }
    return bytes;
}

static void compare_many_steps(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 10000);
    if (one_in(dice, 2)) reshape_for_many_steps(&arena);
    const bool erodes = one_in(dice, 2);
    const uint8_t *before =
        one_in(dice, 5) ? random_set(&arena, 100).bytes : random_bars(&arena, erodes);
    const uint32_t steps =
        one_in(dice, 12) ? UINT32_MAX - 1 : (uint32_t)roll(dice, PICK(dice, int, 20, 40, 80, 400));
    const uint32_t *nearest = steps_from_nearest(&arena, before, !erodes);
    uint8_t *after = arena_memory(&arena, ref_size(arena.shape), 1);
    REF_EACH_TILE(arena.shape, at)
        after[ref_index(arena.shape, at)] =
            (nearest[ref_index(arena.shape, at)] <= steps) != erodes;
    tac_set *set = new_set(&arena);
    EACH_CONTEXT(0) {
        MUST(tac_set_import(set, AS_CELLS(arena.shape, before)));
        MUST(apply(context, erodes ? ERODE : DILATE, set, NULL, (tac_pos){0, 0}, steps));
        check_set(&arena, set, after);
    }
    arena_close(&arena);
}

static void compare_operations(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 3000);
    const size_t size = ref_size(arena.shape);
    const struct twin_set a = random_set(&arena, 100);
    tac_set *result = new_set(&arena);
    for (int round = 0; round < 4; round++) {
        const struct twin_set b = one_in(dice, 8) ? a : random_set(&arena, 100);
        const enum operation operation = (enum operation)roll(dice, OPERATIONS);
        const uint32_t steps = operation == DILATE || operation == ERODE
                                   ? (uint32_t)roll(dice, PICK(dice, int, 4, 4, 24))
                                   : 1;
        tac_pos by = grid_tile(&arena);
        if (operation == SHIFT)
            by = (tac_pos){one_in(dice, 16) ? INT32_MIN : by.x - arena.shape.width / 2,
                           by.y - arena.shape.height / 2};
        CHECK(tac_set_equals(a.set, b.set) == (memcmp(a.bytes, b.bytes, size) == 0));
        apply_to_bytes(&arena, operation, a.bytes, b.bytes, by, steps);
        EACH_CONTEXT(0) {
            MUST(tac_set_copy(result, a.set));
            MUST(apply(context, operation, result, b.set == a.set ? result : b.set, by, steps));
            check_set(&arena, result, a.bytes);
        }
        MUST(tac_set_copy(a.set, result));
    }
    check_listing(&arena, a);
    check_cells(&arena, a);
    arena_close(&arena);
}

void compare_sets(struct dice *dice) {
    if (one_in(dice, 3)) compare_many_steps(dice);
    else compare_operations(dice);
}

/* Random inputs, each made twice: for the library and for the reference. */
#include "compare.h"

#define DEFINE_MAKER(type)                                                     \
    static void destroy_##type(void *object) { tac_##type##_destroy(object); } \
    tac_##type *new_##type(struct arena *arena) {                              \
        tac_##type *made = NULL;                                               \
        MUST(tac_##type##_create(arena->grid, &made));                         \
        arena_own(arena, made, destroy_##type);                                \
        return made;                                                           \
    }

DEFINE_MAKER(set)
DEFINE_MAKER(path)
DEFINE_MAKER(field)
DEFINE_MAKER(reach)
DEFINE_MAKER(threats)
DEFINE_MAKER(walls)
DEFINE_MAKER(heights)
DEFINE_MAKER(cover)
DEFINE_MAKER(goals)
DEFINE_MAKER(regions)
DEFINE_MAKER(atlas)

static void destroy_search(void *search) { ref_search_destroy(search); }
static void destroy_shape(void *shape) { tac_shape_destroy(shape); }

ref_search *new_search(struct arena *arena) {
    ref_search *search = arena_memory(arena, 1, sizeof *search);
    *search = ref_search_create(arena->shape);
    arena_own(arena, search, destroy_search);
    return search;
}

tac_pos grid_tile(struct arena *arena) {
    const int x = roll(arena->dice, arena->shape.width);
    return (tac_pos){x, roll(arena->dice, arena->shape.height)};
}

tac_pos any_tile(struct arena *arena) {
    tac_pos at = grid_tile(arena);
    if (one_in(arena->dice, 20))
        at.x = PICK(arena->dice, int, -1, arena->shape.width, INT32_MIN, INT32_MAX, 65536);
    if (one_in(arena->dice, 20))
        at.y = PICK(arena->dice, int, -1, arena->shape.height, INT32_MIN, INT32_MAX, 65536);
    return at;
}

struct twin_set random_set(struct arena *arena, int most_percent) {
    struct twin_set twin = {arena_memory(arena, ref_size(arena->shape), 1), new_set(arena)};
    const tac_pos centre = grid_tile(arena);
    const int radius = PICK(arena->dice, int, 1000, 0, 2, 5, 8, 20, 1000),
              percent = radius < 8 ? 60 : 1 + roll(arena->dice, most_percent);
    const bool imports = one_in(arena->dice, 2);
    REF_EACH_TILE(arena->shape, at) {
        const tac_pos near = radius < 1000 ? ref_nearest(arena->shape, centre, at) : at;
        if (abs(near.x - centre.x) > radius || abs(near.y - centre.y) > radius ||
            noise(arena->dice, 100) >= percent)
            continue;
        twin.bytes[ref_index(arena->shape, at)] = 1;
        if (!imports) MUST(tac_set_add(twin.set, near));
    }
    if (imports) MUST(tac_set_import(twin.set, AS_CELLS(arena->shape, twin.bytes)));
    return twin;
}

struct twin_set optional_set(struct arena *arena, int most_percent) {
    return one_in(arena->dice, 2) ? random_set(arena, most_percent) : (struct twin_set){NULL, NULL};
}

int list_bytes(const struct arena *arena, const uint8_t *bytes, tac_pos *tiles) {
    int count = 0;
    REF_EACH_TILE(arena->shape, at)
        if (bytes[ref_index(arena->shape, at)]) tiles[count++] = at;
    return count;
}

/* Exporting reads the bits alone; counting also proves that the box holds them all, and that none
 * lies in the margin beside it. */
void check_set(struct arena *arena, const tac_set *set, const uint8_t *expected) {
    uint8_t *actual = ref_allocate(ref_size(arena->shape), 1);
    MUST(tac_set_export(set, AS_CELLS(arena->shape, actual)));
    CHECK(memcmp(actual, expected, ref_size(arena->shape)) == 0);
    int count = 0, walked = 0;
    for (size_t i = 0; i < ref_size(arena->shape); i++) count += actual[i];
    for (tac_pos at = {-1, -1}; tac_set_next(set, &at);) walked++;
    CHECK(tac_set_count(set) == count && walked == count);
    free(actual);
}

void check_influence(struct arena *arena, influence_function *add, const void *source,
                     const int32_t *distances) {
    enum { MOST_WEIGHTS = 300 };
    const size_t size = ref_size(arena->shape);
    const int count = noise(arena->dice, noise(arena->dice, 2) ? 14 : MOST_WEIGHTS);
    int32_t *weights = ref_allocate((size_t)count, sizeof *weights),
            *cells = ref_allocate(2 * size, sizeof *cells), *expected = cells + size;
    for (int i = 0; i < count; i++) weights[i] = noise(arena->dice, 200) - 100;
    REF_EACH_TILE(arena->shape, at) {
        const int index = ref_index(arena->shape, at);
        cells[index] =
            (const int32_t[]){0, 7, INT32_MAX - 50, INT32_MIN + 50}[noise(arena->dice, 4)];
        expected[index] = ref_influenced(cells[index], distances[index], weights, count);
    }
    MUST(add(source, weights, (uint32_t)count, AS_CELLS(arena->shape, cells)));
    CHECK(memcmp(cells, expected, size * sizeof *cells) == 0);
    free(cells);
    free(weights);
}

ref_window whole_window(struct arena *arena) {
    return (ref_window){0, 0, arena->shape.width, arena->shape.height,
                        arena_memory(arena, ref_size(arena->shape), 1)};
}

void check_window(struct arena *arena, const tac_set *set, const ref_window *expected) {
    uint8_t *bytes = ref_allocate(ref_size(arena->shape), 1);
    REF_EACH_TILE(arena->shape, at)
        bytes[ref_index(arena->shape, at)] = ref_window_has(expected, at);
    check_set(arena, set, bytes);
    free(bytes);
}

int64_t walked_cost(const ref_search *search, const ref_walk *walk, const tac_path *path,
                    tac_pos from, tac_pos to) {
    tac_pos at, next;
    int64_t total = 0;
    CHECK(tac_path_get(path, 0, &at) == TAC_OK && ref_same(at, ref_wrap(search->grid, from)));
    for (uint32_t i = 1; tac_path_get(path, i, &next) == TAC_OK; i++, at = next) {
        CHECK(ref_same(next, ref_wrap(search->grid, next)));
        const int cost = ref_step(search, walk, at, next);
        CHECK(cost >= 0 && !ref_meets(search, walk, walk->halts, ref_index(search->grid, at)));
        total += cost;
    }
    CHECK(ref_same(at, ref_wrap(search->grid, to)));
    return total;
}

static struct twin_shape shape_within(struct arena *arena, int spread) {
    struct dice *dice = arena->dice;
    struct twin_shape twin = {{.metric = arena->shape.topology, .omit_own_tiles = one_in(dice, 3)},
                              NULL};
    uint32_t flags = twin.reference.omit_own_tiles ? TAC_SHAPE_OMIT_OWN_TILES : 0;
    if (one_in(dice, 4)) {
        tac_pos *offsets = arena_memory(arena, 12, sizeof *offsets);
        twin.reference.offsets = offsets, twin.reference.count = roll(dice, 13);
        for (int i = 0; i < twin.reference.count; i++)
            offsets[i].x = roll(dice, 2 * spread + 1) - spread,
            offsets[i].y = roll(dice, 2 * spread + 1) - spread;
        if (one_in(dice, 8))
            offsets[0].x = ref_wraps(arena->shape)
                               ? PICK(dice, int, 200, -333, 90)
                               : PICK(dice, int, INT32_MIN, INT32_MAX, 65536, -9000);
        MUST(tac_shape_create_by_offsets(arena->grid, offsets, (uint32_t)twin.reference.count,
                                         flags, &twin.shape));
    } else {
        tac_range *ranges = arena_memory(arena, 4, sizeof *ranges);
        twin.reference.ranges = ranges, twin.reference.count = PICK(dice, int, 1, 1, 1, 1, 2, 4, 0);
        for (int i = 0; i < twin.reference.count; i++) {
            ranges[i].max = one_in(dice, 24)
                                ? UINT32_MAX
                                : (uint32_t)(one_in(dice, 2) ? spread : roll(dice, spread + 1));
            ranges[i].min = one_in(dice, 24)
                                ? UINT32_MAX
                                : (uint32_t)roll(dice, one_in(dice, 2) ? 2 : spread + 1);
        }
        if (!ref_is_hex(arena->shape.topology) && one_in(dice, 3)) {
            twin.reference.metric = roll(dice, 2);
            flags |=
                twin.reference.metric == TAC_SQUARE4 ? TAC_SHAPE_MANHATTAN : TAC_SHAPE_CHEBYSHEV;
        }
        MUST(tac_shape_create(arena->grid, ranges, (uint32_t)twin.reference.count, flags,
                              &twin.shape));
    }
    arena_own(arena, twin.shape, destroy_shape);
    return twin;
}

struct twin_shape random_shape(struct arena *arena) {
    return shape_within(arena, PICK(arena->dice, int, 2, 1, 3, 7, 12, 24, 25, 70));
}

struct twin_shape small_shape(struct arena *arena) {
    return shape_within(arena, PICK(arena->dice, int, 2, 1, 1, 2, 3, 4, 8));
}

/* The query's array has no byte to spare, and lies by rows, upside down or by columns. */
struct twin_extra optional_extra(struct arena *arena) {
    if (!one_in(arena->dice, 4)) return (struct twin_extra){0};
    const ref_grid shape = arena->shape;
    const size_t size = (size_t)shape.width * (size_t)shape.height;
    const tac_strides given =
        PICK(arena->dice, tac_strides, {0, 0}, {1, -shape.width}, {shape.height, 1});
    const tac_strides by = given.x ? given : (tac_strides){1, shape.width};
    const int values = PICK(arena->dice, int, 2, 10, 256),
              rarity = PICK(arena->dice, int, 1, 3, 20);
    uint8_t *bytes = arena_memory(arena, ref_size(shape), 1), *cells = arena_memory(arena, size, 1);
    REF_EACH_TILE(shape, at) {
        const int index = at.x * by.x + (by.y < 0 ? at.y + 1 - shape.height : at.y) * by.y;
        cells[index] = (uint8_t)(noise(arena->dice, rarity) ? 0 : noise(arena->dice, values));
        bytes[ref_index(shape, at)] = cells[index];
    }
    return (struct twin_extra){bytes, cells, size, given};
}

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
        if (abs(at.x - centre.x) > radius || abs(at.y - centre.y) > radius ||
            noise(arena->dice, 100) >= percent)
            continue;
        twin.bytes[ref_index(arena->shape, at)] = 1;
        if (!imports) MUST(tac_set_add(twin.set, at));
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

enum palette { USUAL, UNIFORM, TENS, UP_TO_SEVEN, CROWDED, ANY_COST, DEAR, WITH_FREE, PALETTES };

static uint8_t random_cost(struct dice *dice, enum palette palette, int blocked_percent) {
    if (noise(dice, 100) < blocked_percent) return TAC_BLOCKED;
    const int usual = noise(dice, 4) ? 1 : 2 + noise(dice, 2);
    const int costs[PALETTES] = {usual,
                                 1,
                                 10 * usual,
                                 noise(dice, 2) ? 1 : 1 + noise(dice, 7),
                                 2 + noise(dice, 11),
                                 1 + noise(dice, 254),
                                 255 - usual,
                                 noise(dice, 3)};
    return (uint8_t)costs[palette];
}

static void put_cell(struct twin_map *twin, tac_pos at, uint8_t cell) {
    twin->map.cells[ref_index(twin->map.grid, at)] =
        twin->terrain && !twin->map.pairs ? twin->table[cell] : cell;
}

void edit_map(struct arena *arena, struct twin_map *twin, int edits) {
    const enum palette palette = (enum palette)PICK(arena->dice, int, USUAL, UP_TO_SEVEN, CROWDED);
    for (; edits > 0; edits--) {
        const tac_pos at = {noise(arena->dice, 1 << 20) % arena->shape.width,
                            noise(arena->dice, arena->shape.height)};
        const uint8_t cell = twin->terrain ? (uint8_t)noise(arena->dice, twin->map.kinds)
                                           : random_cost(arena->dice, palette, 20);
        put_cell(twin, at, cell);
        MUST(twin->terrain ? tac_terrain_set(twin->terrain, at, cell)
                           : tac_costs_set(twin->costs, at, cell));
    }
}

static void destroy_map(void *object) {
    struct twin_map *twin = object;
    /* Either may go first. */
    if (twin->map.grid.width % 2) tac_costs_destroy(twin->costs), twin->costs = NULL;
    tac_terrain_destroy(twin->terrain);
    tac_costs_destroy(twin->costs);
    free(twin->map.cells);
}

static tac_costs_options options_of(const ref_map *map) {
    return (tac_costs_options){sizeof(tac_costs_options), 0, (uint32_t)map->straight,
                               (uint32_t)map->diagonal, (uint32_t)map->corners};
}

static tac_costs_options random_step_rules(struct arena *arena, ref_map *map) {
    static const int factors[][2] = {{1, 1}, {1, 1}, {1, 1}, {2, 3},   {10, 14},    {408, 577},
                                     {3, 3}, {1, 3}, {3, 2}, {16, 15}, {1024, 1024}};
    if (arena->shape.topology == TAC_SQUARE8) {
        const int *chosen = factors[roll(arena->dice, COUNT_OF(factors))];
        map->straight = chosen[0], map->diagonal = chosen[1],
        map->corners = roll(arena->dice, 4) % 3;
    }
    return options_of(map);
}

static struct twin_map *new_map(struct arena *arena) {
    struct twin_map *twin = arena_memory(arena, 1, sizeof *twin);
    twin->map = ref_map_create(arena->shape);
    arena_own(arena, twin, destroy_map);
    return twin;
}

struct twin_map *even_map(struct arena *arena) {
    struct twin_map *twin = new_map(arena);
    ref_map *map = &twin->map;
    map->straight = PICK(arena->dice, int, 408, 2, 3, 10);
    map->diagonal = map->straight + 1 + roll(arena->dice, map->straight - 1);
    /* Just outside the factors for which routes may prune. */
    if (one_in(arena->dice, 6))
        map->diagonal = PICK(arena->dice, int, 5, 4, 2, 1) * map->straight / 2;
    map->corners = TAC_CORNERS_BOTH_OPEN;
    const int blocked_percent = roll(arena->dice, 35), cost = 1 + roll(arena->dice, 3);
    REF_EACH_TILE(arena->shape, at)
        put_cell(twin, at,
                 (uint8_t)(noise(arena->dice, 100) < blocked_percent ? TAC_BLOCKED : cost));
    const tac_costs_options options = options_of(map);
    MUST(tac_costs_create(arena->grid, &options, &twin->costs));
    MUST(tac_costs_import(twin->costs, AS_CELLS(arena->shape, map->cells)));
    return twin;
}

struct twin_map *random_map(struct arena *arena) {
    struct dice *dice = arena->dice;
    struct twin_map *twin = new_map(arena);
    const tac_costs_options options = random_step_rules(arena, &twin->map);
    const enum palette palette =
        (enum palette)(one_in(dice, 3) ? roll(dice, 2) : roll(dice, PALETTES));
    const int blocked_percent = PICK(dice, int, 10, 0, 3, 25, 40), source = roll(dice, 8);
    const bool by_pair = source == 7, by_kind = source == 6, winding = one_in(dice, 5);
    twin->map.has_free_steps = palette == WITH_FREE;
    if (by_pair || by_kind) {
        const uint32_t kinds = (uint32_t)(twin->map.kinds = 1 + roll(dice, 6));
        for (int i = 0; i < COUNT_OF(twin->table); i++)
            twin->table[i] = random_cost(dice, palette, blocked_percent);
        MUST(tac_terrain_create(arena->grid, kinds, &twin->terrain));
        MUST(by_pair ? tac_costs_create_by_pair(twin->terrain, twin->table, kinds * kinds, &options,
                                                &twin->costs)
                     : tac_costs_create_by_kind(twin->terrain, twin->table, kinds, &options,
                                                &twin->costs));
        twin->map.pairs = by_pair ? twin->table : NULL;
    } else {
        MUST(tac_costs_create(arena->grid, &options, &twin->costs));
    }
    uint8_t *cells = arena_memory(arena, ref_size(arena->shape), 1);
    REF_EACH_TILE(arena->shape, at) {
        /* Walls with a gap at alternate ends make walks long enough to outgrow 16 bits. */
        const bool wall = at.y % 2 && at.x != (at.y % 4 == 1 ? 0 : arena->shape.width - 1);
        const uint8_t cell =
            twin->terrain ? (uint8_t)noise(dice, twin->map.kinds)
                          : random_cost(dice, palette, winding ? 100 * wall : blocked_percent);
        put_cell(twin, at, cells[ref_index(arena->shape, at)] = cell);
    }
    MUST(twin->terrain ? tac_terrain_import(twin->terrain, AS_CELLS(arena->shape, cells))
                       : tac_costs_import(twin->costs, AS_CELLS(arena->shape, cells)));
    if (one_in(dice, 4))
        edit_map(arena, twin,
                 PICK(dice, int, 1, 12, 300, 2 * arena->shape.width * arena->shape.height));
    return twin;
}

int64_t walked_cost(const ref_search *search, const ref_walk *walk, const tac_path *path,
                    tac_pos from, tac_pos to) {
    tac_pos at, next;
    int64_t total = 0;
    CHECK(tac_path_get(path, 0, &at) == TAC_OK && ref_same(at, from));
    for (uint32_t i = 1; tac_path_get(path, i, &next) == TAC_OK; i++, at = next) {
        const int cost = ref_step(search, walk, at, next);
        CHECK(cost >= 0 && !ref_meets(search, walk, walk->halts, ref_index(search->grid, at)));
        total += cost;
    }
    CHECK(ref_same(at, to));
    return total;
}

struct twin_piece random_piece(struct arena *arena, const struct twin_map *map) {
    struct dice *dice = arena->dice;
    const struct twin_set blocked = optional_set(arena, 15), no_stop = optional_set(arena, 30),
                          halts = optional_set(arena, 20);
    const struct twin_set starts =
        one_in(dice, 6) ? random_set(arena, 4) : (struct twin_set){NULL, NULL};
    tac_piece piece = {.size = sizeof piece,
                       .costs = map->costs,
                       .starts = starts.set,
                       .blocked = blocked.set,
                       .no_stop = no_stop.set,
                       .halts = halts.set};
    piece.at = any_tile(arena);
    piece.budget = (uint32_t)(one_in(dice, 3) ? PICK(dice, int, 8, 9, 15, 16, 31, 32, 63, 64, 300)
                                              : roll(dice, 8));
    if (!one_in(dice, 4)) piece.budget *= (uint32_t)map->map.straight;
    if (one_in(dice, 4)) piece.budget = piece.budget * 10 + (uint32_t)roll(dice, 10);
    if (one_in(dice, 16)) piece.budget = PICK(dice, uint32_t, 65535, 65536, INT32_MAX, UINT32_MAX);
    if (!ref_is_hex(arena->shape.topology) && !map->map.pairs && one_in(dice, 4)) {
        piece.width = PICK(dice, uint32_t, 2, 1, 2, 3, 5, TAC_MAX_FOOTPRINT);
        piece.height = PICK(dice, uint32_t, 2, 1, 2, 3, 0, TAC_MAX_FOOTPRINT);
    }
    ref_seed *seeds = arena_memory(arena, ref_size(arena->shape), sizeof *seeds);
    int seed_count = 0;
    REF_EACH_TILE(arena->shape, at)
        if (starts.set ? ref_has(arena->shape, starts.bytes, at) : ref_same(at, piece.at))
            seeds[seed_count++].at = at;
    return (struct twin_piece){piece,
                               {.map = &map->map,
                                .seeds = seeds,
                                .seed_count = seed_count,
                                .limit = piece.budget,
                                .is_piece = true,
                                .width = piece.width ? (int)piece.width : 1,
                                .height = piece.height ? (int)piece.height : 1,
                                .blocked = blocked.bytes,
                                .halts = halts.bytes,
                                .no_stop = no_stop.bytes}};
}

struct twin_shape random_shape(struct arena *arena) {
    struct dice *dice = arena->dice;
    struct twin_shape twin = {{.metric = arena->shape.topology, .omit_own_tiles = one_in(dice, 3)},
                              NULL};
    uint32_t flags = twin.reference.omit_own_tiles ? TAC_SHAPE_OMIT_OWN_TILES : 0;
    const int spread = PICK(dice, int, 2, 1, 3, 7, 12, 24, 25, 70);
    if (one_in(dice, 4)) {
        tac_pos *offsets = arena_memory(arena, 12, sizeof *offsets);
        twin.reference.offsets = offsets, twin.reference.count = roll(dice, 13);
        for (int i = 0; i < twin.reference.count; i++)
            offsets[i].x = roll(dice, 2 * spread + 1) - spread,
            offsets[i].y = roll(dice, 2 * spread + 1) - spread;
        if (one_in(dice, 8)) offsets[0].x = PICK(dice, int, INT32_MIN, INT32_MAX, 65536, -9000);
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

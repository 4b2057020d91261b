/* Random heights, each made twice, and the cost maps and obstacles that have them. */
#include "compare.h"

static uint8_t as_height(int height) {
    return (uint8_t)(height < 0 ? 0 : height > TAC_MAX_HEIGHT ? TAC_MAX_HEIGHT : height);
}

/* Hills, plains with a few towers and pits, or noise, anywhere in a byte's range. */
static void draw_heights(struct arena *arena, struct twin_heights twin) {
    struct dice *dice = arena->dice;
    const ref_grid grid = arena->shape;
    const int base = PICK(dice, int, 0, 0, 120, 250), style = roll(dice, 4),
              spread = PICK(dice, int, 1, 1, 2, 3, 8, 63, 64, 255);
    REF_EACH_TILE(grid, at) {
        uint8_t *cell = &twin.bytes[ref_index(grid, at)];
        const int west = at.x ? cell[-1] : base, north = at.y ? cell[-ref_stride(grid)] : west;
        const int jolt = noise(dice, 2 * spread + 1) - spread;
        *cell =
            as_height(style < 2 ? (west + north + noise(dice, 2)) / 2 + (noise(dice, 3) ? 0 : jolt)
                      : style == 2 ? base + (noise(dice, 12) ? 0 : jolt)
                                   : base + jolt);
    }
    if (one_in(dice, 4))
        REF_EACH_TILE(grid, at)
            MUST(tac_heights_set(twin.heights, at, twin.bytes[ref_index(grid, at)]));
    else MUST(tac_heights_import(twin.heights, AS_CELLS(grid, twin.bytes)));
}

struct twin_heights random_heights(struct arena *arena) {
    const size_t size = ref_size(arena->shape);
    const struct twin_heights twin = {arena_memory(arena, size, 1), new_heights(arena)};
    draw_heights(arena, twin);
    uint8_t *exported = arena_memory(arena, size, 1);
    MUST(tac_heights_export(twin.heights, AS_CELLS(arena->shape, exported)));
    CHECK(memcmp(exported, twin.bytes, size) == 0);
    return twin;
}

void edit_height(struct arena *arena, struct twin_heights twin, tac_pos at) {
    uint8_t *cell = &twin.bytes[ref_index(arena->shape, at)];
    CHECK(tac_heights_get(twin.heights, at) == *cell);
    *cell = as_height(noise(arena->dice, 8) ? *cell + noise(arena->dice, 7) - 3
                                            : noise(arena->dice, TAC_MAX_HEIGHT + 1));
    CHECK(tac_heights_set(twin.heights, at, *cell) == TAC_OK);
}

/* Climbs that are free, in step with the map's costs, past a byte with them, or forbidden. */
static const uint8_t *random_climbs(struct arena *arena, int unit, int *count) {
    *count = PICK(arena->dice, int, 2, 1, 2, 3, 0, 8, TAC_MAX_HEIGHT);
    uint8_t *climbs = arena_memory(arena, (size_t)*count, 1);
    const bool is_odd = one_in(arena->dice, 4);
    for (int i = 0; i < *count; i++) {
        const int odd[] = {0, 1, 5, 253, 254, TAC_BLOCKED};
        climbs[i] = (uint8_t)(is_odd ? odd[noise(arena->dice, COUNT_OF(odd))]
                                     : noise(arena->dice, 3) * unit % TAC_BLOCKED);
    }
    return climbs;
}

void add_climbs(struct arena *arena, struct twin_map *twin) {
    ref_map *map = &twin->map;
    if (!twin->heights.heights || one_in(arena->dice, 2)) twin->heights = random_heights(arena);
    map->heights = twin->heights.bytes;
    map->up = random_climbs(arena, twin->unit, &map->up_count);
    map->down = random_climbs(arena, twin->unit, &map->down_count);
    MUST(tac_costs_follow_heights(twin->costs, twin->heights.heights, map->up,
                                  (uint32_t)map->up_count, map->down, (uint32_t)map->down_count));
}

void edit_climbs(struct arena *arena, struct twin_map *twin, int edits) {
    if (one_in(arena->dice, 40)) add_climbs(arena, twin);
    if (!twin->heights.heights) return;
    if (one_in(arena->dice, 16)) draw_heights(arena, twin->heights);
    for (int i = 0; i < fewer(edits, 12); i++)
        edit_height(arena, twin->heights, map_tile(arena, twin, i < 3 ? 50 : 0));
}

void add_hills(struct arena *arena, struct twin_obstacles *twin) {
    struct dice *dice = arena->dice;
    const struct twin_heights ground = random_heights(arena);
    twin->obstacles.heights = ground.heights;
    twin->reference.heights = ground.bytes;
    if (one_in(dice, 3)) {
        const struct twin_heights tops = random_heights(arena);
        /* Most often they stand on the ground, as trees do. */
        for (size_t i = 0, grounded = !one_in(dice, 4); grounded && i < ref_size(arena->shape); i++)
            tops.bytes[i] = as_height(ground.bytes[i] + (noise(dice, 6) ? 0 : noise(dice, 4)));
        MUST(tac_heights_import(tops.heights, AS_CELLS(arena->shape, tops.bytes)));
        twin->obstacles.tops = tops.heights;
        twin->reference.tops = tops.bytes;
    }
    twin->reference.eye_height = PICK(dice, int, 1, 0, 2, 5, 60, TAC_MAX_HEIGHT);
    twin->reference.target_height =
        one_in(dice, 3) ? twin->reference.eye_height : PICK(dice, int, 1, 0, 2, 60, TAC_MAX_HEIGHT);
    twin->obstacles.eye_height = (uint32_t)twin->reference.eye_height;
    twin->obstacles.target_height = (uint32_t)twin->reference.target_height;
    twin->reference.by_level = one_in(dice, 3);
    if (twin->reference.by_level) twin->obstacles.flags |= TAC_OBSTACLES_LEVEL_RULE;
}

static void check_same_sets(const tac_set *a, const tac_set *b) {
    CHECK(tac_set_equals(a, b) == 1);
}

/* Level ground of any height changes no answer. The library is compared with itself. */
void compare_levels(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 600);
    tac_heights *level = new_heights(&arena);
    uint8_t *cells = arena_memory(&arena, ref_size(arena.shape), 1);
    memset(cells, roll(dice, TAC_MAX_HEIGHT + 1), ref_size(arena.shape));
    MUST(tac_heights_import(level, AS_CELLS(arena.shape, cells)));
    struct twin_map *map;
    do map = random_map(&arena);
    while (map->heights.heights);
    const struct twin_obstacles *past;
    do past = random_obstacles(&arena);
    while (past->obstacles.heights);
    const struct twin_shape shape = small_shape(&arena);
    tac_piece piece = slow_piece(&arena, map).piece;
    tac_obstacles obstacles = past->obstacles;
    tac_weapon weapon = {.size = sizeof weapon, .shape = shape.shape, .obstacles = &obstacles};
    piece.weapons = &weapon;
    piece.weapon_count = 1;
    const tac_eye eye = {piece.at, (uint32_t)roll(dice, 20)};
    const tac_field_query query = {
        .size = sizeof query, .costs = map->costs, .seeds = &piece.at, .seed_count = 1};
    tac_context *context = NULL;
    for (int skipped = roll(dice, 3); skipped >= 0 && next_context(&context, 0); skipped--) {
    }
    tac_threats *threats[2];
    tac_field *fields[2];
    tac_set *views[2];
    for (int i = 0; i < 2; i++) {
        threats[i] = new_threats(&arena);
        fields[i] = new_field(&arena);
        views[i] = new_set(&arena);
        MUST(tac_threats_add(context, threats[i], &piece));
        MUST(tac_field_compute(context, fields[i], &query));
        MUST(tac_view_visible(context, &obstacles, &eye, 1, 0, views[i]));
        MUST(tac_costs_follow_heights(map->costs, level, NULL, 0, &(uint8_t){9}, 1));
        obstacles.heights = weapon.heights = level;
        obstacles.flags |= one_in(dice, 2) ? TAC_OBSTACLES_LEVEL_RULE : 0;
        obstacles.eye_height = (uint32_t)roll(dice, 3);
        obstacles.target_height = (uint32_t)roll(dice, 3);
        weapon.flags = TAC_WEAPON_LIMITS_ABOVE | TAC_WEAPON_LIMITS_BELOW;
        weapon.range_per = shape.reference.offsets ? 0 : 1;
    }
    check_same_sets(tac_threats_zone(threats[0]), tac_threats_zone(threats[1]));
    check_same_sets(views[0], views[1]);
    REF_EACH_TILE(arena.shape, at) {
        int32_t values[2] = {0, 0};
        CHECK(tac_field_get(fields[0], at, &values[0]) == tac_field_get(fields[1], at, &values[1]));
        CHECK(values[0] == values[1]);
    }
    arena_close(&arena);
}

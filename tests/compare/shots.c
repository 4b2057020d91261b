/* One weapon under every rule: its area, and the firing tiles that invert it. */
#include "compare.h"

static int64_t random_limit(struct dice *dice, uint32_t flag, uint32_t *flags, uint32_t *limit) {
    if (one_in(dice, 2)) return INT64_MAX;
    *flags |= flag;
    *limit = PICK(dice, uint32_t, 1, 0, 2, 3, 40, 127, 254, 255, UINT32_MAX);
    return *limit;
}

void add_targeting(struct arena *arena, tac_weapon *weapon, ref_shape *shape) {
    struct dice *dice = arena->dice;
    ref_targeting *rules = arena_memory(arena, 1, sizeof *rules);
    shape->targeting = rules;
    const bool has_cover = one_in(dice, 2);
    if (has_cover) {
        const struct twin_cover twin = random_cover(arena);
        weapon->cover = twin.cover;
        rules->cover = twin.levels;
        rules->cover_limit = PICK(dice, int, 0, 0, 1, 1, 2, 2, TAC_MAX_COVER);
        weapon->cover_limit = (uint32_t)rules->cover_limit;
    }
    if (has_cover && !one_in(dice, 4)) return;
    rules->above = random_limit(dice, TAC_WEAPON_LIMITS_ABOVE, &weapon->flags, &weapon->above);
    rules->below = random_limit(dice, TAC_WEAPON_LIMITS_BELOW, &weapon->flags, &weapon->below);
    if (!shape->offsets) weapon->range_per = PICK(dice, uint32_t, 2, 0, 0, 1, 2, 3, 30, 255, 256);
    rules->range_per = weapon->range_per;
    if (rules->above == INT64_MAX && rules->below == INT64_MAX && !rules->range_per) return;
    const struct twin_heights twin = random_heights(arena);
    weapon->heights = twin.heights;
    rules->heights = twin.bytes;
}

/* Among many stops, one covers for what another misses at the end of its range. */
static struct twin_set lone_stop(struct arena *arena) {
    const struct twin_set stops = {arena_memory(arena, ref_size(arena->shape), 1), new_set(arena)};
    const tac_pos at = grid_tile(arena);
    stops.bytes[ref_index(arena->shape, at)] = 1;
    MUST(tac_set_add(stops.set, at));
    return stops;
}

void compare_shots(struct dice *dice) {
    struct arena arena;
    const bool is_roomy = one_in(dice, 8);
    if (is_roomy) arena_open_roomy(&arena, dice);
    else arena_open(&arena, dice, 500);
    const ref_grid grid = arena.shape;
    struct twin_shape shape = one_in(dice, 2) ? small_shape(&arena) : random_shape(&arena);
    const struct twin_obstacles *past = one_in(dice, 3) ? NULL : random_obstacles(&arena);
    const struct twin_set from = optional_set(&arena, 90),
                          stops = one_in(dice, 4)
                                      ? lone_stop(&arena)
                                      : random_set(&arena, is_roomy ? 1 : PICK(dice, int, 3, 30));
    tac_weapon weapon = {.size = sizeof weapon,
                         .shape = shape.shape,
                         .from = one_in(dice, 4) ? from.set : NULL,
                         .obstacles = past ? &past->obstacles : NULL};
    if (!one_in(dice, 4)) add_targeting(&arena, &weapon, &shape.reference);
    for (size_t i = 0; weapon.from && i < ref_size(grid); i++) stops.bytes[i] &= from.bytes[i];
    tac_pos *list = arena_memory(&arena, ref_size(grid), sizeof *list);
    const int count = list_bytes(&arena, stops.bytes, list);
    ref_window expected = whole_window(&arena);
    ref_area(grid, &shape.reference, list, count, reference_obstacles(past), &expected);

    tac_set *area = new_set(&arena), *firing = new_set(&arena);
    uint8_t *shooters = arena_memory(&arena, ref_size(grid), 1);
    EACH_CONTEXT(TAC_METHOD_SHARED_LINES | TAC_METHOD_SHADOWCASTING | TAC_METHOD_TRACING) {
        const bool in_place = !noise(dice, 4);
        if (in_place) MUST(tac_set_copy(area, stops.set));
        MUST(tac_weapon_area(context, &weapon, in_place ? area : stops.set, area));
        check_window(&arena, area, &expected);
        const tac_pos target = any_tile(&arena);
        for (int i = 0; i < count; i++)
            shooters[ref_index(grid, list[i])] =
                ref_strikes(grid, &shape.reference, list[i], target, reference_obstacles(past));
        if (in_place) MUST(tac_set_copy(firing, stops.set));
        MUST(tac_weapon_firing_tiles(context, &weapon, in_place ? firing : stops.set, target,
                                     firing));
        check_set(&arena, firing, shooters);
        CHECK((tac_set_count(firing) > 0) == tac_set_contains(area, target));
    }
    arena_close(&arena);
}

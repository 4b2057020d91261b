/* Areas, firing tiles and sight. */
#include "compare.h"

void compare_areas(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 4000);
    const struct twin_shape shape = random_shape(&arena);
    const struct twin_set opaque =
        one_in(dice, 4) ? random_set(&arena, 30) : (struct twin_set){NULL, NULL};
    const struct twin_set stops =
        random_set(&arena, opaque.set || shape.reference.offsets ? 2 : PICK(dice, int, 3, 3, 60));
    tac_pos *list = arena_memory(&arena, ref_size(arena.shape), sizeof *list);
    const int count = list_bytes(&arena, stops.bytes, list);
    const tac_pos stop = any_tile(&arena), target = any_tile(&arena);
    ref_window expected = whole_window(&arena), expected_from = whole_window(&arena);
    ref_area(arena.shape, &shape.reference, list, count, opaque.bytes, &expected);
    REF_EACH_TILE(arena.shape, at)
        expected_from.tiles[at.y * arena.shape.width + at.x] =
            ref_strikes(arena.shape, &shape.reference, stop, at, opaque.bytes);
    uint8_t *firing = arena_memory(&arena, ref_size(arena.shape), 1);
    for (int i = 0; i < count; i++)
        firing[ref_index(arena.shape, list[i])] =
            ref_strikes(arena.shape, &shape.reference, list[i], target, opaque.bytes);

    tac_set *area = new_set(&arena);
    EACH_CONTEXT(opaque.set ? 0
                            : TAC_METHOD_ROW_MASKS | TAC_METHOD_ROW_SHIFTS | TAC_METHOD_DILATION |
                                  TAC_METHOD_SPANS) {
        const bool in_place = !noise(dice, 4);
        if (in_place) MUST(tac_set_copy(area, stops.set));
        MUST(tac_shape_area(context, shape.shape, in_place ? area : stops.set, opaque.set, area));
        check_window(&arena, area, &expected);
        MUST(tac_shape_area_from(context, shape.shape, stop, opaque.set, area));
        check_window(&arena, area, &expected_from);
        if (in_place) MUST(tac_set_copy(area, stops.set));
        MUST(tac_shape_firing_tiles(context, shape.shape, in_place ? area : stops.set, target,
                                    opaque.set, area));
        check_set(&arena, area, firing);
    }
    arena_close(&arena);
}

static tac_sight_rule random_sight_rule(struct dice *dice, uint32_t scale) {
    tac_sight_rule rule = {.effect = PICK(dice, uint32_t, TAC_SIGHT_SUBTRACTS, TAC_SIGHT_SUBTRACTS,
                                          TAC_SIGHT_HALVES, TAC_SIGHT_ENDS)};
    if (rule.effect == TAC_SIGHT_SUBTRACTS)
        rule.amount =
            one_in(dice, 16) ? UINT32_MAX : scale * PICK(dice, uint32_t, 1, 1, 1, 2, 3, 3, 0);
    if (one_in(dice, 4)) rule.bonus = PICK(dice, uint32_t, 1, 2, 3, 5, UINT32_MAX);
    return rule;
}

void compare_sight(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 2500);
    const uint32_t scale = PICK(dice, uint32_t, 1, 1, 1, 10, 4096),
                   kind_count = 1 + (uint32_t)roll(dice, 5);
    tac_sight_rule rules[5] = {{.amount = scale}};
    for (uint32_t kind = one_in(dice, 4) ? 0 : 1; kind < kind_count; kind++)
        rules[kind] = random_sight_rule(dice, scale);
    uint8_t *kinds = arena_memory(&arena, 2 * ref_size(arena.shape), 1),
            *expected = kinds + ref_size(arena.shape);
    const int rough_percent = PICK(dice, int, 30, 0, 4, 100);
    REF_EACH_TILE(arena.shape, at)
        kinds[ref_index(arena.shape, at)] =
            (uint8_t)(noise(dice, 100) < rough_percent ? noise(dice, (int)kind_count) : 0);
    const tac_sight_options options = {.size = sizeof options,
                                       .max_distance = PICK(dice, uint32_t, 0, 0, 0, 1, 6, 31, 32)};
    tac_terrain *terrain = NULL;
    tac_sight *sight = NULL;
    MUST(tac_terrain_create(arena.grid, kind_count, &terrain));
    MUST(tac_terrain_import(terrain, AS_CELLS(arena.shape, kinds)));
    MUST(tac_sight_create(arena.grid, rules, kind_count, &options, &sight));

    tac_eye eyes[3];
    const uint32_t count = PICK(dice, uint32_t, 1, 1, 3, 0);
    for (uint32_t i = 0; i < count; i++) {
        eyes[i].at = any_tile(&arena);
        eyes[i].sight = one_in(dice, 24)
                            ? UINT32_MAX
                            : scale * PICK(dice, uint32_t, 8, 0, 1, 2, 3, 5, 7, 13, 31, 32) -
                                  (scale > 1 && one_in(dice, 2));
        const ref_window seen = whole_window(&arena);
        ref_visible(arena.shape, kinds, rules, options.max_distance, eyes[i], &seen);
        REF_EACH_TILE(arena.shape, at) {
            const bool sees = ref_window_has(&seen, at);
            expected[ref_index(arena.shape, at)] |= sees;
            if (!noise(dice, 16)) CHECK(tac_sight_sees(sight, terrain, eyes[i], at) == sees);
        }
    }
    tac_set *visible = random_set(&arena, 50).set;
    EACH_CONTEXT(TAC_METHOD_TRACING) {
        MUST(tac_sight_visible(context, sight, terrain, eyes, count, visible));
        check_set(&arena, visible, expected);
    }
    tac_sight_destroy(sight);
    tac_terrain_destroy(terrain);
    arena_close(&arena);
}

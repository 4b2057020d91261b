/* Sight across terrain. */
#include "compare.h"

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
    enum { MOST_KINDS = 18 };
    struct arena arena;
    if (one_in(dice, 8)) arena_open_roomy(&arena, dice);
    else arena_open(&arena, dice, 2500);
    const uint32_t scale = PICK(dice, uint32_t, 1, 1, 1, 10, 4096),
                   kind_count = 1 + (uint32_t)roll(dice, one_in(dice, 4) ? MOST_KINDS : 5);
    tac_sight_rule rules[MOST_KINDS] = {{.amount = scale}};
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
    for (int edits = roll(dice, 4); edits; edits--) {
        const tac_pos at = grid_tile(&arena);
        kinds[ref_index(arena.shape, at)] = (uint8_t)roll(dice, (int)kind_count);
        MUST(tac_terrain_set(terrain, at, kinds[ref_index(arena.shape, at)]));
    }
    MUST(tac_sight_create(arena.grid, rules, kind_count, &options, &sight));

    tac_eye eyes[3];
    const uint32_t count = PICK(dice, uint32_t, 1, 1, 3, 0);
    for (uint32_t i = 0; i < count; i++) {
        eyes[i].at = any_tile(&arena);
        eyes[i].sight = one_in(dice, 24) ? UINT32_MAX
                                         : scale * PICK(dice, uint32_t, 8, 0, 1, 2, 3, 5, 7, 13, 31,
                                                        32, 33, 50, 200) -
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
    EACH_CONTEXT(TAC_METHOD_TRACING | TAC_METHOD_SHARED_LINES) {
        MUST(tac_sight_visible(context, sight, terrain, eyes, count, visible));
        check_set(&arena, visible, expected);
    }
    tac_sight_destroy(sight);
    tac_terrain_destroy(terrain);
    arena_close(&arena);
}

/* Influence from views. */
#include "compare.h"

enum { MOST_EYES = 4, MOST_WEIGHTS = 90 };

static int32_t some_amount(struct dice *dice) {
    const int32_t near[] = {0, 0, INT32_MAX - 50, INT32_MIN + 50};
    const int32_t base = near[noise(dice, COUNT_OF(near))];
    return base + (noise(dice, 101) - 50);
}

void compare_lights(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, one_in(dice, 16) ? 5000 : 600);
    const ref_grid shape = arena.shape;
    const struct twin_obstacles *twin = random_obstacles(&arena);
    const bool may_light = !twin->reference.heights && !twin->reference.leans;
    uint32_t flags = may_light && one_in(dice, 2) ? TAC_VIEW_LIT_WALLS : 0;
    if (!ref_is_hex(shape.topology))
        flags |= PICK(dice, uint32_t, TAC_VIEW_ROUND, 0, TAC_VIEW_MANHATTAN, TAC_VIEW_CHEBYSHEV);
    const int weight_count = roll(dice, one_in(dice, 4) ? MOST_WEIGHTS : 20);
    int32_t *weights = arena_memory(&arena, (size_t)weight_count, sizeof *weights);
    for (int i = 0; i < weight_count; i++) weights[i] = some_amount(dice);

    const size_t size = ref_size(shape) * sizeof(int32_t);
    int32_t *before = arena_memory(&arena, 1, size), *expected = arena_memory(&arena, 1, size),
            *cells = arena_memory(&arena, 1, size);
    for (size_t i = 0; i < ref_size(shape); i++) expected[i] = before[i] = some_amount(dice);
    tac_eye eyes[MOST_EYES];
    const uint32_t count = PICK(dice, uint32_t, 1, 2, 1, MOST_EYES, 0);
    for (uint32_t i = 0; i < count; i++) {
        eyes[i].at = any_tile(&arena);
        eyes[i].sight = one_in(dice, 3) ? UINT32_MAX : (uint32_t)roll(dice, 24);
        REF_EACH_TILE(shape, at) {
            int32_t *cell = &expected[ref_index(shape, at)];
            *cell = ref_influenced(*cell,
                                   ref_view_distance(shape, &twin->reference, eyes[i], flags, at),
                                   weights, weight_count);
        }
    }
    EACH_CONTEXT(TAC_METHOD_TRACING) {
        /* A call that was refused memory must have added nothing, or its repeat adds too much. */
        memcpy(cells, before, size);
        MUST(tac_view_add_influence(context, &twin->obstacles, eyes, count, flags, weights,
                                    (uint32_t)weight_count, AS_CELLS(shape, cells)));
        CHECK(memcmp(cells, expected, size) == 0);
    }
    arena_close(&arena);
}

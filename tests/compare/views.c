/* Obstacles, and the views past them. */
#include "compare.h"

/* Whether a direction leads to a tile of the grid that shares a side with this one. */
static bool find_beside(ref_grid grid, tac_pos at, tac_direction side, tac_pos *beside) {
    return tac_step(ref_is_hex(grid.topology) ? grid.topology : TAC_SQUARE4, at, side, beside) ==
               TAC_OK &&
           ref_inside(grid, *beside);
}

static void import_walls(struct arena *arena, tac_walls *walls, uint16_t *expected,
                         tac_direction side, int permille) {
    const ref_grid grid = arena->shape;
    uint8_t *cells = arena_memory(arena, ref_size(grid), 1);
    tac_pos beside;
    REF_EACH_TILE(grid, at) {
        cells[ref_index(grid, at)] =
            (uint8_t)(noise(arena->dice, 1000) < permille ? 1 + noise(arena->dice, 255) : 0);
        if (find_beside(grid, at, side, &beside))
            ref_set_wall(grid, expected, at, beside, cells[ref_index(grid, at)]);
    }
    const bool has_side = tac_step(ref_is_hex(grid.topology) ? grid.topology : TAC_SQUARE4,
                                   (tac_pos){0, 0}, side, &beside) == TAC_OK;
    CHECK(tac_walls_import(walls, side, AS_CELLS(grid, cells)) ==
          (has_side ? TAC_OK : TAC_ERR_DIRECTION));
}

static void add_walls(struct arena *arena, struct twin_obstacles *twin) {
    const ref_grid grid = arena->shape;
    tac_walls *walls = new_walls(arena);
    uint16_t *expected = arena_memory(arena, ref_size(grid), sizeof *expected);
    const int permille = PICK(arena->dice, int, 30, 0, 4, 100, 300);
    for (tac_direction side = TAC_NORTH; side <= TAC_NORTH_WEST; side++)
        if (!one_in(arena->dice, 4)) import_walls(arena, walls, expected, side, permille);
    for (int edits = roll(arena->dice, 20); edits; edits--) {
        const tac_pos at = grid_tile(arena);
        const tac_direction side = TAC_NORTH + roll(arena->dice, 8);
        const bool stands = !one_in(arena->dice, 3);
        tac_pos beside;
        if (!find_beside(grid, at, side, &beside)) {
            CHECK(tac_walls_set(walls, at, side, stands) < 0 &&
                  tac_walls_get(walls, at, side) <= 0);
            continue;
        }
        CHECK(tac_walls_get(walls, at, side) == ref_has_wall(grid, expected, at, beside));
        MUST(tac_walls_set(walls, at, side, stands));
        ref_set_wall(grid, expected, at, beside, stands);
    }
    twin->obstacles.walls = walls;
    twin->reference.walls = expected;
}

struct twin_obstacles *random_obstacles(struct arena *arena) {
    struct twin_obstacles *twin = arena_memory(arena, 1, sizeof *twin);
    twin->obstacles.size = sizeof twin->obstacles;
    if (one_in(arena->dice, 3)) add_walls(arena, twin);
    if (one_in(arena->dice, 4)) add_hills(arena, twin);
    if ((!twin->obstacles.walls && !twin->obstacles.heights) ||
        !one_in(arena->dice, twin->obstacles.heights ? 2 : 3)) {
        const struct twin_set opaque = random_set(arena, PICK(arena->dice, int, 30, 2, 8, 60));
        twin->obstacles.opaque = opaque.set;
        twin->reference.opaque = opaque.bytes;
    }
    twin->reference.sealed = one_in(arena->dice, 3);
    if (twin->reference.sealed) twin->obstacles.flags |= TAC_OBSTACLES_SEALED;
    twin->reference.leans = !ref_is_hex(arena->shape.topology) && one_in(arena->dice, 4);
    if (twin->reference.leans) twin->obstacles.flags |= TAC_OBSTACLES_LEAN;
    return twin;
}

/* Between tiles that are not opaque, each sees the other or neither does. Over heights that takes
 * the slope rule, and an eye as high as a target. */
static void check_symmetry(struct arena *arena, tac_context *context,
                           const struct twin_obstacles *twin, tac_eye eye, uint32_t flags,
                           const tac_set *visible, tac_set *back) {
    if (twin->reference.by_level || twin->reference.eye_height != twin->reference.target_height)
        return;
    if (!ref_inside(arena->shape, eye.at) || ref_has(arena->shape, twin->reference.opaque, eye.at))
        return;
    for (int i = 0; i < 4; i++) {
        const tac_eye other = {
            {noise(arena->dice, arena->shape.width), noise(arena->dice, arena->shape.height)},
            eye.sight};
        if (ref_has(arena->shape, twin->reference.opaque, other.at)) continue;
        MUST(tac_view_visible(context, &twin->obstacles, &other, 1, flags, back));
        CHECK(tac_set_contains(back, eye.at) == tac_set_contains(visible, other.at));
    }
}

void compare_views(struct dice *dice) {
    struct arena arena;
    if (one_in(dice, 6)) arena_open_roomy(&arena, dice);
    else arena_open(&arena, dice, one_in(dice, 16) ? 17000 : 1500);
    const struct twin_obstacles *twin = random_obstacles(&arena);
    const bool may_light = !twin->reference.heights && !twin->reference.leans;
    uint32_t flags = may_light && one_in(dice, 2) ? TAC_VIEW_LIT_WALLS : 0;
    if (!ref_is_hex(arena.shape.topology))
        flags |= PICK(dice, uint32_t, 0, TAC_VIEW_ROUND, TAC_VIEW_MANHATTAN, TAC_VIEW_CHEBYSHEV);
    uint8_t *expected = arena_memory(&arena, ref_size(arena.shape), 1);
    tac_eye eyes[3];
    const uint32_t count = PICK(dice, uint32_t, 1, 1, 1, 3, 0);
    for (uint32_t i = 0; i < count; i++) {
        eyes[i].at = any_tile(&arena);
        eyes[i].sight = one_in(dice, 2)
                            ? (uint32_t)roll(dice, 48)
                            : PICK(dice, uint32_t, 0, 1, 15, 16, 30, 31, 64, 100, UINT32_MAX);
        REF_EACH_TILE(arena.shape, at) {
            const bool sees = ref_in_view(arena.shape, &twin->reference, eyes[i], flags, at);
            expected[ref_index(arena.shape, at)] |= sees;
            if (!noise(dice, 8)) CHECK(tac_view_sees(&twin->obstacles, eyes[i], at, flags) == sees);
        }
    }
    tac_set *visible = random_set(&arena, 50).set, *back = new_set(&arena);
    EACH_CONTEXT(TAC_METHOD_TRACING) {
        tac_obstacles obstacles = twin->obstacles;
        if (obstacles.opaque && !noise(dice, 4)) {
            MUST(tac_set_copy(visible, obstacles.opaque));
            obstacles.opaque = visible;
        }
        MUST(tac_view_visible(context, &obstacles, eyes, count, flags, visible));
        check_set(&arena, visible, expected);
        if (count == 1) check_symmetry(&arena, context, twin, eyes[0], flags, visible, back);
    }
    arena_close(&arena);
}

/* Cover: its sides as they are set, imported and derived, and what it is against shooters. */
#include "compare.h"

enum { MOST_SHOOTERS = 6 };

static bool has_side(const struct arena *arena, tac_direction side) {
    return ref_beyond_side(arena->shape.topology, (tac_pos){0, 0}, side, &(tac_pos){0, 0});
}

static void import_cover(struct arena *arena, struct twin_cover twin, tac_direction side,
                         int percent) {
    uint8_t *cells = arena_memory(arena, ref_size(arena->shape), 1);
    for (size_t i = 0; has_side(arena, side) && i < ref_size(arena->shape); i++)
        twin.levels[i].toward[side] = cells[i] =
            (uint8_t)(noise(arena->dice, 100) < percent ? 1 + noise(arena->dice, 3) : 0);
    CHECK(tac_cover_import(twin.cover, side, AS_CELLS(arena->shape, cells)) ==
          (has_side(arena, side) ? TAC_OK : TAC_ERR_DIRECTION));
}

static void derive_cover(struct arena *arena, struct twin_cover twin) {
    const ref_grid grid = arena->shape;
    const int count = roll(arena->dice, TAC_MAX_COVER + 1);
    struct twin_obstacles by_level[TAC_MAX_COVER];
    for (int i = 0; i < count; i++) by_level[i] = *random_obstacles(arena);
    MUST(tac_cover_derive(twin.cover, &by_level->obstacles, (uint32_t)count, sizeof *by_level));
    REF_EACH_TILE(grid, at) {
        ref_cover *levels = memset(&twin.levels[ref_index(grid, at)], 0, sizeof *levels);
        tac_pos beyond;
        for (int i = 0; i < count; i++)
            for (tac_direction side = TAC_NORTH; side <= TAC_NORTH_WEST; side++)
                if (ref_beyond_side(grid.topology, at, side, &beyond) &&
                    ref_gives_cover(grid, &by_level[i].reference, at, beyond))
                    levels->toward[side] = (uint8_t)(i + 1);
    }
}

struct twin_cover random_cover(struct arena *arena) {
    struct dice *dice = arena->dice;
    const struct twin_cover twin = {
        arena_memory(arena, ref_size(arena->shape), sizeof *twin.levels), new_cover(arena)};
    const int percent = PICK(dice, int, 30, 3, 70, 100);
    for (tac_direction side = TAC_NORTH; side <= TAC_NORTH_WEST; side++)
        import_cover(arena, twin, side, percent);
    if (one_in(dice, 5)) derive_cover(arena, twin);
    for (int edits = roll(dice, 12); edits; edits--) {
        const tac_pos at = grid_tile(arena);
        const tac_direction side = TAC_NORTH + noise(dice, 8);
        const int level = noise(dice, TAC_MAX_COVER + 1);
        CHECK(tac_cover_set(twin.cover, at, side, (uint32_t)level) ==
              (has_side(arena, side) ? TAC_OK : TAC_ERR_DIRECTION));
        if (has_side(arena, side))
            twin.levels[ref_index(arena->shape, at)].toward[side] = (uint8_t)level;
    }
    return twin;
}

void compare_cover(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 400);
    const ref_grid grid = arena.shape;
    const struct twin_cover twin = random_cover(&arena);
    tac_pos shooters[MOST_SHOOTERS];
    const int count = PICK(dice, int, 1, 1, 2, 0, MOST_SHOOTERS);
    for (int i = 0; i < count; i++) shooters[i] = any_tile(&arena);
    uint8_t *cells = memset(arena_memory(&arena, ref_size(grid), 1), 9, ref_size(grid));
    MUST(tac_cover_map(twin.cover, shooters, (uint32_t)count, AS_CELLS(grid, cells)));
    REF_EACH_TILE(grid, at) {
        const int index = ref_index(grid, at);
        CHECK(cells[index] == ref_cover_against(grid, twin.levels, at, shooters, count));
        for (tac_direction side = TAC_NORTH; side <= TAC_NORTH_WEST; side++)
            CHECK(tac_cover_get(twin.cover, at, side) ==
                  (has_side(&arena, side) ? twin.levels[index].toward[side] : TAC_ERR_DIRECTION));
    }
    for (int i = 0; i < 8; i++) {
        const tac_pos at = any_tile(&arena);
        CHECK(tac_cover_against(twin.cover, at, shooters, (uint32_t)count) ==
              ref_cover_against(grid, twin.levels, at, shooters, count));
    }
    arena_close(&arena);
}

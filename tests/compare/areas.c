/* Areas and firing tiles. */
#include "compare.h"

/* The reference takes long over lines of fire from many stops. */
static int most_percent_of_stops(struct arena *arena, const struct twin_shape *shape,
                                 bool has_lines) {
    if (has_lines) return ref_size(arena->shape) < 1000 ? PICK(arena->dice, int, 2, 40) : 2;
    return shape->reference.offsets ? 2 : PICK(arena->dice, int, 3, 3, 60);
}

void compare_areas(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 4000);
    const struct twin_shape shape = random_shape(&arena);
    const struct twin_obstacles *past = one_in(dice, 3) ? random_obstacles(&arena) : NULL;
    const ref_obstacles *obstacles = reference_obstacles(past);
    const struct twin_set stops = random_set(&arena, most_percent_of_stops(&arena, &shape, past));
    tac_pos *list = arena_memory(&arena, ref_size(arena.shape), sizeof *list);
    const int count = list_bytes(&arena, stops.bytes, list);
    const tac_pos stop = any_tile(&arena), target = any_tile(&arena);
    ref_window expected = whole_window(&arena), expected_from = whole_window(&arena);
    ref_area(arena.shape, &shape.reference, list, count, obstacles, &expected);
    REF_EACH_TILE(arena.shape, at)
        expected_from.tiles[at.y * arena.shape.width + at.x] =
            ref_strikes(arena.shape, &shape.reference, stop, at, obstacles);
    uint8_t *firing = arena_memory(&arena, ref_size(arena.shape), 1);
    for (int i = 0; i < count; i++)
        firing[ref_index(arena.shape, list[i])] =
            ref_strikes(arena.shape, &shape.reference, list[i], target, obstacles);

    tac_set *area = new_set(&arena);
    EACH_CONTEXT(past ? TAC_METHOD_SHARED_LINES | TAC_METHOD_SHADOWCASTING | TAC_METHOD_TRACING
                      : TAC_METHOD_ROW_MASKS | TAC_METHOD_ROW_SHIFTS | TAC_METHOD_DILATION |
                            TAC_METHOD_SPANS) {
        const bool by_set = !past || (is_only_opaque(past) && noise(dice, 2));
        const tac_set *opaque = past ? past->obstacles.opaque : NULL;
        const tac_set *from = noise(dice, 4) ? stops.set : area;
        if (from == area) MUST(tac_set_copy(area, stops.set));
        MUST(by_set ? tac_shape_area(context, shape.shape, from, opaque, area)
                    : tac_shape_area_past(context, shape.shape, from, &past->obstacles, area));
        check_window(&arena, area, &expected);
        if (by_set) {
            MUST(tac_shape_area_from(context, shape.shape, stop, opaque, area));
            check_window(&arena, area, &expected_from);
        }
        if (from == area) MUST(tac_set_copy(area, stops.set));
        MUST(by_set ? tac_shape_firing_tiles(context, shape.shape, from, target, opaque, area)
                    : tac_shape_firing_tiles_past(context, shape.shape, from, target,
                                                  &past->obstacles, area));
        check_set(&arena, area, firing);
    }
    arena_close(&arena);
}

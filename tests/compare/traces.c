/* Where a line is stopped, and that this agrees with the view. */
#include "compare.h"

static bool same_trace(ref_grid grid, tac_trace trace, tac_trace expected) {
    expected.before = ref_wrap(grid, expected.before);
    expected.at = ref_wrap(grid, expected.at);
    return memcmp(&trace, &expected, sizeof trace) == 0;
}

/* In half steps: a border comes before the tile behind it. */
static int shortfall_of(ref_grid grid, tac_trace trace) {
    const bool enters = trace.cause == TAC_TRACE_OPAQUE || trace.cause == TAC_TRACE_HEIGHT;
    const int steps = ref_line_length(grid.topology, trace.from, trace.to) -
                      ref_line_length(grid.topology, trace.from, trace.at);
    return trace.cause ? 2 * steps + !enters : 0;
}

/* Of the lines between the true ends and those beside them to which they may lean. */
static int least_shortfall(ref_grid grid, const ref_obstacles *obstacles, tac_pos from,
                           tac_pos to) {
    int least = INT32_MAX;
    for (int i = 0; i < 9 * 9; i++) {
        const tac_pos eye = {from.x + i % 3 - 1, from.y + i / 3 % 3 - 1},
                      target = {to.x + i / 9 % 3 - 1, to.y + i / 27 - 1};
        if (!ref_leans_to(grid, obstacles, from, to, eye) ||
            !ref_leans_to(grid, obstacles, to, from, target))
            continue;
        for (int halves = TAC_LINE_HALVES_UP; halves <= TAC_LINE_HALVES_DOWN; halves++) {
            const int own =
                shortfall_of(grid, ref_trace(grid, obstacles, from, to, eye, target, halves));
            if (own < least) least = own;
        }
    }
    return least;
}

static bool is_trace_to_copy(ref_grid grid, const ref_obstacles *obstacles, tac_pos from,
                             tac_pos to, tac_trace trace) {
    const tac_trace up = ref_trace(grid, obstacles, from, to, from, to, TAC_LINE_HALVES_UP),
                    down = ref_trace(grid, obstacles, from, to, from, to, TAC_LINE_HALVES_DOWN),
                    direct = shortfall_of(grid, down) < shortfall_of(grid, up) ? down : up;
    const int least = least_shortfall(grid, obstacles, from, to);
    if (least == shortfall_of(grid, direct)) return same_trace(grid, trace, direct);
    if (!ref_leans_to(grid, obstacles, from, to, trace.from) ||
        !ref_leans_to(grid, obstacles, to, from, trace.to))
        return false;
    const tac_trace leaning =
        ref_trace(grid, obstacles, from, to, trace.from, trace.to, trace.halves);
    return shortfall_of(grid, leaning) == least && same_trace(grid, trace, leaning);
}

static void check_trace(ref_grid grid, const struct twin_obstacles *twin, tac_pos from,
                        tac_pos to) {
    const ref_obstacles *obstacles = &twin->reference;
    tac_trace trace;
    const int32_t is_clear = tac_obstacles_trace(&twin->obstacles, from, to, &trace);
    CHECK(is_clear == tac_view_sees(&twin->obstacles, (tac_eye){from, UINT32_MAX}, to, 0));
    CHECK(is_clear == (trace.cause == TAC_TRACE_CLEAR));
    if (!ref_inside(grid, from) || !ref_inside(grid, to)) {
        CHECK(trace.cause == TAC_TRACE_OUTSIDE && !ref_inside(grid, trace.at));
        return;
    }
    from = ref_wrap(grid, from);
    CHECK(is_clear == ref_has_clear_line(grid, obstacles, from, to));
    const ref_copies copies = ref_nearest_copies(grid, from, to);
    bool is_expected = false;
    /* It leans only if no copy can be seen otherwise. */
    ref_obstacles allowed = *obstacles;
    allowed.leans = false;
    allowed.leans = obstacles->leans && !ref_has_clear_line(grid, &allowed, from, to);
    for (int i = 0; i < copies.count; i++)
        is_expected |= is_trace_to_copy(grid, &allowed, from, copies.at[i], trace);
    CHECK(is_expected);
}

void compare_traces(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 600);
    const struct twin_obstacles *twin = random_obstacles(&arena);
    for (int i = 0; i < fewer(40, 8); i++) {
        const tac_pos from = any_tile(&arena);
        check_trace(arena.shape, twin, from, any_tile(&arena));
    }
    /* Half a lap away, a tile has several nearest copies. */
    for (int i = 0; ref_wraps(arena.shape) && i < fewer(40, 2); i++) {
        const tac_pos from = grid_tile(&arena);
        check_trace(arena.shape, twin, from,
                    (tac_pos){from.x + arena.shape.width / 2, from.y + arena.shape.height / 2});
    }
    arena_close(&arena);
}

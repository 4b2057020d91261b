/* Strikes, by asking about every target, weapon and stop in turn. */
#include "compare.h"

enum { MOST_TARGETS = 70 };

static bool strikes_from(ref_grid grid, const struct twin_piece *twin, const struct twin_arm *arm,
                         tac_pos stop, tac_pos target) {
    if (!ref_has(grid, arm->anchors, stop) || (arm->from && !ref_has(grid, arm->from, stop)))
        return false;
    const bool from_body = twin->piece.flags & TAC_PIECE_STRIKES_FROM_BODY;
    for (int i = 0; i < (from_body ? twin->walk.width * twin->walk.height : 1); i++)
        if (ref_strikes(grid, &arm->shape,
                        (tac_pos){stop.x + i % twin->walk.width, stop.y + i / twin->walk.width},
                        target, arm->obstacles))
            return true;
    return false;
}

uint32_t expect_strikes(struct arena *arena, ref_search *search, const struct twin_piece *twin,
                        const tac_pos *targets, uint32_t target_count, tac_strike *strikes) {
    const ref_arrival *arrivals = expect_reach(arena, search, &twin->walk).arrivals;
    uint32_t count = 0;
    for (uint32_t target = 0; target < target_count; target++)
        for (int arm = 0; arm < twin->arm_count; arm++)
            REF_EACH_TILE(arena->shape, stop)
                if (strikes_from(arena->shape, twin, &twin->arms[arm], stop, targets[target]))
                    strikes[count++] =
                        (tac_strike){stop, arrivals[ref_index(arena->shape, stop)].cost, target,
                                     !twin->piece.shape ? (uint32_t)arm
                                     : arm              ? (uint32_t)arm - 1
                                                        : TAC_NO_INDEX};
    return count;
}

void compare_strikes(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 700);
    const struct twin_map *map = random_map(&arena);
    ref_search *search = new_search(&arena);
    struct twin_piece twin = random_piece(&arena, map);
    if (one_in(dice, 6)) give_gait(&arena, map, &twin);
    arm_piece(&arena, search, &twin);
    if (!twin.piece.costs) {
        arena_close(&arena);
        return;
    }
    tac_pos targets[MOST_TARGETS];
    const uint32_t target_count =
        (uint32_t)fewer(PICK(dice, int, 5, 5, 5, 1, 12, 0, MOST_TARGETS), 12);
    for (uint32_t i = 0; i < target_count; i++)
        targets[i] = one_in(dice, 3) ? any_tile(&arena) : map_tile(&arena, map, 90);
    const size_t most = target_count * (size_t)twin.arm_count * ref_size(arena.shape);
    tac_strike *expected = arena_memory(&arena, most, sizeof *expected);
    const uint32_t needed = expect_strikes(&arena, search, &twin, targets, target_count, expected);
    tac_strike *strikes = arena_memory(&arena, needed, sizeof *strikes);
    tac_reach *reach = new_reach(&arena);
    EACH_CONTEXT(TAC_METHOD_BUCKETS) {
        uint32_t count = 0;
        MUST(tac_reach_compute(context, reach, &twin.piece));
        memset(strikes, 0, needed * sizeof *strikes);
        if (needed > 1) {
            CHECK(RETRY(tac_reach_strikes(context, reach, &twin.piece, targets, target_count,
                                          strikes, needed - 1, &count)) == TAC_ERR_BUFFER);
            CHECK(count == needed && memcmp(strikes, &(tac_strike){0}, sizeof *strikes) == 0);
        }
        MUST(tac_reach_strikes(context, reach, &twin.piece, targets, target_count, strikes, needed,
                               &count));
        CHECK(count == needed && memcmp(strikes, expected, needed * sizeof *strikes) == 0);
    }
    arena_close(&arena);
}

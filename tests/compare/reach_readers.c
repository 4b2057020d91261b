/* The ways to read a reach: its sets, single tiles, lists and whole arrays. */
#include "compare.h"

/* What a buffer holds where nothing may be written. */
enum { UNTOUCHED = 0xA5, SLACK = 40 };

static void *untouched_memory(size_t count, size_t size) {
    return memset(ref_allocate(count, size), UNTOUCHED, count * size);
}

static bool is_untouched(const void *array, size_t first, size_t end, size_t size) {
    const uint8_t *bytes = array;
    for (size_t i = first * size; bytes && i < end * size; i++)
        if (bytes[i] != UNTOUCHED) return false;
    return true;
}

enum { TILES = 1, COSTS = 2, PREVIOUS = 4, TURNS = 8, ALL_ARRAYS = 15 };

static tac_reach_lists new_lists(uint32_t flags, int arrays, uint32_t room) {
    return (tac_reach_lists){
        .size = sizeof(tac_reach_lists),
        .flags = flags,
        .tiles = arrays & TILES ? untouched_memory(room, sizeof(tac_pos)) : NULL,
        .costs = arrays & COSTS ? untouched_memory(room, sizeof(int32_t)) : NULL,
        .previous = arrays & PREVIOUS ? untouched_memory(room, sizeof(tac_pos)) : NULL,
        .turns = arrays & TURNS ? untouched_memory(room, sizeof(int32_t)) : NULL};
}

static void free_lists(const tac_reach_lists *lists) {
    free(lists->tiles);
    free(lists->costs);
    free(lists->previous);
    free(lists->turns);
}

static bool lists_are_untouched(const tac_reach_lists *lists, uint32_t first, uint32_t end) {
    return is_untouched(lists->tiles, first, end, sizeof(tac_pos)) &&
           is_untouched(lists->costs, first, end, sizeof(int32_t)) &&
           is_untouched(lists->previous, first, end, sizeof(tac_pos)) &&
           is_untouched(lists->turns, first, end, sizeof(int32_t));
}

/* Returns the lists, which the caller frees. Their `previous` is not checked. */
static tac_reach_lists checked_lists(struct arena *arena, const tac_reach *reach,
                                     const struct expected_reach *expected, uint32_t flags,
                                     int arrays) {
    const uint8_t *listed = flags & TAC_REACH_ALL_TILES ? expected->tiles : expected->stops;
    uint32_t needed = 0;
    for (size_t i = 0; i < ref_size(arena->shape); i++) needed += listed[i];
    const uint32_t room = needed + SLACK;
    const tac_reach_lists lists = new_lists(flags, arrays, room);
    uint32_t count = 0;
    if (needed && !noise(arena->dice, 4)) {
        CHECK(tac_reach_list(reach, &lists, needed - 1, &count) == TAC_ERR_BUFFER);
        CHECK(count == needed && lists_are_untouched(&lists, 0, room));
    }
    CHECK(tac_reach_list(reach, &lists, noise(arena->dice, 2) ? needed : room, &count) == TAC_OK);
    CHECK(count == needed && lists_are_untouched(&lists, needed, room));
    uint32_t place = 0;
    REF_EACH_TILE(arena->shape, at) {
        const int index = ref_index(arena->shape, at);
        if (!listed[index]) continue;
        CHECK(!lists.tiles || ref_same(lists.tiles[place], at));
        CHECK(!lists.costs || lists.costs[place] == expected->arrivals[index].cost);
        CHECK(!lists.turns || lists.turns[place] == expected->arrivals[index].turn);
        place++;
    }
    return lists;
}

static void check_lists(struct arena *arena, const tac_reach *reach,
                        const struct expected_reach *expected, tac_pos *previous) {
    const tac_reach_lists all =
        checked_lists(arena, reach, expected, TAC_REACH_ALL_TILES, ALL_ARRAYS);
    const uint32_t flags = noise(arena->dice, 3) ? 0 : TAC_REACH_ALL_TILES;
    const tac_reach_lists some =
        checked_lists(arena, reach, expected, flags, noise(arena->dice, ALL_ARRAYS + 1));
    const int count = tac_set_count(tac_reach_tiles(reach));
    for (int i = 0, place = 0; i < count; i++) {
        const int index = ref_index(arena->shape, all.tiles[i]);
        previous[index] = all.previous[i];
        if (some.previous && (flags || expected->stops[index]))
            CHECK(ref_same(some.previous[place++], all.previous[i]));
    }
    free_lists(&all);
    free_lists(&some);
}

/* Packed, with gaps after each row or each cell, upside down, mirrored, or by columns. */
static void check_export(struct arena *arena, const tac_reach *reach, const ref_arrival *arrivals) {
    const int width = arena->shape.width;
    const int height = arena->shape.height;
    const tac_strides by = PICK(arena->dice, tac_strides, {1, width}, {1, width + 3},
                                {2, 2 * width}, {1, -width}, {-1, width}, {height, 1});
    const size_t count = (size_t)(abs(by.x) * (width - 1) + abs(by.y) * (height - 1)) + 1;
    int32_t *cells = untouched_memory(count, sizeof *cells);
    const tac_strides strides = {by.x * (int)sizeof *cells, by.y * (int)sizeof *cells};
    const bool by_default = by.x == 1 && by.y == width && noise(arena->dice, 2);
    MUST(tac_reach_export(reach, cells, count * sizeof *cells, by_default ? NULL : &strides));
    REF_EACH_TILE(arena->shape, at) {
        int32_t *cell = cells + (by.x < 0 ? at.x + 1 - width : at.x) * by.x +
                        (by.y < 0 ? at.y + 1 - height : at.y) * by.y;
        CHECK(*cell == arrivals[ref_index(arena->shape, at)].cost);
        memset(cell, UNTOUCHED, sizeof *cell);
    }
    CHECK(is_untouched(cells, 0, count, sizeof *cells));
    free(cells);
}

static void check_tile(const struct arena *arena, const tac_reach *reach,
                       const ref_arrival *arrivals, tac_pos at) {
    const ref_arrival expected = ref_inside(arena->shape, at)
                                     ? arrivals[ref_index(arena->shape, at)]
                                     : (ref_arrival){0, TAC_UNREACHABLE};
    CHECK(tac_reach_cost(reach, at) == expected.cost);
    CHECK(tac_reach_turn(reach, at) == expected.turn);
}

static tac_status add_reach(const void *reach, const int32_t *weights, uint32_t count,
                            int32_t *cells, uint64_t size, const tac_strides *strides) {
    return tac_reach_add_influence(reach, weights, count, cells, size, strides);
}

static void check_reach_influence(struct arena *arena, const tac_reach *reach,
                                  const struct expected_reach *expected) {
    int32_t *costs = ref_allocate(ref_size(arena->shape), sizeof *costs);
    for (size_t i = 0; i < ref_size(arena->shape); i++) {
        int64_t cost = expected->arrivals[i].cost;
        for (int turn = 1; turn < expected->arrivals[i].turn; turn++)
            cost += turn == 1 ? expected->walk->limit : expected->walk->later_budget;
        costs[i] = cost < TAC_UNREACHABLE ? (int32_t)cost : TAC_UNREACHABLE;
    }
    check_influence(arena, add_reach, reach, costs);
    free(costs);
}

void check_reach_readers(struct arena *arena, const tac_reach *reach,
                         const struct expected_reach *expected, tac_pos *previous) {
    check_set(arena, tac_reach_tiles(reach), expected->tiles);
    check_set(arena, tac_reach_stops(reach), expected->stops);
    REF_EACH_TILE(arena->shape, at) check_tile(arena, reach, expected->arrivals, at);
    check_tile(arena, reach, expected->arrivals, any_tile(arena));
    check_export(arena, reach, expected->arrivals);
    check_lists(arena, reach, expected, previous);
    if (!noise(arena->dice, 3)) check_reach_influence(arena, reach, expected);
}

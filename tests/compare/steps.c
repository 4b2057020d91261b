/* Single steps and the edges read back, as a map is edited. */
#include "compare.h"

/* Of two positions that are very far out, the reference's distance would overflow. */
static bool are_neighbours(ref_grid grid, tac_pos a, tac_pos b) {
    const tac_topology topology = grid.topology;
    a = ref_wrap(grid, a), b = ref_wrap(grid, b);
    if (grid.wraps_x && abs(a.x - b.x) == grid.width - 1) b.x += a.x ? grid.width : -grid.width;
    if (grid.wraps_y && abs(a.y - b.y) == grid.height - 1) b.y += a.y ? grid.height : -grid.height;
    if (llabs((int64_t)a.x - b.x) > 1 || llabs((int64_t)a.y - b.y) > 1) return false;
    const tac_pos near_zero = {a.x & 1, a.y & 1};
    const tac_pos beside_it = {near_zero.x + (b.x - a.x), near_zero.y + (b.y - a.y)};
    return ref_distance(topology, near_zero, beside_it) == 1;
}

static void check_step(const struct twin_map *twin, const ref_search *search, tac_pos from,
                       tac_pos to) {
    const ref_grid grid = twin->map.grid;
    const int cost = ref_step(search, &(ref_walk){.map = &twin->map}, from, to);
    int32_t expected = cost < 0 ? TAC_ERR_NO_PATH : cost;
    if (!are_neighbours(grid, from, to) && !ref_linked(&twin->map, from, to))
        expected = TAC_ERR_NOT_ADJACENT;
    CHECK(tac_costs_step(twin->costs, from, to) == expected);
}

static void check_steps_from(const struct twin_map *twin, const ref_search *search, tac_pos from) {
    const ref_grid grid = twin->map.grid;
    for (tac_direction direction = TAC_NORTH; direction <= TAC_NORTH_WEST; direction++) {
        const int32_t edge = tac_costs_get_edge(twin->costs, from, direction);
        tac_pos to;
        if (tac_step(grid.topology, from, direction, &to) != TAC_OK) {
            CHECK(edge == TAC_ERR_DIRECTION);
            continue;
        }
        const bool inside = ref_inside(grid, from) && ref_inside(grid, to);
        CHECK(edge == (inside ? (int32_t)ref_get_edge(&twin->map, from, to) : TAC_EDGE_NONE));
        check_step(twin, search, from, to);
    }
}

static void check_jumps(const struct twin_map *twin, const ref_search *search,
                        const tac_link *link) {
    const tac_pos *exits = link->exits ? link->exits : link->entries;
    const uint32_t exit_count = link->exits ? link->exit_count : link->entry_count;
    for (uint32_t i = 0; i < link->entry_count; i++) {
        for (uint32_t k = i % 3; k < exit_count; k += 3) {
            check_step(twin, search, link->entries[i], exits[k]);
            check_step(twin, search, exits[k], link->entries[i]);
        }
    }
}

void compare_steps(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 300);
    struct twin_map *twin = random_map(&arena);
    const ref_search *search = new_search(&arena);
    for (int round = 3 - fewer(3, 1); round < 3; round++) {
        /* The links from before the edit must be gone if they were replaced or removed. */
        const struct twin_map before = *twin;
        edit_map(&arena, twin, round);
        for (int i = 0; i < before.map.link_count; i++) check_jumps(twin, search, &before.links[i]);
        for (int y = -1; y <= arena.shape.height; y++)
            for (int x = -1; x <= arena.shape.width; x++)
                check_steps_from(twin, search, (tac_pos){x, y});
        const tac_pos from = any_tile(&arena);
        check_step(twin, search, from, any_tile(&arena));
    }
    arena_close(&arena);
}

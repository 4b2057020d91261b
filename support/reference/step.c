/* Footprints, guards, and single steps between any two positions. */
#include "step.h"

static bool is_walled(const ref_map *map, int a, int b) {
    return (edge_of(map, a, b) | edge_of(map, b, a)) & TAC_EDGE_CLOSED;
}

bool ref_footprint_fits(const ref_walk *walk, int anchor) {
    const ref_map *map = walk->map;
    if (overhangs(walk, anchor)) return false;
    for (int y = 0; y < walk->height; y++) {
        for (int x = 0; x < walk->width; x++) {
            const int tile = anchor + y * ref_stride(map->grid) + x;
            if (map->cells[tile] == TAC_BLOCKED) return false;
            if (x > 0 && is_walled(map, tile, tile - 1)) return false;
            if (y > 0 && is_walled(map, tile, tile - ref_stride(map->grid))) return false;
        }
    }
    return true;
}

int ref_dearest_entry(const ref_walk *walk, int from, int to) {
    int dearest = 0;
    for (int i = 0; i < covered_count(walk); i++) {
        const int cost =
            entry_cost(walk->map, covered_tile(walk, from, i), covered_tile(walk, to, i));
        if (cost > dearest) dearest = cost;
    }
    return dearest;
}

bool ref_any_edge_has(const ref_walk *walk, int from, int to, int flag) {
    for (int i = 0; i < covered_count(walk); i++)
        if (edge_of(walk->map, covered_tile(walk, from, i), covered_tile(walk, to, i)) & flag)
            return true;
    return false;
}

bool ref_guard_beside_both(const ref_walk *walk, int from, int to) {
    const ref_grid grid = walk->map->grid;
    const tac_pos start = ref_tile(grid, from);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const tac_pos guard = {start.x + dx, start.y + dy};
            if (ref_has(grid, walk->guards, guard) &&
                ref_distance(grid.topology, guard, start) == 1 &&
                ref_distance(grid.topology, guard, ref_tile(grid, to)) == 1)
                return true;
        }
    }
    return false;
}

bool ref_meets(const ref_search *search, const ref_walk *walk, const uint8_t *mask, int anchor) {
    return meets(search, walk, mask, anchor);
}

bool ref_is_blocked(const ref_search *search, const ref_walk *walk, tac_pos anchor) {
    return !ref_inside(search->grid, anchor) ||
           is_blocked(search, walk, ref_index(search->grid, anchor));
}

int ref_neighbour_step(const ref_search *search, const ref_walk *walk, tac_pos from, tac_pos to) {
    const ref_grid grid = walk->map->grid;
    if (!ref_inside(grid, from) || !ref_inside(grid, to) ||
        ref_distance(grid.topology, from, to) != 1)
        return -1;
    return step_cost(search, walk, ref_index(grid, from), ref_index(grid, to),
                     grid.topology == TAC_SQUARE8 && from.y != to.y ? to.x - from.x : 0);
}

/* The lesser of two totals, either of which may be -1 for none. */
static int64_t cheaper(int64_t a, int64_t b) { return a < 0 || (b >= 0 && b < a) ? b : a; }

static bool joins(const tac_link *link, tac_pos from, tac_pos to) {
    return !ref_same(from, to) && lists(entries_of(link), from) && lists(exits_of(link), to);
}

bool ref_linked(const ref_map *map, tac_pos from, tac_pos to) {
    for (int i = 0; i < map->link_count; i++)
        if (joins(&map->links[i], from, to)) return true;
    return false;
}

static int cheapest_link(const ref_search *search, const ref_walk *walk, tac_pos from, tac_pos to) {
    const ref_map *map = walk->map;
    int64_t cheapest = -1;
    for (int i = 0; i < map->link_count; i++)
        if (joins(&map->links[i], from, to))
            cheapest = cheaper(cheapest,
                               link_cost(search, walk, &map->links[i], ref_index(map->grid, to)));
    return (int)cheapest;
}

int ref_step(const ref_search *search, const ref_walk *walk, tac_pos from, tac_pos to) {
    return (int)cheaper(ref_neighbour_step(search, walk, from, to),
                        cheapest_link(search, walk, from, to));
}

int64_t ref_spent_after(const ref_search *search, const ref_walk *walk, int64_t spent, tac_pos from,
                        tac_pos to) {
    const int on_foot = ref_neighbour_step(search, walk, from, to);
    const int by_link = cheapest_link(search, walk, from, to);
    int64_t total = -1;
    if (on_foot >= 0 && affords(walk, spent, on_foot)) {
        const bool drains =
            step_drains(walk, ref_index(search->grid, from), ref_index(search->grid, to));
        total = total_after(walk, spent, on_foot, drains);
    }
    if (by_link >= 0 && affords(walk, spent, by_link))
        total = cheaper(total, total_after(walk, spent, by_link, false));
    return total;
}

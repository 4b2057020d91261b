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
            const int tile = covered_tile(walk, anchor, y * walk->width + x);
            if (map->cells[tile] == TAC_BLOCKED) return false;
            if (x > 0 && is_walled(map, tile, ref_wrap_index(map->grid, tile - 1))) return false;
            if (y > 0 &&
                is_walled(map, tile, ref_wrap_index(map->grid, tile - ref_stride(map->grid))))
                return false;
        }
    }
    return true;
}

/* Of one tile. A diagonal passes `side`; any other step has none, which is -1. */
static struct fare tile_fare(const ref_map *map, int from, int to, int side) {
    const int own = edge_of(map, from, to);
    struct fare fare = {
        (own & TAC_EDGE_SET ? 0 : terrain_cost(map, from, to) + climb_cost(map, from, to)) +
            (own & TAC_EDGE_AMOUNT),
        own & TAC_EDGE_DRAINS};
    if (own != TAC_EDGE_NONE || side < 0) return fare;
    const int passed[2] = {edge_of(map, from, side), edge_of(map, side, to)};
    for (int i = 0; i < 2; i++) {
        if (passed[i] & TAC_EDGE_ADD) fare.cost += passed[i] & TAC_EDGE_AMOUNT;
        if (passed[i] & TAC_EDGE_DRAINS) fare.drains = true;
    }
    return fare;
}

static struct fare body_fare(const ref_walk *walk, int from, int to, int side) {
    struct fare worst = {0, false};
    for (int i = 0; i < covered_count(walk); i++) {
        const struct fare fare =
            tile_fare(walk->map, covered_tile(walk, from, i), covered_tile(walk, to, i),
                      side < 0 ? side : covered_tile(walk, side, i));
        if (fare.cost > worst.cost) worst.cost = fare.cost;
        if (fare.drains) worst.drains = true;
    }
    return worst;
}

struct fare ref_fare(const ref_walk *walk, int from, int to) {
    const ref_grid grid = walk->map->grid;
    const tac_pos a = ref_tile(grid, from), b = ref_tile(grid, to);
    if (grid.topology != TAC_SQUARE8 || a.x == b.x || a.y == b.y)
        return body_fare(walk, from, to, -1);
    const int sides[2] = {ref_index(grid, (tac_pos){b.x, a.y}),
                          ref_index(grid, (tac_pos){a.x, b.y})};
    struct fare best = {-1, true};
    /* First the detours whose side is open, and only if there is none, the others. */
    for (int must_be_open = 1; must_be_open >= 0 && best.cost < 0; must_be_open--) {
        for (int i = 0; i < 2; i++) {
            if (is_closed(walk, from, sides[i]) || is_closed(walk, sides[i], to)) continue;
            if (must_be_open && !terrain_allows(walk, from, sides[i])) continue;
            const struct fare fare = body_fare(walk, from, to, sides[i]);
            if (best.cost < 0 || (fare.drains != best.drains ? best.drains : fare.cost < best.cost))
                best = fare;
        }
    }
    return best;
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
                ref_grid_distance(grid, guard, ref_tile(grid, to)) == 1)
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
    if (!ref_inside(grid, from) || !ref_inside(grid, to)) return -1;
    from = ref_wrap(grid, from);
    to = ref_nearest(grid, from, to);
    if (ref_distance(grid.topology, from, to) != 1) return -1;
    return step_cost(search, walk, ref_index(grid, from), ref_index(grid, to),
                     grid.topology == TAC_SQUARE8 && from.y != to.y ? to.x - from.x : 0);
}

/* The lesser of two totals, either of which may be -1 for none. */
static int64_t cheaper(int64_t a, int64_t b) { return a < 0 || (b >= 0 && b < a) ? b : a; }

static bool joins(ref_grid grid, const tac_link *link, tac_pos from, tac_pos to) {
    from = ref_wrap(grid, from), to = ref_wrap(grid, to);
    return !ref_same(from, to) && lists(grid, entries_of(link), from) &&
           lists(grid, exits_of(link), to);
}

bool ref_linked(const ref_map *map, tac_pos from, tac_pos to) {
    for (int i = 0; i < map->link_count; i++)
        if (joins(map->grid, &map->links[i], from, to)) return true;
    return false;
}

static int cheapest_link(const ref_search *search, const ref_walk *walk, tac_pos from, tac_pos to) {
    const ref_map *map = walk->map;
    int64_t cheapest = -1;
    for (int i = 0; i < map->link_count; i++)
        if (joins(map->grid, &map->links[i], from, to))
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

/* What one step costs, rule by rule. Tiles are indices. Inline, since the benchmark times it. */
#ifndef TAC_SUPPORT_REFERENCE_STEP_H
#define TAC_SUPPORT_REFERENCE_STEP_H

#include "reference.h"

/* A tile has an edge for each of the three by three tiles around it. */
enum { EDGES_PER_TILE = 9 };

static inline size_t edge_place(ref_grid grid, int from, int to) {
    const int stride = ref_stride(grid);
    if (ref_wraps(grid)) {
        const tac_pos at = ref_tile(grid, from), next = ref_nearest(grid, at, ref_tile(grid, to));
        to = from + (next.y - at.y) * stride + next.x - at.x;
    }
    const int past_top_left = to - (from - stride - 1);
    return (size_t)from * EDGES_PER_TILE +
           (size_t)(past_top_left / stride * 3 + past_top_left % stride);
}

static inline int edge_of(const ref_map *map, int from, int to) {
    return map->edges ? map->edges[edge_place(map->grid, from, to)] : TAC_EDGE_NONE;
}

static inline bool is_big(const ref_walk *walk) { return walk->width > 1 || walk->height > 1; }

static inline int covered_count(const ref_walk *walk) {
    return is_big(walk) ? walk->width * walk->height : 1;
}

static inline int covered_tile(const ref_walk *walk, int anchor, int i) {
    if (!i) return anchor;
    const ref_grid grid = walk->map->grid;
    if (!ref_wraps(grid)) return anchor + i / walk->width * ref_stride(grid) + i % walk->width;
    const tac_pos at = ref_tile(grid, anchor);
    return ref_index(grid, (tac_pos){at.x + i % walk->width, at.y + i / walk->width});
}

static inline bool overhangs(const ref_walk *walk, int anchor) {
    const ref_grid grid = walk->map->grid;
    const tac_pos at = ref_tile(grid, anchor);
    return !ref_inside(grid, at) || (!grid.wraps_x && at.x + walk->width > grid.width) ||
           (!grid.wraps_y && at.y + walk->height > grid.height);
}

static inline bool meets(const ref_search *search, const ref_walk *walk, const uint8_t *mask,
                         int anchor) {
    for (int i = 0; mask && i < covered_count(walk); i++) {
        const int tile = covered_tile(walk, anchor, i);
        if (mask[tile] && !search->covered[tile]) return true;
    }
    return false;
}

/* These take a footprint tile by tile. */
bool ref_footprint_fits(const ref_walk *walk, int anchor);
bool ref_any_edge_has(const ref_walk *walk, int from, int to, int flag);

/* What a step that is allowed asks of a piece, before factors. */
struct fare {
    int cost;
    bool drains;
};
struct fare ref_fare(const ref_walk *walk, int from, int to);

static inline bool fits(const ref_walk *walk, int anchor) {
    return is_big(walk) ? ref_footprint_fits(walk, anchor)
                        : walk->map->cells[anchor] != TAC_BLOCKED;
}

static inline bool is_blocked(const ref_search *search, const ref_walk *walk, int anchor) {
    return !fits(walk, anchor) || meets(search, walk, walk->blocked, anchor);
}

/* Whether a walk may not begin or end on an anchor. */
static inline bool is_shut(const ref_search *search, const ref_walk *walk, int anchor) {
    return walk->occupied ? !fits(walk, anchor) : is_blocked(search, walk, anchor);
}

static inline bool is_goal(const ref_walk *walk, int tile) {
    return walk->goals && walk->goals[tile];
}

static inline bool is_closed(const ref_walk *walk, int from, int to) {
    return walk->map->edges && ref_any_edge_has(walk, from, to, TAC_EDGE_CLOSED);
}

static inline int terrain_cost(const ref_map *map, int from, int to) {
    return map->pairs ? map->pairs[map->cells[from] * map->kinds + map->cells[to]] : map->cells[to];
}

/* What heights add to one tile's step, or TAC_BLOCKED. */
static inline int climb_cost(const ref_map *map, int from, int to) {
    const int rise = map->heights ? map->heights[to] - map->heights[from] : 0;
    if (rise > 0) return rise <= map->up_count ? map->up[rise - 1] : TAC_BLOCKED;
    if (rise < 0) return -rise <= map->down_count ? map->down[-rise - 1] : TAC_BLOCKED;
    return 0;
}

static inline bool heights_allow(const ref_walk *walk, int from, int to) {
    for (int i = 0; walk->map->heights && i < covered_count(walk); i++)
        if (climb_cost(walk->map, covered_tile(walk, from, i), covered_tile(walk, to, i)) ==
            TAC_BLOCKED)
            return false;
    return true;
}

static inline bool terrain_allows(const ref_walk *walk, int from, int to) {
    return fits(walk, to) && terrain_cost(walk->map, from, to) != TAC_BLOCKED &&
           heights_allow(walk, from, to);
}

static inline bool diagonal_passes(const ref_walk *walk, int from, int to, int sideways) {
    const int sides[2] = {ref_wrap_index(walk->map->grid, from + sideways),
                          ref_wrap_index(walk->map->grid, to - sideways)};
    int clear = 0;
    int open = 0;
    for (int i = 0; i < 2; i++) {
        if (is_closed(walk, from, sides[i]) || is_closed(walk, sides[i], to)) continue;
        clear++;
        open += terrain_allows(walk, from, sides[i]);
    }
    switch (walk->map->corners) {
    case TAC_CORNERS_BOTH_OPEN: return open == 2;
    case TAC_CORNERS_ONE_OPEN: return open >= 1;
    default: return clear >= 1;
    }
}

static inline int extra_of(const ref_walk *walk, int tile) {
    return walk->extra ? walk->extra[tile] : 0;
}

/* Between neighbours, or -1. `sideways` is a diagonal's dx, and otherwise 0. */
REF_INLINE int step_cost(const ref_search *search, const ref_walk *walk, int from, int to,
                         int sideways) {
    const ref_map *map = walk->map;
    if (!is_goal(walk, to) && !terrain_allows(walk, from, to)) return -1;
    if (!walk->occupied && meets(search, walk, walk->blocked, to)) return -1;
    if (is_closed(walk, from, to)) return -1;
    if (sideways && !diagonal_passes(walk, from, to, sideways)) return -1;
    if (is_goal(walk, to)) return 0;
    const int cost = is_big(walk) || map->edges || map->heights ? ref_fare(walk, from, to).cost
                                                                : terrain_cost(map, from, to);
    return cost * (sideways ? map->diagonal : map->straight) + extra_of(walk, to);
}

bool ref_guard_beside_both(const ref_walk *walk, int from, int to);

static inline bool step_drains(const ref_walk *walk, int from, int to) {
    if (!walk->is_piece || walk->never_drains) return false;
    return (walk->map->edges && ref_fare(walk, from, to).drains) ||
           (walk->guards && ref_guard_beside_both(walk, from, to));
}

struct tile_list {
    const tac_pos *tiles;
    uint32_t count;
};

static inline struct tile_list entries_of(const tac_link *link) {
    return (struct tile_list){link->entries, link->entry_count};
}

static inline struct tile_list exits_of(const tac_link *link) {
    return link->exits ? (struct tile_list){link->exits, link->exit_count} : entries_of(link);
}

static inline bool lists(ref_grid grid, struct tile_list list, tac_pos at) {
    for (uint32_t i = 0; i < list.count; i++)
        if (ref_same(ref_wrap(grid, list.tiles[i]), at)) return true;
    return false;
}

static inline bool some_step_enters(const ref_map *map, int tile) {
    for (int kind = 0; map->pairs && kind < map->kinds; kind++)
        if (map->pairs[kind * map->kinds + map->cells[tile]] != TAC_BLOCKED) return true;
    return !map->pairs;
}

/* Of leaving a link by one of its exits, or -1. */
static inline int link_cost(const ref_search *search, const ref_walk *walk, const tac_link *link,
                            int exit) {
    if (is_goal(walk, exit)) return 0;
    if (is_shut(search, walk, exit) || !some_step_enters(walk->map, exit)) return -1;
    const int exit_cost = link->flags & TAC_LINK_PAYS_EXIT ? walk->map->cells[exit] : 0;
    return (int)link->cost + exit_cost * walk->map->straight + extra_of(walk, exit);
}

static inline bool affords(const ref_walk *walk, int64_t spent, int cost) {
    return walk->overspends ? spent < walk->limit : spent + cost <= walk->limit;
}

static inline int64_t total_after(const ref_walk *walk, int64_t spent, int cost, bool drains) {
    return drains || spent + cost > walk->limit ? walk->limit : spent + cost;
}

#endif

/* Dijkstra and A* on a binary heap. */
#include "reference.h"

#include <stdlib.h>
#include <string.h>

/* A heap entry is a key above a tile's index. */
enum { INDEX_BITS = 27 };

ref_map ref_map_create(ref_grid grid) {
    return (ref_map){.grid = grid,
                     .cells = memset(ref_allocate(ref_size(grid), 1), TAC_BLOCKED, ref_size(grid)),
                     .straight = 1,
                     .diagonal = 1};
}

ref_search ref_search_create(ref_grid grid) {
    const size_t size = ref_size(grid);
    ref_search search = {.grid = grid,
                         .value = ref_allocate(size, sizeof(int32_t)),
                         .settled = ref_allocate(size, sizeof(int)),
                         .covered = ref_allocate(size, 1),
                         .covered_tiles = ref_allocate(size, sizeof(int)),
                         .heap = ref_allocate(size * 10, sizeof(uint64_t))};
    for (size_t i = 0; i < size; i++) search.value[i] = TAC_UNREACHABLE;
    for (int parity = 0; parity < 2; parity++) {
        const tac_pos at = {parity, parity};
        tac_pos neighbours[8];
        search.around_count = ref_neighbours(grid.topology, at, neighbours);
        for (int i = 0; i < search.around_count; i++) {
            search.around[parity][i] = ref_index(grid, neighbours[i]) - ref_index(grid, at);
            search.sideways[i] = grid.topology == TAC_SQUARE8 && neighbours[i].y != at.y
                                     ? neighbours[i].x - at.x
                                     : 0;
        }
    }
    return search;
}

void ref_search_destroy(ref_search *search) {
    free(search->value);
    free(search->settled);
    free(search->covered);
    free(search->covered_tiles);
    free(search->heap);
}

static inline void push(ref_search *search, int64_t key, int index) {
    const uint64_t entry = (uint64_t)(key - INT32_MIN) << INDEX_BITS | (uint64_t)index;
    uint64_t *heap = search->heap;
    size_t at = search->heap_count++;
    for (; at && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static inline int pop(ref_search *search, int64_t *key) {
    uint64_t *heap = search->heap;
    const size_t count = --search->heap_count;
    const uint64_t top = heap[0], last = heap[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    *key = (int64_t)(top >> INDEX_BITS) + INT32_MIN;
    return (int)(top & ((1U << INDEX_BITS) - 1));
}

static bool is_big(const ref_walk *walk) { return walk->width > 1 || walk->height > 1; }

static bool fits(const ref_walk *walk, tac_pos anchor) {
    return ref_inside(walk->map->grid, anchor) &&
           (!is_big(walk) || ref_inside(walk->map->grid, (tac_pos){anchor.x + walk->width - 1,
                                                                   anchor.y + walk->height - 1}));
}

static int covered_tile(const ref_walk *walk, int anchor, int i) {
    return anchor + i / walk->width * ref_stride(walk->map->grid) + i % walk->width;
}

static inline bool meets(const ref_search *search, const ref_walk *walk, const uint8_t *mask,
                         int anchor) {
    if (!mask) return false;
    if (!is_big(walk)) return mask[anchor] && !search->covered[anchor];
    for (int i = 0; i < walk->width * walk->height; i++)
        if (mask[covered_tile(walk, anchor, i)] && !search->covered[covered_tile(walk, anchor, i)])
            return true;
    return false;
}

bool ref_meets(const ref_search *search, const ref_walk *walk, const uint8_t *mask, int anchor) {
    return meets(search, walk, mask, anchor);
}

/* What the terrain asks for a step, before factors. */
static inline int terrain_cost(const ref_walk *walk, int from, int to) {
    const ref_map *map = walk->map;
    if (map->cells[to] == TAC_BLOCKED) return TAC_BLOCKED;
    if (map->pairs) return map->pairs[map->cells[from] * map->kinds + map->cells[to]];
    if (!is_big(walk)) return map->cells[to];
    if (!fits(walk, ref_tile(map->grid, to))) return TAC_BLOCKED;
    int dearest = 0;
    for (int i = 0; i < walk->width * walk->height; i++)
        if (map->cells[covered_tile(walk, to, i)] > dearest)
            dearest = map->cells[covered_tile(walk, to, i)];
    return dearest;
}

static inline int step_cost(const ref_search *search, const ref_walk *walk, int from, int to,
                            int sideways) {
    const ref_map *map = walk->map;
    const int cost = walk->goals && walk->goals[to] ? 0 : terrain_cost(walk, from, to);
    if (cost == TAC_BLOCKED || meets(search, walk, walk->blocked, to)) return -1;
    if (!sideways) return cost * map->straight;
    const int open = (terrain_cost(walk, from, from + sideways) != TAC_BLOCKED) +
                     (terrain_cost(walk, from, to - sideways) != TAC_BLOCKED);
    const int needed =
        map->corners == TAC_CORNERS_BOTH_OPEN ? 2 : map->corners == TAC_CORNERS_ONE_OPEN;
    return open >= needed ? cost * map->diagonal : -1;
}

int ref_step(const ref_search *search, const ref_walk *walk, tac_pos from, tac_pos to) {
    const ref_grid grid = walk->map->grid;
    if (!ref_inside(grid, from) || !ref_inside(grid, to) ||
        ref_distance(grid.topology, from, to) != 1)
        return -1;
    return step_cost(search, walk, ref_index(grid, from), ref_index(grid, to),
                     grid.topology == TAC_SQUARE8 && from.y != to.y ? to.x - from.x : 0);
}

static void forget_last_search(ref_search *search) {
    for (int i = 0; i < search->settled_count; i++)
        search->value[search->settled[i]] = TAC_UNREACHABLE;
    for (int i = 0; i < search->covered_count; i++) search->covered[search->covered_tiles[i]] = 0;
    search->settled_count = 0;
    search->covered_count = 0;
    search->heap_count = 0;
    search->overflowed = false;
}

static void cover(ref_search *search, int tile) {
    if (!search->covered[tile]) search->covered_tiles[search->covered_count++] = tile;
    search->covered[tile] = 1;
}

static void plant(ref_search *search, const ref_walk *walk) {
    for (const ref_seed *seed = walk->seeds; seed < walk->seeds + walk->seed_count; seed++) {
        if (!fits(walk, seed->at) || seed->value > walk->limit) continue;
        const int at = ref_index(search->grid, seed->at);
        if (seed->value < search->value[at]) push(search, search->value[at] = seed->value, at);
        if (walk->is_piece) cover(search, at);
        for (int i = 0; is_big(walk) && i < walk->width * walk->height; i++)
            cover(search, covered_tile(walk, at, i));
    }
}

static const int *neighbours_of(const ref_search *search, int at) {
    const tac_topology topology = search->grid.topology;
    if (!ref_is_hex(topology)) return search->around[0];
    const tac_pos tile = ref_tile(search->grid, at);
    return search->around[(topology <= TAC_HEX_EVEN_Q ? tile.x : tile.y) & 1];
}

static void expand(ref_search *search, const ref_walk *walk, int at, int64_t value) {
    if (meets(search, walk, walk->halts, at)) return;
    const int *around = neighbours_of(search, at);
    for (int i = 0; i < search->around_count; i++) {
        const int to = at + around[i];
        if (search->value[to] <= value) continue;
        if (walk->toward &&
            (walk->map->cells[to] == TAC_BLOCKED || meets(search, walk, walk->blocked, to)))
            continue;
        const int cost = walk->toward ? step_cost(search, walk, to, at, -search->sideways[i])
                                      : step_cost(search, walk, at, to, search->sideways[i]);
        const int64_t offer = value + cost;
        if (cost < 0 || offer > walk->limit) continue;
        /* A total that is too large waits in the heap, to see if the tile gets a smaller one. */
        if (offer >= TAC_UNREACHABLE) push(search, offer, to);
        else if (offer < search->value[to]) push(search, search->value[to] = (int32_t)offer, to);
    }
}

void ref_dijkstra(ref_search *search, const ref_walk *walk) {
    forget_last_search(search);
    plant(search, walk);
    while (search->heap_count) {
        int64_t value;
        const int at = pop(search, &value);
        if (value >= TAC_UNREACHABLE) search->overflowed |= search->value[at] == TAC_UNREACHABLE;
        if (value > search->value[at] || value >= TAC_UNREACHABLE) continue;
        search->settled[search->settled_count++] = at;
        expand(search, walk, at, value);
    }
}

int ref_stops(const ref_search *search, const ref_walk *walk, tac_pos *stops) {
    int count = 0;
    for (int i = 0; i < search->settled_count; i++)
        if (!meets(search, walk, walk->no_stop, search->settled[i]))
            stops[count++] = ref_tile(search->grid, search->settled[i]);
    return count;
}

static int least_left(const ref_map *map, int index, tac_pos goal) {
    if (map->has_free_steps) return 0;
    const tac_pos at = ref_tile(map->grid, index);
    const int dx = abs(at.x - goal.x), dy = abs(at.y - goal.y);
    if (map->grid.topology == TAC_SQUARE4) return dx + dy;
    return map->straight * abs(dx - dy) + map->diagonal * (dx < dy ? dx : dy);
}

int ref_route(ref_search *search, const ref_walk *walk, tac_pos from, tac_pos to) {
    const ref_map *map = walk->map;
    const int start = ref_index(map->grid, from), goal = ref_index(map->grid, to);
    forget_last_search(search);
    search->value[search->settled[search->settled_count++] = start] = 0;
    push(search, least_left(map, start, to), start);
    while (search->heap_count) {
        int64_t estimate;
        const int at = pop(search, &estimate);
        if (at == goal) return search->value[at];
        if (estimate > search->value[at] + least_left(map, at, to)) continue;
        for (int i = 0; i < search->around_count; i++) {
            const int next = at + search->around[0][i];
            if (search->value[next] <= search->value[at]) continue;
            const int cost = step_cost(search, walk, at, next, search->sideways[i]);
            if (cost < 0 || search->value[at] + cost >= search->value[next]) continue;
            if (search->value[next] == TAC_UNREACHABLE)
                search->settled[search->settled_count++] = next;
            search->value[next] = search->value[at] + cost;
            push(search, search->value[next] + least_left(map, next, to), next);
        }
    }
    return -1;
}

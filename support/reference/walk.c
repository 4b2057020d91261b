/* Dijkstra and A* on a binary heap. */
#include "step.h"

#include <stdlib.h>
#include <string.h>

/* A heap entry is a key above a tile's index. */
enum { INDEX_BITS = 27 };

ref_search ref_search_create(ref_grid grid) {
    const size_t size = ref_size(grid);
    ref_search search = {.grid = grid,
                         .value = ref_allocate(size, sizeof(int32_t)),
                         .settled = ref_allocate(size, sizeof(int)),
                         .covered = ref_allocate(size, 1),
                         .covered_tiles = ref_allocate(size, sizeof(int)),
                         .heap = ref_allocate(size, sizeof(uint64_t)),
                         .heap_room = size};
    for (size_t i = 0; i < size; i++) search.value[i] = TAC_UNREACHABLE;
    for (int parity = 0; parity < 2; parity++) {
        const tac_pos at = {parity, parity};
        tac_pos neighbours[8];
        search.around_count = ref_neighbours(grid.topology, at, neighbours);
        for (int i = 0; i < search.around_count; i++) {
            search.around[parity][i] =
                (neighbours[i].y - at.y) * ref_stride(grid) + neighbours[i].x - at.x;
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
    free(search->by_state);
}

static void grow_heap(ref_search *search) {
    search->heap_room *= 2;
    uint64_t *heap = ref_allocate(search->heap_room, sizeof *heap);
    memcpy(heap, search->heap, search->heap_count * sizeof *heap);
    free(search->heap);
    search->heap = heap;
}

static inline void push(ref_search *search, int64_t key, int index) {
    if (search->heap_count == search->heap_room) grow_heap(search);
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

/* A total that is too large waits in the heap, to see if the tile gets a smaller one. */
static inline void offer(ref_search *search, int tile, int64_t total) {
    if (total < search->value[tile]) search->value[tile] = (int32_t)total;
    else if (search->value[tile] != TAC_UNREACHABLE) return;
    push(search, total, tile);
}

static void plant(ref_search *search, const ref_walk *walk) {
    for (int nth = 0; nth < walk->seed_count; nth++) {
        const ref_seed *seed = &walk->seeds[nth];
        if (!ref_inside(search->grid, seed->at) || seed->value > walk->limit) continue;
        if (seed->value == TAC_UNREACHABLE) continue;
        const int at = ref_index(search->grid, seed->at);
        if (walk->is_piece && overhangs(walk, at)) continue;
        offer(search, at, seed->value);
        for (int i = 0; walk->is_piece && i < covered_count(walk); i++)
            cover(search, covered_tile(walk, at, i));
    }
    for (int at = 0; walk->rests && at < (int)ref_size(search->grid); at++)
        if (walk->rests[at]) offer(search, at, 0);
}

static const int *neighbours_of(const ref_search *search, int at) {
    const tac_topology topology = search->grid.topology;
    if (!ref_is_hex(topology)) return search->around[0];
    const tac_pos tile = ref_tile(search->grid, at);
    return search->around[(topology <= TAC_HEX_EVEN_Q ? tile.x : tile.y) & 1];
}

static bool is_seed(const ref_walk *walk, tac_pos at) {
    for (const ref_seed *seed = walk->seeds; seed < walk->seeds + walk->seed_count; seed++)
        if (ref_same(ref_wrap(walk->map->grid, seed->at), at) && seed->value != TAC_UNREACHABLE)
            return true;
    return false;
}

static bool is_under_piece(const ref_search *search, const ref_walk *walk, int anchor) {
    return walk->occupied && fits(walk, anchor) && meets(search, walk, walk->blocked, anchor);
}

bool ref_leads_on(const ref_search *search, const ref_walk *walk, tac_pos anchor) {
    return !is_under_piece(search, walk, ref_index(search->grid, anchor)) || is_seed(walk, anchor);
}

/* A step's own rule covers the tile that it enters, which toward goals is not this one. */
static bool takes_no_offer(const ref_search *search, const ref_walk *walk, int anchor) {
    return (walk->toward && is_shut(search, walk, anchor)) ||
           (is_under_piece(search, walk, anchor) && is_seed(walk, ref_tile(search->grid, anchor)));
}

static void step_to_neighbours(ref_search *search, const ref_walk *walk, int at, int64_t value) {
    const int *around = neighbours_of(search, at);
    for (int i = 0; i < search->around_count; i++) {
        const int next = ref_wrap_index(search->grid, at + around[i]);
        if (search->value[next] <= value) continue;
        if (takes_no_offer(search, walk, next)) continue;
        const int cost = walk->toward ? step_cost(search, walk, next, at, -search->sideways[i])
                                      : step_cost(search, walk, at, next, search->sideways[i]);
        if (cost < 0 || !affords(walk, value, cost)) continue;
        offer(search, next, total_after(walk, value, cost, step_drains(walk, at, next)));
    }
}

static void take_link(ref_search *search, const ref_walk *walk, const tac_link *link, int at,
                      int64_t value) {
    const struct tile_list near = walk->toward ? exits_of(link) : entries_of(link);
    const struct tile_list far = walk->toward ? entries_of(link) : exits_of(link);
    if (!lists(search->grid, near, ref_tile(search->grid, at))) return;
    for (uint32_t i = 0; i < far.count; i++) {
        const int next = ref_index(search->grid, far.tiles[i]);
        if (next == at || takes_no_offer(search, walk, next)) continue;
        const int cost = link_cost(search, walk, link, walk->toward ? at : next);
        if (cost >= 0 && affords(walk, value, cost))
            offer(search, next, total_after(walk, value, cost, false));
    }
}

static void expand(ref_search *search, const ref_walk *walk, int at, int64_t value) {
    if (meets(search, walk, walk->halts, at) && !(walk->rests && walk->rests[at])) return;
    if (walk->occupied && !ref_leads_on(search, walk, ref_tile(search->grid, at))) return;
    step_to_neighbours(search, walk, at, value);
    for (int i = 0; i < walk->map->link_count; i++)
        take_link(search, walk, &walk->map->links[i], at, value);
}

void ref_dijkstra(ref_search *search, const ref_walk *walk) {
    forget_last_search(search);
    plant(search, walk);
    if (walk->gait) ref_search_in_gait(search, walk);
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

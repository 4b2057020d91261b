/* Owners, by a field from each seed alone; and regions, by joining the two ends of every move. */
#include "step.h"

#include <stdlib.h>
#include <string.h>

/* A blocked seed keeps its own value, whatever others offer. */
static bool refuses_offers(const ref_search *search, const ref_walk *walk, tac_pos at) {
    return ref_is_blocked(search, walk, at) && ref_leads_on(search, walk, at);
}

void ref_owners(ref_search *search, const ref_walk *walk, int32_t *owners) {
    const ref_grid grid = search->grid;
    int32_t *values = ref_allocate(ref_size(grid), sizeof *values);
    ref_dijkstra(search, walk);
    memcpy(values, search->value, ref_size(grid) * sizeof *values);
    for (size_t i = 0; i < ref_size(grid); i++) owners[i] = TAC_UNREACHABLE;
    for (int seed = walk->seed_count; seed--;) {
        ref_walk alone = *walk;
        alone.seeds = walk->seeds + seed;
        alone.seed_count = 1;
        ref_dijkstra(search, &alone);
        for (int i = 0; i < search->settled_count; i++) {
            const int tile = search->settled[i];
            const tac_pos at = ref_tile(grid, tile);
            if (search->value[tile] == values[tile] &&
                (ref_same(at, ref_wrap(grid, alone.seeds->at)) ||
                 !refuses_offers(search, walk, at)))
                owners[tile] = seed;
        }
    }
    free(values);
    ref_dijkstra(search, walk);
}

/* If there is a move, all that have the number of either end get the lesser of the two. */
static void join(const ref_search *search, const ref_walk *walk, int32_t *numbers, tac_pos from,
                 tac_pos to) {
    if (!ref_inside(search->grid, to)) return;
    int32_t *one = numbers + ref_index(search->grid, from),
            *other = numbers + ref_index(search->grid, to);
    if (!*one || !*other || *one == *other || ref_step(search, walk, from, to) < 0) return;
    const int32_t gone = *one > *other ? *one : *other, kept = *one + *other - gone;
    for (size_t i = (size_t)gone; i < ref_size(search->grid); i++)
        if (numbers[i] == gone) numbers[i] = kept;
}

int ref_regions(ref_search *search, const ref_walk *walk, int32_t *regions) {
    const ref_grid grid = search->grid;
    /* No tile is exempt from `blocked` after a search with no start. */
    ref_dijkstra(search, walk);
    REF_EACH_TILE(grid, at)
        regions[ref_index(grid, at)] = ref_is_blocked(search, walk, at) ? 0 : ref_index(grid, at);
    REF_EACH_TILE(grid, at) {
        tac_pos around[8];
        for (int i = 0, count = ref_tiles_around(grid, at, around); i < count; i++)
            join(search, walk, regions, at, around[i]);
    }
    for (const tac_link *link = walk->map->links; link < walk->map->links + walk->map->link_count;
         link++)
        for (uint32_t from = 0; from < link->entry_count; from++)
            for (uint32_t to = 0; to < exits_of(link).count; to++)
                join(search, walk, regions, ref_wrap(grid, link->entries[from]),
                     ref_wrap(grid, exits_of(link).tiles[to]));
    /* Each region has the index of its first tile so far. */
    int count = 0;
    for (int tile = 1; tile < (int)ref_size(grid); tile++)
        regions[tile] = regions[tile] == tile ? ++count : regions[regions[tile]];
    return count;
}

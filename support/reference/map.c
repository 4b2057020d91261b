/* Maps and their edges. */
#include "step.h"

#include <string.h>

ref_map ref_map_create(ref_grid grid) {
    return (ref_map){.grid = grid,
                     .cells = memset(ref_allocate(ref_size(grid), 1), TAC_BLOCKED, ref_size(grid)),
                     .straight = 1,
                     .diagonal = 1};
}

void ref_set_edge(ref_map *map, tac_pos from, tac_pos to, uint32_t edge) {
    const int here = ref_index(map->grid, from);
    const int there = ref_index(map->grid, to);
    const uint16_t rule = (uint16_t)(edge & ~(uint32_t)TAC_EDGE_BOTH_WAYS);
    if (!map->edges) map->edges = ref_allocate(ref_size(map->grid) * EDGES_PER_TILE, sizeof rule);
    map->edges[edge_place(map->grid, here, there)] = rule;
    if (edge & TAC_EDGE_BOTH_WAYS) map->edges[edge_place(map->grid, there, here)] = rule;
    if (rule & TAC_EDGE_SET && !(rule & TAC_EDGE_AMOUNT)) map->has_free_steps = true;
}

uint32_t ref_get_edge(const ref_map *map, tac_pos from, tac_pos to) {
    return (uint32_t)edge_of(map, ref_index(map->grid, from), ref_index(map->grid, to));
}

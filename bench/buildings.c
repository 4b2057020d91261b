/* The edges and links that jobs add to their map, for the library and for the reference. */
#include "jobs.h"

static void set_border(struct workload *work, tac_pos from, tac_pos to, uint32_t edge) {
    const tac_direction direction = tac_step_direction(work->map->topology, from, to);
    must(tac_costs_set_edge(work->costs, from, direction, edge | TAC_EDGE_BOTH_WAYS));
    ref_set_edge(&work->reference, from, to, edge);
    ref_set_edge(&work->reference, to, from, edge);
}

/* Two squares that meet only at a corner have no border. */
static void scatter_borders(struct workload *work, int percent, uint32_t edge) {
    const ref_grid grid = work->reference.grid;
    const tac_topology topology = ref_is_hex(grid.topology) ? grid.topology : TAC_SQUARE4;
    tac_random random = {13};
    REF_EACH_TILE(grid, at) {
        tac_pos around[8];
        for (int i = 0, count = ref_neighbours(topology, at, around); i < count; i++)
            if (ref_inside(grid, around[i]) && tile_key(around[i]) > tile_key(at) &&
                tac_random_below(&random, 100) < percent)
                set_border(work, at, around[i], edge);
    }
}

void build_walls(struct workload *work) { scatter_borders(work, 8, TAC_EDGE_CLOSED); }

/* Where a road meets a river, it has a bridge. */
void build_roads_and_rivers(struct workload *work) {
    enum { ROAD_SPACING = 8 };
    const ref_grid grid = work->reference.grid;
    scatter_borders(work, 5, tac_edge_adding(0) | TAC_EDGE_DRAINS);
    REF_EACH_TILE(grid, at) {
        if (at.y % ROAD_SPACING == 0 && at.x + 1 < grid.width)
            set_border(work, at, (tac_pos){at.x + 1, at.y}, tac_edge_costing(1));
        if (at.x % ROAD_SPACING == 0 && at.y + 1 < grid.height)
            set_border(work, at, (tac_pos){at.x, at.y + 1}, tac_edge_costing(1));
    }
}

static bool all_differ(const tac_pos *tiles, int count) {
    for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++)
            if (ref_same(tiles[i], tiles[k])) return false;
    return true;
}

void build_links(struct workload *work) {
    enum { TELEPORTERS = 12, STAIRS = 6, TILES = TELEPORTERS + 2 * STAIRS, TRIES = 1000 };
    tac_pos *tiles = workload_memory(work, TILES, sizeof *tiles);
    tac_link *links = workload_memory(work, 1 + STAIRS, sizeof *links);
    tac_random random = {14};
    for (int tries = 0; tries < TRIES && !all_differ(tiles, TILES); tries++)
        draw_open_tiles(work->map, &random, tiles, TILES);
    if (!all_differ(tiles, TILES)) work->refusal = "too few tiles are open for the links";
    for (uint32_t i = 0; i <= STAIRS; i++) {
        links[i] = (tac_link){.size = sizeof *links,
                              .id = i,
                              .cost = i ? 2 : 1,
                              .entries = tiles,
                              .entry_count = i ? 2 : TELEPORTERS};
        tiles += links[i].entry_count;
        must(tac_costs_set_link(work->costs, &links[i]));
    }
    work->reference.links = links;
    work->reference.link_count = 1 + STAIRS;
}

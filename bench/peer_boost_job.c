/* The field job on Boost Graph. Every edge is a step reversed, since the search leaves the goal. */
#include "jobs.h"
#include "peer_boost.h"

static uint32_t vertex_of(const struct workload *work, tac_pos at) {
    return (uint32_t)(at.y * work->map->width + at.x);
}

const char *prepare_boost(struct workload *work) {
    const ref_grid grid = work->reference.grid;
    const int tiles = grid.width * grid.height;
    if (tiles > 2048 * 2048) return "building its graph takes many seconds on a map this large";
    struct boost_edge *edges = ref_allocate((size_t)tiles * 8, sizeof *edges), *next = edges;
    REF_EACH_TILE(grid, at) {
        tac_pos around[8];
        for (int i = 0,
                 count = map_is_open(work->map, at) ? ref_neighbours(grid.topology, at, around) : 0;
             i < count; i++)
            if (map_is_open(work->map, around[i]))
                *next++ = (struct boost_edge){vertex_of(work, at), vertex_of(work, around[i]),
                                              work->map->costs[vertex_of(work, at)]};
    }
    work->peers[1] = boost_graph_create(edges, (size_t)(next - edges), (uint32_t)tiles);
    workload_own(work, work->peers[1], boost_graph_destroy);
    free(edges);
    return NULL;
}

void field_by_boost(struct workload *work, int call, uint64_t *checksum) {
    const int32_t *distances =
        boost_graph_distances(work->peers[1], vertex_of(work, work->starts[call]));
    for (int i = 0; checksum && i < work->map->width * work->map->height; i++)
        fold(checksum, distances[i]);
}

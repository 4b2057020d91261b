/* The C face of the Boost Graph peer. */
#ifndef TAC_BENCH_PEER_BOOST_H
#define TAC_BENCH_PEER_BOOST_H

#include <stddef.h>
#include <tacgrid/base.h>

TAC_BEGIN_DECLS

struct boost_edge {
    uint32_t from, to;
    int32_t cost;
};

/* The edges are in order of `from`. */
struct boost_graph *boost_graph_create(const struct boost_edge *edges, size_t edge_count,
                                       uint32_t tiles);
void boost_graph_destroy(void *graph);

/* INT32_MAX where there is no walk. The graph owns the array. */
const int32_t *boost_graph_distances(struct boost_graph *graph, uint32_t source);

TAC_END_DECLS

#endif

/* Boost Graph's Dijkstra on a compressed sparse row graph. */
#include "peer_boost.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <vector>

namespace {
struct step {
    int32_t cost;
};
using csr_graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, step,
                                                     boost::no_property, uint32_t, uint32_t>;
} // namespace

struct boost_graph {
    csr_graph graph;
    std::vector<int32_t> distances;
};

boost_graph *boost_graph_create(const boost_edge *edges, size_t edge_count, uint32_t tiles) {
    std::vector<std::pair<uint32_t, uint32_t>> ends;
    std::vector<step> steps;
    for (size_t i = 0; i < edge_count; i++) {
        ends.emplace_back(edges[i].from, edges[i].to);
        steps.push_back({edges[i].cost});
    }
    return new boost_graph{
        csr_graph(boost::edges_are_sorted, ends.begin(), ends.end(), steps.begin(), tiles),
        std::vector<int32_t>(tiles)};
}

void boost_graph_destroy(void *graph) { delete static_cast<boost_graph *>(graph); }

const int32_t *boost_graph_distances(boost_graph *graph, uint32_t source) {
    boost::dijkstra_shortest_paths_no_color_map(
        graph->graph, source,
        boost::weight_map(boost::get(&step::cost, graph->graph))
            .distance_map(graph->distances.data()));
    return graph->distances.data();
}

/* libtcod's Dijkstra and A*, through its cost callback, and its field of view. */
#include "jobs.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>

/* The callback's data: the map, and which of the eight moves the topology has. */
struct tcod_peer {
    const ref_map *map;
    bool allowed[2][9], parity_of_x;
    TCOD_dijkstra_t dijkstra;
    TCOD_path_t path;
};

static int cell_at(const struct tcod_peer *peer, int x, int y) {
    return peer->map->cells[ref_index(peer->map->grid, (tac_pos){x, y})];
}

/* The search leaves the goal, so each move stands for the step the other way. 0 forbids it. */
static float field_step(int x, int y, int to_x, int to_y, void *user) {
    const struct tcod_peer *peer = user;
    const bool allowed =
        peer->allowed[(peer->parity_of_x ? x : y) & 1][(to_y - y + 1) * 3 + to_x - x + 1];
    return allowed && cell_at(peer, to_x, to_y) != TAC_BLOCKED ? (float)cell_at(peer, x, y) : 0;
}

static float route_step(int x, int y, int to_x, int to_y, void *user) {
    const int cost = cell_at(user, to_x, to_y);
    const bool cuts_corner =
        x != to_x && y != to_y &&
        (cell_at(user, x, to_y) == TAC_BLOCKED || cell_at(user, to_x, y) == TAC_BLOCKED);
    return cost == TAC_BLOCKED || cuts_corner ? 0 : (float)cost;
}

static void destroy_peer(void *object) {
    struct tcod_peer *peer = object;
    if (peer->dijkstra) TCOD_dijkstra_delete(peer->dijkstra);
    if (peer->path) TCOD_path_delete(peer->path);
}

const char *prepare_libtcod(struct workload *work) {
    const ref_grid grid = work->reference.grid;
    const bool routes = work->job->prepare == prepare_route;
    if (memchr(work->map->costs, 0, (size_t)grid.width * (size_t)grid.height) ||
        !map_is_open(work->map, work->starts[0]))
        return "it takes a cost of 0 for a wall, and needs an open tile";
    if (grid.width * grid.height > (routes ? 1024 * 1024 : 512 * 512))
        return "it takes many seconds on a map this large";
    for (int i = 0; routes && i < grid.width * grid.height; i++)
        if (work->map->costs[i] != 1 && work->map->costs[i] != TAC_BLOCKED)
            return "its routes are not always the cheapest where costs vary";
    struct tcod_peer *peer = work->peers[0] = workload_memory(work, 1, sizeof *peer);
    peer->map = &work->reference, peer->parity_of_x = grid.topology <= TAC_HEX_EVEN_Q;
    for (int parity = 0; parity < 2; parity++)
        for (int i = 0; i < 9; i++)
            peer->allowed[parity][i] =
                ref_distance(grid.topology, (tac_pos){parity, parity},
                             (tac_pos){parity + i % 3 - 1, parity + i / 3 - 1}) == 1;
    if (routes)
        peer->path =
            TCOD_path_new_using_function(grid.width, grid.height, route_step, peer,
                                         (float)peer->map->diagonal / (float)peer->map->straight);
    else
        peer->dijkstra = TCOD_dijkstra_new_using_function(
            grid.width, grid.height, field_step, peer, grid.topology == TAC_SQUARE4 ? 0.0F : 1.0F);
    workload_own(work, peer, destroy_peer);
    return NULL;
}

void field_by_libtcod(struct workload *work, int call, uint64_t *checksum) {
    const struct tcod_peer *peer = work->peers[0];
    TCOD_dijkstra_compute(peer->dijkstra, work->starts[call].x, work->starts[call].y);
    if (!checksum) return;
    /* It keeps hundredths, which its own getter would round to a float. */
    for (int i = 0; i < work->map->width * work->map->height; i++) {
        const unsigned hundredths = peer->dijkstra->distances[i];
        fold(checksum, hundredths == UINT32_MAX ? TAC_UNREACHABLE : hundredths / 100);
    }
}

void route_by_libtcod(struct workload *work, int call, uint64_t *checksum) {
    const struct tcod_peer *peer = work->peers[0];
    tac_pos at = work->starts[call];
    const bool found =
        TCOD_path_compute(peer->path, at.x, at.y, work->goals[call].x, work->goals[call].y);
    if (!checksum) return;
    int64_t cost = found ? 0 : -1;
    for (tac_pos next; found && TCOD_path_walk(peer->path, &next.x, &next.y, false); at = next)
        cost += ref_step(&work->search, &(ref_walk){.map = peer->map}, at, next);
    fold(checksum, cost);
}

static void destroy_map(void *map) { TCOD_map_delete(map); }

/* It clears its whole map for each view, so each call gets a map of its own, cropped to the radius.
 */
const char *prepare_libtcod_view(struct workload *work) {
    const int radius = (int)work->job->budget, side = 2 * radius + 1;
    TCOD_Map **maps = work->peers[0] =
        workload_memory(work, (size_t)work->calls, sizeof(TCOD_Map *));
    for (int call = 0; call < work->calls; call++) {
        maps[call] = TCOD_map_new(side, side);
        if (!maps[call]) return "it ran out of memory";
        workload_own(work, maps[call], destroy_map);
        for (int i = 0; i < side * side; i++) {
            const tac_pos at = {work->starts[call].x - radius + i % side,
                                work->starts[call].y - radius + i / side};
            const bool is_open = ref_inside(work->reference.grid, at) && map_is_open(work->map, at);
            TCOD_map_set_properties(maps[call], i % side, i / side, is_open, is_open);
        }
    }
    return NULL;
}

void view_by_libtcod(struct workload *work, int call, uint64_t *checksum) {
    TCOD_Map *map = ((TCOD_Map **)work->peers[0])[call];
    const int radius = (int)work->job->budget, side = 2 * radius + 1;
    if (TCOD_map_compute_fov(map, radius, radius, radius, true, FOV_SHADOW) < 0) abort();
    for (int i = 0; checksum && i < side * side; i++)
        fold(checksum, TCOD_map_is_in_fov(map, i % side, i / side));
}

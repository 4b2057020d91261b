/* The way back through a distance map that has a gait or labels. It leads from pose to pose, and
 * may come to a tile twice. */
#ifndef TAC_REACH_POSES_H
#define TAC_REACH_POSES_H
#include "path/path.h"
#include "search/distance_map.h"

static inline bool has_poses(const struct distance_map *map) {
    return map->gait.states || map->has_labels;
}

/* These take a tile that was reached, and a state or ANY_STATE. */

/* The cost, or TAC_UNREACHABLE. */
int32_t tac__pose_cost(const struct distance_map *map, tac_pos at, int32_t state);

/* Replaces a path with the walk, or returns TAC_ERR_NO_PATH. */
tac_status tac__pose_path(const struct distance_map *map, tac_pos at, int32_t state,
                          tac_path *path);

/* The tile before on the walk that ends in any state; for a start, the tile itself. */
tac_pos tac__tile_before_pose(const struct distance_map *map, tac_pos at);

#endif

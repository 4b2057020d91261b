/* Reading facings and penalties out of a reach. */
#include "reach/poses.h"
#include "reach/reach.h"
#include "search/safest.h"

/* Returns whether the tile was reached, or a status. */
static int32_t read_pose(const tac_reach *reach, tac_pos *at, tac_direction facing,
                         int32_t *state) {
    TRY(tac__read_facing(reach->tiles.grid.topology, facing, state));
    *at = wrapped(&reach->tiles.grid, *at);
    if (!set_has(&reach->tiles, *at)) return false;
    return *state == ANY_STATE || has_facing(reach->map->gait) ? true : TAC_ERR_UNSUPPORTED;
}

int32_t tac_reach_facing_cost(const tac_reach *reach, tac_pos to, tac_direction facing) {
    REQUIRE(reach, TAC_ERR_NULL);
    int32_t state;
    const int32_t is_reached = read_pose(reach, &to, facing, &state);
    TRY(is_reached);
    return is_reached ? tac__pose_cost(reach->map, to, state) : TAC_UNREACHABLE;
}

tac_status tac_reach_facing_path(const tac_reach *reach, tac_pos to, tac_direction facing,
                                 tac_path *path) {
    REQUIRE(reach, TAC_ERR_NULL);
    TRY(check_path(path, &reach->tiles.grid));
    int32_t state;
    const int32_t is_reached = read_pose(reach, &to, facing, &state);
    TRY(is_reached);
    return is_reached && state != ANY_STATE ? tac__pose_path(reach->map, to, state, path)
                                            : tac_reach_path(reach, to, path);
}

int32_t tac_reach_penalty(const tac_reach *reach, tac_pos to) {
    REQUIRE(reach, TAC_ERR_NULL);
    to = wrapped(&reach->tiles.grid, to);
    if (!set_has(&reach->tiles, to)) return TAC_UNREACHABLE;
    REQUIRE(reach->map->has_labels, TAC_ERR_UNSUPPORTED);
    return (int32_t)first_label(reach->map, *cell_in(page_of(reach->map, to), to))->penalty;
}

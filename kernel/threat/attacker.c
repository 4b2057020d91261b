#include "threat/attacker.h"

int64_t tac__read_weapon_rules(const tac_weapon *given, const tac_grid *grid,
                               struct weapon *weapon) {
    REQUIRE(given->flags <= TAC_WEAPON_FROM_START && !given->reserved, TAC_ERR_UNKNOWN_OPTION);
    OPTIONAL_ON(grid, given->from);
    OPTIONAL_ON(grid, given->opaque);
    REQUIRE(!given->opaque || !given->obstacles, TAC_ERR_UNSUPPORTED);

    weapon->cost = given->cost;
    weapon->obstacles.opaque = given->opaque;
    if (given->obstacles) TRY(tac__read_obstacles(given->obstacles, grid, &weapon->obstacles));
    weapon->needs |=
        need_if(given->cost != 0, NEEDS_WEAPON_COST) | obstacle_needs(&weapon->obstacles);
    const uint64_t digest = folded(weapon->needs, weapon->cost);
    return (int64_t)(with_address(with_address(digest, weapon->obstacles.opaque),
                                  weapon->obstacles.walls) >>
                     1);
}

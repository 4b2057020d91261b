#include "sight/obstacles.h"
#include "base/sized.h"
#include "grid/line.h"

tac_status tac__read_obstacles(const tac_obstacles *given, const tac_grid *grid,
                               struct obstacles *obstacles) {
    tac_obstacles own;
    TRY(READ_FLAGGED(tac_obstacles, walls, given, &own, TAC_OBSTACLES_SEALED));
    *obstacles = (struct obstacles){own.opaque, own.walls, false};
    REQUIRE(stops_lines(obstacles), TAC_ERR_NULL);
    if (!grid) grid = grid_of_obstacles(obstacles);
    OPTIONAL_ON(grid, own.opaque);
    OPTIONAL_ON(grid, own.walls);
    obstacles->sealed = own.flags & TAC_OBSTACLES_SEALED && own.opaque && !is_hex(grid->topology);
    return TAC_OK;
}

static bool crosses_wall(const tac_walls *walls, tac_pos from, tac_pos to) {
    if (!walls) return false;
    const struct border border = border_between(walls->grid.topology, from, to);
    return bitmap_get(walls->bits[border.which], wrapped(&walls->grid, border.keeper));
}

static bool shuts_detour(const struct obstacles *obstacles, tac_pos from, tac_pos by, tac_pos to) {
    return (obstacles->sealed && set_has(obstacles->opaque, by)) ||
           crosses_wall(obstacles->walls, from, by) || crosses_wall(obstacles->walls, by, to);
}

bool tac__stops_move(const struct obstacles *obstacles, tac_pos from, tac_pos to) {
    if (is_hex(grid_of_obstacles(obstacles)->topology) || from.x == to.x || from.y == to.y)
        return crosses_wall(obstacles->walls, from, to);
    return shuts_detour(obstacles, from, (tac_pos){to.x, from.y}, to) &&
           shuts_detour(obstacles, from, (tac_pos){from.x, to.y}, to);
}

static bool is_line_clear(const struct obstacles *obstacles, tac_pos from, struct line line) {
    const tac_grid *grid = grid_of_obstacles(obstacles);
    const bool checks_moves = obstacles->walls || obstacles->sealed;
    for (int32_t left = line.length; left; left--) {
        const tac_pos to = line_next(&line), tile = wrapped(grid, to);
        if (!on_grid(grid, tile) || (checks_moves && tac__stops_move(obstacles, from, to)) ||
            (left > 1 && obstacles->opaque && bitmap_get(obstacles->opaque->bits, tile)))
            return false;
        from = to;
    }
    return true;
}

bool tac__has_clear_line(const struct obstacles *obstacles, tac_pos from, tac_pos to) {
    const tac_topology topology = grid_of_obstacles(obstacles)->topology;
    return is_line_clear(obstacles, from, line_start(topology, from, to, 0)) ||
           is_line_clear(obstacles, from, line_start(topology, from, to, 1));
}

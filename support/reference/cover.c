/* Cover, one side and one shooter at a time. */
#include "reference.h"

bool ref_beyond_side(tac_topology topology, tac_pos at, tac_direction side, tac_pos *beyond) {
    /* Axial steps, clockwise from north. A missing side has none. */
    static const tac_pos of_squares[] = {{0, -1}, {0, 0}, {1, 0},  {0, 0},
                                         {0, 1},  {0, 0}, {-1, 0}, {0, 0}};
    static const tac_pos in_columns[] = {{0, -1}, {1, -1}, {0, 0}, {1, 0},
                                         {0, 1},  {-1, 1}, {0, 0}, {-1, 0}};
    static const tac_pos in_rows[] = {{0, 0}, {1, -1}, {1, 0},  {0, 1},
                                      {0, 0}, {-1, 1}, {-1, 0}, {0, -1}};
    const tac_pos *steps = !ref_is_hex(topology)      ? of_squares
                           : topology < TAC_HEX_ODD_R ? in_columns
                                                      : in_rows;
    const tac_pos step = steps[side - TAC_NORTH], axial = ref_axial(topology, at);
    *beyond = ref_offset(topology, (tac_pos){axial.x + step.x, axial.y + step.y});
    return step.x || step.y;
}

static bool faces(tac_topology topology, tac_pos at, tac_pos beyond, tac_pos shooter) {
    const tac_pos own = ref_axial(topology, at), a = ref_axial(topology, beyond),
                  b = ref_axial(topology, shooter);
    const tac_pos step = {a.x - own.x, a.y - own.y}, offset = {b.x - own.x, b.y - own.y};
    const int third = ref_is_hex(topology) ? (-step.x - step.y) * (-offset.x - offset.y) : 0;
    return step.x * offset.x + step.y * offset.y + third > 0;
}

int ref_cover_from_copy(ref_grid grid, const ref_cover *cover, tac_pos at, tac_pos shooter) {
    int highest = 0;
    for (tac_direction side = TAC_NORTH; side <= TAC_NORTH_WEST; side++) {
        const int level = cover[ref_index(grid, at)].toward[side];
        tac_pos beyond;
        if (level > highest && ref_beyond_side(grid.topology, at, side, &beyond) &&
            faces(grid.topology, at, beyond, shooter))
            highest = level;
    }
    return highest;
}

int ref_cover_against(ref_grid grid, const ref_cover *cover, tac_pos at, const tac_pos *shooters,
                      int count) {
    int least = TAC_MAX_COVER;
    at = ref_wrap(grid, at);
    for (int i = 0; i < count; i++) {
        if (!ref_inside(grid, shooters[i])) continue;
        if (!ref_inside(grid, at)) return 0;
        const ref_copies copies = ref_nearest_copies(grid, at, shooters[i]);
        for (int k = 0; k < copies.count; k++)
            if (ref_cover_from_copy(grid, cover, at, copies.at[k]) < least)
                least = ref_cover_from_copy(grid, cover, at, copies.at[k]);
    }
    return least;
}

bool ref_gives_cover(ref_grid grid, const ref_obstacles *obstacles, tac_pos at, tac_pos beyond) {
    if (!ref_inside(grid, beyond)) return false;
    if (ref_has(grid, obstacles->opaque, beyond) ||
        ref_has_wall(grid, obstacles->walls, at, beyond))
        return true;
    const uint8_t *tops = obstacles->tops ? obstacles->tops : obstacles->heights;
    return tops && tops[ref_index(grid, beyond)] - obstacles->heights[ref_index(grid, at)] >
                       obstacles->target_height;
}

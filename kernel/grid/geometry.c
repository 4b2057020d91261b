/* The public face of topologies and lines. */
#include "grid/line.h"

static tac_status check_plane(tac_topology topology, tac_pos a, tac_pos b) {
    REQUIRE(is_topology(topology), TAC_ERR_UNKNOWN_OPTION);
    return within_plane(a) && within_plane(b) ? TAC_OK : TAC_ERR_LIMIT;
}

static tac_status check_hex(tac_topology topology, tac_pos at, const void *result) {
    REQUIRE(result, TAC_ERR_NULL);
    TRY(check_plane(topology, at, at));
    return is_hex(topology) ? TAC_OK : TAC_ERR_UNSUPPORTED;
}

int32_t tac_distance(tac_topology topology, tac_pos from, tac_pos to) {
    TRY(check_plane(topology, from, to));
    return tile_distance(topology, from, to);
}

tac_status tac_step(tac_topology topology, tac_pos from, tac_direction direction, tac_pos *to) {
    REQUIRE(to, TAC_ERR_NULL);
    TRY(check_plane(topology, from, from));
    const struct step *step = tac__step_toward(topology, from, direction);
    REQUIRE(step, TAC_ERR_DIRECTION);
    *to = after_step(from, *step);
    return TAC_OK;
}

tac_direction tac_step_direction(tac_topology topology, tac_pos from, tac_pos to) {
    TRY(check_plane(topology, from, to));
    const struct step *step = tac__step_between(topology, from, to);
    return step ? step->direction : TAC_ERR_NOT_ADJACENT;
}

tac_status tac_neighbours(tac_topology topology, tac_pos at, tac_pos *tiles, uint32_t capacity,
                          uint32_t *count) {
    return tac_ring(topology, at, 1, tiles, capacity, count);
}

tac_status tac_ring(tac_topology topology, tac_pos centre, uint32_t radius, tac_pos *tiles,
                    uint32_t capacity, uint32_t *count) {
    TRY(check_plane(topology, centre, centre));
    REQUIRE(radius <= TAC_MAX_COORDINATE, TAC_ERR_LIMIT);
    /* The ring's corners lie in the directions of the neighbours. */
    tac_pos corners[9];
    uint32_t sides = 0;
    for (tac_direction direction = TAC_NORTH; direction <= TAC_NORTH_WEST; direction++) {
        const struct step *step = tac__step_toward(topology, centre, direction);
        if (step) corners[sides++] = axial_difference(topology, centre, after_step(centre, *step));
    }
    corners[sides] = corners[0];
    TRY(check_room(tiles, capacity, count, radius ? sides * radius : 1));
    tiles[0] = centre;
    const tac_pos middle = to_axial(topology, centre);
    const int32_t length = (int32_t)radius;
    for (uint32_t side = 0; side < sides; side++) {
        const tac_pos a = corners[side], b = corners[side + 1];
        for (int32_t i = 0; i < length; i++)
            *tiles++ = from_axial(topology, (tac_pos){middle.x + a.x * (length - i) + b.x * i,
                                                      middle.y + a.y * (length - i) + b.y * i});
    }
    return TAC_OK;
}

tac_status tac_line(tac_topology topology, tac_pos from, tac_pos to, int32_t halves, tac_pos *tiles,
                    uint32_t capacity, uint32_t *count) {
    TRY(check_plane(topology, from, to));
    REQUIRE(halves == TAC_LINE_HALVES_UP || halves == TAC_LINE_HALVES_DOWN, TAC_ERR_UNKNOWN_OPTION);
    struct line line = line_start(topology, from, to, halves);
    TRY(check_room(tiles, capacity, count, (uint32_t)line.length + 1));
    tiles[0] = from;
    for (int32_t i = 1; i <= line.length; i++) tiles[i] = line_next(&line);
    return TAC_OK;
}

tac_status tac_hex_to_axial(tac_topology topology, tac_pos at, tac_axial *axial) {
    TRY(check_hex(topology, at, axial));
    at = to_axial(topology, at);
    *axial = (tac_axial){at.x, at.y};
    return TAC_OK;
}

tac_status tac_hex_from_axial(tac_topology topology, tac_axial axial, tac_pos *at) {
    /* The limit is on offset coordinates, whose axial form can lie half as far again. */
    TRY(check_hex(topology, (tac_pos){axial.q / 2, axial.r / 2}, at));
    const tac_pos offset = from_axial(topology, (tac_pos){axial.q, axial.r});
    REQUIRE(within_plane(offset), TAC_ERR_LIMIT);
    *at = offset;
    return TAC_OK;
}

tac_status tac_hex_to_cube(tac_topology topology, tac_pos at, tac_cube *cube) {
    TRY(check_hex(topology, at, cube));
    at = to_axial(topology, at);
    *cube = (tac_cube){at.x, -at.x - at.y, at.y};
    return TAC_OK;
}

tac_status tac_hex_from_cube(tac_topology topology, tac_cube cube, tac_pos *at) {
    REQUIRE((int64_t)cube.x + cube.y + cube.z == 0, TAC_ERR_ARGUMENT);
    return tac_hex_from_axial(topology, (tac_axial){cube.x, cube.z}, at);
}

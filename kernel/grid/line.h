/* Exact lines, walked without a division. */
#ifndef TAC_GRID_LINE_H
#define TAC_GRID_LINE_H

#include "grid/topology.h"

/* Each step moves by `major`, and by `minor` whenever the rounded axis passes a whole tile. */
struct line {
    tac_topology topology;
    int32_t length;
    tac_pos axial, major, minor;
    int64_t error, rise; /* in units of 1 / (2 * length) */
};

static inline int32_t line_length(tac_topology topology, tac_pos from, tac_pos to) {
    return tile_distance(is_hex(topology) ? topology : TAC_SQUARE8, from, to);
}

static inline struct line line_start(tac_topology topology, tac_pos from, tac_pos to,
                                     int32_t halves_down) {
    const tac_pos by = axial_difference(topology, from, to);
    const int32_t length = line_length(topology, from, to), cube_y = -by.x - by.y;
    const int32_t sign_x = by.x < 0 ? -1 : 1, sign_y = by.y < 0 ? -1 : 1;
    struct line line = {.topology = topology,
                        .length = length,
                        .axial = to_axial(topology, from),
                        .error = length - halves_down};
    if (!is_hex(topology)) {
        const bool along_x = abs32(by.x) == length;
        line.major = along_x ? (tac_pos){sign_x, 0} : (tac_pos){0, sign_y};
        line.minor = (tac_pos){!along_x, along_x};
        line.rise = along_x ? by.y : by.x;
    } else if (abs32(by.x) == length) {
        line.major = (tac_pos){sign_x, -sign_x}, line.minor = (tac_pos){0, -1}, line.rise = cube_y;
    } else if (abs32(cube_y) == length) {
        line.major = (tac_pos){0, cube_y < 0 ? 1 : -1}, line.minor = (tac_pos){1, -1},
        line.rise = by.x;
    } else {
        line.major = (tac_pos){-sign_y, sign_y}, line.minor = (tac_pos){-1, 0}, line.rise = cube_y;
    }
    line.rise *= 2;
    return line;
}

/* The next tile. Call it at most `length` times. */
static inline tac_pos line_next(struct line *line) {
    const int64_t whole = 2 * (int64_t)line->length;
    line->error += line->rise;
    const int32_t carry = (line->error >= whole) - (line->error < 0);
    line->error -= carry * whole;
    line->axial.x += line->major.x + carry * line->minor.x;
    line->axial.y += line->major.y + carry * line->minor.y;
    return from_axial(line->topology, line->axial);
}

#endif

/* What a topology supplies: its neighbours, its axial form and its metric. */
#ifndef TAC_GRID_TOPOLOGY_H
#define TAC_GRID_TOPOLOGY_H

#include "base/check.h"
#include <tacgrid/geometry.h>

struct step {
    int16_t dx, dy;
    uint8_t direction;
    bool diagonal; /* only on TAC_SQUARE8 */
};

/* In (y, x) order, which every tie-break relies on. */
struct steps {
    int32_t count;
    struct step step[8];
};

/* The steps from a tile that is not shifted, and from one that is. */
const struct steps *tac__steps(tac_topology topology, int32_t shifted);

static inline bool is_topology(tac_topology topology) {
    return topology >= TAC_SQUARE4 && topology <= TAC_HEX_EVEN_R;
}
static inline bool is_hex(tac_topology topology) { return topology >= TAC_HEX_ODD_Q; }
static inline bool shifts_rows(tac_topology topology) { return topology >= TAC_HEX_ODD_R; }

/* 1 for a hex in a column that sits lower or a row that sits to the right. In offset coordinates
 * this is all that a tile's neighbours and shapes depend on. */
static inline int32_t is_shifted(tac_topology topology, tac_pos at) {
    return is_hex(topology) & ((shifts_rows(topology) ? at.y : at.x) ^ topology);
}

/* A tile beside the origin for which is_shifted gives `shifted`. */
static inline tac_pos sample_tile(tac_topology topology, int32_t shifted) {
    const int32_t parity = (shifted ^ topology) & 1;
    return (tac_pos){parity, parity};
}

static inline const struct steps *steps_from(tac_topology topology, tac_pos at) {
    return tac__steps(topology, is_shifted(topology, at));
}
static inline tac_pos after_step(tac_pos at, struct step step) {
    return (tac_pos){at.x + step.dx, at.y + step.dy};
}
static inline bool same_tile(tac_pos a, tac_pos b) { return a.x == b.x && a.y == b.y; }
static inline uint8_t opposite_direction(uint8_t direction) {
    return (uint8_t)((direction + 3) % 8 + 1);
}

static inline struct step reversed_step(struct step step) {
    return (struct step){(int16_t)-step.dx, (int16_t)-step.dy, opposite_direction(step.direction),
                         step.diagonal};
}

/* The two straight steps that make up a diagonal. */
static inline struct step sideways_part(struct step step) {
    return (struct step){step.dx, 0, step.dx < 0 ? TAC_WEST : TAC_EAST, false};
}
static inline struct step upright_part(struct step step) {
    return (struct step){0, step.dy, step.dy < 0 ? TAC_NORTH : TAC_SOUTH, false};
}

/* A heading is where a step leads in stored coordinates, in (y, x) order. A hex has six of the
 * eight, and which six depends on whether it is shifted. */
enum {
    HEADING_NW,
    HEADING_N,
    HEADING_NE,
    HEADING_W,
    HEADING_E,
    HEADING_SW,
    HEADING_S,
    HEADING_SE,
    HEADINGS
};

static inline int32_t heading_of(struct step step) {
    const int32_t place = (step.dy + 1) * 3 + step.dx + 1;
    return place - (place > HEADING_E);
}
static inline int32_t opposite_heading(int32_t heading) { return HEADINGS - 1 - heading; }

static inline tac_pos heading_offset(int32_t heading) {
    static const tac_pos offsets[HEADINGS] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                              {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    return offsets[heading];
}
static inline tac_pos after_heading(tac_pos at, int32_t heading) {
    return (tac_pos){at.x + heading_offset(heading).x, at.y + heading_offset(heading).y};
}
static inline bool is_slanted(int32_t heading) {
    return heading_offset(heading).x && heading_offset(heading).y;
}

/* Null if the topology lacks the direction, or the tiles are not neighbours. */
const struct step *tac__step_toward(tac_topology topology, tac_pos from, tac_direction direction);
const struct step *tac__step_between(tac_topology topology, tac_pos from, tac_pos to);

/* Axial form makes every shape the same at every tile. On squares it is the identity. */
static inline tac_pos to_axial(tac_topology topology, tac_pos at) {
    if (shifts_rows(topology)) at.x -= (at.y + (topology & 1)) >> 1;
    else if (is_hex(topology)) at.y -= (at.x + (topology & 1)) >> 1;
    return at;
}

static inline tac_pos from_axial(tac_topology topology, tac_pos at) {
    if (shifts_rows(topology)) at.x += (at.y + (topology & 1)) >> 1;
    else if (is_hex(topology)) at.y += (at.x + (topology & 1)) >> 1;
    return at;
}

static inline tac_pos axial_difference(tac_topology topology, tac_pos from, tac_pos to) {
    const tac_pos a = to_axial(topology, from), b = to_axial(topology, to);
    return (tac_pos){b.x - a.x, b.y - a.y};
}

/* An axial offset as the difference of offset coordinates, from a tile that is shifted or not. */
static inline tac_pos stored_offset(tac_topology topology, int32_t shifted, tac_pos offset) {
    const tac_pos from = sample_tile(topology, shifted), origin = to_axial(topology, from);
    const tac_pos to = from_axial(topology, (tac_pos){origin.x + offset.x, origin.y + offset.y});
    return (tac_pos){to.x - from.x, to.y - from.y};
}

static inline int32_t tile_distance(tac_topology topology, tac_pos from, tac_pos to) {
    const tac_pos by = axial_difference(topology, from, to);
    if (topology == TAC_SQUARE4) return abs32(by.x) + abs32(by.y);
    const int32_t longer = max32(abs32(by.x), abs32(by.y));
    return is_hex(topology) ? max32(longer, abs32(by.x + by.y)) : longer;
}

static inline bool within_plane(tac_pos at) {
    return at.x >= -TAC_MAX_COORDINATE && at.x <= TAC_MAX_COORDINATE &&
           at.y >= -TAC_MAX_COORDINATE && at.y <= TAC_MAX_COORDINATE;
}

#endif

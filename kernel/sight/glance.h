/* A glance is sight across terrain that dims, at the short range of a tactics game. It reads the
 * kinds as patches of bits and has a byte for each line, so it never handles a single tile.
 *
 * A fan is the slopes from 0 to 1/2: a wedge of hexes, or half of one on squares. Its lines fit
 * half a vector. So do its tiles and its targets, once they are split into an inner and an outer
 * zone. */
#ifndef TAC_SIGHT_GLANCE_H
#define TAC_SIGHT_GLANCE_H
#include "grid/set.h"
#include "grid/terrain.h"
#include <tacgrid/sight.h>

enum {
    GLANCE_RADIUS = 8,
    INNER_RADIUS = 6, /* of the targets; their lines cross one row less */
    GLANCE_SIGHT = 0x7F,
    GLANCE_HALVES = 0xFF, /* as a loss */
    GLANCE_DIGITS = 4,
    FAN_LANES = 16,
    PAIR_LANES = 2 * FAN_LANES,
    BYTE_BITS = 8,
    MOST_FAN_PAIRS = BYTE_BITS
};

enum { ZONE_INNER, ZONE_OUTER, ZONES };

/* For each lane, one of 256 bits. The top bit of a byte's number means the other half. */
struct bit_picks {
    _Alignas(32) uint8_t bytes[PAIR_LANES];
    uint8_t bits[PAIR_LANES];
};

/* For each target: its two lines, and the rows that a line must reach to see it. */
struct fan_targets {
    _Alignas(32) uint8_t lines[2][PAIR_LANES];
    uint8_t depths[PAIR_LANES];
};

/* Where the fans lie round an eye that is plain, or shifted. */
struct fan_places {
    struct bit_picks tiles[ZONES][MOST_FAN_PAIRS]; /* from a patch */
    /* From the targets: for each bit of a patch's bytes, for the row above it, and for the column
     * to its left, in lanes of 16 bits. */
    struct bit_picks patch[ZONES][BYTE_BITS], row, column;
};

struct glance {
    _Alignas(32) uint8_t losses[PAIR_LANES];    /* by the complement of a kind */
    uint8_t crossed[GLANCE_RADIUS][PAIR_LANES]; /* by depth, each line's tile in its zone */
    struct fan_targets targets[ZONES];
    struct fan_places places[2];
    int32_t pairs;
    int32_t digit_count; /* 2 or 4, or 0 if the kinds are too many */
    uint32_t outside;    /* the kind that stands for the tiles off the grid */
};

/* Fills a zeroed one. */
void tac__plan_glance(struct glance *glance, const tac_grid *grid, const tac_sight_rule *rules,
                      uint32_t count);

/* Adds to the bits of `visible`, for a sight from 1 on. Returns false, having done nothing, on a
 * tier that cannot pick bytes. */
DECLARE_TIERED(bool, glance,
               (const struct glance *glance, const tac_terrain *terrain, tac_eye eye,
                int32_t radius, tac_set *visible));

#endif

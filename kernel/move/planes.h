/* The planes that kernels read in place of the step rule. */
#ifndef TAC_MOVE_PLANES_H
#define TAC_MOVE_PLANES_H

#include "move/ground.h"
#include "simd/tiers.h"

/* A vector may read this far either side of a byte plane. */
enum { PLANE_SLACK = 64 };

/* In a plane of prices: this much or more, so ask the rule. */
enum { TOP_PRICE = TAC_BLOCKED - 1 };

/* Bytes, indexed like the cells by the tile that a step leaves. */
struct step_planes {
    /* Before the factor. These are the cells themselves, one step on, unless they are `own`. On
     * hexes a slanted heading shares its plane with the opposite one, as no tile has both. */
    uint8_t *prices[HEADINGS];
    bool own;
    /* The map has so few edges that no plane holds them. For the steps out of its edged tiles, ask
     * the rule: see edged.h. */
    bool omit_edges;
    uint8_t *shut;       /* optional: a bit for each heading that is barred whatever its price */
    uint8_t *drains;     /* optional: a bit for each heading that drains */
    uint8_t headings[2]; /* a bit for each that a plain tile has, and a shifted one */
    uint8_t flanks[2][HEADINGS]; /* the headings to the tiles that neighbour both ends of a step */
    int32_t factors[HEADINGS];
    int32_t common_factor; /* divides every factor */
};

/* What the lanes of a board count up to. */
enum { BOARD_LANE_DIGITS = 7, MOST_BOARD_LEVELS = (1 << BOARD_LANE_DIGITS) - 2 };

/* Bitboards count a budget down in levels of one unit each, and a step's weight is its price in
 * units. The unit suits the common prices; the rest are odd, and are marked so that a kernel can
 * tell if it met one. */
struct scale {
    uint32_t level_cost;   /* the unit times the factor */
    uint32_t least_dear;   /* the cost of the cheapest dear step, or UINT32_MAX */
    int32_t heaviest;      /* of the weights that are in use and not odd */
    uint32_t board_levels; /* up to this many, a walk is likely to stay on a small board */
    bool has_cheap, has_odd;
    uint16_t *cheap; /* tiles with a step out for less than a unit, and maybe others */
    uint16_t *dear;  /* any other odd price: the tiles that have it, or that such a step leaves */
    int32_t unit;
    uint32_t tally[256]; /* of each price; of steps, it may count some twice */
};

enum { TILE_DIGITS = 4, STEP_DIGITS = 3 };
enum { HEAVIEST_TILE = 1 << TILE_DIGITS, HEAVIEST_STEP = (1 << STEP_DIGITS) - 1 };

enum { MOST_BIT_PLANES = 1 + TILE_DIGITS + HEADINGS * (1 + STEP_DIGITS) + 4 };

/* The origins of bitmaps that all have one pitch. Those that a map does not need are null. */
struct bit_planes {
    ptrdiff_t pitch;
    /* Of the cells alone. An odd tile has a weight that is too low, or 1. */
    uint16_t *open, *tile_digits[TILE_DIGITS]; /* the weight less one */
    uint16_t *gates[HEADINGS];                 /* tiles whose step out is not barred */
    /* Of own prices: the weight of the step out, or 0 if it is forbidden, odd or draining. */
    uint16_t *step_digits[HEADINGS][STEP_DIGITS];
    struct scale by_tile, by_step;

    uint16_t *all[MOST_BIT_PLANES];
    int32_t count;
};

#endif

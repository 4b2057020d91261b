/* One visit to a 16 x 16 block of a field, as the field's driver and its kernel share it. */
#ifndef TAC_FIELD_BLOCK_H
#define TAC_FIELD_BLOCK_H

#include "move/aim.h"
#include "move/mover.h"
#include "simd/tiers.h"

/* Lanes hold values above a base, from 1 up, so that adding LANE_MASKED always saturates. */
enum { LANE_NONE = 0xFFFF };

enum side { SIDE_NORTH, SIDE_SOUTH, SIDE_WEST, SIDE_EAST, SIDES };

struct field_block {
    uint16_t row[PATCH][PATCH];
    uint16_t west[PATCH], east[PATCH]; /* the outer columns as of the last visit */
    uint16_t ends[PATCH];              /* one bit per seed that holds its starting value */
    uint16_t closed[PATCH]; /* one bit per seed that cannot be entered, occupied goals apart */
};

/* The line of a block that faces its neighbour, which has the block on this side. */
ALWAYS_INLINE uint16_t *line_facing(struct field_block *block, int side) {
    if (side < SIDE_WEST) return block->row[side == SIDE_NORTH ? PATCH - 1 : 0];
    return side == SIDE_WEST ? block->east : block->west;
}

enum sweep_style {
    SWEEP_STRAIGHT,  /* four neighbours */
    SWEEP_EIGHT_WAY, /* eight at one price */
    SWEEP_HEXES,
    SWEEP_WEIGHTED, /* eight with factors, or with both sides of a diagonal to be open */
    SWEEP_STEPPED   /* every step has a cost of its own */
};

static inline bool is_weighted(const struct ground *ground) {
    return ground->straight > 1 || ground->diagonal > 1 || ground->corners;
}

struct sweep_rules {
    enum sweep_style style;
    int32_t straight, diagonal;
    bool follows_corridors; /* they have no diagonals, and a straight step has no factor */
    uint32_t
        corner_wall; /* the cost lane that closes the diagonals past it, or one that none has */
    /* Hexes only. For a step away from a side, into an even or odd line, from the lane before or
     * after: the lanes that have no such neighbour. */
    uint64_t no_slant[SIDES][2][2];
};

struct block_visit {
    struct field_block *block;
    const struct cost_block *costs;
    const uint16_t *open;    /* 16 rows of the tiles that are no walls */
    const uint16_t *blocked; /* optional: 16 rows of the query's set */
    const uint16_t *facing[SIDES], *facing_costs[SIDES]; /* the neighbours' nearest lines */
    bool columns_first; /* it was woken from the west or the east */
    bool changed;       /* in: values were written since the last visit; out: or during this one */
    uint32_t wake[SIDES]; /* out: the least value that a neighbour would gain, or LANE_NONE */
    uint32_t peak;        /* out: the greatest value */
    uint16_t lowered[SIDES][PATCH]; /* out, if stepped: what `facing` should become */
};

DECLARE_TIERED(void, relax_block, (const struct sweep_rules *rules, struct block_visit *visit));

/* What it costs a search to leave each tile of a block in each heading, or LANE_NONE. */
struct block_steps {
    uint16_t lines[HEADINGS][PATCH][PATCH]; /* rows; for sweeps, west and east have columns */
    uint16_t rims[HEADINGS][PATCH]; /* for sweeps: the column by which a slant leaves the block */
};

/* The most by which the estimates to one copy of a goal differ, in a block and round it. */
static inline int32_t estimates_in_block(const struct aim *aim) {
    return 2 * (PATCH + 2) * (aim->along + aim->across);
}

/* Only the steps from tiles that can be entered are right. With an aim, each also costs what it
 * adds to the estimate. */
DECLARE_TIERED(void, fill_block_steps,
               (const struct mover *mover, const struct aim *aim, tac_pos corner, bool for_sweeps,
                struct block_steps *steps));

/* For any patch that touches the grid: in each heading, a bit for each tile that may be left so. */
DECLARE_TIERED(void, find_block_gates,
               (const struct mover *mover, tac_pos corner, uint16_t (*gates)[PATCH]));

/* Reads no neighbour's costs: each block lowers the nearest lines of the others, with `lowered`. */
DECLARE_TIERED(void, relax_stepped_block,
               (const struct block_steps *steps, bool slanted, struct block_visit *visit));

#endif

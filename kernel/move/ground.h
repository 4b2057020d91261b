/* The step rule. It is written here alone: kernels read the planes that are derived from it. */
#ifndef TAC_MOVE_GROUND_H
#define TAC_MOVE_GROUND_H

#include "grid/bitmap.h"
#include <tacgrid/edges.h>

enum { FORBIDDEN = -1, PAIR_ROW = 256 };

/* For each tile of a run of indices, the ADD or SET edge in each heading, or 0. */
enum { TOLL_RUN_SHIFT = 4, TOLL_RUN = 1 << TOLL_RUN_SHIFT };
struct toll_run {
    uint16_t out[TOLL_RUN][HEADINGS];
};

/* Every array has one element per tile, by rows, out to whole patches and one tile more, and points
 * at tile (0, 0). Off the grid a cell is TAC_BLOCKED, which is no terrain kind either, unless it is
 * a ghost. */
struct ground {
    const uint8_t *cells;      /* costs, or kinds if there are pairs */
    const uint8_t *pairs;      /* optional: PAIR_ROW costs for each kind that a step leaves */
    const uint8_t *least_into; /* with pairs: the least price of a step into each kind */
    const uint8_t *closed; /* optional: a bit for each heading in which the step out is closed */
    /* Optional. Only runs with a toll are stored, and all the others have the number of a blank
     * one. */
    const struct toll_run *tolls;
    const uint32_t *run_numbers;
    ptrdiff_t stride;
    int32_t straight, diagonal;
    uint32_t corners;
    const uint8_t *heights; /* optional */
    const uint8_t *climbs;  /* with heights: the price of each rise, and before it of each fall */
};

static inline ptrdiff_t ground_stride(const tac_grid *grid) {
    return (ptrdiff_t)patches_for(grid->width) * PATCH + 2;
}
static inline size_t ground_size(const tac_grid *grid) {
    return (size_t)(ground_stride(grid) * (patches_for(grid->height) * PATCH + 2));
}
static inline ptrdiff_t ground_origin(const tac_grid *grid) { return ground_stride(grid) + 1; }
static inline ptrdiff_t ground_index(const struct ground *ground, tac_pos at) {
    return at.y * ground->stride + at.x;
}
static inline ptrdiff_t ground_offset(const struct ground *ground, struct step step) {
    return step.dy * ground->stride + step.dx;
}

static inline bool is_wall(const struct ground *ground, tac_pos at) {
    return ground->cells[ground_index(ground, at)] == TAC_BLOCKED;
}

/* From here on `from` is the index of a tile on the grid. */
static inline uint8_t terrain_price(const struct ground *ground, ptrdiff_t from, ptrdiff_t to) {
    return ground->pairs ? ground->pairs[ground->cells[from] * PAIR_ROW + ground->cells[to]]
                         : ground->cells[to];
}

/* What heights add to the price of a step, or TAC_BLOCKED. */
static inline uint8_t climb_price(const struct ground *ground, ptrdiff_t from, ptrdiff_t to) {
    return ground->heights ? ground->climbs[ground->heights[to] - ground->heights[from]] : 0;
}

static inline bool terrain_allows(const struct ground *ground, ptrdiff_t from, ptrdiff_t to) {
    return terrain_price(ground, from, to) != TAC_BLOCKED &&
           climb_price(ground, from, to) != TAC_BLOCKED;
}

/* Of a step that the terrain allows. */
static inline int32_t price_with_climb(const struct ground *ground, ptrdiff_t from, ptrdiff_t to) {
    return terrain_price(ground, from, to) + climb_price(ground, from, to);
}

/* Whether any step's price may depend on the tile that it leaves, edges aside. */
static inline bool prices_each_step(const struct ground *ground) {
    return ground->pairs || ground->heights;
}

static inline bool is_closed_edge(const struct ground *ground, ptrdiff_t from, int32_t heading) {
    return ground->closed && ground->closed[from] & 1 << heading;
}

/* For a ground with tolls. */
static inline const uint16_t *tolls_out(const struct ground *ground, ptrdiff_t from) {
    return ground->tolls[ground->run_numbers[from >> TOLL_RUN_SHIFT]].out[from & (TOLL_RUN - 1)];
}

static inline uint32_t toll_of(const struct ground *ground, ptrdiff_t from, struct step step) {
    return ground->tolls ? tolls_out(ground, from)[heading_of(step)] : 0;
}

/* One of the two ways round a diagonal: whether the terrain allows its first step, and whether
 * neither of its steps is closed. */
struct detour {
    bool open, clear;
};

static inline bool corner_allows(uint32_t corners, struct detour one, struct detour other) {
    const uint8_t open_sides = (uint8_t)((one.open & one.clear) + (other.open & other.clear));
    return (one.clear | other.clear) & (open_sides >= (uint8_t)corners);
}

ALWAYS_INLINE struct detour detour_by(const struct ground *ground, ptrdiff_t from,
                                      struct step first, struct step second) {
    const ptrdiff_t side = from + ground_offset(ground, first);
    const bool first_closed = is_closed_edge(ground, from, heading_of(first));
    const bool second_closed = is_closed_edge(ground, side, heading_of(second));
    return (struct detour){terrain_allows(ground, from, side), !(first_closed | second_closed)};
}

/* Whether an edge or a corner forbids a step, whatever the tile that it enters. */
ALWAYS_INLINE bool is_barred(const struct ground *ground, ptrdiff_t from, struct step step) {
    const bool closed = is_closed_edge(ground, from, heading_of(step));
    if (!step.diagonal) return closed;
    const struct step across = sideways_part(step), along = upright_part(step);
    const bool passes = corner_allows(ground->corners, detour_by(ground, from, across, along),
                                      detour_by(ground, from, along, across));
    return closed | !passes;
}

/* What a step asks: its price or cost, or FORBIDDEN, and whether it uses up a budget. */
struct fare {
    int32_t cost;
    bool drains;
};

/* A diagonal pays for the doors and rivers of a detour, but takes no road. */
static inline struct fare past_toll(struct fare fare, uint32_t toll) {
    return (struct fare){fare.cost + (toll & TAC_EDGE_ADD ? (int32_t)(toll & TAC_EDGE_AMOUNT) : 0),
                         fare.drains || toll & TAC_EDGE_DRAINS};
}

/* The price of a step that the terrain allows. A diagonal goes by the detour that begins with
 * `first`. */
ALWAYS_INLINE struct fare fare_by(const struct ground *ground, ptrdiff_t from, struct step step,
                                  struct step first, struct step second) {
    const int32_t price = price_with_climb(ground, from, from + ground_offset(ground, step));
    const uint32_t own = toll_of(ground, from, step);
    const struct fare fare = {(own & TAC_EDGE_SET ? 0 : price) + (int32_t)(own & TAC_EDGE_AMOUNT),
                              own & TAC_EDGE_DRAINS};
    if (own || !step.diagonal) return fare;
    return past_toll(past_toll(fare, toll_of(ground, from, first)),
                     toll_of(ground, from + ground_offset(ground, first), second));
}

/* A piece takes the detour with the least of these: a clear one, by an open side if it can. */
static inline int32_t detour_rank(struct detour detour, struct fare fare) {
    return !detour.clear << 18 | !detour.open << 17 | fare.drains * (1 << 16) | fare.cost;
}

/* The price of a step, before its factor. */
ALWAYS_INLINE struct fare step_fare(const struct ground *ground, ptrdiff_t from, struct step step) {
    const ptrdiff_t to = from + ground_offset(ground, step);
    if (!terrain_allows(ground, from, to) || is_barred(ground, from, step))
        return (struct fare){FORBIDDEN, false};
    if (!ground->tolls) return (struct fare){price_with_climb(ground, from, to), false};
    const struct step across = sideways_part(step), along = upright_part(step);
    const struct fare one = fare_by(ground, from, step, across, along);
    if (!step.diagonal) return one;
    const struct fare other = fare_by(ground, from, step, along, across);
    return detour_rank(detour_by(ground, from, across, along), one) <=
                   detour_rank(detour_by(ground, from, along, across), other)
               ? one
               : other;
}

static inline int32_t factor_of(const struct ground *ground, struct step step) {
    return step.diagonal ? ground->diagonal : ground->straight;
}

static inline int32_t with_factor(const struct ground *ground, struct step step, int32_t price) {
    return price == FORBIDDEN ? FORBIDDEN : price * factor_of(ground, step);
}

/* The cost of a step between tiles at most one outside the grid, or FORBIDDEN. */
static inline int32_t step_cost(const struct ground *ground, tac_pos from, struct step step) {
    if (ground->pairs && is_wall(ground, from)) return FORBIDDEN;
    return with_factor(ground, step, step_fare(ground, ground_index(ground, from), step).cost);
}

/* The cost of `step` from a tile, or with `backward`, of coming the other way. */
static inline int32_t step_cost_either_way(const struct ground *ground, tac_pos at,
                                           struct step step, bool backward) {
    return backward ? step_cost(ground, after_step(at, step), reversed_step(step))
                    : step_cost(ground, at, step);
}

/* The runs that lie before that of tile (0, 0), and all that there can be. */
static inline ptrdiff_t runs_before(const tac_grid *grid) {
    return ground_origin(grid) / TOLL_RUN + 1;
}
static inline size_t most_runs(const tac_grid *grid) { return ground_size(grid) / TOLL_RUN + 2; }

/* Of the rules that a map keeps, once it has them. */
static inline need_bits fixed_needs(const tac_grid *grid, const struct ground *ground) {
    const int32_t straight = ground->straight, diagonal = ground->diagonal;
    return grid->needs | need_if(ground->pairs != NULL, NEEDS_PAIRS) |
           need_if(ground->heights != NULL, NEEDS_CLIMBS) |
           need_if(ground->corners == TAC_CORNERS_BOTH_OPEN, NEEDS_OPEN_CORNERS) |
           need_if(ground->corners == TAC_CORNERS_ONE_OPEN, NEEDS_HALF_CORNERS) |
           need_if(straight > 1 || diagonal > 1, NEEDS_FACTORS) |
           need_if(straight != diagonal, NEEDS_UNEQUAL_FACTORS) |
           need_if(diagonal < straight || diagonal > 2 * straight, NEEDS_ODD_FACTORS);
}

#endif

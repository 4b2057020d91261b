/* Reach: where a piece can go, at what cost, and by which path. */
#ifndef TACGRID_REACH_H
#define TACGRID_REACH_H

#include "path.h"
#include "piece.h"

TAC_BEGIN_DECLS

/* A reusable result. It stays valid whatever happens to its inputs. */
typedef struct tac_reach tac_reach;

/* Creates a reach of no tiles. O(tiles). */
TAC_API tac_status tac_reach_create(const tac_grid *grid, tac_reach **reach);

/* Frees the reach and its two sets. O(1). */
TAC_API void tac_reach_destroy(tac_reach *reach);

/* Replaces the reach with the piece's, which needs `costs`; its id and weapons play no part. A
 * start outside the grid reaches nothing. TAC_ERR_OVERFLOW if a tile within the budget costs
 * TAC_UNREACHABLE or more. The cost follows the tiles reached, plus O(box) as for a set in each
 * turn, and never the grid. A move of up to 127 steps may also pay for its box at each step, and
 * each turn pays anew for the `no_stop` tiles that it crosses. */
TAC_API tac_status tac_reach_compute(tac_context *context, tac_reach *reach,
                                     const tac_piece *piece);

/* As tac_reach_compute, but keeps the safest walk to each tile in place of the cheapest: the one
 * with the least (sum of the penalties of the tiles or anchors entered, cost) that the piece can
 * make in one turn. Every cost and path that the reach then tells is that walk's. Several turns are
 * TAC_ERR_UNSUPPORTED. O(n log n) for n walks that no other beats in both penalty and cost: a few
 * for each tile reached and facing, and at most one for each cost up to the budget. */
TAC_API tac_status tac_reach_compute_safest(tac_context *context, tac_reach *reach,
                                            const tac_piece *piece, const uint8_t *penalties,
                                            uint64_t size, const tac_strides *strides);

/* The tiles reached. The reach owns the set and updates it; null for a null reach. O(1). */
TAC_API const tac_set *tac_reach_tiles(const tac_reach *reach);

/* The tiles where the move may end, owned as above. Check a move against these: costs and paths
 * exist for the `no_stop` tiles too. O(1). */
TAC_API const tac_set *tac_reach_stops(const tac_reach *reach);

/* The cost of the cheapest walk to any position, within the first turn that reaches it, or
 * TAC_UNREACHABLE. O(1). */
TAC_API int32_t tac_reach_cost(const tac_reach *reach, tac_pos to);

/* As tac_reach_cost, for a walk that ends with this facing; TAC_NO_DIRECTION means any.
 * TAC_ERR_DIRECTION; TAC_ERR_UNSUPPORTED for a tile that a piece without a facing reached. O(1). */
TAC_API int32_t tac_reach_facing_cost(const tac_reach *reach, tac_pos to, tac_direction facing);

/* The penalties on the safest walk to any position, or TAC_UNREACHABLE. TAC_ERR_UNSUPPORTED for a
 * tile that tac_reach_compute reached. O(1). */
TAC_API int32_t tac_reach_penalty(const tac_reach *reach, tac_pos to);

/* The first turn that reaches any position, from 1, or 0 if none does. O(1). */
TAC_API int32_t tac_reach_turn(const tac_reach *reach, tac_pos to);

enum {
    /* Lists every tile reached, `no_stop` tiles too. By default only the stops are listed. */
    TAC_REACH_ALL_TILES = 1 << 0
};

/* Your arrays for tac_reach_list. Each is optional, and gets one entry per tile listed. */
typedef struct tac_reach_lists {
    uint32_t size;
    uint32_t flags; /* TAC_REACH bits */
    tac_pos *tiles;
    int32_t *costs;
    tac_pos *previous; /* the tile before it on its path; a start is its own */
    int32_t *turns;
} tac_reach_lists;

/* Lists the stops in (y, x) order, into arrays that each have room for `capacity` entries.
 * O(box + count). */
TAC_API tac_status tac_reach_list(const tac_reach *reach, const tac_reach_lists *lists,
                                  uint32_t capacity, uint32_t *count);

/* Writes every tile's cost, or TAC_UNREACHABLE. O(tiles). */
TAC_API tac_status tac_reach_export(const tac_reach *reach, int32_t *cells, uint64_t size,
                                    const tac_strides *strides);

/* Adds weights[c] to the cell of each tile reached at a cost c below `weight_count`. Over several
 * turns, c includes the whole budgets of the turns before. Each sum saturates. O(box + tiles
 * reached). */
TAC_API tac_status tac_reach_add_influence(const tac_reach *reach, const int32_t *weights,
                                           uint32_t weight_count, int32_t *cells, uint64_t size,
                                           const tac_strides *strides);

/* One way to strike. */
typedef struct tac_strike {
    tac_pos stop;
    int32_t cost;    /* of the stop, as from tac_reach_cost */
    uint32_t target; /* an index into the targets */
    uint32_t weapon; /* an index into the piece's `weapons`, or TAC_NO_INDEX for its `shape` */
} tac_strike;

/* Lists every strike on any positions by a piece's weapons, from the stops of its reach. The order
 * is by target, then by weapon with `shape` first, then by the stop's (y, x). The errors of
 * tac_threats_add. O(targets + strikes), and tac_shape_firing_tiles for each weapon and near
 * target. */
TAC_API tac_status tac_reach_strikes(tac_context *context, const tac_reach *reach,
                                     const tac_piece *piece, const tac_pos *targets,
                                     uint32_t target_count, tac_strike *strikes, uint32_t capacity,
                                     uint32_t *count);

/* Replaces `path` with the cheapest walk from the start, or returns TAC_ERR_NO_PATH. O(steps). */
TAC_API tac_status tac_reach_path(const tac_reach *reach, tac_pos to, tac_path *path);

/* As tac_reach_path, for the walk and with the errors of tac_reach_facing_cost. O(steps). */
TAC_API tac_status tac_reach_facing_path(const tac_reach *reach, tac_pos to, tac_direction facing,
                                         tac_path *path);

TAC_END_DECLS

#endif

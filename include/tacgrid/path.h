/* Paths: what reach, fields and routes return; following, condensing, saving and timing. */
#ifndef TACGRID_PATH_H
#define TACGRID_PATH_H

#include "piece.h"
#include "set.h"

TAC_BEGIN_DECLS

#define TAC_MAX_PATH_TILES (1 << 26)

/* A list of tiles, both ends included. It belongs to a topology rather than to one grid, so its
 * tiles may lie anywhere up to TAC_MAX_COORDINATE, and only another topology is a mismatch. On a
 * grid that wraps it keeps its tiles within the grid, a step across the seam is a step, and other
 * wrapping is a mismatch too. Step i leads from tile i to tile i + 1. A jump is a step between
 * tiles that are not neighbours, from a link's entry to its exit. Any path may have jumps, except
 * one from tac_path_assign. */
typedef struct tac_path tac_path;

/* Creates a path of no tiles. It grows to the longest path stored in it. O(1). */
TAC_API tac_status tac_path_create(const tac_grid *grid, tac_path **path);

/* Frees the path. O(1). */
TAC_API void tac_path_destroy(tac_path *path);

/* Replaces the path with your tiles, which need not be adjacent; but such a gap is no jump, and is
 * TAC_ERR_NOT_ADJACENT to the calls below that name that error. TAC_ERR_LIMIT. O(count). */
TAC_API tac_status tac_path_assign(tac_path *path, const tac_pos *tiles, uint32_t count);

/* As tac_path_assign, but every gap is a jump. TAC_ERR_ARGUMENT for the same tile twice in a row.
 * O(count). */
TAC_API tac_status tac_path_assign_with_jumps(tac_path *path, const tac_pos *tiles, uint32_t count);

/* The number of tiles. O(1). */
TAC_API int32_t tac_path_count(const tac_path *path);

/* The number of steps: one less than the tiles, or 0. O(1). */
TAC_API int32_t tac_path_steps(const tac_path *path);

/* One tile. TAC_ERR_ARGUMENT past the last. O(1). */
TAC_API tac_status tac_path_get(const tac_path *path, uint32_t index, tac_pos *at);

/* Lists the tiles in order. O(count). */
TAC_API tac_status tac_path_list(const tac_path *path, tac_pos *tiles, uint32_t capacity,
                                 uint32_t *count);

/* Lists, for each turn, the index of the tile on which it ends. The last is tac_path_steps, and the
 * first is 0 if the piece must wait for its later budget. A path has one turn unless it was found
 * or cut for several, and none if it has no tiles. Condensing and saving keep only the tiles.
 * O(turns). */
TAC_API tac_status tac_path_turn_ends(const tac_path *path, uint32_t *ends, uint32_t capacity,
                                      uint32_t *count);

/* Lists, for each tile, the direction that the piece faces as it leaves; for the last, as it ends.
 * A step against its facing is in reverse. A path keeps the gait that it was found, cut to a stop
 * or straightened with, until it is replaced or reversed; condensing and saving keep only the
 * tiles. TAC_ERR_EMPTY unless that gait faces. O(count). */
TAC_API tac_status tac_path_facings(const tac_path *path, uint8_t *facings, uint32_t capacity,
                                    uint32_t *count);

/* The cost of walking the path with a piece of one tile, each step as tac_costs_step has it, under
 * the path's gait if it has one.
 * TAC_ERR_NOT_ADJACENT, TAC_ERR_OVERFLOW, or TAC_ERR_NO_PATH if a step is forbidden, as is a jump
 * that no link makes. O(count). */
TAC_API int32_t tac_path_cost(const tac_path *path, const tac_costs *costs);

/* Reverses the path in place, jumps too, and makes it one turn. O(count). */
TAC_API tac_status tac_path_reverse(tac_path *path);

/* Cuts the path before the first step that is forbidden or that the budget does not cover. Nothing
 * drains, the path's gait holds, and turns that end before the cut stay. TAC_ERR_NOT_ADJACENT.
 * O(steps kept). */
TAC_API tac_status tac_path_cut(tac_path *path, const tac_costs *costs, uint32_t budget);

/* Cuts the path at the furthest stop that the piece gets to along it, under all the rules of a
 * reach, and replaces its turn ends and its gait with the piece's. The first tile is always a stop.
 * The piece needs `costs`; its id and weapons play no part. TAC_ERR_ARGUMENT unless the path begins
 * on `at`, or on one of `starts`; TAC_ERR_NO_PATH if the piece is not on the grid there;
 * TAC_ERR_UNSUPPORTED for `starts` with a footprint; TAC_ERR_NOT_ADJACENT. O(steps walked x tiles
 * of the footprint). */
TAC_API tac_status tac_path_cut_to_stop(tac_path *path, const tac_piece *piece);

/* Pulls a path, such as a reach's or a field's, toward the taut line. Its ends, turn ends and links
 * stay, and the piece spends the same on each turn under all the rules of a reach. A path of one
 * turn becomes a line if that costs the same. The errors are those of tac_path_cut_to_stop, and
 * TAC_ERR_NO_PATH for a step that the piece may not take, or with a gait, cannot afford;
 * TAC_ERR_UNSUPPORTED for a safest walk.
 * O(steps x log steps x tiles of the footprint). */
TAC_API tac_status tac_path_straighten(tac_path *path, const tac_piece *piece);

/* The number of steps before the first that enters `blocked`, which is also that step's index.
 * It equals tac_path_steps when the way is clear. O(that number). */
TAC_API int32_t tac_path_clear_steps(const tac_path *path, const tac_set *blocked);

enum { TAC_FORWARD = 0, TAC_BACKWARD = 1 };
#define TAC_NO_INDEX UINT32_MAX

/* A walker's place on a path. Start from {TAC_NO_INDEX, TAC_FORWARD} or TAC_BACKWARD. */
typedef struct tac_cursor {
    uint32_t index;   /* the tile that the walker was last sent to */
    uint32_t heading; /* TAC_FORWARD or TAC_BACKWARD; change it to turn round */
} tac_cursor;

enum { TAC_FOLLOW_ARRIVED = 0, TAC_FOLLOW_STEP = 1, TAC_FOLLOW_OFF_PATH = 2 };

/* Tells a walker on or beside the path where to go, and returns a TAC_FOLLOW constant. With
 * TAC_FOLLOW_STEP, *next is the tile, no neighbour across a jump, and cursor->index its index. O(1)
 * if the walker is on the tile that it was sent to or still on the one before; otherwise it
 * searches, O(count). */
TAC_API int32_t tac_path_follow(const tac_path *path, tac_pos at, tac_cursor *cursor,
                                tac_pos *next);

/* Gives the condensed form: the first tile, and a list of one direction per step, TAC_BY_LINK for a
 * jump. TAC_ERR_EMPTY for no tiles, or TAC_ERR_NOT_ADJACENT. O(count). */
TAC_API tac_status tac_path_condense(const tac_path *path, tac_pos *origin, uint8_t *directions,
                                     uint32_t capacity, uint32_t *count);

/* Lists the rest of the condensed form: the tile on which each jump lands, in order.
 * TAC_ERR_NOT_ADJACENT. O(tiles of the path). */
TAC_API tac_status tac_path_exits(const tac_path *path, tac_pos *exits, uint32_t capacity,
                                  uint32_t *count);

/* Replaces the path with a condensed one. TAC_ERR_DIRECTION for one that the topology
 * lacks, TAC_BY_LINK included, or TAC_ERR_LIMIT. O(count). */
TAC_API tac_status tac_path_expand(tac_path *path, tac_pos origin, const uint8_t *directions,
                                   uint32_t count);

/* As tac_path_expand, but each TAC_BY_LINK leads to the next of `exits`. TAC_ERR_ARGUMENT unless
 * there is exactly one for each, and it is another tile than the one that is left. O(count). */
TAC_API tac_status tac_path_expand_with_jumps(tac_path *path, tac_pos origin,
                                              const uint8_t *directions, uint32_t count,
                                              const tac_pos *exits, uint32_t exit_count);

/* Tile `index`, 0 to `count`, of a condensed path, with the errors of tac_path_expand. O(index). */
TAC_API tac_status tac_condensed_get(tac_topology topology, tac_pos origin,
                                     const uint8_t *directions, uint32_t count, uint32_t index,
                                     tac_pos *at);

/* Lists the bytes of the saved form: 20, half a byte per step, and 8 per jump or step across a
 * seam. Every later release reads them on any machine, and so does 1.0 if there is neither.
 * TAC_ERR_NOT_ADJACENT. O(count).
 */
TAC_API tac_status tac_path_save(const tac_path *path, uint8_t *bytes, uint32_t capacity,
                                 uint32_t *count);

/* Replaces the path with a saved one of exactly `count` bytes. TAC_ERR_TRUNCATED, TAC_ERR_CORRUPT,
 * TAC_ERR_NEWER_FORMAT, or TAC_ERR_GRID_MISMATCH for another topology, or a jump that wrapping
 * brings back to its own tile. O(count). */
TAC_API tac_status tac_path_load(tac_path *path, const uint8_t *bytes, uint32_t count);

/* Lists one fatigue level per step: table[kind] of the tile entered, but see
 * tac_screeps_fatigue_table for exits. Keep the list beside the path, and call again to refresh it.
 * TAC_ERR_COUNT_MISMATCH unless `table_count` is the number of kinds; TAC_ERR_OUTSIDE if the path
 * leaves the grid; TAC_ERR_NO_PATH if it enters a kind whose level is TAC_BLOCKED. O(count). */
TAC_API tac_status tac_path_fatigue(const tac_path *path, const tac_terrain *terrain,
                                    const uint8_t *table, uint32_t table_count, uint8_t *levels,
                                    uint32_t capacity, uint32_t *count);

/* A step takes max(1, ceil(weight * level / recovery)) ticks. */
typedef struct tac_body {
    uint32_t weight, recovery;
} tac_body;

typedef struct tac_travel {
    uint64_t arrival; /* the first tick of the last step */
    uint64_t rested;  /* the last tick of the last step */
} tac_travel;

/* The ticks that a body takes over a list of fatigue levels. TAC_ERR_ARGUMENT if the recovery is
 * 0; TAC_ERR_OVERFLOW. O(count). */
TAC_API tac_status tac_travel_time(const uint8_t *levels, uint32_t count, tac_body body,
                                   tac_travel *travel);

TAC_END_DECLS

#endif

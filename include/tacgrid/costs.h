/* Cost maps: what each step costs one movement kind. */
#ifndef TACGRID_COSTS_H
#define TACGRID_COSTS_H

#include "heights.h"
#include "terrain.h"

TAC_BEGIN_DECLS

/* A step costs 0 to 254, or is forbidden. */
#define TAC_BLOCKED 255
#define TAC_MAX_FACTOR 1024

typedef struct tac_costs tac_costs;

/* How many of the two tiles beside a diagonal step must be open. */
enum { TAC_CORNERS_ANY = 0, TAC_CORNERS_ONE_OPEN = 1, TAC_CORNERS_BOTH_OPEN = 2 };

/* Factors over 1 and corner rules are for TAC_SQUARE8, and TAC_ERR_UNSUPPORTED elsewhere. A factor
 * over TAC_MAX_FACTOR is TAC_ERR_LIMIT. */
typedef struct tac_costs_options {
    uint32_t size;
    uint32_t flags;    /* none yet */
    uint32_t straight; /* multiplies a straight step's cost; 0 means 1 */
    uint32_t diagonal; /* multiplies a diagonal step's cost; 0 means 1 */
    uint32_t corners;  /* a TAC_CORNERS constant */
} tac_costs_options;

/* Creates a map on which entering any tile costs 1; `options` is optional. O(tiles). */
TAC_API tac_status tac_costs_create(const tac_grid *grid, const tac_costs_options *options,
                                    tac_costs **costs);

/* Creates a map that follows the terrain through every edit: entering a tile costs table[kind].
 * `count` must be the number of kinds, or the call returns TAC_ERR_COUNT_MISMATCH. Creating or
 * destroying such a map counts as an edit of the terrain. O(tiles). */
TAC_API tac_status tac_costs_create_by_kind(tac_terrain *terrain, const uint8_t *table,
                                            uint32_t count, const tac_costs_options *options,
                                            tac_costs **costs);

/* As tac_costs_create_by_kind, but a step costs table[from_kind * kinds + to_kind], and `count`
 * must be kinds * kinds. O(tiles). */
TAC_API tac_status tac_costs_create_by_pair(tac_terrain *terrain, const uint8_t *table,
                                            uint32_t count, const tac_costs_options *options,
                                            tac_costs **costs);

/* Makes any kind of map follow the heights through every edit, in place of any that it followed. A
 * step that rises by r costs up[r - 1] more, and one that falls by r costs down[r - 1] more. It is
 * forbidden if that entry is TAC_BLOCKED or the list is shorter, so an empty list allows none. The
 * lists are copied; TAC_ERR_LIMIT past TAC_MAX_HEIGHT entries. This call, and destroying the map,
 * count as edits of the heights. O(tiles). */
TAC_API tac_status tac_costs_follow_heights(tac_costs *costs, tac_heights *heights,
                                            const uint8_t *up, uint32_t up_count,
                                            const uint8_t *down, uint32_t down_count);

/* Frees the map. Results computed from it stay valid. O(maps that follow its terrain or heights).
 */
TAC_API void tac_costs_destroy(tac_costs *costs);

/* Gives the map the options, costs, edges, links and climbs of `other`, and its record of edits:
 * what was up to date for `other` is so for this map. It never changes what the map follows, so one
 * from tac_costs_create holds a snapshot of any other. A map that follows terrain or heights takes
 * only what agrees with them, so copy those first: TAC_ERR_STALE otherwise, or TAC_ERR_UNSUPPORTED
 * for other pairs than it was made with, or for no climbs. O(tiles + links), or O(edits) if the two
 * have had only a few edits of tiles' costs since one was copied from the other. */
TAC_API tac_status tac_costs_copy(tac_costs *costs, const tac_costs *other);

/* Sets the cost of entering one tile. TAC_ERR_OUTSIDE, TAC_ERR_ARGUMENT over TAC_BLOCKED, or
 * TAC_ERR_UNSUPPORTED if the map was made from terrain or is by pair. Amortised O(1), and never
 * allocates. */
TAC_API tac_status tac_costs_set(tac_costs *costs, tac_pos at, uint32_t cost);

/* The cost of entering one tile by a level step; TAC_BLOCKED outside. TAC_ERR_UNSUPPORTED on a map
 * by pair. O(1). */
TAC_API int32_t tac_costs_get(const tac_costs *costs, tac_pos at);

/* The full cost of one step, by the cheapest of walking and the links between the two tiles.
 * TAC_ERR_NOT_ADJACENT if they are neither neighbours nor linked, or TAC_ERR_NO_PATH if the step is
 * forbidden or either tile is outside. O(1), or at most the exits of the links at `from`. */
TAC_API int32_t tac_costs_step(const tac_costs *costs, tac_pos from, tac_pos to);

/* Sets every tile, as tac_costs_set does. O(tiles). */
TAC_API tac_status tac_costs_import(tac_costs *costs, const uint8_t *cells, uint64_t size,
                                    const tac_strides *strides);

/* Writes every tile's cost, as tac_costs_get gives it. O(tiles). */
TAC_API tac_status tac_costs_export(const tac_costs *costs, uint8_t *cells, uint64_t size,
                                    const tac_strides *strides);

TAC_END_DECLS

#endif

/* Edges and links: steps of a cost map that have a rule of their own, and jumps between tiles. */
#ifndef TACGRID_EDGES_H
#define TACGRID_EDGES_H

#include "costs.h"

TAC_BEGIN_DECLS

/* An edge is the rule of one step: TAC_EDGE_NONE, TAC_EDGE_CLOSED, or what one of the two functions
 * below gives. The step back is another step. Factors apply afterwards, and a step that the terrain
 * forbids stays forbidden. A diagonal with no rule of its own pays for the door or river that it
 * passes. */
enum {
    TAC_EDGE_NONE = 0,           /* the terrain alone decides */
    TAC_EDGE_CLOSED = 0x100,     /* forbidden: a wall, a cliff, a one-way door */
    TAC_EDGE_ADD = 0x200,        /* marks an edge from tac_edge_adding */
    TAC_EDGE_SET = 0x400,        /* marks an edge from tac_edge_costing */
    TAC_EDGE_DRAINS = 0x800,     /* ORed into either: uses up what is left of a budget */
    TAC_EDGE_BOTH_WAYS = 0x1000, /* ORed in when setting: the step back gets the same rule */
    TAC_EDGE_AMOUNT = 0xFF       /* masks the amount */
};

/* The edge of a step that costs 0 to 254 more: a door, a fence, a ford. For any other amount it is
 * a value that the calls below refuse. O(1). */
TAC_API uint32_t tac_edge_adding(uint32_t amount);

/* As tac_edge_adding, for a step that costs the amount in place of its tile: a road. O(1). */
TAC_API uint32_t tac_edge_costing(uint32_t amount);

/* Replaces the rule of the step from a tile, on any kind of map. TAC_ERR_OUTSIDE if either end is
 * off the grid, TAC_ERR_DIRECTION, or TAC_ERR_ARGUMENT for a value that is no edge. Amortised O(1).
 * On a map of over 64 blocks of 16 x 16 tiles, the first edge takes less time than an import. A
 * smaller map, one by pair, and one with a free edge or with edges in over a sixteenth of its
 * blocks trade memory and the speed of imports for that of moves among edges: see docs/limits.md.
 */
TAC_API tac_status tac_costs_set_edge(tac_costs *costs, tac_pos from, tac_direction direction,
                                      uint32_t edge);

/* The rule of the step from any position; TAC_EDGE_NONE if either end is off the grid.
 * TAC_ERR_DIRECTION. O(1). */
TAC_API int32_t tac_costs_get_edge(const tac_costs *costs, tac_pos from, tac_direction direction);

/* Sets the step in one direction from every tile, as tac_costs_set_edge does, but passes over the
 * steps that leave the grid. O(tiles). */
TAC_API tac_status tac_costs_import_edges(tac_costs *costs, tac_direction direction,
                                          const uint16_t *cells, uint64_t size,
                                          const tac_strides *strides);

#define TAC_MAX_LINKS (1 << 20)
#define TAC_MAX_LINK_TILES (1 << 20)
#define TAC_MAX_LINK_COST 65535

enum {
    /* Taking the link also costs its exit tile's cost, times the straight factor. */
    TAC_LINK_PAYS_EXIT = 1 << 0
};

/* A link is one step from any of its entries to any other tile among its exits: stairs, a portal,
 * a group of teleporters. An exit that no step may enter, by terrain or by a query, cannot be
 * taken. Edges and guards play no part, and a footprint on a map with links is TAC_ERR_UNSUPPORTED.
 */
typedef struct tac_link {
    uint32_t size;
    uint32_t flags; /* TAC_LINK bits */
    uint32_t id;    /* the game's own; each link needs a different one */
    uint32_t cost;  /* no factor applies */
    const tac_pos *entries;
    const tac_pos *exits; /* optional: by default the entries, so that it leads every way */
    uint32_t entry_count, exit_count;
} tac_link;

/* Adds a copy of the link, or replaces the one with its id. The id 0 is also that of a link that
 * was given none, so it replaces nothing: a second is TAC_ERR_DUPLICATE_ID. TAC_ERR_EMPTY for no
 * entries or no exits, TAC_ERR_OUTSIDE, TAC_ERR_LIMIT, or TAC_ERR_UNSUPPORTED for
 * TAC_LINK_PAYS_EXIT on a map by pair. Amortised O(entries + exits). */
TAC_API tac_status tac_costs_set_link(tac_costs *costs, const tac_link *link);

/* Removes a link, or returns TAC_ERR_UNKNOWN_ID. O(entries + exits). */
TAC_API tac_status tac_costs_remove_link(tac_costs *costs, uint32_t id);

TAC_END_DECLS

#endif

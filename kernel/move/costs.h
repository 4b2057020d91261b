/* The inside of a cost map: its ground, and what kernels read, which is derived from that. */
#ifndef TAC_MOVE_COSTS_H
#define TAC_MOVE_COSTS_H

#include "grid/heights.h"
#include "grid/terrain.h"
#include "move/jump_stops.h"
#include "move/links.h"
#include "move/planes.h"

/* In a block: blocked terrain, and a tile that only a query's `blocked` set closes. */
enum { LANE_WALL = 0xFFFF, LANE_MASKED = 0xFFFE };

/* The 16 x 16 costs of a block twice over, so that a sweep in any direction reads whole lines. */
struct cost_block {
    uint16_t row[PATCH][PATCH], column[PATCH][PATCH];
};

enum { LOGGED_EDITS = 256 };

struct tac_costs {
    tac_grid grid;
    need_bits needs;       /* of a walk anywhere on the map */
    need_bits plain_needs; /* and of one that comes near no edge or seam */
    struct bit_planes bits;
    struct ground ground;
    struct step_planes steps;
    struct cost_block *blocks; /* of the cells alone, with walls in the margin; null with pairs */
    struct links links;
    int32_t cheapest, dearest; /* bounds on the steps that are allowed, before factors */
    int32_t cheapest_paid;     /* the same lower bound, for those that are not free */
    bool tiles_vary;           /* its cells alone have more than one price */
    struct box near_free;      /* holds every tile that a free step leaves */
    struct jump_stops stops;

    /* The version rises with every edit. Each one after `logged_since` was at one tile, and the
     * latest are logged by their version. A copy takes the whole log, so a version may come again,
     * and means nothing without its digest. */
    uint64_t version, logged_since;
    uint32_t edited[LOGGED_EDITS];
    /* Of the ground, now and before each of those edits. Maps that agree in it and in their version
     * are taken to be equal, so it must cover all that an edit does. */
    uint64_t digest, digest_before[LOGGED_EDITS];
    uint64_t links_digest; /* of every link that came or went */

    /* The ground's arrays, writable. */
    uint8_t *cells, *closed;
    uint32_t *run_numbers;
    POOL(struct toll_run) tolls;
    uint32_t runs_used;
    uint32_t closed_count, toll_count, drain_count;
    /* From the first edge on: both ends of each step that an edge bears on. */
    struct bitmap edged;
    uint32_t edged_tiles, edged_blocks;
    int32_t cheapest_pair, dearest_pair;
    uint32_t edits; /* since the bit planes were last dealt out */

    bool from_terrain;
    struct follower follower;
    struct height_follower climber;
    struct buffer climbing; /* the ground's climbs, and its own copy of the heights */
    uint8_t cell_of_kind[256];
    struct buffer derived;
    size_t derived_size, pairs_size, size;

    /* A copy may leave any buffer unused, and the pointers into it null, until it is needed again.
     */
    struct buffer edged_memory, closed_memory, run_memory;
    struct buffer copied_pairs;    /* for a map that was not made by pair */
    struct cost_block *own_blocks; /* of such a map, whether in use or not */
};

/* No step between neighbours costs more than the first, and no step or link than the second. */
static inline int32_t dearest_step(const tac_costs *costs) {
    return costs->dearest * max32(costs->ground.straight, costs->ground.diagonal);
}
static inline int32_t dearest_move(const tac_costs *costs) {
    return dearest_step(costs) + (costs->links.count ? costs->links.dearest : 0);
}
static inline bool has_free_steps(const tac_costs *costs) { return costs->cheapest == 0; }

/* No walk takes more free steps than this. */
static inline uint32_t free_step_count(const tac_costs *costs) {
    return (costs->steps.own ? &costs->bits.by_step : &costs->bits.by_tile)->tally[0];
}

static inline bool has_edges(const tac_costs *costs) {
    return costs->closed_count || costs->toll_count;
}

/* Whether the caller may set its cells. */
static inline bool has_own_cells(const tac_costs *costs) {
    return !costs->from_terrain && !costs->ground.pairs;
}

/* False only if no link has an entry in a box of the endless map. */
static inline bool may_meet_link(const tac_costs *costs, struct box box) {
    return costs->links.count && map_may_have(&costs->grid, costs->links.tiles[PORT_ENTRY], box);
}

/* For a change that is not at one tile. */
static inline void note_wide_change(tac_costs *costs) { costs->logged_since = ++costs->version; }

/* Whether the log has every change since a version. */
static inline bool is_logged(const tac_costs *costs, uint64_t version) {
    return version >= costs->logged_since && costs->version - version <= LOGGED_EDITS;
}

/* The tile whose edit made a version that follows a logged one. */
static inline tac_pos edit_at(const tac_costs *costs, uint64_t version) {
    return unpack_tile(costs->edited[version % LOGGED_EDITS]);
}

/* For a version from the log. */
static inline uint64_t digest_at(const tac_costs *costs, uint64_t version) {
    return version == costs->version ? costs->digest
                                     : costs->digest_before[(version + 1) % LOGGED_EDITS];
}

/* The state of a cost map that something was made from. It holds no address, so it is as true of a
 * copy of that map. All zero for none. */
struct map_stamp {
    uint64_t version, digest;
};

static inline struct map_stamp map_stamp_of(const tac_costs *costs) {
    return (struct map_stamp){costs->version, costs->digest};
}
static inline bool is_stamp_of(struct map_stamp stamp, const tac_costs *costs) {
    return stamp.version == costs->version && stamp.digest == costs->digest;
}

/* Whether the map has come from that state by edits that are all in its log. */
static inline bool has_logged_since(const tac_costs *costs, struct map_stamp stamp) {
    return is_logged(costs, stamp.version) && stamp.digest == digest_at(costs, stamp.version);
}

/* Logs a change to a tile's cell or to the edges out of it. */
void tac__log_edit(tac_costs *costs, tac_pos at);

/* Logs that a link comes or goes. */
void tac__log_link(tac_costs *costs, const struct link *link, bool comes);

/* Logs a change that may be anywhere in the ground. O(tiles). */
void tac__log_new_ground(tac_costs *costs);

/* Blocks lie by rows inside a margin of one, and each row's margin serves the next row too. */
static inline ptrdiff_t block_pitch(const tac_grid *grid) { return patches_for(grid->width) + 1; }
static inline size_t blocks_with_margin(const tac_grid *grid) {
    return (size_t)(block_pitch(grid) * (patches_for(grid->height) + 2) + 2);
}
static inline ptrdiff_t block_index(const tac_grid *grid, int32_t x, int32_t y) {
    return (y + 1) * block_pitch(grid) + x + 1;
}

/* Replaces the derived planes with blank ones that hold edges, or tolls too. tac__derive_all must
 * follow. A failure changes nothing. */
tac_status tac__lay_out_planes(tac_costs *costs, bool closed, bool tolls);

/* Gives a map the planes of another, whose ground it has. Its `derived` must have the room. */
void tac__copy_planes(tac_costs *costs, const tac_costs *other);

/* Derives everything from the ground. */
void tac__derive_all(tac_costs *costs);

/* Changes one cell and all that derives from it. */
void tac__put_cell(tac_costs *costs, tac_pos at, uint8_t cell);

/* These two come before and after a change to the edges out of a tile, or its height, and mend all
 * that derives from them. The second takes what the first returned. */
bool tac__forget_steps(tac_costs *costs, tac_pos at);
void tac__mend_edges(tac_costs *costs, tac_pos at, bool resurvey);

/* For a map that has just got room for tolls, in no plane. */
void tac__tally_steps(tac_costs *costs);

/* Brings `needs` up to date. */
void tac__survey_needs(tac_costs *costs);

/* Lays the planes out anew for a ground that has just got a price for each step, with any edges
 * that they omitted. As tac__lay_out_planes. */
tac_status tac__hold_all_steps(tac_costs *costs);

void tac__release_edges(const tac_costs *costs);

/* For a copy. The first two make room and change nothing that shows, and the others then cannot
 * fail. They leave what is derived as it was. */
tac_status tac__reserve_edges_of(tac_costs *costs, const tac_costs *other);
tac_status tac__reserve_climbs(tac_costs *costs);
void tac__copy_edges(tac_costs *costs, const tac_costs *other);
void tac__copy_climbs(tac_costs *costs, const tac_costs *other);

/* Fills the bit planes of the tiles in a box, and of some beside them. */
DECLARE_TIERED(void, deal_bits, (const tac_costs *costs, struct box box));
/* Fills the jump stops of the patches that a box touches, from the plane of open tiles. */
DECLARE_TIERED(void, deal_stops, (tac_costs * costs, struct box box));
DECLARE_TIERED(void, fill_blocks, (const tac_costs *costs));

#endif

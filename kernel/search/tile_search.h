/* The general method of every reach, field, route and repair: Dijkstra, or A*, on a bucket queue.
 * Each rule lands here first.
 *
 * Its cells lie in pages of 16 x 16 that exist only where it came, and its queue holds the places
 * of cells and not tiles. For a walk with a gait, see states.h. */
#ifndef TAC_SEARCH_TILE_SEARCH_H
#define TAC_SEARCH_TILE_SEARCH_H

#include "search/distance_map.h"
#include "search/link_queue.h"
#include "search/target.h"

/* A cell's tail tells how the search came. After a step it is how near to its rank the tile before
 * was, above the heading back, so the least cell is also the one whose predecessor has the least
 * (cost, y, x). After a link it is the near tile. Settling a tile lowers its cell below every offer
 * of the same rank, so free steps make no loop. A masked tile's cell is 0. */
enum {
    CELL_WAITS = 1 << (RANK_SHIFT - 1),
    CELL_OFFERED = CELL_WAITS >> 1,
    CELL_BY_LINK = CELL_OFFERED >> 1,
    HEADING_BITS = 4,
    NO_GAIN = (CELL_BY_LINK >> HEADING_BITS) - 1,
    SEED_TAIL = CELL_BY_LINK - 1
};
_Static_assert(TAC_MAX_SIDE *TAC_MAX_SIDE <= CELL_BY_LINK, "a tail holds a tile");

/* Only a draining step gains more than a tail can tell, and any of those will do. */
static inline uint32_t step_tail(int64_t gain, int32_t back) {
    return (uint32_t)(NO_GAIN - min64(gain, NO_GAIN)) << HEADING_BITS | (uint32_t)back;
}

/* The heading to the neighbour before, or -1. A free step counts only if it is asked for. */
static inline int32_t heading_back_from(uint64_t cell, bool over_free_steps) {
    const int32_t tail = (int32_t)(cell % CELL_OFFERED);
    return tail < (over_free_steps ? SEED_TAIL : NO_GAIN << HEADING_BITS) ? tail % HEADINGS : -1;
}

/* The tile before one that is no seed, by a step or a link. */
static inline tac_pos tile_before(const tac_grid *grid, uint64_t cell, tac_pos at) {
    const int32_t near = (int32_t)(cell % CELL_BY_LINK);
    return cell & CELL_BY_LINK ? (tac_pos){near % TAC_MAX_SIDE, near / TAC_MAX_SIDE}
                               : wrapped(grid, after_heading(at, heading_back_from(cell, true)));
}

/* A tile is in the middle of its page, on a side or in a corner. */
enum { RIMS = 9, PAGE_WORDS = PATCH / WORD_ROWS };

struct search_page {
    struct cell_page own;
    uint16_t halts[PATCH];
    uint16_t
        watched[PATCH]; /* tiles that halt, have links or edges, are on a seam or may be goals */
    uint16_t only_edged[PATCH];
    uint16_t counted[PATCH]; /* settled before, if the search has shortcuts */

    uint64_t unusual[PAGE_WORDS]; /* the watched, and the rims */
    uint64_t slow[PAGE_WORDS];    /* those, and each rim until it has its ways */
    int32_t ways[RIMS][HEADINGS]; /* from a cell on a rim to that of its neighbour */
    ptrdiff_t ground;             /* the index of its corner */
};

/* What a step of each price adds to a cell, when it is straight and when diagonal. */
struct step_offers {
    uint64_t by_price[2][TAC_BLOCKED + 1];
    int32_t factors[2];
};

struct tile_search {
    tac_context *context;
    struct distance_map *map;
    struct link_queue *links; /* and through it, the mover */
    int64_t limit;            /* the greatest value wanted */
    /* Optional: its budget rule, its masks and its guards then hold, and the mover has no
     * `blocked`. */
    const struct walk *walk;
    const struct target *target; /* optional */
    /* Optional: gives a new page the cells that are known already. */
    void (*recall)(const void *known, struct cell_page *page);
    const void *known;

    int64_t settled;   /* how many tiles have been */
    tac_pos end;       /* after SEARCH_ARRIVED */
    int32_t end_state; /* and with a gait */

    /* The search's own. */
    const tac_costs *costs;
    int64_t last_left; /* a tile of a higher rank has no move to make */
    struct heap *later;
    bool by_planes;
    const uint8_t *prices[HEADINGS], *shut[HEADINGS];
    uint8_t shut_bits[HEADINGS];
    /* With a gait: the heading of each way round a plain tile and a shifted one, and how many of
     * them a state allows. */
    uint8_t clockwise[2][HEADINGS];
    int32_t strides;
};

/* Leaves out all that is optional. The queue of links must have been started, and the distance map
 * be empty. */
static inline void plan_search(struct tile_search *search, struct link_queue *links,
                               struct distance_map *map, int64_t limit) {
    search->context = links->context;
    search->map = map;
    search->links = links;
    search->limit = limit;
    search->walk = NULL;
    search->target = NULL;
    search->recall = NULL;
}

/* A page has `middle` in its middle, and no seed will be less than `least`. Once it succeeds,
 * stop_search must follow. */
tac_status tac__start_search(struct tile_search *search, tac_pos middle, int64_t least);

/* A mover's closed tile gets no cell, though the search may leave it. */
tac_status tac__seed_search(struct tile_search *search, tac_pos at, int64_t value);

enum { SEARCH_DRY, SEARCH_PAUSED, SEARCH_ARRIVED };

/* Goes on until about `most` tiles in all are settled. Returns one of those, or a status, which is
 * TAC_ERR_OVERFLOW if a tile's value is wanted and has no room in 32 bits. After SEARCH_DRY, each
 * page's `tiles` are those that it gave a value. */
int32_t tac__search_on(struct tile_search *search, int64_t most);

static inline void stop_search(const struct tile_search *search) {
    tac__queue_finish(&search->context->queue);
}

/* The middle that makes pages the same as the blocks of a field. */
#define MIDDLE_OF_BLOCK ((tac_pos){PATCH / 2 - 1, PATCH / 2 - 1})

#endif

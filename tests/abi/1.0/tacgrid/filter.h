/* Filter chains: rules that narrow a set of tiles to one choice. */
#ifndef TACGRID_FILTER_H
#define TACGRID_FILTER_H

#include "field.h"
#include "random.h"

TAC_BEGIN_DECLS

#define TAC_MAX_FILTERS 256

/* Which tiles a filter keeps. */
enum {
    TAC_FILTER_INSIDE = 0,   /* those in `set` */
    TAC_FILTER_OUTSIDE = 1,  /* those not in `set` */
    TAC_FILTER_KINDS = 2,    /* those whose `terrain` is one of `kinds` */
    TAC_FILTER_NEAREST = 3,  /* those nearest to any tile of `set`, in the topology's metric */
    TAC_FILTER_FARTHEST = 4, /* those farthest from all tiles of `set` */
    TAC_FILTER_LOWEST = 5,   /* those lowest in `field` (if they have a value) or in the cells */
    TAC_FILTER_HIGHEST = 6,  /* those highest in the same */
    TAC_FILTER_HOOK = 7      /* those that `hook` leaves in the set */
};

/* Removes tiles from the set; any that it adds are ignored. A negative status ends the call. It
 * may call the library with the same context, except for tac_chain_choose. */
typedef tac_status (*tac_filter_hook)(void *user, tac_set *tiles);

/* Set only the fields that the rule names; any other is TAC_ERR_UNSUPPORTED. */
typedef struct tac_filter {
    uint32_t size;
    uint32_t flags; /* none yet */
    uint32_t rule;  /* a TAC_FILTER constant */
    uint32_t kind_count;
    const tac_set *set;
    const tac_field *field;
    const tac_terrain *terrain;
    const uint8_t *kinds;
    tac_filter_hook hook;
    void *user;
    const int32_t *cells32; /* a value for every tile, such as tac_reach_export writes */
    const int64_t *cells64; /* or such as tac_threats_danger_map writes */
    uint64_t cells_size;
    tac_strides cells_strides; /* {0, 0} means by rows */
} tac_filter;

/* Immutable, so threads may share it. */
typedef struct tac_chain tac_chain;

/* Creates a chain. Copies the filters and their kinds; borrows their sets, fields, terrain and
 * cells, and reads them as they are at each choice. `stride` is the bytes from one filter to the
 * next; 0 means their `size`. TAC_ERR_LIMIT, or TAC_ERR_UNKNOWN_KIND. O(count). */
TAC_API tac_status tac_chain_create(const tac_grid *grid, const tac_filter *filters, uint32_t count,
                                    uint32_t stride, tac_chain **chain);

/* Frees the chain. O(1). */
TAC_API void tac_chain_destroy(tac_chain *chain);

/* Chooses one of `tiles`. A filter that would leave none is skipped, and one that leaves a single
 * tile ends the chain. If several remain, the optional generator draws one; without it the first in
 * (y, x) order wins. TAC_ERR_EMPTY for no tiles. O(tiles) per filter, times the size of `set` for
 * nearest and farthest. */
TAC_API tac_status tac_chain_choose(tac_context *context, const tac_chain *chain,
                                    const tac_set *tiles, tac_random *random, tac_pos *choice);

TAC_END_DECLS

#endif

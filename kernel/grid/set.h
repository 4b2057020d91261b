/* The inside of a tile set. */
#ifndef TAC_GRID_SET_H
#define TAC_GRID_SET_H

#include "grid/bitmap.h"
#include "simd/tiers.h"
#include <tacgrid/set.h>

struct tac_set {
    tac_grid grid;
    struct bitmap bits;
    struct box box; /* on the grid and around every tile, or NO_BOX; it may be too large */
    struct buffer memory;
    tac_tier tier; /* of the context that fills it, if one does, so that reading can use it too */
};

/* The copy of a kernel for reading a set. */
#define ON_SET_TIER(set, name) ((set)->tier ? ON_TIER((set)->tier, name) : ON_ANY_CPU(name))

/* Turns a zeroed or used set into an empty one on `grid`, keeping its memory if that is enough. */
tac_status tac__set_bind(tac_set *set, const tac_grid *grid, const tac_allocator *allocator);

/* The smallest box around the tiles. */
struct box tac__set_bounds(const tac_set *set);

/* Removes exactly the tiles of a box on the grid. */
void tac__set_remove_box(tac_set *set, struct box box);

DECLARE_TIERED(tac_status, list_set,
               (const tac_set *set, tac_pos *tiles, uint32_t capacity, uint32_t *count));

/* Lists, in no order, a set that is mostly empty. Returns the count, or more than `most`. */
DECLARE_TIERED(uint32_t, list_few, (const tac_set *set, tac_pos *tiles, uint32_t most));

static inline bool set_has(const tac_set *set, tac_pos at) {
    return names_tile(&set->grid, &at) && bitmap_get(set->bits, at);
}

static inline void set_put(tac_set *set, tac_pos at) {
    bitmap_put(set->bits, at);
    set->box = box_join(set->box, tile_box(at));
}

static inline void set_clear(tac_set *set) {
    bitmap_wipe(set->bits, set->box);
    set->box = NO_BOX;
}

/* Where a walk with tac_set_next starts. */
#define BEFORE_FIRST_TILE ((tac_pos){-1, -1})

DECLARE_TIERED(int32_t, count_set, (const tac_set *set));

#endif

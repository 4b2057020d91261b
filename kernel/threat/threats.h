/* The inside of a side's threats. */
#ifndef TAC_THREAT_THREATS_H
#define TAC_THREAT_THREATS_H

#include "area/shape.h"
#include "base/key_map.h"
#include "grid/gather.h"
#include <tacgrid/threats.h>

/* What a threat was made from, as far as an update must know it. */
struct origin {
    uint64_t digest;  /* of the piece, plus that of its cost map */
    uint32_t version; /* of the cost map, in 32 bits; the digest tells if it has wrapped */
    uint32_t start;   /* packed, or NO_START */
};

#define NO_START UINT32_MAX

/* An area is stored as the patches that cover its box, column by column. One that lies in
 * far-apart places has only some of the grid's patches, after a sorted index of their corners. */
struct threat {
    uint32_t id, first_patch;
    uint32_t listed; /* the patches in its index, or 0 if it has none */
    int16_t x, y;    /* its box, which may overhang the grid by less than a patch */
    uint16_t width, height;
    struct origin origin;
};

/* The first_patch of a threat that has been removed. Its box is empty. */
#define REMOVED UINT32_MAX

/* Up to this many slots are scanned. Past it, each block of the grid lists the threats in it. */
enum { FEW_THREATS = 32, CHUNK_THREATS = 8 };

/* Part of a block's list, in order of slot. Unused rows are zero. */
struct block_chunk {
    _Alignas(32) uint16_t rows[CHUNK_THREATS][PATCH];
    uint32_t slots[CHUNK_THREATS];
    uint32_t count, next; /* chunks are numbered from 1 */
    uint32_t block;       /* the index of its list */
};

struct chunk_list {
    uint32_t first, last;
};

/* A threat has a slot in the list, and a place in the order, which is its slot less the removed
 * ones before it. Those are closed up at once while there are few slots, and else once they are
 * half. */
struct tac_threats {
    tac_set zone;
    uint32_t end, removed, capacity; /* of the slots */
    uint32_t patch_count, unused_patches, patch_room;
    struct key_map ids; /* numbers each id with its slot */
    /* From this many patches in the pool on, the zone's box is the whole grid: that costs less. */
    uint32_t boxed_patches;
    uint32_t *removed_tree; /* a Fenwick tree, from index 1 */
    uint32_t chunk_count, free_chunk;
    struct buffer list, patches, id_memory, blocks, chunks;
    /* What of a patch lies on the grid: its columns for each x, and then a mask for each row. Both
     * start a patch before the grid. */
    uint16_t clips[];
};

static inline size_t threats_size(const tac_grid *grid) {
    return sizeof(tac_threats) +
           (size_t)(grid->width + grid->height + 4 * PATCH) * sizeof(uint16_t);
}
static inline ptrdiff_t column_clip(int32_t x) { return (ptrdiff_t)x + PATCH; }
static inline ptrdiff_t row_clip(const tac_grid *grid, int32_t y) {
    return grid->width + y + 3 * PATCH;
}

/* Cutting an area reads up to a patch past either end, so the pool has one to spare at each. */
enum { FIRST_PATCH = 1 };

enum { PATCH_BYTES = PATCH * sizeof(uint16_t) };

static inline struct threat *threat_at(const tac_threats *threats, uint32_t index) {
    return (struct threat *)threats->list.data + index;
}
static inline uint32_t live_threats(const tac_threats *threats) {
    return threats->end - threats->removed;
}
static inline bool is_indexed(const tac_threats *threats) { return threats->end > FEW_THREATS; }

static inline uint32_t place_of_slot(const tac_threats *threats, uint32_t slot) {
    uint32_t place = slot;
    for (uint32_t i = threats->removed ? slot : 0; i; i &= i - 1) place -= threats->removed_tree[i];
    return place;
}

/* Of the block that holds a tile of the grid. */
static inline struct chunk_list *block_list(const tac_threats *threats, int32_t x, int32_t y) {
    return (struct chunk_list *)threats->blocks.data +
           (ptrdiff_t)(y >> 4) * patches_for(threats->zone.grid.width) + (x >> 4);
}
static inline struct block_chunk *chunk_at(const tac_threats *threats, uint32_t number) {
    return (struct block_chunk *)threats->chunks.data + number - 1;
}

static inline uint16_t *patch_at(const tac_threats *threats, uint32_t patch) {
    return (uint16_t *)threats->patches.data + (size_t)patch * PATCH;
}
static inline struct box threat_box(const struct threat *threat) {
    return (struct box){threat->x, threat->y, threat->x + threat->width,
                        threat->y + threat->height};
}

static inline uint32_t patches_in(struct box box) {
    return box_is_empty(box)
               ? 0
               : (uint32_t)(patches_for(box_width(box)) * patches_for(box_height(box)));
}

static inline bool is_one_patch(const struct threat *threat) {
    return !threat->listed && ((threat->width - 1U) | (threat->height - 1U)) < PATCH;
}

/* A threat's box on the grid, from the corner of a block. */
static inline struct box block_aligned(const tac_threats *threats, const struct threat *threat) {
    const struct box box = box_meet(threat_box(threat), grid_box(&threats->zone.grid));
    return (struct box){box.x0 & -PATCH, box.y0 & -PATCH, box.x1, box.y1};
}

/* The patches of the pool that an index takes. */
static inline uint32_t index_patches(uint32_t listed) {
    return (uint32_t)((listed * sizeof(uint32_t) + PATCH_BYTES - 1) / PATCH_BYTES);
}

/* An area's patches, in either form: how many, each one's rows, and its top-left tile. */
static inline uint32_t patches_of(const struct threat *threat) {
    return threat->listed ? threat->listed : patches_in(threat_box(threat));
}
static inline const uint16_t *nth_patch(const tac_threats *threats, const struct threat *threat,
                                        uint32_t i) {
    return patch_at(threats, threat->first_patch + index_patches(threat->listed) + i);
}
static inline tac_pos nth_corner(const tac_threats *threats, const struct threat *threat,
                                 uint32_t i) {
    if (threat->listed)
        return unpack_tile(((const uint32_t *)patch_at(threats, threat->first_patch))[i]);
    const int32_t rows = patches_for(threat->height);
    return (tac_pos){threat->x + (int32_t)i / rows * PATCH, threat->y + (int32_t)i % rows * PATCH};
}

/* The rows of a scattered threat in the block that holds a tile of the grid, or null. */
static inline const uint16_t *listed_patch(const tac_threats *threats, const struct threat *threat,
                                           tac_pos at) {
    const uint32_t *corners = (const uint32_t *)patch_at(threats, threat->first_patch);
    const uint32_t corner = pack_tile((tac_pos){at.x & -PATCH, at.y & -PATCH});
    uint32_t i = 0;
    for (uint32_t count = threat->listed; count > 1; count -= count / 2)
        if (corners[i + count / 2] <= corner) i += count / 2;
    return corners[i] == corner ? nth_patch(threats, threat, i) : NULL;
}

/* Makes room for one more threat. */
tac_status tac__make_room(const tac_context *context, tac_threats *threats);

/* No slot may be a removed one. */
tac_status tac__grow_slots(tac_threats *threats, uint32_t capacity);

/* Adds to the count of removed slots at a slot. */
void tac__count_removed(tac_threats *threats, uint32_t slot, uint32_t change);
void tac__forget_removed(tac_threats *threats);

/* Gives the threats that are left the first slots. Their lists take no more chunks than before. */
void tac__close_up(const tac_context *context, tac_threats *threats);

#endif

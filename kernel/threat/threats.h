/* The inside of a side's threats. */
#ifndef TAC_THREAT_THREATS_H
#define TAC_THREAT_THREATS_H

#include "area/shape.h"
#include "base/key_map.h"
#include "grid/gather.h"
#include <tacgrid/threats.h>

/* An area is stored as the patches that cover its box, column by column. One that links have
 * scattered has only some of the grid's own patches, after a sorted index of their corners. */
struct threat {
    uint32_t id, first_patch;
    uint32_t listed; /* the patches in its index, or 0 if it has none */
    int16_t x, y;    /* its box, which may overhang the grid by less than a patch */
    uint16_t width, height;
};

struct tac_threats {
    tac_set zone;
    uint32_t count, capacity, patch_count;
    struct key_map ids; /* numbers each id with its place in the list */
    bool tracks_box;    /* on a small grid the zone's box stays the whole grid, which costs less */
    struct buffer list, patches, id_memory;
};

enum { PATCH_BYTES = PATCH * sizeof(uint16_t) };

static inline struct threat *threat_at(const tac_threats *threats, uint32_t index) {
    return (struct threat *)threats->list.data + index;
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

tac_status tac__grow_threats(tac_threats *threats);

/* Adds or replaces the threat of a piece. */
DECLARE_TIERED(tac_status, put_piece,
               (tac_context * context, tac_threats *threats, const tac_piece *piece,
                bool replaces));

#endif

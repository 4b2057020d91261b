/* The inside of a side's threats. */
#ifndef TAC_THREAT_THREATS_H
#define TAC_THREAT_THREATS_H

#include "area/shape.h"
#include "base/key_map.h"
#include "grid/gather.h"
#include <tacgrid/threats.h>

/* An area is stored as the patches that cover its box, column by column. */
struct threat {
    uint32_t id, first_patch;
    int16_t x, y; /* its box, which may overhang the grid by less than a patch */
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

#endif

/* The inside of a side's threats. */
#ifndef TAC_THREAT_THREATS_H
#define TAC_THREAT_THREATS_H

#include "area/shape.h"
#include "grid/gather.h"
#include <tacgrid/threats.h>

/* An area is stored as the patches that cover its box, column by column. */
struct threat {
    uint32_t id, first_patch;
    uint32_t entry; /* where the id lies in the table */
    int16_t x, y;   /* its box, which may overhang the grid by less than a patch */
    uint16_t width, height;
};

struct tac_threats {
    tac_set zone;
    uint32_t count, capacity, patch_count;
    uint32_t table_shift;
    bool tracks_box; /* on a small grid the zone's box stays the whole grid, which costs less */
    struct buffer list, patches;
    struct buffer table; /* open addressing on the id: an index into the list plus one, or 0 */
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

/* The table's entry that holds an id, or the empty one where it belongs. */
static inline uint32_t *find_entry(const tac_threats *threats, uint32_t id) {
    uint32_t *table = threats->table.data, at = id * 0x9E3779B1U >> threats->table_shift;
    while (UNLIKELY(table[at]) && threat_at(threats, table[at] - 1)->id != id)
        at = (at + 1) & UINT32_MAX >> threats->table_shift;
    return table + at;
}

#endif

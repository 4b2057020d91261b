/* The tiles under pieces, in a field with TAC_FIELD_OCCUPIED. No walk passes through one, so the
 * kernels take them for blocked, and they are listed apart once every other tile has its value. */
#ifndef TAC_FIELD_OCCUPANTS_H
#define TAC_FIELD_OCCUPANTS_H

#include "grid/grid.h"

struct occupant {
    uint32_t tile, next; /* packed */
    int32_t value;
    uint8_t best; /* a bit for each heading that is a best step */
    uint8_t way;  /* its direction; none for a seed, or a tile without a value */
    bool is_seed;
    int32_t owner; /* if the field has owners */
};

struct occupants {
    struct buffer list; /* in (y, x) order */
    size_t count;
};

static inline struct occupant *occupant_at(const struct occupants *occupants, size_t index) {
    return (struct occupant *)occupants->list.data + index;
}

/* Of a tile of the grid; null if no piece is on it. */
static inline struct occupant *find_occupant(const struct occupants *occupants, tac_pos at) {
    if (!UNLIKELY(occupants->count)) return NULL;
    struct occupant *first = occupants->list.data;
    for (size_t count = occupants->count; count > 1; count -= count / 2)
        if (first[count / 2].tile <= pack_tile(at)) first += count / 2;
    return first->tile == pack_tile(at) ? first : NULL;
}

#endif

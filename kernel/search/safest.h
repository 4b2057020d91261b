/* The safest walks of one turn. A safer way to a tile may leave too little to go on, so each tile
 * and state keeps every walk that no other beats in both penalty and cost. They are settled in that
 * order, so the first is the answer, and a later one counts only if it is cheaper than all before.
 */
#ifndef TAC_SEARCH_SAFEST_H
#define TAC_SEARCH_SAFEST_H
#include "search/states.h"

/* A walk, as its last move. Those that are settled have numbers. */
struct label {
    uint32_t penalty, cost;
    uint32_t pose;   /* packed */
    uint32_t before; /* a number; a start has NO_LABEL */
};

#define NO_LABEL UINT32_MAX

/* The tail of every cell is the number of its first label. A tile's cell has that one's cost, and a
 * state's the least of any. */
static inline const struct label *first_label(const struct distance_map *map, uint64_t cell) {
    return &map->memory->labels.items[cell & low_bits(RANK_SHIFT)];
}

struct penalties {
    const uint8_t *cells;
    struct layout layout;
};

/* Fills an empty distance map with the cells, labels and tiles of a walk that has a start. */
tac_status tac__search_safest(tac_context *context, const struct walk *walk,
                              struct penalties penalties, struct distance_map *map);

#endif

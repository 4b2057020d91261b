/* The way back from a tile of a distance map.
 *
 * Most tiles have a cheaper neighbour on a cheapest walk, which is found when it is asked for. The
 * rest, reached by a free step, a link or in a later turn, have a note. The notes depend only on
 * the costs, so every kernel gives the same paths. */
#ifndef TAC_REACH_TRAIL_H
#define TAC_REACH_TRAIL_H

#include "reach/forms.h"

/* Notes the tiles of one turn that need it. */
tac_status tac__note_trail(tac_context *context, const struct walk *walk, struct distance_map *map);

/* Notes the tile before one that has a page, in the first turn that reaches it. */
tac_status tac__note_previous(struct distance_map *map, tac_pos at, int32_t turn, tac_pos previous);

/* The same for a later turn that crosses the tile again. */
tac_status tac__note_detour(struct distance_map *map, tac_pos at, int32_t turn, tac_pos previous);

/* Must follow the last note. */
void tac__sort_detours(struct distance_map *map);

/* The tile before one that a turn reached; for a start, the tile itself. */
tac_pos tac__previous_tile(const struct distance_map *map, tac_pos at, int32_t turn);

/* The first turn that reached a tile, which one did. With turns, that is the tail of its cell. */
static inline int32_t map_turn(const struct distance_map *map, tac_pos at) {
    return map->has_turns ? (int32_t)(*cell_in(page_of(map, at), at) & low_bits(RANK_SHIFT)) : 1;
}

/* The whole budgets of the turns before that one. */
static inline uint64_t spent_in_earlier_turns(const struct distance_map *map, tac_pos at) {
    const uint64_t earlier = (uint64_t)map_turn(map, at) - 1;
    return earlier ? map->budget + (earlier - 1) * map->later_budget : 0;
}

#endif

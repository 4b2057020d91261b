/* What is taken from the distance map of each turn, a patch at a time. */
#ifndef TAC_REACH_TURNS_H
#define TAC_REACH_TURNS_H

#include "reach/board.h"

/* One of the patches that hold a distance map's tiles. It may lie off the grid, and is then empty.
 */
struct map_patch {
    tac_pos corner;
    const uint16_t *tiles, *stops;
    const struct page *page; /* null on a board */
};

static inline uint32_t map_patch_count(const struct distance_map *map) {
    return map->form == FORM_BOARD ? map->side * map->side / (PATCH * PATCH)
                                   : map->count << (map->shift_x + map->shift_y) >> 8;
}

ALWAYS_INLINE struct map_patch map_patch_at(const struct distance_map *map, uint32_t number) {
    if (map->form == FORM_BOARD) {
        const struct board *board = &kept_board_of(map)->board;
        const int32_t column = (int32_t)number >> board->size / 2,
                      row = (int32_t)number & (board->size - 1);
        return (struct map_patch){
            {map->window_corner.x + column * PATCH, map->window_corner.y + row * PATCH},
            board->tiles[number],
            board->stops[number],
            NULL};
    }
    const int32_t is_wide = map->shift_x - 4, is_tall = map->shift_y - 4;
    const struct page *page = page_at(map, number >> (is_wide + is_tall));
    const int32_t strip = (int32_t)number >> 1 & is_wide, top = ((int32_t)number & is_tall) * PATCH;
    return (struct map_patch){{page->corner.x + strip * PATCH, page->corner.y + top},
                              page->tiles[strip] + top,
                              page->stops[strip] + top,
                              page};
}

/* Replaces `fresh` with those of a distance map's stops that `stops` lacks, in the smallest box,
 * and adds them to `stops`. */
DECLARE_TIERED(void, take_fresh_stops,
               (const struct distance_map *map, tac_set *fresh, tac_set *stops));

/* Keeps those of a turn's fresh stops from which the next can get to a tile that is no stop yet.
 * The stops and paths that it then finds are the same. */
DECLARE_TIERED(void, keep_frontier, (const tac_costs *costs, tac_set *fresh, const tac_set *stops));

/* Whether so many starts are worth thinning: the bitboards take any number at once. */
static inline bool has_many_starts(const tac_set *starts) {
    return max32(box_width(starts->box), box_height(starts->box)) > PATCH;
}

/* From the fresh stops alone, a turn of such a budget could come back to an old stop at a cost
 * that overflows, as by a step that drains. So it starts from every stop. */
static inline bool needs_every_stop(uint32_t later_budget) {
    return later_budget >= TAC_UNREACHABLE;
}

/* A reach of several turns, while they are walked. */
struct kept_turns {
    struct distance_map *all; /* of cells, each a cost above its turn */
    tac_set *tiles;           /* those that have a cell */
    const tac_set *stops;     /* of the turns before */
    tac_set *crossed;         /* those of earlier turns that have a way back in this one */
};

/* Keeps the cost and the way back of each tile that a turn is the first to reach, and the way back
 * of the others that paths to those cross. */
DECLARE_TIERED(tac_status, keep_turn,
               (const struct kept_turns *kept, const struct walk *walk,
                const struct distance_map *map, int32_t turn));

/* After the last turn, gives the distance map its tiles, its stops and its box. */
DECLARE_TIERED(void, mark_kept_turns, (const struct kept_turns *kept));

#endif

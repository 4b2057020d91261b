/* What the bitboard kernels leave behind. */
#ifndef TAC_REACH_BOARD_H
#define TAC_REACH_BOARD_H

#include "reach/choice.h"
#include "reach/forms.h"

struct board {
    _Alignas(64) uint16_t tiles[BOARD_PATCHES][PATCH];
    uint16_t stops[BOARD_PATCHES][PATCH];
    tac_pos middle;
    int32_t size;
    int32_t radius; /* no tile is more rows or columns than this from the middle */
};

/* Enough of a patch's ground to find the way back. */
struct kept_patch {
    _Alignas(32) uint16_t halts[PATCH];
    uint16_t gates[HEADINGS][PATCH];
};

struct kept_board {
    struct board board;
    _Alignas(32) uint16_t halts[BOARD_PATCHES][PATCH];
    uint8_t lanes[BOARD_PATCHES * PATCH * PATCH];
};

static inline struct kept_board *kept_board_of(const struct distance_map *map) {
    return map->memory->pages.buffer.data;
}

struct kept_page {
    struct page page;
    struct kept_patch patch;
};

/* In the style of a distance map of bitboards, above the headings of each form of tile. */
enum { KEEPS_GATES = 1 << 2 * HEADINGS };

/* Fills an empty distance map with one turn of a walk that has a start. Returns false, and leaves
 * it to be emptied, if the piece met an odd price or a link; or a status. */
DECLARE_TIERED(int32_t, walk_on_wide_board,
               (tac_context * context, const struct walk *walk, const struct choice *choice,
                struct distance_map *map));

/* Runs every turn of a walk that has a start. With NEEDS_TRAIL the board must be that of a struct
 * kept_board. Returns 0, or what the walk turned out to need that a board lacks. */
DECLARE_TIERED(need_bits, walk_on_boards,
               (const struct walk *walk, const struct choice *choice, struct board *board));

/* Replaces a set with a board's stops. */
DECLARE_TIERED(void, deliver_stops, (const struct board *board, tac_set *stops));

static inline struct box board_box(const struct board *board, const tac_grid *grid) {
    return box_wrapped(grid, box_grow(tile_box(board->middle), board->radius, board->radius));
}

/* Tells a distance map how to read the lanes of a walk on bitboards. */
ALWAYS_INLINE void describe_levels(struct distance_map *map, const struct walk *walk,
                                   const struct choice *choice) {
    const uint8_t *headings = walk->costs->steps.headings;
    map->top = choice->levels + 1;
    map->unit = (int32_t)choice->scale->level_cost;
    map->style = headings[0] | (uint32_t)headings[1] << HEADINGS |
                 (choice->needs & NEEDS_GATES ? KEEPS_GATES : 0U);
}

/* Makes an empty distance map that of the board in its memory. */
ALWAYS_INLINE void adopt_board(struct distance_map *map, const struct walk *walk,
                               const struct choice *choice, int32_t size) {
    map->form = FORM_BOARD;
    map->gait = (struct gait){0};
    map->window = kept_board_of(map)->lanes;
    map->side = (uint32_t)(size * PATCH);
    map->window_corner = board_corner(walk->at, size);
    describe_levels(map, walk, choice);
}

#endif

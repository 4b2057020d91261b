/* The pages of the tile search: making them, and joining them to their neighbours. */
#ifndef TAC_SEARCH_PAGES_H
#define TAC_SEARCH_PAGES_H

#include "search/tile_search.h"

/* With the notes that follow each page. */
enum { SEARCH_PAGE_CELLS = (sizeof(struct search_page) + PATCH * PATCH) / sizeof(uint64_t) };

/* An item of the queue counts cells from the first of the first page. */
static inline uint64_t *first_cell(const struct tile_search *search) {
    return ((struct cell_page *)page_at(search->map, 0))->cells;
}

static inline struct search_page *page_of_item(const struct tile_search *search, uint32_t item) {
    return (struct search_page *)page_at(search->map, item / SEARCH_PAGE_CELLS);
}

static inline tac_pos tile_of_place(const struct search_page *page, uint32_t place) {
    return (tac_pos){page->own.page.corner.x + (int32_t)(place % PATCH),
                     page->own.page.corner.y + (int32_t)(place / PATCH)};
}

static inline uint32_t rim_of(uint32_t place) {
#define RIM_ROW(first)                                                                             \
    first, (first) + 1, (first) + 1, (first) + 1, (first) + 1, (first) + 1, (first) + 1,           \
        (first) + 1, (first) + 1, (first) + 1, (first) + 1, (first) + 1, (first) + 1, (first) + 1, \
        (first) + 1, (first) + 2
#define RIM_ROWS RIM_ROW(3), RIM_ROW(3), RIM_ROW(3), RIM_ROW(3), RIM_ROW(3), RIM_ROW(3), RIM_ROW(3)
    static const uint8_t rims[PATCH * PATCH] = {RIM_ROW(0), RIM_ROWS, RIM_ROWS, RIM_ROW(6)};
    return rims[place];
}

/* Adds the page of a tile that has none. The others may move. */
DECLARE_TIERED(tac_status, add_search_page, (const struct tile_search *search, tac_pos at));

/* The item of a tile at most one outside the grid, or a status. */
static inline int32_t touch_cell(const struct tile_search *search, tac_pos at) {
    const struct distance_map *map = search->map;
    const uint32_t *entry = directory_entry(map, at);
    if (UNLIKELY(!*entry)) TRY(ON_TIER(search->context->tier, add_search_page)(search, at));
    return (int32_t)(*entry - 1) * SEARCH_PAGE_CELLS + ((at.y - map->origin.y) & 15) * PATCH +
           ((at.x - map->origin.x) & 15);
}

/* Gives the rim of a tile of the grid its ways. */
tac_status tac__join_rim(const struct tile_search *search, uint32_t item);

#endif

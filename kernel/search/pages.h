/* The pages of the tile search: making them, and joining them to their neighbours. */
#ifndef TAC_SEARCH_PAGES_H
#define TAC_SEARCH_PAGES_H

#include "search/tile_search.h"

/* A power of two, with room for the notes that follow each page. */
enum {
    SEARCH_PAGE_CELLS = 2 * PATCH * PATCH,
    SEARCH_PAGE_BODY = SEARCH_PAGE_CELLS * sizeof(uint64_t) - PATCH * PATCH
};
_Static_assert(sizeof(struct search_page) <= SEARCH_PAGE_BODY, "a page fits");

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
    static const uint8_t thirds[PATCH] = {0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2};
    return 3U * thirds[place / PATCH] + thirds[place % PATCH];
}

/* Past a shortcut, a steered search may settle a tile again. That is not one more. */
static inline void count_only_once(struct tile_search *search, uint32_t item) {
    if (!search->target->has_shortcuts) return;
    uint16_t *row = &page_of_item(search, item)->counted[item % SEARCH_PAGE_CELLS / PATCH];
    search->settled -= *row >> item % PATCH & 1;
    *row |= column_bit((int32_t)item);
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

/* Makes each page's `tiles` those that took an offer. */
DECLARE_TIERED(void, mark_offered, (const struct distance_map *map));

#endif

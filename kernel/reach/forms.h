/* Reading a walk's costs and sets out of its distance map, in any form. */
#ifndef TAC_REACH_FORMS_H
#define TAC_REACH_FORMS_H

#include "search/distance_map.h"

static inline bool is_of_bitboards(const struct distance_map *map) {
    return map->form == FORM_BOARD || map->form == FORM_PATCHES;
}

/* The cost of any position, or TAC_UNREACHABLE. */
int32_t tac__page_cost(const struct distance_map *map, tac_pos at);

static inline int32_t map_cost(const struct distance_map *map, tac_pos at) {
    const uint32_t x = (uint32_t)at.x - (uint32_t)map->window_corner.x,
                   y = (uint32_t)at.y - (uint32_t)map->window_corner.y;
    if (UNLIKELY((x | y) >= map->side)) return tac__page_cost(map, at);
    return lane_cost(map, map->window[y * map->side + x]);
}

/* Gives a full distance map of bytes a window if it can have one, since reading is quickest from
 * that. */
tac_status tac__open_window(struct distance_map *map);

/* Replaces both sets with what a distance map holds. `tiles` is optional. */
DECLARE_TIERED(void, deliver_map, (const struct distance_map *map, tac_set *tiles, tac_set *stops));

/* Replaces a set with the stops of one page. */
DECLARE_TIERED(void, deliver_page,
               (const struct distance_map *map, const struct page *page, tac_set *stops));

/* For pages of one patch that have their tiles: gives each its stops, and the distance map its box.
 */
DECLARE_TIERED(void, finish_patches, (const struct walk *walk, struct distance_map *map));

#endif

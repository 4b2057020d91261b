/* The inside of a reach. */
#ifndef TAC_REACH_REACH_H
#define TAC_REACH_REACH_H

#include "reach/board.h"
#include <tacgrid/reach.h>

/* The distance map's window again, in the form that tac_reach_cost reads quickest. Both coordinates
 * of a tile are taken as one word, x + y * 2^32. A negative x spoils that, but lands either outside
 * the window or on a tile off the grid, which is not reached. */
struct cost_view {
    uint64_t corner;
    uint64_t outside;  /* the bits that only a tile outside the window has */
    uint64_t to_index; /* times this, the upper half of a word is y * side + x */
    const uint8_t *lanes;
    int32_t top, unit;
    int32_t costs[256]; /* of each lane */
};

/* A walk fills a second distance map, which then takes the place of the first. So one that fails
 * changes nothing, and one that succeeds copies nothing. */
struct tac_reach {
    struct cost_view view;
    struct distance_map *map, *spare;
    tac_set tiles, stops;
    struct distance_map maps[2];
    struct map_memory memory[2];
};

void tac__table_costs(struct cost_view *view, const struct distance_map *map);

/* On a grid that wraps, a position in the window may name a tile elsewhere in it. So the view keeps
 * just the cost of (0, 0), and flat grids are spared a test at each reading. */
void tac__narrow_view(struct cost_view *view, const struct distance_map *map);

/* The cost of any position that the view lacks. */
int32_t tac__cost_past_view(const struct distance_map *map, tac_pos at);

ALWAYS_INLINE void update_view(struct cost_view *view, const struct distance_map *map) {
    /* Without a window, every position is outside but for one off the grid, which is not reached.
     */
    static const uint8_t not_reached = 0;
    const tac_pos corner = map->side ? map->window_corner : BEFORE_FIRST_TILE;
    const uint32_t side = map->side ? map->side : 1;
    view->corner = (uint64_t)(corner.x + corner.y * (INT64_C(1) << 32));
    view->outside = (0U - side) * UINT64_C(0x100000001);
    view->to_index = side + (UINT64_C(1) << 32);
    view->lanes = map->side ? map->window : &not_reached;
    if (map->side && (view->top != map->top || view->unit != map->unit))
        tac__table_costs(view, map);
    if (UNLIKELY(map->grid->wraps)) tac__narrow_view(view, map);
}

/* Readies a reach for reading its distance map. */
ALWAYS_INLINE void show_map(tac_reach *reach, tac_tier tier) {
    update_view(&reach->view, reach->map);
    reach->tiles.tier = tier;
    reach->stops.tier = tier;
}

/* Empties both sets, if work on the whole box of its distance map would cost too much. */
void tac__wipe_scattered(tac_reach *reach);

/* Empties the distance map and both sets. */
void tac__wipe_reach(tac_reach *reach);

static inline int32_t view_cost(const tac_reach *reach, tac_pos to) {
    const struct cost_view *view = &reach->view;
    const uint64_t within = load_word(&to) - view->corner;
    if (UNLIKELY(within & view->outside)) return tac__cost_past_view(reach->map, to);
    return view->costs[view->lanes[within * view->to_index >> 32]];
}

/* For KERNEL_PATCH, and a reach whose distance map has room for a board. Returns false, and changes
 * nothing, if the piece met an odd price or a link. */
DECLARE_TIERED(bool, reach_in_patch,
               (tac_context * context, tac_reach *reach, const struct walk *walk,
                const struct choice *choice));

DECLARE_TIERED(void, add_reach_influence,
               (const tac_reach *reach, const int32_t *weights, uint32_t weight_count,
                int32_t *cells, struct layout layout));
DECLARE_TIERED(tac_status, list_reach,
               (const tac_reach *reach, const tac_reach_lists *lists, uint32_t capacity,
                uint32_t *count));
DECLARE_TIERED(void, export_reach,
               (const struct distance_map *map, int32_t *cells, struct layout layout));

#endif

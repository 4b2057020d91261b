/* A reach's life, and emptying it. */
#include "reach/reach.h"

void tac__table_costs(struct cost_view *view, const struct distance_map *map) {
    view->top = map->top;
    view->unit = map->unit;
    for (int32_t lane = 0; lane <= map->top; lane++) view->costs[lane] = lane_cost(map, lane);
}

void tac__narrow_view(struct cost_view *view, const struct distance_map *map) {
    static const uint8_t spare_lane = 0;
    view->corner = 0;
    view->outside = UINT64_MAX;
    view->lanes = &spare_lane;
    view->costs[spare_lane] = map_cost(map, (tac_pos){0, 0});
}

int32_t tac__cost_past_view(const struct distance_map *map, tac_pos at) {
    return map->grid->wraps ? map_cost(map, wrapped(map->grid, at)) : tac__page_cost(map, at);
}

tac_status tac_reach_create(const tac_grid *grid, tac_reach **reach) {
    REQUIRE(grid && reach, TAC_ERR_NULL);
    tac_reach *made = tac__allocate_zeroed(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->tiles.grid.allocator = grid->allocator;
    if (tac__set_bind(&made->tiles, grid, &grid->allocator) < 0 ||
        tac__set_bind(&made->stops, grid, &grid->allocator) < 0) {
        tac_reach_destroy(made);
        return TAC_ERR_NO_MEMORY;
    }
    for (int32_t i = 0; i < 2; i++)
        made->maps[i] = (struct distance_map){.box = NO_BOX,
                                              .grid = &made->tiles.grid,
                                              .allocator = &made->tiles.grid.allocator,
                                              .memory = &made->memory[i]};
    made->map = &made->maps[0];
    made->spare = &made->maps[1];
    made->view.costs[0] = TAC_UNREACHABLE;
    update_view(&made->view, made->map);
    *reach = made;
    return TAC_OK;
}

void tac_reach_destroy(tac_reach *reach) {
    if (!reach) return;
    const tac_allocator *allocator = &reach->tiles.grid.allocator;
    release_buffer(allocator, &reach->tiles.memory);
    release_buffer(allocator, &reach->stops.memory);
    for (int32_t i = 0; i < 2 * MAP_BUFFERS; i++)
        release_buffer(allocator, map_buffer(&reach->memory[i / MAP_BUFFERS], i % MAP_BUFFERS));
    tac__release(allocator, reach, sizeof *reach);
}

void tac__wipe_scattered(tac_reach *reach) {
    const struct distance_map *map = reach->map;
    if (!is_scattered(map)) return;
    for (uint32_t i = 0; i < map->count; i++) {
        const struct box box = box_meet(page_box(map, page_at(map, i)), map->box);
        bitmap_wipe(reach->tiles.bits, box);
        bitmap_wipe(reach->stops.bits, box);
    }
    reach->tiles.box = NO_BOX;
    reach->stops.box = NO_BOX;
}

void tac__wipe_reach(tac_reach *reach) {
    tac__wipe_scattered(reach);
    set_clear(&reach->tiles);
    set_clear(&reach->stops);
    tac__empty_map(reach->map);
}

/* Fatigue along a path, and the time that it costs a body. */
#include "path/fatigue.h"
#include "grid/terrain.h"

static uint8_t tiring_kind(const tac_terrain *terrain, tac_pos from, tac_pos to) {
    return terrain->kind_of_step ? terrain->kind_of_step(terrain->owner, from, to)
                                 : *kind_at(terrain, to);
}

tac_status tac_path_fatigue(const tac_path *path, const tac_terrain *terrain, const uint8_t *table,
                            uint32_t table_count, uint8_t *levels, uint32_t capacity,
                            uint32_t *count) {
    REQUIRE(terrain && table, TAC_ERR_NULL);
    TRY(check_path(path, &terrain->grid));
    REQUIRE(table_count == terrain->kind_count, TAC_ERR_COUNT_MISMATCH);
    for (uint32_t i = 0; i < path->count; i++)
        REQUIRE(on_grid(&terrain->grid, path_tiles(path)[i]), TAC_ERR_OUTSIDE);
    for (uint32_t i = 1; i < path->count; i++)
        REQUIRE(table[*kind_at(terrain, path_tiles(path)[i])] != TAC_BLOCKED, TAC_ERR_NO_PATH);
    TRY(check_room(levels, capacity, count, path_steps(path)));
    for (uint32_t i = 0; i < path_steps(path); i++)
        levels[i] = table[tiring_kind(terrain, path_tiles(path)[i], path_tiles(path)[i + 1])];
    return TAC_OK;
}

tac_status tac_travel_time(const uint8_t *levels, uint32_t count, tac_body body,
                           tac_travel *travel) {
    REQUIRE(travel && (levels || !count), TAC_ERR_NULL);
    REQUIRE(body.recovery, TAC_ERR_ARGUMENT);
    tac_travel total = {0, 0};
    for (uint32_t i = 0; i < count; i++) TRY(add_step_ticks(&total, step_ticks(body, levels[i])));
    *travel = total;
    return TAC_OK;
}

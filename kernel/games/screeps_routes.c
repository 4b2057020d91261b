/* What a route over a Screeps world needs: its costs and its goals. */
#include "games/screeps_world.h"
#include "grid/set.h"
#include "move/costs.h"

static uint8_t *cost_cell(tac_costs *costs, tac_pos tile) {
    return &costs->cells[ground_index(&costs->ground, tile)];
}

static void fill_from_ground(const tac_screeps_world *world, const uint8_t *table,
                             tac_costs *costs) {
    for (tac_pos tile = {0, 0}; tile.y < costs->grid.height; tile.y++) {
        for (tile.x = 0; tile.x < costs->grid.width; tile.x++) {
            const uint8_t ground = tac__ground_of_tile(world, tile);
            *cost_cell(costs, tile) = ground == TAC_SCREEPS_WALL ? TAC_BLOCKED : table[ground];
        }
    }
}

/* The tiles of every matrix are cleared before any is raised, so their order does not matter. */
enum matrix_pass { MATRIX_CLEARS, MATRIX_RAISES };

static void lay_matrix(const tac_screeps_world *world, tac_pos room, const uint8_t *matrix,
                       enum matrix_pass pass, tac_costs *costs) {
    for (int32_t i = 0; i < ROOM_TILES; i++) {
        if (!matrix[i]) continue;
        const tac_pos at = {i / TAC_SCREEPS_ROOM_SIDE, i % TAC_SCREEPS_ROOM_SIDE},
                      tile = world_tile(world, room, at);
        /* A road may tunnel through any wall but one on the edge. */
        if (on_any_edge(at) && *kind_at(world->terrain, tile) == TAC_SCREEPS_WALL) continue;
        uint8_t *cell = cost_cell(costs, tile);
        *cell = pass == MATRIX_CLEARS ? 0 : (uint8_t)max32(*cell, matrix[i]);
    }
}

tac_status tac_screeps_world_fill_costs(const tac_screeps_world *world, const uint8_t *table,
                                        const tac_pos *rooms, uint32_t room_count,
                                        const uint8_t *matrices, uint64_t size, tac_costs *costs) {
    REQUIRE(world && table && (rooms || !room_count) && (matrices || !size) && costs, TAC_ERR_NULL);
    REQUIRE_ON(&world->terrain->grid, costs);
    REQUIRE(has_own_cells(costs), TAC_ERR_UNSUPPORTED);
    REQUIRE(size == (uint64_t)room_count * ROOM_TILES, TAC_ERR_COUNT_MISMATCH);
    for (uint32_t i = 0; i < room_count; i++)
        REQUIRE(box_holds(world->rooms, rooms[i]), TAC_ERR_OUTSIDE);
    fill_from_ground(world, table, costs);
    for (size_t i = 0; i < room_count; i++)
        lay_matrix(world, rooms[i], matrices + i * ROOM_TILES, MATRIX_CLEARS, costs);
    for (size_t i = 0; i < room_count; i++)
        lay_matrix(world, rooms[i], matrices + i * ROOM_TILES, MATRIX_RAISES, costs);
    tac__derive_all(costs);
    return TAC_OK;
}

tac_status tac_screeps_world_add_range(const tac_screeps_world *world, uint32_t packed,
                                       uint32_t range, tac_set *set) {
    REQUIRE(world, TAC_ERR_NULL);
    REQUIRE_ON(&world->terrain->grid, set);
    tac_pos room, centre;
    TRY(tac_screeps_unpack(packed, &room, &centre));
    REQUIRE(box_holds(world->rooms, room), TAC_ERR_OUTSIDE);
    const int32_t reach = clamp32(range, 0, ROOM_PITCH);
    for (int32_t y = max32(centre.y - reach, 0); y <= min32(centre.y + reach, ROOM_PITCH); y++)
        for (int32_t x = max32(centre.x - reach, 0); x <= min32(centre.x + reach, ROOM_PITCH); x++)
            tac_set_add(set, world_tile(world, room, (tac_pos){x, y}));
    return TAC_OK;
}

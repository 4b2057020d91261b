/* When an atlas is used, what an update remakes, and maps too large for the comparisons. */
#include "unit.h"

enum { SIDE = 150, CELLS = 100 };

struct surveyed {
    struct table table;
    tac_atlas *atlas;
    tac_random random;
    uint8_t cells[SIDE * SIDE];
};

static int32_t update(struct surveyed *map) {
    return tac_atlas_update(map->table.context, map->atlas, map->table.costs);
}

static void open_surveyed(struct surveyed *map, tac_topology topology) {
    const tac_costs_options octile = {sizeof octile, 0, 408, 577, TAC_CORNERS_BOTH_OPEN};
    table_open(&map->table, SIDE, SIDE, topology, topology == TAC_SQUARE8 ? &octile : NULL);
    map->random = (tac_random){5};
    for (int i = 0; i < SIDE * SIDE; i++)
        map->cells[i] = (uint8_t)(tac_random_below(&map->random, 8) ? 1 + i / 9 % 3 : TAC_BLOCKED);
    map->cells[0] = map->cells[SIDE * SIDE - 1] = 1;
    OK(tac_costs_import(map->table.costs, map->cells, sizeof map->cells, NULL));
    OK(tac_atlas_create(map->table.grid, &map->atlas));
    EQ(update(map), CELLS);
}

static void close_surveyed(struct surveyed *map) {
    tac_atlas_destroy(map->atlas);
    table_close(&map->table);
}

static tac_pos any_spot(struct surveyed *map) {
    const int32_t tile = tac_random_below(&map->random, SIDE * SIDE);
    return (tac_pos){tile % SIDE, tile / SIDE};
}

/* Checks a route's cost against that with no atlas, and returns whether the atlas found it. */
static bool uses_atlas(struct surveyed *map, tac_route_query query) {
    struct table *table = &map->table;
    query.size = sizeof query;
    query.costs = table->costs;
    const int32_t cost = tac_route_find(table->context, &query, table->path);
    tac_context_take_methods(table->context);
    query.atlas = map->atlas;
    EQ(tac_route_find(table->context, &query, table->path), cost);
    if (cost >= 0 && !query.extra && !query.width)
        EQ(tac_path_cost(table->path, table->costs), cost);
    if (cost >= 0 && query.blocked)
        EQ(tac_path_clear_steps(table->path, query.blocked), tac_path_steps(table->path));
    return tac_context_take_methods(table->context) & TAC_METHOD_ATLAS;
}

Test(atlases, what_one_does_not_serve_takes_the_usual_method) {
    static struct surveyed map;
    open_surveyed(&map, TAC_SQUARE4);
    const tac_pos far = {SIDE - 1, SIDE - 1};
    TRUE(uses_atlas(&map, (tac_route_query){.to = far}));
    TRUE(uses_atlas(&map, (tac_route_query){.to = {100, 100}, .range = 7}));
    TRUE(!uses_atlas(&map, (tac_route_query){.to = {20, 20}, .range = 1}));
    TRUE(!uses_atlas(&map, (tac_route_query){.to = {100, 100}, .range = 30}));
    TRUE(!uses_atlas(&map, (tac_route_query){.to = far, .width = 2}));
    TRUE(!uses_atlas(&map, (tac_route_query){.to = far, .work_limit = SIDE * SIDE}));
    TRUE(!uses_atlas(
        &map, (tac_route_query){.to = far, .extra = map.cells, .extra_size = sizeof map.cells}));

    OK(tac_costs_set(map.table.costs, far, 9));
    TRUE(!uses_atlas(&map, (tac_route_query){.to = far}));
    EQ(update(&map), 1);
    TRUE(uses_atlas(&map, (tac_route_query){.to = far}));
    OK(tac_costs_set(map.table.costs, far, 0));
    EQ(update(&map), 0);
    TRUE(!uses_atlas(&map, (tac_route_query){.to = far}));
    close_surveyed(&map);
}

Test(atlases, an_update_remakes_only_the_cells_that_changed) {
    static struct surveyed map;
    open_surveyed(&map, TAC_SQUARE8);
    EQ(update(&map), 0);
    OK(tac_costs_set(map.table.costs, (tac_pos){22, 22}, 9));
    EQ(update(&map), 1);
    OK(tac_costs_set(map.table.costs, (tac_pos){30, 45}, 9));
    EQ(update(&map), 4);
    OK(tac_costs_import(map.table.costs, map.cells, sizeof map.cells, NULL));
    EQ(update(&map), 5);
    close_surveyed(&map);
}

/* Walls rise and fall while a crowd grows, so the landmarks age and routes meet ever more pieces.
 */
Test(atlases, stay_exact_through_edits_and_among_pieces) {
    static struct surveyed map;
    for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_ODD_Q; topology++) {
        open_surveyed(&map, topology);
        int used = 0;
        for (int32_t round = 0; round < 100; round++) {
            const tac_pos wall = any_spot(&map);
            for (int32_t i = 0; i < 40 && wall.x + i < SIDE && wall.y + i < SIDE; i++)
                OK(tac_costs_set(
                    map.table.costs,
                    (tac_pos){wall.x + (round % 2 ? i : 0), wall.y + (round % 2 ? 0 : i)},
                    round % 4 < 2 ? TAC_BLOCKED : 1));
            if (round % 6 == 0) OK(tac_set_clear(map.table.set));
            for (int i = 0; i < 15; i++) OK(tac_set_add(map.table.set, any_spot(&map)));
            TRUE(update(&map) >= 0);
            const tac_pos from = any_spot(&map), to = any_spot(&map);
            used += uses_atlas(&map,
                               (tac_route_query){.from = from, .to = to, .blocked = map.table.set});
        }
        TRUE(used > 30);
        close_surveyed(&map);
    }
}

Test(atlases, leave_a_crowd_to_the_usual_methods) {
    static struct surveyed map;
    open_surveyed(&map, TAC_SQUARE8);
    TRUE(update(&map) >= 0);
    for (int i = 0; i < 400; i++) OK(tac_set_add(map.table.set, any_spot(&map)));
    int used = 0;
    for (int i = 0; i < 20; i++) {
        const tac_pos from = any_spot(&map), to = any_spot(&map);
        used +=
            uses_atlas(&map, (tac_route_query){.from = from, .to = to, .blocked = map.table.set});
    }
    TRUE(used == 0);
    close_surveyed(&map);
}

Test(atlases, every_tier_makes_the_same) {
    static struct surveyed map;
    static tac_pos tiles[2][SIDE * SIDE];
    open_surveyed(&map, TAC_SQUARE8);
    for (tac_tier tier = TAC_TIER_PLAIN; tier < TAC_TIER_AVX2; tier++) {
        tac_context *context = NULL;
        tac_atlas *other = NULL;
        if (tac_context_create(&(tac_context_options){sizeof(tac_context_options), .tier = tier},
                               &context) < 0)
            continue;
        OK(tac_atlas_create(map.table.grid, &other));
        EQ(tac_atlas_update(context, other, map.table.costs), CELLS);
        for (int i = 0; i < 40; i++) {
            tac_route_query query = {
                .size = sizeof query, .to = any_spot(&map), .range = 1, .costs = map.table.costs};
            uint32_t counts[2] = {0, 0};
            for (int own = 0; own < 2; own++) {
                query.atlas = own ? other : map.atlas;
                if (tac_route_find(context, &query, map.table.path) >= 0)
                    OK(tac_path_list(map.table.path, tiles[own], SIDE * SIDE, &counts[own]));
            }
            EQ(counts[0], counts[1]);
            EQ(memcmp(tiles[0], tiles[1], counts[0] * sizeof **tiles), 0);
        }
        tac_atlas_destroy(other);
        tac_context_destroy(context);
    }
    close_surveyed(&map);
}

/* One winding corridor of dear tiles costs more than an atlas counts to, and less than a route may.
 */
Test(atlases, a_route_too_dear_for_one_is_still_found) {
    enum { LONG = 200 };
    static struct surveyed map;
    const tac_costs_options dear = {sizeof dear, 0, TAC_MAX_FACTOR, TAC_MAX_FACTOR,
                                    TAC_CORNERS_BOTH_OPEN};
    table_open(&map.table, LONG, LONG, TAC_SQUARE8, &dear);
    static uint8_t cells[LONG][LONG];
    for (int y = 0; y < LONG; y++)
        for (int x = 0; x < LONG; x++)
            cells[y][x] = y % 2 && x != (y % 4 == 1 ? LONG - 1 : 0) ? TAC_BLOCKED : 63;
    OK(tac_costs_import(map.table.costs, (uint8_t *)cells, sizeof cells, NULL));
    OK(tac_atlas_create(map.table.grid, &map.atlas));
    TRUE(update(&map) > 0);
    TRUE(uses_atlas(&map, (tac_route_query){.to = {0, 150}}));
    TRUE(!uses_atlas(&map, (tac_route_query){.to = {0, LONG - 2}}));
    TRUE(tac_path_cost(map.table.path, map.table.costs) > 1 << 30);
    close_surveyed(&map);
}

/* The update remakes one cell and is refused room for the next, and then the edits are undone. */
Test(atlases, a_failed_update_is_not_forgotten_when_the_map_is_restored) {
    static struct surveyed map;
    open_surveyed(&map, TAC_SQUARE4);
    struct table *table = &map.table;
    tac_costs *saved = NULL;
    OK(tac_costs_create(table->grid, NULL, &saved));
    OK(tac_costs_copy(saved, table->costs));
    OK(tac_costs_set(table->costs, (tac_pos){7, 7}, 9));
    for (int32_t x = 60; x < 120; x++) OK(tac_costs_set(table->costs, (tac_pos){x, 90}, 1));
    table->ledger.refused_call = table->ledger.calls + 1;
    EQ(update(&map), TAC_ERR_NO_MEMORY);
    OK(tac_costs_copy(table->costs, saved));
    TRUE(!uses_atlas(&map, (tac_route_query){.to = {SIDE - 1, SIDE - 1}}));
    TRUE(update(&map) > 0);
    tac_costs_destroy(saved);
    close_surveyed(&map);
}

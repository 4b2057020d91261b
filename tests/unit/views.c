/* Worked cases of views and lines of fire, their refusals, and sight that is very long. */
#include "unit.h"

static tac_set *set_of(const struct table *table, const tac_pos *tiles, uint32_t count) {
    tac_set *set;
    OK(tac_set_create(table->grid, &set));
    OK(tac_set_add_all(set, tiles, count));
    return set;
}

static int32_t count_seen(struct table *table, const tac_obstacles *obstacles, tac_eye eye,
                          uint32_t flags) {
    OK(tac_view_visible(table->context, obstacles, &eye, 1, flags, table->set));
    return tac_set_count(table->set);
}

Test(views, light_the_walls_of_a_corridor) {
    struct table table;
    table_open(&table, 13, 3, TAC_SQUARE8, NULL);
    tac_set *walls = set_of(&table, NULL, 0);
    for (int32_t i = 0; i < 26; i++) OK(tac_set_add(walls, (tac_pos){i / 2, i % 2 * 2}));
    const tac_obstacles obstacles = {.size = sizeof obstacles, .opaque = walls};
    const tac_eye eye = {{6, 1}, UINT32_MAX};
    EQ(count_seen(&table, &obstacles, eye, 0), 13 + 10);
    EQ(count_seen(&table, &obstacles, eye, TAC_VIEW_LIT_WALLS), 13 + 26);
    tac_set_destroy(walls);
    table_close(&table);
}

Test(views, seal_a_diagonal_wall) {
    static const tac_pos diagonal[] = {{0, 5}, {1, 4}, {2, 3}, {3, 2}, {4, 1}, {5, 0}};
    const tac_eye eye = {{1, 1}, 9};
    struct table table;
    table_open(&table, 6, 6, TAC_SQUARE8, NULL);
    tac_set *wall = set_of(&table, diagonal, 6), *stop = set_of(&table, &eye.at, 1);
    tac_shape *rifle;
    OK(tac_shape_create(table.grid, &(tac_range){0, 9}, 1, 0, &rifle));
    tac_obstacles obstacles = {.size = sizeof obstacles, .opaque = wall};
    for (; obstacles.flags <= TAC_OBSTACLES_SEALED; obstacles.flags++) {
        const int32_t expected = 21 + (obstacles.flags ? 0 : 7);
        EQ(count_seen(&table, &obstacles, eye, 0), expected);
        EQ(tac_view_sees(&obstacles, eye, (tac_pos){3, 3}, 0), !obstacles.flags);
        OK(tac_shape_area_past(table.context, rifle, stop, &obstacles, table.set));
        EQ(tac_set_count(table.set), expected);
        OK(tac_shape_firing_tiles_past(table.context, rifle, stop, (tac_pos){3, 3}, &obstacles,
                                       table.set));
        EQ(tac_set_count(table.set), !obstacles.flags);
    }
    tac_shape_destroy(rifle);
    tac_set_destroy(stop);
    tac_set_destroy(wall);
    table_close(&table);
}

Test(views, have_three_outlines) {
    struct table table;
    table_open(&table, 13, 13, TAC_SQUARE4, NULL);
    tac_set *none = set_of(&table, NULL, 0);
    const tac_obstacles obstacles = {.size = sizeof obstacles, .opaque = none};
    const tac_eye eye = {{6, 6}, 5};
    EQ(count_seen(&table, &obstacles, eye, 0), 61);
    EQ(count_seen(&table, &obstacles, eye, TAC_VIEW_ROUND), 81);
    EQ(count_seen(&table, &obstacles, eye, TAC_VIEW_CHEBYSHEV), 121);
    tac_set_destroy(none);
    table_close(&table);
}

Test(views, stop_at_a_wall_between_tiles_either_way) {
    struct table table;
    table_open(&table, 5, 1, TAC_SQUARE4, NULL);
    tac_walls *walls;
    OK(tac_walls_create(table.grid, &walls));
    OK(tac_walls_set(walls, (tac_pos){1, 0}, TAC_EAST, 1));
    EQ(tac_walls_get(walls, (tac_pos){2, 0}, TAC_WEST), 1);
    const tac_obstacles obstacles = {.size = sizeof obstacles, .walls = walls};
    EQ(count_seen(&table, &obstacles, (tac_eye){{1, 0}, 9}, 0), 2);
    EQ(count_seen(&table, &obstacles, (tac_eye){{4, 0}, 9}, 0), 3);
    OK(tac_walls_set(walls, (tac_pos){2, 0}, TAC_WEST, 0));
    EQ(count_seen(&table, &obstacles, (tac_eye){{4, 0}, 9}, 0), 5);
    tac_walls_destroy(walls);
    table_close(&table);
}

Test(views, refuse_bad_input_and_keep_the_result) {
    struct table table;
    table_open(&table, 4, 4, TAC_HEX_ODD_Q, NULL);
    tac_walls *walls;
    OK(tac_walls_create(table.grid, &walls));
    EQ(tac_walls_set(walls, (tac_pos){1, 1}, TAC_EAST, 1), TAC_ERR_DIRECTION);
    EQ(tac_walls_set(walls, (tac_pos){1, 0}, TAC_NORTH, 1), TAC_ERR_OUTSIDE);
    EQ(tac_walls_get(walls, (tac_pos){INT32_MIN, INT32_MAX}, TAC_SOUTH), 0);
    const tac_eye eye = {{1, 1}, 3};
    OK(tac_set_add(table.set, (tac_pos){3, 3}));
    tac_obstacles obstacles = {.size = sizeof obstacles};
    EQ(tac_view_visible(table.context, &obstacles, &eye, 1, 0, table.set), TAC_ERR_NULL);
    obstacles.walls = walls;
    EQ(tac_view_visible(table.context, &obstacles, &eye, 1, TAC_VIEW_ROUND, table.set),
       TAC_ERR_UNSUPPORTED);
    EQ(tac_view_visible(table.context, &obstacles, &eye, 1, 2 * TAC_VIEW_ROUND, table.set),
       TAC_ERR_UNKNOWN_OPTION);
    const tac_weapon both = {
        .size = sizeof both, .shape = table.shape, .opaque = table.set, .obstacles = &obstacles};
    table.piece.weapons = &both;
    table.piece.weapon_count = 1;
    EQ(tac_threats_add(table.context, table.threats, &table.piece), TAC_ERR_UNSUPPORTED);
    obstacles.flags = 2 * TAC_OBSTACLES_LEAN;
    EQ(tac_view_visible(table.context, &obstacles, &eye, 1, 0, table.set), TAC_ERR_UNKNOWN_OPTION);
    EQ(tac_set_count(table.set), 1);
    EQ(tac_threats_count(table.threats), 0);
    tac_walls_destroy(walls);
    table_close(&table);
}

/* Rounding in the slopes would show first on the longest lines. */
Test(views, agree_with_single_lines_across_the_largest_grid) {
    for (tac_topology topology = TAC_SQUARE8; topology <= TAC_HEX_EVEN_R; topology++) {
        struct table table;
        table_open(&table, TAC_MAX_SIDE, 150, topology, NULL);
        tac_set *pillars = set_of(&table, NULL, 0);
        tac_random random = {7};
        for (int i = 0; i < 60; i++) {
            const int32_t x = tac_random_below(&random, TAC_MAX_SIDE);
            OK(tac_set_add(pillars, (tac_pos){x, tac_random_below(&random, 150)}));
        }
        const tac_obstacles obstacles = {.size = sizeof obstacles, .opaque = pillars};
        const tac_eye eye = {{3, 70}, UINT32_MAX};
        TRUE(count_seen(&table, &obstacles, eye, 0) > TAC_MAX_SIDE);
        for (tac_pos at = {TAC_MAX_SIDE - 4, 0}; at.x < TAC_MAX_SIDE; at.x++)
            for (at.y = 0; at.y < 150; at.y++)
                EQ(tac_set_contains(table.set, at), tac_view_sees(&obstacles, eye, at, 0));
        tac_set_destroy(pillars);
        table_close(&table);
    }
}

Test(sight, dims_past_the_rows_that_a_look_keeps) {
    static const tac_sight_rule rules[] = {
        {.amount = 1}, {.amount = 9}, {.effect = TAC_SIGHT_ENDS}};
    for (tac_topology topology = TAC_SQUARE8; topology <= TAC_HEX_EVEN_R; topology++) {
        struct table table;
        table_open(&table, 200, 40, topology, NULL);
        tac_terrain *terrain;
        tac_sight *sight;
        OK(tac_terrain_create(table.grid, 3, &terrain));
        OK(tac_sight_create(table.grid, rules, 3, NULL, &sight));
        for (int32_t i = 1; i < 200; i++)
            OK(tac_terrain_set(terrain, (tac_pos){i, i * i % 37}, i % 16 ? 1 : 2));
        const tac_eye eye = {{2, 20}, 220};
        OK(tac_sight_visible(table.context, sight, terrain, &eye, 1, table.set));
        int distant = 0;
        REF_EACH_TILE(((ref_grid){.width = 200, .height = 40}), at) {
            EQ(tac_set_contains(table.set, at), tac_sight_sees(sight, terrain, eye, at));
            distant += at.x > 150 && tac_set_contains(table.set, at);
        }
        TRUE(distant > 100 && distant < 49 * 40);
        tac_sight_destroy(sight);
        tac_terrain_destroy(terrain);
        table_close(&table);
    }
}

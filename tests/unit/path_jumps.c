/* Paths that take links. */
#include "expect_path.h"

/* A row with a one-way link of cost 3, and the path of a reach that takes it. */
static void open_linked_row(struct table *table) {
    table_open(table, 12, 1, TAC_SQUARE4, NULL);
    link_tiles(table->costs, 3, (tac_pos){1, 0}, (tac_pos){9, 0});
    OK(tac_reach_compute(table->context, table->reach, &table->piece));
    OK(tac_reach_path(table->reach, (tac_pos){10, 0}, table->path));
    TRUE(has_tiles(table->path, TILES({0, 0}, {1, 0}, {9, 0}, {10, 0})));
}

Test(jumps, of_a_reach_are_condensed_and_saved) {
    struct table table;
    open_linked_row(&table);
    uint8_t directions[3], bytes[30];
    tac_pos origin, exit;
    uint32_t count = 0;
    OK(tac_path_condense(table.path, &origin, directions, 3, &count));
    TRUE(count == 3 && directions[0] == TAC_EAST && directions[1] == TAC_BY_LINK);
    EQ(tac_path_exits(table.path, NULL, 0, &count), TAC_ERR_BUFFER);
    OK(tac_path_exits(table.path, &exit, 1, &count));
    TRUE(count == 1 && exit.x == 9);
    OK(tac_path_save(table.path, bytes, sizeof bytes, &count));
    TRUE(count == sizeof bytes && bytes[2] == 2);

    OK(tac_path_cut(table.path, table.costs, 3));
    OK(tac_path_save(table.path, bytes, sizeof bytes, &count));
    TRUE(count == 21 && bytes[2] == 1);
    table_close(&table);
}

Test(jumps, are_refused_where_the_first_release_refused_them) {
    struct table table;
    open_linked_row(&table);
    uint8_t bytes[32];
    tac_pos at = {0, 0};
    uint32_t count = 0;
    OK(tac_path_assign(table.path, TILES({2, 0}, {9, 0})));
    EQ(tac_path_save(table.path, bytes, sizeof bytes, &count), TAC_ERR_NOT_ADJACENT);
    EQ(tac_path_condense(table.path, &at, bytes, sizeof bytes, &count), TAC_ERR_NOT_ADJACENT);
    EQ(tac_path_exits(table.path, &at, 1, &count), TAC_ERR_NOT_ADJACENT);
    EQ(tac_path_cost(table.path, table.costs), TAC_ERR_NOT_ADJACENT);
    EQ(tac_path_cut(table.path, table.costs, 9), TAC_ERR_NOT_ADJACENT);
    EQ(tac_path_expand(table.path, at, (uint8_t[]){TAC_BY_LINK}, 1), TAC_ERR_DIRECTION);
    EQ(tac_condensed_get(TAC_SQUARE4, at, (uint8_t[]){TAC_BY_LINK}, 1, 1, &at), TAC_ERR_DIRECTION);
    TRUE(has_tiles(table.path, TILES({2, 0}, {9, 0})));
    table_close(&table);
}

Test(jumps, each_need_an_exit_elsewhere) {
    struct table table;
    open_linked_row(&table);
    tac_path *path = table.path;
    const uint8_t jump[] = {TAC_BY_LINK, TAC_BY_LINK};
    const tac_pos origin = {0, 0};
    EQ(tac_path_assign_with_jumps(path, TILES({4, 0}, {4, 0})), TAC_ERR_ARGUMENT);
    EQ(tac_path_expand_with_jumps(path, origin, jump, 2, TILES({4, 0})), TAC_ERR_ARGUMENT);
    EQ(tac_path_expand_with_jumps(path, origin, jump, 0, TILES({4, 0})), TAC_ERR_ARGUMENT);
    EQ(tac_path_expand_with_jumps(path, origin, jump, 1, TILES({0, 0})), TAC_ERR_ARGUMENT);
    EQ(tac_path_expand_with_jumps(path, origin, jump, 1, TILES({INT32_MIN, 0})), TAC_ERR_LIMIT);
    EQ(tac_path_count(path), 4);
    /* A field's link may lead to a neighbour. */
    OK(tac_path_expand_with_jumps(path, origin, jump, 2, TILES({1, 0}, {7, 7})));
    TRUE(has_tiles(path, TILES({0, 0}, {1, 0}, {7, 7})));
    table_close(&table);
}

Test(jumps, are_followed_both_ways) {
    struct table table;
    open_linked_row(&table);
    tac_cursor cursor = {TAC_NO_INDEX, TAC_FORWARD};
    tac_pos next = {0, 0};
    for (int held_up = 0; held_up < 2; held_up++) {
        EQ(tac_path_follow(table.path, (tac_pos){1, 0}, &cursor, &next), TAC_FOLLOW_STEP);
        EQ(next.x, 9);
    }
    cursor.heading = TAC_BACKWARD;
    EQ(tac_path_follow(table.path, next, &cursor, &next), TAC_FOLLOW_STEP);
    EQ(next.x, 1);
    EQ(tac_path_follow(table.path, (tac_pos){5, 0}, &cursor, &next), TAC_FOLLOW_OFF_PATH);
    table_close(&table);
}

Test(jumps, enter_their_exit_alone) {
    struct table table;
    open_linked_row(&table);
    OK(tac_set_add(table.set, (tac_pos){5, 0}));
    EQ(tac_path_clear_steps(table.path, table.set), 3);
    OK(tac_set_add(table.set, (tac_pos){9, 0}));
    EQ(tac_path_clear_steps(table.path, table.set), 1);

    tac_terrain *terrain = NULL;
    uint8_t levels[3];
    uint32_t count = 0;
    OK(tac_terrain_create(table.grid, 2, &terrain));
    OK(tac_terrain_set(terrain, (tac_pos){9, 0}, 1));
    OK(tac_path_fatigue(table.path, terrain, (uint8_t[]){2, 10}, 2, levels, 3, &count));
    TRUE(count == 3 && levels[0] == 2 && levels[1] == 10 && levels[2] == 2);
    tac_terrain_destroy(terrain);
    table_close(&table);
}

Test(jumps, without_a_link_are_forbidden) {
    struct table table;
    open_linked_row(&table);
    EQ(tac_path_cost(table.path, table.costs), 5);
    OK(tac_path_reverse(table.path));
    EQ(tac_path_cost(table.path, table.costs), TAC_ERR_NO_PATH);
    OK(tac_path_reverse(table.path));
    OK(tac_costs_remove_link(table.costs, 1));
    EQ(tac_path_cost(table.path, table.costs), TAC_ERR_NO_PATH);
    OK(tac_path_cut(table.path, table.costs, 99));
    TRUE(has_tiles(table.path, TILES({0, 0}, {1, 0})));
    table_close(&table);
}

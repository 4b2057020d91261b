/* Worked cases of cover, leaning and traces, and their refusals. */
#include "pictures.h"

Test(cover, comes_from_obstacles_and_is_flanked) {
    struct table table;
    table_open(&table, 5, 3, TAC_SQUARE8, NULL);
    tac_cover *cover;
    tac_walls *walls;
    OK(tac_cover_create(table.grid, &cover));
    OK(tac_walls_create(table.grid, &walls));
    const tac_pos soldier = {2, 1}, east = {4, 1}, north_east = {3, 0}, south = {2, 2};
    OK(tac_walls_set(walls, soldier, TAC_NORTH, 1));
    const tac_obstacles by_level[] = {
        {.size = sizeof *by_level, .opaque = draw_set(table.set, "...../...x./.....")},
        {.size = sizeof *by_level, .walls = walls}};
    OK(tac_cover_derive(cover, by_level, 2, 0));
    EQ(tac_cover_against(cover, soldier, &east, 1), 1);
    EQ(tac_cover_against(cover, soldier, &north_east, 1), 2);
    EQ(tac_cover_against(cover, soldier, (tac_pos[]){north_east, south}, 2), 0);
    EQ(tac_cover_against(cover, soldier, &(tac_pos){5, 1}, 1), TAC_MAX_COVER);
    tac_weapon rifle = {.size = sizeof rifle, .shape = table.shape, .cover = cover};
    OK(tac_weapon_firing_tiles(table.context, &rifle, draw_set(table.set, "xxxxx/xx.xx/xxxxx"),
                               soldier, table.set));
    SHOWS(set_picture(&table, table.set), "...../xx.../xxx..");
    rifle.cover_limit = TAC_MAX_COVER + 1;
    EQ(tac_weapon_area(table.context, &rifle, table.set, table.set), TAC_ERR_ARGUMENT);
    tac_walls_destroy(walls);
    tac_cover_destroy(cover);
    table_close(&table);
}

Test(cover, is_left_alone_by_a_refused_call) {
    struct table table;
    table_open(&table, 2, 1, TAC_SQUARE8, NULL);
    tac_cover *cover;
    OK(tac_cover_create(table.grid, &cover));
    const tac_pos at = {0, 0};
    const tac_obstacles some[TAC_MAX_COVER + 1] = {{.size = sizeof *some, .opaque = table.set},
                                                   {.size = sizeof *some}};
    OK(tac_cover_set(cover, at, TAC_WEST, 2));
    EQ(tac_cover_set(cover, at, TAC_WEST, TAC_MAX_COVER + 1), TAC_ERR_ARGUMENT);
    EQ(tac_cover_set(cover, at, TAC_NORTH_WEST, 1), TAC_ERR_DIRECTION);
    EQ(tac_cover_set(cover, (tac_pos){2, 0}, TAC_WEST, 1), TAC_ERR_OUTSIDE);
    EQ(tac_cover_import(cover, TAC_WEST, (uint8_t[]){1, TAC_MAX_COVER + 1}, 2, NULL),
       TAC_ERR_ARGUMENT);
    EQ(tac_cover_derive(cover, some, 2, 0), TAC_ERR_NULL);
    EQ(tac_cover_derive(cover, some, TAC_MAX_COVER + 1, 0), TAC_ERR_LIMIT);
    EQ(tac_cover_get(cover, at, TAC_WEST), 2);
    OK(tac_cover_derive(cover, NULL, 0, 0));
    EQ(tac_cover_get(cover, at, TAC_WEST), 0);
    tac_cover_destroy(cover);
    table_close(&table);
}

Test(leaning, steps_out_from_behind_a_corner) {
    struct table table;
    table_open(&table, 6, 2, TAC_SQUARE8, NULL);
    tac_obstacles corner = {.size = sizeof corner, .opaque = draw_set(table.set, "....../.xxx..")};
    const tac_pos soldier = {0, 1}, alien = {4, 1};
    tac_trace trace;
    EQ(tac_obstacles_trace(&corner, soldier, alien, &trace), 0);
    EQ(trace.cause, TAC_TRACE_OPAQUE);
    EQ(trace.before.x, 0);
    EQ(trace.at.x, 1);
    corner.flags = TAC_OBSTACLES_LEAN;
    EQ(tac_obstacles_trace(&corner, soldier, alien, &trace), 1);
    EQ(trace.from.y, 0);
    EQ(trace.to.y, 0);
    EQ(tac_view_sees(&corner, (tac_eye){soldier, 9}, alien, TAC_VIEW_LIT_WALLS),
       TAC_ERR_UNSUPPORTED);
    table_close(&table);
}

Test(traces, do_not_blame_the_cover_that_the_eye_can_lean_round) {
    struct table table;
    table_open(&table, 7, 3, TAC_SQUARE8, NULL);
    const tac_obstacles walls = {.size = sizeof walls,
                                 .flags = TAC_OBSTACLES_LEAN,
                                 .opaque = draw_set(table.set, "....x../.x..x../....x..")};
    const tac_eye soldier = {{0, 1}, 9};
    tac_trace trace;
    EQ(tac_obstacles_trace(&walls, soldier.at, (tac_pos){6, 1}, &trace), 0);
    EQ(trace.at.x, 4);
    EQ(tac_view_sees(&walls, soldier, soldier.at, TAC_OBSTACLES_LEAN), TAC_ERR_UNKNOWN_OPTION);
    table_close(&table);
}

Test(traces, tell_a_wall_from_a_sealed_corner) {
    struct table table;
    table_open(&table, 3, 3, TAC_SQUARE8, NULL);
    tac_walls *walls;
    OK(tac_walls_create(table.grid, &walls));
    OK(tac_walls_set(walls, (tac_pos){1, 1}, TAC_EAST, 1));
    const tac_obstacles obstacles = {.size = sizeof obstacles,
                                     .flags = TAC_OBSTACLES_SEALED | TAC_OBSTACLES_LEAN,
                                     .opaque = draw_set(table.set, ".x./x../..."),
                                     .walls = walls};
    tac_trace trace;
    /* Ends that touch never lean. */
    EQ(tac_obstacles_trace(&obstacles, (tac_pos){1, 1}, (tac_pos){2, 1}, &trace), 0);
    EQ(trace.cause, TAC_TRACE_WALL);
    EQ(tac_obstacles_trace(&obstacles, (tac_pos){2, 2}, (tac_pos){0, 0}, &trace), 0);
    EQ(trace.cause, TAC_TRACE_SEALED);
    EQ(trace.before.x, 1);
    EQ(trace.at.x, 0);
    EQ(tac_obstacles_trace(&obstacles, (tac_pos){2, 2}, (tac_pos){INT32_MAX, 0}, &trace), 0);
    EQ(trace.cause, TAC_TRACE_OUTSIDE);
    tac_walls_destroy(walls);
    table_close(&table);
}

/* Only from the tile east of it is there a line. Near a seam, that too must be unrolled. */
Test(leaning, a_target_may_step_out_past_the_end_of_a_range) {
    struct table table;
    table_open_round(&table, 40, 9, TAC_SQUARE8, TAC_GRID_WRAPS_X);
    const tac_pos target = {3, 3};
    tac_walls *walls = NULL;
    tac_shape *shape = NULL;
    tac_set *struck = NULL;
    OK(tac_walls_create(table.grid, &walls));
    OK(tac_walls_set(walls, target, TAC_NORTH, 1));
    OK(tac_set_add_all(table.set, (const tac_pos[]){{2, 2}, {2, 3}}, 2));
    OK(tac_shape_create(table.grid, &(tac_range){1, 3}, 1, 0, &shape));
    OK(tac_set_create(table.grid, &struck));
    OK(tac_set_add(struck, (tac_pos){0, 0}));
    const tac_obstacles corner = {sizeof corner, TAC_OBSTACLES_LEAN, table.set, .walls = walls};
    OK(tac_shape_area_past(table.context, shape, struck, &corner, struck));
    EQ(tac_set_contains(struck, target), 1);
    tac_set_destroy(struck);
    tac_shape_destroy(shape);
    tac_walls_destroy(walls);
    table_close(&table);
}

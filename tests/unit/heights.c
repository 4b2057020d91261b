/* Worked cases of heights, and their refusals. */
#include "pictures.h"

/* A digit for each tile, with '/' between rows. */
static tac_heights *draw_heights(const struct table *table, const char *picture) {
    tac_heights *heights;
    OK(tac_heights_create(table->grid, &heights));
    for (tac_pos at = {0, 0}; *picture; picture++) {
        if (*picture != '/') OK(tac_heights_set(heights, at, (uint32_t)(*picture - '0')));
        at = *picture == '/' ? (tac_pos){0, at.y + 1} : (tac_pos){at.x + 1, at.y};
    }
    return heights;
}

Test(heights, serve_a_knight_and_a_thief) {
    struct table table;
    table_open(&table, 7, 1, TAC_SQUARE4, NULL);
    tac_heights *heights = draw_heights(&table, "3023300");
    tac_costs *thief;
    OK(tac_costs_create(table.grid, NULL, &thief));
    const uint8_t free[] = {0, 0, 0}, knight[] = {2, 1};
    OK(tac_costs_follow_heights(table.costs, heights, knight, 1, knight, 2));
    OK(tac_costs_follow_heights(thief, heights, free, 3, free, 3));
    table.piece.at = (tac_pos){2, 0};
    SHOWS(reach_picture(&table), ".2034..");
    table.piece.costs = thief;
    SHOWS(reach_picture(&table), "2101234");
    /* A map outlives its heights, with its last costs. */
    tac_heights_destroy(heights);
    OK(tac_costs_set(thief, (tac_pos){3, 0}, 2));
    EQ(tac_costs_step(table.costs, (tac_pos){2, 0}, (tac_pos){3, 0}), 3);
    SHOWS(reach_picture(&table), "2102345");
    tac_costs_destroy(thief);
    table_close(&table);
}

Test(heights, give_way_to_a_road_and_a_ladder) {
    struct table table;
    table_open(&table, 4, 1, TAC_SQUARE4, NULL);
    tac_heights *heights = draw_heights(&table, "0199");
    OK(tac_costs_follow_heights(table.costs, heights, &(uint8_t){254}, 1, NULL, 0));
    OK(tac_costs_set(table.costs, (tac_pos){1, 0}, 254));
    EQ(tac_costs_step(table.costs, (tac_pos){0, 0}, (tac_pos){1, 0}), 508);
    table_edge(&table, (tac_pos){0, 0}, (tac_pos){1, 0}, tac_edge_costing(1));
    table_edge(&table, (tac_pos){1, 0}, (tac_pos){2, 0}, tac_edge_costing(1));
    SHOWS(reach_picture(&table), "01..");
    const tac_pos ladder[] = {{1, 0}, {2, 0}};
    OK(tac_costs_set_link(table.costs, &(tac_link){sizeof(tac_link), .cost = 2, .entries = ladder,
                                                   .entry_count = 2}));
    SHOWS(reach_picture(&table), "0134");
    tac_heights_destroy(heights);
    table_close(&table);
}

Test(heights, make_fields_stale_and_are_repaired_without_allocating) {
    struct table table;
    table_open(&table, 40, 40, TAC_SQUARE4, NULL);
    tac_heights *heights = draw_heights(&table, "");
    OK(tac_costs_follow_heights(table.costs, heights, &(uint8_t){5}, 1, &(uint8_t){0}, 1));
    const tac_pos goal = {0, 0}, far = {39, 39};
    tac_goals *goals;
    OK(tac_goals_create(table.grid, &goals));
    OK(tac_goals_add_kind(goals, table.costs));
    OK(tac_set_add(table.set, goal));
    OK(tac_goals_assign(goals, table.set));
    EQ(tac_goals_distance(table.context, goals, 0, far), 77);
    const tac_field_query query = {.size = sizeof query,
                                   .flags = TAC_FIELD_REPAIR | TAC_FIELD_FROM_SOURCES,
                                   .costs = table.costs,
                                   .seeds = &goal,
                                   .seed_count = 1};
    OK(tac_field_compute(table.context, table.field, &query));
    const int64_t allocations = table.ledger.calls;
    OK(tac_heights_set(heights, far, 1));
    EQ(table.ledger.calls, allocations);
    EQ(tac_goals_peek(goals, 0, far), TAC_ERR_STALE);
    tac_context_take_methods(table.context);
    OK(tac_field_compute(table.context, table.field, &query));
    TRUE(tac_context_take_methods(table.context) & TAC_METHOD_REPAIR);
    EQ(table_value(&table, far), 78 + 5);
    tac_goals_destroy(goals);
    tac_heights_destroy(heights);
    table_close(&table);
}

Test(heights, update_only_the_threats_near_an_edit) {
    struct table table;
    table_open(&table, 90, 3, TAC_SQUARE4, NULL);
    tac_heights *heights = draw_heights(&table, ""), *tops = draw_heights(&table, "");
    const tac_obstacles hills = {.size = sizeof hills, .heights = heights, .tops = tops};
    const tac_weapon bow = {.size = sizeof bow, .shape = table.shape, .obstacles = &hills};
    tac_piece pieces[3];
    for (uint32_t id = 0; id < 3; id++)
        pieces[id] = (tac_piece){.size = sizeof *pieces,
                                 .id = id,
                                 .at = {5 + 40 * (int32_t)id, 1},
                                 .costs = id ? table.costs : NULL,
                                 .weapons = &bow,
                                 .weapon_count = 1};
    OK(tac_threats_add_all(table.context, table.threats, pieces, 3, 0));
    EQ(tac_threats_update(table.context, table.threats, pieces, 3, 0, NULL, 0), 0);
    for (int32_t x = 6; x < 90; x += 40) {
        EQ(tac_threats_safe(table.threats, (tac_pos){x + 1, 1}), 0);
        OK(tac_heights_set(heights, (tac_pos){x, 1}, 1));
        OK(tac_heights_set(tops, (tac_pos){x, 1}, 3));
        EQ(tac_threats_update(table.context, table.threats, pieces, 3, 0, NULL, 0), 1);
        EQ(tac_threats_safe(table.threats, (tac_pos){x + 1, 1}), 1);
    }
    const uint8_t level[90 * 3] = {0};
    OK(tac_heights_import(tops, level, sizeof level, NULL));
    EQ(tac_threats_update(table.context, table.threats, pieces, 3, 0, NULL, 0), 3);
    EQ(tac_threats_safe(table.threats, (tac_pos){7, 1}), 0);
    tac_heights_destroy(heights);
    tac_heights_destroy(tops);
    table_close(&table);
}

Test(heights, show_a_peak_behind_a_hill) {
    struct table table;
    table_open(&table, 5, 1, TAC_SQUARE4, NULL);
    tac_heights *heights = draw_heights(&table, "01020");
    tac_obstacles hills = {
        .size = sizeof hills, .flags = TAC_OBSTACLES_LEVEL_RULE, .heights = heights};
    const tac_eye eye = {{0, 0}, UINT32_MAX};
    OK(tac_view_visible(table.context, &hills, &eye, 1, 0, table.set));
    SHOWS(set_picture(&table, table.set), "xx.x.");
    hills.flags = 0;
    OK(tac_view_visible(table.context, &hills, &eye, 1, 0, table.set));
    SHOWS(set_picture(&table, table.set), "xx...");
    tac_trace trace;
    EQ(tac_obstacles_trace(&hills, eye.at, (tac_pos){3, 0}, &trace), 0);
    EQ(trace.cause, TAC_TRACE_HEIGHT);
    EQ(trace.at.x, 1);
    hills.eye_height = 1;
    EQ(tac_obstacles_trace(&hills, eye.at, (tac_pos){3, 0}, &trace), 1);
    tac_heights_destroy(heights);
    table_close(&table);
}

Test(heights, stretch_each_range_downhill_and_never_below_its_least) {
    struct table table;
    table_open(&table, 11, 1, TAC_SQUARE4, NULL);
    tac_heights *heights = draw_heights(&table, "11111599999");
    tac_shape *shape;
    OK(tac_shape_create(table.grid, (tac_range[]){{1, 2}, {3, 2}}, 2, TAC_SHAPE_OMIT_OWN_TILES,
                        &shape));
    tac_weapon bow = {.size = sizeof bow, .shape = shape, .heights = heights, .range_per = 2};
    OK(tac_weapon_area(table.context, &bow, draw_set(table.set, ".....x....."), table.set));
    SHOWS(set_picture(&table, table.set), ".xxxx.x....");
    bow.flags = TAC_WEAPON_LIMITS_ABOVE;
    OK(tac_weapon_area(table.context, &bow, draw_set(table.set, ".....x....."), table.set));
    SHOWS(set_picture(&table, table.set), ".xxxx......");
    OK(tac_weapon_firing_tiles(table.context, &bow, draw_set(table.set, "xxxxxxxxxxx"),
                               (tac_pos){2, 0}, table.set));
    SHOWS(set_picture(&table, table.set), "xx.xxxxxx..");
    tac_shape_destroy(shape);
    tac_heights_destroy(heights);
    table_close(&table);
}

Test(heights, refuse_a_weapon_that_would_not_do_what_was_meant) {
    struct table table;
    table_open(&table, 4, 4, TAC_SQUARE4, NULL);
    tac_heights *heights = draw_heights(&table, "");
    tac_shape *offsets;
    OK(tac_shape_create_by_offsets(table.grid, &(tac_pos){1, 0}, 1, 0, &offsets));
    struct {
        tac_weapon weapon;
        tac_status status;
    } cases[] = {
        {{.heights = heights, .above = 3}, TAC_ERR_ARGUMENT},
        {{.flags = TAC_WEAPON_LIMITS_ABOVE, .heights = heights, .below = 3}, TAC_ERR_ARGUMENT},
        {{.heights = heights}, TAC_ERR_ARGUMENT},
        {{.flags = TAC_WEAPON_LIMITS_BELOW}, TAC_ERR_NULL},
        {{.range_per = 2}, TAC_ERR_NULL},
        {{.cover_limit = 1}, TAC_ERR_NULL},
        {{.shape = offsets, .heights = heights, .range_per = 2}, TAC_ERR_UNSUPPORTED},
        {{.flags = 2 * TAC_WEAPON_LIMITS_BELOW}, TAC_ERR_UNKNOWN_OPTION}};
    table.piece.weapon_count = 1;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cases[i].weapon.size = sizeof(tac_weapon);
        if (!cases[i].weapon.shape) cases[i].weapon.shape = table.shape;
        table.piece.weapons = &cases[i].weapon;
        EQ(tac_threats_add(table.context, table.threats, &table.piece), cases[i].status);
        EQ(tac_weapon_area(table.context, &cases[i].weapon, table.set, table.set), cases[i].status);
    }
    const tac_weapon dear = {.size = sizeof dear, .shape = table.shape, .cost = 1};
    EQ(tac_weapon_area(table.context, &dear, table.set, table.set), TAC_ERR_UNSUPPORTED);
    tac_shape_destroy(offsets);
    tac_heights_destroy(heights);
    table_close(&table);
}

Test(heights, refuse_bad_values_and_obstacles) {
    struct table table;
    table_open(&table, 4, 4, TAC_HEX_ODD_R, NULL);
    tac_heights *heights = draw_heights(&table, "");
    const uint8_t list[TAC_MAX_HEIGHT + 1] = {0};
    EQ(tac_heights_set(heights, (tac_pos){4, 0}, 1), TAC_ERR_OUTSIDE);
    EQ(tac_heights_get(heights, (tac_pos){0, -1}), TAC_ERR_OUTSIDE);
    EQ(tac_heights_set(heights, (tac_pos){0, 0}, TAC_MAX_HEIGHT + 1), TAC_ERR_ARGUMENT);
    EQ(tac_heights_import(heights, list, 15, NULL), TAC_ERR_BUFFER);
    EQ(tac_costs_follow_heights(table.costs, heights, list, sizeof list, list, 1), TAC_ERR_LIMIT);
    struct {
        tac_obstacles obstacles;
        uint32_t flags;
        tac_status status;
    } cases[] = {{{.opaque = table.set, .tops = heights}, 0, TAC_ERR_NULL},
                 {{.opaque = table.set, .eye_height = 1}, 0, TAC_ERR_NULL},
                 {{.flags = TAC_OBSTACLES_LEVEL_RULE, .opaque = table.set}, 0, TAC_ERR_NULL},
                 {{.heights = heights, .target_height = TAC_MAX_HEIGHT + 1}, 0, TAC_ERR_ARGUMENT},
                 {{.flags = TAC_OBSTACLES_LEAN, .opaque = table.set}, 0, TAC_ERR_UNSUPPORTED},
                 {{.heights = heights}, TAC_VIEW_LIT_WALLS, TAC_ERR_UNSUPPORTED}};
    const tac_eye eye = {{1, 1}, 2};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cases[i].obstacles.size = sizeof(tac_obstacles);
        EQ(tac_view_sees(&cases[i].obstacles, eye, eye.at, cases[i].flags), cases[i].status);
        EQ(tac_view_visible(table.context, &cases[i].obstacles, &eye, 1, cases[i].flags, table.set),
           cases[i].status);
    }
    tac_heights_destroy(heights);
    table_close(&table);
}

/* Its planes omit edges until it follows heights. */
Test(heights, keep_the_few_edges_of_a_large_map) {
    struct table table;
    table_open(&table, 160, 160, TAC_SQUARE4, NULL);
    tac_heights *heights = draw_heights(&table, "01/90");
    table_edge(&table, (tac_pos){0, 0}, (tac_pos){1, 0}, tac_edge_adding(1));
    for (int64_t refused = 1;; refused++) {
        table.ledger.refused_call = table.ledger.calls + refused;
        const tac_status status =
            tac_costs_follow_heights(table.costs, heights, &(uint8_t){2}, 1, NULL, 0);
        table.ledger.refused_call = 0;
        table_move(&table);
        EQ(table_cost(&table, 1, 0), status == TAC_OK ? 4 : 2);
        if (status == TAC_OK) break;
        EQ(status, TAC_ERR_NO_MEMORY);
    }
    tac_heights_destroy(heights);
    table_close(&table);
}

Test(heights, a_pit_at_the_very_end_of_a_stretched_range_is_struck) {
    struct table table;
    table_open(&table, 30, 1, TAC_SQUARE4, NULL);
    uint8_t cells[30];
    memset(cells, 10, sizeof cells);
    cells[12] = 0;
    tac_heights *heights = NULL;
    OK(tac_heights_create(table.grid, &heights));
    OK(tac_heights_import(heights, cells, sizeof cells, NULL));
    OK(tac_set_add(table.set, (tac_pos){0, 0}));
    const tac_weapon bow = {sizeof bow, .shape = table.shape, .heights = heights, .range_per = 1};
    OK(tac_weapon_area(table.context, &bow, table.set, table.set));
    EQ(tac_set_contains(table.set, (tac_pos){12, 0}), 1);
    tac_heights_destroy(heights);
    table_close(&table);
}

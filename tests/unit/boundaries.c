/* Cases at the very edge of what a kernel or a shortcut may take, which random ones seldom hit. */
#include "pictures.h"

/* Both edges leave tiles that are as far out as the corner that they shut. */
Test(boundaries, a_rare_edge_at_the_rim_of_a_move_is_heeded) {
    for (int32_t budget = 1; budget <= 16; budget++) {
        struct table table;
        table_open(&table, 64, 64, TAC_SQUARE8, NULL);
        const tac_pos corner = {20 - budget, 20 - budget};
        table_edge(&table, (tac_pos){corner.x + 1, corner.y}, corner, TAC_EDGE_CLOSED);
        table_edge(&table, (tac_pos){corner.x, corner.y + 1}, corner, TAC_EDGE_CLOSED);
        table.piece.at = (tac_pos){20, 20};
        table.piece.budget = (uint32_t)budget;
        table_move(&table);
        EQ(table_cost(&table, corner.x, corner.y), TAC_UNREACHABLE);
        table_close(&table);
    }
}

Test(boundaries, a_footprint_goes_its_whole_budget_each_way) {
    struct table table;
    table_open(&table, 64, 64, TAC_SQUARE4, NULL);
    table.piece.at = (tac_pos){20, 20};
    for (int has_far_edge = 0; has_far_edge < 2; has_far_edge++) {
        for (uint32_t size = 2; size <= 9; size++) {
            for (uint32_t budget = 0; budget <= 9; budget++) {
                table.piece.width = table.piece.height = size;
                table.piece.budget = budget;
                table_move(&table);
                EQ(tac_set_count(tac_reach_stops(table.reach)), 2 * budget * (budget + 1) + 1);
            }
        }
        table_edge(&table, (tac_pos){63, 63}, (tac_pos){62, 63}, TAC_EDGE_CLOSED);
    }
    table_close(&table);
}

Test(boundaries, a_threat_takes_no_link_from_a_halt) {
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "111#111111111111");
    put_link(table.costs, 0, 0, (tac_pos){1, 0}, (tac_pos){15, 0});
    put_link(table.costs, 1, 0, (tac_pos){2, 0}, (tac_pos){7, 0});
    table.piece.budget = 2;
    table.piece.halts = draw_set(table.set, "..x.............");
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    SHOWS(set_picture(&table, tac_threats_zone(table.threats)), "xxxxx.......xxxx");
    table_close(&table);
}

Test(boundaries, a_path_by_free_links_does_not_depend_on_their_order) {
    for (uint32_t first = 0; first < 2; first++) {
        struct table table;
        table_draw(&table, TAC_SQUARE4, NULL, "1#1#1#1");
        for (uint32_t i = 0; i < 2; i++) {
            const tac_pos between = {i == first ? 2 : 4, 0};
            put_link(table.costs, i, 0, (tac_pos){0, 0}, between);
            put_link(table.costs, 2 + i, 0, between, (tac_pos){6, 0});
        }
        table_move(&table);
        OK(tac_reach_path(table.reach, (tac_pos){6, 0}, table.path));
        TRUE(has_tiles(table.path, TILES({0, 0}, {2, 0}, {6, 0})));
        table_close(&table);
    }
}

/* Blocks each tile of the top row in turn, and closes the table. */
static void expect_every_block_to_be_noticed(struct table *table) {
    tac_threats *fresh;
    OK(tac_threats_create(table->grid, &fresh));
    table->piece.blocked = table->set;
    OK(tac_threats_add(table->context, table->threats, &table->piece));
    for (tac_pos at = {tac_grid_width(table->grid) - 1, 0}; at.x >= 0; at.x--) {
        OK(tac_set_add(table->set, at));
        TRUE(tac_threats_update(table->context, table->threats, &table->piece, 1, 0, &at, 1) >= 0);
        OK(tac_threats_clear(fresh));
        OK(tac_threats_add(table->context, fresh, &table->piece));
        EQ(tac_set_equals(tac_threats_zone(table->threats), tac_threats_zone(fresh)), 1);
    }
    tac_threats_destroy(fresh);
    table_close(table);
}

Test(boundaries, an_update_notices_the_furthest_tile_of_any_move) {
    struct table table;
    table_open(&table, 40, 1, TAC_SQUARE4, NULL);
    table_fill(&table, 2);
    table.piece.flags = TAC_PIECE_OVERSPENDS;
    table.piece.turns = 4;
    expect_every_block_to_be_noticed(&table);

    table_open(&table, 40, 1, TAC_SQUARE4, NULL);
    table.piece.width = 5;
    expect_every_block_to_be_noticed(&table);

    table_open(&table, 40, 1, TAC_SQUARE4, NULL);
    put_link(table.costs, 0, 0, (tac_pos){1, 0}, (tac_pos){25, 0});
    expect_every_block_to_be_noticed(&table);
}

Test(boundaries, many_large_forecasts_saturate_on_many_tiles) {
    enum { THREATS = 40, SIDE = 16 };
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE4, NULL);
    OK(tac_set_invert(table.set));
    tac_forecast forecasts[THREATS];
    for (uint32_t id = 0; id < THREATS; id++) {
        OK(tac_threats_add_area(table.context, table.threats, id, table.set));
        forecasts[id] =
            (tac_forecast){.expected = INT64_C(1) << 58, .all_hit = -(INT64_C(1) << 58)};
    }
    tac_pos tiles[SIDE * SIDE];
    tac_danger dangers[SIDE * SIDE];
    uint32_t count;
    OK(tac_set_list(table.set, tiles, SIDE * SIDE, &count));
    OK(tac_threats_danger_all(table.threats, tiles, count, forecasts, THREATS, dangers));
    TRUE(dangers[0].expected == INT64_MAX && dangers[count - 1].all_hit == INT64_MIN);
    table_close(&table);
}

/* Toward the first tile of a row, from the last. */
static int32_t repaired_length(const struct table *table, int32_t limit) {
    const tac_field_query query = {sizeof query,    TAC_FIELD_REPAIR | TAC_FIELD_LIMITED,
                                   table->costs,    .seeds = &(tac_pos){0, 0},
                                   .seed_count = 1, .limit = limit};
    OK(tac_field_compute(table->context, table->field, &query));
    return table_value(table, (tac_pos){tac_grid_width(table->grid) - 1, 0});
}

Test(boundaries, a_repair_follows_a_full_log_and_a_new_limit) {
    for (int32_t edits = 255; edits <= 258; edits++) {
        struct table table;
        table_open(&table, 301, 1, TAC_SQUARE4, NULL);
        EQ(repaired_length(&table, 299), TAC_UNREACHABLE);
        EQ(repaired_length(&table, 1000), 300);
        OK(tac_costs_set(table.costs, (tac_pos){100, 0}, 9));
        for (int32_t i = 1; i < edits; i++)
            OK(tac_costs_set(table.costs, (tac_pos){290, 0}, 2 + (uint32_t)(edits - i) % 2));
        EQ(repaired_length(&table, 1000), 300 + 8 + 2);
        table_close(&table);
    }
}

Test(boundaries, a_repair_may_raise_values_past_16_bits) {
    struct table table;
    table_open(&table, 321, 1, TAC_SQUARE4, NULL);
    table_fill(&table, 200);
    for (int32_t raised = 0; raised < 40; raised++) {
        EQ(repaired_length(&table, 100000), 320 * 200 + raised * 50);
        OK(tac_costs_set(table.costs, (tac_pos){319 - raised, 0}, 250));
    }
    table_close(&table);
}

/* The flood from the goal must get out of its first patch by the corner alone. */
Test(boundaries, a_goal_down_a_diagonal_tunnel_is_not_walled_in) {
    enum { SIDE = 160, ROCK = 60 };
    struct table table;
    table_open(&table, SIDE, SIDE, TAC_SQUARE8, NULL);
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            OK(tac_costs_set(table.costs, (tac_pos){x, y},
                             x < ROCK && x != y ? TAC_BLOCKED : 1 + (uint32_t)(x == 0)));
    const tac_route_query query = {sizeof query, .from = {SIDE - 1, 0}, .to = {20, 20},
                                   .costs = table.costs};
    EQ(tac_route_find(table.context, &query, table.path), SIDE - 1 - 20);
    table_close(&table);
}

Test(boundaries, a_short_route_has_no_budget_to_drain) {
    struct table table;
    table_open(&table, 9, 1, TAC_SQUARE4, NULL);
    table_edge(&table, (tac_pos){2, 0}, (tac_pos){3, 0}, TAC_EDGE_ADD | TAC_EDGE_DRAINS);
    const tac_route_query query = {sizeof query, .to = {4, 0}, .range = 1, .costs = table.costs};
    EQ(tac_route_find(table.context, &query, table.path), 3);
    table_close(&table);
}

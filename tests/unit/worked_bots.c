/* Worked cases of the candidate order, following a path, travel, filters, placing and scouts. */
#include "pictures.h"

#define STRIKE(who, whom, how, worth)                                                           \
    {                                                                                           \
        TAC_COMMAND_STRIKE, .piece = (who), .target = (whom), .way = (how), .value = {(worth) } \
    }
#define EXTRA(rank, worth) \
    { TAC_COMMAND_EXTRA, TAC_COMMAND_ONCE, .group = (rank), .value = {(worth)}, .once = 5 }
#define STEP(x)                                       \
    {                                                 \
        TAC_COMMAND_STEP, .piece = 1, .to = {(x), 0 } \
    }

/* Piece 1 stands on tile 3 of a row whose goal is tile 0, and whose first two tiles are unsafe.
 * The commands are named by letter. */
static const char *order_of(tac_order_query query) {
    static const tac_command commands[] = {{.kind = TAC_COMMAND_END}, /* a */
                                           STEP(4),                   /* b: away */
                                           STEP(2),                   /* c: the hold */
                                           STEP(1),                   /* d: the advance */
                                           STRIKE(1, 7, 0, 10), /* e: beaten by f in the same way */
                                           STRIKE(1, 7, 0, 30), /* f */
                                           STRIKE(1, 7, 1, 20), /* g: another way */
                                           STRIKE(1, 8, 0, 5),  /* h: another target */
                                           EXTRA(2, 99),        /* i: shares its key with j */
                                           EXTRA(1, 0),         /* j */
                                           {.kind = TAC_COMMAND_SPARE}, /* k */
                                           {.kind = TAC_COMMAND_OTHER}, /* l */
                                           {.kind = TAC_COMMAND_DROPPED}};
    static char letters[COUNT_OF(commands) + 1];
    struct table table;
    table_draw(&table, TAC_SQUARE4, NULL, "11111");
    OK(table_field(&table, (tac_pos){0, 0}, 0));
    OK(tac_threats_add_area(table.context, table.threats, 0, draw_set(table.set, "xx...")));
    const tac_order_piece piece = {sizeof piece, 1, {3, 0}, table.field};
    query.size = sizeof query;
    query.commands = commands;
    query.command_count = COUNT_OF(commands);
    query.pieces = &piece;
    query.piece_count = 1;
    query.threats = table.threats;
    uint32_t indices[COUNT_OF(commands)], count;
    OK(tac_order_commands(table.context, &query, indices, COUNT_OF(commands), &count));
    for (uint32_t i = 0; i < count; i++) letters[i] = (char)('a' + indices[i]);
    letters[count] = '\0';
    table_close(&table);
    return letters;
}

Test(order, is_strikes_extras_advances_holds_the_rest_and_the_end) {
    SHOWS(order_of((tac_order_query){.cap = 20}), "fhjdcgbla");
    SHOWS(order_of((tac_order_query){.cap = 20, .flags = TAC_ORDER_TARGETS_AFTER_STEPS}),
          "fjdchgbla");
}

Test(order, keeps_room_for_the_end) {
    SHOWS(order_of((tac_order_query){.cap = 3}), "fha");
    SHOWS(order_of((tac_order_query){.cap = 0}), "a");
}

Test(order, lists_the_pick_once_after_the_best_strikes) {
    tac_order_query query = {.cap = 20, .flags = TAC_ORDER_HAS_PICK, .pick = 'k' - 'a'};
    SHOWS(order_of(query), "fhkjdcgbla");
    query.pick = 'd' - 'a';
    SHOWS(order_of(query), "fhdjcgbla");
}

static int32_t index_sent_to(const tac_path *path, tac_pos at, tac_cursor cursor) {
    tac_pos next;
    const int32_t answer = tac_path_follow(path, at, &cursor, &next);
    return answer == TAC_FOLLOW_STEP ? (int32_t)cursor.index : -1 - answer;
}

Test(following, goes_on_rejoins_furthest_and_trusts_a_cursor_at_a_crossing) {
    enum { ARRIVED = -1 - TAC_FOLLOW_ARRIVED, OFF = -1 - TAC_FOLLOW_OFF_PATH };
    const tac_cursor forward = {TAC_NO_INDEX, TAC_FORWARD}, back = {TAC_NO_INDEX, TAC_BACKWARD};
    struct table table;
    table_open(&table, 9, 9, TAC_SQUARE4, NULL);
    OK(tac_path_assign(table.path, TILES({0, 1}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {1, 0})));
    EQ(index_sent_to(table.path, (tac_pos){1, 1}, forward), 2);
    EQ(index_sent_to(table.path, (tac_pos){1, 1}, (tac_cursor){5, TAC_FORWARD}), 6);
    EQ(index_sent_to(table.path, (tac_pos){1, 1}, back), 4);
    EQ(index_sent_to(table.path, (tac_pos){0, 2}, forward), 4);
    EQ(index_sent_to(table.path, (tac_pos){0, 2}, back), 0);
    EQ(index_sent_to(table.path, (tac_pos){1, 0}, forward), ARRIVED);
    EQ(index_sent_to(table.path, (tac_pos){5, 5}, forward), OFF);
    table_close(&table);
}

/* The steps take 1, 2, 1 and 8 ticks. */
Test(travel, arrives_on_the_first_tick_of_the_last_step) {
    static const uint8_t levels[] = {1, 2, 0, 10};
    tac_travel travel;
    OK(tac_travel_time(levels, 4, (tac_body){3, 4}, &travel));
    TRUE(travel.arrival == 5 && travel.rested == 12);
    OK(tac_travel_time(levels, 0, (tac_body){3, 4}, &travel));
    TRUE(travel.arrival == 0 && travel.rested == 0);
    EQ(tac_travel_time(levels, 4, (tac_body){3, 0}, &travel), TAC_ERR_ARGUMENT);
}

Test(filters, that_would_leave_nothing_are_skipped_and_one_tile_ends_the_chain) {
    struct table table;
    table_open(&table, 5, 1, TAC_SQUARE4, NULL);
    tac_set *far_end;
    OK(tac_set_create(table.grid, &far_end));
    draw_set(far_end, "....x");
    const tac_filter filters[] = {{sizeof *filters, .rule = TAC_FILTER_INSIDE, .set = far_end},
                                  {sizeof *filters, .rule = TAC_FILTER_NEAREST, .set = far_end},
                                  {sizeof *filters, .rule = TAC_FILTER_FARTHEST, .set = far_end}};
    tac_chain *chain;
    tac_pos choice;
    OK(tac_chain_create(table.grid, filters, 3, 0, &chain));
    OK(tac_chain_choose(table.context, chain, draw_set(table.set, "xxx.."), NULL, &choice));
    EQ(choice.x, 2);
    tac_chain_destroy(chain);
    tac_set_destroy(far_end);
    table_close(&table);
}

Test(placing, names_the_first_rule_that_is_broken) {
    struct table table;
    table_open(&table, 5, 3, TAC_SQUARE4, NULL);
    tac_set *visible;
    OK(tac_set_create(table.grid, &visible));
    tac_placing placing = {sizeof placing,
                           TAC_PLACING_LOCKED,
                           TAC_ROLE_DEFENDER,
                           TAC_ROLE_ATTACKER,
                           4,
                           5,
                           draw_set(table.set, "...../.x.../....."),
                           draw_set(visible, "xxx../xxx../xxx..")};
    const tac_pos edge = {2, 0};
    EQ(tac_placing_check(&placing, (tac_pos){5, 0}), TAC_VERDICT_OFF_GRID);
    EQ(tac_placing_check(&placing, (tac_pos){1, 1}), TAC_VERDICT_OCCUPIED);
    EQ(tac_placing_check(&placing, (tac_pos){3, 1}), TAC_VERDICT_UNSEEN);
    EQ(tac_placing_check(&placing, edge), TAC_VERDICT_TOO_DEAR);
    placing.funds = 5;
    EQ(tac_placing_check(&placing, edge), TAC_VERDICT_WRONG_ROLE);
    placing.piece_role = TAC_ROLE_DEFENDER;
    EQ(tac_placing_check(&placing, edge), TAC_VERDICT_LOCKED);
    placing.flags = TAC_PLACING_BASE;
    EQ(tac_placing_check(&placing, edge), TAC_VERDICT_ON_EDGE);
    placing.visible = NULL;
    OK(tac_placing_tiles(&placing, visible));
    SHOWS(set_picture(&table, visible), "...../..xx./.....");
    tac_set_destroy(visible);
    table_close(&table);
}

Test(scouts, narrow_their_run_as_quality_rises_and_never_widen_it) {
    static const uint8_t runs[][2] = {{10, 13}, {11, 11}, {30, 11}, {40, 9}, {50, 8}, {20, 8},
                                      {60, 7},  {70, 6},  {80, 5},  {95, 3}, {96, 1}};
    struct table table;
    table_open(&table, 30, 30, TAC_SQUARE4, NULL);
    tac_scouts *scouts;
    tac_random random = {1};
    const tac_arrival arrival = {.id = 1, .round = 2, .kind = 3, .at = {15, 0}};
    OK(tac_scouts_create(table.grid,
                         &(tac_scouts_options){sizeof(tac_scouts_options), .kind_quality = 50},
                         &scouts));
    OK(tac_scouts_add(scouts, &arrival));
    for (int i = 0; i < COUNT_OF(runs); i++) {
        tac_report report;
        uint32_t count;
        OK(tac_scouts_observe(scouts, 2, runs[i], 1, &random));
        OK(tac_scouts_tiles(scouts, 1, table.set));
        EQ(tac_set_count(table.set), runs[i][1]);
        EQ(tac_set_contains(table.set, arrival.at), 1);
        OK(tac_scouts_reports(scouts, 2, &report, 1, &count));
        EQ(report.kind, i < 4 ? TAC_UNKNOWN_KIND : 3);
    }
    tac_scouts_destroy(scouts);
    table_close(&table);
}

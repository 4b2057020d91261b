/* Copies: what they follow and refuse, what they keep cheap, and states that look alike. */
#include "unit.h"

enum { SIDE = 48 };

static const tac_pos CORNER = {0, 0}, BESIDE = {1, 0}, FAR_CORNER = {SIDE - 1, SIDE - 1};

static struct table table;
static tac_costs *saved;

static void open_copies(void) {
    table_open(&table, SIDE, SIDE, TAC_SQUARE4, NULL);
    OK(tac_costs_create(table.grid, NULL, &saved));
}

static void close_copies(void) {
    tac_costs_destroy(saved);
    table_close(&table);
}

TestSuite(copies, .init = open_copies, .fini = close_copies);

/* Returns whether the field was repaired. */
static bool keep_field(tac_field *field, const tac_costs *costs) {
    const tac_field_query query = {.size = sizeof query,
                                   .flags = TAC_FIELD_REPAIR,
                                   .costs = costs,
                                   .seeds = &FAR_CORNER,
                                   .seed_count = 1};
    tac_context_take_methods(table.context);
    OK(tac_field_compute(table.context, field, &query));
    return tac_context_take_methods(table.context) & TAC_METHOD_REPAIR;
}

static int32_t update_threats(void) {
    return tac_threats_update(table.context, table.threats, &table.piece, 1, 0, NULL, 0);
}

static tac_goals *goals_in_far_corner(void) {
    tac_goals *goals = NULL;
    OK(tac_goals_create(table.grid, &goals));
    OK(tac_set_add(table.set, FAR_CORNER));
    OK(tac_goals_assign(goals, table.set));
    OK(tac_goals_add_kind(goals, table.costs));
    return goals;
}

Test(copies, a_map_keeps_what_it_follows) {
    tac_terrain *terrain = NULL, *old = NULL, *other = NULL;
    tac_costs *walking = NULL;
    OK(tac_terrain_create(table.grid, 2, &terrain));
    OK(tac_terrain_create(table.grid, 2, &old));
    OK(tac_terrain_create(table.grid, 3, &other));
    OK(tac_costs_create_by_kind(terrain, (const uint8_t[]){1, 9}, 2, NULL, &walking));
    OK(tac_costs_copy(saved, walking));
    OK(tac_terrain_set(terrain, BESIDE, 1));
    EQ(tac_costs_get(saved, BESIDE), 1);
    EQ(tac_costs_copy(walking, saved), TAC_ERR_STALE);
    EQ(tac_terrain_copy(terrain, other), TAC_ERR_COUNT_MISMATCH);
    EQ(tac_costs_get(walking, BESIDE), 9);

    OK(tac_terrain_copy(terrain, old));
    EQ(tac_costs_get(walking, BESIDE), 1);
    OK(tac_costs_copy(walking, saved));
    OK(tac_terrain_set(terrain, CORNER, 1));
    EQ(tac_costs_get(walking, CORNER), 9);
    EQ(tac_costs_set(walking, CORNER, 2), TAC_ERR_UNSUPPORTED);
    OK(tac_costs_set(saved, CORNER, 2));

    tac_terrain_destroy(terrain);
    OK(tac_costs_copy(walking, saved));
    EQ(tac_costs_get(walking, CORNER), 2);
    tac_terrain_destroy(old), tac_terrain_destroy(other), tac_costs_destroy(walking);
}

Test(copies, a_map_keeps_its_heights) {
    tac_heights *heights = NULL, *old = NULL;
    OK(tac_heights_create(table.grid, &heights));
    OK(tac_heights_create(table.grid, &old));
    OK(tac_costs_follow_heights(table.costs, heights, &(uint8_t){4}, 1, NULL, 0));
    EQ(tac_costs_copy(table.costs, saved), TAC_ERR_UNSUPPORTED);
    OK(tac_costs_copy(saved, table.costs));
    OK(tac_heights_set(heights, BESIDE, 1));
    EQ(tac_costs_step(saved, CORNER, BESIDE), 1);
    EQ(tac_costs_copy(table.costs, saved), TAC_ERR_STALE);
    EQ(tac_costs_step(table.costs, CORNER, BESIDE), 5);
    OK(tac_heights_copy(heights, old));
    OK(tac_costs_copy(table.costs, saved));
    EQ(tac_costs_step(table.costs, CORNER, BESIDE), 1);
    OK(tac_heights_set(heights, BESIDE, 2));
    EQ(tac_costs_step(table.costs, CORNER, BESIDE), TAC_ERR_NO_PATH);
    tac_heights_destroy(heights), tac_heights_destroy(old);
}

Test(copies, a_plain_map_takes_pairs_and_gives_them_up) {
    tac_terrain *terrain = NULL;
    tac_costs *by_pair = NULL, *by_other_pair = NULL;
    OK(tac_terrain_create(table.grid, 1, &terrain));
    OK(tac_costs_create_by_pair(terrain, &(uint8_t){3}, 1, NULL, &by_pair));
    OK(tac_costs_create_by_pair(terrain, &(uint8_t){4}, 1, NULL, &by_other_pair));
    EQ(tac_costs_copy(by_pair, by_other_pair), TAC_ERR_UNSUPPORTED);
    EQ(tac_costs_copy(by_pair, saved), TAC_ERR_UNSUPPORTED);
    OK(tac_costs_copy(saved, by_pair));
    tac_costs_destroy(by_pair), tac_costs_destroy(by_other_pair), tac_terrain_destroy(terrain);
    EQ(tac_costs_step(saved, CORNER, BESIDE), 3);
    EQ(tac_costs_set(saved, BESIDE, 2), TAC_ERR_UNSUPPORTED);
    OK(tac_costs_copy(saved, table.costs));
    OK(tac_costs_set(saved, BESIDE, 2));
    EQ(tac_costs_step(saved, CORNER, BESIDE), 2);
}

Test(copies, results_that_are_restored_with_their_map_need_no_work) {
    tac_field *field = NULL;
    tac_threats *threats = NULL;
    tac_atlas *atlas = NULL;
    OK(tac_field_create(table.grid, &field));
    OK(tac_threats_create(table.grid, &threats));
    OK(tac_atlas_create(table.grid, &atlas));
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    TRUE(tac_atlas_update(table.context, atlas, table.costs) > 0);
    keep_field(table.field, table.costs);
    OK(tac_costs_copy(saved, table.costs));
    OK(tac_field_copy(field, table.field));
    OK(tac_threats_copy(threats, table.threats));
    /* More moves than the log holds. */
    for (uint32_t move = 0; move < 300; move++) {
        OK(tac_costs_set(table.costs, BESIDE, 2 + move % 3));
        TRUE(keep_field(table.field, table.costs));
        EQ(update_threats(), 1);
        OK(tac_costs_copy(table.costs, saved));
        OK(tac_field_copy(table.field, field));
        OK(tac_threats_copy(table.threats, threats));
        EQ(update_threats(), 0);
        EQ(tac_atlas_update(table.context, atlas, table.costs), 0);
    }
    OK(tac_costs_set(saved, BESIDE, 7));
    TRUE(keep_field(field, saved));
    tac_field_destroy(field), tac_threats_destroy(threats), tac_atlas_destroy(atlas);
}

Test(copies, another_edit_in_the_place_of_an_undone_one_is_seen) {
    tac_goals *goals = goals_in_far_corner();
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    OK(tac_costs_set(table.costs, (tac_pos){0, 1}, TAC_BLOCKED));
    OK(tac_costs_copy(saved, table.costs));
    for (int32_t cost = 2; cost < 5; cost++) {
        OK(tac_costs_copy(table.costs, saved));
        OK(tac_costs_set(table.costs, BESIDE, (uint32_t)cost));
        keep_field(table.field, table.costs);
        EQ(table_value(&table, CORNER), 2 * SIDE - 3 + cost);
        EQ(tac_goals_distance(table.context, goals, 0, CORNER), 2 * SIDE - 4 + cost);
        EQ(update_threats(), 1);
    }
    tac_goals_destroy(goals);
}

Test(copies, goals_whose_build_failed_are_not_revived_by_the_old_costs) {
    tac_goals *goals = goals_in_far_corner();
    EQ(tac_goals_distance(table.context, goals, 0, CORNER), 2 * SIDE - 3);
    OK(tac_costs_copy(saved, table.costs));
    /* A free step needs room for notes. */
    OK(tac_costs_set(table.costs, BESIDE, 0));
    table.ledger.refused_call = table.ledger.calls + 1;
    EQ(tac_goals_distance(table.context, goals, 0, CORNER), TAC_ERR_NO_MEMORY);
    OK(tac_costs_copy(table.costs, saved));
    EQ(tac_goals_distance(table.context, goals, 0, CORNER), 2 * SIDE - 3);
    tac_goals_destroy(goals);
}

Test(copies, links_that_differ_only_in_their_id_or_their_fate_are_told_apart) {
    tac_link link = {.size = sizeof link,
                     .id = 1,
                     .cost = 2,
                     .entries = (const tac_pos[]){CORNER, FAR_CORNER},
                     .entry_count = 2};
    OK(tac_costs_set_link(table.costs, &link));
    link.id = 2;
    OK(tac_costs_set_link(saved, &link));
    OK(tac_costs_copy(table.costs, saved));
    EQ(tac_costs_remove_link(table.costs, 1), TAC_ERR_UNKNOWN_ID);
    OK(tac_costs_remove_link(table.costs, 2));
    OK(tac_costs_set_link(saved, &link));
    OK(tac_costs_copy(table.costs, saved));
    EQ(tac_costs_step(table.costs, CORNER, FAR_CORNER), 2);
}

Test(copies, a_warm_copy_allocates_nothing_whatever_it_held_last) {
    tac_costs *plain = NULL;
    tac_heights *heights = NULL;
    OK(tac_costs_create(table.grid, NULL, &plain));
    OK(tac_heights_create(table.grid, &heights));
    OK(tac_costs_follow_heights(table.costs, heights, NULL, 0, NULL, 0));
    table_edge(&table, CORNER, BESIDE, tac_edge_adding(3));
    OK(tac_costs_set_link(table.costs, &(tac_link){.size = sizeof(tac_link),
                                                   .cost = 2,
                                                   .entries = (const tac_pos[]){CORNER, FAR_CORNER},
                                                   .entry_count = 2}));
    OK(tac_costs_copy(saved, table.costs));
    const int64_t calls = table.ledger.calls;
    OK(tac_costs_copy(saved, plain));
    EQ(tac_costs_step(saved, CORNER, FAR_CORNER), TAC_ERR_NOT_ADJACENT);
    OK(tac_costs_set_edge(saved, BESIDE, TAC_SOUTH, TAC_EDGE_CLOSED));
    EQ(tac_costs_step(saved, CORNER, BESIDE), 1);
    OK(tac_costs_copy(saved, table.costs));
    EQ(tac_costs_step(saved, CORNER, BESIDE), 4);
    EQ(tac_costs_step(saved, CORNER, FAR_CORNER), 2);
    EQ(table.ledger.calls, calls);
    tac_costs_destroy(plain), tac_heights_destroy(heights);
}

Test(copies, an_object_may_be_copied_into_itself) {
    tac_goals *goals = goals_in_far_corner();
    EQ(tac_goals_distance(table.context, goals, 0, CORNER), 2 * SIDE - 3);
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    keep_field(table.field, table.costs);
    OK(tac_costs_copy(table.costs, table.costs));
    OK(tac_threats_copy(table.threats, table.threats));
    OK(tac_field_copy(table.field, table.field));
    OK(tac_goals_copy(goals, goals));
    EQ(update_threats(), 0);
    EQ(table_value(&table, CORNER), 2 * SIDE - 2);
    EQ(tac_goals_peek(goals, 0, CORNER), 2 * SIDE - 3);
    tac_goals_destroy(goals);
}

Test(copies, a_field_forgets_the_query_that_it_had) {
    tac_field *other = NULL;
    OK(tac_field_create(table.grid, &other));
    OK(tac_set_add(table.set, BESIDE));
    const tac_field_query plain = {sizeof plain,    TAC_FIELD_REPAIR | TAC_FIELD_LIMITED,
                                   table.costs,     .seeds = &CORNER,
                                   .seed_count = 1, .limit = 9};
    for (int by_limit = 0; by_limit < 2; by_limit++) {
        tac_field_query own = plain;
        if (by_limit) own.limit = 1;
        else own.blocked = table.set;
        OK(tac_field_compute(table.context, table.field, &own));
        OK(tac_field_compute(table.context, other, &plain));
        OK(tac_field_copy(table.field, other));
        OK(tac_field_compute(table.context, table.field, &own));
        EQ(table_value(&table, (tac_pos){2, 0}), by_limit ? TAC_UNREACHABLE : 4);
    }
    tac_field_destroy(other);
}

Test(copies, regions_forget_the_footprint_that_they_had) {
    tac_regions *regions[2];
    tac_regions_query query = {sizeof query, .costs = table.costs};
    for (int i = 0; i < 2; i++) {
        query.width = query.height = 1 + (uint32_t)i;
        OK(tac_regions_create(table.grid, &regions[i]));
        OK(tac_regions_update(table.context, regions[i], &query));
    }
    OK(tac_regions_copy(regions[1], regions[0]));
    OK(tac_regions_update(table.context, regions[1], &query));
    EQ(tac_regions_size(regions[1], 1), (SIDE - 1) * (SIDE - 1));
    for (int i = 0; i < 2; i++) tac_regions_destroy(regions[i]);
}

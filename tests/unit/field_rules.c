/* Worked cases of fields and goal distance with edges, links and footprints. */
#include "unit.h"

static void link_tiles(struct table *table, uint32_t id, tac_pos entry, tac_pos exit,
                       uint32_t cost) {
    const tac_link link = {sizeof link, 0, id, cost, &entry, &exit, 1, 1};
    OK(tac_costs_set_link(table->costs, &link));
}

Test(field_rules, a_cliff_is_passed_one_way) {
    struct table table;
    table_open(&table, 4, 1, TAC_SQUARE4, NULL);
    table_edge(&table, (tac_pos){1, 0}, (tac_pos){2, 0}, TAC_EDGE_CLOSED);
    OK(table_field(&table, (tac_pos){0, 0}, 0));
    EQ(table_value(&table, (tac_pos){3, 0}), 3);
    OK(table_field(&table, (tac_pos){3, 0}, 0));
    EQ(table_value(&table, (tac_pos){1, 0}), TAC_UNREACHABLE);
    table_close(&table);
}

Test(field_rules, a_link_has_its_own_direction_and_outlives_its_map) {
    struct table table;
    table_open(&table, 40, 1, TAC_SQUARE4, NULL);
    link_tiles(&table, 0, (tac_pos){30, 0}, (tac_pos){2, 0}, 4);
    OK(table_field(&table, (tac_pos){0, 0}, 0));
    OK(tac_costs_remove_link(table.costs, 0));
    EQ(table_value(&table, (tac_pos){31, 0}), 7);
    EQ(tac_field_direction(table.field, (tac_pos){30, 0}), TAC_BY_LINK);
    tac_pos next, best[8];
    uint32_t count = 9;
    OK(tac_field_best_steps(table.field, (tac_pos){30, 0}, best, 8, &count));
    EQ(count, 0);
    OK(tac_field_next(table.field, (tac_pos){30, 0}, &next));
    EQ(next.x, 2);
    EQ(tac_field_next(table.field, (tac_pos){40, 0}, &next), TAC_ERR_NO_PATH);
    table_close(&table);
}

Test(field_rules, a_ring_of_free_links_never_loops) {
    struct table table;
    table_open(&table, 60, 1, TAC_SQUARE4, NULL);
    for (int32_t i = 0; i < 3; i++) {
        const tac_pos here = {10 + 20 * i, 0}, there = {10 + 20 * ((i + 1) % 3), 0};
        link_tiles(&table, (uint32_t)i, here, there, 0);
    }
    OK(table_field(&table, (tac_pos){9, 0}, 0));
    OK(tac_field_path(table.field, (tac_pos){30, 0}, table.path));
    EQ(tac_path_steps(table.path), 3);
    table_close(&table);
}

Test(field_rules, a_dear_link_passes_16_bits_and_can_overflow_32) {
    struct table table;
    table_open(&table, 3, 1, TAC_SQUARE4, NULL);
    OK(tac_costs_set(table.costs, (tac_pos){1, 0}, TAC_BLOCKED));
    link_tiles(&table, 0, (tac_pos){2, 0}, (tac_pos){0, 0}, TAC_MAX_LINK_COST);
    OK(table_field(&table, (tac_pos){0, 0}, TAC_UNREACHABLE - TAC_MAX_LINK_COST - 1));
    EQ(table_value(&table, (tac_pos){2, 0}), TAC_UNREACHABLE - 1);
    EQ(table_field(&table, (tac_pos){0, 0}, TAC_UNREACHABLE - TAC_MAX_LINK_COST), TAC_ERR_OVERFLOW);
    table_close(&table);
}

Test(field_rules, a_footprint_needs_a_wide_gap) {
    struct table table;
    table_open(&table, 7, 3, TAC_SQUARE4, NULL);
    OK(tac_costs_set(table.costs, (tac_pos){3, 0}, TAC_BLOCKED));
    const tac_field_query query = {.size = sizeof query,
                                   .costs = table.costs,
                                   .seeds = &(tac_pos){5, 0},
                                   .seed_count = 1,
                                   .width = 2,
                                   .height = 2};
    OK(tac_field_compute(table.context, table.field, &query));
    EQ(table_value(&table, (tac_pos){0, 0}), 7);
    EQ(table_value(&table, (tac_pos){6, 0}), TAC_UNREACHABLE);
    table_edge(&table, (tac_pos){3, 1}, (tac_pos){3, 2}, TAC_EDGE_CLOSED);
    OK(tac_field_compute(table.context, table.field, &query));
    EQ(table_value(&table, (tac_pos){0, 0}), TAC_UNREACHABLE);
    link_tiles(&table, 0, (tac_pos){0, 0}, (tac_pos){5, 0}, 1);
    EQ(tac_field_compute(table.context, table.field, &query), TAC_ERR_UNSUPPORTED);
    table_close(&table);
}

Test(field_rules, a_goal_is_free_by_a_link_but_not_through_a_wall) {
    struct table table;
    table_open(&table, 10, 1, TAC_SQUARE4, NULL);
    tac_goals *goals = NULL;
    OK(tac_goals_create(table.grid, &goals));
    EQ(tac_goals_add_kind(goals, table.costs), 0);
    OK(tac_set_add(table.set, (tac_pos){0, 0}));
    OK(tac_goals_assign(goals, table.set));
    table_edge(&table, (tac_pos){1, 0}, (tac_pos){0, 0}, TAC_EDGE_CLOSED);
    EQ(tac_goals_distance(table.context, goals, 0, (tac_pos){1, 0}), TAC_UNREACHABLE);
    link_tiles(&table, 0, (tac_pos){5, 0}, (tac_pos){0, 0}, 100);
    EQ(tac_goals_peek(goals, 0, (tac_pos){1, 0}), TAC_ERR_STALE);
    EQ(tac_goals_distance(table.context, goals, 0, (tac_pos){1, 0}), 4);
    tac_goals_destroy(goals);
    table_close(&table);
}

/* An allocator that can be wound back, so that an object gets the last one's address. */
struct stack {
    uint8_t *memory;
    uint64_t used;
};

static void *push_block(void *user, uint64_t size, uint32_t alignment) {
    struct stack *stack = user;
    const uint64_t padding = -(uintptr_t)(stack->memory + stack->used) % alignment;
    stack->used += padding + size;
    return stack->memory + stack->used - size;
}

static void leave_block(void *user, void *memory, uint64_t size, uint32_t alignment) {
    (void)user, (void)memory, (void)size, (void)alignment;
}

Test(repairs, are_not_fooled_by_a_new_map_at_the_address_of_the_old) {
    struct table table;
    table_open(&table, 3, 1, TAC_SQUARE4, NULL);
    struct stack stack = {ref_allocate(1 << 20, 1), 0};
    const tac_grid_options options = {sizeof options, 0,
                                      &(tac_allocator){push_block, leave_block, &stack}};
    tac_grid *grid;
    OK(tac_grid_create(3, 1, TAC_SQUARE4, &options, &grid));
    const uint64_t mark = stack.used;
    const tac_costs *first = NULL;
    for (uint8_t cost = 1; cost <= 6; cost++, stack.used = mark) {
        tac_costs *costs;
        OK(tac_costs_create(grid, NULL, &costs));
        if (cost <= 2) OK(tac_costs_import(costs, (uint8_t[]){1, cost, 1}, 3, NULL));
        else if (cost <= 4) OK(tac_costs_set(costs, (tac_pos){1, 0}, cost));
        else OK(tac_costs_set_edge(costs, (tac_pos){2, 0}, TAC_WEST, TAC_EDGE_SET | cost));
        if (!first) first = costs;
        TRUE(costs == first);
        const tac_field_query query = {sizeof query, TAC_FIELD_REPAIR, costs,
                                       .seeds = &(tac_pos){0, 0}, .seed_count = 1};
        OK(tac_field_compute(table.context, table.field, &query));
        EQ(table_value(&table, (tac_pos){2, 0}), cost + 1);
        tac_costs_destroy(costs);
    }
    tac_grid_destroy(grid);
    free(stack.memory);
    table_close(&table);
}

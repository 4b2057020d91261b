#include "unit.h"

void expect_equal(const char *file, int line, const char *text, int64_t actual, int64_t expected) {
    cr_assert(actual == expected, "%s:%d: %s is %lld, not %lld", file, line, text,
              (long long)actual, (long long)expected);
}

static void *allocate_on_ledger(void *user, uint64_t size, uint32_t alignment) {
    struct ledger *ledger = user;
    void *memory = NULL;
    if (++ledger->calls == ledger->refused_call || ledger->held + (int64_t)size > ledger->cap ||
        posix_memalign(&memory, alignment, size) != 0)
        return NULL;
    ledger->held += (int64_t)size;
    return memory;
}

static void release_on_ledger(void *user, void *memory, uint64_t size, uint32_t alignment) {
    (void)alignment;
    ((struct ledger *)user)->held -= (int64_t)size;
    free(memory);
}

void ledger_open(struct ledger *ledger) {
    *ledger = (struct ledger){.allocator = {allocate_on_ledger, release_on_ledger, ledger},
                              .cap = INT64_MAX};
}

static void open_table(struct table *table, int32_t width, int32_t height, tac_topology topology,
                       uint32_t wraps, const tac_costs_options *options) {
    ledger_open(&table->ledger);
    OK(tac_context_create(&(tac_context_options){.size = sizeof(tac_context_options),
                                                 .allocator = &table->ledger.allocator},
                          &table->context));
    OK(tac_grid_create(
        width, height, topology,
        &(tac_grid_options){sizeof(tac_grid_options), wraps, &table->ledger.allocator},
        &table->grid));
    OK(tac_costs_create(table->grid, options, &table->costs));
    OK(tac_shape_create(table->grid, &(tac_range){1, 2}, 1, 0, &table->shape));
    OK(tac_set_create(table->grid, &table->set));
    OK(tac_reach_create(table->grid, &table->reach));
    OK(tac_field_create(table->grid, &table->field));
    OK(tac_threats_create(table->grid, &table->threats));
    OK(tac_path_create(table->grid, &table->path));
    table->piece = (tac_piece){
        .size = sizeof(tac_piece), .budget = 5, .costs = table->costs, .shape = table->shape};
}

void table_open(struct table *table, int32_t width, int32_t height, tac_topology topology,
                const tac_costs_options *options) {
    open_table(table, width, height, topology, 0, options);
}

void table_open_round(struct table *table, int32_t width, int32_t height, tac_topology topology,
                      uint32_t wraps) {
    open_table(table, width, height, topology, wraps, NULL);
}

void table_close(struct table *table) {
    tac_context_destroy(table->context), tac_grid_destroy(table->grid),
        tac_costs_destroy(table->costs);
    tac_shape_destroy(table->shape), tac_set_destroy(table->set), tac_reach_destroy(table->reach);
    tac_field_destroy(table->field), tac_threats_destroy(table->threats),
        tac_path_destroy(table->path);
    EQ(table->ledger.held, 0);
}

void table_fill(struct table *table, uint8_t cost) {
    const size_t tiles = (size_t)tac_grid_width(table->grid) * (size_t)tac_grid_height(table->grid);
    uint8_t *cells = memset(ref_allocate(tiles, 1), cost, tiles);
    OK(tac_costs_import(table->costs, cells, tiles, NULL));
    free(cells);
}

tac_status table_field(struct table *table, tac_pos goal, int32_t value) {
    const tac_field_query query = {.size = sizeof query,
                                   .costs = table->costs,
                                   .seeds = &goal,
                                   .seed_values = &value,
                                   .seed_count = 1};
    return tac_field_compute(table->context, table->field, &query);
}

void table_edge(struct table *table, tac_pos from, tac_pos to, uint32_t edge) {
    const tac_direction direction = tac_step_direction(tac_grid_topology(table->grid), from, to);
    OK(tac_costs_set_edge(table->costs, from, direction, edge));
}

void table_move(struct table *table) {
    OK(tac_reach_compute(table->context, table->reach, &table->piece));
}

int32_t table_cost(const struct table *table, int32_t x, int32_t y) {
    return tac_reach_cost(table->reach, (tac_pos){x, y});
}

int32_t table_value(const struct table *table, tac_pos at) {
    int32_t value = 0;
    OK(tac_field_get(table->field, at, &value));
    return value;
}

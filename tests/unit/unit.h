/* What the Criterion suites share. */
#ifndef TAC_TESTS_UNIT_UNIT_H
#define TAC_TESTS_UNIT_UNIT_H

#include "compare/compare.h"

#include <criterion/criterion.h>

/* Criterion's own macros expand to a great deal of code, so the suites go through one function. */
void expect_equal(const char *file, int line, const char *text, int64_t actual, int64_t expected);
#define EQ(actual, expected) \
    expect_equal(__FILE__, __LINE__, #actual, (int64_t)(actual), (int64_t)(expected))
#define OK(call) EQ(call, TAC_OK)
#define TRUE(condition) EQ(!!(condition), true)

/* Set for the sanitizers, under which a comparison takes several times as long. */
static inline bool has_few_seeds(void) { return getenv("TACGRID_FEW_SEEDS") != NULL; }

/* An allocator that counts. It refuses one call by number, and anything past its cap. */
struct ledger {
    tac_allocator allocator;
    int64_t calls, refused_call, held, cap;
};

void ledger_open(struct ledger *ledger);

/* An open grid of cost 1 with one of each usual object, all from one ledger. */
struct table {
    struct ledger ledger;
    tac_context *context;
    tac_grid *grid;
    tac_costs *costs;
    tac_shape *shape; /* range 1 to 2 */
    tac_set *set;
    tac_reach *reach;
    tac_field *field;
    tac_threats *threats;
    tac_path *path;
    tac_piece piece; /* move 5, from (0, 0) */
};

void table_open(struct table *table, int32_t width, int32_t height, tac_topology topology,
                const tac_costs_options *options);
void table_open_round(struct table *table, int32_t width, int32_t height, tac_topology topology,
                      uint32_t wraps);
void table_close(struct table *table); /* and checks that nothing leaked */
void table_fill(struct table *table, uint8_t cost);
tac_status table_field(struct table *table, tac_pos goal, int32_t value);
void table_edge(struct table *table, tac_pos from, tac_pos to, uint32_t edge);
void table_move(struct table *table); /* computes the piece's reach */
int32_t table_cost(const struct table *table, int32_t x, int32_t y); /* in that reach */
int32_t table_value(const struct table *table, tac_pos at);

#endif

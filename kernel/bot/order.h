/* One run of the candidate order, as its stages share it. */
#ifndef TAC_BOT_ORDER_H
#define TAC_BOT_ORDER_H

#include "base/key_map.h"
#include "base/sized.h"
#include "grid/context.h"
#include <tacgrid/order.h>

struct index_list {
    uint32_t *items;
    uint32_t count;
};

enum { ADVANCE, HOLD };

struct best_step {
    int32_t distance; /* what a step must beat */
    uint32_t index;
};

/* What is known of one piece that steps. */
struct stepper {
    const tac_field *field;
    tac_pos at; /* as the query gives it; negative if it does not */
    struct best_step best[2];
    bool located;
};

struct order {
    tac_order_query query;
    tac_order_hooks hooks; /* all null if the query has none */
    const void *commands;
    uint32_t stride, cap;
    struct index_list result, strikes, extras, steps;
    uint8_t *listed;
    struct key_map keys, piece_keys;
    struct stepper *steppers; /* by number in piece_keys */
    uint32_t *spare[4];       /* each with room for every command */
};

static inline const tac_command *command_at(const struct order *order, uint32_t index) {
    return element_at(order->commands, order->stride, index);
}
static inline bool is_full(const struct order *order) { return order->result.count >= order->cap; }

static inline void list_command(struct order *order, uint32_t index) {
    if (order->listed[index] || is_full(order)) return;
    order->listed[index] = 1;
    order->result.items[order->result.count++] = index;
}

/* Numbers the query's pieces. TAC_ERR_DUPLICATE_ID, or what is wrong with one of them. */
tac_status tac__order_pieces(struct order *order);

/* Lists the advances, then the holds. Uses spare[2] and spare[3]. */
void tac__order_steps(struct order *order);

#endif

/* The candidate order. Stages run only while there is room under the cap, and rank through heaps
 * that are popped no further than that. */
#include "bot/order.h"

/* Whether command a comes before b: higher value first, then legal order. */
static inline bool outranks(const struct order *order, uint32_t a, uint32_t b, bool by_group) {
    const tac_command *first = command_at(order, a), *second = command_at(order, b);
    if (by_group && first->group != second->group) return first->group < second->group;
    const int64_t *x = first->value, *y = second->value;
    if (UNLIKELY(x[0] == y[0])) return x[1] != y[1] ? x[1] > y[1] : a < b;
    return x[0] > y[0];
}

static void sift_command(const struct order *order, struct index_list heap, uint32_t at,
                         uint32_t index, bool by_group) {
    for (uint32_t child = 2 * at + 1; child < heap.count; at = child, child = 2 * at + 1) {
        if (child + 1 < heap.count)
            child += outranks(order, heap.items[child + 1], heap.items[child], by_group);
        if (outranks(order, index, heap.items[child], by_group)) break;
        heap.items[at] = heap.items[child];
    }
    heap.items[at] = index;
}

/* Lists commands best first, and uses up the list. Extras go by group, and only once per key. */
static void list_ranked(struct order *order, struct index_list heap, bool extras) {
    if (is_full(order)) return;
    if (extras) key_map_clear(&order->keys, heap.count);
    for (uint32_t i = heap.count / 2; i-- > 0;) sift_command(order, heap, i, heap.items[i], extras);
    while (heap.count && !is_full(order)) {
        const uint32_t best = heap.items[0], known = order->keys.count;
        const tac_command *command = command_at(order, best);
        if (!extras || !(command->flags & TAC_COMMAND_ONCE) ||
            key_map_number(&order->keys, command->once) == known)
            list_command(order, best);
        heap.count--;
        sift_command(order, heap, 0, heap.items[heap.count], extras);
    }
}

/* A choice by masks: which strike wins is too random for a branch. */
static inline uint32_t either_index(bool takes_first, uint32_t first, uint32_t second) {
    return second ^ ((second ^ first) & (0U - takes_first));
}

/* Keeps the better of a strike and the best so far under its key, and returns the key's number. */
static inline uint32_t keep_best(struct order *order, uint32_t *best, uint64_t key,
                                 uint32_t index) {
    const uint32_t known = order->keys.count, number = key_map_number(&order->keys, key);
    if (number == known) best[number] = index;
    else
        best[number] =
            either_index(outranks(order, index, best[number], false), index, best[number]);
    return number;
}

/* The best strike for each piece and target, in spare[0]. Each strike's pair goes to spare[1].
 * "No target" can be no value of a 32-bit target, so those strikes get a second round. */
static struct index_list best_per_target(struct order *order) {
    struct index_list best = {order->spare[0], 0};
    for (uint32_t untargeted = 0, left = order->strikes.count; left;
         untargeted = TAC_COMMAND_NO_TARGET) {
        key_map_clear(&order->keys, left);
        for (uint32_t i = 0; i < order->strikes.count; i++) {
            const tac_command *strike = command_at(order, order->strikes.items[i]);
            if ((strike->flags & TAC_COMMAND_NO_TARGET) != untargeted) continue;
            const uint64_t key = (uint64_t)(untargeted ? 0 : strike->target) << 32 | strike->piece;
            order->spare[1][i] = best.count + keep_best(order, best.items + best.count, key,
                                                        order->strikes.items[i]);
            left--;
        }
        best.count += order->keys.count;
    }
    return best;
}

static struct index_list best_per_piece(struct order *order, struct index_list strikes) {
    key_map_clear(&order->keys, strikes.count);
    for (uint32_t i = 0; i < strikes.count; i++)
        keep_best(order, order->spare[2], command_at(order, strikes.items[i])->piece,
                  strikes.items[i]);
    return (struct index_list){order->spare[2], order->keys.count};
}

static struct index_list best_per_way(struct order *order) {
    key_map_clear(&order->keys, order->strikes.count);
    for (uint32_t i = 0; i < order->strikes.count; i++) {
        const uint32_t index = order->strikes.items[i];
        keep_best(order, order->spare[2],
                  (uint64_t)command_at(order, index)->way << 32 | order->spare[1][i], index);
    }
    return (struct index_list){order->spare[2], order->keys.count};
}

static void run_stages(struct order *order, uint32_t pick, uint32_t end) {
    const bool targets_later = order->query.flags & TAC_ORDER_TARGETS_AFTER_STEPS;
    const struct index_list per_target = best_per_target(order);
    list_ranked(order, targets_later ? best_per_piece(order, per_target) : per_target, false);
    if (pick != TAC_NO_INDEX && command_at(order, pick)->kind < TAC_COMMAND_END)
        list_command(order, pick);
    list_ranked(order, order->extras, true);
    if (!is_full(order)) tac__order_steps(order);
    if (targets_later) list_ranked(order, per_target, false);
    if (!is_full(order)) list_ranked(order, best_per_way(order), false);
    for (uint32_t i = 0; i < order->query.command_count && !is_full(order); i++)
        if (command_at(order, i)->kind == TAC_COMMAND_OTHER ||
            command_at(order, i)->kind == TAC_COMMAND_STEP)
            list_command(order, i);
    if (end == TAC_NO_INDEX) return;
    ASSERT(!order->listed[end]);
    if (is_full(order)) order->result.count--;
    list_command(order, end);
}

/* Deals the commands out by kind without a branch, and finds the first end. */
static tac_status sort_by_kind(struct order *order, uint32_t *end) {
    enum { UNRANKED, STRIKES, EXTRAS, STEPS, ENDS };
    static const uint8_t list_of_kind[8] = {[TAC_COMMAND_STRIKE] = STRIKES,
                                            [TAC_COMMAND_EXTRA] = EXTRAS,
                                            [TAC_COMMAND_STEP] = STEPS,
                                            [TAC_COMMAND_SPARE_STEP] = STEPS,
                                            [TAC_COMMAND_END] = ENDS};
    uint32_t *lists[] = {order->spare[1], order->strikes.items, order->extras.items,
                         order->steps.items, order->spare[0]};
    uint32_t kinds = 0, flags = 0;
    const char *next = order->commands;
    const size_t stride = order->stride;
    for (uint32_t i = 0, count = order->query.command_count; i < count; i++, next += stride) {
        const tac_command *command = (const void *)next;
        kinds |= command->kind;
        flags |= command->flags;
        *lists[list_of_kind[command->kind & 7]]++ = i;
    }
    order->strikes.count = (uint32_t)(lists[STRIKES] - order->strikes.items);
    order->extras.count = (uint32_t)(lists[EXTRAS] - order->extras.items);
    order->steps.count = (uint32_t)(lists[STEPS] - order->steps.items);
    *end = lists[ENDS] > order->spare[0] ? order->spare[0][0] : TAC_NO_INDEX;
    return kinds <= TAC_COMMAND_DROPPED && flags < 2 * TAC_COMMAND_ONCE ? TAC_OK
                                                                        : TAC_ERR_UNKNOWN_OPTION;
}

/* Returns the room for classified commands. */
static tac_command *lay_out_order(struct order *order, struct carver *carver) {
    const uint32_t count = order->query.command_count, pieces = count + order->query.piece_count;
    uint32_t **lists[] = {&order->result.items, &order->strikes.items, &order->extras.items,
                          &order->steps.items,  &order->spare[0],      &order->spare[1],
                          &order->spare[2],     &order->spare[3]};
    for (int i = 0; i < 8; i++) *lists[i] = carve(carver, count + (size_t)1, sizeof(uint32_t));
    order->listed = carve(carver, count, 1);
    order->keys.roots = carve(carver, key_map_roots(count), sizeof(uint32_t));
    order->keys.nodes = carve(carver, count, sizeof(struct key_node));
    order->piece_keys.roots = carve(carver, key_map_roots(pieces), sizeof(uint32_t));
    order->piece_keys.nodes = carve(carver, pieces, sizeof(struct key_node));
    order->steppers = carve(carver, pieces, sizeof(struct stepper));
    return carve(carver, order->hooks.classify ? count : 0, sizeof(tac_command));
}

static tac_status read_order_query(struct order *order, const tac_order_query *given) {
    const tac_order_query *query = &order->query;
    TRY(READ_FLAGGED(tac_order_query, hooks, given, &order->query,
                     TAC_ORDER_TARGETS_AFTER_STEPS | TAC_ORDER_HAS_PICK));
    REQUIRE(query->command_count <= TAC_MAX_COMMANDS && query->piece_count <= TAC_MAX_COMMANDS,
            TAC_ERR_LIMIT);
    REQUIRE(query->flags & TAC_ORDER_HAS_PICK ? query->pick < query->command_count : !query->pick,
            TAC_ERR_ARGUMENT);
    order->commands = query->commands;
    order->cap = query->cap ? query->cap : 1;
    order->stride = query->command_stride ? query->command_stride : (uint32_t)sizeof(tac_command);
    REQUIRE(order->stride >= sizeof(tac_command) && order->stride % _Alignof(tac_command) == 0,
            TAC_ERR_STRUCT_SIZE);
    if (query->hooks) TRY(READ_FLAGGED(tac_order_hooks, safe, query->hooks, &order->hooks, 0));
    return query->commands || order->hooks.classify || !query->command_count ? TAC_OK
                                                                             : TAC_ERR_NULL;
}

tac_status tac_order_commands(tac_context *context, const tac_order_query *query, uint32_t *indices,
                              uint32_t capacity, uint32_t *count) {
    REQUIRE(context && count && (indices || !capacity), TAC_ERR_NULL);
    struct order order = {0};
    TRY(read_order_query(&order, query));
    struct carver carver = {NULL, 0};
    lay_out_order(&order, &carver);
    TRY(RESERVE_POOL(context, order, carver.used));
    carver = (struct carver){context->pools.order.items, 0};
    tac_command *classified = lay_out_order(&order, &carver);
    memset(order.listed, 0, order.query.command_count);

    void *user = order.hooks.user;
    if (order.hooks.prepare) TRY(order.hooks.prepare(user));
    if (order.hooks.classify) {
        order.commands = memset(classified, 0, order.query.command_count * sizeof *classified);
        order.stride = sizeof *classified;
        for (uint32_t i = 0; i < order.query.command_count; i++)
            order.hooks.classify(user, i, &classified[i]);
    }
    const uint32_t pick = order.hooks.pick                         ? order.hooks.pick(user)
                          : order.query.flags & TAC_ORDER_HAS_PICK ? order.query.pick
                                                                   : TAC_NO_INDEX;
    REQUIRE(pick == TAC_NO_INDEX || pick < order.query.command_count, TAC_ERR_HOOK);
    uint32_t end;
    TRY(sort_by_kind(&order, &end));
    TRY(tac__order_pieces(&order));
    run_stages(&order, pick, end);
    TRY(check_room(indices, capacity, count, order.result.count));
    if (order.result.count)
        memcpy(indices, order.result.items, order.result.count * sizeof *indices);
    return TAC_OK;
}

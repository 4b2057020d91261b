#include "flow.h"

struct flow *flow_create(struct workload *work) {
    const struct board *board = board_create(work, 1);
    const size_t size = (size_t)board->size;
    struct flow *flow = workload_memory(work, 1, sizeof *flow);
    *flow = (struct flow){.board = board,
                          .queue = buckets_create(work, board),
                          .values = workload_memory(work, size, sizeof(int32_t)),
                          .pending = workload_memory(work, size, 1),
                          .line = workload_memory(work, size, sizeof(int))};
    return flow;
}

/* The job's walls stop both ways. */
SPECIALISED bool is_barred(const struct board *board, unsigned rules, int from, int way) {
    return is_walled(board, rules, from, way) || cuts_corner(board, rules, from, way);
}

SPECIALISED int queue_neighbours(const struct flow *flow, const struct board *board, unsigned rules,
                                 int from, int count) {
    const int offer = flow->values[from] + board->cheapest;
    EACH_WAY(rules, way) {
        const int to = neighbour(board, rules, from, way);
        if (flow->pending[to] == WALL || is_barred(board, rules, from, way)) continue;
        flow->pending[to] = WALL;
        flow->values[to] = offer;
        flow->line[count++] = to;
    }
    return count;
}

/* For ground of one cost. */
SPECIALISED void breadth_first(struct flow flow, unsigned rules, int goal) {
    const struct board board = *flow.board;
    int count = 0;
    flow.line[count++] = goal;
    for (int next = 0; next < count; next++) {
        const int from = flow.line[next];
        count = is_inland(&board, rules, from)
                    ? queue_neighbours(&flow, &board, flat(rules), from, count)
                    : queue_neighbours(&flow, &board, rules, from, count);
    }
}

SPECIALISED void offer_neighbours(struct flow *flow, const struct board *board, unsigned rules,
                                  int from) {
    EACH_WAY(rules, way) {
        const int to = neighbour(board, rules, from, way);
        const int cost = flow->pending[to];
        if (cost == WALL || is_barred(board, rules, from, way)) continue;
        flow->pending[to] = WALL;
        flow->values[to] = flow->queue.key;
        buckets_push(&flow->queue, rules, flow->queue.key + cost, to);
    }
}

/* A tile offers all its neighbours the same. It waits under that offer, and so is queued once. */
SPECIALISED void by_offers(struct flow flow, unsigned rules, int goal) {
    const struct board board = *flow.board;
    buckets_push(&flow.queue, rules, board.costs[goal], goal);
    while (flow.queue.waiting) {
        const int from = buckets_pop(&flow.queue, rules);
        if (is_inland(&board, rules, from)) offer_neighbours(&flow, &board, flat(rules), from);
        else offer_neighbours(&flow, &board, rules, from);
    }
}

/* For steps whose price depends on their direction. */
SPECIALISED void by_values(struct flow flow, unsigned rules, int goal) {
    const struct board board = *flow.board;
    buckets_push(&flow.queue, rules, 0, goal);
    while (flow.queue.waiting) {
        const int from = buckets_pop(&flow.queue, rules);
        if (flow.values[from] != flow.queue.key) continue;
        const int cost = board.costs[from];
        EACH_WAY(rules, way) {
            const int to = neighbour(&board, rules, from, way);
            const int offer = flow.queue.key + cost * factor(&board, rules, way);
            if (offer >= flow.values[to] || board.costs[to] == WALL) continue;
            if (cuts_corner(&board, rules, from, way)) continue;
            flow.values[to] = offer;
            buckets_push(&flow.queue, rules, offer, to);
        }
    }
}

SPECIALISED void spread(const struct flow *flow, unsigned rules, int goal) {
    const struct board *board = flow->board;
    if (rules & RULE_FACTORS) {
        by_values(*flow, rules, goal);
        return;
    }
    memcpy(flow->pending, board->costs, (size_t)board->size);
    flow->pending[goal] = WALL;
    if (board->cheapest == board->dearest) breadth_first(*flow, rules, goal);
    else by_offers(*flow, rules, goal);
}

#define SPREAD_WITH(rules) \
    case (rules): spread(flow, (rules), goal); break

void flow_toward(struct flow *flow, int goal) {
    for (int tile = 0, size = flow->board->size; tile < size; tile++)
        flow->values[tile] = TAC_UNREACHABLE;
    flow->values[goal] = 0;
    if (flow->board->costs[goal] == WALL) return;
    switch (flow->board->rules) {
        SPREAD_WITH(0);
        SPREAD_WITH(RULE_WALLS);
        SPREAD_WITH(RULE_WRAPS);
        SPREAD_WITH(RULE_HEXES);
        SPREAD_WITH(RULE_DIAGONALS);
        SPREAD_WITH(RULE_DIAGONALS | RULE_CORNERS);
        SPREAD_WITH(RULE_DIAGONALS | RULE_CORNERS | RULE_FACTORS | RULE_FINE_COSTS);
    default: board_lacks_loop(flow->board, "field");
    }
}

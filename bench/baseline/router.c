#include "router.h"

struct router *router_create(struct workload *work) {
    struct board *board = board_create(work, 1);
    const size_t size = (size_t)board->size;
    struct router *router = workload_memory(work, 1, sizeof *router);
    *router = (struct router){.board = board,
                              .queue = buckets_create(work, board),
                              .spent = workload_memory(work, size, sizeof(int)),
                              .came_from = workload_memory(work, size, sizeof(int)),
                              .path = workload_memory(work, size, sizeof(int))};
    for (size_t tile = 0; tile < size; tile++) router->spent[tile] = FORBIDDEN;
    return router;
}

/* The cost of going that far over the cheapest ground. */
SPECIALISED int estimate(const struct board *board, unsigned rules, int dx, int dy) {
    if (!(rules & RULE_DIAGONALS)) return board->cheapest * (abs(dx) + abs(dy));
    const int diagonals = smaller(abs(dx), abs(dy));
    const int straights = abs(abs(dx) - abs(dy));
    return board->cheapest * (diagonals * board->diagonal + straights * board->straight);
}

static void trace_back(struct router *router, int start, int goal) {
    int count = 0;
    for (int tile = goal; tile != start; tile = router->came_from[tile])
        router->path[count++] = tile;
    router->path[count++] = start;
    router->path_count = count;
}

/* A bucket gives its newest tile first, which breaks ties toward the goal. */
SPECIALISED int search(struct router *router, unsigned rules, tac_pos start_at, tac_pos goal_at) {
    const struct board board = *router->board;
    const int start = board_tile(&board, start_at);
    const int goal = board_tile(&board, goal_at);
    struct buckets queue = router->queue;
    int *spent = router->spent;
    int *came_from = router->came_from;

    spent[start] = 0;
    queue.key = estimate(&board, rules, start_at.x - goal_at.x, start_at.y - goal_at.y);
    buckets_push(&queue, rules, queue.key, start);
    while (queue.waiting) {
        const int from = buckets_pop(&queue, rules);
        if (from == goal) break;
        const tac_pos at = board_position(&board, from);
        const int dx = at.x - goal_at.x;
        const int dy = at.y - goal_at.y;
        const int so_far = spent[from];
        if (so_far + estimate(&board, rules, dx, dy) != queue.key) continue;
        EACH_WAY(rules, way) {
            const int to = neighbour(&board, rules, from, way);
            const int total = so_far + step_price(&board, rules, from, to, way);
            if (total >= spent[to]) continue;
            spent[to] = total;
            came_from[to] = from;
            const tac_pos step = square_step(way);
            buckets_push(&queue, rules, total + estimate(&board, rules, dx + step.x, dy + step.y),
                         to);
        }
    }

    const int cost = spent[goal] == FORBIDDEN ? -1 : spent[goal];
    router->path_count = 0;
    if (cost >= 0) trace_back(router, start, goal);
    for (int i = 1; i <= queue.used; i++) spent[queue.entries[i].tile] = FORBIDDEN;
    buckets_abandon(&queue, rules);
    return cost;
}

int router_find(struct router *router, tac_pos start, tac_pos goal) {
    enum { OCTILE = RULE_DIAGONALS | RULE_CORNERS | RULE_FACTORS | RULE_FINE_COSTS };
    switch (router->board->rules) {
    case 0: return search(router, 0, start, goal);
    case OCTILE: return search(router, OCTILE, start, goal);
    default: board_lacks_loop(router->board, "route");
    }
}

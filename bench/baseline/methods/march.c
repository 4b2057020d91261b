/* A march: A* on buckets over (turn, cost), held as one time: the earlier budgets plus the cost. */
#include "bench/baseline/buckets.h"
#include "bench/threat_jobs.h"

enum { RULES = RULE_HEXES | RULE_CIV };

/* A node is a tile where the piece may stop, since the earliest arrival there is the best. An
 * ally's tile has a node for each cost, a board's size apart. */
struct marcher {
    struct board *board;
    struct buckets queue;
    int budget;
    int *time, *came_from; /* by node; the time is FORBIDDEN between searches */
    int *turn_end;         /* by time: when the turn of the next step ends */
    struct axial {
        int16_t q, r;
    } * axial;        /* by tile */
    int *path, *ends; /* of the last march, from its goal back */
};

static const char *prepare_march_baseline(struct workload *work) {
    struct board *board = board_for_piece(work);
    const int budget = (int)work->job->budget, nodes = board->size * budget;
    struct marcher *marcher = work->baseline = workload_memory(work, 1, sizeof *marcher);
    board->dearest = larger(board->dearest, budget);
    *marcher =
        (struct marcher){.board = board,
                         .queue = buckets_create(work, board),
                         .budget = budget,
                         .time = workload_memory(work, (size_t)nodes, sizeof(int)),
                         .came_from = workload_memory(work, (size_t)nodes, sizeof(int)),
                         .turn_end = workload_memory(work, (size_t)nodes, sizeof(int)),
                         .axial = workload_memory(work, (size_t)board->size, sizeof(struct axial)),
                         .path = workload_memory(work, (size_t)board->size, sizeof(int)),
                         .ends = workload_memory(work, (size_t)board->size, sizeof(int))};
    for (int i = 0; i < nodes; i++) {
        marcher->time[i] = FORBIDDEN;
        marcher->turn_end[i] = (i / budget + 1) * budget;
    }
    REF_EACH_TILE(work->reference.grid, at)
        marcher->axial[board_tile(board, at)] =
            (struct axial){(int16_t)at.x, (int16_t)(at.y - at.x / 2)};
    return NULL;
}

SPECIALISED int hex_length(int q, int r) { return (abs(q) + abs(r) + abs(q + r)) / 2; }

/* A road takes a point a tile. On a torus, the nearest copy is the nearest along each axis. */
SPECIALISED int estimate(const struct board *board, unsigned rules, struct axial at,
                         struct axial goal) {
    const int q = at.q - goal.q, r = at.r - goal.r;
    if (!(rules & RULE_WRAPS)) return hex_length(q, r);
    const int across = smaller(abs(q), board->width - abs(q)), half_rows = abs(2 * r + q);
    const int down = smaller(half_rows, 2 * board->height - half_rows);
    return across + larger(down - across, 0) / 2;
}

SPECIALISED void offer(struct marcher *marcher, int from, int node, int time, int rest) {
    if (time >= marcher->time[node]) return;
    marcher->time[node] = time;
    marcher->came_from[node] = from;
    buckets_push(&marcher->queue, RULES, time + rest, node);
}

SPECIALISED void leave(struct marcher *marcher, const struct board *board, unsigned rules,
                       bool inland, int node, int from, struct axial goal) {
    const unsigned steps = inland ? flat(rules) : rules;
    const int now = marcher->time[node], end = marcher->turn_end[now], budget = marcher->budget;
    const unsigned drains = draining_ways(board, steps, from);
    EACH_WAY(RULES, way) {
        const int to = neighbour(board, steps, from, way);
        const int price = step_price(board, RULES, from, to, way);
        const int time =
            (drains >> way & 1 ? end : smaller(now + price, end)) | (price & FORBIDDEN);
        if (time >= marcher->time[to]) continue;
        const int rest = estimate(board, rules, marcher->axial[to], goal);
        if (!(board->marks[to] & MARK_NO_STOP)) {
            offer(marcher, node, to, time, rest);
            continue;
        }
        if (time < end) offer(marcher, node, to + (time - end + budget) * board->size, time, rest);
        /* Or it waits, to get past the ally with a whole budget. */
        if (node == from && price < budget && !(drains >> way & 1))
            offer(marcher, node, to + price * board->size, end + price, rest);
    }
}

/* Returns the number of turns. */
static int trace_back(struct marcher *marcher, int start, int goal) {
    int count = 0, turns = 0, turn_start = FORBIDDEN;
    for (int node = goal; node != start; node = marcher->came_from[node]) {
        if (marcher->time[node] <= turn_start) {
            marcher->ends[turns++] = count;
            turn_start = marcher->turn_end[marcher->time[node] - 1] - marcher->budget;
        }
        marcher->path[count++] = node % marcher->board->size;
    }
    marcher->path[count] = start;
    return larger(turns, 1);
}

SPECIALISED void march(struct workload *work, unsigned rules, int call, uint64_t *checksum) {
    struct marcher marcher = *(struct marcher *)work->baseline;
    const struct board board = *marcher.board;
    const int start = board_tile(&board, work->starts[call]),
              goal = board_tile(&board, work->goals[call]);
    const struct axial aim = marcher.axial[goal];
    marcher.queue.key = estimate(&board, rules, marcher.axial[start], aim);
    offer(&marcher, start, start, 0, marcher.queue.key);
    while (marcher.queue.waiting) {
        const int node = buckets_pop(&marcher.queue, RULES);
        if (node == goal) break;
        const int tile = node < board.size ? node : node % board.size;
        if (marcher.time[node] + estimate(&board, rules, marcher.axial[tile], aim) !=
            marcher.queue.key)
            continue;
        if (is_inland(&board, rules, tile)) leave(&marcher, &board, rules, true, node, tile, aim);
        else leave(&marcher, &board, rules, false, node, tile, aim);
    }
    const int time = marcher.time[goal];
    const int turns = time == FORBIDDEN ? 0 : trace_back(&marcher, start, goal);
    for (int i = 1; i <= marcher.queue.used; i++)
        marcher.time[marcher.queue.entries[i].tile] = FORBIDDEN;
    buckets_abandon(&marcher.queue, RULES);
    if (checksum) fold_march(checksum, turns, time - (turns - 1) * marcher.budget);
}

static void march_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    if (work->job->wraps) march(work, RULES | RULE_WRAPS, call, checksum);
    else march(work, RULES, call, checksum);
}

DEFINE_BASELINE(march);

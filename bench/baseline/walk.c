#include "walk.h"

static const bool *find_beside_free(struct workload *work, const struct board *board) {
    bool *beside = workload_memory(work, (size_t)board->size, sizeof *beside);
    for (int tile = 0; tile < board->size; tile++)
        for (int way = 0; !board->costs[tile] && way < way_count(board->rules); way++)
            beside[neighbour(board, board->rules, tile, way)] = true;
    return beside;
}

struct walk *walk_create(struct workload *work, struct board *board) {
    struct walk *walk = workload_memory(work, 1, sizeof *walk);
    *walk = (struct walk){.board = board,
                          .queue = buckets_create(work, board),
                          .spent = workload_memory(work, (size_t)board->size, sizeof(int)),
                          .reached = workload_memory(work, (size_t)board->size, sizeof(int))};
    for (int tile = 0; tile < board->size; tile++) walk->spent[tile] = FORBIDDEN;
    if (board->cheapest == 0) walk->beside_free = find_beside_free(work, board);
    return walk;
}

/* Where the price depends only on the tile entered, its first offer is its best. */
SPECIALISED bool first_offer_wins(unsigned rules) {
    enum { BY_TILE = RULE_HEXES | RULE_DIAGONALS | RULE_CORNERS | RULE_TWO_BY_TWO | RULE_HALTS };
    return !(rules & ~(unsigned)BY_TILE);
}

SPECIALISED void search(struct walk *walk, unsigned rules, int start, int budget) {
    /* Copies, which no store to the arrays can alias. */
    const struct board board = *walk->board;
    struct buckets queue = walk->queue;
    int *spent = walk->spent;
    int *reached = walk->reached;
    int count = 0;
    const bool *beside_free = walk->beside_free;

    spent[start] = 0;
    if (first_offer_wins(rules)) reached[count++] = start;
    buckets_push(&queue, rules, 0, start);
    while (queue.waiting) {
        const int from = buckets_pop(&queue, rules);
        const int so_far = queue.key;
        if (!first_offer_wins(rules)) {
            if (spent[from] != so_far) continue;
            reached[count++] = from;
        } else if (so_far == budget && !beside_free) {
            /* All that still waits is in this list, is already reached, and can go no further. */
            queue.first[budget & queue.ring_mask] = 0;
            break;
        }
        if (so_far == budget && !(beside_free && beside_free[from])) continue;
        if (rules & RULE_HALTS && board.marks[from] & MARK_HALTS && from != start) continue;
        EACH_WAY(rules, way) {
            const int to = neighbour(&board, rules, from, way);
            const int total = so_far + step_price(&board, rules, from, to, way);
            if (total >= smaller(spent[to], budget + 1)) continue;
            spent[to] = total;
            if (first_offer_wins(rules)) reached[count++] = to;
            buckets_push(&queue, rules, total, to);
        }
    }
    walk->reached_count = count;
}

#define SEARCH_WITH(rules) \
    case (rules): search(walk, (rules), start, budget); break

void walk_from(struct walk *walk, int start, int budget) {
    for (int i = 0, count = walk->reached_count; i < count; i++)
        walk->spent[walk->reached[i]] = FORBIDDEN;
    switch (walk->board->rules) {
        SEARCH_WITH(0);
        SEARCH_WITH(RULE_PAIRS);
        SEARCH_WITH(RULE_TWO_BY_TWO);
        SEARCH_WITH(RULE_HEXES);
        SEARCH_WITH(RULE_HEXES | RULE_HALTS);
        SEARCH_WITH(RULE_DIAGONALS);
        SEARCH_WITH(RULE_DIAGONALS | RULE_CORNERS | RULE_FACTORS);
        SEARCH_WITH(RULE_DIAGONALS | RULE_CORNERS | RULE_FACTORS | RULE_FINE_COSTS);
    default: board_lacks_loop(walk->board, "walk");
    }
}

int walk_list_stops(const struct walk *walk, int *tiles, int32_t *costs) {
    int count = 0;
    for (int i = 0, reached = walk->reached_count; i < reached; i++) {
        const int tile = walk->reached[i];
        tiles[count] = tile;
        costs[count] = walk->spent[tile];
        count += walk_stops_at(walk, i);
    }
    return count;
}

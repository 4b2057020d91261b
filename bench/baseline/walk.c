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
    return !(rules & (RULE_FACTORS | RULE_PAIRS | RULE_LINKS | RULE_CIV | RULE_CLIMBS));
}

/* Copies, which no store to the arrays can alias. */
struct flood {
    struct board board;
    struct buckets queue;
    int *spent, *reached;
    const bool *beside_free;
    int count, budget;
    bool took_link;
};

SPECIALISED struct flood start_flood(struct walk *walk, int start, int budget) {
    for (int i = 0, count = walk->reached_count; i < count; i++)
        walk->spent[walk->reached[i]] = FORBIDDEN;
    walk->spent[start] = 0;
    return (struct flood){.board = *walk->board,
                          .queue = walk->queue,
                          .spent = walk->spent,
                          .reached = walk->reached,
                          .beside_free = walk->beside_free,
                          .budget = budget};
}

SPECIALISED void offer(struct flood *flood, unsigned rules, int to, int total) {
    if (total >= smaller(flood->spent[to], flood->budget + 1)) return;
    flood->spent[to] = total;
    if (first_offer_wins(rules)) flood->reached[flood->count++] = to;
    buckets_push(&flood->queue, rules, total, to);
}

SPECIALISED void leave(struct flood *flood, unsigned rules, int from, int so_far) {
    const struct board *board = &flood->board;
    const unsigned drains = draining_ways(board, rules, from);
    EACH_WAY(rules, way) {
        const int to = neighbour(board, rules, from, way);
        int total = so_far + step_price(board, rules, from, to, way);
        if (rules & RULE_CIV)
            total = (drains >> way & 1 ? flood->budget : smaller(total, flood->budget)) |
                    (total & FORBIDDEN);
        offer(flood, rules, to, total);
    }
    if (!(rules & RULE_LINKS && board->marks[from] & MARK_LINKED)) return;
    const struct portal *portal = board->portals[from];
    flood->took_link = true;
    for (int i = 0; i < portal->count; i++)
        if (!(board->marks[portal->tiles[i]] & MARK_BLOCKED))
            offer(flood, rules, portal->tiles[i], so_far + portal->cost);
}

SPECIALISED void drain(struct flood *flood, unsigned rules, int start) {
    const bool *beside_free = rules & RULE_CIV ? NULL : flood->beside_free;
    while (flood->queue.waiting) {
        const int from = buckets_pop(&flood->queue, rules);
        const int so_far = flood->queue.key;
        if (!first_offer_wins(rules)) {
            if (flood->spent[from] != so_far) continue;
            flood->reached[flood->count++] = from;
        } else if (so_far == flood->budget && !beside_free) {
            /* All that still waits is in this list, is already reached, and can go no further. */
            flood->queue.first[so_far & flood->queue.ring_mask] = 0;
            break;
        }
        if (so_far == flood->budget && !(beside_free && beside_free[from])) continue;
        if (rules & RULE_HALTS && flood->board.marks[from] & MARK_HALTS && from != start) continue;
        if (is_inland(&flood->board, rules, from)) leave(flood, flat(rules), from, so_far);
        else leave(flood, rules, from, so_far);
    }
}

SPECIALISED void search(struct walk *walk, unsigned rules, int start, int budget) {
    struct flood flood = start_flood(walk, start, budget);
    if (first_offer_wins(rules)) flood.reached[flood.count++] = start;
    buckets_push(&flood.queue, rules, 0, start);
    drain(&flood, rules, start);
    walk->reached_count = flood.count;
    if (rules & RULE_LINKS) walk->took_link = flood.took_link;
}

#define SEARCH_WITH(rules) \
    case (rules): search(walk, (rules), start, budget); break

void walk_from(struct walk *walk, int start, int budget) {
    switch (walk->board->rules) {
        SEARCH_WITH(0);
        SEARCH_WITH(RULE_PAIRS);
        SEARCH_WITH(RULE_CLIMBS);
        SEARCH_WITH(RULE_TWO_BY_TWO);
        SEARCH_WITH(RULE_WALLS);
        SEARCH_WITH(RULE_LINKS);
        SEARCH_WITH(RULE_HEXES);
        SEARCH_WITH(RULE_HEXES | RULE_HALTS);
        SEARCH_WITH(RULE_HEXES | RULE_CIV);
        SEARCH_WITH(RULE_HEXES | RULE_WRAPS);
        SEARCH_WITH(RULE_DIAGONALS);
        SEARCH_WITH(RULE_DIAGONALS | RULE_WALLS | RULE_FACTORS);
        SEARCH_WITH(RULE_DIAGONALS | RULE_CORNERS | RULE_FACTORS);
        SEARCH_WITH(RULE_DIAGONALS | RULE_CORNERS | RULE_FACTORS | RULE_FINE_COSTS);
    default: board_lacks_loop(walk->board, "walk");
    }
}

/* Only the stops that the last turn added can lead anywhere new. */
void walk_in_turns(struct walk *walk, int start, int budget, int turns) {
    enum { RULES = RULE_HEXES | RULE_HALTS };
    if (walk->board->rules != RULES) board_lacks_loop(walk->board, "walk in turns");
    struct flood flood = start_flood(walk, start, budget);
    flood.reached[flood.count++] = start;
    for (int turn = 0, first = 0; turn < turns; turn++) {
        int stops = flood.count;
        flood.queue = walk->queue;
        for (; first < stops; first++) leave(&flood, RULES, flood.reached[first], 0);
        drain(&flood, RULES, start);
        for (int i = first; i < flood.count; i++) {
            const int tile = flood.reached[i];
            const bool is_stop = !(flood.board.marks[tile] & MARK_NO_STOP);
            flood.spent[tile] = is_stop ? 0 : FORBIDDEN;
            flood.reached[stops] = tile;
            stops += is_stop;
        }
        flood.count = stops;
    }
    walk->reached_count = flood.count;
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

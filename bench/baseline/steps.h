/* One step on the baseline's board. `rules` is a constant wherever these are called. */
#ifndef TAC_BENCH_BASELINE_STEPS_H
#define TAC_BENCH_BASELINE_STEPS_H

#include "board.h"

/* Dearer than any budget, yet safe to add to one. */
enum { FORBIDDEN = 1 << 30 };

/* Unrolled, so that each way's offset and rule are constants. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `way` is declared here */
#define EACH_WAY(rules, way) \
    _Pragma("GCC unroll 8") for (int way = 0, ways = way_count(rules); way < ways; way++)
/* NOLINTEND(bugprone-macro-parentheses) */

SPECIALISED int way_count(unsigned rules) {
    if (rules & RULE_HEXES) return 6;
    return rules & RULE_DIAGONALS ? 8 : 4;
}

/* On squares, the four straight ways come first. */
SPECIALISED tac_pos square_step(int way) {
    static const tac_pos steps[8] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                     {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    return steps[way];
}

SPECIALISED bool is_diagonal(unsigned rules, int way) { return rules & RULE_DIAGONALS && way >= 4; }

SPECIALISED int neighbour(const struct board *board, unsigned rules, int from, int way) {
    const int to =
        from + (rules & RULE_HEXES ? board->hex_steps[from & 1][way]
                                   : square_step(way).y * board->stride + square_step(way).x);
    return rules & RULE_WRAPS ? board->home[to] : to;
}

/* Such a tile is left by a loop without RULE_WRAPS. */
SPECIALISED bool is_inland(const struct board *board, unsigned rules, int tile) {
    return rules & RULE_WRAPS && !(board->marks[tile] & MARK_AT_SEAM);
}

SPECIALISED unsigned flat(unsigned rules) { return rules & ~(unsigned)RULE_WRAPS; }

SPECIALISED bool cuts_corner(const struct board *board, unsigned rules, int from, int way) {
    if (!(rules & RULE_CORNERS) || !is_diagonal(rules, way)) return false;
    const tac_pos step = square_step(way);
    return larger(board->costs[from + step.x], board->costs[from + step.y * board->stride]) == WALL;
}

SPECIALISED bool is_walled(const struct board *board, unsigned rules, int from, int way) {
    return rules & RULE_WALLS && board->shut[from] >> way & 1;
}

/* A bit for each way that uses up the budget: over a river, or along a guard. */
SPECIALISED unsigned draining_ways(const struct board *board, unsigned rules, int from) {
    if (!(rules & RULE_CIV)) return 0;
    unsigned guards = 0;
    if (board->marks[from] & MARK_BESIDE_GUARD) EACH_WAY(rules, way)
    guards |= (board->marks[neighbour(board, rules, from, way)] & (unsigned)MARK_BLOCKED) << way;
    return board->drains[from] | guards << 1 | guards >> 1 | guards << 5 | guards >> 5;
}

SPECIALISED int factor(const struct board *board, unsigned rules, int way) {
    if (!(rules & RULE_FACTORS)) return 1;
    return is_diagonal(rules, way) ? board->diagonal : board->straight;
}

SPECIALISED bool meets_blocked(const struct board *board, unsigned rules, int tile) {
    if (!(rules & RULE_TWO_BY_TWO)) return board->marks[tile] & MARK_BLOCKED;
    uint16_t upper, lower; /* two tiles each */
    memcpy(&upper, &board->marks[tile], sizeof upper);
    memcpy(&lower, &board->marks[tile + board->stride], sizeof lower);
    return (upper | lower) & (MARK_BLOCKED << 8 | MARK_BLOCKED);
}

/* What a piece pays to go from a tile to its neighbour `to`: FORBIDDEN or more if it cannot. It has
 * no branch, since one that depends on the map is often guessed wrong. */
SPECIALISED int step_price(const struct board *board, unsigned rules, int from, int to, int way) {
    const int cost = rules & (RULE_CIV | RULE_CLIMBS) ? board->prices[from][way] : board->costs[to];
    bool shut = rules & RULE_WALLS ? is_walled(board, rules, from, way) : cost == WALL;
    shut |= meets_blocked(board, rules, to);
    shut |= cuts_corner(board, rules, from, way);
    const int price = rules & RULE_PAIRS
                          ? board->pairs[board->costs[from] * PAIR_KINDS + cost % PAIR_KINDS]
                          : cost * factor(board, rules, way);
    return price + shut * FORBIDDEN;
}

#endif

/* A reach with facing on hexes: Dijkstra over (tile, facing), with an array for each cost. */
#include "bench/baseline/steps.h"
#include "bench/baseline/tiered.h"
#include "bench/threat_jobs.h"

/* A state is a tile above a facing, so one store forgets all of a tile's. */
enum { PER_TILE = 8, NOT_REACHED = 0xFF };

struct facing_baseline {
    const struct board *board;
    uint8_t *spent; /* by state */
    uint8_t *is_listed;
    int *waiting; /* `room` states for each cost */
    int **ends;
    int room;
    int *reached;
};

static const char *prepare_facing_baseline(struct workload *work) {
    struct threat_job *job = work->own;
    struct facing_baseline *own = work->baseline = workload_memory(work, 1, sizeof *own);
    own->board = board_for_piece(work);
    const size_t size = (size_t)own->board->size, costs = job->piece.budget + 1;
    own->spent = memset(workload_memory(work, size, PER_TILE), NOT_REACHED, size * PER_TILE);
    own->is_listed = workload_memory(work, size, 1);
    own->room = job->most_stops * HEX_FACINGS + 1;
    own->waiting = workload_memory(work, costs * (size_t)own->room, sizeof(int));
    own->ends = workload_memory(work, costs, sizeof *own->ends);
    own->reached = workload_memory(work, (size_t)job->most_stops + 1, sizeof(int));
    job->baseline_stops = workload_memory(work, (size_t)job->most_stops + 1, sizeof(int));
    return NULL;
}

/* Without a branch, which would often be guessed wrong. */
SPECIALISED int *offer_state(uint8_t *spent, int *end, int state, int total) {
    const int before = spent[state];
    spent[state] = (uint8_t)smaller(before, total);
    *end = state;
    return end + (total < before);
}

static void facing_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct threat_job *job = work->own;
    const struct facing_baseline own = *(struct facing_baseline *)work->baseline;
    const struct board board = *own.board;
    const int budget = (int)job->piece.budget, start = board_tile(&board, work->starts[call]);
    int *stops = job->baseline_stops, count = 0, reached = 0;
    int32_t *costs = job->costs;
    const bool has_free_steps = board.cheapest == 0;
    for (int cost = 0; cost <= budget; cost++) own.ends[cost] = own.waiting + cost * own.room;
    own.ends[0] =
        offer_state(own.spent, own.ends[0], start * PER_TILE + facing_of_call(work, call), 0);
    for (int cost = 0; cost <= budget; cost++) {
        for (const int *next = own.waiting + cost * own.room; next < own.ends[cost]; next++) {
            const int state = *next, tile = state / PER_TILE, facing = state % PER_TILE;
            if (own.spent[state] != cost) continue;
            if (!own.is_listed[tile]) {
                own.is_listed[tile] = 1;
                own.reached[reached++] = stops[count] = tile;
                costs[count] = cost;
                count += !(board.marks[tile] & MARK_NO_STOP) || tile == start;
            }
            if (cost == budget && !has_free_steps) continue;
            const int to = neighbour(&board, RULE_HEXES, tile, facing);
            const int total = cost + step_price(&board, RULE_HEXES, tile, to, facing);
            int **end = &own.ends[smaller(total, budget)];
            *end = offer_state(own.spent, *end, to * PER_TILE + facing,
                               total > budget ? NOT_REACHED : total);
            if (cost + TURN_COST > budget) continue;
            end = &own.ends[cost + TURN_COST];
            int *turns = offer_state(own.spent, *end, facing ? state - 1 : state + HEX_FACINGS - 1,
                                     cost + TURN_COST);
            *end =
                offer_state(own.spent, turns, facing < HEX_FACINGS - 1 ? state + 1 : state - facing,
                            cost + TURN_COST);
        }
    }
    for (int i = 0; i < reached; i++) {
        memset(own.spent + own.reached[i] * PER_TILE, NOT_REACHED, PER_TILE);
        own.is_listed[own.reached[i]] = 0;
    }
    if (!checksum) return;
    for (int i = 0; i < count; i++) job->stops[i] = board_position(&board, stops[i]);
    fold_lists(checksum, job, count);
}

DEFINE_BASELINE(facing);

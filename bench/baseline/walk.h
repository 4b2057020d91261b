/* The baseline's reach: Dijkstra on buckets, up to a budget. */
#ifndef TAC_BENCH_BASELINE_WALK_H
#define TAC_BENCH_BASELINE_WALK_H

#include "buckets.h"

struct walk {
    struct board *board;
    struct buckets queue;
    int *spent;   /* by tile; FORBIDDEN where the walk did not go */
    int *reached; /* the start leads */
    int reached_count;
    bool took_link;
    const bool *beside_free; /* optional, by tile: where a spent piece may still go on */
};

struct walk *walk_create(struct workload *work, struct board *board);
void walk_from(struct walk *walk, int start, int budget);

/* Under RULE_HEXES and RULE_HALTS. Of the tiles that it reaches, it lists only the stops. */
void walk_in_turns(struct walk *walk, int start, int budget, int turns);

/* Returns their number. */
int walk_list_stops(const struct walk *walk, int *tiles, int32_t *costs);

/* Whether a move may end on the walk's nth tile. */
static inline bool walk_stops_at(const struct walk *walk, int nth) {
    return !(walk->board->marks[walk->reached[nth]] & MARK_NO_STOP) || nth == 0;
}

#endif

/* Several turns, each a whole new walk from every stop of the one before. */
#include "reference.h"

#include <stdlib.h>

static const ref_arrival NEVER = {0, TAC_UNREACHABLE};

static int turns_of(const ref_walk *walk) { return walk->turns ? walk->turns : 1; }

/* Returns whether the turn found a stop that the one before lacked. */
static bool rest_on_stops(const ref_search *search, const ref_walk *walk, uint8_t *rests) {
    bool found = false;
    for (const int *at = search->settled; at < search->settled + search->settled_count; at++) {
        if (rests[*at] || ref_meets(search, walk, walk->no_stop, *at)) continue;
        rests[*at] = 1;
        found = true;
    }
    return found;
}

void ref_reach_in_turns(ref_search *search, const ref_walk *walk, ref_arrival *arrivals) {
    uint8_t *rests = ref_allocate(ref_size(search->grid), 1);
    for (size_t i = 0; i < ref_size(search->grid); i++) arrivals[i] = NEVER;
    ref_walk this_turn = *walk;
    for (int turn = 1; turn <= turns_of(walk); turn++) {
        ref_dijkstra(search, &this_turn);
        for (const int *at = search->settled; at < search->settled + search->settled_count; at++)
            if (!arrivals[*at].turn) arrivals[*at] = (ref_arrival){turn, search->value[*at]};
        /* Without a new stop, the next turn would repeat this one. */
        if (search->overflowed || !rest_on_stops(search, walk, rests)) break;
        this_turn.limit = walk->later_budget;
        this_turn.rests = rests;
    }
    free(rests);
}

ref_arrival ref_follow(const ref_search *search, const ref_walk *walk, const tac_pos *tiles,
                       int count) {
    ref_walk this_turn = *walk;
    /* Beginning further along never hurts, so a turn begins on the last stop of the one before. */
    int rest = 0;
    for (int turn = 1; turn <= turns_of(walk); turn++) {
        const int first = rest;
        int64_t spent = 0;
        for (int i = first; spent >= 0; i++) {
            if (i == count - 1) return (ref_arrival){turn, (int32_t)spent};
            const int at = ref_index(search->grid, tiles[i]);
            if (!ref_meets(search, walk, walk->no_stop, at)) rest = i;
            if (i > first && ref_meets(search, walk, walk->halts, at)) break;
            spent = ref_spent_after(search, &this_turn, spent, tiles[i], tiles[i + 1]);
        }
        this_turn.limit = walk->later_budget;
    }
    return NEVER;
}

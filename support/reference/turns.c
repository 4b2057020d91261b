/* Several turns, each a whole new walk from every stop of the one before. */
#include "reference.h"

#include <stdlib.h>

static const ref_arrival NEVER = {0, TAC_UNREACHABLE};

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
    const int turns = walk->turns ? walk->turns : 1;
    for (int turn = 1; turn <= turns; turn++) {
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

int64_t ref_spent_along(const ref_search *search, const ref_walk *walk, const tac_pos *tiles,
                        int count) {
    if (walk->gait) return ref_spent_in_gait(search, walk, tiles, NULL, count);
    int64_t spent = 0;
    for (int i = 0; i + 1 < count && spent >= 0; i++) {
        if (i && ref_meets(search, walk, walk->halts, ref_index(search->grid, tiles[i]))) return -1;
        spent = ref_spent_after(search, walk, spent, tiles[i], tiles[i + 1]);
    }
    return spent;
}

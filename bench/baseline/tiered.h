/* The baseline's timed code is compiled once for each of the library's tiers, with that tier's
 * flags. BASELINE_TIER is the tier's name, and keeps the copies' symbols apart. */
#ifndef TAC_BENCH_BASELINE_TIERED_H
#define TAC_BENCH_BASELINE_TIERED_H

#include "board.h"

#define PREFIXED(tier, name) tier##_##name
#define OF_TIER(tier, name) PREFIXED(tier, name)
#define TIERED(name) OF_TIER(BASELINE_TIER, name)

/* This tier's copy of a job's method, which jobs.h declares. */
#define DEFINE_BASELINE(job)                       \
    const struct method TIERED(job##_baseline) = { \
        .name = "baseline", .run = job##_by_baseline, .prepare = prepare_##job##_baseline}

/* A function that is missing here fails the link as a duplicate. */
#define crowd_create TIERED(crowd_create)
#define crowd_reaches TIERED(crowd_reaches)
#define crowd_replace TIERED(crowd_replace)
#define flow_create TIERED(flow_create)
#define flow_toward TIERED(flow_toward)
#define lookout_cast TIERED(lookout_cast)
#define lookout_create TIERED(lookout_create)
#define lookout_grow_trees TIERED(lookout_grow_trees)
#define lookout_light_torch TIERED(lookout_light_torch)
#define lookout_shine TIERED(lookout_shine)
#define lookout_trace TIERED(lookout_trace)
#define router_create TIERED(router_create)
#define router_find TIERED(router_find)
#define side_create TIERED(side_create)
#define side_forget TIERED(side_forget)
#define side_strike TIERED(side_strike)
#define side_strike_from TIERED(side_strike_from)
#define side_strike_over_seams TIERED(side_strike_over_seams)
#define walk_create TIERED(walk_create)
#define walk_from TIERED(walk_from)
#define walk_in_turns TIERED(walk_in_turns)
#define walk_list_stops TIERED(walk_list_stops)

#endif

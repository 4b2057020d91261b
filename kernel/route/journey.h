/* One search for a route in turns, as its methods share it. */
#ifndef TAC_ROUTE_JOURNEY_H
#define TAC_ROUTE_JOURNEY_H

#include "route/deadline.h"
#include "route/route.h"

struct journey {
    struct route route;       /* its tiles are those found, from the end back */
    struct walk first, later; /* a turn from the start, and one from some stops */
    const tac_set *region;    /* the tiles in range */
    struct deadline deadline;
    int64_t work; /* of this try: each stop once, and each other tile in every turn that has it */
    uint32_t turn;
    int32_t last_cost;
};

/* How a try ended, if not in an error. Only the last has always traced a route. */
enum {
    JOURNEY_UNFIT,  /* the method met a rule that it only notices */
    JOURNEY_STUCK,  /* no stop came in range, and nothing is traced unless the nearest will do */
    JOURNEY_UNSURE, /* the deadline dropped too much; `turn` is one that will do, or 0 */
    JOURNEY_ARRIVED
};

/* The outcome of a try that has ended on its present turn. */
static inline int32_t judge_journey(struct journey *journey, bool has_arrived) {
    const struct deadline *deadline = &journey->deadline;
    if (deadline->soonest_missed > (has_arrived ? journey->turn : INT64_MAX - 1))
        return has_arrived ? JOURNEY_ARRIVED : JOURNEY_STUCK;
    if (!has_arrived) journey->turn = 0;
    return JOURNEY_UNSURE;
}

/* Between turns, once the present one's stops have been judged. */
static inline tac_status pass_journey_turn(struct journey *journey) {
    const uint32_t turns_per_flood = 16;
    tac__pass_turn(&journey->deadline, journey->turn);
    return journey->turn % turns_per_flood || journey->route.wants_nearest
               ? TAC_OK
               : check_enclosure(&journey->route);
}

static inline const struct walk *walk_of_turn(const struct journey *journey, uint32_t turn) {
    return turn > 1 ? &journey->later : &journey->first;
}

/* By turn, from the first: how many of the route's steps come after its end. */
static inline uint32_t *steps_after_turns(const struct journey *journey) {
    return journey->route.context->pools.turn_steps.items;
}

/* Each makes one try, from turn 0. They break ties differently, so the choice between them never
 * depends on the tier. */
DECLARE_TIERED(int32_t, journey_by_march, (struct journey * journey));
int32_t tac__journey_by_walks(struct journey *journey);

#endif

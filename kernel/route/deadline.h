/* Keeping a route in turns from spreading every way: a stop that is too far from the goal to meet a
 * deadline is dropped. At first the deadline is a guess from the pace so far. The route stands if
 * nothing dropped could have been as quick; otherwise it is itself the deadline of a second try. */
#ifndef TAC_ROUTE_DEADLINE_H
#define TAC_ROUTE_DEADLINE_H

#include "search/target.h"

#define NO_DEADLINE ((int64_t)INT32_MAX)

struct deadline {
    struct target target;
    int64_t stride; /* the most that a later turn takes off an estimate; 0 drops nothing */
    int64_t turns;  /* or NO_DEADLINE */
    bool is_guess;
    int64_t first, nearest; /* the estimates of the start, and of the best stop so far */
    int64_t furthest;       /* the greatest that this turn keeps */
    int64_t least_dropped;  /* of this turn, or INT64_MAX */
    int64_t soonest_missed; /* the first turn in which a dropped stop might have arrived */
};

/* Readies a try. With 0 turns the deadline is guessed. */
void tac__set_deadline(struct deadline *deadline, int64_t turns);

/* Whether stops of this turn, with an estimate, are to be kept. */
static inline bool meets_deadline(struct deadline *deadline, int64_t estimate) {
    deadline->nearest = min64(deadline->nearest, estimate);
    if (estimate <= deadline->furthest) return true;
    deadline->least_dropped = min64(deadline->least_dropped, estimate);
    return false;
}

/* To be called after the stops of each turn have been judged. */
void tac__pass_turn(struct deadline *deadline, uint32_t turn);

void tac__drop_late_stops(struct deadline *deadline, tac_set *stops);

#endif

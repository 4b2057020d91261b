#include "route/deadline.h"

/* For the last tiles, which may be slow ones. */
enum { SPARE_TURNS = 3 };

void tac__set_deadline(struct deadline *deadline, int64_t turns) {
    deadline->is_guess = !turns;
    deadline->turns = turns ? turns : NO_DEADLINE;
    deadline->nearest = deadline->first;
    deadline->furthest = deadline->least_dropped = deadline->soonest_missed = INT64_MAX;
}

/* A guess that is too early costs a second try. So it allows for estimates that are those of a
 * whole patch, and for a pace that gets worse. */
static int64_t guess_turns(const struct deadline *deadline, uint32_t turn) {
    const int64_t patch = PATCH * (int64_t)deadline->target.aim.along,
                  left = deadline->nearest + patch + patch / 2,
                  gained = deadline->first - deadline->nearest - patch;
    if (gained <= 0) return NO_DEADLINE;
    const int64_t at_best = left / deadline->stride, at_pace = max64(left * turn / gained, at_best);
    return min64(turn + at_pace + (at_pace - at_best) / 8 + at_pace / 8 + SPARE_TURNS, NO_DEADLINE);
}

void tac__pass_turn(struct deadline *deadline, uint32_t turn) {
    const int64_t stride = deadline->stride;
    if (!stride) return;
    if (deadline->least_dropped < INT64_MAX)
        deadline->soonest_missed =
            min64(deadline->soonest_missed, turn + (deadline->least_dropped + stride - 1) / stride);
    deadline->least_dropped = INT64_MAX;
    if (deadline->is_guess) deadline->turns = guess_turns(deadline, turn);
    deadline->furthest =
        deadline->turns == NO_DEADLINE ? INT64_MAX : (deadline->turns - turn - 1) * stride;
}

void tac__drop_late_stops(struct deadline *deadline, tac_set *stops) {
    for (int32_t x = stops->box.x0 & -PATCH; x < stops->box.x1; x += PATCH) {
        for (int32_t y = stops->box.y0; y < stops->box.y1; y += WORD_ROWS) {
            uint64_t kept = 0;
            for (uint64_t bits = load_word(bitmap_row(stops->bits, x, y)); bits; bits &= bits - 1) {
                const int32_t place = lowest_bit(bits);
                const tac_pos at = {x + place % PATCH, y + place / PATCH};
                kept |= (uint64_t)meets_deadline(deadline, estimate_rest(&deadline->target, at))
                        << place;
            }
            store_word(bitmap_row(stops->bits, x, y), kept);
        }
    }
    stops->box = tac__set_bounds(stops);
}

/* KERNEL_RANK_LANES: each stop's score is a 16-bit lane, and no choice is listed but the winners.
 *
 * A lane holds minus the score, modulo 2^16. Adding a bound on all the scores makes that a loss,
 * which is exact if they lie close enough together, and whose least is the best. */
#include "bot/rank.h"
#include "reach/forms.h"
#include "threat/cut.h"
#include "threat/striking_patch.h"

enum { NO_LOSS = UINT16_MAX, BAND_ROWS = 8 };
#define NO_SCORE INT64_MIN

/* Choices that differ only in their stop, which lies in one patch. */
struct choice_group {
    _Alignas(32) uint16_t stops[PATCH];
    int64_t best;
    tac_pos corner;
    int32_t value;
    uint32_t target, weapon;
};

struct scoreboard {
    /* A group's patch may overhang the box to either side. */
    _Alignas(32) uint16_t lanes[PATCH + RANKED_SIDE * RANKED_SIDE + PATCH];
    const struct ranking *ranking;
    struct box box, stops;   /* of the lanes, and tight round the stops */
    int64_t highest, lowest; /* by cost and threats */
    int64_t best_ground, worst_ground;
    uint32_t group_count;
};

ALWAYS_INLINE ptrdiff_t place_of_tile(const struct scoreboard *board, tac_pos at) {
    return PATCH + (ptrdiff_t)(at.y - board->box.y0) * RANKED_SIDE + at.x - board->box.x0;
}

/* Widens the bounds by a weight times terms from `least` to `most`. Those that no lane could hold
 * are cut short, and still rule the kernel out. */
ALWAYS_INLINE void allow_for(struct scoreboard *board, int64_t weight, int64_t least,
                             int64_t most) {
    least = weight * max64(least, -NO_LOSS), most = weight * min64(most, NO_LOSS);
    board->highest += max64(least, most);
    board->lowest += min64(least, most);
}

/* The threats that reach some stops of a patch. */
struct patch_threats {
    _Alignas(32) uint16_t rows[FEW_THREATS + 1][PATCH];
    uint16_t weights[FEW_THREATS + 1];
    uint32_t count;
};

ALWAYS_INLINE void gather_threats(struct scoreboard *board, tac_pos corner, vec stops,
                                  struct patch_threats *gathered) {
    const struct ranking *ranking = board->ranking;
    const tac_threats *threats = ranking->threats;
    gathered->count = 0;
    if (!threats) return;
    const int32_t *weights = ranking->threat_weights;
    uint32_t count = 0;
    int64_t sum = 0, gains = 0;
    for (uint32_t meeting = slots_meeting(threats, corner.x, corner.y); meeting;
         meeting &= meeting - 1) {
        const uint32_t slot = (uint32_t)lowest_bit(meeting);
        const vec rows =
            vec_and(stops, cut_threat(threats, threat_at(threats, slot), corner.x, corner.y));
        const int32_t weight = weights ? weights[slot] : 1;
        vec_store(gathered->rows[count], rows);
        gathered->weights[count] = (uint16_t)weight;
        count += vec_any(rows);
        sum += weight, gains += max32(weight, 0);
    }
    gathered->count = count;
    allow_for(board, ranking->threat_weight, sum - gains, gains);
}

ALWAYS_INLINE void score_patch(struct scoreboard *board, tac_pos corner, vec stops) {
    struct patch_threats threats;
    gather_threats(board, corner, stops, &threats);
    const struct distance_map *map = board->ranking->reach->map;
    const uint32_t per_level = (uint32_t)board->ranking->cost_weight * (uint32_t)map->unit;
    const vec top = vec_splat16((uint32_t)map->top), rate = vec_splat16((uint16_t)per_level),
              threat_weight = vec_splat16((uint16_t)board->ranking->threat_weight);
    const uint8_t *window = map->window + (corner.y - map->window_corner.y) * (ptrdiff_t)map->side +
                            corner.x - map->window_corner.x;
    uint16_t *lanes = board->lanes + place_of_tile(board, corner);
    for (ptrdiff_t first = 0; first < PATCH; first += BAND_ROWS) {
        vec sums[BAND_ROWS];
        UNROLL_IF_WIDE
        for (ptrdiff_t y = 0; y < BAND_ROWS; y++)
            sums[y] = vec_mul16(
                vec_sub16(vec_load_widened(window + (first + y) * (ptrdiff_t)map->side), top),
                rate);
        for (uint32_t i = 0; i < threats.count; i++) {
            const vec weight = vec_mul16(vec_splat16(threats.weights[i]), threat_weight);
            UNROLL_IF_WIDE
            for (ptrdiff_t y = 0; y < BAND_ROWS; y++)
                sums[y] = vec_sub16(sums[y],
                                    vec_and(vec_from_mask16(threats.rows[i][first + y]), weight));
        }
        UNROLL_IF_WIDE
        for (ptrdiff_t y = 0; y < BAND_ROWS; y++)
            vec_store(lanes + (first + y) * RANKED_SIDE, sums[y]);
    }
}

/* Returns false for a sum so large that the rest could overflow it. */
NEVER_INLINE bool add_ground_terms(struct scoreboard *board, const struct choice_group *group) {
    for (int32_t y = 0; y < PATCH; y++) {
        for (uint32_t bits = group->stops[y]; bits; bits &= bits - 1) {
            const tac_pos at = {group->corner.x + lowest_bit(bits), group->corner.y + y};
            int64_t sum;
            if (!narrow_sum(tac__ground_terms(board->ranking, at), &sum) || sum > INT64_MAX / 4 ||
                sum < INT64_MIN / 4)
                return false;
            board->best_ground = max64(board->best_ground, sum);
            board->worst_ground = min64(board->worst_ground, sum);
            uint16_t *lane = board->lanes + place_of_tile(board, at);
            *lane = (uint16_t)(*lane - (uint16_t)sum);
        }
    }
    return true;
}

/* Keeps the group unless it is empty. */
ALWAYS_INLINE tac_status add_group(struct scoreboard *board, vec stops, tac_pos corner,
                                   uint32_t target, int32_t weapon) {
    const struct ranking *ranking = board->ranking;
    TRY(RESERVE_POOL(ranking->context, choice_groups, board->group_count + (uint64_t)1));
    struct choice_group *group = ranking->context->pools.choice_groups.items + board->group_count;
    const bool strikes = target != TAC_NO_INDEX;
    vec_store(group->stops, stops);
    group->corner = corner;
    group->value = strikes ? value_of_strike(ranking, target, weapon) : 0;
    group->target = target;
    group->weapon = strikes ? weapon_index(&ranking->attacker, weapon) : TAC_NO_INDEX;
    board->group_count += vec_any(stops);
    return TAC_OK;
}

/* For any of the stops. */
static tac_status add_groups_of_set(struct scoreboard *board, const tac_set *stops, uint32_t target,
                                    int32_t weapon) {
    for (int32_t y = board->box.y0; y < board->box.y1; y += PATCH)
        for (int32_t x = board->box.x0; x < board->box.x1; x += PATCH)
            TRY(add_group(board, patch_cut(stops->bits, x, y), (tac_pos){x, y}, target, weapon));
    return TAC_OK;
}

/* Returns whether the lanes are exact. */
ALWAYS_INLINE bool score_stop_groups(struct scoreboard *board) {
    const struct ranking *ranking = board->ranking;
    const struct distance_map *map = ranking->reach->map;
    const struct choice_group *groups = ranking->context->pools.choice_groups.items;
    const bool on_ground = has_ground_terms(ranking);
    board->highest = board->lowest = 0;
    board->best_ground = on_ground ? INT64_MIN : 0;
    board->worst_ground = on_ground ? INT64_MAX : 0;
    allow_for(board, ranking->cost_weight, 0, lane_cost(map, 1));
    board->stops = NO_BOX;
    for (const struct choice_group *group = groups; group < groups + board->group_count; group++) {
        score_patch(board, group->corner, vec_load(group->stops));
        board->stops =
            box_join(board->stops, bounds_of_patch(group->corner, vec_load(group->stops)));
        if (on_ground && !add_ground_terms(board, group)) return false;
    }
    board->highest += board->best_ground;
    return board->highest - (board->lowest + board->worst_ground) < NO_LOSS;
}

ALWAYS_INLINE tac_status add_strike_groups(struct scoreboard *board) {
    const struct ranking *ranking = board->ranking;
    const struct attacker *attacker = &ranking->attacker;
    const tac_reach *reach = ranking->reach;
    struct close_targets close = start_close_targets(&reach->stops.grid, board->stops, attacker,
                                                     ranking->targets, ranking->target_count);
    for (uint32_t target; next_close_target(&reach->stops.grid, &close, &target);) {
        const tac_pos at = wrapped(&reach->stops.grid, ranking->targets[target]);
        for (int32_t i = 0; i < attacker->weapon_count; i++) {
            const struct weapon *weapon = &attacker->weapons[i];
            if (LIKELY(strikes_in_patch(ranking->context, reach, attacker, weapon, at))) {
                TRY(add_group(board, striking_patch(reach, weapon, at), board_corner(at, 1), target,
                              i));
                continue;
            }
            tac_set *stops;
            TRY(tac__striking_stops(ranking->context, reach, attacker, weapon, at, &stops));
            TRY(add_groups_of_set(board, stops, target, i));
        }
    }
    return TAC_OK;
}

/* `first` is the place in the lanes of the group's first row, which may lie outside them. */
ALWAYS_INLINE vec losses_of_row(const struct scoreboard *board, const struct choice_group *group,
                                ptrdiff_t first, vec highest, ptrdiff_t y) {
    return vec_or(vec_add16(vec_load(board->lanes + (first + y * RANKED_SIDE)), highest),
                  vec_not(vec_from_mask16(group->stops[y])));
}

ALWAYS_INLINE void find_best_score(const struct scoreboard *board, struct choice_group *group) {
    const ptrdiff_t first = place_of_tile(board, group->corner);
    const vec highest = vec_splat16((uint16_t)board->highest);
    vec least = vec_ones();
    for (uint32_t rows = lanes_in_use(true, vec_load(group->stops)); rows; rows &= rows - 1)
        least = vec_min16(least, losses_of_row(board, group, first, highest, lowest_bit(rows)));
    const int64_t loss = vec_least16(least);
    group->best = loss == NO_LOSS ? NO_SCORE : board->highest - loss + group->value;
}

/* The first that has the group's best score. */
ALWAYS_INLINE tac_pos find_best_stop(const struct scoreboard *board,
                                     const struct choice_group *group) {
    const ptrdiff_t first = place_of_tile(board, group->corner);
    const vec highest = vec_splat16((uint16_t)board->highest),
              loss = vec_splat16((uint32_t)(board->highest + group->value - group->best));
    for (uint32_t rows = lanes_in_use(true, vec_load(group->stops));; rows &= rows - 1) {
        const int32_t y = lowest_bit(rows);
        const uint32_t columns =
            vec_mask16(vec_equal16(losses_of_row(board, group, first, highest, y), loss));
        if (columns) return (tac_pos){group->corner.x + lowest_bit(columns), group->corner.y + y};
    }
}

/* The groups are in the order that breaks ties on one stop. */
ALWAYS_INLINE int32_t take_best(const struct scoreboard *board, tac_choice *choices,
                                uint32_t most) {
    struct choice_group *const groups = board->ranking->context->pools.choice_groups.items,
                               *const end = groups + board->group_count;
    struct choice_group *stale = groups, *stale_end = end;
    for (uint32_t count = 0; count < most; count++) {
        for (; stale < stale_end; stale++) find_best_score(board, stale);
        int64_t score = NO_SCORE;
        for (const struct choice_group *group = groups; group < end; group++)
            score = max64(score, group->best);
        if (score == NO_SCORE) return (int32_t)count;
        uint32_t first = UINT32_MAX;
        for (struct choice_group *group = groups; group < end; group++) {
            const uint32_t tile =
                group->best == score ? pack_tile(find_best_stop(board, group)) : UINT32_MAX;
            if (tile < first) first = tile, stale = group;
        }
        const tac_pos stop = unpack_tile(first);
        choices[count] =
            (tac_choice){score,         stop,          map_cost(board->ranking->reach->map, stop),
                         stale->target, stale->weapon, 0};
        stale->stops[stop.y - stale->corner.y] ^= (uint16_t)(1U << (stop.x - stale->corner.x));
        stale_end = stale + 1;
    }
    return (int32_t)most;
}

int32_t TIERED(rank_in_lanes)(const struct ranking *ranking, struct box box, tac_choice *choices,
                              uint32_t most) {
    struct scoreboard board;
    board.ranking = ranking;
    board.box = box;
    board.group_count = 0;
    TRY(add_groups_of_set(&board, &ranking->reach->stops, TAC_NO_INDEX, 0));
    if (!board.group_count || !score_stop_groups(&board)) return 0;
    TRY(add_strike_groups(&board));
    return take_best(&board, choices, most);
}

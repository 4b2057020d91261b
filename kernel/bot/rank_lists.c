/* The general method of a ranking: every choice is scored, and a heap keeps the best. */
#include "bot/rank.h"
#include "field/field.h"
#include "reach/trail.h"
#include "sight/cover.h"
#include "threat/reaching.h"

struct wide_sum tac__ground_terms(const struct ranking *ranking, tac_pos at) {
    struct wide_sum sum = {0, 0};
    for (const struct field_term *term = ranking->fields;
         term < ranking->fields + ranking->field_count; term++) {
        const int32_t value = field_value_anywhere(term->field, at);
        add_to_wide(&sum,
                    (int64_t)term->weight * (value == TAC_UNREACHABLE ? term->fallback : value));
    }
    if (ranking->cover)
        add_to_wide(&sum, (int64_t)ranking->cover_weight *
                              tac__cover_against(ranking->cover, at, ranking->shooters,
                                                 ranking->shooter_count));
    if (ranking->cells)
        add_to_wide(&sum, (int64_t)ranking->cell_weight *
                              ranking->cells[layout_index(ranking->layout, at.x, at.y)]);
    return sum;
}

/* In (y, x) order. */
struct scored_stops {
    int64_t *scores;
    tac_pos *tiles;
    int32_t *costs;
    uint32_t count;
};

static tac_status score_stops(const struct ranking *ranking, struct scored_stops *stops) {
    tac_context *context = ranking->context;
    const tac_reach *reach = ranking->reach;
    const uint32_t count = (uint32_t)tac_set_count(&reach->stops);
    TRY(RESERVE_POOL(context, workspace,
                     (count + (uint64_t)1) *
                         (sizeof *stops->scores + sizeof *stops->tiles + sizeof *stops->costs)));
    stops->scores = (int64_t *)context->pools.workspace.items;
    stops->tiles = (tac_pos *)(stops->scores + count);
    stops->costs = (int32_t *)(stops->tiles + count);
    const tac_reach_lists lists = {.tiles = stops->tiles, .costs = stops->costs};
    TRY(ON_TIER(context->tier, list_reach)(reach, &lists, count, &stops->count));
    if (ranking->threats) {
        ON_TIER(context->tier, weigh_tiles)
        (ranking->threats, stops->tiles, count, ranking->threat_weights, stops->scores);
    }
    const bool on_ground = has_ground_terms(ranking);
    for (uint32_t i = 0; i < count; i++) {
        const tac_pos at = stops->tiles[i];
        struct wide_sum sum = on_ground ? tac__ground_terms(ranking, at) : (struct wide_sum){0, 0};
        add_wide_product(&sum, ranking->cost_weight,
                         stops->costs[i] + (int64_t)spent_in_earlier_turns(reach->map, at));
        if (ranking->threats) add_wide_product(&sum, ranking->threat_weight, stops->scores[i]);
        REQUIRE(narrow_sum(sum, &stops->scores[i]), TAC_ERR_OVERFLOW);
    }
    return TAC_OK;
}

static int64_t score_at_stop(const struct scored_stops *stops, tac_pos at) {
    uint32_t i = 0;
    for (uint32_t count = stops->count; count > 1; count -= count / 2)
        i += pack_tile(stops->tiles[i + count / 2]) <= pack_tile(at) ? count / 2 : 0;
    return stops->scores[i];
}

/* Adding 1 puts TAC_NO_INDEX first. */
static bool ranks_before(const tac_choice *a, const tac_choice *b) {
    if (a->score != b->score) return a->score > b->score;
    if (pack_tile(a->stop) != pack_tile(b->stop)) return pack_tile(a->stop) < pack_tile(b->stop);
    return a->target != b->target ? a->target + 1 < b->target + 1 : a->weapon + 1 < b->weapon + 1;
}

/* A heap, with the worst first. */
struct best_choices {
    tac_choice *heap;
    uint32_t count, room;
};

static void replace_worst(const struct best_choices *best, tac_choice choice) {
    size_t at = 0;
    for (size_t child = 1; child < best->count; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < best->count && ranks_before(&best->heap[child], &best->heap[child + 1]);
        if (ranks_before(&best->heap[child], &choice)) break;
        best->heap[at] = best->heap[child];
    }
    best->heap[at] = choice;
}

NEVER_INLINE void offer_choice(struct best_choices *best, const tac_choice *choice) {
    if (best->count == best->room) {
        if (ranks_before(choice, best->heap)) replace_worst(best, *choice);
        return;
    }
    size_t at = best->count++;
    for (; at && ranks_before(&best->heap[(at - 1) / 2], choice); at = (at - 1) / 2)
        best->heap[at] = best->heap[(at - 1) / 2];
    best->heap[at] = *choice;
}

static inline bool may_be_kept(const struct best_choices *best, int64_t score) {
    return best->count < best->room || score >= best->heap->score;
}

int32_t tac__rank_by_lists(const struct ranking *ranking, tac_choice *choices, uint32_t most) {
    tac_context *context = ranking->context;
    struct scored_stops stops;
    uint32_t strike_count;
    TRY(ON_TIER(context->tier, list_strikes)(context, ranking->reach, &ranking->attacker,
                                             ranking->targets, ranking->target_count,
                                             &strike_count));
    TRY(score_stops(ranking, &stops));
    const uint32_t room = (uint32_t)min64((int64_t)stops.count + strike_count, most);
    REQUIRE(room <= INT32_MAX, TAC_ERR_LIMIT);
    TRY(RESERVE_POOL(context, choices, room));
    struct best_choices best = {context->pools.choices.items, 0, room};
    for (uint32_t i = 0; i < strike_count; i++) {
        const tac_strike *strike = &context->pools.strikes.items[i];
        const int32_t weapon = (int32_t)(strike->weapon + ranking->attacker.has_shape);
        struct wide_sum sum = {0, 0};
        int64_t score;
        add_to_wide(&sum, score_at_stop(&stops, strike->stop));
        add_to_wide(&sum, value_of_strike(ranking, strike->target, weapon));
        REQUIRE(narrow_sum(sum, &score), TAC_ERR_OVERFLOW);
        if (may_be_kept(&best, score))
            offer_choice(&best, &(tac_choice){score, strike->stop, strike->cost, strike->target,
                                              strike->weapon, 0});
    }
    for (uint32_t i = 0; i < stops.count; i++)
        if (may_be_kept(&best, stops.scores[i]))
            offer_choice(&best, &(tac_choice){stops.scores[i], stops.tiles[i], stops.costs[i],
                                              TAC_NO_INDEX, TAC_NO_INDEX, 0});
    while (best.count) {
        choices[--best.count] = *best.heap;
        replace_worst(&best, best.heap[best.count]);
    }
    return (int32_t)room;
}

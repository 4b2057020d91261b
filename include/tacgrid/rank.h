/* Ranking: a piece's best moves and strikes, by a score that the game weighs. */
#ifndef TACGRID_RANK_H
#define TACGRID_RANK_H

#include "field.h"
#include "reach.h"
#include "threats.h"

TAC_BEGIN_DECLS

#define TAC_MAX_FIELD_TERMS 16

enum {
    /* `fallback` applies, even if it is 0. */
    TAC_TERM_FALLS_BACK = 1 << 0
};

/* A stop's value in a field, times a weight. Where it has none, that value is TAC_UNREACHABLE. */
typedef struct tac_field_term {
    uint32_t size;
    uint32_t flags; /* TAC_TERM bits */
    const tac_field *field;
    int32_t weight;
    int32_t fallback; /* in place of TAC_UNREACHABLE; TAC_ERR_ARGUMENT without its flag */
} tac_field_term;

/* A stop's score is the sum of its terms, each times its weight, so what a piece should avoid has a
 * negative weight. A strike adds its value. Every term is optional. An object whose weight is
 * 0 counts for nothing, and a weight without its object is TAC_ERR_NULL. */
typedef struct tac_rank_query {
    uint32_t size;
    uint32_t flags; /* 0 */
    const tac_piece *piece;
    const tac_pos *targets; /* optional: any positions */
    /* One for each target; or for each target in turn, one for each weapon, with `shape` first. Any
     * other count is TAC_ERR_COUNT_MISMATCH. */
    const int32_t *values;
    uint32_t target_count, value_count;
    int32_t cost_weight;   /* of the stop's cost, with the whole budgets of the turns before */
    int32_t threat_weight; /* of what tac_threats_weigh_all gives for the next three */
    const tac_threats *threats;
    const int32_t *threat_weights;
    uint32_t threat_weight_count;
    int32_t cover_weight; /* of what tac_cover_against gives for the next three */
    const tac_cover *cover;
    const tac_pos *shooters;
    uint32_t shooter_count;
    int32_t cell_weight; /* of the stop's cell in your own array */
    const int32_t *cells;
    uint64_t cells_size;
    tac_strides cells_strides; /* {0, 0} means by rows */
    const tac_field_term *fields;
    uint32_t field_count;
    uint32_t field_stride; /* bytes from one term to the next; 0 means their `size` */
} tac_rank_query;

/* A stop alone, or a strike from it. */
typedef struct tac_choice {
    int64_t score;
    tac_pos stop;
    int32_t cost;    /* of the stop, as from tac_reach_cost */
    uint32_t target; /* an index into the targets, or TAC_NO_INDEX for no strike */
    uint32_t
        weapon; /* an index into the piece's `weapons`, or TAC_NO_INDEX for its `shape` or none */
    uint32_t reserved; /* 0 */
} tac_choice;

/* Writes the `most` choices with the highest scores, best first, and returns how many there are.
 * Ties go to the least (y, x), then to no strike, then to the first target and weapon. It replaces
 * `reach` with the piece's, which then has the path to each stop, even if the ranking fails. The
 * errors of tac_threats_add; TAC_ERR_OVERFLOW if any choice's score is past 64 bits; TAC_ERR_LIMIT
 * past TAC_MAX_FIELD_TERMS; TAC_ERR_ARGUMENT if the piece's `starts` or weapons use that reach's
 * own sets. Costs tac_reach_compute, tac_reach_strikes, each stop's terms and O(choices * log
 * most). */
TAC_API int32_t tac_rank_choices(tac_context *context, tac_reach *reach,
                                 const tac_rank_query *query, tac_choice *choices, uint32_t most);

TAC_END_DECLS

#endif

/* Game search, on random games. */
#include "compare.h"

/* A game whose whole state is one number. Who moves is part of it, so a side often moves again. */
struct tree_game {
    uint64_t state, seed;
    int states; /* where they are few, lines meet again at every depth, and loop */
    int widest, ending_odds, score_spread, score_unit;
};

static int tree_fact(const struct tree_game *game, uint64_t which, int sides) {
    struct dice dice = {.state = game->state ^ game->seed ^ which * 0xD1B54A32D192ED03U};
    noise(&dice, 2);
    return noise(&dice, sides);
}

static int32_t tree_side(void *game) { return tree_fact(game, 1, 2); }
static int32_t tree_result(void *game) {
    return tree_fact(game, 2, ((struct tree_game *)game)->ending_odds) ? TAC_ONGOING
                                                                       : 1 + tree_fact(game, 3, 3);
}
static int32_t tree_score(void *user) {
    const struct tree_game *game = user;
    return (tree_fact(game, 4, game->score_spread) - game->score_spread / 2) * game->score_unit;
}
static uint64_t tree_key(void *game) { return ((struct tree_game *)game)->state; }

static int32_t tree_moves(void *game, void *moves, uint32_t capacity) {
    const int count = tree_fact(game, 5, ((struct tree_game *)game)->widest + 1);
    for (int i = 0; i < count && (uint32_t)count <= capacity; i++)
        ((uint16_t *)moves)[i] = (uint16_t)i;
    return count;
}

static void tree_play(void *user, const void *move, void *undo) {
    struct tree_game *game = user;
    *(uint64_t *)undo = game->state;
    game->state = (uint64_t)tree_fact(game, 6U + *(const uint16_t *)move, game->states);
}

static void tree_undo(void *game, const void *move, const void *undo) {
    (void)move, ((struct tree_game *)game)->state = *(const uint64_t *)undo;
}

/* Lists the odd moves, last first. */
static int32_t tree_order(void *game, const void *moves, uint32_t count, uint32_t *indices) {
    (void)game, (void)moves;
    for (uint32_t i = 0; i < count / 2; i++) indices[i] = (count / 2 - i) * 2 - 1;
    return (int32_t)count / 2;
}

static uint64_t naive_perft(struct tree_game game, uint32_t depth) {
    uint64_t total = !depth;
    for (int move = 0; depth && move < tree_moves(&game, NULL, 0); move++) {
        struct tree_game child = game;
        tree_play(&child, &(uint16_t){(uint16_t)move}, &(uint64_t){0});
        total += naive_perft(child, depth - 1);
    }
    return total;
}

static void check_perft(tac_search *search, struct tree_game game, uint32_t depth) {
    uint64_t total, by_move[40];
    uint32_t count = 0;
    MUST(tac_search_perft(search, depth, &total));
    CHECK(total == naive_perft(game, depth));
    if (depth) MUST(tac_search_perft_by_move(search, depth, by_move, 40, &count));
    for (uint32_t i = 0; i < count; i++) total -= by_move[i];
    CHECK(total == !depth);
}

/* Every move of the line is legal and a best one, and the line runs as far as the search could. */
static void check_result(const tac_search *search, const tac_game *rules, tac_search_result result,
                         tac_move_order_hook only) {
    struct tree_game *game = rules->user;
    const struct tree_game start = *game;
    const ref_outcome best = ref_minimax(rules, result.depth, only);
    CHECK(result.score == best.score && result.line_length <= result.depth);
    uint16_t move;
    for (uint32_t played = 1; played <= result.line_length; played++) {
        MUST(tac_search_best_move(search, played - 1, &move));
        CHECK(tree_result(game) == TAC_ONGOING && move < tree_moves(game, NULL, 0));
        tree_play(game, &move, &(uint64_t){0});
        ref_outcome rest = ref_minimax(rules, result.depth - played, only);
        rest.moves += played;
        CHECK(ref_outcomes_tie(rest, best));
    }
    CHECK(ref_minimax(rules, result.depth - result.line_length, only).moves == 0);
    CHECK(tac_search_best_move(search, result.line_length, &move) == TAC_ERR_EMPTY);
    *game = start;
}

static void check_alpha_beta(struct dice *dice, tac_search *search, const tac_game *rules,
                             uint32_t depth) {
    const uint64_t start = tree_key(rules->user);
    tac_search_query query = {.size = sizeof query, .depth = depth};
    query.table_bytes = PICK(dice, uint64_t, 1 << 14, 0, 1, 64, 200, 1000, 1 << 14);
    if (one_in(dice, 2)) query.order = tree_order;
    if (query.order && one_in(dice, 2)) query.flags = TAC_SEARCH_NARROW;
    if (one_in(dice, 4)) query.node_budget = 1 + (uint64_t)roll(dice, 200);
    tac_search_result result;
    MUST(tac_search_alpha_beta(search, &query, &result));
    CHECK(tree_key(rules->user) == start && result.stopped == (result.depth < depth));
    CHECK(result.stopped ? result.nodes == query.node_budget
                         : !query.node_budget || result.nodes <= query.node_budget);
    check_result(search, rules, result, query.flags ? tree_order : NULL);
}

void compare_search(struct dice *dice) {
    struct tree_game game = {.widest = PICK(dice, int, 4, 2, 3, 6, 40)};
    game.states = PICK(dice, int, 30, 5, 12, 100, 1000, INT32_MAX);
    game.ending_odds = PICK(dice, int, 12, 3, 6, 100);
    /* Some static scores equal a win's, pass it, or come near the ends of 32 bits. */
    game.score_unit = PICK(dice, int, 1, 1, TAC_WIN_SCORE, 1, INT32_MAX / 100);
    game.score_spread = PICK(dice, int, 5, 3, 200);
    const tac_game rules = {sizeof rules, 0,           sizeof(uint16_t), sizeof(uint64_t),
                            &game,        tree_side,   tree_moves,       tree_play,
                            tree_undo,    tree_result, tree_score,       tree_key};
    const uint32_t depth = (uint32_t)roll(dice, game.widest > 6 ? 3 : game.widest > 3 ? 8 : 13);
    tac_search *search = NULL;
    MUST(tac_search_create(&rules, NULL, &search));
    game.seed = (uint64_t)noise(dice, INT32_MAX);
    check_perft(search, game, depth);
    tac_search_result result;
    MUST(tac_search_minimax(search, depth, &result));
    check_result(search, &rules, result, NULL);
    /* A new seed gives the same keys another meaning, so nothing may outlive a call. */
    for (int round = 0; round < 3; round++) {
        check_alpha_beta(dice, search, &rules, depth);
        game.seed = (uint64_t)noise(dice, INT32_MAX);
    }
    tac_search_destroy(search);
}

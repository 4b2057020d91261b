#include "trials.h"

static int32_t play_game(tac_context *context, uint64_t seed, struct bot white, struct bot black) {
    struct skirmish game;
    skirmish_open(&game, context, seed);
    while (skirmish_result(&game) == TAC_ONGOING)
        skirmish_take_turn(&game, side_to_move(&game) == TAC_WHITE ? white : black);
    const int32_t result = skirmish_result(&game);
    skirmish_close(&game);
    return result;
}

/* Each board is played twice, with the sides swapped. */
void skirmish_play_matches(tac_context *context, uint64_t games, uint64_t nodes) {
    static const char *const names[BOT_KINDS] = {[BOT_LEGAL_ORDER] = "Legal order, capped",
                                                 [BOT_FULL_WIDTH] = "Full width",
                                                 [BOT_AMBUSH] = "Ambush, with no search",
                                                 [BOT_RANKING] = "Its pick alone, with no search"};
    puts("| The candidate order against | Wins | Draws | Losses |\n|---|---|---|---|");
    for (enum bot_kind kind = BOT_LEGAL_ORDER; kind < BOT_KINDS; kind++) {
        const struct bot bots[2] = {{BOT_CANDIDATE_ORDER, nodes}, {kind, nodes}};
        unsigned long long wins = 0, draws = 0;
        for (uint64_t game = 0; game < games; game++) {
            const int side = (int)(game % 2);
            const int32_t result = play_game(context, 1 + game / 2, bots[side], bots[!side]);
            wins += result == (side == TAC_WHITE ? TAC_WHITE_WINS : TAC_BLACK_WINS);
            draws += result == TAC_DRAW;
        }
        printf("| %s | %llu | %llu | %llu |\n", names[kind], wins, draws, games - wins - draws);
    }
}

enum { QUIET, FIGHTING, SITUATIONS };
enum { AS_LISTED, SHUFFLED, LISTINGS };
enum { CANDIDATES, FIRST_LEGAL, ORDERS };

struct tally {
    unsigned long long positions, hits[LISTINGS][ORDERS];
};

/* A position's legal commands, and which of them tie for best. */
struct choices {
    tac_command commands[MOST_COMMANDS];
    bool is_best[MOST_COMMANDS];
    uint32_t count;
};

static void find_best(struct skirmish *game, struct choices *choices, uint32_t depth) {
    int32_t scores[MOST_COMMANDS], best = INT32_MIN;
    for (uint32_t i = 0; i < choices->count; i++) {
        struct position before;
        tac_search_result result;
        skirmish_play(game, &choices->commands[i], &before);
        must(tac_search_minimax(game->search, depth - 1, &result));
        game->now = before;
        scores[i] = game->planner == TAC_WHITE ? result.score : -result.score;
        if (scores[i] > best) best = scores[i];
    }
    for (uint32_t i = 0; i < choices->count; i++) choices->is_best[i] = scores[i] == best;
}

static void shuffle(struct choices *choices, tac_random *random) {
    for (int32_t last = (int32_t)choices->count - 1; last > 0; last--) {
        const int32_t drawn = tac_random_below(random, last + 1);
        const tac_command command = choices->commands[last];
        const bool is_best = choices->is_best[last];
        choices->commands[last] = choices->commands[drawn];
        choices->is_best[last] = choices->is_best[drawn];
        choices->commands[drawn] = command;
        choices->is_best[drawn] = is_best;
    }
}

static bool lists_a_best(struct skirmish *game, const struct choices *choices,
                         tac_move_order_hook order) {
    uint32_t indices[MOST_COMMANDS];
    const int32_t listed = order(game, choices->commands, choices->count, indices);
    for (int32_t i = 0; i < listed; i++)
        if (choices->is_best[indices[i]]) return true;
    return false;
}

/* Returns false for a position whose commands all fit within the cap. */
static bool tally_position(struct skirmish *game, uint32_t depth, tac_random *random,
                           struct tally *tallies) {
    struct choices choices;
    choices.count = (uint32_t)skirmish_commands(game, choices.commands, MOST_COMMANDS);
    if (choices.count <= CAP) return false;
    skirmish_plan(game);
    find_best(game, &choices, depth);
    struct tally *tally = &tallies[QUIET];
    for (uint32_t i = 0; i < choices.count; i++)
        if (choices.commands[i].kind == TAC_COMMAND_STRIKE) tally = &tallies[FIGHTING];
    tally->positions++;
    for (int listing = AS_LISTED; listing < LISTINGS; listing++) {
        if (listing == SHUFFLED) shuffle(&choices, random);
        tally->hits[listing][CANDIDATES] += lists_a_best(game, &choices, skirmish_candidates);
        tally->hits[listing][FIRST_LEGAL] += lists_a_best(game, &choices, skirmish_first_legal);
    }
    return true;
}

static void print_tally(const char *name, const struct tally *tally) {
    if (!tally->positions) return;
    printf("| %s | %llu |", name, tally->positions);
    for (int listing = 0; listing < LISTINGS; listing++)
        for (int order = 0; order < ORDERS; order++)
            printf(" %.0f%% |",
                   100.0 * (double)tally->hits[listing][order] / (double)tally->positions);
    printf("\n");
}

/* The positions come from games of the candidate order against full width, on either side. */
void skirmish_measure_cap(tac_context *context, uint64_t positions, uint32_t depth) {
    struct tally tallies[SITUATIONS] = {{0}};
    tac_random random = {1};
    for (uint64_t seed = 1; positions; seed++) {
        struct skirmish game;
        skirmish_open(&game, context, seed);
        while (positions && skirmish_result(&game) == TAC_ONGOING) {
            const bool is_capped = side_to_move(&game) == (int)(seed % 2);
            positions -= tally_position(&game, depth, &random, tallies);
            skirmish_give_command(
                &game, (struct bot){is_capped ? BOT_CANDIDATE_ORDER : BOT_FULL_WIDTH, USUAL_NODES});
        }
        skirmish_close(&game);
    }
    puts("| A best command is within the cap | Positions | Candidate order | Legal order "
         "| Candidate order, shuffled | Legal order, shuffled |\n|---|---|---|---|---|---|");
    print_tally("With a strike to make", &tallies[FIGHTING]);
    print_tally("With none", &tallies[QUIET]);
}

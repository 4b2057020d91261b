/* Plays bot against bot: one game on the screen, or a match between the two orders. */
#include "skirmish.h"

#include <ctype.h>
#include <string.h>

static void show_board(const struct skirmish *game) {
    char tiles[BOARD_TILES];
    for (int i = 0; i < BOARD_TILES; i++) tiles[i] = ".*^~#"[game->ground[i]];
    printf("\nAfter turn %d:", game->now.turn);
    for (int i = 0; i < PIECES; i++) {
        const struct unit *unit = &game->now.units[i];
        const char letter = skirmish_roles[unit->role].letter,
                   shown = (char)(side_of(i) == TAC_WHITE ? toupper(letter) : letter);
        if (unit->health)
            tiles[unit->at.y * BOARD_WIDTH + unit->at.x] = shown,
                                             printf(" %c%d", shown, unit->health);
    }
    for (int i = 0; i < BOARD_TILES; i++) printf("%s %c", i % BOARD_WIDTH ? "" : "\n", tiles[i]);
    printf("\n");
}

static int32_t play_game(tac_context *context, uint64_t seed, enum bot white, enum bot black,
                         bool shown) {
    struct skirmish game;
    skirmish_open(&game, context, seed);
    while (skirmish_result(&game) == TAC_ONGOING) {
        skirmish_take_turn(&game, side_to_move(&game) == TAC_WHITE ? white : black);
        if (shown) show_board(&game);
    }
    const int32_t result = skirmish_result(&game);
    skirmish_close(&game);
    return result;
}

/* Each seed is played twice, with the sides swapped. */
static void play_match(tac_context *context, uint64_t games) {
    int wins = 0, draws = 0, losses = 0;
    for (uint64_t game = 0; game < games; game++) {
        const bool as_white = game % 2 == 0;
        const int32_t result =
            play_game(context, 1 + game / 2, as_white ? BOT_CANDIDATE_ORDER : BOT_LEGAL_ORDER,
                      as_white ? BOT_LEGAL_ORDER : BOT_CANDIDATE_ORDER, false);
        ++*(result == TAC_DRAW ? &draws : (result == TAC_WHITE_WINS) == as_white ? &wins : &losses);
    }
    printf("Candidate order against legal order: %d wins, %d draws, %d losses; score %.1f of %d\n",
           wins, draws, losses, wins + draws / 2.0, wins + draws + losses);
}

int main(int argc, char **argv) {
    const bool match = argc > 1 && strcmp(argv[1], "--match") == 0;
    const char *number = argc > 1 + match ? argv[1 + match] : match ? "100" : "1";
    if (argc > 2 + match || !*number || number[strspn(number, "0123456789")]) {
        fputs("usage: skirmish [SEED] | skirmish --match [GAMES]\n", stderr);
        return 2;
    }
    tac_context *context;
    must(tac_context_create(NULL, &context));
    if (match) {
        play_match(context, strtoull(number, NULL, 10));
    } else {
        puts("White is in capitals: soldier, archer, mage, knight, flier. Ground: . plain * forest "
             "^ hill ~ water # rock");
        const int32_t result = play_game(context, strtoull(number, NULL, 10), BOT_CANDIDATE_ORDER,
                                         BOT_CANDIDATE_ORDER, true);
        puts(result == TAC_DRAW         ? "\nA draw."
             : result == TAC_WHITE_WINS ? "\nWhite wins."
                                        : "\nBlack wins.");
    }
    tac_context_destroy(context);
    return 0;
}

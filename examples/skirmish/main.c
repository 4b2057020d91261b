/* Plays bot against bot: one game on the screen, or trials of the candidate order. */
#include "trials.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>

static void show_board(const struct skirmish *game) {
    char tiles[BOARD_TILES];
    for (int i = 0; i < BOARD_TILES; i++) tiles[i] = ".*^~#"[game->ground[i]];
    printf("\nAfter turn %d:", game->now.turn);
    for (int i = 0; i < PIECES; i++) {
        const struct unit *unit = &game->now.units[i];
        const char letter = skirmish_roles[unit->role].letter,
                   shown = (char)(side_of(i) == TAC_WHITE ? toupper(letter) : letter);
        if (!unit->health) continue;
        tiles[unit->at.y * BOARD_WIDTH + unit->at.x] = shown;
        printf(" %c%d", shown, unit->health);
    }
    for (int i = 0; i < BOARD_TILES; i++) printf("%s %c", i % BOARD_WIDTH ? "" : "\n", tiles[i]);
    printf("\n");
}

static void show_game(tac_context *context, uint64_t seed, uint64_t nodes) {
    struct skirmish game;
    skirmish_open(&game, context, seed);
    puts("White is in capitals: soldier, archer, mage, knight, flier. Ground: . plain * forest "
         "^ hill ~ water # rock");
    while (skirmish_result(&game) == TAC_ONGOING) {
        skirmish_take_turn(&game, (struct bot){BOT_CANDIDATE_ORDER, nodes});
        show_board(&game);
    }
    const int32_t result = skirmish_result(&game);
    puts(result == TAC_DRAW         ? "\nA draw."
         : result == TAC_WHITE_WINS ? "\nWhite wins."
                                    : "\nBlack wins.");
    skirmish_close(&game);
}

static int usage(FILE *out, int status) {
    fprintf(
        out,
        "usage: skirmish [--nodes N] [SEED]           shows one game\n"
        "       skirmish [--nodes N] --match [GAMES]  plays the candidate order against others\n"
        "       skirmish [--depth D] --cap [COUNT]    counts the best commands within the cap\n"
        "  --nodes  the commands that a bot may try for each that it gives; by default %d\n"
        "  --depth  of the full-width search that says what is best: 1 (the default) or 2\n",
        USUAL_NODES);
    return status;
}

static bool read_number(const char *text, uint64_t *number) {
    char *rest;
    errno = 0;
    *number = strtoull(text, &rest, 10);
    return isdigit((unsigned char)*text) && !*rest && !errno;
}

int main(int argc, char **argv) {
    static const struct option options[] = {
        {"match", no_argument, NULL, 'm'},       {"cap", no_argument, NULL, 'c'},
        {"nodes", required_argument, NULL, 'n'}, {"depth", required_argument, NULL, 'd'},
        {"help", no_argument, NULL, 'h'},        {0}};
    bool match = false, cap = false, valid = true;
    uint64_t nodes = 0, depth = 0;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 'm': match = true; break;
        case 'c': cap = true; break;
        case 'n': valid &= read_number(optarg, &nodes) && nodes; break;
        case 'd': valid &= read_number(optarg, &depth) && (depth == 1 || depth == 2); break;
        case 'h': return usage(stdout, 0);
        default: valid = false;
        }
    }
    uint64_t number = match ? 100 : cap ? 4000 : 1;
    if (optind < argc) valid &= read_number(argv[optind++], &number);
    if (!valid || optind < argc || (cap ? match || nodes : depth)) return usage(stderr, 2);
    if (!nodes) nodes = USUAL_NODES;

    tac_context *context;
    must(tac_context_create(NULL, &context));
    if (match) skirmish_play_matches(context, number, nodes);
    else if (cap) skirmish_measure_cap(context, number, depth ? (uint32_t)depth : 1);
    else show_game(context, number, nodes);
    tac_context_destroy(context);
    return 0;
}

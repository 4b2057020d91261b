/* Skirmish: two sides of eight fight across a river. On its turn a side gives each piece at most
 * one command, a move or a move and a strike, and then ends the turn. The last side alive wins. */
#ifndef TAC_EXAMPLES_SKIRMISH_SKIRMISH_H
#define TAC_EXAMPLES_SKIRMISH_SKIRMISH_H

#include "examples/example.h"

enum {
    BOARD_WIDTH = 20,
    BOARD_HEIGHT = 14,
    BOARD_TILES = BOARD_WIDTH * BOARD_HEIGHT,
    SIDE_SIZE = 8,
    PIECES = 2 * SIDE_SIZE,
    LAST_TURN = 60,
    MOST_STOPS = 85,               /* within a move of 6 */
    MOST_STRIKES = 12 * SIDE_SIZE, /* of one piece, from the tiles within 2 of each target */
    MOST_COMMANDS = SIDE_SIZE * (MOST_STOPS + MOST_STRIKES) + 1
};
enum ground_kind { PLAIN, FOREST, HILL, WATER, ROCK, GROUND_KINDS };
enum movement { FOOT, HORSE, WING, MOVEMENTS };
enum role { SOLDIER, ARCHER, MAGE, KNIGHT, FLIER, ROLES };

struct role_rules {
    char letter;
    enum movement movement;
    uint32_t move;
    tac_range range;
    int health, attack, armour;
};

extern const struct role_rules skirmish_roles[ROLES];

/* A piece's id is its index. White has the first SIDE_SIZE. */
struct unit {
    tac_pos at;
    int16_t health; /* 0 once it has fallen */
    uint8_t role;
    bool acted;
};

struct position {
    struct unit units[PIECES];
    int turn;        /* white moves in the even ones */
    int last_strike; /* the turn of the latest one */
};

struct skirmish {
    struct position now;
    uint8_t ground[BOARD_TILES];
    int planner;                       /* the side whose turn the bot is planning */
    int caution;                       /* how much of the other side's reply it fears, in percent */
    struct unit seen[PIECES];          /* the pieces as the threats know them */
    tac_command valued[MOST_COMMANDS]; /* a copy of the legal commands, for the order */
    uint64_t queries;                  /* the calls that have asked the library something */

    tac_context *context;
    tac_grid *grid;
    tac_terrain *terrain;
    tac_costs *costs[MOVEMENTS];
    tac_shape *shapes[ROLES];
    tac_set *occupied[2];
    tac_reach *reach;
    tac_threats *threats[2];
    tac_goals *goals; /* the pieces that the planner is after */
    tac_search *search;
};

static inline int side_of(int piece) { return piece / SIDE_SIZE; }
static inline int side_to_move(const struct skirmish *game) { return game->now.turn % 2; }

/* The game borrows the context, and must stay where it is until it is closed. */
void skirmish_open(struct skirmish *game, tac_context *context, uint64_t seed);
void skirmish_close(struct skirmish *game);

/* The rules. A move is a tac_command, and its undo record the position before it. */
void skirmish_place_pieces(struct skirmish *game);
tac_piece skirmish_piece(const struct skirmish *game, int piece);
int skirmish_cover(const struct skirmish *game, tac_pos at);
int skirmish_damage(const struct skirmish *game, int attacker, int target);
int32_t skirmish_commands(void *user, void *commands, uint32_t capacity);
void skirmish_play(void *user, const void *command, void *undo);
int32_t skirmish_result(void *user);

/* What the bot thinks of a position. Planning fixes the side and the goals that the score is for.
 */
void skirmish_plan(struct skirmish *game);
void skirmish_update_threats(struct skirmish *game);
int32_t skirmish_score(void *user);

/* The bot. Its kinds differ only in which commands they search. */
enum { CAP = 16, USUAL_NODES = 600 };
enum bot_kind {
    BOT_CANDIDATE_ORDER,
    BOT_LEGAL_ORDER, /* the first CAP */
    BOT_FULL_WIDTH,
    BOT_AMBUSH,  /* never moves but to strike */
    BOT_RANKING, /* gives its pick, with no search */
    BOT_KINDS
};

struct bot {
    enum bot_kind kind;
    uint64_t nodes; /* the most commands to try, for each one that it gives */
};

void skirmish_open_bot(struct skirmish *game);
/* The index of the best-ranked choice of any piece, or the last if all have acted. */
uint32_t skirmish_pick(struct skirmish *game, const tac_command *commands, uint32_t count);
int32_t skirmish_candidates(void *user, const void *commands, uint32_t count, uint32_t *indices);
int32_t skirmish_first_legal(void *user, const void *commands, uint32_t count, uint32_t *indices);
void skirmish_give_command(struct skirmish *game, struct bot bot);
void skirmish_take_turn(struct skirmish *game, struct bot bot);

#endif

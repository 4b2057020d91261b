/* Game search for two players: perft, minimax and alpha-beta. */
#ifndef TACGRID_SEARCH_H
#define TACGRID_SEARCH_H

#include "base.h"

TAC_BEGIN_DECLS

#define TAC_MAX_DEPTH 64
#define TAC_MAX_MOVES (1 << 20)
#define TAC_MAX_RECORD_SIZE 65536
#define TAC_MAX_TABLE_BYTES (1 << 30)

/* Scores are hundredths from white's view. A win is +-TAC_WIN_SCORE, and a draw is 0. */
#define TAC_WIN_SCORE 10000

enum { TAC_WHITE = 0, TAC_BLACK = 1 };
enum { TAC_ONGOING = 0, TAC_WHITE_WINS = 1, TAC_BLACK_WINS = 2, TAC_DRAW = 3 };

/* A sequential, deterministic game of perfect information. A side may move several times running.
 * Moves and undo records are plain bytes of the game's own size, aligned as in an array. Every
 * hook but `key` is required. A negative answer from `side`, `moves` or `result` ends the search
 * with that status, and any other invalid answer with TAC_ERR_HOOK; the game is then back where it
 * was. */
typedef struct tac_game {
    uint32_t size;
    uint32_t flags;     /* none yet */
    uint32_t move_size; /* 1 to TAC_MAX_RECORD_SIZE */
    uint32_t undo_size; /* 0 to TAC_MAX_RECORD_SIZE */
    void *user;
    /* TAC_WHITE or TAC_BLACK. */
    int32_t (*side)(void *user);
    /* Returns the number of legal moves, and writes them if there is room. If there is not, it is
     * asked again with enough. */
    int32_t (*moves)(void *user, void *moves, uint32_t capacity);
    /* Makes a move and writes what undoes it. */
    void (*play)(void *user, const void *move, void *undo);
    void (*undo)(void *user, const void *move, const void *undo);
    /* TAC_ONGOING, or how the game ended. */
    int32_t (*result)(void *user);
    /* The static score of an unfinished game. */
    int32_t (*score)(void *user);
    /* Optional: names the position, for a table. Positions with one key are taken to be the same,
     * so it must cover the side to move and all else that the hooks read. It need not look random.
     */
    uint64_t (*key)(void *user);
} tac_game;

/* One game's move stacks and best line. Each thread needs its own. */
typedef struct tac_search tac_search;

/* Writes the indices of the moves to try first, each at most once, and returns how many; a
 * negative status ends the search. `indices` has room for `count`, as tac_order_commands needs. */
typedef int32_t (*tac_move_order_hook)(void *user, const void *moves, uint32_t count,
                                       uint32_t *indices);

enum {
    /* Search only the moves that the order hook lists: faster, and inexact. By default the others
     * follow in legal order, and the score is exactly that of minimax. */
    TAC_SEARCH_NARROW = 1 << 0
};

typedef struct tac_search_query {
    uint32_t size;
    uint32_t flags;            /* TAC_SEARCH bits */
    uint32_t depth;            /* in moves, 0 to TAC_MAX_DEPTH */
    uint32_t reserved;         /* 0 */
    uint64_t node_budget;      /* the most moves to play; 0 means no limit */
    const int32_t *stop;       /* optional: stops once this is not 0; see tac_search_stop */
    tac_move_order_hook order; /* optional; gets the game's `user` */
    uint64_t table_bytes; /* for a table of positions, two to each 64 bytes; 0 means no table */
} tac_search_query;

typedef struct tac_search_result {
    uint64_t nodes;       /* the moves played */
    int32_t score;        /* of the last finished depth */
    uint32_t depth;       /* the last finished depth */
    uint32_t stopped;     /* 1 if the budget or the flag ended the search */
    uint32_t line_length; /* the moves in the best line; 0 if there is no best move */
} tac_search_result;

/* Creates a search; `allocator` is optional. Copies the struct and borrows its `user`.
 * TAC_ERR_ARGUMENT for a move size of 0; TAC_ERR_LIMIT past TAC_MAX_RECORD_SIZE. O(1). */
TAC_API tac_status tac_search_create(const tac_game *game, const tac_allocator *allocator,
                                     tac_search **search);

/* Frees the search. O(1). */
TAC_API void tac_search_destroy(tac_search *search);

/* Counts the move sequences of exactly `depth`. This and the next three return TAC_ERR_LIMIT past
 * TAC_MAX_DEPTH or TAC_MAX_MOVES, leave the game as it was, and cost O(moves ^ depth) at most. */
TAC_API tac_status tac_search_perft(tac_search *search, uint32_t depth, uint64_t *total);

/* Lists the perft count under each first move, in legal order. TAC_ERR_ARGUMENT at depth 0. */
TAC_API tac_status tac_search_perft_by_move(tac_search *search, uint32_t depth, uint64_t *totals,
                                            uint32_t capacity, uint32_t *count);

/* Plain minimax over every move. Of moves with equal scores, this and the next choose the one that
 * wins soonest or loses latest. */
TAC_API tac_status tac_search_minimax(tac_search *search, uint32_t depth,
                                      tac_search_result *result);

/* Alpha-beta, deepened one move at a time. A stopped search returns TAC_OK with its last finished
 * depth. A table saves moves, and changes neither a depth's score nor how soon its line wins. The
 * search owns it, allocates it when `table_bytes` is the most so far, and starts each call with it
 * empty. Its size is rounded down to a multiple of 64, but not to 0. TAC_ERR_LIMIT past
 * TAC_MAX_TABLE_BYTES. TAC_ERR_UNSUPPORTED for a table without a key hook, or TAC_SEARCH_NARROW
 * without an order hook. */
TAC_API tac_status tac_search_alpha_beta(tac_search *search, const tac_search_query *query,
                                         tac_search_result *result);

/* Copies one move of the last search's best line; move 0 is the one to play. TAC_ERR_EMPTY past
 * the line's end. A search that fails after it has started leaves no line. O(1). */
TAC_API tac_status tac_search_best_move(const tac_search *search, uint32_t index, void *move);

/* Sets a stop flag atomically, so that any thread may end a running search. O(1). */
TAC_API tac_status tac_search_stop(int32_t *stop);

TAC_END_DECLS

#endif

/* A game search's state, shared by perft and the searches that score. */
#ifndef TAC_BOT_SEARCH_H
#define TAC_BOT_SEARCH_H

#include "bot/table.h"
#include <tacgrid/search.h>

/* What a node keeps while its children are searched. */
struct ply {
    struct buffer moves, order, undo;
    struct buffer line; /* the best moves from here on */
    uint32_t line_indices[TAC_MAX_DEPTH];
    uint32_t line_length;
};

struct tac_search {
    tac_game game;
    tac_allocator allocator;
    struct ply plies[TAC_MAX_DEPTH + 1];
    struct ply best; /* the line of the last finished depth */
    struct position_table table;

    tac_search_query query;
    bool prunes, met_horizon;
    uint64_t nodes;
};

/* Checks the search and the depth, and makes room for a line of that length. */
tac_status tac__reserve_plies(tac_search *search, uint32_t depth);

/* Returns the number of legal moves, which it leaves in the ply. */
static inline int32_t list_moves(tac_search *search, struct ply *ply) {
    const tac_game *game = &search->game;
    const int32_t capacity =
        (int32_t)min64((int64_t)(ply->moves.size / game->move_size), TAC_MAX_MOVES);
    const int32_t count = game->moves(game->user, ply->moves.data, (uint32_t)capacity);
    if (count <= capacity) return count;
    REQUIRE(count <= TAC_MAX_MOVES, TAC_ERR_LIMIT);
    TRY(reserve(&search->allocator, &ply->moves, (uint64_t)count * game->move_size));
    const int32_t again = game->moves(game->user, ply->moves.data, (uint32_t)count);
    return again < 0 || again == count ? again : TAC_ERR_HOOK;
}

static inline const void *move_at(const tac_search *search, const struct ply *ply, uint32_t index) {
    return element_at(ply->moves.data, search->game.move_size, index);
}

#endif

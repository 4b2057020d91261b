/* A game search's memory, and perft. */
#include "bot/search.h"

#include "base/sized.h"

tac_status tac_search_create(const tac_game *game, const tac_allocator *allocator,
                             tac_search **search) {
    tac_game own;
    TRY(READ_FLAGGED(tac_game, score, game, &own, 0));
    REQUIRE(search && own.side && own.moves && own.play && own.undo && own.result && own.score,
            TAC_ERR_NULL);
    REQUIRE(own.move_size, TAC_ERR_ARGUMENT);
    REQUIRE(own.move_size <= TAC_MAX_RECORD_SIZE && own.undo_size <= TAC_MAX_RECORD_SIZE,
            TAC_ERR_LIMIT);
    tac_allocator chosen;
    TRY(tac__choose_allocator(allocator, &chosen));
    tac_search *made = tac__allocate_zeroed(&chosen, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->game = own;
    made->allocator = chosen;
    *search = made;
    return TAC_OK;
}

void tac_search_destroy(tac_search *search) {
    if (!search) return;
    for (const struct ply *ply = search->plies; ply <= &search->plies[TAC_MAX_DEPTH]; ply++) {
        const struct buffer *buffers[] = {&ply->moves, &ply->order, &ply->undo, &ply->line};
        for (int i = 0; i < 4; i++) release_buffer(&search->allocator, buffers[i]);
    }
    release_buffer(&search->allocator, &search->best.line);
    release_buffer(&search->allocator, &search->table.buckets);
    tac__release(&search->allocator, search, sizeof *search);
}

tac_status tac__reserve_plies(tac_search *search, uint32_t depth) {
    REQUIRE(search, TAC_ERR_NULL);
    REQUIRE(depth <= TAC_MAX_DEPTH, TAC_ERR_LIMIT);
    const uint64_t move_size = search->game.move_size;
    for (uint32_t i = 0; i < depth; i++) {
        TRY(reserve(&search->allocator, &search->plies[i].moves, 16 * move_size));
        TRY(reserve(&search->allocator, &search->plies[i].undo,
                    search->game.undo_size + (uint64_t)1));
        TRY(reserve(&search->allocator, &search->plies[i].line, (depth - i) * move_size));
    }
    return reserve(&search->allocator, &search->best.line, depth * move_size);
}

static tac_status count_sequences(tac_search *search, struct ply *ply, uint32_t depth,
                                  uint64_t *total);

static tac_status count_after_move(tac_search *search, struct ply *ply, uint32_t index,
                                   uint32_t depth, uint64_t *total) {
    const tac_game *game = &search->game;
    game->play(game->user, move_at(search, ply, index), ply->undo.data);
    const tac_status status = count_sequences(search, ply + 1, depth - 1, total);
    game->undo(game->user, move_at(search, ply, index), ply->undo.data);
    return status;
}

/* Adds to *total. */
static tac_status count_sequences(tac_search *search, struct ply *ply, uint32_t depth,
                                  uint64_t *total) {
    const int32_t count = depth ? list_moves(search, ply) : 1;
    TRY(count);
    if (depth <= 1) *total += (uint64_t)count;
    else
        for (uint32_t i = 0; i < (uint32_t)count; i++)
            TRY(count_after_move(search, ply, i, depth, total));
    return TAC_OK;
}

tac_status tac_search_perft(tac_search *search, uint32_t depth, uint64_t *total) {
    REQUIRE(total, TAC_ERR_NULL);
    TRY(tac__reserve_plies(search, depth));
    uint64_t counted = 0;
    TRY(count_sequences(search, search->plies, depth, &counted));
    *total = counted;
    return TAC_OK;
}

tac_status tac_search_perft_by_move(tac_search *search, uint32_t depth, uint64_t *totals,
                                    uint32_t capacity, uint32_t *count) {
    REQUIRE(count && (totals || !capacity), TAC_ERR_NULL);
    TRY(tac__reserve_plies(search, depth));
    REQUIRE(depth, TAC_ERR_ARGUMENT);
    struct ply *root = search->plies;
    const int32_t listed = list_moves(search, root);
    TRY(listed);
    const uint32_t moves = (uint32_t)listed;
    if (!moves || moves > capacity) return check_room(totals, capacity, count, moves);
    TRY(reserve(&search->allocator, &root->order, moves * sizeof *totals));
    uint64_t *counted = memset(root->order.data, 0, moves * sizeof *totals);
    for (uint32_t i = 0; i < moves; i++) TRY(count_after_move(search, root, i, depth, &counted[i]));
    memcpy(totals, counted, moves * sizeof *totals);
    *count = moves;
    return TAC_OK;
}

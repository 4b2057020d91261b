/* Perft, minimax and alpha-beta over the game's own hooks. */
#include "base/memory.h"
#include "base/sized.h"
#include <tacgrid/search.h>

/* Unwinds a search that was told to stop. It is never returned to the caller. */
enum { SEARCH_STOPPED = INT32_MIN };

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

    tac_search_query query;
    bool prunes, met_horizon;
    uint64_t nodes;
};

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
    tac__release(&search->allocator, search, sizeof *search);
}

static tac_status reserve_plies(tac_search *search, uint32_t depth) {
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

/* Returns the number of legal moves, which it leaves in the ply. */
static int32_t list_moves(tac_search *search, struct ply *ply) {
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

static const void *move_at(const tac_search *search, const struct ply *ply, uint32_t index) {
    return element_at(ply->moves.data, search->game.move_size, index);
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
    TRY(reserve_plies(search, depth));
    uint64_t counted = 0;
    TRY(count_sequences(search, search->plies, depth, &counted));
    *total = counted;
    return TAC_OK;
}

tac_status tac_search_perft_by_move(tac_search *search, uint32_t depth, uint64_t *totals,
                                    uint32_t capacity, uint32_t *count) {
    REQUIRE(count && (totals || !capacity), TAC_ERR_NULL);
    TRY(reserve_plies(search, depth));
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

/* Leaves the indices to search in ply->order, and returns how many. `first` leads if it is among
 * them. */
static int32_t order_moves(tac_search *search, struct ply *ply, uint32_t count, uint32_t first) {
    TRY(reserve(&search->allocator, &ply->order, count * (sizeof(uint32_t) + 1)));
    uint32_t *order = ply->order.data;
    int32_t listed = search->query.order
                         ? search->query.order(search->game.user, ply->moves.data, count, order)
                         : 0;
    TRY(listed);
    REQUIRE((uint32_t)listed <= count, TAC_ERR_HOOK);
    uint8_t *taken = memset(order + count, 0, count);
    for (int32_t i = 0; i < listed; i++) {
        REQUIRE(order[i] < count && !taken[order[i]], TAC_ERR_HOOK);
        taken[order[i]] = 1;
    }
    for (uint32_t i = 0; i < count && !(search->query.flags & TAC_SEARCH_NARROW); i++)
        if (!taken[i]) order[listed++] = i;
    for (int32_t i = 1; i < listed && first < count; i++) {
        if (order[i] != first) continue;
        memmove(order + 1, order, (size_t)i * sizeof *order);
        order[0] = first;
    }
    return listed;
}

static bool is_told_to_stop(const tac_search *search) {
    if (search->query.node_budget && search->nodes >= search->query.node_budget) return true;
#if defined(__GNUC__)
    return search->query.stop && __atomic_load_n(search->query.stop, __ATOMIC_RELAXED);
#else
    return search->query.stop && *(const volatile int32_t *)search->query.stop;
#endif
}

tac_status
tac_search_stop(int32_t *stop) { /* NOLINT(readability-non-const-parameter): it is written */
    REQUIRE(stop, TAC_ERR_NULL);
#if defined(__GNUC__)
    __atomic_store_n(stop, 1, __ATOMIC_RELAXED);
#else
    *(volatile int32_t *)stop = 1;
#endif
    return TAC_OK;
}

/* Copies a line to `to`, after the first `skipped` moves there. */
static void copy_line(const tac_search *search, struct ply *to, uint32_t skipped,
                      const struct ply *from) {
    const size_t move_size = search->game.move_size;
    to->line_length = skipped + from->line_length;
    if (!from->line_length) return;
    memcpy((char *)to->line.data + skipped * move_size, from->line.data,
           from->line_length * move_size);
    memcpy(to->line_indices + skipped, from->line_indices,
           from->line_length * sizeof *from->line_indices);
}

/* What white and black are each sure of already. */
struct bounds {
    int64_t white, black;
};

static tac_status score_position(tac_search *search, struct ply *ply, uint32_t depth,
                                 struct bounds bounds, bool on_best_line, int32_t *score);

static tac_status score_children(tac_search *search, struct ply *ply, int32_t count, uint32_t depth,
                                 struct bounds bounds, uint32_t best_before, int32_t *score) {
    const tac_game *game = &search->game;
    const int32_t side = game->side(game->user);
    TRY(side);
    REQUIRE(side <= TAC_BLACK, TAC_ERR_HOOK);
    for (int32_t i = 0; i < count && (!search->prunes || bounds.white < bounds.black); i++) {
        if (is_told_to_stop(search)) return SEARCH_STOPPED;
        const uint32_t index = ((const uint32_t *)ply->order.data)[i];
        const void *move = move_at(search, ply, index);
        int32_t child = 0;
        search->nodes++;
        game->play(game->user, move, ply->undo.data);
        const tac_status status =
            score_position(search, ply + 1, depth - 1, bounds, index == best_before, &child);
        game->undo(game->user, move, ply->undo.data);
        TRY(status);
        if (i && (side == TAC_WHITE ? child <= *score : child >= *score)) continue;
        *score = child;
        memcpy(ply->line.data, move, game->move_size);
        ply->line_indices[0] = index;
        copy_line(search, ply, 1, ply + 1);
        if (side == TAC_WHITE) bounds.white = max64(bounds.white, child);
        else bounds.black = min64(bounds.black, child);
    }
    return TAC_OK;
}

static tac_status score_position(tac_search *search, struct ply *ply, uint32_t depth,
                                 struct bounds bounds, bool on_best_line, int32_t *score) {
    const tac_game *game = &search->game;
    const int32_t result = game->result(game->user);
    TRY(result);
    REQUIRE(result <= TAC_DRAW, TAC_ERR_HOOK);
    ply->line_length = 0;
    if (result != TAC_ONGOING) {
        *score = result == TAC_DRAW ? 0 : result == TAC_WHITE_WINS ? TAC_WIN_SCORE : -TAC_WIN_SCORE;
        return TAC_OK;
    }
    search->met_horizon |= !depth;
    const uint32_t height = (uint32_t)(ply - search->plies);
    const uint32_t best_before = on_best_line && height < search->best.line_length
                                     ? search->best.line_indices[height]
                                     : UINT32_MAX;
    int32_t count = depth ? list_moves(search, ply) : 0;
    if (count > 0) count = order_moves(search, ply, (uint32_t)count, best_before);
    TRY(count);
    if (count) return score_children(search, ply, count, depth, bounds, best_before, score);
    *score = game->score(game->user);
    return TAC_OK;
}

static tac_status deepen(tac_search *search, const tac_search_query *query, bool prunes,
                         tac_search_result *result) {
    REQUIRE(result, TAC_ERR_NULL);
    TRY(reserve_plies(search, query->depth));
    search->query = *query;
    search->prunes = prunes;
    search->nodes = search->best.line_length = 0;
    tac_search_result finished = {0};
    for (uint32_t depth = prunes ? 0 : query->depth; depth <= query->depth; depth++) {
        int32_t score = 0;
        search->met_horizon = false;
        const tac_status status = score_position(
            search, search->plies, depth, (struct bounds){INT64_MIN, INT64_MAX}, true, &score);
        finished.stopped = status == SEARCH_STOPPED;
        if (finished.stopped) break;
        if (status < 0) search->best.line_length = 0;
        TRY(status);
        copy_line(search, &search->best, 0, search->plies);
        /* If every line ended by itself, a deeper search would find the same. */
        if (!search->met_horizon) depth = query->depth;
        finished.score = score;
        finished.depth = depth;
    }
    finished.nodes = search->nodes;
    finished.line_length = search->best.line_length;
    *result = finished;
    return TAC_OK;
}

tac_status tac_search_minimax(tac_search *search, uint32_t depth, tac_search_result *result) {
    return deepen(search, &(tac_search_query){.depth = depth}, false, result);
}

tac_status tac_search_alpha_beta(tac_search *search, const tac_search_query *query,
                                 tac_search_result *result) {
    tac_search_query own;
    TRY(READ_FLAGGED(tac_search_query, order, query, &own, TAC_SEARCH_NARROW));
    REQUIRE(!own.reserved, TAC_ERR_UNKNOWN_OPTION);
    REQUIRE(own.order || !(own.flags & TAC_SEARCH_NARROW), TAC_ERR_UNSUPPORTED);
    return deepen(search, &own, true, result);
}

tac_status tac_search_best_move(const tac_search *search, uint32_t index, void *move) {
    REQUIRE(search && move, TAC_ERR_NULL);
    REQUIRE(index < search->best.line_length, TAC_ERR_EMPTY);
    memcpy(move, element_at(search->best.line.data, search->game.move_size, index),
           search->game.move_size);
    return TAC_OK;
}

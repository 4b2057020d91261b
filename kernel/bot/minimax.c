/* Minimax and alpha-beta over the game's own hooks. */
#include "base/sized.h"
#include "bot/search.h"

/* Unwinds a search that was told to stop. It is never returned to the caller. */
enum { SEARCH_STOPPED = INT32_MIN };

#define NO_MOVE UINT32_MAX

/* Positions are compared by value: the score in these units, plus for a win the depth that was left
 * unused. So of equal scores a sooner win is better, and a position's value depends only on the
 * depth below it, as the table needs. */
enum { VALUE_PER_SCORE = 256 };
_Static_assert(TAC_MAX_DEPTH + 1 < VALUE_PER_SCORE / 2, "haste must never outweigh a score");

static int64_t value_of_result(int32_t result, uint32_t depth) {
    const int64_t win = (int64_t)TAC_WIN_SCORE * VALUE_PER_SCORE + depth + 1;
    return result == TAC_DRAW ? 0 : result == TAC_WHITE_WINS ? win : -win;
}

/* Haste has the sign of its win, so division drops it. */
static int32_t score_of_value(int64_t value) { return (int32_t)(value / VALUE_PER_SCORE); }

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

/* A position to search. A value strictly within the bounds is exact, and comes with its line. Any
 * other is only a bound, on the side where it left them. */
struct search_node {
    struct ply *ply;
    uint32_t depth;
    bool on_best_line; /* of the depth before */
    struct bounds bounds;
};

static tac_status value_position(tac_search *search, const struct search_node *node,
                                 int64_t *value);

/* Most moves after the first are no better, and the narrowest bounds prove that soonest. One that
 * is better is searched again, which pays only where a table has kept the first attempt. */
static tac_status value_later_child(tac_search *search, const struct search_node *child,
                                    int32_t side, int64_t *value) {
    const struct bounds bounds = child->bounds;
    struct search_node trial = *child;
    if (side == TAC_WHITE) trial.bounds.black = bounds.white + 1;
    else trial.bounds.white = bounds.black - 1;
    TRY(value_position(search, &trial, value));
    if (*value <= bounds.white || *value >= bounds.black) return TAC_OK;
    return value_position(search, child, value);
}

static tac_status value_children(tac_search *search, const struct search_node *node, int32_t count,
                                 uint32_t best_before, int64_t *value) {
    const tac_game *game = &search->game;
    struct ply *ply = node->ply;
    const int32_t side = game->side(game->user);
    TRY(side);
    REQUIRE(side <= TAC_BLACK, TAC_ERR_HOOK);
    struct search_node child = {ply + 1, node->depth - 1, false, node->bounds};
    const bool tries_narrowly = search->table.bucket_count && child.depth;
    for (int32_t i = 0; i < count && child.bounds.white < child.bounds.black; i++) {
        if (is_told_to_stop(search)) return SEARCH_STOPPED;
        const uint32_t index = ((const uint32_t *)ply->order.data)[i];
        const void *move = move_at(search, ply, index);
        int64_t found = 0;
        child.on_best_line = index == best_before;
        search->nodes++;
        game->play(game->user, move, ply->undo.data);
        const tac_status status = i && tries_narrowly
                                      ? value_later_child(search, &child, side, &found)
                                      : value_position(search, &child, &found);
        game->undo(game->user, move, ply->undo.data);
        TRY(status);
        if (i && (side == TAC_WHITE ? found <= *value : found >= *value)) continue;
        *value = found;
        ply->line_indices[0] = index;
        if (found > child.bounds.white && found < child.bounds.black) {
            memcpy(ply->line.data, move, game->move_size);
            copy_line(search, ply, 1, child.ply);
        }
        if (!search->prunes) continue;
        if (side == TAC_WHITE) child.bounds.white = max64(child.bounds.white, found);
        else child.bounds.black = min64(child.bounds.black, found);
    }
    return TAC_OK;
}

static int64_t static_value(const tac_game *game) {
    return (int64_t)game->score(game->user) * VALUE_PER_SCORE;
}

/* Tries `hint` first, unless the best line of the depth before passes here. */
static tac_status value_by_moves(tac_search *search, const struct search_node *node, uint32_t hint,
                                 int64_t *value) {
    const uint32_t height = (uint32_t)(node->ply - search->plies);
    const uint32_t best_before = node->on_best_line && height < search->best.line_length
                                     ? search->best.line_indices[height]
                                     : NO_MOVE;
    const uint32_t first = best_before == NO_MOVE ? hint : best_before;
    int32_t count = list_moves(search, node->ply);
    if (count > 0) count = order_moves(search, node->ply, (uint32_t)count, first);
    TRY(count);
    if (count) return value_children(search, node, count, best_before, value);
    node->ply->line_indices[0] = NO_MOVE;
    *value = static_value(&search->game);
    return TAC_OK;
}

/* The table answers only with a value outside the bounds, so it never cuts the best line short. */
static tac_status value_by_table(tac_search *search, const struct search_node *node,
                                 int64_t *value) {
    const struct bounds bounds = node->bounds;
    struct table_entry entry = {.key = search->game.key(search->game.user),
                                .proven = NO_BOUNDS,
                                .best_move = NO_MOVE,
                                .depth = (uint8_t)node->depth};
    const struct table_entry *known = recall_position(&search->table, entry.key);
    if (known && known->depth == node->depth) entry = *known;
    else if (known) entry.best_move = known->best_move;
    if (entry.proven.white >= bounds.black || entry.proven.black <= bounds.white) {
        *value = entry.proven.white >= bounds.black ? entry.proven.white : entry.proven.black;
        search->met_horizon |= entry.met_horizon;
        return TAC_OK;
    }
    const bool met_elsewhere = search->met_horizon;
    search->met_horizon = false;
    TRY(value_by_moves(search, node, entry.best_move, value));
    if (*value > bounds.white) entry.proven.white = *value;
    if (*value < bounds.black) entry.proven.black = *value;
    entry.best_move = node->ply->line_indices[0];
    entry.met_horizon |= search->met_horizon;
    search->met_horizon |= met_elsewhere;
    remember_position(&search->table, entry);
    return TAC_OK;
}

static tac_status value_position(tac_search *search, const struct search_node *node,
                                 int64_t *value) {
    const tac_game *game = &search->game;
    const int32_t result = game->result(game->user);
    TRY(result);
    REQUIRE(result <= TAC_DRAW, TAC_ERR_HOOK);
    node->ply->line_length = 0;
    if (result == TAC_ONGOING && node->depth)
        return search->table.bucket_count ? value_by_table(search, node, value)
                                          : value_by_moves(search, node, NO_MOVE, value);
    search->met_horizon |= result == TAC_ONGOING;
    *value = result == TAC_ONGOING ? static_value(game) : value_of_result(result, node->depth);
    return TAC_OK;
}

static tac_status deepen(tac_search *search, const tac_search_query *query, bool prunes,
                         tac_search_result *result) {
    REQUIRE(result, TAC_ERR_NULL);
    TRY(tac__reserve_plies(search, query->depth));
    TRY(open_table(&search->table, &search->allocator, query->table_bytes));
    search->query = *query;
    search->prunes = prunes;
    search->nodes = search->best.line_length = 0;
    tac_search_result finished = {0};
    for (uint32_t depth = prunes ? 0 : query->depth; depth <= query->depth; depth++) {
        int64_t value = 0;
        search->met_horizon = false;
        const tac_status status = value_position(
            search, &(struct search_node){search->plies, depth, true, NO_BOUNDS}, &value);
        finished.stopped = status == SEARCH_STOPPED;
        if (finished.stopped) break;
        if (status < 0) search->best.line_length = 0;
        TRY(status);
        copy_line(search, &search->best, 0, search->plies);
        /* If every line ended by itself, a deeper search would find the same. */
        if (!search->met_horizon) depth = query->depth;
        finished.score = score_of_value(value);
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
    REQUIRE(search, TAC_ERR_NULL);
    REQUIRE(own.table_bytes <= TAC_MAX_TABLE_BYTES, TAC_ERR_LIMIT);
    REQUIRE(search->game.key || !own.table_bytes, TAC_ERR_UNSUPPORTED);
    return deepen(search, &own, true, result);
}

tac_status tac_search_best_move(const tac_search *search, uint32_t index, void *move) {
    REQUIRE(search && move, TAC_ERR_NULL);
    REQUIRE(index < search->best.line_length, TAC_ERR_EMPTY);
    memcpy(move, element_at(search->best.line.data, search->game.move_size, index),
           search->game.move_size);
    return TAC_OK;
}

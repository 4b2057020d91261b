/* The bot: it searches the rest of its own turn, as deep as its budget allows, and gives the first
 * command of the best line. The score stands in for the other side's reply. */
#include "skirmish.h"

#include <string.h>

enum { KILL_VALUE = 100, TABLE_BYTES = 1 << 16 };

/* Values each strike by what it deals, and then by what could come back to its stop. */
static void value_strikes(struct skirmish *game, tac_command *commands, uint32_t count) {
    tac_pos stops[SIDE_SIZE * MOST_STRIKES];
    int64_t dangers[SIDE_SIZE * MOST_STRIKES];
    int32_t attacks[SIDE_SIZE];
    uint32_t strike_count = 0, enemy_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (commands[i].kind == TAC_COMMAND_STRIKE) stops[strike_count++] = commands[i].to;
    if (!strike_count) return;
    for (int id = 0; id < PIECES; id++)
        if (side_of(id) != game->planner && game->now.units[id].health)
            attacks[enemy_count++] = skirmish_roles[game->now.units[id].role].attack;
    must(tac_threats_weigh_all(game->threats[!game->planner], stops, strike_count, attacks,
                               enemy_count, dangers));
    game->queries++;
    const int64_t *danger = dangers;
    for (tac_command *strike = commands; strike < commands + count; strike++) {
        if (strike->kind != TAC_COMMAND_STRIKE) continue;
        const int damage = skirmish_damage(game, (int)strike->piece, (int)strike->target);
        strike->value[0] = damage + KILL_VALUE * (damage == game->now.units[strike->target].health);
        strike->value[1] = skirmish_cover(game, strike->to) - *danger++;
    }
}

int32_t skirmish_candidates(void *user, const void *commands, uint32_t count, uint32_t *indices) {
    struct skirmish *game = user;
    skirmish_update_threats(game);
    memcpy(game->valued, commands, count * sizeof *game->valued);
    value_strikes(game, game->valued, count);
    tac_order_piece pieces[SIDE_SIZE];
    for (int i = 0, id = game->planner * SIDE_SIZE; i < SIDE_SIZE; i++, id++) {
        const struct unit *unit = &game->now.units[id];
        pieces[i] = (tac_order_piece){.size = sizeof *pieces, .id = (uint32_t)id, .at = unit->at};
        must(tac_goals_field(game->context, game->goals, skirmish_roles[unit->role].movement,
                             &pieces[i].distance));
    }
    const tac_order_query query = {.size = sizeof query,
                                   .flags = TAC_ORDER_HAS_PICK,
                                   .cap = CAP,
                                   .pick = skirmish_pick(game, commands, count),
                                   .commands = game->valued,
                                   .command_count = count,
                                   .pieces = pieces,
                                   .piece_count = SIDE_SIZE,
                                   .threats = game->threats[!game->planner]};
    must(tac_order_commands(game->context, &query, indices, count, &count));
    game->queries++;
    return (int32_t)count;
}

int32_t skirmish_first_legal(void *user, const void *commands, uint32_t count, uint32_t *indices) {
    (void)user, (void)commands;
    for (uint32_t i = 0; i < count && i < CAP; i++) indices[i] = i;
    return count < CAP ? (int32_t)count : CAP;
}

/* Lists the best strike, or else the end of the turn, which is the last command. */
static int32_t strike_or_wait(void *user, const void *commands, uint32_t count, uint32_t *indices) {
    skirmish_candidates(user, commands, count, indices);
    if (((const tac_command *)commands)[indices[0]].kind != TAC_COMMAND_STRIKE)
        indices[0] = count - 1;
    return 1;
}

static int32_t pick_alone(void *user, const void *commands, uint32_t count, uint32_t *indices) {
    indices[0] = skirmish_pick(user, commands, count);
    return 1;
}

static int32_t side(void *game) { return side_to_move(game); }

static int32_t own_commands(void *user, void *commands, uint32_t capacity) {
    const struct skirmish *game = user;
    return side_to_move(game) == game->planner ? skirmish_commands(user, commands, capacity) : 0;
}

static void undo(void *game, const void *command, const void *before) {
    (void)command;
    ((struct skirmish *)game)->now = *(const struct position *)before;
}

/* The same commands in another order often lead to the same position. */
static uint64_t key(void *user) {
    const struct position *now = &((const struct skirmish *)user)->now;
    uint64_t hash = (uint64_t)now->turn;
    for (const struct unit *unit = now->units; unit < now->units + PIECES; unit++) {
        const int packed = unit->at.x | unit->at.y << 8 | unit->health << 16 | unit->acted << 24;
        hash = (hash ^ (uint64_t)packed) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash;
}

void skirmish_open_bot(struct skirmish *game) {
    for (int i = 0; i < 2; i++) must(tac_threats_create(game->grid, &game->threats[i]));
    must(tac_goals_create(game->grid, &game->goals));
    for (int kind = 0; kind < MOVEMENTS; kind++)
        must(tac_goals_add_kind(game->goals, game->costs[kind]));
    const tac_game rules = {.size = sizeof rules,
                            .move_size = sizeof(tac_command),
                            .undo_size = sizeof(struct position),
                            .user = game,
                            .side = side,
                            .moves = own_commands,
                            .play = skirmish_play,
                            .undo = undo,
                            .result = skirmish_result,
                            .score = skirmish_score,
                            .key = key};
    must(tac_search_create(&rules, NULL, &game->search));
}

void skirmish_give_command(struct skirmish *game, struct bot bot) {
    static const tac_move_order_hook orders[] = {[BOT_CANDIDATE_ORDER] = skirmish_candidates,
                                                 [BOT_LEGAL_ORDER] = skirmish_first_legal,
                                                 [BOT_FULL_WIDTH] = NULL,
                                                 [BOT_AMBUSH] = strike_or_wait,
                                                 [BOT_RANKING] = pick_alone};
    tac_search_query query = {.size = sizeof query,
                              .flags = orders[bot.kind] ? TAC_SEARCH_NARROW : 0,
                              .depth = bot.kind >= BOT_AMBUSH ? 1 : SIDE_SIZE + 1,
                              .node_budget = bot.nodes,
                              .order = orders[bot.kind],
                              .table_bytes = TABLE_BYTES};
    tac_search_result result;
    skirmish_plan(game);
    must(tac_search_alpha_beta(game->search, &query, &result));
    /* Whatever its budget, a bot may look at each of its commands once. */
    if (!result.line_length) {
        query.depth = 1;
        query.node_budget = 0;
        must(tac_search_alpha_beta(game->search, &query, &result));
    }
    tac_command command;
    struct position before;
    must(tac_search_best_move(game->search, 0, &command));
    skirmish_play(game, &command, &before);
}

void skirmish_take_turn(struct skirmish *game, struct bot bot) {
    const int turn = game->now.turn;
    while (game->now.turn == turn && skirmish_result(game) == TAC_ONGOING)
        skirmish_give_command(game, bot);
}

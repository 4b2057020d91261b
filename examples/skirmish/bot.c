/* The bot: it scores a position by health, danger and distance, and searches its best candidates.
 */
#include "skirmish.h"

enum {
    CAP = 16,
    DEPTH = 2,
    HEALTH_WORTH = 20,
    LIFE_WORTH = 200,
    DANGER_WORTH = 6,
    DISTANCE_WORTH = 8,
    FAR = 30
};

static void find_threats(struct skirmish *game, int side) {
    tac_piece pieces[SIDE_SIZE];
    uint32_t count = 0;
    for (int i = side * SIDE_SIZE; side_of(i) == side; i++)
        if (game->now.units[i].health) pieces[count++] = skirmish_piece(game, i);
    must(tac_threats_clear(game->threats[side]));
    must(tac_threats_add_all(game->context, game->threats[side], pieces, count, 0));
    game->queries += count;
}

struct target {
    const struct skirmish *game;
    int piece;
};

static void forecast_strike(void *user, uint32_t attacker, tac_pos at, tac_forecast *forecast) {
    const struct target *target = user;
    (void)at;
    forecast->all_hit = skirmish_damage(target->game, (int)attacker, target->piece);
    forecast->expected = 100 * forecast->all_hit;
}

static int piece_worth(struct skirmish *game, int piece) {
    const struct unit *unit = &game->now.units[piece];
    tac_danger danger;
    must(tac_threats_danger(game->threats[!side_of(piece)], unit->at, forecast_strike,
                            &(struct target){game, piece}, &danger));
    const int at_risk = danger.all_hit < unit->health ? (int)danger.all_hit : unit->health;
    game->queries++;
    return LIFE_WORTH + HEALTH_WORTH * unit->health - DANGER_WORTH * at_risk;
}

/* Only the side whose turn is being planned measures its distance, so that the goals stand still
 * and their fields are kept from one position to the next. */
static int32_t score(void *user) {
    struct skirmish *game = user;
    int worth[2] = {0, 0};
    skirmish_place_pieces(game);
    find_threats(game, TAC_WHITE);
    find_threats(game, TAC_BLACK);
    for (int i = 0; i < PIECES; i++) {
        const struct unit *unit = &game->now.units[i];
        if (!unit->health) continue;
        worth[side_of(i)] += piece_worth(game, i);
        if (side_of(i) != game->planner) continue;
        const int32_t distance = must(tac_goals_distance(
            game->context, game->goals[side_of(i)], skirmish_roles[unit->role].movement, unit->at));
        worth[side_of(i)] -= DISTANCE_WORTH * (distance < FAR ? distance : FAR);
        game->queries++;
    }
    return worth[TAC_WHITE] - worth[TAC_BLACK];
}

static int32_t candidate_order(void *user, const void *commands, uint32_t count,
                               uint32_t *indices) {
    struct skirmish *game = user;
    const int side = side_to_move(game);
    find_threats(game, !side);
    tac_order_piece pieces[SIDE_SIZE];
    for (int i = 0, id = side * SIDE_SIZE; i < SIDE_SIZE; i++, id++) {
        const struct unit *unit = &game->now.units[id];
        pieces[i] = (tac_order_piece){.size = sizeof *pieces, .id = (uint32_t)id, .at = unit->at};
        must(tac_goals_field(game->context, game->goals[side], skirmish_roles[unit->role].movement,
                             &pieces[i].distance));
    }
    const tac_order_query query = {.size = sizeof query,
                                   .cap = CAP,
                                   .commands = commands,
                                   .command_count = count,
                                   .pieces = pieces,
                                   .piece_count = SIDE_SIZE,
                                   .threats = game->threats[!side]};
    must(tac_order_commands(game->context, &query, indices, count, &count));
    game->queries++;
    return (int32_t)count;
}

static int32_t legal_order(void *user, const void *commands, uint32_t count, uint32_t *indices) {
    (void)user, (void)commands;
    for (uint32_t i = 0; i < count && i < CAP; i++) indices[i] = i;
    return count < CAP ? (int32_t)count : CAP;
}

static int32_t side(void *game) { return side_to_move(game); }

static void undo(void *game, const void *command, const void *before) {
    (void)command;
    ((struct skirmish *)game)->now = *(const struct position *)before;
}

void skirmish_open_bot(struct skirmish *game) {
    for (int i = 0; i < 2; i++) {
        must(tac_threats_create(game->grid, &game->threats[i]));
        must(tac_goals_create(game->grid, &game->goals[i]));
        for (int kind = 0; kind < MOVEMENTS; kind++)
            must(tac_goals_add_kind(game->goals[i], game->costs[kind]));
    }
    const tac_game rules = {.size = sizeof rules,
                            .move_size = sizeof(tac_command),
                            .undo_size = sizeof(struct position),
                            .user = game,
                            .side = side,
                            .moves = skirmish_commands,
                            .play = skirmish_play,
                            .undo = undo,
                            .result = skirmish_result,
                            .score = score};
    must(tac_search_create(&rules, NULL, &game->search));
}

void skirmish_take_turn(struct skirmish *game, enum bot bot) {
    const tac_search_query query = {.size = sizeof query,
                                    .flags = TAC_SEARCH_NARROW,
                                    .depth = DEPTH,
                                    .order =
                                        bot == BOT_CANDIDATE_ORDER ? candidate_order : legal_order};
    game->planner = side_to_move(game);
    while (side_to_move(game) == game->planner && skirmish_result(game) == TAC_ONGOING) {
        skirmish_place_pieces(game);
        for (int i = 0; i < 2; i++) must(tac_goals_assign(game->goals[i], game->occupied[!i]));
        tac_search_result result;
        tac_command command;
        struct position before;
        must(tac_search_alpha_beta(game->search, &query, &result));
        must(tac_search_best_move(game->search, 0, &command));
        skirmish_play(game, &command, &before);
    }
}

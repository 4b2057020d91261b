/* The board, the pieces, and which commands are legal. */
#include "skirmish.h"

const struct role_rules skirmish_roles[ROLES] = {
    [SOLDIER] = {'s', FOOT, 5, {1, 1}, 20, 9, 3}, [ARCHER] = {'a', FOOT, 5, {2, 2}, 16, 9, 1},
    [MAGE] = {'m', FOOT, 4, {1, 2}, 14, 11, 0},   [KNIGHT] = {'k', HORSE, 6, {1, 1}, 22, 10, 2},
    [FLIER] = {'f', WING, 6, {1, 1}, 16, 8, 1},
};

/* The board is the same turned half round, so neither side has the better ground. */
static void lay_out_board(struct skirmish *game, uint64_t seed) {
    static const uint8_t army[SIDE_SIZE] = {FLIER, SOLDIER, ARCHER, KNIGHT,
                                            MAGE,  SOLDIER, ARCHER, KNIGHT};
    tac_random random = {seed};
    for (int i = 0; i < BOARD_TILES / 2; i++) {
        const int x = i % BOARD_WIDTH, y = i / BOARD_WIDTH,
                  percent = tac_random_below(&random, 100);
        const bool river = (x == BOARD_WIDTH / 2 || x == BOARD_WIDTH / 2 - 1) && y % 4 != 2,
                   camp = x < 2 || x >= BOARD_WIDTH - 2;
        game->ground[i] = game->ground[BOARD_TILES - 1 - i] = river                  ? WATER
                                                              : camp || percent < 72 ? PLAIN
                                                              : percent < 86         ? FOREST
                                                              : percent < 94         ? HILL
                                                                                     : ROCK;
    }
    for (int i = 0; i < SIDE_SIZE; i++) {
        const tac_pos at = {tac_random_below(&random, 2), 3 + i};
        game->now.units[i] = game->now.units[SIDE_SIZE + i] =
            (struct unit){at, (int16_t)skirmish_roles[army[i]].health, army[i], false};
        game->now.units[SIDE_SIZE + i].at =
            (tac_pos){BOARD_WIDTH - 1 - at.x, BOARD_HEIGHT - 1 - at.y};
    }
}

void skirmish_open(struct skirmish *game, tac_context *context, uint64_t seed) {
    static const uint8_t steps[MOVEMENTS][GROUND_KINDS] = {
        [FOOT] = {1, 2, 2, 3, TAC_BLOCKED},
        [HORSE] = {1, 3, 3, TAC_BLOCKED, TAC_BLOCKED},
        [WING] = {1, 1, 1, 1, 2},
    };
    *game = (struct skirmish){.context = context};
    lay_out_board(game, seed);
    must(tac_grid_create(BOARD_WIDTH, BOARD_HEIGHT, TAC_SQUARE4, NULL, &game->grid));
    must(tac_terrain_create(game->grid, GROUND_KINDS, &game->terrain));
    must(tac_terrain_import(game->terrain, game->ground, BOARD_TILES, NULL));
    for (int i = 0; i < MOVEMENTS; i++)
        must(
            tac_costs_create_by_kind(game->terrain, steps[i], GROUND_KINDS, NULL, &game->costs[i]));
    for (int i = 0; i < ROLES; i++)
        must(tac_shape_create(game->grid, &skirmish_roles[i].range, 1, 0, &game->shapes[i]));
    for (int side = 0; side < 2; side++) must(tac_set_create(game->grid, &game->occupied[side]));
    must(tac_reach_create(game->grid, &game->reach));
    skirmish_open_bot(game);
}

void skirmish_close(struct skirmish *game) {
    tac_search_destroy(game->search);
    tac_goals_destroy(game->goals);
    for (int side = 0; side < 2; side++) {
        tac_threats_destroy(game->threats[side]);
        tac_set_destroy(game->occupied[side]);
    }
    for (int i = 0; i < ROLES; i++) tac_shape_destroy(game->shapes[i]);
    for (int i = 0; i < MOVEMENTS; i++) tac_costs_destroy(game->costs[i]);
    tac_reach_destroy(game->reach);
    tac_terrain_destroy(game->terrain);
    tac_grid_destroy(game->grid);
}

/* Brings the two sets that every piece's masks point to up to date. */
void skirmish_place_pieces(struct skirmish *game) {
    for (int side = 0; side < 2; side++) {
        tac_pos tiles[SIDE_SIZE];
        uint32_t count = 0;
        for (int i = side * SIDE_SIZE; side_of(i) == side; i++)
            if (game->now.units[i].health) tiles[count++] = game->now.units[i].at;
        must(tac_set_clear(game->occupied[side]));
        must(tac_set_add_all(game->occupied[side], tiles, count));
    }
}

tac_piece skirmish_piece(const struct skirmish *game, int piece) {
    const struct unit *unit = &game->now.units[piece];
    const struct role_rules *role = &skirmish_roles[unit->role];
    return (tac_piece){.size = sizeof(tac_piece),
                       .id = (uint32_t)piece,
                       .at = unit->at,
                       .budget = role->move,
                       .costs = game->costs[role->movement],
                       .blocked = game->occupied[!side_of(piece)],
                       .no_stop = game->occupied[side_of(piece)],
                       .shape = game->shapes[unit->role]};
}

int skirmish_cover(const struct skirmish *game, tac_pos at) {
    const uint8_t ground = game->ground[at.y * BOARD_WIDTH + at.x];
    return ground == FOREST ? 2 : ground == HILL;
}

int skirmish_damage(const struct skirmish *game, int attacker, int target) {
    const struct unit *victim = &game->now.units[target];
    const int damage = skirmish_roles[game->now.units[attacker].role].attack -
                       skirmish_roles[victim->role].armour - skirmish_cover(game, victim->at);
    return damage < victim->health ? damage : victim->health;
}

/* Counts every command, and writes those that fit. */
struct command_list {
    tac_command *commands;
    uint32_t capacity, count;
};

static void list_command(struct command_list *list, tac_command command) {
    if (list->count < list->capacity) list->commands[list->count] = command;
    list->count++;
}

static void list_strikes(struct skirmish *game, const tac_piece *piece, struct command_list *list) {
    tac_pos targets[SIDE_SIZE];
    uint32_t victims[SIDE_SIZE], target_count = 0, count;
    for (int id = 0; id < PIECES; id++) {
        if (side_of(id) == side_to_move(game) || !game->now.units[id].health) continue;
        victims[target_count] = (uint32_t)id;
        targets[target_count++] = game->now.units[id].at;
    }
    tac_strike strikes[MOST_STRIKES];
    must(tac_reach_strikes(game->context, game->reach, piece, targets, target_count, strikes,
                           MOST_STRIKES, &count));
    for (uint32_t i = 0; i < count; i++)
        list_command(list, (tac_command){.kind = TAC_COMMAND_STRIKE,
                                         .piece = piece->id,
                                         .target = victims[strikes[i].target],
                                         .way = i,
                                         .to = strikes[i].stop});
}

static void list_piece(struct skirmish *game, int id, struct command_list *list) {
    const tac_piece piece = skirmish_piece(game, id);
    must(tac_reach_compute(game->context, game->reach, &piece));
    list_strikes(game, &piece, list);
    tac_pos stops[MOST_STOPS];
    uint32_t count;
    must(tac_set_list(tac_reach_stops(game->reach), stops, MOST_STOPS, &count));
    for (uint32_t i = 0; i < count; i++)
        list_command(list,
                     (tac_command){.kind = TAC_COMMAND_STEP, .piece = piece.id, .to = stops[i]});
    game->queries += 2;
}

int32_t skirmish_commands(void *user, void *commands, uint32_t capacity) {
    struct skirmish *game = user;
    struct command_list list = {commands, capacity, 0};
    skirmish_place_pieces(game);
    for (int id = 0; id < PIECES; id++)
        if (side_of(id) == side_to_move(game) && game->now.units[id].health &&
            !game->now.units[id].acted)
            list_piece(game, id, &list);
    list_command(&list, (tac_command){.kind = TAC_COMMAND_END});
    return (int32_t)list.count;
}

void skirmish_play(void *user, const void *command, void *undo) {
    struct skirmish *game = user;
    const tac_command *move = command;
    struct unit *units = game->now.units;
    *(struct position *)undo = game->now;
    if (move->kind == TAC_COMMAND_END) {
        game->now.turn++;
        for (int i = 0; i < PIECES; i++) units[i].acted = false;
        return;
    }
    units[move->piece].at = move->to;
    units[move->piece].acted = true;
    if (move->kind != TAC_COMMAND_STRIKE) return;
    const int damage = skirmish_damage(game, (int)move->piece, (int)move->target);
    units[move->target].health = (int16_t)(units[move->target].health - damage);
    game->now.last_strike = game->now.turn;
}

int32_t skirmish_result(void *user) {
    const struct skirmish *game = user;
    int health[2] = {0, 0};
    for (int i = 0; i < PIECES; i++) health[side_of(i)] += game->now.units[i].health;
    if (!health[TAC_WHITE] || !health[TAC_BLACK])
        return health[TAC_WHITE] ? TAC_WHITE_WINS : TAC_BLACK_WINS;
    return game->now.turn < LAST_TURN ? TAC_ONGOING : TAC_DRAW;
}

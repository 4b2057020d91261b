/* The command that looks best at a glance, with no search. */
#include "skirmish.h"

enum { DAMAGE_WORTH = 40, KILL_WORTH = 400, THREAT_WORTH = 3, DISTANCE_WORTH = 6, FAR = 30 };

/* One piece's best stop, and strike if any. Its target is a piece's id. */
static tac_choice best_choice(struct skirmish *game, int id) {
    tac_pos targets[SIDE_SIZE];
    int32_t values[SIDE_SIZE], attacks[SIDE_SIZE];
    uint32_t victims[SIDE_SIZE], count = 0;
    for (int other = 0; other < PIECES; other++) {
        const struct unit *enemy = &game->now.units[other];
        if (side_of(other) == side_of(id) || !enemy->health) continue;
        const int damage = skirmish_damage(game, id, other);
        victims[count] = (uint32_t)other;
        targets[count] = enemy->at;
        values[count] = DAMAGE_WORTH * damage + KILL_WORTH * (damage == enemy->health);
        attacks[count++] = skirmish_roles[enemy->role].attack;
    }
    tac_field_term to_go = {sizeof to_go, TAC_TERM_FALLS_BACK, .weight = -DISTANCE_WORTH,
                            .fallback = FAR};
    must(tac_goals_field(game->context, game->goals,
                         skirmish_roles[game->now.units[id].role].movement, &to_go.field));
    const tac_piece piece = skirmish_piece(game, id);
    const tac_rank_query query = {.size = sizeof query,
                                  .piece = &piece,
                                  .targets = targets,
                                  .values = values,
                                  .target_count = count,
                                  .value_count = count,
                                  .threat_weight = -THREAT_WORTH * game->caution / 100,
                                  .threats = game->threats[!side_of(id)],
                                  .threat_weights = attacks,
                                  .threat_weight_count = count,
                                  .fields = &to_go,
                                  .field_count = 1};
    tac_choice best;
    must(tac_rank_choices(game->context, game->reach, &query, &best, 1));
    game->queries++;
    if (best.target != TAC_NO_INDEX) best.target = victims[best.target];
    return best;
}

static bool is_command_of(const tac_command *command, uint32_t piece, const tac_choice *choice) {
    const bool strikes = choice->target != TAC_NO_INDEX;
    return command->kind == (strikes ? TAC_COMMAND_STRIKE : TAC_COMMAND_STEP) &&
           command->piece == piece && command->to.x == choice->stop.x &&
           command->to.y == choice->stop.y && (!strikes || command->target == choice->target);
}

uint32_t skirmish_pick(struct skirmish *game, const tac_command *commands, uint32_t count) {
    tac_choice best = {.score = INT64_MIN};
    uint32_t chooser = TAC_NO_INDEX, index = 0;
    skirmish_update_threats(game);
    for (int id = game->planner * SIDE_SIZE; side_of(id) == game->planner; id++) {
        if (!game->now.units[id].health || game->now.units[id].acted) continue;
        const tac_choice choice = best_choice(game, id);
        if (choice.score > best.score) best = choice, chooser = (uint32_t)id;
    }
    while (index + 1 < count && !is_command_of(&commands[index], chooser, &best)) index++;
    return index;
}

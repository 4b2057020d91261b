/* An enemy phase: each of 20 enemies in turn takes its best stop and target against 12 players,
 * whose threats are brought up to date whenever an enemy has moved near them. */
#include "phase_job.h"

/* Returns false if the map has too few open tiles. */
static bool deal_units(struct workload *work, struct phase_job *job) {
    int open = 0;
    for (int i = 0; i < tile_count(work); i++) open += work->map->costs[i] != TAC_BLOCKED;
    if (open < UNITS) return false;
    tac_random random = {13};
    for (int call = 0; call < work->calls; call++) {
        must(tac_set_clear(work->set));
        for (tac_pos *unit = job->deals[call]; unit < job->deals[call] + UNITS; unit++) {
            do draw_open_tiles(work->map, &random, unit, 1);
            while (tac_set_contains(work->set, *unit));
            must(tac_set_add(work->set, *unit));
        }
    }
    return true;
}

void prepare_phase(struct workload *work) {

    struct phase_job *job = work->own = workload_memory(work, 1, sizeof *job);
    workload_add_costs(work);
    /* Across many free tiles a move can cover the map. */
    work->calls = work->free_tiles > 256 ? 4 : 128;
    job->deals = workload_memory(work, (size_t)work->calls, sizeof *job->deals);
    if (!deal_units(work, job)) work->refusal = "too few tiles are open";
    for (int player = 0; player < PLAYERS; player++) job->weights[player] = 80 + 11 * player;
    for (int weapon = 0; weapon < WEAPONS; weapon++)
        job->arms[weapon] = (tac_weapon){.size = sizeof(tac_weapon),
                                         .shape = workload_shape(work, range_of(weapon))};
    job->players_shape = workload_shape(work, work->job->range);
    job->players = workload_set(work);
    job->enemies = workload_set(work);
    job->threats = workload_threats(work);
    job->reach = workload_reach(work);
    for (int enemy = PLAYERS; enemy < UNITS; enemy++)
        for (int i = 0; i < PLAYERS * WEAPONS; i++)
            job->damages[enemy][i] = damage(enemy, i / WEAPONS, i % WEAPONS);
}

static tac_piece piece_of(const struct workload *work, const tac_pos *units, int unit) {
    const struct phase_job *job = work->own;
    const bool is_player = unit < PLAYERS;
    return (tac_piece){.size = sizeof(tac_piece),
                       .id = (uint32_t)unit,
                       .at = units[unit],
                       .budget = (uint32_t)move_of(unit),
                       .costs = work->costs,
                       .blocked = is_player ? job->enemies : job->players,
                       .no_stop = is_player ? job->players : job->enemies,
                       .shape = is_player ? job->players_shape : NULL,
                       .weapons = job->arms,
                       .weapon_count = is_player ? 0 : WEAPONS};
}

static tac_choice choose_by_library(struct workload *work, const tac_pos *units, int enemy) {
    const struct phase_job *job = work->own;
    const tac_piece piece = piece_of(work, units, enemy);
    const tac_rank_query query = {.size = sizeof query,
                                  .piece = &piece,
                                  .targets = units,
                                  .target_count = PLAYERS,
                                  .values = job->damages[enemy],
                                  .value_count = PLAYERS * WEAPONS,
                                  .cost_weight = -1,
                                  .threat_weight = -1,
                                  .threats = job->threats,
                                  .threat_weights = job->weights,
                                  .threat_weight_count = PLAYERS};
    tac_choice best;
    must(tac_rank_choices(work->context, job->reach, &query, &best, 1));
    return best;
}

/* The game knows which threats are stale, or leaves that to the library. */
SPECIALISED void play_phase(struct workload *work, int call, uint64_t *checksum, bool knows_stale) {
    struct phase_job *job = work->own;
    tac_pos units[UNITS];
    memcpy(units, job->deals[call], sizeof units);
    must(tac_threats_clear(job->threats));
    must(tac_set_clear(job->players));
    must(tac_set_clear(job->enemies));
    must(tac_set_add_all(job->players, units, PLAYERS));
    must(tac_set_add_all(job->enemies, units + PLAYERS, UNITS - PLAYERS));
    tac_piece players[PLAYERS];
    for (int player = 0; player < PLAYERS; player++)
        players[player] = piece_of(work, units, player);
    for (int enemy = PLAYERS; enemy < UNITS; enemy++) {
        must(tac_set_remove(job->enemies, units[enemy]));
        if (enemy == PLAYERS) {
            must(tac_threats_add_all(work->context, job->threats, players, PLAYERS, 0));
        } else if (knows_stale) {
            for (uint32_t stale = stale_players(units, enemy); stale; stale &= stale - 1)
                must(tac_threats_replace(work->context, job->threats,
                                         &players[__builtin_ctz(stale)]));
        } else {
            must(tac_threats_update(work->context, job->threats, players, PLAYERS, 0,
                                    &units[enemy - 1], 2));
        }
        const tac_choice choice = choose_by_library(work, units, enemy);
        units[enemy] = choice.stop;
        must(tac_set_add(job->enemies, units[enemy]));
        if (checksum) fold_choice(checksum, choice.score, units[enemy]);
    }
}

void phase_by_library(struct workload *work, int call, uint64_t *checksum) {
    play_phase(work, call, checksum, true);
}
void phase_by_update(struct workload *work, int call, uint64_t *checksum) {
    play_phase(work, call, checksum, false);
}

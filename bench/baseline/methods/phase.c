/* An enemy phase. */
#include "bench/baseline/side.h"
#include "bench/phase_job.h"

struct phase_baseline {
    struct board *board;
    struct walk *walk;
    struct side *side;
    struct stencil players_weapon, weapons[WEAPONS];
    int *scores;
    int tiles[UNITS];
};

static const char *prepare_phase_baseline(struct workload *work) {
    const uint32_t flags = work->job->shape_flags;
    struct phase_baseline *own = work->baseline = workload_memory(work, 1, sizeof *own);
    own->board = board_create(work, WEAPONS);
    own->walk = walk_create(work, own->board);
    own->side = side_create(work, own->board);
    own->players_weapon = stencil_create(work, own->board, work->job->range, flags);
    for (int weapon = 0; weapon < WEAPONS; weapon++)
        own->weapons[weapon] = stencil_create(work, own->board, range_of(weapon), flags);
    own->scores = workload_memory(work, (size_t)own->board->size, sizeof *own->scores);
    return NULL;
}

static void mark_units(struct phase_baseline *own, uint8_t players, uint8_t enemies, int mover) {
    uint8_t *marks = own->board->marks;
    for (int unit = 0; unit < UNITS; unit++)
        marks[own->tiles[unit]] = unit < PLAYERS ? players : enemies;
    marks[own->tiles[mover]] = 0;
}

static void refresh_by_baseline(struct workload *work, const tac_pos *units, int enemy) {
    struct phase_baseline *own = work->baseline;
    uint32_t stale = stale_players(units, enemy);
    side_forget(own->side, stale);
    mark_units(own, MARK_NO_STOP, MARK_BLOCKED, enemy);
    for (; stale; stale &= stale - 1) {
        const int player = __builtin_ctz(stale);
        const int radius = furthest_strike(work, (uint32_t)move_of(player), WEAPONS);
        walk_from(own->walk, own->tiles[player], move_of(player));
        side_strike(own->side, &own->players_weapon, own->walk, 0,
                    side_enter(own->side, player, own->tiles[player], radius));
    }
}

static int64_t choose_by_baseline(struct workload *work, const tac_pos *units, int enemy) {
    const struct phase_job *job = work->own;
    struct phase_baseline *own = work->baseline;
    const struct walk *walk = own->walk;
    mark_units(own, MARK_BLOCKED, MARK_NO_STOP, enemy);
    walk_from(own->walk, own->tiles[enemy], move_of(enemy));
    int64_t best = 0;
    for (int i = 0; i < walk->reached_count; i++) {
        if (!walk_stops_at(walk, i)) continue;
        const int tile = walk->reached[i];
        int score = BEST_SCORE - walk->spent[tile];
        for (uint32_t bits = own->side->struck_by[tile]; bits; bits &= bits - 1)
            score -= job->weights[__builtin_ctz(bits)];
        own->scores[tile] = score;
        consider(&best, score, tile);
    }
    for (int player = 0; player < PLAYERS; player++)
        for (int weapon = 0; weapon < WEAPONS && may_strike(units, enemy, player); weapon++)
            for (int i = 0; i < own->weapons[weapon].count; i++) {
                const int tile = own->tiles[player] + own->weapons[weapon].offsets[0][i];
                if (walk->spent[tile] == FORBIDDEN || own->board->marks[tile] & MARK_NO_STOP)
                    continue;
                consider(&best, own->scores[tile] + damage(enemy, player, weapon), tile);
            }
    return best;
}

static void phase_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct phase_baseline *own = work->baseline;
    tac_pos units[UNITS];
    memcpy(units, ((struct phase_job *)work->own)->deals[call], sizeof units);
    for (int unit = 0; unit < UNITS; unit++) own->tiles[unit] = board_tile(own->board, units[unit]);
    for (int enemy = PLAYERS; enemy < UNITS; enemy++) {
        refresh_by_baseline(work, units, enemy);
        const int64_t choice = choose_by_baseline(work, units, enemy);
        own->tiles[enemy] = tile_chosen(choice);
        units[enemy] = board_position(own->board, own->tiles[enemy]);
        if (checksum) fold_choice(checksum, (choice >> 32) - BEST_SCORE, units[enemy]);
    }
    mark_units(own, 0, 0, PLAYERS);
}

DEFINE_BASELINE(phase);

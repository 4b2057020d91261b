/* The state and the rules of the enemy phase, which its methods share. */
#ifndef TAC_BENCH_PHASE_JOB_H
#define TAC_BENCH_PHASE_JOB_H

#include "jobs.h"

enum { PLAYERS = 12, UNITS = 32, WEAPONS = 2, BEST_SCORE = 9999 };

struct phase_job {
    tac_pos (*deals)[UNITS]; /* by call: the players, then the enemies */
    tac_set *players, *enemies;
    const tac_shape *players_shape;
    tac_threats *threats;
    tac_reach *reach;
    int32_t weights[PLAYERS];
    tac_weapon arms[WEAPONS];
    int32_t damages[UNITS][PLAYERS * WEAPONS]; /* by enemy */
};

static inline int apart(tac_pos a, tac_pos b) { return abs(a.x - b.x) + abs(a.y - b.y); }
static inline int move_of(int unit) { return 5 + unit % 4; }
static inline tac_range range_of(int weapon) {
    return (tac_range){(uint32_t)weapon + 1, (uint32_t)weapon + 1};
}

static inline int damage(int enemy, int player, int weapon) {
    return 300 + (enemy * 37 + player * 91 + weapon * 53) % 400;
}

/* Before an enemy moves: has it left a player's reach, or has the one before it come into it? */
static inline bool is_stale(const tac_pos *units, int player, int enemy) {
    return enemy == PLAYERS || apart(units[player], units[enemy]) <= move_of(player) ||
           apart(units[player], units[enemy - 1]) <= move_of(player);
}

static inline uint32_t stale_players(const tac_pos *units, int enemy) {
    uint32_t stale = 0;
    for (int player = 0; player < PLAYERS; player++)
        stale |= (uint32_t)is_stale(units, player, enemy) << player;
    return stale;
}

static inline bool may_strike(const tac_pos *units, int enemy, int player) {
    return apart(units[player], units[enemy]) <= move_of(enemy) + WEAPONS;
}

/* A choice is a score above a tile's index, so that of equal scores the first tile wins. */
static inline void consider(int64_t *best, int score, int tile) {
    const int64_t choice = (int64_t)score << 32 | (INT32_MAX - tile);
    if (choice > *best) *best = choice;
}

static inline int tile_chosen(int64_t choice) { return INT32_MAX - (int)(choice & INT32_MAX); }

static inline void fold_choice(uint64_t *checksum, int64_t score, tac_pos at) {
    fold(checksum, score);
    fold(checksum, tile_key(at));
}

#endif

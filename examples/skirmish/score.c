/* What the bot thinks of a position: what each side has, and what it is about to lose. */
#include "skirmish.h"

#include <string.h>

enum {
    HEALTH_WORTH = 20,
    LIFE_WORTH = 300,
    DISTANCE_WORTH = 6,
    FAR = 30,
    /* In percent: a strike that has yet to happen counts for less than one that has. */
    THIS_TURN = 70,
    CAUTION = 70, /* for the other side's reply */
    NEXT_TURN = 30,
    /* Caution fades by this much in each turn without a strike, or two bots would wait for ever. */
    IMPATIENCE = 5
};

/* The goals stand still during a search, so their fields are kept from one position to the next. */
void skirmish_plan(struct skirmish *game) {
    game->planner = side_to_move(game);
    const int faded = IMPATIENCE * (game->now.turn - game->now.last_strike);
    game->caution = faded < CAUTION ? CAUTION - faded : 0;
    skirmish_place_pieces(game);
    must(tac_goals_assign(game->goals, game->occupied[!game->planner]));
}

/* A search moves a piece or two at a time, and only the threats near those need finding again. */
void skirmish_update_threats(struct skirmish *game) {
    tac_pos changed[2 * PIECES];
    uint32_t changed_count = 0;
    bool same_army[2] = {true, true};
    for (int id = 0; id < PIECES; id++) {
        const struct unit *now = &game->now.units[id], *seen = &game->seen[id];
        if (!now->health != !seen->health) same_army[side_of(id)] = false;
        else if (now->at.x == seen->at.x && now->at.y == seen->at.y) continue;
        changed[changed_count++] = seen->at;
        changed[changed_count++] = now->at;
    }
    memcpy(game->seen, game->now.units, sizeof game->seen);
    if (!changed_count) return;
    skirmish_place_pieces(game);
    for (int side = 0; side < 2; side++) {
        tac_piece pieces[SIDE_SIZE];
        uint32_t count = 0;
        for (int id = side * SIDE_SIZE; side_of(id) == side; id++)
            if (game->now.units[id].health) pieces[count++] = skirmish_piece(game, id);
        tac_threats *threats = game->threats[side];
        if (same_army[side]) {
            game->queries += (uint64_t)must(tac_threats_update(game->context, threats, pieces,
                                                               count, 0, changed, changed_count));
        } else {
            must(tac_threats_clear(threats));
            must(tac_threats_add_all(game->context, threats, pieces, count, 0));
            game->queries += count;
        }
    }
}

/* The strikes that one side has within reach. Each attacker gets only one. */
struct volley {
    int damage[SIDE_SIZE][SIDE_SIZE]; /* by target, then attacker; 0 if out of reach */
    int health[SIDE_SIZE];            /* of the targets */
    bool spent[SIDE_SIZE];            /* of the attackers */
    int target_count;
};

static void aim_volley(struct skirmish *game, int side, struct volley *volley) {
    tac_pos tiles[SIDE_SIZE];
    int targets[SIDE_SIZE];
    *volley = (struct volley){0};
    for (int id = 0; id < PIECES; id++) {
        const struct unit *unit = &game->now.units[id];
        if (side_of(id) == side) {
            volley->spent[id % SIDE_SIZE] = unit->acted;
        } else if (unit->health) {
            targets[volley->target_count] = id;
            tiles[volley->target_count] = unit->at;
            volley->health[volley->target_count++] = unit->health;
        }
    }
    uint32_t ends[SIDE_SIZE], attackers[SIDE_SIZE * SIDE_SIZE], count;
    must(tac_threats_reaches_all(game->threats[side], tiles, (uint32_t)volley->target_count, ends,
                                 attackers, SIDE_SIZE * SIDE_SIZE, &count));
    game->queries++;
    for (uint32_t i = 0, target = 0; i < count; i++) {
        while (i >= ends[target]) target++;
        volley->damage[target][attackers[i] % SIDE_SIZE] =
            skirmish_damage(game, (int)attackers[i], targets[target]);
    }
}

/* Returns how many of the unspent attackers it takes to fell a target, or 0 if they cannot. */
static int strikes_to_fell(const struct volley *volley, int target) {
    int left = volley->health[target], strikes = 0;
    for (int attacker = 0; attacker < SIDE_SIZE && left > 0; attacker++) {
        if (volley->spent[attacker] || !volley->damage[target][attacker]) continue;
        left -= volley->damage[target][attacker];
        strikes++;
    }
    return left > 0 ? 0 : strikes;
}

/* Spends attackers on the target that takes the fewest, and returns its worth; 0 if none can fall.
 */
static int fell_easiest(struct volley *volley) {
    int easiest = 0, fewest = 0;
    for (int target = 0; target < volley->target_count; target++) {
        const int strikes = strikes_to_fell(volley, target);
        if (!strikes || (fewest && strikes >= fewest)) continue;
        easiest = target;
        fewest = strikes;
    }
    if (!fewest) return 0;
    for (int attacker = 0; fewest; attacker++) {
        if (volley->spent[attacker] || !volley->damage[easiest][attacker]) continue;
        volley->spent[attacker] = true;
        fewest--;
    }
    memset(volley->damage[easiest], 0, sizeof volley->damage[easiest]);
    return LIFE_WORTH + HEALTH_WORTH * volley->health[easiest];
}

/* What the unspent attackers could take: kills first, then the hardest blows. It does
 * not notice when two attackers need the same tile. */
static int volley_worth(struct volley volley) {
    int worth = 0;
    for (int felled = fell_easiest(&volley); felled; felled = fell_easiest(&volley))
        worth += felled;
    for (int attacker = 0; attacker < SIDE_SIZE; attacker++) {
        int hardest = 0;
        for (int target = 0; target < volley.target_count && !volley.spent[attacker]; target++)
            if (volley.damage[target][attacker] > hardest)
                hardest = volley.damage[target][attacker];
        worth += HEALTH_WORTH * hardest;
    }
    return worth;
}

static int distance_to_go(struct skirmish *game, const struct unit *unit) {
    const int32_t distance = must(tac_goals_distance(
        game->context, game->goals, skirmish_roles[unit->role].movement, unit->at));
    game->queries++;
    return distance < FAR ? distance : FAR;
}

int32_t skirmish_score(void *user) {
    struct skirmish *game = user;
    const int planner = game->planner;
    int worth = 0;
    for (int id = 0; id < PIECES; id++) {
        const struct unit *unit = &game->now.units[id];
        if (!unit->health) continue;
        const int own = LIFE_WORTH + HEALTH_WORTH * unit->health;
        worth += side_of(id) == planner ? own - DISTANCE_WORTH * distance_to_go(game, unit) : -own;
    }
    skirmish_update_threats(game);
    struct volley ours, reply;
    aim_volley(game, planner, &ours);
    aim_volley(game, !planner, &reply);
    if (side_to_move(game) == planner) worth += THIS_TURN * volley_worth(ours) / 100;
    worth -= game->caution * volley_worth(reply) / 100;
    memset(ours.spent, 0, sizeof ours.spent);
    worth += NEXT_TURN * volley_worth(ours) / 100;
    return planner == TAC_WHITE ? worth : -worth;
}

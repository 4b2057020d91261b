/* The second signature's large side, and what a bot asks of it. */
#include "parts.h"

enum { CROWD = 60, MOST_STRIKES = 2000 };

static void note_dangers(struct player *player, const struct results *own, const int32_t *weights) {
    tac_pos stops[TILES];
    int64_t sums[TILES];
    uint32_t ends[TILES], ids[TILES], count = 0, id_count = 0;
    const uint32_t threats = (uint32_t)RUN(tac_threats_count(own->threats));
    RUN(tac_set_list(tac_reach_stops(own->reach), stops, TILES, &count));
    RUN(tac_threats_weigh_all(own->threats, stops, count, weights, threats, sums));
    RUN(tac_threats_reaches_all(own->threats, stops, count, ends, ids, TILES, &id_count));
    for (uint32_t i = 0; i < count; i++) note(player, sums[i] + ends[i]);
    for (uint32_t i = 0; i < id_count; i++) note(player, ids[i]);
}

static void note_strikes(struct player *player, const struct results *own, const tac_piece *piece,
                         const tac_pos *targets) {
    tac_strike strikes[MOST_STRIKES];
    uint32_t count = 0;
    RUN(tac_reach_strikes(player->context, own->reach, piece, targets, CROWD, strikes, MOST_STRIKES,
                          &count));
    for (const tac_strike *strike = strikes; strike < strikes + count; strike++) {
        note_tile(player, strike->stop);
        note(player, strike->cost + (int64_t)strike->target * 100 + strike->weapon);
    }
}

/* The fewer the threats, the likelier that it is ranked in lanes. */
static void note_choices(struct player *player, const struct board *board,
                         const struct results *own, const tac_piece *piece, const tac_pos *targets,
                         const int32_t *weights) {
    enum { MOST_CHOICES = 8 };
    const tac_field_term goal = {sizeof goal, TAC_TERM_FALLS_BACK, board->goal_field, -1, 500};
    const tac_rank_query query = {.size = sizeof query,
                                  .piece = piece,
                                  .targets = targets,
                                  .values = weights,
                                  .target_count = CROWD,
                                  .value_count = CROWD,
                                  .cost_weight = -2,
                                  .threat_weight = -1,
                                  .threats = own->threats,
                                  .cover_weight = 3,
                                  .cover = board->cover,
                                  .shooters = targets,
                                  .shooter_count = 2,
                                  .fields = &goal,
                                  .field_count = 1};
    tac_choice choices[MOST_CHOICES];
    const int32_t count =
        RUN(tac_rank_choices(player->context, own->reach, &query, choices, MOST_CHOICES));
    for (const tac_choice *choice = choices; choice < choices + count; choice++) {
        note_tile(player, choice->stop);
        note(player, choice->score + choice->target);
    }
}

void play_sides(struct player *player, const struct board *board, const struct results *own) {
    tac_piece pieces[CROWD];
    tac_pos tiles[CROWD];
    int32_t weights[CROWD], cells[TILES];
    for (uint32_t id = 0; id < CROWD; id++) {
        tiles[id] = random_tile(&player->random);
        weights[id] = (int32_t)id * 7 - 100;
        pieces[id] = (tac_piece){.size = sizeof *pieces,
                                 .id = id,
                                 .at = tiles[id],
                                 .budget = 3 + id % 6,
                                 .costs = board->even,
                                 .blocked = board->enemies,
                                 .shape = board->shapes[0]};
    }
    RUN(tac_threats_clear(own->threats));
    RUN(tac_threats_add_all(player->context, own->threats, pieces, CROWD, 0));
    for (uint32_t first = 0; first < CROWD; first += CROWD / 3) {
        tac_piece *mover = &pieces[CROWD - 1];
        mover->at = random_tile(&player->random);
        note(player, RUN(tac_threats_update(player->context, own->threats, pieces + first,
                                            CROWD - first, 0, &mover->at, 1)));
        RUN(tac_reach_compute(player->context, own->reach, mover));
        note_dangers(player, own, weights);
        note_strikes(player, own, mover, tiles);
        note_choices(player, board, own, mover, tiles, weights);
        RUN(tac_threats_danger_map32(own->threats, weights, CROWD - first, cells, sizeof cells,
                                     NULL));
        RUN(tac_reach_add_influence(own->reach, weights, 6, cells, sizeof cells, NULL));
        RUN(tac_field_add_influence(board->goal_field, weights, 9, cells, sizeof cells, NULL));
        note_cells(player, cells);
        for (uint32_t id = first; id < first + CROWD / 3; id++)
            RUN(tac_threats_remove(player->context, own->threats, id));
    }
}

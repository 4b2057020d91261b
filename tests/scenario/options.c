/* The second signature's rarer options of pieces, fields, routes and eyes. */
#include "parts.h"

static void note_threat(struct player *player, const struct results *own, const tac_piece *piece) {
    RUN(tac_threats_clear(own->threats));
    RUN(tac_threats_add(player->context, own->threats, piece));
    note(player, RUN(tac_threats_update(player->context, own->threats, piece, 1, 0, NULL, 0)));
    note_set(player, tac_threats_zone(own->threats));
}

/* Of a piece with two weapons. */
static void note_choices(struct player *player, const struct board *board,
                         const struct results *own, const tac_piece *piece) {
    enum { MOST_CHOICES = 20 };
    const struct rarities *rare = &player->scenario->rarities;
    const tac_pos target = {piece->at.x + 5, piece->at.y - 1};
    const tac_field_term goal = {sizeof goal, .field = board->goal_field, .weight = -1};
    const tac_rank_query query = {.size = sizeof query,
                                  .piece = piece,
                                  .targets = &target,
                                  .values = (const int32_t[]){40, 70},
                                  .target_count = 1,
                                  .value_count = 2,
                                  .threat_weight = 2,
                                  .threats = own->threats,
                                  .threat_weights = &(int32_t){-9},
                                  .threat_weight_count = 1,
                                  .cell_weight = 3,
                                  .cells = rare->cells32,
                                  .cells_size = sizeof rare->cells32,
                                  .cells_strides = {4 * HIGH, 4},
                                  .fields = &goal,
                                  .field_count = 1,
                                  .field_stride = sizeof goal};
    tac_choice choices[MOST_CHOICES];
    const int32_t count =
        RUN(tac_rank_choices(player->context, own->reach, &query, choices, MOST_CHOICES));
    for (const tac_choice *choice = choices; choice < choices + count; choice++) {
        note_tile(player, choice->stop);
        note(player, choice->score + choice->weapon);
    }
}

static void play_pieces(struct player *player, const struct board *board,
                        const struct results *own) {
    const struct rarities *rare = &player->scenario->rarities;
    const tac_weapon weapons[] = {{sizeof *weapons, .shape = rare->diamond, .from = board->control},
                                  {sizeof *weapons, TAC_WEAPON_LIMITS_BELOW, rare->square,
                                   .heights = board->heights, .below = 1}};
    const tac_piece armed = {sizeof armed,
                             .at = {30, 20},
                             .budget = 9,
                             .costs = rare->maps[OCTILE],
                             .weapons = weapons,
                             .weapon_count = 2,
                             .weapon_stride = sizeof *weapons};
    note_threat(player, own, &armed);
    note_choices(player, board, own, &armed);
    const tac_gait cart = {sizeof cart, TAC_GAIT_REVERSES, TAC_EAST, .turn_cost = 3},
                   runner = {sizeof runner, TAC_GAIT_ALTERNATES, .diagonals_made = 1};
    const tac_piece pieces[] = {
        {sizeof *pieces, TAC_PIECE_STRIKES_FROM_BODY, .budget = 3, .width = 2, .height = 3,
         .costs = board->walled},
        {sizeof *pieces, .budget = 2, .costs = board->even, .starts = board->enemies},
        {sizeof *pieces, .budget = 6, .costs = board->even, .gait = &cart},
        {sizeof *pieces, .budget = 6, .costs = board->even, .gait = &runner},
        {sizeof *pieces, .budget = 70000, .costs = rare->maps[STEEP]},
        {sizeof *pieces, TAC_PIECE_OVERSPENDS, .budget = 2000, .costs = rare->maps[STEEP_PAIRS]}};
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
        tac_piece piece = pieces[i];
        piece.at = random_tile(&player->random);
        piece.shape = rare->square;
        note_threat(player, own, &piece);
    }
}

/* Each takes a kernel of its own. */
static void play_specialists(struct player *player, const struct board *board,
                             const struct results *own) {
    const struct rarities *rare = &player->scenario->rarities;
    const tac_weapon mortar = {sizeof mortar, TAC_WEAPON_FROM_START, .shape = rare->diamond},
                     rifle = {sizeof rifle, .shape = rare->square, .cost = 2};
    tac_piece piece = {sizeof piece,       .at = {30, 20},
                       .budget = 4,        .costs = rare->maps[PORTAL],
                       .weapons = &mortar, .weapon_count = 1};
    note_threat(player, own, &piece);
    piece.weapons = &rifle;
    note_threat(player, own, &piece);
    int32_t costs[TILES];
    piece.budget = 70000;
    piece.costs = board->costs[0];
    RUN(tac_reach_compute(player->context, own->reach, &piece));
    RUN(tac_reach_export(own->reach, costs, sizeof costs, NULL));
    note_cells(player, costs);
}

static void play_doors(struct player *player) {
    const tac_field_query query = {sizeof query,
                                   TAC_FIELD_LIMITED,
                                   player->scenario->rarities.doors,
                                   .seeds = &(tac_pos){24, 22},
                                   .seed_count = 1,
                                   .limit = 12};
    RUN(tac_field_compute(player->context, player->large_field, &query));
    for (tac_pos at = {19, 16}; at.y < 30; at.y++)
        note(player, RUN(tac_field_direction(player->large_field, at)));
}

static void note_field(struct player *player, const struct results *own,
                       const tac_field_query *query) {
    int32_t values[TILES];
    RUN(tac_field_compute(player->context, own->field, query));
    RUN(tac_field_export(own->field, values, sizeof values, NULL));
    note_cells(player, values);
}

static void play_walks(struct player *player, const struct board *board,
                       const struct results *own) {
    const struct rarities *rare = &player->scenario->rarities;
    uint8_t extra[TILES];
    for (int i = 0; i < TILES; i++) extra[i] = (uint8_t)(i * 5 % 13 / 4);
    const tac_field_query field = {.size = sizeof field,
                                   .costs = rare->maps[OCTILE],
                                   .seed_set = board->allies,
                                   .seed_set_value = -60,
                                   .seed_cells = rare->cells32,
                                   .seed_cells_size = sizeof rare->cells32,
                                   .seed_cells_strides = {4 * HIGH, 4},
                                   .extra = extra,
                                   .extra_size = TILES,
                                   .extra_strides = {HIGH, 1}};
    note_field(player, own, &field);
    note_field(player, own,
               &(tac_field_query){sizeof field, TAC_FIELD_OCCUPIED, rare->maps[STEEP],
                                  board->enemies, .seed_set = board->enemies});
    tac_route_query route = {.size = sizeof route,
                             .from = {3, 40},
                             .to = {61, 6},
                             .work_limit = TILES,
                             .costs = rare->maps[OCTILE]};
    note_route(player, &route, own->path);
    route.extra = extra;
    route.extra_size = TILES;
    route.extra_strides = field.extra_strides;
    note_route(player, &route, own->path);

    note_route(player,
               &(tac_route_query){sizeof route, TAC_ROUTE_NEAREST, route.from,
                                  .costs = board->costs[0], .blocked = board->enemies,
                                  .goals = board->enemies},
               own->path);

    const tac_regions_query giants = {sizeof giants, .costs = board->even, .width = 3, .height = 2};
    int32_t numbers[TILES];
    RUN(tac_regions_update(player->context, own->regions, &giants));
    RUN(tac_regions_export(own->regions, numbers, sizeof numbers, NULL));
    note_cells(player, numbers);
}

static void play_eyes(struct player *player, const struct board *board, const struct results *own) {
    const tac_eye eye = {random_tile(&player->random), 40000};
    RUN(tac_sight_visible(player->context, player->scenario->rarities.mist, board->terrain, &eye, 1,
                          own->set));
    note_set(player, own->set);
    const tac_obstacles hill_fort = {sizeof hill_fort, .walls = board->walls,
                                     .heights = board->heights, .eye_height = 3};
    RUN(tac_view_visible(player->context, &hill_fort, &(tac_eye){eye.at, 10}, 1, 0, own->set));
    note_set(player, own->set);
}

void play_options(struct player *player) {
    const struct board *board = &player->scenario->boards[TAC_SQUARE8];
    const struct results *own = &player->results[TAC_SQUARE8];
    play_pieces(player, board, own);
    play_walks(player, board, own);
    play_specialists(player, board, own);
    play_doors(player);
    play_eyes(player, board, own);
}

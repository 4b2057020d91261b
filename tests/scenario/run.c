#include "parts.h"

/* After a call that may have found no path. */
static void note_path(struct player *player, int32_t status, tac_path *path) {
    note(player, status);
    uint8_t bytes[TILES];
    uint32_t size = 0;
    if (status < 0) return;
    RUN(tac_path_save(path, bytes, sizeof bytes, &size));
    for (uint32_t i = 0; i < size; i++) note(player, bytes[i]);
    RUN(tac_path_load(path, bytes, size));
    tac_pos at, next;
    RUN(tac_path_get(path, 0, &at));
    for (tac_cursor cursor = {TAC_NO_INDEX, TAC_FORWARD};
         RUN(tac_path_follow(path, at, &cursor, &next)) == TAC_FOLLOW_STEP; at = next)
        note_tile(player, next);
}

static tac_piece nth_piece(struct player *player, const struct board *board, uint32_t id) {
    static const uint32_t budgets[] = {5, 0, 4, 12, 7, 9, 20};
    const bool big =
        id % 5 == 4 && id % MOVERS != 2 && tac_grid_topology(board->grid) <= TAC_SQUARE8;
    return (tac_piece){.size = sizeof(tac_piece),
                       .id = id,
                       .at = random_tile(&player->random),
                       .budget = id % MOVERS == 1 ? 1500 : budgets[id % 7],
                       .width = big ? 2 : 1,
                       .height = big ? 2 : 1,
                       .costs = board->costs[id % MOVERS],
                       .blocked = board->enemies,
                       .no_stop = board->allies,
                       .halts = id % 2 ? board->control : NULL,
                       .shape = board->shapes[id % SHAPES]};
}

static void play_threats(struct player *player, const struct board *board,
                         const struct results *own) {
    const tac_weapon cannon = {sizeof cannon, TAC_WEAPON_FROM_START, board->shapes[1],
                               .opaque = board->allies};
    RUN(tac_threats_clear(own->threats));
    for (uint32_t id = 0; id < 36; id++) {
        tac_piece piece = nth_piece(player, board, id);
        if (id % 9 == 8) piece.weapons = &cannon, piece.weapon_count = 1;
        RUN(tac_threats_add_all(player->context, own->threats, &piece, 1, 0));
        if (id >= 8) continue;
        RUN(tac_reach_compute(player->context, own->reach, &piece));
        note_set(player, tac_reach_stops(own->reach));
        tac_pos first = {-1, -1};
        if (RUN(tac_set_next(tac_reach_tiles(own->reach), &first)))
            note_path(player, RUN(tac_reach_path(own->reach, first, own->path)), own->path);
        note(player, tac_reach_cost(own->reach, first));
        RUN(tac_shape_firing_tiles(player->context, piece.shape, tac_reach_stops(own->reach), first,
                                   NULL, own->set));
        RUN(tac_shape_area(player->context, piece.shape, own->set, NULL, own->set));
        note_set(player, own->set);
    }
    const tac_piece moved = nth_piece(player, board, 3);
    RUN(tac_threats_replace(player->context, own->threats, &moved));
    RUN(tac_threats_remove(player->context, own->threats, 6));
    RUN(tac_threats_add_area(player->context, own->threats, 99, board->control));
    int64_t counts[TILES];
    RUN(tac_threats_danger_map(own->threats, NULL, 0, counts, TILES * sizeof *counts, NULL));
    for (int i = 0; i < TILES; i++) note(player, counts[i]);
}

static void play_fields(struct player *player, const struct board *board,
                        const struct results *own) {
    for (uint32_t kind = 0; kind < MOVERS; kind++) {
        const tac_pos seed = random_tile(&player->random), other = random_tile(&player->random);
        const tac_field_query query = {.size = sizeof query,
                                       .flags = kind % 2,
                                       .costs = board->costs[kind],
                                       .blocked = kind == 1 ? NULL : board->enemies,
                                       .seeds = &seed,
                                       .seed_values = &(int32_t){-40},
                                       .seed_count = 1};
        int32_t values[TILES];
        uint8_t directions[TILES];
        RUN(tac_field_compute(player->context, own->field, &query));
        RUN(tac_field_export(own->field, values, TILES * sizeof *values,
                             &(tac_strides){4 * HIGH, 4}));
        RUN(tac_field_export_directions(own->field, directions, TILES, NULL));
        for (int i = 0; i < TILES; i++) note(player, (int64_t)values[i] * 16 + directions[i]);
        note_path(player, RUN(tac_field_path(own->field, other, own->path)), own->path);
        const tac_route_query route = {.size = sizeof route,
                                       .from = other,
                                       .to = seed,
                                       .range = kind,
                                       .costs = query.costs,
                                       .blocked = query.blocked};
        note(player, RUN(tac_route_find(player->context, &route, own->path)));
        note(player, RUN(tac_goals_peek(board->goals, 0, other)));
    }
}

static void play_order(struct player *player, const struct board *board,
                       const struct results *own) {
    enum { COMMANDS = 90, CAP = 40 };
    tac_command commands[COMMANDS];
    tac_order_piece pieces[3];
    for (uint32_t i = 0; i < 3; i++)
        pieces[i] =
            (tac_order_piece){sizeof *pieces, i, random_tile(&player->random), board->goal_field};
    for (uint32_t i = 0; i < COMMANDS; i++)
        commands[i] = (tac_command){i % 8,
                                    i % 4,
                                    i % 3,
                                    i % 5,
                                    i % 7,
                                    i % 2,
                                    random_tile(&player->random),
                                    {i * 13 % 11, 0},
                                    i % 6};
    const tac_order_query query = {.size = sizeof query,
                                   .cap = CAP,
                                   .commands = commands,
                                   .command_count = COMMANDS,
                                   .pieces = pieces,
                                   .piece_count = 3,
                                   .threats = own->threats};
    uint32_t indices[CAP], count = 0;
    RUN(tac_order_commands(player->context, &query, indices, CAP, &count));
    for (uint32_t i = 0; i < count; i++) note(player, indices[i]);
}

static void play_defence(struct player *player, const struct board *board,
                         const struct results *own) {
    const tac_pos first = random_tile(&player->random);
    const tac_eye eyes[] = {{first, 9}, {random_tile(&player->random), 25}};
    RUN(tac_sight_visible(player->context, board->sight, board->terrain, eyes, 2, own->set));
    RUN(tac_set_erode(player->context, own->set, 1));
    RUN(tac_set_dilate(player->context, own->set, 2));
    RUN(tac_set_shift(player->context, own->set, (tac_pos){-3, 1}));
    RUN(tac_set_union(own->set, board->allies));
    note_set(player, own->set);
    tac_pos choice = {0, 0};
    RUN(tac_chain_choose(player->context, board->chain, own->set, &player->random, &choice));
    note_tile(player, choice);
    const tac_placing placing = {
        sizeof placing, 0, TAC_ROLE_DEFENDER, TAC_ROLE_DEFENDER, 5, 5, board->allies,
        board->control};
    RUN(tac_placing_tiles(&placing, own->set));
    note_set(player, own->set);
    tac_arrival arrival = {1, 2, 3, {0, first.y}};
    RUN(tac_scouts_add(own->scouts, &arrival));
    RUN(tac_scouts_observe(own->scouts, 1, (const uint8_t[]){90, 55}, 2, &player->random));
    RUN(tac_scouts_tiles(own->scouts, 1, own->set));
    note_set(player, own->set);
    RUN(tac_scouts_arrive(own->scouts, 1, &player->random, &arrival));
    note_tile(player, arrival.at);
}

static void play_screeps(struct player *player) {
    tac_screeps_world *world = player->scenario->world;
    tac_path *path = player->results[TAC_SQUARE8].path;
    const tac_route_query route = {.size = sizeof route,
                                   .from = {25, 25},
                                   .to = {74, 25},
                                   .costs = player->scenario->world_costs};
    uint32_t packed[200], count = 0;
    uint8_t levels[200];
    tac_travel travel = {0, 0};
    note(player, RUN(tac_route_find(player->context, &route, path)));
    /* Which of the cheapest routes is found may change, so the rest takes a path of its own. */
    tac_pos straight[50];
    for (int32_t i = 0; i < 50; i++) straight[i] = (tac_pos){25 + i, 25};
    RUN(tac_path_assign(path, straight, 50));
    RUN(tac_screeps_world_pack_path(world, path, packed, 200, &count));
    for (uint32_t i = 0; i < count; i++) note(player, packed[i]);
    RUN(tac_screeps_world_unpack_path(world, packed, count, path));
    const uint8_t through_walls[TAC_SCREEPS_KINDS] = {0, 2, 10, 1, 0};
    RUN(tac_path_fatigue(path, tac_screeps_world_terrain(world), through_walls, TAC_SCREEPS_KINDS,
                         levels, 200, &count));
    RUN(tac_travel_time(levels, count, (tac_body){7, 4}, &travel));
    note(player, (int64_t)travel.rested);
}

static void play_search(struct player *player) {
    player->heap[0] = 50, player->heap[1] = TAC_WHITE;
    uint64_t totals[20];
    uint32_t count = 0;
    tac_search_result result = {0};
    RUN(tac_search_perft_by_move(player->search, 3, totals, 20, &count));
    for (uint32_t i = 0; i < count; i++) note(player, (int64_t)totals[i]);
    RUN(tac_search_alpha_beta(player->search,
                              &(tac_search_query){.size = sizeof(tac_search_query), .depth = 3},
                              &result));
    note(player, result.score), note(player, (int64_t)result.nodes);
}

void play_basics(struct player *player, const struct board *board, const struct results *own) {
    play_threats(player, board, own);
    play_fields(player, board, own);
}

uint64_t player_run(struct player *player) {
    player->hash = 0, player->random = (tac_random){7};
    for (int i = 0; i < FLAT_BOARDS; i++) {
        const struct board *board = &player->scenario->boards[i];
        play_basics(player, board, &player->results[i]);
        play_order(player, board, &player->results[i]);
        play_defence(player, board, &player->results[i]);
    }
    play_screeps(player);
    play_search(player);
    return player->hash;
}

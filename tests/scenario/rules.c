/* The second signature: what came after release 1.0, and the tiles of routes. */
#include "parts.h"

enum { PIECES = 8, GROUP = 12 };

/* A direction that the topology has. */
static tac_direction sideways(const struct board *board) {
    return tac_grid_topology(board->grid) == TAC_SQUARE4 ? TAC_EAST : TAC_SOUTH_EAST;
}

static void add_edges(const struct board *board, tac_costs *costs, tac_random *random) {
    const uint32_t edges[] = {TAC_EDGE_CLOSED | TAC_EDGE_BOTH_WAYS, TAC_EDGE_CLOSED,
                              tac_edge_adding(2) | TAC_EDGE_BOTH_WAYS, tac_edge_costing(1),
                              tac_edge_adding(0) | TAC_EDGE_DRAINS};
    const int kinds = sizeof edges / sizeof *edges;
    uint16_t cells[TILES];
    for (int i = 0; i < TILES; i++) {
        const int32_t drawn = tac_random_below(random, 30);
        cells[i] = drawn < kinds ? (uint16_t)edges[drawn] : TAC_EDGE_NONE;
    }
    RUN(tac_costs_import_edges(costs, sideways(board), cells, sizeof cells, NULL));
    for (int i = 0; i < 200; i++) {
        const tac_pos from = random_tile(random);
        tac_pos around[8];
        uint32_t count = 0;
        RUN(tac_neighbours(tac_grid_topology(board->grid), from, around, 8, &count));
        const tac_pos to = around[tac_random_below(random, (int32_t)count)];
        if (!tac_grid_contains(board->grid, to)) continue;
        const tac_direction direction =
            tac_step_direction(tac_grid_topology(board->grid), from, to);
        RUN(tac_costs_set_edge(costs, from, direction, edges[i % kinds]));
    }
}

/* A group of teleporters, stairs that are replaced, and a portal that is removed. */
static void add_links(tac_costs *costs, tac_random *random) {
    tac_pos tiles[GROUP];
    for (int i = 0; i < GROUP; i++) tiles[i] = random_tile(random);
    tac_link link = {.size = sizeof link, .cost = 1, .entries = tiles, .entry_count = GROUP};
    RUN(tac_costs_set_link(costs, &link));
    link.flags = TAC_LINK_PAYS_EXIT;
    link.exits = &tiles[GROUP - 1];
    link.entry_count = GROUP - 1;
    link.exit_count = 1;
    for (uint32_t i = 0; i < 3; i++) {
        for (int k = 0; k < GROUP; k++) tiles[k] = random_tile(random);
        link.id = 1 + i / 2;
        link.cost = i % 2 ? 0 : 3;
        RUN(tac_costs_set_link(costs, &link));
    }
    RUN(tac_costs_remove_link(costs, link.id));
}

void make_rule_maps(struct board *board) {
    static const uint8_t by_kind[KINDS] = {1, 1, 2, 3, TAC_BLOCKED};
    /* Its own generator leaves the draws behind the first signature as they are. */
    tac_random random = {12};
    RUN(tac_costs_create_by_kind(board->terrain, by_kind, KINDS, NULL, &board->walled));
    static const uint8_t one_cost[KINDS] = {1, 1, 1, 1, TAC_BLOCKED};
    RUN(tac_costs_create_by_kind(board->terrain, one_cost, KINDS, NULL, &board->even));
    RUN(tac_costs_create(board->grid, NULL, &board->linked));
    add_edges(board, board->walled, &random);
    add_edges(board, board->linked, &random);
    add_links(board->linked, &random);
    make_walls(board);
}

static tac_piece nth_piece(struct player *player, const struct board *board, uint32_t id) {
    static const uint32_t budgets[PIECES] = {5, 9, 3, 4, 6, 7, 18, 2};
    const bool big = id == 4 && tac_grid_topology(board->grid) <= TAC_SQUARE8;
    return (tac_piece){.size = sizeof(tac_piece),
                       .flags = id % 3 == 2 ? TAC_PIECE_OVERSPENDS : 0,
                       .id = id,
                       .at = random_tile(&player->random),
                       .budget = budgets[id],
                       .width = big ? 2 : 1,
                       .height = big ? 2 : 1,
                       .costs = id % 2 ? board->linked : board->walled,
                       .blocked = board->enemies,
                       .no_stop = board->allies,
                       .halts = id % 4 == 3 ? board->control : NULL,
                       .guards = id % 4 == 2 ? board->enemies : NULL,
                       .turns = id % 4 > 1 ? id / 4 + 2 : 0,
                       .later_budget = id == 6 ? 3 : 0,
                       .shape = board->shapes[id == 5 ? 3 : 0]};
}

static void note_reach(struct player *player, const struct results *own, const tac_piece *piece) {
    tac_pos tiles[TILES], previous[TILES];
    int32_t costs[TILES], turns[TILES];
    const tac_reach_lists lists = {sizeof lists, TAC_REACH_ALL_TILES, tiles, costs, previous,
                                   turns};
    uint32_t count = 0;
    RUN(tac_reach_list(own->reach, &lists, TILES, &count));
    for (uint32_t i = 0; i < count; i++) {
        note_tile(player, tiles[i]);
        note_tile(player, previous[i]);
        note(player, costs[i]);
        note(player, turns[i]);
    }
    note_set(player, tac_reach_stops(own->reach));
    /* A piece that overhangs the grid reaches nothing. */
    if (!count) return;
    note(player, RUN(tac_reach_turn(own->reach, tiles[0])));
    RUN(tac_reach_path(own->reach, tiles[0], own->path));
    if (piece->id % 2) RUN(tac_path_straighten(own->path, piece));
    RUN(tac_path_list(own->path, tiles, TILES, &count));
    for (uint32_t i = 0; i < count; i++) note_tile(player, tiles[i]);
}

static void note_field(struct player *player, const struct board *board, const struct results *own,
                       const tac_piece *piece) {
    const tac_field_query query = {.size = sizeof query,
                                   .flags = (piece->id % 3 ? 0 : TAC_FIELD_FROM_SOURCES) |
                                            (piece->id % 2 ? TAC_FIELD_OCCUPIED : 0),
                                   .costs = piece->costs,
                                   .blocked = piece->blocked,
                                   .seeds = &piece->at,
                                   .seed_count = 1,
                                   .width = piece->width,
                                   .height = piece->height};
    RUN(tac_field_compute(player->context, own->field, &query));
    int32_t values[TILES];
    RUN(tac_field_export(own->field, values, sizeof values, NULL));
    const int32_t width = tac_grid_width(board->grid);
    for (int32_t i = 0; i < TILES; i++) {
        tac_pos next = {i % width, i / width};
        note(player, values[i]);
        if (values[i] != TAC_UNREACHABLE) RUN(tac_field_next(own->field, next, &next));
        note_tile(player, next);
    }
}

static void note_nearest(struct player *player, const struct results *own, tac_route_query query) {
    uint32_t shortfall = 0;
    query.size = sizeof query;
    query.flags = TAC_ROUTE_NEAREST;
    query.to = random_tile(&player->random);
    query.shortfall = &shortfall;
    note_route(player, &query, own->path);
    note(player, shortfall);
}

static void note_routes(struct player *player, const struct board *board, const struct results *own,
                        const tac_piece *piece) {
    const uint32_t id = piece->id;
    const tac_obstacles cover = {.size = sizeof cover, .opaque = board->enemies};
    note_nearest(player, own, (tac_route_query){.piece = piece});
    note_nearest(player, own,
                 (tac_route_query){.from = piece->at,
                                   .costs = piece->costs,
                                   .blocked = piece->blocked,
                                   .width = piece->width,
                                   .height = piece->height,
                                   .goals = id == 2 ? board->allies : NULL});
    note_nearest(player, own,
                 (tac_route_query){.from = piece->at,
                                   .costs = id < 4 ? board->even : board->costs[id % MOVERS],
                                   .range = id == 6 ? 5 : id % 3 / 2,
                                   .obstacles = id == 6 ? &cover : NULL,
                                   .blocked = id % 2 ? board->enemies : NULL});
}

/* The field is computed, and then mended twice. */
static void note_repairs(struct player *player, const struct board *board,
                         const struct results *own, const tac_costs *costs) {
    const tac_pos goal = random_tile(&player->random);
    for (int32_t i = 0; i < 3; i++) {
        RUN(tac_set_copy(own->set, board->enemies));
        RUN(tac_set_add(own->set, random_tile(&player->random)));
        const tac_field_query query = {.size = sizeof query,
                                       .flags = TAC_FIELD_REPAIR | TAC_FIELD_STRAIGHT,
                                       .costs = costs,
                                       .blocked = own->set,
                                       .seeds = &goal,
                                       .seed_count = 1};
        uint8_t directions[TILES];
        RUN(tac_field_compute(player->context, own->field, &query));
        RUN(tac_field_export_directions(own->field, directions, TILES, NULL));
        for (int32_t tile = 0; tile < TILES; tile++) note(player, directions[tile]);
    }
}

static void play_rules(struct player *player, const struct board *board,
                       const struct results *own) {
    RUN(tac_threats_clear(own->threats));
    for (uint32_t id = 0; id < PIECES; id++) {
        const tac_piece piece = nth_piece(player, board, id);
        note(player, RUN(tac_costs_get_edge(piece.costs, piece.at, sideways(board))));
        RUN(tac_reach_compute(player->context, own->reach, &piece));
        note_reach(player, own, &piece);
        RUN(tac_threats_add(player->context, own->threats, &piece));
        RUN(tac_threats_area(player->context, own->threats, id, own->set));
        note_set(player, own->set);
        if (id > 2 && id < 7) note_field(player, board, own, &piece);
        note_routes(player, board, own, &piece);
    }
    note_repairs(player, board, own, board->even);
    note_repairs(player, board, own, board->walled);
}

/* The general methods, and the kernels that these boards would not be given. */
static void play_forced_methods(struct player *player) {
    tac_context *usual = player->context;
    for (int i = 0; i < FORCINGS; i++) {
        player->context = player->forcing[i];
        play_options(player);
    }
    player->context = usual;
}

uint64_t player_run_rules(struct player *player) {
    player->hash = 0;
    player->random = (tac_random){11};
    for (int i = 0; i < BOARDS; i++)
        play_rules(player, &player->scenario->boards[i], &player->results[i]);
    for (int i = 0; i < BOARDS; i++) {
        play_views(player, &player->scenario->boards[i], &player->results[i]);
        play_sides(player, &player->scenario->boards[i], &player->results[i]);
        play_marches(player, &player->scenario->boards[i], &player->results[i]);
    }
    for (int i = 0; i < BOARDS; i++)
        play_big_maps(player, &player->scenario->boards[i], &player->results[i]);
    for (int i = FLAT_BOARDS; i < BOARDS; i++)
        play_seams(player, &player->scenario->boards[i], &player->results[i]);
    for (int i = 0; i < BOARDS; i++)
        play_gaits(player, &player->scenario->boards[i], &player->results[i]);
    play_creep(player);
    for (int i = 0; i < BOARDS; i++)
        play_hills(player, &player->scenario->boards[i], &player->results[i]);
    play_copies(player, &player->scenario->boards[BOARDS - 1], &player->results[BOARDS - 1]);
    for (int i = 0; i < BOARDS; i++) play_lights(player, &player->scenario->boards[i]);
    for (int i = 0; i < BOARDS; i += 3)
        play_readers(player, &player->scenario->boards[i], &player->results[i]);
    play_options(player);
    play_forced_methods(player);
    play_bots(player);
    play_plane(player);
    return player->hash;
}

/* Prints seeded cases with C's answers, for each binding to give the same through its own layer.
 * lines.h has the format. The functions below say which calls each line goes into or comes out of.
 */
#include <stdio.h>

#include "board.h"
#include "cases.h"

enum { PIECES = 4, KINDS = 4 };

struct scene {
    struct board board;
    tac_context *context;
    tac_costs *costs;
    tac_set *blocked, *no_stop, *halts, *guards, *opaque, *answer;
    tac_walls *walls;
    tac_obstacles obstacles;
    tac_shape *shape, *far_shape;
    tac_weapon weapon;
    tac_piece pieces[PIECES];
    tac_path *path;
};

/* Odd cases make the map from terrain and the table; even ones import "costs". */
static tac_terrain *make_costs(struct scene *scene, int number) {
    static const uint8_t table[KINDS] = {1, 2, 3, TAC_BLOCKED};
    tac_costs_options options = {.size = sizeof options, .straight = 1, .diagonal = 1};
    if (scene->board.topology == TAC_SQUARE8) {
        options.straight = 2;
        options.diagonal = 3;
        options.corners = (uint32_t)draw(&scene->board, 3);
    }
    PRINT("straight_diagonal_corners", (int32_t)options.straight, (int32_t)options.diagonal,
          (int32_t)options.corners);
    uint8_t cells[MOST_TILES];
    for (int i = 0; i < scene->board.tiles; i++) {
        int kind = draw(&scene->board, 5) < 3 ? 0 : 1 + draw(&scene->board, KINDS - 1);
        cells[i] = number % 2 ? (uint8_t)kind : table[kind];
    }
    print_bytes(number % 2 ? "kinds" : "costs", cells, scene->board.tiles);
    tac_terrain *terrain = NULL;
    if (number % 2) {
        print_bytes("table", table, KINDS);
        must(tac_terrain_create(scene->board.grid, KINDS, &terrain));
        must(tac_terrain_import(terrain, cells, sizeof cells, NULL));
        must(tac_costs_create_by_kind(terrain, table, KINDS, &options, &scene->costs));
    } else {
        must(tac_costs_create(scene->board.grid, &options, &scene->costs));
        must(tac_costs_import(scene->costs, cells, sizeof cells, NULL));
    }
    return terrain;
}

/* "edges" is x, y, direction and rule for each, in order. */
static void add_edges_and_walls(struct scene *scene) {
    enum { COUNT = 30 };
    static const int32_t rules[] = {TAC_EDGE_CLOSED, TAC_EDGE_ADD | 2, TAC_EDGE_SET | 1,
                                    TAC_EDGE_ADD | TAC_EDGE_DRAINS | 1};
    printf("edges");
    for (int i = 0; i < COUNT; i++) {
        tac_pos at = draw_tile(&scene->board);
        tac_direction side = draw_side(&scene->board);
        int32_t rule = rules[i % 4] | (draw(&scene->board, 2) ? TAC_EDGE_BOTH_WAYS : 0);
        must(tac_costs_set_edge(scene->costs, at, side, (uint32_t)rule));
        printf(" %d %d %d %d", at.x, at.y, side, rule);
    }
    printf("\n");
    scene->walls = draw_walls(&scene->board, "walls", COUNT);
}

/* Every third case has a link with id 7 and no list of exits. */
static void add_link(struct scene *scene) {
    tac_pos tiles[3];
    for (int i = 0; i < 3; i++) tiles[i] = draw_tile(&scene->board);
    tac_link link = {sizeof link, .id = 7, .cost = 2, .entries = tiles, .entry_count = 3};
    must(tac_costs_set_link(scene->costs, &link));
    print_tiles("link", tiles, 3);
    PRINT("link_cost", (int32_t)link.cost);
}

/* Each piece is id, x, y, budget, turns and whether it overspends. All have the costs, the four
 * sets and the shape of "range". The first also has one weapon: the shape of "far_range", from its
 * start only if "from_start", with "weapon_cost", past the obstacles, which are "opaque" and
 * "walls", sealed. */
static void make_pieces(struct scene *scene) {
    tac_range range = {1, 1 + (uint32_t)draw(&scene->board, 2)};
    tac_range far_range = {3, 4 + (uint32_t)draw(&scene->board, 5)};
    PRINT("range", (int32_t)range.min, (int32_t)range.max);
    PRINT("far_range", (int32_t)far_range.min, (int32_t)far_range.max);
    must(tac_shape_create(scene->board.grid, &range, 1, 0, &scene->shape));
    must(tac_shape_create(scene->board.grid, &far_range, 1, 0, &scene->far_shape));
    scene->obstacles = (tac_obstacles){sizeof(tac_obstacles), TAC_OBSTACLES_SEALED, scene->opaque,
                                       .walls = scene->walls};
    const int from_start = draw(&scene->board, 2), cost = draw(&scene->board, 4);
    PRINT("from_start", from_start);
    PRINT("weapon_cost", cost);
    scene->weapon =
        (tac_weapon){sizeof(tac_weapon), from_start ? TAC_WEAPON_FROM_START : 0, scene->far_shape,
                     .cost = (uint32_t)cost, .obstacles = &scene->obstacles};
    printf("pieces");
    for (int i = 0; i < PIECES; i++) {
        tac_piece *piece = &scene->pieces[i];
        *piece = (tac_piece){sizeof *piece,
                             .id = 10 + (uint32_t)i,
                             .at = draw_tile(&scene->board),
                             .costs = scene->costs,
                             .blocked = scene->blocked,
                             .no_stop = scene->no_stop,
                             .halts = scene->halts,
                             .guards = scene->guards,
                             .shape = scene->shape,
                             .weapons = i ? NULL : &scene->weapon,
                             .weapon_count = i == 0};
        piece->budget = 3 + (uint32_t)draw(&scene->board, 8);
        piece->turns = 1 + (uint32_t)draw(&scene->board, 2);
        piece->flags = draw(&scene->board, 3) ? 0 : TAC_PIECE_OVERSPENDS;
        printf(" %u %d %d %u %u %d", piece->id, piece->at.x, piece->at.y, piece->budget,
               piece->turns, piece->flags != 0);
    }
    printf("\n");
}

/* The first piece's. The path is to its last stop, and the targets are the other pieces. Each
 * strike is x, y, cost, target and weapon, with -1 for the shape. */
static void answer_reach(struct scene *scene) {
    tac_reach *reach;
    must(tac_reach_create(scene->board.grid, &reach));
    must(tac_reach_compute(scene->context, reach, scene->pieces));
    int32_t costs[MOST_TILES], turns[MOST_TILES];
    must(tac_reach_export(reach, costs, sizeof costs, NULL));
    print("reach", costs, scene->board.tiles);

    tac_pos stops[MOST_TILES], targets[PIECES - 1];
    tac_reach_lists lists = {sizeof lists, .tiles = stops, .costs = costs, .turns = turns};
    uint32_t count;
    must(tac_reach_list(reach, &lists, MOST_TILES, &count));
    print_tiles("stops", stops, count);
    print("stop_costs", costs, (int)count);
    print("stop_turns", turns, (int)count);
    print_path("reach_path", scene->path, tac_reach_path(reach, stops[count - 1], scene->path));

    tac_strike strikes[MOST_TILES];
    for (int i = 1; i < PIECES; i++) targets[i - 1] = scene->pieces[i].at;
    must(tac_reach_strikes(scene->context, reach, scene->pieces, targets, PIECES - 1, strikes,
                           MOST_TILES, &count));
    printf("strikes");
    for (const tac_strike *strike = strikes; strike < strikes + count; strike++)
        printf(" %d %d %d %u %d", strike->stop.x, strike->stop.y, strike->cost, strike->target,
               (int32_t)strike->weapon);
    printf("\n");
    tac_reach_destroy(reach);
}

/* Of all the pieces. "reaching" is the ids at the first one's start. Then the second is removed,
 * and the third is replaced by itself at "moved_to". */
static void answer_threats(struct scene *scene) {
    static const int32_t weights[PIECES] = {3, -5, 70, 1100};
    tac_threats *threats;
    must(tac_threats_create(scene->board.grid, &threats));
    must(tac_threats_add_all(scene->context, threats, scene->pieces, PIECES, 0));
    print_set("zone", tac_threats_zone(threats), scene->board.tiles);
    int32_t danger[MOST_TILES];
    must(tac_threats_danger_map32(threats, weights, PIECES, danger, sizeof danger, NULL));
    print("weights", weights, PIECES);
    print("danger", danger, scene->board.tiles);
    uint32_t ids[PIECES], count;
    must(tac_threats_reaches(threats, scene->pieces[0].at, ids, PIECES, &count));
    print("reaching", (int32_t *)ids, (int)count);

    tac_piece moved = scene->pieces[2];
    moved.at = draw_tile(&scene->board);
    print_tiles("moved_to", &moved.at, 1);
    must(tac_threats_remove(scene->context, threats, scene->pieces[1].id));
    must(tac_threats_replace(scene->context, threats, &moved));
    print_set("later_zone", tac_threats_zone(threats), scene->board.tiles);
    tac_threats_destroy(threats);
}

/* With "blocked" and repair. The path is from the first piece. Then "newly_blocked" is added to
 * "blocked", where it stays, and the field is computed again. */
static void answer_field(struct scene *scene) {
    static const int32_t values[2] = {0, -3};
    tac_pos seeds[2];
    for (int i = 0; i < 2; i++) seeds[i] = draw_tile(&scene->board);
    print_tiles("seeds", seeds, 2);
    print("seed_values", values, 2);
    tac_field_query query = {sizeof query, TAC_FIELD_REPAIR, scene->costs,   scene->blocked,
                             seeds,        values,           .seed_count = 2};
    tac_field *field;
    must(tac_field_create(scene->board.grid, &field));
    must(tac_field_compute(scene->context, field, &query));
    int32_t cells[MOST_TILES];
    uint8_t directions[MOST_TILES];
    must(tac_field_export(field, cells, sizeof cells, NULL));
    print("field", cells, scene->board.tiles);
    must(tac_field_export_directions(field, directions, sizeof directions, NULL));
    print_bytes("directions", directions, scene->board.tiles);
    print_path("field_path", scene->path, tac_field_path(field, scene->pieces[0].at, scene->path));

    tac_pos closed = {seeds[1].x + 1, seeds[1].y};
    print_tiles("newly_blocked", &closed, 1);
    must(tac_set_add(scene->blocked, closed));
    must(tac_field_compute(scene->context, field, &query));
    must(tac_field_export(field, cells, sizeof cells, NULL));
    print("later_field", cells, scene->board.tiles);
    tac_field_destroy(field);
}

/* "route" is from the first piece to within "route_range" of the second, with "blocked"; its cost
 * and saved bytes follow if there is one. "march" is the first piece's nearest route in turns to
 * the third. */
static void answer_routes(struct scene *scene) {
    tac_route_query query = {sizeof query, .from = scene->pieces[0].at, .to = scene->pieces[1].at,
                             .costs = scene->costs, .blocked = scene->blocked};
    query.range = (uint32_t)draw(&scene->board, 2);
    PRINT("route_range", (int32_t)query.range);
    int32_t cost = tac_route_find(scene->context, &query, scene->path);
    print_path("route", scene->path, cost);
    uint32_t count, ends[MOST_TILES], shortfall;
    if (cost >= 0) {
        uint8_t saved[MOST_TILES];
        must(tac_path_save(scene->path, saved, sizeof saved, &count));
        PRINT("route_cost", cost);
        print_bytes("saved", saved, (int)count);
    }

    query = (tac_route_query){sizeof query, TAC_ROUTE_NEAREST, .to = scene->pieces[2].at,
                              .piece = scene->pieces, .shortfall = &shortfall};
    print_path("march", scene->path, must(tac_route_find(scene->context, &query, scene->path)));
    must(tac_path_turn_ends(scene->path, ends, MOST_TILES, &count));
    print("march_turn_ends", (int32_t *)ends, (int)count);
    PRINT("march_shortfall", (int32_t)shortfall);
}

/* Past the obstacles, from the first two pieces, with lit walls; round on squares. */
static void answer_view(struct scene *scene) {
    uint32_t sight = 3 + (uint32_t)draw(&scene->board, 20);
    tac_eye eyes[2] = {{scene->pieces[0].at, sight}, {scene->pieces[1].at, sight}};
    uint32_t flags =
        TAC_VIEW_LIT_WALLS | (scene->board.topology > TAC_SQUARE8 ? 0 : TAC_VIEW_ROUND);
    must(tac_view_visible(scene->context, &scene->obstacles, eyes, 2, flags, scene->answer));
    PRINT("sight", (int32_t)sight);
    print_set("view", scene->answer, scene->board.tiles);
}

void print_case(tac_context *context, int number) {
    struct scene scene = {{{(uint64_t)number}, .topology = number / 2 % 6}, .context = context};
    scene.board.width = 5 + draw(&scene.board, (number < CASES / 2 ? 20 : MOST_WIDTH) - 4);
    scene.board.height = 5 + draw(&scene.board, MOST_HEIGHT - 4);
    open_board(&scene.board, number, 0);
    must(tac_set_create(scene.board.grid, &scene.answer));
    must(tac_path_create(scene.board.grid, &scene.path));
    tac_terrain *terrain = make_costs(&scene, number);
    add_edges_and_walls(&scene);
    if (number % 3 == 0) add_link(&scene);
    scene.blocked = draw_set(&scene.board, "blocked", 4);
    scene.no_stop = draw_set(&scene.board, "no_stop", 6);
    scene.halts = draw_set(&scene.board, "halts", 5);
    scene.guards = draw_set(&scene.board, "guards", 2);
    scene.opaque = draw_set(&scene.board, "opaque", 10);
    make_pieces(&scene);

    answer_reach(&scene);
    answer_threats(&scene);
    answer_field(&scene);
    answer_routes(&scene);
    answer_view(&scene);

    tac_set *sets[] = {scene.blocked, scene.no_stop, scene.halts,
                       scene.guards,  scene.opaque,  scene.answer};
    for (int i = 0; i < 6; i++) tac_set_destroy(sets[i]);
    tac_shape_destroy(scene.shape);
    tac_shape_destroy(scene.far_shape);
    tac_walls_destroy(scene.walls);
    tac_path_destroy(scene.path);
    tac_costs_destroy(scene.costs);
    tac_terrain_destroy(terrain);
    tac_grid_destroy(scene.board.grid);
}

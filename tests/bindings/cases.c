/* Prints seeded cases with C's answers, for each binding to give the same through its own layer.
 *
 * A line is a name and some integers, and "case" starts the next one. Grids are by rows, and a tile
 * is x then y. The functions below say which calls each line goes into or comes out of. */
#include <stdio.h>
#include <stdlib.h>
#include <tacgrid/tacgrid.h>

enum { CASES = 48, MOST_WIDTH = 70, MOST_HEIGHT = 24, MOST_TILES = MOST_WIDTH * MOST_HEIGHT };
enum { PIECES = 4, KINDS = 4 };

struct world {
    tac_random random;
    tac_context *context;
    tac_grid *grid;
    tac_topology topology;
    int width, height, tiles;
    tac_costs *costs;
    tac_set *blocked, *no_stop, *halts, *guards, *opaque, *answer;
    tac_walls *walls;
    tac_obstacles obstacles;
    tac_shape *shape, *far_shape;
    tac_weapon weapon;
    tac_piece pieces[PIECES];
    tac_path *path;
};

static int32_t must(int32_t status) {
    if (status >= 0) return status;
    (void)fprintf(stderr, "%s\n", tac_status_message(status));
    exit(1);
}

static int draw(struct world *world, int bound) { return tac_random_below(&world->random, bound); }

/* Off the rim, so that it has all its neighbours. */
static tac_pos draw_tile(struct world *world) {
    int x = 1 + draw(world, world->width - 2);
    return (tac_pos){x, 1 + draw(world, world->height - 2)};
}

/* One in which a wall may stand. */
static tac_direction draw_side(struct world *world) {
    if (world->topology > TAC_SQUARE8) return TAC_NORTH_EAST + 2 * draw(world, 4);
    return TAC_NORTH + 2 * draw(world, 4);
}

static void print(const char *name, const int32_t *numbers, int count) {
    printf("%s", name);
    for (int i = 0; i < count; i++) printf(" %d", numbers[i]);
    printf("\n");
}

#define PRINT(name, ...) \
    print(name, (int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}) / sizeof(int32_t))

static void print_bytes(const char *name, const uint8_t *bytes, int count) {
    int32_t numbers[MOST_TILES];
    for (int i = 0; i < count; i++) numbers[i] = bytes[i];
    print(name, numbers, count);
}

static void print_tiles(const char *name, const tac_pos *tiles, uint32_t count) {
    printf("%s", name);
    for (uint32_t i = 0; i < count; i++) printf(" %d %d", tiles[i].x, tiles[i].y);
    printf("\n");
}

static void print_set(const struct world *world, const char *name, const tac_set *set) {
    uint8_t cells[MOST_TILES];
    must(tac_set_export(set, cells, sizeof cells, NULL));
    print_bytes(name, cells, world->tiles);
}

/* No tiles stand for TAC_ERR_NO_PATH. */
static void print_path(const struct world *world, const char *name, int32_t status) {
    tac_pos tiles[MOST_TILES];
    uint32_t count = 0;
    if (status != TAC_ERR_NO_PATH && must(status) >= 0)
        must(tac_path_list(world->path, tiles, MOST_TILES, &count));
    print_tiles(name, tiles, count);
}

static tac_set *draw_set(struct world *world, const char *name, int percent) {
    tac_set *set;
    must(tac_set_create(world->grid, &set));
    for (int i = 0; i < world->tiles; i++)
        if (draw(world, 100) < percent)
            must(tac_set_add(set, (tac_pos){i % world->width, i / world->width}));
    print_set(world, name, set);
    return set;
}

/* Odd cases make the map from terrain and the table; even ones import "costs". */
static tac_terrain *make_costs(struct world *world, int number) {
    static const uint8_t table[KINDS] = {1, 2, 3, TAC_BLOCKED};
    tac_costs_options options = {.size = sizeof options, .straight = 1, .diagonal = 1};
    if (world->topology == TAC_SQUARE8) {
        options.straight = 2;
        options.diagonal = 3;
        options.corners = (uint32_t)draw(world, 3);
    }
    PRINT("straight_diagonal_corners", (int32_t)options.straight, (int32_t)options.diagonal,
          (int32_t)options.corners);
    uint8_t cells[MOST_TILES];
    for (int i = 0; i < world->tiles; i++) {
        int kind = draw(world, 5) < 3 ? 0 : 1 + draw(world, KINDS - 1);
        cells[i] = number % 2 ? (uint8_t)kind : table[kind];
    }
    print_bytes(number % 2 ? "kinds" : "costs", cells, world->tiles);
    tac_terrain *terrain = NULL;
    if (number % 2) {
        print_bytes("table", table, KINDS);
        must(tac_terrain_create(world->grid, KINDS, &terrain));
        must(tac_terrain_import(terrain, cells, sizeof cells, NULL));
        must(tac_costs_create_by_kind(terrain, table, KINDS, &options, &world->costs));
    } else {
        must(tac_costs_create(world->grid, &options, &world->costs));
        must(tac_costs_import(world->costs, cells, sizeof cells, NULL));
    }
    return terrain;
}

/* "edges" is x, y, direction and rule for each, in order; "walls" is x, y and side. */
static void add_edges_and_walls(struct world *world) {
    enum { COUNT = 30 };
    static const int32_t rules[] = {TAC_EDGE_CLOSED, TAC_EDGE_ADD | 2, TAC_EDGE_SET | 1,
                                    TAC_EDGE_ADD | TAC_EDGE_DRAINS | 1};
    printf("edges");
    for (int i = 0; i < COUNT; i++) {
        tac_pos at = draw_tile(world);
        tac_direction side = draw_side(world);
        int32_t rule = rules[i % 4] | (draw(world, 2) ? TAC_EDGE_BOTH_WAYS : 0);
        must(tac_costs_set_edge(world->costs, at, side, (uint32_t)rule));
        printf(" %d %d %d %d", at.x, at.y, side, rule);
    }
    printf("\nwalls");
    must(tac_walls_create(world->grid, &world->walls));
    for (int i = 0; i < COUNT; i++) {
        tac_pos at = draw_tile(world);
        tac_direction side = draw_side(world);
        must(tac_walls_set(world->walls, at, side, 1));
        printf(" %d %d %d", at.x, at.y, side);
    }
    printf("\n");
}

/* Every third case has a link with id 7 and no list of exits. */
static void add_link(struct world *world) {
    tac_pos tiles[3];
    for (int i = 0; i < 3; i++) tiles[i] = draw_tile(world);
    tac_link link = {sizeof link, .id = 7, .cost = 2, .entries = tiles, .entry_count = 3};
    must(tac_costs_set_link(world->costs, &link));
    print_tiles("link", tiles, 3);
    PRINT("link_cost", (int32_t)link.cost);
}

/* Each piece is id, x, y, budget, turns and whether it overspends. All have the costs, the four
 * sets and the shape of "range". The first also has one weapon: the shape of "far_range", from its
 * start only if "from_start", with "weapon_cost", past the obstacles, which are "opaque" and
 * "walls", sealed. */
static void make_pieces(struct world *world) {
    tac_range range = {1, 1 + (uint32_t)draw(world, 2)};
    tac_range far_range = {3, 4 + (uint32_t)draw(world, 5)};
    PRINT("range", (int32_t)range.min, (int32_t)range.max);
    PRINT("far_range", (int32_t)far_range.min, (int32_t)far_range.max);
    must(tac_shape_create(world->grid, &range, 1, 0, &world->shape));
    must(tac_shape_create(world->grid, &far_range, 1, 0, &world->far_shape));
    world->obstacles = (tac_obstacles){sizeof(tac_obstacles), TAC_OBSTACLES_SEALED, world->opaque,
                                       .walls = world->walls};
    const int from_start = draw(world, 2), cost = draw(world, 4);
    PRINT("from_start", from_start);
    PRINT("weapon_cost", cost);
    world->weapon =
        (tac_weapon){sizeof(tac_weapon), from_start ? TAC_WEAPON_FROM_START : 0, world->far_shape,
                     .cost = (uint32_t)cost, .obstacles = &world->obstacles};
    printf("pieces");
    for (int i = 0; i < PIECES; i++) {
        tac_piece *piece = &world->pieces[i];
        *piece = (tac_piece){sizeof *piece,
                             .id = 10 + (uint32_t)i,
                             .at = draw_tile(world),
                             .costs = world->costs,
                             .blocked = world->blocked,
                             .no_stop = world->no_stop,
                             .halts = world->halts,
                             .guards = world->guards,
                             .shape = world->shape,
                             .weapons = i ? NULL : &world->weapon,
                             .weapon_count = i == 0};
        piece->budget = 3 + (uint32_t)draw(world, 8);
        piece->turns = 1 + (uint32_t)draw(world, 2);
        piece->flags = draw(world, 3) ? 0 : TAC_PIECE_OVERSPENDS;
        printf(" %u %d %d %u %u %d", piece->id, piece->at.x, piece->at.y, piece->budget,
               piece->turns, piece->flags != 0);
    }
    printf("\n");
}

/* The first piece's. The path is to its last stop, and the targets are the other pieces. Each
 * strike is x, y, cost, target and weapon, with -1 for the shape. */
static void answer_reach(struct world *world) {
    tac_reach *reach;
    must(tac_reach_create(world->grid, &reach));
    must(tac_reach_compute(world->context, reach, world->pieces));
    int32_t costs[MOST_TILES], turns[MOST_TILES];
    must(tac_reach_export(reach, costs, sizeof costs, NULL));
    print("reach", costs, world->tiles);

    tac_pos stops[MOST_TILES], targets[PIECES - 1];
    tac_reach_lists lists = {sizeof lists, .tiles = stops, .costs = costs, .turns = turns};
    uint32_t count;
    must(tac_reach_list(reach, &lists, MOST_TILES, &count));
    print_tiles("stops", stops, count);
    print("stop_costs", costs, (int)count);
    print("stop_turns", turns, (int)count);
    print_path(world, "reach_path", tac_reach_path(reach, stops[count - 1], world->path));

    tac_strike strikes[MOST_TILES];
    for (int i = 1; i < PIECES; i++) targets[i - 1] = world->pieces[i].at;
    must(tac_reach_strikes(world->context, reach, world->pieces, targets, PIECES - 1, strikes,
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
static void answer_threats(struct world *world) {
    static const int32_t weights[PIECES] = {3, -5, 70, 1100};
    tac_threats *threats;
    must(tac_threats_create(world->grid, &threats));
    must(tac_threats_add_all(world->context, threats, world->pieces, PIECES, 0));
    print_set(world, "zone", tac_threats_zone(threats));
    int32_t danger[MOST_TILES];
    must(tac_threats_danger_map32(threats, weights, PIECES, danger, sizeof danger, NULL));
    print("weights", weights, PIECES);
    print("danger", danger, world->tiles);
    uint32_t ids[PIECES], count;
    must(tac_threats_reaches(threats, world->pieces[0].at, ids, PIECES, &count));
    print("reaching", (int32_t *)ids, (int)count);

    tac_piece moved = world->pieces[2];
    moved.at = draw_tile(world);
    print_tiles("moved_to", &moved.at, 1);
    must(tac_threats_remove(world->context, threats, world->pieces[1].id));
    must(tac_threats_replace(world->context, threats, &moved));
    print_set(world, "later_zone", tac_threats_zone(threats));
    tac_threats_destroy(threats);
}

/* With "blocked" and repair. The path is from the first piece. Then "newly_blocked" is added to
 * "blocked", where it stays, and the field is computed again. */
static void answer_field(struct world *world) {
    static const int32_t values[2] = {0, -3};
    tac_pos seeds[2];
    for (int i = 0; i < 2; i++) seeds[i] = draw_tile(world);
    print_tiles("seeds", seeds, 2);
    print("seed_values", values, 2);
    tac_field_query query = {sizeof query, TAC_FIELD_REPAIR, world->costs,   world->blocked,
                             seeds,        values,           .seed_count = 2};
    tac_field *field;
    must(tac_field_create(world->grid, &field));
    must(tac_field_compute(world->context, field, &query));
    int32_t cells[MOST_TILES];
    uint8_t directions[MOST_TILES];
    must(tac_field_export(field, cells, sizeof cells, NULL));
    print("field", cells, world->tiles);
    must(tac_field_export_directions(field, directions, sizeof directions, NULL));
    print_bytes("directions", directions, world->tiles);
    print_path(world, "field_path", tac_field_path(field, world->pieces[0].at, world->path));

    tac_pos closed = {seeds[1].x + 1, seeds[1].y};
    print_tiles("newly_blocked", &closed, 1);
    must(tac_set_add(world->blocked, closed));
    must(tac_field_compute(world->context, field, &query));
    must(tac_field_export(field, cells, sizeof cells, NULL));
    print("later_field", cells, world->tiles);
    tac_field_destroy(field);
}

/* "route" is from the first piece to within "route_range" of the second, with "blocked"; its cost
 * and saved bytes follow if there is one. "march" is the first piece's nearest route in turns to
 * the third. */
static void answer_routes(struct world *world) {
    tac_route_query query = {sizeof query, .from = world->pieces[0].at, .to = world->pieces[1].at,
                             .costs = world->costs, .blocked = world->blocked};
    query.range = (uint32_t)draw(world, 2);
    PRINT("route_range", (int32_t)query.range);
    int32_t cost = tac_route_find(world->context, &query, world->path);
    print_path(world, "route", cost);
    uint32_t count, ends[MOST_TILES], shortfall;
    if (cost >= 0) {
        uint8_t saved[MOST_TILES];
        must(tac_path_save(world->path, saved, sizeof saved, &count));
        PRINT("route_cost", cost);
        print_bytes("saved", saved, (int)count);
    }

    query = (tac_route_query){sizeof query, TAC_ROUTE_NEAREST, .to = world->pieces[2].at,
                              .piece = world->pieces, .shortfall = &shortfall};
    print_path(world, "march", must(tac_route_find(world->context, &query, world->path)));
    must(tac_path_turn_ends(world->path, ends, MOST_TILES, &count));
    print("march_turn_ends", (int32_t *)ends, (int)count);
    PRINT("march_shortfall", (int32_t)shortfall);
}

/* Past the obstacles, from the first two pieces, with lit walls; round on squares. */
static void answer_view(struct world *world) {
    uint32_t sight = 3 + (uint32_t)draw(world, 20);
    tac_eye eyes[2] = {{world->pieces[0].at, sight}, {world->pieces[1].at, sight}};
    uint32_t flags = TAC_VIEW_LIT_WALLS | (world->topology > TAC_SQUARE8 ? 0 : TAC_VIEW_ROUND);
    must(tac_view_visible(world->context, &world->obstacles, eyes, 2, flags, world->answer));
    PRINT("sight", (int32_t)sight);
    print_set(world, "view", world->answer);
}

static void print_case(tac_context *context, int number) {
    struct world world = {{(uint64_t)number}, context, .topology = number / 2 % 6};
    world.width = 5 + draw(&world, (number < CASES / 2 ? 20 : MOST_WIDTH) - 4);
    world.height = 5 + draw(&world, MOST_HEIGHT - 4);
    world.tiles = world.width * world.height;
    PRINT("case", number);
    PRINT("grid", world.width, world.height, world.topology);
    must(tac_grid_create(world.width, world.height, world.topology, NULL, &world.grid));
    must(tac_set_create(world.grid, &world.answer));
    must(tac_path_create(world.grid, &world.path));
    tac_terrain *terrain = make_costs(&world, number);
    add_edges_and_walls(&world);
    if (number % 3 == 0) add_link(&world);
    world.blocked = draw_set(&world, "blocked", 4);
    world.no_stop = draw_set(&world, "no_stop", 6);
    world.halts = draw_set(&world, "halts", 5);
    world.guards = draw_set(&world, "guards", 2);
    world.opaque = draw_set(&world, "opaque", 10);
    make_pieces(&world);

    answer_reach(&world);
    answer_threats(&world);
    answer_field(&world);
    answer_routes(&world);
    answer_view(&world);

    tac_set *sets[] = {world.blocked, world.no_stop, world.halts,
                       world.guards,  world.opaque,  world.answer};
    for (int i = 0; i < 6; i++) tac_set_destroy(sets[i]);
    tac_shape_destroy(world.shape);
    tac_shape_destroy(world.far_shape);
    tac_walls_destroy(world.walls);
    tac_path_destroy(world.path);
    tac_costs_destroy(world.costs);
    tac_terrain_destroy(terrain);
    tac_grid_destroy(world.grid);
}

int main(void) {
    tac_context *context;
    must(tac_context_create(NULL, &context));
    for (int number = 0; number < CASES; number++) print_case(context, number);
    tac_context_destroy(context);
    return 0;
}

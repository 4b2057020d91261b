/* Prints seeded cases of wrapping, heights, cover, gaits, large maps, ranking and copies, with C's
 * answers, for each binding to give the same through its own layer. lines.h has the format, and
 * world.c the inputs. The functions below run in order, and say which calls each line goes into or
 * comes out of. "The targets" are the enemies' tiles as given. TAC_UNREACHABLE is printed as it is,
 * TAC_NO_DIRECTION as 0, and TAC_NO_INDEX as -1. */
#include <stdio.h>

#include "cases.h"
#include "world.h"

enum { MOST_CHOICES = 12 };

/* The first two together pass a byte. */
static const uint8_t danger_weights[ENEMIES] = {250, 9, 2};

/* What one question leaves for the next. */
struct results {
    tac_context *context;
    tac_set *set;
    tac_path *path;
    tac_reach *reach;
    tac_threats *threats;
    tac_field *field;
    tac_regions *regions;
    tac_pos goal;
    uint8_t danger[MOST_TILES];
};

/* For each target, "tiles" has the tile that it names, and "nearest_copies" that tile's copy
 * nearest the hero. */
static void answer_seams(const struct world *world) {
    tac_pos tiles[ENEMIES], copies[ENEMIES];
    for (int i = 0; i < ENEMIES; i++) {
        must(tac_grid_tile(world->board.grid, world->targets[i], &tiles[i]));
        must(tac_grid_nearest_copy(world->board.grid, world->hero.at, tiles[i], &copies[i]));
    }
    print_tiles("tiles", tiles, ENEMIES);
    print_tiles("nearest_copies", copies, ENEMIES);
}

/* From the hero to each of "trace_to", past the obstacles. Each of "traces" is ten numbers: from,
 * to, halves, cause, before and at. */
static void answer_traces(struct world *world) {
    enum { COUNT = 12 };
    tac_pos ends[COUNT];
    for (int i = 0; i < COUNT; i++) {
        ends[i].x = draw(&world->board, 10) - 2;
        ends[i].y = draw(&world->board, 10) - 2;
    }
    print_tiles("trace_to", ends, COUNT);
    printf("traces");
    for (int i = 0; i < COUNT; i++) {
        tac_trace line;
        must(tac_obstacles_trace(&world->obstacles, world->hero.at, ends[i], &line));
        printf(" %d %d %d %d %d %d %d %d %d %d", line.from.x, line.from.y, line.to.x, line.to.y,
               line.halves, line.cause, line.before.x, line.before.y, line.at.x, line.at.y);
    }
    printf("\n");
}

/* From an eye of "sight" on each target, past the obstacles, with no flags. "light" is their
 * influence by "light_weights", added to zeros. */
static void answer_views(const struct world *world, struct results *results) {
    enum { SIGHT = 5, WEIGHTS = 5 };
    static const int32_t weights[WEIGHTS] = {900, 50, 20, -3, 1};
    tac_eye eyes[ENEMIES];
    for (int i = 0; i < ENEMIES; i++) eyes[i] = (tac_eye){world->targets[i], SIGHT};
    PRINT("sight", SIGHT);
    must(tac_view_visible(results->context, &world->obstacles, eyes, ENEMIES, 0, results->set));
    print_set("view", results->set, world->board.tiles);
    int32_t cells[MOST_TILES] = {0};
    must(tac_view_add_influence(results->context, &world->obstacles, eyes, ENEMIES, 0, weights,
                                WEIGHTS, cells, sizeof cells, NULL));
    print("light_weights", weights, WEIGHTS);
    print("light", cells, world->board.tiles);
}

/* Against the first two targets. It is also tac_cover_against of each tile. */
static void print_cover(const struct world *world, const char *name) {
    uint8_t cells[MOST_TILES];
    must(tac_cover_map(world->cover, world->targets, 2, cells, sizeof cells, NULL));
    print_bytes(name, cells, world->board.tiles);
}

static void print_reach(const struct world *world, const char *name, const tac_reach *reach) {
    int32_t cells[MOST_TILES];
    must(tac_reach_export(reach, cells, sizeof cells, NULL));
    print(name, cells, world->board.tiles);
}

static void print_facings(const char *name, const tac_path *path, int32_t status) {
    uint8_t facings[MOST_TILES];
    uint32_t count = 0;
    if (status >= 0) must(tac_path_facings(path, facings, MOST_TILES, &count));
    print_bytes(name, facings, (int)count);
}

/* The hero's. "goal" is one of its stops, to which "reach_path" leads. With a "facing_gait", the
 * three lines after "end_facing" are of the walk to the goal that ends so, and may tell of none. */
static void answer_reach(struct world *world, struct results *results) {
    tac_reach *reach = results->reach;
    must(tac_reach_compute(results->context, reach, &world->hero));
    print_reach(world, "reach", reach);
    tac_pos stops[MOST_TILES];
    uint32_t count;
    must(tac_set_list(tac_reach_stops(reach), stops, MOST_TILES, &count));
    const tac_pos goal = results->goal = stops[count - 1 - count / 4];
    print_tiles("goal", &goal, 1);
    print_path("reach_path", results->path, tac_reach_path(reach, goal, results->path));
    if (!world->hero.gait || world->gait.flags & TAC_GAIT_ALTERNATES) return;

    const tac_direction facing = draw_side(&world->board);
    PRINT("end_facing", facing);
    PRINT("facing_cost", must(tac_reach_facing_cost(reach, goal, facing)));
    int32_t status = tac_reach_facing_path(reach, goal, facing, results->path);
    print_path("facing_path", results->path, status);
    print_facings("facings", results->path, status);

    /* The same end by a route from the hero, with its gait and "blocked". */
    const tac_route_query query = {
        sizeof query,         .from = world->hero.at,    .to = goal,          .costs = world->costs,
        .gait = &world->gait, .blocked = world->blocked, .end_facing = facing};
    status = tac_route_find(results->context, &query, results->path);
    print_path("facing_route", results->path, status);
    print_facings("route_facings", results->path, status);
}

/* The weapon's, from the stops of the hero's reach; "firing_tiles" are at the first target. */
static void answer_weapon(const struct world *world, struct results *results) {
    const tac_set *stops = tac_reach_stops(results->reach);
    must(tac_weapon_area(results->context, &world->weapon, stops, results->set));
    print_set("weapon_area", results->set, world->board.tiles);
    must(tac_weapon_firing_tiles(results->context, &world->weapon, stops, world->targets[0],
                                 results->set));
    print_set("firing_tiles", results->set, world->board.tiles);
}

/* "danger" is the enemies' threats in bytes, by "danger_weights". It is the penalties of the hero's
 * "safest" reach, whose "penalties" are for every tile, and whose path leads to the goal. */
static void answer_danger(const struct world *world, struct results *results) {
    const struct board *board = &world->board;
    must(tac_threats_add_all(results->context, results->threats, world->enemies, ENEMIES, 0));
    must(tac_threats_danger_map8(results->threats, danger_weights, ENEMIES, results->danger,
                                 MOST_TILES, NULL));
    print_bytes("danger_weights", danger_weights, ENEMIES);
    print_bytes("danger", results->danger, board->tiles);

    tac_reach *reach = results->reach;
    must(tac_reach_compute_safest(results->context, reach, &world->hero, results->danger,
                                  MOST_TILES, NULL));
    print_reach(world, "safest", reach);
    int32_t cells[MOST_TILES];
    for (int i = 0; i < board->tiles; i++)
        cells[i] = must(tac_reach_penalty(reach, (tac_pos){i % board->width, i / board->width}));
    print("penalties", cells, board->tiles);
    print_path("safest_path", results->path, tac_reach_path(reach, results->goal, results->path));
}

/* "route" is from the hero to the goal, with its gait, "blocked", and "danger" as the extra.
 * "extra_field" has the targets for seeds, and that extra alone. */
static void answer_extra(const struct world *world, struct results *results) {
    const tac_route_query route = {sizeof route,
                                   .from = world->hero.at,
                                   .to = results->goal,
                                   .costs = world->costs,
                                   .blocked = world->blocked,
                                   .gait = world->hero.gait,
                                   .extra = results->danger,
                                   .extra_size = MOST_TILES};
    const int32_t cost = must(tac_route_find(results->context, &route, results->path));
    print_path("route", results->path, cost);
    PRINT("route_cost", cost);

    const tac_field_query query = {
        sizeof query,          .costs = world->costs,    .seeds = world->targets,
        .seed_count = ENEMIES, .extra = results->danger, .extra_size = MOST_TILES};
    int32_t cells[MOST_TILES];
    must(tac_field_compute(results->context, results->field, &query));
    must(tac_field_export(results->field, cells, sizeof cells, NULL));
    print("extra_field", cells, world->board.tiles);
}

/* With the targets for seeds, "blocked" as occupied, and owners. */
static void print_field(const struct world *world, struct results *results, const char *name) {
    const tac_field_query query = {sizeof query,   TAC_FIELD_OWNERS | TAC_FIELD_OCCUPIED,
                                   world->costs,   world->blocked,
                                   world->targets, .seed_count = ENEMIES};
    int32_t cells[MOST_TILES];
    must(tac_field_compute(results->context, results->field, &query));
    must(tac_field_export(results->field, cells, sizeof cells, NULL));
    print(name, cells, world->board.tiles);
}

static void answer_owners(const struct world *world, struct results *results) {
    int32_t cells[MOST_TILES];
    print_field(world, results, "field");
    must(tac_field_export_owners(results->field, cells, sizeof cells, NULL));
    print("owners", cells, world->board.tiles);
}

/* Of the costs, with "fences" blocked. */
static void print_regions(const struct world *world, struct results *results, const char *name,
                          const tac_set *fences) {
    const tac_regions_query query = {sizeof query, .costs = world->costs, .blocked = fences};
    int32_t cells[MOST_TILES];
    must(tac_regions_update(results->context, results->regions, &query));
    must(tac_regions_export(results->regions, cells, sizeof cells, NULL));
    print(name, cells, world->board.tiles);
}

/* "regions" has 0 for none, and also tells each one's size and tiles, and which tiles are joined.
 * "region_route" is from the hero to the goal with them, and "fences" blocked. */
static void answer_regions(const struct world *world, struct results *results,
                           const tac_set *fences) {
    print_regions(world, results, "regions", fences);
    const tac_route_query query = {sizeof query,        .from = world->hero.at,
                                   .to = results->goal, .costs = world->costs,
                                   .blocked = fences,   .regions = results->regions};
    print_path("region_route", results->path,
               tac_route_find(results->context, &query, results->path));
}

/* "atlas_cells" is what a new atlas's first update returns. "atlas_route" is with it, from the hero
 * to within 1 of "far". */
static void answer_atlas(const struct world *world, struct results *results) {
    const struct board *board = &world->board;
    tac_atlas *atlas;
    must(tac_atlas_create(board->grid, &atlas));
    PRINT("atlas_cells", must(tac_atlas_update(results->context, atlas, world->costs)));
    const tac_route_query query = {
        sizeof query, .from = world->hero.at, .to = {board->width - 3, board->height - 3},
        .range = 1,   .costs = world->costs,  .atlas = atlas};
    print_tiles("far", &query.to, 1);
    print_path("atlas_route", results->path,
               tac_route_find(results->context, &query, results->path));
    tac_atlas_destroy(atlas);
}

/* The hero's best "most" choices against the targets, which have "values": one each, or one for
 * the shape and one for the weapon. "rank_weights" are of the cost; of the threats, by
 * "danger_weights"; of the cover, against the targets; of the cells, which are "heights"; and of
 * "field", with "fallback". Each of "choices" is score, x, y, cost, target and weapon. */
static void answer_rank(struct world *world, struct results *results) {
    static const int32_t values[2 * ENEMIES] = {300, 40, 25, 290, 60, 35};
    const int32_t threat_weights[ENEMIES] = {danger_weights[0], danger_weights[1],
                                             danger_weights[2]};
    uint8_t heights[MOST_TILES] = {0};
    int32_t cells[MOST_TILES];
    must(tac_heights_export(world->heights, heights, sizeof heights, NULL));
    for (int i = 0; i < MOST_TILES; i++) cells[i] = heights[i];
    const tac_field_term term = {sizeof term, TAC_TERM_FALLS_BACK, results->field, .weight = -4,
                                 .fallback = 30 * draw(&world->board, 2)};
    const tac_rank_query query = {sizeof query,
                                  .piece = &world->hero,
                                  .targets = world->targets,
                                  .target_count = ENEMIES,
                                  .values = values,
                                  .value_count = draw(&world->board, 2) ? ENEMIES : 2 * ENEMIES,
                                  .cost_weight = -2,
                                  .threat_weight = -3,
                                  .threats = results->threats,
                                  .threat_weights = threat_weights,
                                  .threat_weight_count = ENEMIES,
                                  .cover_weight = 11,
                                  .cover = world->cover,
                                  .shooters = world->targets,
                                  .shooter_count = ENEMIES,
                                  .cell_weight = 7,
                                  .cells = cells,
                                  .cells_size = sizeof cells,
                                  .fields = &term,
                                  .field_count = 1};
    print("values", values, (int)query.value_count);
    PRINT("rank_weights", query.cost_weight, query.threat_weight, query.cover_weight,
          query.cell_weight, term.weight);
    PRINT("fallback", term.fallback);
    PRINT("most", MOST_CHOICES);
    tac_choice choices[MOST_CHOICES];
    const int count =
        must(tac_rank_choices(results->context, results->reach, &query, choices, MOST_CHOICES));
    printf("choices");
    for (const tac_choice *choice = choices; choice < choices + count; choice++)
        printf(" %d %d %d %d %d %d", (int32_t)choice->score, choice->stop.x, choice->stop.y,
               choice->cost, (int32_t)choice->target, (int32_t)choice->weapon);
    printf("\n");
}

/* A move to take back. A binding first copies the terrain, heights, costs, walls, cover, threats,
 * field and regions into spares. Then the tile of "crater" (x, y, kind, height, side) gets that
 * kind and height, and a wall and cover of 3 on that side. The "later" lines are as their
 * namesakes, after an update of the threats that names the crater. With all eight copied back, in
 * that order, "danger", "field", "owners", "regions" and "cover" hold with no update, and "reach"
 * and "view" when computed anew. */
static void answer_edits(const struct world *world, struct results *results,
                         const tac_set *fences) {
    enum { HEIGHT = 9 };
    const tac_pos at = {world->hero.at.x + 1, world->hero.at.y + 1};
    const tac_direction side = world->board.topology > TAC_SQUARE8 ? TAC_SOUTH_EAST : TAC_SOUTH;
    PRINT("crater", at.x, at.y, KINDS - 1, HEIGHT, side);
    must(tac_terrain_set(world->terrain, at, KINDS - 1));
    must(tac_heights_set(world->heights, at, HEIGHT));
    must(tac_walls_set(world->walls, at, side, 1));
    must(tac_cover_set(world->cover, at, side, TAC_MAX_COVER));

    must(
        tac_threats_update(results->context, results->threats, world->enemies, ENEMIES, 0, &at, 1));
    must(tac_threats_danger_map8(results->threats, danger_weights, ENEMIES, results->danger,
                                 MOST_TILES, NULL));
    print_bytes("later_danger", results->danger, world->board.tiles);
    print_field(world, results, "later_field");
    print_regions(world, results, "later_regions", fences);
    print_cover(world, "later_cover");
}

void print_world_case(tac_context *context, int number) {
    struct world world;
    make_world(&world, number);
    const tac_grid *grid = world.board.grid;
    tac_set *fences = draw_set(&world.board, "fences", 30);
    struct results results = {.context = context};
    must(tac_set_create(grid, &results.set));
    must(tac_path_create(grid, &results.path));
    must(tac_reach_create(grid, &results.reach));
    must(tac_threats_create(grid, &results.threats));
    must(tac_field_create(grid, &results.field));
    must(tac_regions_create(grid, &results.regions));

    answer_seams(&world);
    answer_traces(&world);
    answer_views(&world, &results);
    print_cover(&world, "cover");
    answer_reach(&world, &results);
    answer_weapon(&world, &results);
    answer_danger(&world, &results);
    answer_extra(&world, &results);
    answer_owners(&world, &results);
    answer_regions(&world, &results, fences);
    answer_atlas(&world, &results);
    answer_rank(&world, &results);
    answer_edits(&world, &results, fences);

    tac_set_destroy(fences);
    tac_set_destroy(results.set);
    tac_path_destroy(results.path);
    tac_reach_destroy(results.reach);
    tac_threats_destroy(results.threats);
    tac_field_destroy(results.field);
    tac_regions_destroy(results.regions);
    destroy_world(&world);
}

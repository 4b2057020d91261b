#include "growth.h"

/* Anywhere in the top quarter, which is far from the piece. */
static tac_pos far_tile(struct stage *stage) {
    const int32_t x = tac_random_below(&stage->random, stage->side);
    return (tac_pos){x, tac_random_below(&stage->random, stage->side / 4)};
}

static tac_pos near_tile(const struct stage *stage, int32_t dx, int32_t dy) {
    return (tac_pos){stage->piece.at.x + dx, stage->piece.at.y + dy};
}

/* Moves. */
static int32_t reach(struct stage *stage) {
    must(tac_reach_compute(stage->context, stage->reach, &stage->piece));
    return tac_set_count(tac_reach_stops(stage->reach));
}

static void give_long_move(struct stage *stage) { stage->piece.budget = 40; }
static void give_budget(struct stage *stage) { stage->piece.budget = stage->size; }
static void give_turns(struct stage *stage) { stage->piece.turns = stage->size; }

static void give_three_turns(struct stage *stage) {
    stage->piece.turns = 3;
    stage->piece.guards = stage->input;
    must(tac_set_add(stage->input, near_tile(stage, 2, 2)));
}

/* Leaves the piece only its own row. */
static void build_corridor(struct stage *stage) {
    stage->piece.at.x = 0;
    for (int32_t x = 0; x < stage->side; x++)
        for (int32_t dy = -1; dy <= 1; dy += 2)
            must(tac_costs_set(stage->costs, near_tile(stage, x, dy), TAC_BLOCKED));
}

static void give_turns_in_corridor(struct stage *stage) {
    build_corridor(stage);
    give_turns(stage);
}

/* Edges and links. */
static int32_t set_edge(struct stage *stage) {
    const uint32_t edge =
        tac_costs_get_edge(stage->costs, stage->piece.at, TAC_EAST) == TAC_EDGE_CLOSED
            ? tac_edge_adding(1)
            : TAC_EDGE_CLOSED;
    return tac_costs_set_edge(stage->costs, stage->piece.at, TAC_EAST, edge);
}

static void scatter_edges(struct stage *stage) {
    must(set_edge(stage));
    for (uint32_t i = 0; i < stage->size; i++)
        must(tac_costs_set_edge(stage->costs, far_tile(stage), TAC_SOUTH,
                                i % 2 ? TAC_EDGE_CLOSED : tac_edge_adding(2)));
}

/* One fewer than the size, so that a case can grow from a map without edges. */
static void hang_doors(struct stage *stage) {
    for (uint32_t i = 1; i < stage->size; i++)
        must(tac_costs_set_edge(stage->costs, far_tile(stage), TAC_SOUTH,
                                i % 2 ? tac_edge_adding(2) : TAC_EDGE_CLOSED));
}

static int32_t import_cells(struct stage *stage) {
    const size_t tiles = (size_t)stage->side * (size_t)stage->side;
    if (!stage->memory) {
        stage->memory = ref_allocate(tiles, 1);
        must(tac_costs_export(stage->costs, stage->memory, tiles, NULL));
    }
    return tac_costs_import(stage->costs, stage->memory, tiles, NULL);
}

/* Only a new map can get its first door. */
static int32_t make_map_with_doors(struct stage *stage) {
    tac_costs_destroy(stage->costs);
    must(tac_costs_create(stage->grid, NULL, &stage->costs));
    stage->random.state = 7;
    hang_doors(stage);
    return TAC_OK;
}

/* Not 0, which cannot be set twice, and above the ids of the other links. */
enum { REPLACED_LINK = TAC_MAX_LINKS };

static int32_t link_tiles(struct stage *stage, uint32_t id, const tac_pos *tiles, uint32_t count) {
    const tac_link link = {sizeof link, .id = id, .cost = 2, .entries = tiles,
                           .entry_count = count};
    return tac_costs_set_link(stage->costs, &link);
}

static int32_t set_link(struct stage *stage) {
    return link_tiles(stage, REPLACED_LINK,
                      (tac_pos[]){near_tile(stage, 1, 0), near_tile(stage, 9, 9)}, 2);
}

static void scatter_links(struct stage *stage) {
    must(set_link(stage));
    for (uint32_t id = 1; id <= stage->size; id++) {
        const tac_pos first = far_tile(stage);
        must(link_tiles(stage, id, (tac_pos[]){first, far_tile(stage)}, 2));
    }
}

static void gather_links(struct stage *stage) {
    must(set_link(stage));
    for (uint32_t id = 1; id <= stage->size; id++)
        must(link_tiles(stage, id, (tac_pos[]){near_tile(stage, 1, 0), far_tile(stage)}, 2));
}

/* Each in turn, so that it is the oldest at its tile. */
static int32_t relink(struct stage *stage) {
    const uint32_t id = 1 + stage->piece.id++ % stage->size;
    must(tac_costs_remove_link(stage->costs, id));
    return link_tiles(stage, id, (tac_pos[]){near_tile(stage, 1, 0), {(int32_t)id % 1000, 0}}, 2);
}

static int32_t set_group(struct stage *stage) {
    return link_tiles(stage, REPLACED_LINK, stage->memory, stage->size);
}

static void gather_group(struct stage *stage) {
    tac_pos *tiles = stage->memory = ref_allocate(stage->size, sizeof *tiles);
    for (uint32_t i = 0; i < stage->size; i++) tiles[i] = i ? far_tile(stage) : stage->piece.at;
    must(set_group(stage));
}

/* Fields and routes. */
static int32_t field_with(struct stage *stage, uint32_t flags) {
    const tac_pos goals[] = {stage->piece.at, near_tile(stage, 1, 0), near_tile(stage, 2, 0)};
    const tac_field_query query = {sizeof query,    flags,
                                   stage->costs,    .seeds = goals,
                                   .seed_count = 3, .limit = flags & TAC_FIELD_LIMITED ? 12 : 0};
    int32_t value;
    must(tac_field_compute(stage->context, stage->field, &query));
    must(tac_field_get(stage->field, near_tile(stage, 0, 3), &value));
    return value;
}

static int32_t whole_field(struct stage *stage) { return field_with(stage, 0); }
static int32_t limited_field(struct stage *stage) { return field_with(stage, TAC_FIELD_LIMITED); }

static int32_t repair_field(struct stage *stage) {
    const tac_pos at = near_tile(stage, 20, 30);
    must(tac_costs_set(stage->costs, at, tac_costs_get(stage->costs, at) == 1 ? TAC_BLOCKED : 1));
    return field_with(stage, TAC_FIELD_REPAIR);
}

static int32_t short_route(struct stage *stage) {
    const tac_route_query query = {sizeof query, .from = stage->piece.at,
                                   .to = near_tile(stage, 20, 0), .costs = stage->costs};
    return tac_route_find(stage->context, &query, stage->path);
}

static void build_short_wall(struct stage *stage) {
    for (int32_t dy = -4; dy <= 4; dy++)
        must(tac_costs_set(stage->costs, near_tile(stage, 9, dy), TAC_BLOCKED));
}

static void build_wall_and_links(struct stage *stage) {
    build_short_wall(stage);
    scatter_links(stage);
}

static int32_t march(struct stage *stage) {
    const tac_route_query query = {
        sizeof query, .to = near_tile(stage, (int32_t)(stage->size * stage->piece.budget), 0),
        .piece = &stage->piece};
    return tac_route_find(stage->context, &query, stage->path);
}

/* East, and then south. */
static int32_t straighten(struct stage *stage) {
    if (!stage->memory) stage->memory = ref_allocate(stage->size, 1);
    memset(stage->memory, TAC_SOUTH, stage->size);
    memset(stage->memory, TAC_EAST, stage->size / 2);
    stage->piece.at = (tac_pos){0, 0};
    stage->piece.budget = stage->size;
    must(tac_path_expand(stage->path, stage->piece.at, stage->memory, stage->size));
    return tac_path_straighten(stage->path, &stage->piece);
}

/* Threats. */
static int32_t add_threats(struct stage *stage) {
    stage->random.state = 7;
    must(tac_threats_clear(stage->threats));
    for (tac_piece piece = stage->piece; piece.id < stage->size; piece.id++) {
        piece.at = piece.id ? far_tile(stage) : piece.at;
        must(tac_threats_add(stage->context, stage->threats, &piece));
    }
    return tac_threats_count(stage->threats);
}

static void add_far_threats(struct stage *stage) { must(add_threats(stage)); }

static int32_t renew_threat(struct stage *stage) {
    if (tac_threats_count(stage->threats))
        must(tac_threats_remove(stage->context, stage->threats, 0));
    must(tac_threats_add(stage->context, stage->threats, &stage->piece));
    must(tac_threats_replace(stage->context, stage->threats, &stage->piece));
    int64_t sum;
    must(tac_threats_weigh_all(stage->threats, &stage->piece.at, 1, NULL, 0, &sum));
    return (int32_t)sum;
}

static void replace_shape(struct stage *stage) {
    tac_shape_destroy(stage->shape);
    must(tac_shape_create(stage->grid, &(tac_range){stage->size / 2, stage->size}, 1, 0,
                          &stage->shape));
}

static int32_t strike_far(struct stage *stage) {
    return tac_shape_area_from(stage->context, stage->shape, stage->piece.at, NULL, stage->output);
}

static int32_t dilate(struct stage *stage) {
    must(tac_set_clear(stage->output));
    must(tac_set_add(stage->output, stage->piece.at));
    return tac_set_dilate(stage->context, stage->output, stage->size);
}

/* Sight. */
static int32_t view(struct stage *stage) {
    const tac_obstacles obstacles = {sizeof obstacles, .opaque = stage->input};
    return tac_view_visible(stage->context, &obstacles, &(tac_eye){stage->piece.at, stage->size}, 1,
                            TAC_VIEW_ROUND | TAC_VIEW_LIT_WALLS, stage->output);
}

static void build_room(struct stage *stage) {
    for (int32_t i = 0; i < 21 * 21; i++)
        if (i % 21 % 20 == 0 || i / 21 % 20 == 0)
            must(tac_set_add(stage->input, near_tile(stage, i % 21 - 10, i / 21 - 10)));
}

static void build_woods(struct stage *stage) {
    static const tac_sight_rule rules[] = {{TAC_SIGHT_SUBTRACTS, 1, 0},
                                           {TAC_SIGHT_SUBTRACTS, 2, 0}};
    must(tac_terrain_create(stage->grid, 2, &stage->terrain));
    must(tac_sight_create(stage->grid, rules, 2, NULL, &stage->sight));
    for (int32_t i = 0; i < stage->side * stage->side; i += 7)
        must(tac_terrain_set(stage->terrain, (tac_pos){i % stage->side, i / stage->side}, 1));
}

static int32_t look(struct stage *stage) {
    return tac_sight_visible(stage->context, stage->sight, stage->terrain,
                             &(tac_eye){stage->piece.at, stage->size}, 1, stage->output);
}

/* Bots. */
static void list_commands(struct stage *stage) {
    tac_command *commands = stage->memory =
        ref_allocate(stage->size, sizeof *commands + sizeof(uint32_t));
    for (uint32_t i = 0; i < stage->size; i++)
        commands[i] = (tac_command){.kind = i % 3 + TAC_COMMAND_STRIKE,
                                    .piece = i / 50,
                                    .target = i % 7,
                                    .way = i,
                                    .value = {i * 7919 % 1009, 0}};
}

static int32_t order_all(struct stage *stage) {
    tac_command *commands = stage->memory;
    const tac_order_query query = {sizeof query, .cap = stage->size, .commands = commands,
                                   .command_count = stage->size};
    uint32_t count;
    must(tac_order_commands(stage->context, &query, (uint32_t *)(commands + stage->size),
                            stage->size, &count));
    return (int32_t)count;
}

enum { TILES = 320 * 320 };

/* clang-format off */
const struct growth growths[] = {
    {"tiles", TILES, "n", whole_field, NULL, 0, true},
    {"tiles-round-a-move", TILES, "1", reach, NULL, 0, false},
    {"tiles-round-a-long-move", TILES, "1", reach, give_long_move, 0, false},
    {"tiles-round-three-turns", TILES, "1", reach, give_three_turns, 0, false},
    {"tiles-round-a-threat", TILES, "1", renew_threat, NULL, 0, false},
    {"tiles-round-a-limited-field", TILES, "1", limited_field, NULL, 0, false},
    {"tiles-round-a-repair", TILES, "1", repair_field, NULL, 0, false},
    {"tiles-round-a-route", TILES, "1", short_route, build_short_wall, 0, false},
    {"tiles-round-an-edge", TILES, "1", set_edge, NULL, 0, false},
    {"tiles-round-a-link", TILES, "1", set_link, NULL, 0, false},
    {"budget", 40, "n^2", reach, give_budget, 1024, false},
    {"turns", 8, "n^3", reach, give_turns, 1024, false},
    {"turns-in-a-corridor", 20, "n", reach, give_turns_in_corridor, 1024, false},
    {"turns-of-a-route", 8, "n^3", march, NULL, 1024, false},
    {"turns-of-a-route-in-a-corridor", 20, "n", march, build_corridor, 1024, false},
    {"edges-far-from-a-move", 10000, "1", reach, scatter_edges, 1024, false},
    {"edges-far-from-an-edit", 10000, "1", set_edge, scatter_edges, 1024, false},
    {"edges-in-a-field", 10000, "1", whole_field, scatter_edges, 512, false},
    {"first-doors-of-a-new-map", 1, "1", make_map_with_doors, NULL, 1024, false},
    {"first-doors-in-an-import", 1, "1", import_cells, hang_doors, 1024, true},
    {"first-doors-in-a-field", 1, "1", whole_field, hang_doors, 1024, true},
    {"first-doors-round-a-repair", 1, "1", repair_field, hang_doors, 1024, false},
    {"links-far-from-a-move", 1000, "1", reach, scatter_links, 1024, false},
    {"links-far-from-a-limited-field", 1000, "1", limited_field, scatter_links, 1024, false},
    {"links-far-from-a-route", 1000, "1", short_route, build_wall_and_links, 1024, false},
    {"links-far-from-an-edit", 1000, "1", set_link, scatter_links, 1024, false},
    {"links-at-an-edited-tile", 1000, "1", relink, gather_links, 1024, false},
    {"links-in-a-field", 1000, "n log n", whole_field, scatter_links, 512, false},
    {"tiles-of-a-new-link", 1000, "n", set_group, gather_group, 1024, false},
    {"tiles-of-a-link-in-a-move", 1000, "n", reach, gather_group, 1024, false},
    {"steps-straightened", 200, "n log n", straighten, NULL, 1024, false},
    {"threats", 1000, "n", add_threats, NULL, 1024, true},
    {"threats-far-from-an-edit", 1000, "1", renew_threat, add_far_threats, 1024, false},
    {"range", 40, "n^2", strike_far, replace_shape, 1024, false},
    {"steps-dilated", 40, "n^2", dilate, NULL, 1024, false},
    {"radius", 40, "n^2", view, NULL, 1024, false},
    {"radius-in-a-room", 40, "1", view, build_room, 1024, false},
    {"radius-of-dim-sight", 10, "n^3", look, build_woods, 256, false},
    {"commands", 500, "n log n", order_all, list_commands, 32, false},
};
/* clang-format on */

const int growth_count = COUNT_OF(growths);

/* Draws and prints a world. An option that is not given has no line, and 0 is then a real value.
 * Along an axis that wraps, a tile among the inputs may lie outside the grid. */
#include "world.h"

#include <stdio.h>

enum { TOPOLOGIES = 6, WRAPPINGS = 4 };

/* "wraps" is 1 or 0 for x and for y. */
static void make_grid(struct board *board, int number) {
    const int wraps_x = number / TOPOLOGIES % 2, wraps_y = number / TOPOLOGIES / 2 % 2;
    board->width = (number < TOPOLOGIES * WRAPPINGS ? 10 : MOST_WIDTH - 8) + 2 * draw(board, 5);
    board->height = 10 + 2 * draw(board, 4);
    open_board(board, number, (wraps_x ? TAC_GRID_WRAPS_X : 0) | (wraps_y ? TAC_GRID_WRAPS_Y : 0));
    PRINT("wraps", wraps_x, wraps_y);
}

/* The hero starts near the first corner, so that it crosses any seam, with its enemies about it. */
static void place_pieces(struct world *world) {
    struct board *board = &world->board;
    const int x = 1 + draw(board, 3);
    world->hero.at = (tac_pos){x, 1 + draw(board, 3)};
    for (int i = 0; i < ENEMIES; i++) {
        tac_pos *at = &world->targets[i];
        do {
            at->x = world->hero.at.x - 5 + draw(board, 11);
            at->y = world->hero.at.y - 5 + draw(board, 11);
        } while (!must(tac_grid_contains(board->grid, *at)) ||
                 must(tac_distance(board->topology, world->hero.at, *at)) < 3);
    }
}

/* "kinds" is the terrain, and the costs are by kind from "table". No piece starts in a wall. */
static void make_costs(struct world *world) {
    static const uint8_t table[KINDS] = {1, 2, 3, TAC_BLOCKED};
    struct board *board = &world->board;
    uint8_t cells[MOST_TILES];
    for (int i = 0; i < board->tiles; i++)
        cells[i] = (uint8_t)(draw(board, 4) ? 0 : 1 + draw(board, KINDS - 1));
    must(tac_terrain_create(board->grid, KINDS, &world->terrain));
    must(tac_terrain_import(world->terrain, cells, sizeof cells, NULL));
    must(tac_terrain_set(world->terrain, world->hero.at, 0));
    for (int i = 0; i < ENEMIES; i++) must(tac_terrain_set(world->terrain, world->targets[i], 0));
    must(tac_terrain_export(world->terrain, cells, sizeof cells, NULL));
    print_bytes("kinds", cells, board->tiles);
    print_bytes("table", table, KINDS);
    must(tac_costs_create_by_kind(world->terrain, table, KINDS, NULL, &world->costs));
}

static tac_heights *import_heights(struct board *board, const char *name, const uint8_t *cells) {
    tac_heights *heights;
    must(tac_heights_create(board->grid, &heights));
    must(tac_heights_import(heights, cells, MOST_TILES, NULL));
    print_bytes(name, cells, board->tiles);
    return heights;
}

/* The costs follow "heights" by "up" and "down". Some cases have "tops". */
static void make_heights(struct world *world) {
    static const uint8_t up[] = {1, 3}, down[] = {0, 1, 2};
    struct board *board = &world->board;
    uint8_t cells[MOST_TILES] = {0};
    for (int i = 0; i < board->tiles; i++)
        cells[i] = (uint8_t)(draw(board, 3) ? 1 : draw(board, 5));
    world->heights = import_heights(board, "heights", cells);
    print_bytes("up", up, sizeof up);
    print_bytes("down", down, sizeof down);
    must(tac_costs_follow_heights(world->costs, world->heights, up, sizeof up, down, sizeof down));
    if (draw(board, 2)) return;
    for (int i = 0; i < board->tiles; i++)
        if (draw(board, 12) == 0) cells[i] += 2;
    world->tops = import_heights(board, "tops", cells);
}

/* The obstacles are "opaque", "walls", the heights and the tops, with these four options. */
static void make_obstacles(struct world *world) {
    struct board *board = &world->board;
    world->opaque = draw_set(board, "opaque", 8);
    world->walls = draw_walls(board, "walls", board->tiles / 10);
    const int eye = 1 + draw(board, 2), target = draw(board, 3), level_rule = draw(board, 2);
    const int lean = board->topology <= TAC_SQUARE8 && draw(board, 3);
    PRINT("eye_height", eye);
    PRINT("target_height", target);
    PRINT("level_rule", level_rule);
    PRINT("lean", lean);
    world->obstacles = (tac_obstacles){sizeof(tac_obstacles),
                                       (level_rule ? TAC_OBSTACLES_LEVEL_RULE : 0) |
                                           (lean ? TAC_OBSTACLES_LEAN : 0),
                                       world->opaque,
                                       world->walls,
                                       world->heights,
                                       world->tops,
                                       (uint32_t)eye,
                                       (uint32_t)target};
}

/* The cover is derived from two obstacles: the heights alone, then "opaque" and "walls" alone.
 * Then "cover_sides" are set in order, each x, y, side and level. */
static void make_cover(struct world *world) {
    struct board *board = &world->board;
    const tac_obstacles levels[2] = {
        {sizeof levels[0], .heights = world->heights},
        {sizeof levels[0], .opaque = world->opaque, .walls = world->walls}};
    must(tac_cover_create(board->grid, &world->cover));
    must(tac_cover_derive(world->cover, levels, 2, 0));
    printf("cover_sides");
    for (int i = 0; i < 12; i++) {
        const tac_pos at = i < ENEMIES ? world->targets[i] : draw_tile(board);
        const tac_direction side = draw_side(board);
        const int level = TAC_MAX_COVER - i % 4;
        must(tac_cover_set(world->cover, at, side, (uint32_t)level));
        printf(" %d %d %d %d", at.x, at.y, side, level);
    }
    printf("\n");
}

/* Gives half the cases a line for the option, and tells whether this one has it. */
static int draw_option(struct board *board, const char *name, int least, uint32_t *value) {
    if (draw(board, 2)) return 0;
    *value = (uint32_t)(least + draw(board, 2));
    PRINT(name, (int32_t)*value);
    return 1;
}

/* The weapon has the shape of "weapon_range", and the obstacles. It has the heights if it has
 * "above", "below" or "range_per", and the cover if it has "cover_limit". */
static void make_weapon(struct world *world) {
    struct board *board = &world->board;
    const tac_range range = {2, 3 + (uint32_t)draw(board, 2)};
    PRINT("weapon_range", (int32_t)range.min, (int32_t)range.max);
    must(tac_shape_create(board->grid, &range, 1, 0, &world->weapon_shape));
    tac_weapon *weapon = &world->weapon;
    *weapon =
        (tac_weapon){sizeof *weapon, .shape = world->weapon_shape, .obstacles = &world->obstacles};
    if (draw_option(board, "above", 0, &weapon->above)) weapon->flags |= TAC_WEAPON_LIMITS_ABOVE;
    if (draw_option(board, "below", 0, &weapon->below)) weapon->flags |= TAC_WEAPON_LIMITS_BELOW;
    if (draw_option(board, "range_per", 1, &weapon->range_per) || weapon->flags)
        weapon->heights = world->heights;
    if (draw_option(board, "cover_limit", 0, &weapon->cover_limit)) weapon->cover = world->cover;
}

/* The hero's. "facing_gait" is facing (0 for any), turn_cost, reverse_cost and whether it has the
 * flag to reverse. "alternating_gait" is diagonals_made. Some cases have neither. */
static void make_gait(struct world *world, int number) {
    struct board *board = &world->board;
    tac_gait *gait = &world->gait;
    const int kind = (number / TOPOLOGIES + number) % 3;
    if (kind == 0) return;
    world->hero.gait = gait;
    gait->size = sizeof *gait;
    if (kind == 1 && board->topology == TAC_SQUARE8) {
        gait->flags = TAC_GAIT_ALTERNATES;
        gait->diagonals_made = (uint32_t)(number / TOPOLOGIES % 2);
        PRINT("alternating_gait", (int32_t)gait->diagonals_made);
        return;
    }
    gait->facing = draw(board, 4) ? draw_side(board) : TAC_NO_DIRECTION;
    gait->turn_cost = 1 + (uint32_t)draw(board, 2);
    gait->reverse_cost = draw(board, 3) ? 0 : 2;
    gait->flags = draw(board, 2) ? TAC_GAIT_REVERSES : 0;
    PRINT("facing_gait", gait->facing, (int32_t)gait->turn_cost, (int32_t)gait->reverse_cost,
          gait->flags != 0);
}

/* "hero" and each of "enemies" are id, x, y and budget. All have the costs, "blocked" and the
 * weapon. Only the hero has the gait, and a shape of range 1 to 1. */
static void make_pieces(struct world *world) {
    struct board *board = &world->board;
    world->blocked = draw_set(board, "blocked", 3);
    must(tac_shape_create(board->grid, &(tac_range){1, 1}, 1, 0, &world->shape));
    tac_piece piece = {sizeof piece, .costs = world->costs, .blocked = world->blocked,
                       .weapons = &world->weapon, .weapon_count = 1};
    printf("enemies");
    for (int i = 0; i < ENEMIES; i++) {
        piece.id = 10 + (uint32_t)i;
        piece.at = world->targets[i];
        piece.budget = (uint32_t)i;
        world->enemies[i] = piece;
        printf(" %u %d %d %u", piece.id, piece.at.x, piece.at.y, piece.budget);
    }
    printf("\n");
    piece.id = 1;
    piece.at = world->hero.at;
    piece.budget = 7 + (uint32_t)draw(board, 4);
    piece.shape = world->shape;
    world->hero = piece;
    PRINT("hero", (int32_t)piece.id, piece.at.x, piece.at.y, (int32_t)piece.budget);
}

void make_world(struct world *world, int number) {
    *world = (struct world){.board = {{1000 + (uint64_t)number}, .topology = number % TOPOLOGIES}};
    make_grid(&world->board, number);
    place_pieces(world);
    make_costs(world);
    make_heights(world);
    make_obstacles(world);
    make_cover(world);
    make_weapon(world);
    make_pieces(world);
    make_gait(world, number);
}

void destroy_world(struct world *world) {
    tac_shape_destroy(world->shape);
    tac_shape_destroy(world->weapon_shape);
    tac_cover_destroy(world->cover);
    tac_walls_destroy(world->walls);
    tac_set_destroy(world->blocked);
    tac_set_destroy(world->opaque);
    tac_costs_destroy(world->costs);
    tac_heights_destroy(world->heights);
    tac_heights_destroy(world->tops);
    tac_terrain_destroy(world->terrain);
    tac_grid_destroy(world->board.grid);
}

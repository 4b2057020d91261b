/* The recipes that people paste into other games, tried on random boards of every topology. They
 * are linked in from the text of docs/recipes.md. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <tacgrid/tacgrid.h>

enum { WIDTH = 11, HEIGHT = 7, BOARDS = 300 };
enum { GRASS, FOREST, WALL };

extern tac_context *context;
extern tac_grid *grid;
extern tac_costs *costs;
extern tac_set *ours, *theirs, *tiles;
int32_t must(int32_t status);
void set_up(tac_topology topology);
void take_down(void);
tac_costs *create_creep_costs(void);
int32_t build_tower(tac_costs *ground, tac_field *field, tac_pos at, tac_pos gate, tac_pos base);
void compute_flight(tac_field *field, tac_pos player, tac_set *danger);
void lift_fog(const tac_terrain *terrain, const tac_set *walls, tac_eye eye, tac_set *seen);

#define CHECK(condition) \
    ((condition) ? (void)0 : exit(printf("line %d: %s\n", __LINE__, #condition) != 0))

static tac_random dice = {1};

static tac_pos any_tile(void) {
    const int32_t x = tac_random_below(&dice, WIDTH);
    return (tac_pos){x, tac_random_below(&dice, HEIGHT)};
}

static bool same(tac_pos a, tac_pos b) { return a.x == b.x && a.y == b.y; }

static void try_fleeing(tac_field *field) {
    for (int i = 0; i < 25; i++) must(tac_costs_set(costs, any_tile(), TAC_BLOCKED));
    const tac_pos player = any_tile();
    must(tac_costs_set(costs, player, 1));
    compute_flight(field, player, tiles);
    for (tac_pos at = {0, 0}, next; at.y < HEIGHT; at.y++)
        for (at.x = 0; at.x < WIDTH; at.x++)
            CHECK(same(at, player) || tac_field_next(field, at, &next) < 0 || !same(next, player));
}

static void try_towers(tac_field *field) {
    const tac_pos gate = {0, 3}, base = {WIDTH - 1, 3};
    tac_costs *ground = create_creep_costs();
    int built = 0;
    for (int i = 0; i < 60; i++)
        built += build_tower(ground, field, any_tile(), gate, base) != TAC_UNREACHABLE;
    CHECK(built > 5 && tac_costs_get(ground, gate) == 1);
    for (tac_pos at = gate, next; !same(at, base); at = next) {
        must(tac_field_next(field, at, &next));
        CHECK(tac_costs_get(ground, next) == 1);
        CHECK(tac_grid_topology(grid) != TAC_SQUARE8 ||
              tac_costs_get(ground, (tac_pos){at.x, next.y}) == 1 ||
              tac_costs_get(ground, (tac_pos){next.x, at.y}) == 1);
    }
    tac_costs_destroy(ground);
}

/* On squares, the wall runs diagonally from side to side. */
static void try_fog(void) {
    const bool squares = tac_grid_topology(grid) <= TAC_SQUARE8;
    tac_terrain *terrain;
    must(tac_terrain_create(grid, WALL + 1, &terrain));
    for (tac_pos at = {0, 0}; at.y < HEIGHT; at.y++) {
        at.x = squares ? 9 - at.y : 9;
        must(tac_terrain_set(terrain, at, WALL));
        must(tac_set_add(theirs, at));
    }
    tac_eye eye = {any_tile(), 4};
    eye.at.x %= 9 - eye.at.y;
    must(tac_set_clear(ours));
    lift_fog(terrain, theirs, eye, ours);
    CHECK(tac_set_count(ours) > 5);
    for (tac_pos at = {-1, -1}; tac_set_next(ours, &at);) {
        const int32_t dx = at.x - eye.at.x, dy = at.y - eye.at.y;
        CHECK(squares ? at.x + at.y <= 9 && dx * dx + dy * dy <= 4 * 4 : at.x <= 9);
    }
    tac_terrain_destroy(terrain);
}

int main(void) {
    for (int board = 0; board < BOARDS; board++) {
        set_up(board % (TAC_HEX_EVEN_R + 1));
        tac_field *field;
        must(tac_field_create(grid, &field));
        try_fleeing(field);
        try_towers(field);
        try_fog();
        tac_field_destroy(field);
        take_down();
    }
    printf("%d boards\n", BOARDS);
    return 0;
}

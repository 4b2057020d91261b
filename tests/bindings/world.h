/* The inputs of a case of world_cases.c. world.c says which lines they are printed as. */
#ifndef TESTS_BINDINGS_WORLD_H
#define TESTS_BINDINGS_WORLD_H

#include "board.h"

enum { ENEMIES = 3, KINDS = 4 };

/* It points into itself, so it stays where it was made. */
struct world {
    struct board board;
    tac_terrain *terrain;
    tac_heights *heights, *tops;
    tac_costs *costs;
    tac_set *blocked, *opaque;
    tac_walls *walls;
    tac_obstacles obstacles;
    tac_cover *cover;
    tac_shape *shape, *weapon_shape;
    tac_weapon weapon;
    tac_gait gait;
    tac_piece hero, enemies[ENEMIES];
    tac_pos targets[ENEMIES]; /* where the enemies stand */
};

/* Numbers 0 to 23 are each topology with each wrapping, and the next 24 the same on wide maps. */
void make_world(struct world *world, int number);

void destroy_world(struct world *world);

#endif

/* One of each object that can be copied, and a hash of all that each can be asked. */
#ifndef TAC_TESTS_COMPARE_WORLDS_H
#define TAC_TESTS_COMPARE_WORLDS_H

#include "compare.h"

/* In an order in which they can be copied. `ground` is the heights that the costs follow. */
enum part { TERRAIN, GROUND, COSTS, HILLS, WALLS, COVER, THREATS, FIELD, GOALS, REGIONS, PARTS };

struct world {
    tac_terrain *terrain; /* optional */
    tac_heights *ground, *hills;
    tac_costs *costs;
    tac_walls *walls;
    tac_cover *cover;
    tac_threats *threats;
    tac_field *field;
    tac_goals *goals;
    tac_regions *regions;
};

/* What hashing works with. */
struct reader {
    struct arena *arena;
    tac_context *context;
    tac_pos focus;
    tac_set *set;
    tac_field *field;
    tac_path *path;
};

/* `kinds` is 0 for no terrain. The costs follow nothing. */
struct world new_world(struct arena *arena, int kinds);

uint64_t hash_of_field(const struct reader *reader, const tac_field *field);
uint64_t hash_of_part(const struct reader *reader, const struct world *world, enum part part);

tac_status copy_part(const struct world *world, const struct world *other, enum part part);

#endif

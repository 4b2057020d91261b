/* The baseline's sight: shadowcasting past walls, and a tree of lines over terrain that dims. */
#ifndef TAC_BENCH_BASELINE_LOOKOUT_H
#define TAC_BENCH_BASELINE_LOOKOUT_H

#include "tiered.h"

/* A tile is seen if it holds the latest look's number, so nothing is ever cleared. */
struct lookout {
    const struct board *board;
    uint32_t *seen;
    uint32_t look;
    int sight;
    struct branch *trees[2]; /* by the eye's parity */
    int tree_sizes[2];
    uint8_t *beside_wall;       /* this and the next are for a torch */
    int *widths;                /* of its circle, by depth */
    uint8_t (*left_after)[256]; /* by the sight that was left, then by a tile's cost */
};

struct lookout *lookout_create(struct workload *work, int sight);

/* Symmetric shadowcasting on squares, in which a wall is lit as a floor is. */
void lookout_cast(struct lookout *lookout, int eye);

/* The same within a circle, with sealed corners, and with the walls lit that a seen floor faces. */
void lookout_light_torch(struct workload *work, struct lookout *lookout);
void lookout_shine(struct lookout *lookout, int eye);

/* Readies lookout_trace, for sight up to LONGEST_LINE. `rule_of` gives each cost's rule. */
void lookout_grow_trees(struct workload *work, struct lookout *lookout,
                        tac_sight_rule (*rule_of)(uint8_t cost));
void lookout_trace(struct lookout *lookout, int eye);

#endif

#include "move/moves.h"

int32_t tac__list_moves(const struct walk *walk, struct pose from, struct move moves[MOST_MOVES]) {
    const tac_topology topology = walk->costs->grid.topology;
    const struct compass compass = compass_of(topology, is_shifted(topology, from.at));
    const struct gait gait = walk->gait;
    int32_t count = 0;
    if (has_facing(gait)) {
        const struct fare fare = {gait.turn_cost, false};
        moves[count++] =
            (struct move){{from.at, turned(gait, from.state, 1)}, BACK_ANTICLOCKWISE, fare};
        moves[count++] = (struct move){
            {from.at, turned(gait, from.state, gait.states - 1)}, BACK_CLOCKWISE, fare};
    }
    for (int32_t i = 0; i < stride_count(gait, compass); i++) {
        const struct stride stride = nth_stride(gait, from.state, i);
        const struct step step = *step_faced(compass, stride.way);
        const struct fare fare = tac__walk_step(walk, from.at, step);
        if (fare.cost == FORBIDDEN) continue;
        const tac_pos to = tile_after(&walk->costs->grid, from.at, step);
        moves[count++] =
            (struct move){{to, stride.next},
                          opposite_heading(heading_of(step)),
                          {with_extra(walk->extra, to, fare.cost * stride.times + stride.plus),
                           fare.drains && !(walk->needs & NEEDS_NO_BUDGET)}};
    }
    return count;
}

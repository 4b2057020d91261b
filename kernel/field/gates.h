/* Flooding a patch through gates: in each heading, a bit for each tile that may be left so. */
#ifndef TAC_FIELD_GATES_H
#define TAC_FIELD_GATES_H

#include "grid/boards.h"

/* Adds all that some tiles lead to within `room`. Leaves in `steps` the gates that they pass. */
ALWAYS_INLINE vec flood_through(uint16_t (*gates)[PATCH], bool slanted, vec tiles, vec room,
                                vec steps[HEADINGS]) {
    for (vec arrivals;; tiles = vec_or(tiles, arrivals)) {
        UNROLL
        for (int32_t heading = 0; heading < HEADINGS; heading++)
            steps[heading] = vec_and(tiles, vec_load(gates[heading]));
        board_arrivals(steps, 1, slanted, &arrivals);
        arrivals = vec_and(arrivals, room);
        if (!vec_any(vec_without(arrivals, tiles))) return tiles;
    }
}

#endif

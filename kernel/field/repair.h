/* What a repair starts from. */
#ifndef TAC_FIELD_REPAIR_H
#define TAC_FIELD_REPAIR_H

#include "field/field.h"

enum { MOST_CHANGES = 2 * LOGGED_EDITS };

/* The packed tiles whose cost, edges or place in `blocked` changed. */
struct changes {
    uint32_t count;
    uint32_t tiles[MOST_CHANGES];
};

/* Both ends of every step that a change bears on, in the endless map. */
static inline struct box near_change(const struct mover *mover, uint32_t tile) {
    struct box box = box_grow(tile_box(unpack_tile(tile)), 1, 1);
    box.x0 -= mover->size.width - 1;
    box.y0 -= mover->size.height - 1;
    return box_on_map(&mover->costs->grid, box);
}

/* Both mend a field's values and notes and return true, or give up at about the time of a
 * computation and return false, or return an error. The first takes a field in 16 bits whose blocks
 * read each other's lines. */
int32_t tac__repair_by_blocks(tac_context *context, tac_field *field, const struct field_job *job,
                              const struct changes *changes);
int32_t tac__repair_by_tiles(tac_context *context, tac_field *field, const struct field_job *job,
                             const struct changes *changes);

#endif

/* Reading a whole block of a field at once. */
#ifndef TAC_FIELD_EXPORT_H
#define TAC_FIELD_EXPORT_H

#include "field/field.h"

/* For each of the eight steps of a square, its direction from the tiles of an even and an odd row,
 * or 0 from those that lack it. */
struct step_names {
    uint16_t name[8][2][PATCH];
    int32_t wide_name[8][2][PATCH]; /* the same, as wide as the values of a wide field */
    bool exists[8][2];
};

void tac__name_steps(struct step_names *names, tac_topology topology);

/* The tiles of the block at a corner that are on the grid. */
static inline struct box block_box(const tac_field *field, tac_pos corner) {
    return box_clip(patch_box(corner), &field->grid);
}

/* Whether a block's rows can be written whole, straight into the caller's array. */
static inline bool takes_whole_rows(struct layout layout, struct box box) {
    return layout.x == 1 && box_width(box) == PATCH;
}

/* Both write 16 cells for each row of a block's box, `pitch` cells apart. */
DECLARE_TIERED(void, block_values,
               (const tac_field *field, struct box box, int32_t *to, ptrdiff_t pitch));

/* Only for a field that is not wide, where each step has one tile's cost and none is free. */
DECLARE_TIERED(void, block_directions,
               (const tac_field *field, const struct step_names *names, struct box box, uint8_t *to,
                ptrdiff_t pitch));

/* Notes the tiles of a block whose lanes lie above `floor` and not above `ceiling`. `steps` are by
 * rows, and those of a search in the other direction. */
DECLARE_TIERED(void, note_block,
               (const tac_field *field, const struct step_names *names, uint32_t slot,
                const struct block_steps *steps, uint32_t floor, uint32_t ceiling));

#endif

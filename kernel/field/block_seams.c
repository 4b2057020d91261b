/* Blocks are swept as if the grid were flat. The steps across its seams are found here, to be taken
 * by the step rule. */
#include "field/block_search.h"

/* The tiles of a block on the seam past one of its sides. */
static struct box seam_of_block(const tac_field *field, uint32_t slot, int side) {
    const tac_grid *grid = &field->grid;
    const struct box lines[SIDES] = {{0, 0, grid->width, 1},
                                     {0, grid->height - 1, grid->width, grid->height},
                                     {0, 0, 1, grid->height},
                                     {grid->width - 1, 0, grid->width, grid->height}};
    const bool wraps = side < SIDE_WEST ? grid->period.y : grid->period.x;
    return wraps ? box_meet(lines[side], patch_box(slot_corner(field, slot))) : NO_BOX;
}

/* The steps from a tile that go out past one side. */
static inline bool leaves_by(struct step step, int side) {
    return (side < SIDE_WEST ? step.dy : step.dx) == (side & 1 ? 1 : -1);
}

void tac__visit_seams(struct block_search *search, uint32_t slot, seam_visitor *visit) {
    const tac_field *field = search->field;
    for (int side = 0; side < SIDES; side++) {
        const struct box box = seam_of_block(field, slot, side);
        for (tac_pos at = {0, box.y0}; at.y < box.y1; at.y++) {
            for (at.x = box.x0; at.x < box.x1; at.x++) {
                const struct steps *steps = steps_from(field->grid.topology, at);
                for (const struct step *step = steps->step; step < steps->step + steps->count;
                     step++) {
                    tac_pos across = after_step(at, *step);
                    if (leaves_by(*step, side) && names_tile(&field->grid, &across))
                        visit(search, slot, at, *step, across);
                }
            }
        }
    }
}

static void note_again(struct block_search *search, uint32_t slot, tac_pos at, struct step step,
                       tac_pos across) {
    tac_field *field = search->field;
    (void)slot, (void)step;
    if (field_value(field, across) > field_value(field, at) ||
        field_value(field, at) == TAC_UNREACHABLE)
        return;
    *way_at(field, at) = TAC_NO_DIRECTION;
    tac__note_tile(field, &search->job->mover, at);
}

void tac__note_seams(struct block_search *search) {
    for (uint32_t slot = 1; slot < search->field->slots_used; slot++)
        if (is_seam_block(search, slot)) tac__visit_seams(search, slot, note_again);
}

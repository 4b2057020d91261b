/* The inside of a shape, and the areas that it strikes. */
#ifndef TAC_AREA_SHAPE_H
#define TAC_AREA_SHAPE_H

#include "area/stencil.h"
#include "sight/view.h"
#include <tacgrid/shape.h>

struct tac_shape {
    tac_grid grid;
    struct stencil stencil;
    size_t size;
    uint64_t words[]; /* the runs: sortable words while the shape is built, then struct run */
};

/* Adds what the stops strike to `area`, or on a flat grid replaces it. It must be none of the
 * inputs. A failure leaves it unchanged, unless there are walls or seams. */
tac_status tac__strike(tac_context *context, const struct stencil *stencil, const tac_set *stops,
                       const struct obstacles *obstacles, bool replaces, tac_set *area);

/* Replaces `firing`, which may be any of the inputs, with the stops from which a position is
 * struck. */
tac_status tac__firing_tiles(tac_context *context, const struct stencil *stencil,
                             const tac_set *stops, tac_pos target,
                             const struct obstacles *obstacles, tac_set *firing);

/* The same for KERNEL_FIRING_PATCH, and a target on the grid. */
DECLARE_TIERED(void, firing_patch,
               (const struct stencil *stencil, const tac_set *stops, tac_pos target,
                tac_set *firing));

/* An area that fits one patch replaces `area`, which may be `stops`. Returns the method. */
DECLARE_TIERED(uint32_t, area_patch,
               (const struct stencil *stencil, bool may_dilate, const tac_set *stops,
                tac_set *area));

/* Adds to the bits of `area`, and returns the methods that it used. */
DECLARE_TIERED(uint32_t, area_windows,
               (const struct stencil *stencil, uint32_t forced, const tac_set *stops,
                tac_set *area));

/* The method for shapes too wide for row masks. `box` holds the whole area. */
uint64_t tac__spans_scratch(struct box stops, struct box box);
void tac__strike_spans(const struct stencil *stencil, const tac_set *stops, struct box box,
                       void *scratch, tac_set *area);

#endif

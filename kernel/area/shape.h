/* The inside of a shape, and the areas that it strikes. */
#ifndef TAC_AREA_SHAPE_H
#define TAC_AREA_SHAPE_H

#include "area/stencil.h"
#include "grid/context.h"
#include <tacgrid/shape.h>

struct tac_shape {
    tac_grid grid;
    struct stencil stencil;
    size_t size;
    uint64_t words[]; /* the runs: sortable words while the shape is built, then struct run */
};

enum {
    AREA_METHODS =
        TAC_METHOD_ROW_MASKS | TAC_METHOD_ROW_SHIFTS | TAC_METHOD_DILATION | TAC_METHOD_SPANS
};

/* The method by which a patch kernel should strike this stencil, or 0 if one is forced that only
 * the other kernels have. */
static inline uint32_t patch_method(const tac_context *context, const struct stencil *stencil) {
    if (UNLIKELY(context->forced & AREA_METHODS)) {
        if (context->forced & (TAC_METHOD_ROW_MASKS | TAC_METHOD_SPANS)) return 0;
        if (context->forced & TAC_METHOD_ROW_SHIFTS) return TAC_METHOD_ROW_SHIFTS;
    }
    return stencil->is_disc ? TAC_METHOD_DILATION : TAC_METHOD_ROW_SHIFTS;
}

/* Adds what the stops strike to `area`, or replaces it. It must be neither input, and a failure
 * leaves it unchanged. */
tac_status tac__strike(tac_context *context, const struct stencil *stencil, const tac_set *stops,
                       const tac_set *opaque, bool replaces, tac_set *area);

/* An area that fits one patch replaces `area`, which may be `stops`. */
DECLARE_TIERED(void, area_patch,
               (const struct stencil *stencil, bool dilates, const tac_set *stops, tac_set *area));

/* These two add to the bits of `area`. The first returns the methods that it used. */
DECLARE_TIERED(uint32_t, area_windows,
               (const struct stencil *stencil, uint32_t forced, const tac_set *stops,
                tac_set *area));
DECLARE_TIERED(void, area_of_fire,
               (const struct stencil *stencil, const tac_set *stops, const tac_set *opaque,
                tac_set *area));

/* The method for shapes too wide for row masks. `box` holds the whole area. */
uint64_t tac__spans_scratch(struct box stops, struct box box);
void tac__strike_spans(const struct stencil *stencil, const tac_set *stops, struct box box,
                       void *scratch, tac_set *area);

#endif

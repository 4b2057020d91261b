/* Lines of fire. */
#ifndef TAC_AREA_FIRE_H
#define TAC_AREA_FIRE_H

#include "area/stencil.h"
#include "sight/view.h"

/* Completes a stencil whose runs are there. */
void tac__find_lines_of_fire(struct stencil *stencil, tac_topology topology);

/* Up to this many stops in a patch, a view from each is quicker than walking the lines for all. */
static inline int32_t few_stops(const tac_context *context, const struct stencil *stencil) {
    const int32_t longest = stencil->lines.longest;
    if (context->forced & TAC_METHOD_SHADOWCASTING || longest > MASK_RADIUS) return PATCH * PATCH;
    return context->forced & TAC_METHOD_SHARED_LINES ? 0 : longest / 3;
}

/* After this, only walls can make tac__fire fail. */
tac_status tac__reserve_fire(tac_context *context, const struct stencil *stencil,
                             const tac_grid *grid);

/* These add to the bits of `area`. The second takes lines of up to MASK_RADIUS. */
tac_status tac__fire_from_tile(tac_context *context, const struct stencil *stencil,
                               const struct view *view, tac_pos stop, tac_set *area);
DECLARE_TIERED(tac_status, fire_from_patches,
               (tac_context * context, const struct stencil *stencil, const struct view *view,
                const tac_set *stops, tac_set *area));

tac_status tac__fire(tac_context *context, const struct stencil *stencil, const tac_set *stops,
                     const struct obstacles *obstacles, tac_set *area);

/* Keeps the tiles that have a line of fire to a target within the stencil's reach. */
tac_status tac__keep_clear_shots(tac_context *context, const struct stencil *stencil,
                                 const struct obstacles *obstacles, tac_pos target,
                                 tac_set *firing);

/* What is cut out for a patch of stops. Entry x * side + y of each array is for the offset (x, y)
 * from
 * (-longest, -longest), and starts a patch that has that offset's tile for every stop. */
struct volley_memory {
    ptrdiff_t side;
    uint16_t *layers; /* each of the BORDERS, then the clear tiles; an entry is a row */
    uint16_t *hits;   /* the stops that have a line to the offset; an entry is a patch */
};

static inline struct volley_memory carve_volley(struct carver *carver, int32_t longest) {
    const size_t side = (size_t)patches_for(PATCH + 2 * longest) * PATCH;
    struct volley_memory memory = {.side = (ptrdiff_t)side};
    memory.layers = carve(carver, (BORDERS + 1) * side * side, sizeof(uint16_t));
    memory.hits = carve(carver, (2 * (size_t)longest + 1) * side, PATCH * sizeof(uint16_t));
    return memory;
}

#endif

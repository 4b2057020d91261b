/* Lines of fire. */
#ifndef TAC_AREA_FIRE_H
#define TAC_AREA_FIRE_H

#include "area/shot.h"
#include "sight/axes.h"
#include "sight/view.h"

/* Completes a stencil whose runs are there. */
void tac__find_lines_of_fire(struct stencil *stencil, tac_topology topology);

/* The rule: whether a tile that a shape holds about a stop is struck from there. */
static inline bool can_strike(const struct obstacles *obstacles, tac_pos stop, tac_pos target) {
    return !stops_lines(obstacles) || tac__has_clear_line(obstacles, stop, target);
}

static inline need_bits shot_needs(const struct stencil *stencil,
                                   const struct obstacles *obstacles) {
    return stencil->needs | obstacle_needs(obstacles) |
           need_if(stops_lines(obstacles) && stencil->lines.longest > MASK_RADIUS,
                   NEEDS_LONG_SHAPE);
}

/* Around all that the shots from some stops read, or those at some targets. */
static inline struct box box_of_shots(const struct stencil *stencil,
                                      const struct obstacles *obstacles, struct box box) {
    const int32_t margin = stops_lines(obstacles) ? LINE_STRAY : 0;
    return box_grow(box, stencil->reach_x + margin, stencil->reach_y + margin);
}

/* A view from a stop takes about as long as walking this many rows of lines for a whole patch. */
enum { ROWS_PER_VIEW = 3 };

/* Up to this many stops in a patch, a view from each is quicker than walking the lines for all. */
static inline int32_t few_stops(const tac_context *context, const struct stencil *stencil) {
    return context->forced & TAC_METHOD_SHARED_LINES ? 0 : stencil->lines.longest / ROWS_PER_VIEW;
}

/* After this, only walls can make the next two fail. */
tac_status tac__reserve_fire(tac_context *context, const struct stencil *stencil,
                             const tac_grid *grid);

/* What leaning and cover do to the hits of shared lines. */
struct sieve {
    const struct targeting *targeting;
    int32_t margin;               /* 1 if the ends may lean, else 0 */
    const struct sighting *lines; /* to be walked: a margin longer at each end than the shape's */
    const uint64_t *targets;      /* the shape's, from the corner of those lines */
    uint16_t *hits;               /* what is left of them; a volley's own if nothing leans */
};

/* These add to the bits of `area`. The second takes lines of up to MASK_RADIUS, and an optional
 * sieve. */
tac_status tac__fire_from_tile(tac_context *context, const struct stencil *stencil,
                               const struct view *view, tac_pos stop, tac_set *area);
DECLARE_TIERED(tac_status, fire_from_patches,
               (tac_context * context, const struct stencil *stencil, const struct view *view,
                const struct sieve *sieve, const tac_set *stops, tac_set *area));

/* Keeps the tiles that have a line of fire to a target within the stencil's reach, where no such
 * line comes to a seam. */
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
    void *flying;     /* for each depth and wedge, the patch of stops whose line is still clear */
};

static inline struct volley_memory carve_volley(struct carver *carver, int32_t longest) {
    const size_t side = (size_t)patches_for(PATCH + 2 * longest) * PATCH;
    struct volley_memory memory = {.side = (ptrdiff_t)side};
    memory.layers = carve(carver, (BORDERS + 1) * side * side, sizeof(uint16_t));
    memory.hits = carve(carver, (2 * (size_t)longest + 1) * side, PATCH * sizeof(uint16_t));
    memory.flying = carve(carver, ((size_t)longest + 1) * HEX_WEDGES, PATCH * sizeof(uint16_t));
    return memory;
}

#endif

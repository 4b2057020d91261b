/* The plan of a shot that heights, cover or leaning bear on, and its rule for one target. */
#ifndef TAC_AREA_SHOT_H
#define TAC_AREA_SHOT_H
#include "area/stencil.h"
#include "sight/cover.h"
#include "sight/obstacles.h"

/* What a weapon asks of its target, besides its shape and its line. */
struct targeting {
    const tac_heights *heights; /* optional */
    const tac_cover *cover;     /* optional, and then the limit is under TAC_MAX_COVER */
    uint8_t above, below;       /* TAC_MAX_HEIGHT if there is no limit */
    uint8_t range_per;          /* 0 if ranges stay as they are */
    uint8_t cover_limit;
};

struct shot {
    const struct stencil *stencil;
    const struct obstacles *obstacles;
    const struct targeting *targeting;
};

static inline need_bits targeting_needs(const struct targeting *targeting) {
    return need_if(targeting->heights != NULL, NEEDS_VANTAGE) |
           need_if(targeting->cover != NULL, NEEDS_COVER);
}

/* As a drop from a stop to its target, which is negative uphill. */
enum { ANY_DROP = -TAC_MAX_HEIGHT, NO_DROP_WILL_DO = TAC_MAX_HEIGHT + 1 };

/* The least drop at which ranges that change with it hold a distance. */
static inline int32_t drop_for_distance(const struct range_list *ranges, int32_t range_per,
                                        int32_t distance) {
    if (!distance && ranges->has_own_tile) return ANY_DROP;
    const uint64_t *last = ranges->words;
    if (!ranges->count || (int32_t)(*last >> 32) > distance) return NO_DROP_WILL_DO;
    for (uint32_t count = ranges->count; count > 1; count -= count / 2)
        if ((int32_t)(last[count / 2] >> 32) <= distance) last += count / 2;
    if ((int32_t)(*last >> 32) == distance) return ANY_DROP;
    /* The division that this undoes rounds toward zero. */
    const int32_t beyond = distance - (int32_t)(uint32_t)*last;
    return beyond > 0 ? beyond * range_per : (beyond - 1) * range_per + 1;
}

/* No target lies more rows or columns than this from a stop, nor further along a line, if none is
 * more than `drop` below it. */
static inline int32_t shot_radius(const struct stencil *stencil, const struct targeting *targeting,
                                  int32_t drop) {
    const struct range_list *ranges = &stencil->ranges;
    if (!targeting->range_per) return stencil->lines.longest;
    if (!ranges->count) return 0;
    return (int32_t)(uint32_t)ranges->words[ranges->count - 1] +
           min32(drop, targeting->below) / targeting->range_per;
}

/* The same anywhere on the grid, at any time since its heights were imported. */
static inline int32_t longest_shot(const struct stencil *stencil,
                                   const struct targeting *targeting) {
    const tac_heights *heights = targeting->heights;
    return shot_radius(stencil, targeting,
                       heights ? heights->relief.high - heights->relief.low : 0);
}

/* The rule, but for the line, for two positions in the endless map. Unless its ranges change, the
 * shape must hold the target. */
static inline bool suits_weapon(const struct shot *shot, tac_pos stop, tac_pos target) {
    const struct targeting *targeting = shot->targeting;
    if (targeting->heights) {
        const int32_t drop =
            height_at(targeting->heights, stop) - height_at(targeting->heights, target);
        if (-drop > targeting->above || drop > targeting->below) return false;
        const tac_grid *grid = &targeting->heights->grid;
        if (targeting->range_per &&
            (drop < drop_for_distance(&shot->stencil->ranges, targeting->range_per,
                                      tile_distance(shot->stencil->metric, stop, target)) ||
             (grid->wraps && !tac__is_nearest_copy(grid, stop, target))))
            return false;
    }
    if (!targeting->cover) return true;
    const tac_topology topology = targeting->cover->grid.topology;
    return cover_toward(topology,
                        *levels_at(targeting->cover, wrapped(&targeting->cover->grid, target)),
                        axial_difference(topology, target, stop)) <= targeting->cover_limit;
}

#endif

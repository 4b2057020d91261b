/* For kernels: the targets that lie near a reach, and the stops in the patch about one that strike
 * it. */
#ifndef TAC_THREAT_STRIKING_PATCH_H
#define TAC_THREAT_STRIKING_PATCH_H
#include "area/board_strike.h"
#include "threat/strikes.h"

/* Targets are sifted WINDOW at a time, without a branch for each. */
struct close_targets {
    const tac_pos *targets;
    struct box box;
    uint32_t count, sifted, first;
    uint64_t waiting; /* a bit for each from `first` on */
};

ALWAYS_INLINE struct close_targets start_close_targets(const tac_grid *grid, struct box stops,
                                                       const struct attacker *attacker,
                                                       const tac_pos *targets, uint32_t count) {
    if (box_is_empty(stops)) return (struct close_targets){0};
    int32_t furthest = 0;
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++)
        furthest = max32(furthest, UNLIKELY(weapon->needs & NEEDS_VANTAGE)
                                       ? longest_shot(weapon->stencil, &weapon->targeting)
                                       : weapon->stencil->radius);
    if (attacker->needs & NEEDS_BODY) furthest += TAC_MAX_FOOTPRINT;
    return (struct close_targets){targets, box_wrapped(grid, box_grow(stops, furthest, furthest)),
                                  .count = count};
}

/* box_holds without a branch, for a box that is not empty. */
static inline bool lies_in(struct box box, tac_pos at) {
    const uint32_t x = (uint32_t)at.x - (uint32_t)box.x0, y = (uint32_t)at.y - (uint32_t)box.y0,
                   width = (uint32_t)box_width(box), height = (uint32_t)box_height(box);
    return (x < width) & (y < height);
}

ALWAYS_INLINE bool next_close_target(const tac_grid *grid, struct close_targets *close,
                                     uint32_t *target) {
    while (!close->waiting) {
        if (close->sifted == close->count) return false;
        const uint32_t count = (uint32_t)min64(close->count - close->sifted, WINDOW);
        const tac_pos *targets = close->targets + close->sifted;
        for (uint32_t i = count; i--;)
            close->waiting = 2 * close->waiting + lies_in(close->box, targets[i]);
        for (uint32_t i = 0; UNLIKELY(grid->wraps) && i < count; i++)
            close->waiting |= (uint64_t)box_holds(close->box, wrapped(grid, targets[i])) << i;
        close->first = close->sifted;
        close->sifted += count;
    }
    *target = close->first + (uint32_t)lowest_bit(close->waiting);
    close->waiting &= close->waiting - 1;
    return true;
}

/* Whether striking_patch serves. If not, tac__striking_stops does. */
ALWAYS_INLINE bool strikes_in_patch(tac_context *context, const tac_reach *reach,
                                    const struct attacker *attacker, const struct weapon *weapon,
                                    tac_pos target) {
    return chooses(context, KERNEL_FIRING_PATCH,
                   needs_about(&reach->stops.grid, weapon->stencil, weapon->needs, target) |
                       (attacker->needs & NEEDS_BODY),
                   0);
}

ALWAYS_INLINE vec striking_patch(const tac_reach *reach, const struct weapon *weapon,
                                 tac_pos target) {
    const tac_pos corner = board_corner(target, 1);
    const vec stops = firing_stops(weapon->stencil, reach->stops.bits, target);
    return weapon->from ? vec_and(stops, patch_cut(weapon->from->bits, corner.x, corner.y)) : stops;
}

#endif

/* The step rule for a piece that covers several tiles, from the rule of each. */
#ifndef TAC_MOVE_FOOTPRINT_H
#define TAC_MOVE_FOOTPRINT_H

#include "grid/set.h"
#include "move/costs.h"
#include <tacgrid/piece.h>

struct footprint {
    int32_t width, height; /* at least 1 */
};

static inline bool is_big(struct footprint size) { return (size.width | size.height) > 1; }

static inline struct box footprint_box(struct footprint size, tac_pos anchor) {
    return (struct box){anchor.x, anchor.y, anchor.x + size.width, anchor.y + size.height};
}

/* Whether a footprint lies on the map. Its anchor is any position that has been wrapped. */
static inline bool lies_on_grid(struct footprint size, const tac_grid *grid, tac_pos anchor) {
    return on_grid(grid, anchor) && (anchor.x + size.width <= grid->width || grid->period.x) &&
           (anchor.y + size.height <= grid->height || grid->period.y);
}

/* Checks a caller's width and height, where 0 means 1. `costs` is optional. */
static inline tac_status read_footprint(uint32_t width, uint32_t height, const tac_grid *grid,
                                        const tac_costs *costs, struct footprint *size) {
    *size = (struct footprint){1, 1};
    if (!UNLIKELY((width | height) > 1)) return TAC_OK;
    REQUIRE(width <= TAC_MAX_FOOTPRINT && height <= TAC_MAX_FOOTPRINT, TAC_ERR_LIMIT);
    REQUIRE(!is_hex(grid->topology) && !(costs && (costs->ground.pairs || costs->links.count)),
            TAC_ERR_UNSUPPORTED);
    REQUIRE((!grid->period.x || (int32_t)width < grid->width) &&
                (!grid->period.y || (int32_t)height < grid->height),
            TAC_ERR_WRAP);
    *size = (struct footprint){max32((int32_t)width, 1), max32((int32_t)height, 1)};
    return TAC_OK;
}

/* Adds the anchors at which a footprint covers a tile of the grid. */
void tac__add_anchors(tac_set *anchors, struct footprint size, tac_pos at);

/* The straight headings in which a step from the covered tile (x, y) stays under the footprint. */
static inline uint32_t inward_headings(struct footprint size, int32_t x, int32_t y) {
    return (uint32_t)((x > 0) << HEADING_W | (x + 1 < size.width) << HEADING_E |
                      (y > 0) << HEADING_N | (y + 1 < size.height) << HEADING_S);
}

/* Whether it lies on the grid, on no blocked tile and across no closed edge. Any anchor will do. */
bool tac__footprint_fits(const struct ground *ground, const tac_grid *grid, struct footprint size,
                         tac_pos anchor);

/* The planes hold each tile's own best detour, but all the tiles of a footprint take one. */
static inline need_bits with_detours(need_bits needs) {
    const need_bits causes = NEEDS_FOOTPRINT | NEEDS_TOLLS | NEEDS_EIGHT_WAYS,
                    cliffs = NEEDS_FOOTPRINT | NEEDS_CLIMBS | NEEDS_HALF_CORNERS;
    return needs | need_if((needs & causes) == causes || (needs & cliffs) == cliffs, NEEDS_DETOURS);
}

/* The step from any anchor. */
struct fare tac__footprint_step(const struct ground *ground, const tac_grid *grid,
                                struct footprint size, tac_pos from, struct step step);

#endif

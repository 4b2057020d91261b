/* The inside of regions. Each cell is cut into parts, which its own steps join. Parts that share a
 * tile or a link make a region. Nothing here points into anything, so a copy is four blocks of
 * bytes. */
#ifndef TAC_OVERLAY_REGIONS_H
#define TAC_OVERLAY_REGIONS_H

#include "move/mover.h"
#include "overlay/lattice.h"
#include <tacgrid/regions.h>

struct region_part {
    uint32_t first;  /* the least packed tile that its cell owns, or UINT32_MAX */
    uint32_t size;   /* in such tiles */
    uint32_t leader; /* while regions are numbered: a part of the same one, with no later `first` */
    uint32_t region;
};

struct region_cell {
    uint16_t labels[CELL_TILES]; /* the number of each tile's part, from 1, or 0 */
    uint16_t runs[CELL_SIDES];   /* a bit for each tile of a side at which a part begins anew */
    uint32_t first_part;
    uint16_t count, room; /* for parts */
};

struct tac_regions {
    tac_grid grid;
    struct map_stamp stamp;
    struct footprint size;
    tac_set blocked;
    uint32_t count, parts_used;
    POOL(struct region_cell) cells; /* by rows */
    POOL(struct region_part) parts;
    POOL(uint64_t) sizes; /* by region less one */
};

static inline struct region_cell *region_cell_at(const tac_regions *regions, tac_pos cell) {
    return regions->cells.items + (ptrdiff_t)cell.y * cells_for(regions->grid.width) + cell.x;
}

/* The place of a tile on a side of a cell. The last cells may be short. */
static inline int32_t side_place(const tac_grid *grid, tac_pos corner, int32_t side,
                                 int32_t along) {
    const int32_t room = side & 1 ? grid->width - corner.x : grid->height - corner.y,
                  far = side >> 1 ? min32(room, CELL_PITCH) : 0;
    return side & 1 ? along * PATCH + far : far * PATCH + along;
}

/* Of a tile of the grid; null if it is in no region. */
static inline struct region_part *part_at(const tac_regions *regions, tac_pos at) {
    const struct region_cell *cell = region_cell_at(regions, cell_owning(at));
    const uint32_t label = cell->labels[place_in_cell(at)];
    return label ? regions->parts.items + cell->first_part + label - 1 : NULL;
}

static inline uint32_t region_at(const tac_regions *regions, tac_pos at) {
    const struct region_part *part =
        regions->count && names_tile(&regions->grid, &at) ? part_at(regions, at) : NULL;
    return part ? part->region : 0;
}

/* Labels the tiles of a cell where a piece can stand, in the order of each part's first, and
 * returns the number of parts. */
DECLARE_TIERED(uint32_t, label_cell,
               (uint16_t(*gates)[PATCH], const uint16_t *open, uint16_t *labels));

/* Joins the parts into regions, and numbers those. */
tac_status tac__number_regions(tac_regions *regions, const tac_costs *costs);

#endif
